//! Makes one entity's body match its components.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use breakout_core::{Body, BodyId, Character, Kind, Shape};

use super::link::{Link, Place, Placement};
use super::pose::{Pose, angle_of, is_same};
use super::settings::{Settings, or_default};
use crate::components::{
    AngularVelocity, CharacterController, Collider, Geometry, Ignores, LinearVelocity, RigidBody, Tether,
    TileCollider,
};
use crate::tile_grid::TileGrid;
use crate::warnings::{Fault, Warnings};
use crate::world::{PhysicsWorld, Source};

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Entry {
    entity: Entity,
    link: &'static mut Link,
    placement: &'static mut Placement,
    transform: &'static mut Transform,
    rigid_body: Option<&'static RigidBody>,
    collider: Option<&'static Collider>,
    tiles: Option<&'static TileCollider>,
    controller: Option<&'static CharacterController>,
    velocity: Option<&'static LinearVelocity>,
    spin: Option<&'static AngularVelocity>,
    settings: Settings,
    has_parent: Has<ChildOf>,
    has_tether: Has<Tether>,
    has_ignores: Has<Ignores>,
}

/// The body that an entity is attached to, and that body's [pivot](Link::pivot).
pub(super) type Anchor = (BodyId, Vec2);

impl EntryItem<'_, '_> {
    /// `anchor` is `None` if it is not to be attached, or if the ancestor for that has no body.
    pub(super) fn apply(
        &mut self,
        physics: &mut PhysicsWorld,
        anchor: Option<Anchor>,
        warnings: &mut Warnings,
    ) {
        if !self.has_parent {
            self.placement.wanted = Place::default();
        }
        let should_exist = self.should_exist(anchor);
        if !(should_exist && self.can_keep_body(physics)) {
            physics.remove(self.entity);
        }
        match physics.id(self.entity) {
            Ok(id) => self.update(physics, id, anchor, warnings),
            Err(_) if should_exist => {
                let added = self.add(physics, anchor);
                if added.is_err() {
                    physics.remove(self.entity);
                }
                warnings.check(self.entity, added);
            }
            Err(_) => {}
        }
        warnings.check(self.entity, self.set_tiles(physics));
        warnings.check(self.entity, self.set_character(physics));
        self.note_result(physics, anchor);
    }

    fn should_exist(&self, anchor: Option<Anchor>) -> bool {
        (self.rigid_body.is_some() || self.collider.is_some() || self.tiles.is_some())
            && self.settings.hit_points.is_none_or(|points| points.0 > 0)
            && self.placement.wanted.anchor.is_some() == anchor.is_some()
    }

    /// The core edits no ground's points, and no map's size or kind.
    fn can_keep_body(&self, physics: &PhysicsWorld) -> bool {
        let (Some(record), Some(body)) = (physics.records.get(&self.entity), physics.body(self.entity))
        else {
            return false;
        };
        match (&record.source, self.tiles, self.collider.and_then(Collider::ground)) {
            (Source::Shape, None, None) => true,
            (Source::Ground(known), None, Some(ground)) => known == ground,
            (Source::Tiles(known), Some(tiles), _) => {
                tiles.0.follows(known) && body.kind() == self.kind() && self.collider.is_none()
            }
            _ => false,
        }
    }

    /// Its kind while it is not attached.
    fn kind(&self) -> Kind {
        self.rigid_body.map_or(Kind::Fixed, |body| body.kind())
    }

    fn shape(&self) -> Shape {
        self.collider.and_then(Collider::shape).copied().unwrap_or(Shape::circle(0.0))
    }

    /// Its position and angle on its anchor, or else in the world.
    fn position_and_angle(&self) -> (Vec2, f32) {
        let (frame, pose) = (self.placement.wanted.frame, Pose::of(&self.transform));
        (frame.point_out(pose.translation), frame.angle_out(angle_of(pose.rotation)))
    }

    fn wanted_velocity(&self) -> Vec2 {
        if self.controller.is_some() { Vec2::ZERO } else { or_default(self.velocity).0 }
    }

