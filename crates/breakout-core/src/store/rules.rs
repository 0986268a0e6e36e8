//! The rules of single bodies, and the pairs that are passing through each other.

use super::bodies::Store;
use super::collider::Collider;
use super::visits::Cursor;
use crate::body::{Hot, Key, Rules, flag};
use crate::geometry::Pair;
use crate::math::limits::MAX_BODIES;
use crate::math::max;
use crate::math::tuning::MAX_IGNORE_CHAIN;

impl Store {
    /// The record with the layers of a body, or of a tile.
    #[inline(always)]
    pub fn traits(&self, key: Key) -> &Hot {
        match self.tile(key) {
            Some(tile) => &tile.hot,
            _ => self.hot_of(key),
        }
    }

    #[inline]
    pub fn rules(&self, key: Key) -> &Rules {
        match self.tile(key) {
            Some(tile) => &tile.rules,
            _ if self.hot_of(key).is(flag::RULED) => self.rules.get(key.slot).unwrap_or(&Rules::NONE),
            _ => &Rules::NONE,
        }
    }

    pub(super) fn set_rules(&mut self, slot: u32, rules: &Rules) {
        if *rules == Rules::NONE && self.rules.get(slot).is_none() {
            return;
        }
        self.seers -= self.rules.remove(slot).map_or(0, |old| usize::from(old.sees_fixed));
        if *rules != Rules::NONE {
            self.seers += usize::from(self.rules.get_or_insert_with(slot, || *rules).sees_fixed);
        }
        match (self.reporters.binary_search(&slot), rules.reports_touches) {
            (Err(place), true) => self.reporters.insert(place, slot),
            (Ok(place), false) => _ = self.reporters.remove(place),
            _ => {}
        }
    }

    /// A number that the bodies share which never meet: a family, and all that ignore one of it.
    #[inline(never)]
    pub(super) fn group_of(&self, slot: u32) -> u32 {
        let (mut root, mut lowest) = (self.root(slot), u32::MAX);
        for step in 0..2 * MAX_IGNORE_CHAIN {
            match self.rules(Key::body(root)).ignores {
                None => return root,
                Some(id) if self.slot(id).is_ok() => root = self.root(id.slot),
                // Its bullets go on ignoring each other, under a number that no slot has.
                Some(id) => {
                    return 1 << 31 | id.generation.wrapping_mul(MAX_BODIES as u32).wrapping_add(id.slot);
                }
            }
            // Those that ignore each other in a circle share its lowest slot.
            lowest = if step < MAX_IGNORE_CHAIN { root } else { lowest.min(root) };
        }
        lowest
    }

    /// A pair's restitution and friction.
    #[inline]
    pub fn material(&self, keys: [Key; 2]) -> (f32, f32) {
        let ([one, other], [mine, theirs]) =
            (keys.map(|key| self.cold_of(key)), keys.map(|key| self.rules(key)));
        let restitution = max(mine.restitution_combine, theirs.restitution_combine)
            .apply(one.restitution, other.restitution);
        (restitution, max(mine.friction_combine, theirs.friction_combine).apply(one.friction, other.friction))
    }

    /// Counts a hit on a body, and says whether that was its last.
    #[inline]
    pub fn wear(&mut self, key: Key, by: Key) -> bool {
        if self.cold_of(key).hits == 0 || self.rules(key).worn_by & self.traits(by).layer == 0 {
            return false;
        }
        self.mark_changed(key.slot);
        self.cold[key.slot as usize].hits -= 1;
        self.cold[key.slot as usize].hits == 0
    }

    /// Whether either of the two has a rule that `picks` the other's layer.
    #[inline]
    fn either(&self, [one, other]: [Key; 2], picks: fn(&Rules) -> u32) -> bool {
        !self.rules.is_empty()
            && (picks(self.rules(one)) & self.traits(other).layer)
                | (picks(self.rules(other)) & self.traits(one).layer)
                != 0
    }

    #[inline]
    pub fn is_muted(&self, keys: [Key; 2]) -> bool {
        self.either(keys, |rules| rules.mutes)
    }

    #[inline]
    pub fn pierces(&self, keys: [Key; 2]) -> bool {
        !keys[1].is_rope() && self.either(keys, |rules| rules.pierces)
    }

    /// Whether a dynamic body is on its way through another solid.
    #[inline(always)]
    pub fn is_passing(&self, slot: u32, other: Key) -> bool {
        !self.passing.is_empty() && self.passing.seek((slot, other), &mut { Cursor::START })
    }

    /// Whether nothing keeps a dynamic body and another solid apart.
    #[inline]
    pub fn is_waived(&self, slot: u32, other: Key) -> bool {
        self.is_passing(slot, other) || self.pierces([Key::body(slot), other])
    }

    pub fn start_passing(&mut self, slot: u32, other: Key) {
        let back = self.hot_of(other).is(flag::DYNAMIC).then_some((other.slot, Key::body(slot)));
        [(slot, other)].into_iter().chain(back).for_each(|pair| self.passing.set(pair, true));
    }

    /// Ends a body's passes through what it no longer touches at a time of the step.
    #[inline(never)]
    pub fn end_passes(&mut self, slot: u32, time: f64) {
        loop {
            let body = self.body_at(slot, time);
            let touches = |other: Collider<'_>| {
                Pair::new(&body.shape, &self.placed(other, time).shape).touch().is_some()
            };
            let Some(other) =
                self.passing.of_body(slot).find(|&other| !self.find(other).is_some_and(touches))
            else {
                return;
            };
            self.passing.set((slot, other), false);
            self.passing.set((other.slot, Key::body(slot)), false);
        }
    }

    /// Ends the passes of a body that is being removed, or is dynamic no longer.
    pub fn forget_passes(&mut self, slot: u32) {
        while let Some(pair) = self.passing.any_with(slot, self.hot[slot as usize].is(flag::COMPOSITE)) {
            self.passing.set(pair, false);
        }
    }
}
