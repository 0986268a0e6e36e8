//! Makes one sensor of the pooled tiles of a map that is [in parts](super::TileParts), as the core does for a grid.

use std::collections::BTreeMap;

use bevy_math::UVec2;
use breakout_core::BodyId;

use super::owners::Owners;
use crate::party::Party;

/// A map and its tiles' user data, and a body in them.
pub(super) type Swimmer = (BodyId, u64, BodyId, Option<[u32; 2]>);

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Stay {
    tiles: u32,
    /// The tile that the entry named, which the exit names too.
    first: (BodyId, Option<UVec2>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pools(pub(super) BTreeMap<Swimmer, Stay>);

impl Pools {
    /// The sensor to report, unless the body is in the pool already.
    pub fn enter(&mut self, sensor: Party, body: Party, owners: &Owners) -> Option<Party> {
        let Some(swimmer) = swimmer(sensor, body, owners) else { return Some(sensor) };
        let stay = self.0.entry(swimmer).or_insert(Stay { tiles: 0, first: (sensor.id, sensor.cell) });
        stay.tiles = stay.tiles.saturating_add(1);
        (stay.tiles == 1).then_some(sensor)
    }

    /// The sensor to report, unless the body is still in the pool.
    pub fn leave(&mut self, sensor: Party, body: Party, owners: &Owners) -> Option<Party> {
        let Some(swimmer) = swimmer(sensor, body, owners) else { return Some(sensor) };
        let stay = self.0.get_mut(&swimmer)?;
        if stay.tiles > 1 {
            stay.tiles -= 1;
            return None;
        }
        self.0.remove(&swimmer).map(|Stay { first: (id, cell), .. }| Party { id, cell, ..sensor })
    }
}

fn swimmer(sensor: Party, body: Party, owners: &Owners) -> Option<Swimmer> {
    let names = owners.get(sensor.id).filter(|names| names.tile.is_some_and(|tile| tile.is_pooled))?;
    Some((names.anchor?, sensor.user_data, body.id, body.cell.map(Into::into)))
}
