//! Makes the solver's contacts, and wakes the islands that they lead into.

use glam::DVec2;

use super::candidates::{Candidate, Candidates};
use super::graph::{Contact, FIRM, Graph, History, Node, mark};
use super::manifold::Manifold;
use super::regime::Meeting;
use super::seeds::{Seeds, describe, wake};
use crate::body::{Key, flag};
use crate::geometry::Pair;
use crate::math::tuning::{ALLOWANCE, BURIED_FRICTION, BURIED_LOAD, CONTACTS_PER_BODY, MARGIN, SLOP};
use crate::math::{max, min};
use crate::memory::{make_room, push_gently};
use crate::step::tick::Tick;
use crate::store::{Bond, CachedContact};

#[derive(Debug, Default)]
pub(super) struct ContactFinder {
    seeds: Seeds,
    candidates: Candidates,
}

/// Manifolds are found this many at a time, in a loop short enough for the processor to overlap their square roots.
const CHUNK: usize = 32;

/// A candidate, with all that decides whether it is a contact.
#[derive(Clone, Copy)]
struct Pairing<'a> {
    one: &'a Node,
    other: &'a Node,
    manifold: Manifold,
    cached: Option<&'a CachedContact>,
    is_dynamic: bool,
    is_touching: bool,
}

impl ContactFinder {
    pub fn make_room(&mut self, bodies: usize) {
        make_room(&mut self.candidates.list, CONTACTS_PER_BODY * bodies);
    }

    /// Fills the graph, in rounds: the seeds, then the bodies that they have met, and so on.
    #[inline(never)]
    pub fn find(&mut self, tick: &mut Tick<'_>, graph: &mut Graph) {
        self.seeds.plant(tick, graph);
        let (mut first, mut cursor, mut manifolds) = (1, 0, [Manifold::default(); CHUNK]);
        while (first as usize) < graph.nodes.len() {
            self.candidates.find(tick.store, graph, &self.seeds.nodes, first);
            first = graph.nodes.len() as u32;
            for chunk in self.candidates.list.chunks(CHUNK) {
                for (manifold, candidate) in manifolds.iter_mut().zip(chunk) {
                    manifold.find(tick.store, candidate);
                }
                for (manifold, candidate) in
                    manifolds.iter().zip(chunk).filter(|(manifold, _)| manifold.is_solid)
                {
                    if !add_between_seeds(tick, graph, &self.seeds, candidate, manifold, &mut cursor) {
                        add_any(tick, graph, &mut self.seeds, candidate, *manifold, cursor);
                    }
                }
            }
        }
        self.seeds.clear(tick.store, graph);
        tick.store.tidy_awake();
    }
}

/// The fast path, for two seeds that are solid all round. It says whether the candidate is such a pair.
#[inline(always)]
fn add_between_seeds(
    tick: &Tick<'_>,
    graph: &mut Graph,
    seeds: &Seeds,
    candidate: &Candidate,
    &manifold: &Manifold,
    cursor: &mut usize,
) -> bool {
    let (a, b) = (candidate.node, seeds.nodes[candidate.other.slot as usize]);
    let (one, other) = (&graph.nodes[a as usize], &graph.nodes[b as usize]);
    if (one.marks & other.marks & mark::SEED == 0)
        | ((one.marks | other.marks) & (mark::ONE_WAY | mark::RIGGED) != 0)
    {
        return false;
    }
    push_gently(&mut graph.neighbors, [a, b]);
    let margin = if one.marks & other.marks & mark::CROWDED != 0 { 2.0 * MARGIN } else { MARGIN };
    if manifold.is_within(margin) {
        let cached = tick.store.contacts.get_in_order((one.slot, candidate.other), cursor);
        let is_touching = manifold.gap <= manifold.tolerance;
        if let Some(contact) =
            (Pairing { one, other, manifold, cached, is_dynamic: true, is_touching }).contact(tick)
        {
            add(graph, &manifold, Contact { a, b, slot: candidate.slot, other: candidate.other, ..contact });
        }
    }
    true
}

