use std::hash::{Hash, Hasher};

use bevy_ecs::prelude::*;
use bevy_math::UVec2;
use breakout_core::BodyId;

/// A collider, or one tile of a map, as events and queries name it. Its entities may since have been despawned.
///
/// Two are equal whatever their owners are, so an exit matches its entry even if the collider has changed hands.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Party {
    /// The entity of the collider, or of the tile's map. For a child collider it is the child.
    pub entity: Entity,
    /// The entity of the body that it is a part of. That is `entity` itself, unless it is a child collider.
    pub owner: Entity,
    /// The tile's column and row, or a ground's [segment](breakout_core::Party::segment) and 0. Any other body has none.
    pub cell: Option<UVec2>,
    /// The collider's [`UserData`](crate::UserData), or the tile's.
    pub user_data: u64,
    /// The collider's handle in the core, as [`Response::velocity`](crate::Response::velocity) takes it. In a map that
    /// turns or is dynamic, each tile has its own.
    pub id: BodyId,
}

impl Party {
    /// Whether `entity` is its collider or its owner.
    pub fn is(&self, entity: Entity) -> bool {
        self.entity == entity || self.owner == entity
    }

    fn key(&self) -> (Entity, Option<UVec2>, u64, BodyId) {
        (self.entity, self.cell, self.user_data, self.id)
    }
}

impl PartialEq for Party {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Party {}

impl Hash for Party {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl ContainsEntity for Party {
    fn entity(&self) -> Entity {
        self.entity
    }
}
