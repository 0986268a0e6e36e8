//! Steps the core's world by the physics' clock.

use bevy_ecs::prelude::*;
use bevy_ecs::system::{StaticSystemParam, SystemParam, SystemParamItem};
use bevy_math::Vec2;
use bevy_time::Time;
use breakout_core::BodyId;

use crate::clock::{Physics, advance};
use crate::hooks::{CollisionHooks, Contact};
use crate::report::Reports;
use crate::warnings::Warnings;
use crate::world::PhysicsWorld;

/// The step that is under way.
#[derive(Resource, Default)]
pub(crate) struct Step {
    /// In seconds. There is none outside a step, or while the clock is paused.
    pub length: Option<f32>,
    /// The core is given these only once the step is certain, as they would add up over steps that are skipped.
    pub(super) loads: Vec<Load>,
    /// Where this step's reports begin, after those that edits gave.
    pub(super) first_report: usize,
}

pub(super) struct Load {
    pub entity: Entity,
    pub id: BodyId,
    pub force: Vec2,
    pub torque: f32,
}

pub(crate) fn begin(
    mut step: ResMut<Step>,
    mut clock: ResMut<Time<Physics>>,
    time: Res<Time>,
    reports: Res<Reports>,
) {
    (step.length, step.first_report) = (advance(&mut clock, &time), reports.0.len());
    step.loads.clear();
}

pub(crate) fn end(mut step: ResMut<Step>) {
    step.length = None;
}

pub(crate) fn is_under_way(step: Res<Step>) -> bool {
    step.length.is_some()
}

/// It borrows nothing that a game's hook could want too.
#[derive(SystemParam)]
pub(crate) struct Simulation<'w> {
    physics: ResMut<'w, PhysicsWorld>,
    step: Res<'w, Step>,
    reports: ResMut<'w, Reports>,
    warnings: ResMut<'w, Warnings>,
}

impl Simulation<'_> {
    fn run(&mut self, step: impl FnOnce(&mut PhysicsWorld, f32) -> breakout_core::Result<()>) {
        let (Some(length), physics) = (self.step.length, &mut *self.physics) else { return };
        physics.remove_leavers();
        for &Load { entity, id, force, torque } in &self.step.loads {
            if force != Vec2::ZERO {
                self.warnings.check(entity, physics.core.apply_force(id, force));
            }
            if torque != 0.0 {
                self.warnings.check(entity, physics.core.apply_torque(id, torque));
            }
        }
        self.warnings.check_world(step(physics, length));
        self.reports.collect(physics);
    }
}

pub(crate) fn simulate(mut simulation: Simulation) {
    simulation.run(|physics, length| physics.core.step(length));
}

pub(crate) fn simulate_with_hooks<Hooks: SystemParam + 'static>(
    mut simulation: Simulation,
    mut hooks: StaticSystemParam<Hooks>,
) where
    for<'w, 's> SystemParamItem<'w, 's, Hooks>: CollisionHooks,
{
    simulation.run(|PhysicsWorld { core, owners, .. }, length| {
        core.step_with(length, |contact| hooks.respond(&Contact::new(contact, owners)))
    });
}
