//! The core's world and all else that decides the future, as one resource.

mod owners;
mod pools;
mod record;
mod state;
#[cfg(feature = "serialize")]
mod stored;
mod table;

pub(crate) use owners::{Names, Owners, TileName};
pub(crate) use pools::Pools;
pub(crate) use record::{BodyRecord, JointRecord, Motion, Role, Source, TileParts, Tow, Turning};
pub use state::PhysicsWorld;
pub(crate) use table::Table;
