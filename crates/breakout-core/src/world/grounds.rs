//! Chains, outlines and arcs in a world.

use glam::Vec2;

use super::World;
use super::edit::check_ground;
use super::needed::Needed;
use crate::body::{Body, BodyId, Flags};
use crate::error::Result;
use crate::ground::Ground;

impl World {
    /// Adds a chain, an outline or an arc as one body, which is edited, moved, turned and removed like any other.
    ///
    /// `describe` is given a fixed body at the origin. It may change all but the shape, and may make it kinematic but not
    /// dynamic. Events and queries name the [segment](crate::Party::segment) that was met. Sensors do not report a ground.
    pub fn add_ground(&mut self, ground: &Ground, describe: impl FnOnce(Body) -> Body) -> Result<BodyId> {
        let body = describe(Body::fixed(ground.cover()));
        body.validate()?;
        check_ground(ground, &body)?;
        let slot = self.bodies.claim()?;
        self.bodies.lay_ground(slot, ground.clone());
        self.bodies.fill(slot, &body, Flags::empty(), Vec2::ZERO);
        self.announce(slot);
        Ok(self.bodies.id(slot))
    }

    /// A ground, for drawing. Its points are relative to its body's position and angle.
    pub fn ground(&self, id: BodyId) -> Result<&Ground> {
        let slot = self.slot_for("reading a ground", id, Needed::GROUND)?;
        self.bodies.ground(slot).ok_or(id.stale())
    }
}
