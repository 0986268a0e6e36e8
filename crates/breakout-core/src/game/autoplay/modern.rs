//! The player of the modern game, who uses the mouse.

use super::fold::fold;
use crate::game::input::Input;
use crate::game::levels::Bonus;
use crate::game::modern::{Modern, POINTER_STEP, layer, steered};
use crate::{BodyRef, Filter, Kind, Rng, Shape, Vec2};

/// It looks for a good shot once the ball is this many ticks away.
const AIMING_TICKS: f32 = 20.0;
const TRIED_OFFSETS: u32 = 12;
/// It keeps clear of the paddle's very ends.
const MOST_OFFSET: f32 = 0.85;
/// How far it follows a shot.
const FORESEEN_HITS: usize = 12;
/// A waiting ball is launched in a tick with a chance of one in this.
const LAUNCH_ODDS: u32 = 20;
/// What it keeps in hand when it leaves the ball to catch a bonus.
const SPARE_TICKS: f32 = 6.0;
/// It dodges a penalty that is this near above the paddle, by up to so many steps of so many pixels.
const DODGE_HEIGHT: f32 = 24.0;
const DODGE_STEPS: u8 = 20;
const DODGE_STEP: f32 = 8.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Player {
    /// Where on the paddle the coming ball should land, from −1 to 1.
    offset: Option<f32>,
}

/// When and where something reaches the paddle's top.
#[derive(Clone, Copy)]
struct Arrival {
    ticks: f32,
    x: f32,
}

impl Player {
    pub(super) fn input(&mut self, game: &Modern, rng: &mut Rng) -> Input {
        let paddle = game.paddle().bounds();
        let ball = soonest(game.balls().filter_map(|ball| ball_arrival(ball, paddle.min.y)));
        self.offset = match ball.filter(|ball| ball.ticks < AIMING_TICKS) {
            Some(ball) => self
                .offset
                .or_else(|| Some(aim(game, Vec2::new(ball.x, paddle.min.y - Modern::BALL_RADIUS), rng))),
            None => None,
        };

        let wanted = game.drops().filter(|(bonus, _)| !bonus.is_penalty());
        let drops = wanted.map(|(_, drop)| Arrival {
            ticks: ticks(paddle.min.y - drop.bounds().max.y, drop.velocity().y),
            x: drop.position().x,
        });
        let leaves_time = |drop: &Arrival| {
            ball.is_none_or(|ball| {
                drop.ticks + (drop.x - ball.x).abs() / POINTER_STEP + SPARE_TICKS < ball.ticks
            })
        };
        let drop =
            soonest(drops.filter(|drop| (0.0..2.0 * AIMING_TICKS).contains(&drop.ticks)).filter(leaves_time));

        let under_the_ball = ball.map(|ball| ball.x - self.offset.unwrap_or(0.0) * paddle.size().x / 2.0);
        let goal = drop.map(|drop| drop.x).or(under_the_ball).unwrap_or(paddle.center().x);
        let pointer = Some((wary_goal(game, goal, ball) + 0.5) as i16);
        let launch = game.has(Bonus::Weapon) || (game.is_waiting() && rng.below(LAUNCH_ODDS) == 0);
        Input { pointer, launch, ..Input::default() }
    }
}

