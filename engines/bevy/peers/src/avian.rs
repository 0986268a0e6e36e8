//! Avian with its default solver. It interpolates, as ours does.

use avian2d::prelude::*;
use bevy::prelude::*;

use crate::LENGTH_UNIT;
use crate::scenes::{BALL_LAYER, RADIUS, Scene};

pub fn add_plugin(app: &mut App) {
    app.add_plugins(PhysicsPlugins::default().with_length_unit(LENGTH_UNIT)).insert_resource(Gravity::ZERO);
}

pub fn spawn(scene: &Scene, app: &mut App) {
    let material = (Restitution::new(1.0), Friction::ZERO);
    for [start, end] in scene.walls() {
        app.world_mut().spawn((RigidBody::Static, Collider::segment(start, end), material));
    }
    for (at, velocity) in scene.balls() {
        let collider =
            (Collider::circle(RADIUS), material, CollisionLayers::from_bits(BALL_LAYER, scene.mask));
        let body = (
            RigidBody::Dynamic,
            LockedAxes::ROTATION_LOCKED,
            TransformInterpolation,
            LinearVelocity(velocity),
        );
        app.world_mut().spawn((body, collider, Transform::from_translation(at.extend(0.0))));
    }
}

pub fn balls(world: &mut World) -> Vec<(Vec2, Vec2)> {
    let mut balls = world.query_filtered::<(&Transform, &LinearVelocity), With<LockedAxes>>();
    balls.iter(world).map(|(place, velocity)| (place.translation.xy(), velocity.0)).collect()
}
