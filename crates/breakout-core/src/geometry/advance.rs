//! The time of impact of shapes that turn, by conservative advancement.

use glam::DVec2;

use super::convex::Convex;
use super::manifold::Manifold;
use super::obstacle::{Impact, Meeting};
use super::pair::Pair;
use super::placed::PlacedShape;
use super::swing::Swing;
use crate::math::limits::MAX_CONTACTS;
use crate::math::tuning::{ADVANCES, RESTING_DEPTH, ROUNDING};
use crate::math::{max, max_norm, min, rotation};

/// A shape, with what it does from its present pose on.
#[derive(Clone, Copy)]
pub(crate) struct Moving<'a> {
    pub shape: PlacedShape<'a>,
    pub velocity: DVec2,
    pub swing: &'a Swing,
    /// That of its [shape](PlacedShape::reach).
    pub reach: f64,
}

/// What two shapes that touch may do without an impact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leeway {
    /// They may close at up to this speed,
    pub speed: f64,
    /// until they are this deep in each other.
    pub depth: f64,
    /// However deep they start, they may go this much deeper.
    pub least: f64,
}

/// One of the two at some time.
struct Posed<'a> {
    convex: &'a Convex,
    /// That of its position, and its greatest acceleration.
    velocity: DVec2,
    acceleration: f64,
    moving: &'a Moving<'a>,
}

impl<'a> Posed<'a> {
    #[inline(always)]
    fn new(moving: &'a Moving<'a>, convex: &'a Convex, time: f64) -> Self {
        let velocity = moving.velocity + moving.swing.orbit(time).1;
        Self { convex, velocity, acceleration: moving.swing.top_acceleration(), moving }
    }

    #[inline(always)]
    fn rate(&self) -> f64 {
        self.moving.swing.rate
    }

    #[inline(always)]
    fn velocity_at(&self, point: DVec2) -> DVec2 {
        self.velocity + (point - self.convex.at).perp() * self.rate()
    }

    /// A time in which no corner of this comes closer by `room` to a line that turns with the `other`. The `normal` points from
    /// the other to this.
    #[inline(always)]
    fn time_to_reach(&self, other: &Self, normal: DVec2, room: f64, left: f64) -> f64 {
        let (offset, nearest) = (self.convex.at - other.convex.at, -self.convex.support(-normal));
        let (rate, frame_rate) = (self.rate(), other.rate().abs());
        let speed = (self.moving.velocity - other.moving.velocity).length()
            + self.moving.swing.top_speed(0.0)
            + other.moving.swing.top_speed(0.0);
        // The line's own turn adds the centrifugal and Coriolis terms, which are bounded for a radian of it.
        let horizon = min(left, 1.0 / frame_rate);
        let carried = frame_rate * (2.0 * speed + frame_rate * (offset.length() + speed * horizon));
        let bend = self.acceleration
            + other.acceleration
            + carried
            + (rate - other.rate()) * (rate - other.rate()) * self.moving.reach;
        let drift = (self.velocity - other.velocity - offset.perp() * other.rate()).dot(normal);
        self.convex.corners().iter().fold(
            if horizon < left { horizon } else { f64::INFINITY },
            |soonest, corner| {
                let opening = drift + corner.perp_dot(normal) * (rate - other.rate());
                min(soonest, time_to_close(room + corner.dot(normal) - nearest, opening, bend))
            },
        )
    }
}

impl<'a> Moving<'a> {
    #[inline(always)]
    pub fn new(shape: PlacedShape<'a>, velocity: DVec2, swing: &'a Swing) -> Self {
        Self { shape, velocity, swing, reach: shape.reach() }
    }

    /// Whether the discs that hold the two at any angle stay apart.
    #[inline(always)]
    pub fn passes_clear(&self, other: &Self, horizon: f64) -> bool {
        let radius = |it: &Self| it.reach + it.shape.radius + it.swing.top_shift(horizon);
        let apart = radius(self) + radius(other) + self.shape.tolerance(&other.shape);
        passes_clear(self.shape.at - other.shape.at, self.velocity - other.velocity, horizon, apart)
    }

