//! Copying a world's tables into another's, at a cost that follows what moves or has changed.

use super::bodies::{DYNAMIC, FIXED, KINEMATIC, Store};
use super::stamps::CHUNK;
use crate::body::{Cold, Hot, flag, outline};
use crate::memory::cover;

impl Clone for Store {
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
            rigs: _,
            rules: _,
            grounds: _,
            stamps,
            free,
            len,
            sensors,
            dynamics,
            forced,
            seers,
            gravity,
            targets,
            contacts,
            awake,
            awake_is_untidy,
            may_have_demands,
            keeps_trails,
            maps,
            roped,
            reporters,
            touches,
            passing,
            characters,
            character_hits,
            grids,
            slices,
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
        (self.len, self.sensors, self.dynamics, self.forced, self.seers) =
            (*len, *sensors, *dynamics, *forced, *seers);
        (self.awake_is_untidy, self.may_have_demands, self.keeps_trails) =
            (*awake_is_untidy, *may_have_demands, *keeps_trails);
        self.gravity = *gravity;
        self.free.clone_from(free);
        self.targets.clone_from(targets);
        self.contacts.clone_from(contacts);
        self.awake.clone_from(awake);
        self.maps.clone_from(maps);
        self.roped.clone_from(roped);
        self.reporters.clone_from(reporters);
        self.touches.clone_from(touches);
        self.passing.clone_from(passing);
        self.characters.clone_from(characters);
        self.character_hits.clone_from(character_hits);
        if cfg!(debug_assertions) {
            self.validate_copy(source);
        }
    }
}

impl Store {
    /// Notes that a body has changed, in case it is fixed.
    #[inline(always)]
    pub fn mark_changed(&mut self, slot: u32) {
        if self.hot[slot as usize].is(flag::FIXED) {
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
            self.hot.clone_from(&source.hot);
            self.cold.clone_from(&source.cold);
            self.shapes.clone_from(&source.shapes);
            self.rigs.clone_from(&source.rigs);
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
                let slot = chunk * CHUNK + others.trailing_zeros() as usize;
                let hot = source.hot[slot];
                (self.hot[slot], self.cold[slot], others) = (hot, source.cold[slot], others & (others - 1));
                if hot.is(flag::ANY_KIND) && hot.outline < outline::GROUND && !hot.is(flag::MAP) {
                    self.shapes.copy_item(&source.shapes, hot.outline);
                }
                self.copy_extras(source, slot as u32);
            }
        }
    }

    #[inline]
    fn copy_extras(&mut self, source: &Self, slot: u32) {
        self.rigs.copy_item(&source.rigs, slot);
        self.rules.copy_item(&source.rules, slot);
        self.grounds.copy_item(&source.grounds, slot);
    }

    /// A large world is spared this, as a step's validation spares it.
    fn validate_copy(&self, source: &Self) {
        for slot in (0..self.hot.len() as u32).take_while(|_| self.hot.len() <= 256) {
            let state = |store: &Self| {
                (store.hot[slot as usize].flags, store.id(slot), store.rig(slot).next, store.rig(slot).angle)
            };
            let body =
                |store: &Self| store.hot[slot as usize].is(flag::ANY_KIND).then(|| store.describe(slot));
            assert!(
                state(self) == state(source) && body(self) == body(source),
                "body {slot} has changed with no stamp"
            );
        }
    }
}
