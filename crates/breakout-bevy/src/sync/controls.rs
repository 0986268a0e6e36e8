//! The components that name a target or another body. They are looked at in every step, once all bodies are there.

use bevy_ecs::prelude::*;
use breakout_core::{BodyId, Error};

use super::link::Link;
use crate::components::{Ignores, MoveTo, Tether, TurnTo};
use crate::warnings::Warnings;
use crate::world::PhysicsWorld;

/// A component that acts on its entity's body.
pub(crate) trait Control: Component {
    fn apply(&self, physics: &mut PhysicsWorld, entity: Entity, id: BodyId, link: &Link)
    -> Result<(), Error>;
}

pub(crate) fn apply_controls<C: Control>(
    controlled: Query<(Entity, &Link, &C)>,
    mut physics: ResMut<PhysicsWorld>,
    mut warnings: Warnings,
    mut turns: Local<Vec<(u64, Entity)>>,
) {
    turns.extend(controlled.iter().map(|(entity, link, _)| (link.order, entity)));
    turns.sort_unstable();
    for (_, entity) in turns.drain(..) {
        if let Ok((_, link, control)) = controlled.get(entity)
            && let Some(id) = link.id.filter(|&id| physics.core.contains(id))
        {
            warnings.check(entity, control.apply(&mut physics, entity, id, link));
        }
    }
}

impl Control for MoveTo {
    fn apply(&self, physics: &mut PhysicsWorld, _: Entity, id: BodyId, link: &Link) -> Result<(), Error> {
        let (body, target) = (physics.core.body(id)?, self.0 + link.pivot);
        // A target wakes all that rests on the body, even if it is there already.
        if body.position() == target && body.velocity() == bevy_math::Vec2::ZERO {
            return Ok(());
        }
        physics.core.move_to(id, target)
    }
}

impl Control for TurnTo {
    fn apply(&self, physics: &mut PhysicsWorld, _: Entity, id: BodyId, _: &Link) -> Result<(), Error> {
        physics.core.turn_to(id, self.0)
    }
}

impl Control for Tether {
    fn apply(&self, physics: &mut PhysicsWorld, _: Entity, id: BodyId, _: &Link) -> Result<(), Error> {
        let rope = match self.body {
            Some(other) => {
                physics.id(other).ok().map(|other| breakout_core::Tether::to_body(other, self.length))
            }
            None => Some(breakout_core::Tether::to_point(self.point, self.length)),
        };
        physics.core.set_tether(id, rope)
    }
}

impl Control for Ignores {
    fn apply(&self, physics: &mut PhysicsWorld, entity: Entity, id: BodyId, _: &Link) -> Result<(), Error> {
        let other = physics.id(self.0).ok();
        let Some(record) = physics.records.get_mut(&entity) else { return Ok(()) };
        // The bullets of a shooter that is gone still ignore each other.
        if record.ignored.is_some_and(|known| known.0 == self.0 && (other.is_none() || other == known.1)) {
            return Ok(());
        }
        record.ignored = Some((self.0, other));
        physics.core.edit(id, |body| body.ignores(other))
    }
}
