//! Piles: many bodies under their own weight, with slanted contacts between them.
//!
//! Such contacts cannot be solved exactly in a step's time, and their hairline gaps open and close without end.
//! So a pile, and only a pile, trades a little exactness for coming to rest: its slow gaps close untimed, its
//! slanted contacts have some give, and its solution starts from the last step's.

use alloc::vec::Vec;

use glam::DVec2;

use super::cluster::{Cluster, Contact, Firmness, Member, State};
use crate::body::Key;
use crate::math::tuning::{PARALLEL, PILE_CREEP, PILE_DRAG, PILE_NOISE};
use crate::math::{max, max_norm, min};

/// The fewest bodies that make a pile.
const PILE: usize = 8;

/// The force that a contact in a pile bore in the last step, along its normal and across.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Load {
    /// The lower key first.
    pub between: [Key; 2],
    pub force: [f32; 2],
}

/// Only slanted contacts have give: those along an axis are solved exactly.
pub(super) fn is_slanted(normal: DVec2) -> bool {
    normal.x != 0.0 && normal.y != 0.0
}

impl Contact {
    fn has_give(&self) -> bool {
        self.give > 0.0 && is_slanted(self.normal)
    }

    /// Lets it close fast enough to use up most of its give in the `remaining` time.
    pub fn loosen(&mut self, dt: f64, remaining: f64) {
        if self.has_give() {
            self.slack = 0.9 * max(self.give + min(self.gap, 0.0), 0.0) / max(remaining, 0.5 * dt);
        }
    }
}

impl Member {
    /// Takes away the slow motion in a pile that is only the solver's error.
    pub fn calm(&mut self, dt: f64) {
        let (speed, fall) = (max_norm(self.velocity), max_norm(self.acceleration) * dt);
        if speed <= PILE_NOISE * fall {
            self.velocity = DVec2::ZERO;
        } else if speed <= fall {
            self.velocity *= 1.0 - PILE_DRAG;
        }
    }
}

impl Cluster {
    /// Makes a fully explored cluster a pile, if it is one.
    pub fn notice_pile(&mut self, dt: f64, remaining: f64) {
        let is_weighed_down =
            |contact: &Contact| contact.has_give() && self.members[contact.a].acceleration != DVec2::ZERO;
        if self.is_pile || self.free < PILE || !self.contacts.iter().any(is_weighed_down) {
            return;
        }
        self.is_pile = true;
        self.is_driven = self
            .members
            .iter()
            .any(|member| member.firmness == Firmness::Kinematic && member.velocity != DVec2::ZERO);
        self.members.iter_mut().for_each(|member| member.is_piled |= member.is_free());
        for contact in &mut self.contacts {
            contact.loosen(dt, remaining);
            let (a, b) = (&self.members[contact.a], &self.members[contact.b]);
            let is_slow =
                (b.velocity - a.velocity).dot(contact.normal) <= 2.0 * dt * max_norm(a.acceleration);
            if contact.state == State::Near
                && is_slow
                && contact.restitution < 1.0
                && !a.is_breakable
                && !b.is_breakable
            {
                contact.state = State::Active;
            }
        }
    }

    /// Solves a pile from the `loads` of the last step. They are only a guess, and one that adds energy is dropped.
    pub fn solve_from(&mut self, loads: &[Load], dt: f64) {
        let energy = self.energy();
        self.guessless.clear();
        self.guessless.extend(self.members.iter().map(|member| member.velocity));
        for index in 0..self.contacts.len() {
            let between = self.keys_of(&self.contacts[index]);
            let contact = &mut self.contacts[index];
            if contact.state == State::Active
                && contact.push == 0.0
                && let Ok(place) = loads.binary_search_by_key(&between, |load| load.between)
            {
                [contact.push, contact.rub] = loads[place].force.map(|force| f64::from(force) * dt);
                let impulse = contact.normal * contact.push + contact.normal.perp() * contact.rub;
                for (place, sign) in [(contact.a, 1.0), (contact.b, -1.0)] {
                    let member = &mut self.members[place];
                    member.velocity += impulse * (sign * member.inverse_mass);
                }
            }
        }
        self.solve();
        if self.energy() > energy * (1.0 + PARALLEL) {
            self.members
                .iter_mut()
                .zip(&self.guessless)
                .for_each(|(member, &velocity)| member.velocity = velocity);
            self.forget_impulses();
            self.solve();
        }
        self.contacts.iter_mut().for_each(|contact| {
            contact.load = [contact.push, contact.rub].map(|impulse| (impulse / dt) as f32)
        });
    }

    /// Stops a pile in which nothing does more than creep. All of it at rest is always a solution.
    pub fn stop_if_creeping(&mut self, dt: f64) {
        let creeps =
            |member: &Member| max_norm(member.velocity) <= PILE_CREEP * max_norm(member.acceleration) * dt;
        if !self.is_driven
            && self.members.iter().any(|member| member.is_supported)
            && self.members.iter().all(creeps)
        {
            for member in self.members.iter_mut().filter(|member| member.is_free()) {
                (member.velocity, member.is_supported) = (DVec2::ZERO, true);
            }
        }
    }

    pub fn keep_loads(&self, loads: &mut Vec<Load>) {
        let loaded = self
            .contacts
            .iter()
            .filter(|contact| contact.load[0] > 0.0 && contact.load.iter().all(|force| force.is_finite()));
        loads.extend(loaded.map(|contact| Load { between: self.keys_of(contact), force: contact.load }));
    }

    fn keys_of(&self, contact: &Contact) -> [Key; 2] {
        let (a, b) = (self.members[contact.a].key, self.members[contact.b].key);
        [min(a, b), max(a, b)]
    }

    /// Twice its kinetic energy, as seen from the platform that carries it, if one does.
    fn energy(&self) -> f64 {
        let platform = self.members.iter().find(|member| member.firmness == Firmness::Kinematic);
        let frame = platform.map_or(DVec2::ZERO, |platform| platform.velocity);
        let free = self.members.iter().filter(|member| member.is_free());
        free.map(|member| (member.velocity - frame).length_squared() / member.inverse_mass).sum()
    }
}
