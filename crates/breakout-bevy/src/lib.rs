//! The Bevy plugin of [`breakout_core`]: swept, deterministic collision, rigid bodies and joints for 2D games.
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
//! | Move one | [`LinearVelocity`], [`AngularVelocity`], [`MoveTo`], [`TurnTo`], or its `Transform` |
//! | Push and topple one | [`Forces`], [`ConstantForce`], [`Tumbles`] |
//! | Join two | [`RevoluteJoint`], [`PrismaticJoint`], [`FixedJoint`], [`DistanceJoint`], [`SpringJoint`], [`WheelJoint`] |
//! | Say what it meets, and how | [`CollisionLayers`], [`Restitution`], [`Friction`], [`HitPoints`], [`CollisionHooks`] |
//! | Learn what happened | [`Hit`], [`Broken`], [`SensorEntered`], [`SensorLeft`], [`Crushed`], as messages or by observers |
//! | Ask what is where | [`SpatialQuery`], [`PhysicsWorld`] |
//! | Walk, jump and ride platforms | [`CharacterController`], [`MoveAndSlide`] |
//! | Pause, save and roll back | [`PhysicsTime`], [`PhysicsSnapshot`] |
//!
//! A change to a component reaches the world in the next step. A bad one gets one warning, which names the entity and the
//! cause. A body then keeps its last good settings, and a new entity has no body until it is mended.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `serialize` | serde's traits for the components and the snapshots |
//! | `reflect` | `Reflect` for the components and resources, and `serialize` |
//! | `levels` | `LevelPlugin`, which makes assets of Tiled and LDtk files, and `reflect` |
//! | `gizmos` | `PhysicsDebugPlugin`, which draws the world, and `reflect` |

mod breaking;
mod clock;
mod components;
#[cfg(feature = "gizmos")]
mod debug;
mod each;
mod easing;
mod error;
mod events;
mod fault;
mod filter;
mod forces;
mod frame;
mod hierarchy;
mod hooks;
#[cfg(feature = "levels")]
mod levels;
mod link;
mod mover;
mod nudge;
mod party;
mod plugin;
mod pose;
mod query;
mod report;
mod shapes;
#[cfg(feature = "serialize")]
mod shared;
mod snapshot;
mod step;
mod sync;
mod warnings;
mod world;

pub use breakout_core::{self, Ground, Response, Shape, Tile, TileMap};
#[cfg(feature = "levels")]
pub use breakout_maps;
pub use clock::{Physics, PhysicsTime};
pub use components::*;
#[cfg(feature = "gizmos")]
pub use debug::{PhysicsDebugPlugin, PhysicsGizmos};
pub use error::PhysicsError;
pub use events::{
    Broken, Crushed, Hit, JointBroken, Limited, Parted, SensorEntered, SensorLeft, Stalled, Touched, Wedged,
};
pub use filter::SpatialQueryFilter;
pub use forces::{Forces, ForcesItem};
pub use hooks::{CollisionHooks, Contact};
#[cfg(feature = "levels")]
pub use levels::*;
pub use mover::{MoveAndSlide, Movement};
pub use party::Party;
pub use plugin::{PhysicsPlugin, PhysicsSystems};
pub use query::{CastHit, Nearest, RopeHit, SpatialQuery, Touch};
pub use snapshot::{PhysicsSnapshot, Restored};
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

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy-saving.md")]
mod saving {}