    fn add(&mut self, physics: &mut PhysicsWorld, anchor: Option<Anchor>) -> Result<(), Fault> {
        let ((position, angle), spin) = (self.position_and_angle(), or_default(self.spin).0);
        self.link.pivot = self.tiles.map_or(Vec2::ZERO, |tiles| tiles.0.center());
        (self.link.velocity, self.link.spin) = (self.wanted_velocity(), spin);
        self.link.jump_to(Pose::of(&self.transform));
        if let Some(tiles) = self.tiles {
            return self.add_map(physics, &tiles.0);
        }
        let body_of = |body: Body| self.settings.describe(body).angle(angle).spin(spin);
        let start = match anchor {
            // It starts on its parent, to wake nothing elsewhere, and as a kind that keeps its spin.
            Some((parent, _)) => (Kind::Kinematic, physics.core.body(parent)?.position(), Vec2::ZERO),
            None => (self.kind(), position, self.wanted_velocity()),
        };
        let describe = |body| body_of(body).kind(start.0).at(start.1).velocity(start.2);
        let (id, source) = match self.collider.map(|collider| &collider.0) {
            Some(Geometry::Ground(ground)) => {
                (physics.core.add_ground(ground, describe)?, Source::Ground(ground.clone()))
            }
            _ => (physics.core.add(describe(Body::fixed(self.shape())))?, Source::Shape),
        };
        physics.insert(self.entity, id, source);
        if let Some((parent, pivot)) = anchor {
            physics.core.attach(id, parent, position - pivot, angle)?;
        }
        Ok(())
    }

    fn add_map(&self, physics: &mut PhysicsWorld, tiles: &TileGrid) -> Result<(), Fault> {
        let (corner, angle) = self.position_and_angle();
        if self.collider.is_some() {
            return Err(Fault::Mismatch("a TileCollider cannot share its entity with a Collider"));
        }
        if self.kind() == Kind::Dynamic {
            return Err(Fault::Mismatch("a TileCollider needs a static or kinematic RigidBody"));
        }
        if angle != 0.0 {
            return Err(Fault::Mismatch("a TileCollider cannot be turned"));
        }
        let is_kinematic = self.kind() == Kind::Kinematic;
        let id = physics.core.add_map(tiles.map.clone().at(corner).kinematic(is_kinematic))?;
        physics.insert(self.entity, id, Source::Tiles(Box::new(TileGrid::new(tiles.map.clone()))));
        if is_kinematic {
            physics.core.set_velocity(id, self.wanted_velocity())?;
        }
        Ok(())
    }

    /// Each part is tried apart, so that a bad setting does not hold up a teleport.
    fn update(
        &mut self,
        physics: &mut PhysicsWorld,
        id: BodyId,
        anchor: Option<Anchor>,
        warnings: &mut Warnings,
    ) {
        let entity = self.entity;
        warnings.check(entity, self.release(physics, id, anchor));
        if self.tiles.is_none() {
            warnings.check(entity, self.edit(physics, id, anchor.is_some()));
        }
        let placed = self.place(physics, id, anchor);
        if placed.is_ok() {
            self.link.jump_to(Pose::of(&self.transform));
        } else if anchor.map(|anchor| anchor.0) == self.placement.anchor_id {
            self.link.stepped.write(&mut self.transform);
        } else {
            // It must not stay on a parent that the entity has left.
            physics.remove(entity);
            return warnings.check(entity, placed);
        }
        warnings.check(entity, placed);
        warnings.check(entity, self.set_spin(physics, id));
    }

    /// Frees it of a parent, a rope or a body to ignore that it no longer has.
    fn release(&self, physics: &mut PhysicsWorld, id: BodyId, anchor: Option<Anchor>) -> Result<(), Fault> {
        let body = physics.core.body(id)?;
        let (is_attached, is_tethered) = (body.parent().is_some(), body.tether().is_some());
        if is_attached && anchor.is_none() {
            physics.core.detach(id)?;
        }
        if is_tethered && !self.has_tether {
            physics.core.set_tether(id, None)?;
        }
        let record = physics.records.get_mut(&self.entity).filter(|_| !self.has_ignores);
        if record.and_then(|record| record.ignored.take()).is_some() {
            physics.core.edit(id, |body| body.ignores(None))?;
        }
        Ok(())
    }

