//! The plugin, and the order of its systems.

use bevy_app::FixedMainScheduleOrder;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleConfigs, ScheduleLabel, SingleThreadedExecutor};
use bevy_ecs::system::{ScheduleSystem, SystemParam, SystemParamItem};
use bevy_time::Time;
use bevy_transform::TransformSystems;

use crate::clock::Physics;
use crate::components::Gravity;
use crate::easing::ease;
use crate::hooks::CollisionHooks;
use crate::report::{self, Reports};
use crate::step::writeback::{self, Riders};
use crate::step::{Step, aftermath, loads, readings, simulate, targets};
use crate::sync::adopt::{adopt, note_writes};
use crate::sync::transforms::read_transforms;
use crate::sync::{frame_writes, pause, schedule};
use crate::warnings::{Warnings, log_warnings};
use crate::world::PhysicsWorld;

/// The stages of a step, which run in this order in the plugin's schedule. To pause the physics, pause
/// [`Time<Physics>`](Physics) or `Time<Virtual>`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PhysicsSystems {
    /// New and changed components reach the world.
    Prepare,
    /// The world steps. [`HitPoints`](crate::HitPoints), transforms and velocities are then copied from it.
    StepSimulation,
    /// Empty, for a game's systems that use [`MoveAndSlide`](crate::MoveAndSlide). It does not run while the clock is paused.
    MoveCharacters,
    /// The moves of characters are copied too, and [`CollidingEntities`](crate::CollidingEntities) are filled.
    Writeback,
    /// The step's messages are written, and its observers run, in time order.
    Report,
}

/// Gives a body to each entity with a [`RigidBody`](crate::RigidBody) or a [`Collider`](crate::Collider), and steps them.
///
/// It needs Bevy's `TimePlugin`, which `DefaultPlugins` and `MinimalPlugins` have. By default it steps in `FixedPostUpdate`.
#[derive(Debug)]
#[must_use]
pub struct PhysicsPlugin {
    schedule: InternedScheduleLabel,
    interpolates: bool,
    step: fn() -> ScheduleConfigs<ScheduleSystem>,
}

impl Default for PhysicsPlugin {
    fn default() -> Self {
        Self::new(FixedPostUpdate)
    }
}

impl PhysicsPlugin {
    /// Steps once in each run of `schedule`, by the delta of `Time` at the speed of [`Time<Physics>`](Physics), but by
    /// no more than 60 seconds.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        let schedule = schedule.intern();
        Self { schedule, interpolates: is_fixed(schedule), step: || simulate::simulate.into_configs() }
    }

    /// Whether a `Transform` is interpolated between the last two steps, outside the fixed schedules. That suits only a
    /// schedule that runs once in each fixed update. Default: whether it is one of Bevy's that do.
    pub fn with_interpolation(self, interpolates: bool) -> Self {
        Self { interpolates, ..self }
    }

    /// Has a system parameter decide each contact.
    pub fn with_collision_hooks<Hooks: SystemParam + 'static>(self) -> Self
    where
        for<'w, 's> SystemParamItem<'w, 's, Hooks>: CollisionHooks,
    {
        Self { step: || simulate::simulate_with_hooks::<Hooks>.into_configs(), ..self }
    }
}

/// Runs before `FixedFirst`, so that every fixed schedule sees exact transforms.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct BeforeFixed;

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<PhysicsWorld>()
            .init_resource::<Gravity>()
            .init_resource::<Time<Physics>>()
            .init_resource::<Step>()
            .init_resource::<Riders>()
            .init_resource::<Reports>()
            .init_resource::<Warnings>();
        report::add_messages(app);
        schedule::build(app);
        #[cfg(feature = "reflect")]
        register_types(app);
        self.add_step(app);
        if self.interpolates || is_fixed(self.schedule) {
            self.add_frame(app);
        }
    }
}

impl PhysicsPlugin {
    fn add_step(&self, app: &mut App) {
        use PhysicsSystems::*;

        let step = (
            (schedule::catch_up, simulate::begin, targets::set_targets, loads::gather_loads).chain(),
            (self.step)(),
            (aftermath::count_down_hit_points, aftermath::clear_away_broken).chain(),
            (writeback::write_motion::<true>, writeback::write_riders, note_writes, log_warnings).chain(),
        );
        let write = (
            (writeback::write_motion::<false>, writeback::write_riders, note_writes)
                .chain()
                .run_if(writeback::have_characters_moved),
            readings::write_joint_forces,
            readings::write_colliding_entities,
        );
        let stages =
            (Prepare, StepSimulation, MoveCharacters.run_if(simulate::is_under_way), Writeback, Report);
        app.configure_sets(self.schedule, stages.chain().before(TransformSystems::Propagate))
            .add_systems(self.schedule, schedule::prepare.in_set(Prepare))
            .add_systems(self.schedule, step.chain().in_set(StepSimulation))
            .add_systems(self.schedule, write.chain().in_set(Writeback))
            .add_systems(self.schedule, report::send_reports.in_set(Report))
            .add_systems(self.schedule, simulate::end.after(Writeback).before(Report));
    }

    /// What happens around the fixed updates.
    fn add_frame(&self, app: &mut App) {
        use RunFixedMainLoopSystems::*;

        let begin = |mut physics: ResMut<PhysicsWorld>| physics.bypass_change_detection().has_stepped = false;
        let mut before_fixed = Schedule::new(BeforeFixed);
        before_fixed.set_executor(SingleThreadedExecutor::new());
        before_fixed.add_systems((adopt, read_transforms, pause::end_preview, begin, note_writes).chain());
        app.add_schedule(before_fixed);
        if let Some(mut order) = app.world_mut().get_resource_mut::<FixedMainScheduleOrder>() {
            order.labels.insert(0, BeforeFixed.intern());
        }

        let interpolates = self.interpolates;
        let show = || {
            let preview = (read_transforms, pause::update_preview).chain().run_if(pause::is_paused);
            (adopt, preview, ease.run_if(move || interpolates), note_writes).chain()
        };
        // Just after the loop, a game's own systems in `AfterFixedMainLoop` already see the result.
        app.add_systems(
            RunFixedMainLoop,
            (show(), frame_writes::open).chain().after(FixedMainLoop).before(AfterFixedMainLoop),
        )
        .add_systems(RunFixedMainLoop, frame_writes::close.after(BeforeFixedMainLoop).before(FixedMainLoop))
        .add_systems(PostUpdate, show().run_if(pause::is_paused).before(TransformSystems::Propagate));
    }
}

/// Whether a schedule is one of Bevy's that run once in each fixed update.
fn is_fixed(schedule: InternedScheduleLabel) -> bool {
    let fixed = [
        FixedFirst.intern(),
        FixedPreUpdate.intern(),
        FixedUpdate.intern(),
        FixedPostUpdate.intern(),
        FixedLast.intern(),
    ];
    fixed.contains(&schedule)
}

#[cfg(feature = "reflect")]
fn register_types(app: &mut App) {
    macro_rules! register {
        ($($name:ident: $reach:ident, $need:ident;)*) => {
            app$(.register_type::<crate::components::$name>())*
        };
    }
    crate::components::list::for_all_components!(register)
        .register_type::<Gravity>()
        .register_type::<PhysicsWorld>();
}
