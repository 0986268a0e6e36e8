//! Shock propagation: the pass in `f64` that makes contacts with firm bodies exact, and so stacks and rows on them.
//!
//! A body that is backed by something firm along a normal is itself firm to all that presses on it along that very
//! normal. So each body is settled on its supports, from the firm ones outward, at any height and ratio of masses.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use glam::DVec2;

use super::adjacency::{Adjacency, Edge};
use super::graph::{Contact, FIRM, Graph, Island, mark};
use crate::math::planes::{Plane, nearest_allowed};
use crate::math::tuning::{CONTACTS_PER_BODY, PARALLEL, SOLVER_NOISE, SUPPORTS_PER_CONTACT};
use crate::math::{is_parallel, leans_on, max, max_norm, min};
use crate::memory::{cover, make_room, push_gently};
use crate::step::slide::slide;
use crate::step::tick::Tick;

const NONE: u32 = u32::MAX;

/// A contact at which only one side, the upper, gives way.
#[derive(Clone, Copy, Debug)]
struct Support {
    /// Toward the upper.
    normal: DVec2,
    /// The normal impulse that this pass has added to it, and to all that it bears.
    load: f64,
    contact: u32,
    upper: u32,
    /// The support that backs the lower side, unless that is firm.
    parent: u32,
    /// The upper's next support.
    next: u32,
    /// Whether friction holds the upper still on it, and so all the way down.
    is_stuck: bool,
    /// Whether what presses on the upper along this normal has been queued.
    is_propagated: bool,
}

#[derive(Debug, Default)]
pub(super) struct ShockPropagation {
    supports: Vec<Support>,
    /// By node, its first support. Of supports that are alike, only one is linked.
    first_support: Vec<u32>,
    /// The supports to come, the lowest first: height, contact and parent.
    queue: BinaryHeap<Reverse<(i64, u32, u32)>>,
    planes: Vec<Plane>,
}

impl ShockPropagation {
    pub fn make_room(&mut self, bodies: usize) {
        cover(&mut self.first_support, bodies, NONE);
        make_room(&mut self.supports, 2 * bodies);
        make_room(&mut self.planes, 2 * CONTACTS_PER_BODY);
        self.queue.reserve(bodies);
    }

    #[inline(never)]
    pub fn propagate(
        &mut self,
        tick: &mut Tick<'_>,
        graph: &mut Graph,
        adjacency: &Adjacency,
        island: &Island<'_>,
    ) {
        let most_supports = SUPPORTS_PER_CONTACT * island.contacts.len();
        // What moves goes first, so that what stands has the last word.
        for is_pushing in [true, false] {
            for &index in island.contacts {
                let contact = &graph.contacts[index as usize];
                if contact.is_firm() && (contact.speculative_speed < 0.0) == is_pushing {
                    self.settle(tick, graph, adjacency, index, NONE);
                }
            }
            while let Some(Reverse((_, index, parent))) = self.queue.pop() {
                if self.supports.len() < most_supports {
                    self.settle(tick, graph, adjacency, index, parent);
                }
            }
        }
        // The loads go back down, so that the next step starts from the whole weight of a stack.
        while let Some(Support { normal, load, contact, upper, parent, .. }) = self.supports.pop() {
            self.first_support[upper as usize] = NONE;
            if let Some(parent) = self.supports.get_mut(parent as usize) {
                parent.load += load;
            }
            let (contact, node) = (&mut graph.contacts[contact as usize], &mut graph.nodes[upper as usize]);
            contact.normal_impulse = Contact::bounded(max(f64::from(contact.normal_impulse) + load, 0.0));
            if contact.is_pressing() {
                let leans = leans_on(node.drive.as_dvec2(), normal);
                contact.is_upright |= is_parallel(node.drive.as_dvec2(), -normal);
                node.mark_if(leans, mark::SUPPORTED);
                node.mark_if(contact.is_firm(), mark::GROUNDED);
                node.mark_if(contact.is_firm() && leans && !contact.is_touching, mark::LANDING);
            }
        }
    }

