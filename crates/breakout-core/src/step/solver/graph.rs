//! The bodies, contacts and joints that the solver has in one step.

use alloc::vec::Vec;
use core::ops::Range;

use glam::{DVec2, Vec2};

pub(super) use super::constraint::FIRM;
use super::constraint::{Constraint, Is, Levers};
use crate::geometry::Manifold;
use crate::math::tuning::{CONTACTS_PER_BODY, PARALLEL, THRONG_OVERLAPS};
use crate::math::{Twist, max, max_norm};
use crate::memory::make_room;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Marks: u32 {
        // What the last step, and the game since, have left a node as.
        /// It is in lasting contact with something. It is so with a dynamic body, or overlaps one.
        const LEANING = 1;
        const CROWDED = 1 << 1;
        const STEERED = 1 << 2;
        /// It is on its way to sleep.
        const CALM = 1 << 3;
        /// It was in the graph from the start, and its proxy has a margin.
        const SEED = 1 << 4;
        /// It has parts, joints, a belt, rules or a one-way side, or is turned by the game, or passes through something. So
        /// its contacts take no fast path.
        const COMPLEX = 1 << 5;
        const JOINTED = 1 << 6;
        /// Contacts turn its outline, so it is no part of a stack.
        const TIPS = 1 << 7;
        /// It is in a firm solid that it could not leave.
        const WEDGED = 1 << 8;

        // What this step finds.
        /// Something that only a sweep can keep it out of is within its margin.
        const EXPOSED = 1 << 9;
        /// It presses on a dynamic body, or is shifted out of one.
        const PRESSED = 1 << 10;
        /// It is held in a way that is only nearly exact: at a slant to its weight, by a lever or by a joint.
        const SOLVED = 1 << 11;
        /// Its weight rests on something firm, directly or through a stack.
        const SUPPORTED = 1 << 12;
        /// It presses on something firm, or hangs from it.
        const GROUNDED = 1 << 13;
        /// A kinematic body, a belt, a motor or the game's turn works on it.
        const DRIVEN = 1 << 14;
        /// It lands from across a gap.
        const LANDING = 1 << 15;
        /// It has a constraint with something firm.
        const WALLED = 1 << 16;

        /// It is a [character](super::walkers). Its feet hold it to its line, as they do unless it rides or hangs.
        const CHARACTER = 1 << 17;
        const BRACED = 1 << 18;
    }
}

impl Marks {
    /// These, or none.
    #[inline(always)]
    pub const fn when(self, condition: bool) -> Self {
        Self::from_bits_retain(self.bits() * condition as u32)
    }
}

/// A dynamic root, or a character.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub velocity: Twist,
    /// What its path has on top of its velocity, to correct overlaps.
    pub shift: Twist,
    pub inverse_mass: f64,
    pub inverse_inertia: f64,
    /// The point that it turns about.
    pub center: DVec2,
    /// Its velocity before this step's acceleration, and what that acceleration adds.
    pub before: Vec2,
    pub fall: Vec2,
    /// Its [least extent](crate::geometry::PlacedShape::min_extent), and how far a point of it is from its center, if it tips.
    pub extent: f32,
    pub reach: f32,
    pub friction: f32,
    pub restitution: f32,
    /// Its rolling resistance, if it tumbles.
    pub resistance: f32,
    pub max_push_speed: f32,
    pub slot: u32,
    pub generation: u32,
    pub marks: Marks,
    /// How many dynamic bodies it is far into.
    pub deep_overlaps: u32,
}

/// What joins two nodes in a mechanism.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    /// The place of a joint in its table, or else that of a constraint.
    pub place: u32,
    pub is_joint: bool,
    pub nodes: [u32; 2],
}

/// Two seeds whose margins meet, with their [clearance](crate::geometry::Manifold::clearance) along a normal toward the first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbors {
    pub nodes: [u32; 2],
    pub normal: Vec2,
    pub clearance: f32,
}

impl Neighbors {
    #[inline(always)]
    pub fn new(nodes: [u32; 2], manifold: &Manifold) -> Self {
        Self { nodes, normal: manifold.normal.as_vec2(), clearance: manifold.clearance as f32 }
    }
}

#[derive(Debug, Default)]
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    pub constraints: Vec<Constraint>,
    /// For the constraints at which a body turns.
    pub levers: Vec<Levers>,
    pub links: Vec<Link>,
    pub neighbors: Vec<Neighbors>,
    /// The nodes that are characters.
    pub walkers: Range<u32>,
}

