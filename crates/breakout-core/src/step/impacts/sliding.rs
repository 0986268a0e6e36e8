//! What still approaches once the bounces are done. A body slides exactly along all that is firm. Dynamic bodies only
//! have their paths cut short, and keep their velocities for the next step's solver.

use glam::DVec2;

use super::cluster::{Contact, Instant, Member, State};
use super::response::lossy_share;
use crate::body::flag;
use crate::math::planes::Plane;
use crate::math::tuning::LOSSY_IMPACTS;
use crate::math::{is_parallel, leans_on, max};
use crate::step::slide::slide;

impl Instant<'_, '_> {
    pub fn slide_all(&mut self) {
        if self.tick.hook.is_some() {
            self.ask_about_paths();
        }
        for index in 0..self.cluster.contacts.len() {
            let contact = self.cluster.contacts[index];
            let approaches = |motion: fn(&Member) -> DVec2| self.cluster.is_approaching(&contact, motion);
            if contact.state == State::Active
                && (approaches(Member::path) || approaches(|member| member.velocity))
                && let Some((upper, _)) = self.cluster.upper(&contact)
            {
                self.slide_on_supports(upper);
                if self.cluster.contacts[index].state == State::Active && !self.is_free_elastic(&contact) {
                    self.stay(index);
                }
            }
        }
        for index in 0..self.cluster.contacts.len() {
            let contact = self.cluster.contacts[index];
            let are_free = [contact.a, contact.b].iter().all(|&place| self.cluster.members[place].is_free());
            if contact.state != State::Active || !are_free {
                continue;
            }
            let is_approaching = self.cluster.is_approaching(&contact, Member::path);
            if is_approaching || (contact.has_stayed && self.cluster.upper(&contact).is_none()) {
                [contact.a, contact.b].into_iter().for_each(|place| self.cluster.members[place].constrain());
            }
            if is_approaching {
                self.give_way(&contact);
                if !self.is_free_elastic(&contact) {
                    self.stay(index);
                }
            }
        }
    }

    /// Whether a pair is elastic and nothing drives it, so that it must keep its energy however crowded it is.
    fn is_free_elastic(&self, contact: &Contact) -> bool {
        let is_driven = |place: usize| {
            let member = &self.cluster.members[place];
            member.acceleration != DVec2::ZERO || self.tick.store.hot_of(member.key).is(flag::STEERED)
        };
        contact.restitution == 1.0 && !is_driven(contact.a) && !is_driven(contact.b)
    }

    /// The active contacts at which a member alone gives way: each one's place, normal and other side.
    pub fn supports(&self, place: usize) -> impl Iterator<Item = (usize, DVec2, &Member)> {
        self.cluster.contacts.iter().enumerate().filter_map(move |(index, contact)| {
            let is_its = contact.state == State::Active && (contact.a == place || contact.b == place);
            let (_, normal) =
                is_its.then(|| self.cluster.upper(contact))?.filter(|upper| upper.0 == place)?;
            Some((index, normal, &self.cluster.members[contact.a + contact.b - place]))
        })
    }

    fn slide_on_supports(&mut self, place: usize) {
        let member = self.cluster.members[place];
        let top_speed = self.tick.store.cold[member.key.slot as usize].max_speed;
        let mut planes = core::mem::take(&mut self.cluster.planes);
        let (velocity, path) = loop {
            planes.clear();
            planes.extend(
                self.supports(place)
                    .map(|(_, normal, lower)| Plane { normal, offset: lower.path().dot(normal) }),
            );
            match [member.velocity, member.path()].map(|wanted| slide(wanted, &planes, top_speed)) {
                [Some(velocity), Some(path)] => break (velocity, path),
                _ => self.drop_weakest(place),
            }
        };
        let member = &mut self.cluster.members[place];
        member.is_shoved |=
            planes.iter().any(|plane| plane.offset > max(member.path().dot(plane.normal), 0.0));
        (member.velocity, member.own_path) = (velocity, member.own_path.map(|_| path));
        self.cluster.planes = planes;
    }

    /// With no room left, a rope or a character gives way first, and then whatever presses fastest.
    #[cold]
    fn drop_weakest(&mut self, place: usize) {
        let weakness = |(_, normal, lower): &(usize, DVec2, &Member)| {
            (self.tick.yields(lower.key), lower.path().dot(*normal))
        };
        let weakest = self
            .supports(place)
            .reduce(|one, other| if weakness(&other) > weakness(&one) { other } else { one });
        let Some((index, _, &lower)) = weakest else { return };
        self.cluster.contacts[index].state = State::Dropped;
        if !lower.is_free() {
            return self.tick.crush(self.cluster.members[place].key.slot, lower.key);
        }
        // It is a body on a lift. The two overlap until the next step's solver finds the crush.
        let Contact { a, b, .. } = self.cluster.contacts[index];
        for place in [a, b] {
            self.cluster.members[place].constrain();
            self.cluster.members[place].is_shoved = true;
        }
    }

    /// Ends the approach of two constrained paths. One that is shoved pushes the other on. Otherwise each loses speed
    /// as it pursues the other, so that no path gains any.
    fn give_way(&mut self, &Contact { a, b, normal, .. }: &Contact) {
        let (one, other) = (self.cluster.members[a], self.cluster.members[b]);
        let (pursuit, other_pursuit) = (-one.path().dot(normal), other.path().dot(normal));
        let share = match (one.is_shoved, other.is_shoved) {
            (true, true) => return,
            (true, false) => 0.0,
            (false, true) => 1.0,
            (false, false) => max(pursuit, 0.0) / (max(pursuit, 0.0) + max(other_pursuit, 0.0)),
        };
        // In a wedge of others, a body would be turned from side to side without end.
        let is_jammed = !(one.is_shoved || other.is_shoved)
            && [one, other].iter().any(|member| self.ledger.impacts(member.key.slot) > LOSSY_IMPACTS);
        for (place, share) in [(a, share), (b, share - 1.0)] {
            let member = &mut self.cluster.members[place];
            let path = member.path() + normal * ((pursuit + other_pursuit) * share);
            member.own_path = Some(if is_jammed && share != 0.0 { DVec2::ZERO } else { path });
            member.is_shoved = one.is_shoved || other.is_shoved;
        }
    }

    /// Keeps a body that has slid across the bottom of a hollow from rocking there for ever.
    pub fn damp_rocking(&mut self, place: usize) {
        let member = self.cluster.members[place];
        let unearned = member.acceleration * (0.5 * self.tick.dt - self.tick.now);
        if member.is_constrained() || !member.is_supported || member.velocity.dot(unearned) >= 0.0 {
            return;
        }
        let is_side = |(_, normal, lower): &(usize, DVec2, &Member)| {
            leans_on(member.acceleration, *normal) && lower.velocity == DVec2::ZERO
        };
        let mut sides = self.supports(place).filter(is_side).map(|(_, normal, _)| normal);
        let is_hollow = sides.next().is_some_and(|first| sides.any(|normal| !is_parallel(first, normal)));
        drop(sides);
        if is_hollow && self.tick.now < 0.5 * self.tick.dt {
            self.cluster.members[place].velocity *= lossy_share(member.before, member.velocity, unearned);
        }
    }
}
