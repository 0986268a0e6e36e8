//! Spreads out the few overlaps that the passes have left too deep.
//!
//! A whole crowd's pressure can fall on a handful of contacts, as can a great weight on light bodies. Those alone are
//! corrected further, by shifts that ignore mass, and so is each neighbor that this presses too deep in turn.

use alloc::collections::VecDeque;

use super::adjacency::Adjacency;
use super::graph::{Contact, Graph, Island, mark};
use crate::math::min;
use crate::math::tuning::{RELIEF_AIM, RELIEF_VISITS, RELIEVED_DEPTH, SLOP};

#[derive(Debug, Default)]
pub(super) struct Relief {
    queue: VecDeque<u32>,
}

impl Relief {
    pub fn make_room(&mut self, bodies: usize) {
        self.queue.reserve(bodies);
    }

    #[inline(never)]
    pub fn relieve(&mut self, graph: &mut Graph, adjacency: &Adjacency, island: &Island<'_>, dt: f64) {
        let is_too_deep = |graph: &Graph, index: u32| {
            let (sinking, most) = sinking(graph, &graph.contacts[index as usize], dt);
            sinking > most
        };
        for &index in island.contacts {
            let Contact { overlap_speed, parting_speed, .. } = graph.contacts[index as usize];
            // Most are within twice the slop, from where one step cannot take them far enough.
            if 2.0 * parting_speed > overlap_speed && is_too_deep(graph, index) {
                self.queue.push_back(index);
            }
        }
        for _ in 0..RELIEF_VISITS * island.contacts.len() {
            let Some(index) = self.queue.pop_front() else { break };
            let contact = graph.contacts[index as usize];
            let (sinking, most) = sinking(graph, &contact, dt);
            if sinking <= most {
                continue;
            }
            let shift = contact.normal
                * if contact.is_firm() { sinking } else { 0.5 * (sinking - RELIEF_AIM * most) };
            for (node, shift) in
                [(contact.a, shift), (contact.b, -shift)].into_iter().take(2 - usize::from(contact.is_firm()))
            {
                graph.nodes[node as usize].shift += shift;
                let pressed = adjacency.edges(&graph.contacts, node).map(|edge| edge.contact);
                self.queue.extend(pressed.filter(|&other| other != index && is_too_deep(graph, other)));
            }
        }
        self.queue.clear();
    }
}

/// How deep a contact's paths end, and how deep they may, both over the step's length.
#[inline]
fn sinking(graph: &Graph, contact: &Contact, dt: f64) -> (f64, f64) {
    let (one, other) = (&graph.nodes[contact.a as usize], &graph.nodes[contact.b as usize]);
    if !contact.is_lasting || (one.marks | other.marks) & mark::DEEP != 0 {
        return (0.0, 0.0);
    }
    let sinking = (other.path() - one.path()).dot(contact.normal) - contact.speculative_speed
        + f64::from(contact.overlap_speed);
    let most = if contact.is_firm() {
        SLOP * f64::from(one.girth)
    } else {
        RELIEVED_DEPTH * f64::from(min(one.girth, other.girth))
    };
    (sinking, most / dt)
}
