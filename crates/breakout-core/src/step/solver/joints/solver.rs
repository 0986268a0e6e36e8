//! The joint solver's memory, and the solve that its velocities and its shifts share.

use alloc::vec::Vec;
use core::ops::Range;

use glam::{DVec2, DVec3, Vec4};

use super::contacts::{Choice, Contact};
use super::factor::Factor;
use super::linkage::Linkage;
use super::order::Order;
use super::rows::{Mover, Rows};
use super::stiffening::Stiffening;
use crate::math::tuning::{EAGER_ROUNDS, LOOSE_ROUNDS, RELEASE_ROUNDS};
use crate::math::{Twist, min};
use crate::step::solver::constraint::Constraint;
use crate::step::solver::graph::Link;

#[derive(Debug, Default)]
pub(in crate::step::solver) struct JointSolver {
    pub(super) dt: f64,
    pub(super) order: Order,
    pub(super) factor: Factor,
    pub(super) mechanisms: Vec<Mechanism>,
    pub(super) choice: Choice,
    pub(super) links: Vec<Link>,
    pub(super) linkages: Vec<Linkage>,
    pub(super) contacts: Vec<Contact>,
    /// By line of the factor: the rows, and their impulses before the passes and after the pass before.
    pub(super) rows: Vec<Rows>,
    pub(super) impulses: Vec<[DVec3; 2]>,
    /// By node.
    pub(super) movers: Vec<Mover>,
    pub(super) stiffenings: Vec<Stiffening>,
    /// The cosine and sine of how far its motion turns it.
    pub(super) turns: Vec<DVec2>,
    pub(super) first_lines: Vec<u32>,
    /// The island's kinetic energy before it is solved, and what a step's fall adds to one at rest.
    pub(super) energy: [f64; 2],
    pub(super) caution: Caution,
}

/// How much of an island's solve has been given up in this step.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) enum Caution {
    #[default]
    FollowsCurves,
    /// Its joints go along straight lines, which can only take energy.
    GoesStraight,
    /// Its contacts are left to the event queue as well.
    JointsAlone,
    /// The joints that close its loops give way too, and are left to the shifts. A tree has no dead point.
    OpensLoops,
}

#[derive(Clone, Debug)]
pub(super) struct Mechanism {
    /// Its places among the rows, the linkages, the contacts and the order's nodes.
    pub rows: Range<usize>,
    pub joints: Range<usize>,
    pub contacts: Range<usize>,
    pub nodes: Range<usize>,
    /// Whether its factor is that of its rows, and whether that takes them all in.
    pub is_factored: bool,
    pub is_exact: bool,
    /// How much farther than their own extents a shift may take its bodies.
    pub room: f64,
}

impl JointSolver {
    /// Puts a mechanism's rows on their laws. It says whether any was off by more than `enough` slacks.
    ///
    /// At first every row that is off its piece changes at once, which is quick but can go round in circles. Then it is Lawson and
    /// Hanson's method, in which the energy falls in each round. After `most_rounds`, rows only let go, so that none is left pulling
    /// where it should push.
    pub(super) fn solve(&mut self, mechanism: usize, most_rounds: u32, enough: f64) -> bool {
        let Self { factor, rows, movers, mechanisms, .. } = self;
        let Mechanism { rows: lines, is_factored, is_exact, .. } = &mut mechanisms[mechanism];
        let (mut was_off, mut is_feasible) = (false, false);
        for round in 1..=most_rounds + RELEASE_ROUNDS {
            rows[lines.clone()].iter_mut().for_each(|rows| rows.apply_loose(movers));
            if !core::mem::replace(is_factored, true) {
                factor.update(lines.clone(), rows, movers);
            }
            let is_off = factor.solve(lines.clone(), rows, movers, enough) > enough;
            let (rows, is_late) = (&mut rows[lines.clone()], round >= most_rounds);
            let share = match round <= EAGER_ROUNDS && !is_late {
                true => None,
                false => {
                    Some(rows.iter().flat_map(|rows| [0, 1, 2].map(|row| rows.share(row))).fold(1.0, min))
                }
            };
            let blocked = share.filter(|&share| share < 1.0);
            let first = blocked.filter(|_| is_feasible && !is_late);
            is_feasible |= share == Some(1.0);
            let chosen = |rows: &Rows, row: usize| match (blocked, first) {
                (None, _) => !is_late,
                (_, None) => rows.share(row) < 1.0,
                (_, Some(share)) => rows.share(row) <= share,
            };
            *is_factored = !rows.iter_mut().fold(false, |any, rows| any | rows.change_pieces(movers, chosen));
            if let Some(share) = first {
                rows.iter_mut()
                    .for_each(|rows| rows.apply(movers, (rows.before - rows.impulses) * (1.0 - share)));
            }
            was_off |= is_off || !*is_factored;
            if *is_factored
                && (*is_exact || !is_off || is_late || round >= LOOSE_ROUNDS[0])
                && first.is_none()
            {
                break;
            }
        }
        was_off
    }

    /// Gives a mechanism's contacts the friction that their loads allow.
    pub(super) fn grip(&mut self, mechanism: usize) {
        let mechanism = &mut self.mechanisms[mechanism];
        for contact in &self.contacts[mechanism.contacts.clone()] {
            mechanism.is_factored &= !contact.grip(&mut self.rows);
        }
    }

    /// Gives a mechanism's movers the motions that its nodes have with the contacts' `changes`.
    pub(super) fn take_changes(&mut self, mechanism: usize, changes: &[Vec4], base: impl Fn(u32) -> Twist) {
        for &node in &self.order.nodes[self.mechanisms[mechanism].nodes.clone()] {
            self.movers[node as usize].motion = base(node) + Twist::from_lanes(changes[node as usize]);
        }
    }

    pub(super) fn give_changes(&self, mechanism: usize, changes: &mut [Vec4], base: impl Fn(u32) -> Twist) {
        for &node in &self.order.nodes[self.mechanisms[mechanism].nodes.clone()] {
            let (motion, base) = (self.movers[node as usize].motion, base(node));
            let change = [
                motion.linear.x - base.linear.x,
                motion.linear.y - base.linear.y,
                motion.spin - base.spin,
                0.0,
            ];
            changes[node as usize] = change.map(Constraint::bounded).into();
        }
    }
}
