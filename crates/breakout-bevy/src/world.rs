//! The core's world, as a resource.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use breakout_core::{BodyId, BodyRef, Character, Ground};

use crate::error::PhysicsError;
use crate::owners::Owners;
use crate::tile_grid::TileGrid;

/// The core's world, and the entities that its bodies stand for. Read it here, and change it through components.
#[derive(Resource, Debug, Default)]
pub struct PhysicsWorld {
    pub(crate) core: breakout_core::World,
    pub(crate) owners: Owners,
    pub(crate) records: EntityHashMap<Record>,
}

/// What an entity's body was made from, where the core cannot say.
#[derive(Debug)]
pub(crate) struct Record {
    /// It is stale if the body broke, or went with its parent.
    pub id: BodyId,
    pub source: Source,
    pub ignored: Option<(Entity, Option<BodyId>)>,
    pub character: Option<Character>,
}

#[derive(Debug)]
pub(crate) enum Source {
    Shape,
    Ground(Ground),
    Tiles(Box<TileGrid>),
}

impl PhysicsWorld {
    /// The core's world, for its [checksum](breakout_core::World::checksum) and whatever else it can tell.
    pub fn core(&self) -> &breakout_core::World {
        &self.core
    }

    /// An entity's body, if it has one. Its position is in the world's frame, and is never interpolated.
    pub fn body(&self, entity: Entity) -> Option<BodyRef<'_>> {
        self.core.body(self.records.get(&entity)?.id).ok()
    }

    /// The entity of a body, if that body is still there.
    pub fn entity(&self, id: BodyId) -> Option<Entity> {
        self.owners.get(id).filter(|_| self.core.contains(id))
    }

    pub(crate) fn id(&self, entity: Entity) -> Result<BodyId, PhysicsError> {
        self.body(entity).map(|body| body.id()).ok_or(PhysicsError::NoBody(entity))
    }

    pub(crate) fn insert(&mut self, entity: Entity, id: BodyId, source: Source) {
        self.owners.insert(id, entity);
        self.records.insert(entity, Record { id, source, ignored: None, character: None });
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        if let Some(record) = self.records.remove(&entity) {
            // The only error is a stale handle, whose body is gone already.
            self.core.remove(record.id).ok();
            self.owners.retire(record.id);
        }
    }
}
