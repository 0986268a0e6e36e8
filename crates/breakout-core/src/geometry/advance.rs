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
    convex: Convex,
    /// That of its position, and its greatest acceleration.
    velocity: DVec2,
    acceleration: f64,
    moving: &'a Moving<'a>,
}

impl<'a> Posed<'a> {
    #[inline(always)]
    fn new(moving: &'a Moving<'a>, convex: &Convex) -> Self {
        let velocity = moving.velocity + moving.swing.orbit(0.0).1;
        Self { convex: *convex, velocity, acceleration: moving.swing.top_acceleration(), moving }
    }

    #[inline(always)]
    fn move_to(&mut self, start: &Convex, time: f64) {
        let (shift, velocity) = self.moving.swing.orbit(time);
        self.convex.set_posed(start, self.moving.velocity * time + shift, rotation(self.rate() * time));
        self.velocity = self.moving.velocity + velocity;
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
        let reach = libm::sqrt(
            self.convex.corners().iter().fold(0.0, |most, corner| max(most, corner.length_squared())),
        );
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
            + (rate - other.rate()) * (rate - other.rate()) * reach;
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

impl Moving<'_> {
    /// Whether the discs that hold the two at any angle stay apart.
    #[inline(always)]
    pub fn passes_clear(&self, other: &Self, horizon: f64) -> bool {
        let radius = |it: &Self| it.shape.reach() + it.shape.radius + it.swing.top_shift(horizon);
        let (from, velocity) = (self.shape.at - other.shape.at, self.velocity - other.velocity);
        let closest =
            from + velocity * min(max(-from.dot(velocity) / velocity.length_squared(), 0.0), horizon);
        let apart = radius(self) + radius(other) + self.shape.tolerance(&other.shape);
        closest.length_squared() > apart * apart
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
        let (mut one, mut two) = (Posed::new(self, &starts[0]), Posed::new(other, &starts[1]));
        let (mut time, mut floor, mut graze) = (0.0, -leeway.depth, 0.25 * tolerance);
        for _ in 0..ADVANCES {
            let closest = one.convex.closest(&two.convex, 0.0);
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
            one.move_to(&starts[0], time);
            two.move_to(&starts[1], time);
        }
        Some(Impact::new(time, DVec2::ZERO, false))
    }
}

/// How fast two shapes close where they touch, and how much of that may be rounding.
#[inline(never)]
fn closing_speed(one: &Posed<'_>, two: &Posed<'_>, tolerance: f64) -> (f64, f64) {
    let manifold = Manifold::new(&one.convex, &two.convex, tolerance, 0.0);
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
        let (solid, swing) = (self.place(*solid, time), &self.after(time));
        let (start, tolerance) = (Pair::new(body, &solid).separation(), body.tolerance(&solid));
        if start.gap < -RESTING_DEPTH * tolerance {
            return Meeting::Inside(start);
        }
        let leeway = Leeway { speed: 0.0, depth: tolerance, least: tolerance };
        let mover = Moving { shape: *body, velocity, swing: &Self::default() };
        mover
            .impact(&Moving { shape: solid, velocity: DVec2::ZERO, swing }, horizon, leeway)
            .map_or(Meeting::Miss, Meeting::Hit)
    }
}
