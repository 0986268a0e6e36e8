use crate::error::{Error, Result};

/// Refuses a snapshot unless something `holds` of one of its slots.
pub(super) fn require(holds: bool, slot: u32, reason: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::BadSnapshot { slot, reason }) }
}
