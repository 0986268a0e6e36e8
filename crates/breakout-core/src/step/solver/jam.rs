//! Finds the crush in a heap or a crowd that a kinematic body presses against something firm.
//!
//! Shock propagation finds that of one body or a straight row. In any other jam the bodies only sink into each other.

use super::adjacency::Adjacency;
use super::graph::{Contact, Graph, Island, mark};
use crate::math::min;
use crate::math::tuning::CRUSH_DEPTH;
use crate::step::tick::Tick;

#[inline]
pub(super) fn crush_if_jammed(
    tick: &mut Tick<'_>,
    graph: &Graph,
    adjacency: &Adjacency,
    island: &Island<'_>,
) {
    let dt = tick.dt;
    let is_squashed = |index: u32| {
        let contact = &graph.contacts[index as usize];
        let girth = min(graph.nodes[contact.a as usize].girth, graph.nodes[contact.b as usize].girth);
        !contact.is_firm()
            && contact.is_pressing()
            && f64::from(contact.overlap_speed) * dt > CRUSH_DEPTH * f64::from(girth)
    };
    for &node in island.nodes.iter().filter(|&&node| graph.nodes[node as usize].is(mark::DRIVEN)) {
        let edges = || adjacency.edges(&graph.contacts, node);
        let is_backed = |ram: &Contact| {
            let mut all = island.contacts.iter().map(|&index| &graph.contacts[index as usize]);
            all.any(|wall| {
                wall.is_firm()
                    && wall.is_pressing()
                    && wall.other != ram.other
                    && wall.normal.dot(ram.normal) < 0.0
            })
        };
        let is_ram = |it: &&Contact| it.is_firm() && it.is_pressing() && it.speculative_speed < 0.0;
        if edges().any(|edge| is_squashed(edge.contact))
            && let Some(ram) = edges().map(|edge| &graph.contacts[edge.contact as usize]).find(is_ram)
            && is_backed(ram)
        {
            tick.crush(graph.nodes[node as usize].slot, ram.other);
        }
    }
}