/// The way with any pair: the other may be firm, one-way, asleep or in free flight.
#[inline(never)]
fn add_any(
    tick: &mut Tick<'_>,
    graph: &mut Graph,
    seeds: &mut Seeds,
    candidate: &Candidate,
    mut manifold: Manifold,
    cursor: usize,
) {
    let (store, a, key) = (&*tick.store, candidate.node, candidate.other);
    if key.is_rope() {
        return add_rope(tick, graph, seeds, candidate, &manifold);
    }
    let (body, solid) = (store.body(candidate.slot), store.collider(key));
    let (one, mut b) = (graph.nodes[a as usize], seeds.nodes[key.slot as usize]);
    let (is_dynamic, sleeps) =
        (solid.hot.is(flag::DYNAMIC), solid.hot.is(flag::DYNAMIC) && solid.hot.is(flag::RESTING));
    let is_one_way = body.is_one_way() || solid.is_one_way();
    let is_near = manifold.gap <= MARGIN * body.shape.girth();
    graph.nodes[a as usize].mark_if(is_near && (sleeps || is_one_way), mark::EXPOSED);
    if is_one_way && b != FIRM && graph.nodes[b as usize].is(mark::SEED) && one.is(mark::SEED) {
        graph.nodes[a as usize].marks |= mark::EXPOSED;
    }
    let is_waived = !body.meets(&solid) || store.is_waived(body.key.slot, key);
    graph.nodes[a as usize].mark_if(is_waived, mark::EXPOSED);
    if is_waived || !manifold.is_within(MARGIN) {
        return;
    }
    let surface = store.surface_velocity(&body, &solid, manifold.normal, 0.0);
    let passes_over =
        || solid.hot.is(flag::GROUND) && (surface - one.before.as_dvec2()).dot(manifold.normal) <= 0.0;
    let cached = store.contacts.get_near(store.pair_id(body.key, key), cursor);
    let cached = cached.or_else(|| passes_over().then(|| store.ground_contact(body.key.slot, key.slot))?);
    if is_one_way {
        // Dynamic bodies that lean on each other may sink a little, and must go on meeting.
        let may_sink = is_dynamic && cached.is_some_and(|cached| cached.bond == Bond::Lasting);
        let depth = if may_sink { 0.0 } else { manifold.gap / manifold.tolerance };
        if !store.lets_block(&body, &solid, &Pair::new(&body.shape, &solid.shape).separation().into(), depth)
        {
            return;
        }
    }
    if is_one_way || !is_dynamic {
        // A one-way body pushes nothing out, and a firm one has done so already.
        manifold.gap = max(manifold.gap, 0.0);
    }
    let other = match b {
        FIRM if is_dynamic => describe(tick, store.root(solid.key.slot), 0),
        FIRM => Node { before: surface.as_vec2(), max_push_speed: f32::INFINITY, ..Node::default() },
        _ => graph.nodes[b as usize],
    };
    let ((restitution, friction), node) = (store.material([body.key, key]), other);
    let [one, other] = [one, other].map(|node| Node { restitution, friction, ..node });
    // Two islands that only brush would otherwise wake each other for ever.
    let travel = -one.before.as_dvec2().dot(manifold.normal) * tick.dt;
    if sleeps && one.is(mark::CALM) && cached.is_none() && travel <= manifold.gap + SLOP * manifold.girth {
        return;
    }
    // A sleeping heap may have hairline gaps that are in no cache, if an earlier release stored it.
    let is_touching = manifold.gap <= manifold.tolerance || (sleeps && other.is(mark::LEANING));
    let Some(mut contact) =
        (Pairing { one: &one, other: &other, manifold, cached, is_dynamic, is_touching }).contact(tick)
    else {
        return;
    };
    if (body.traits.flags | solid.traits.flags) & flag::BELT != 0 && contact.friction > 0.0 {
        contact.surface_speed = store.belt(body.key) + store.belt(key);
        graph.nodes[a as usize].marks |= mark::DRIVEN;
    }
    if !is_dynamic {
        contact.speculative_speed -= surface.dot(contact.normal);
        contact.surface_speed += surface.dot(contact.normal.perp());
        graph.nodes[a as usize].mark_if(surface != DVec2::ZERO || solid.hot.is(flag::TURNING), mark::DRIVEN);
    } else if b == FIRM {
        b = seeds.add(store, graph, node);
        wake(tick, key.slot);
    }
    add(graph, &manifold, Contact { a, b, slot: candidate.slot, other: key, ..contact });
}

