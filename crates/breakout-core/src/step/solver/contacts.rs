//! Makes the solver's contacts, and wakes the islands that they lead into.

use glam::DVec2;

use super::candidates::{Candidate, Candidates, lot};
use super::graph::{Contact, FIRM, Graph, Node, mark};
use super::regime::Meeting;
use super::seeds::{Seeds, describe, wake};
use crate::body::{Key, flag, outline};
use crate::geometry::{Pair, Separation};
use crate::math::tuning::{ALLOWANCE, BURIED_FRICTION, BURIED_LOAD, CONTACTS_PER_BODY, MARGIN, SLOP};
use crate::math::{Rng, max, min};
use crate::memory::{make_room, push_gently};
use crate::step::tick::Tick;
use crate::store::{Bond, CachedContact, Collider, Store};

#[derive(Debug, Default)]
pub(super) struct ContactFinder {
    seeds: Seeds,
    candidates: Candidates,
}

/// How the two bodies of a candidate lie, and what is remembered of them.
#[derive(Clone, Copy)]
struct Manifold {
    normal: DVec2,
    gap: f64,
    tolerance: f64,
    /// The length that their margin, slop and allowance are shares of.
    girth: f64,
    bond: Option<Bond>,
    force: [f32; 2],
}

impl ContactFinder {
    pub fn make_room(&mut self, bodies: usize) {
        make_room(&mut self.candidates.list, CONTACTS_PER_BODY * bodies);
    }

    /// Fills the graph, in rounds: the seeds, then the bodies that they have met, and so on.
    #[inline(never)]
    pub fn find(&mut self, tick: &mut Tick<'_>, graph: &mut Graph) {
        self.seeds.plant(tick, graph);
        let (mut first, mut cursor, per_dt) = (1, 0, 1.0 / tick.dt);
        while (first as usize) < graph.nodes.len() {
            self.candidates.find(tick.store, graph, &self.seeds.nodes, first);
            first = graph.nodes.len() as u32;
            for &candidate in &self.candidates.list {
                let (a, b) = (candidate.node, self.seeds.nodes[candidate.other.slot as usize]);
                let (one, other) = (&graph.nodes[a as usize], &graph.nodes[b as usize]);
                let hots = [one.slot, candidate.other.slot].map(|slot| &tick.store.hot[slot as usize]);
                let are_plain = (one.marks & other.marks & mark::SEED != 0)
                    & !one.is(mark::ONE_WAY)
                    & !other.is(mark::ONE_WAY);
                if !hots[0].meets(hots[1]) && b != FIRM {
                    continue;
                }
                if !are_plain {
                    add_any(tick, graph, &mut self.seeds, candidate);
                    continue;
                }
                push_gently(&mut graph.neighbors, [a, b]);
                let cached = tick.store.contacts.get_in_order((one.slot, candidate.other), &mut cursor);
                let manifold = if hots.iter().all(|hot| hot.outline == outline::CIRCLE) {
                    let (body, other) =
                        (Collider::circle(one.slot, hots[0]), Collider::circle(other.slot, hots[1]));
                    Manifold::new(&body, &other, candidate.spread, cached)
                } else {
                    Manifold::of_bodies(tick.store, one.slot, candidate, cached)
                };
                let reach = if one.marks & other.marks & mark::CROWDED != 0 { 2.0 * MARGIN } else { MARGIN };
                if let Some(manifold) = manifold.filter(|it| it.gap <= max(reach * it.girth, it.tolerance))
                    && let Some(contact) = manifold.contact(
                        one,
                        other,
                        true,
                        manifold.gap <= manifold.tolerance,
                        tick.dt,
                        per_dt,
                    )
                {
                    manifold.add(graph, Contact { a, b, other: candidate.other, ..contact });
                }
            }
        }
        self.seeds.clear(graph);
        tick.store.tidy_awake();
    }
}

