//! Bodies: how a caller describes and names them, and how a world keeps them.

mod definition;
mod id;
mod options;
mod record;
mod rules;
mod tether;

pub(crate) use definition::Turning;
pub use definition::{Body, Kind};
pub(crate) use id::Key;
pub use id::{BodyId, Party};
pub(crate) use record::{Cold, Hot, flag, outline};
pub use rules::Combine;
pub(crate) use rules::Rules;
pub(crate) use tether::Anchor;
pub use tether::Tether;