    /// Settles the upper side of a contact on the lower, which is firm or is backed by the support `parent`.
    fn settle(
        &mut self,
        tick: &mut Tick<'_>,
        graph: &mut Graph,
        adjacency: &Adjacency,
        index: u32,
        parent: u32,
    ) {
        let (contact, backing) = (graph.contacts[index as usize], self.supports.get(parent as usize));
        let is_a_upper = backing.is_none_or(|backing| backing.upper == contact.b);
        let (upper, normal) =
            if is_a_upper { (contact.a, contact.normal) } else { (contact.b, -contact.normal) };
        let has_grip = backing.is_none_or(|backing| backing.is_stuck);
        let (load, is_stuck) = relax(graph, index, upper, normal, has_grip);
        let next = self.first_support[upper as usize];
        let support =
            Support { normal, load, contact: index, upper, parent, next, is_stuck, is_propagated: false };
        let place = self.supports.len() as u32;
        push_gently(&mut self.supports, support);
        self.first_support[upper as usize] = place;
        if next != NONE {
            self.reconcile(tick, graph, upper);
        }

        let node = &mut graph.nodes[upper as usize];
        let noise = SOLVER_NOISE * f64::from((node.before.abs() + node.drive.abs()).max_element());
        if max_norm(node.velocity) <= noise
            && self.planes(graph, upper).iter().all(|plane| plane.offset <= 0.0)
        {
            let node = &mut graph.nodes[upper as usize];
            (node.velocity, node.rim) = (DVec2::ZERO, if node.rim.abs() <= noise { 0.0 } else { node.rim });
        }
        let is_closed = contact.speeds(&graph.nodes).0 >= -noise - PARALLEL * contact.speculative_speed.abs();
        let is_like = |other: &Support| other.is_propagated && is_parallel(other.normal, normal);
        let twin = self.supports_of(upper).map(|place| self.supports[place]).find(is_like);
        if self.first_support[upper as usize] != place {
            // It has given way in a crush.
        } else if let Some(twin) = twin {
            if plane(graph, &twin).offset >= plane(graph, &support).offset {
                self.first_support[upper as usize] = self.supports[place as usize].next;
            }
        } else if is_closed {
            self.queue_above(tick, graph, adjacency, place);
        }
    }

    fn supports_of(&self, node: u32) -> impl Iterator<Item = usize> + Clone {
        let linked = |place: u32| (place != NONE).then_some(place as usize);
        core::iter::successors(linked(self.first_support[node as usize]), move |&place| {
            linked(self.supports[place].next)
        })
    }

    fn planes(&mut self, graph: &Graph, node: u32) -> &[Plane] {
        let mut planes = core::mem::take(&mut self.planes);
        planes.clear();
        planes.extend(self.supports_of(node).map(|place| plane(graph, &self.supports[place])));
        self.planes = planes;
        &self.planes
    }

    /// Makes a body go into none of its supports. If they leave no room, those that move give way.
    fn reconcile(&mut self, tick: &mut Tick<'_>, graph: &mut Graph, node: u32) {
        let slot = graph.nodes[node as usize].slot;
        let (mut wanted, top_speed) =
            (graph.nodes[node as usize].velocity, tick.store.cold[slot as usize].max_speed);
        let velocity = loop {
            if let Some(velocity) = slide(wanted, self.planes(graph, node), top_speed) {
                break velocity;
            }
            self.drop_weakest(tick, graph, node);
            wanted = tick.store.hot[slot as usize].velocity;
        };
        graph.nodes[node as usize].velocity = velocity;

        let mut planes = core::mem::take(&mut self.planes);
        for (plane, place) in planes.iter_mut().zip(self.supports_of(node)) {
            let contact = &graph.contacts[self.supports[place].contact as usize];
            let lower = &graph.nodes[(contact.a ^ contact.b ^ node) as usize];
            plane.offset += (lower.shift - velocity).dot(plane.normal)
                + f64::from(min(contact.overlap_speed, Contact::HUGE));
        }
        let shift = &mut graph.nodes[node as usize].shift;
        *shift = nearest_allowed(*shift, &planes, 0.0).unwrap_or(DVec2::ZERO);
        planes.clear();
        self.planes = planes;
    }

