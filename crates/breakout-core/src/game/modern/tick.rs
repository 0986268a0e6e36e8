//! The order of a tick, and the course of a game through its lives and levels.

use super::balls::SPEEDS;
use super::bodies::{self, FIELD, layer};
use super::event::Event;
use super::paddle::USUAL_WIDTH;
use super::state::{DT, LaterState, State, TICKS_PER_SECOND};
use super::table::Table;
use crate::game::input::{Input, Outcome};
use crate::game::levels::{Bonus, BrickKind, LevelSet};
use crate::game::rules::Rules;
use crate::{Event as WorldEvent, Result, Rng, World};

const LIVES: u32 = 3;
pub(super) const INTERMISSION_TICKS: u32 = TICKS_PER_SECOND;
const GAIN_PER_LEVEL: u32 = 10;
const LEVELS_THAT_GAIN: u32 = 7;

impl Table {
    pub(super) fn start(levels: &LevelSet, first_level: u32, seed: u64, rules: Rules) -> Result<Self> {
        let mut world = World::new();
        bodies::surroundings().into_iter().try_for_each(|body| world.add(body).map(drop))?;
        let state = State {
            rng: Rng::new(seed),
            first_level,
            level: first_level,
            outcome: Outcome::Playing,
            paused: false,
            score: 0,
            lives: LIVES,
            speed: *SPEEDS.start(),
            intermission: 0,
            reload: 0,
            timers: Default::default(),
            paddle: world.add(bodies::paddle(USUAL_WIDTH as f32, FIELD.center().x))?,
            paddle_width: USUAL_WIDTH,
            floor: None,
            balls: Default::default(),
            cells: Default::default(),
            later: (rules > Rules::First).then(LaterState::default),
        };
        let mut table = Self::new(levels.under(rules), world, state);
        table.start_level(first_level)?;
        table.events.clear();
        Ok(table)
    }

    pub(super) fn tick(&mut self, input: Input) -> Result<()> {
        self.events.clear();
        if input.restart {
            return self.restart();
        }
        if self.state.outcome == Outcome::Lost && self.state.later.is_some() {
            self.state.intermission = self.state.intermission.saturating_sub(1);
            if input.launch && self.state.intermission == 0 {
                return self.start_afresh(self.state.level);
            }
        }
        if self.state.outcome != Outcome::Playing {
            return Ok(());
        }
        self.state.paused ^= input.pause;
        match (self.state.paused, input.skip) {
            (true, _) => Ok(()),
            (false, true) => self.skip(),
            (false, false) => self.play(input).and_then(|()| self.judge()),
        }
    }

    fn play(&mut self, input: Input) -> Result<()> {
        self.age_bonuses()?;
        self.burn_fuses_and_heal()?;
        self.work_weapon(input.launch)?;
        if input.launch {
            self.release_all()?;
        }
        let paddle_x = self.steer_paddle(input)?;
        self.ready_balls(paddle_x)?;
        let (has_energy, is_later) = (self.state.has(Bonus::Energy), self.state.later.is_some());

        if is_later {
            self.steer_drops(paddle_x)?;
            self.world.step_with(DT, |contact| self.state.respond(contact))?;
        } else {
            self.world.step(DT)?;
        }

        self.world.events().try_for_each(|event| self.answer(event, has_energy && is_later))?;
        if has_energy && !is_later {
            self.burn_through_bricks()?;
        }
        self.pace_balls()
    }

    fn answer(&mut self, event: WorldEvent, had_energy: bool) -> Result<()> {
        match event {
            WorldEvent::Hit(hit) if had_energy && self.state.is_burnable(hit.a, hit.b) => {
                self.credit(hit.a.id);
                self.destroy(hit.b)
            }
            WorldEvent::Hit(hit) => {
                let kind = self.state.brick_of(hit.b).map(|(_, brick)| brick.kind());
                let is_chaotic =
                    kind.is_some_and(|kind| kind == BrickKind::Chaotic || self.state.has(Bonus::Chaos));
                self.redirect(hit, is_chaotic)?;
                self.hit_brick(hit.b, hit.a)
            }
            WorldEvent::Broken(broken) => {
                self.credit(broken.by.id);
                self.destroy(broken.body)
            }
            WorldEvent::Entered(crossing) if crossing.body.id == self.state.paddle => {
                self.catch(crossing.sensor.id)
            }
            WorldEvent::Entered(crossing) => self.lose_ball(crossing.body.id),
            _ => Ok(()),
        }
    }

    /// Sees whether the level is cleared, or a life lost.
    fn judge(&mut self) -> Result<()> {
        if self.state.intermission > 0 {
            self.state.intermission -= 1;
            if self.state.intermission == 0 {
                self.next_level()?;
            }
        } else if self.state.bricks_left() == 0 {
            self.state.intermission = INTERMISSION_TICKS;
            self.take_away(layer::SHOT)?;
        } else if self.state.balls().next().is_none() {
            self.events.push(Event::LifeLost);
            self.state.lives -= 1;
            if self.state.lives == 0 { self.end(Outcome::Lost)? } else { self.start_life()? }
        }
        Ok(())
    }

    fn skip(&mut self) -> Result<()> {
        if let Some(later) = &mut self.state.later {
            later.skipped += u32::from(self.state.intermission == 0);
        }
        self.next_level()
    }

    fn restart(&mut self) -> Result<()> {
        self.state.later.iter_mut().for_each(|later| later.skipped = 0);
        self.start_afresh(self.state.first_level)
    }

    fn start_afresh(&mut self, level: u32) -> Result<()> {
        (self.state.outcome, self.state.paused) = (Outcome::Playing, false);
        (self.state.score, self.state.lives) = (0, LIVES);
        self.place_paddle(USUAL_WIDTH, FIELD.center().x)?;
        self.start_level(level)
    }

    fn next_level(&mut self) -> Result<()> {
        let next = self.state.level + 1;
        if (next as usize) < self.levels.levels().len() {
            self.start_level(next)
        } else {
            self.end(if self.state.later.is_some_and(|later| later.skipped > 0) {
                Outcome::Finished
            } else {
                Outcome::Won
            })
        }
    }

    fn start_level(&mut self, level: u32) -> Result<()> {
        (self.state.level, self.state.intermission) = (level, 0);
        self.events.push(Event::LevelStarted);
        self.lay_bricks()?;
        self.start_life()
    }

    fn start_life(&mut self) -> Result<()> {
        self.take_away(layer::SHOT | layer::DROP)?;
        self.state.speed = SPEEDS.start() + GAIN_PER_LEVEL * self.state.level.min(LEVELS_THAT_GAIN);
        self.place_paddle(USUAL_WIDTH, self.paddle_x()?)?;
        self.serve().map(drop)
    }

    fn end(&mut self, outcome: Outcome) -> Result<()> {
        self.state.outcome = outcome;
        if self.state.later.is_some() {
            // A player who was still firing must get to see it.
            self.state.intermission = INTERMISSION_TICKS;
        }
        self.take_away(layer::SHOT | layer::DROP)
    }

    /// Removes the balls, the bonuses in force, and all that is on `layers`.
    fn take_away(&mut self, layers: u32) -> Result<()> {
        self.state.balls = Default::default();
        self.remove_all(layer::BALL | layers)?;
        self.retime(|_, _| 0)
    }
}
