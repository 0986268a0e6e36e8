//! All of the modern game that is not in its world. It has a fixed size, so that restoring it allocates nothing.
//!
//! A snapshot stores these types as they are: to change one is to make a new version of that format.

use crate::game::input::Outcome;
use crate::game::levels::{Bonus, Brick, Level};
use crate::{BodyId, Checksum, Rng};

pub(super) const TICKS_PER_SECOND: u32 = 60;
pub(super) const DT: f32 = 1.0 / TICKS_PER_SECOND as f32;
const MAX_BALLS: usize = 16;
/// The bonuses that stay in force, in the order of their timers.
pub(super) const TIMED: [Bonus; 7] =
    [Bonus::Fast, Bonus::Slow, Bonus::Sticky, Bonus::Energy, Bonus::Floor, Bonus::Explosive, Bonus::Weapon];

/// Every time is in ticks, and counts down to 0 unless it says otherwise.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(super) struct State {
    pub rng: Rng,
    /// Where a restart goes back to, from 0.
    pub first_level: u32,
    /// From 0.
    pub level: u32,
    pub outcome: Outcome,
    pub paused: bool,
    pub score: u64,
    pub lives: u32,
    /// Of a ball that is neither fast nor slow, in pixels per second.
    pub speed: u32,
    /// Until a cleared level gives way to the next.
    pub intermission: u32,
    /// Until the weapon can fire again.
    pub reload: u32,
    pub timers: [u32; TIMED.len()],
    pub paddle: BodyId,
    pub paddle_width: u32,
    pub floor: Option<BodyId>,
    pub balls: [Option<Ball>; MAX_BALLS],
    pub cells: [[Cell; Level::COLUMNS]; Level::ROWS],
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(super) struct Ball {
    pub id: BodyId,
    /// Where the paddle holds it, from −1 at its left end to 1 at its right.
    pub grip: Option<f32>,
    /// Counts up, from when it last met the paddle or broke a brick.
    pub idle: u32,
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(super) struct Cell {
    /// The body and the symbol.
    pub brick: Option<(BodyId, char)>,
    /// Until the brick regains a hit.
    pub healing: u8,
    /// Until the cell explodes.
    pub fuse: u8,
    /// Whether its bonus has been dropped.
    pub looted: bool,
}

impl Cell {
    pub fn standing(&self) -> Option<(BodyId, Brick)> {
        let (id, symbol) = self.brick?;
        Some((id, Brick::from_symbol(symbol)?))
    }
}

impl State {
    pub fn cells(&self) -> &[Cell] {
        self.cells.as_flattened()
    }

    pub fn cell_mut(&mut self, cell: usize) -> &mut Cell {
        &mut self.cells.as_flattened_mut()[cell]
    }

    pub fn bricks_left(&self) -> usize {
        self.cells().iter().filter_map(|cell| cell.standing()?.1.hits()).count()
    }

    /// The balls, each with its place among them.
    pub fn balls(&self) -> impl Iterator<Item = (usize, Ball)> + use<> {
        self.balls.into_iter().enumerate().filter_map(|(place, ball)| Some((place, ball?)))
    }

    pub fn ball_mut(&mut self, id: BodyId) -> Option<&mut Ball> {
        self.balls.iter_mut().flatten().find(|ball| ball.id == id)
    }

    pub fn has(&self, bonus: Bonus) -> bool {
        TIMED.iter().zip(self.timers).any(|(&timed, ticks)| timed == bonus && ticks > 0)
    }

    pub fn set_timer(&mut self, bonus: Bonus, ticks: u32) {
        if let Some(index) = TIMED.iter().position(|&timed| timed == bonus) {
            self.timers[index] = ticks;
        }
    }

    pub fn add_score(&mut self, points: u32) {
        self.score = self.score.saturating_add(points.into());
    }

    pub fn checksum(&self) -> Checksum {
        let handle = |sum: Checksum, id: Option<BodyId>| sum.u64(id.map_or(u64::MAX, BodyId::to_bits));
        let (outcome, paused) = (self.outcome as u32, self.paused.into());
        let counts =
            [self.first_level, self.level, outcome, paused, self.lives, self.speed, self.paddle_width];
        let counts = counts.into_iter().chain([self.intermission, self.reload]).chain(self.timers);
        let sum =
            counts.map(u64::from).fold(Checksum::new().u64(self.rng.state()).u64(self.score), Checksum::u64);
        let sum = handle(handle(sum, Some(self.paddle)), self.floor);
        let sum = self.balls().fold(sum, |sum, (place, Ball { id, grip, idle })| {
            handle(sum.u64(place as u64), Some(id)).f32(grip.unwrap_or(f32::NAN)).u64(idle.into())
        });
        self.cells().iter().fold(sum, |sum, &Cell { brick, healing, fuse, looted }| {
            let (id, symbol) = brick.unzip();
            let rest =
                u32::from_le_bytes([symbol.map_or(0, |symbol| symbol as u8), healing, fuse, looted.into()]);
            handle(sum, id).u64(rest.into())
        })
    }
}
