//! Impulses, forces and torques. A solid that is attached passes each on to the body at the top.

use glam::{DVec2, Vec2};

use super::World;
use super::needed::Needed;
use crate::bodies::Load;
use crate::body::{BodyId, Flags};
use crate::error::{Error, Result, check_range, check_vector};
use crate::math::limits::{MAX_ACCELERATION, MAX_COORDINATE, MAX_SPEED};

impl World {
    /// Changes the velocity of a dynamic body by `impulse` over its mass. Given an attached solid, it acts on the root.
    pub fn apply_impulse(&mut self, id: BodyId, impulse: impl Into<Vec2>) -> Result<()> {
        let root = self.dynamic_root("an impulse", id)?;
        self.kick(root, check_vector("impulse", impulse.into(), f32::MAX)?.as_dvec2(), 0.0)
    }

    /// Strikes a dynamic body at a point of the world. Its velocity changes by `impulse` over its mass, and if it
    /// [tumbles](crate::Body::tumbles) its spin changes too.
    pub fn apply_impulse_at(
        &mut self,
        id: BodyId,
        impulse: impl Into<Vec2>,
        point: impl Into<Vec2>,
    ) -> Result<()> {
        let root = self.dynamic_root("an impulse", id)?;
        let impulse = check_vector("impulse", impulse.into(), f32::MAX)?.as_dvec2();
        self.kick(root, impulse, self.arm_to(root, point.into())?.perp_dot(impulse))
    }

    /// Changes the spin of a body that tumbles by `impulse` over its inertia. Any other body gets an error.
    pub fn apply_angular_impulse(&mut self, id: BodyId, impulse: f32) -> Result<()> {
        let root = self.tumbling_root("an angular impulse", id)?;
        self.kick(root, DVec2::ZERO, check_range("angular impulse", impulse, f32::MIN, f32::MAX)?.into())
    }

    /// Pushes a dynamic body all through the next step, at its center of mass. The forces of one step add up, and
    /// the step clears them, so call this before each step for a steady thrust.
    pub fn apply_force(&mut self, id: BodyId, force: impl Into<Vec2>) -> Result<()> {
        let root = self.dynamic_root("a force", id)?;
        self.add_load(root, check_vector("force", force.into(), f32::MAX)?.as_dvec2(), 0.0)
    }

    /// Pushes a dynamic body all through the next step, at a point of the world. That also turns a body that tumbles.
    pub fn apply_force_at(
        &mut self,
        id: BodyId,
        force: impl Into<Vec2>,
        point: impl Into<Vec2>,
    ) -> Result<()> {
        let root = self.dynamic_root("a force", id)?;
        let force = check_vector("force", force.into(), f32::MAX)?.as_dvec2();
        self.add_load(root, force, self.arm_to(root, point.into())?.perp_dot(force))
    }

    /// Turns a body that tumbles all through the next step. A positive torque turns +x toward +y. Any other body gets an error.
    pub fn apply_torque(&mut self, id: BodyId, torque: f32) -> Result<()> {
        let root = self.tumbling_root("a torque", id)?;
        self.add_load(root, DVec2::ZERO, check_range("torque", torque, f32::MIN, f32::MAX)?.into())
    }

    fn dynamic_root(&self, action: &'static str, id: BodyId) -> Result<u32> {
        Ok(self.bodies.root(self.slot_for(action, id, Needed::DYNAMIC)?))
    }

    fn tumbling_root(&self, action: &'static str, id: BodyId) -> Result<u32> {
        let slot = self.dynamic_root(action, id)?;
        let refusal =
            Error::WrongKind { action, needed: "a body that tumbles", found: "one that does not", slot };
        self.bodies.hot[slot].is(Flags::TUMBLES).then_some(slot).ok_or(refusal)
    }

    fn arm_to(&self, root: u32, point: Vec2) -> Result<DVec2> {
        Ok(check_vector("point", point, MAX_COORDINATE)?.as_dvec2() - self.bodies.center_at(root, 0.0))
    }

    fn kick(&mut self, root: u32, impulse: DVec2, moment: f64) -> Result<()> {
        let velocity = self.bodies.hot[root].velocity + impulse / f64::from(self.bodies.cold[root].mass);
        check_vector("the velocity after an impulse", velocity.as_vec2(), MAX_SPEED)?;
        let change = moment * self.bodies.inverse_inertia(root);
        if change != 0.0 {
            let (spin, limit) = (self.bodies.frame(root).turning.spin + change, self.bodies.max_spin(root));
            check_range("the spin after an impulse", spin as f32, -limit, limit)?;
            self.steer_turn(root, spin, None);
        }
        self.steer(root, velocity);
        Ok(())
    }

    fn add_load(&mut self, root: u32, force: DVec2, torque: f64) -> Result<()> {
        let (old, inverse_inertia) =
            (self.bodies.load(root).copied().unwrap_or_default(), self.bodies.frame(root).inverse_inertia);
        let load = Load {
            force: old.force + force,
            torque: if inverse_inertia > 0.0 { old.torque + torque } else { 0.0 },
        };
        check_vector(
            "the acceleration from forces",
            (load.force / f64::from(self.bodies.cold[root].mass)).as_vec2(),
            MAX_ACCELERATION,
        )?;
        check_range(
            "the angular acceleration from torques",
            (load.torque * inverse_inertia) as f32,
            -MAX_ACCELERATION,
            MAX_ACCELERATION,
        )?;
        if load != old {
            self.bodies.set_load(root, load);
            self.bodies.wake_with_riders(root);
        }
        Ok(())
    }
}
