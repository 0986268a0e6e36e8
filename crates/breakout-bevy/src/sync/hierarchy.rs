//! Finds what each child is attached to, and the frame that its `Transform` is in.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::components::Transform;

use super::changes::Changes;
use super::frame::Frame;
use super::link::{Place, Placement};
use crate::components::{Collider, RigidBody};

/// Bevy lets a hierarchy be a circle, so a walk up one needs an end.
const MAX_DEPTH: usize = 256;

type Ancestor = (Option<&'static ChildOf>, Option<&'static Transform>, Has<RigidBody>, Has<Collider>);

#[derive(SystemParam)]
pub(crate) struct Ancestors<'w, 's>(Query<'w, 's, Ancestor, Allow<Disabled>>);

impl Ancestors<'_, '_> {
    /// From `parent` up: each entity, its transform, and whether it has a `RigidBody` and a `Collider`.
    fn lineage(&self, parent: Entity) -> impl Iterator<Item = (Entity, &Transform, bool, bool)> {
        let mut next = Some(parent);
        std::iter::from_fn(move || {
            let entity = next?;
            let (child_of, transform, is_rigid, has_collider) = self.0.get(entity).ok()?;
            next = child_of.map(ChildOf::parent);
            Some((entity, transform.unwrap_or(&Transform::IDENTITY), is_rigid, has_collider))
        })
        .take(MAX_DEPTH)
    }

    /// The place of a child of `parent`, which has a `RigidBody` or has none.
    pub(super) fn place_under(&self, parent: Entity, is_rigid: bool) -> Place {
        let attaches = !is_rigid && self.lineage(parent).any(|(_, _, is_rigid, _)| is_rigid);
        let mut place = Place::default();
        for (entity, transform, is_rigid, has_collider) in self.lineage(parent) {
            if attaches && (is_rigid || has_collider) {
                place.anchor.get_or_insert(entity);
            }
            // From the anchor up, the core does the shifting and turning.
            let outer =
                if place.anchor.is_some() { Frame::scale_of(transform) } else { Frame::of(transform) };
            (place.frame, place.depth) = (place.frame.within(outer), place.depth + 1);
        }
        place
    }
}

pub(crate) fn find_changed_places(
    mut children: Query<(Entity, &ChildOf, Has<RigidBody>, &mut Placement)>,
    ancestors: Ancestors,
    mut changes: ResMut<Changes>,
) {
    // Siblings mostly come in a row, and share their place.
    let mut last = None;
    for (entity, child_of, is_rigid, mut placement) in &mut children {
        let key = (child_of.parent(), is_rigid);
        let place = match last {
            Some((known, place)) if known == key => place,
            _ => ancestors.place_under(child_of.parent(), is_rigid),
        };
        last = Some((key, place));
        if place != placement.wanted {
            placement.wanted = place;
            changes.edited.push(entity);
        }
    }
}
