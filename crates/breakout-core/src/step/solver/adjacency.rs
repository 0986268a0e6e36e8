//! Each node's contacts, for the passes that go from body to body.

use alloc::vec::Vec;

use glam::DVec2;

use super::constraint::Constraint;
use super::graph::{FIRM, Graph};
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
    pub constraint: u32,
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
        let link = |(index, &Constraint { a, b, .. }): (u32, &Constraint)| {
            [a, b].map(|node| core::mem::replace(&mut self.first[node as usize], index))
        };
        self.next.extend((0..).zip(&graph.constraints).map(link));
        self.first[FIRM as usize] = NONE;
    }

    /// A node's first constraint, and the next of one side of a constraint. Past the last, there is no such constraint.
    pub fn first(&self, node: u32) -> u32 {
        self.first[node as usize]
    }

    pub fn next(&self, constraint: u32, side: usize) -> u32 {
        self.next[constraint as usize][side]
    }

    #[inline]
    pub fn edges<'a>(
        &'a self,
        constraints: &'a [Constraint],
        node: u32,
    ) -> impl Iterator<Item = Edge> + Clone + 'a {
        let mut index = self.first[node as usize];
        core::iter::from_fn(move || {
            let &Constraint { a, b, normal, .. } = constraints.get(index as usize)?;
            let constraint = index;
            index = self.next[index as usize][usize::from(b == node)];
            Some(Edge { constraint, other: a ^ b ^ node, normal: if b == node { normal } else { -normal } })
        })
    }
}
