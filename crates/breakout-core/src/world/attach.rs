//! Bodies that are attached to others.

use glam::{DVec2, Vec2};

use super::World;
use super::needed::Needed;
use crate::bodies::{Bodies, Link, Rest};
use crate::body::{Body, BodyId, Flags, Kind};
use crate::error::{Error, Result, check_count, check_range, check_vector};
use crate::math::limits::{MAX_ANGLE, MAX_ATTACHED, MAX_ATTACHMENT_DEPTH, MAX_COORDINATE};

impl World {
    /// Puts `child` at `offset` and `angle` in `parent`'s frame, and keeps it there along every leg of the parent's path and
    /// every move of a character. Call it again to put the child elsewhere.
    ///
    /// The child keeps its handle, shape, material, layers, hit count and user data, and never meets the rest of its family. A
    /// sensor is then a hitbox or an aura. A solid makes a compound, which has the mass of the body at the top. The child takes
    /// that body's kind, except that what cannot be part of a dynamic compound is kinematic. Events and queries name
    /// each part by its own handle, and a hit on a part wears out only that part. [`BodyRef::root`](crate::BodyRef::root) finds
    /// the body at the top.
    ///
    /// When a body is removed or breaks, so does all that is attached to it. Removing a child leaves its parent.
    ///
    /// ```
    /// use breakout_core::{Body, Shape, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let tank = world.add(Body::dynamic(Shape::rect([30.0, 20.0])).velocity([60.0, 0.0]))?;
    /// let gun = world.add(Body::dynamic(Shape::rect([20.0, 4.0])))?;
    /// world.attach(gun, tank, [20.0, 0.0], 0.0)?;
    /// world.step(1.0)?;
    /// assert_eq!(world.body(gun)?.position(), Vec2::new(80.0, 0.0));
    /// # Ok::<(), breakout_core::Error>(())
    /// ```
    pub fn attach(
        &mut self,
        child: BodyId,
        parent: BodyId,
        offset: impl Into<Vec2>,
        angle: f32,
    ) -> Result<()> {
        let (slot, parent) = (self.slot_for("attaching", child, Needed::BODY)?, self.bodies.slot(parent)?);
        let link = Link {
            parent,
            offset: check_vector("the offset of an attachment", offset.into(), MAX_COORDINATE)?,
        };
        check_range("angle", angle, -MAX_ANGLE, MAX_ANGLE)?;
        check_link(&self.bodies, slot, parent)?;
        let (old_root, rest) =
            (self.bodies.root(slot), self.bodies.rest_without(self.bodies.root(parent), slot));
        self.announce(slot);
        self.characters.end(&mut self.bodies, slot);
        self.bodies.clear_load(slot);
        let frame = self.bodies.frame_mut(slot);
        let is_same_parent = frame.link.is_some_and(|link| link.parent == parent);
        (frame.turning.angle, frame.target, frame.turned) = (angle.into(), None, 0.0);
        if is_same_parent {
            frame.link = Some(link);
        } else {
            self.relink(slot, Some(link));
        }
        self.refit_family(slot, rest);
        self.bodies.unsettle(old_root);
        Ok(())
    }

    /// Frees an attached body where it is, with its velocity and its spin in the world. What is attached to it stays so.
    pub fn detach(&mut self, child: BodyId) -> Result<()> {
        let slot = self.slot_for("detaching", child, Needed::ATTACHED)?;
        let (root, body) = (self.bodies.root(slot), self.body(child)?.to_body());
        let body = Body { kind: self.bodies.kind_under(root, false), ..body };
        self.bodies.frame_mut(slot).target = None;
        self.relink(slot, None);
        self.refill(slot, &body);
        self.refit_family(slot, Rest::UNKNOWN);
        self.bodies.unsettle(root);
        Ok(())
    }

    /// What is left of its old family goes on as it was.
    fn relink(&mut self, slot: u32, link: Option<Link>) {
        let old_root = self.bodies.root(slot);
        self.bodies.relink(slot, link);
        if old_root != slot {
            self.bodies.reweigh(old_root, Rest::UNKNOWN, None);
        }
    }

    /// Gives a body that is attached, and each under it, the kind and the place that it should have.
    pub(super) fn refit_family(&mut self, top: u32, rest: Rest) {
        let (root, mut member) = (self.bodies.root(top), Some(top));
        while let Some(slot) = member {
            let hot = self.bodies.hot[slot];
            let kind = self.bodies.kind_under(root, hot.is(Flags::SENSOR));
            if slot != root
                && (kind != hot.kind() || hot.is(Flags::UNSETTLED | Flags::TARGETED | Flags::STEERED))
            {
                self.refill(slot, &Body { kind, velocity: DVec2::ZERO, ..self.bodies.describe(slot) });
            }
            member = self.bodies.next_in_branch(top, slot);
        }
        self.carry_family(top);
        self.bodies.weigh_with(root, rest, Some(top));
        self.bodies.unsettle(root);
    }

    /// Puts a body that is attached, and each under it, where its root now has it, with the root's last move.
    #[inline]
    pub(crate) fn carry_family(&mut self, top: u32) {
        if self.bodies.hot[top].is(Flags::FAMILY) {
            self.carry_branch(top);
        }
    }

    #[inline(never)]
    fn carry_branch(&mut self, top: u32) {
        let root = self.bodies.root(top);
        let mut member = if top == root { self.bodies.next_in_branch(top, top) } else { Some(top) };
        while let Some(slot) = member {
            if self.bodies.hot[root].is(Flags::MOVER)
                && self.bodies.hot[root].is_only(Flags::LISTED, Flags::RESTING)
            {
                self.bodies.wake_one(slot);
            }
            self.announce(slot);
            self.bodies.follow_parent(slot);
            let (swing, lead) = (self.bodies.last_swing(slot), self.bodies.hot[root]);
            self.bodies.hot[slot].moved = lead.moved - swing.travel(DVec2::ZERO, 0.0, -1.0).as_vec2();
            self.bodies.update_proxy(slot);
            self.announce(slot);
            member = self.bodies.next_in_branch(top, slot);
        }
    }
}

/// Whether a body, with all that is attached to it, may go under `parent`.
pub(super) fn check_link(bodies: &Bodies, slot: u32, parent: u32) -> Result<()> {
    if bodies.lineage(parent).any(|above| above == slot) {
        return Err(Error::Cycle { action: "an attachment", slot });
    }
    let (root, old_root) = (bodies.root(parent), bodies.root(slot));
    let depth = |member: u32| bodies.lineage(member).position(|above| above == slot);
    let moved = || bodies.branch(slot);
    let deepest = bodies.lineage(parent).count() + moved().filter_map(depth).max().unwrap_or(0);
    check_count("attachments above a body", deepest, 1, MAX_ATTACHMENT_DEPTH)?;
    let count = bodies.frame(root).kin.count as usize + if root == old_root { 0 } else { moved().count() };
    check_count("bodies attached to one", count, 0, MAX_ATTACHED)?;
    let lead = bodies.describe(root);
    moved().try_for_each(|member| check_member(bodies, &lead, member))
}

/// Whether the body in a slot may be attached under a root like `lead`.
pub(super) fn check_member(bodies: &Bodies, lead: &Body, slot: u32) -> Result<()> {
    if lead.kind == Kind::Dynamic && bodies.ground(slot).is_some() {
        return Err(Error::Unsuited { field: "a ground", needed: "a fixed or kinematic parent" });
    }
    Ok(())
}
