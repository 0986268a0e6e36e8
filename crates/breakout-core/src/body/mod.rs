//! Bodies: how a caller describes and names them, and how a world keeps them.

mod definition;
mod flags;
mod id;
mod options;
mod record;
mod rules;
mod turning;

pub use definition::{Body, Kind};
pub(crate) use flags::Flags;
pub(crate) use id::Key;
pub use id::{BodyId, Party};
pub(crate) use record::{Cold, Hot, outline};
pub use rules::Combine;
pub(crate) use rules::Rules;
pub(crate) use turning::Turning;
