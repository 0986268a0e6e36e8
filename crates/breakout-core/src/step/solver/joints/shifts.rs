//! The shifts that close what the velocities have left open: Newton's method on the positions at the end of the step.

use glam::{DVec3, Vec4};

use super::law::{Law, Piece};
use super::linkage::Linkage;
use super::rows::Mover;
use super::solver::{JointSolver, Mechanism};
use crate::math::tuning::{LOOSE_ROUNDS, MOST_JOINT_SHIFT, MOST_SHIFT_TURN, NEWTON_ROUNDS, PIECE_ROUNDS};
use crate::math::{Twist, max, min, small_rotation};
use crate::step::solver::graph::{FIRM, Graph};

impl JointSolver {
    /// Readies the rows, once the nodes have their velocities.
    #[inline(never)]
    pub fn start_shifts(&mut self, graph: &Graph) {
        for contact in &self.contacts {
            (0..contact.points).for_each(|point| {
                self.rows[contact.row + point].laws = [contact.shift_law(graph, point), Law::FREE, Law::FREE]
            });
        }
        for linkage in &self.linkages {
            let rows = &mut self.rows[linkage.row];
            let goals =
                if linkage.is_snapped { [[f64::NEG_INFINITY, f64::INFINITY]; 3] } else { linkage.goals() };
            rows.laws = [0, 1, 2].map(|row| Law {
                gain: if linkage.has_swing(row) { rows.laws[row].gain } else { 0.0 },
                ..Law::between(goals[row][0] / self.dt, goals[row][1] / self.dt)
            });
        }
        for rows in &mut self.rows {
            rows.pieces = rows.pieces.map(|piece| {
                if matches!(piece, Piece::AtLow | Piece::AtHigh) { piece } else { Piece::Below }
            });
            (rows.impulses, rows.pull) = (DVec3::ZERO, None);
        }
        for mechanism in &mut self.mechanisms {
            let nodes =
                self.order.nodes[mechanism.nodes.clone()].iter().map(|&node| &graph.nodes[node as usize]);
            let travel = nodes
                .map(|node| node.velocity.linear.length() + node.sweep(node.velocity.spin))
                .fold(0.0, max)
                * self.dt;
            mechanism.room = MOST_JOINT_SHIFT * travel
                + self.linkages[mechanism.joints.clone()]
                    .iter()
                    .map(|linkage| linkage.overdue())
                    .sum::<f64>();
        }
    }

    /// Adds to the contacts' shifts, in `changes`, until the joints hold. It says whether they did not.
    #[inline(never)]
    pub fn close(&mut self, graph: &Graph, changes: &mut [Vec4], has_contacts: bool) -> bool {
        let mut was_open = false;
        for mechanism in 0..self.mechanisms.len() {
            self.take_changes(mechanism, changes, |_| Twist::ZERO);
            let is_exact = self.mechanisms[mechanism].is_exact;
            for _ in 0..if is_exact { NEWTON_ROUNDS[usize::from(has_contacts)] } else { LOOSE_ROUNDS[1] } {
                if !self.measure(graph, mechanism) {
                    break;
                }
                was_open = true;
                self.newton_step(mechanism);
                self.limit_shifts(graph, mechanism);
                self.give_changes(mechanism, changes, |_| Twist::ZERO);
            }
        }
        was_open
    }

    /// The least distance that matters to any joint.
    pub fn slop(&self) -> f64 {
        self.linkages.iter().map(|linkage| linkage.slop().x).fold(f64::INFINITY, min)
    }

