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

impl Bodies {
    /// Works them out for a root.
    #[inline]
    pub fn weigh(&mut self, root: u32) {
        if self.hot[root].is(Flags::TUMBLES) || self.frame(root).inverse_inertia != 0.0 {
            let (center, inertia) = if self.hot[root].is(Flags::TUMBLES) {
                self.center_and_inertia(root)
            } else {
                (DVec2::ZERO, f64::INFINITY)
            };
            let (girth, frame) = (self.girth_about(root, center), self.frame_mut(root));
            (frame.center, frame.inverse_inertia, frame.girth) = (center, 1.0 / inertia, girth);
            self.derive(root);
        }
    }

    /// The same after its parts have changed. Each point of what is left keeps its velocity.
    pub fn reweigh(&mut self, root: u32) {
        let before = self.frame(root).center_arm();
        self.weigh(root);
        let frame = self.frame(root);
        let change = (frame.center_arm() - before).perp() * frame.turning.spin;
        if self.hot[root].is(Flags::TUMBLES) && change != DVec2::ZERO {
            self.hot[root].velocity = slowed_to(self.hot[root].velocity + change, MAX_SPEED.into());
        }
    }

    fn center_and_inertia(&self, root: u32) -> (DVec2, f64) {
        let (mut shares, turning) = (MassShares::default(), self.frame(root).turning);
        for slot in self.family(root).filter(|&slot| slot == root || self.hot[slot].is(Flags::DYNAMIC)) {
            let (shape, (angle, at)) = (self.shape(slot).with_corners(), self.pose_on_root(slot));
            let share = self.frame(slot).turning.rolls.unwrap_or(0.5);
            shares.add(&PlacedShape::new(&shape, at).turned(rotation(angle)), share.into());
        }
        let (center, spread) = shares.center_and_spread();
        let inertia = f64::from(self.cold[root].mass) * max(spread, MIN_THICKNESS * MIN_THICKNESS);
        (
            turning.center_of_mass.map_or(center, |center| center.as_dvec2()),
            turning.inertia.map_or(inertia, f64::from),
        )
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
