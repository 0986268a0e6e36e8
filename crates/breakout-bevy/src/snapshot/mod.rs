//! Saves and restores the physics in one call.

mod columns;

use std::sync::Arc;

use bevy_ecs::entity::{EntityHashMap, EntityHashSet, EntityMapper, MapEntities};
use bevy_ecs::prelude::*;

use crate::components::Gravity;
use crate::hierarchy::{all_with, ancestors};
use crate::link::Link;
use crate::sync::frame_writes::FrameWrites;
use crate::world::PhysicsWorld;
use columns::{Column, strip};

/// The physics at one moment, from which a game goes on with the same bits.
///
/// It has the [`PhysicsWorld`], [`Gravity`], and this crate's components on every body and joint. It also has the `Transform`,
/// the `ChildOf` and the `Disabled` of those entities and of their ancestors. The game's own components, and the clock, are the
/// game's to save. Take one anywhere but between [`Prepare`](crate::PhysicsSystems::Prepare) and the end of
/// [`Writeback`](crate::PhysicsSystems::Writeback).
///
/// Clones share their memory. With the feature `serialize` it can be stored, and every later release opens it.
#[derive(Resource, Clone, Debug, Default)]
#[component(map_entities)]
#[cfg_attr(
    feature = "serialize",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "Stored", into = "Stored")
)]
pub struct PhysicsSnapshot(Arc<Contents>);

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
struct Contents {
    physics: PhysicsWorld,
    gravity: Gravity,
    entities: Vec<Entity>,
    /// Those whose `Transform` was written once for a whole frame, which a kinematic body spreads over that frame's steps.
    written_in_frame: Vec<Entity>,
    columns: Vec<Column>,
}

#[cfg(feature = "serialize")]
#[derive(serde::Serialize, serde::Deserialize)]
enum Stored {
    Version1(#[serde(with = "crate::shared")] Arc<Contents>),
}

#[cfg(feature = "serialize")]
impl From<Stored> for PhysicsSnapshot {
    fn from(Stored::Version1(contents): Stored) -> Self {
        Self(contents)
    }
}

#[cfg(feature = "serialize")]
impl From<PhysicsSnapshot> for Stored {
    fn from(snapshot: PhysicsSnapshot) -> Self {
        Self::Version1(snapshot.0)
    }
}

/// What a game may have to follow up on after [`PhysicsSnapshot::restore`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Restored {
    /// For each entity of the snapshot that had to be spawned, the one that now stands for it. That has only what the snapshot
    /// holds. This is an `EntityMapper`, for the game's own data.
    pub spawned: EntityHashMap<Entity>,
    /// The bodies and joints that are newer than the snapshot. They have lost their physics, and are the game's to despawn.
    pub newer: Vec<Entity>,
}

impl PhysicsSnapshot {
    /// Saves an app's physics.
    pub fn save(world: &World) -> Self {
        let physics = world.get_resource::<PhysicsWorld>().cloned().unwrap_or_default();
        let (mut entities, mut seen) = (Vec::new(), EntityHashSet::new());
        for (entity, _) in physics.table.in_order() {
            let lineage =
                std::iter::once(entity).chain(ancestors(world, entity).map(|ancestor| ancestor.id()));
            entities.extend(lineage.take_while(|&entity| seen.insert(entity)));
        }
        let gravity = world.get_resource::<Gravity>().copied().unwrap_or_default();
        let writes = world.get_resource::<FrameWrites>();
        let is_written = |&entity: &Entity| {
            writes
                .zip(world.get_entity(entity).ok())
                .is_some_and(|(writes, entity)| writes.has(world, entity))
        };
        let written_in_frame = entities.iter().copied().filter(is_written).collect();
        let columns = Column::save_all(world, &entities);
        Self(Arc::new(Contents { physics, gravity, entities, written_in_frame, columns }))
    }

    /// Puts the physics back in the app that it was saved from. An entity that has been despawned since is spawned again.
    pub fn restore(&self, world: &mut World) -> Restored {
        let gone: Vec<_> =
            self.0.entities.iter().copied().filter(|&entity| world.get_entity(entity).is_err()).collect();
        let mut spawned: EntityHashMap<_> =
            gone.into_iter().map(|entity| (entity, world.spawn_empty().id())).collect();
        let mut mapped = self.clone();
        if !spawned.is_empty() {
            MapEntities::map_entities(&mut mapped, &mut spawned);
        }
        Restored { newer: mapped.0.put_in_place(world), spawned }
    }

    /// The same in another app, as after loading a file, where the entities have other numbers. `entities` has the new number of
    /// each that the game has already spawned. The rest are spawned, and added to it.
    pub fn restore_with(&self, world: &mut World, entities: &mut EntityHashMap<Entity>) -> Restored {
        let mut spawned = EntityHashMap::new();
        for &entity in &self.0.entities {
            if entities.get(&entity).is_none_or(|&new| world.get_entity(new).is_err()) {
                spawned.insert(entity, world.spawn_empty().id());
            }
        }
        entities.extend(&spawned);
        let mut mapped = self.clone();
        MapEntities::map_entities(&mut mapped, &mut OnlyKnown(entities));
        Restored { newer: mapped.0.put_in_place(world), spawned }
    }
}

/// An entity that was gone before the snapshot must not come to name one of the new app's.
struct OnlyKnown<'a>(&'a mut EntityHashMap<Entity>);

impl EntityMapper for OnlyKnown<'_> {
    fn get_mapped(&mut self, source: Entity) -> Entity {
        let gone = Entity::from_index_and_generation(
            Entity::PLACEHOLDER.index(),
            source.generation().after_versions(1),
        );
        self.0.get(&source).copied().unwrap_or(if source == Entity::PLACEHOLDER { source } else { gone })
    }

    fn set_mapped(&mut self, source: Entity, target: Entity) {
        self.0.insert(source, target);
    }
}

impl Contents {
    /// Returns the entities that are newer. The resource comes last, so that no hook or observer changes it.
    fn put_in_place(&self, world: &mut World) -> Vec<Entity> {
        let mut newer: Vec<_> =
            all_with::<Link>(world).filter(|&entity| self.physics.table.row(entity).is_none()).collect();
        newer.sort_unstable();
        for &entity in &newer {
            world.get_entity_mut(entity).into_iter().for_each(strip);
        }
        Column::restore_all(world, &self.entities.iter().copied().collect(), &self.columns);
        // An entity that has lost its last physical component still has its place in the order of spawning.
        for entity in self.physics.table.entities() {
            if let Some(mut entity) =
                world.get_entity_mut(entity).ok().filter(|entity| !entity.contains::<Link>())
            {
                entity.insert(Link::default());
            }
        }
        world.flush();
        FrameWrites::restore(world, &self.written_in_frame);
        world.insert_resource(self.gravity);
        world.get_resource_or_init::<PhysicsWorld>().clone_from(&self.physics);
        newer
    }
}

impl MapEntities for PhysicsSnapshot {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        let contents = Arc::make_mut(&mut self.0);
        MapEntities::map_entities(&mut contents.physics, mapper);
        contents.entities.map_entities(mapper);
        contents.written_in_frame.map_entities(mapper);
        contents.columns.iter_mut().for_each(|column| column.map_entities(mapper));
    }
}
