//! The solver for lasting contact: resting, leaning, riding and jostling.
//!
//! It gives each body of an island a velocity, and a straight path for the step. The two differ by the shift that
//! corrects overlaps, so that nothing gains velocity from one.

mod adjacency;
mod asking;
mod candidates;
mod constraints;
mod contacts;
mod graph;
mod islands;
mod jam;
mod manifold;
mod outcome;
mod regime;
mod relief;
mod rolling;
mod seeds;
mod shock;

use super::tick::Tick;
use crate::math::tuning::{CONTACTS_PER_BODY, LEAST_ROOM};
use crate::memory::make_room;
use adjacency::Adjacency;
use constraints::Constraints;
use contacts::ContactFinder;
use graph::Graph;
use islands::Islands;
use outcome::Outcome;
use relief::Relief;
use shock::ShockPropagation;

#[derive(Debug, Default)]
pub(super) struct Solver {
    finder: ContactFinder,
    graph: Graph,
    islands: Islands,
    adjacency: Adjacency,
    constraints: Constraints,
    relief: Relief,
    shock: ShockPropagation,
    outcome: Outcome,
    /// How many nodes every list has room for: a power of two.
    pub room: usize,
}

impl Solver {
    /// It says whether there was anything to solve.
    #[inline]
    pub fn run(&mut self, tick: &mut Tick<'_>) -> bool {
        tick.store.tidy_contacts();
        let has_seeds = !(tick.journal.seeds.is_empty() && tick.store.contacts.awake.is_empty());
        if has_seeds {
            self.solve(tick);
        }
        has_seeds
    }

    /// A crowd's contacts come and go. With room by the number of its bodies, it allocates only when that grows.
    #[cold]
    fn make_room(&mut self, bodies: usize) {
        self.room = bodies;
        self.finder.make_room(bodies);
        self.graph.make_room(bodies);
        self.islands.make_room(bodies);
        self.adjacency.make_room(bodies);
        self.constraints.make_room(bodies);
        self.relief.make_room(bodies);
        self.shock.make_room(bodies);
        self.outcome.make_room(bodies);
    }

    #[inline(never)]
    fn solve(&mut self, tick: &mut Tick<'_>) {
        self.finder.find(tick, &mut self.graph);
        if self.graph.nodes.len() > self.room {
            self.make_room(self.graph.nodes.len().next_power_of_two().max(LEAST_ROOM));
        }
        make_room(&mut tick.store.contacts.awake, CONTACTS_PER_BODY * self.room);
        let graph = &mut self.graph;
        self.islands.build(graph);
        self.adjacency.build(graph);
        for island in self.islands.iter() {
            if graph.has_work(&island) {
                if !tick.store.rigs.is_empty() {
                    rolling::resist(tick.store, graph, &self.adjacency, &island);
                }
                self.constraints.solve(graph, &island);
                self.relief.relieve(graph, &self.adjacency, &island, tick.dt);
                self.shock.propagate(tick, graph, &self.adjacency, &island);
                jam::crush_if_jammed(tick, graph, &self.adjacency, &island);
            } else {
                graph.release(&island);
            }
        }
        if tick.hook.is_some() {
            asking::ask_about_new_contacts(tick, graph);
        }
        self.outcome.cache_contacts(tick, graph);
        outcome::expose_fast_neighbors(graph, tick.dt);
        self.islands.iter().for_each(|island| outcome::move_bodies(tick, graph, &island));
    }
}
