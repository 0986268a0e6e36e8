//! Families: a body with no parent, its root, and all that is attached to it, directly or through others.

use alloc::vec::Vec;

use super::bodies::Store;
use super::collider::Collider;
use super::rig_state::Link;
use crate::body::{Kind, flag};
use crate::math::limits::MAX_COORDINATE;
use crate::math::{max, min};

impl Store {
    #[inline(always)]
    pub fn root(&self, slot: u32) -> u32 {
        if self.hot[slot as usize].is(flag::ATTACHED) { self.rig(slot).root } else { slot }
    }

    /// The member of a family after this one. The root is first, and the rest come by slot.
    #[inline(always)]
    pub fn next_of_kin(&self, slot: u32) -> Option<u32> {
        if self.hot[slot as usize].is(flag::FAMILY) { self.rig(slot).next } else { None }
    }

    #[inline(always)]
    pub fn family(&self, root: u32) -> impl Iterator<Item = u32> + Clone {
        core::iter::successors(Some(root), |&slot| self.next_of_kin(slot))
    }

    /// Changes each body that is attached to a root.
    #[inline(always)]
    pub fn each_attached(&mut self, root: u32, mut change: impl FnMut(&mut Self, u32)) {
        let mut member = root;
        while let Some(next) = self.next_of_kin(member) {
            change(self, next);
            member = next;
        }
    }

    /// A body, wherever it is placed, with the solids that are attached to it.
    #[inline(always)]
    pub fn solids_of<'a>(&'a self, body: Collider<'a>) -> impl Iterator<Item = Collider<'a>> + Clone {
        let first = if body.hot.is(flag::ROOT) { self.rig(body.key.slot).next } else { None };
        let attached = core::iter::successors(first, |&slot| self.rig(slot).next);
        let attached = attached.map(move |slot| self.body(slot).moved(body.shape.at - body.hot.at));
        core::iter::once(body).chain(attached.filter(|part| !part.hot.is(flag::SENSOR | flag::GONE)))
    }

    /// A body, its parent, and so on up.
    pub fn lineage(&self, slot: u32) -> impl Iterator<Item = u32> {
        core::iter::successors(Some(slot), |&slot| self.rig(slot).link.map(|link| link.parent))
    }

    /// The first body that is attached directly to this one, and is still there.
    pub fn first_child(&self, slot: u32) -> Option<u32> {
        let is_child = |&child: &u32| {
            self.rig(child).link.is_some_and(|link| link.parent == slot)
                && !self.hot[child as usize].is(flag::GONE)
        };
        self.family(self.root(slot)).skip(1).find(is_child)
    }

    /// The kind that a body has when it is attached under a root. Only solids make a dynamic compound.
    pub fn kind_under(&self, root: u32, is_sensor: bool) -> Kind {
        match self.hot[root as usize].kind() {
            Kind::Dynamic if is_sensor || self.hot[root as usize].is(flag::SENSOR) => Kind::Kinematic,
            kind => kind,
        }
    }

    /// Gives a body another parent or none, and lists both families anew.
    pub fn relink(&mut self, slot: u32, link: Option<Link>) {
        let mut members: Vec<u32> = self.family(self.root(slot)).collect();
        members.extend(link.iter().flat_map(|link| self.family(self.root(link.parent))));
        members.sort_unstable();
        members.dedup();
        self.rig_mut(slot).link = link;
        for &member in &members {
            let root = self.lineage(member).last().unwrap_or(member);
            let rig = self.rig_mut(member);
            (rig.root, rig.next) = (root, None);
        }
        for &member in members.iter().rev() {
            let root = self.rig(member).root;
            if root != member {
                self.rig_mut(member).next = self.rig_mut(root).next.replace(member);
            }
        }
        members.into_iter().for_each(|member| self.derive(member));
    }

    /// Takes a body that has no children out of its family, as it is removed.
    pub(super) fn unlink(&mut self, slot: u32) {
        let (root, next) = (self.root(slot), self.rig(slot).next);
        let before = self.family(root).find(|&member| self.rig(member).next == Some(slot));
        if let Some(before) = before {
            self.rig_mut(before).next = next;
            self.derive(root);
        }
    }

    /// Puts an attached body where its parent has it, and adds the way there to its last move.
    pub fn follow_parent(&mut self, slot: u32) {
        self.derive(slot);
        let (rig, limit) = (self.rig(slot), f64::from(MAX_COORDINATE));
        let at =
            (self.hot[rig.root as usize].at + rig.arm).map(|coordinate| min(max(coordinate, -limit), limit));
        let hot = &mut self.hot[slot as usize];
        if hot.is(flag::MOVER) {
            hot.moved += (at - hot.at).as_vec2();
        }
        hot.at = at;
    }
}
