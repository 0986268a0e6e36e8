//! Keeps a jointed island from gaining energy that nothing gave it. Near a dead point, or where its joints and its contacts contradict
//! each other, a solve can. It is then done again more plainly.

use glam::{DVec3, Vec4};

use super::law::Law;
use super::linkage::Linkage;
use super::solver::{Caution, JointSolver};
use crate::math::tuning::{CURVE_ENERGY, JAM_ENERGY, LINKAGE_GAIN};
use crate::math::{Twist, max};
use crate::step::solver::constraint::{Constraint, Is};
use crate::step::solver::graph::{Graph, Island, Marks};

impl JointSolver {
    fn energy_with(&self, graph: &Graph, island: &Island<'_>, changes: &[Vec4]) -> f64 {
        let energy = |&number: &u32| {
            let (node, change) = (&graph.nodes[number as usize], Twist::from_lanes(changes[number as usize]));
            node.energy(node.velocity + change, self.stiffenings[number as usize].free.inverse_inertia)
        };
        island.nodes.iter().map(energy).sum()
    }

    /// Whether an island has more energy with these `changes` than it should.
    #[inline(never)]
    pub fn has_gained(&self, graph: &Graph, island: &Island<'_>, changes: &[Vec4]) -> bool {
        let ([before, fall], after) = (self.energy, self.energy_with(graph, island, changes));
        if !(is_driven(graph, island) || self.linkages.iter().any(Linkage::is_active)) {
            return !after.is_finite() || after > before * (1.0 + CURVE_ENERGY[0]) + fall;
        }
        let work = |linkage: &Linkage| {
            let rows = &self.rows[linkage.row];
            rows.impulses.dot(linkage.straight_bias(rows, self.dt) - rows.bias)
        };
        !after.is_finite()
            || (after > 2.0 * before + fall
                && self.linkages.iter().map(work).sum::<f64>()
                    > CURVE_ENERGY[1] * max(before + fall, 0.5 * after))
    }

    /// Whether it has far more energy than its springs explain, with what moves it, through a wedge or a linkage with this `gain`.
    fn is_jammed(&self, graph: &Graph, island: &Island<'_>, changes: &[Vec4], gain: f64) -> bool {
        let ([before, fall], after) = (self.energy, self.energy_with(graph, island, changes));
        if after <= JAM_ENERGY * (before + fall) {
            return false;
        }
        let surface_speed = |constraint: &Constraint| {
            let second = graph.levers_of(constraint).map_or(0.0, |levers| -levers.room);
            max(max(-constraint.room, second), constraint.slip.abs())
        };
        let surfaces =
            island.constraints.iter().map(|&index| surface_speed(&graph.constraints[index as usize]));
        let (mut speed, mut sprung) = (surfaces.fold(0.0, max), 0.0);
        let nodes = || island.nodes.iter().map(|&node| &graph.nodes[node as usize]);
        let first = graph.nodes[island.nodes[0] as usize].center;
        let width =
            2.0 * nodes().map(|node| node.center.distance(first) + f64::from(node.reach)).fold(0.0, max);
        for linkage in &self.linkages {
            let rows = &self.rows[linkage.row];
            speed = max(speed, linkage.driving_speed(rows, width, self.dt));
            sprung += linkage.spring_energy(rows);
        }
        let mass: f64 = nodes().map(|node| 1.0 / node.inverse_mass).sum();
        !after.is_finite()
            || after > JAM_ENERGY * (before + fall + sprung) + 0.5 * mass * (gain * speed) * (gain * speed)
    }

    /// Solves its joints alone again, with more caution, if it has gained energy. It says whether it did.
    pub fn take_care(&mut self, graph: &mut Graph, island: &Island<'_>, changes: &[Vec4]) -> bool {
        if self.caution == Caution::FollowsCurves && self.has_gained(graph, island, changes) {
            self.caution = Caution::GoesStraight;
        } else if self.caution < Caution::JointsAlone
            && self.is_jammed(graph, island, changes, LINKAGE_GAIN[0])
        {
            self.caution = Caution::JointsAlone;
            graph.release(island);
            island
                .constraints
                .iter()
                .for_each(|&index| graph.constraints[index as usize].flags -= Is::LASTING);
            self.read_contacts(graph);
        } else if self.caution == Caution::JointsAlone
            && self.is_jammed(graph, island, changes, LINKAGE_GAIN[1])
        {
            self.caution = Caution::OpensLoops;
            for rows in self.rows.iter_mut().filter(|rows| rows.closes_loop) {
                (rows.laws, rows.pull) = ([Law::FREE; 3], None);
            }
        } else {
            return false;
        }
        self.linkages.iter_mut().for_each(|linkage| linkage.memory.means = [0.0; 3]);
        self.rows.iter_mut().for_each(|rows| rows.impulses = DVec3::ZERO);
        (0..self.mechanisms.len()).for_each(|mechanism| self.solve_alone(graph, mechanism));
        true
    }
}

fn is_driven(graph: &Graph, island: &Island<'_>) -> bool {
    island.nodes.iter().any(|&node| graph.nodes[node as usize].is(Marks::DRIVEN))
}
