//! What the plugin knows of each entity. All of it is in the [`PhysicsWorld`](crate::PhysicsWorld), so that a clone has it.

use std::sync::Arc;

use bevy_ecs::entity::{Entity, EntityMapper, MapEntities};
use bevy_math::{Mat2, Vec2};
use breakout_core::{BodyId, BodyRef, Character, JointId, World};

use crate::frame::{Frame, turned};
use crate::nudge::History;
use crate::pose::Pose;
use crate::shapes::{Geometry, TileGrid, TileStyle};

/// What every step reads: the values that an entity and its body last agreed on. Where a component differs from them, the game
/// has edited it.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Motion {
    pub entity: Entity,
    /// It means nothing with no role.
    pub id: BodyId,
    pub role: Role,
    /// Whether its pose is its body's, with no frame, tilt or pivot between them.
    pub is_plain: bool,
    /// Whether its `Transform` is ahead of its body, which is gliding there.
    pub is_ahead: bool,
    /// Whether the game has written to its `Transform` while that was interpolated.
    pub is_overwritten: bool,
    /// Whether the last step turned it, so that its [`Turning`] counts.
    pub is_turning: bool,
    pub stepped: Pose,
    pub scale: Vec2,
    /// Its translation before the last step, and as interpolation has left it.
    pub previous: Vec2,
    pub shown: Vec2,
    /// The body's angle that `stepped` shows.
    pub angle: f32,
    pub velocity: Vec2,
    pub spin: f32,
    /// With 0, it has none.
    pub hit_points: u32,
}

/// A rotation before the last step, and as interpolation has left it.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Turning {
    pub previous: [f32; 4],
    pub shown: [f32; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Role {
    None,
    /// Static or disabled, or a part of a body that is static. Those parts are not attached in the core, which limits their number.
    Still,
    /// Kinematic or dynamic, with the velocities of its components.
    Mover,
    Character,
    Attached,
    /// A grid of tiles on a body that moves. The core cannot attach one, so each step moves it along.
    Follower,
}

impl Role {
    /// Whether the step decides its `Transform`.
    #[inline]
    pub fn is_free(self) -> bool {
        matches!(self, Self::Mover | Self::Character)
    }
}

impl Motion {
    pub fn new(entity: Entity) -> Self {
        Self {
            entity,
            id: BodyId::from_bits(u64::MAX),
            role: Role::None,
            is_plain: true,
            is_ahead: false,
            is_overwritten: false,
            is_turning: false,
            stepped: Pose::default(),
            scale: Vec2::ONE,
            previous: Vec2::ZERO,
            shown: Vec2::ZERO,
            angle: 0.0,
            velocity: Vec2::ZERO,
            spin: 0.0,
            hit_points: 0,
        }
    }

    #[inline]
    pub fn body(&self) -> Option<BodyId> {
        (self.role != Role::None).then_some(self.id)
    }

    /// Leaves nothing to interpolate.
    #[inline]
    pub fn settle(&mut self) {
        (self.previous, self.shown) = (self.stepped.translation, self.stepped.translation);
        (self.is_turning, self.is_overwritten) = (false, false);
    }

    #[inline]
    pub fn shown_pose(&self, turning: &Turning) -> Pose {
        Pose {
            translation: self.shown,
            rotation: if self.is_turning { turning.shown } else { self.stepped.rotation },
        }
    }
}

/// What only an edit needs.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Record {
    /// Its place in the order of spawning. Entity numbers and query order depend on all else that a game spawns.
    pub order: u64,
    pub body: BodyRecord,
    pub joint: Option<JointRecord>,
    /// A bit for each sort of component that has had an effect on it, and so gets no warning if it loses that for a while.
    #[cfg_attr(feature = "serialize", serde(skip))]
    pub effective: u64,
}

/// What a body was made from, where the core cannot say.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct BodyRecord {
    pub source: Source,
    /// From its `Transform` to the body that carries it, or else to the world.
    pub frame: Frame,
    /// Whether steps change that frame, as an ancestor is a body that moves.
    pub rides: bool,
    pub is_frozen: bool,
    pub tilt: Option<[f32; 4]>,
    /// The way from the entity's origin to the body's position, which only a grid of tiles has.
    pub pivot: Vec2,
    /// How far across its child colliders have reached.
    pub span_of_parts: f32,
    pub has_spin: bool,
    pub ignored: Option<(Entity, Option<BodyId>)>,
    pub character: Option<Box<Character>>,
    pub history: Option<Box<History>>,
    pub tile_parts: Option<Box<TileParts>>,
}

/// The bodies that stand for the tiles of a map which turns or is dynamic, and what they were made from.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct TileParts {
    #[cfg_attr(feature = "serialize", serde(with = "crate::shared"))]
    pub grid: Arc<TileGrid>,
    pub style: TileStyle,
    pub linear: Mat2,
    /// Each with its cell.
    pub bodies: Vec<([u32; 2], BodyId)>,
}

impl BodyRecord {
    pub fn tile_bodies(&self) -> impl Iterator<Item = BodyId> {
        self.tile_parts.iter().flat_map(|parts| &parts.bodies).map(|&(_, id)| id)
    }

    /// The length of its body, with the child colliders.
    pub fn size(&self, body: BodyRef) -> f32 {
        let size = body.bounds().max - body.bounds().min;
        [size.x, size.y]
            .into_iter()
            .fold(self.span_of_parts, |most, side| if side > most { side } else { most })
    }
}

impl Default for BodyRecord {
    fn default() -> Self {
        Self {
            source: Source::Shape,
            frame: Frame::IDENTITY,
            rides: false,
            is_frozen: false,
            tilt: None,
            pivot: Vec2::ZERO,
            span_of_parts: 0.0,
            has_spin: false,
            ignored: None,
            character: None,
            history: None,
            tile_parts: None,
        }
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Source {
    Shape,
    Ground(#[cfg_attr(feature = "serialize", serde(with = "crate::shared"))] Arc<(Geometry, Mat2)>),
    Tiles(#[cfg_attr(feature = "serialize", serde(with = "crate::shared"))] Arc<TileGrid>, Box<TileStyle>),
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct JointRecord {
    /// It is stale once either body is gone.
    pub id: JointId,
    pub axis: Vec2,
    pub reference_angle: f32,
    /// The joint's angle when it was made, which the core counts from.
    pub start_angle: f32,
}

impl MapEntities for Record {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        if let Some((entity, _)) = &mut self.body.ignored {
            entity.map_entities(mapper);
        }
    }
}

/// Where a change to a kinematic body's `Transform` is taking it.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Glide {
    pub position: Option<Vec2>,
    pub angle: Option<f32>,
    pub steps_left: u32,
    /// How many steps ago it arrived.
    pub idle_steps: u32,
}

/// Where a [follower](Role::Follower) belongs.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Tow {
    pub leader: BodyId,
    /// From the leader's position to the map's origin, before the leader is turned.
    pub offset: Vec2,
    pub pivot: Vec2,
}

impl Tow {
    pub fn position(&self, core: &World) -> Option<Vec2> {
        let leader = core.body(self.leader).ok()?;
        Some(leader.position() + turned(self.offset, leader.angle()) + self.pivot)
    }

    /// The same, if the follower is farther from there than rounding explains.
    pub fn stray_position(&self, core: &World, follower: BodyId) -> Option<Vec2> {
        let (position, found) = (self.position(core)?, core.body(follower).ok()?.position());
        (position.distance(found) > 1e-6 * (position.length() + self.offset.length() + self.pivot.length()))
            .then_some(position)
    }
}
