//! The center of mass and the inertia of a body that tumbles, from the shapes of its solids.

use glam::DVec2;

use super::collider::Collider;
use super::frame::{Girth, Link};
use super::table::Bodies;
use crate::body::Flags;
use crate::geometry::{MassShares, PlacedShape};
use crate::math::limits::MAX_SPEED;
use crate::math::tuning::MIN_THICKNESS;
use crate::math::{max, rotation, slowed_to};

/// The shares of a root's family without a branch that is about to change, if they are at hand. They spare a walk over the rest.
#[derive(Clone, Copy)]
pub(crate) struct Rest(Option<MassShares>);

impl Rest {
    pub const UNKNOWN: Self = Self(None);
}

impl Bodies {
    /// Works them out for a root.
    #[inline]
    pub fn weigh(&mut self, root: u32) {
        if self.hot[root].is(Flags::TUMBLES) || self.frame(root).inverse_inertia != 0.0 {
            self.weigh_with(root, Rest::UNKNOWN, None);
        }
    }

    /// What a `root` has without the branch under `top`, which need not be its own yet.
    pub fn rest_without(&self, root: u32, top: u32) -> Rest {
        let known = self.last_weighed.filter(|last| last.0 == root && top != root).map(|last| last.1);
        Rest(known.map(|all| if self.root(top) == root { all - self.shares_under(top) } else { all }))
    }

    /// Works them out for a root from the `rest`, and the branch under `top` if that is still there.
    pub fn weigh_with(&mut self, root: u32, Rest(rest): Rest, top: Option<u32>) {
        let (mut center, mut inertia) = (DVec2::ZERO, f64::INFINITY);
        self.last_weighed.take_if(|last| last.0 == root);
        if self.hot[root].is(Flags::TUMBLES) {
            let shares = match rest {
                Some(rest) => top.map_or(rest, |top| rest + self.shares_under(top)),
                None => self.shares_under(root),
            };
            if self.hot[root].is(Flags::ROOT) {
                self.last_weighed = Some((root, shares));
            }
            let ((own_center, spread), turning) = (shares.center_and_spread(), self.frame(root).turning);
            let own_inertia = f64::from(self.cold[root].mass) * max(spread, MIN_THICKNESS * MIN_THICKNESS);
            center = turning.center_of_mass.map_or(own_center, |center| center.as_dvec2());
            inertia = turning.inertia.map_or(own_inertia, f64::from);
        } else if self.frame(root).inverse_inertia == 0.0 {
            return;
        }
        let (girth, frame) = (self.girth_about(root, center), self.frame_mut(root));
        (frame.center, frame.inverse_inertia, frame.girth) = (center, 1.0 / inertia, girth);
        self.derive(root);
    }

    /// The same where each point of the root is to keep its velocity.
    pub fn reweigh(&mut self, root: u32, rest: Rest, top: Option<u32>) {
        let before = self.frame(root).center_arm();
        self.weigh_with(root, rest, top);
        let frame = self.frame(root);
        let change = (frame.center_arm() - before).perp() * frame.turning.spin;
        if self.hot[root].is(Flags::TUMBLES) && change != DVec2::ZERO {
            self.hot[root].velocity = slowed_to(self.hot[root].velocity + change, MAX_SPEED.into());
        }
    }

    /// Those of the solids of a branch, in its root's frame.
    fn shares_under(&self, top: u32) -> MassShares {
        let has_mass = |&slot: &u32| !self.hot[slot].is(Flags::ATTACHED) || self.hot[slot].is(Flags::DYNAMIC);
        self.branch(top).filter(has_mass).fold(MassShares::default(), |sum, slot| {
            let (shape, (angle, at)) = (self.shape(slot).with_corners(), self.pose_on_root(slot));
            let share = self.frame(slot).turning.rolls.unwrap_or(0.5);
            sum + MassShares::of(&PlacedShape::new(&shape, at).turned(rotation(angle)), share.into())
        })
    }

    fn girth_about(&self, root: u32, center: DVec2) -> Girth {
        let shape = self.shape(root);
        let (shape, mut core) = (PlacedShape::new(&shape, DVec2::ZERO).padded(), 0.0);
        shape.each_corner(|corner| core = max(core, corner.distance(center)));
        Girth {
            core: core as f32,
            radius: ((core + shape.radius) as f32).next_up(),
            extent: shape.min_extent() as f32,
        }
    }

    /// The girth of a body that tumbles and has no parts. It spares the commonest of them all work on its corners.
    #[inline(always)]
    pub fn girth(&self, slot: u32) -> Option<Girth> {
        self.hot[slot].is_only(Flags::TUMBLES, Flags::ROOT).then(|| self.frame(slot).girth)
    }

    /// A body's angle and position in its root's frame.
    fn pose_on_root(&self, slot: u32) -> (f64, DVec2) {
        let Some(Link { parent, offset }) = self.frame(slot).link else { return (0.0, DVec2::ZERO) };
        let (angle, at) = self.pose_on_root(parent);
        (angle + self.frame(slot).turning.angle, at + rotation(angle).rotate(offset.as_dvec2()))
    }

    /// One over the moment of inertia of a root, if contacts turn it. They do not while the game turns it to an angle.
    #[inline(always)]
    pub fn inverse_inertia(&self, root: u32) -> f64 {
        if !self.hot[root].is(Flags::TUMBLES) {
            return 0.0;
        }
        let frame = self.frame(root);
        if frame.target.is_some() { 0.0 } else { frame.inverse_inertia }
    }

    /// How far the solids of a root reach from the point that it turns about.
    #[inline]
    pub fn reach(&self, root: u32) -> f64 {
        if let Some(girth) = self.girth(root) {
            return girth.radius.into();
        }
        let center = self.center_at(root, 0.0);
        let reach =
            |part: Collider<'_>| part.shape.at.distance(center) + part.shape.reach() + part.shape.radius;
        self.solids_of(self.body(root)).map(reach).fold(0.0, max)
    }

    /// Where the point that a root turns about is at a time of the step.
    #[inline(always)]
    pub fn center_at(&self, root: u32, time: f64) -> DVec2 {
        let hot = &self.hot[root];
        let at = hot.at + hot.velocity * time;
        if hot.is(Flags::TUMBLES) { at + self.frame(root).center_arm() } else { at }
    }
}
