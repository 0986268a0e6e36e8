//! The engines, each behind an adapter.

use crate::workloads::run::Run;
use crate::workloads::{Work, ours};

pub const OURS: &str = "breakout";

/// It gives no normal, so it does less than the others, and is left out of the ratios.
pub const UNRATED: &str = "bevy_math";

pub struct Engine {
    pub name: &'static str,
    /// Sets the work up, if the engine can do it.
    pub prepare: fn(&Work) -> Option<Box<dyn Run>>,
}

pub const ENGINES: &[Engine] = &[Engine { name: OURS, prepare: |work| Some(ours::prepare(work)) }];
