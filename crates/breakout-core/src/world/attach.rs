//! Bodies that are attached or tethered to others.

use glam::{DVec2, Vec2};

use super::World;
use super::needed::Needed;
use crate::body::{Anchor, Body, BodyId, Kind, Tether, flag};
use crate::error::{Error, Result, check_count, check_range, check_vector};
use crate::math::limits::{MAX_ANGLE, MAX_ATTACHED, MAX_ATTACHMENT_DEPTH, MAX_COORDINATE, MAX_SIZE};
use crate::store::{Link, Rope, Store};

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
    /// When a body is removed or breaks, so does all that is attached to it. A child goes alone.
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
        let (slot, parent) = (self.slot_for("attaching", child, Needed::BODY)?, self.store.slot(parent)?);
        let link = Link {
            parent,
            offset: check_vector("the offset of an attachment", offset.into(), MAX_COORDINATE)?,
        };
        check_range("angle", angle, -MAX_ANGLE, MAX_ANGLE)?;
        check_link(&self.store, slot, parent)?;
        let old_root = self.store.root(slot);
        self.announce(slot);
        self.store.end_character(slot);
        let rig = self.store.rig_mut(slot);
        let is_same_parent = rig.link.is_some_and(|link| link.parent == parent);
        (rig.turning.angle, rig.target, rig.turned) = (angle.into(), None, 0.0);
        if is_same_parent {
            rig.link = Some(link);
        } else {
            self.store.relink(slot, Some(link));
        }
        self.refit_family(self.store.root(parent));
        self.unsettle(self.store.root(old_root));
        Ok(())
    }

    /// Frees an attached body where it is, with its velocity and its spin in the world. What is attached to it stays so.
    pub fn detach(&mut self, child: BodyId) -> Result<()> {
        let slot = self.slot_for("detaching", child, Needed::ATTACHED)?;
        let (root, body) = (self.store.root(slot), self.body(child)?.to_body());
        let body = Body { kind: self.store.kind_under(root, false), ..body };
        self.store.rig_mut(slot).target = None;
        self.store.relink(slot, None);
        self.refill(slot, &body);
        self.refit_family(slot);
        self.unsettle(root);
        Ok(())
    }

    /// Gives each body under a root the kind and the place that it should have.
    pub(super) fn refit_family(&mut self, root: u32) {
        let mut member = root;
        while let Some(slot) = self.store.next_of_kin(member) {
            let hot = self.store.hot[slot as usize];
            let kind = self.store.kind_under(root, hot.is(flag::SENSOR));
            if kind != hot.kind() || hot.is(flag::UNSETTLED | flag::TARGETED | flag::STEERED) {
                self.refill(slot, &Body { kind, velocity: DVec2::ZERO, ..self.store.describe(slot) });
            }
            member = slot;
        }
        self.carry_family(root);
        self.unsettle(root);
    }

    /// Puts all that is attached to a root where that now has it, with the root's last move.
    #[inline]
    pub(crate) fn carry_family(&mut self, root: u32) {
        let mut member = root;
        while let Some(slot) = self.store.next_of_kin(member) {
            self.announce(slot);
            self.store.follow_parent(slot);
            let (swing, lead) = (self.store.last_swing(slot), self.store.hot[root as usize]);
            self.store.hot[slot as usize].moved = lead.moved - swing.travel(DVec2::ZERO, 0.0, -1.0).as_vec2();
            self.store.update_proxy(slot);
            self.announce(slot);
            member = slot;
        }
    }

    /// Ties a dynamic body to a point or to another body, or with `None` frees it. A body has one rope of its own, and any
    /// number may be tied to it.
    ///
    /// A rope goes taut at its exact time, with no bounce and no hit. One that is made shorter draws the body in over the next
    /// step, at up to its [`max_push_speed`](crate::Body::max_push_speed), and it stretches sooner than pull a body into a wall.
    pub fn set_tether(&mut self, id: BodyId, tether: impl Into<Option<Tether>>) -> Result<()> {
        let (slot, tether) = (self.slot_for("a tether", id, Needed::TETHERED)?, tether.into());
        tether.map(|tether| check_tether(&self.store, slot, &tether)).transpose()?;
        if tether != self.store.tether(slot) {
            let force = self.store.rig(slot).rope.map_or(0.0, |rope| rope.force);
            self.store.set_rope(slot, tether.map(|tether| Rope { tether, force }));
            self.unsettle(slot);
        }
        Ok(())
    }
}

pub(super) fn check_tether(store: &Store, slot: u32, tether: &Tether) -> Result<()> {
    check_range("the length of a tether", tether.length, 0.0, MAX_SIZE)?;
    match tether.anchor {
        Anchor::Point(point) => check_vector("the point of a tether", point, MAX_COORDINATE).map(drop),
        Anchor::Body(id) if store.slot(id)? == slot => Err(Error::Cycle { action: "a tether", slot }),
        Anchor::Body(_) => Ok(()),
    }
}

/// Whether a body, with all that is attached to it, may go under `parent`.
pub(super) fn check_link(store: &Store, slot: u32, parent: u32) -> Result<()> {
    if store.lineage(parent).any(|above| above == slot) {
        return Err(Error::Cycle { action: "an attachment", slot });
    }
    let (root, old_root) = (store.root(parent), store.root(slot));
    let depth = |member: u32| store.lineage(member).position(|above| above == slot);
    let moved = || store.family(old_root).filter(|&member| depth(member).is_some());
    let deepest = store.lineage(parent).count() + moved().filter_map(depth).max().unwrap_or(0);
    check_count("attachments above a body", deepest, 1, MAX_ATTACHMENT_DEPTH)?;
    let count = store.family(root).count() - 1 + if root == old_root { 0 } else { moved().count() };
    check_count("bodies attached to one", count, 0, MAX_ATTACHED)?;
    let lead = store.describe(root);
    moved().try_for_each(|member| check_member(store, &lead, member, &store.describe(member)))
}

/// Whether the body in a slot, so described, may be attached under a root like `lead`.
pub(super) fn check_member(store: &Store, lead: &Body, slot: u32, body: &Body) -> Result<()> {
    let is_part = lead.kind == Kind::Dynamic && !lead.is_sensor && !body.is_sensor;
    let (field, needed) = match () {
        () if body.turning.inertia.is_some() => ("a body that rolls", "to have no parent"),
        () if is_part && lead.turning.inertia.is_some() => {
            ("a body that rolls", "to have no solid attached to it")
        }
        () if lead.kind == Kind::Dynamic && store.ground(slot).is_some() => {
            ("a ground", "a fixed or kinematic parent")
        }
        () => return Ok(()),
    };
    Err(Error::Unsuited { field, needed })
}
