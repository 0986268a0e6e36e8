//! The bodies and contacts that the solver has in one step.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use crate::body::Key;
use crate::math::tuning::{CONTACTS_PER_BODY, PARALLEL};
use crate::math::{max, max_norm, min};
use crate::memory::make_room;

/// The node that stands for every fixed and kinematic body. It has no velocity, and nothing gives it one.
pub(super) const FIRM: u32 = 0;

/// The bits of [`Node::marks`].
pub(super) mod mark {
    // What the last step, and the game since, have left it as.
    /// It is in lasting contact with something.
    pub const LEANING: u16 = 1;
    /// It is in lasting contact with a dynamic body.
    pub const CROWDED: u16 = 1 << 1;
    /// It overlaps a dynamic body, or was shifted away from one.
    pub const PARTING: u16 = 1 << 2;
    pub const STEERED: u16 = 1 << 3;
    pub const ONE_WAY: u16 = 1 << 4;
    /// It is on its way to sleep.
    pub const CALM: u16 = 1 << 5;
    /// It was in the graph from the start, and its proxy has a margin.
    pub const SEED: u16 = 1 << 6;
    /// It has solids attached, a rope, a belt or rules, or passes through something, so its contacts take no fast path.
    pub const RIGGED: u16 = 1 << 7;

    // What this step finds.
    /// It overlaps a body by more than bodies in a crowd do.
    pub const DEEP: u16 = 1 << 8;
    /// Something that only a sweep can keep it out of is within its margin.
    pub const EXPOSED: u16 = 1 << 9;
    /// It presses on a dynamic body.
    pub const PRESSED: u16 = 1 << 10;
    /// It presses on something at a slant to its weight, where the solution is only nearly exact.
    pub const SLANTED: u16 = 1 << 11;
    /// Its weight rests on something firm, directly or through a stack.
    pub const SUPPORTED: u16 = 1 << 12;
    /// It presses on something firm, it touches a kinematic body that moves, or it lands from across a gap.
    pub const GROUNDED: u16 = 1 << 13;
    pub const DRIVEN: u16 = 1 << 14;
    pub const LANDING: u16 = 1 << 15;
}

/// A dynamic body.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub velocity: DVec2,
    /// What its path has on top of its velocity, to correct overlaps.
    pub shift: DVec2,
    pub inverse_mass: f64,
    /// For a ball that rolls: the speed of its rim, and one over its share of inertia.
    pub rim: f64,
    pub turnability: f32,
    /// Its velocity before this step's acceleration, and what that acceleration adds.
    pub before: Vec2,
    pub drive: Vec2,
    /// The impulse of that acceleration, without its direction.
    pub weight: f32,
    pub girth: f32,
    pub friction: f32,
    pub restitution: f32,
    pub max_push_speed: f32,
    pub slot: u32,
    pub generation: u32,
    pub marks: u16,
}

/// What a contact was before this step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum History {
    New,
    Lasting,
    /// It is lasting, and a hook has set its friction.
    Answered,
}

/// The normal points from the node `b` to the node `a`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub normal: DVec2,
    /// How fast the bodies may close: their gap, over the step. That of a firm `b` is less its own speed.
    pub speculative_speed: f64,
    /// How fast a firm `b` moves along the tangent, with what belts add.
    pub surface_speed: f64,
    pub a: u32,
    pub b: u32,
    /// The two solids: the one of `a`, which may be attached to it, and the other.
    pub slot: u32,
    pub other: Key,
    /// Along the normal and the tangent, which start as the last step's, and the one that shifts them.
    pub normal_impulse: f32,
    pub tangent_impulse: f32,
    pub shift_impulse: f32,
    pub friction: f32,
    /// How fast their paths must part to end their overlap in this step, and to bring it within the slop.
    pub overlap_speed: f32,
    pub parting_speed: f32,
    /// Otherwise they are only kept from overlapping, and keep their velocities.
    pub is_lasting: bool,
    pub is_touching: bool,
    pub history: History,
    /// Whether shock propagation has found it to bear a weight squarely.
    pub is_upright: bool,
}

#[derive(Debug, Default)]
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    pub contacts: Vec<Contact>,
    /// Each two seeds whose margins meet.
    pub neighbors: Vec<[u32; 2]>,
}

/// Nodes that are joined by contacts, and those contacts, both in rising order.
pub(super) struct Island<'a> {
    pub nodes: &'a [u32],
    pub contacts: &'a [u32],
}

impl Node {
    /// Whether it has any of `marks`.
    #[inline(always)]
    pub fn is(&self, marks: u16) -> bool {
        self.marks & marks != 0
    }

    #[inline(always)]
    pub fn mark_if(&mut self, condition: bool, marks: u16) {
        self.marks |= marks * u16::from(condition);
    }

    #[inline(always)]
    pub fn path(&self) -> DVec2 {
        self.velocity + self.shift
    }
}

impl Contact {
    /// Far above any real speed or impulse, and far enough below the range of `f32` for sums and products of them.
    pub const HUGE: f32 = 1e24;

    #[inline(always)]
    pub fn bounded(value: f64) -> f32 {
        min(max(value as f32, -Self::HUGE), Self::HUGE) + 0.0
    }

    #[inline(always)]
    pub fn is_firm(&self) -> bool {
        self.b == FIRM
    }

    #[inline(always)]
    pub fn is_pressing(&self) -> bool {
        self.normal_impulse > 0.0
    }

    /// Whether its bodies overlap, or have been shifted so as not to.
    #[inline(always)]
    pub fn is_overlapping(&self) -> bool {
        (self.overlap_speed > 0.0) | ((self.shift_impulse > 0.0) & !self.is_lasting)
    }

    /// How much faster than it may it closes, and how fast it slides.
    #[inline(always)]
    pub fn speeds(&self, nodes: &[Node]) -> (f64, f64) {
        let (one, other) = (&nodes[self.a as usize], &nodes[self.b as usize]);
        let relative = other.velocity - one.velocity;
        (
            relative.dot(self.normal) - self.speculative_speed,
            relative.dot(self.normal.perp()) + self.surface_speed + (one.rim + other.rim),
        )
    }

    pub fn release(&mut self) {
        (self.normal_impulse, self.tangent_impulse, self.shift_impulse) = (0.0, 0.0, 0.0);
    }
}

impl Graph {
    pub fn make_room(&mut self, bodies: usize) {
        make_room(&mut self.nodes, bodies);
        make_room(&mut self.contacts, CONTACTS_PER_BODY * bodies);
        make_room(&mut self.neighbors, CONTACTS_PER_BODY * bodies);
    }

    /// Whether anything in an island overlaps, or closes by more than rounding.
    pub fn has_work(&self, island: &Island<'_>) -> bool {
        island.contacts.iter().map(|&index| &self.contacts[index as usize]).any(|contact| {
            let speeds = [contact.a, contact.b].map(|node| max_norm(self.nodes[node as usize].velocity));
            let rounding = if contact.is_firm() { 0.0 } else { 0.5 * PARALLEL * (speeds[0] + speeds[1]) };
            contact.overlap_speed > 0.0 || (contact.is_lasting && contact.speeds(&self.nodes).0 > rounding)
        })
    }

    pub fn release(&mut self, island: &Island<'_>) {
        island.contacts.iter().for_each(|&index| self.contacts[index as usize].release());
    }
}
