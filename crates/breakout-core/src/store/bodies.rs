//! The tables of a world's bodies, and how a slot is filled and emptied.

use alloc::vec::Vec;

use glam::Vec2;

use super::character_state::CharacterState;
use super::contact_cache::ContactCache;
use super::rig_state::Rig;
use super::slices::Slices;
use super::stamps::Stamps;
use super::visits::Visits;
use crate::body::{Body, BodyId, Cold, Hot, Key, Kind, Party, Rules, Turning, flag, outline};
use crate::broad_phase::Grid;
use crate::error::{Result, check_count};
use crate::event::Hit;
use crate::ground::PlacedGround;
use crate::math::limits::MAX_BODIES;
use crate::math::tuning::MIN_THICKNESS;
use crate::memory::{Pool, Sparse, cover, grow_gently};
use crate::shape::{Form, Shape};
use crate::tiles::PlacedMap;

/// The places of the grids.
pub(super) const FIXED: usize = 0;
pub(super) const KINEMATIC: usize = 1;
pub(super) const DYNAMIC: usize = 2;

#[derive(Debug, Default)]
pub(crate) struct Store {
    pub hot: Vec<Hot>,
    pub cold: Vec<Cold>,
    /// The vacant slots. The last is used next.
    pub free: Vec<u32>,
    pub len: usize,
    pub sensors: usize,
    pub dynamics: usize,
    /// How many bodies are [forced](flag::FORCED).
    pub(super) forced: usize,
    pub gravity: Vec2,
    /// Where each [targeted](flag::TARGETED) body is going, by slot. It is only as long as it has needed to be.
    pub(super) targets: Vec<Vec2>,
    pub contacts: ContactCache,
    /// Every mover that is not resting, and between steps maybe slots that have since been emptied.
    pub awake: Vec<u32>,
    pub(super) awake_is_untidy: bool,
    /// False only if no awake body has a flag of [`flag::DEMANDS`], which spares a step a pass over them.
    pub may_have_demands: bool,
    /// Whether every mover's proxy has its [trail](Store::trail) between steps, even one that turned.
    pub keeps_trails: bool,
    pub(super) shapes: Pool<Shape>,
    pub(super) maps: Pool<PlacedMap>,
    pub(super) grounds: Sparse<PlacedGround>,
    pub rigs: Sparse<Rig>,
    pub rules: Sparse<Rules>,
    /// How many sensors see fixed bodies.
    pub seers: usize,
    /// The slots that report touches, in order, and what each touched as the last step ended, sorted.
    pub reporters: Vec<u32>,
    pub touches: Vec<[Party; 2]>,
    /// Each dynamic body with a solid that it is on its way through.
    pub passing: Visits,
    pub(super) stamps: Stamps,
    /// The slots that have a rope, in order.
    pub roped: Vec<u32>,
    /// By slot, for each [driven](flag::DRIVEN) body that has moved since an earlier release stored it.
    pub characters: Sparse<CharacterState>,
    /// The hits that characters have made since the last step, which the next one reports.
    pub character_hits: Vec<Hit>,
    /// One for each kind, so that a crowd of dynamic bodies is never in the way of a search for the others.
    pub(super) grids: [Grid; 3],
    /// The fixed bodies that are in no grid.
    pub(super) slices: Slices,
    /// A list to borrow, so that waking allocates nothing. It is kept empty.
    pub(super) nearby: Vec<u32>,
}

impl Store {
    /// The slot of a handle that is not stale.
    #[inline]
    pub fn slot(&self, id: BodyId) -> Result<u32> {
        let index = id.slot as usize;
        let is_live = self.hot.get(index).is_some_and(|hot| hot.is(flag::ANY_KIND));
        if is_live && self.cold[index].generation == id.generation { Ok(id.slot) } else { Err(id.stale()) }
    }

    #[inline]
    pub fn id(&self, slot: u32) -> BodyId {
        BodyId { slot, generation: self.cold[slot as usize].generation }
    }

    /// Takes a vacant slot, or makes one.
    pub fn claim(&mut self) -> Result<u32> {
        if let Some(slot) = self.free.pop() {
            return Ok(slot);
        }
        check_count("bodies", self.hot.len() + 1, 0, MAX_BODIES)?;
        Ok(self.add_slot(0))
    }

    pub fn add_slot(&mut self, generation: u32) -> u32 {
        let len = self.hot.len() + 1;
        grow_gently(&mut self.hot, len);
        grow_gently(&mut self.cold, len);
        self.hot.push(Hot::default());
        self.cold.push(Cold { generation, ..Cold::default() });
        len as u32 - 1
    }

    /// Puts a valid body in an empty slot, with the `state` flags and last move that it has.
    pub fn fill(&mut self, slot: u32, body: &Body, state: u32, moved: Vec2) {
        let mut hot = Hot { moved, ..Hot::new(body) };
        if self.grounds.get(slot).is_some() {
            (hot.outline, hot.flags) = (outline::GROUND, hot.flags | flag::GROUND);
        } else {
            hot.outline = self.outline_for(&body.shape, hot.flags);
        }
        if body.turning != Turning::NONE || self.rigs.get(slot).is_some() {
            let spin = if body.kind == Kind::Fixed { 0.0 } else { body.turning.spin };
            self.rig_mut(slot).turning = Turning { spin, ..body.turning };
        }
        self.set_rules(slot, &body.rules);
        self.enter(slot, hot, body, state);
    }

