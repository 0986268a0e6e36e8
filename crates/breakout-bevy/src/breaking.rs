//! Breaks what the core does not: a body whose points the game has taken, and the parts that are not attached in the core.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;

use crate::components::HitPoints;
use crate::events::Broken;
use crate::hierarchy::for_descendants;
use crate::party::Party;
use crate::world::PhysicsWorld;

/// Removes a body whose points are gone, with its parts.
pub(crate) fn break_body(world: &World, physics: &mut PhysicsWorld, row: usize) -> Vec<Broken> {
    let Some(broken) = report_of(physics, row) else { return Vec::new() };
    let mut all = vec![broken];
    all.extend(break_parts(world, physics, &broken));
    physics.remove_body(row);
    all
}

/// Removes the parts of a broken body that still have theirs.
pub(crate) fn break_parts(world: &World, physics: &mut PhysicsWorld, broken: &Broken) -> Vec<Broken> {
    let mut parts = Vec::new();
    for_descendants(world, broken.body.entity, &mut EntityHashSet::new(), |entity| {
        let Some(row) = physics.table.row(entity) else { return };
        let Some(part) =
            report_of(physics, row).filter(|part| physics.owners.hangs_from(part.body.id, broken.body.id))
        else {
            return;
        };
        parts.push((
            physics.table.records[row].order,
            row,
            Broken { time: broken.time, by: broken.by, ..part },
        ));
    });
    parts.sort_unstable_by_key(|&(order, ..)| order);
    parts.iter().for_each(|&(_, row, _)| physics.remove_body(row));
    parts.into_iter().map(|(.., part)| part).collect()
}

fn report_of(physics: &PhysicsWorld, row: usize) -> Option<Broken> {
    let id = physics.table.motions[row].body()?;
    let (body, names) = (physics.core.body(id).ok()?, physics.owners.get(id)?);
    let party =
        Party { entity: names.entity, owner: names.owner, cell: None, user_data: body.user_data(), id };
    Some(Broken {
        time: 0.0,
        body: party,
        by: party,
        position: body.position() - physics.table.records[row].body.pivot,
    })
}

pub(crate) fn take_all_points(world: &mut World, entity: Entity) {
    if let Some(mut points) = world.get_mut::<HitPoints>(entity) {
        points.set_if_neq(HitPoints(0));
    }
}