    /// Lays a mechanism's rows where its paths end, and says whether any is out of its range there.
    fn measure(&mut self, graph: &Graph, mechanism: usize) -> bool {
        let (mechanism, dt, mut is_open) = (&self.mechanisms[mechanism], self.dt, false);
        let path = |node: u32| graph.nodes[node as usize].velocity + self.movers[node as usize].motion;
        for &node in &self.order.nodes[mechanism.nodes.clone()] {
            self.turns[node as usize] = small_rotation(path(node).spin * dt);
        }
        for contact in &self.contacts[mechanism.contacts.clone()] {
            is_open |= self.rows[contact.row..][..contact.points]
                .iter()
                .any(|rows| rows.speeds(&self.movers).x < rows.laws[0].low - rows.slack.x);
        }
        for linkage in &self.linkages[mechanism.joints.clone()] {
            let rows = &mut self.rows[linkage.row];
            let pose = linkage.pose_after(
                rows.nodes.map(path),
                rows.nodes.map(|node| self.turns[node as usize]),
                dt,
            );
            let values = linkage.align(rows, &pose) / dt;
            rows.bias = values - rows.speeds_of(rows.nodes.map(|node| self.movers[node as usize].motion));
            for row in 0..3 {
                let (law, slop) = (&mut rows.laws[row], 4.0 * rows.slack[row]);
                // Nothing turns the angle between two bodies that do not tumble.
                let can_move = row < 2
                    || rows.nodes.iter().any(|&node| self.movers[node as usize].inverse_inertia > 0.0);
                is_open |= can_move && (values[row] < law.low - slop || values[row] > law.high + slop);
                law.push = if law.gain > 0.0 { rows.impulses[row] } else { 0.0 };
            }
        }
        is_open
    }

    /// A step that would turn a body too far for its rows to be trusted is taken in part, and one that rounding has ruined not at all.
    fn newton_step(&mut self, mechanism: usize) {
        let Mechanism { rows: lines, joints, nodes, .. } = self.mechanisms[mechanism].clone();
        self.order.nodes[nodes.clone()]
            .iter()
            .for_each(|&node| self.stiffenings[node as usize].free = self.movers[node as usize]);
        lines.clone().for_each(|line| self.impulses[line][0] = self.rows[line].impulses);
        self.mechanisms[mechanism].is_factored = false;
        self.solve(mechanism, PIECE_ROUNDS[0], 0.0);
        let is_finite = |&node: &u32| {
            let Twist { linear, spin } = self.movers[node as usize].motion;
            (linear.length_squared() + spin * spin).is_finite()
        };
        if !self.order.nodes[nodes.clone()].iter().all(is_finite) {
            lines.for_each(|line| self.rows[line].impulses = self.impulses[line][0]);
            for &node in &self.order.nodes[nodes] {
                self.movers[node as usize] = self.stiffenings[node as usize].free;
            }
            self.movers[FIRM as usize] = Mover::default();
            return;
        }
        let change =
            |node: u32| (self.movers[node as usize].motion, self.stiffenings[node as usize].free.motion);
        let turn = |linkage: &Linkage| {
            let rows = &self.rows[linkage.row];
            linkage.turn(rows, rows.nodes.map(|node| change(node).0 - change(node).1))
        };
        let turn = self.linkages[joints].iter().map(turn).fold(0.0, max);
        let share = min(MOST_SHIFT_TURN / (turn * self.dt), 1.0);
        lines.for_each(|line| {
            self.rows[line].impulses = self.impulses[line][0].lerp(self.rows[line].impulses, share)
        });
        for &node in &self.order.nodes[nodes] {
            let (motion, before) =
                (&mut self.movers[node as usize].motion, self.stiffenings[node as usize].free.motion);
            *motion = before + (*motion - before) * share;
        }
    }

    /// Scales all of a mechanism's shifts alike, so that none is a jump. To cut only some would tear its joints.
    fn limit_shifts(&mut self, graph: &Graph, mechanism: usize) {
        let Mechanism { rows, nodes, room, .. } = self.mechanisms[mechanism].clone();
        let share = |&node: &u32| {
            let most = (room + f64::from(graph.nodes[node as usize].extent)) / self.dt;
            most / self.movers[node as usize].motion.linear.length()
        };
        let share =
            self.order.nodes[nodes.clone()].iter().map(share).fold(1.0, |least, share| min(share, least));
        if share < 1.0 {
            self.rows[rows].iter_mut().for_each(|rows| rows.impulses *= share);
            for &node in &self.order.nodes[nodes] {
                self.movers[node as usize].motion = self.movers[node as usize].motion * share;
            }
        }
    }
}
