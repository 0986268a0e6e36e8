//! The rules: shots, the score, and going from level to level.

use breakout_core::Result;
use breakout_minifb::{Input, Key};

use crate::block::Material;
use crate::field::Field;
use crate::levels::LEVELS;
use crate::sling::{SLING, Sling};

const RELOAD_TICKS: u64 = 60;
/// How long the last shot may take to do its work, if the field does not come to rest sooner.
const LAST_SHOT_TICKS: u64 = 600;
/// How long the player watches the ruins before a level ends.
const ENDING_TICKS: u64 = 90;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost,
}

pub struct Siege {
    pub level: usize,
    pub field: Field,
    pub sling: Sling,
    pub shots_left: u32,
    /// The step of this level in which the sling last shot.
    pub shot_at: Option<u64>,
    ticks_decided: u64,
    /// Of the levels that were won, and of this one.
    scores: [u64; 2],
    pub shots: u64,
    pub broken: u64,
    pub won: u64,
}

impl Siege {
    pub fn new(level: usize) -> Result<Self> {
        Ok(Self {
            level,
            field: Field::new(&LEVELS[level])?,
            sling: Sling::new(),
            shots_left: LEVELS[level].shots,
            shot_at: None,
            ticks_decided: 0,
            scores: [0; 2],
            shots: 0,
            broken: 0,
            won: 0,
        })
    }

    pub fn score(&self) -> u64 {
        self.scores.iter().sum()
    }

    pub fn ticks_since_shot(&self) -> Option<u64> {
        self.shot_at.map(|step| self.field.world.steps() - step)
    }

    pub fn is_loaded(&self) -> bool {
        self.shots_left > 0
            && self.has_guards()
            && self.ticks_since_shot().is_none_or(|ticks| ticks >= RELOAD_TICKS)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        (self.ticks_decided >= ENDING_TICKS).then_some(if self.has_guards() {
            Outcome::Lost
        } else {
            Outcome::Won
        })
    }

    pub fn is_complete(&self) -> bool {
        self.outcome() == Some(Outcome::Won) && self.level + 1 == LEVELS.len()
    }

    pub fn play(&mut self, input: &Input, dt: f32) -> Result<()> {
        let goes_on = (input.is_pressed(Key::Space) || input.is_pressed(Key::Click)) && !self.is_complete();
        match self.outcome() {
            Some(Outcome::Lost) if goes_on => return self.open(self.level),
            Some(Outcome::Won) if goes_on => return self.open(self.level + 1),
            _ if input.is_pressed(Key::Next) => return self.open((self.level + 1) % LEVELS.len()),
            _ => {}
        }
        if self.sling.aim(input, dt) && self.is_loaded() {
            self.field.shoot(SLING, self.sling.velocity())?;
            self.shot_at = Some(self.field.world.steps());
            self.shots_left -= 1;
            self.shots += 1;
        }
        let had_guards = self.has_guards();
        for block in self.field.step(dt)? {
            self.broken += 1;
            self.scores[1] += if block.material == Material::Guard { 500 } else { 50 };
        }
        if had_guards && !self.has_guards() {
            self.won += 1;
            self.scores[1] += 1000 * u64::from(self.shots_left);
        }
        let is_spent = self.shots_left == 0
            && (self.field.is_at_rest() || self.ticks_since_shot() > Some(LAST_SHOT_TICKS));
        self.ticks_decided += u64::from(is_spent || !self.has_guards());
        Ok(())
    }

    fn has_guards(&self) -> bool {
        self.field.guards().next().is_some()
    }

    fn open(&mut self, level: usize) -> Result<()> {
        let kept = if self.has_guards() { self.scores[0] } else { self.score() };
        *self = Self {
            scores: [kept, 0],
            shots: self.shots,
            broken: self.broken,
            won: self.won,
            ..Self::new(level)?
        };
        Ok(())
    }
}
