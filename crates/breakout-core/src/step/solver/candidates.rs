//! Lists what is within each node's margin. Of two nodes, the earlier one lists the pair.

use alloc::vec::Vec;

use super::graph::{FIRM, Graph, mark};
use crate::body::Key;
use crate::broad_phase::{Shortlist, SortedSlots};
use crate::geometry::{Pair, Separation};
use crate::math::tuning::{DEEP_OVERLAPS, MARGIN};
use crate::math::{Checksum, max, min};
use crate::memory::push_gently;
use crate::store::{Among, Collider, Store};

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub node: u32,
    /// The node's solid, which may be attached to it.
    pub slot: u32,
    pub other: Key,
    /// How many times their depth the two are parted by, if they overlap.
    pub spread: f32,
}

#[derive(Debug, Default)]
pub(super) struct Candidates {
    /// By node, and then by key. Two nodes may be listed though their layers do not meet.
    pub list: Vec<Candidate>,
    /// The firm solids within the margin of the body at hand, and the lots of its deep overlaps.
    firm: Vec<(Key, Separation)>,
    deep: Vec<(u64, Key)>,
}

impl Candidates {
    /// Replaces the list with that of the nodes from `first` on. `nodes` has each slot's node.
    #[inline(never)]
    pub fn find(&mut self, store: &Store, graph: &mut Graph, nodes: &[u32], first: u32) {
        self.list.clear();
        for node in first..graph.nodes.len() as u32 {
            let (slot, start, mut list) =
                (graph.nodes[node as usize].slot, self.list.len(), Shortlist::new());
            if graph.nodes[node as usize].is(mark::RIGGED) {
                self.find_rigged(store, nodes, node, slot);
                graph.nodes[node as usize].marks |= mark::EXPOSED;
                continue;
            }
            let (area, among) = (store.margin_bounds(slot), Among::solids(store.hot[slot as usize].mask));
            let mut is_exposed = false;
            match store
                .shortlist(&area, among.only_dynamic(), &mut list)
                .and_then(|slots| later_nodes(nodes, node, slots))
            {
                Some((slots, len)) => {
                    let candidate =
                        |other: u32| Candidate { node, slot, other: Key::body(other), spread: 1.0 };
                    self.list.extend(slots.into_iter().take(len).map(candidate));
                }
                None => is_exposed = self.find_dynamic(store, nodes, node, slot),
            }
            if store.may_have_near(&area, among.only_firm()) {
                is_exposed |= self.find_firm(store, node, slot);
                self.list[start..].sort_unstable_by_key(|candidate| candidate.other);
            }
            graph.nodes[node as usize].mark_if(is_exposed, mark::EXPOSED);
        }
    }

    #[inline(never)]
    fn find_rigged(&mut self, store: &Store, nodes: &[u32], node: u32, slot: u32) {
        for part in store.solids_of(store.body(slot)) {
            let start = self.list.len();
            self.find_dynamic(store, nodes, node, part.key.slot);
            self.find_firm(store, node, part.key.slot);
            self.list[start..].sort_unstable_by_key(|candidate| candidate.other);
        }
        self.list.extend(store.span(slot, 0.0).map(|span| Candidate {
            node,
            slot,
            other: span.key,
            spread: 1.0,
        }));
    }

