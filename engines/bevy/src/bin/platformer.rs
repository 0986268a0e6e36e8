//! A platformer. The arrows run, Space jumps, Down drops through a ledge, Tab shows the debug lines and Esc quits.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use breakout_bevy::prelude::*;
use breakout_bevy_games::{Status, VIEW, block, steering, windowed_app};

/// `#` is rock, `/` and `\` are slopes, `-` is a one-way ledge, `o` is a coin and `~` is lava.
const LEVEL: [&str; 17] = [
    r"##############################",
    r"#                            #",
    r"#                            #",
    r"#                            #",
    r"#                            #",
    r"#                            #",
    r"#                            #",
    r"#                        o   #",
    r"#                       ---  #",
    r"#  o                         #",
    r"# ---                   ---  #",
    r"#        o       o           #",
    r"# ---   /##\            ---  #",
    r"#      /####\              o #",
    r"##############       #########",
    r"##############~~~~~~~#########",
    r"##############################",
];
const CELL: f32 = 32.0;
const START: Vec2 = Vec2::new(-400.0, -160.0);
const RUN_SPEED: f32 = 220.0;
const JUMP_SPEED: f32 = 560.0;
const GRAVITY: f32 = 1800.0;
/// How long a press of the jump key waits for a floor, in seconds.
const JUMP_BUFFER: f32 = 0.1;
const RAFT_HOME: Vec2 = Vec2::new(80.0, -182.0);
const RAFT_REACH: f32 = 64.0;

#[derive(Component, Default)]
struct Hero {
    /// How much longer the last press of the jump key counts.
    jump_wish: f32,
}

#[derive(Component)]
struct Coin;

fn main() -> AppExit {
    windowed_app("A platformer in Bevy")
        .add_plugins(PhysicsPlugin::default())
        .add_systems(Startup, (spawn_level, spawn_movers))
        .add_systems(FixedUpdate, steer_raft)
        .add_systems(FixedPostUpdate, move_hero.in_set(PhysicsSystems::MoveCharacters))
        // A frame may have no step, so a press is kept until a step has seen it.
        .add_systems(Update, (wish_to_jump.run_if(input_just_pressed(KeyCode::Space)), show_status))
        .run()
}

fn spawn_level(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) -> Result {
    let legend = [
        ('#', Tile::full()),
        ('/', Tile::slope(0.0, 1.0)),
        ('\\', Tile::slope(1.0, 0.0)),
        ('-', Tile::full().one_way(true)),
        ('~', Tile::full().sensor(true)),
        ('o', Tile::EMPTY),
    ];
    let tiles = TileCollider::new(TileMap::from_rows(LEVEL, &legend, [CELL, CELL])?);
    let corner = Transform::from_xyz(-0.5 * VIEW.x, 0.5 * VIEW.y, 0.0);
    let level = commands.spawn((tiles.clone(), corner, Visibility::default())).observe(burn).id();

    let (rock, half) = (Color::srgb(0.2, 0.22, 0.3), 0.5 * CELL);
    let slope = |top| Triangle2d::new(vec2(-half, -half), vec2(half, -half), vec2(top, half)).into();
    let ledge = Mesh::from(Rectangle::new(CELL, 6.0)).translated_by(Vec3::Y * (half - 3.0));
    let looks: [(char, Mesh, Color); 6] = [
        ('#', Rectangle::from_length(CELL).into(), rock),
        ('/', slope(half), rock),
        ('\\', slope(-half), rock),
        ('-', ledge, Color::srgb(0.7, 0.5, 0.3)),
        ('~', Rectangle::from_length(CELL).into(), Color::srgb(0.9, 0.25, 0.1)),
        ('o', Circle::new(8.0).into(), Color::srgb(1.0, 0.85, 0.2)),
    ];
    for (symbol, mesh, color) in looks {
        let look = (Mesh2d(meshes.add(mesh)), MeshMaterial2d(materials.add(color)));
        for center in cells_of(symbol).filter_map(|cell| tiles.cell_center(cell)) {
            let place = (Transform::from_translation(center.extend(0.0)), ChildOf(level));
            let mut piece = commands.spawn((look.clone(), place));
            if symbol == 'o' {
                piece.insert((Coin, Collider::circle(8.0), Sensor)).observe(collect);
            }
        }
    }
    Ok(())
}

fn cells_of(symbol: char) -> impl Iterator<Item = UVec2> {
    (0..).zip(LEVEL).flat_map(move |(row, line)| {
        line.match_indices(symbol).map(move |(column, _)| UVec2::new(column as u32, row))
    })
}

fn spawn_movers(mut commands: Commands) {
    let raft = block(RAFT_HOME, vec2(96.0, 12.0), Color::srgb(0.3, 0.7, 0.9));
    commands.spawn((RigidBody::Kinematic, MoveTo(RAFT_HOME), raft));
    let controller = CharacterController::default().with(|hero| hero.step_height = 6.0);
    commands.spawn((Hero::default(), controller, block(START, vec2(20.0, 28.0), Color::srgb(0.4, 0.9, 0.5))));
}

fn steer_raft(time: Res<Time>, mut target: Single<&mut MoveTo>) {
    target.x = RAFT_HOME.x + RAFT_REACH * ops::sin(time.elapsed_secs());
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

fn collect(entered: On<SensorEntered>, mut commands: Commands) {
    commands.entity(entered.sensor.entity).despawn();
}

/// The map's only sensors are its lava. Setting a transform is a teleport.
fn burn(_: On<SensorEntered>, hero: Single<(&mut Transform, &mut LinearVelocity), With<Hero>>) {
    let (mut transform, mut velocity) = hero.into_inner();
    (transform.translation, velocity.0) = (START.extend(0.0), Vec2::ZERO);
}

fn show_status(coins: Query<(), With<Coin>>, mut status: Single<&mut Text2d, With<Status>>) {
    status.0 = match coins.count() {
        0 => "You have every coin!".into(),
        left => format!("Coins left: {left}   The arrows run, Space jumps, and Down drops"),
    };
}
