//! Which entity each of the core's handles stands for.

use bevy_ecs::entity::{Entity, EntityMapper, MapEntities};
use bevy_math::UVec2;
use bevy_platform::collections::HashMap;
use breakout_core::{BodyId, JointId};

use crate::party::Party;

/// Entities stay out of the bodies' user data: a tile has its own, and a world's checksum would follow Bevy's numbering.
#[derive(Clone, Debug, Default)]
pub(crate) struct Owners {
    pub(super) bodies: HashMap<BodyId, Names>,
    pub(super) joints: HashMap<JointId, Entity>,
    /// Bodies that are gone, which the next step's exits and partings may still name.
    pub(super) retired: Vec<BodyId>,
    /// Whether the core still has a body that [is leaving](Names::is_leaving).
    pub(super) has_leavers: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, MapEntities)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Names {
    #[entities]
    pub entity: Entity,
    #[entities]
    pub owner: Entity,
    /// The body that it cannot be without.
    pub anchor: Option<BodyId>,
    /// For a mirrored tile map, the column that is the first in the core.
    pub last_column: Option<u32>,
    /// Which tile it is, of a map that is in parts.
    pub tile: Option<TileName>,
    /// Whether its entity was despawned or disabled since the last step.
    pub is_leaving: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct TileName {
    pub cell: [u32; 2],
    pub is_pooled: bool,
}

impl Owners {
    pub fn name(&mut self, id: BodyId, names: Names) {
        self.bodies.insert(id, names);
    }

    pub fn get(&self, id: BodyId) -> Option<&Names> {
        self.bodies.get(&id)
    }

    pub fn of_joint(&self, id: JointId) -> Option<Entity> {
        self.joints.get(&id).copied()
    }

    /// Whether queries must pass over a body.
    pub fn hides(&self, id: BodyId) -> bool {
        self.has_leavers && self.lineage(id).any(|names| names.is_leaving)
    }

    pub fn hangs_from(&self, id: BodyId, above: BodyId) -> bool {
        self.lineage(id).any(|names| names.anchor == Some(above))
    }

    /// It has an end even if a stored world holds a circle.
    fn lineage(&self, id: BodyId) -> impl Iterator<Item = &Names> {
        std::iter::successors(self.get(id), |names| self.get(names.anchor?)).take(self.bodies.len())
    }

    pub fn hides_any(&self) -> bool {
        self.has_leavers
    }

    pub(super) fn forget_retired(&mut self) {
        for id in self.retired.drain(..) {
            self.bodies.remove(&id);
        }
    }

    pub fn party(&self, party: breakout_core::Party) -> Party {
        let names = self.get(party.id);
        let [entity, owner] = names.map_or([Entity::PLACEHOLDER; 2], |names| [names.entity, names.owner]);
        let last_column = names.and_then(|names| names.last_column);
        let cell = |[column, row]: [u32; 2]| {
            UVec2::new(last_column.map_or(column, |last| last.saturating_sub(column)), row)
        };
        let cell = party.cell.or_else(|| Some(names?.tile?.cell)).map(cell);
        let cell = cell.or(party.segment().map(|segment| UVec2::new(segment, 0)));
        Party { entity, owner, cell, user_data: party.user_data, id: party.id }
    }
}

impl MapEntities for Owners {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        self.bodies.values_mut().for_each(|names| names.map_entities(mapper));
        self.joints.values_mut().for_each(|entity| entity.map_entities(mapper));
    }
}
