//! Which entity each of the core's handles stands for.

use std::collections::HashMap;

use bevy_ecs::entity::Entity;
use bevy_math::UVec2;
use breakout_core::BodyId;

use crate::party::Party;

/// Entities stay out of the bodies' user data: a tile has its own, and a world's checksum would follow Bevy's numbering.
#[derive(Debug, Default)]
pub(crate) struct Owners {
    entities: HashMap<BodyId, Entity>,
    /// Bodies that are gone, which the next step's exits and partings may still name.
    retired: Vec<BodyId>,
}

impl Owners {
    pub fn insert(&mut self, id: BodyId, entity: Entity) {
        self.entities.insert(id, entity);
    }

    pub fn get(&self, id: BodyId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    pub fn retire(&mut self, id: BodyId) {
        self.retired.push(id);
    }

    pub fn forget_retired(&mut self) {
        for id in self.retired.drain(..) {
            self.entities.remove(&id);
        }
    }

    pub fn party(&self, party: breakout_core::Party) -> Party {
        let entity = self.get(party.id);
        debug_assert!(entity.is_some(), "{party:?} has no entity");
        Party {
            entity: entity.unwrap_or(Entity::PLACEHOLDER),
            cell: party.cell.map(UVec2::from),
            user_data: party.user_data,
            id: party.id,
        }
    }
}
