//! The core's queries, with answers that name entities.

use std::ops::Deref;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Rect, Vec2};
use breakout_core::{Aabb, Filter, Shape};

use crate::error::PhysicsError;
use crate::filter::SpatialQueryFilter;
use crate::party::Party;
use crate::world::{Owners, PhysicsWorld};

/// Asks what is where, with the methods of [`PhysicsWorld`].
///
/// It sees the bodies as the last step left them, less those that were despawned since. To see this step's spawns and edits,
/// run after [`Prepare`](crate::PhysicsSystems::Prepare). While the physics or virtual time is paused, it still sees them.
#[derive(SystemParam)]
pub struct SpatialQuery<'w> {
    physics: Res<'w, PhysicsWorld>,
}

impl Deref for SpatialQuery<'_> {
    type Target = PhysicsWorld;

    fn deref(&self) -> &PhysicsWorld {
        &self.physics
    }
}

/// Something that a ray or shape would touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// What is hit.
    pub body: Party,
    /// The share of the move that is made by then, from 0 to 1.
    pub fraction: f32,
    /// Where they touch, on the surface of what is hit.
    pub point: Vec2,
    /// The unit normal, out of what is hit.
    pub normal: Vec2,
}

/// The body that is nearest to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearest {
    /// The body or tile.
    pub body: Party,
    /// How far its surface is. It is negative from inside.
    pub distance: f32,
    /// The nearest point of its surface.
    pub point: Vec2,
    /// The unit normal there, out of the body.
    pub normal: Vec2,
}

/// Something that a body touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// What is touched.
    pub body: Party,
    /// Where, on its surface.
    pub point: Vec2,
    /// The unit normal, out of what is touched.
    pub normal: Vec2,
}

/// A rope that a segment crosses.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RopeHit {
    /// The entity with the [`DistanceJoint`](crate::DistanceJoint) or the [`Tether`](crate::Tether).
    pub joint: Entity,
    /// How far along the segment it is, from 0 to 1.
    pub fraction: f32,
    /// Where they cross.
    pub point: Vec2,
}

impl CastHit {
    fn new(hit: breakout_core::CastHit, owners: &Owners) -> Self {
        Self { body: owners.party(hit.body), fraction: hit.fraction, point: hit.point, normal: hit.normal }
    }
}

impl Touch {
    pub(crate) fn new(touch: breakout_core::Touch, owners: &Owners) -> Self {
        Self { body: owners.party(touch.body), point: touch.point, normal: touch.normal }
    }
}

/// Each query works as the [core's](breakout_core::World) of the same name does, and keeps its order and its ties.
impl PhysicsWorld {
    /// The first thing that the ray from `from` to `from + by` hits.
    pub fn cast_ray(
        &self,
        from: Vec2,
        by: Vec2,
        filter: SpatialQueryFilter,
    ) -> Result<Option<CastHit>, PhysicsError> {
        let hit = filter.run(&self.owners, |filter| self.core.cast_ray(from, by, filter))?;
        Ok(hit.map(|hit| CastHit::new(hit, &self.owners)))
    }

    /// The first thing that `shape` would touch while approaching, if it moved from `from` by `by`.
    pub fn cast_shape(
        &self,
        shape: &Shape,
        from: Vec2,
        by: Vec2,
        filter: SpatialQueryFilter,
    ) -> Result<Option<CastHit>, PhysicsError> {
        let hit = filter.run(&self.owners, |filter| self.core.cast_shape(shape, from, by, filter))?;
        Ok(hit.map(|hit| CastHit::new(hit, &self.owners)))
    }

    /// All that a ray hits, nearest first.
    pub fn cast_ray_all(
        &self,
        from: Vec2,
        by: Vec2,
        filter: SpatialQueryFilter,
    ) -> Result<Vec<CastHit>, PhysicsError> {
        self.list(filter, CastHit::new, |filter, hits| self.core.cast_ray_all(from, by, filter, hits))
    }

    /// All that `shape` would touch if nothing stopped it, nearest first.
    pub fn cast_shape_all(
        &self,
        shape: &Shape,
        from: Vec2,
        by: Vec2,
        filter: SpatialQueryFilter,
    ) -> Result<Vec<CastHit>, PhysicsError> {
        self.list(filter, CastHit::new, |filter, hits| {
            self.core.cast_shape_all(shape, from, by, filter, hits)
        })
    }

    /// All that holds `point`, inside or on its edge.
    pub fn overlap_point(&self, point: Vec2, filter: SpatialQueryFilter) -> Result<Vec<Party>, PhysicsError> {
        self.list(filter, name, |filter, found| self.core.overlap_point(point, filter, found))
    }

    /// All that overlaps `area`. Touching is not overlapping.
    pub fn overlap_aabb(&self, area: Rect, filter: SpatialQueryFilter) -> Result<Vec<Party>, PhysicsError> {
        self.list(filter, name, |filter, found| {
            self.core.overlap_aabb(Aabb::new(area.min, area.max), filter, found)
        })
    }

    /// All that overlaps `shape`, placed at `at`. Touching is not overlapping.
    pub fn overlap_shape(
        &self,
        shape: &Shape,
        at: Vec2,
        filter: SpatialQueryFilter,
    ) -> Result<Vec<Party>, PhysicsError> {
        self.list(filter, name, |filter, found| self.core.overlap_shape(shape, at, filter, found))
    }

    /// The body whose surface is nearest to `point`, if one is within `max_distance`.
    pub fn nearest(
        &self,
        point: Vec2,
        max_distance: f32,
        filter: SpatialQueryFilter,
    ) -> Result<Option<Nearest>, PhysicsError> {
        let found = filter.run(&self.owners, |filter| self.core.nearest(point, max_distance, filter))?;
        Ok(found.map(|breakout_core::Nearest { body, distance, point, normal, .. }| Nearest {
            body: self.owners.party(body),
            distance,
            point,
            normal,
        }))
    }

    /// All that an entity's body touches or overlaps now.
    pub fn touching(&self, entity: Entity, filter: SpatialQueryFilter) -> Result<Vec<Touch>, PhysicsError> {
        let of =
            |id| self.list(filter, Touch::new, |filter, touches| self.core.touching(id, filter, touches));
        let mut touches = of(self.id(entity)?)?;
        for tile in
            self.table.row(entity).into_iter().flat_map(|row| self.table.records[row].body.tile_bodies())
        {
            touches.extend(of(tile)?);
        }
        Ok(touches)
    }

    /// The ropes that the segment from `from` to `from + by` crosses, nearest first, so that a game can cut them.
    pub fn cast_ropes(&self, from: Vec2, by: Vec2) -> Result<Vec<RopeHit>, PhysicsError> {
        let mut hits = Vec::new();
        self.core.cast_ropes(from, by, &mut hits)?;
        let named = |breakout_core::RopeHit { joint, fraction, point, .. }| {
            Some(RopeHit { joint: self.entity_of_joint(joint)?, fraction, point })
        };
        Ok(hits.into_iter().filter_map(named).collect())
    }

    fn list<Found, Named>(
        &self,
        filter: SpatialQueryFilter,
        name: fn(Found, &Owners) -> Named,
        query: impl FnOnce(Filter<'_>, &mut Vec<Found>) -> breakout_core::Result<()>,
    ) -> Result<Vec<Named>, PhysicsError> {
        let mut found = Vec::new();
        filter.run(&self.owners, |filter| query(filter, &mut found))?;
        Ok(found.into_iter().map(|each| name(each, &self.owners)).collect())
    }
}

fn name(party: breakout_core::Party, owners: &Owners) -> Party {
    owners.party(party)
}
