//! What a game puts on its entities.

mod body;
mod character;
mod collider;
mod material;
mod motion;
mod newtype;
mod rules;
mod tiles;

pub use body::{Gravity, NoTransformEasing, RigidBody, UserData};
pub use character::CharacterController;
pub use collider::Collider;
pub(crate) use collider::Geometry;
pub use material::{CoefficientCombine, Friction, Mass, Restitution, Rolling, SurfaceSpeed};
pub use motion::{
    AngularVelocity, ConstantLinearAcceleration, GravityScale, LinearDamping, LinearVelocity, MaxLinearSpeed,
    MaxPushSpeed, MoveTo, StopSpeed, Tether, TurnTo,
};
pub use rules::{
    CollisionLayers, HitPoints, Ignores, Mutes, OneWay, Pierces, ReportsTouches, SeesStatic, Sensor, Unseen,
    WornBy,
};
pub use tiles::TileCollider;
