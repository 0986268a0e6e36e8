//! Impulses, one pair at a time.

use glam::DVec2;

use super::cluster::{Contact, Instant, Member, Status};
use super::points::Layer;
use super::response::{Blow, Side, lossy_restitution, rebound};
use crate::body::{Flags, Key};
use crate::contact::State;
use crate::math::limits::MAX_CONTACTS;
use crate::math::tuning::{GRIP, LOSSY_BOUNCES, LOSSY_IMPACTS};
use crate::math::{leans_on, max, min};

impl Instant<'_, '_, '_> {
    /// Bounces each contact that is still approaching, until none is left but those that do not bounce again.
    pub fn bounce_all(&mut self) {
        let mut passes = 0;
        while (self.bounce_each() | self.apply_overrides())
            && passes < 2 * MAX_CONTACTS as usize + self.cluster.members.len()
        {
            passes += 1;
        }
        (0..self.cluster.members.len()).for_each(|place| self.halt_walker(place));
    }

    /// Whether any bounced.
    #[inline]
    fn bounce_each(&mut self) -> bool {
        let (mut index, mut any) = (0, false);
        while let Some(&contact) = self.cluster.contacts.get(index) {
            let approaches = |layer: Layer| self.cluster.is_approaching(&contact, layer);
            if contact.status == Status::Active
                && !contact.has_stayed
                && (approaches(Layer::Velocity) || approaches(Layer::Path))
            {
                self.bounce(index, &contact);
                any = true;
            }
            index += 1;
        }
        any
    }

    #[inline]
    fn bounce(&mut self, index: usize, contact: &Contact) {
        let closing = self.cluster.closing(contact);
        let is_impact = !contact.is_silent && closing > self.cluster.rest_speed(contact, self.flight.dt());
        if !contact.is_reported {
            if [contact.a, contact.b].iter().any(|&place| self.cluster.members[place].broken_by.is_some())
                || self.cluster.broken_parts.iter().any(|part| contact.keys.contains(&Key::body(part.0)))
            {
                self.cluster.contacts[index].status = Status::Dropped;
                return;
            }
            if is_impact {
                self.report_hit(index, closing);
            } else if !contact.is_known && (closing > contact.curve_speed || contact.curve_speed == 0.0) {
                _ = self.consult(index);
            }
        }
        let contact = &{ self.cluster.contacts[index] };
        if contact.status == Status::Dropped {
            return;
        }
        // A hit may have stalled either.
        if [contact.a, contact.b].iter().any(|&place| self.cluster.members[place].is_free()) {
            self.strike(index, if is_impact { self.restitution(contact, closing) } else { 0.0 });
        }
        let contact = &mut self.cluster.contacts[index];
        (contact.is_reported, contact.event, contact.is_asked) =
            (false, None, contact.is_asked && contact.has_stayed);
        contact.bounces += 1;
        let other = contact.b;
        self.halt_walker(other);
        if self.cluster.members[other].motions != self.cluster.members[other].before {
            self.explore(other);
        }
    }

    /// The restitution of an impact: its pair's, but none for bounces that would never be done.
    #[inline]
    fn restitution(&self, contact: &Contact, closing: f64) -> f64 {
        let (bodies, a, b) =
            (&*self.flight.bodies, &self.cluster.members[contact.a], &self.cluster.members[contact.b]);
        let impacts = self.flight.ledger.impacts(a.key.slot);
        let chatters = b.is_free() || contact.keys.iter().any(|&key| bodies.hot_of(key).is(Flags::CURVED));
        let is_collapsing = contact.bounces >= LOSSY_BOUNCES || (chatters && impacts > LOSSY_IMPACTS);
        // Each bounce in a closing gap adds speed.
        let is_pinched = || {
            let after = a.velocity() + contact.normal * ((1.0 + contact.restitution) * closing);
            let top_speed = f64::from(bodies.cold[a.key.slot].max_speed);
            bodies.hot_of(b.key).is(Flags::KINEMATIC)
                && impacts > 2
                && after.length_squared() > top_speed * top_speed
        };
        // A stalled body is no true wall, so a gap that closes on it must not pump.
        let is_on_stalled =
            impacts > LOSSY_IMPACTS && !b.is_free() && bodies.hot_of(b.key).is(Flags::DYNAMIC);
        if (contact.restitution < 1.0 && is_collapsing) || is_on_stalled || is_pinched() {
            return 0.0;
        }
        let early = self.cluster.inward_acceleration(contact) * (0.5 * self.flight.dt() - self.flight.now());
        lossy_restitution(contact.restitution, closing, early)
    }

    /// Applies a contact's impulse to the velocities of its members, and the like to their paths.
    #[inline]
    fn strike(&mut self, index: usize, restitution: f64) {
        if restitution == 0.0 {
            self.stay(index);
        }
        let contact = &{ self.cluster.contacts[index] };
        let (upper, [a, b]) =
            (self.cluster.upper(contact), [contact.a, contact.b].map(|place| self.cluster.members[place]));
        let gives_way = [contact.a, contact.b].map(|place| upper.is_none_or(|upper| upper.0 == place));
        let bounces = self.cluster.is_approaching(contact, Layer::Velocity);
        let closing = self.cluster.closing(contact);
        if bounces {
            let impulse = self.apply_impulse(contact, Layer::Velocity, gives_way, restitution);
            contact.event.inspect(|&event| self.flight.report.add_impulse(event, impulse));
            if closing <= contact.curve_speed {
                self.keep_speed(contact, closing);
            }
        }
        let is_own_turn =
            self.cluster.points_of(contact).iter().any(|point| point.driven[0] != point.driven[1]);
        let holds_course = |place: usize, before: &Member| {
            let (flight, change) =
                (&*self.flight, self.cluster.members[place].motions[0] - before.motions[0]);
            let is_jointed = || {
                flight.bodies.is_jointed(before.key.slot)
                    && flight.ledger.impacts(before.key.slot) <= LOSSY_IMPACTS
            };
            before.holds_course
                && !(restitution > 0.0
                    && is_jointed()
                    && flight.joints.allow(flight.bodies, before.key.slot, change, flight.remaining()))
        };
        let sides = [(contact.a, &a, &b, -contact.normal), (contact.b, &b, &a, contact.normal)];
        let follows = [0, 1].map(|side| {
            let (place, own, other, normal) = sides[side];
            let holds = || holds_course(place, own) || (restitution == 0.0 && own.catches(other, normal));
            gives_way[side] && !(other.is_free() && holds())
        });
        let follows = if upper.is_some() { gives_way } else { follows };
        if a.motions[0] == a.motions[1]
            && b.motions[0] == b.motions[1]
            && follows == gives_way
            && !is_own_turn
        {
            [contact.a, contact.b].into_iter().for_each(|place| {
                self.cluster.members[place].motions[1] = self.cluster.members[place].motions[0]
            });
        } else {
            // An elastic body's own turn only eases it off a wall, and whatever cannot be bounced is left to stay.
            let restitution = if bounces && !is_own_turn { restitution } else { 0.0 };
            if is_own_turn && bounces {
                let member = &mut self.cluster.members[contact.a];
                member.motions[1].linear += member.velocity() - a.velocity();
            }
            if follows != [false; 2] && self.cluster.is_approaching(contact, Layer::Path) {
                // What a path has on top of the velocity does not bounce, or it would grow in a pinch.
                let (of_paths, _) = self.cluster.closing_of(
                    contact,
                    self.cluster.motions_of(contact, Layer::Path),
                    Layer::Path,
                );
                self.apply_impulse(
                    contact,
                    Layer::Path,
                    follows,
                    restitution * min(max(closing, 0.0) / of_paths, 1.0),
                );
            }
            if (restitution == 0.0 && (is_own_turn || !bounces)) || follows == [false; 2] {
                self.stay(index);
            }
        }
        let stays = self.cluster.contacts[index].has_stayed;
        match upper {
            Some((place, normal)) => {
                let member = &mut self.cluster.members[place];
                member.is_supported = stays && leans_on(member.acceleration, normal);
                member.backing = if stays { normal } else { DVec2::ZERO };
            }
            None => {
                for place in [contact.a, contact.b] {
                    let member = &mut self.cluster.members[place];
                    (member.is_supported, member.backing) = (false, DVec2::ZERO);
                }
            }
        }
    }

    /// It returns the normal impulse.
    #[inline]
    fn apply_impulse(
        &mut self,
        contact: &Contact,
        layer: Layer,
        gives_way: [bool; 2],
        restitution: f64,
    ) -> f64 {
        let [a, b] = [(contact.a, gives_way[0]), (contact.b, gives_way[1])].map(|(place, gives_way)| {
            let (member, share) = (&self.cluster.members[place], f64::from(gives_way));
            Side {
                motion: member.motion(layer),
                inverse_mass: member.inverse_mass * share,
                inverse_inertia: member.inverse_inertia * share,
            }
        });
        let (normal, friction) = (contact.normal, contact.friction);
        let belts = if friction > 0.0 && friction < GRIP {
            contact.keys.iter().map(|&key| self.flight.bodies.belt(key)).sum()
        } else {
            0.0
        };
        let (mut sides, total) = ([a, b], a.inverse_mass + b.inverse_mass);
        let impulse = if contact.points.is_some() {
            Blow { normal, points: self.cluster.points_of(contact), layer, restitution, friction, belts }
                .apply(&mut sides)
        } else {
            let change = rebound(b.motion.linear - a.motion.linear, normal, restitution, friction, belts);
            match gives_way {
                [true, false] => sides[0].motion.linear += change,
                [false, true] => sides[1].motion.linear += -change,
                _ => {
                    (sides[0].motion.linear, sides[1].motion.linear) = (
                        a.motion.linear + change * (a.inverse_mass / total),
                        b.motion.linear - change * (b.inverse_mass / total),
                    )
                }
            }
            change.dot(normal) / total
        };
        for (place, side) in [contact.a, contact.b].into_iter().zip(sides) {
            self.cluster.members[place].motions[layer as usize] = side.motion;
        }
        impulse
    }

    /// Gives a body that has crossed a joint of an arc, closing at that speed, the speed that this took from it.
    fn keep_speed(&mut self, contact: &Contact, closing: f64) {
        let driven = self.cluster.points_of(contact).first().map_or(DVec2::ZERO, |point| point.driven[0]);
        let (along, surface) = (contact.normal.perp(), self.cluster.members[contact.b].velocity() + driven);
        if self.flight.bodies.hot_of(contact.keys[0]).is(Flags::CURVED) {
            return;
        }
        let velocity = &mut self.cluster.members[contact.a].motions[0].linear;
        let speed = (*velocity - surface).dot(along);
        *velocity += along * (libm::sqrt(speed * speed + closing * closing).copysign(speed) - speed);
    }

    /// Makes a contact a lasting one.
    pub fn stay(&mut self, index: usize) {
        let contact = &mut self.cluster.contacts[index];
        let is_listed = contact.is_known
            && (contact.points.is_none() || self.flight.ledger.has(contact.keys, Some(State::Lasting)));
        if !(core::mem::replace(&mut contact.has_stayed, true) || is_listed) {
            self.flight.ledger.add(
                contact.keys,
                contact.normal,
                Some(State::Lasting),
                contact.keeps_friction.then_some(contact.friction as f32),
            );
        }
    }
}
