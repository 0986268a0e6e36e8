//! Grows a cluster outward from the bodies whose velocities are at stake. It stops at those that are in a crowd.

use glam::DVec2;

use super::cluster::{Contact, Instant, Member, Status};
use super::points::{Layer, Point, Points};
use super::queue::Toi;
use crate::bodies::{Among, Collider};
use crate::body::{Flags, Key};
use crate::contact::State;
use crate::geometry::{Convex, Face, Manifold, Separation};
use crate::math::tuning::{ARC_JOINT, TOUCHING_DEPTH};
use crate::math::{Twist, is_parallel, max, min};
use crate::memory::cover;
use crate::step::seams;

impl Instant<'_, '_, '_> {
    /// Adds a body or tile to the cluster, and returns its place. A dynamic body is added only once, as its root.
    #[inline]
    pub fn join(&mut self, key: Key) -> usize {
        let (bodies, place) = (&*self.flight.bodies, self.cluster.members.len());
        let key = if bodies.hot_of(key).is(Flags::DYNAMIC) { Key::body(bodies.root(key.slot)) } else { key };
        let (hot, cold) = (bodies.hot_of(key), bodies.cold_of(key));
        if hot.is(Flags::DYNAMIC) {
            cover(&mut self.cluster.places, bodies.hot.len(), 0);
            match &mut self.cluster.places[key.slot as usize] {
                vacant @ 0 => *vacant = place as u32 + 1,
                taken => return *taken as usize - 1,
            }
        }
        let is_free = hot.is_only(Flags::DYNAMIC, Flags::HELD);
        let motions = if is_free {
            self.flight.paths.twists(bodies, key.slot)
        } else {
            [Twist { linear: hot.velocity, spin: 0.0 }; 2]
        };
        let (is_supported, is_jointed) =
            (hot.is(Flags::SUPPORTED | Flags::RESTING), is_free && bodies.is_jointed(key.slot));
        self.cluster.members.push(Member {
            key,
            motions,
            before: motions,
            acceleration: if hot.is(Flags::FIXED | Flags::HELD) {
                DVec2::ZERO
            } else {
                bodies.acceleration(key.slot)
            },
            inverse_mass: if is_free { 1.0 / f64::from(cold.mass) } else { 0.0 },
            inverse_inertia: if is_free { bodies.inverse_inertia(key.slot) } else { 0.0 },
            friction: cold.friction,
            is_explored: false,
            is_crowded: is_free && hot.is(Flags::CROWDED),
            holds_course: is_free && self.flight.ledger.holds_course(bodies, key.slot),
            can_back: !(is_jointed
                || hot.is(Flags::CURVED)
                || hot.flags.contains(Flags::TURNING | Flags::ROOT)),
            was_supported: is_supported || hot.is(Flags::CROWDED),
            is_supported,
            backing: DVec2::ZERO,
            broken_by: None,
        });
        place
    }

    /// Adds the contacts of a member, unless it has them.
    #[inline]
    pub fn explore(&mut self, place: usize) {
        let member = &self.cluster.members[place];
        if member.is_free() && !member.is_explored {
            self.find_touches(place);
            self.add_contacts(place);
        }
    }

    /// Adds the contacts of the member whose impact this is. That one is added even if rounding hides it.
    #[inline]
    pub fn explore_first(&mut self, place: usize, &Toi { slot, other, impact, .. }: &Toi) {
        self.find_touches(place);
        let keys = [Key::body(slot), other];
        if let Err(index) = self.cluster.touches.binary_search_by_key(&keys, |touch| touch.0) {
            let manifold = match keys.iter().any(|&key| self.flight.bodies.hot_of(key).is(Flags::CURVED)) {
                true => curved_manifold(&self.flight.placed(keys[0]), &self.flight.placed(other)),
                false => straight_manifold(Separation {
                    gap: 0.0,
                    normal: impact.normal,
                    at_corner: impact.at_corner(),
                }),
            };
            self.cluster.touches.insert(index, (keys, manifold));
        }
        self.add_contacts(place);
    }

    /// Lists the solids that touch a member, by key. One in a crowd heeds only the firm ones: the solver has the rest.
    fn find_touches(&mut self, place: usize) {
        let (flight, member, touches) =
            (&*self.flight, &self.cluster.members[place], &mut self.cluster.touches);
        let (bodies, mut is_inside) = (&*flight.bodies, false);
        touches.clear();
        for body in
            bodies.solids_of(bodies.body(member.key.slot)).map(|body| bodies.placed(body, flight.now()))
        {
            let among = Among::solids(body.hot.mask);
            bodies.near(
                &body.shape.bounds(),
                if member.is_crowded { among.only_firm() } else { among },
                |other| {
                    if !body.meets(&other)
                        || flight.is_passing(body.key, other.key)
                        || bodies.pierces([body.key, other.key])
                    {
                        return;
                    }
                    let (other, keys) = (bodies.placed(other, flight.now()), [body.key, other.key]);
                    let (manifold, allowed) = if (body.hot.flags | other.hot.flags).contains(Flags::CURVED) {
                        let (manifold, tolerance) =
                            (curved_manifold(&body, &other), body.shape.tolerance(&other.shape));
                        if manifold.gap() > tolerance
                            || !flight.lets_curved_block(&body, &other, manifold.normal, manifold.gap())
                        {
                            return;
                        }
                        (manifold, 2.0 * body.dip())
                    } else {
                        let Some((touch, tolerance)) = bodies.touch(&body, &other) else { return };
                        (straight_manifold(touch), TOUCHING_DEPTH * tolerance)
                    };
                    is_inside |= manifold.gap() < -allowed
                        && !(other.hot.is(Flags::DYNAMIC) && flight.is_lasting(keys, manifold.normal));
                    touches.push((keys, manifold));
                },
            );
        }
        touches.sort_unstable_by_key(|touch| touch.0);
        if is_inside && !bodies.hot[member.key.slot].is(Flags::UNSETTLED) {
            let slot = member.key.slot;
            self.flight.bodies.cold[slot].is_crushed = true;
            self.flight.bodies.unsettle(slot);
        }
    }

    fn add_contacts(&mut self, place: usize) {
        let first = self.cluster.contacts.len();
        self.cluster.members[place].is_explored = true;
        for index in 0..self.cluster.touches.len() {
            self.add_contact(place, index);
        }
        if self.cluster.contacts.len() > first + 1 {
            self.bridge_seam(first);
        }
        for index in first..self.cluster.contacts.len() {
            self.report_if_arriving(index, first);
        }
    }

    #[inline]
    fn add_contact(&mut self, a: usize, touch: usize) {
        let (keys @ [body, key], mut manifold) = self.cluster.touches[touch];
        let either = self.flight.bodies.hot_of(body).flags | self.flight.bodies.hot_of(key).flags;
        let b = self.join(key);
        let is_added = |it: &Contact| it.keys == [key, body];
        if self.cluster.members[b].is_explored
            && (!self.cluster.members[b].is_crowded || self.cluster.contacts.iter().any(is_added))
        {
            return;
        }
        if either.contains(Flags::CURVED) {
            // A seam only grazes, whether or not a face is met there as well.
            let exposed = self.expose(keys, &manifold);
            if exposed.is_none_or(|it| it.normal != manifold.normal) {
                self.flight.ledger.add(keys, manifold.normal, None, None);
            }
            let Some(exposed) = exposed else { return };
            manifold = exposed;
        } else if either.intersects(Flags::FAMILY)
            && self.cluster.members[b].is_free()
            && self.meet_at_seam(keys)
        {
            return self.flight.ledger.add(keys, manifold.normal, None, None);
        }
        let (bodies, one, other) = (&*self.flight.bodies, &self.cluster.members[a], &self.cluster.members[b]);
        let (is_known, (restitution, friction)) =
            (self.flight.is_lasting(keys, manifold.normal), bodies.material(keys));
        let is_steered_in =
            || bodies.hot[body.slot].is(Flags::STEERED) && self.flight.ledger.has(keys, Some(State::Lasting));
        let is_corner = manifold.face == Face::Neither && !either.contains(Flags::CURVED);
        let mut contact = Contact {
            a,
            b,
            keys,
            normal: manifold.normal,
            gap: manifold.gap(),
            points: None,
            curve_speed: 0.0,
            restitution: restitution.into(),
            friction: friction.into(),
            status: if is_corner { Status::Waiting } else { Status::Active },
            is_known,
            is_silent: is_known
                && (one.is_crowded || other.is_free() || either.contains(Flags::CURVED) || is_steered_in()),
            is_reported: false,
            event: None,
            is_asked: false,
            keeps_friction: false,
            bounces: 0,
            has_stayed: false,
        };
        if either.contains(Flags::TURNING) {
            contact.points = Some(self.cluster.points.len());
            self.cluster.points.push(Points::default());
            self.place_points(&contact, either.contains(Flags::CURVED).then_some(&manifold));
        }
        if !is_known && self.flight.bodies.is_character(key.slot) {
            self.give_gait(&mut contact);
        }
        if self.flight.bodies.is_arc(key) {
            self.follow_arc(&mut contact, &manifold, either.contains(Flags::CURVED));
        }
        self.cluster.contacts.push(contact);
    }

    /// The manifold of two that turn, unless they only graze: at a seam, or corner to corner.
    #[inline(never)]
    fn expose(&self, keys: [Key; 2], manifold: &Manifold) -> Option<Manifold> {
        let (flight, [body, solid]) = (&*self.flight, keys.map(|key| self.flight.placed(key)));
        let are_firm =
            |key: Key| !(flight.bodies.hot_of(key).flags | solid.hot.flags).contains(Flags::DYNAMIC);
        let neighbors = self.cluster.touches.iter().filter(|(it, _)| it[0] == keys[0] && are_firm(it[1]));
        // One that has been let by and has come deeper is in the way after all.
        let seal = body.shape.seal_against(&solid.shape) + solid.shape.seal_against(&body.shape);
        if manifold.gap() - seal < -0.5 * body.dip() {
            return Some(*manifold);
        }
        let manifold =
            seams::exposed(manifold, &body, &solid, neighbors.map(|(it, _)| flight.placed(it[1])))?;
        seams::exposed_on_compounds(flight.bodies, &manifold, [&body, &solid], flight.now())
            .filter(|it| !it.is_sharp)
    }

    /// Whether two dynamic solids that do not turn meet only at a seam of a compound, as one has sunk a little into the other.
    #[inline(never)]
    fn meet_at_seam(&self, keys: [Key; 2]) -> bool {
        let [body, solid] = keys.map(|key| self.flight.placed(key));
        let manifold = curved_manifold(&body, &solid);
        let exposed =
            seams::exposed_on_compounds(self.flight.bodies, &manifold, [&body, &solid], self.flight.now());
        !manifold.is_sharp && exposed.is_none_or(|it| !is_parallel(it.normal, manifold.normal))
    }

    /// Works out where a contact acts. With no manifold, the two outlines do not turn, and its normal tells.
    #[inline(never)]
    pub fn place_points(&mut self, contact: &Contact, manifold: Option<&Manifold>) {
        let Some(place) = contact.points else { return };
        let (flight, [body, solid], normal) = (&*self.flight, self.colliders_of(contact), contact.normal);
        let (bodies, now, tolerance) = (&*flight.bodies, flight.now(), body.shape.tolerance(&solid.shape));
        let separation = Separation { gap: contact.gap, normal, at_corner: false };
        let manifold = manifold
            .copied()
            .unwrap_or_else(|| Manifold::of_separation(&body.shape, &solid.shape, separation, tolerance));
        let centers =
            [contact.a, contact.b].map(|place| bodies.center_at(self.cluster.members[place].key.slot, now));
        let point = |index: usize| {
            let (at, gap) = (manifold.points[index], manifold.gaps[index]);
            let [own, other] = [body.key, solid.key].map(|key| bodies.driven_velocity(key.slot, at, now));
            let is_apart = gap > max(manifold.gap(), 0.0) + 2.0 * tolerance;
            Point {
                arms: centers.map(|center| at - center),
                room: if is_apart { gap / max(flight.remaining(), 1e-3 * flight.dt()) } else { 0.0 },
                driven: [if solid.hot.is(Flags::DYNAMIC) { other - own } else { other }, other - own],
            }
        };
        let points = [point(manifold.nearest()), point(1 - manifold.nearest())];
        let count = if manifold.points[0] == manifold.points[1] { 1 } else { 2 };
        self.cluster.points[place] =
            Points { points, count, middle: manifold.point(tolerance), lifts: [0.0; 2] };
        if !self.cluster.members[contact.b].is_free() {
            self.cluster.points[place].lifts = self.lifts(contact, -manifold.gap());
        }
    }

    /// How fast a body must rise from a firm solid, where either turns, so as not to dip into it again at once.
    fn lifts(&self, contact: &Contact, depth: f64) -> [f64; 2] {
        let (flight, member) = (&*self.flight, &self.cluster.members[contact.a]);
        let [body, solid] = contact.keys.map(|key| flight.bodies.collider(key).at_time(flight.now()));
        let closing =
            self.cluster.closing_of(contact, self.cluster.motions_of(contact, Layer::Path), Layer::Path).0;
        let mut lift = 0.0;
        if solid.hot.is(Flags::CURVED) && !body.hot.is(Flags::CURVED) {
            let sliding = member.path() + contact.normal * closing - solid.hot.velocity;
            lift = flight.bodies.swing(solid.key.slot).lift(
                &body.shape,
                sliding,
                &solid.shape,
                [flight.now(), flight.remaining(), flight.dt()],
            );
        }
        let chord = lift;
        // Each time that it has dipped, it is lifted more.
        if depth > 0.5 * body.last_dip() && (body.hot.flags | solid.hot.flags).contains(Flags::CURVED) {
            let (least, impacts) =
                (min(depth, 2.0 * body.dip()) / flight.dt(), flight.ledger.impacts(member.key.slot));
            lift += if lift > 0.0 {
                least
            } else {
                // Between two walls, a path that only answered its own closing would speed up without end.
                let closing = min(closing, self.top_speed(contact));
                min(least * f64::from(1u32 << impacts.min(30)), max(1.5 * closing, least))
            };
        }
        [chord, lift]
    }

    /// How fast the velocities and the game's turns could close a contact with something firm, at any point of the body.
    fn top_speed(&self, contact: &Contact) -> f64 {
        let [own, other] = self.cluster.motions_of(contact, Layer::Velocity);
        let reach = self.flight.bodies.reach(self.cluster.members[contact.a].key.slot);
        let driven =
            self.cluster.points_of(contact).iter().map(|point| point.driven[1].length()).fold(0.0, max);
        (own.linear - other.linear).length() + own.spin.abs() * reach + driven
    }

    /// An arc is made of chords. A body slides over their joints with no hit, and a ball bounces as off a true circle.
    #[inline(never)]
    fn follow_arc(&mut self, contact: &mut Contact, manifold: &Manifold, is_curved: bool) {
        let ([body, solid], [a, b]) =
            (self.colliders_of(contact), self.cluster.motions_of(contact, Layer::Velocity));
        let relative = b.linear
            + self.cluster.points_of(contact).first().map_or(DVec2::ZERO, |point| point.driven[0])
            - a.linear;
        contact.curve_speed = 1.05 * ARC_JOINT * relative.length();
        let normal = self.flight.bodies.true_normal(&body.shape, &solid, contact.normal);
        if relative.dot(contact.normal) > contact.curve_speed && normal != contact.normal {
            (contact.normal, contact.status) = (normal, Status::Active);
            self.place_points(contact, is_curved.then_some(manifold));
        }
    }
}

fn curved_manifold(body: &Collider<'_>, solid: &Collider<'_>) -> Manifold {
    let tolerance = body.shape.tolerance(&solid.shape);
    Manifold::new(&Convex::new(&body.shape), &Convex::new(&solid.shape), tolerance, tolerance)
}

/// Its points are left out, as most contacts need none.
#[inline(always)]
fn straight_manifold(Separation { gap, normal, at_corner }: Separation) -> Manifold {
    Manifold {
        normal,
        gaps: [gap; 2],
        face: if at_corner { Face::Neither } else { Face::OfSecond },
        ..Manifold::default()
    }
}
