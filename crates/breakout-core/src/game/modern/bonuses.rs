//! Catching bonuses, and letting them run out.

use alloc::vec::Vec;

use super::bodies::{self, PIT, layer};
use super::event::Event;
use super::paddle::WIDTH_STEP;
use super::state::{DT, TICKS_PER_SECOND};
use super::table::Table;
use crate::game::levels::Bonus;
use crate::game::rules::Rules;
use crate::{BodyId, BodyRef, Result, Vec2};

pub(super) const MAX_LIVES: u32 = 9;
/// Times add up to at most ten minutes.
pub(super) const MAX_TICKS: u32 = 600 * TICKS_PER_SECOND;
const MORE_TICKS: u32 = 7 * TICKS_PER_SECOND;
/// How fast a magnet draws a drop sideways, in pixels per second.
const MAGNET_SPEED: f32 = 110.0;

/// What a falling body would give.
pub(super) fn bonus_of(drop: BodyRef<'_>) -> Option<Bonus> {
    Bonus::from_symbol(u8::try_from(drop.user_data()).ok()?.into()).filter(|_| drop.layer() == layer::DROP)
}

/// The bonus that this one ends.
fn rival(bonus: Bonus, rules: Rules) -> Option<Bonus> {
    let pairs = [
        [Bonus::Fast, Bonus::Slow],
        [Bonus::Energy, Bonus::Explosive],
        [Bonus::BonusMagnet, Bonus::PenaltyMagnet],
    ];
    let pair = pairs[..if rules == Rules::First { 1 } else { pairs.len() }]
        .iter()
        .find(|pair| pair.contains(&bonus))?;
    Some(pair[usize::from(pair[0] == bonus)])
}

impl Table {
    pub(super) fn catch(&mut self, drop: BodyId) -> Result<()> {
        let Some((bonus, position)) = self.take_drop(drop)? else { return Ok(()) };
        self.events.push(Event::BonusCaught { bonus, position });
        if bonus == Bonus::Joker { self.play_joker() } else { self.grant(bonus, 1) }
    }

    /// Removes a drop, if it is still there, and tells what it gives and where it was.
    fn take_drop(&mut self, drop: BodyId) -> Result<Option<(Bonus, Vec2)>> {
        let Ok(body) = self.world.body(drop) else { return Ok(None) };
        let (Some(bonus), position, rules) = (bonus_of(body), body.position(), self.state.rules()) else {
            return Ok(None);
        };
        self.world.remove(drop)?;
        Ok(Some((
            if bonus == Bonus::Random { Bonus::draw(&mut self.state.rng, rules) } else { bonus },
            position,
        )))
    }

    fn play_joker(&mut self) -> Result<()> {
        let drops: Vec<BodyId> = self.bodies_on(layer::DROP).map(|body| body.id()).collect();
        let mut taken: Vec<(Bonus, Vec2)> =
            drops.into_iter().filter_map(|drop| self.take_drop(drop).transpose()).collect::<Result<_>>()?;
        // A reset must not undo the others, and more time should count for them.
        taken.sort_by_key(|&(bonus, _)| (bonus != Bonus::Reset, bonus == Bonus::MoreTime));
        for (bonus, position) in taken.into_iter().filter(|(bonus, _)| !bonus.is_penalty()) {
            self.events.push(Event::BonusCaught { bonus, position });
            self.grant(bonus, 2)?;
        }
        Ok(())
    }

    /// Its points and its time count `times` over.
    fn grant(&mut self, bonus: Bonus, times: u32) -> Result<()> {
        let (rules, granted) = (self.state.rules(), times * bonus.seconds().unwrap_or(0) * TICKS_PER_SECOND);
        self.retime(|timed, ticks| match bonus {
            _ if timed == bonus && rules == Rules::First => granted,
            _ if timed == bonus => (ticks + granted).min(MAX_TICKS),
            _ if Some(timed) == rival(bonus, rules) => 0,
            Bonus::MoreTime if ticks > 0 => (ticks + times * MORE_TICKS).min(MAX_TICKS),
            Bonus::Reset => 0,
            _ => ticks,
        })?;
        match bonus {
            Bonus::Points(points) => self.state.add_score(times * points),
            Bonus::ExtraLife => self.state.lives = (self.state.lives + 1).min(MAX_LIVES),
            Bonus::ExtraBall if self.state.intermission == 0 => {
                if let Some(ball) = self.serve()? {
                    self.release(ball)?;
                }
            }
            Bonus::Longer => self.place_paddle(self.state.paddle_width + WIDTH_STEP, self.paddle_x()?)?,
            Bonus::Shorter => self.place_paddle(self.state.paddle_width - WIDTH_STEP, self.paddle_x()?)?,
            Bonus::Floor if self.state.floor.is_none() => {
                self.state.floor = Some(self.world.add(bodies::floor())?)
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn age_bonuses(&mut self) -> Result<()> {
        self.remove_within(PIT, layer::DROP)?;
        self.retime(|_, ticks| ticks.saturating_sub(1))
    }

    /// Changes the timers, and clears away what has ended.
    pub(super) fn retime(&mut self, change: impl Fn(Bonus, u32) -> u32) -> Result<()> {
        let was_sticky = self.state.has(Bonus::Sticky);
        self.state.change_timers(change);
        if was_sticky && !self.state.has(Bonus::Sticky) {
            self.release_all()?;
        }
        let is_spent = !self.state.has(Bonus::Floor);
        self.state.floor.take_if(|_| is_spent).map_or(Ok(()), |floor| self.world.remove(floor))
    }

    /// Sends each drop toward `paddle_x` if a magnet draws it, and straight down if none does.
    pub(super) fn steer_drops(&mut self, paddle_x: f32) -> Result<()> {
        let magnets = [Bonus::BonusMagnet, Bonus::PenaltyMagnet].map(|magnet| self.state.has(magnet));
        let steered =
            |drop: BodyRef<'_>| {
                let pull = ((paddle_x - drop.position().x) / DT).clamp(-MAGNET_SPEED, MAGNET_SPEED);
                let velocity = drop
                    .velocity()
                    .with_x(if magnets[usize::from(bonus_of(drop)?.is_penalty())] { pull } else { 0.0 });
                (velocity != drop.velocity()).then_some((drop.id(), velocity))
            };
        while let Some((drop, velocity)) = { self.bodies_on(layer::DROP).find_map(steered) } {
            self.world.set_velocity(drop, velocity)?;
        }
        Ok(())
    }
}
