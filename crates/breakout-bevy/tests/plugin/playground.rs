//! A game with tumbling bodies, joints, a character, and spawning and despawning. Its own state is in a resource.

use bevy_ecs::entity::MapEntities;
use bevy_ecs::schedule::ScheduleLabel;
use breakout_core::{Checksum, Rng};

use crate::support::*;

#[derive(Resource, Clone, MapEntities)]
pub struct Game {
    pub frame: u64,
    /// From -1 to 1, and whether to jump.
    pub input: (f32, bool),
    /// A hash of all the events so far, and how many hits, breaks and snapped joints were among them.
    pub heard: [u64; 4],
    /// The post, the hero, the lift and the car's motor.
    #[entities]
    pub cast: Vec<Entity>,
    #[entities]
    pub crates: Vec<Entity>,
    #[entities]
    pub joints: Vec<Entity>,
}

pub fn start(app: &mut App, schedule: impl ScheduleLabel + Clone, crates: usize) {
    add_systems(app, schedule);
    app.insert_resource(Gravity(vec2(0.0, -600.0)));
    let cage = Ground::chain([[-200.0, 900.0], [-200.0, -20.0], [200.0, -20.0], [200.0, 900.0]]).unwrap();
    let level = app.spawn((RigidBody::Static, Friction::new(0.6)));
    app.spawn((Collider::from(cage), ChildOf(level)));
    app.spawn((tiles([".....//###", "##########"]), at(100.0, 0.0), ChildOf(level)));
    app.spawn((Collider::circle(30.0), Sensor, at(0.0, 20.0), ChildOf(level)));
    let post = app.spawn((RigidBody::Static, at(-100.0, 200.0)));
    (1..6).fold(post, |above, index| {
        let x = 14.0 * index as f32 - 100.0;
        let link = app.spawn((RigidBody::Dynamic, Tumbles, Collider::rectangle(14.0, 3.0), at(x, 200.0)));
        app.spawn((
            RevoluteJoint::new(above, link).with_anchor(vec2(x - 7.0, 200.0)),
            JointCollisionDisabled,
        ));
        link
    });
    let car = app.spawn((RigidBody::Dynamic, Tumbles, Mass(5.0), at(-150.0, 0.0)));
    app.spawn((Collider::rectangle(40.0, 6.0), ChildOf(car)));
    let [motor, _] = [-165.0, -135.0].map(|x| {
        let wheel = app.spawn((RigidBody::Dynamic, Rolling::default(), Collider::circle(6.0), at(x, -10.0)));
        app.spawn(WheelJoint::new(car, wheel).with_anchor(vec2(x, -10.0)))
    });
    let hero = app.spawn((
        CharacterController::default(),
        Collider::rectangle(10.0, 16.0),
        CollidingEntities::default(),
        at(120.0, 10.0),
    ));
    let lift = app.spawn((RigidBody::Kinematic, Collider::rectangle(50.0, 4.0), at(60.0, 250.0)));
    let crates = (0..crates).map(|index| {
        let place = at(20.0 * (index % 16) as f32 - 150.0, 40.0 + 20.0 * (index / 16) as f32);
        app.spawn((tumbling_box(), Friction::new(0.4), place))
    });
    let crates = crates.collect();
    app.insert_resource(Game {
        frame: 0,
        input: (1.0, false),
        heard: [0; 4],
        cast: vec![post, hero, lift, motor],
        crates,
        joints: Vec::new(),
    });
}

pub fn add_systems(app: &mut App, schedule: impl ScheduleLabel + Clone) {
    app.add_systems(schedule.clone(), play.before(PhysicsSystems::Prepare))
        .add_systems(schedule, walk.in_set(PhysicsSystems::MoveCharacters))
        .add_observer(|hit: On<Hit>, mut game: ResMut<Game>| game.hear(1, hit.point))
        .add_observer(|left: On<SensorLeft>, mut game: ResMut<Game>| game.hear(0, left.point))
        .add_observer(|snap: On<JointBroken>, mut game: ResMut<Game>| game.hear(3, snap.point))
        .add_observer(replace_broken)
        .add_observer(kick);
}

