//! The modern game through serde. What is loaded must be a game that could have been played.

use alloc::boxed::Box;
use alloc::string::String;

use serde::{Deserialize, Serialize};

use super::balls::{RECALL_TICKS, SPEEDS};
use super::bodies::{self, CELLS, PIT, layer};
use super::bonuses::{MAX_LIVES, MAX_TICKS, bonus_of};
use super::bricks::{FUSE_TICKS, HEALING_TICKS, MOST_HEALED};
use super::game::Modern;
use super::paddle::{PRESENCE_TICKS, RELOAD_TICKS, WIDTHS};
use super::state::{Ball, Cell, LaterState, State, TICKS_PER_SECOND};
use super::table::Table;
use super::tick::INTERMISSION_TICKS;
use crate::game::input::Outcome;
use crate::game::levels::{Bonus, BrickKind, LevelSet};
use crate::game::rules::Rules;
use crate::game::snapshot_error::{SnapshotError, require};
use crate::{Aabb, Body, BodyRef, Snapshot, Vec2, World};

/// More than are ever in flight.
const MOST_SHOTS: usize = 16;
/// Faster than any ball, in pixels per second along each axis.
const MOST_SPEED: f32 = 1000.0;

/// The layout of version 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::game) struct StoredModern {
    levels: String,
    world: Snapshot,
    state: State,
}

/// What version 2 adds for a game under the second rules.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::game) struct StoredLater(LaterState);

impl StoredLater {
    pub fn of(Modern(table): &Modern) -> Option<Self> {
        table.state.later.map(Self)
    }
}

impl StoredModern {
    pub fn of(Modern(table): &Modern) -> Self {
        Self { levels: table.levels.to_text(), world: table.world.snapshot(), state: table.state.clone() }
    }

    pub fn restore(&self, later: Option<&StoredLater>) -> Result<Modern, SnapshotError> {
        let state = State { later: later.map(|later| later.0), ..self.state.clone() };
        let levels = LevelSet::from_text(&self.levels)?.under(state.rules());
        let table = Table::new(levels, World::from_snapshot(&self.world)?, state);
        check_numbers(&table)?;
        check_bodies(&table)?;
        Ok(Modern(Box::new(table)))
    }
}

fn check_numbers(Table { state, levels, world, .. }: &Table) -> Result<(), SnapshotError> {
    let timer_fits = |(bonus, ticks): (Bonus, u32)| match state.rules() {
        Rules::First => Some(ticks.div_ceil(TICKS_PER_SECOND)) <= bonus.seconds(),
        _ => ticks <= MAX_TICKS,
    };
    let later = state.later.unwrap_or_default();
    let has_ended = u32::from(state.outcome == Outcome::Finished);
    let ball_fits = |(_, ball): (usize, Ball)| {
        ball.idle <= RECALL_TICKS && ball.grip.is_none_or(|grip| grip.abs() <= 1.0)
    };
    let cell_fits = |cell: &Cell| {
        let heals = cell.standing().is_some_and(|(_, brick)| brick.kind() == BrickKind::Healing);
        cell.fuse <= FUSE_TICKS && cell.healing <= if heals { HEALING_TICKS } else { 0 }
    };
    require([
        (
            state.first_level <= state.level && (state.level as usize) < levels.levels().len(),
            "its level does not exist",
        ),
        (
            state.lives <= MAX_LIVES && (state.lives == 0) == (state.outcome == Outcome::Lost),
            "its lives are wrong",
        ),
        (SPEEDS.contains(&state.speed), "the balls' speed is out of range"),
        (WIDTHS.contains(&state.paddle_width), "the paddle's width is out of range"),
        (state.intermission <= INTERMISSION_TICKS && state.reload <= RELOAD_TICKS, "a wait is too long"),
        (state.timers().all(timer_fits), "a bonus has too long left"),
        (later.presence <= PRESENCE_TICKS, "a ghost paddle stays too long"),
        (
            (has_ended..=state.level.saturating_add(has_ended)).contains(&later.skipped),
            "its skipped levels are wrong",
        ),
        (state.floor.is_some() == state.has(Bonus::Floor), "the floor and its bonus disagree"),
        (state.balls().all(ball_fits), "a ball's grip or idle time is out of range"),
        (state.cells().iter().all(cell_fits), "a cell's fuse or healing is out of range"),
        (world.gravity() == Vec2::ZERO, "its world has gravity"),
    ])
}

