//! A platformer. The arrows run, Space jumps, Down drops through a ledge, Tab shows the debug lines and Esc quits.
//!
//! Its level is `assets/platformer.tmx`. Save that in Tiled while the game runs, and the game follows.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use breakout_bevy::breakout_maps::{Loader, Role};
use breakout_bevy::prelude::*;
use breakout_bevy_games::{Painter, Status, VIEW, block, steering, windowed_app};

const RUN_SPEED: f32 = 220.0;
const JUMP_SPEED: f32 = 560.0;
const GRAVITY: f32 = 1800.0;
/// How long a press of the jump key waits for a floor, in seconds.
const JUMP_BUFFER: f32 = 0.1;

#[derive(Component, Default)]
struct Hero {
    /// Where it starts, and starts again.
    home: Vec3,
    /// How much longer the last press of the jump key counts.
    jump_wish: f32,
}

#[derive(Component)]
struct Raft {
    home: Vec2,
    reach: f32,
}

#[derive(Component)]
struct Coin;

fn main() -> AppExit {
    let loader = Loader::new().rules(|item| match () {
        () if item.is("ledge") => Role::ONE_WAY,
        () if item.is("lava") || item.is("coin") => Role::SENSOR,
        () if item.is("raft") => Role::SOLID,
        () => item.by_default(),
    });
    windowed_app("A platformer in Bevy")
        .add_plugins((PhysicsPlugin::default(), LevelPlugin::new(loader)))
        .add_systems(Startup, spawn_level)
        .add_observer(dress_tiles)
        .add_observer(dress_object)
        .add_systems(FixedPostUpdate, move_hero.in_set(PhysicsSystems::MoveCharacters))
        .add_systems(FixedUpdate, sway_rafts)
        // A frame may have no step, so a press is kept until a step has seen it.
        .add_systems(Update, (wish_to_jump.run_if(input_just_pressed(KeyCode::Space)), show_status))
        .run()
}

fn spawn_level(mut commands: Commands, assets: Res<AssetServer>) {
    let corner = Transform::from_xyz(-0.5 * VIEW.x, 0.5 * VIEW.y, 0.0);
    commands.spawn((LevelRoot(assets.load("platformer.tmx")), corner, Visibility::default()));
}

/// Draws each tile as it is felt. The picture of the tileset is only for the editor.
fn dress_tiles(
    new: On<Add<TileCollider>>,
    maps: Query<&TileCollider>,
    mut painter: Painter,
    mut commands: Commands,
) {
    let Ok(map) = maps.get(new.entity) else { return };
    commands.entity(new.entity).insert(Visibility::default()).observe(burn);
    let UVec2 { x: columns, y: rows } = map.size();
    for cell in (0..rows).flat_map(|row| (0..columns).map(move |column| UVec2::new(column, row))) {
        let place = Transform::from_translation(map.cell_center(cell).unwrap_or_default().extend(0.0));
        for (tile, shape) in map.shapes(cell) {
            let color = match () {
                () if tile.is_sensor() => Color::srgb(0.9, 0.25, 0.1),
                () if tile.is_one_way() => Color::srgb(0.7, 0.5, 0.3),
                () => Color::srgb(0.2, 0.22, 0.3),
            };
            commands.spawn((painter.shape(&shape, color), place, ChildOf(new.entity)));
        }
    }
}

fn dress_object(
    new: On<Add<LevelObject>>,
    objects: Query<(&LevelObject, &Transform)>,
    mut painter: Painter,
    mut commands: Commands,
) {
    let Ok((object, place)) = objects.get(new.entity) else { return };
    let (mut entity, home) = (commands.entity(new.entity), place.translation);
    if object.is("coin") {
        let look = painter.shape(&Shape::circle(0.5 * object.size.x), Color::srgb(1.0, 0.85, 0.2));
        entity.insert((Coin, look)).observe(collect);
    } else if object.is("raft") {
        let raft = Raft { home: home.xy(), reach: object.number("reach").unwrap_or_default() };
        entity.insert((
            raft,
            RigidBody::Kinematic,
            Sprite::from_color(Color::srgb(0.3, 0.7, 0.9), object.size),
        ));
    } else if object.is("start") {
        let controller = CharacterController::default().with(|hero| hero.step_height = 6.0);
        let body = block(home.xy(), vec2(20.0, 28.0), Color::srgb(0.4, 0.9, 0.5));
        entity.insert((Hero { home, ..default() }, controller, body));
    }
}

/// A kinematic body sweeps through a short change to its transform, so the raft carries the hero.
fn sway_rafts(time: Res<Time>, mut rafts: Query<(&Raft, &mut Transform)>) {
    for (raft, mut transform) in &mut rafts {
        transform.translation.x = raft.home.x + raft.reach * ops::sin(time.elapsed_secs());
    }
}

fn wish_to_jump(mut hero: Single<&mut Hero>) {
    hero.jump_wish = JUMP_BUFFER;
}

fn move_hero(
    mut mover: MoveAndSlide,
    hero: Single<(Entity, &mut Hero, &mut LinearVelocity)>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
) -> Result {
    let (entity, mut hero, mut velocity) = hero.into_inner();
    velocity.0 = vec2(steering(&keys) * RUN_SPEED, velocity.y - GRAVITY * time.delta_secs());
    if hero.jump_wish > 0.0 && mover.is_on_floor(entity) {
        (velocity.y, hero.jump_wish) = (JUMP_SPEED, 0.0);
    }
    hero.jump_wish -= time.delta_secs();
    if keys.pressed(KeyCode::ArrowDown) {
        mover.drop_through(entity)?;
    }
    velocity.0 = mover.move_and_slide(entity, velocity.0)?.velocity;
    Ok(())
}

fn collect(entered: On<SensorEntered>, heroes: Query<(), With<Hero>>, mut commands: Commands) {
    if heroes.contains(entered.body.entity) {
        commands.entity(entered.sensor.entity).despawn();
    }
}

/// The map's only sensors are its lava. Setting a transform is a teleport.
fn burn(entered: On<SensorEntered>, mut heroes: Query<(&Hero, &mut Transform, &mut LinearVelocity)>) {
    if let Ok((hero, mut transform, mut velocity)) = heroes.get_mut(entered.body.entity) {
        (transform.translation, velocity.0) = (hero.home, Vec2::ZERO);
    }
}

fn show_status(
    coins: Query<(), With<Coin>>,
    levels: Query<(), With<LevelReady>>,
    mut status: Single<&mut Text2d, With<Status>>,
) {
    status.0 = match coins.count() {
        _ if levels.is_empty() => "The level is not loaded".into(),
        0 => "You have every coin!".into(),
        left => format!("Coins left: {left}   The arrows run, Space jumps, and Down drops"),
    };
}