    /// The first touch while approaching, within `horizon`, that the `leeway` does not cover.
    ///
    /// If it cannot tell, it gives the time up to which they are clear, with no normal. The last bits of the time depend on
    /// `horizon`, so that must not depend on the order of a search.
    #[inline(never)]
    pub fn impact(&self, other: &Self, horizon: f64, leeway: Leeway) -> Option<Impact> {
        let (starts, tolerance) =
            ([Convex::new(&self.shape), Convex::new(&other.shape)], self.shape.tolerance(&other.shape));
        let seal = self.shape.seal_against(&other.shape) + other.shape.seal_against(&self.shape);
        let mut later = None;
        let (mut time, mut floor, mut graze) = (0.0, -leeway.depth, 0.25 * tolerance);
        for _ in 0..ADVANCES {
            let [first, second] = later.as_ref().unwrap_or(&starts);
            let (one, two) = (Posed::new(self, first, time), Posed::new(other, second, time));
            let closest = first.closest(second, 0.0);
            let (gap, normal) = (closest.gap - seal, closest.normal);
            if time == 0.0 && leeway.least > 0.0 {
                floor = min(floor, min(gap, 0.0) - leeway.least);
            }
            let mut room = if leeway.speed == f64::INFINITY { gap - floor } else { gap };
            if gap <= 0.01 * tolerance {
                let (closing, rounding) = closing_speed(&one, &two, tolerance);
                let is_deep =
                    gap <= floor + 0.125 * if leeway.least > 0.0 { leeway.least } else { leeway.depth };
                if closing > rounding + if is_deep { 0.0 } else { leeway.speed } {
                    return Some(Impact::new(time, normal, false));
                }
                // A graze is followed closely at first, so that a second touch is found at its time.
                graze *= 4.0;
                // Each impact of a step may let it a little deeper, and all of them together only by the leeway.
                let least = min(0.25 * tolerance, leeway.depth / f64::from(MAX_CONTACTS));
                room =
                    max(if leeway.speed > 0.0 { gap - floor } else { min(0.25 * graze, gap - floor) }, least);
            }
            let left = horizon - time;
            let mut safe = one.time_to_reach(&two, normal, room, left);
            if safe <= left {
                safe = max(safe, two.time_to_reach(&one, -normal, room, left));
            }
            if safe > left {
                return None;
            }
            time += safe;
            for ((convex, start), it) in
                later.get_or_insert(starts).iter_mut().zip(&starts).zip([self, other])
            {
                convex.set_posed(
                    start,
                    it.velocity * time + it.swing.orbit(time).0,
                    rotation(it.swing.rate * time),
                );
            }
        }
        Some(Impact::new(time, DVec2::ZERO, false))
    }
}

/// Whether a point that goes straight for that long stays farther than `distance` from the origin.
#[inline(always)]
pub(crate) fn passes_clear(from: DVec2, velocity: DVec2, horizon: f64, distance: f64) -> bool {
    let closest = from + velocity * min(max(-from.dot(velocity) / velocity.length_squared(), 0.0), horizon);
    closest.length_squared() > distance * distance
}

/// How fast two shapes close where they touch, and how much of that may be rounding.
#[inline(never)]
fn closing_speed(one: &Posed<'_>, two: &Posed<'_>, tolerance: f64) -> (f64, f64) {
    // With the bias that the impact's own manifold has, or the two could choose faces that disagree on whether it closes.
    let manifold = Manifold::new(one.convex, two.convex, tolerance, tolerance);
    let touching = (0..2).filter(|&index| manifold.gaps[index] <= manifold.gap() + tolerance);
    touching.fold((f64::NEG_INFINITY, 0.0), |(most, _), index| {
        let [mine, theirs] = [one, two].map(|it| it.velocity_at(manifold.points[index]));
        let size = max_norm(mine) + max_norm(theirs) + max_norm(one.velocity) + max_norm(two.velocity);
        (max(most, (theirs - mine).dot(manifold.normal)), 1e3 * ROUNDING * size)
    })
}

/// When a `gap` closes at the earliest, if it opens at this speed and that falls by at most `bend` a second.
#[inline(always)]
fn time_to_close(gap: f64, opening: f64, bend: f64) -> f64 {
    let root = libm::sqrt(opening * opening + 2.0 * bend * gap);
    if opening < 0.0 {
        2.0 * gap / (root - opening)
    } else if bend > 0.0 {
        (opening + root) / bend
    } else {
        f64::INFINITY
    }
}

impl Swing {
    /// The first touch while approaching of a body that does not turn, with this `velocity` relative to the solid's straight
    /// motion, within `horizon` after `time`. The solid is given as for [`lift`](Self::lift).
    pub fn sweep(
        &self,
        body: &PlacedShape<'_>,
        velocity: DVec2,
        solid: &PlacedShape<'_>,
        time: f64,
        horizon: f64,
    ) -> Meeting {
        let (mut solid, mut swing) = (*solid, *self);
        swing.advance(&mut solid, time);
        let (start, tolerance) = (Pair::new(body, &solid).separation(), body.tolerance(&solid));
        if start.gap < -RESTING_DEPTH * tolerance {
            return Meeting::Inside(start);
        }
        let leeway = Leeway { speed: 0.0, depth: tolerance, least: tolerance };
        Moving::new(*body, velocity, &Self::default())
            .impact(&Moving::new(solid, DVec2::ZERO, &swing), horizon, leeway)
            .map_or(Meeting::Miss, Meeting::Hit)
    }
}
