//! The rules of single bodies, and what they make of a pair.

use super::table::Bodies;
use crate::body::{Flags, Hot, Key, Rules};
use crate::math::limits::MAX_BODIES;
use crate::math::max;
use crate::math::tuning::MAX_IGNORE_CHAIN;

impl Bodies {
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
            _ if self.hot_of(key).is(Flags::RULED) => self.rules.get(key.slot).unwrap_or(&Rules::NONE),
            _ => &Rules::NONE,
        }
    }

    pub(super) fn set_rules(&mut self, slot: u32, rules: &Rules) {
        if *rules == Rules::NONE && self.rules.get(slot).is_none() {
            return;
        }
        self.counts.sensors_of_fixed -= self.rules.remove(slot).map_or(0, |old| usize::from(old.sees_fixed));
        if *rules != Rules::NONE {
            self.counts.sensors_of_fixed +=
                usize::from(self.rules.get_or_insert_with(slot, || *rules).sees_fixed);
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
        self.either(keys, |rules| rules.pierces)
    }

    #[inline(always)]
    pub fn has_rules(&self) -> bool {
        !self.rules.is_empty()
    }

    /// The slots that report touches, in order.
    #[inline(always)]
    pub fn reporters(&self) -> &[u32] {
        &self.reporters
    }
}
