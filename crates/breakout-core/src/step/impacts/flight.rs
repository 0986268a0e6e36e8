//! The tables that impacts work on, and the few ways in which they change a body.

use glam::DVec2;

use super::ledger::Ledger;
use crate::bodies::{Bodies, Collider};
use crate::body::{Flags, Key};
use crate::character_table::Characters;
use crate::contact::{Contacts, Passes, State, pair_id};
use crate::event::{Break, Event, Notice};
use crate::geometry::Impact;
use crate::joint::Joints;
use crate::sensor::SensorOverlaps;
use crate::step::paths::Paths;
use crate::step::report::Report;
use crate::step::room;

pub(super) struct Flight<'a, 'report> {
    pub bodies: &'a mut Bodies,
    pub contacts: &'a Contacts,
    pub passes: &'a mut Passes,
    pub joints: &'a Joints,
    pub sensors: &'a mut SensorOverlaps,
    pub characters: &'a mut Characters,
    pub paths: &'a mut Paths,
    pub report: &'a mut Report<'report>,
    pub ledger: &'a mut Ledger,
}

impl Flight<'_, '_> {
    /// The time of the impact at hand.
    #[inline(always)]
    pub fn now(&self) -> f64 {
        self.report.now
    }

    #[inline(always)]
    pub fn dt(&self) -> f64 {
        self.paths.dt
    }

    #[inline(always)]
    pub fn remaining(&self) -> f64 {
        self.dt() - self.now()
    }

