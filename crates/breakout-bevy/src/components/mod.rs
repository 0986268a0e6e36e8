//! What a game puts on its entities.

mod body;
mod character;
mod collider;
pub(crate) mod declare;
mod forces;
mod joints;
pub(crate) mod list;
mod material;
mod motion;
mod rules;
mod tiles;
mod tumbling;

pub use body::{
    CollidingEntities, Gravity, NoTransformEasing, RigidBody, RigidBodyDisabled, Teleports, UserData,
};
pub use character::CharacterController;
pub use collider::Collider;
pub(crate) use declare::or_default;
pub(crate) use forces::Moment;
pub use forces::{
    AccumulatedForces, ConstantAngularAcceleration, ConstantForce, ConstantLocalForce,
    ConstantLocalLinearAcceleration, ConstantTorque,
};
pub use joints::*;
pub use material::{CoefficientCombine, Friction, Mass, Restitution, SurfaceSpeed};
pub use motion::{
    AngularVelocity, ConstantLinearAcceleration, GravityScale, LinearDamping, LinearVelocity, MaxLinearSpeed,
    MaxPushSpeed, MoveTo, StopSpeed, Tether, TetherTemplate, TurnTo,
};
pub use rules::{
    ColliderDisabled, CollisionLayers, HitPoints, Ignores, IgnoresTemplate, Mutes, OneWay, Pierces,
    ReportsTouches, SeesStatic, Sensor, Unseen, WornBy,
};
pub use tiles::TileCollider;
pub use tumbling::{AngularDamping, AngularInertia, CenterOfMass, Rolling, Tumbles};
