//! Quick tests that settle most sweeps of rectangles and circles, with the very bits of the full sweep.
//!
//! They take only the cases that are well clear of every tolerance, and leave the rest in doubt.

use glam::{DVec2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};

use super::obstacle::{Impact, Line, Obstacle};
use super::rounded_box::{Disc, RoundedBox};
use crate::math::tuning::{MIN_THICKNESS, PARALLEL, TOUCH, TOUCH_OF_THICKNESS};
use crate::math::{max, max_norm, min, twice};

/// A point on its way past an obstacle.
pub(super) struct Approach {
    pub from: DVec2,
    pub velocity: DVec2,
    pub horizon: f64,
    /// At least the pair's tolerance.
    pub slack: f64,
}

impl Approach {
    /// At most the pair's tolerance.
    #[inline(always)]
    fn least_tolerance(&self) -> f64 {
        min(0.25 * self.slack, TOUCH_OF_THICKNESS * MIN_THICKNESS)
    }

    #[inline(always)]
    fn is_in_time(&self, time: f64) -> bool {
        (time >= 0.0) & (time <= self.horizon)
    }
}

pub(super) trait Shortcuts {
    fn is_plain_miss(&self, approach: &Approach) -> bool;

    fn plain_hit(&self, approach: &Approach) -> Option<Impact>;
}

impl Shortcuts for Disc {
    /// It stays out of reach, or is outside and does not come closer: a ball that has just bounced.
    #[inline(always)]
    fn is_plain_miss(&self, approach: &Approach) -> bool {
        let Approach { from, velocity, horizon, slack } = *approach;
        let closing = -from.dot(velocity);
        let closest = from + velocity * min(max(closing / velocity.length_squared(), 0.0), horizon);
        let (outer, inner) = (self.radius + 2.0 * slack, self.radius - 0.5 * approach.least_tolerance());
        let parts =
            min(from.length_squared() - inner * inner, -closing - PARALLEL * outer * max_norm(velocity));
        max(closest.length_squared() - outer * outer, parts) > 0.0
    }

    #[inline(always)]
    fn plain_hit(&self, approach: &Approach) -> Option<Impact> {
        let Approach { from, velocity, slack, .. } = *approach;
        let line = Line { from, velocity, speed: velocity.length() };
        let cuts = velocity.perp_dot(from).abs() < (self.radius - 2.0 * slack) * line.speed;
        let entry = self.entry(&line, self.radius, slack);
        (cuts & approach.is_in_time(entry.time)).then_some(entry)
    }
}

impl Shortcuts for RoundedBox {
    /// Each way to miss is a number above zero, and the greatest is tested: one branch to guess, and not five.
    #[inline(always)]
    fn is_plain_miss(&self, approach: &Approach) -> bool {
        let Approach { from, velocity, horizon, slack } = *approach;
        let (outside, speed) = (from.abs() - self.half, velocity.abs());
        let margin = self.radius + 4.0 * slack;
        let passes_by = velocity.perp_dot(from).abs() - (self.half + margin).dot(speed.yx());
        let falls_short = outside - speed * horizon - margin;
        // It is beside a face, and does not head for it: a body on a floor, or one that has just bounced.
        let surface = if self.is_thin { f64::INFINITY } else { self.radius - approach.least_tolerance() };
        let (is_beside, turns_away) = (outside - surface, from * velocity + f64::MIN_POSITIVE);
        let along = |axis: usize| max(falls_short[axis], min(is_beside[axis], turns_away[axis]));
        max(max(along(0), along(1)), passes_by) > 0.0
    }

    /// It comes from outside, at a slant, and meets a face well away from its ends.
    #[inline(always)]
    fn plain_hit(&self, approach: &Approach) -> Option<Impact> {
        let Approach { from, velocity, slack, .. } = *approach;
        let toward = DVec2::ONE.copysign(velocity);
        let times = self.slab_times(from, velocity, toward, self.radius);
        let time = max(times.x, times.y);
        let outside = (from + velocity * time).abs() - self.half;
        let normal = -toward * DVec2::from(times.cmpgt(times.yx())) + 0.0;
        let slants = velocity.dot(normal) < -2.0 * PARALLEL * max_norm(velocity);

        (approach.is_in_time(time) & (min(outside.x, outside.y) < -2.0 * slack) & slants)
            .then_some(Impact::new(time, normal, false))
    }
}

/// Whether a box around `from` that moves by `by` stays well clear of one around `at`. `half` is the sum of their half
/// sizes. It works in `f32` on a caller's own numbers, so its answer comes soon.
#[inline(always)]
pub(super) fn passes_clear(from: Vec2, by: Vec2, at: Vec2, half: Vec2) -> bool {
    let pair = |one: Vec2, other: Vec2| Vec4::from((one, other));
    let (travel, offset) = (twice(by).abs(), twice(from) - twice(at));
    let sizes = pair(from, at).abs() + travel + twice(half);
    let sizes = sizes + sizes.zwxy();
    let half = twice(half) + (sizes + sizes.yxwz()) * (8.0 * TOUCH) as f32;
    // Along x and y, and across the path.
    let middle = offset + twice(by) * 0.5;
    let (turned, shadows) = (twice(by) * offset.yxwz(), half * travel.yxwz());
    let distances = pair(middle.xy(), (turned - turned.yxwz()).xy()).abs();
    let reaches = pair((half + travel * 0.5).xy(), (shadows + shadows.yxwz()).xy());
    distances.cmpgt(reaches + f32::MIN_POSITIVE).any()
}
