//! The table of a world's bodies: their records, shapes and frames, their proxies in the broad phase, and which are awake.
//!
//! It knows nothing of pairs. Contacts, joints and sensor overlaps have tables of their own.

mod blocking;
mod collider;
mod escape;
mod family;
mod forces;
mod frame;
mod ground;
mod mass;
mod pair_set;
mod pose;
mod prefetch;
mod proxy;
mod restore;
mod rules;
mod search;
mod sleep;
mod slices;
mod stamps;
mod table;
mod turning;
mod validate;

pub(crate) use collider::Collider;
pub(crate) use frame::Link;
pub(crate) use mass::Rest;
pub(crate) use pair_set::{Cursor, PairSet, SlotAndKey};
pub(crate) use search::Among;
pub(crate) use table::{Bodies, Load};
