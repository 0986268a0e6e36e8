//! The solver for lasting contact: resting, leaning, riding and jostling.
//!
//! It gives each body of an island a velocity, and a straight path for the step. The two differ by the shift that
//! corrects overlaps, so that nothing gains velocity from one.

mod adjacency;
mod candidates;
mod constraints;
mod contacts;
mod graph;
mod islands;
mod outcome;
mod regime;
mod relief;
mod seeds;
mod shock;

use super::tick::Tick;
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
}

impl Solver {
    #[inline]
    pub fn run(&mut self, tick: &mut Tick<'_>) {
        tick.store.tidy_contacts();
        if !(tick.journal.seeds.is_empty() && tick.store.contacts.awake.is_empty()) {
            self.solve(tick);
        }
    }

    #[inline(never)]
    fn solve(&mut self, tick: &mut Tick<'_>) {
        let graph = &mut self.graph;
        self.finder.find(tick, graph);
        self.islands.build(graph);
        self.adjacency.build(graph);
        for island in self.islands.iter() {
            if graph.has_work(&island) {
                self.constraints.solve(graph, &island);
                self.relief.relieve(graph, &self.adjacency, &island, tick.dt);
                self.shock.propagate(tick, graph, &self.adjacency, &island);
            } else {
                graph.release(&island);
            }
        }
        self.outcome.cache_contacts(tick, graph);
        outcome::expose_fast_neighbors(graph, tick.dt);
        self.islands.iter().for_each(|island| outcome::move_bodies(tick, graph, &island));
    }
}
