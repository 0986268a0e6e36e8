use bevy_ecs::prelude::*;
use bevy_math::UVec2;
use breakout_core::BodyId;

/// A body, or one tile of a map, as events and queries name it. The entity may since have been despawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Party {
    /// The entity of the body, or of the tile's map. For an attached body it is the child, and not its parent.
    pub entity: Entity,
    /// The tile's column and row, or a ground's [segment](breakout_core::Party::segment) and 0. Any other body has none.
    pub cell: Option<UVec2>,
    /// The body's [`UserData`](crate::UserData), or the tile's.
    pub user_data: u64,
    /// The body's handle in the core, as [`Response::velocity`](crate::Response::velocity) takes it.
    pub id: BodyId,
}

impl ContainsEntity for Party {
    fn entity(&self) -> Entity {
        self.entity
    }
}
