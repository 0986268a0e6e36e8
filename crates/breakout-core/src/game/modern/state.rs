//! All of the modern game that is not in its world. It has a fixed size, so that restoring it allocates nothing.
//!
//! A snapshot stores these types as they are: to change one is to make a new version of that format.

use crate::game::input::Outcome;
use crate::game::levels::{Bonus, Brick, Level};
use crate::game::rules::Rules;
use crate::{BodyId, Checksum, Party, Rng};

pub(super) const TICKS_PER_SECOND: u32 = 60;
pub(super) const DT: f32 = 1.0 / TICKS_PER_SECOND as f32;
const MAX_BALLS: usize = 16;
/// The bonuses that stay in force, in the order of their timers.
const TIMED: [Bonus; 7] =
    [Bonus::Fast, Bonus::Slow, Bonus::Sticky, Bonus::Energy, Bonus::Floor, Bonus::Explosive, Bonus::Weapon];
const LATER_TIMED: [Bonus; 8] = [
    Bonus::GoldShower,
    Bonus::BonusMagnet,
    Bonus::PenaltyMagnet,
    Bonus::Frozen,
    Bonus::Darkness,
    Bonus::Chaos,
    Bonus::Ghost,
    Bonus::Weak,
];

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
    /// A game under the first rules has none. A snapshot stores it apart.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub later: Option<LaterState>,
}

/// What the second rules add.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(super) struct LaterState {
    pub timers: [u32; LATER_TIMED.len()],
    /// Until a ghost paddle vanishes, unless it moves.
    pub presence: u32,
    /// How many levels were skipped.
    pub skipped: u32,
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

    /// The cell and the brick that an event or a query names, unless it is no brick or has been dealt with.
    pub fn brick_of(&self, party: Party) -> Option<(usize, Brick)> {
        let cell = usize::try_from(party.user_data).ok()?;
        let (id, brick) = self.cells().get(cell)?.standing()?;
        (id == party.id).then_some((cell, brick))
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

    pub fn rules(&self) -> Rules {
        if self.later.is_some() { Rules::Second } else { Rules::First }
    }

    /// Each bonus that can be in force, with its ticks.
    pub fn timers(&self) -> impl Iterator<Item = (Bonus, u32)> + use<> {
        let later = self.later.into_iter().flat_map(|later| LATER_TIMED.into_iter().zip(later.timers));
        TIMED.into_iter().zip(self.timers).chain(later)
    }

    /// Gives each timer what `change` makes of its bonus and its ticks.
    pub fn change_timers(&mut self, change: impl Fn(Bonus, u32) -> u32) {
        let later = self.later.iter_mut().flat_map(|later| LATER_TIMED.into_iter().zip(&mut later.timers));
        TIMED
            .into_iter()
            .zip(&mut self.timers)
            .chain(later)
            .for_each(|(bonus, ticks)| *ticks = change(bonus, *ticks));
    }

    pub fn has(&self, bonus: Bonus) -> bool {
        self.timers().any(|(timed, ticks)| timed == bonus && ticks > 0)
    }

    pub fn has_vanished(&self) -> bool {
        self.has(Bonus::Ghost) && self.later.is_some_and(|later| later.presence == 0)
    }

    pub fn add_score(&mut self, points: u32) {
        self.score = self.score.saturating_add(points.into());
    }

    /// Only the first rules hash handles, which are the world's own affair.
    pub fn checksum(&self) -> Checksum {
        let bits = |id: BodyId| if self.later.is_some() { 0 } else { id.to_bits() };
        let handle = |sum: Checksum, id: Option<BodyId>| sum.u64(id.map_or(u64::MAX, bits));
        let later = self
            .later
            .iter()
            .flat_map(|later| later.timers.into_iter().chain([later.presence, later.skipped]));
        let (outcome, paused) = (self.outcome as u32, self.paused.into());
        let counts =
            [self.first_level, self.level, outcome, paused, self.lives, self.speed, self.paddle_width];
        let counts =
            counts.into_iter().chain([self.intermission, self.reload]).chain(self.timers).chain(later);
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
