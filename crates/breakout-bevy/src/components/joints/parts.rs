//! What several kinds of joint are made of.

use bevy_ecs::prelude::*;
use bevy_ecs::template::{Template, TemplateContext};
use bevy_math::Vec2;
use breakout_core::JointKind;

use crate::components::declare::*;

value! {
    /// Where a joint is fixed to one of its bodies. Default: at the body's origin.
    #[derive(Copy)]
    pub enum JointAnchor {
        /// At this offset from the body's origin, before the body is turned. It is not scaled.
        Local(Vec2),
        /// At this point of the world. Once the joint is made, this is replaced by the local anchor that it gave.
        FromGlobal(Vec2),
    }
}

impl Default for JointAnchor {
    fn default() -> Self {
        Self::Local(Vec2::ZERO)
    }
}

impl From<Vec2> for JointAnchor {
    fn from(offset: Vec2) -> Self {
        Self::Local(offset)
    }
}

macro_rules! limit {
    ($(#[$attribute:meta])* $name:ident) => {
        value! {
            $(#[$attribute])*
            #[derive(Copy, Default)]
            pub struct $name {
                /// The least. It may be infinite.
                pub min: f32,
                /// The most. It may be infinite.
                pub max: f32,
            }
        }

        impl $name {
            /// From `min` to `max`.
            pub const fn new(min: f32, max: f32) -> Self {
                Self { min, max }
            }

            pub(super) fn range(self) -> [f32; 2] {
                [self.min, self.max]
            }
        }
    };
}

limit! {
    /// The range of a length or a slide.
    DistanceLimit
}

limit! {
    /// The range of an angle, in radians. Whole turns count, so it may be wider than one.
    AngleLimit
}

macro_rules! motor {
    ($(#[$attribute:meta])* $name:ident, $most:ident, $with_most:ident) => {
        value! {
            $(#[$attribute])*
            #[derive(Copy)]
            #[non_exhaustive]
            pub struct $name {
                /// Whether it is on. Default: `false`.
                pub enabled: bool,
                /// The speed that it drives the second body at, from the first. With 0 it is a brake.
                pub target_velocity: f32,
                /// The most that it pushes with. Default: no limit.
                pub $most: f32,
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self { enabled: false, ..Self::new(0.0) }
            }
        }

        impl $name {
            /// A motor that is on, and drives at this speed with whatever that takes.
            pub const fn new(target_velocity: f32) -> Self {
                Self { enabled: true, target_velocity, $most: f32::MAX }
            }

            /// The same with a limit to its strength.
            #[must_use]
            pub const fn $with_most(self, $most: f32) -> Self {
                Self { $most, ..self }
            }

            pub(super) fn speed_and_strength(self) -> [f32; 2] {
                let most = if self.$most == f32::INFINITY { f32::MAX } else { self.$most };
                if self.enabled { [self.target_velocity, most] } else { [0.0; 2] }
            }
        }
    };
}

motor! {
    /// Turns a joint counterclockwise, in radians per second.
    AngularMotor, max_torque, with_max_torque
}

motor! {
    /// Slides a joint along its axis.
    LinearMotor, max_force, with_max_force
}

value! {
    /// Draws a joint to its target. It feels the same whatever the masses are. Default: none.
    #[derive(Copy, Default)]
    #[non_exhaustive]
    pub struct JointSpring {
        /// How many times a second the two bodies alone would swing. With 0 there is no spring.
        pub frequency: f32,
        /// With 0 they swing for ever, and with 1 they just do not overshoot.
        pub damping_ratio: f32,
        /// The angle, the slide or the length at which it is at rest.
        pub target: f32,
    }
}

impl JointSpring {
    /// A spring that is at rest at 0.
    pub const fn new(frequency: f32, damping_ratio: f32) -> Self {
        Self { frequency, damping_ratio, target: 0.0 }
    }

    /// The same, at rest somewhere else.
    #[must_use]
    pub const fn with_target(self, target: f32) -> Self {
        Self { target, ..self }
    }
}

pub(super) const SOFT_SPRING: JointSpring = JointSpring::new(2.0, 0.3);
pub(super) const SUSPENSION: JointSpring = JointSpring::new(6.0, 0.7);

/// A field of a derived template starts at its type's default. These give it the joint's.
macro_rules! template_field {
    ($name:ident($value:ty), $of_wheel:expr, $of_other:expr) => {
        #[doc(hidden)]
        pub struct $name<const OF_WHEEL: bool>($value);

        impl<const OF_WHEEL: bool> Default for $name<OF_WHEEL> {
            fn default() -> Self {
                Self(if OF_WHEEL { $of_wheel } else { $of_other })
            }
        }

        impl<const OF_WHEEL: bool> From<$value> for $name<OF_WHEEL> {
            fn from(value: $value) -> Self {
                Self(value)
            }
        }

        impl<const OF_WHEEL: bool> Template for $name<OF_WHEEL> {
            type Output = $value;

            fn build_template(&self, _: &mut TemplateContext) -> Result<$value> {
                Ok(self.0)
            }

            fn clone_template(&self) -> Self {
                Self(self.0)
            }
        }
    };
}

template_field!(DefaultAxis(Vec2), Vec2::Y, Vec2::X);
template_field!(DefaultSpring(JointSpring), SUSPENSION, SOFT_SPRING);

/// A joint of any kind, in the core's terms but with entities for its bodies.
pub(crate) struct Blueprint {
    pub kind: JointKind,
    /// Only a drag has no first body.
    pub bodies: [Option<Entity>; 2],
    pub anchors: [JointAnchor; 2],
    /// In the frame of the first body.
    pub axis: Vec2,
    /// For a hinge, the second body's angle from the first at which the joint's own is 0.
    pub reference_angle: f32,
    pub length: Option<f32>,
    pub limits: Option<[f32; 2]>,
    pub motor: [f32; 2],
    pub spring: JointSpring,
}

impl Blueprint {
    pub(super) fn new(kind: JointKind, bodies: [Option<Entity>; 2], anchors: [JointAnchor; 2]) -> Self {
        Self {
            kind,
            bodies,
            anchors,
            axis: Vec2::X,
            reference_angle: 0.0,
            length: None,
            limits: None,
            motor: [0.0; 2],
            spring: JointSpring::default(),
        }
    }
}

/// Declares a joint between two bodies, with its anchors and any more fields.
macro_rules! joint {
    ($(#[$attribute:meta])* $name:ident { $($(#[$($about:tt)*])* $field:ident: $type:ty = $default:expr,)* }) => {
        linking_component! {
            $(#[$attribute])*
            #[derive(Copy)]
            #[require(crate::link::Link)]
            #[non_exhaustive]
            pub struct $name {
                /// The first body. To join a body to the world, name a static one, which needs no collider.
                #[entities]
                pub body1: Entity,
                /// The second body.
                #[entities]
                pub body2: Entity,
                /// Where it is fixed to the first body.
                pub anchor1: JointAnchor,
                /// Where it is fixed to the second body.
                pub anchor2: JointAnchor,
                $($(#[$($about)*])* pub $field: $type,)*
            }
        }

        impl $name {
            /// A joint between the origins of two bodies.
            pub fn new(body1: Entity, body2: Entity) -> Self {
                let anchor = JointAnchor::default();
                Self { body1, body2, anchor1: anchor, anchor2: anchor, $($field: $default,)* }
            }

            /// The same with both anchors at a point of the world, as the bodies lie when it is made.
            #[must_use]
            pub const fn with_anchor(self, point: Vec2) -> Self {
                Self { anchor1: JointAnchor::FromGlobal(point), anchor2: JointAnchor::FromGlobal(point), ..self }
            }

            /// The same with its first anchor at this offset from the first body.
            #[must_use]
            pub const fn with_local_anchor1(self, offset: Vec2) -> Self {
                Self { anchor1: JointAnchor::Local(offset), ..self }
            }

            /// The same with its second anchor at this offset from the second body.
            #[must_use]
            pub const fn with_local_anchor2(self, offset: Vec2) -> Self {
                Self { anchor2: JointAnchor::Local(offset), ..self }
            }

            fn plain(&self, kind: JointKind) -> Blueprint {
                Blueprint::new(kind, [Some(self.body1), Some(self.body2)], [self.anchor1, self.anchor2])
            }
        }
    };
}

pub(super) use joint;
