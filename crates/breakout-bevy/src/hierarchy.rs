//! Finds what each entity is a part of, and the frame that its `Transform` is in. It reads the world directly, as no query
//! can see past every disabling component.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;

use crate::components::{Collider, RigidBody, TileCollider};
use crate::frame::Frame;
use crate::link::Link;

/// Bevy lets a hierarchy be a circle, so a walk up one needs an end.
const MAX_DEPTH: usize = 256;

/// Where an entity is in the hierarchy.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub part: Option<Part>,
    /// From its `Transform` to its anchor's body if it is carried, and otherwise to the world.
    pub frame: Frame,
    /// Whether an ancestor is a body that moves.
    pub rides: bool,
    /// How many ancestors it has.
    pub depth: u32,
}

/// What a child collider belongs to.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    /// The nearest ancestor with a `RigidBody`, or with none the highest tile map.
    pub owner: Entity,
    /// The nearest ancestor that has a body, which may be another of the owner's parts.
    pub anchor: Entity,
    /// Whether the owner is kinematic or dynamic.
    pub is_carried: bool,
}

/// Its parent, and so on up.
pub(crate) fn ancestors(world: &World, entity: Entity) -> impl Iterator<Item = EntityRef<'_>> {
    let parent_of = |child: &EntityRef| world.get_entity(child.get::<ChildOf>()?.parent()).ok();
    std::iter::successors(world.get_entity(entity).ok(), parent_of).skip(1).take(MAX_DEPTH)
}

impl Place {
    pub fn of(world: &World, entity: EntityRef) -> Self {
        let lineage: Vec<_> = ancestors(world, entity.id()).collect();
        let part = if lineage.is_empty() || entity.contains::<RigidBody>() {
            None
        } else {
            part_of(entity, &lineage)
        };
        let carrier = part.filter(|part| part.is_carried).map(|part| part.anchor);
        let frame = lineage.iter().rev().fold(Frame::IDENTITY, |outer, ancestor| {
            let frame =
                ancestor.get::<Transform>().map_or(outer, |transform| Frame::of(transform).within(&outer));
            // From the anchor up, the core does the shifting and turning.
            if carrier == Some(ancestor.id()) { frame.without_pose() } else { frame }
        });
        Self { part, frame, rides: lineage.iter().any(moves), depth: lineage.len() as u32 }
    }

    pub fn is_carried(&self) -> bool {
        self.part.is_some_and(|part| part.is_carried)
    }
}

fn moves(entity: &EntityRef) -> bool {
    entity.get::<RigidBody>().is_some_and(|&kind| kind != RigidBody::Static)
}

fn part_of(entity: EntityRef, lineage: &[EntityRef]) -> Option<Part> {
    let top = lineage.iter().position(EntityRef::contains::<RigidBody>);
    let top = top.or_else(|| lineage.iter().rposition(EntityRef::contains::<TileCollider>))?;
    let (owner, is_carried) = (lineage[top].id(), moves(&lineage[top]));
    // A tile map that is carried is not attached in the core, so it is in no chain of attachments.
    let is_anchor = |above: &&EntityRef| match is_carried {
        true => above.contains::<Collider>() && !entity.contains::<TileCollider>(),
        false => above.contains::<Collider>() || above.contains::<TileCollider>(),
    };
    Some(Part {
        owner,
        anchor: lineage[..top].iter().find(is_anchor).map_or(owner, EntityRef::id),
        is_carried,
    })
}

/// Calls `visit` with each descendant that may have a body, unless it or an entity above it is in `seen`.
pub(crate) fn for_descendants(
    world: &World,
    top: Entity,
    seen: &mut EntityHashSet,
    mut visit: impl FnMut(Entity),
) {
    let mut waiting: Vec<&Children> = world.get(top).into_iter().collect();
    while let Some(children) = waiting.pop() {
        for child in children
            .iter()
            .filter(|&child| seen.insert(child))
            .filter_map(|child| world.get_entity(child).ok())
        {
            waiting.extend(child.get::<Children>());
            if child.contains::<Link>() {
                visit(child.id());
            }
        }
    }
}

/// All the entities that have a component, the disabled ones too.
pub(crate) fn all_with<C: Component>(world: &World) -> impl Iterator<Item = Entity> {
    let id = world.component_id::<C>();
    let archetypes =
        world.archetypes().iter().filter(move |archetype| id.is_some_and(|id| archetype.contains(id)));
    archetypes.flat_map(|archetype| archetype.entities().iter().map(|entity| entity.id()))
}
