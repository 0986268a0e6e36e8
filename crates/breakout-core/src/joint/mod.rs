//! Joints: how each kind is described, and the table of a world's joints.
//!
//! Every joint has three *coordinates*: two lengths along a pair of axes, and the angle between its bodies. A kind is only a choice
//! of those axes, and of what each coordinate is held to. So the solver knows no kinds.

mod coordinates;
mod definition;
mod distance;
mod drag;
mod hinge;
mod layout;
mod slider;
mod table;
mod tether;
mod weld;
mod wheel;

#[cfg(feature = "serde")]
pub(crate) use coordinates::Motor;
pub(crate) use coordinates::{Axes, Coordinate, Layout, Pose, Spring};
pub use definition::{Joint, JointKind};
pub use table::JointId;
pub(crate) use table::{Joints, Memory, Record};
pub use tether::Tether;