/// The place nearest to `goal` that is clear of the penalties about to land, and from where it still gets the ball. It also keeps
/// a ghost paddle moving.
fn wary_goal(game: &Modern, goal: f32, ball: Option<Arrival>) -> f32 {
    let paddle = game.paddle().bounds();
    let (half, here) = (paddle.size().x / 2.0, paddle.center().x);
    let within_walls = |x: f32| x.clamp(Modern::FIELD.min.x + half, Modern::FIELD.max.x - half);
    let is_clear = |x: f32| {
        game.drops().filter(|(bonus, _)| bonus.is_penalty()).all(|(_, drop)| {
            let (bounds, reach) = (drop.bounds(), half + DODGE_STEP / 2.0);
            // One that has come down beside the paddle cannot be passed under.
            let way =
                if bounds.max.y > paddle.min.y - DODGE_STEP { [x.min(here), x.max(here)] } else { [x; 2] };
            bounds.max.y < paddle.min.y - DODGE_HEIGHT
                || bounds.min.y > paddle.max.y
                || bounds.max.x < way[0] - reach
                || bounds.min.x > way[1] + reach
        })
    };
    let gets_the_ball = |x: f32| {
        ball.is_none_or(|ball| {
            (x - ball.x).abs() <= MOST_OFFSET * half + POINTER_STEP * (ball.ticks - SPARE_TICKS).max(0.0)
        })
    };
    let places = (0..DODGE_STEPS)
        .flat_map(|step| [-1.0, 1.0].map(|side| within_walls(goal + side * DODGE_STEP * f32::from(step))));
    let x = places.into_iter().find(|&x| is_clear(x) && gets_the_ball(x)).unwrap_or(within_walls(goal));
    let is_still = game.has(Bonus::Ghost) && (x - here).abs() < 1.5;
    if is_still { here + 2f32.copysign(Modern::FIELD.center().x - here) } else { x }
}

fn soonest(arrivals: impl Iterator<Item = Arrival>) -> Option<Arrival> {
    arrivals.min_by(|a, b| a.ticks.total_cmp(&b.ticks))
}

fn ticks(distance: f32, speed: f32) -> f32 {
    distance / speed * Modern::TICKS_PER_SECOND as f32
}

/// It foresees the walls but not the bricks, and expects a rising ball to turn at the middle of the field.
fn ball_arrival(ball: BodyRef<'_>, paddle_top: f32) -> Option<Arrival> {
    let (position, velocity) = (ball.position(), ball.velocity());
    let drop = paddle_top - Modern::BALL_RADIUS - position.y;
    if ball.kind() != Kind::Dynamic || velocity.y == 0.0 || drop < -Modern::BALL_RADIUS {
        return None;
    }
    if velocity.y < 0.0 {
        return Some(Arrival { ticks: ticks(Modern::FIELD.size().y / 2.0, -velocity.y), x: position.x });
    }
    let room = Modern::FIELD.grown(-Modern::BALL_RADIUS);
    let x = fold(position.x + velocity.x * drop / velocity.y, room.min.x, room.max.x);
    Some(Arrival { ticks: ticks(drop, velocity.y), x })
}

/// Of some offsets picked at random, the one that hits the most bricks for the way that it goes.
fn aim(game: &Modern, from: Vec2, rng: &mut Rng) -> f32 {
    let cost = |offset: f32| {
        let (mut bricks, mut way, mut end) = (0.0, 0.0, from);
        for leg in flight(game, from, steered(offset)).take(FORESEEN_HITS) {
            (bricks, way, end) = (bricks + f32::from(leg.is_breakable), way + leg.end.distance(end), leg.end);
        }
        (way + (from.y - end.y).abs()) / bricks
    };
    let offsets = (0..TRIED_OFFSETS).map(|_| rng.between(-MOST_OFFSET, MOST_OFFSET));
    offsets.map(|offset| (offset, cost(offset))).min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |best| best.0)
}

/// A straight part of a ball's flight, up to a wall or a brick.
struct Leg {
    end: Vec2,
    is_breakable: bool,
}

/// Where a ball would go if no brick broke.
fn flight(game: &Modern, mut from: Vec2, direction: Vec2) -> impl Iterator<Item = Leg> {
    let (world, ball) = (game.world(), Shape::circle(Modern::BALL_RADIUS));
    let mut path = direction * Modern::SIZE.length();
    core::iter::from_fn(move || {
        let hit =
            world.cast_shape(&ball, from, path, Filter::new().mask(layer::WALL | layer::BRICKS)).ok()??;
        (from, path) = (from + path * hit.fraction, path.reflect(hit.normal));
        Some(Leg { end: from, is_breakable: world.body(hit.body.id).ok()?.layer() == layer::BREAKABLE })
    })
}
