//! The motion of a shape that turns, and its sweep against one that does not: conservative advancement.

use glam::DVec2;

use super::obstacle::{Impact, Meeting, Separation};
use super::pair::Pair;
use super::placed::PlacedShape;
use crate::math::limits::MAX_ATTACHMENT_DEPTH;
use crate::math::tuning::{ADVANCES, GLIDE_ANGLE, GLIDE_LEGS, RESTING_DEPTH, ROUNDING};
use crate::math::{Aabb, max, max_each, max_norm, min, min_each, rotation};

/// What a shape does on top of moving straight: it spins about its position, which the bodies that it is attached to may
/// swing round. Times count from its present pose.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Swing {
    /// From each parent's position to its child's, with how fast that turns.
    arms: [(DVec2, f64); MAX_ATTACHMENT_DEPTH],
    count: usize,
    pub rate: f64,
}

/// How far a curved contact turns in one straight leg, if it turns by `turn` in a step.
pub(crate) fn glide_angle(turn: f64) -> f64 {
    min(max(GLIDE_ANGLE, turn / GLIDE_LEGS), 0.5)
}

impl Swing {
    /// The swing of a child at the end of `arm`, which spins at `rate` on top of this.
    pub fn with_child(mut self, arm: DVec2, rate: f64) -> Self {
        if self.rate != 0.0 && arm != DVec2::ZERO {
            (self.arms[self.count], self.count) = ((arm, self.rate), self.count + 1);
        }
        Self { rate: self.rate + rate, ..self }
    }

    /// How far its position has been swung by a time, and how fast that goes.
    #[inline]
    fn orbit(&self, time: f64) -> (DVec2, DVec2) {
        self.arms[..self.count].iter().fold(
            Default::default(),
            |(shift, velocity): (DVec2, DVec2), &(arm, rate)| {
                let swung = rotation(rate * time).rotate(arm);
                (shift + (swung - arm), velocity + swung.perp() * rate)
            },
        )
    }

