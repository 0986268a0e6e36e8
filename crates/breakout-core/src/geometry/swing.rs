//! The motion of a shape that turns.

use glam::DVec2;

use super::pair::Pair;
use super::placed::PlacedShape;
use crate::math::limits::MAX_ATTACHMENT_DEPTH;
use crate::math::tuning::{GLIDE_ANGLE, GLIDE_LEGS};
use crate::math::{Aabb, max, max_each, min, min_each, rotation};

/// What a shape does on top of moving straight: it spins about its position, which the bodies that it is attached to may
/// swing round. Times count from its present pose.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Swing {
    /// From each pivot to the next, with how fast that turns. The first pivot is the root's center of mass.
    arms: [(DVec2, f64); MAX_ATTACHMENT_DEPTH + 1],
    count: usize,
    pub rate: f64,
}

/// How far a curved contact turns in one straight leg, if it turns by `turn` in a step.
fn glide_angle(turn: f64) -> f64 {
    min(max(GLIDE_ANGLE, turn / GLIDE_LEGS), 0.5)
}

impl Swing {
    /// That of a root whose position is at the end of `arm` from its center of mass.
    #[inline(always)]
    pub fn about(arm: DVec2, rate: f64) -> Self {
        let mut swing = Self {
            count: usize::from(rate != 0.0 && arm != DVec2::ZERO),
            rate: rate + 0.0,
            ..Self::default()
        };
        swing.arms[0] = (arm, rate);
        swing
    }

    /// The swing of a child at the end of `arm`, which spins at `rate` on top of this.
    pub fn with_child(mut self, arm: DVec2, rate: f64) -> Self {
        match self.arms[..self.count].last_mut() {
            _ if self.rate == 0.0 || arm == DVec2::ZERO => {}
            Some(last) if last.1 == self.rate => last.0 += arm,
            _ => (self.arms[self.count], self.count) = ((arm, self.rate), self.count + 1),
        }
        Self { rate: self.rate + rate, ..self }
    }

    /// Moves a shape on to a later time, and counts times from that.
    #[inline]
    pub fn advance(&mut self, shape: &mut PlacedShape<'_>, time: f64) {
        *shape = self.place(*shape, time);
        self.arms[..self.count].iter_mut().for_each(|(arm, rate)| *arm = rotation(*rate * time).rotate(*arm));
    }

    /// The greatest acceleration of its position.
    #[inline]
    pub fn top_acceleration(&self) -> f64 {
        self.arms[..self.count].iter().map(|(arm, rate)| arm.length() * rate * rate).sum()
    }

    /// How far its position can be swung in that long.
    #[inline]
    pub fn top_shift(&self, duration: f64) -> f64 {
        self.arms[..self.count].iter().map(|(arm, rate)| arm.length() * min(rate.abs() * duration, 2.0)).sum()
    }

    /// How far its position has been swung by a time, and how fast that goes.
    #[inline]
    pub fn orbit(&self, time: f64) -> (DVec2, DVec2) {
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
        let radius = shape.radius + reach + self.top_shift(duration);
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
        // A leg that ends past the end of the solid may still cut into it on the way.
        let sinking = |leg: f64| (sunk - gap(leg)) / leg;
        let whole = sinking(leg);
        let sinking = if whole > 0.0 { whole } else { max(whole, sinking(0.125 * leg)) };
        // Rounding must not add up from leg to leg, so it also rises a little.
        max(sinking + (min(-sunk, tolerance) + 0.125 * tolerance) / step, 0.0)
    }
}
