//! The last resort for contacts that still approach after settling: their bodies move as one.
//!
//! Merging keeps momentum, only ever loses energy, and is done after one merge for each body. Where a contact's
//! normal lies along an axis, only that axis is merged, which is exact for rows and stacks of rectangles.

use super::cluster::{Cluster, Contact, Firmness, State};
use crate::math::tuning::PARALLEL;

/// Members that share their speed along one axis, as a tree whose root speaks for all.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lump {
    parent: usize,
    mass: f64,
    speed: f64,
    /// Unless it is free, the contact with the immovable body that sets its speed.
    firmness: Firmness,
    pinned_by: usize,
}

impl Cluster {
    /// Leaves no contact approaching, or else changes nothing and names a contact that must give way.
    pub fn merge_leftovers(&mut self) -> Option<usize> {
        let is_left_over = |cluster: &Self, contact: &Contact| {
            contact.state == State::Active && cluster.closes_by(contact, 0.5 * PARALLEL)
        };
        if !self.contacts.iter().any(|contact| is_left_over(self, contact)) {
            return None;
        }
        self.lumps.clear();
        self.lumps.extend(self.members.iter().enumerate().map(|(parent, member)| {
            let lump = |speed: f64| Lump {
                parent,
                mass: 1.0 / member.inverse_mass,
                speed,
                firmness: member.firmness,
                pinned_by: 0,
            };
            member.velocity.to_array().map(lump)
        }));
        let (count, mut is_backward, mut has_merged) = (self.contacts.len(), false, true);
        while core::mem::take(&mut has_merged) {
            for index in (0..count).map(|index| if is_backward { count - 1 - index } else { index }) {
                match self.merge_if_approaching(index) {
                    Ok(merged) => has_merged |= merged,
                    Err(loser) => return Some(loser),
                }
            }
            is_backward = !is_backward;
        }
        for place in 0..self.members.len() {
            self.members[place].velocity = self.lump_velocity(place);
        }
        None
    }

    fn lump_velocity(&mut self, place: usize) -> glam::DVec2 {
        [0, 1]
            .map(|axis| {
                let root = self.root(place, axis);
                self.lumps[root][axis].speed
            })
            .into()
    }

    fn root(&mut self, mut place: usize, axis: usize) -> usize {
        while self.lumps[place][axis].parent != place {
            let grandparent = self.lumps[self.lumps[place][axis].parent][axis].parent;
            self.lumps[place][axis].parent = grandparent;
            place = grandparent;
        }
        place
    }

    fn merge_if_approaching(&mut self, index: usize) -> Result<bool, usize> {
        let Contact { a, b, normal, state, leeway, slack, .. } = self.contacts[index];
        if state != State::Active || !(self.members[a].is_free() || self.members[b].is_free()) {
            return Ok(false);
        }
        let (one, other) = (self.lump_velocity(a), self.lump_velocity(b));
        if !super::lookout::is_approach(
            (other - one).dot(normal) - leeway - slack,
            one,
            other,
            0.5 * PARALLEL,
        ) {
            return Ok(false);
        }
        for axis in [0, 1].into_iter().filter(|&axis| normal[axis] != 0.0 && one[axis] != other[axis]) {
            self.merge(a, b, axis, index)?;
        }
        Ok(true)
    }

    fn merge(&mut self, a: usize, b: usize, axis: usize, contact: usize) -> Result<(), usize> {
        let roots = [a, b].map(|place| self.root(place, axis));
        let is_immovable = roots.map(|root| !self.members[root].is_free());
        let [mut one, mut other] = roots.map(|root| self.lumps[root][axis]);
        // An immovable member joins no lump. It pins each one through the contact that they share.
        one.pinned_by = if is_immovable[0] { contact } else { one.pinned_by };
        other.pinned_by = if is_immovable[1] { contact } else { other.pinned_by };
        if one.firmness != Firmness::Free && other.firmness != Firmness::Free {
            let one_loses = (one.firmness, other.speed.abs()) < (other.firmness, one.speed.abs());
            return Err(if one_loses { one.pinned_by } else { other.pinned_by });
        }
        let firmer = if one.firmness > other.firmness { one } else { other };
        let mass = one.mass + other.mass;
        let shared = Lump { mass, speed: one.speed + (other.speed - one.speed) * (other.mass / mass), ..one };
        let root = roots[usize::from(is_immovable[0])];
        let merged = Lump { parent: root, ..if firmer.firmness == Firmness::Free { shared } else { firmer } };
        for (place, _) in roots.into_iter().zip(is_immovable).filter(|(_, is_immovable)| !is_immovable) {
            self.lumps[place][axis] = merged;
        }
        Ok(())
    }
}
