//! The commonest search: a small area, with a few boxes in it.

use super::Grid;
use super::node::{LANES, NONE, Node, Window};
use super::shelf::Shelf;
use crate::math::Aabb;

/// The most slots that a shortlist holds.
const ROOM: usize = 32;

/// The slots whose boxes meet an area, unless the area is too wide or they are too many.
///
/// Listing them all before visiting any keeps the search in one small function, whoever calls it.
pub(crate) struct Shortlist {
    slots: [u32; ROOM],
    /// Past `ROOM` if the search was given up.
    len: usize,
}

impl Shortlist {
    #[inline(always)]
    pub fn new() -> Self {
        Self { slots: [0; ROOM], len: 0 }
    }

    #[inline(always)]
    pub fn slots(&mut self) -> Option<&mut [u32]> {
        self.slots.get_mut(..self.len)
    }

    /// Tests a square of cells, all before it lists any: that leaves one branch to guess, and not one for each.
    #[inline(always)]
    fn add_block<const SIDE: usize>(
        &mut self,
        nodes: &[Node],
        shelf: &Shelf,
        low: [i64; 2],
        window: &Window,
    ) {
        let (mut block, mut lanes, mut overflows) = ([[&nodes[0]; SIDE]; SIDE], 0u64, NONE);
        for row in 0..SIDE {
            for column in 0..SIDE {
                let node = &nodes[shelf.bucket_at([low[0] + column as i64, low[1] + row as i64]) as usize];
                block[row][column] = node;
                lanes |= u64::from(node.meeting(window)) << ((row * SIDE + column) * LANES);
                overflows &= node.next;
            }
        }
        let mut len = self.len;
        while lanes != 0 {
            let bit = lanes.trailing_zeros() as usize;
            lanes &= lanes - 1;
            self.slots[len % ROOM] = block.as_flattened()[bit / LANES].slots[bit % LANES];
            len += 1;
        }
        self.len = len;
        if overflows != NONE {
            block.as_flattened().iter().for_each(|node| self.add_chain(nodes, node.next, window));
        }
    }

    #[inline(always)]
    fn add_chain(&mut self, nodes: &[Node], mut next: u32, window: &Window) {
        while let Some(node) = nodes.get(next as usize) {
            let mut lanes = node.meeting(window);
            while lanes != 0 {
                self.slots[self.len % ROOM] = node.slots[lanes.trailing_zeros() as usize % LANES];
                self.len += 1;
                lanes &= lanes - 1;
            }
            next = if self.len > ROOM { NONE } else { node.next };
        }
    }
}

impl Grid {
    /// Lists each box that meets `area` once, in the groups that have a tag of `wanted`.
    #[inline(never)]
    pub fn shortlist(&self, area: &Aabb, wanted: u64, list: &mut Shortlist) {
        let window = Window::new(area);
        for shelf in &self.shelves {
            if shelf.tags & wanted == 0 {
                continue;
            }
            if shelf.buckets == 1 {
                list.add_chain(&self.nodes, shelf.first_bucket, &window);
                continue;
            }
            let (low, high) = shelf.cells_around(area);
            match (high[0] - low[0]) | (high[1] - low[1]) {
                0 | 1 => list.add_block::<2>(&self.nodes, shelf, low, &window),
                _ if !shelf.bounds.meets(area) => {}
                _ if (high[0] - low[0] < 3) & (high[1] - low[1] < 3) => {
                    list.add_block::<3>(&self.nodes, shelf, low, &window)
                }
                _ => list.len = ROOM + 1,
            }
        }
    }
}
