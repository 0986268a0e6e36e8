//! What a static level costs, by the number of its child colliders.

use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use breakout_bevy::prelude::*;

use crate::timing::{median_ms, time};

const SIZES: [usize; 2] = [1_000, 10_000];
const ROUNDS: usize = 9;
const FRAMES: [&str; 6] = [
    "It is spawned",
    "Nothing changes",
    "One child is moved",
    "One child is despawned",
    "It is moved",
    "It is despawned",
];

pub fn print_table(new_app: fn() -> App) {
    println!("\n| A frame in which | 1,000 children | 10,000 children |\n|---|---|---|");
    let rounds = [(); ROUNDS].map(|()| SIZES.map(|size| play(new_app(), size)));
    for (frame, name) in FRAMES.iter().enumerate() {
        let [small, large] =
            [0, 1].map(|size| median_ms(rounds.iter().map(|round| round[size][frame]).collect()));
        println!("| {name} | {small:.3} ms | {large:.3} ms |");
    }
}

/// Every other child is a coin, and a ball keeps the world awake.
fn play(mut app: App, size: usize) -> [Duration; FRAMES.len()] {
    let world = app.world_mut();
    world.spawn((
        RigidBody::Dynamic,
        Collider::circle(2.0),
        LinearVelocity(Vec2::NEG_ONE),
        Transform::from_xyz(-50.0, 0.0, 0.0),
    ));
    let level = world.spawn(RigidBody::Static).id();
    let child = |index: usize| {
        let at = Transform::from_xyz(16.0 * (index % 100) as f32, 16.0 * (index / 100) as f32, 0.0);
        let mut child = world.spawn((Collider::rectangle(8.0, 8.0), at, ChildOf(level)));
        if index.is_multiple_of(2) {
            child.insert(Sensor);
        }
        child.id()
    };
    let children: Vec<_> = (0..size).map(child).collect();
    let mut frame = |edit: &dyn Fn(&mut World), bodies: usize| {
        let taken = time(|| {
            edit(app.world_mut());
            app.update();
        });
        assert_eq!(app.world().resource::<PhysicsWorld>().core().len(), bodies);
        (0..2).for_each(|_| app.update());
        taken
    };
    let lift = |world: &mut World, entity: Entity| {
        _ = world.entity_mut(entity).insert(Transform::from_xyz(0.0, 3.0, 0.0))
    };
    [
        frame(&|_| {}, size + 2),
        frame(&|_| {}, size + 2),
        frame(&|world| lift(world, children[0]), size + 2),
        frame(&|world| _ = world.despawn(children[1]), size + 1),
        frame(&|world| lift(world, level), size + 1),
        frame(&|world| _ = world.despawn(level), 1),
    ]
}
