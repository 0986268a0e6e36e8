//! Makes one entity's body match its components.

use std::sync::Arc;

use bevy_math::Vec2;
use breakout_core::{Body, BodyId, Character, Form, Kind, Shape};

use super::settings::Circumstances;
use super::visit::Visit;
use crate::components::{Collider, RigidBody, or_default};
use crate::fault::Fault;
use crate::shapes::Geometry;
use crate::warnings::Warnings;
use crate::world::{Names, Role, Source};

/// Half the length of a shape that stands for none. The core lets no point tumble, even one whose parts give it an inertia.
const SPECK: f32 = 1e-6;

impl<'a> Visit<'a> {
    /// Returns whether there was no fault. Each part is tried apart, so that a bad setting does not hold up a teleport.
    pub(super) fn apply(&mut self, warnings: &mut Warnings) -> bool {
        let (entity, before) = (self.entity.id(), *self.motion());
        let mut is_sound = true;
        if let Err(fault) = self.check_frame() {
            self.refuse_place();
            return warnings.check(entity, Err(fault));
        }
        self.is_in_parts = self.needs_tile_parts();
        let mut check = |result| is_sound &= warnings.check(entity, result);
        if self.can_keep_body() {
            let id = self.motion().id;
            check(self.release(id));
            check(if self.grid().is_some() { self.set_tiles(id) } else { self.edit(id) });
            check(self.move_body(id).inspect_err(|_| self.refuse_place()));
        } else {
            check(self.replace_body());
            if let Some(id) = self.motion().body().filter(|&id| before.body() == Some(id)) {
                check(self.end_joints(id));
            }
        }
        if let Some(id) = self.motion().body() {
            check(self.set_character(id));
            check(self.note_result(id, if before.body() == Some(id) { before.role } else { Role::None }));
            check(self.set_tile_parts(id));
        }
        is_sound
    }

    /// The core edits no ground's points, and no map's size, kind or material.
    fn can_keep_body(&self) -> bool {
        let table = &self.physics.table;
        if !table.motions[self.row].body().is_some_and(|id| self.physics.core.contains(id)) {
            return false;
        }
        match (&table.records[self.row].body.source, self.grid(), self.entry.collider) {
            (Source::Shape, None, collider) => !collider.is_some_and(|collider| self.gives_ground(collider)),
            (Source::Ground(known), None, Some(collider)) => {
                // A ground that is scaled to nothing waits on no layer.
                !self.has_size()
                    || (self.gives_ground(collider) && known.0 == collider.0 && known.1 == self.frame.linear)
            }
            (Source::Tiles(grid, style), Some(tiles), None) => {
                (Arc::ptr_eq(grid, &tiles.0) || tiles.0.follows(grid))
                    && self.tile_style().map_or(true, |new| new == **style)
            }
            _ => false,
        }
    }

    fn is_static(&self) -> bool {
        !self.place.is_carried() && self.entry.rigid_body.is_none_or(|&body| body == RigidBody::Static)
    }

    fn gives_ground(&self, collider: &Collider) -> bool {
        self.has_size() && collider.0.gives_ground(self.frame.linear, self.is_static())
    }

    /// Its shape, unless that is a ground.
    fn shape(&self) -> Shape {
        let geometry = self.entry.collider.filter(|collider| collider.shape().is_some() && self.has_size());
        match geometry.map(|collider| collider.0.stretched(self.frame.linear, false)) {
            Some(Ok(Geometry::Shape(shape))) => shape,
            _ if self.entry.settings.tumbles || self.entry.settings.rolling.is_some() => {
                Shape::segment([-SPECK, 0.0], [SPECK, 0.0])
            }
            _ => Shape::circle(0.0),
        }
    }

