//! The core's character mover, by entity.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;
use bevy_time::Time;
use breakout_core::{Character, Shape};

use crate::clock::{Physics, scaled};
use crate::error::PhysicsError;
use crate::events::Hit;
use crate::filter::SpatialQueryFilter;
use crate::party::Party;
use crate::query::Touch;
use crate::report::hit_of;
use crate::step::Step;
use crate::world::{Owners, PhysicsWorld};

/// Moves the entities that have a [`CharacterController`](crate::CharacterController).
///
/// Move each one once a step, from a system in [`MoveCharacters`](crate::PhysicsSystems::MoveCharacters). The platforms have
/// moved by then, and the character's `Transform` follows in the same step. A character with
/// [`RigidBodyDisabled`](crate::RigidBodyDisabled) stays where it is, and its move returns no velocity.
#[derive(SystemParam)]
pub struct MoveAndSlide<'w> {
    physics: ResMut<'w, PhysicsWorld>,
    step: Res<'w, Step>,
    clock: Res<'w, Time<Physics>>,
    time: Res<'w, Time>,
}

/// What came of one move of a character. Normals point toward the character.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// The velocity to go on with: the one given, less what was stopped. On a floor it is level, and relative to that floor.
    pub velocity: Vec2,
    /// What it stands on at the end of the move.
    pub floor: Option<Touch>,
    /// The last wall or steep slope that it ran into. Top-down, every surface is a wall.
    pub wall: Option<Touch>,
    /// The last ceiling that it ran into.
    pub ceiling: Option<Touch>,
    /// What has pressed it against something firm, and now overlaps it.
    pub crushed_by: Option<Party>,
    /// The moving floor that it rides or, top-down, the platform that it is over.
    pub carried_by: Option<Party>,
    /// The velocity of what carries it, per second.
    pub floor_velocity: Vec2,
    /// What the blows of dynamic bodies added to the velocity that was given.
    pub knockback: Vec2,
}

impl Movement {
    fn new(movement: breakout_core::Movement, owners: &Owners) -> Self {
        let (touch, party) = (|touch| Touch::new(touch, owners), |party| owners.party(party));
        Self {
            velocity: movement.velocity,
            floor: movement.floor.map(touch),
            wall: movement.wall.map(touch),
            ceiling: movement.ceiling.map(touch),
            crushed_by: movement.crushed_by.map(party),
            carried_by: movement.carried_by.map(party),
            floor_velocity: movement.floor_velocity,
            knockback: movement.knockback,
        }
    }
}

impl MoveAndSlide<'_> {
    /// [Moves](Character::move_and_slide) a character at `velocity` for this step's time, sliding along what it meets.
    pub fn move_and_slide(&mut self, entity: Entity, velocity: Vec2) -> Result<Movement, PhysicsError> {
        let dt = self.step_length();
        let Some((character, core, owners)) = self.parts(entity)? else { return Ok(Default::default()) };
        Ok(Movement::new(character.move_and_slide(core, velocity, dt)?, owners))
    }

    /// The same, but it goes through the solids that `filter` does not see. It also returns all that it ran into, in order,
    /// with itself as `a`.
    pub fn move_and_slide_with(
        &mut self,
        entity: Entity,
        velocity: Vec2,
        filter: SpatialQueryFilter,
    ) -> Result<(Movement, Vec<Hit>), PhysicsError> {
        let (dt, mut hits) = (self.step_length(), Vec::new());
        let Some((character, core, owners)) = self.parts(entity)? else { return Ok(Default::default()) };
        let movement = filter
            .run(owners, |filter| character.move_and_slide_with(core, velocity, dt, filter, &mut hits))?;
        Ok((Movement::new(movement, owners), hits.into_iter().map(|hit| hit_of(hit, owners)).collect()))
    }

    /// Puts a character on the floor that is at most `distance` below, and returns that floor.
    pub fn snap_to_floor(&mut self, entity: Entity, distance: f32) -> Result<Option<Touch>, PhysicsError> {
        let Some((character, core, owners)) = self.parts(entity)? else { return Ok(None) };
        Ok(character.snap_to_floor(core, distance)?.map(|floor| Touch::new(floor, owners)))
    }

    /// Makes a character's next move drop through the one-way platform that it stands on, if it stands on one.
    pub fn drop_through(&mut self, entity: Entity) -> Result<(), PhysicsError> {
        if let Some((character, ..)) = self.parts(entity)? {
            character.drop_through();
        }
        Ok(())
    }

    /// Whether an entity is a character whose last move ended on a floor.
    pub fn is_on_floor(&self, entity: Entity) -> bool {
        self.character(entity).is_ok_and(Character::is_on_floor)
    }

    /// Whether a character [would have room](Character::fits) with this shape at this point of the world, as for standing up.
    pub fn fits(&self, entity: Entity, shape: &Shape, at: Vec2) -> Result<bool, PhysicsError> {
        Ok(self.character(entity)?.fits(self.physics.core(), shape, at)?)
    }

    /// The world, for queries. One system cannot have both this parameter and a [`SpatialQuery`](crate::SpatialQuery).
    pub fn world(&self) -> &PhysicsWorld {
        &self.physics
    }

    /// Within a step, that step's length, and elsewhere what passes on the physics' clock in this schedule.
    fn step_length(&self) -> f32 {
        self.step.length.unwrap_or_else(|| scaled(&self.clock, &self.time).as_secs_f32())
    }

    fn row(&self, entity: Entity) -> Result<usize, PhysicsError> {
        self.physics.id(entity).ok().and(self.physics.table.row(entity)).ok_or(PhysicsError::NoBody(entity))
    }

    fn character(&self, entity: Entity) -> Result<&Character, PhysicsError> {
        self.physics.table.records[self.row(entity)?]
            .body
            .character
            .as_deref()
            .ok_or(PhysicsError::NoCharacter(entity))
    }

    /// What a move needs, unless the character is disabled.
    fn parts(&mut self, entity: Entity) -> Result<Option<Parts<'_>>, PhysicsError> {
        let (row, physics) = (self.row(entity)?, &mut *self.physics);
        physics.remove_leavers();
        (physics.before_pause, physics.local.has_moved_characters) = (None, true);
        let record = &mut physics.table.records[row].body;
        let character = record.character.as_deref_mut().ok_or(PhysicsError::NoCharacter(entity))?;
        Ok((!record.is_frozen).then_some((character, &mut physics.core, &physics.owners)))
    }
}

type Parts<'a> = (&'a mut Character, &'a mut breakout_core::World, &'a Owners);
