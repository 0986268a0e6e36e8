//! The joints of an island. Passes would let a light link stretch under a heavy load, so each mechanism is solved exactly: first by
//! itself, and then again after each pass over the contacts.

mod factor;
mod law;
mod linkage;
mod order;
mod rows;
mod shifts;
mod velocities;

use alloc::vec::Vec;
use core::ops::Range;

use glam::{DVec2, DVec3, Vec4};

use super::constraint::Constraint;
use super::graph::{FIRM, Graph, Island, Marks};
use crate::bodies::Bodies;
use crate::contact::Passes;
use crate::event::{Event, Snap};
use crate::joint::{Joints, Memory};
use crate::math::Twist;
use crate::math::tuning::{CURVE_ROUNDS, JOINT_SLOP, MEAN_SHARE, PIECE_ROUNDS, PINNED_SOFTNESS};
use crate::memory::{cover, push_gently};
use crate::step::report::Report;
use factor::Factor;
use linkage::Linkage;
use order::Order;
use rows::{Mover, Rows};
use velocities::Stiffening;

#[derive(Debug, Default)]
pub(super) struct JointSolver {
    dt: f64,
    order: Order,
    factor: Factor,
    mechanisms: Vec<Mechanism>,
    /// By joint, in that order.
    linkages: Vec<Linkage>,
    rows: Vec<Rows>,
    /// Its impulses with no contacts, and after the pass before.
    impulses: Vec<[DVec3; 2]>,
    /// By node.
    movers: Vec<Mover>,
    stiffenings: Vec<Stiffening>,
    /// The cosine and sine of how far its motion turns it.
    turns: Vec<DVec2>,
    first_lines: Vec<u32>,
}

#[derive(Clone, Debug)]
struct Mechanism {
    /// Its places among the joints, and among the order's nodes.
    joints: Range<usize>,
    nodes: Range<usize>,
    /// Whether its factor is that of its rows, and whether that takes them all in.
    is_factored: bool,
    is_exact: bool,
    /// Whether it is both joined to something firm and in contact with something firm.
    may_be_pinned: bool,
    /// How far a shift may take its bodies.
    room: f64,
}

impl JointSolver {
    /// Gives an island's nodes the velocities that its joints alone would.
    #[inline(never)]
    pub fn prepare(
        &mut self,
        bodies: &Bodies,
        joints: &Joints,
        graph: &mut Graph,
        island: &Island<'_>,
        dt: f64,
    ) {
        self.dt = dt;
        self.order.build(graph, island);
        self.factor.clear();
        self.mechanisms.clear();
        self.linkages.clear();
        self.rows.clear();
        let count = graph.nodes.len();
        cover(&mut self.movers, count, Mover::default());
        cover(&mut self.stiffenings, count, Stiffening::default());
        cover(&mut self.turns, count, DVec2::X);
        cover(&mut self.first_lines, count, u32::MAX);
        for &node in &self.order.nodes {
            (self.first_lines[node as usize], self.stiffenings[node as usize]) =
                (u32::MAX, Stiffening::new(&graph.nodes[node as usize]));
        }
        for [places, nodes] in self.order.mechanisms.iter().cloned() {
            let mut mechanism = {
                let is_anchored =
                    self.order.links[places.clone()].iter().any(|(link, _)| link.nodes.contains(&FIRM));
                let may_be_pinned = is_anchored
                    && self.order.nodes[nodes.clone()]
                        .iter()
                        .any(|&node| graph.nodes[node as usize].is(Marks::WALLED));
                Mechanism {
                    joints: places.clone(),
                    nodes,
                    is_factored: false,
                    is_exact: true,
                    may_be_pinned,
                    room: 0.0,
                }
            };
            for &(link, closes_loop) in &self.order.links[places] {
                let linkage =
                    Linkage::new(bodies, graph, link, joints.get(link.joint), mechanism.may_be_pinned, dt);
                let marks = Marks::GROUNDED.when(link.nodes.contains(&FIRM))
                    | Marks::DRIVEN.when(linkage.is_driven());
                graph.nodes[link.nodes[0].max(link.nodes[1]) as usize].marks |= marks;
                mechanism.is_exact &= self.factor.add(link.nodes, &mut self.first_lines);
                push_gently(&mut self.rows, linkage.rows(graph, link, closes_loop, dt));
                push_gently(&mut self.linkages, linkage);
            }
            push_gently(&mut self.mechanisms, mechanism);
        }
        self.impulses.resize(self.rows.len(), [DVec3::ZERO; 2]);
        (0..self.mechanisms.len()).for_each(|mechanism| self.solve_alone(graph, mechanism));
    }

    /// Whether a wall may keep a joint from holding.
    pub fn may_be_pinned(&self) -> bool {
        self.mechanisms.iter().any(|mechanism| mechanism.may_be_pinned)
    }

