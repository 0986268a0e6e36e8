use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use breakout_core::JointKind;

use super::parts::*;
use crate::components::declare::*;

linking_component! {
    /// [Draws](breakout_core::Joint::drag) a point of a dynamic body to a target, as a mouse does.
    #[derive(Copy)]
    #[require(crate::link::Link)]
    #[non_exhaustive]
    pub struct DragJoint {
        /// The body.
        #[entities]
        pub body: Entity,
        /// Where it holds the body.
        pub anchor: JointAnchor,
        /// The point of the world that it draws that to.
        pub target: Vec2,
        /// The most that it pulls with. Twenty times the weight that it has to lift feels firm.
        pub max_force: f32,
    }
}

impl DragJoint {
    /// Takes hold of a body at a point of the world, which is also its first target.
    pub const fn new(body: Entity, point: Vec2, max_force: f32) -> Self {
        Self { body, anchor: JointAnchor::FromGlobal(point), target: point, max_force }
    }

    pub(crate) fn blueprint(&self) -> Blueprint {
        let anchors = [JointAnchor::Local(self.target), self.anchor];
        Blueprint {
            motor: [0.0, self.max_force],
            ..Blueprint::new(JointKind::Drag, [None, Some(self.body)], anchors)
        }
    }
}
