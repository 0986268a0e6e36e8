//! The tables of pairs of solids that a world remembers from step to step.

mod lasting;
mod passes;
mod touches;

pub(crate) use lasting::{Contact, Contacts, State, pair_id};
pub(crate) use passes::Passes;
#[cfg(feature = "serde")]
pub(crate) use touches::Touch;
pub(crate) use touches::{Touches, each_touch};
