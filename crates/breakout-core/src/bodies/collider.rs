//! One view of a body or a tile, so that nothing above has to tell them apart.

use glam::DVec2;

use super::table::Bodies;
use crate::body::{Cold, Flags, Hot, Key, Party, outline};
use crate::geometry::PlacedShape;
use crate::tiles::{Found, PlacedMap, TileBody};

#[derive(Clone, Copy)]
pub(crate) struct Collider<'a> {
    pub key: Key,
    /// The record of its slot, which has its kind, its state and its motion.
    pub hot: &'a Hot,
    /// The record that has its layers, and says whether it is one-way or a sensor. A tile has its own.
    pub traits: &'a Hot,
    /// Bodies of one group never meet each other.
    pub group: u32,
    pub shape: PlacedShape<'a>,
}

impl<'a> Collider<'a> {
    #[inline(always)]
    pub(super) fn tile(placed: &'a PlacedMap, slot: u32, hot: &'a Hot, tile: Found<'a>) -> Self {
        let shape = PlacedShape::new(&tile.body.shape, placed.center_of(tile.cell, hot.at));
        Self { key: Key::piece(slot, tile.number), hot, traits: &tile.body.hot, group: slot, shape }
    }

    #[inline(always)]
    pub fn is_one_way(&self) -> bool {
        self.traits.is(Flags::ONE_WAY)
    }

    #[inline(always)]
    pub fn is_sensor(&self) -> bool {
        self.traits.is(Flags::SENSOR)
    }

    /// The body in a slot that holds a circle.
    #[inline(always)]
    pub fn circle(slot: u32, hot: &'a Hot) -> Self {
        let radius = f64::from(hot.half.x);
        let shape = PlacedShape {
            at: hot.at,
            half: DVec2::ZERO,
            radius,
            thickness: radius,
            points: &[],
            turn: DVec2::X,
        };
        Self { key: Key::body(slot), hot, traits: hot, group: slot, shape }
    }

    /// The body in a slot that holds a rectangle, or the cover of a map.
    #[inline(always)]
    pub fn rect(slot: u32, hot: &'a Hot) -> Self {
        Self {
            key: Key::body(slot),
            hot,
            traits: hot,
            group: slot,
            shape: PlacedShape::rect(hot.at, hot.half.as_dvec2()),
        }
    }

    #[inline(always)]
    pub fn moved(self, by: DVec2) -> Self {
        Self { shape: self.shape.moved(by), ..self }
    }

    /// Where it is at a time of the step, unless it [turns](Bodies::placed).
    #[inline(always)]
    pub fn at_time(self, time: f64) -> Self {
        self.moved(self.hot.velocity * time)
    }
}

impl Bodies {
    #[inline(always)]
    pub fn body(&self, slot: u32) -> Collider<'_> {
        let hot = &self.hot[slot];
        let body = if hot.outline == outline::CIRCLE {
            Collider::circle(slot, hot)
        } else if hot.outline == outline::RECT || hot.is(Flags::MAP) {
            Collider::rect(slot, hot)
        } else {
            Collider {
                key: Key::body(slot),
                hot,
                traits: hot,
                group: slot,
                shape: self.filed_shape(slot, hot),
            }
        };
        Collider { group: self.group(slot), ..body }
    }

    #[inline(always)]
    pub(super) fn group(&self, slot: u32) -> u32 {
        if self.hot[slot].is(Flags::ATTACHED | Flags::FILTERED) { self.group_of(slot) } else { slot }
    }

    #[inline(always)]
    fn filed_shape(&self, slot: u32, hot: &Hot) -> PlacedShape<'_> {
        if hot.is(Flags::GROUND) {
            return self.ground_cover(slot, hot);
        }
        let shape = PlacedShape::new(&self.shapes[hot.outline], hot.at);
        let shape = if hot.is(Flags::ANGLED) { shape.turned(self.frame(slot).rotation) } else { shape };
        if hot.is(Flags::DYNAMIC | Flags::CHARACTER) { shape.padded() } else { shape }
    }

    #[inline(always)]
    pub fn body_at(&self, slot: u32, time: f64) -> Collider<'_> {
        self.body(slot).at_time(time)
    }

    #[inline(always)]
    pub fn collider(&self, key: Key) -> Collider<'_> {
        if !key.is_piece() {
            return self.body(key.slot);
        }
        if self.hot_of(key).is(Flags::GROUND) {
            return self.piece(key);
        }
        let map = self.map(key.slot);
        Collider::tile(map, key.slot, self.hot_of(key), map.find(key.index()))
    }

    /// The same for a key that was kept from earlier, whose slot may hold something else by now.
    pub fn find(&self, key: Key) -> Option<Collider<'_>> {
        let hot = self.hot.get(key.slot as usize).filter(|hot| hot.is(Flags::ANY_KIND))?;
        let is_there = match key.is_piece() {
            true if hot.is(Flags::GROUND) => self.ground(key.slot)?.has_piece(key.index()),
            true => hot.is(Flags::MAP) && self.map(key.slot).has_cell_of(key.index()),
            false => !hot.is(Flags::COMPOSITE),
        };
        is_there.then(|| self.collider(key))
    }

    #[inline(always)]
    pub fn hot_of(&self, key: Key) -> &Hot {
        &self.hot[key.slot]
    }

    /// The tile that a key names, if it names one.
    #[inline(always)]
    pub fn tile(&self, key: Key) -> Option<&TileBody> {
        (key.is_piece() && self.hot_of(key).is(Flags::MAP)).then(|| self.map(key.slot).body(key.index()))
    }

    /// A tile's column and row, or the number of a piece and 0.
    #[inline(always)]
    pub fn cell_of(&self, key: Key) -> Option<[u32; 2]> {
        key.is_piece().then(|| match self.hot_of(key).is(Flags::MAP) {
            true => self.map(key.slot).cell_of(key.index()),
            false => [key.index(), 0],
        })
    }

    #[inline(always)]
    pub fn cold_of(&self, key: Key) -> &Cold {
        match self.tile(key) {
            Some(tile) => &tile.cold,
            None => &self.cold[key.slot],
        }
    }

    #[inline(always)]
    pub fn party(&self, key: Key) -> Party {
        let party = Party::new(self.id(key.slot), self.cell_of(key), self.cold_of(key).user_data);
        match party.cell.and_then(|_| self.ground(key.slot)) {
            Some(ground) => party.on_segment(ground.segment_of(key.index(), None)),
            None => party,
        }
    }
}
