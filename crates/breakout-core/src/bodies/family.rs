//! Families: a body with no parent, its root, and all that is attached to it, directly or through others.

use alloc::vec::Vec;

use super::collider::Collider;
use super::frame::{Frame, Kin, Link};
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

    /// A body and all that is attached to it, directly or through others.
    pub fn branch(&self, top: u32) -> impl Iterator<Item = u32> + Clone {
        core::iter::successors(Some(top), move |&slot| self.next_in_branch(top, slot))
    }

    pub fn next_in_branch(&self, top: u32, slot: u32) -> Option<u32> {
        let mut below_top = self.lineage(slot).take_while(|&above| above != top);
        self.frame(slot).kin.child.or_else(|| below_top.find_map(|above| self.frame(above).kin.sibling))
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
        self.frame(slot).kin.child?;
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
        if let Some(link) = link.filter(|_| !self.hot[slot].is(Flags::FAMILY)) {
            return self.adopt(slot, link);
        }
        let mut members: Vec<u32> = self.family(self.root(slot)).collect();
        members.extend(link.iter().flat_map(|link| self.family(self.root(link.parent))));
        members.sort_unstable();
        members.dedup();
        self.frame_mut(slot).link = link;
        for &member in &members {
            let root = self.lineage(member).last().unwrap_or(member);
            let frame = self.frame_mut(member);
            (frame.root, frame.next, frame.kin) = (root, None, Kin::NONE);
        }
        for &member in members.iter().rev() {
            let root = self.frame(member).root;
            if root != member {
                self.frame_mut(member).next = self.frame_mut(root).next.replace(member);
                self.list_kin(member);
            }
        }
        members.iter().for_each(|&member| self.derive(member));
        self.weigh(slot);
    }

    /// The fast path, for a body that has no family yet.
    fn adopt(&mut self, slot: u32, link: Link) {
        let root = self.root(link.parent);
        let Kin { last, count, .. } = self.frame(root).kin;
        let earlier = || self.family(root).take_while(|&member| member == root || member < slot).last();
        let before = if count > 0 && last < slot { last } else { earlier().unwrap_or(root) };
        let next = self.frame_mut(before).next.replace(slot);
        let frame = self.frame_mut(slot);
        (frame.link, frame.root, frame.next) = (Some(link), root, next);
        self.list_kin(slot);
        [root, slot].into_iter().for_each(|member| self.derive(member));
        self.weigh(slot);
    }

    fn list_kin(&mut self, slot: u32) {
        let Frame { root, link: Some(Link { parent, .. }), .. } = *self.frame(slot) else { return };
        self.frame_mut(slot).kin.sibling = self.frame_mut(parent).kin.child.replace(slot);
        let kin = &mut self.frame_mut(root).kin;
        (kin.last, kin.count) = (if kin.count == 0 { slot } else { kin.last.max(slot) }, kin.count + 1);
    }

    /// Takes a body that has no children out of its family, as it is removed.
    pub(super) fn unlink(&mut self, slot: u32) {
        let (root, next) = (self.root(slot), self.frame(slot).next);
        let before = self.family(root).find(|&member| self.frame(member).next == Some(slot));
        if let Some(before) = before {
            let rest = self.rest_without(root, slot);
            self.frame_mut(before).next = next;
            let kin = &mut self.frame_mut(root).kin;
            (kin.last, kin.count) = (if next.is_none() { before } else { kin.last }, kin.count - 1);
            let (parent, sibling) =
                (self.frame(slot).link.map_or(root, |link| link.parent), self.frame(slot).kin.sibling);
            let mut children =
                core::iter::successors(self.frame(parent).kin.child, |&child| self.frame(child).kin.sibling);
            match children.find(|&child| self.frame(child).kin.sibling == Some(slot)) {
                Some(elder) => self.frame_mut(elder).kin.sibling = sibling,
                None => self.frame_mut(parent).kin.child = sibling,
            }
            self.derive(root);
            self.reweigh(root, rest, None);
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
