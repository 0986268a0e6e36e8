//! Joints. Each is a component that names its bodies, and is usually on an entity of its own.

mod distance;
mod drag;
mod fixed;
mod options;
mod parts;
mod prismatic;
mod revolute;
mod wheel;

pub use distance::{DistanceJoint, DistanceJointTemplate, SpringJoint, SpringJointTemplate};
pub use drag::{DragJoint, DragJointTemplate};
pub use fixed::{FixedJoint, FixedJointTemplate};
pub use options::{JointCollisionDisabled, JointDisabled, JointForces, JointStrength};
pub(crate) use parts::Blueprint;
pub use parts::{
    AngleLimit, AngularMotor, DefaultAxis, DefaultSpring, DistanceLimit, JointAnchor, JointSpring,
    LinearMotor,
};
pub use prismatic::{PrismaticJoint, PrismaticJointTemplate};
pub use revolute::{RevoluteJoint, RevoluteJointTemplate};
pub use wheel::{WheelJoint, WheelJointTemplate};
