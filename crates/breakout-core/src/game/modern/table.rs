//! The modern game's parts, which every rule works on.

use alloc::vec::Vec;

use super::event::Event;
use super::state::State;
use crate::game::levels::{Level, LevelSet};
use crate::{Aabb, BodyRef, Filter, Party, Result, Shape, Vec2, World};

#[derive(Debug)]
pub(super) struct Table {
    pub levels: LevelSet,
    pub world: World,
    pub state: State,
    /// Of the last tick.
    pub events: Vec<Event>,
    /// Only memory for queries to use again.
    found: Vec<Party>,
}

impl Table {
    pub fn new(levels: LevelSet, world: World, state: State) -> Self {
        Self { levels, world, state, events: Vec::new(), found: Vec::new() }
    }

    pub fn level(&self) -> &Level {
        &self.levels.levels()[self.state.level as usize]
    }

    pub fn bodies_on(&self, layers: u32) -> impl Iterator<Item = BodyRef<'_>> {
        self.world.bodies().filter(move |body| body.layer() & layers != 0)
    }

    /// Acts on each body on `layers` that overlaps `shape` at `at` before the first action. Tells if there was one.
    pub fn for_each_overlap(
        &mut self,
        (shape, at): (Shape, Vec2),
        layers: u32,
        mut action: impl FnMut(&mut Self, Party) -> Result<()>,
    ) -> Result<bool> {
        let mut found = core::mem::take(&mut self.found);
        self.world.overlap_shape(&shape, at, Filter::new().mask(layers).sensors(true), &mut found)?;
        found.iter().try_for_each(|&party| action(self, party))?;
        self.found = found;
        Ok(!self.found.is_empty())
    }

    pub fn remove_within(&mut self, bounds: Aabb, layers: u32) -> Result<()> {
        self.for_each_overlap(area(bounds), layers, |table, party| table.world.remove(party.id)).map(drop)
    }

    pub fn remove_all(&mut self, layers: u32) -> Result<()> {
        let ids: Vec<_> = self.bodies_on(layers).map(|body| body.id()).collect();
        ids.into_iter().try_for_each(|id| self.world.remove(id))
    }
}

pub(super) fn area(bounds: Aabb) -> (Shape, Vec2) {
    (Shape::rect(bounds.size()), bounds.center())
}

impl Clone for Table {
    fn clone(&self) -> Self {
        Self::new(self.levels.clone(), self.world.clone(), self.state.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.levels.clone_from(&source.levels);
        self.world.clone_from(&source.world);
        self.state.clone_from(&source.state);
        self.events.clear();
    }
}
