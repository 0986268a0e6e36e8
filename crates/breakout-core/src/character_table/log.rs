//! The working memory of a character's move.

use alloc::vec::Vec;

use glam::DVec2;

use crate::body::Party;
use crate::event::Hit;

/// The lists of a character's move, kept so that the next allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct MoveLog {
    /// The straight stretches of the planned move and of its riders': the slot, the start and the path.
    pub legs: Vec<(u32, DVec2, DVec2)>,
    /// What it ran into, each with whether that counts as a hit.
    pub contacts: Vec<(Hit, bool)>,
    pub riders: Vec<Rider>,
    /// The characters whose moves wait for another's.
    pub waiting: Vec<u32>,
    /// What cannot be shoved: the bodies that are shoving, and those that have no room.
    pub unyielding: Vec<u32>,
    /// A body's slot for each time that a move which is under way has shoved it.
    pub shoved: Vec<u32>,
    pub turns: Vec<Turn>,
    /// The solids that its filter leaves out one by one.
    pub unseen: Vec<Party>,
}

/// How the last step turned a character, or a body that is attached to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub slot: u32,
    pub end: f64,
    pub by: f64,
}

/// A character that stands on the one that moves, or on another of its riders.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rider {
    pub slot: u32,
    pub carrier: u32,
    pub path: DVec2,
    /// The step whose platform moves it rides on that path, if it does.
    pub ridden_step: Option<u64>,
}

impl MoveLog {
    /// Forgets the last plan.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.legs.clear();
        self.contacts.clear();
        self.riders.clear();
    }
}
