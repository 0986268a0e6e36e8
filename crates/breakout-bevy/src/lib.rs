//! The Bevy plugin of [`breakout_core`]: swept, deterministic collision and motion for 2D arcade games.
//!
//! ```
//! # use {bevy_app::prelude::*, bevy_math::Vec2, bevy_time::*, bevy_transform::prelude::*};
//! use breakout_bevy::prelude::*;
//!
//! let mut app = App::new();
//! app.add_plugins((TimePlugin, PhysicsPlugin::default()));
//! app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
//!
//! let world = app.world_mut();
//! world.spawn((Collider::rectangle(1.0, 200.0), Transform::from_xyz(100.0, 0.0, 0.0)));
//! let ball = (RigidBody::Dynamic, Collider::circle(4.0), Restitution::new(1.0));
//! let ball = world.spawn((ball, LinearVelocity(Vec2::new(50_000.0, 0.0)))).id();
//!
//! (0..3).for_each(|_| app.update());
//! assert_eq!(app.world().get::<LinearVelocity>(ball).unwrap().x, -50_000.0);
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Set it up | [`PhysicsPlugin`], [`PhysicsSystems`], [`Gravity`] |
//! | Make a body | [`RigidBody`], [`Collider`], [`TileCollider`], [`Sensor`] |
//! | Move one | [`LinearVelocity`], [`AngularVelocity`], [`MoveTo`], [`TurnTo`], or its `Transform` for a teleport |
//! | Say what it meets, and how | [`CollisionLayers`], [`Restitution`], [`Friction`], [`HitPoints`], [`CollisionHooks`] |
//! | Learn what happened | [`Hit`], [`Broken`], [`SensorEntered`], [`SensorLeft`], [`Crushed`], as messages or by observers |
//! | Ask what is where | [`SpatialQuery`], [`PhysicsWorld`] |
//! | Walk, jump and ride platforms | [`CharacterController`], [`MoveAndSlide`] |
//!
//! A change to a component reaches the world in the next step. A bad one gets one warning, which names the entity and the
//! cause. A body then keeps its last good settings, and a new entity has no body until it is mended.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `reflect` | `Reflect` for the components and for [`Gravity`] |
//! | `gizmos` | `PhysicsDebugPlugin`, which draws the world, and `reflect` |

mod components;
#[cfg(feature = "gizmos")]
mod debug;
mod error;
mod events;
mod filter;
mod hooks;
mod mover;
mod owners;
mod party;
mod plugin;
mod query;
mod report;
mod step;
mod sync;
mod tile_grid;
mod warnings;
mod world;

pub use breakout_core::{self, Ground, Response, Shape, Tile, TileMap};
pub use components::{
    AngularVelocity, CharacterController, CoefficientCombine, Collider, CollisionLayers,
    ConstantLinearAcceleration, Friction, Gravity, GravityScale, HitPoints, Ignores, LinearDamping,
    LinearVelocity, Mass, MaxLinearSpeed, MaxPushSpeed, MoveTo, Mutes, NoTransformEasing, OneWay, Pierces,
    ReportsTouches, Restitution, RigidBody, Rolling, SeesStatic, Sensor, StopSpeed, SurfaceSpeed, Tether,
    TileCollider, TurnTo, Unseen, UserData, WornBy,
};
#[cfg(feature = "gizmos")]
pub use debug::{PhysicsDebugPlugin, PhysicsGizmos};
pub use error::PhysicsError;
pub use events::{
    Broken, Crushed, Hit, Limited, Parted, SensorEntered, SensorLeft, Stalled, Touched, Wedged,
};
pub use filter::SpatialQueryFilter;
pub use hooks::{CollisionHooks, Contact};
pub use mover::{MoveAndSlide, Movement};
pub use party::Party;
pub use plugin::{PhysicsPlugin, PhysicsSystems};
pub use query::{CastHit, Nearest, SpatialQuery, Touch};
pub use world::PhysicsWorld;

/// Everything, for a glob import beside Bevy's own prelude.
pub mod prelude {
    #[doc(hidden)]
    pub use crate::*;
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
mod manual {}
