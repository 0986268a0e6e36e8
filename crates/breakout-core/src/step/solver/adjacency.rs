//! Each node's contacts, for the passes that go from body to body.

use alloc::vec::Vec;

use glam::DVec2;

use super::graph::{Contact, FIRM, Graph};
use crate::math::tuning::CONTACTS_PER_BODY;
use crate::memory::make_room;

const NONE: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(super) struct Adjacency {
    /// By node, its first contact. By contact, the next of its `a` and of its `b`.
    first: Vec<u32>,
    next: Vec<[u32; 2]>,
}

/// A contact as one of its nodes sees it.
pub(super) struct Edge {
    pub contact: u32,
    pub other: u32,
    /// Toward the other.
    pub normal: DVec2,
}

impl Adjacency {
    pub fn make_room(&mut self, bodies: usize) {
        make_room(&mut self.first, bodies);
        make_room(&mut self.next, CONTACTS_PER_BODY * bodies);
    }

    #[inline(never)]
    pub fn build(&mut self, graph: &Graph) {
        self.first.clear();
        self.first.resize(graph.nodes.len(), NONE);
        self.next.clear();
        let link = |(index, &Contact { a, b, .. }): (u32, &Contact)| {
            [a, b].map(|node| core::mem::replace(&mut self.first[node as usize], index))
        };
        self.next.extend((0..).zip(&graph.contacts).map(link));
        self.first[FIRM as usize] = NONE;
    }

    #[inline]
    pub fn edges<'a>(&'a self, contacts: &'a [Contact], node: u32) -> impl Iterator<Item = Edge> + 'a {
        let mut index = self.first[node as usize];
        core::iter::from_fn(move || {
            let &Contact { a, b, normal, .. } = contacts.get(index as usize)?;
            let contact = index;
            index = self.next[index as usize][usize::from(b == node)];
            Some(Edge { contact, other: a ^ b ^ node, normal: if b == node { normal } else { -normal } })
        })
    }
}