    #[inline]
    pub fn place<'a>(&self, shape: PlacedShape<'a>, time: f64) -> PlacedShape<'a> {
        shape.moved(self.orbit(time).0).turned(rotation(self.rate * time))
    }

    /// The velocity of the point that lies at `offset` from its position at that time.
    #[inline]
    pub fn velocity_at(&self, offset: DVec2, time: f64) -> DVec2 {
        self.orbit(time).1 + offset.perp() * self.rate
    }

    /// How far that point has gone by the time `end`.
    pub fn travel(&self, offset: DVec2, time: f64, end: f64) -> DVec2 {
        self.orbit(end).0 - self.orbit(time).0 + rotation(self.rate * (end - time)).rotate(offset) - offset
    }

    /// The greatest speed of a point within `reach` of its position.
    #[inline]
    pub fn top_speed(&self, reach: f64) -> f64 {
        self.arms[..self.count]
            .iter()
            .fold(reach * self.rate.abs(), |sum, (arm, rate)| sum + arm.length() * rate.abs())
    }

    /// The fastest that it, or any of its arms, turns.
    pub fn top_rate(&self) -> f64 {
        self.arms[..self.count].iter().fold(self.rate.abs(), |most, (_, rate)| max(most, rate.abs()))
    }

    /// A box that holds a shape for that long, as it also goes along `path`.
    pub fn bounds(&self, shape: &PlacedShape<'_>, path: DVec2, duration: f64) -> Aabb {
        let reach = shape.reach();
        let grown = PlacedShape { radius: shape.radius + self.top_speed(reach) * duration, ..*shape }
            .swept_bounds(path);
        let radius = shape.radius + reach + self.top_speed(0.0) * duration;
        let disc = PlacedShape { radius, ..PlacedShape::rect(shape.at, DVec2::ZERO) }.swept_bounds(path);
        Aabb { min: max_each(grown.min, disc.min), max: min_each(grown.max, disc.max) }
    }

    /// The velocity of a solid's surface where `body` meets it, with both placed at that time. Where two faces meet, it is
    /// that of the end which presses harder.
    #[inline]
    pub fn surface_velocity(
        &self,
        body: &PlacedShape<'_>,
        solid: &PlacedShape<'_>,
        normal: DVec2,
        time: f64,
    ) -> DVec2 {
        let [one, other] = body.contact_span(solid, normal);
        let [one, other] = [self.velocity_at(one - solid.at, time), self.velocity_at(other - solid.at, time)];
        if other.dot(normal) > one.dot(normal) { other } else { one }
    }

    /// The speed along the normal that a body which touches the solid at `time` must add to its `velocity`, to go straight for
    /// one leg and end on the surface again. The solid is given where its straight motion has it then, and not yet turned.
    pub fn lift(
        &self,
        body: &PlacedShape<'_>,
        velocity: DVec2,
        solid: &PlacedShape<'_>,
        [time, left, step]: [f64; 3],
    ) -> f64 {
        let leg = min(left, glide_angle(self.top_rate() * step) / self.top_rate());
        if leg <= 0.0 {
            return 0.0;
        }
        let gap = |after: f64| {
            Pair::new(&body.moved(velocity * after), &self.place(*solid, time + after)).separation().gap
        };
        let (sunk, tolerance) = (min(gap(0.0), 0.0), body.tolerance(solid));
        // Rounding must not add up from leg to leg, so it also rises a little.
        max((sunk - gap(leg)) / leg + (min(-sunk, tolerance) + 0.125 * tolerance) / step, 0.0)
    }

    /// The first touch while approaching of a body with this `velocity`, relative to the solid's straight motion, within
    /// `horizon` after `time`. The solid is given as for [`lift`](Self::lift).
    ///
    /// If it cannot tell, it gives the time up to which they are clear, with no normal. The last bits of the time depend on
    /// `horizon`, so that must not depend on the order of a search.
    #[inline(never)]
    pub fn sweep(
        &self,
        body: &PlacedShape<'_>,
        velocity: DVec2,
        solid: &PlacedShape<'_>,
        time: f64,
        horizon: f64,
    ) -> Meeting {
        let mut after = 0.0;
        for _ in 0..ADVANCES {
            let (body, solid) = (body.moved(velocity * after), self.place(*solid, time + after));
            let pair = Pair::new(&body, &solid);
            let (separation @ Separation { gap, normal, at_corner }, tolerance) =
                (pair.separation(), pair.tolerance());
            if gap < -RESTING_DEPTH * tolerance && after == 0.0 {
                return Meeting::Inside(separation);
            }
            let touches = gap <= 0.01 * tolerance;
            if touches {
                let relative = velocity - self.surface_velocity(&body, &solid, normal, time + after);
                // Which face of a sharp corner is met, if any, only the motion tells.
                let normal = match at_corner && body.radius + solid.radius <= tolerance {
                    false => normal,
                    true if let Meeting::Hit(impact) = pair.sweep(relative, f64::INFINITY) => impact.normal,
                    true => DVec2::ZERO,
                };
                if -relative.dot(normal) > ROUNDING * (max_norm(velocity) + max_norm(velocity - relative)) {
                    return Meeting::Hit(Impact::new(after, normal, at_corner));
                }
            }
            let room = if touches { 0.25 * tolerance } else { gap };
            after += self.safe_time(&body, velocity, &solid, normal, room, [time + after, horizon - after]);
            if after > horizon {
                return Meeting::Miss;
            }
        }
        Meeting::Hit(Impact::new(after, DVec2::ZERO, false))
    }

    /// A time in which they cannot close by more than `room`. Each of two lines between them proves one: a line that stays
    /// with the body, which the solid's corners must reach, and one that turns with the solid, which the body's must.
    #[inline]
    fn safe_time(
        &self,
        body: &PlacedShape<'_>,
        velocity: DVec2,
        solid: &PlacedShape<'_>,
        normal: DVec2,
        room: f64,
        [time, left]: [f64; 2],
    ) -> f64 {
        let (relative, square) = (velocity - self.orbit(time).1, self.rate * self.rate);
        let swung: f64 = self.arms[..self.count].iter().map(|(arm, rate)| arm.length() * rate * rate).sum();
        let speed = velocity.length() + self.top_speed(0.0);
        let proof = |shape: &PlacedShape<'_>, sign: f64, origin: DVec2, bend: f64, drift: f64| {
            let (mut nearest, mut soonest) = (f64::INFINITY, f64::INFINITY);
            shape.each_corner(|corner| nearest = min(nearest, corner.dot(normal) * sign));
            shape.each_corner(|corner| {
                let (offset, gap) = (origin + corner, room + corner.dot(normal) * sign - nearest);
                let opening = (relative - offset.perp() * self.rate).dot(normal);
                soonest =
                    min(soonest, time_to_close(gap, opening, bend + square * (offset.length() + drift)));
            });
            soonest
        };
        let with_solid =
            proof(body, 1.0, body.at - solid.at, swung + 2.0 * self.rate.abs() * speed, speed * left);
        if with_solid > left {
            return with_solid;
        }
        max(with_solid, proof(solid, -1.0, DVec2::ZERO, swung, 0.0))
    }
}

/// When a `gap` closes at the earliest, if it opens at this speed and that falls by at most `bend` a second.
#[inline]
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
