//! The player of the classic game.

use super::fold::fold;
use crate::Rng;
use crate::game::classic::Classic;
use crate::game::input::Input;

/// The ball keeps to diagonals, and some never cross the last bricks. After this many ticks with no brick, the
/// player lets it fall, to launch it from elsewhere.
const PATIENCE: u32 = 20 * Classic::TICKS_PER_SECOND;
/// How far from the paddle's center the ball's center lands on an end zone alone.
const END_OFFSET: f32 = 50.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Player {
    /// Where the paddle's center should be, relative to the ball's.
    offset: f32,
    launch_x: Option<f32>,
    bricks_left: usize,
    ticks_without_a_brick: u32,
}

impl Player {
    pub(super) fn input(&mut self, game: &Classic, rng: &mut Rng) -> Input {
        self.ticks_without_a_brick += 1;
        if game.is_waiting() || game.bricks_left() != self.bricks_left {
            (self.bricks_left, self.ticks_without_a_brick) = (game.bricks_left(), 0);
        }
        let (paddle, ball) = (game.paddle(), game.ball());
        if game.is_waiting() {
            let margin = paddle.size().x / 2.0;
            let x = *self.launch_x.get_or_insert_with(|| rng.between(margin, Classic::SIZE.x - margin));
            let input = toward(game, x);
            let is_back = ball.max.y <= paddle.min.y;
            return Input { launch: is_back && !input.left && !input.right, ..input };
        }
        self.launch_x = None;
        if game.velocity().y < 0.0 {
            self.offset = END_OFFSET * (rng.below(3) as f32 - 1.0);
        }
        let landing = landing_x(game);
        if self.ticks_without_a_brick > PATIENCE {
            return toward(game, if landing < Classic::SIZE.x / 2.0 { Classic::SIZE.x } else { 0.0 });
        }
        toward(game, if ball.max.y > Classic::SIZE.y / 2.0 { landing + self.offset } else { ball.center().x })
    }
}

/// Where the ball's center will be when it comes down to the paddle.
fn landing_x(game: &Classic) -> f32 {
    let (ball, velocity) = (game.ball(), game.velocity());
    let ticks = (game.paddle().min.y - ball.max.y) / velocity.y.abs() + 1.0;
    // A wall turns the ball one step after it enters.
    let margin = ball.size().x / 2.0 - velocity.x.abs();
    fold(ball.center().x + velocity.x * ticks, margin, Classic::SIZE.x - margin)
}

fn toward(game: &Classic, x: f32) -> Input {
    let gap = x - game.paddle().center().x;
    Input { left: gap < -5.0, right: gap > 5.0, ..Input::default() }
}
