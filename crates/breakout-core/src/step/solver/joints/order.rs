//! Sorts an island's links into *mechanisms*, which share no body, and those of each from its leaves to its root.

use alloc::vec::Vec;
use core::ops::Range;

use crate::memory::{cover, push_gently};
use crate::step::solver::graph::{FIRM, Link};

const NONE: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(super) struct Order {
    /// Each link, with whether it closes a loop.
    pub links: Vec<(Link, bool)>,
    pub nodes: Vec<u32>,
    /// Each mechanism's places among the links and among the nodes.
    pub mechanisms: Vec<[Range<usize>; 2]>,
    /// By node, its first link of the island. By link of the island, the next of each of its nodes.
    first: Vec<u32>,
    next: Vec<[u32; 2]>,
    /// By node, and by link of the island, the last search that reached it.
    node_searches: Vec<u32>,
    link_searches: Vec<u32>,
    roots: Vec<u32>,
}

impl Order {
    /// Their nodes are all under `count`.
    pub fn build(&mut self, all: &[Link], count: usize) {
        let links = || all.iter().copied();
        cover(&mut self.first, count, NONE);
        cover(&mut self.node_searches, count, 0);
        links()
            .flat_map(|link| link.nodes)
            .for_each(|node| (self.first[node as usize], self.node_searches[node as usize]) = (NONE, 0));
        self.next.clear();
        self.next.extend((0..).zip(links()).map(|(place, link)| {
            link.nodes.map(|node| core::mem::replace(&mut self.first[node as usize], place))
        }));
        self.link_searches.clear();
        self.link_searches.resize(all.len(), 0);
        self.links.clear();
        self.nodes.clear();
        self.mechanisms.clear();
        for start in links().map(|link| link.nodes[0].max(link.nodes[1])) {
            if self.node_searches[start as usize] != 0 {
                continue;
            }
            // The first search finds where it hangs from, and the second goes out from there.
            let starts = [self.links.len(), self.nodes.len()];
            self.roots.clear();
            self.search(all, start, 1);
            if !self.roots.is_empty() {
                self.links.truncate(starts[0]);
                self.nodes.truncate(starts[1]);
                self.search(all, FIRM, 2);
            }
            self.links[starts[0]..].reverse();
            push_gently(&mut self.mechanisms, [starts[0]..self.links.len(), starts[1]..self.nodes.len()]);
        }
    }

    /// Lists links and nodes breadth first: from a node, or else from all the `roots`.
    fn search(&mut self, all: &[Link], start: u32, search: u32) {
        let mut visited = self.nodes.len();
        if start == FIRM {
            (0..self.roots.len()).for_each(|root| self.follow(all, self.roots[root], FIRM, search));
        } else {
            self.node_searches[start as usize] = search;
            push_gently(&mut self.nodes, start);
        }
        while let Some(&node) = self.nodes.get(visited) {
            let mut place = self.first[node as usize];
            while place != NONE {
                self.follow(all, place, node, search);
                place = self.next[place as usize][usize::from(all[place as usize].nodes[1] == node)];
            }
            visited += 1;
        }
    }

    fn follow(&mut self, all: &[Link], place: u32, from: u32, search: u32) {
        if core::mem::replace(&mut self.link_searches[place as usize], search) == search {
            return;
        }
        let link = all[place as usize];
        let to = link.nodes[0] ^ link.nodes[1] ^ from;
        if to == FIRM {
            return push_gently(&mut self.roots, place);
        }
        let closes_loop = core::mem::replace(&mut self.node_searches[to as usize], search) == search;
        push_gently(&mut self.links, (link, closes_loop));
        if !closes_loop {
            push_gently(&mut self.nodes, to);
        }
    }
}
