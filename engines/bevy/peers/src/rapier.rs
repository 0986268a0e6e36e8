//! `bevy_rapier2d` with its default solver. It does not interpolate in a fixed schedule.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;

use crate::LENGTH_UNIT;
use crate::scenes::{BALL_LAYER, DT, RADIUS, Scene};

pub fn add_plugin(app: &mut App) {
    app.insert_resource(TimestepMode::Fixed { dt: DT, substeps: 1 })
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::pixels_per_meter(LENGTH_UNIT).in_fixed_schedule());
}

pub fn spawn(scene: &Scene, app: &mut App) {
    let material = (Restitution::coefficient(1.0), Friction::coefficient(0.0));
    let groups =
        |layer, mask| CollisionGroups::new(Group::from_bits_retain(layer), Group::from_bits_retain(mask));
    for [start, end] in scene.walls() {
        app.world_mut().spawn((
            Collider::segment(start, end),
            material,
            groups(1, u32::MAX),
            Transform::IDENTITY,
        ));
    }
    for (at, velocity) in scene.balls() {
        let collider = (Collider::ball(RADIUS), material, groups(BALL_LAYER, scene.mask));
        let body =
            (RigidBody::Dynamic, LockedAxes::ROTATION_LOCKED, GravityScale(0.0), Velocity::linear(velocity));
        app.world_mut().spawn((body, collider, Transform::from_translation(at.extend(0.0))));
    }
}

pub fn balls(world: &mut World) -> Vec<(Vec2, Vec2)> {
    let mut balls = world.query::<(&Transform, &Velocity)>();
    balls.iter(world).map(|(place, velocity)| (place.translation.xy(), velocity.linear)).collect()
}
