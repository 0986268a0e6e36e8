//! The plugin, and the order of its systems.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleConfigs, ScheduleLabel};
use bevy_ecs::system::{ScheduleSystem, SystemParam, SystemParamItem};
use bevy_transform::TransformSystems;

use crate::components::{Gravity, Ignores, MoveTo, Tether, TurnTo};
use crate::hooks::CollisionHooks;
use crate::report::{self, Reports};
use crate::step;
use crate::sync::changes::{self, Changes};
use crate::sync::controls::apply_controls;
use crate::sync::interpolation::{self, Interpolation};
use crate::sync::{SpawnCount, edits, hierarchy, writeback};
use crate::warnings::Warned;
use crate::world::PhysicsWorld;

/// The stages of a step, which run in this order in the plugin's schedule. To pause the physics, pause `Time<Virtual>` or
/// give each of them a run condition.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PhysicsSystems {
    /// New and changed components reach the world.
    Prepare,
    /// The world steps, and [`HitPoints`](crate::HitPoints) are counted down.
    StepSimulation,
    /// Empty, for a game's systems that use [`MoveAndSlide`](crate::MoveAndSlide).
    MoveCharacters,
    /// Transforms and velocities are copied from the world.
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
    /// Steps once in each run of `schedule`, by the delta of `Time`, or by 60 seconds if that is more.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        let schedule = schedule.intern();
        let fixed =
            [FixedPreUpdate.intern(), FixedUpdate.intern(), FixedPostUpdate.intern(), FixedLast.intern()];
        Self { schedule, interpolates: fixed.contains(&schedule), step: || step::step.into_configs() }
    }

    /// Whether a `Transform` is interpolated between the last two steps, outside the fixed schedules. That suits only a
    /// schedule that runs once in each fixed update, after `FixedFirst`. Default: whether it is one of Bevy's that do.
    pub fn with_interpolation(self, interpolates: bool) -> Self {
        Self { interpolates, ..self }
    }

    /// Has a system parameter decide each contact.
    pub fn with_collision_hooks<Hooks: SystemParam + 'static>(self) -> Self
    where
        for<'w, 's> SystemParamItem<'w, 's, Hooks>: CollisionHooks,
    {
        Self { step: || step::step_with_hooks::<Hooks>.into_configs(), ..self }
    }
}

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        use PhysicsSystems::*;

        app.init_resource::<PhysicsWorld>()
            .init_resource::<Gravity>()
            .init_resource::<Changes>()
            .init_resource::<Reports>()
            .init_resource::<SpawnCount>()
            .init_resource::<Warned>();
        report::add_messages(app);
        changes::watch_removals(app);

        let stages = (Prepare, StepSimulation, MoveCharacters, Writeback, Report);
        let prepare = (
            edits::set_gravity,
            changes::find_changed_settings,
            changes::find_changed_motion,
            hierarchy::find_changed_places,
            edits::apply_edits,
            edits::apply_steering,
            apply_controls::<Ignores>,
            apply_controls::<Tether>,
            apply_controls::<MoveTo>,
            apply_controls::<TurnTo>,
        );
        let step = ((self.step)(), step::collect_reports, writeback::write_hit_points);
        let write = (writeback::write_roots, writeback::write_attached, writeback::write_nested);
        app.configure_sets(self.schedule, stages.chain().before(TransformSystems::Propagate))
            .add_systems(self.schedule, prepare.chain().in_set(Prepare))
            .add_systems(self.schedule, step.chain().in_set(StepSimulation))
            .add_systems(self.schedule, write.chain().in_set(Writeback))
            .add_systems(self.schedule, report::send_reports.in_set(Report));

        if self.interpolates {
            // Just after the loop, a game's own systems in `AfterFixedMainLoop` already see the result.
            let interpolate = interpolation::interpolate
                .after(RunFixedMainLoopSystems::FixedMainLoop)
                .before(RunFixedMainLoopSystems::AfterFixedMainLoop);
            app.init_resource::<Interpolation>()
                .add_systems(FixedFirst, interpolation::restore)
                .add_systems(self.schedule, interpolation::note_step.in_set(Writeback))
                .add_systems(RunFixedMainLoop, interpolate);
        }
    }
}
