//! Impacts with characters. One stands still during the step, but its first blow at each contact has its gait.

use super::cluster::{Contact, Instant, Status};
use super::flight::Flight;
use super::response::is_approach;
use crate::bodies::Collider;
use crate::body::Flags;
use crate::geometry::Impact;
use crate::math::tuning::PARALLEL;
use crate::math::{Twist, max, max_norm};

/// The impact that a body has as the step begins, if a character's move has ended against it.
#[inline]
pub(super) fn running_into(
    flight: &Flight<'_, '_>,
    body: &Collider<'_>,
    other: &Collider<'_>,
) -> Option<Impact> {
    let (bodies, keys) = (&*flight.bodies, [body.key, other.key]);
    let velocity = flight.characters.gait_of(bodies, other.key.slot)?.1.velocity();
    if flight.now() > 0.0 || flight.ledger.impacts(bodies.root(body.key.slot)) > 0 || body.hot.is(Flags::HELD)
    {
        return None;
    }
    let (touch, _) = bodies.touch(body, other)?;
    let point = body.shape.contact_point(&other.shape, touch.normal, touch.gap);
    let retreat = max(bodies.surface_velocity(body.key.slot, point, 0.0).dot(touch.normal), 0.0);
    let is_new = !flight.is_lasting(keys, touch.normal) && !flight.is_passing(body.key, other.key);
    (is_new && is_approach(velocity.dot(touch.normal) - retreat, max_norm(velocity), PARALLEL))
        .then(|| Impact::new(0.0, touch.normal, false))
}

impl Instant<'_, '_, '_> {
    /// Gives the character of a new contact its velocity. A body that bounces does so as off a kinematic one, and one that does not
    /// takes the speed that the two masses share, as it will in the lasting contact that follows.
    #[inline(never)]
    pub fn give_gait(&mut self, contact: &mut Contact) {
        let (bodies, normal, slot) = (&*self.flight.bodies, contact.normal, contact.keys[1].slot);
        let Some((state, gait)) = self.flight.characters.gait_of(bodies, slot) else { return };
        let strikes = state.settings.options.strikes;
        // It closes no gap as it stands, so a ball that rattles in one must not gain from each bounce.
        if !self.flight.characters.strike_once([contact.keys[0].slot, slot]) {
            return;
        }
        let (body, mut linear) = (&self.cluster.members[contact.a], gait.velocity());
        let is_leading = linear.dot(normal) > PARALLEL * max_norm(linear);
        if is_leading {
            let share =
                1.0 - 1.0 / (1.0 + f64::from(bodies.cold[bodies.root(slot)].mass) * body.inverse_mass);
            let (gain, bounce) =
                (linear.dot(normal) - max(body.velocity().dot(normal), 0.0), contact.restitution);
            linear -= normal * (max(gain, 0.0) * (1.0 - share) * (1.0 - bounce) / (1.0 + bounce));
            // Its move has reported that one already.
            contact.is_reported =
                self.flight.now() == 0.0 && strikes & bodies.hot_of(contact.keys[0]).layer != 0;
        }
        let (motion, member) = (Twist { linear, spin: 0.0 }, &mut self.cluster.members[contact.b]);
        member.motions = [motion, if is_leading { motion } else { Twist::ZERO }];
        member.before = member.motions;
    }

    /// After its blow, a character presses no more: it crushes nothing, as its next move goes only as far as there is room.
    #[inline]
    pub fn halt_walker(&mut self, place: usize) {
        let member = &mut self.cluster.members[place];
        // A corner has its blow only after the faces.
        let mut contacts = self.cluster.contacts.iter().filter(|contact| contact.b == place);
        if !member.is_free()
            && member.motions[1] != Twist::ZERO
            && self.flight.bodies.is_character(member.key.slot)
            && contacts.any(|contact| contact.status != Status::Waiting)
        {
            member.motions = [Twist::ZERO; 2];
        }
    }
}
