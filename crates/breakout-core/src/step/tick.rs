//! What the stages of a step share: the world, the clock, and the few ways in which any of them changes a body.

use alloc::vec::Vec;

use glam::DVec2;

use crate::body::{Key, Party, flag};
use crate::error::Error;
use crate::event::{Break, Crush, Event, Hit, Notice};
use crate::geometry::Pair;
use crate::hook::{Contact, Hook, Response};
use crate::math::limits::MAX_SPEED;
use crate::math::{max, max_norm};
use crate::memory::{cover, make_room, push_gently};
use crate::store::{Among, Leg, SensorOverlaps, Store};

/// What one stage of a step leaves for a later one.
#[derive(Debug, Default)]
pub(super) struct Journal {
    /// Bodies that may be in lasting contact, though the cache has none of theirs.
    pub seeds: Vec<u32>,
    /// The [noted](Tick::note) bodies, each with its position at the start of the step.
    pub noted: Vec<(u32, DVec2)>,
    /// By slot, the velocities of the bodies that are constrained or held.
    pub velocities: Vec<DVec2>,
    /// By slot, when each body's present leg began. It is empty in a world with no sensors.
    pub leg_starts: Vec<f64>,
    /// Kinematic bodies with the targets that they end on.
    pub arrivals: Vec<(u32, DVec2)>,
    /// The tile maps that are moving.
    pub maps: Vec<u32>,
    /// The bodies at the ends of ropes.
    pub roped: Vec<u32>,
    /// The hits of the bodies that report touches.
    pub sightings: Vec<Sighting>,
    /// The bodies that have broken, and when.
    pub broken: Vec<(u32, f64)>,
    /// Crushed bodies, each with what it passes through, sorted.
    pub crushed: Vec<(u32, Key)>,
    /// Wedged bodies that are too deep in a fixed solid for any sweep to be trusted.
    pub stuck: Vec<u32>,
    /// Resting bodies next to something that has moved.
    pub to_wake: Vec<u32>,
}

impl Journal {
    pub fn make_room(&mut self, bodies: usize) {
        make_room(&mut self.seeds, bodies);
        make_room(&mut self.noted, bodies);
        make_room(&mut self.crushed, bodies);
        make_room(&mut self.to_wake, bodies);
    }
}

/// A touch that this step has seen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub pair: [Party; 2],
    pub time: f32,
    /// Otherwise it was a hit, after which they may have parted.
    pub lasts: bool,
}

pub(super) struct Tick<'a> {
    pub store: &'a mut Store,
    pub sensors: &'a mut SensorOverlaps,
    pub journal: &'a mut Journal,
    events: &'a mut Vec<Event>,
    pub dt: f64,
    pub per_dt: f64,
    /// The time of the impact at hand.
    pub now: f64,
    pub hook: Option<Hook<'a>>,
    /// The first of the hook's answers that was refused.
    pub fault: Option<Error>,
}

impl<'a> Tick<'a> {
    #[inline]
    pub fn begin(
        store: &'a mut Store,
        sensors: &'a mut SensorOverlaps,
        events: &'a mut Vec<Event>,
        journal: &'a mut Journal,
        dt: f64,
        hook: Option<Hook<'a>>,
    ) -> Self {
        store.tidy_awake();
        if !sensors.is_idle(store) {
            cover(&mut journal.leg_starts, store.hot.len(), 0.0);
        }
        Self { store, sensors, journal, events, dt, per_dt: 1.0 / dt, now: 0.0, hook, fault: None }
    }

    #[inline(always)]
    pub fn remaining(&self) -> f64 {
        self.dt - self.now
    }

    /// Remembers where a body began the step. This must come before it is shifted, or turned in mid-step.
    #[inline(always)]
    pub fn note(&mut self, slot: u32) {
        let hot = &mut self.store.hot[slot as usize];
        if !hot.is(flag::NOTED) {
            hot.flags |= flag::NOTED;
            push_gently(&mut self.journal.noted, (slot, hot.at));
        }
    }

