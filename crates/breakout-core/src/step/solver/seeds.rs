//! Makes the solver's nodes: first for the bodies that have a cached contact or may need one, then for those they meet.

use alloc::vec::Vec;

use glam::DVec2;

use super::graph::{FIRM, Graph, Node, mark};
use crate::body::flag;
use crate::math::max_norm;
use crate::memory::{cover, push_gently};
use crate::step::integrate::accelerated;
use crate::step::tick::Tick;
use crate::store::{Bond, CachedContact, Store};

#[derive(Debug, Default)]
pub(super) struct Seeds {
    /// By slot, its node, or `FIRM` if it has none.
    pub nodes: Vec<u32>,
    /// By slot, the marks of a seed whose node is yet to be made.
    marks: Vec<u16>,
}

impl Seeds {
    /// Starts the graph anew with the seeds, in the order of their slots, and gives each one's proxy its margin.
    #[inline(never)]
    pub fn plant(&mut self, tick: &mut Tick<'_>, graph: &mut Graph) {
        cover(&mut self.nodes, tick.store.hot.len(), FIRM);
        cover(&mut self.marks, tick.store.hot.len(), 0);
        if self.mark_cached(tick) {
            self.wake_cached(tick);
        }
        tick.journal.seeds.drain(..).for_each(|slot| self.marks[slot as usize] |= mark::SEED);
        graph.nodes.clear();
        graph.nodes.push(Node::default());
        graph.contacts.clear();
        graph.neighbors.clear();
        for index in 0..tick.store.awake.len() {
            let slot = tick.store.awake[index];
            if let marks @ 1.. = core::mem::take(&mut self.marks[slot as usize]) {
                self.add(tick.store, graph, describe(tick, slot, marks));
                tick.store.set_dynamic_proxy(slot, tick.store.margin_bounds(slot));
                tick.store.each_attached(slot, |store, part| {
                    if store.hot[part as usize].is(flag::DYNAMIC) {
                        store.set_dynamic_proxy(part, store.margin_bounds(part));
                    }
                });
            }
        }
    }

    /// Marks the awake, dynamic bodies of the cached contacts, and says whether any other body of theirs sleeps.
    fn mark_cached(&mut self, tick: &Tick<'_>) -> bool {
        let mut has_sleeper = false;
        for &CachedContact { pair: (slot, other), bond, .. } in &tick.store.contacts.awake {
            let flags = [slot, other.slot].map(|slot| tick.store.hot[slot as usize].flags);
            let states = flags.map(|flags| flags & (flag::DYNAMIC | flag::SENSOR | flag::RESTING));
            let is_crowd = flags[0] & flags[1] & flag::DYNAMIC != 0;
            let marks = mark::SEED
                | (u16::from(bond == Bond::Lasting)
                    * (mark::LEANING | (u16::from(is_crowd) * mark::CROWDED)))
                | (u16::from(bond == Bond::Overlap) * mark::PARTING);
            for (slot, state) in [slot, other.slot].into_iter().zip(states) {
                self.marks[tick.store.root(slot) as usize] |= marks * u16::from(state == flag::DYNAMIC);
                has_sleeper |= state == flag::DYNAMIC | flag::RESTING;
            }
        }
        has_sleeper
    }

    /// A body that is in contact with an awake one wakes too.
    #[cold]
    fn wake_cached(&mut self, tick: &mut Tick<'_>) {
        tick.store.put_contacts_to_sleep();
        for index in 0..tick.store.contacts.awake.len() {
            let (slot, other) = tick.store.contacts.awake[index].pair;
            for slot in [slot, other.slot] {
                if tick.store.hot[slot as usize].is_free() {
                    wake(tick, slot);
                }
            }
        }
        tick.store.tidy_awake();
        self.mark_cached(tick);
    }

    #[inline(always)]
    pub fn add(&mut self, store: &Store, graph: &mut Graph, node: Node) -> u32 {
        self.name(store, &node, graph.nodes.len() as u32);
        push_gently(&mut graph.nodes, node);
        graph.nodes.len() as u32 - 1
    }

    pub fn clear(&mut self, store: &Store, graph: &Graph) {
        graph.nodes[1..].iter().for_each(|node| self.name(store, node, FIRM));
    }

    /// The solids of a compound share one node.
    #[inline(always)]
    fn name(&mut self, store: &Store, node: &Node, number: u32) {
        self.nodes[node.slot as usize] = number;
        if node.is(mark::RIGGED) {
            store
                .solids_of(store.body(node.slot))
                .for_each(|part| self.nodes[part.key.slot as usize] = number);
        }
    }
}

/// The node of a dynamic body. One that sleeps is described as it would be if it were woken.
#[inline(always)]
pub(super) fn describe(tick: &Tick<'_>, slot: u32, marks: u16) -> Node {
    let (hot, cold) = (&tick.store.hot[slot as usize], &tick.store.cold[slot as usize]);
    let (drive, sleeps) = (tick.store.acceleration(slot) * tick.dt, hot.is(flag::RESTING));
    let before =
        if sleeps { DVec2::ZERO } else { hot.velocity * (1.0 + f64::from(cold.drag) * tick.dt) - drive };
    let (rim, turnability) = tick.store.rim(slot);
    let mut node = Node {
        velocity: if sleeps { accelerated(tick.store, slot, tick.dt) } else { hot.velocity },
        shift: DVec2::ZERO,
        inverse_mass: 1.0 / f64::from(cold.mass),
        rim,
        turnability,
        before: before.as_vec2(),
        drive: drive.as_vec2(),
        weight: max_norm(drive) as f32 * cold.mass,
        girth: tick.store.body(slot).shape.girth() as f32,
        friction: cold.friction,
        restitution: cold.restitution,
        max_push_speed: cold.max_push_speed,
        slot,
        generation: cold.generation,
        // In a crowd, it is the lasting contacts that keep bodies apart.
        marks: marks & !(mark::PARTING * u16::from(marks & mark::CROWDED != 0)),
    };
    node.mark_if(sleeps && drive != DVec2::ZERO, mark::LEANING);
    node.mark_if(hot.is(flag::STEERED), mark::STEERED);
    node.mark_if(hot.is(flag::ONE_WAY), mark::ONE_WAY);
    node.mark_if(
        hot.is(flag::ROOT | flag::ROPED | flag::BELT | flag::PICKY) || tick.store.passing.has_body(slot),
        mark::RIGGED,
    );
    node.mark_if(cold.calm_steps > 0, mark::CALM);
    node
}

/// Wakes a body, if it sleeps, in time for this step's acceleration.
pub(super) fn wake(tick: &mut Tick<'_>, slot: u32) {
    let slot = tick.store.root(slot);
    if tick.store.hot[slot as usize].is(flag::RESTING) {
        let velocity = tick.within_speed_limit(slot, accelerated(tick.store, slot, tick.dt));
        tick.store.hot[slot as usize].velocity = velocity;
        tick.store.wake(slot);
    }
}