/// A rope that is taut is a contact whose normal points along it. One that is slack is left to the event queue.
#[inline(never)]
fn add_rope(
    tick: &mut Tick<'_>,
    graph: &mut Graph,
    seeds: &mut Seeds,
    candidate: &Candidate,
    manifold: &Manifold,
) {
    let (store, a, key) = (&*tick.store, candidate.node, candidate.other);
    let (Some(span), Some(rope)) = (store.span(candidate.slot, 0.0), store.rig(candidate.slot).rope) else {
        return;
    };
    if !manifold.is_within(if rope.force > 0.0 { MARGIN } else { 0.0 }) {
        return;
    }
    let (anchor, one) =
        (store.root(key.slot), Node { friction: 0.0, restitution: 0.0, ..graph.nodes[a as usize] });
    let is_dynamic = anchor != candidate.slot && store.hot[anchor as usize].is_free();
    let mut b = if is_dynamic { seeds.nodes[anchor as usize] } else { FIRM };
    let firm = Node { velocity: span.anchor_velocity, max_push_speed: f32::INFINITY, ..Node::default() };
    let node = if !is_dynamic {
        firm
    } else if b == FIRM {
        describe(tick, anchor, 0)
    } else {
        graph.nodes[b as usize]
    };
    // With both in a crowd, a pair that touches is in lasting contact at any speed.
    let [one, other] =
        [one, node].map(|node| Node { marks: mark::CROWDED, weight: 0.0, friction: 0.0, ..node });
    let cached =
        CachedContact { force: [rope.force, 0.0], ..store.new_contact((one.slot, key), Bond::Lasting) };
    let pairing = Pairing {
        one: &one,
        other: &other,
        manifold: *manifold,
        cached: Some(&cached),
        is_dynamic,
        is_touching: true,
    };
    let Some(mut contact) = pairing.contact(tick) else { return };
    contact.speculative_speed -=
        span.lift((other.velocity - one.velocity).dot(contact.normal.perp()), tick.dt);
    if !is_dynamic {
        contact.speculative_speed -= span.anchor_velocity.dot(contact.normal);
        graph.nodes[a as usize].mark_if(span.anchor_velocity != DVec2::ZERO, mark::DRIVEN);
    } else if b == FIRM {
        b = seeds.add(store, graph, node);
        wake(tick, anchor);
    }
    push_gently(&mut graph.contacts, Contact { a, b, slot: candidate.slot, other: key, ..contact });
}

impl Pairing<'_> {
    /// Their contact, if the solver has anything to do for them. The caller names its two sides.
    #[inline(always)]
    fn contact(&self, &Tick { dt, per_dt, .. }: &Tick<'_>) -> Option<Contact> {
        let Self { one, other, manifold, cached, is_dynamic, is_touching } = *self;
        let Manifold { normal, gap, tolerance, girth, .. } = manifold;
        let (bond, force) = (cached.map(|it| it.bond), cached.map_or([0.0; 2], |it| it.force));
        let jostling = ALLOWANCE * girth * per_dt;
        let is_overlapping = gap < -tolerance;
        let is_lasting =
            Meeting { one, other, normal, is_dynamic, is_touching, is_overlapping, bond, jostling }
                .is_lasting();
        let marks = one.marks | other.marks;
        // A body that is being shifted out of an overlap shifts its neighbors too, unless an impact with them is due.
        let is_in_the_way = || {
            is_dynamic
                && marks & (mark::PARTING | mark::ONE_WAY) == mark::PARTING
                && (other.velocity - one.velocity).dot(normal) <= 0.0
        };
        if !(is_lasting || is_overlapping || is_in_the_way()) {
            return None;
        }
        let (depth, room) =
            (-gap * f64::from(is_overlapping), (gap - 0.5 * tolerance) * per_dt * f64::from(gap > tolerance));
        let slop = if is_dynamic && marks & mark::LEANING != 0 { SLOP * girth } else { 0.0 };
        let push_speed = f64::from(min(one.max_push_speed, other.max_push_speed));
        let [normal_impulse, tangent_impulse] =
            if is_lasting { force.map(|force| (f64::from(force) * dt) as f32) } else { [0.0; 2] };
        let (mut friction, weight) = (max(one.friction, other.friction), max(one.weight, other.weight));
        if is_dynamic && friction < BURIED_FRICTION && weight > 0.0 && normal.x * normal.y != 0.0 {
            friction = max(BURIED_FRICTION * (1.0 - BURIED_LOAD * weight / normal_impulse), friction);
        }
        let history = match cached.filter(|it| it.bond == Bond::Lasting) {
            Some(cached) if cached.friction >= 0.0 => {
                friction = cached.friction;
                History::Answered
            }
            Some(_) => History::Lasting,
            None => History::New,
        };
        Some(Contact {
            normal,
            speculative_speed: if is_lasting { room } else { 0.0 },
            surface_speed: 0.0,
            a: FIRM,
            b: FIRM,
            slot: 0,
            other: Key::body(0),
            normal_impulse,
            tangent_impulse,
            shift_impulse: 0.0,
            friction,
            overlap_speed: min(depth * per_dt, push_speed) as f32,
            parting_speed: (min((depth - slop) * per_dt, push_speed) - if is_lasting { 0.0 } else { room })
                as f32,
            is_lasting,
            is_touching: gap <= tolerance,
            history,
            is_upright: false,
        })
    }
}

#[inline(always)]
fn add(graph: &mut Graph, &Manifold { gap, girth, .. }: &Manifold, contact: Contact) {
    let is_crowd = || {
        graph.nodes[contact.a as usize].is(mark::CROWDED) && graph.nodes[contact.b as usize].is(mark::CROWDED)
    };
    if -gap > ALLOWANCE * girth && (-gap > girth || !is_crowd()) {
        [contact.a, contact.b].into_iter().for_each(|node| graph.nodes[node as usize].marks |= mark::DEEP);
    }
    push_gently(&mut graph.contacts, contact);
}
