//! Takes an island's joints from the world's table, and hands back what has become of them.

use alloc::vec::Vec;

use glam::{DVec2, DVec3};

use super::contacts::Contact;
use super::linkage::Linkage;
use super::rows::{Mover, Rows};
use super::solver::{Caution, JointSolver, Mechanism};
use super::stiffening::Stiffening;
use crate::bodies::Bodies;
use crate::contact::Passes;
use crate::event::{Event, Snap};
use crate::joint::{Joints, Memory};
use crate::math::tuning::{CONFLICT_SOFTNESS, LEAST_PIVOT, MEAN_SHARE};
use crate::math::{Twist, max};
use crate::memory::{cover, push_gently};
use crate::step::report::Report;
use crate::step::solver::adjacency::Adjacency;
use crate::step::solver::constraint::{Constraint, Is};
use crate::step::solver::graph::{FIRM, Graph, Island, Link, Marks};

impl JointSolver {
    /// Gives an island's nodes the velocities that its joints alone would.
    #[inline(never)]
    pub fn prepare(
        &mut self,
        bodies: &Bodies,
        joints: &Joints,
        graph: &mut Graph,
        adjacency: &Adjacency,
        island: &Island<'_>,
        dt: f64,
    ) {
        let nodes = || island.nodes.iter().map(|&node| &graph.nodes[node as usize]);
        self.energy = [
            nodes().map(|node| node.energy(node.velocity, node.inverse_inertia)).sum(),
            nodes().map(|node| node.energy(Twist { linear: node.fall.as_dvec2(), spin: 0.0 }, 0.0)).sum(),
        ];
        (self.dt, self.caution) = (dt, Caution::FollowsCurves);
        self.find_mechanisms(graph, island);
        self.factor.clear();
        self.mechanisms.clear();
        self.linkages.clear();
        self.contacts.clear();
        self.rows.clear();
        let count = graph.nodes.len();
        cover(&mut self.movers, count, Mover::default());
        cover(&mut self.stiffenings, count, Stiffening::default());
        cover(&mut self.turns, count, DVec2::X);
        cover(&mut self.first_lines, count, u32::MAX);
        for &node in island.nodes {
            self.stiffenings[node as usize] = Stiffening::new(&graph.nodes[node as usize]);
        }
        (0..self.order.mechanisms.len())
            .for_each(|index| self.add_mechanism(bodies, joints, graph, adjacency, index));
        self.impulses.resize(self.rows.len(), [DVec3::ZERO; 2]);
        (0..self.mechanisms.len()).for_each(|mechanism| self.solve_alone(graph, mechanism));
    }

    fn find_mechanisms(&mut self, graph: &mut Graph, island: &Island<'_>) {
        let Self { links, order, choice, .. } = self;
        links.clear();
        links.extend(island.joints.iter().map(|&index| graph.links[index as usize]));
        order.build(links, graph.nodes.len());
        if island.constraints.is_empty() {
            return;
        }
        choice.choose(graph, island, order, false);
        if !choice.chosen.is_empty() {
            let nodes =
                |place: u32| [graph.constraints[place as usize].b, graph.constraints[place as usize].a];
            links.extend(choice.chosen.iter().map(|&(place, _)| Link {
                place,
                is_joint: false,
                nodes: nodes(place),
            }));
            order.build(links, graph.nodes.len());
        }
        choice.choose(graph, island, order, true);
    }

    /// Its contacts with what is firm come first, as they are leaves.
    fn add_mechanism(
        &mut self,
        bodies: &Bodies,
        joints: &Joints,
        graph: &mut Graph,
        adjacency: &Adjacency,
        index: usize,
    ) {
        let ([links, nodes], dt) = (self.order.mechanisms[index].clone(), self.dt);
        let starts = [self.rows.len(), self.linkages.len(), self.contacts.len()];
        let mut add_contact = |rows: &mut Vec<Rows>, graph: &Graph, constraint: u32| {
            let contact = Contact::new(graph, constraint, rows.len());
            (0..contact.points).for_each(|point| push_gently(rows, contact.rows(graph, point, dt)));
            push_gently(&mut self.contacts, contact);
        };
        for edge in
            self.order.nodes[nodes.clone()].iter().flat_map(|&node| adjacency.edges(&graph.constraints, node))
        {
            if edge.other == FIRM && graph.constraints[edge.constraint as usize].is(Is::DIRECT) {
                add_contact(&mut self.rows, graph, edge.constraint);
            }
        }
        let walls = self.rows.len();
        for &(link, closes_loop) in &self.order.links[links] {
            if !link.is_joint {
                add_contact(&mut self.rows, graph, link.place);
                continue;
            }
            let linkage = Linkage::new(bodies, graph, link, joints.get(link.place), self.rows.len(), dt);
            let marks =
                Marks::GROUNDED.when(link.nodes.contains(&FIRM)) | Marks::DRIVEN.when(linkage.is_driven());
            graph.nodes[link.nodes[0].max(link.nodes[1]) as usize].marks |= marks;
            push_gently(&mut self.rows, linkage.rows(graph, link, closes_loop, dt));
            push_gently(&mut self.linkages, linkage);
        }
        let (rows, contacts) = (starts[0]..self.rows.len(), starts[2]..self.contacts.len());
        if !contacts.is_empty() {
            let mass: f64 = self.order.nodes[nodes.clone()]
                .iter()
                .map(|&node| 1.0 / graph.nodes[node as usize].inverse_mass)
                .sum();
            let points = self.contacts[contacts.clone()].iter().flat_map(|it| it.row..it.row + it.points);
            let anchors = self.linkages[starts[1]..].iter().map(|it| it.row);
            for (row, is_contact) in points.map(|row| (row, true)).chain(anchors.map(|row| (row, false))) {
                let rows = &mut self.rows[row];
                let own =
                    rows.nodes.map(|node| graph.nodes[node as usize].inverse_mass).iter().sum::<f64>() * mass;
                if is_contact || rows.nodes.contains(&FIRM) {
                    rows.softness = max(
                        max(CONFLICT_SOFTNESS[usize::from(row >= walls)] / own, LEAST_PIVOT),
                        rows.softness,
                    );
                }
            }
        }
        let is_exact = self.factor.add(&self.rows[rows.clone()], &mut self.first_lines);
        let joints = starts[1]..self.linkages.len();
        push_gently(
            &mut self.mechanisms,
            Mechanism { rows, joints, contacts, nodes, is_factored: false, is_exact, room: 0.0 },
        );
    }

    /// Keeps what the next step needs of each joint, and removes those that have snapped. It comes before the shifts.
    #[inline(never)]
    pub fn store(
        &self,
        bodies: &mut Bodies,
        joints: &mut Joints,
        passes: &mut Passes,
        report: &mut Report<'_>,
        graph: &mut Graph,
    ) {
        self.contacts.iter().for_each(|contact| contact.store(graph, &self.rows));
        for linkage in &self.linkages {
            let (joint, rows) = (joints.get(linkage.joint).joint, &self.rows[linkage.row]);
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
}
