//! The laws of one impact.

use glam::DVec2;

use super::points::{Layer, Point};
use crate::math::tuning::{FRICTION_ROUNDS, PARALLEL};
use crate::math::{Twist, max, min};

/// Whether `closing` is an approach and not rounding, for bodies whose speeds add up to `size`.
#[inline]
pub(super) fn is_approach(closing: f64, size: f64, share: f64) -> bool {
    closing > share * size
}

/// The change in a pair's velocity from a bounce, where the second has the velocity `relative` to the first: the
/// closing speed is reversed and scaled by the restitution, and friction takes sideways speed, to which belts add.
#[inline]
pub(super) fn rebound(relative: DVec2, normal: DVec2, restitution: f64, friction: f64, belts: f64) -> DVec2 {
    let (push, along) = ((1.0 + restitution) * relative.dot(normal), normal.perp());
    let sliding = if belts == 0.0 { relative.dot(along) } else { relative.dot(along) + belts };
    normal * push + along * min(max(sliding, -friction * push), friction * push)
}

#[derive(Clone, Copy)]
pub(super) struct Side {
    pub motion: Twist,
    pub inverse_mass: f64,
    pub inverse_inertia: f64,
}

/// The same laws for bodies that turn, at one point or at both ends of a face.
pub(super) struct Blow<'a> {
    pub normal: DVec2,
    pub points: &'a [Point],
    pub layer: Layer,
    pub restitution: f64,
    pub friction: f64,
    pub belts: f64,
}

impl Blow<'_> {
    /// It returns the normal impulse. Each part of it on its own gains no energy, so the whole gains none.
    pub fn apply(&self, sides: &mut [Side; 2]) -> f64 {
        let (point, along) = (&self.points[0], self.normal.perp());
        let (mut pushed, mut rubbed) = (self.push(sides, self.restitution), 0.0);
        for _ in 0..if self.friction > 0.0 { FRICTION_ROUNDS } else { 0 } {
            let sliding = self.relative(sides, point).dot(along) + self.belts;
            let most = self.friction * pushed;
            let rub = min(max(rubbed + sliding / coupling(sides, [point; 2], along), -most), most) - rubbed;
            apply(sides, point, along * rub);
            rubbed += rub;
            // Friction off the line of the centers may close the contact again.
            match self.push(sides, 0.0) {
                more if more > PARALLEL * pushed => pushed += more,
                _ => break,
            }
        }
        pushed
    }

    /// Stops the approach, and then gives back a share of that.
    fn push(&self, sides: &mut [Side; 2], restitution: f64) -> f64 {
        let (first, last) = (&self.points[0], &self.points[self.points.len() - 1]);
        let [one, other] =
            [first, last].map(|point| self.relative(sides, point).dot(self.normal) - point.room);
        let [own, theirs, shared] =
            [[first; 2], [last; 2], [first, last]].map(|points| coupling(sides, points, self.normal));
        let determinant = own * theirs - shared * shared;
        let impulses = if self.points.len() == 1 || (restitution > 0.0 && last.room > 0.0) {
            [max(one / own, 0.0), 0.0]
        } else {
            // If both push, this is exact. If either alone does, the two steps after it are.
            let both = if determinant > PARALLEL * own * theirs {
                (theirs * one - shared * other) / determinant
            } else {
                0.0
            };
            let second = max((other - shared * max(both, 0.0)) / theirs, 0.0);
            [max((one - shared * second) / own, 0.0), second]
        };
        [first, last]
            .into_iter()
            .zip(impulses)
            .for_each(|(point, impulse)| apply(sides, point, self.normal * (impulse * (1.0 + restitution))));
        (impulses[0] + impulses[1]) * (1.0 + restitution)
    }

    fn relative(&self, sides: &[Side; 2], point: &Point) -> DVec2 {
        point.relative(sides.map(|side| side.motion), self.layer)
    }
}

/// How much a unit impulse along a direction at one point changes the pair's speed along it at another.
#[inline]
fn coupling(sides: &[Side; 2], [one, other]: [&Point; 2], direction: DVec2) -> f64 {
    let of = |side: usize| {
        sides[side].inverse_mass
            + sides[side].inverse_inertia
                * one.arms[side].perp_dot(direction)
                * other.arms[side].perp_dot(direction)
    };
    of(0) + of(1)
}

#[inline]
fn apply(sides: &mut [Side; 2], point: &Point, impulse: DVec2) {
    for ((side, arm), impulse) in sides.iter_mut().zip(point.arms).zip([impulse, -impulse]) {
        side.motion.linear += impulse * side.inverse_mass;
        side.motion.spin += arm.perp_dot(impulse) * side.inverse_inertia;
    }
}

/// The restitution with which a lossy bounce loses at least half of the energy that it should.
///
/// A step's velocity is that of its middle. An impact before then is met with `early` speed, which the acceleration has not
/// given yet, and a low hop would get back from that all that it loses.
#[inline]
pub(super) fn lossy_restitution(restitution: f64, closing: f64, early: f64) -> f64 {
    let excess = 2.0 * (1.0 + restitution) * early / closing - 0.5 * (1.0 - restitution * restitution);
    if restitution < 1.0 && excess > 0.0 {
        libm::sqrt(max(restitution * restitution - excess, 0.0))
    } else {
        restitution
    }
}
