//! Angles, inertia, attachments and grounds, as they are stored.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::exact::{exact, inexact};
use super::version_1::ExactPair;
use crate::bodies::{Bodies, Link};
use crate::body::Turning;
use crate::error::Result;
use crate::ground::{Ground, GroundKind};

type Pair = [f32; 2];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredFrame {
    pub angle_and_spin: ExactPair,
    pub tumbles: bool,
    pub rolls: Option<f32>,
    pub inertia: Option<f32>,
    pub center_of_mass: Option<Pair>,
    pub angular_drag: f32,
    pub rolling_resistance: f32,
    pub surface_speed: f32,
    pub target: Option<f32>,
    pub turned: f32,
    /// Its parent's slot, and its offset.
    pub parent: Option<(u32, Pair)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredGround {
    Chain(Vec<Pair>),
    Outline(Vec<Pair>),
    /// Its radius, its start and its sweep.
    Arc([f32; 3]),
}

impl StoredFrame {
    pub(super) fn new(bodies: &Bodies, slot: u32) -> Option<Self> {
        let frame = bodies.frame(slot);
        let Turning {
            angle,
            spin,
            tumbles,
            rolls,
            inertia,
            center_of_mass,
            angular_drag,
            resistance,
            surface_speed,
        } = frame.turning;
        let stored = Self {
            angle_and_spin: exact(DVec2::new(angle, spin) + 0.0),
            tumbles,
            rolls,
            inertia,
            center_of_mass: center_of_mass.map(Vec2::into),
            angular_drag,
            rolling_resistance: resistance,
            surface_speed,
            target: frame.target,
            turned: frame.turned as f32,
            parent: frame.link.map(|link| (link.parent, link.offset.into())),
        };
        (stored != Self::default()).then_some(stored)
    }

    pub(super) fn turning(&self) -> Turning {
        let (Self { tumbles, rolls, inertia, angular_drag, surface_speed, .. }, DVec2 { x: angle, y: spin }) =
            (self.clone(), inexact(self.angle_and_spin));
        let center_of_mass = self.center_of_mass.map(Vec2::from);
        Turning {
            angle,
            spin,
            tumbles,
            rolls,
            inertia,
            center_of_mass,
            angular_drag,
            resistance: self.rolling_resistance,
            surface_speed,
        }
    }

    pub(super) fn turns(&self) -> bool {
        self.target.is_some() || self.turned != 0.0 || self.turning().spin != 0.0
    }

    pub(super) fn link(&self) -> Option<Link> {
        self.parent.map(|(parent, offset)| Link { parent, offset: offset.into() })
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
