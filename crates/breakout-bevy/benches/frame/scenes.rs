//! Three scenes of 10,000 elastic balls in a box. The package `engines/bevy/peers` plays them too.

use bevy_app::App;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use breakout_bevy::prelude::*;
use breakout_core::Rng;

const SIDE: usize = 100;
pub const RADIUS: f32 = 4.0;
pub const SPEED: f32 = 200.0;
/// Bevy's default fixed step.
pub const DT: f32 = 1.0 / 64.0;
/// The walls are on the layer 1.
pub const BALL_LAYER: u32 = 2;

pub struct Scene {
    pub name: &'static str,
    spacing: f32,
    /// The layers that the balls meet.
    pub mask: u32,
}

pub const SCENES: [Scene; 3] = [
    Scene { name: "dense gas", spacing: 16.0, mask: u32::MAX },
    Scene { name: "thin gas", spacing: 40.0, mask: u32::MAX },
    Scene { name: "walls only", spacing: 40.0, mask: 1 },
];

impl Scene {
    pub fn size(&self) -> f32 {
        self.spacing * SIDE as f32
    }

    /// The two ends of each.
    pub fn walls(&self) -> [[Vec2; 2]; 4] {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| corner * self.size());
        std::array::from_fn(|side| [corners[side], corners[(side + 1) % 4]])
    }

    /// The position and the velocity of each.
    pub fn balls(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let mut rng = Rng::new(1);
        (0..SIDE * SIDE).map(move |index| {
            let cell = Vec2::new((index % SIDE) as f32, (index / SIDE) as f32);
            ((cell + 0.5) * self.spacing, rng.direction() * SPEED)
        })
    }

    pub fn spawn(&self, app: &mut App) {
        for [start, end] in self.walls() {
            app.world_mut().spawn(Collider::segment(start, end));
        }
        for (at, velocity) in self.balls() {
            let ball = (
                RigidBody::Dynamic,
                Collider::circle(RADIUS),
                Restitution::new(1.0),
                CollisionLayers::new(BALL_LAYER, self.mask),
            );
            app.world_mut().spawn((
                ball,
                Transform::from_translation(at.extend(0.0)),
                LinearVelocity(velocity),
            ));
        }
    }
}
