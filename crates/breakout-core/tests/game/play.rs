//! Plays the modern game on sample levels, through its public API alone.

use breakout_core::game::{Autoplay, Bonus, Event, Game, Input, LevelSet, Modern, Setup, StandingBrick};
use breakout_core::{Aabb, BodyRef, Vec2};

use crate::support::{input, level_text};

/// Two minutes.
const PATIENCE: u32 = 7_200;

/// A level with these rows and their bonuses at its bottom. A brick that is shut in at the top left keeps it
/// from being cleared.
pub fn sample(rows: &[(&str, &str)]) -> String {
    let (mut bricks, mut bonuses) = (vec![""; 18 - rows.len()], vec![""; 18 - rows.len()]);
    bricks[..2].copy_from_slice(&["dE", "EE"]);
    bricks.extend(rows.iter().map(|row| row.0));
    bonuses.extend(rows.iter().map(|row| row.1));
    level_text("", "", &bricks, &bonuses)
}

pub fn cell(column: u8, row: u8) -> Aabb {
    Aabb::from_corner([40.0 + 40.0 * f32::from(column), 20.0 + 20.0 * f32::from(row)], [40.0, 20.0])
}

pub fn assert_balls_are_clear(game: &Modern) {
    const TOLERANCE: f32 = 0.01;
    for center in game.balls().map(|ball| ball.position()) {
        let mut room = Modern::FIELD.grown(TOLERANCE - Modern::BALL_RADIUS);
        room.max.y = Modern::FIELD.max.y + 3.0 * Modern::BALL_RADIUS;
        assert!(room.contains(center), "a ball at {center} is outside the field");
        for StandingBrick { bounds, .. } in game.bricks() {
            let distance = center.distance(center.clamp(bounds.min, bounds.max));
            assert!(distance > Modern::BALL_RADIUS - TOLERANCE, "a ball at {center} is inside {bounds:?}");
        }
    }
}

/// Reads as its game.
#[derive(Clone)]
pub struct Play {
    pub game: Game,
    player: Autoplay,
}

impl std::ops::Deref for Play {
    type Target = Modern;

    fn deref(&self) -> &Modern {
        let Game::Modern(game) = &self.game else { unreachable!() };
        game
    }
}

impl Play {
    pub fn new(text: &str) -> Self {
        Self::of(Setup::modern(LevelSet::from_bytes(text.as_bytes()).unwrap()), 1)
    }

    pub fn of(setup: Setup, seed: u64) -> Self {
        Self { game: setup.seed(seed).start().unwrap(), player: Autoplay::new(seed) }
    }

    pub fn tick(&mut self, input: Input) {
        self.game.tick(input);
        assert_balls_are_clear(self);
    }

    /// Ticks with autoplay's input, as `edit` changes it.
    pub fn auto(&mut self, edit: impl FnOnce(&Modern, &mut Input)) {
        let mut input = self.player.input(&self.game);
        edit(self, &mut input);
        self.tick(input);
    }

    /// Ticks until `condition` holds, and tells how many ticks that took.
    pub fn until_by(
        &mut self,
        edit: impl Fn(&Modern, &mut Input),
        mut condition: impl FnMut(&Self) -> bool,
    ) -> u32 {
        let holds = |_: &u32| {
            self.auto(&edit);
            condition(self)
        };
        let ticks = (1..PATIENCE).find(holds);
        ticks.unwrap_or_else(|| {
            panic!("it never happened: {} lives and {} bricks are left", self.lives(), self.bricks_left())
        })
    }

    pub fn until(&mut self, condition: impl FnMut(&Self) -> bool) -> u32 {
        self.until_by(|_, _| {}, condition)
    }

    /// Plays until it catches a bonus, even an unwelcome one.
    pub fn catch(&mut self) -> Bonus {
        let chase = |game: &Modern, input: &mut Input| {
            let near =
                game.drops().map(|(_, drop)| drop.position()).find(|drop| (420.0..450.0).contains(&drop.y));
            input.pointer = near.map(|drop| drop.x as i16).or(input.pointer);
        };
        self.until_by(chase, |play| play.caught().is_some());
        self.caught().unwrap()
    }

    fn caught(&self) -> Option<Bonus> {
        self.events().iter().find_map(|event| match *event {
            Event::BonusCaught { bonus, .. } => Some(bonus),
            _ => None,
        })
    }

    pub fn launch(&mut self) {
        self.tick(input(|input| input.launch = true));
    }

    /// The symbols of the bricks that the last tick broke.
    pub fn broken(&self) -> String {
        let symbol = |event: &Event| match event {
            Event::BrickBroken { brick, .. } => Some(brick.symbol()),
            _ => None,
        };
        self.events().iter().filter_map(symbol).collect()
    }

    pub fn brick_at(&self, column: u8, row: u8) -> Option<StandingBrick> {
        self.bricks().find(|brick| brick.bounds == cell(column, row))
    }

    pub fn count(&self, symbols: &str) -> usize {
        self.bricks().filter(|standing| symbols.contains(standing.brick.symbol())).count()
    }

    pub fn ball(&self) -> BodyRef<'_> {
        self.balls().next().unwrap()
    }

    pub fn velocity(&self) -> Vec2 {
        self.ball().velocity()
    }
}

/// Keeps the paddle away from the ball.
pub fn dodge(game: &Modern, input: &mut Input) {
    input.pointer = game.balls().next().map(|ball| if ball.position().x < 320.0 { 640 } else { 0 });
}
