//! Contacts that do not bounce, solved together: wedges, stacks and piles.
//!
//! Passing impulses from pair to pair takes thousands of rounds to still a stack. So after a few rounds, each
//! body is settled on its supports from the bottom up, taking them as immovable.

use glam::DVec2;

use super::cluster::{Cluster, Contact, Firmness, Member, State};
use crate::math::planes::{Plane, nearest_allowed};
use crate::math::tuning::{MAX_SQUIRT, PARALLEL, SOLVED};
use crate::math::{leans_on, max, max_norm, min};

/// The rounds of passing impulses: more for a small cluster, where they are cheap and enough to be exact.
const ROUNDS: [usize; 2] = [8, 128];

/// The fewest rounds for a pile, where stacking up cannot finish the job.
const PILE_ROUNDS: usize = 16;

/// Between those bounds, a cluster gets this many visits to a contact in all.
const VISITS: usize = 1024;

/// The rounds that a body spends on its own supports, for their friction.
const OWN_ROUNDS: usize = 3;

impl Cluster {
    pub fn forget_impulses(&mut self) {
        self.contacts.iter_mut().for_each(|contact| (contact.push, contact.rub) = (0.0, 0.0));
    }

    /// Passes impulses from pair to pair, until they agree or the rounds are used up.
    pub fn solve(&mut self) {
        let enough = SOLVED * self.fastest();
        let fewest = if self.is_pile { PILE_ROUNDS } else { ROUNDS[0] };
        for _ in 0..(VISITS / self.contacts.len()).clamp(fewest, ROUNDS[1]) {
            let mut change = 0.0;
            for contact in self.contacts.iter_mut().filter(|contact| contact.state == State::Active) {
                let shares = [contact.a, contact.b].map(|place| self.members[place].inverse_mass);
                change = max(change, relax(contact, &mut self.members, shares));
            }
            if change <= enough {
                break;
            }
        }
    }

    fn fastest(&self) -> f64 {
        self.members.iter().map(|member| max_norm(member.before)).fold(0.0, max)
    }

    /// Settles each body on what is firm or already settled, lowest first.
    pub fn stack_up(&mut self, dt: f64) {
        let noise = PARALLEL * self.fastest();
        let mut stacking = core::mem::take(&mut self.stacking);
        stacking.clear();
        for (index, contact) in
            self.contacts.iter().enumerate().filter(|(_, contact)| contact.state == State::Active)
        {
            if let Some(place) = self.upper_of(contact) {
                let Member { at, acceleration, .. } = self.members[place];
                stacking.push((
                    -(at - self.members[0].at).dot(acceleration.normalize_or_zero()),
                    place,
                    index,
                ));
            }
        }
        stacking.sort_unstable_by(|one, other| {
            one.0.total_cmp(&other.0).then((one.1, one.2).cmp(&(other.1, other.2)))
        });
        for supports in stacking.chunk_by(|one, other| one.1 == other.1) {
            self.settle_on(supports[0].1, supports.iter().map(|support| support.2), noise, dt);
        }
        self.stacking = stacking;
    }

    /// The member that has to give way at a contact, if it is clear which.
    fn upper_of(&self, contact: &Contact) -> Option<usize> {
        let (a, b) = (&self.members[contact.a], &self.members[contact.b]);
        let gives_way = |member: &Member, other: &Member, normal: DVec2| {
            member.is_free() && (!other.is_free() || leans_on(member.acceleration, normal))
        };
        if gives_way(a, b, contact.normal) {
            Some(contact.a)
        } else {
            gives_way(b, a, -contact.normal).then_some(contact.b)
        }
    }

    /// A speed under `noise` is none.
    fn settle_on(
        &mut self,
        place: usize,
        supports: impl Iterator<Item = usize> + Clone,
        noise: f64,
        dt: f64,
    ) {
        let is_settled = |members: &[Member], contact: &Contact| {
            let other = &members[contact.a + contact.b - place];
            !other.is_free() || other.is_supported
        };
        let (own, mut fastest) = (self.members[place].velocity, 0.0);
        for index in (0..if self.free > 1 { OWN_ROUNDS } else { 0 }).flat_map(|_| supports.clone()) {
            let contact = &mut self.contacts[index];
            if is_settled(&self.members, contact) {
                let shares = [contact.a, contact.b]
                    .map(|one| if one == place { self.members[one].inverse_mass } else { 0.0 });
                relax(contact, &mut self.members, shares);
            }
        }
        self.planes.clear();
        let (mut is_supported, mut squirt) = (false, 1.0);
        for contact in
            supports.map(|index| &self.contacts[index]).filter(|contact| is_settled(&self.members, contact))
        {
            let (normal, other) =
                if contact.a == place { (contact.normal, contact.b) } else { (-contact.normal, contact.a) };
            let other = &self.members[other];
            self.planes.push(Plane { normal, offset: other.velocity.dot(normal) - contact.leeway });
            is_supported |= contact.leeway == 0.0 && leans_on(self.members[place].acceleration, normal);
            fastest = max(fastest, max_norm(other.velocity));
            squirt = if other.firmness == Firmness::Kinematic && other.velocity != DVec2::ZERO {
                MAX_SQUIRT
            } else {
                squirt
            };
        }
        let member = &mut self.members[place];
        member.is_supported |= is_supported;

        let allowed = nearest_allowed(member.velocity, &self.planes, 0.0);
        let is_sane =
            |velocity: &DVec2| max_norm(*velocity) <= 2.0 * (max_norm(own) + squirt * fastest) + noise;
        member.velocity = allowed.filter(is_sane).unwrap_or(member.velocity);
        let is_spent = max_norm(member.velocity) <= noise || is_cradled(member, &self.planes, dt);
        if is_spent && fastest == 0.0 && !self.planes.is_empty() {
            member.velocity = DVec2::ZERO;
        }
        if self.is_pile && is_supported && !self.is_driven {
            member.calm(dt);
        }
    }
}

/// Whether a body is at the bottom of a hollow, and too slow to climb out for longer than two steps. Left to
/// go on, it would rock from side to side for ever, as each step gives back what each landing takes.
fn is_cradled(Member { velocity, acceleration, .. }: &Member, planes: &[Plane], dt: f64) -> bool {
    let is_held = |fall: DVec2| max_norm(fall) <= PARALLEL * max_norm(*acceleration);
    planes.len() > 1
        && planes.iter().all(|plane| plane.offset == 0.0)
        && velocity.length_squared() <= -2.0 * dt * velocity.dot(*acceleration)
        && nearest_allowed(*acceleration, planes, 0.0).is_some_and(is_held)
}

/// Corrects one contact's impulses, given each side's share of them, and returns the change in its speed.
#[inline]
fn relax(contact: &mut Contact, members: &mut [Member], [share_a, share_b]: [f64; 2]) -> f64 {
    if share_a + share_b == 0.0 {
        return 0.0;
    }
    let relative = members[contact.b].velocity - members[contact.a].velocity;
    let (mass, along) = (1.0 / (share_a + share_b), contact.normal.perp());
    let push = max(contact.push + (relative.dot(contact.normal) - contact.leeway) * mass, 0.0);
    let grip = contact.friction * push;
    let rub = min(max(contact.rub + relative.dot(along) * mass, -grip), grip);
    let impulse = contact.normal * (push - contact.push) + along * (rub - contact.rub);
    (contact.push, contact.rub) = (push, rub);
    members[contact.a].velocity += impulse * share_a;
    members[contact.b].velocity -= impulse * share_b;
    max_norm(impulse) * (share_a + share_b)
}