    /// Solves once more after a last pass, which has made the `earlier` changes into these. A body that something firm has still had
    /// to push is left where that puts it. So the joint that asks too much gives way, and the others hold.
    #[inline(never)]
    pub fn yield_to_walls(
        &mut self,
        graph: &Graph,
        changes: &mut [Vec4],
        earlier: &[Vec4],
        base: impl Fn(u32) -> Twist + Copy,
    ) {
        for index in 0..self.mechanisms.len() {
            self.take_changes(index, changes, base);
            let (mechanism, mut is_pinned) = (&mut self.mechanisms[index], false);
            let nodes = mechanism.nodes.clone();
            for &number in self.order.nodes[nodes.clone()].iter().filter(|_| mechanism.may_be_pinned) {
                let (node, push) = (
                    &graph.nodes[number as usize],
                    (changes[number as usize] - earlier[number as usize]).truncate().truncate(),
                );
                if node.is(Marks::WALLED)
                    && f64::from(push.length()) * self.dt > 0.25 * JOINT_SLOP * f64::from(node.extent)
                {
                    (
                        self.movers[number as usize].inverse_mass,
                        self.movers[number as usize].inverse_inertia,
                        is_pinned,
                    ) = (0.0, 0.0, true);
                }
            }
            if is_pinned {
                self.rows[mechanism.joints.clone()]
                    .iter_mut()
                    .for_each(|rows| rows.softness = PINNED_SOFTNESS);
                mechanism.is_factored = false;
            }
            for _ in 0..if is_pinned { CURVE_ROUNDS } else { 1 } {
                self.solve(index, PIECE_ROUNDS[usize::from(!is_pinned)], 1e-3);
            }
            self.give_changes(index, changes, base);
            for &node in &self.order.nodes[nodes] {
                let (mover, node) = (&mut self.movers[node as usize], &graph.nodes[node as usize]);
                (mover.inverse_mass, mover.inverse_inertia) = (node.inverse_mass, node.inverse_inertia);
            }
        }
    }

    /// Keeps what the next step needs of each joint, and removes those that have snapped. It comes before the shifts.
    #[inline(never)]
    pub fn store(
        &self,
        bodies: &mut Bodies,
        joints: &mut Joints,
        passes: &mut Passes,
        report: &mut Report<'_>,
    ) {
        for (linkage, rows) in self.linkages.iter().zip(&self.rows) {
            let joint = joints.get(linkage.joint).joint;
            if linkage.is_snapped {
                let ([from, to], Memory { force, torque, .. }) = (joint.points(bodies), linkage.memory);
                report.add(Event::Snapped(Snap {
                    time: 0.0,
                    joint: joints.id(linkage.joint),
                    point: from.midpoint(to).as_vec2(),
                    force,
                    torque,
                }));
                joints.remove(bodies, passes, linkage.joint);
                continue;
            }
            let (speeds, spins) =
                (rows.speeds(&self.movers), rows.nodes.map(|node| self.movers[node as usize].motion.spin));
            let (now, means) = ([spins[0], spins[1], speeds.y], linkage.memory.means.map(f64::from));
            let means = [0, 1, 2]
                .map(|place| Constraint::bounded(means[place] + (now[place] - means[place]) * MEAN_SHARE));
            let (force, torque) = linkage.load(rows, self.dt);
            joints.remember(
                linkage.joint,
                Memory {
                    force,
                    torque,
                    angle: linkage.values.z + speeds.z * self.dt,
                    means,
                    length: joint.length,
                },
            );
        }
    }

    /// Puts a mechanism's rows on their laws. It says whether any was off by more than `enough` slacks.
    fn solve(&mut self, mechanism: usize, most_rounds: u32, enough: f64) -> bool {
        let Self { factor, rows, movers, mechanisms, .. } = self;
        let Mechanism { joints, is_factored, is_exact, .. } = &mut mechanisms[mechanism];
        let mut was_off = false;
        for round in 0..=most_rounds {
            rows[joints.clone()].iter_mut().for_each(|rows| rows.apply_loose(movers));
            if round == most_rounds {
                break;
            }
            if !core::mem::replace(is_factored, true) {
                factor.update(joints.clone(), rows, movers);
            }
            let is_off = factor.solve(joints.clone(), rows, movers, enough) > enough;
            *is_factored =
                !rows[joints.clone()].iter_mut().fold(false, |any, rows| any | rows.change_pieces(movers));
            was_off |= is_off || !*is_factored;
            if *is_factored && (*is_exact || !is_off) {
                break;
            }
        }
        was_off
    }

    /// Gives a mechanism's movers the motions that its nodes have with the contacts' `changes`.
    fn take_changes(&mut self, mechanism: usize, changes: &[Vec4], base: impl Fn(u32) -> Twist) {
        for &node in &self.order.nodes[self.mechanisms[mechanism].nodes.clone()] {
            self.movers[node as usize].motion = base(node) + super::passes::twist(changes[node as usize]);
        }
    }

    fn give_changes(&self, mechanism: usize, changes: &mut [Vec4], base: impl Fn(u32) -> Twist) {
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
