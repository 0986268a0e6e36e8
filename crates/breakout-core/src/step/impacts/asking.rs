//! Asks the game's hook about the contacts of an instant, and carries out its answers.

use super::cluster::{Instant, Member, State};
use crate::hook::{Action, Response};
use crate::math::tuning::GRIP;

impl Instant<'_, '_> {
    /// The hook's answer about a contact, carried out. It is asked once for each approach.
    #[inline(always)]
    pub fn consult(&mut self, index: usize) -> Response {
        if self.tick.hook.is_none() || self.cluster.contacts[index].is_asked {
            return Response::BOUNCE;
        }
        self.ask(index)
    }

    #[inline(never)]
    fn ask(&mut self, index: usize) -> Response {
        let contact = self.cluster.contacts[index];
        let velocities = [contact.a, contact.b].map(|place| self.cluster.members[place].velocity);
        let is_same = |(keys, _): &mut ([_; 2], Response)| contact.keys.iter().all(|key| keys.contains(key));
        let known = self.ledger.answer.take_if(is_same).map(|answer| answer.1);
        let response = known.unwrap_or_else(|| self.tick.ask(contact.keys, contact.normal, velocities));
        self.carry_out(index, response);
        response
    }

    /// Asks about the new contacts at which only a path approaches, and no velocity.
    pub fn ask_about_paths(&mut self) {
        for index in 0..self.cluster.contacts.len() {
            let contact = &self.cluster.contacts[index];
            let is_new = contact.state == State::Active
                && contact.bounces == 0
                && !contact.is_known
                && contact.glide == 0.0;
            if is_new && !contact.is_reported && self.cluster.is_approaching(contact, Member::path) {
                _ = self.consult(index);
            }
        }
        self.apply_overrides();
    }

    pub fn carry_out(&mut self, index: usize, response: Response) {
        let contact = &mut self.cluster.contacts[index];
        contact.is_asked = true;
        contact.restitution = response.restitution.map_or(contact.restitution, f64::from);
        contact.friction = response.friction.map_or(contact.friction, f64::from);
        contact.keeps_friction |= response.friction.is_some();
        if response.action == Action::Stop {
            (contact.restitution, contact.friction, contact.keeps_friction) = (0.0, GRIP, false);
        }
        if response.passes() {
            contact.state = State::Dropped;
            self.tick.store.start_passing(contact.keys[0].slot, contact.keys[1]);
        }
        if let Some((body, velocity)) = response.velocity {
            let place = if body.slot == contact.keys[0].slot { contact.a } else { contact.b };
            self.cluster.overrides.push((index, place, velocity.as_dvec2()));
        }
    }

    /// Gives bodies the velocities that the hook has set, once their bounces are done. It says whether there were any.
    #[inline]
    pub fn apply_overrides(&mut self) -> bool {
        let has_any = !self.cluster.overrides.is_empty();
        for (index, place, velocity) in self.cluster.overrides.drain(..) {
            // If that leads into the same solid, it slides along it, and is not asked again.
            let contact = &mut self.cluster.contacts[index];
            (contact.has_stayed, contact.is_asked) = (true, true);
            let member = &mut self.cluster.members[place];
            if member.is_free() {
                (member.velocity, member.own_path, member.is_supported) =
                    (velocity, member.own_path.map(|_| velocity), false);
            }
        }
        has_any
    }
}