    /// The way with any dynamic neighbors. It says whether it has left some out.
    #[inline(never)]
    fn find_dynamic(&mut self, store: &Store, nodes: &[u32], node: u32, slot: u32) -> bool {
        let (body, start) = (store.body(slot), self.list.len());
        self.deep.clear();
        store.near(&store.margin_bounds(slot), Among::solids(body.hot.mask).only_dynamic(), |other| {
            if !(is_later(nodes, node, other.key.slot) && body.meets(&other)) {
                return;
            }
            let depth = -Pair::new(&body.shape, &other.shape).separation().gap;
            if depth > body.shape.girth() && 2.0 * other.shape.girth() > body.shape.girth() {
                self.deep.push((lot(&body, other.key), other.key));
            } else {
                push_gently(&mut self.list, Candidate { node, slot, other: other.key, spread: 1.0 });
            }
        });
        let (is_thronged, mut spread) = (self.deep.len() > DEEP_OVERLAPS, 1.0);
        if is_thronged {
            // Each overlap that is drawn stands for the others, which need that much more area.
            spread = 0.5 + 0.5 * libm::sqrtf(self.deep.len() as f32 / DEEP_OVERLAPS as f32);
            self.deep.select_nth_unstable(DEEP_OVERLAPS);
            self.deep.truncate(DEEP_OVERLAPS);
        }
        self.list.extend(self.deep.iter().map(|&(_, other)| Candidate { node, slot, other, spread }));
        self.list[start..].sort_unstable_by_key(|candidate| candidate.other);
        is_thronged
    }

    /// It says whether there are any.
    #[inline(never)]
    fn find_firm(&mut self, store: &Store, node: u32, slot: u32) -> bool {
        let body = store.body(slot);
        self.firm.clear();
        store.near(&store.margin_bounds(slot), Among::solids(body.hot.mask).only_firm(), |other| {
            let separation = Pair::new(&body.shape, &other.shape).separation();
            let margin = max(MARGIN * body.shape.girth(), body.shape.tolerance(&other.shape));
            if body.meets(&other) && separation.gap <= margin {
                self.firm.push((other.key, separation));
            }
        });
        let unhidden = self.firm.iter().filter(|touch| !is_seam(store, &body, touch, &self.firm));
        self.list.extend(unhidden.map(|&(other, _)| Candidate { node, slot, other, spread: 1.0 }));
        !self.firm.is_empty()
    }
}

/// Whether a slot has a later node than `node`, or none.
#[inline(always)]
fn is_later(nodes: &[u32], node: u32, slot: u32) -> bool {
    nodes[slot as usize].wrapping_sub(FIRM + 1) >= node
}

/// The fast path, inside a crowd: the slots that are a node's to list, and how many, if they are a few other nodes.
#[inline(always)]
fn later_nodes(nodes: &[u32], node: u32, slots: &[u32]) -> Option<(SortedSlots, usize)> {
    let (mut sorted, mut len, mut least) = (SortedSlots::new(), 0, node);
    for &slot in slots {
        let other = nodes[slot as usize];
        sorted.insert(slot | (SortedSlots::NONE * u32::from(other <= node)));
        (len, least) = (len + usize::from(other > node), least.min(other));
    }
    (least != FIRM && len <= min(SortedSlots::ROOM, DEEP_OVERLAPS)).then_some((sorted, len))
}

/// A number that is as good as random, and new whenever the body has moved.
pub(super) fn lot(body: &Collider<'_>, other: Key) -> u64 {
    Checksum::new().u64(body.key.slot.into()).u64(other.slot.into()).vec2(body.shape.at.as_vec2()).finish()
}

/// Whether a firm corner lies flush with a firm face that is near too, or behind it.
fn is_seam(
    store: &Store,
    body: &Collider<'_>,
    corner: &(Key, Separation),
    firm: &[(Key, Separation)],
) -> bool {
    let tolerance = |key: Key| body.shape.tolerance(&store.collider(key).shape);
    let point = |&(key, Separation { normal, gap, .. }): &(Key, Separation)| {
        body.shape.contact_point(&store.collider(key).shape, normal, gap)
    };
    let hides = |face @ &(key, separation): &(Key, Separation)| {
        !separation.at_corner
            && store.lets_block(
                body,
                &store.collider(key),
                &separation.into(),
                separation.gap / tolerance(key),
            )
            && (point(corner) - point(face)).dot(separation.normal) <= 2.0 * tolerance(corner.0)
    };
    corner.1.at_corner && corner.1.gap >= -tolerance(corner.0) && firm.iter().any(hides)
}