    /// Ends a body's leg now, and starts the next along another path.
    #[inline(always)]
    pub fn turn(&mut self, slot: u32, path: DVec2) {
        self.note(slot);
        if !self.sensors.is_idle(self.store) {
            self.end_legs(slot);
        }
        if !self.store.passing.is_empty() {
            self.end_passes(slot);
        }
        let hot = &mut self.store.hot[slot as usize];
        hot.at += (hot.velocity - path) * self.now;
        hot.velocity = path;
        hot.flags =
            hot.flags & !(flag::SUPPORTED | flag::CLEAR) | if self.now > 0.0 { flag::RESTLESS } else { 0 };
        self.store.wake(slot);
        self.align_family(slot);
    }

    /// A body that has come out of a solid and turns back meets it anew.
    #[inline(never)]
    fn end_passes(&mut self, root: u32) {
        self.store.end_passes(root, self.now);
        self.store.each_attached(root, |store, slot| store.end_passes(slot, self.now));
    }

    /// Gives all that is attached to a root its path and its state.
    #[inline(always)]
    pub fn align_family(&mut self, root: u32) {
        if self.store.hot[root as usize].is(flag::ROOT) {
            self.align_attached(root);
        }
    }

    #[inline(never)]
    fn align_attached(&mut self, root: u32) {
        let (lead, velocity, mut member) = (self.store.hot[root as usize], self.velocity(root), root);
        while let Some(slot) = self.store.next_of_kin(member) {
            self.note(slot);
            let (arm, hot) = (self.store.rig(slot).arm, &mut self.store.hot[slot as usize]);
            let shared = if hot.kind() == lead.kind() && !hot.is(flag::SENSOR) { flag::THIS_STEP } else { 0 };
            (hot.at, hot.velocity, hot.flags) =
                (lead.at + arm, lead.velocity, hot.flags & !shared | lead.flags & shared);
            if hot.is(flag::CONSTRAINED | flag::HELD) {
                self.journal.velocities[slot as usize] = velocity;
            }
            member = slot;
        }
    }

    /// For a family that has been shifted at the start of the step.
    pub fn update_family_proxies(&mut self, root: u32) {
        self.store.update_proxy_for_path(root, 0.0, 0.0);
        self.store.each_attached(root, |store, slot| store.update_proxy_for_path(slot, 0.0, 0.0));
    }

    /// The velocity that a body has in an impact, and at the end of the step.
    #[inline(always)]
    pub fn velocity(&self, slot: u32) -> DVec2 {
        let hot = &self.store.hot[slot as usize];
        if hot.is(flag::CONSTRAINED | flag::HELD) {
            self.journal.velocities[slot as usize]
        } else {
            hot.velocity
        }
    }

    /// Gives a body a velocity apart from its path, as [`flag::CONSTRAINED`] or [`flag::HELD`].
    #[inline]
    pub fn detach_velocity(&mut self, slot: u32, velocity: DVec2, why: u32) {
        cover(&mut self.journal.velocities, self.store.hot.len(), DVec2::ZERO);
        self.journal.velocities[slot as usize] = velocity;
        self.store.hot[slot as usize].flags |= why;
    }

    /// Stops a body for the rest of the step. Afterwards it has the velocity `kept`.
    #[cold]
    pub fn hold(&mut self, slot: u32, kept: DVec2, why: fn(Notice) -> Event) {
        self.turn(slot, DVec2::ZERO);
        self.store.hot[slot as usize].flags &= !flag::CONSTRAINED;
        self.detach_velocity(slot, kept, flag::HELD | flag::RESTLESS);
        self.align_family(slot);
        self.notify(slot, why);
    }

    /// Slows a velocity that is past the library's limit, and reports that.
    #[inline]
    pub fn within_speed_limit(&mut self, slot: u32, velocity: DVec2) -> DVec2 {
        if max_norm(velocity) <= f64::from(MAX_SPEED) {
            return velocity;
        }
        self.notify(slot, Event::Limited);
        velocity / max_norm(velocity) * f64::from(MAX_SPEED)
    }

    /// Follows a body past the sensors, from the start of its leg until now.
    #[inline(never)]
    pub fn sense_leg(&mut self, slot: u32) {
        if let Some(leg) = leg_of(self.store, &self.journal.leg_starts, slot, self.now) {
            self.sensors.follow(self.store, &leg);
        }
    }

