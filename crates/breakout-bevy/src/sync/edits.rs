//! Brings the game's edits to the world, in the order of spawning.

use std::collections::BTreeMap;

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;

use super::changes::Changes;
use super::effects::Rules;
use super::joints::{IsJoint, apply_joint, blueprints, set_anchors};
use super::settings::Surface;
use super::visit::{Entry, Support, Visit};
use crate::breaking::{break_body, take_all_points};
use crate::components::{Collider, Gravity, HitPoints, RigidBody, TileCollider};
use crate::events::Broken;
use crate::frame::Frame;
use crate::hierarchy::{Place, for_descendants};
use crate::link::Link;
use crate::report::{Report, Reports};
use crate::warnings::Warnings;
use crate::world::PhysicsWorld;

/// An entity's turn. Free bodies come first, and then child colliders from the top down, so that each finds its parent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    depth: u32,
    order: u64,
    entity: Entity,
}

/// What is to be written to components once all bodies match.
#[derive(Default)]
struct Outcome {
    put_back: Vec<usize>,
    broken: Vec<Broken>,
    anchors: Vec<(Entity, [Vec2; 2])>,
}

struct Editor<'a> {
    world: &'a World,
    entries: &'a QueryState<Entry>,
    physics: &'a mut PhysicsWorld,
    changes: &'a mut Changes,
    warnings: &'a mut Warnings,
    turns: BTreeMap<Turn, (usize, Place)>,
    /// The rows whose joints may have changed.
    joints: Vec<usize>,
    outcome: Outcome,
}

pub(super) fn apply_edits(
    world: &mut World,
    entries: &mut QueryState<Entry>,
    joints: &mut QueryState<(Entity, &Link), IsJoint>,
) {
    let mut changes = std::mem::take(&mut *world.resource_mut::<Changes>());
    let mut warnings = std::mem::take(&mut *world.resource_mut::<Warnings>());
    changes.families.iter().for_each(|&entity| complete(world, entity));
    entries.update_archetypes(world);
    joints.update_archetypes(world);
    world.resource_scope(|world, physics: Mut<PhysicsWorld>| {
        let physics = physics.into_inner();
        physics.remove_leavers();
        if physics.is_spent() {
            // Nothing is left to move, so this only reports the exits and partings that are waiting.
            warnings.check_world(physics.core.step(1.0));
            world.resource_mut::<Reports>().collect(physics);
            physics.renew();
            changes.includes_all = true;
        }
        warnings.check_world(
            physics.core.set_gravity(world.get_resource::<Gravity>().map_or(Vec2::ZERO, |gravity| gravity.0)),
        );
        let (turns, outcome) = Default::default();
        let mut editor = Editor {
            world,
            entries,
            physics,
            changes: &mut changes,
            warnings: &mut warnings,
            turns,
            joints: Vec::new(),
            outcome,
        };
        editor.edit_bodies();
        editor.edit_joints(joints.iter_manual(world));
        let outcome = editor.outcome;
        outcome.write(world, physics);
    });
    *world.resource_mut::<Changes>() = changes;
    *world.resource_mut::<Warnings>() = warnings;
}

/// `remove_with_requires` may have taken what the entity's other components still need.
fn complete(world: &mut World, entity: Entity) {
    let Ok(found) = world.get_entity(entity) else { return };
    let has_transform = found.contains::<Transform>();
    if has_transform && found.contains::<Link>() {
        return;
    }
    if is_body(found) {
        world.entity_mut(entity).insert_if_new((Link::default(), Transform::IDENTITY));
    } else if blueprints(found).next().is_some() {
        world.entity_mut(entity).insert_if_new(Link::default());
    }
}

fn is_body(entity: EntityRef) -> bool {
    entity.contains::<RigidBody>() || entity.contains::<Collider>() || entity.contains::<TileCollider>()
}

impl<'a> Editor<'a> {
    fn edit_bodies(&mut self) {
        let (mut edited, mut seen) = (std::mem::take(&mut self.changes.edited), EntityHashSet::new());
        if std::mem::take(&mut self.changes.includes_all) {
            edited.extend(self.physics.table.entities());
        }
        for top in std::mem::take(&mut self.changes.families) {
            edited.insert(top);
            for_descendants(self.world, top, &mut seen, |entity| _ = edited.insert(entity));
        }
        edited.into_iter().for_each(|entity| self.enqueue(entity, None));
        while let Some((turn, (row, place))) = self.turns.pop_first() {
            let before = self.physics.table.motions[row].body();
            self.edit_body(self.world.entity(turn.entity), row, place);
            // A body that came or went takes its parts along.
            if self.physics.table.motions[row].body() != before {
                for_descendants(self.world, turn.entity, &mut EntityHashSet::new(), |entity| {
                    self.enqueue(entity, Some(turn))
                });
            }
        }
    }

