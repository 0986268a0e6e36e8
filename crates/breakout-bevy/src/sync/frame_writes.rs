//! Tells what a game wrote once in a frame from what it writes in each step.

use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemChangeTick;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

/// The ticks between the last frame's fixed updates and this one's.
#[derive(Resource, Default)]
pub(crate) struct FrameWrites {
    after: Tick,
    until: Tick,
    /// Whether this frame's fixed updates are yet to begin.
    is_open: bool,
    /// Restoring a snapshot writes every `Transform`, so that names those which the game had written.
    restored: Option<EntityHashSet>,
}

impl FrameWrites {
    /// Whether an entity's `Transform` was written in that time.
    pub fn has(&self, world: &World, entity: EntityRef) -> bool {
        let Some(written) = entity.get_change_ticks::<Transform>().map(|ticks| ticks.changed) else {
            return false;
        };
        let now = world.read_change_tick();
        match written.is_newer_than(self.after, now) {
            true => self.is_open || !written.is_newer_than(self.until, now),
            false => self.restored.as_ref().is_some_and(|restored| restored.contains(&entity.id())),
        }
    }

    /// If it was, how many steps this frame has left to reach it in.
    pub(super) fn steps_for(&self, world: &World, entity: EntityRef) -> Option<u32> {
        let time = world.get_resource::<Time<Fixed>>()?;
        let later_steps = time.overstep().as_nanos().checked_div(time.timestep().as_nanos())?;
        (!self.is_open && self.has(world, entity))
            .then_some(u32::try_from(later_steps + 1).unwrap_or(u32::MAX))
    }

    /// Counts `written` in place of all the writes so far.
    pub fn restore(world: &mut World, written: &[Entity]) {
        let now = world.increment_change_tick();
        if let Some(mut writes) = world.get_resource_mut::<Self>() {
            (writes.after, writes.restored) = (now, Some(written.iter().copied().collect()));
        }
    }

    /// A game that restores the components itself does not say which it had written.
    pub(super) fn forget_unless_restored(&mut self) {
        if self.restored.is_none() {
            self.until = self.after;
        }
    }
}

pub(crate) fn open(mut writes: ResMut<FrameWrites>, ticks: SystemChangeTick) {
    *writes = FrameWrites { after: ticks.this_run(), until: ticks.this_run(), is_open: true, restored: None };
}

pub(crate) fn close(mut writes: ResMut<FrameWrites>, ticks: SystemChangeTick) {
    (writes.until, writes.is_open) = (ticks.this_run(), false);
}