    /// The same as a noted body's leg ends. An attached sensor has legs too, so what passes it is followed as well.
    fn end_leg(&mut self, slot: u32) {
        if self.sensors.is_idle(self.store) {
            return;
        }
        if let Some(leg) = leg_of(self.store, &self.journal.leg_starts, slot, self.now) {
            self.sensors.follow(self.store, &leg);
            if leg.body.is_sensor() && leg.body.hot.is(flag::ATTACHED) {
                self.sensors.sweep(self.store, &leg);
            }
            self.journal.leg_starts[slot as usize] = self.now;
        }
    }

    #[inline(never)]
    fn end_legs(&mut self, root: u32) {
        let mut member = Some(root);
        while let Some(slot) = member {
            self.note(slot);
            self.end_leg(slot);
            member = self.store.next_of_kin(slot);
        }
    }

    pub fn notify(&mut self, slot: u32, why: fn(Notice) -> Event) {
        self.report(why(Notice { time: self.now as f32, body: self.store.party(Key::body(slot)) }));
    }

    #[inline]
    pub fn report(&mut self, event: Event) {
        push_gently(self.events, event);
    }

    /// Reports a hit unless it is muted, and returns its place among the events.
    #[inline(always)]
    pub fn report_hit(&mut self, hit: Hit, keys: [Key; 2]) -> Option<u32> {
        if !self.store.rules.is_empty() && self.is_muted_after_sighting(&hit, keys) {
            return None;
        }
        self.report(Event::Hit(hit));
        Some(self.events.len() as u32 - 1)
    }

    #[inline(never)]
    fn is_muted_after_sighting(&mut self, hit: &Hit, keys: [Key; 2]) -> bool {
        for (key, pair) in [(keys[0], [hit.a, hit.b]), (keys[1], [hit.b, hit.a])] {
            if self.store.rules(key).reports_touches && !key.is_piece() {
                self.journal.sightings.push(Sighting { pair, time: hit.time, lasts: false });
            }
        }
        self.store.is_muted(keys)
    }

    /// Adds to the impulse of a hit that has been reported.
    pub fn add_impulse(&mut self, place: u32, impulse: f64) {
        if let Event::Hit(hit) = &mut self.events[place as usize] {
            hit.impulse += impulse as f32;
        }
    }

    /// Asks the hook about two solids that meet now. An answer that is refused counts as the usual one.
    #[inline(never)]
    pub fn ask(&mut self, keys: [Key; 2], normal: DVec2, velocities: [DVec2; 2]) -> Response {
        let (store, Some(hook)) = (&*self.store, &mut self.hook) else { return Response::BOUNCE };
        let [body, solid] = keys.map(|key| store.placed(store.collider(key), self.now));
        let point = body.shape.contact_point(&solid.shape, normal, 0.0);
        let response = hook(&Contact {
            time: self.now as f32,
            a: store.party(body.key),
            b: store.party_at(&solid, point),
            point: point.as_vec2(),
            normal: normal.as_vec2(),
            speed: max((velocities[1] - velocities[0]).dot(normal), 0.0) as f32,
            velocities: velocities.map(|velocity| velocity.as_vec2()),
        });
        let dynamic = [body, solid].map(|it| it.hot.is(flag::DYNAMIC).then(|| store.id(it.key.slot)));
        response.validate(dynamic).map_or_else(
            |fault| {
                self.fault.get_or_insert(fault);
                Response::BOUNCE
            },
            |()| response,
        )
    }

    /// Counts a hit on both of a pair, and breaks each that has had its last.
    #[inline(never)]
    pub fn wear(&mut self, [one, other]: [Key; 2]) {
        for (key, by) in [(one, other), (other, one)] {
            if self.store.wear(key, by) {
                self.break_body(key.slot, by);
            }
        }
    }

    /// Keeps a body that has weight awake, or has it woken, because something next to it moves.
    pub fn disturb(&mut self, slot: u32) {
        let hot = self.store.hot[slot as usize];
        if hot.is(flag::DYNAMIC) && !hot.is(flag::RESTLESS) && self.store.acceleration(slot) != DVec2::ZERO {
            self.store.hot[slot as usize].flags |= flag::RESTLESS;
            if hot.is(flag::RESTING) {
                self.journal.to_wake.push(slot);
            }
        }
    }

