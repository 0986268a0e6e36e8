//! Makes the core's grid of tiles match its entity.

use std::f32::consts::PI;
use std::sync::Arc;

use bevy_math::{Vec2, vec2};
use breakout_core::{BodyId, Kind};

use super::visit::Visit;
use crate::components::{RigidBody, or_default};
use crate::fault::Fault;
use crate::frame::{rotation, tidied, turned};
use crate::shapes::{TileGrid, TileStyle};
use crate::world::Source;

impl Visit<'_> {
    /// Its scale along the world's axes, where a half turn is a mirroring along both.
    pub(super) fn tile_scale(&self) -> Result<Vec2, Fault> {
        let leader = self.carrier().and_then(|support| self.physics.core.body(support.owner).ok());
        let angle = self.frame.angle + leader.map_or(0.0, |leader| leader.angle());
        let linear = match angle {
            0.0 => self.frame.linear,
            _ if (angle.abs() - PI).abs() < 1e-6 => -self.frame.linear,
            _ => tidied(rotation(angle) * self.frame.linear),
        };
        match linear.to_cols_array() {
            [x, 0.0, 0.0, y] => Ok(vec2(x, y)),
            _ => Err(Fault::Mismatch("a TileCollider of more than 1,024 tiles cannot be turned or sheared")),
        }
    }

    /// Whether contacts would move it. A sensor on a dynamic body only follows that.
    pub(super) fn is_dynamic_map(&self) -> bool {
        let owner = self.place.part.and_then(|part| self.world.get::<RigidBody>(part.owner));
        self.entry.rigid_body == Some(&RigidBody::Dynamic)
            || (owner == Some(&RigidBody::Dynamic) && !self.entry.settings.is_sensor)
    }

    pub(super) fn tile_style(&self) -> Result<TileStyle, Fault> {
        Err(Fault::Mismatch(match () {
            () if self.entry.collider.is_some() => "a TileCollider cannot share its entity with a Collider",
            () if self.is_dynamic_map() => {
                "a TileCollider of more than 1,024 tiles needs a static or kinematic RigidBody"
            }
            () => {
                let is_kinematic = self.kind() == Kind::Kinematic || self.carrier().is_some();
                return Ok(TileStyle { is_kinematic, ..self.tile_material(self.tile_scale()?)? });
            }
        }))
    }

    /// All of its style but its kind.
    pub(super) fn tile_material(&self, scale: Vec2) -> Result<TileStyle, Fault> {
        let (settings, surface) = (&self.entry.settings, self.surface);
        if settings.one_way.is_some_and(|way| !(way.x == 0.0 && way.y > 0.0)) {
            return Err(Fault::Mismatch("the OneWay of a TileCollider must point up"));
        }
        let (is_flat, layers) = (scale.x == 0.0 || scale.y == 0.0, or_default(settings.layers));
        let scale = if is_flat { Vec2::ONE } else { scale };
        Ok(TileStyle {
            scale,
            is_kinematic: false,
            is_sensor: settings.is_sensor,
            is_one_way: settings.one_way.is_some(),
            restitution: (surface.restitution.coefficient, surface.restitution.combine_rule.into()),
            friction: (surface.friction.coefficient, surface.friction.combine_rule.into()),
            // A tile's runs its top to the right.
            surface_speed: 0.0 - surface.speed * scale.x.signum(),
            layers: [layers.memberships, layers.filters],
            user_data: or_default(settings.user_data).0,
            clears: [is_flat || settings.is_collider_disabled, surface.is_frozen],
        })
    }

    pub(super) fn replace_with_map(&mut self) -> Result<(), Fault> {
        let Some(tiles) = self.entry.tiles else { return Ok(()) };
        let (style, carrier) = (self.tile_style()?, self.carrier());
        let origin = match carrier {
            Some(support) => {
                let leader = self.physics.core.body(support.owner)?;
                leader.position() + turned(self.frame.origin - support.pivot, leader.angle())
            }
            None => self.frame.origin,
        };
        let id = self.physics.core.add_map(style.map(&tiles.0, origin)?)?;
        self.take_body(id, Source::Tiles(Arc::new(TileGrid::new(tiles.0.map.clone())), Box::new(style)));
        self.record().pivot = tiles.0.center() * style.scale;
        self.accept_place(true);
        if let Some(support) = carrier {
            self.tow(id, support);
        }
        self.set_tiles(id)
    }

    /// Sets every cell that it can, and returns the first fault.
    pub(super) fn set_tiles(&mut self, id: BodyId) -> Result<(), Fault> {
        let mut result = self.tile_style().map(drop);
        let source = &mut self.physics.table.records[self.row].body.source;
        let (Some(tiles), Source::Tiles(known, style)) = (self.entry.tiles, source) else { return result };
        if !Arc::ptr_eq(known, &tiles.0) {
            for cell in tiles.0.changed_since(known) {
                let set = |compound: Vec<_>| {
                    Ok(self.physics.core.set_compound(id, style.cell(known, cell), &compound)?)
                };
                result = result.and(style.compound(known, &tiles.0.changes[&cell]).and_then(set));
            }
            *known = tiles.0.clone();
        }
        result
    }
}
