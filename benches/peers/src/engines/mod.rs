//! The engines, each behind an adapter.

#[cfg(feature = "peers")]
mod bevy;
#[cfg(feature = "peers")]
mod box2d;
#[cfg(feature = "peers")]
mod box2d_parts;
#[cfg(feature = "peers")]
mod box2d_rigid;
#[cfg(feature = "peers")]
mod parry;
#[cfg(feature = "peers")]
mod rapier;
#[cfg(feature = "peers")]
mod rapier_rigid;
#[cfg(feature = "peers")]
mod rapier_walkers;

use crate::workloads::run::Run;
use crate::workloads::{Work, ours};

pub const OURS: &str = "breakout";

/// What an engine's times are for.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(all(not(feature = "peers"), not(test)), allow(dead_code, reason = "only ours is built"))]
pub enum Role {
    Ours,
    /// A peer at the setting to beat.
    Peer,
    /// A peer that does less than the others, and is left out of the ratios.
    Unrated,
    /// A peer at its defaults, which the tables show beside the setting to beat.
    Defaults,
}

pub struct Engine {
    pub name: &'static str,
    pub role: Role,
    /// Sets the work up, if the engine can do it.
    pub prepare: fn(&Work) -> Option<Box<dyn Run>>,
}

pub const ENGINES: &[Engine] = &[
    Engine { name: OURS, role: Role::Ours, prepare: |work| Some(ours::prepare(work)) },
    #[cfg(feature = "peers")]
    Engine { name: "rapier", role: Role::Peer, prepare: rapier::prepare },
    #[cfg(feature = "peers")]
    Engine { name: "box2d", role: Role::Peer, prepare: box2d::prepare },
    #[cfg(feature = "peers")]
    Engine { name: "parry", role: Role::Peer, prepare: parry::prepare },
    // It gives no normal.
    #[cfg(feature = "peers")]
    Engine { name: "bevy", role: Role::Unrated, prepare: bevy::prepare },
    #[cfg(feature = "peers")]
    Engine { name: "rapier-defaults", role: Role::Defaults, prepare: rapier::prepare_defaults },
    #[cfg(feature = "peers")]
    Engine { name: "box2d-defaults", role: Role::Defaults, prepare: box2d::prepare_defaults },
];
