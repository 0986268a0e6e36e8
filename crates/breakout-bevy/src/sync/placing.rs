//! Takes a body to where the game has put its `Transform`.

use std::f32::consts::FRAC_PI_2;

use bevy_math::Vec2;
use breakout_core::{BodyId, Kind};

use super::frame_writes::FrameWrites;
use super::visit::{Support, Visit};
use crate::components::or_default;
use crate::fault::Fault;
use crate::frame::Frame;
use crate::hierarchy::ancestors;
use crate::pose::{HALF_TURN_ABOUT_Y, Pose, tilt_of, turn_between};
use crate::shapes::is_conformal;
use crate::world::{Motion, Role, Source, Tow};

/// The share of its length, and of a quarter turn, that a kinematic body glides from rest. More is taken for a teleport.
const FIRST_GLIDE: f32 = 0.25;

impl Visit<'_> {
    pub(super) fn check_frame(&self) -> Result<(), Fault> {
        Err(Fault::Mismatch(match () {
            () if self.frame.is_finite() => return Ok(()),
            () if !self.frame.angle.is_finite() => {
                "its Transform, with those above it, gives an angle that is not finite"
            }
            () if !self.frame.linear.is_finite() => {
                "its Transform, with those above it, gives a scale that is not finite"
            }
            () => "its Transform, with those above it, gives a position that is not finite",
        }))
    }

    /// A body stays where it is, but not on a parent that its entity has left.
    pub(super) fn refuse_place(&mut self) {
        let Some(id) = self.motion().body() else { return };
        let parent = self.physics.core.body(id).map(|body| body.parent());
        let is_grid = matches!(self.record().source, Source::Tiles(..));
        let wanted = self.carrier().filter(|_| !is_grid).map(|support| support.anchor);
        if parent == Ok(wanted) {
            self.puts_back = true;
        } else {
            self.physics.remove_body(self.row);
        }
    }

    /// Notes that the entity and its body agree, and leaves nothing to interpolate.
    pub(super) fn accept_place(&mut self, is_turned: bool) {
        let (transform, place, angle) = (self.entry.transform, self.place, self.frame.angle);
        let record = self.record();
        (record.frame, record.rides) = (place.frame, place.rides);
        if is_turned {
            record.tilt = tilt_of(transform.rotation.to_array());
        }
        let is_plain = place.frame == Frame::IDENTITY
            && !place.rides
            && record.tilt.is_none()
            && record.pivot == Vec2::ZERO;
        let motion = self.motion();
        (motion.stepped, motion.scale, motion.is_plain) =
            (Pose::of(transform), transform.scale.truncate(), is_plain);
        motion.angle = if is_turned { angle } else { motion.angle };
        motion.settle();
    }

    fn has_new_frame(&self) -> bool {
        self.place.frame != self.physics.table.records[self.row].body.frame
    }

    /// Moves and turns it only as far as the game did, because the core keeps more digits than a `Transform`.
    pub(super) fn move_body(&mut self, id: BodyId) -> Result<(), Fault> {
        let (pose, Motion { stepped, role, .. }) = (Pose::of(self.entry.transform), *self.motion());
        let has_new_frame = self.has_new_frame() || (role == Role::Attached && self.carrier().is_none());
        let (is_moved, is_turned) =
            (has_new_frame || !pose.is_at(&stepped), has_new_frame || !pose.is_turned_as(&stepped));
        let is_map = self.grid().is_some();
        let body = self.physics.core.body(id)?;
        let (parent, old_position, old_angle) = (body.parent(), body.position(), body.angle());
        match self.carrier() {
            Some(support) if is_map => self.tow(id, support),
            Some(support) if is_moved || is_turned || parent != Some(support.anchor) => {
                self.physics.core.attach(
                    id,
                    support.anchor,
                    self.frame.origin - support.pivot,
                    self.frame.angle,
                )?;
            }
            Some(_) => {}
            None => {
                let was_towed = self.physics.tows.remove(&id).is_some();
                let position = self.frame.origin + self.record().pivot;
                let position =
                    Some(position).filter(|&position| (is_moved || was_towed) && position != old_position);
                let angle =
                    Some(self.frame.angle).filter(|&angle| is_turned && angle != old_angle && !is_map);
                if (position.is_some() || angle.is_some()) && !self.glide(id, position, angle)? {
                    self.jump(id, position, angle)?;
                }
            }
        }
        if !self.puts_back {
            self.accept_place(is_turned);
        }
        Ok(())
    }

    pub(super) fn tow(&mut self, id: BodyId, support: Support) {
        let tow = Tow {
            leader: support.owner,
            offset: self.frame.origin - support.pivot,
            pivot: self.record().pivot,
        };
        self.physics.tows.insert(id, tow);
        if let Some(position) = tow.stray_position(&self.physics.core, id) {
            // Only a place past the limits is refused, and the leader is held within them.
            self.physics.core.teleport(id, position).ok();
        }
    }

    fn jump(&mut self, id: BodyId, position: Option<Vec2>, angle: Option<f32>) -> Result<(), Fault> {
        position.map(|position| self.physics.core.teleport(id, position)).transpose()?;
        angle.map(|angle| self.physics.core.set_angle(id, angle)).transpose()?;
        self.motion().is_ahead = false;
        if self.may_glide() {
            // A tween may begin with a long move.
            self.physics.glides.insert(id, Default::default());
        }
        Ok(())
    }

    fn may_glide(&self) -> bool {
        self.will_move && self.kind() == Kind::Kinematic && !self.is_character() && !self.entry.teleports
    }

    /// Leaves a short change to a kinematic body for the steps to make, so that it pushes and carries. Returns whether it did.
    fn glide(&mut self, id: BodyId, position: Option<Vec2>, angle: Option<f32>) -> Result<bool, Fault> {
        let entry = self.entry;
        let is_steered =
            position.is_some() && (entry.has_move_to || or_default(entry.velocity).0 != Vec2::ZERO);
        let is_spun = angle.is_some() && (entry.has_turn_to || or_default(entry.spin).0 != 0.0);
        if !self.may_glide() || self.motion().role != Role::Mover || is_steered || is_spun {
            return Ok(false);
        }
        let steps = self.steps_to_glide();
        let share =
            steps.unwrap_or(1) as f32 * if self.physics.glides.contains_key(&id) { 1.0 } else { FIRST_GLIDE };
        let body = self.physics.core.body(id)?;
        let size = self.physics.table.records[self.row].body.size(body);
        let is_short = position.is_none_or(|position| position.distance(body.position()) <= share * size)
            && angle.is_none_or(|angle| turn_between(body.angle(), angle).abs() <= share * FRAC_PI_2);
        if !is_short {
            return Ok(false);
        }
        let glide = self.physics.glides.entry(id).or_default();
        (glide.position, glide.angle) = (position.or(glide.position), angle.or(glide.angle));
        (glide.steps_left, glide.idle_steps) = (steps.unwrap_or(1), 0);
        self.motion().is_ahead = steps.is_some();
        // A change that is made in every step shows as that step's motion, so that it is interpolated.
        let (scale, tilt) = (entry.transform.scale.truncate(), tilt_of(entry.transform.rotation.to_array()));
        let has_only_moved =
            !self.has_new_frame() && scale == self.motion().scale && tilt == self.record().tilt;
        self.puts_back = steps.is_none() && has_only_moved;
        Ok(true)
    }

    /// If the change was made once for a whole frame, the steps that this frame has left.
    fn steps_to_glide(&mut self) -> Option<u32> {
        let (world, writes) = (self.world, self.world.resource::<FrameWrites>());
        match Pose::of(self.entry.transform).is(&self.motion().stepped) {
            true => ancestors(world, self.entity.id()).find_map(|ancestor| writes.steps_for(world, ancestor)),
            false => writes.steps_for(world, self.entity),
        }
    }

    /// Whether a step can change the shape or the place that it should have, with no edit.
    pub(super) fn is_restless(&mut self) -> bool {
        let is_tilted = self.record().tilt.is_some_and(|tilt| tilt != HALF_TURN_ABOUT_Y);
        let is_sheared = is_tilted || !is_conformal(self.place.frame.linear);
        match self.physics.table.motions[self.row].role {
            Role::None => false,
            Role::Still => self.place.rides && self.support.is_none(),
            Role::Mover | Role::Character => is_sheared,
            // Its children are not attached to it, nor it to a collider above it.
            Role::Attached if self.is_in_parts => true,
            Role::Attached => is_sheared && (self.entry.spin.is_some() || self.entry.has_turn_to),
            Role::Follower => true,
        }
    }

    /// Lets the owner of a carried part know how far that reaches.
    pub(super) fn extend_owner(&mut self) {
        let Some(support) = self.carrier() else { return };
        let bounds = match (self.entry.tiles, self.entry.collider.and_then(|collider| collider.shape())) {
            (Some(tiles), _) => Some([Vec2::ZERO, 2.0 * tiles.0.center()]),
            (_, Some(shape)) => shape.bounds(Vec2::ZERO).ok().map(|bounds| [bounds.min, bounds.max]),
            _ => self.entry.collider.and_then(|collider| collider.ground()).map(|ground| {
                ground
                    .points()
                    .iter()
                    .fold([Vec2::ZERO; 2], |[low, high], &point| [low.min(point), high.max(point)])
            }),
        };
        let reach = bounds.map_or(0.0, |[low, high]| (self.frame.linear * (high - low)).length());
        let span = reach + 2.0 * self.frame.origin.length();
        let known = &mut self.physics.table.records[support.owner_row].body.span_of_parts;
        if span > *known && span.is_finite() {
            *known = span;
        }
    }
}
