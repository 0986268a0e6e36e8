//! The engines, each behind an adapter.

#[cfg(feature = "peers")]
mod bevy;
#[cfg(feature = "peers")]
mod box2d;
#[cfg(feature = "peers")]
mod parry;
#[cfg(feature = "peers")]
mod rapier;
#[cfg(feature = "peers")]
mod rapier_walkers;

use crate::workloads::run::Run;
use crate::workloads::{Work, ours};

pub const OURS: &str = "breakout";

/// It gives no normal, so it does less than the others, and is left out of the ratios.
pub const UNRATED: &str = "bevy";

pub struct Engine {
    pub name: &'static str,
    /// Sets the work up, if the engine can do it.
    pub prepare: fn(&Work) -> Option<Box<dyn Run>>,
}

pub const ENGINES: &[Engine] = &[
    Engine { name: OURS, prepare: |work| Some(ours::prepare(work)) },
    #[cfg(feature = "peers")]
    Engine { name: "rapier", prepare: rapier::prepare },
    #[cfg(feature = "peers")]
    Engine { name: "box2d", prepare: box2d::prepare },
    #[cfg(feature = "peers")]
    Engine { name: "parry", prepare: parry::prepare },
    #[cfg(feature = "peers")]
    Engine { name: UNRATED, prepare: bevy::prepare },
];
