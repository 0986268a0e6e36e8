//! Where everything is: the bodies of a world, their proxies in the broad phase, their cached contacts and their sensor
//! overlaps. Steps, queries and characters all look at the world through this.

mod blocking;
mod bodies;
mod character_state;
mod characters;
mod collider;
mod contact_cache;
mod contacts;
mod crossings;
mod escape;
mod family;
mod ground;
mod prefetch;
mod proxy;
mod restore;
mod rig;
mod rig_state;
mod rules;
mod search;
mod sensors;
mod sleep;
mod slices;
mod stamps;
mod touches;
mod turning;
mod validate;
mod visits;

pub(crate) use bodies::Store;
#[cfg(feature = "serde")]
pub(crate) use character_state::CharacterOptions;
pub(crate) use character_state::{CharacterSettings, CharacterState, MoveLog, Rider};
pub(crate) use collider::Collider;
pub(crate) use contact_cache::{Bond, CachedContact};
pub(crate) use crossings::Leg;
pub(crate) use rig_state::{Link, Rope};
pub(crate) use search::Among;
pub(crate) use sensors::SensorOverlaps;
#[cfg(feature = "serde")]
pub(crate) use visits::Cursor;
