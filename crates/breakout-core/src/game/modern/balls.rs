//! Serving, steering and pacing the balls.

use core::ops::RangeInclusive;

use super::bodies::{self, BALL_RADIUS, FIELD, HELD_Y};
use super::state::{Ball, DT, TICKS_PER_SECOND};
use super::table::Table;
use crate::game::levels::Bonus;
use crate::{BodyId, Hit, Result, Vec2, angle};

/// Pixels per second, as all speeds here.
pub(super) const SPEEDS: RangeInclusive<u32> = 280..=520;
const FAST_SPEED: u32 = 620;
const SLOW_SPEED: u32 = 200;
const GAIN_PER_PADDLE_BOUNCE: u32 = 3;
/// A ball never leaves the paddle straight up, or a still paddle could bounce it for ever.
const LEAST_STEERING: f32 = 2f32.to_radians();
const MOST_STEERING: f32 = 60f32.to_radians();
/// A ball that is nearer the horizontal than this would take too long to come down.
const LEAST_CLIMB: f32 = 12f32.to_radians();
/// After so long with nothing achieved, a ball may be in a loop, and its bounces get a random turn.
const NUDGE_TICKS: u32 = 5 * TICKS_PER_SECOND;
const MOST_NUDGE: f32 = 15f32.to_radians();
/// After so long, it is taken to be shut in, and returns to the paddle.
pub(super) const RECALL_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// How far from the normal a chaotic brick can send a ball.
const MOST_SCATTER: f32 = 75f32.to_radians();

/// The direction of a ball that leaves the paddle at `offset`, from −1 at its left end to 1 at its right.
pub(in crate::game) fn steered(offset: f32) -> Vec2 {
    let turn = LEAST_STEERING + (MOST_STEERING - LEAST_STEERING) * offset.abs();
    angle::rotate(Vec2::NEG_Y, if offset < 0.0 { -turn } else { turn })
}

/// The direction of `velocity`, turned away from the horizontal if it is too near.
fn climbing(velocity: Vec2) -> Vec2 {
    let (direction, least) = (velocity.normalize_or(Vec2::NEG_Y), angle::direction(LEAST_CLIMB));
    let sign = |component: f32| if component < 0.0 { -1.0 } else { 1.0 };
    if direction.y.abs() < least.y { least * direction.map(sign) } else { direction }
}

impl Table {
    fn ball_speed(&self) -> f32 {
        let forced = [(Bonus::Fast, FAST_SPEED), (Bonus::Slow, SLOW_SPEED)];
        forced.iter().find(|(bonus, _)| self.state.has(*bonus)).map_or(self.state.speed, |forced| forced.1)
            as f32
    }

    /// That is how the first rules make an energy ball. The second use the contact hook.
    pub(super) fn ignores_bricks(&self) -> bool {
        self.state.later.is_none() && self.state.has(Bonus::Energy)
    }

    pub(super) fn gain_speed(&mut self, gain: u32) {
        self.state.speed = (self.state.speed + gain).min(*SPEEDS.end());
    }

    /// Puts a new ball on the paddle, unless there are as many as can be.
    pub(super) fn serve(&mut self) -> Result<Option<BodyId>> {
        let Some(place) = self.state.balls.iter().position(Option::is_none) else { return Ok(None) };
        let id = self.world.add(bodies::held_ball())?;
        self.state.balls[place] = Some(Ball { id, grip: None, idle: 0 });
        self.hold_anywhere(id)?;
        Ok(Some(id))
    }

    fn hold_anywhere(&mut self, id: BodyId) -> Result<()> {
        let side = if self.state.rng.below(2) == 0 { -1.0 } else { 1.0 };
        let grip = side * self.state.rng.between(0.15, 0.5);
        self.hold(id, grip)
    }

    fn hold(&mut self, id: BodyId, grip: f32) -> Result<()> {
        if let Some(ball) = self.state.ball_mut(id) {
            (ball.grip, ball.idle) = (Some(grip), 0);
        }
        let position = self.held_position(self.paddle_x()?, grip);
        self.world.edit(id, |_| bodies::held_ball().at(position))
    }

