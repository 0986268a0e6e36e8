//! The contacts that are solved with a mechanism's joints. A pass takes a link for a free body, so it hardly moves one that bears
//! something far heavier. Each point of such a contact is a block of rows: its normal, its friction and its rolling resistance.

use alloc::vec::Vec;

use glam::{DVec2, DVec3};

use super::law::{Law, Piece};
use super::order::Order;
use super::rows::Rows;
use crate::math::tuning::{DIRECT_CONTACTS, DIRECT_RATIO, JOINT_SLOP};
use crate::math::{max, min};
use crate::memory::{cover, push_gently};
use crate::step::solver::constraint::{Constraint, Is};
use crate::step::solver::graph::{FIRM, Graph, Island, Marks};

/// Chooses those contacts.
#[derive(Debug, Default)]
pub(super) struct Choice {
    /// By node, the least inverse mass in its mechanism, how many of its contacts have been chosen, and its mechanism's first node.
    bearings: Vec<(f64, u8, u32)>,
    /// Constraints, each with how fast it closes.
    pub chosen: Vec<(u32, f64)>,
}

impl Choice {
    /// Chooses among an island's contacts with firm solids, or else among the others, and marks them.
    pub fn choose(&mut self, graph: &mut Graph, island: &Island<'_>, order: &Order, are_firm: bool) {
        let Self { bearings, chosen } = self;
        cover(bearings, graph.nodes.len(), (0.0, 0, FIRM));
        island
            .nodes
            .iter()
            .for_each(|&node| bearings[node as usize] = (graph.nodes[node as usize].inverse_mass, 0, node));
        for [links, nodes] in order.mechanisms.iter().cloned() {
            // One body that a joint holds against a wall is light enough for the passes, unless it has a lever.
            let is_light = are_firm
                && nodes.len() == 1
                && !graph.nodes[order.nodes[nodes.start] as usize].is(Marks::TIPS);
            let is_anchored =
                order.links[links].iter().any(|(link, _)| link.nodes.contains(&FIRM)) && !is_light;
            let inverses =
                order.nodes[nodes.clone()].iter().map(|&node| graph.nodes[node as usize].inverse_mass);
            let least = if is_anchored { 0.0 } else { inverses.fold(f64::INFINITY, min) };
            let first = order.nodes[nodes.start];
            order.nodes[nodes].iter().for_each(|&node| bearings[node as usize] = (least, 0, first));
        }
        chosen.clear();
        for &index in island.constraints {
            let constraint = &graph.constraints[index as usize];
            let [a, b] = [constraint.a, constraint.b].map(|node| node as usize);
            let ratio = DIRECT_RATIO[usize::from(are_firm)];
            if constraint.is_firm() == are_firm
                && !constraint.is(Is::CRUSHED)
                && bearings[a].2 != bearings[b].2
                && ratio * (bearings[a].0 + bearings[b].0)
                    < graph.nodes[a].inverse_mass + graph.nodes[b].inverse_mass
            {
                let [first, second] = graph.closing(constraint);
                push_gently(chosen, (index, max(first, second)));
            }
        }
        chosen.sort_unstable_by(|one, other| other.1.total_cmp(&one.1).then(one.0.cmp(&other.0)));
        chosen.retain(|&(index, _)| {
            let constraint = &mut graph.constraints[index as usize];
            let nodes = [constraint.a, constraint.b].map(|node| node as usize);
            let has_room = nodes.iter().all(|&node| bearings[node].1 < DIRECT_CONTACTS);
            nodes
                .into_iter()
                .for_each(|node| bearings[node].1 += u8::from(has_room && node != FIRM as usize));
            constraint.flags.set(Is::DIRECT, has_room);
            has_room
        });
    }
}

/// A chosen contact, with the place of the rows of its first point. Those of its second follow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub constraint: u32,
    pub row: usize,
    pub points: usize,
    /// Its greatest friction and rolling resistance, over its load, and the speed at which its surfaces slide.
    grips: [f64; 2],
    slip: f64,
}