    /// Disturbs all that touches a body which is about to vanish or be shifted.
    pub fn disturb_around(&mut self, slot: u32) {
        if self.store.is_weightless() {
            return;
        }
        let (store, first) = (&*self.store, self.journal.to_wake.len());
        for body in store.solids_of(store.body_at(slot, self.now)) {
            store.near(
                &body.shape.speculative_bounds(),
                Among::solids(body.hot.mask).only_dynamic(),
                |other| {
                    let touches = || Pair::new(&body.shape, &other.at_time(self.now).shape).touch().is_some();
                    let has_weight = store.acceleration(other.key.slot) != DVec2::ZERO;
                    if body.meets(&other)
                        && has_weight
                        && (touches() || store.has_lasting_contact(body.key, other.key))
                    {
                        self.journal.to_wake.push(store.root(other.key.slot));
                    }
                },
            );
        }
        for &other in &self.journal.to_wake[first..] {
            self.store.hot[other as usize].flags |= flag::RESTLESS;
        }
    }

    /// Has the next step move a body out of what it overlaps.
    pub fn unsettle(&mut self, slot: u32) {
        self.store.demand(slot, flag::UNSETTLED);
        self.store.wake(slot);
    }

    /// Lets the kinematic body `by` pass through a dynamic one for the rest of the step, or a rope stretch.
    #[cold]
    pub fn crush(&mut self, slot: u32, by: Key) {
        let slot = self.store.root(slot);
        let Err(place) = self.journal.crushed.binary_search(&(slot, by)) else { return };
        let presser = *self.store.hot_of(by);
        self.journal.crushed.insert(place, (slot, by));
        if by.is_rope() {
            return;
        }
        debug_assert!(!presser.is(flag::FIXED), "nothing passes through a fixed body");
        self.unsettle(slot);
        if presser.is(flag::KINEMATIC) && !self.store.is_character(by.slot) {
            let (body, by) = (self.store.party(Key::body(slot)), self.store.party(by));
            self.report(Event::Crushed(Crush { time: self.now as f32, body, by }));
        }
    }

    /// Whether it gives way before any other firm thing does.
    pub fn yields(&self, key: Key) -> bool {
        key.is_rope() || self.store.is_character(key.slot)
    }

    /// Whether one of the two is passing through the other: in a crush, or as the game has let it.
    #[inline]
    pub fn is_passing(&self, one: Key, other: Key) -> bool {
        let is_listed = |victim: Key, by: Key| {
            self.journal.crushed.binary_search(&(self.store.root(victim.slot), by)).is_ok()
        };
        self.store.is_passing(one.slot, other)
            || (!self.journal.crushed.is_empty() && (is_listed(one, other) || is_listed(other, one)))
    }

    #[inline(never)]
    pub fn break_body(&mut self, slot: u32, by: Key) {
        if self.store.hot[slot as usize].is(flag::GONE) {
            return;
        }
        self.note(slot);
        self.disturb_around(slot);
        if self.store.hot[slot as usize].is(flag::MOVER) {
            self.end_leg(slot);
        }
        self.sensors.forget(self.store, slot, self.now);
        self.store.hot[slot as usize].flags |= flag::GONE;
        let position = self.store.placed(self.store.body(slot), self.now).shape.at.as_vec2();
        let (body, time) = (self.store.party(Key::body(slot)), self.now as f32);
        self.report(Event::Broken(Break { time, body, by: self.store.party(by), position }));
        while let Some(child) = self.store.first_child(slot) {
            self.break_body(child, by);
        }
        self.journal.broken.push((slot, self.now));
    }
}

/// A body's leg until `now`, if that has a length.
#[inline]
fn leg_of<'a>(store: &'a Store, starts: &'a [f64], slot: u32, now: f64) -> Option<Leg<'a>> {
    let start = starts[slot as usize];
    let body = store.body_at(slot, start);
    (now > start && !body.hot.is(flag::GONE)).then_some(Leg {
        body,
        velocity: body.hot.velocity,
        start,
        end: now,
        starts: Some(starts),
    })
}
