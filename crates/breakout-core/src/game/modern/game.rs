//! The modern game as its users see it.

use alloc::boxed::Box;

use super::bodies::{self, cell_bounds, layer};
use super::bonuses::bonus_of;
use super::event::{Event, StandingBrick};
use super::state::{self, DT};
use super::table::Table;
use crate::game::input::{Input, Outcome};
use crate::game::levels::{Bonus, Level, LevelSet};
use crate::game::rules::Rules;
use crate::{Aabb, BodyRef, Checksum, Vec2, World};

/// Breakout on a [`World`]: a round ball, a paddle that steers it, and the bricks and bonuses of LBreakout2.
///
/// [`Setup::modern`](crate::game::Setup::modern) starts one. Its moving parts are read as the world's bodies, so
/// [`BodyRef::interpolated`] says where to draw them.
///
/// ```
/// use breakout_core::game::{Game, Input, LevelSet, Setup};
///
/// let Game::Modern(mut game) = Setup::modern(LevelSet::built_in()).start()? else { unreachable!() };
/// let mut input = Input::default();
/// input.launch = true;
/// game.tick(input);
/// assert!(game.balls().all(|ball| ball.velocity().y < 0.0));
/// assert_eq!((game.lives(), game.level().title()), (3, "Daybreak"));
/// # Ok::<(), breakout_core::game::SetupError>(())
/// ```
#[derive(Debug)]
pub struct Modern(pub(super) Box<Table>);

impl Clone for Modern {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl Modern {
    /// The width and height of the whole picture, walls included.
    pub const SIZE: Vec2 = bodies::SIZE;
    /// What is inside the walls. Its bottom is open.
    pub const FIELD: Aabb = bodies::FIELD;
    /// The radius of a ball.
    pub const BALL_RADIUS: f32 = bodies::BALL_RADIUS;
    /// The width and height of a falling bonus.
    pub const DROP_SIZE: Vec2 = bodies::DROP_SIZE;
    /// How many ticks make a second.
    pub const TICKS_PER_SECOND: u32 = state::TICKS_PER_SECOND;

    /// `level` counts from 0, and is one of `levels`.
    pub(in crate::game) fn new(levels: &LevelSet, level: u32, seed: u64, rules: Rules) -> Self {
        Self(Box::new(
            Table::start(levels, level, seed, rules)
                .expect("the game's bodies are within the world's limits"),
        ))
    }

    /// Plays one tick. A game that is over answers only to `restart`, and a lost one to [`launch`](Input::launch).
    pub fn tick(&mut self, input: Input) {
        let played = self.0.tick(input);
        debug_assert_eq!(played, Ok(()), "the game asks of its world only what it can do");
    }

    /// What happened in the last tick, in order. They are not part of the state, so a copy has none.
    pub fn events(&self) -> &[Event] {
        &self.0.events
    }

    /// The world that it is played in. Its layers and user data are the game's own, and may change.
    pub fn world(&self) -> &World {
        &self.0.world
    }

    /// The paddle.
    pub fn paddle(&self) -> BodyRef<'_> {
        self.0.world.body(self.0.state.paddle).expect("the paddle is never removed")
    }

    /// The balls, with those that the paddle holds. Their velocities are in pixels per second.
    pub fn balls(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.0.state.balls().filter_map(|(_, ball)| self.0.world.body(ball.id).ok())
    }

    /// The weapon's shots in flight.
    pub fn shots(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.0.bodies_on(layer::SHOT)
    }

    /// The bonuses that are falling.
    pub fn drops(&self) -> impl Iterator<Item = (Bonus, BodyRef<'_>)> {
        self.0.bodies_on(layer::DROP).filter_map(|body| Some((bonus_of(body)?, body)))
    }

    /// The floor, while that bonus is in force.
    pub fn floor(&self) -> Option<BodyRef<'_>> {
        self.0.world.body(self.0.state.floor?).ok()
    }

    /// The bricks, row by row from the top left, with those that are still invisible.
    pub fn bricks(&self) -> impl Iterator<Item = StandingBrick> {
        self.0.state.cells().iter().enumerate().filter_map(|(index, cell)| {
            let (id, brick) = cell.standing()?;
            Some(StandingBrick {
                brick,
                bounds: cell_bounds(index),
                hits: self.0.world.body(id).ok()?.hits(),
            })
        })
    }

    /// How many bricks must still be broken to clear the level.
    pub fn bricks_left(&self) -> usize {
        self.0.state.bricks_left()
    }

    /// The bonuses in force, each with the seconds that it has left.
    pub fn bonuses(&self) -> impl Iterator<Item = (Bonus, f32)> {
        let timers = self.0.state.timers().filter(|&(_, ticks)| ticks > 0);
        timers.map(|(bonus, ticks)| (bonus, ticks as f32 * DT))
    }

    /// Whether a bonus is in force.
    pub fn has(&self, bonus: Bonus) -> bool {
        self.0.state.has(bonus)
    }

    /// Whether a [ghost](Bonus::Ghost) paddle has vanished.
    pub fn has_paddle_vanished(&self) -> bool {
        self.0.state.has_vanished()
    }

    /// The revision of the rules that it is played under.
    pub fn rules(&self) -> Rules {
        self.0.state.rules()
    }

    /// All the game's levels, with only the bonuses that drop under its rules.
    pub fn level_set(&self) -> &LevelSet {
        &self.0.levels
    }

    /// The level that is being played, as it was at first.
    pub fn level(&self) -> &Level {
        self.0.level()
    }

    /// Its number, counting from 1.
    pub fn level_number(&self) -> usize {
        self.0.state.level as usize + 1
    }

    /// The lives left, with the one being played.
    pub fn lives(&self) -> u32 {
        self.0.state.lives
    }

    /// The points so far.
    pub fn score(&self) -> u64 {
        self.0.state.score
    }

    /// How the game stands.
    pub fn outcome(&self) -> Outcome {
        self.0.state.outcome
    }

    /// Whether ticks change nothing until the next `pause`.
    pub fn is_paused(&self) -> bool {
        self.0.state.paused
    }

    /// Whether a ball waits on the paddle to be launched.
    pub fn is_waiting(&self) -> bool {
        self.0.state.balls().any(|(_, ball)| ball.grip.is_some())
    }

    /// A hash of the whole state, the same on every platform.
    pub fn checksum(&self) -> u64 {
        let sum = self.0.state.checksum().u64(self.0.levels.checksum());
        if self.rules() == Rules::First {
            return sum.u64(crate::game::replay::first_hash(&self.0.world)).finish();
        }
        // It takes only what a player could see of each body, in no order, so the world's workings are free to change.
        let seen = |body: BodyRef<'_>| {
            let sum = Checksum::new().vec2(body.position() + 0.0).vec2(body.velocity() + 0.0);
            sum.u64(body.user_data()).u64(body.hits().unwrap_or(0).into()).finish()
        };
        sum.u64(self.0.world.bodies().map(seen).fold(0, u64::wrapping_add)).finish()
    }
}
