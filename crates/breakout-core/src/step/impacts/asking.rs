//! Asks the game's hook about the contacts of an instant, and carries out its answers.

use glam::DVec2;

use super::cluster::{Instant, Status};
use crate::hook::{Action, Response};
use crate::math::tuning::GRIP;

impl Instant<'_, '_, '_> {
    /// The hook's answer about a contact, carried out. It is asked once for each approach.
    #[inline(always)]
    pub fn consult(&mut self, index: usize) -> Response {
        if !self.flight.report.has_hook() || self.cluster.contacts[index].is_asked {
            return Response::BOUNCE;
        }
        self.ask(index)
    }

    #[inline(never)]
    fn ask(&mut self, index: usize) -> Response {
        let contact = self.cluster.contacts[index];
        let is_same = |(keys, _): &mut ([_; 2], Response)| contact.keys.iter().all(|key| keys.contains(key));
        let known = self.flight.ledger.answer.take_if(is_same).map(|answer| answer.1);
        let response = known.unwrap_or_else(|| {
            let (point, now) = (self.point_of(&contact), self.flight.now());
            let bodies = &*self.flight.bodies;
            let velocities = [0, 1].map(|side| {
                let member = &self.cluster.members[[contact.a, contact.b][side]];
                let arm: Option<DVec2> =
                    contact.points.map(|_| point - bodies.center_at(member.key.slot, now));
                arm.map_or(member.velocity(), |arm| {
                    member.motions[0].at(arm) + bodies.driven_velocity(contact.keys[side].slot, point, now)
                })
            });
            let solids = contact.keys.map(|key| bodies.placed(bodies.collider(key), now));
            self.flight.report.ask(bodies, &solids, [point, contact.normal], velocities)
        });
        self.carry_out(index, response);
        response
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
            contact.status = Status::Dropped;
            self.flight.passes.start(self.flight.bodies, contact.keys[0].slot, contact.keys[1]);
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
                member.motions.iter_mut().for_each(|motion| motion.linear = velocity);
                (member.is_supported, member.backing) = (false, DVec2::ZERO);
            }
        }
        has_any
    }
}