    fn enqueue(&mut self, entity: Entity, after: Option<Turn>) {
        let Ok(found) = self.world.get_entity(entity) else { return };
        let (place, row) = (Place::of(self.world, found), self.physics.table.row(entity));
        if self.is_enabled(found) {
            let mut none = 0;
            let effective = row.map_or(&mut none, |row| &mut self.physics.table.records[row].effective);
            self.world.resource::<Rules>().check(found, &place, effective, self.warnings);
        }
        let Some(row) = row else { return };
        let turn = Turn {
            depth: place.part.map_or(0, |_| place.depth),
            order: self.physics.table.records[row].order,
            entity,
        };
        if after.is_none_or(|after| turn.depth > after.depth) {
            self.turns.insert(turn, (row, place));
        }
    }

    fn is_enabled(&self, entity: EntityRef) -> bool {
        !self.changes.disabling.iter().any(|&id| entity.contains_id(id))
    }

    /// The outer `None` is for a child collider whose anchor has no body.
    fn support(&self, place: &Place) -> Option<Option<Support>> {
        let Some(part) = place.part else { return Some(None) };
        let (table, physics) = (&self.physics.table, &*self.physics);
        let (anchor, owner) = (physics.id(part.anchor).ok()?, physics.id(part.owner).ok()?);
        let pivot = table.records[table.row(part.anchor)?].body.pivot;
        Some(Some(Support { anchor, pivot, owner, owner_row: table.row(part.owner)? }))
    }

    fn edit_body(&mut self, entity: EntityRef<'a>, row: usize, place: Place) {
        if self.physics.table.records[row].joint.is_some() {
            self.joints.push(row);
        }
        let entry = self
            .entries
            .get_manual(self.world, entity.id())
            .ok()
            .filter(|_| is_body(entity) && self.is_enabled(entity));
        let (Some(entry), Some(support)) = (entry, self.support(&place)) else {
            return self.physics.remove_body(row);
        };
        if entry.settings.hit_points == Some(&HitPoints(0)) {
            self.outcome.broken.extend(break_body(self.world, self.physics, row));
            return self.physics.remove_body(row);
        }
        let owner = place.part.map(|part| self.world.entity(part.owner));
        let mut visit = Visit {
            world: self.world,
            entity,
            entry: &entry,
            physics: self.physics,
            row,
            place,
            support,
            surface: Surface::of(entity, owner),
            frame: Frame::of(entry.transform).within(&place.frame),
            will_move: self.changes.will_move,
            is_in_parts: false,
            puts_back: false,
        };
        let is_sound = visit.apply(self.warnings);
        visit.extend_owner();
        if !is_sound || visit.is_restless() {
            self.changes.restless.insert(entity.id());
        }
        if visit.puts_back {
            self.outcome.put_back.push(row);
        }
        if visit.motion().role.is_free() {
            self.changes.steered.push(row);
        }
    }

    /// A joint that the core lacks is tried in every step, as its bodies may have come.
    fn edit_joints<'b>(&mut self, all: impl Iterator<Item = (Entity, &'b Link)>) {
        let (table, core) = (&self.physics.table, &self.physics.core);
        let is_missing =
            |&row: &usize| table.records[row].joint.is_none_or(|joint| !core.contains_joint(joint.id));
        self.joints
            .extend(all.filter_map(|(entity, link)| table.row_near(entity, link.row)).filter(is_missing));
        self.joints.sort_unstable_by_key(|&row| table.records[row].order);
        self.joints.dedup();
        for &row in &self.joints {
            let entity = self.world.entity(self.physics.table.motions[row].entity);
            let anchors =
                apply_joint(self.world, entity, self.is_enabled(entity), self.physics, row, self.warnings);
            self.outcome.anchors.extend(anchors.map(|anchors| (entity.id(), anchors)));
        }
    }
}

impl Outcome {
    fn write(self, world: &mut World, physics: &PhysicsWorld) {
        for motion in self.put_back.into_iter().map(|row| &physics.table.motions[row]) {
            if let Some(mut transform) = world.get_mut::<Transform>(motion.entity) {
                let mut known = transform.with_scale(motion.scale.extend(transform.scale.z));
                motion.stepped.write(&mut known);
                transform.set_if_neq(known);
            }
        }
        for broken in self.broken {
            take_all_points(world, broken.body.entity);
            world.resource_mut::<Reports>().0.push(Report::Broken(broken));
        }
        self.anchors.into_iter().for_each(|(entity, anchors)| set_anchors(world.entity_mut(entity), anchors));
    }
}
