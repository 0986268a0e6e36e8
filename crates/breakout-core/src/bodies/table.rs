//! The tables of a world's bodies, and how a slot is filled and emptied.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use super::frame::Frame;
use super::slices::Slices;
use super::stamps::Stamps;
use crate::body::{Body, BodyId, Cold, Flags, Hot, Key, Kind, Rules, Turning, outline};
use crate::broad_phase::Grid;
use crate::error::{Result, check_count};
use crate::geometry::MassShares;
use crate::ground::PlacedGround;
use crate::math::limits::MAX_BODIES;
use crate::math::tuning::MIN_THICKNESS;
use crate::memory::{BySlot, Pool, Sparse, cover, grow_gently, restorable};
use crate::shape::{Form, Shape};
use crate::tiles::PlacedMap;

/// The places of the grids.
pub(super) const FIXED: usize = 0;
pub(super) const KINEMATIC: usize = 1;
pub(super) const DYNAMIC: usize = 2;

#[derive(Debug, Default)]
pub(crate) struct Bodies {
    pub hot: BySlot<Hot>,
    pub cold: BySlot<Cold>,
    /// The vacant slots. The last is used next.
    pub free: Vec<u32>,
    pub gravity: Vec2,
    pub(super) counts: Counts,
    pub(super) awake: Awake,

    // What few bodies have.
    pub(super) shapes: Pool<Shape>,
    pub(super) maps: Pool<PlacedMap>,
    pub(super) grounds: Sparse<PlacedGround>,
    pub(super) frames: Sparse<Frame>,
    pub(super) rules: Sparse<Rules>,
    pub(super) loads: Sparse<Load>,
    /// Where each [targeted](Flags::TARGETED) body is going, by slot. It is only as long as it has needed to be.
    pub(super) targets: Vec<Vec2>,
    /// The slots that report touches, in order.
    pub(super) reporters: Vec<u32>,

    // The broad phase.
    /// One for each kind, so that a crowd of dynamic bodies is never in the way of a search for the others.
    pub(super) grids: [Grid; 3],
    /// The fixed bodies that are in no grid.
    pub(super) slices: Slices,
    /// Whether every mover's proxy has its [trail](Bodies::trail) between steps, even one that was deflected.
    pub(super) keeps_trails: bool,

    pub(super) stamps: Stamps,
    /// The compound that tumbles and was weighed last, as a game edits many of its parts in a row. It changes no result.
    pub(super) last_weighed: Option<(u32, MassShares)>,
    /// A list to borrow, so that waking allocates nothing. It is kept empty.
    pub(super) nearby: Vec<u32>,
}

/// How many bodies there are of some sorts, so that a world with none of a sort skips its work.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub all: usize,
    pub dynamics: usize,
    pub sensors: usize,
    /// The sensors that see fixed bodies.
    pub sensors_of_fixed: usize,
    pub forced: usize,
}

restorable! {
    #[derive(Debug, Default)]
    pub(super) struct Awake {
        /// Every mover that is not resting, and while it is untidy maybe slots that have since been emptied.
        pub slots: Vec<u32>,
        pub is_untidy: bool,
        /// False only if none has a flag of [`Flags::DEMANDS`], which spares a step a pass over them.
        pub may_have_demands: bool,
        /// Whether a resting body has been woken, changed or removed since [`Bodies::take_wakings`] last asked.
        pub has_wakings: bool,
    }
}

/// The sum of the forces on a root, and their torque about its center of mass.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Load {
    pub force: DVec2,
    pub torque: f64,
}

impl Bodies {
    #[inline(always)]
    pub fn counts(&self) -> &Counts {
        &self.counts
    }

    /// The slot of a handle that is not stale.
    #[inline]
    pub fn slot(&self, id: BodyId) -> Result<u32> {
        let is_live = self.hot.get(id.slot as usize).is_some_and(|hot| hot.is(Flags::ANY_KIND));
        if is_live && self.cold[id.slot].generation == id.generation { Ok(id.slot) } else { Err(id.stale()) }
    }

