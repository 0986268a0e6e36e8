//! Copying a world's tables into another's, at a cost that follows what moves or has changed.

use alloc::vec::Vec;

use super::stamps::CHUNK;
use super::table::{Bodies, DYNAMIC, FIXED, KINEMATIC};
use crate::body::{Cold, Flags, Hot, outline};
use crate::memory::cover;

impl Clone for Bodies {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        // Naming every field makes a new one an error here.
        let Self {
            hot: _,
            cold: _,
            shapes: _,
            frames: _,
            rules: _,
            grounds: _,
            stamps,
            free,
            gravity,
            counts,
            awake,
            maps,
            loads,
            targets,
            reporters,
            grids,
            slices,
            keeps_trails,
            last_weighed,
            nearby: _,
        } = source;
        self.copy_slots(source);
        if self.stamps.proxies != stamps.proxies {
            self.grids[FIXED].clone_from(&grids[FIXED]);
            self.slices.clone_from(slices);
        }
        self.stamps.proxies = stamps.proxies;
        self.stamps.chunks.clone_from(&stamps.chunks);
        [KINEMATIC, DYNAMIC].into_iter().for_each(|grid| self.grids[grid].clone_from(&grids[grid]));
        (self.gravity, self.counts, self.keeps_trails) = (*gravity, *counts, *keeps_trails);
        self.last_weighed = *last_weighed;
        self.free.clone_from(free);
        self.awake.clone_from(awake);
        self.maps.clone_from(maps);
        self.loads.clone_from(loads);
        self.targets.clone_from(targets);
        self.reporters.clone_from(reporters);
        if cfg!(debug_assertions) {
            self.validate_copy(source);
        }
    }
}

impl Bodies {
    /// Notes that a body has changed, in case it is fixed.
    #[inline(always)]
    pub fn mark_changed(&mut self, slot: u32) {
        if self.hot[slot].is(Flags::FIXED) {
            self.stamps.mark(slot, true);
        }
    }

    /// The bits of a chunk's slots that hold the same fixed body in both.
    fn shared(&self, source: &Self, chunk: usize) -> u64 {
        let theirs = source.stamps.chunks.get(chunk);
        theirs.filter(|_| self.stamps.chunks.get(chunk) == theirs).map_or(0, |chunk| chunk.fixed)
    }

    fn copy_slots(&mut self, source: &Self) {
        let (len, chunks) = (source.hot.len(), source.hot.len().div_ceil(CHUNK));
        let shared: u32 =
            (0..source.stamps.chunks.len()).map(|chunk| self.shared(source, chunk).count_ones()).sum();
        if 2 * shared as usize <= len {
            Vec::clone_from(&mut self.hot, &source.hot);
            Vec::clone_from(&mut self.cold, &source.cold);
            self.shapes.clone_from(&source.shapes);
            self.frames.clone_from(&source.frames);
            self.rules.clone_from(&source.rules);
            self.grounds.clone_from(&source.grounds);
            return;
        }
        (len..self.hot.len()).for_each(|slot| self.copy_extras(source, slot as u32));
        cover(&mut self.hot, len, Hot::default());
        cover(&mut self.cold, len, Cold::default());
        self.hot.truncate(len);
        self.cold.truncate(len);
        self.shapes.copy_places(&source.shapes);
        for chunk in 0..chunks {
            let mut others = !self.shared(source, chunk);
            while others != 0 && chunk * CHUNK + (others.trailing_zeros() as usize) < len {
                let slot = (chunk * CHUNK) as u32 + others.trailing_zeros();
                let hot = source.hot[slot];
                (self.hot[slot], self.cold[slot], others) = (hot, source.cold[slot], others & (others - 1));
                if hot.is(Flags::ANY_KIND) && hot.outline < outline::GROUND && !hot.is(Flags::MAP) {
                    self.shapes.copy_item(&source.shapes, hot.outline);
                }
                self.copy_extras(source, slot);
            }
        }
    }

    #[inline]
    fn copy_extras(&mut self, source: &Self, slot: u32) {
        self.frames.copy_item(&source.frames, slot);
        self.rules.copy_item(&source.rules, slot);
        self.grounds.copy_item(&source.grounds, slot);
    }

    /// A large world is spared this, as a step's validation spares it.
    fn validate_copy(&self, source: &Self) {
        for slot in (0..self.hot.len() as u32).take_while(|_| self.hot.len() <= 256) {
            let state = |bodies: &Self| {
                (bodies.hot[slot].flags, bodies.id(slot), bodies.frame(slot).next, bodies.frame(slot).angle)
            };
            let body = |bodies: &Self| bodies.hot[slot].is(Flags::ANY_KIND).then(|| bodies.describe(slot));
            assert!(
                state(self) == state(source) && body(self) == body(source),
                "body {slot} has changed with no stamp"
            );
        }
    }
}
