//! A car on hills. The arrows drive, Space starts again, Tab shows the debug lines and Esc quits.

use std::f32::consts::TAU;

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use breakout_bevy::prelude::*;
use breakout_bevy_games::{Painter, Status, block, steering, windowed_app};

const WHEEL_RADIUS: f32 = 16.0;
/// In radians per second.
const WHEEL_SPEED: f32 = 28.0;
const TORQUE: f32 = 50_000.0;
/// What slows each wheel while no key is held.
const BRAKE: f32 = 8_000.0;
/// The two banks of the course, from left to right. A bridge joins them.
const BANKS: [[f32; 2]; 2] = [[-600.0, 1400.0], [1720.0, 4520.0]];
const PLANKS: u32 = 10;
const CRATES_X: f32 = 3700.0;
const FINISH_X: f32 = 3900.0;

#[derive(Component)]
struct Car;

/// The physics before its first step.
#[derive(Resource)]
struct Start(PhysicsSnapshot);

#[derive(Resource, Default)]
struct Race {
    seconds: f32,
    is_finished: bool,
}

fn main() -> AppExit {
    windowed_app("A car in Bevy")
        .add_plugins(PhysicsPlugin::default())
        .insert_resource(Gravity(vec2(0.0, -900.0)))
        .init_resource::<Race>()
        .add_systems(Startup, (spawn_banks, spawn_bridge, spawn_crates, spawn_car, save_start).chain())
        .add_systems(FixedUpdate, drive)
        .add_systems(
            Update,
            (restart.run_if(input_just_pressed(KeyCode::Space)), follow_car, show_status).chain(),
        )
        .run()
}

/// The road is level but for two runs of hills.
fn height(x: f32) -> f32 {
    let hills = |from: f32, length: f32, count: f32, top: f32| {
        0.5 * top * (1.0 - ops::cos(TAU * count * ((x - from) / length).clamp(0.0, 1.0)))
    };
    hills(200.0, 1000.0, 2.0, 60.0) + hills(2300.0, 1200.0, 2.0, 90.0)
}

fn spawn_banks(mut commands: Commands, mut painter: Painter) -> Result {
    let green = Color::srgb(0.2, 0.38, 0.25);
    for [left, right] in BANKS {
        let xs = (left as i32..=right as i32).step_by(20).map(|x| x as f32);
        let line: Vec<_> = xs.map(|x| vec2(x, height(x))).collect();
        let look = painter.ground(&line, -400.0, green);
        commands.spawn((Collider::from(Ground::chain(line)?), Friction::new(0.9), look));
    }
    for x in [BANKS[0][0] - 240.0, BANKS[1][1] + 240.0] {
        commands.spawn(block(vec2(x, 0.0), vec2(480.0, 800.0), green));
    }
    let line = block(vec2(FINISH_X, 200.0), vec2(6.0, 400.0), Color::srgb(1.0, 0.85, 0.2));
    commands.spawn((line, Sensor)).observe(finish);
    Ok(())
}

/// It hangs in an arc, as a chain that is drawn straight could bear nothing.
fn spawn_bridge(mut commands: Commands) {
    let hinge = |index: u32| {
        let share = index as f32 / PLANKS as f32;
        vec2(BANKS[0][1].lerp(BANKS[1][0], share), -3.0 - 80.0 * share * (1.0 - share))
    };
    let posts = commands.spawn(RigidBody::Static).id();
    let mut last = posts;
    for index in 0..PLANKS {
        let (from, to) = (hinge(index), hinge(index + 1));
        let look = block(Vec2::ZERO, vec2(from.distance(to), 6.0), Color::srgb(0.7, 0.5, 0.3));
        let place = Transform::from_translation(from.midpoint(to).extend(0.0))
            .with_rotation(Quat::from_rotation_z((to - from).to_angle()));
        let plank =
            commands.spawn((RigidBody::Dynamic, Tumbles, AngularDamping(2.0), look)).insert(place).id();
        commands.spawn((RevoluteJoint::new(last, plank).with_anchor(from), JointCollisionDisabled));
        last = plank;
    }
    commands.spawn(RevoluteJoint::new(last, posts).with_anchor(hinge(PLANKS)));
}

