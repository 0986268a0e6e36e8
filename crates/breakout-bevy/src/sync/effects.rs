//! Warns of components that can have no effect where they are.

use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;

use super::joints::blueprints;
use crate::components::list::{Need, for_all_components};
use crate::components::*;
use crate::fault::Fault;
use crate::hierarchy::Place;
use crate::warnings::Warnings;

/// Each component, its name and its need.
#[derive(Resource)]
pub(super) struct Rules(Vec<(ComponentId, &'static str, Need)>);

impl FromWorld for Rules {
    fn from_world(world: &mut World) -> Self {
        macro_rules! rules {
            ($($name:ident: $reach:ident, $need:ident;)*) => {
                [$((world.register_component::<$name>(), stringify!($name), Need::$need)),*]
            };
        }
        let rules = for_all_components!(rules);
        assert!(rules.len() <= u64::BITS as usize, "a record has a bit for each rule");
        Self(rules.into())
    }
}

impl Rules {
    /// `effective` has a bit for each rule that the entity has ever met.
    pub fn check(&self, entity: EntityRef, place: &Place, effective: &mut u64, warnings: &mut Warnings) {
        let present = self.0.iter().enumerate().filter(|(_, (id, ..))| entity.contains_id(*id));
        for (index, &(_, component, need)) in present {
            if *effective & 1 << index == 0 && !is_idle(entity, need) {
                match lack(entity, place, need) {
                    Some(needed) => {
                        _ = warnings.check(entity.id(), Err(Fault::NoEffect { component, needed }))
                    }
                    None => *effective |= 1 << index,
                }
            }
        }
    }
}

/// Every `RigidBody` has velocities, so one of zero says nothing.
fn is_idle(entity: EntityRef, need: Need) -> bool {
    match need {
        Need::Velocity => or_default::<LinearVelocity>(entity.get()).0 == Vec2::ZERO,
        Need::Spin => or_default::<AngularVelocity>(entity.get()).0 == 0.0,
        _ => false,
    }
}

/// What a component needs, unless its entity has that.
fn lack(entity: EntityRef, place: &Place, need: Need) -> Option<&'static str> {
    let kind = entity.get::<RigidBody>().copied();
    let (has_shape, has_tiles) = (entity.contains::<Collider>(), entity.contains::<TileCollider>());
    let (has_collider, is_sensor) = (has_shape || has_tiles, entity.contains::<Sensor>());
    let (is_dynamic, is_kinematic) = (kind == Some(RigidBody::Dynamic), kind == Some(RigidBody::Kinematic));
    let (moves, is_character) =
        (is_dynamic || is_kinematic, is_kinematic && entity.contains::<CharacterController>());
    let is_carried = has_collider && place.is_carried();
    let (is_met, needed) = match need {
        Need::Nothing => return None,
        Need::Body => (kind.is_some() || has_collider, "a RigidBody or a collider on the same entity"),
        Need::RigidBody => (kind.is_some(), "a RigidBody on the same entity"),
        Need::Collider => (has_collider, "a Collider or a TileCollider on the same entity"),
        Need::Shape => (has_shape, "a Collider on the same entity"),
        Need::Solid => (has_collider && !is_sensor, "a collider that is no Sensor on the same entity"),
        Need::SolidShape => (
            has_shape && !is_sensor,
            "a Collider that is no Sensor on the same entity, which is what gets hit",
        ),
        Need::Surface => (
            (has_collider && !is_sensor) || ((kind.is_some() || has_tiles) && has_children(entity)),
            "a collider that is no Sensor, or a RigidBody with child colliders",
        ),
        Need::Mover => (moves && !is_character, "a dynamic or kinematic RigidBody that is no character"),
        Need::Velocity => (
            is_dynamic || (is_kinematic && !entity.contains::<MoveTo>()),
            "a dynamic RigidBody, or a kinematic one with no MoveTo",
        ),
        Need::Spin => (
            (moves || is_carried)
                && !entity.contains::<TurnTo>()
                && entity.get::<TileCollider>().is_none_or(|tiles| tiles.0.fits_in_parts()),
            "a dynamic or kinematic RigidBody or its child collider, with no TurnTo and at most 1,024 tiles",
        ),
        Need::Kinematic => (is_kinematic, "a kinematic RigidBody"),
        Need::Dynamic => (is_dynamic, "a dynamic RigidBody on the same entity"),
        Need::Weight => (is_dynamic || is_character, "a dynamic RigidBody or a character on the same entity"),
        Need::Tumbling => (
            is_dynamic && (entity.contains::<Tumbles>() || entity.contains::<Rolling>()),
            "a dynamic RigidBody with Tumbles or Rolling",
        ),
        Need::MovingSensor => {
            (has_shape && is_sensor && (moves || is_carried), "a Collider that is a Sensor and moves")
        }
        Need::HitPoints => (entity.contains::<HitPoints>(), "HitPoints"),
        Need::Root => (
            (kind.is_some() || has_shape) && (is_dynamic || !has_tiles) && place.part.is_none(),
            "a body that is no child collider, and has no TileCollider unless it is dynamic",
        ),
        Need::Joint => (blueprints(entity).next().is_some(), "a joint on the same entity"),
    };
    (!is_met).then_some(needed)
}

fn has_children(entity: EntityRef) -> bool {
    // A level gets its children once its file is read.
    #[cfg(feature = "levels")]
    if entity.contains::<crate::levels::LevelRoot>() {
        return true;
    }
    entity.contains::<Children>()
}
