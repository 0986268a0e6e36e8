//! The solver for lasting contacts and joints: resting, leaning, riding, jostling, rolling and hanging.
//!
//! It gives each body of an island a velocity, and a path for the step. The two differ by the *shift* that corrects overlaps, so
//! that nothing gains velocity from one.

mod adjacency;
mod asking;
mod batch;
mod candidates;
mod collide;
mod constraint;
mod crush;
mod drive;
mod graph;
mod islands;
mod joints;
mod lasting;
mod near;
mod nodes;
mod outcome;
mod passes;
mod stacks;
mod walkers;

use alloc::vec::Vec;

use super::paths::Paths;
use super::report::Report;
use crate::bodies::Bodies;
use crate::character_table::Characters;
use crate::contact::{Contacts, Passes};
use crate::joint::Joints;
use crate::math::tuning::LEAST_ROOM;
use adjacency::Adjacency;
use asking::Answers;
use collide::Collide;
use graph::Graph;
use islands::Islands;
use joints::JointSolver;
use outcome::Outcome;
use passes::ContactSolver;
use stacks::Stacks;

#[derive(Debug, Default)]
pub(super) struct Solver {
    collide: Collide,
    graph: Graph,
    islands: Islands,
    adjacency: Adjacency,
    contacts: ContactSolver,
    joints: JointSolver,
    stacks: Stacks,
    answers: Answers,
    outcome: Outcome,
    /// How many nodes every list has room for: a power of two.
    room: usize,
}

impl Solver {
    /// A world in free flight has no use for it.
    #[inline]
    pub fn is_needed(
        &self,
        bodies: &mut Bodies,
        contacts: &mut Contacts,
        joints: &Joints,
        newcomers: &mut Vec<u32>,
    ) -> bool {
        if !joints.is_empty() {
            nodes::add_jointed(bodies, joints, newcomers);
        }
        contacts.tidy(bodies);
        !(newcomers.is_empty() && contacts.awake().is_empty())
    }

    pub fn room(&self) -> usize {
        self.room
    }

    #[inline(never)]
    #[expect(clippy::too_many_arguments, reason = "a stage names each table that it takes")]
    pub fn run(
        &mut self,
        bodies: &mut Bodies,
        contacts: &mut Contacts,
        passes: &mut Passes,
        joints: &mut Joints,
        characters: &Characters,
        paths: &mut Paths,
        newcomers: &mut Vec<u32>,
        report: &mut Report<'_>,
    ) {
        let dt = paths.dt;
        self.collide.run(bodies, contacts, passes, joints, characters, newcomers, &mut self.graph, dt);
        if self.graph.nodes.len() > self.room {
            self.make_room(self.graph.nodes.len().next_power_of_two().max(LEAST_ROOM));
            paths.make_room(self.room, !self.graph.levers.is_empty());
        }
        let graph = &mut self.graph;
        self.islands.build(graph);
        self.adjacency.build(graph);
        for island in self.islands.iter() {
            if !graph.has_work(&island) {
                graph.release(&island);
                continue;
            }
            crush::make_way(
                bodies,
                passes,
                report,
                graph,
                &self.adjacency,
                &island,
                &mut self.stacks.surfaces,
                dt,
            );
            let is_pushed = walkers::tighten(graph, &island);
            if !island.joints.is_empty() {
                self.joints.prepare(bodies, joints, graph, &self.adjacency, &island, dt);
                self.contacts.find_velocities(graph, &island, Some(&mut self.joints), dt);
                self.joints.store(bodies, joints, passes, report, graph);
                if let Some(speed) =
                    self.answers.report_arrivals(bodies, report, graph, &island, Some(&self.joints))
                {
                    self.contacts.find_rebounds(graph, &island, &mut self.joints, speed);
                }
                self.contacts.find_shifts(graph, &island, Some(&mut self.joints), dt);
            } else if graph.is_stack_of_one(&island) {
                graph.release(&island);
            } else {
                self.contacts.find_velocities(graph, &island, None, dt);
                if is_pushed {
                    self.answers.report_arrivals(bodies, report, graph, &island, None);
                }
                self.contacts.find_shifts(graph, &island, None, dt);
            }
            self.stacks.settle(bodies, passes, report, graph, &self.adjacency, &island, dt);
        }
        self.contacts.add_rebounds(graph);
        if report.has_hook() {
            self.answers.carry_out(bodies, passes, report, graph);
        }
        self.outcome.keep_contacts(bodies, contacts, graph, self.room, dt);
        passes.set_thronged(graph.nodes[1..].iter().filter(|node| node.is_thronged()).map(|node| node.slot));
        outcome::judge_neighbors(graph, paths);
        self.islands.iter().for_each(|island| outcome::move_bodies(bodies, paths, report, graph, &island));
        paths.align_all(bodies);
    }

    /// A crowd's contacts come and go. With room by the number of its bodies, it allocates only when that grows.
    #[cold]
    fn make_room(&mut self, bodies: usize) {
        self.room = bodies;
        self.collide.make_room(bodies);
        self.graph.make_room(bodies);
        self.islands.make_room(bodies);
        self.adjacency.make_room(bodies);
        self.contacts.make_room(bodies);
        self.stacks.make_room(bodies);
        self.outcome.make_room(bodies);
    }
}