impl Contact {
    pub fn new(graph: &Graph, index: u32, row: usize) -> Self {
        let constraint = &graph.constraints[index as usize];
        let levers = graph.levers_of(constraint).copied().unwrap_or_default();
        let (points, grips) =
            (1 + usize::from(levers.has_two_points), [constraint.friction, levers.resistance].map(f64::from));
        Self { constraint: index, row, points, grips, slip: constraint.slip }
    }

    /// The rows of one of its points, with the last step's impulses.
    pub fn rows(&self, graph: &Graph, point: usize, dt: f64) -> Rows {
        let constraint = &graph.constraints[self.constraint as usize];
        let (levers, [first, second, rub, roll]) =
            (graph.levers_of(constraint).copied().unwrap_or_default(), constraint.impulses.map(f64::from));
        let arm = |side: usize| {
            constraint
                .normal
                .rotate(DVec2::new(levers.arms[side][2].into(), (-levers.arms[side][point]).into()))
        };
        let slack = 0.25 * JOINT_SLOP / dt;
        let size = f64::from(graph.nodes[constraint.a as usize].extent);
        Rows {
            nodes: [constraint.b, constraint.a],
            axis: constraint.normal,
            arms: [arm(1), arm(0)],
            impulses: if point == 0 { DVec3::new(first, rub, roll) } else { DVec3::X * second },
            laws: [self.law(graph, point), Law::FREE, Law::FREE],
            slack: DVec3::new(size, size, 1.0) * slack,
            ..Rows::default()
        }
    }

    /// The law of a point's normal, for the velocities.
    pub fn law(&self, graph: &Graph, point: usize) -> Law {
        let constraint = &graph.constraints[self.constraint as usize];
        let (room, hair) = match graph.levers_of(constraint).filter(|_| point == 1) {
            Some(levers) => (levers.room, levers.hair),
            None => (constraint.room, constraint.hair),
        };
        if constraint.is(Is::LASTING) {
            Law::between(f64::from(hair) - room, f64::INFINITY)
        } else {
            Law::FREE
        }
    }

    /// The same for the shifts, once the nodes have their velocities.
    pub fn shift_law(&self, graph: &Graph, point: usize) -> Law {
        let constraint = &graph.constraints[self.constraint as usize];
        let parting = graph
            .levers_of(constraint)
            .filter(|_| point == 1)
            .map_or(constraint.parting_speed, |it| it.parting_speed);
        let closing = if constraint.is(Is::LASTING) { graph.closing(constraint)[point] } else { 0.0 };
        Law::between(closing + f64::from(parting), f64::INFINITY)
    }

    /// Gives it the friction that its load allows. It says whether that puts a row on another piece.
    pub fn grip(&self, rows: &mut [Rows]) -> bool {
        let load = max(rows[self.row..][..self.points].iter().map(|rows| rows.impulses.x).sum(), 0.0);
        let (rows, mut has_changed) = (&mut rows[self.row], false);
        for (row, speed) in [(1, self.slip), (2, 0.0)] {
            let most = self.grips[row - 1] * load;
            if (most > 0.0) != (rows.laws[row].motor > 0.0) {
                (rows.pieces[row], has_changed) =
                    (if most > 0.0 { Piece::AtMotor } else { Piece::Below }, true);
            }
            rows.laws[row] = if most > 0.0 { Law::FREE.with_motor(speed, most) } else { Law::FREE };
        }
        has_changed
    }

    pub fn store(&self, graph: &mut Graph, rows: &[Rows]) {
        let first = rows[self.row].impulses;
        let second = if self.points == 2 { rows[self.row + 1].impulses.x } else { 0.0 };
        graph.constraints[self.constraint as usize].impulses =
            [max(first.x, 0.0), max(second, 0.0), first.y, first.z].map(Constraint::bounded);
    }
}
