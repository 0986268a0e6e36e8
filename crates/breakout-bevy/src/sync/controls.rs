//! The components that name another body. They are looked at in every step, once all bodies are there.

use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;
use breakout_core::BodyId;

use crate::components::{Ignores, Tether};
use crate::fault::Fault;
use crate::link::Link;
use crate::warnings::Warnings;
use crate::world::{PhysicsWorld, Source};

pub(super) trait Control: Component {
    /// What to say if the entity that it names is no body.
    const NO_BODY: &str;

    fn other(&self) -> Option<Entity>;

    fn apply(&self, physics: &mut PhysicsWorld, row: usize, id: BodyId) -> breakout_core::Result<()>;
}

pub(super) fn apply_controls<C: Control>(
    controlled: Query<(Entity, &Link, &C)>,
    entities: &Entities,
    mut physics: ResMut<PhysicsWorld>,
    mut warnings: ResMut<Warnings>,
) {
    for (row, id, control) in physics
        .table
        .bodies_in_order(controlled.iter().map(|(entity, link, control)| (entity, link.row, control)))
    {
        let entity = physics.table.motions[row].entity;
        warnings.check(entity, control.apply(&mut physics, row, id));
        if control.other().is_some_and(|other| is_no_body(other, &physics, entities)) {
            warnings.check(entity, Err(Fault::Mismatch(C::NO_BODY)));
        }
    }
}

/// Whether to name an entity is a mistake. One that is despawned, disabled or broken is an ordinary part of a game.
pub(super) fn is_no_body(entity: Entity, physics: &PhysicsWorld, entities: &Entities) -> bool {
    physics.table.row(entity).is_none()
        && (entity == Entity::PLACEHOLDER || entities.contains_spawned(entity))
}

/// An entity's body, if a joint can hold it.
pub(super) fn joinable(physics: &PhysicsWorld, entity: Entity) -> Option<BodyId> {
    physics
        .id(entity)
        .ok()
        .filter(|_| physics.table.row(entity).is_some_and(|row| !physics.table.records[row].body.is_frozen))
}

impl Control for Tether {
    const NO_BODY: &str = "its Tether names an entity that has no RigidBody or collider";

    fn other(&self) -> Option<Entity> {
        self.body
    }

    fn apply(&self, physics: &mut PhysicsWorld, row: usize, id: BodyId) -> breakout_core::Result<()> {
        if physics.table.records[row].body.is_frozen {
            return Ok(());
        }
        let rope = match self.body {
            Some(other) => {
                joinable(physics, other).map(|other| breakout_core::Tether::to_body(other, self.length))
            }
            None => Some(breakout_core::Tether::to_point(self.point, self.length)),
        };
        physics.core.set_tether(id, rope)
    }
}

impl Control for Ignores {
    const NO_BODY: &str = "its Ignores names an entity that has no RigidBody or collider";

    fn other(&self) -> Option<Entity> {
        Some(self.0)
    }

    fn apply(&self, physics: &mut PhysicsWorld, row: usize, id: BodyId) -> breakout_core::Result<()> {
        let (other, is_part) =
            (physics.id(self.0).ok(), physics.owners.get(id).is_some_and(|names| names.anchor.is_some()));
        let record = &mut physics.table.records[row].body;
        // The bullets of a shooter that is gone still ignore each other.
        let is_known =
            record.ignored.is_some_and(|known| known.0 == self.0 && (other.is_none() || other == known.1));
        if is_known || is_part || matches!(record.source, Source::Tiles(..)) {
            return Ok(());
        }
        record.ignored = Some((self.0, other));
        physics.core.edit(id, |body| body.ignores(other))
    }
}