    fn held_position(&self, paddle_x: f32, grip: f32) -> Vec2 {
        let x = paddle_x + grip * self.half_paddle();
        Vec2::new(x.clamp(FIELD.min.x + BALL_RADIUS, FIELD.max.x - BALL_RADIUS), HELD_Y)
    }

    /// Launches a ball, if the paddle holds it.
    pub(super) fn release(&mut self, id: BodyId) -> Result<()> {
        let Some(grip) = self.state.ball_mut(id).and_then(|ball| ball.grip.take()) else { return Ok(()) };
        let ball = bodies::free_ball(self.ignores_bricks()).at(self.world.body(id)?.position());
        let velocity = steered(grip) * self.ball_speed();
        self.world.edit(id, |_| ball.velocity(velocity))
    }

    pub(super) fn release_all(&mut self) -> Result<()> {
        self.state.balls().try_for_each(|(_, ball)| self.release(ball.id))
    }

    /// Readies each ball for a step that takes the paddle to `paddle_x`.
    pub(super) fn ready_balls(&mut self, paddle_x: f32) -> Result<()> {
        let mask = bodies::ball_mask(self.ignores_bricks());
        for (_, Ball { id, grip, .. }) in self.state.balls() {
            if let Some(grip) = grip {
                self.world.move_to(id, self.held_position(paddle_x, grip))?;
            } else if self.world.body(id)?.mask() != mask {
                self.world.edit(id, |ball| ball.mask(mask))?;
            }
        }
        Ok(())
    }

    /// Decides where a free ball goes after a hit. [`Self::pace_balls`] then gives it its speed.
    pub(super) fn redirect(&mut self, hit: Hit, is_chaotic: bool) -> Result<()> {
        let id = hit.a.id;
        let Some(&mut Ball { grip: None, idle, .. }) = self.state.ball_mut(id) else { return Ok(()) };
        if hit.b.id == self.state.paddle {
            let paddle_x = self.world.body(hit.b.id)?.interpolated(hit.time / DT).x;
            let offset = ((hit.point.x - paddle_x) / self.half_paddle()).clamp(-1.0, 1.0);
            self.gain_speed(GAIN_PER_PADDLE_BOUNCE);
            self.credit(id);
            if self.state.has(Bonus::Sticky) {
                self.hold(id, offset)
            } else {
                self.world.set_velocity(id, steered(offset))
            }
        } else if is_chaotic {
            self.turn_at_random(id, hit.normal, MOST_SCATTER)
        } else if idle > NUDGE_TICKS {
            self.turn_at_random(id, self.world.body(id)?.velocity(), MOST_NUDGE)
        } else {
            Ok(())
        }
    }

    fn turn_at_random(&mut self, id: BodyId, from: Vec2, most: f32) -> Result<()> {
        self.world.set_velocity(id, angle::rotate(from, self.state.rng.between(-most, most)))
    }

    /// Notes that a body has achieved something, if it is a ball.
    pub(super) fn credit(&mut self, id: BodyId) {
        if let Some(ball) = self.state.ball_mut(id) {
            ball.idle = 0;
        }
    }

    /// Keeps each free ball at the game's speed, and out of loops.
    pub(super) fn pace_balls(&mut self) -> Result<()> {
        for (place, ball) in self.state.balls().filter(|(_, ball)| ball.grip.is_none()) {
            self.state.balls[place] = Some(Ball { idle: ball.idle + 1, ..ball });
            if ball.idle >= RECALL_TICKS {
                self.hold_anywhere(ball.id)?;
            } else {
                let direction = climbing(self.world.body(ball.id)?.velocity());
                self.world.set_velocity(ball.id, direction * self.ball_speed())?;
            }
        }
        Ok(())
    }

    pub(super) fn lose_ball(&mut self, id: BodyId) -> Result<()> {
        let Some((place, _)) = self.state.balls().find(|(_, ball)| ball.id == id) else { return Ok(()) };
        self.state.balls[place] = None;
        self.world.remove(id)
    }
}
