//! Says what is wrong with an entity, once.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;

use crate::fault::{Cause, Fault};

/// Faults wait here for [`log_warnings`], so that no system borrows a `Name` that a game's hook may want.
#[derive(Resource, Default)]
pub(crate) struct Warnings {
    waiting: Vec<(Option<Entity>, Fault)>,
    of_entities: EntityHashMap<Vec<Cause>>,
    of_world: Vec<Cause>,
    /// How many entities were left when the despawned ones were last forgotten.
    kept: usize,
}

impl Warnings {
    /// Warns of an entity's fault, unless that has been done. Returns whether there was none.
    pub fn check(&mut self, entity: Entity, result: Result<(), impl Into<Fault>>) -> bool {
        result.map_err(|fault| self.note(Some(entity), fault.into())).is_ok()
    }

    /// The same for a fault that is no entity's.
    pub fn check_world(&mut self, result: Result<(), impl Into<Fault>>) {
        result.unwrap_or_else(|fault| self.note(None, fault.into()));
    }

    fn note(&mut self, entity: Option<Entity>, fault: Fault) {
        let known = entity.map_or(&mut self.of_world, |entity| self.of_entities.entry(entity).or_default());
        if !known.contains(&fault.cause()) {
            known.push(fault.cause());
            self.waiting.push((entity, fault));
        }
    }
}

pub(crate) fn log_warnings(world: &mut World) {
    if world.resource::<Warnings>().waiting.is_empty() {
        return;
    }
    world.resource_scope(|world, mut warnings: Mut<Warnings>| {
        for (entity, fault) in warnings.waiting.drain(..) {
            match entity.map(|entity| (entity, world.get::<Name>(entity))) {
                Some((entity, Some(name))) => log::warn!("entity {entity} ({name}): {fault}"),
                Some((entity, None)) => log::warn!("entity {entity}: {fault}"),
                None => log::warn!("{fault}"),
            }
        }
        if warnings.of_entities.len() > 2 * warnings.kept {
            warnings.of_entities.retain(|&entity, _| world.get_entity(entity).is_ok());
            warnings.kept = warnings.of_entities.len();
        }
    });
}
