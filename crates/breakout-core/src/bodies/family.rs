//! Families: a body with no parent, its root, and all that is attached to it, directly or through others.

use alloc::vec::Vec;

use super::collider::Collider;
use super::frame::Link;
use super::table::Bodies;
use crate::body::{Flags, Kind};
use crate::math::limits::MAX_COORDINATE;
use crate::math::{max, min};

impl Bodies {
    #[inline(always)]
    pub fn root(&self, slot: u32) -> u32 {
        if self.hot[slot].is(Flags::ATTACHED) { self.frame(slot).root } else { slot }
    }

    /// The member of a family after this one. The root is first, and the rest come by slot.
    #[inline(always)]
    pub fn next_of_kin(&self, slot: u32) -> Option<u32> {
        if self.hot[slot].is(Flags::FAMILY) { self.frame(slot).next } else { None }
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
        let first = if body.hot.is(Flags::ROOT) { self.frame(body.key.slot).next } else { None };
        let attached = core::iter::successors(first, |&slot| self.frame(slot).next);
        let attached = attached.map(move |slot| self.body(slot).moved(body.shape.at - body.hot.at));
        core::iter::once(body).chain(attached.filter(|part| !part.hot.is(Flags::SENSOR | Flags::GONE)))
    }

    /// Whether a joint holds any of a root's family.
    #[inline]
    pub fn is_jointed(&self, root: u32) -> bool {
        let hot = &self.hot[root];
        hot.is(Flags::JOINTED)
            || (hot.is(Flags::ROOT) && self.family(root).any(|slot| self.hot[slot].is(Flags::JOINTED)))
    }

    /// A body, its parent, and so on up.
    pub fn lineage(&self, slot: u32) -> impl Iterator<Item = u32> {
        core::iter::successors(Some(slot), |&slot| self.frame(slot).link.map(|link| link.parent))
    }

    /// The first body that is attached directly to this one, and is still there.
    pub fn first_child(&self, slot: u32) -> Option<u32> {
        let is_child = |&child: &u32| {
            self.frame(child).link.is_some_and(|link| link.parent == slot) && !self.hot[child].is(Flags::GONE)
        };
        self.family(self.root(slot)).skip(1).find(is_child)
    }

    /// The kind that a body has when it is attached under a root. Only solids make a dynamic compound.
    pub fn kind_under(&self, root: u32, is_sensor: bool) -> Kind {
        match self.hot[root].kind() {
            Kind::Dynamic if is_sensor || self.hot[root].is(Flags::SENSOR) => Kind::Kinematic,
            kind => kind,
        }
    }

    /// Gives a body another parent or none, and lists both families anew.
    pub fn relink(&mut self, slot: u32, link: Option<Link>) {
        let mut members: Vec<u32> = self.family(self.root(slot)).collect();
        members.extend(link.iter().flat_map(|link| self.family(self.root(link.parent))));
        members.sort_unstable();
        members.dedup();
        self.frame_mut(slot).link = link;
        for &member in &members {
            let root = self.lineage(member).last().unwrap_or(member);
            let frame = self.frame_mut(member);
            (frame.root, frame.next) = (root, None);
        }
        for &member in members.iter().rev() {
            let root = self.frame(member).root;
            if root != member {
                self.frame_mut(member).next = self.frame_mut(root).next.replace(member);
            }
        }
        members.iter().for_each(|&member| self.derive(member));
        self.weigh(slot);
    }

    /// Takes a body that has no children out of its family, as it is removed.
    pub(super) fn unlink(&mut self, slot: u32) {
        let (root, next) = (self.root(slot), self.frame(slot).next);
        let before = self.family(root).find(|&member| self.frame(member).next == Some(slot));
        if let Some(before) = before {
            self.frame_mut(before).next = next;
            self.derive(root);
            self.reweigh(root);
        }
    }

    /// Puts an attached body where its parent has it, and adds the way there to its last move.
    pub fn follow_parent(&mut self, slot: u32) {
        self.derive(slot);
        let (frame, limit) = (self.frame(slot), f64::from(MAX_COORDINATE));
        let at = (self.hot[frame.root].at + frame.arm).map(|coordinate| min(max(coordinate, -limit), limit));
        let hot = &mut self.hot[slot];
        if hot.is(Flags::MOVER) {
            hot.moved += (at - hot.at).as_vec2();
        }
        hot.at = at;
    }
}
