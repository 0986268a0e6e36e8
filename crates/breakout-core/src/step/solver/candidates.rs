//! Lists what is within each node's margin. Of two nodes, the earlier one lists the pair.

use alloc::vec::Vec;

use super::graph::{FIRM, Graph, Marks, Node};
use super::nodes::Nodes;
use crate::bodies::{Among, Bodies, Collider};
use crate::body::{Flags, Key};
use crate::broad_phase::{Shortlist, SortedSlots};
use crate::geometry::Pair;
use crate::math::tuning::{DEEP_OVERLAPS, MARGIN, MOST_LOOKAHEAD, REST_STEPS, THRONG};
use crate::math::{Aabb, Checksum, max, min};
use crate::memory::push_gently;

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
    /// By node, then by its solid, and then by key. Two nodes may be listed though their layers do not meet.
    pub list: Vec<Candidate>,
    /// The deep overlaps of the body at hand, each with a number that is as good as random.
    deep: Vec<(u64, Key)>,
}

impl Candidates {
    /// Replaces the list with that of the nodes from `first` on.
    #[inline(never)]
    pub fn find(&mut self, bodies: &Bodies, graph: &mut Graph, nodes: &Nodes, first: u32, dt: f64) {
        let (areas, nodes) = (&nodes.areas, &nodes.by_slot[..]);
        self.list.clear();
        for number in first..graph.nodes.len() as u32 {
            let (nodes_so_far, later) = graph.nodes.split_at_mut(number as usize + 1);
            let node = &mut nodes_so_far[number as usize];
            let (slot, start, mut list) = (node.slot, self.list.len(), Shortlist::new());
            let (mut area, among) = (areas[number as usize], Among::solids(bodies.hot[slot].mask));
            if node.is(Marks::COMPLEX) {
                if node.is(Marks::CHARACTER) {
                    continue;
                }
                node.marks |= Marks::EXPOSED;
                if !(first == 1 && bodies.hot[slot].is_only(Flags::JOINTED, Flags::ROOT | Flags::SENSOR)) {
                    self.find_for_any(bodies, nodes, number, node, dt);
                    continue;
                }
                area = area.grown(lookahead(node, dt) as f32);
            }
            let candidate =
                |other: u32| Candidate { node: number, slot, other: Key::body(other), spread: 1.0 };
            let slots = bodies.shortlist(&area, among.only_dynamic(), &mut list).map(|slots| &*slots);
            if let Some((slots, len)) = slots.and_then(|slots| later_nodes(nodes, number, slots)) {
                self.list.extend(slots.into_iter().take(len).map(candidate));
            } else if slots.is_some() || !self.sample_throng(bodies, number, node, later) {
                self.find_dynamic(bodies, nodes, number, slot, &area, slots);
            }
            let area = area.grown(settling_reach(node, dt) as f32);
            if bodies.may_have_near(&area, among.only_firm()) && self.find_firm(bodies, number, slot, &area) {
                self.list[start..].sort_unstable_by_key(|candidate| candidate.other);
            }
        }
    }

    #[inline(never)]
    fn find_for_any(&mut self, bodies: &Bodies, nodes: &[u32], number: u32, node: &Node, dt: f64) {
        for part in bodies.solids_of(bodies.body(node.slot)).filter(|part| part.hot.is_free()) {
            let (slot, start) = (part.key.slot, self.list.len());
            let area = bodies.margin_bounds(slot).grown(lookahead(node, dt) as f32);
            self.find_dynamic(bodies, nodes, number, slot, &area, None);
            self.find_firm(bodies, number, slot, &area.grown(settling_reach(node, dt) as f32));
            self.list[start..].sort_unstable_by_key(|candidate| candidate.other);
        }
    }

    /// Lists a few of a node's overlaps if it is in a throng, and says whether it is. It looks only as far down the `later` nodes as
    /// makes that cheaper than a search.
    #[inline(never)]
    fn sample_throng(&mut self, bodies: &Bodies, number: u32, node: &Node, later: &[Node]) -> bool {
        let reach = 2.0 * f64::from(node.extent);
        let most = if node.is(Marks::SEED) && !node.is(Marks::COMPLEX) {
            2 * (THRONG * later.len()).isqrt()
        } else {
            0
        };
        let is_in = |other: &Node| {
            other.center.distance_squared(node.center) < reach * min(reach, 2.0 * f64::from(other.extent))
                && other.marks & (Marks::SEED | Marks::COMPLEX) == Marks::SEED
                && bodies.hot[node.slot].meets(&bodies.hot[other.slot])
                && bodies.margin_bounds(node.slot).meets(&bodies.margin_bounds(other.slot))
        };
        let is_thronged = later.iter().take(most).filter(|other| is_in(other)).nth(THRONG - 1).is_some();
        let drawn =
            later.iter().filter(|other| is_in(other)).take(if is_thronged { DEEP_OVERLAPS } else { 0 });
        self.list.extend(drawn.map(|other| Candidate {
            node: number,
            slot: node.slot,
            other: Key::body(other.slot),
            spread: 2.0,
        }));
        is_thronged
    }