impl Game {
    fn hear(&mut self, counter: usize, point: Vec2) {
        self.heard[counter] = self.heard[counter].wrapping_add(1);
        self.heard[0] = Checksum::new().u64(self.heard[0]).vec2(point).finish();
    }
}

fn play(
    mut commands: Commands,
    mut game: ResMut<Game>,
    mut places: Query<&mut Transform>,
    mut wheels: Query<&mut WheelJoint>,
    old: Query<(Entity, &UserData)>,
) {
    game.frame += 1;
    let (frame, mut rng) = (game.frame, Rng::new(game.frame));
    places.get_mut(game.cast[2]).unwrap().translation.x += if frame % 100 < 50 { 1.0 } else { -1.0 };
    wheels.get_mut(game.cast[3]).unwrap().motor = AngularMotor::new(-8.0 * game.input.0).with_max_torque(2e4);
    // In the order of a query, which a rollback changes.
    old.iter().filter(|(_, end)| end.0 == frame).for_each(|(entity, _)| commands.entity(entity).despawn());
    if frame % 10 == 0 {
        for x in [-60.0, 0.0, 60.0] {
            let spark = (ball(rng.direction() * 300.0), UserData(frame + 25), at(x, 300.0));
            commands.spawn(spark).with_child((Collider::circle(2.0), at(5.0, 0.0)));
        }
        let index = rng.below(game.crates.len() as u32) as usize;
        commands.entity(game.crates[index]).despawn();
        let new = commands
            .spawn((
                tumbling_box(),
                HitPoints(3),
                AngularVelocity(3.0),
                at(rng.between(-150.0, 150.0), 330.0),
            ))
            .id();
        game.crates[index] = new;
        let rope = (DistanceJoint::new(game.cast[0], new).with_limits(0.0, 290.0), JointStrength::new(900.0));
        let rope = commands.spawn(rope).id();
        game.joints.push(rope);
    }
    if game.joints.len() > 8 {
        commands.entity(game.joints.remove(0)).despawn();
    }
}

fn walk(
    mut mover: MoveAndSlide,
    mut game: ResMut<Game>,
    mut heroes: Query<(&mut LinearVelocity, &CollidingEntities)>,
) {
    let (hero, (run, jumps)) = (game.cast[1], game.input);
    let (mut velocity, colliding) = heroes.get_mut(hero).unwrap();
    let rise = if jumps && mover.is_on_floor(hero) { 300.0 } else { velocity.y - 10.0 };
    velocity.0 = mover.move_and_slide(hero, vec2(80.0 * run, rise)).unwrap().velocity;
    game.hear(0, vec2(colliding.len() as f32, 0.0));
}

/// These two write after the step, so a snapshot holds edits that the world has yet to see.
fn replace_broken(broken: On<Broken>, mut commands: Commands, mut game: ResMut<Game>) {
    game.hear(2, broken.position);
    let index = game.crates.iter().position(|&entity| entity == broken.body.entity).unwrap();
    commands.entity(broken.body.entity).despawn();
    game.crates[index] =
        commands.spawn((tumbling_box(), Friction::new(0.4), at(broken.position.x, 400.0))).id();
}

fn kick(entry: On<SensorEntered>, mut bodies: Query<Forces, With<Tumbles>>) {
    if let Ok(mut forces) = bodies.get_mut(entry.body.entity) {
        forces.apply_linear_impulse_at_point(vec2(0.0, 150.0), entry.point);
    }
}

/// Of the physics, the events, and the transforms of the crates.
pub fn checksum(world: &World) -> u64 {
    let game = world.resource::<Game>();
    let sum = Checksum::new().u64(world.resource::<PhysicsWorld>().checksum()).u64(game.heard[0]);
    let places = game.crates.iter().map(|&entity| world.get::<Transform>(entity).unwrap());
    places.fold(sum, |sum, place| sum.vec2(place.translation.truncate()).f32(place.rotation.z)).finish()
}
