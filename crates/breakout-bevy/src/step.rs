//! Steps the core's world by the schedule's time.

use bevy_ecs::prelude::*;
use bevy_ecs::system::{StaticSystemParam, SystemParam, SystemParamItem};
use bevy_time::Time;
use breakout_core::limits::MAX_STEP;

use crate::hooks::{CollisionHooks, Contact};
use crate::report::Reports;
use crate::warnings::Warnings;
use crate::world::PhysicsWorld;

/// The length of this schedule's step, in seconds.
pub(crate) fn step_length(time: &Time) -> f32 {
    time.delta_secs().min(MAX_STEP)
}

pub(crate) fn step(mut physics: ResMut<PhysicsWorld>, time: Res<Time>, mut warnings: Warnings) {
    warnings.check_world(physics.core.step(step_length(&time)));
}

pub(crate) fn step_with_hooks<Hooks: SystemParam + 'static>(
    mut physics: ResMut<PhysicsWorld>,
    time: Res<Time>,
    mut warnings: Warnings,
    mut hooks: StaticSystemParam<Hooks>,
) where
    for<'w, 's> SystemParamItem<'w, 's, Hooks>: CollisionHooks,
{
    let PhysicsWorld { core, owners, .. } = &mut *physics;
    let result = core.step_with(step_length(&time), |contact| hooks.respond(&Contact::new(contact, owners)));
    warnings.check_world(result);
}

/// Names the events' entities, while those of bodies that are gone are still known.
pub(crate) fn collect_reports(mut physics: ResMut<PhysicsWorld>, mut reports: ResMut<Reports>) {
    reports.collect(physics.core.events(), &physics.owners);
    physics.owners.forget_retired();
}
