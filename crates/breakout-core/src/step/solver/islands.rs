//! Groups the solver's bodies into islands, each of which is solved, and sleeps, on its own.

use alloc::vec::Vec;

use super::graph::{Contact, FIRM, Graph, Island};
use crate::math::tuning::CONTACTS_PER_BODY;
use crate::memory::make_room;

#[derive(Debug, Default)]
pub(super) struct Islands {
    /// For each node, one of its island with a lower number. Once they are built, the number of its island.
    links: Vec<u32>,
    nodes: Groups,
    contacts: Groups,
}

impl Islands {
    pub fn make_room(&mut self, bodies: usize) {
        make_room(&mut self.links, bodies);
        self.nodes.make_room(bodies, bodies);
        self.contacts.make_room(CONTACTS_PER_BODY * bodies, bodies);
    }

    #[inline(never)]
    pub fn build(&mut self, graph: &Graph) {
        self.links.clear();
        self.links.extend(0..graph.nodes.len() as u32);
        // A node's contacts come together, so its root is at hand for all but the first.
        let (mut last, mut root) = (FIRM, FIRM);
        for &Contact { a, b, .. } in graph.contacts.iter().filter(|contact| !contact.is_firm()) {
            let (one, other) = (if a == last { root } else { self.root(a) }, self.root(b));
            (last, root) = (a, one.min(other));
            self.links[one.max(other) as usize] = root;
            self.links[b as usize] = root;
        }
        let mut count = 0;
        for node in 0..self.links.len() {
            let link = self.links[node] as usize;
            self.links[node] = if link == node { count } else { self.links[link] };
            count += u32::from(link == node);
        }
        self.nodes.sort(count, self.links.iter().copied());
        self.contacts.sort(count, graph.contacts.iter().map(|contact| self.links[contact.a as usize]));
        if cfg!(debug_assertions) {
            self.validate(graph);
        }
    }

    #[inline]
    fn root(&mut self, mut node: u32) -> u32 {
        // Nearly every root is this near, and these steps take no branch.
        (0..2).for_each(|_| node = self.links[node as usize]);
        while self.links[node as usize] != node {
            let grandparent = self.links[self.links[node as usize] as usize];
            self.links[node as usize] = grandparent;
            node = grandparent;
        }
        node
    }

    /// The islands that have contacts.
    pub fn iter(&self) -> impl Iterator<Item = Island<'_>> {
        let all = self.nodes.iter().zip(self.contacts.iter());
        all.filter(|(_, contacts)| !contacts.is_empty()).map(|(nodes, contacts)| Island { nodes, contacts })
    }

    fn validate(&self, graph: &Graph) {
        let mut contacts = 0;
        for island in self.iter() {
            assert!(island.nodes.is_sorted_by(|one, next| one < next), "an island lists a node twice");
            for contact in island.contacts.iter().map(|&index| &graph.contacts[index as usize]) {
                let has = |node: u32| island.nodes.binary_search(&node).is_ok();
                assert!(
                    has(contact.a) && (contact.is_firm() || has(contact.b)),
                    "a contact joins two islands"
                );
            }
            contacts += island.contacts.len();
        }
        assert_eq!(contacts, graph.contacts.len(), "each contact is in one island");
    }
}

/// The numbers from 0 up, sorted into groups by counting.
#[derive(Debug, Default)]
pub(super) struct Groups {
    members: Vec<u32>,
    ends: Vec<u32>,
}

impl Groups {
    pub fn make_room(&mut self, members: usize, groups: usize) {
        make_room(&mut self.members, members);
        make_room(&mut self.ends, groups);
    }

    /// `groups` gives the group of each number in turn, which is under `count`.
    #[inline]
    pub fn sort(&mut self, count: u32, groups: impl Iterator<Item = u32> + Clone) {
        self.ends.clear();
        self.ends.resize(count as usize, 0);
        groups.clone().for_each(|group| self.ends[group as usize] += 1);
        let mut total = 0;
        for end in &mut self.ends {
            total += core::mem::replace(end, total);
        }
        self.members.resize(total as usize, 0);
        for (member, group) in (0..).zip(groups) {
            let end = &mut self.ends[group as usize];
            self.members[*end as usize] = member;
            *end += 1;
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        let starts = core::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.members[start as usize..end as usize])
    }
}