    #[inline]
    pub fn id(&self, slot: u32) -> BodyId {
        BodyId { slot, generation: self.cold[slot].generation }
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

    /// What a slot keeps while its body is replaced by another description.
    const OF_THE_SLOT: Flags = Flags::LISTED.union(Flags::JOINTED);

    /// Puts a valid body in an empty slot, with the `state` flags and last move that it has.
    pub fn fill(&mut self, slot: u32, body: &Body, state: Flags, moved: Vec2) {
        let mut hot = Hot { moved, ..Hot::new(body) };
        if self.grounds.get(slot).is_some() {
            (hot.outline, hot.flags) = (outline::GROUND, hot.flags | Flags::GROUND);
        } else {
            hot.outline = self.outline_for(&body.shape, hot.flags);
        }
        if body.turning != Turning::NONE || self.frames.get(slot).is_some() {
            let spin = if body.kind == Kind::Fixed { 0.0 } else { body.turning.spin };
            self.frame_mut(slot).turning = Turning { spin, ..body.turning };
        }
        self.set_rules(slot, &body.rules);
        self.enter(slot, hot, body, state);
    }

    /// Files a shape, unless the record of a body with these flags can hold it.
    pub(super) fn outline_for(&mut self, shape: &Shape, flags: Flags) -> u32 {
        let needs_padding = flags.intersects(Flags::MOVER) && f64::from(shape.thickness()) < MIN_THICKNESS;
        match shape.form() {
            _ if flags.contains(Flags::ANGLED) => self.shapes.insert(shape.with_corners()),
            Form::Rect { .. } if !needs_padding => outline::RECT,
            Form::Circle { .. } if !needs_padding => outline::CIRCLE,
            _ => self.shapes.insert(*shape),
        }
    }

    pub(super) fn unfile_shape(&mut self, hot: &Hot) {
        if hot.outline < outline::GROUND && !hot.is(Flags::MAP) {
            self.shapes.remove(hot.outline);
        }
    }

    /// The same for a map, with the body that covers it.
    pub fn fill_with_map(&mut self, slot: u32, map: PlacedMap, cover: &Body, state: Flags, moved: Vec2) {
        let hot = Hot { outline: self.maps.insert(map), moved, ..Hot::new(cover) };
        self.enter(slot, hot, cover, state | Flags::MAP);
    }

    fn enter(&mut self, slot: u32, mut hot: Hot, body: &Body, state: Flags) {
        hot.flags |=
            state | self.hot[slot].flags & Self::OF_THE_SLOT | Flags::FORCED.when(self.load(slot).is_some());
        (self.hot[slot], self.cold[slot]) = (hot, Cold::new(body, self.cold[slot].generation));
        self.derive(slot);
        self.weigh(slot);
        let tags = if hot.is(Flags::MAP) { self.map(slot).tags } else { hot.tags() };
        self.counts.all += 1;
        self.counts.dynamics += usize::from(hot.is(Flags::DYNAMIC));
        self.counts.forced += usize::from(hot.is(Flags::FORCED));
        self.counts.sensors += usize::from(tags >> 32 != 0);
        self.insert_proxy(slot, tags);
        self.mark_changed(slot);
        self.awake.may_have_demands |= hot.is(Flags::DEMANDS);
        if hot.is(Flags::MOVER) && !hot.is(Flags::RESTING) {
            self.wake_one(slot);
        }
    }

    /// Empties a slot, for the same body to fill again. It returns the map that was there, if any.
    pub fn empty(&mut self, slot: u32) -> Option<PlacedMap> {
        let hot = self.hot[slot];
        self.remove_proxy(slot);
        if hot.is(Flags::FIXED) {
            self.stamps.mark(slot, false);
        }
        let map = if hot.is(Flags::MAP) { self.maps.remove(hot.outline) } else { None };
        self.unfile_shape(&hot);
        self.counts.all -= 1;
        self.counts.dynamics -= usize::from(hot.is(Flags::DYNAMIC));
        self.counts.forced -= usize::from(hot.is(Flags::FORCED));
        self.counts.sensors -= usize::from(map.as_ref().map_or(hot.tags(), |map| map.tags) >> 32 != 0);
        self.awake.is_untidy |= hot.is(Flags::LISTED);
        self.awake.has_wakings |= hot.is(Flags::RESTING);
        self.hot[slot] = Hot { flags: hot.flags & Self::OF_THE_SLOT, ..Hot::default() };
        map
    }

    /// Removes a body that has no children, for good. A slot whose generations have run out is never used again.
    pub fn vacate(&mut self, slot: u32) {
        if self.frames.get(slot).is_some() {
            self.unlink(slot);

            self.frames.remove(slot);
        }
        self.loads.remove(slot);
        self.set_rules(slot, &Rules::NONE);
        self.empty(slot);

        self.grounds.remove(slot);

        let generation = self.cold[slot].generation + 1;
        self.cold[slot] = Cold { generation, ..Cold::default() };
        if generation < u32::MAX {
            self.free.push(slot);
        }
    }

    /// Counts a hit on a body, and says whether that was its last.
    #[inline]
    pub fn wear(&mut self, key: Key, by: Key) -> bool {
        if self.cold_of(key).hits == 0 || self.rules(key).worn_by & self.traits(by).layer == 0 {
            return false;
        }
        self.mark_changed(key.slot);
        self.cold[key.slot].hits -= 1;
        self.cold[key.slot].hits == 0
    }

    /// Where the next step takes a kinematic body, if it has been told.
    #[inline]
    pub fn target(&self, slot: u32) -> Option<Vec2> {
        self.hot[slot].is(Flags::TARGETED).then(|| self.targets[slot as usize])
    }

    pub fn set_target(&mut self, slot: u32, target: Vec2) {
        cover(&mut self.targets, slot as usize + 1, Vec2::ZERO);
        self.targets[slot as usize] = target;
        self.demand(slot, Flags::TARGETED);
    }

    /// The map in a slot that holds one.
    #[inline]
    pub fn map(&self, slot: u32) -> &PlacedMap {
        &self.maps[self.hot[slot].outline]
    }

    pub fn map_mut(&mut self, slot: u32) -> &mut PlacedMap {
        &mut self.maps[self.hot[slot].outline]
    }

    /// Puts the corner of a map that has moved where its center has it.
    #[inline(never)]
    pub fn move_corner(&mut self, slot: u32) {
        let center = self.hot[slot].at;
        let map = &mut self.map_mut(slot).map;
        map.corner = map.corner_at(center);
    }

    pub fn shape(&self, slot: u32) -> Shape {
        let hot = &self.hot[slot];
        match hot.outline {
            outline::CIRCLE => Shape::circle(hot.half.x),
            index if index < outline::GROUND && !hot.is(Flags::MAP) => self.shapes[index].without_corners(),
            _ => Shape::rect(hot.half * 2.0),
        }
    }

    /// An attached body has its position in the world, but its angle and spin on its parent.
    pub fn describe(&self, slot: u32) -> Body {
        Body::from_records(
            &self.hot[slot],
            &self.cold[slot],
            self.shape(slot),
            self.frame(slot).turning,
            *self.rules(Key::body(slot)),
        )
    }
}