    fn edit(&mut self, physics: &mut PhysicsWorld, id: BodyId, is_attached: bool) -> Result<(), Fault> {
        let (old_kind, kind) = (physics.core.body(id)?.kind(), self.kind());
        if self.link.is_mover && kind == old_kind && !is_attached {
            // This is cheaper than an edit, and leaves the edit below nothing to do if nothing else is new.
            physics.core.set_acceleration(id, or_default(self.settings.acceleration).0)?;
        }
        let (velocity, spin) = (self.wanted_velocity(), or_default(self.spin).0);
        // A child that is set free keeps the velocity that its parent gave it, unless it has one of its own.
        let takes_velocity = match self.controller {
            Some(_) => self.link.shares_velocity,
            None => !self.link.shares_velocity && velocity != Vec2::ZERO,
        };
        physics.core.edit(id, |body| {
            let is_ground = self.collider.is_some_and(|collider| collider.ground().is_some());
            let body = self.settings.describe(if is_ground { body } else { body.shape(self.shape()) });
            let body = if old_kind == Kind::Fixed { body.spin(spin) } else { body };
            match is_attached {
                true => body,
                false if takes_velocity => body.kind(kind).velocity(velocity),
                false => body.kind(kind),
            }
        })?;
        Ok(())
    }

    /// Moves and turns it only as far as the game did, because the core keeps more digits than a `Transform`.
    fn place(&self, physics: &mut PhysicsWorld, id: BodyId, anchor: Option<Anchor>) -> Result<(), Fault> {
        let (pose, (position, angle)) = (Pose::of(&self.transform), self.position_and_angle());
        let has_new_place = self.placement.wanted != self.placement.applied;
        let is_moved = has_new_place || !pose.is_at(&self.link.stepped);
        let is_turned = has_new_place || !pose.is_turned_as(&self.link.stepped);
        let body = physics.core.body(id)?;
        if let Some((parent, pivot)) = anchor {
            if is_moved || is_turned || body.parent() != Some(parent) {
                physics.core.attach(id, parent, position - pivot, angle)?;
            }
            return Ok(());
        }
        let (old_position, old_angle, position) = (body.position(), body.angle(), position + self.link.pivot);
        if is_turned && angle != old_angle {
            physics.core.set_angle(id, angle)?;
        }
        if is_moved && position != old_position {
            physics.core.teleport(id, position)?;
        }
        Ok(())
    }

    fn set_spin(&mut self, physics: &mut PhysicsWorld, id: BodyId) -> Result<(), Fault> {
        let spin = or_default(self.spin).0;
        let old_spin = std::mem::replace(&mut self.link.spin, spin);
        if !is_same([spin], [old_spin]) && physics.core.body(id)?.kind() != Kind::Fixed {
            physics.core.set_spin(id, spin)?;
        }
        Ok(())
    }

    /// Sets every cell that it can, and returns the first fault.
    fn set_tiles(&self, physics: &mut PhysicsWorld) -> Result<(), Fault> {
        let (Some(tiles), Some(record)) = (self.tiles, physics.records.get_mut(&self.entity)) else {
            return Ok(());
        };
        let Source::Tiles(known) = &mut record.source else { return Ok(()) };
        let mut result = Ok(());
        for (cell, compound) in &tiles.0.changes {
            if known.changes.get(cell) != Some(compound) {
                known.changes.insert(*cell, compound.clone());
                result = result.and(physics.core.set_compound(record.id, *cell, compound));
            }
        }
        Ok(result?)
    }

    fn set_character(&self, physics: &mut PhysicsWorld) -> Result<(), Fault> {
        let Some(record) = physics.records.get_mut(&self.entity) else { return Ok(()) };
        let known = record.character.take();
        let Some(controller) = self.controller else { return Ok(()) };
        if self.kind() != Kind::Kinematic || !matches!(record.source, Source::Shape) {
            return Err(Fault::Mismatch(
                "a CharacterController needs a kinematic RigidBody with a plain shape",
            ));
        }
        record.character.clone_from(&known);
        let mut character = known.unwrap_or_else(|| Character::top_down(record.id));
        character.edit(|character| controller.configure(character))?;
        record.character = Some(character);
        Ok(())
    }

    fn note_result(&mut self, physics: &PhysicsWorld, anchor: Option<Anchor>) {
        let (body, link) = (physics.body(self.entity), &mut *self.link);
        let shared_velocity = link.shares_velocity;
        link.id = body.map(|body| body.id());
        link.is_mover = body.is_some_and(|body| body.kind() != Kind::Fixed && anchor.is_none());
        link.shares_velocity = link.is_mover && self.controller.is_none();
        if link.shares_velocity && !shared_velocity {
            link.velocity = or_default(self.velocity).0;
        }
        link.angle = self.placement.wanted.frame.angle_out(angle_of(link.stepped.rotation));
        self.placement.applied = self.placement.wanted;
        self.placement.anchor_id = anchor.map(|anchor| anchor.0);
    }
}
