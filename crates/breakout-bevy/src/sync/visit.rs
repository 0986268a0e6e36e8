//! All that is at hand while one entity's body is made to match its components.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::{Mat2, Vec2};
use bevy_transform::components::Transform;
use breakout_core::{BodyId, Kind};

use super::settings::{Settings, Surface};
use crate::components::*;
use crate::frame::Frame;
use crate::hierarchy::Place;
use crate::world::{BodyRecord, Motion, PhysicsWorld};

#[derive(QueryData)]
pub(super) struct Entry {
    pub transform: &'static Transform,
    pub rigid_body: Option<&'static RigidBody>,
    pub collider: Option<&'static Collider>,
    pub tiles: Option<&'static TileCollider>,
    pub controller: Option<&'static CharacterController>,
    pub velocity: Option<&'static LinearVelocity>,
    pub spin: Option<&'static AngularVelocity>,
    pub settings: Settings,
    pub has_tether: Has<Tether>,
    pub has_ignores: Has<Ignores>,
    pub has_move_to: Has<MoveTo>,
    pub has_turn_to: Has<TurnTo>,
    pub teleports: Has<Teleports>,
}

/// The bodies that a child collider belongs to.
#[derive(Clone, Copy)]
pub(super) struct Support {
    pub anchor: BodyId,
    /// The anchor's [pivot](BodyRecord::pivot).
    pub pivot: Vec2,
    pub owner: BodyId,
    pub owner_row: usize,
}

pub(super) struct Visit<'a> {
    pub world: &'a World,
    pub entity: EntityRef<'a>,
    pub entry: &'a EntryItem<'a, 'a>,
    pub physics: &'a mut PhysicsWorld,
    pub row: usize,
    pub place: Place,
    pub support: Option<Support>,
    pub surface: Surface,
    /// Its `Transform` within its place's frame.
    pub frame: Frame,
    pub will_move: bool,
    /// Whether its `TileCollider` is to be a body for each tile, and not the core's grid.
    pub is_in_parts: bool,
    /// Whether its `Transform` is to get the values of its record again.
    pub puts_back: bool,
}

impl<'a> Visit<'a> {
    /// Its tiles, if they are to be the core's grid.
    pub fn grid(&self) -> Option<&'a TileCollider> {
        self.entry.tiles.filter(|_| !self.is_in_parts)
    }

    pub fn motion(&mut self) -> &mut Motion {
        &mut self.physics.table.motions[self.row]
    }

    pub fn record(&mut self) -> &mut BodyRecord {
        &mut self.physics.table.records[self.row].body
    }

    /// What it is attached to, or is towed by.
    pub fn carrier(&self) -> Option<Support> {
        self.support.filter(|_| self.place.is_carried())
    }

    /// Its kind while it is not carried.
    pub fn kind(&self) -> Kind {
        self.entry.rigid_body.filter(|_| !self.surface.is_frozen).map_or(Kind::Fixed, |body| body.kind())
    }

    pub fn is_character(&self) -> bool {
        self.entry.controller.is_some() && self.entry.rigid_body == Some(&RigidBody::Kinematic)
    }

    /// With a scale of 0, nothing of it is drawn.
    pub fn has_size(&self) -> bool {
        self.frame.linear != Mat2::ZERO
    }
}
