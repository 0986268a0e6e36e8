//! The broad phase: finds the boxes near a box or along a path. It knows nothing of bodies.
//!
//! It picks its own cell sizes, and they never change a result: a search gives each box that meets it,
//! in no order that a caller may rely on.

mod batch;
mod fixed_list;
mod grid;
mod level;
mod node;
mod plan;
mod prefetch;
mod search;
mod shortlist;
#[cfg(test)]
mod tests;
mod validate;
mod walk;

pub(crate) use batch::{BatchQuery, SEARCHES, Search};
pub(crate) use grid::Grid;
pub(crate) use level::nearest_integer;
pub(crate) use shortlist::{Shortlist, SortedSlots, sort_slots};
pub(crate) use walk::Walk;