fn spawn_crates(mut commands: Commands) {
    for row in 0..4 {
        for column in 0..4 - row {
            let center = vec2(CRATES_X + 26.0 * column as f32 + 13.0 * row as f32, 12.0 + 24.0 * row as f32);
            let look = block(
                center,
                Vec2::splat(24.0),
                Color::hsl(30.0 + 12.0 * (row + 2 * column) as f32, 0.6, 0.55),
            );
            commands.spawn((RigidBody::Dynamic, Tumbles, Mass(0.1), Friction::new(0.4), look));
        }
    }
}

fn spawn_car(mut commands: Commands, mut painter: Painter) {
    let red = Color::srgb(0.9, 0.25, 0.2);
    let weight = (Mass(6.0), CenterOfMass(vec2(0.0, -10.0)));
    let car = commands
        .spawn((Car, RigidBody::Dynamic, Tumbles, weight, block(vec2(0.0, 42.0), vec2(110.0, 18.0), red)))
        .with_child(block(vec2(-8.0, 17.0), vec2(50.0, 16.0), red))
        .id();
    for hub in [-42.0, 42.0].map(|x| vec2(x, WHEEL_RADIUS)) {
        let tire = Shape::circle(WHEEL_RADIUS);
        let spoke = Sprite::from_color(Color::WHITE, vec2(1.6 * WHEEL_RADIUS, 4.0));
        let wheel = commands
            .spawn((RigidBody::Dynamic, Tumbles, Collider::from(tire), Friction::new(1.2)))
            .insert((
                Transform::from_translation(hub.extend(0.1)),
                painter.shape(&tire, Color::srgb(0.4, 0.4, 0.45)),
            ))
            .with_child((spoke, Transform::from_xyz(0.0, 0.0, 0.1)))
            .id();
        commands.spawn((
            WheelJoint::new(car, wheel).with_anchor(hub).with_limits(-8.0, 10.0),
            JointCollisionDisabled,
        ));
    }
}

fn save_start(world: &mut World) {
    world.insert_resource(Start(PhysicsSnapshot::save(world)));
}

fn restart(world: &mut World) {
    world.resource::<Start>().0.clone().restore(world);
    world.insert_resource(Race::default());
}

fn drive(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    mut wheels: Query<&mut WheelJoint>,
    mut race: ResMut<Race>,
) {
    let throttle = steering(&keys);
    let torque = if throttle == 0.0 { BRAKE } else { TORQUE };
    let motor = AngularMotor::new(-throttle * WHEEL_SPEED).with_max_torque(torque);
    wheels.iter_mut().for_each(|wheel| _ = wheel.map_unchanged(|wheel| &mut wheel.motor).set_if_neq(motor));
    // The clock starts with the first key.
    if !race.is_finished && (race.seconds > 0.0 || throttle != 0.0) {
        race.seconds += time.delta_secs();
    }
}

fn finish(entered: On<SensorEntered>, cars: Query<(), With<Car>>, mut race: ResMut<Race>) {
    race.is_finished |= cars.contains(entered.body.owner);
}

fn follow_car(
    car: Single<&Transform, With<Car>>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Car>)>,
) {
    camera.translation = car.translation + vec3(120.0, 40.0, 0.0);
}

fn show_status(
    race: Res<Race>,
    car: Single<&Transform, With<Car>>,
    mut status: Single<&mut Text2d, With<Status>>,
) {
    status.0 = if race.is_finished {
        format!("Finished in {:.2} s. Space starts again", race.seconds)
    } else {
        let left = FINISH_X - car.translation.x;
        format!("{:.1} s   {left:.0} to go   The arrows drive, and Space starts again", race.seconds)
    };
}
