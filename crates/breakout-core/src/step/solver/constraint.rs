//! A contact as the solver has it: rows of a normal, a tangent and their levers.

use glam::{DVec2, Vec4};

use crate::body::Key;
use crate::math::{Twist, max, min};

/// The node that stands for every fixed and kinematic body. It has no velocity, and nothing gives it one.
pub(super) const FIRM: u32 = 0;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Is: u16 {
        /// Otherwise its two bodies only overlap. They are shifted apart, and keep their velocities.
        const LASTING = 1;
        const TOUCHING = 1 << 1;
        /// It was not lasting before this step.
        const NEW = 1 << 2;
        /// A hook has set its friction.
        const ANSWERED = 1 << 3;
        /// It bears a weight squarely, in a stack.
        const UPRIGHT = 1 << 4;
        /// It was taken from an impact, so if it presses it is a hit.
        const ARRIVING = 1 << 5;
        /// It has given way in a crush.
        const CRUSHED = 1 << 6;
        /// The game's turn presses on it, or would if it had room.
        const TURNED_INTO = 1 << 7;
        /// It is solved with a mechanism's joints, and not by the passes.
        const DIRECT = 1 << 8;
        /// It is no contact, but holds a character to its line.
        const BRACE = 1 << 9;
    }
}

/// The normal points from the node `b` to the node `a`. Speeds are over the whole step, and where there are two points, those
/// here are the first's. The order of the fields lets four be loaded at once.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Constraint {
    pub normal: DVec2,
    /// How fast the nodes may close: their gap, less what kinematic bodies and the game's turns close.
    pub room: f64,
    /// How fast those, and belts, slide the surface of `b` along that of `a`.
    pub slip: f64,
    pub a: u32,
    pub b: u32,
    /// The two solids: the one of `a`, which may be attached to it, and the other.
    pub slot: u32,
    pub other: Key,
    /// The place of its levers, or one past any.
    pub levers: u32,
    /// As [`Contact::forces`](crate::contact::Contact::forces). They start as the last step's.
    pub impulses: [f32; 4],
    pub friction: f32,
    /// How fast their paths must part to end their overlap exactly, and how fast the passes part them.
    pub overlap_speed: f32,
    pub parting_speed: f32,
    /// What of `room` the passes leave open, so that a heap does not fall into each hair of a gap, or so that a
    /// pair rebounds.
    pub hair: f32,
    pub flags: Is,
}

/// What a constraint has as well, if a body turns at it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Levers {
    /// For `a` and `b`: the lever of the normal at each point, and that of the tangent.
    pub arms: [[f32; 3]; 2],
    /// For `a` and `b`: how fast the game's turn of it closes each point. Against something firm, that is not in `room`.
    pub turns: [[f32; 2]; 2],
    /// The second point's.
    pub room: f64,
    pub parting_speed: f32,
    pub hair: f32,
    pub has_two_points: bool,
    /// The torque that resists rolling, over the force that presses.
    pub resistance: f32,
}

impl Constraint {
    /// Far above any real speed or impulse, and far enough below the range of `f32` for sums and products of them.
    pub const HUGE: f32 = 1e24;

    #[inline(always)]
    pub fn bounded(value: f64) -> f32 {
        min(max(value as f32, -Self::HUGE), Self::HUGE) + 0.0
    }

    /// The same for four numbers at once.
    #[inline(always)]
    pub fn all_bounded(values: Vec4) -> Vec4 {
        values.max(Vec4::splat(-Self::HUGE)).min(Vec4::splat(Self::HUGE)) + 0.0
    }

    #[inline(always)]
    pub fn is(&self, flags: Is) -> bool {
        self.flags.intersects(flags)
    }

    #[inline(always)]
    pub fn is_firm(&self) -> bool {
        self.b == FIRM
    }

    #[inline(always)]
    pub fn is_pressing(&self) -> bool {
        self.impulses[0] + self.impulses[1] > 0.0
    }

    /// With these motions of its nodes: how much faster than it may it closes at each of its points, and how fast it slides.
    #[inline(always)]
    pub fn speeds(&self, levers: Option<&Levers>, [a, b]: [Twist; 2]) -> ([f64; 2], f64) {
        let relative = b.linear - a.linear;
        let (closing, sliding) = (relative.dot(self.normal), relative.dot(self.normal.perp()) + self.slip);
        let Some(levers) = levers else { return ([closing - self.room; 2], sliding) };
        let turning =
            |row: usize| b.spin * f64::from(levers.arms[1][row]) - a.spin * f64::from(levers.arms[0][row]);
        ([closing + turning(0) - self.room, closing + turning(1) - levers.room], sliding + turning(2))
    }

    pub fn release(&mut self) {
        self.impulses = [0.0; 4];
    }
}
