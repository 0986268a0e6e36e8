//! The table of which bodies are inside which sensors.

mod crossings;
mod overlaps;

pub(crate) use crossings::Leg;
pub(crate) use overlaps::SensorOverlaps;
