//! Swept, deterministic collision and physics for 2D games.
//!
//! Add [`Body`]s to a [`World`], [`step`](World::step) it, and read its [`Event`]s. Each
//! impact happens at its exact time, so nothing that starts clear passes through a fixed body, at any speed.
//! The same calls give the same bits on every platform.
//!
//! ```
//! use breakout_core::{Body, Event, Shape, World};
//!
//! let mut world = World::new();
//! let paddle = world.add(Body::kinematic(Shape::rect([6.0, 40.0])).at([10.0, 120.0]))?;
//! let goal = world.add(Body::fixed(Shape::rect([10.0, 240.0])).at([320.0, 120.0]).sensor(true))?;
//! let ball = Body::dynamic(Shape::circle(3.0)).restitution(1.0);
//! let ball = world.add(ball.at([160.0, 120.0]).velocity([-300.0, 0.0]))?;
//!
//! let (mut returns, mut score) = (0, 0);
//! for _ in 0..120 {
//!     world.move_to(paddle, [10.0, world.body(ball)?.position().y])?;
//!     world.step(1.0 / 60.0)?;
//!     for event in world.events() {
//!         match event {
//!             Event::Hit(hit) if hit.b.id == paddle => returns += 1,
//!             Event::Entered(entry) if entry.sensor.id == goal => score += 1,
//!             _ => {}
//!         }
//!     }
//! }
//! assert_eq!((returns, score), (1, 1));
//! # Ok::<(), breakout_core::Error>(())
//! ```
//!
//! # A map of the API
//!
//! | To | Use |
//! |---|---|
//! | Describe a body | [`Body`], [`Kind`], [`Shape`]; for a concave one, [`Shape::convex_parts`] |
//! | Add, change or remove one | [`World::add`], [`World::edit`], [`World::remove`], with its [`BodyId`] |
//! | Move one | [`World::set_velocity`], [`World::apply_impulse`], [`World::apply_force`], [`World::move_to`], [`World::teleport`] |
//! | Read one | [`World::body`] and [`World::bodies`], which give a [`BodyRef`] |
//! | Learn what happened | [`World::events`]; an [`Event`] names each body or tile as a [`Party`] |
//! | Decide a contact as it happens | [`World::step_with`], [`Response`]; or as data [`Body::pierces`], [`Body::ignores`], [`Combine`] |
//! | Ask what is where | [`World::cast_ray`], [`World::cast_shape`], [`World::overlap_shape`], [`World::nearest`], [`World::touching`], with a [`Filter`] |
//! | Build a level from tiles | [`TileMap`], [`Tile`], [`World::add_map`] |
//! | Build hills, caves and curved lanes | [`Ground`], [`World::add_ground`] |
//! | Turn one or run a belt | [`Body::angle`], [`Body::spin`], [`World::turn_to`], [`Body::surface_speed`] |
//! | Let one tip, topple and roll | [`Body::tumbles`], [`Body::rolls`], [`World::apply_impulse_at`], [`World::apply_torque`] |
//! | Join bodies | [`Joint`], [`World::add_joint`], [`World::set_tether`]; or as one body, [`World::attach`] |
//! | Drive, read or cut a joint | [`World::edit_joint`], [`World::joint`], [`World::cast_ropes`], [`World::remove_joint`] |
//! | Walk, jump and ride platforms | [`Character`] |
//! | Run at any frame rate, and draw | [`Clock`], [`BodyRef::interpolated`], [`Shape::form`], [`World::debug_lines`] |
//! | Roll back, and stay in step | [`Clone::clone_from`], [`World::checksum`], [`Checksum`], [`Rng`], [`angle`] |
//! | Do without a world | [`geometry`], [`detect`], [`bounce`], [`motion`] |
//!
//! # Conventions
//!
//! - Time is in seconds and angles are in radians. Lengths are in any unit, with y up or down.
//! - A rectangle or a circle is centered on its body's position, and a rectangle's size is its full size.
//! - A new body has a mass of 1, no friction and no bounce, and contacts do not turn it unless it [tumbles](Body::tumbles).
//!   A new world has no gravity.
//! - A vector argument is a [`Vec2`] or an `[f32; 2]`.
//! - Bad input, such as NaN, a stale handle or a number past the [`limits`], gets an [`Error`] and changes
//!   nothing. A [`Body`] is checked when it is added.
//!
//! # Features
//!
//! Both are on by default, and neither changes a result. With or without them it is `no_std`, and needs `alloc`.
//!
//! | Feature | Adds |
//! |---|---|
//! | `serde` | Storing a world, a character or a game with serde. JSON and postcard are tested |
//! | `game` | The module `game`: Breakout's rules, levels and replays, with no window |

#![cfg_attr(not(test), no_std)]

extern crate alloc;

mod bodies;
mod body;
pub mod bounce;
mod broad_phase;
mod character;
mod character_table;
mod clock;
mod contact;
pub mod detect;
mod error;
mod event;
#[cfg(feature = "game")]
pub mod game;
pub mod geometry;
mod ground;
mod hook;
mod joint;
mod math;
mod memory;
pub mod motion;
mod sensor;
mod shape;
mod step;
mod tables;
mod tiles;
#[cfg(feature = "serde")]
mod versioned;
mod world;

pub use body::{Body, BodyId, Combine, Kind, Party};
pub use character::{Character, Movement};
pub use clock::Clock;
pub use error::{Error, Result};
pub use event::{Break, Crossing, Crush, Event, Events, Hit, Notice, Snap, Touching};
pub use glam::{self, Vec2};
pub use ground::Ground;
pub use hook::{Contact, Response};
pub use joint::{Joint, JointId, JointKind, Tether};
pub use math::{Aabb, Checksum, Rng, angle, limits};
pub use shape::{Form, Shape};
pub use tiles::{Tile, TileMap};
#[cfg(feature = "serde")]
pub use world::Snapshot;
pub use world::{BodyRef, CastHit, DebugKind, DebugLine, Filter, JointRef, Nearest, RopeHit, Touch, World};

/// The number of this release's physics. It goes up in each release where the same calls may give other bits.
///
/// Netplay peers, and a replay and its player, stay in step only if they have the same revision. Snapshots of every
/// revision open, and go on under today's.
pub const PHYSICS_REVISION: u32 = 3;
