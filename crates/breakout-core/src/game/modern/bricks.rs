//! Breaking, exploding, healing and growing bricks.

use super::bodies::{self, BALL_RADIUS, CELLS, cell_bounds, layer, neighbors};
use super::event::Event;
use super::state::{Cell, TICKS_PER_SECOND};
use super::table::{Table, area};
use crate::game::levels::{Bonus, Brick, BrickKind, Level};
use crate::game::rules::Rules;
use crate::{Party, Result, Shape, Vec2};

/// 150 ms.
pub(super) const FUSE_TICKS: u8 = 9;
pub(super) const HEALING_TICKS: u8 = 4 * TICKS_PER_SECOND as u8;
pub(super) const MOST_HEALED: u32 = 3;
const GROWN: &[u8] = b"FGHIJK";
/// What a gold shower drops.
const GOLD: char = '2';
const WEAK_MISSES_IN_100: u32 = 40;
const GAIN_PER_BRICK: u32 = 1;
/// Enough to make an overlap of a touch, in pixels.
const REACH: f32 = 0.5;

impl Table {
    pub(super) fn lay_bricks(&mut self) -> Result<()> {
        self.remove_all(layer::BRICKS)?;
        self.state.cells = Default::default();
        (0..CELLS).try_for_each(|cell| {
            self.lay(cell, self.level().brick(cell % Level::COLUMNS, cell / Level::COLUMNS))
        })
    }

    fn lay(&mut self, cell: usize, brick: Option<Brick>) -> Result<()> {
        if let Some(brick) = brick {
            let rules = self.state.rules();
            self.state.cell_mut(cell).brick =
                Some((self.world.add(bodies::brick(brick, cell, rules))?, brick.symbol()));
            if rules > Rules::First && brick.kind() == BrickKind::Healing && brick.hits() < Some(MOST_HEALED)
            {
                self.state.cell_mut(cell).healing = HEALING_TICKS;
            }
        }
        Ok(())
    }

    /// The world counts a shot's hit, and under the first rules a ball's. This does what else comes of it.
    pub(super) fn hit_brick(&mut self, target: Party, by: Party) -> Result<()> {
        let Some((cell, brick)) = self.state.brick_of(target) else { return Ok(()) };
        let is_ball = self.state.ball_mut(by.id).is_some() && brick.hits().is_some();
        if is_ball && self.state.has(Bonus::Weak) && self.state.rng.below(100) < WEAK_MISSES_IN_100 {
            return Ok(());
        }
        if is_ball && self.state.has(Bonus::Explosive) {
            self.credit(by.id);
            return self.blow_up(target);
        }
        if brick.kind() == BrickKind::Healing {
            self.state.cell_mut(cell).healing = HEALING_TICKS;
        }
        if is_ball && self.state.rules() > Rules::First { self.wear(target, by) } else { Ok(()) }
    }

    fn wear(&mut self, target: Party, ball: Party) -> Result<()> {
        // A shot may have broken it later in the same step.
        if let Some(hits @ 2..) = self.world.body(target.id).ok().and_then(|brick| brick.hits()) {
            return self.world.edit(target.id, |brick| brick.hits(hits - 1));
        }
        self.credit(ball.id);
        self.destroy(target)
    }

    fn blow_up(&mut self, target: Party) -> Result<()> {
        if let Some((cell, _)) = self.state.brick_of(target).filter(|(_, brick)| brick.hits().is_some()) {
            self.state.cell_mut(cell).fuse = FUSE_TICKS;
        }
        self.destroy(target)
    }

    /// Ends a brick, whether or not the world has already broken it.
    pub(super) fn destroy(&mut self, target: Party) -> Result<()> {
        let Some((cell, brick)) = self.state.brick_of(target) else { return Ok(()) };
        if self.world.contains(target.id) {
            self.world.remove(target.id)?;
        }
        let before = self.state.cells()[cell];
        let fuse = if brick.kind() == BrickKind::Explosive { FUSE_TICKS } else { before.fuse };
        *self.state.cell_mut(cell) = Cell { brick: None, healing: 0, fuse, looted: true };
        self.state.add_score(brick.score());
        self.gain_speed(GAIN_PER_BRICK);
        let bounds = cell_bounds(cell);
        self.events.push(Event::BrickBroken { brick, bounds });

        let bonus = self.level().bonus_symbol(cell % Level::COLUMNS, cell / Level::COLUMNS);
        let has_gold = self.state.has(Bonus::GoldShower) && self.bodies_on(layer::DROP).count() < CELLS;
        if let Some(symbol) = bonus.filter(|_| !before.looted).or(has_gold.then_some(GOLD)) {
            self.world.add(bodies::drop(symbol).at(bounds.center()))?;
        }
        if brick.kind() == BrickKind::Growing {
            neighbors(cell).try_for_each(|cell| self.grow(cell))
        } else {
            Ok(())
        }
    }

    fn grow(&mut self, cell: usize) -> Result<()> {
        let bounds = cell_bounds(cell).grown(REACH);
        if self.state.cells()[cell].brick.is_some()
            || self.for_each_overlap(area(bounds), layer::BALL, |_, _| Ok(()))?
        {
            return Ok(());
        }
        self.remove_within(bounds, layer::SHOT)?;
        let symbol = GROWN[self.state.rng.below(GROWN.len() as u32) as usize];
        self.lay(cell, Brick::from_symbol(symbol.into()))
    }

    /// Destroys what the energy balls have passed through in the last step, under the first rules.
    pub(super) fn burn_through_bricks(&mut self) -> Result<()> {
        let end: fn(&mut Self, Party) -> Result<()> =
            if self.state.has(Bonus::Explosive) { Self::blow_up } else { Self::destroy };
        for (_, ball) in self.state.balls() {
            let body = self.world.body(ball.id)?;
            let path = Shape::capsule(body.interpolated(0.0) - body.position(), Vec2::ZERO, BALL_RADIUS);
            if self.for_each_overlap((path, body.position()), layer::BREAKABLE | layer::ARMORED, end)? {
                self.credit(ball.id);
            }
        }
        Ok(())
    }

    pub(super) fn burn_fuses_and_heal(&mut self) -> Result<()> {
        let runs_out = |ticks: &mut u8| core::mem::replace(ticks, ticks.saturating_sub(1)) == 1;
        // Every fuse burns before any explodes, or one lit by an earlier cell would lose a tick.
        let due: [bool; CELLS] = core::array::from_fn(|cell| runs_out(&mut self.state.cell_mut(cell).fuse));
        for (cell, explodes) in due.into_iter().enumerate() {
            if explodes {
                self.explode(cell)?;
            }
            if runs_out(&mut self.state.cell_mut(cell).healing) {
                self.heal(cell)?;
            }
        }
        Ok(())
    }

    fn explode(&mut self, cell: usize) -> Result<()> {
        let bounds = cell_bounds(cell);
        self.events.push(Event::Exploded { center: bounds.center() });
        self.for_each_overlap(area(bounds.grown(REACH)), layer::BREAKABLE, Self::destroy).map(drop)
    }

    fn heal(&mut self, cell: usize) -> Result<()> {
        let Some((id, _)) = self.state.cells()[cell].brick else { return Ok(()) };
        let hits = self.world.body(id)?.hits().map_or(MOST_HEALED, |hits| (hits + 1).min(MOST_HEALED));
        if hits < MOST_HEALED {
            self.state.cell_mut(cell).healing = HEALING_TICKS;
        }
        self.world.edit(id, |brick| brick.hits(hits))
    }
}
