//! Plays the modern game on sample levels, through its public API alone.

use breakout_core::game::{
    Autoplay, Bonus, Event, Game, Input, LevelSet, Modern, Rules, Setup, StandingBrick,
};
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
        Self::under(Rules::First, text)
    }

    pub fn under(rules: Rules, text: &str) -> Self {
        Self::of(Setup::modern(LevelSet::from_bytes(text.as_bytes()).unwrap()).rules(rules), 1)
    }

    /// A game that has just caught `symbol`, under rows of `bricks`.
    pub fn having_caught(rules: Rules, bricks: &[&str], symbol: char) -> Self {
        let bonus = format!("......{symbol}");
        let mut rows: Vec<_> = bricks.iter().map(|&row| (row, "")).collect();
        rows.extend([("", ""); 7]);
        rows.push(("......d", &bonus));
        let mut play = Self::under(rules, &sample(&rows));
        let bonus = play.catch();
        assert!(symbol == '?' || Some(bonus) == Bonus::from_symbol(symbol));
        play
    }

    /// A game where the bricks of a big wall drop `symbols` in turn.
    pub fn shower(rules: Rules, symbols: &str) -> Self {
        let bonuses: String = symbols.chars().cycle().take(14).collect();
        Self::under(rules, &sample(&[("dddddddddddddd", &bonuses[..]); 10]))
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
        self.until_by(chase, |play| !play.caught().is_empty());
        self.caught()[0]
    }

    /// Plays until `bonus` is the first catch of a tick that began as `condition` asks. Gives the game before that tick.
    pub fn catch_when(&mut self, bonus: Bonus, condition: impl Fn(&Self) -> bool) -> Self {
        for _ in 0..10 * PATIENCE {
            let before = self.clone();
            self.auto(|game, input| {
                chase(game, input);
                input.restart = game.balls().count() == 0 || game.bricks_left() < 20;
            });
            if self.caught().first() == Some(&bonus) && condition(&before) {
                return before;
            }
        }
        panic!("{bonus:?} was never caught at the right time");
    }

    /// What the last tick caught.
    pub fn caught(&self) -> Vec<Bonus> {
        let bonus = |event: &Event| match *event {
            Event::BonusCaught { bonus, .. } => Some(bonus),
            _ => None,
        };
        self.events().iter().filter_map(bonus).collect()
    }

    pub fn ticks_left(&self, bonus: Bonus) -> u32 {
        self.bonuses()
            .find(|entry| entry.0 == bonus)
            .map_or(0, |(_, seconds)| (seconds * 60.0).round() as u32)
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

/// Goes for a drop that is about to pass.
pub fn chase(game: &Modern, input: &mut Input) {
    let near = game.drops().map(|(_, drop)| drop.position()).find(|drop| (420.0..450.0).contains(&drop.y));
    input.pointer = near.map(|drop| drop.x as i16).or(input.pointer);
}

/// Keeps the paddle away from the ball.
pub fn dodge(game: &Modern, input: &mut Input) {
    input.pointer = game.balls().next().map(|ball| if ball.position().x < 320.0 { 640 } else { 0 });
}