/// The way with any pair: the other may be firm, one-way, asleep or in free flight.
#[inline(never)]
fn add_any(tick: &mut Tick<'_>, graph: &mut Graph, seeds: &mut Seeds, candidate: Candidate) {
    let (store, a, key) = (&*tick.store, candidate.node, candidate.other);
    let (one, mut b) = (graph.nodes[a as usize], seeds.nodes[key.slot as usize]);
    let (body, solid) = (store.body(one.slot), store.collider(key));
    let (is_dynamic, sleeps) =
        (solid.hot.is(flag::DYNAMIC), solid.hot.is(flag::DYNAMIC) && solid.hot.is(flag::RESTING));
    let separation = Pair::new(&body.shape, &solid.shape).separation();
    let is_one_way = (body.hot.flags | solid.hot.flags) & flag::ONE_WAY != 0;
    let is_near = separation.gap <= MARGIN * body.shape.girth();
    graph.nodes[a as usize].mark_if(is_near && (sleeps || is_one_way), mark::EXPOSED);
    if is_one_way && b != FIRM && graph.nodes[b as usize].is(mark::SEED) && one.is(mark::SEED) {
        graph.nodes[a as usize].marks |= mark::EXPOSED;
    }
    let cached = store.contacts.get(store.pair_id(body.key, key));
    let manifold = Manifold::new(&body, &solid, candidate.spread, cached);
    let Some(mut manifold) = manifold.filter(|it| it.gap <= max(MARGIN * it.girth, it.tolerance)) else {
        return;
    };
    if is_one_way {
        // Dynamic bodies that lean on each other may sink a little, and must go on meeting.
        let may_sink = is_dynamic && manifold.bond == Some(Bond::Lasting);
        let depth = if may_sink { 0.0 } else { manifold.gap / manifold.tolerance };
        if !store.lets_block(&body, &solid, &separation.into(), depth) {
            return;
        }
    }
    if is_one_way || !is_dynamic {
        // A one-way body pushes nothing out, and a firm one has done so already.
        manifold.gap = max(manifold.gap, 0.0);
    }
    let other = match b {
        FIRM if is_dynamic => describe(tick, key.slot, 0),
        FIRM => describe_firm(store, key),
        _ => graph.nodes[b as usize],
    };
    // Two islands that only brush would otherwise wake each other for ever.
    let travel = -one.before.as_dvec2().dot(manifold.normal) * tick.dt;
    if sleeps
        && one.is(mark::CALM)
        && manifold.bond.is_none()
        && travel <= manifold.gap + SLOP * manifold.girth
    {
        return;
    }
    // A sleeping heap may have hairline gaps that are in no cache, if an earlier release stored it.
    let is_touching = manifold.gap <= manifold.tolerance || (sleeps && other.is(mark::LEANING));
    let Some(mut contact) = manifold.contact(&one, &other, is_dynamic, is_touching, tick.dt, 1.0 / tick.dt)
    else {
        return;
    };
    if !is_dynamic {
        contact.leeway -= solid.hot.velocity.dot(contact.normal);
        contact.surface_speed = solid.hot.velocity.dot(contact.normal.perp());
        graph.nodes[a as usize].mark_if(solid.hot.velocity != DVec2::ZERO, mark::DRIVEN);
    } else if b == FIRM {
        b = seeds.add(graph, other);
        wake(tick, key.slot);
    }
    manifold.add(graph, Contact { a, b, other: key, ..contact });
}

impl Manifold {
    /// There is none where sharp corners meet: only a motion tells which face that is, so it is left to the sweeps.
    #[inline(always)]
    fn new(
        body: &Collider<'_>,
        other: &Collider<'_>,
        spread: f32,
        cached: Option<&CachedContact>,
    ) -> Option<Self> {
        let pair = Pair::new(&body.shape, &other.shape);
        let (mut separation, tolerance) = (pair.separation(), pair.tolerance());
        if separation.at_corner
            && separation.gap >= -tolerance
            && body.shape.radius + other.shape.radius <= tolerance
        {
            return None;
        }
        if body.shape.at.x == other.shape.at.x && body.shape.at.y == other.shape.at.y {
            separation = parting_at_random(*body, *other).unwrap_or(separation);
        }
        let girth = if other.hot.is(flag::DYNAMIC) {
            min(body.shape.girth(), other.shape.girth())
        } else {
            body.shape.girth()
        };
        let (bond, force) =
            (cached.map(|cached| cached.bond), cached.map_or([0.0; 2], |cached| cached.force));
        Some(Self {
            normal: separation.normal,
            gap: separation.gap * f64::from(spread),
            tolerance,
            girth,
            bond,
            force,
        })
    }

    #[inline(never)]
    fn of_bodies(
        store: &Store,
        slot: u32,
        candidate: Candidate,
        cached: Option<&CachedContact>,
    ) -> Option<Self> {
        Self::new(&store.body(slot), &store.body(candidate.other.slot), candidate.spread, cached)
    }

    /// Their contact, if the solver has anything to do for them. The caller names its two sides.
    #[inline(always)]
    fn contact(
        &self,
        one: &Node,
        other: &Node,
        is_dynamic: bool,
        is_touching: bool,
        dt: f64,
        per_dt: f64,
    ) -> Option<Contact> {
        let Self { normal, gap, tolerance, girth, bond, force } = *self;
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
        Some(Contact {
            normal,
            leeway: if is_lasting { room } else { 0.0 },
            surface_speed: 0.0,
            a: FIRM,
            b: FIRM,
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
            is_upright: false,
        })
    }

    #[inline(always)]
    fn add(&self, graph: &mut Graph, contact: Contact) {
        let is_crowd = || {
            graph.nodes[contact.a as usize].is(mark::CROWDED)
                && graph.nodes[contact.b as usize].is(mark::CROWDED)
        };
        if -self.gap > ALLOWANCE * self.girth && (-self.gap > self.girth || !is_crowd()) {
            [contact.a, contact.b]
                .into_iter()
                .for_each(|node| graph.nodes[node as usize].marks |= mark::DEEP);
        }
        push_gently(&mut graph.contacts, contact);
    }
}

/// Bodies on one spot have several shortest ways apart. If all took the same, they would end in one long row.
#[cold]
fn parting_at_random(body: Collider<'_>, other: Collider<'_>) -> Option<Separation> {
    let nudge = Rng::new(lot(&body, other.key)).direction().as_dvec2() * body.shape.tolerance(&other.shape);
    Pair::new(&body.shape.moved(nudge), &other.shape).overlap().filter(|_| other.hot.is(flag::DYNAMIC))
}

fn describe_firm(store: &Store, key: Key) -> Node {
    let (cold, before) = (store.cold_of(key), store.hot_of(key).velocity.as_vec2());
    Node {
        before,
        friction: cold.friction,
        restitution: cold.restitution,
        max_push_speed: f32::INFINITY,
        ..Node::default()
    }
}
