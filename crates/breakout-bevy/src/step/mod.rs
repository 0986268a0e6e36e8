//! One step: `targets` and `loads` say what drives the bodies, `simulate` steps the core, and `aftermath`, `writeback` and
//! `readings` copy the result to the components.

pub(crate) mod aftermath;
pub(crate) mod loads;
pub(crate) mod readings;
pub(crate) mod simulate;
pub(crate) mod targets;
pub(crate) mod writeback;

pub(crate) use simulate::Step;