/// Each body must have a part in the game, and there must be as many as there are parts.
fn check_bodies(table: &Table) -> Result<(), SnapshotError> {
    let (state, count) = (&table.state, |layers| table.bodies_on(layers).count());
    let bricks = state.cells().iter().filter(|cell| cell.brick.is_some()).count();
    let is_there =
        |wanted: &Body| table.bodies_on(layer::WALL | layer::PIT).any(|body| body.to_body() == *wanted);
    let surroundings = bodies::surroundings();
    require([
        (
            count(layer::WALL | layer::PIT) == surroundings.len() && surroundings.iter().all(is_there),
            "its walls are wrong",
        ),
        (count(layer::PADDLE) == 1, "it has not one paddle"),
        (count(layer::FLOOR) == usize::from(state.floor.is_some()), "the floor and its body disagree"),
        (count(layer::BALL) == state.balls().count(), "the balls and their bodies disagree"),
        (count(layer::BRICKS) == bricks, "the bricks and their bodies disagree"),
        (
            count(layer::SHOT) <= MOST_SHOTS && count(layer::DROP) <= 2 * CELLS,
            "it has too many shots or drops",
        ),
    ])?;
    table.world.bodies().try_for_each(|body| {
        let in_reach = Aabb::new(Vec2::ZERO, PIT.max).contains(body.position())
            && body.velocity().abs().cmple(Vec2::splat(MOST_SPEED)).all();
        let is_as_made = table.world.map(body.id()).is_err()
            && as_the_game_makes(table, body)
                .is_some_and(|made| made.at(Vec2::ZERO) == rounded(body).at(Vec2::ZERO));
        require([
            (in_reach, "a body is out of the field or too fast"),
            (is_as_made, "a body is not what its part needs"),
        ])
    })
}

/// A body without the digits that only the world sees.
fn rounded(body: BodyRef<'_>) -> Body {
    body.to_body().velocity(body.velocity())
}

/// What a body must be, wherever it is: `None` if it has no part in the game, or is out of its place.
fn as_the_game_makes(Table { state, .. }: &Table, body: BodyRef<'_>) -> Option<Body> {
    let in_place = |made: Body| (made.at(body.position()) == made).then_some(made);
    match body.layer() {
        layer::WALL | layer::PIT => Some(body.to_body()),
        layer::FLOOR if Some(body.id()) == state.floor => in_place(bodies::floor()),
        layer::PADDLE if body.id() == state.paddle => {
            let mask = if state.later.is_some() && body.mask() == 0 { 0 } else { u32::MAX };
            in_place(bodies::paddle(state.paddle_width as f32, body.position().x).mask(mask))
        }
        layer::SHOT => Some(bodies::shot()),
        layer::DROP => {
            let drift = if state.later.is_some() { body.velocity().x } else { 0.0 };
            let made = bodies::drop(char::from(body.user_data() as u8)).velocity([drift, bodies::DROP_SPEED]);
            bonus_of(body).filter(|bonus| bonus.drops_under(state.rules())).map(|_| made)
        }
        layer::BALL => Some(match state.balls().find(|(_, ball)| ball.id == body.id())?.1.grip {
            Some(_) => bodies::held_ball(),
            None => bodies::free_ball(body.mask() == bodies::ball_mask(true)).velocity(body.velocity()),
        }),
        _ => {
            let cell = usize::try_from(body.user_data()).ok()?;
            let (id, brick) = state.cells().get(cell)?.standing()?;
            let most = if brick.kind() == BrickKind::Healing { Some(MOST_HEALED) } else { brick.hits() };
            let fits = id == body.id() && body.hits().is_some() == most.is_some() && body.hits() <= most;
            in_place(bodies::brick(brick, cell, state.rules()).hits(body.hits())).filter(|_| fits)
        }
    }
}