    /// A solid, where it is now.
    #[inline(always)]
    pub fn placed(&self, key: Key) -> Collider<'_> {
        self.bodies.placed(self.bodies.collider(key), self.now())
    }

    #[inline(always)]
    pub fn velocity(&self, slot: u32) -> DVec2 {
        self.paths.velocity(self.bodies, slot)
    }

    #[inline(always)]
    pub fn is_passing(&self, one: Key, other: Key) -> bool {
        self.passes.is_passing(self.bodies, one, other)
    }

    /// Whether a pair is in lasting contact, since the solver or since an impact of this step.
    #[inline]
    pub fn is_lasting(&self, keys: [Key; 2], normal: DVec2) -> bool {
        self.ledger.has(keys, Some(State::Lasting)) || self.contacts.is_lasting(self.bodies, keys, normal)
    }

    /// Whether that very pair is in lasting contact, or has grazed in this step.
    #[inline]
    pub fn has_met(&self, keys: [Key; 2]) -> bool {
        let is_kept = self
            .contacts
            .get(pair_id(self.bodies, keys[0], keys[1]))
            .is_some_and(|it| it.state == State::Lasting);
        is_kept || self.ledger.has(keys, Some(State::Lasting)) || self.ledger.has(keys, None)
    }

    pub fn both_hold_course(&self, keys: [Key; 2]) -> bool {
        keys.iter().all(|key| self.ledger.holds_course(self.bodies, self.bodies.root(key.slot)))
    }

    /// Whether any one-way sides of two that turn stop them. A body may dip into one that it leans on.
    pub fn lets_curved_block(
        &self,
        body: &Collider<'_>,
        other: &Collider<'_>,
        normal: DVec2,
        gap: f64,
    ) -> bool {
        if !(body.is_one_way() || other.is_one_way()) {
            return true;
        }
        let dips = gap >= -2.0 * body.dip() && self.is_lasting([body.key, other.key], normal);
        let depth = if dips { 0.0 } else { gap / body.shape.tolerance(&other.shape) };
        self.bodies.lets_block(body, other, &Impact::new(0.0, normal, false), depth)
    }

    #[inline(always)]
    pub fn note(&mut self, slot: u32) {
        self.paths.note(self.bodies, slot);
    }

    /// Ends a root's leg now, and starts the next along another path.
    #[inline(always)]
    pub fn deflect(&mut self, root: u32, path: DVec2) {
        self.end_legs(root);
        let (now, hot) = (self.now(), &mut self.bodies.hot[root]);
        hot.at += (hot.velocity - path) * now;
        hot.velocity = path;
        hot.flags = (hot.flags - (Flags::SUPPORTED | Flags::CLEAR)) | Flags::RESTLESS.when(now > 0.0);
        self.bodies.wake(root);
        self.paths.align(self.bodies, root);
    }

    #[inline(always)]
    fn end_legs(&mut self, root: u32) {
        self.note(root);
        if !(self.sensors.is_idle(self.bodies) && self.passes.is_empty()) {
            self.end_legs_of_family(root);
        }
    }

    #[inline(never)]
    fn end_legs_of_family(&mut self, root: u32) {
        let (mut member, now) = (Some(root), self.now());
        while let Some(slot) = member {
            self.note(slot);
            self.paths.end_leg(self.bodies, self.sensors, slot, now);
            // A body that has come out of a solid and turns back meets it anew.
            self.passes.end_parted(self.bodies, slot, now);
            member = self.bodies.next_of_kin(slot);
        }
    }

    /// Has a root that has just been deflected turn at another rate.
    pub fn set_rate(&mut self, root: u32, rate: f64) {
        self.bodies.set_rate(root, rate, self.now());
        self.paths.align(self.bodies, root);
    }

    /// Ends the turns that the game gives a solid, as they have no room.
    #[cold]
    pub fn stop_turn(&mut self, slot: u32) {
        let root = self.bodies.root(slot);
        self.end_legs(root);
        room::stop_turn(self.bodies, self.report, slot);
        self.bodies.hot[root].flags -= Flags::CLEAR;
        self.paths.align(self.bodies, root);
    }

    /// Stops a root for the rest of the step. Afterwards it has the velocity `kept`, and its spin.
    #[cold]
    pub fn hold(&mut self, root: u32, kept: DVec2, why: fn(Notice) -> Event) {
        self.deflect(root, DVec2::ZERO);
        let (mut member, now) = (Some(root), self.now());
        while let Some(slot) = member.filter(|_| self.bodies.hot[root].is(Flags::DYNAMIC)) {
            if self.bodies.frame(slot).rate != 0.0 {
                self.bodies.set_rate(slot, 0.0, now);
                self.bodies.frame_mut(slot).target = None;
            }
            member = self.bodies.next_of_kin(slot);
        }
        self.paths.set_velocity(self.bodies, root, kept);
        let hot = &mut self.bodies.hot[root];
        hot.flags = (hot.flags - Flags::CROWDED) | Flags::HELD | Flags::RESTLESS;
        self.paths.align(self.bodies, root);
        self.report.notice(self.bodies, root, why);
    }

    pub fn crush(&mut self, slot: u32, by: Key) {
        room::crush(self.bodies, self.passes, self.report, slot, by);
    }

    /// Keeps a body that has weight awake, because something next to it moves.
    pub fn disturb(&mut self, slot: u32) {
        let hot = self.bodies.hot[slot];
        if hot.is_only(Flags::DYNAMIC, Flags::RESTLESS) && self.bodies.acceleration(slot) != DVec2::ZERO {
            self.bodies.hot[slot].flags |= Flags::RESTLESS | Flags::SUPPORTED.when(hot.is(Flags::RESTING));
            self.bodies.wake(slot);
        }
    }

    /// Counts a hit on both of a pair, and breaks each that has had its last.
    #[inline(never)]
    pub fn wear(&mut self, [one, other]: [Key; 2]) {
        for (key, by) in [(one, other), (other, one)] {
            if self.bodies.wear(key, by) {
                self.break_body(key.slot, by);
            }
        }
    }

    #[inline(never)]
    pub fn break_body(&mut self, slot: u32, by: Key) {
        if self.bodies.hot[slot].is(Flags::GONE) {
            return;
        }
        let now = self.now();
        self.note(slot);
        self.bodies.unseat_around(slot, now);
        if self.bodies.hot[slot].is(Flags::MOVER) {
            self.paths.end_leg(self.bodies, self.sensors, slot, now);
        }
        self.sensors.forget(self.bodies, slot, now);
        self.bodies.hot[slot].flags |= Flags::GONE;
        if self.bodies.hot[slot].flags.contains(Flags::ATTACHED | Flags::DYNAMIC) {
            self.disturb(self.bodies.root(slot));
        }
        let (body, position) =
            (self.bodies.party(Key::body(slot)), self.bodies.placed_body(slot, now).shape.at.as_vec2());
        self.report.add(Event::Broken(Break { time: now as f32, body, by: self.bodies.party(by), position }));
        while let Some(child) = self.bodies.first_child(slot) {
            self.break_body(child, by);
        }
        self.paths.broken.push((slot, now));
    }
}
