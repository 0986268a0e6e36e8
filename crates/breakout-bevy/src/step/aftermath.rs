//! What a step has worn out or broken.

use bevy_ecs::prelude::*;

use super::simulate::Step;
use crate::breaking::{break_parts, take_all_points};
use crate::components::{HitPoints, JointDisabled};
use crate::link::Link;
use crate::report::{Report, Reports};
use crate::world::PhysicsWorld;

/// Takes off what the step took, so that what a hook wrote meanwhile is kept.
pub(crate) fn count_down_hit_points(
    mut bodies: Query<(Entity, &Link, &mut HitPoints)>,
    mut physics: ResMut<PhysicsWorld>,
) {
    let PhysicsWorld { core, table, .. } = &mut *physics;
    for (entity, link, mut points) in &mut bodies {
        let Some(motion) = table.row_near(entity, link.row).map(|row| &mut table.motions[row]) else {
            continue;
        };
        // Between the edits and here, only a break can have made a handle stale.
        let left = core.body(motion.id).map_or(Some(0), |body| body.hits());
        if let Some(left) = left.filter(|&left| left < motion.hit_points) {
            points.0 = points.0.saturating_sub(motion.hit_points - left);
            motion.hit_points = left;
        }
    }
}

pub(crate) fn clear_away_broken(world: &mut World) {
    let first = world.resource::<Step>().first_report;
    let is_break = |report: &Report| matches!(report, Report::Broken(_) | Report::JointBroken(_));
    if !world.resource::<Reports>().0.iter().skip(first).any(is_break) {
        return;
    }
    let (mut reports, mut snapped) = (std::mem::take(&mut world.resource_mut::<Reports>().0), Vec::new());
    world.resource_scope(|world, mut physics: Mut<PhysicsWorld>| {
        for report in reports.split_off(first) {
            reports.push(report);
            match report {
                Report::Broken(broken) => {
                    for part in break_parts(world, &mut physics, &broken) {
                        take_all_points(world, part.body.entity);
                        reports.push(Report::Broken(part));
                    }
                    physics
                        .table
                        .row(broken.body.entity)
                        .into_iter()
                        .for_each(|row| physics.remove_body(row));
                }
                Report::JointBroken(broken) => {
                    physics.table.row(broken.joint).into_iter().for_each(|row| physics.remove_joint(row));
                    snapped.push(broken.joint);
                }
                _ => {}
            }
        }
    });
    world.resource_mut::<Reports>().0 = reports;
    for joint in snapped {
        if let Ok(mut joint) = world.get_entity_mut(joint) {
            joint.insert(JointDisabled);
        }
    }
}