    /// The way with any dynamic neighbors, which may be `known` to be among a few slots.
    #[inline(never)]
    fn find_dynamic(
        &mut self,
        bodies: &Bodies,
        nodes: &[u32],
        node: u32,
        slot: u32,
        area: &Aabb,
        known: Option<&[u32]>,
    ) {
        let (body, start) = (bodies.body(slot), self.list.len());
        let among = Among::solids(body.hot.mask).only_dynamic();
        let mut visit = |other: Collider<'_>| {
            let is_mine = is_later(nodes, node, other.key.slot);
            if is_mine && body.meets(&other) && bodies.margin_bounds(other.key.slot).meets(area) {
                push_gently(&mut self.list, Candidate { node, slot, other: other.key, spread: 1.0 });
            }
        };
        match known {
            Some(slots) => slots
                .iter()
                .filter(|&&other| is_later(nodes, node, other))
                .for_each(|&other| bodies.visit_slot(other, area, among.tags, &mut visit)),
            None => bodies.near(area, among, visit),
        }
        if self.list.len() > start + DEEP_OVERLAPS {
            self.thin_out(bodies, &body, start);
        }
        self.list[start..].sort_unstable_by_key(|candidate| candidate.other);
    }

    /// Keeps only a few of a body's deep overlaps, drawn at random, if it has many.
    #[inline(never)]
    fn thin_out(&mut self, bodies: &Bodies, body: &Collider<'_>, start: usize) {
        let (extent, first, mut kept) = (body.shape.min_extent(), self.list[start], start);
        // So many boxes of its own size meet its own only if most of those bodies overlap it.
        let least = if self.list.len() > start + THRONG { 0.0 } else { extent };
        self.deep.clear();
        for index in start..self.list.len() {
            let other = bodies.collider(self.list[index].other);
            if 2.0 * other.shape.min_extent() > extent
                && -Pair::new(&body.shape, &other.shape).separation().gap > least
            {
                self.deep.push((draw(body, other.key), other.key));
            } else {
                (self.list[kept], kept) = (self.list[index], kept + 1);
            }
        }
        self.list.truncate(kept);
        let mut spread = 1.0;
        if self.deep.len() > DEEP_OVERLAPS {
            // Each overlap that is drawn stands for the others, which need that much more area.
            spread = 0.5 + 0.5 * libm::sqrtf(self.deep.len() as f32 / DEEP_OVERLAPS as f32);
            self.deep.select_nth_unstable(DEEP_OVERLAPS);
            self.deep.truncate(DEEP_OVERLAPS);
        }
        self.list.extend(self.deep.iter().map(|&(_, other)| Candidate { other, spread, ..first }));
    }

    /// It says whether there are any.
    #[inline(never)]
    fn find_firm(&mut self, bodies: &Bodies, node: u32, slot: u32, area: &Aabb) -> bool {
        let (body, start) = (bodies.body(slot), self.list.len());
        let [low, high] = [area.min, area.max].map(|corner| corner.as_dvec2());
        let (middle, radius) = (low.midpoint(high), 0.5 * low.distance(high));
        bodies.near(area, Among::solids(body.hot.mask).only_firm(), |other| {
            // A search may give more than it must, and that depends on the grid's history.
            if body.meets(&other)
                && !other.shape.has_side_before(middle, radius)
                && (other.hot.flags == Flags::FIXED || other.shape.bounds().meets(area))
            {
                push_gently(&mut self.list, Candidate { node, slot, other: other.key, spread: 1.0 });
            }
        });
        self.list.len() > start
    }
}

/// How far past its margin a node looks. A jointed one looks as far as it may go, since to cut its path short would tear its joints.
#[inline]
pub(super) fn lookahead(node: &Node, dt: f64) -> f64 {
    let travel = (node.velocity.linear.length() + node.sweep(node.velocity.spin)) * dt;
    if node.is(Marks::JOINTED) {
        min(travel, MOST_LOOKAHEAD * f64::from(node.extent + node.reach)) + MARGIN * f64::from(node.extent)
    } else {
        0.0
    }
}

/// Whether two jointed nodes that tumble are farther apart than their sizes, and than they close in the step. The links of a chain that
/// falls fast are all within each other's lookahead.
#[inline]
pub(super) fn keep_their_distance([one, other]: [&Node; 2], dt: f64) -> bool {
    let (size, [a, b]) = (f64::from(one.reach + other.reach), [one.velocity, other.velocity]);
    let travel = (a.linear.distance(b.linear) + one.sweep(a.spin) + other.sweep(b.spin)) * dt;
    one.center.distance(other.center) > size + max(size, travel + MARGIN * size)
}

/// How far past its margin a node that leans on something looks for what is firm. One that is too small to span the hop that a
/// step's weight gives it would otherwise cross the bottom of a hollow for ever.
#[inline]
pub(super) fn settling_reach(node: &Node, dt: f64) -> f64 {
    let hop = REST_STEPS * f64::from(node.fall.abs().max_element()) * dt;
    if node.is(Marks::LEANING) { max(hop - MARGIN * f64::from(node.extent), 0.0) } else { 0.0 }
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
pub(super) fn draw(body: &Collider<'_>, other: Key) -> u64 {
    Checksum::new().u64(body.key.slot.into()).u64(other.slot.into()).vec2(body.shape.at.as_vec2()).finish()
}
