use std::fmt;

use bevy_ecs::entity::Entity;
use breakout_core::Filter;

use crate::components::RigidBody;
use crate::party::Party;
use crate::world::Owners;

/// Which bodies a query or a character's move sees. By default it sees every solid, and no sensor.
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct SpatialQueryFilter<'a> {
    core: Filter<'static>,
    excluded: &'a [Entity],
    predicate: Option<&'a (dyn Fn(Party) -> bool + Sync)>,
}

impl<'a> SpatialQueryFilter<'a> {
    /// Sees only bodies that are on one of these layers. Their own filters do not matter.
    pub fn with_mask(self, mask: u32) -> Self {
        Self { core: self.core.mask(mask), ..self }
    }

    /// Does not see these entities. A cast that starts inside a body hits it, so exclude the one that you cast from.
    /// As in Avian, a child with a collider must be named too.
    pub fn with_excluded_entities(self, excluded: &'a [Entity]) -> Self {
        Self { excluded, ..self }
    }

    /// Whether it sees sensors too.
    pub fn with_sensors(self, sees: bool) -> Self {
        Self { core: self.core.sensors(sees), ..self }
    }

    /// Whether it sees solids.
    pub fn with_solids(self, sees: bool) -> Self {
        Self { core: self.core.solids(sees), ..self }
    }

    /// Whether it sees one-way solids.
    pub fn with_one_way(self, sees: bool) -> Self {
        Self { core: self.core.one_way(sees), ..self }
    }

    /// Whether a cast hits what it starts inside.
    pub fn with_hits_from_inside(self, hits: bool) -> Self {
        Self { core: self.core.from_inside(hits), ..self }
    }

    /// Sees only bodies of these kinds.
    pub fn with_kinds(self, kinds: &[RigidBody]) -> Self {
        let kinds: Vec<_> = kinds.iter().map(|body| body.kind()).collect();
        Self { core: self.core.kinds(&kinds), ..self }
    }

    /// Sees only what passes this test. It may be asked about any body near the query, in any order and more than once.
    pub fn with_predicate(self, predicate: &'a (dyn Fn(Party) -> bool + Sync)) -> Self {
        Self { predicate: Some(predicate), ..self }
    }

    /// Runs a query with the core's form of this filter.
    pub(crate) fn run<T>(&self, owners: &Owners, query: impl FnOnce(Filter<'_>) -> T) -> T {
        if self.excluded.is_empty() && self.predicate.is_none() && !owners.hides_any() {
            return query(self.core);
        }
        let test = |party| {
            let party = owners.party(party);
            !owners.hides(party.id)
                && !self.excluded.contains(&party.entity)
                && self.predicate.is_none_or(|passes| passes(party))
        };
        query(self.core.test(&test))
    }
}

impl fmt::Debug for SpatialQueryFilter<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("SpatialQueryFilter");
        fields.field("core", &self.core).field("excluded", &self.excluded).finish_non_exhaustive()
    }
}
