//! Catching bonuses, and letting them run out.

use super::bodies::{self, PIT, layer};
use super::event::Event;
use super::paddle::WIDTH_STEP;
use super::state::TICKS_PER_SECOND;
use super::table::Table;
use crate::game::levels::Bonus;
use crate::{BodyRef, Party, Result};

pub(super) const MAX_LIVES: u32 = 9;

/// What a falling body would give.
pub(super) fn bonus_of(drop: BodyRef<'_>) -> Option<Bonus> {
    Bonus::from_symbol(u8::try_from(drop.user_data()).ok()?.into()).filter(|_| drop.layer() == layer::DROP)
}

impl Table {
    pub(super) fn catch(&mut self, drop: Party) -> Result<()> {
        let Ok(body) = self.world.body(drop.id) else { return Ok(()) };
        let (Some(bonus), position) = (bonus_of(body), body.position()) else { return Ok(()) };
        self.world.remove(drop.id)?;
        let bonus = if bonus == Bonus::Random { Bonus::draw(&mut self.state.rng) } else { bonus };
        self.events.push(Event::BonusCaught { bonus, position });
        self.grant(bonus)
    }

    fn grant(&mut self, bonus: Bonus) -> Result<()> {
        self.state.set_timer(bonus, bonus.seconds().unwrap_or(0) * TICKS_PER_SECOND);
        match bonus {
            Bonus::Points(points) => self.state.add_score(points),
            Bonus::ExtraLife => self.state.lives = (self.state.lives + 1).min(MAX_LIVES),
            Bonus::ExtraBall if self.state.intermission == 0 => {
                if let Some(ball) = self.serve()? {
                    self.release(ball)?;
                }
            }
            Bonus::Longer => self.place_paddle(self.state.paddle_width + WIDTH_STEP, self.paddle_x()?)?,
            Bonus::Shorter => self.place_paddle(self.state.paddle_width - WIDTH_STEP, self.paddle_x()?)?,
            Bonus::Fast => self.state.set_timer(Bonus::Slow, 0),
            Bonus::Slow => self.state.set_timer(Bonus::Fast, 0),
            Bonus::Floor if self.state.floor.is_none() => {
                self.state.floor = Some(self.world.add(bodies::floor())?)
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn age_bonuses(&mut self) -> Result<()> {
        self.remove_within(PIT, layer::DROP)?;
        let was_sticky = self.state.has(Bonus::Sticky);
        self.state.timers = self.state.timers.map(|ticks| ticks.saturating_sub(1));
        if was_sticky && !self.state.has(Bonus::Sticky) {
            self.release_all()?;
        }
        self.remove_spent_floor()
    }

    pub(super) fn end_bonuses(&mut self) -> Result<()> {
        self.state.timers = Default::default();
        self.remove_spent_floor()
    }

    fn remove_spent_floor(&mut self) -> Result<()> {
        let is_spent = !self.state.has(Bonus::Floor);
        self.state.floor.take_if(|_| is_spent).map_or(Ok(()), |floor| self.world.remove(floor))
    }
}
