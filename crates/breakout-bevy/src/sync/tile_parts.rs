//! The core's tile map cannot turn or be dynamic. One that must is a body with no shape, and each tile is attached to that.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::{Mat2, Vec2};
use breakout_core::{Body, BodyId, Tile};

use super::settings::stretched_normal;
use super::visit::Visit;
use crate::components::{AngularVelocity, RigidBody, Rolling, Tumbles, TurnTo, or_default};
use crate::fault::Fault;
use crate::shapes::{handedness, has_own_material, stretch_shape};
use crate::world::{Names, Source, TileName, TileParts};

fn may_spin(entity: EntityRef) -> bool {
    entity.contains::<Tumbles>()
        || entity.contains::<Rolling>()
        || or_default::<AngularVelocity>(entity.get()).0 != 0.0
}

impl Visit<'_> {
    /// A map that is in parts stays so, as a new body would end all of its contacts.
    pub(super) fn needs_tile_parts(&self) -> bool {
        let entry = self.entry;
        let Some(tiles) = entry.tiles.filter(|_| entry.collider.is_none() && entry.controller.is_none())
        else {
            return false;
        };
        match &self.physics.table.records[self.row].body.tile_parts {
            Some(known) => Arc::ptr_eq(&known.grid, &tiles.0) || tiles.0.fits_in_parts(),
            None => {
                (self.is_dynamic_map() || self.tile_scale().is_err() || self.may_be_turned())
                    && tiles.0.fits_in_parts()
            }
        }
    }

    fn may_be_turned(&self) -> bool {
        let turns_itself = self.entry.has_turn_to || may_spin(self.entity);
        let Some((support, part)) = self.carrier().zip(self.place.part) else {
            return turns_itself && self.entry.rigid_body == Some(&RigidBody::Kinematic);
        };
        let owner = self.world.entity(part.owner);
        let target = owner
            .get::<TurnTo>()
            .map(|target| target.0)
            .or_else(|| self.physics.glides.get(&support.owner)?.angle);
        let is_elsewhere =
            |target| self.physics.core.body(support.owner).is_ok_and(|body| body.angle() != target);
        turns_itself || may_spin(owner) || target.is_some_and(is_elsewhere)
    }

    /// Makes anew the parts of the cells that have changed. It makes all that it can, and returns the first fault.
    pub(super) fn set_tile_parts(&mut self, id: BodyId) -> Result<(), Fault> {
        if self.grid().is_some() || !matches!(self.record().source, Source::Shape) {
            return Ok(());
        }
        let (Some(tiles), Some(&names)) = (self.entry.tiles, self.physics.owners.get(id)) else {
            let old = self.record().tile_parts.take();
            old.iter().flat_map(|old| &old.bodies).for_each(|&(_, part)| self.physics.retire(part));
            return Ok(());
        };
        let (grid, style, linear) = (&tiles.0, self.tile_material(Vec2::ONE)?, self.frame.linear);
        let known = self.record().tile_parts.take();
        let is_like = |known: &&TileParts| {
            let first = known.bodies.first().and_then(|&(_, part)| self.physics.owners.get(part));
            (known.style, known.linear) == (style, linear)
                && first.is_none_or(|first| first.owner == names.owner)
                && (Arc::ptr_eq(&known.grid, grid) || grid.follows(&known.grid))
        };
        let changed: Option<BTreeSet<_>> =
            known.as_deref().filter(is_like).map(|known| grid.changed_since(&known.grid).collect());
        let mut bodies = known.map(|known| known.bodies).unwrap_or_default();
        let is_stale = |(cell, _): &mut ([u32; 2], BodyId)| {
            changed.as_ref().is_none_or(|changed| changed.contains(cell))
        };
        bodies.extract_if(.., is_stale).for_each(|(_, part)| self.physics.retire(part));

        let (mut parts, mut result) =
            (Box::new(TileParts { grid: grid.clone(), style, linear, bodies }), Ok(()));
        let is_filled = |&cell: &[u32; 2]| grid.compound(cell) != Some(&[Tile::EMPTY]);
        let cells = changed.unwrap_or_else(|| {
            grid.map.cells().chain(grid.changes.keys().copied()).filter(is_filled).collect()
        });
        for cell in cells {
            for &tile in grid.compound(cell).unwrap_or(&[Tile::EMPTY]) {
                result = result.and(self.add_tile(&mut parts, cell, tile, id, names));
            }
        }
        let record = self.record();
        record.span_of_parts = record.span_of_parts.max((linear * 2.0 * grid.center()).length());
        record.tile_parts = Some(parts);
        result
    }

    fn add_tile(
        &mut self,
        parts: &mut TileParts,
        cell: [u32; 2],
        tile: Tile,
        id: BodyId,
        names: Names,
    ) -> Result<(), Fault> {
        let offset = parts.linear * parts.grid.map.cell_bounds(cell)?.center();
        let Some((body, is_pooled)) = body_of(parts, tile)? else { return Ok(()) };
        let core = &mut self.physics.core;
        // It starts on its map, to wake nothing elsewhere.
        let part = core.add(body.at(core.body(id)?.position()))?;
        let tile_name = Some(TileName { cell, is_pooled });
        self.physics.owners.name(part, Names { anchor: Some(id), tile: tile_name, ..names });
        self.physics.core.attach(part, id, offset, 0.0).inspect_err(|_| self.physics.retire(part))?;
        parts.bodies.push((cell, part));
        if has_own_material(tile) {
            return Err(Fault::NoEffect {
                component: "tiles' own material or layers",
                needed: "a TileCollider that does not turn and is on no dynamic body",
            });
        }
        Ok(())
    }
}

/// The body that a tile amounts to, if any, and whether that is a pooled sensor.
fn body_of(parts: &TileParts, tile: Tile) -> Result<Option<(Body, bool)>, Fault> {
    let (style, linear, tile) = (&parts.style, parts.linear, parts.style.with_material(tile));
    let Some(shape) = parts.grid.shape_of(tile)?.filter(|_| linear != Mat2::ZERO) else { return Ok(None) };
    let [layer, mask] = [0, 1].map(|index| if style.clears[index] { 0 } else { style.layers[index] });
    let body = Body::kinematic(stretch_shape(&shape, linear))
        .sensor(tile.is_sensor())
        .restitution(style.restitution.0)
        .restitution_combine(style.restitution.1)
        .friction(style.friction.0)
        .friction_combine(style.friction.1)
        .surface_speed(0.0 - style.surface_speed * handedness(linear))
        .layer(layer)
        .mask(mask)
        .user_data(parts.grid.user_data_of(tile)?);
    let body = if tile.is_one_way() { body.one_way(stretched_normal(Vec2::Y, linear)) } else { body };
    Ok(Some((body, tile.is_sensor() && tile == tile.pooled(true))))
}
