//! The systems that bring edits to the core. They have a schedule of their own, as it runs from several places.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy_time::Time;

use super::adopt::{self, Adoption};
use super::changes::{self, Changes};
use super::frame_writes::FrameWrites;
use super::{controls, edits, effects, steering, transforms};
use crate::clock::{Physics, next_step};
use crate::components::{Ignores, Tether};
use crate::report::Reports;
use crate::warnings::log_warnings;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Synchronize;

/// The world's change tick at the end of the last run.
#[derive(Resource, Default)]
struct LastRun(u32);

pub(crate) fn build(app: &mut App) {
    app.init_resource::<Changes>().init_resource::<Adoption>().init_resource::<FrameWrites>();
    app.init_resource::<LastRun>().init_resource::<effects::Rules>();
    changes::watch(app.world_mut());
    let systems = (
        adopt::adopt,
        transforms::read_transforms,
        changes::find_changed_settings,
        changes::find_changed_motion,
        edits::apply_edits,
        steering::apply_steering,
        controls::apply_controls::<Ignores>,
        controls::apply_controls::<Tether>,
        log_warnings,
    );
    let mut schedule = Schedule::new(Synchronize);
    schedule.set_executor(SingleThreadedExecutor::new()).add_systems(systems.chain());
    app.add_schedule(schedule);
}

pub(crate) fn prepare(world: &mut World) {
    world.resource_mut::<Reports>().0.clear();
    world.resource_mut::<Changes>().wake_restless();
    run(world, will_move(world));
}

/// Brings what the game has written since `Prepare`, if any system has run since.
pub(crate) fn catch_up(world: &mut World) {
    if world.change_tick().get().wrapping_sub(world.resource::<LastRun>().0) > 1 {
        run(world, will_move(world));
    }
}

fn will_move(world: &World) -> bool {
    next_step(world.resource::<Time<Physics>>(), world.resource()).is_some_and(|length| !length.is_zero())
}

pub(super) fn run(world: &mut World, will_move: bool) {
    world.resource_mut::<Changes>().will_move = will_move;
    world.run_schedule(Synchronize);
    world.resource_mut::<LastRun>().0 = world.change_tick().get();
}
