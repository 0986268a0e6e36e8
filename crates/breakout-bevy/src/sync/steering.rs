//! Gives bodies the velocities that the game has written.

use bevy_ecs::prelude::*;

use super::changes::Changes;
use crate::components::{AngularVelocity, LinearVelocity};
use crate::pose::is_same;
use crate::warnings::Warnings;
use crate::world::{PhysicsWorld, Role};

/// One that is refused is put back.
pub(super) fn apply_steering(
    mut velocities: Query<(Option<&mut LinearVelocity>, Option<&mut AngularVelocity>)>,
    mut changes: ResMut<Changes>,
    mut physics: ResMut<PhysicsWorld>,
    mut warnings: ResMut<Warnings>,
) {
    let PhysicsWorld { core, table, .. } = &mut *physics;
    changes.steered.sort_by_cached_key(|&row| table.records[row].order);
    changes.steered.dedup();
    for row in changes.steered.drain(..) {
        let motion = &mut table.motions[row];
        let Ok((velocity, spin)) = velocities.get_mut(motion.entity) else { continue };
        if let Some(mut spin) = spin.filter(|spin| motion.role.is_free() && !is_same([spin.0], [motion.spin]))
        {
            match warnings.check(motion.entity, core.set_spin(motion.id, spin.0)) {
                true => motion.spin = spin.0,
                false => spin.0 = motion.spin,
            }
        }
        let is_new =
            |velocity: &Mut<LinearVelocity>| !is_same(velocity.to_array(), motion.velocity.to_array());
        if let Some(mut velocity) = velocity.filter(|velocity| motion.role == Role::Mover && is_new(velocity))
        {
            match warnings.check(motion.entity, core.set_velocity(motion.id, velocity.0)) {
                true => motion.velocity = velocity.0,
                false => velocity.0 = motion.velocity,
            }
        }
    }
}
