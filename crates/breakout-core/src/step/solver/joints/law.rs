//! What one coordinate of a joint does: a single law of its impulse against its speed, for its limits, its motor and its spring.

use core::f64::consts::TAU;

use crate::joint::{Coordinate, Spring};
use crate::math::tuning::MOTOR_SLACK;
use crate::math::{max, min};

/// The impulse never grows with the speed, and is made of straight pieces. These are they, by rising speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Piece {
    AtLow,
    /// Slower than its motor, which gives all that it has. With no motor, this is all between the limits.
    #[default]
    Below,
    AtMotor,
    Above,
    AtHigh,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Law {
    /// The speeds that bring it to its limits in the step.
    pub low: f64,
    pub high: f64,
    /// Its motor's speed, which lies between those, and its greatest impulse.
    pub motor_speed: f64,
    pub motor: f64,
    /// Its spring's impulse is `push - gain * speed`.
    pub push: f64,
    pub gain: f64,
}

impl Law {
    pub const FREE: Self = Self::between(f64::NEG_INFINITY, f64::INFINITY);

    #[inline]
    pub const fn between(low: f64, high: f64) -> Self {
        Self { low, high, motor_speed: high, motor: 0.0, push: 0.0, gain: 0.0 }
    }

    /// One that keeps a coordinate from going any farther out of its range than its `value` is.
    #[inline]
    pub fn of(coordinate: &Coordinate, value: f64, dt: f64) -> Self {
        let [least, most] = coordinate.range;
        let law = if least == most {
            Self::between(0.0, 0.0)
        } else {
            Self::between(min(least - value, 0.0) / dt, max(most - value, 0.0) / dt)
        };
        if coordinate.motor.most > 0.0 {
            law.with_motor(coordinate.motor.speed.into(), f64::from(coordinate.motor.most) * dt)
        } else {
            law
        }
    }

    #[inline]
    pub fn with_motor(self, speed: f64, most: f64) -> Self {
        Self { motor_speed: min(max(speed, self.low), self.high), motor: most, ..self }
    }

    /// Adds a spring that is stretched by `stretch`, and was being so at the speed `before`.
    ///
    /// It is Newmark's average acceleration, which keeps an undamped swing going. One too quick for the step to follow goes over
    /// to backward Euler, which stills it.
    pub fn with_spring(self, spring: Spring, mass: f64, stretch: f64, before: f64, dt: f64) -> Self {
        let turn = TAU * f64::from(spring.frequency) * dt;
        let (stiffness, damping) = (mass * turn * turn, 2.0 * mass * turn * f64::from(spring.damping_ratio));
        let past = min(max(1.5 - 0.5 * turn * max(f64::from(spring.damping_ratio), 1.0), 0.0), 1.0);
        let push = -stiffness * (stretch / dt - 0.25 * past * before) - 0.5 * past * damping * before;
        Self { push, gain: stiffness * (1.0 - 0.75 * past) + damping * (1.0 - 0.5 * past), ..self }
    }

    /// The speed that a piece holds it at, if any.
    #[inline(always)]
    pub fn held_speed(&self, piece: Piece) -> Option<f64> {
        match piece {
            Piece::AtLow => Some(self.low),
            Piece::AtMotor => Some(self.motor_speed),
            Piece::AtHigh => Some(self.high),
            Piece::Below | Piece::Above => None,
        }
    }

    /// The impulse at no speed, on a piece that holds it at none.
    #[inline(always)]
    pub fn loose_impulse(&self, piece: Piece) -> f64 {
        self.push + if piece == Piece::Below { self.motor } else { -self.motor }
    }

    /// The piece itself, if a speed and an impulse lie on it to within `slack` in speed. Otherwise it is the next one toward them.
    #[inline(always)]
    pub fn next(&self, piece: Piece, speed: f64, impulse: f64, slack: f64) -> Piece {
        let (own, has_below, has_above) = (
            impulse - (self.push - self.gain * speed),
            self.motor_speed > self.low,
            self.motor_speed < self.high,
        );
        // A motor that pushed on past its speed would give energy, so it has next to no slack.
        let past_motor = |is_limit: bool| if is_limit { slack } else { MOTOR_SLACK * slack };
        match piece {
            _ if self.low == self.high => Piece::AtLow,
            Piece::AtLow if has_below && own < self.motor => Piece::Below,
            Piece::AtLow if own < -self.motor => Piece::Above,
            Piece::AtHigh if has_above && own > -self.motor => Piece::Above,
            Piece::AtHigh if own > self.motor => Piece::Below,
            Piece::AtMotor if own > self.motor => Piece::Below,
            Piece::AtMotor if own < -self.motor => Piece::Above,
            Piece::Below if speed < self.low - slack => Piece::AtLow,
            Piece::Below if speed > self.motor_speed + past_motor(!has_above) => {
                if has_above {
                    Piece::AtMotor
                } else {
                    Piece::AtHigh
                }
            }
            Piece::Above if speed > self.high + slack => Piece::AtHigh,
            Piece::Above if speed < self.motor_speed - past_motor(!has_below) => {
                if has_below {
                    Piece::AtMotor
                } else {
                    Piece::AtLow
                }
            }
            _ => piece,
        }
    }

    /// How much of the way from one impulse to another it can go on a piece that holds it.
    pub fn share_within(&self, piece: Piece, from: f64, to: f64) -> f64 {
        let Some(speed) = self.held_speed(piece).filter(|_| self.low < self.high) else { return 1.0 };
        let (least, most) = match piece {
            Piece::AtLow => {
                (if self.motor_speed > self.low { self.motor } else { -self.motor }, f64::INFINITY)
            }
            Piece::AtHigh => {
                (f64::NEG_INFINITY, if self.motor_speed < self.high { -self.motor } else { self.motor })
            }
            _ => (-self.motor, self.motor),
        };
        let [from, to] = [from, to].map(|impulse| impulse - (self.push - self.gain * speed));
        let [start, end] = [from, to].map(|own| min(max(own, least), most));
        if end == to { 1.0 } else { (end - start) / (to - start) }
    }

    /// The piece that it is likely to be on, from the last step's impulse. `near` is the speed within which it is at a limit.
    #[inline]
    pub fn guess(&self, impulse: f64, near: f64) -> Piece {
        let own = impulse - self.push;
        match () {
            () if self.low == self.high || (self.low >= -near && own >= 0.0) => Piece::AtLow,
            () if self.high <= near && own <= 0.0 => Piece::AtHigh,
            () if self.motor_speed >= self.high || own >= 0.999 * self.motor => Piece::Below,
            () if self.motor_speed <= self.low || own <= -0.999 * self.motor => Piece::Above,
            () => Piece::AtMotor,
        }
    }
}
