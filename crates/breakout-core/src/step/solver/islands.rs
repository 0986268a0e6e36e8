//! Groups the solver's bodies into islands, each of which is solved, and sleeps, on its own.

use alloc::vec::Vec;

use super::constraint::Constraint;
use super::graph::{FIRM, Graph, Island};
use crate::math::tuning::CONTACTS_PER_BODY;
use crate::memory::make_room;

#[derive(Debug, Default)]
pub(super) struct Islands {
    /// For each node, one of its island with a lower number. Once they are built, the number of its island.
    parents: Vec<u32>,
    nodes: Groups,
    constraints: Groups,
    joints: Groups,
}

impl Islands {
    pub fn make_room(&mut self, bodies: usize) {
        make_room(&mut self.parents, bodies);
        self.nodes.make_room(bodies, bodies);
        self.joints.make_room(0, bodies);
        self.constraints.make_room(CONTACTS_PER_BODY * bodies, bodies);
    }

    #[inline(never)]
    pub fn build(&mut self, graph: &Graph) {
        self.parents.clear();
        self.parents.extend(0..graph.nodes.len() as u32);
        // A node's contacts come together, so its root is at hand for all but the first.
        let (mut last, mut root) = (FIRM, FIRM);
        let pairs = graph
            .constraints
            .iter()
            .map(|&Constraint { a, b, .. }| [a, b])
            .chain(graph.links.iter().map(|link| link.nodes));
        for [a, b] in pairs.filter(|pair| !pair.contains(&FIRM)) {
            let (one, other) = (if a == last { root } else { self.root(a) }, self.root(b));
            (last, root) = (a, one.min(other));
            self.parents[one.max(other) as usize] = root;
            self.parents[b as usize] = root;
        }
        let mut count = 0;
        for node in 0..self.parents.len() {
            let parent = self.parents[node] as usize;
            self.parents[node] = if parent == node { count } else { self.parents[parent] };
            count += u32::from(parent == node);
        }
        self.nodes.sort(count, self.parents.iter().copied());
        self.constraints.sort(count, graph.constraints.iter().map(|it| self.parents[it.a as usize]));
        self.joints.sort(
            count,
            graph.links.iter().map(|link| self.parents[link.nodes[0].max(link.nodes[1]) as usize]),
        );
        if cfg!(debug_assertions) {
            self.validate(graph);
        }
    }

    #[inline]
    fn root(&mut self, mut node: u32) -> u32 {
        // Nearly every root is this near, and these steps take no branch.
        (0..2).for_each(|_| node = self.parents[node as usize]);
        while self.parents[node as usize] != node {
            let grandparent = self.parents[self.parents[node as usize] as usize];
            self.parents[node as usize] = grandparent;
            node = grandparent;
        }
        node
    }

    /// The islands that have constraints or joints.
    pub fn iter(&self) -> impl Iterator<Item = Island<'_>> {
        let all = self.nodes.iter().zip(self.constraints.iter()).zip(self.joints.iter());
        let all = all.map(|((nodes, constraints), joints)| Island { nodes, constraints, joints });
        all.filter(|island| !(island.constraints.is_empty() && island.joints.is_empty()))
    }

    fn validate(&self, graph: &Graph) {
        let mut count = 0;
        for island in self.iter() {
            assert!(island.nodes.is_sorted_by(|one, next| one < next), "an island lists a node twice");
            let constraints = island
                .constraints
                .iter()
                .map(|&index| &graph.constraints[index as usize])
                .map(|it| [it.a, it.b]);
            for pair in
                constraints.chain(island.joints.iter().map(|&index| graph.links[index as usize].nodes))
            {
                assert!(
                    pair.iter().all(|node| *node == FIRM || island.nodes.binary_search(node).is_ok()),
                    "two islands are joined"
                );
                count += 1;
            }
        }
        assert_eq!(
            count,
            graph.constraints.len() + graph.links.len(),
            "each constraint and joint is in one island"
        );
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
