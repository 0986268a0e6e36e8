//! Angles, attachments, ropes and grounds, in version 2.

use alloc::vec::Vec;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::version_1::ExactPair;
use crate::body::{Anchor, BodyId, Tether, Turning};
use crate::error::Result;
use crate::ground::{Ground, GroundKind};
use crate::store::{Link, Rope, Store};

type Pair = [f32; 2];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredRig {
    angle_and_spin: ExactPair,
    rolls: Option<f32>,
    rolling_resistance: f32,
    surface_speed: f32,
    pub target: Option<f32>,
    pub turned: f32,
    /// Its parent's slot, and its offset.
    parent: Option<(u32, Pair)>,
    rope: Option<StoredRope>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredRope {
    anchor: StoredAnchor,
    length: f32,
    force: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredAnchor {
    Point(Pair),
    Body(BodyId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredGround {
    Chain(Vec<Pair>),
    Outline(Vec<Pair>),
    /// Its radius, its start and its sweep.
    Arc([f32; 3]),
}

impl StoredRig {
    pub(super) fn new(store: &Store, slot: u32) -> Option<Self> {
        let rig = store.rigs.get(slot)?;
        let anchor = |anchor: Anchor| match anchor {
            Anchor::Point(point) => StoredAnchor::Point(point.into()),
            Anchor::Body(id) => StoredAnchor::Body(id),
        };
        let stored = Self {
            angle_and_spin: [rig.turning.angle, rig.turning.spin]
                .map(|number| (number + 0.0).to_bits() as i64),
            rolls: rig.turning.inertia,
            rolling_resistance: rig.turning.resistance,
            surface_speed: rig.turning.surface_speed,
            target: rig.target,
            turned: rig.turned,
            parent: rig.link.map(|link| (link.parent, link.offset.into())),
            rope: rig.rope.map(|Rope { tether, force }| StoredRope {
                anchor: anchor(tether.anchor),
                length: tether.length,
                force,
            }),
        };
        (stored != Self::default()).then_some(stored)
    }

    pub(super) fn turning(&self) -> Turning {
        let [angle, spin] = self.angle_and_spin.map(|bits| f64::from_bits(bits as u64));
        Turning {
            angle,
            spin,
            inertia: self.rolls,
            resistance: self.rolling_resistance,
            surface_speed: self.surface_speed,
        }
    }

    pub(super) fn link(&self) -> Option<Link> {
        self.parent.map(|(parent, offset)| Link { parent, offset: offset.into() })
    }

    pub(super) fn rope(&self) -> Option<Rope> {
        let StoredRope { anchor, length, force } = self.rope.clone()?;
        let tether = match anchor {
            StoredAnchor::Point(point) => Tether::to_point(point, length),
            StoredAnchor::Body(id) => Tether::to_body(id, length),
        };
        Some(Rope { tether, force })
    }
}

impl StoredGround {
    pub(super) fn new(ground: &Ground) -> Self {
        let points = || ground.points().iter().map(Vec2::to_array).collect();
        match ground.kind() {
            GroundKind::Chain => Self::Chain(points()),
            GroundKind::Outline => Self::Outline(points()),
            GroundKind::Arc(measures) => Self::Arc(measures),
        }
    }

    pub(super) fn load(&self) -> Result<Ground> {
        match *self {
            Self::Chain(ref points) => Ground::chain(points.iter().copied()),
            Self::Outline(ref corners) => Ground::outline(corners.iter().copied()),
            Self::Arc([radius, start, sweep]) => Ground::arc(radius, start, sweep),
        }
    }
}