/// Nodes that are joined by constraints and links, and those, all in rising order.
pub(super) struct Island<'a> {
    pub nodes: &'a [u32],
    pub constraints: &'a [u32],
    pub joints: &'a [u32],
}

impl Node {
    /// Whether it has any of `marks`.
    #[inline(always)]
    pub fn is(&self, marks: Marks) -> bool {
        self.marks.intersects(marks)
    }

    /// Whether it is in a [throng](crate::math::tuning::THRONG_DEPTH).
    #[inline(always)]
    pub fn is_thronged(&self) -> bool {
        self.deep_overlaps >= THRONG_OVERLAPS && !self.is(Marks::COMPLEX)
    }

    #[inline(always)]
    pub fn path(&self) -> Twist {
        self.velocity + self.shift
    }

    /// Its kinetic energy with this motion and inertia.
    #[inline]
    pub fn energy(&self, motion: Twist, inverse_inertia: f64) -> f64 {
        0.5 * (motion.linear.length_squared() / self.inverse_mass
            + if inverse_inertia > 0.0 { motion.spin * motion.spin / inverse_inertia } else { 0.0 })
    }

    /// The greatest speed that a spin gives its outline.
    #[inline(always)]
    pub fn sweep(&self, spin: f64) -> f64 {
        spin.abs() * f64::from(self.reach)
    }
}

impl Graph {
    pub fn make_room(&mut self, bodies: usize) {
        make_room(&mut self.nodes, bodies);
        make_room(&mut self.constraints, CONTACTS_PER_BODY * bodies);
        make_room(&mut self.neighbors, CONTACTS_PER_BODY * bodies);
        if !self.levers.is_empty() {
            make_room(&mut self.levers, CONTACTS_PER_BODY * bodies);
        }
    }

    /// Whether an island has a joint, or anything that overlaps or closes by more than rounding.
    pub fn has_work(&self, island: &Island<'_>) -> bool {
        !island.joints.is_empty()
            || island.constraints.iter().map(|&index| &self.constraints[index as usize]).any(|constraint| {
                let speeds = [constraint.a, constraint.b]
                    .map(|node| max_norm(self.nodes[node as usize].velocity.linear));
                let rounding =
                    if constraint.is_firm() { 0.0 } else { 0.5 * PARALLEL * (speeds[0] + speeds[1]) };
                constraint.overlap_speed > 0.0
                    || (constraint.is(Is::LASTING)
                        && self.closing(constraint).into_iter().any(|closing| closing > rounding))
                    || self.levers_of(constraint).is_some_and(|levers| levers.turns != [[0.0; 2]; 2])
            })
    }

    /// Whether an island is one body that does not tumble, on one thing that is firm.
    pub fn is_stack_of_one(&self, island: &Island<'_>) -> bool {
        matches!((island.nodes, island.constraints), (&[node], &[_]) if self.nodes[node as usize].inverse_inertia == 0.0)
    }

    pub fn release(&mut self, island: &Island<'_>) {
        island.constraints.iter().for_each(|&index| self.constraints[index as usize].release());
    }

    #[inline(always)]
    pub fn levers_of(&self, constraint: &Constraint) -> Option<&Levers> {
        self.levers.get(constraint.levers as usize)
    }

    /// How much faster than it may a constraint closes, at each of its points.
    #[inline(always)]
    pub fn closing(&self, constraint: &Constraint) -> [f64; 2] {
        self.speeds(constraint).0
    }

    /// That, and how fast it slides.
    #[inline(always)]
    pub fn speeds(&self, constraint: &Constraint) -> ([f64; 2], f64) {
        constraint.speeds(
            self.levers_of(constraint),
            [constraint.a, constraint.b].map(|node| self.nodes[node as usize].velocity),
        )
    }

    /// Has a constraint part at a share of the speed at which these motions close it, at each point that presses.
    pub fn set_rebound(&mut self, index: u32, motions: [Twist; 2], restitution: f32) {
        let constraint = self.constraints[index as usize];
        let ([first, second], _) = constraint.speeds(self.levers_of(&constraint), motions);
        let hair = |closing: f64, room: f64| {
            Constraint::bounded(max(room, 0.0) + f64::from(restitution) * max(closing + max(room, 0.0), 0.0))
        };
        if constraint.impulses[0] > 0.0 {
            self.constraints[index as usize].hair = hair(first, constraint.room);
        }
        if let Some(levers) =
            self.levers.get_mut(constraint.levers as usize).filter(|_| constraint.impulses[1] > 0.0)
        {
            levers.hair = hair(second, levers.room);
        }
    }
}
