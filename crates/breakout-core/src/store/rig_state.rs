//! A body's rig: its angle and spin, its parent and its rope. Only the bodies that have any of these have one.

use glam::{DVec2, Vec2};

use crate::body::{Tether, Turning};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rig {
    /// A child's angle and spin are relative to its parent.
    pub turning: Turning,
    /// The angle that the next step turns it to.
    pub target: Option<f32>,
    /// How far the last step turned it, and during a step how fast it turns.
    pub turned: f32,
    pub rate: f64,
    pub link: Option<Link>,
    pub rope: Option<Rope>,

    // The rest follows from the rigs of its family.
    /// The body at the top, and the next of those under that, by slot.
    pub root: u32,
    pub next: Option<u32>,
    /// Its angle in the world, with the cosine and sine of that, and its position from the root's.
    pub angle: f64,
    pub rotation: DVec2,
    pub arm: DVec2,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub parent: u32,
    /// In the parent's frame.
    pub offset: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rope {
    pub tether: Tether,
    /// What it bore in the last step.
    pub force: f32,
}

impl Rig {
    pub const NONE: Self = Self {
        turning: Turning::NONE,
        target: None,
        turned: 0.0,
        rate: 0.0,
        link: None,
        rope: None,
        root: 0,
        next: None,
        angle: 0.0,
        rotation: DVec2::X,
        arm: DVec2::ZERO,
    };
}
