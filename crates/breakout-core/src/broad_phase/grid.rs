//! The levels and nodes of a grid, and how a box is put in, moved and taken out.

use alloc::vec::Vec;

use super::level::{Layout, Level};
use super::node::{LANES, NONE, NOWHERE, Node};
use crate::math::Aabb;
use crate::memory::{cover, grow_gently};

/// Boxes by slot, each with bits of tags that a search can ask for.
#[derive(Debug, Default)]
pub(crate) struct Grid {
    pub(super) levels: Vec<Level>,
    pub(super) nodes: Vec<Node>,
    /// For each slot, its node times `LANES` plus its lane.
    pub(super) places: Vec<u32>,
    /// Every tag that it has ever held.
    pub(super) tags: u64,
    /// Overflow nodes that are not in use.
    pub(super) spare: Vec<u32>,
    pub(super) overflows: u32,
    /// Of any level that it has had: at least a row of cells, for fetching ahead.
    pub(super) widest_stride: u32,
    /// Past this many overflows the boxes have crowded together, and the grid is planned anew.
    pub(super) overflow_limit: u32,
}

impl Clone for Grid {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { levels, nodes, places, tags, spare, overflows, widest_stride, overflow_limit } = source;
        self.levels.clone_from(levels);
        self.nodes.clone_from(nodes);
        self.spare.clone_from(spare);
        (self.tags, self.overflows, self.widest_stride, self.overflow_limit) =
            (*tags, *overflows, *widest_stride, *overflow_limit);
        if places.len() <= 8 * LANES * nodes.len() {
            return self.places.clone_from(places);
        }
        // A few movers may have high slots, after a level's fixed bodies. No other slot's place is ever read.
        cover(&mut self.places, places.len(), NONE);
        for &slot in nodes.iter().flat_map(|node| &node.slots[..node.len as usize]) {
            self.places[slot as usize] = places[slot as usize];
        }
    }
}

impl Grid {
    pub fn insert(&mut self, slot: u32, bounds: Aabb, tags: u64) {
        if self.places.len() <= slot as usize {
            grow_gently(&mut self.places, slot as usize + 1);
            self.places.resize(slot as usize + 1, NONE);
        }
        self.tags |= tags;
        self.place(slot, bounds, tags.trailing_zeros(), tags);
    }

    /// Whether it may hold a box with a tag of `wanted`.
    #[inline(always)]
    pub fn has(&self, wanted: u64) -> bool {
        self.tags & wanted != 0
    }

    /// Gives a slot a new box. Most moves stay in their cell, and cost four writes.
    #[inline(always)]
    pub fn update(&mut self, slot: u32, bounds: Aabb) {
        let place = self.places[slot as usize] as usize;
        let node = &mut self.nodes[place / LANES];
        let level = &mut self.levels[node.level as usize];
        if level.takes(&bounds) && level.bucket_for(&bounds) == node.bucket {
            node.set(place, bounds);
            level.widen(&bounds);
        } else {
            let (group, tags) = (level.group, level.tags);
            self.reinsert(slot, bounds, group, tags);
        }
    }

    #[inline(never)]
    fn reinsert(&mut self, slot: u32, bounds: Aabb, group: u32, tags: u64) {
        self.remove(slot);
        self.place(slot, bounds, group, tags);
    }

    /// Takes a slot out, and fills its lane with the last box of its bucket.
    pub fn remove(&mut self, slot: u32) {
        let place = self.places[slot as usize] as usize;
        let Node { bucket, level, .. } = self.nodes[place / LANES];
        let overflow = self.nodes[bucket as usize].next;
        let last = &mut self.nodes[if overflow == NONE { bucket } else { overflow } as usize];
        last.len -= 1;
        let (lane, is_emptied, after) = (last.len as usize, last.len == 0, last.next);
        let (filler, bounds) = (last.slots[lane % LANES], last.get(lane));
        last.set(lane, NOWHERE);
        if filler != slot {
            self.put(place, filler, bounds);
        }
        if is_emptied && overflow != NONE {
            self.nodes[bucket as usize].next = after;
            self.spare.push(overflow);
            self.overflows -= 1;
        }
        self.levels[level as usize].len -= 1;
    }

    fn place(&mut self, slot: u32, bounds: Aabb, group: u32, tags: u64) {
        let found = self.levels.iter().position(|level| level.group == group && level.takes(&bounds));
        let level = found.unwrap_or_else(|| self.add_level(group, f32::NEG_INFINITY, Layout::ONE_BUCKET, 0));
        self.put_in_level(level, slot, bounds, tags);
        if self.levels[level].len > self.levels[level].capacity || self.overflows > self.overflow_limit {
            self.plan();
        }
    }

    pub(super) fn add_level(&mut self, group: u32, shortest: f32, layout: Layout, len: usize) -> usize {
        let (index, first) = (self.levels.len(), self.nodes.len() as u32);
        let level = Level::new(group, shortest, layout, len, first);
        grow_gently(&mut self.nodes, (first + level.buckets) as usize);
        self.nodes.extend((first..first + level.buckets).map(|bucket| Node::new(bucket, index as u32)));
        self.widest_stride = self.widest_stride.max(level.stride);
        self.levels.push(level);
        index
    }

    pub(super) fn put_in_level(&mut self, index: usize, slot: u32, bounds: Aabb, tags: u64) {
        let level = &mut self.levels[index];
        level.len += 1;
        level.tags |= tags;
        level.widen(&bounds);
        let bucket = level.bucket_for(&bounds);
        let overflow = self.nodes[bucket as usize].next;
        let mut last = if overflow == NONE { bucket } else { overflow } as usize;
        if self.nodes[last].len as usize == LANES {
            last = self.add_overflow(bucket);
        }
        self.nodes[last].len += 1;
        self.put(last * LANES + self.nodes[last].len as usize - 1, slot, bounds);
    }

    fn add_overflow(&mut self, bucket: u32) -> usize {
        let Node { next, level, .. } = self.nodes[bucket as usize];
        let node = Node { next, ..Node::new(bucket, level) };
        let index = self.spare.pop().map_or(self.nodes.len(), |spare| spare as usize);
        if index < self.nodes.len() {
            self.nodes[index] = node;
        } else {
            grow_gently(&mut self.nodes, index + 1);
            self.nodes.push(node);
        }
        self.nodes[bucket as usize].next = index as u32;
        self.overflows += 1;
        index
    }

    #[inline]
    fn put(&mut self, place: usize, slot: u32, bounds: Aabb) {
        let node = &mut self.nodes[place / LANES];
        node.set(place, bounds);
        node.slots[place % LANES] = slot;
        self.places[slot as usize] = place as u32;
    }
}