    /// What gives a description its settings. It does not borrow the world, which it is used within.
    fn describer(&self, shape: Option<Shape>) -> impl Fn(Body) -> Body + use<'a> {
        let is_circle = |shape: &Shape| matches!(shape.form(), Form::Circle { .. });
        let circumstances = Circumstances {
            kind: self.kind(),
            surface: self.surface,
            linear: self.frame.linear,
            has_shape: self.entry.collider.is_some() && self.has_size(),
            is_deformed: self.entry.collider.is_none_or(|collider| collider.shape().is_some_and(is_circle))
                && !shape.as_ref().is_some_and(is_circle),
        };
        let ignored = match self.support {
            // What ignores a static body thereby ignores its parts, as if they were attached.
            Some(support) => Some(support.owner).filter(|_| !self.place.is_carried()),
            None => self.physics.table.records[self.row].body.ignored.and_then(|(_, id)| id),
        };
        let settings = &self.entry.settings;
        move |body| {
            settings.describe(shape.map_or(body, |shape| body.shape(shape)), circumstances).ignores(ignored)
        }
    }

    /// The spin of an attached body, on top of its parent's.
    fn own_spin(&self) -> f32 {
        if self.entry.has_turn_to || self.surface.is_frozen { 0.0 } else { or_default(self.entry.spin).0 }
    }

    /// The new body is built before the old one goes, so that a bad collider leaves the last good one.
    fn replace_body(&mut self) -> Result<(), Fault> {
        if self.grid().is_some() {
            return self.replace_with_map();
        }
        let ground = match self.entry.collider.filter(|collider| self.gives_ground(collider)) {
            Some(collider) => {
                Some((collider.0.stretched(self.frame.linear, self.is_static())?, collider.0.clone()))
            }
            None => None,
        };
        let is_mover = self.kind() != Kind::Fixed && self.carrier().is_none();
        let velocity =
            if is_mover && !self.is_character() { or_default(self.entry.velocity).0 } else { Vec2::ZERO };
        let (kind, position, spin) = match self.carrier() {
            // It starts on its parent, to wake nothing elsewhere, and as a kind that keeps its spin.
            Some(support) => {
                (Kind::Kinematic, self.physics.core.body(support.anchor)?.position(), self.own_spin())
            }
            None => {
                (self.kind(), self.frame.origin, if is_mover { or_default(self.entry.spin).0 } else { 0.0 })
            }
        };
        self.record().ignored = None;
        let (describe, angle) = (self.describer(ground.is_none().then(|| self.shape())), self.frame.angle);
        let describe =
            |body| describe(body).kind(kind).at(position).angle(angle).velocity(velocity).spin(spin);
        let (id, source) = match ground {
            Some((Geometry::Ground(ground), given)) => (
                self.physics.core.add_ground(&ground, describe)?,
                Source::Ground(Arc::new((given, self.frame.linear))),
            ),
            _ => (self.physics.core.add(describe(Body::fixed(Shape::circle(0.0))))?, Source::Shape),
        };
        self.take_body(id, source);
        (self.motion().velocity, self.motion().spin) = (velocity, spin);
        if let Some(support) = self.carrier() {
            let attached = self.physics.core.attach(
                id,
                support.anchor,
                self.frame.origin - support.pivot,
                self.frame.angle,
            );
            attached.inspect_err(|_| self.physics.remove_body(self.row))?;
        }
        Ok(())
    }

    /// Puts a new body in place of any that the entity has.
    pub(super) fn take_body(&mut self, id: BodyId, source: Source) {
        self.physics.remove_body(self.row);
        (self.motion().id, self.motion().role, self.record().source) = (id, Role::Still, source);
        self.accept_place(true);
    }

    /// Frees it of a parent, a body to ignore or the joints that it can no longer have.
    fn release(&mut self, id: BodyId) -> Result<(), Fault> {
        self.end_joints(id)?;
        if self.physics.core.body(id)?.parent().is_some() && self.carrier().is_none() {
            self.physics.core.detach(id)?;
        }
        if !self.entry.has_ignores || self.support.is_some() {
            self.record().ignored = None;
        }
        Ok(())
    }

    fn end_joints(&mut self, id: BodyId) -> Result<(), Fault> {
        let (body, is_frozen) = (self.physics.core.body(id)?, self.surface.is_frozen);
        let is_its_tether = |joint: &breakout_core::JointRef| {
            joint.bodies()[1] == Some(id) && self.physics.owners.of_joint(joint.id()).is_none()
        };
        let ended: Vec<_> = body
            .joints()
            .filter(|joint| is_frozen || (!self.entry.has_tether && is_its_tether(joint)))
            .map(|joint| joint.id())
            .collect();
        Ok(ended.into_iter().try_for_each(|joint| self.physics.core.remove_joint(joint))?)
    }

    fn edit(&mut self, id: BodyId) -> Result<(), Fault> {
        let (body, kind) = (self.physics.core.body(id)?, self.kind());
        let (old_kind, is_attached) = (body.kind(), body.parent().is_some());
        if kind != Kind::Fixed && old_kind == kind && !is_attached {
            // This is cheaper than an edit, and leaves the edit below nothing to do if nothing else is new.
            self.physics.core.set_acceleration(id, self.entry.settings.acceleration(kind)).ok();
        }
        let shape = matches!(self.record().source, Source::Shape).then(|| self.shape());
        let (describe, is_carried, spin) = (self.describer(shape), self.carrier().is_some(), self.own_spin());
        Ok(self.physics.core.edit(id, |body| match describe(body) {
            body if !is_carried => body.kind(kind),
            // It is about to be attached, and a fixed body would drop its spin.
            body if !is_attached => body.kind(Kind::Kinematic).spin(spin),
            body if old_kind == Kind::Fixed => body,
            body => body.spin(spin),
        })?)
    }

    fn set_character(&mut self, id: BodyId) -> Result<(), Fault> {
        let known = self.record().character.take();
        let Some(controller) = self.entry.controller else { return Ok(()) };
        if !self.is_character() || !matches!(self.record().source, Source::Shape) {
            return Err(Fault::Mismatch(
                "a CharacterController needs a kinematic RigidBody with a plain shape",
            ));
        }
        let is_new = known.is_none();
        let mut character = known.unwrap_or_else(|| Box::new(Character::top_down(id)));
        let mut result = character.edit(|character| controller.configure(character));
        if is_new {
            result = result.and_then(|()| character.register(&mut self.physics.core));
        }
        self.record().character = (result.is_ok() || !is_new).then_some(character);
        Ok(result?)
    }

    fn note_result(&mut self, id: BodyId, old_role: Role) -> Result<(), Fault> {
        let body = self.physics.core.body(id)?;
        let role = match () {
            () if body.parent().is_some() => Role::Attached,
            () if body.kind() == Kind::Fixed => Role::Still,
            () if self.physics.tows.contains_key(&id) => Role::Follower,
            () if self.is_character() => Role::Character,
            () => Role::Mover,
        };
        let hit_points = if self.entry.tiles.is_some() { 0 } else { body.hits().unwrap_or(0) };
        let last_column = match &self.physics.table.records[self.row].body.source {
            Source::Tiles(grid, style) => style.last_column(grid),
            _ => None,
        };
        let entity = self.entity.id();
        let (owner, anchor) =
            (self.place.part.map_or(entity, |part| part.owner), self.support.map(|support| support.anchor));
        self.physics
            .owners
            .name(id, Names { entity, owner, anchor, last_column, tile: None, is_leaving: false });

        let (has_spin, is_frozen) = (self.entry.spin.is_some(), self.surface.is_frozen);
        let record = self.record();
        let lost_spin = std::mem::replace(&mut record.has_spin, has_spin) && !has_spin;
        record.is_frozen = is_frozen;
        let motion = self.motion();
        (motion.role, motion.hit_points) = (role, hit_points);
        // A body that begins to move keeps what its parent gave it, unless steering finds a velocity of its own.
        if old_role != Role::None && role != old_role {
            motion.velocity = Vec2::ZERO;
            motion.spin = if role.is_free() && old_role.is_free() { motion.spin } else { 0.0 };
        }
        if lost_spin && role.is_free() && std::mem::take(&mut motion.spin) != 0.0 {
            self.physics.core.set_spin(id, 0.0)?;
        }
        if (old_role, role) == (Role::Mover, Role::Character) {
            self.physics.core.set_velocity(id, Vec2::ZERO)?;
        }
        Ok(())
    }
}
