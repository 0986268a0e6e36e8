use bevy::prelude::*;
use breakout_bevy::{LinearVelocity, PhysicsPlugin};

pub fn add_plugin(app: &mut App) {
    app.add_plugins(PhysicsPlugin::default());
}

pub fn balls(world: &mut World) -> Vec<(Vec2, Vec2)> {
    let mut balls = world.query::<(&Transform, &LinearVelocity)>();
    balls.iter(world).map(|(place, velocity)| (place.translation.xy(), velocity.0)).collect()
}
