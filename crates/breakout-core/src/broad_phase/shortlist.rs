//! The commonest search: a small area, with a few boxes in it.

use glam::{Vec4, Vec4Swizzles};

use super::grid::Grid;
use super::level::{Level, nearest_integer};
use super::node::{LANES, NONE, Node, Window};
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

    #[inline]
    pub fn push(&mut self, slot: u32) {
        self.slots[self.len % ROOM] = slot;
        self.len += 1;
    }

    /// Tests a square of cells, all before it lists any: that leaves one branch to guess, and not one for each.
    #[inline(always)]
    fn add_block<const SIDE: usize>(
        &mut self,
        nodes: &[Node],
        level: &Level,
        low: [i64; 2],
        window: &Window,
    ) {
        let buckets = &nodes[level.first_bucket as usize..][..level.buckets as usize];
        let (mut block, mut lanes, mut overflows) = ([[&buckets[0]; SIDE]; SIDE], 0u64, NONE);
        let first = level.unwrapped(low) as usize;
        for row in 0..SIDE {
            for column in 0..SIDE {
                let node =
                    &buckets[first.wrapping_add(row * level.stride as usize + column) & (buckets.len() - 1)];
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
    /// Whether [`Grid::shortlist`] may list anything.
    #[inline(always)]
    pub fn may_meet(&self, area: &Aabb, wanted: u64) -> bool {
        self.levels.iter().any(|level| {
            let first = &self.nodes[level.first_bucket as usize];
            let is_all = level.buckets == 1 && first.next == NONE;
            level.tags & wanted != 0
                && if is_all { first.meeting(&Window::new(area)) != 0 } else { level.bounds.meets(area) }
        })
    }

    /// Lists each box that meets `area` once, in the groups that have a tag of `wanted`.
    #[inline(never)]
    pub fn shortlist(&self, area: &Aabb, wanted: u64, list: &mut Shortlist) {
        let window = Window::new(area);
        for level in &self.levels {
            if level.tags & wanted == 0 {
                continue;
            }
            if level.buckets == 1 {
                list.add_chain(&self.nodes, level.first_bucket, &window);
                continue;
            }
            let (low, high) = level.cells_around(area);
            match (high[0] - low[0]) | (high[1] - low[1]) {
                0 | 1 => list.add_block::<2>(&self.nodes, level, low, &window),
                _ if !level.bounds.meets(area) => {}
                _ if (high[0] - low[0] < 3) & (high[1] - low[1] < 3) => {
                    list.add_block::<3>(&self.nodes, level, low, &window)
                }
                _ => list.len = ROOM + 1,
            }
        }
    }
}

/// Up to eight slots, kept in order in two vectors, where an insertion takes no branch. An `f32` holds any slot.
pub(crate) struct SortedSlots {
    low: Vec4,
    high: Vec4,
}

impl SortedSlots {
    pub const ROOM: usize = 8;
    /// It comes after every slot, so to insert it changes nothing.
    pub const NONE: u32 = 1 << 30;

    #[inline(always)]
    pub fn new() -> Self {
        Self { low: Vec4::splat(Self::NONE as f32), high: Vec4::splat(Self::NONE as f32) }
    }

    #[inline(always)]
    pub fn insert(&mut self, slot: u32) {
        let new = Vec4::splat(slot as i32 as f32);
        self.high = self.high.min(self.high.wxyz().with_x(self.low.w).max(new));
        self.low = self.low.min(self.low.wxyz().with_x(0.0).max(new));
    }

    #[inline(always)]
    pub fn into_iter(self) -> impl Iterator<Item = u32> {
        let sorted = [self.low.to_array(), self.high.to_array()];
        (0..Self::ROOM).map(move |place| nearest_integer(f64::from(sorted.as_flattened()[place])) as u32)
    }
}

/// Sorts the slots of a shortlist, and shows each to `notice` on the way.
#[inline(always)]
pub(crate) fn sort_slots(slots: &mut [u32], notice: impl Fn(u32)) {
    if slots.len() > SortedSlots::ROOM {
        return slots.sort_unstable();
    }
    let mut sorted = SortedSlots::new();
    for &slot in &*slots {
        notice(slot);
        sorted.insert(slot);
    }
    slots.iter_mut().zip(sorted.into_iter()).for_each(|(slot, sorted)| *slot = sorted);
}