    /// A rope or a character gives way first, and then whatever presses fastest.
    #[cold]
    fn drop_weakest(&mut self, tick: &mut Tick<'_>, graph: &mut Graph, node: u32) {
        let weakness = |&place: &usize| {
            let support = &self.supports[place];
            let contact = &graph.contacts[support.contact as usize];
            (tick.yields(contact.other), plane(graph, support).offset)
        };
        let weaker = |one: usize, other: usize| if weakness(&other) > weakness(&one) { other } else { one };
        let Some(place) = self.supports_of(node).reduce(weaker) else { return };
        let Support { contact, next, .. } = self.supports[place];
        let previous = self.supports_of(node).find(|&other| self.supports[other].next == place as u32);
        *previous.map_or(&mut self.first_support[node as usize], |other| &mut self.supports[other].next) =
            next;
        self.supports[place].load = f64::NEG_INFINITY;
        self.supports[place].parent = NONE;
        let contact = &mut graph.contacts[contact as usize];
        if contact.is_firm() {
            contact.release();
            tick.crush(graph.nodes[node as usize].slot, contact.other);
        }
    }

    /// Queues the contacts that press on a support's upper along its normal.
    fn queue_above(&mut self, tick: &Tick<'_>, graph: &Graph, adjacency: &Adjacency, place: u32) {
        let support = &mut self.supports[place as usize];
        support.is_propagated = true;
        for Edge { contact, other, normal } in adjacency.edges(&graph.contacts, support.upper) {
            if other != FIRM
                && is_parallel(normal, support.normal)
                && graph.contacts[contact as usize].is_lasting
            {
                let height =
                    tick.store.body(graph.nodes[other as usize].slot).shape.middle().dot(support.normal);
                self.queue.push(Reverse((sortable(height), contact, place)));
            }
        }
    }
}

/// The velocities that a support allows its upper.
#[inline]
fn plane(graph: &Graph, &Support { normal, contact, upper, .. }: &Support) -> Plane {
    let contact = &graph.contacts[contact as usize];
    let lower = &graph.nodes[(contact.a ^ contact.b ^ upper) as usize];
    Plane { normal, offset: lower.velocity.dot(normal) - contact.speculative_speed }
}

/// Corrects one contact by moving only its upper side. Friction is left alone unless the lower `has_grip`.
///
/// It returns the normal impulse that it added, and whether friction now holds.
#[inline]
fn relax(graph: &mut Graph, index: u32, upper: u32, normal: DVec2, has_grip: bool) -> (f64, bool) {
    let contact = &mut graph.contacts[index as usize];
    let ((closing, sliding), lower) =
        (contact.speeds(&graph.nodes), graph.nodes[(contact.a ^ contact.b ^ upper) as usize]);
    let node = &mut graph.nodes[upper as usize];
    let [pushed, rubbed, shifted] = [contact.normal_impulse, contact.tangent_impulse, contact.shift_impulse]
        .map(|impulse| f64::from(impulse) * node.inverse_mass * (1.0 + SOLVER_NOISE));

    let push = max(closing, -pushed);
    let grip = f64::from(contact.friction) * (pushed / (1.0 + SOLVER_NOISE) + push);
    let rubbed = rubbed / (1.0 + SOLVER_NOISE);
    // Friction that turns a ball takes less of its velocity to stop the sliding.
    let (turnability, sliding) = (f64::from(node.turnability), sliding / (1.0 + f64::from(node.turnability)));
    let rub = if has_grip && grip >= 0.0 { min(max(sliding, -grip - rubbed), grip - rubbed) } else { 0.0 };
    let is_stuck = has_grip && grip > 0.0 && rub == sliding && turnability == 0.0;
    node.rim -= rub * turnability;
    node.velocity += normal * push + normal.perp() * rub;
    contact.tangent_impulse = Contact::bounded((rubbed + rub) / node.inverse_mass);

    let sinking = (closing - push)
        + f64::from(min(contact.overlap_speed, Contact::HUGE))
        + (lower.shift - node.shift).dot(normal);
    let shift = max(sinking, -shifted);
    node.shift += normal * shift;
    (push / node.inverse_mass, is_stuck)
}

/// An integer that sorts as the number does.
#[inline]
fn sortable(value: f64) -> i64 {
    let bits = value.to_bits() as i64;
    bits ^ ((bits >> 63) as u64 >> 1) as i64
}
