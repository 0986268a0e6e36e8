//! What moves a body.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;

use super::declare::*;

newtype! {
    /// A body's velocity in the world, per second. Each step reads it and writes it back.
    ///
    /// Static and attached bodies ignore it. So do characters, and a game may keep their velocity here between moves.
    LinearVelocity(Vec2) = Vec2::ZERO
}

newtype! {
    /// A body's [spin](breakout_core::Body::spin), in radians per second counterclockwise. An attached body's is on top of
    /// its parent's.
    AngularVelocity(f32) = 0.0
}

newtype! {
    /// A body's own acceleration, per second squared, on top of [`Gravity`](crate::Gravity).
    ConstantLinearAcceleration(Vec2) = Vec2::ZERO
}

newtype! {
    /// How much of [`Gravity`](crate::Gravity) a dynamic body feels. Default: 1.
    GravityScale(f32) = 1.0
}

newtype! {
    /// A body's drag: each step divides its velocity by `1 + drag * dt`, and its spin too if it tumbles.
    LinearDamping(f32) = 0.0
}

newtype! {
    /// The speed, per second, that a body is slowed to at the start of each step. Default: no limit.
    MaxLinearSpeed(f32) = f32::INFINITY
}

newtype! {
    /// The [speed](breakout_core::Body::max_push_speed), per second, at which a dynamic body is moved out of what it
    /// overlaps. Without it, that happens at once.
    MaxPushSpeed(f32) = f32::INFINITY
}

newtype! {
    /// A dynamic body that ends a step slower than this stops, unless it is falling, sliding downhill or being steered.
    StopSpeed(f32) = 0.0
}

newtype! {
    /// Each step [moves](breakout_core::World::move_to) a kinematic body to this point of the world, pushing what is in its
    /// way, as a paddle needs. With a [`MaxLinearSpeed`], it takes as many steps as that asks for.
    MoveTo(Vec2) = Vec2::ZERO
}

newtype! {
    /// Each step [turns](breakout_core::World::turn_to) a body to this angle, in radians, striking what is in its way as a
    /// flipper does. An attached body's counts from its parent's.
    TurnTo(f32) = 0.0
}

linking_component! {
    /// A [rope](breakout_core::World::set_tether) that keeps a dynamic body within a length of a point, or of another body.
    #[derive(Copy)]
    #[non_exhaustive]
    pub struct Tether {
        /// The body at its other end. While that entity has no body, there is no rope.
        #[entities]
        #[template(built_in)]
        pub body: Option<Entity>,
        /// The point of the world at its other end, if it is not tied to a body.
        pub point: Vec2,
        /// Its length.
        pub length: f32,
    }
}

impl Tether {
    /// A rope to a point of the world.
    pub fn to_point(point: Vec2, length: f32) -> Self {
        Self { body: None, point, length }
    }

    /// A rope to a body of any kind, which it pulls on if that is dynamic.
    pub fn to_body(body: Entity, length: f32) -> Self {
        Self { body: Some(body), point: Vec2::ZERO, length }
    }
}