    /// Files a shape, unless the record of a body with these flags can hold it.
    pub(super) fn outline_for(&mut self, shape: &Shape, flags: u32) -> u32 {
        let needs_padding = flags & flag::MOVER != 0 && f64::from(shape.thickness()) < MIN_THICKNESS;
        match shape.form() {
            _ if flags & flag::ANGLED != 0 => self.shapes.insert(shape.with_corners()),
            Form::Rect { .. } if !needs_padding => outline::RECT,
            Form::Circle { .. } if !needs_padding => outline::CIRCLE,
            _ => self.shapes.insert(*shape),
        }
    }

    pub(super) fn unfile_shape(&mut self, hot: &Hot) {
        if hot.outline < outline::GROUND && !hot.is(flag::MAP) {
            self.shapes.remove(hot.outline);
        }
    }

    /// The same for a map, with the body that covers it.
    pub fn fill_with_map(&mut self, slot: u32, map: PlacedMap, cover: &Body, state: u32, moved: Vec2) {
        let hot = Hot { outline: self.maps.insert(map), moved, ..Hot::new(cover) };
        self.enter(slot, hot, cover, state | flag::MAP);
    }

    fn enter(&mut self, slot: u32, mut hot: Hot, body: &Body, state: u32) {
        let index = slot as usize;
        hot.flags |= state | self.hot[index].flags & flag::LISTED;
        (self.hot[index], self.cold[index]) = (hot, Cold::new(body, self.cold[index].generation));
        if self.rigs.get(slot).is_some() {
            self.derive(slot);
        }
        let tags = if hot.is(flag::MAP) { self.map(slot).tags } else { hot.tags() };
        self.len += 1;
        self.dynamics += usize::from(hot.is(flag::DYNAMIC));
        self.forced += usize::from(hot.is(flag::FORCED));
        self.sensors += usize::from(tags >> 32 != 0);
        self.insert_proxy(slot, tags);
        self.mark_changed(slot);
        self.may_have_demands |= hot.is(flag::DEMANDS);
        if hot.is(flag::MOVER) && !hot.is(flag::RESTING) {
            self.wake_one(slot);
        }
    }

    /// Empties a slot, for the same body to fill again. It returns the map that was there, if any.
    pub fn empty(&mut self, slot: u32) -> Option<PlacedMap> {
        let hot = self.hot[slot as usize];
        self.remove_proxy(slot);
        if hot.is(flag::FIXED) {
            self.stamps.mark(slot, false);
        }
        let map = if hot.is(flag::MAP) { self.maps.remove(hot.outline) } else { None };
        self.unfile_shape(&hot);
        self.len -= 1;
        self.dynamics -= usize::from(hot.is(flag::DYNAMIC));
        self.forced -= usize::from(hot.is(flag::FORCED));
        self.sensors -= usize::from(map.as_ref().map_or(hot.tags(), |map| map.tags) >> 32 != 0);
        self.awake_is_untidy |= hot.is(flag::LISTED);
        self.contacts.is_untidy |= hot.is(flag::RESTING) && !self.contacts.asleep.is_empty();
        self.hot[slot as usize] = Hot { flags: hot.flags & flag::LISTED, ..Hot::default() };
        map
    }

    /// Removes a body that has no children, for good. A slot whose generations have run out is never used again.
    pub fn vacate(&mut self, slot: u32) {
        if self.rigs.get(slot).is_some() {
            self.unlink(slot);
            self.set_rope(slot, None);
            self.rigs.remove(slot);
        }
        self.forget_passes(slot);
        self.set_rules(slot, &Rules::NONE);
        self.empty(slot);
        self.characters.remove(slot);
        self.grounds.remove(slot);
        self.contacts.is_untidy |= !self.contacts.is_empty();
        let generation = self.cold[slot as usize].generation + 1;
        self.cold[slot as usize] = Cold { generation, ..Cold::default() };
        if generation < u32::MAX {
            self.free.push(slot);
        }
    }

    /// Where the next step takes a kinematic body, if it has been told.
    #[inline]
    pub fn target(&self, slot: u32) -> Option<Vec2> {
        self.hot[slot as usize].is(flag::TARGETED).then(|| self.targets[slot as usize])
    }

    pub fn set_target(&mut self, slot: u32, target: Vec2) {
        cover(&mut self.targets, slot as usize + 1, Vec2::ZERO);
        self.targets[slot as usize] = target;
        self.demand(slot, flag::TARGETED);
    }

    /// The map in a slot that holds one.
    #[inline]
    pub fn map(&self, slot: u32) -> &PlacedMap {
        &self.maps[self.hot[slot as usize].outline]
    }

    pub fn map_mut(&mut self, slot: u32) -> &mut PlacedMap {
        &mut self.maps[self.hot[slot as usize].outline]
    }

    pub fn shape(&self, slot: u32) -> Shape {
        let hot = &self.hot[slot as usize];
        match hot.outline {
            outline::CIRCLE => Shape::circle(hot.half.x),
            index if index < outline::GROUND && !hot.is(flag::MAP) => self.shapes[index].without_corners(),
            _ => Shape::rect(hot.half * 2.0),
        }
    }

    /// An attached body has its position in the world, but its angle and spin on its parent.
    pub fn describe(&self, slot: u32) -> Body {
        Body::from_records(
            &self.hot[slot as usize],
            &self.cold[slot as usize],
            self.shape(slot),
            self.rig(slot).turning,
            *self.rules(Key::body(slot)),
        )
    }
}
