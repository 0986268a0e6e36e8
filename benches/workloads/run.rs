//! What an engine's adapter provides, and how it is driven.

use std::hint::black_box;

use breakout_core::Vec2;

/// Work that an engine has set up, ready to be timed.
pub trait Run {
    /// Takes that many steps, or goes that many times through the queries.
    fn passes(&mut self, count: u64);

    /// What came of the work, for checking.
    fn outcome(&mut self) -> Outcome;

    /// As [`Simulation::rotations`].
    fn rotations(&self) -> Vec<Rotation> {
        Vec::new()
    }

    /// As [`Simulation::asleep`].
    fn asleep(&self) -> usize {
        0
    }

    /// As [`Simulation::bar_angles`].
    fn bar_angles(&self) -> Vec<f32> {
        Vec::new()
    }

    /// As [`Simulation::stalls`].
    fn stalls(&self) -> usize {
        0
    }
}

#[derive(Debug, PartialEq)]
pub enum Outcome {
    States(Vec<State>),
    Answers(Vec<Answer>),
    /// Whether a restore undid the steps since the save.
    Restored(bool),
}

/// A moving body, now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    pub at: Vec2,
    pub velocity: Vec2,
}

#[derive(Clone, Copy)]
pub struct Rotation {
    pub angle: f32,
    pub spin: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Miss,
    Hit {
        fraction: f32,
        normal: Option<Vec2>,
    },
    /// How many blocks were found, and the sum of their places in the list.
    Found {
        count: usize,
        sum: u64,
    },
}

/// An engine's world.
pub trait Simulation {
    fn step(&mut self);

    /// The movers, in the order of the scene.
    fn states(&self) -> Vec<State>;

    /// The same movers' rotations, in a scene where they tumble.
    fn rotations(&self) -> Vec<Rotation> {
        Vec::new()
    }

    /// How many of those are asleep.
    fn asleep(&self) -> usize {
        0
    }

    /// The angles of the scene's bars, or of its drum. Engines differ in how they add up a spin.
    fn bar_angles(&self) -> Vec<f32> {
        Vec::new()
    }

    /// How often a body has lost its motion to overload. Only breakout-core reports that.
    fn stalls(&self) -> usize {
        0
    }
}

/// A world that can go back.
pub trait Rewind: Simulation {
    fn save(&mut self);

    fn restore(&mut self);
}

pub fn stepping(simulation: impl Simulation + 'static) -> Box<dyn Run> {
    Box::new(Stepping(simulation))
}

/// Saves and restores a world that has run for a second, so that it has its contacts.
pub fn rewinding(mut world: impl Rewind + 'static) -> Box<dyn Run> {
    (0..60).for_each(|_| world.step());
    Box::new(Rewinding(world))
}

pub fn asking<Query: 'static>(
    queries: impl IntoIterator<Item = Query>,
    ask: impl FnMut(&Query) -> Answer + 'static,
) -> Box<dyn Run> {
    Box::new(Asking { queries: queries.into_iter().collect(), ask })
}

struct Stepping<World>(World);

impl<World: Simulation> Run for Stepping<World> {
    fn passes(&mut self, count: u64) {
        (0..count).for_each(|_| self.0.step());
    }

    fn outcome(&mut self) -> Outcome {
        Outcome::States(self.0.states())
    }

    fn rotations(&self) -> Vec<Rotation> {
        self.0.rotations()
    }

    fn asleep(&self) -> usize {
        self.0.asleep()
    }

    fn bar_angles(&self) -> Vec<f32> {
        self.0.bar_angles()
    }

    fn stalls(&self) -> usize {
        self.0.stalls()
    }
}

struct Rewinding<World>(World);

impl<World: Rewind> Run for Rewinding<World> {
    fn passes(&mut self, count: u64) {
        for _ in 0..count {
            black_box(&mut self.0).save();
            black_box(&mut self.0).restore();
        }
    }

    fn outcome(&mut self) -> Outcome {
        let before = self.0.states();
        self.0.save();
        self.0.step();
        let has_moved = self.0.states() != before;
        self.0.restore();
        Outcome::Restored(has_moved && self.0.states() == before)
    }
}

struct Asking<Query, Ask> {
    queries: Vec<Query>,
    ask: Ask,
}

impl<Query, Ask: FnMut(&Query) -> Answer> Run for Asking<Query, Ask> {
    fn passes(&mut self, count: u64) {
        for _ in 0..count {
            for query in black_box(&self.queries) {
                black_box((self.ask)(query));
            }
        }
    }

    fn outcome(&mut self) -> Outcome {
        Outcome::Answers(self.queries.iter().map(&mut self.ask).collect())
    }
}
