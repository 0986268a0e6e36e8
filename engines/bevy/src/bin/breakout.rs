//! Breakout. The arrows move, Space serves, Tab shows the debug lines and Esc quits.

use bevy::ecs::system::SystemParam;
use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use breakout_bevy::breakout_core::angle;
use breakout_bevy::prelude::*;
use breakout_bevy_games::{Status, VIEW, block, steering, windowed_app};

const WALL: f32 = 32.0;
const PADDLE: Vec2 = Vec2::new(120.0, 14.0);
const PADDLE_Y: f32 = -240.0;
const PADDLE_SPEED: f32 = 640.0;
const BRICK: Vec2 = Vec2::new(64.0, 24.0);
const BALL_RADIUS: f32 = 7.0;
const BALL_SPEED: f32 = 420.0;
/// How far from straight up the paddle's ends send the ball, in radians.
const WIDEST_AIM: f32 = 1.0;
const BALLS: u32 = 3;

#[derive(Component)]
struct Paddle;

#[derive(Component)]
struct Ball;

#[derive(Component)]
struct Brick;

#[derive(Resource, Default)]
struct Tally {
    score: u32,
    balls_lost: u32,
}

fn main() -> AppExit {
    windowed_app("Breakout in Bevy")
        .add_plugins(PhysicsPlugin::default().with_collision_hooks::<Aim>())
        .add_systems(Startup, (spawn_court, start_game))
        .add_systems(FixedUpdate, steer_paddle)
        .add_systems(Update, (serve.run_if(input_just_pressed(KeyCode::Space)), fade_bricks, show_status))
        .add_observer(score_brick)
        .run()
}

fn spawn_court(mut commands: Commands) {
    let (gray, edge) = (Color::srgb(0.2, 0.22, 0.3), 0.5 * (VIEW - WALL));
    commands.spawn(block(vec2(0.0, edge.y), vec2(VIEW.x, WALL), gray));
    for x in [-edge.x, edge.x] {
        // They reach below the view, to keep the ball over the drain.
        commands.spawn(block(vec2(x, -WALL), vec2(WALL, VIEW.y + 2.0 * WALL), gray));
    }
    let drain = Transform::from_xyz(0.0, -0.5 * VIEW.y - WALL, 0.0);
    commands.spawn((Collider::rectangle(VIEW.x, WALL), Sensor, drain)).observe(lose_ball);
    // It is solid only from above, so it cannot pinch a ball against a wall.
    let paddle = (Paddle, RigidBody::Kinematic, OneWay::default(), MoveTo(vec2(0.0, PADDLE_Y)));
    commands.spawn((paddle, block(vec2(0.0, PADDLE_Y), PADDLE, Color::WHITE)));
}

fn start_game(mut commands: Commands, bricks: Query<Entity, With<Brick>>) {
    bricks.iter().for_each(|brick| commands.entity(brick).despawn());
    commands.insert_resource(Tally::default());
    for row in 0..6 {
        let (color, hits) = (Color::hsl(40.0 * row as f32, 0.75, 0.6), if row < 2 { 2 } else { 1 });
        for column in 0..12 {
            let center = vec2(column as f32 - 5.5, 7.5 - row as f32) * BRICK;
            // The colliders leave no gap, and the ball feels no seam. Only the sprites are apart.
            let sprite = Sprite::from_color(color, BRICK - 3.0);
            commands.spawn((Brick, HitPoints(hits), block(center, BRICK, color))).insert(sprite);
        }
    }
}

fn steer_paddle(keys: Res<ButtonInput<KeyCode>>, time: Res<Time>, mut target: Single<&mut MoveTo>) {
    let reach = 0.5 * (VIEW.x - PADDLE.x) - WALL;
    target.x = (target.x + steering(&keys) * PADDLE_SPEED * time.delta_secs()).clamp(-reach, reach);
}

/// Sends the ball off the paddle at an angle that says where it struck, at the instant when it strikes.
#[derive(SystemParam)]
struct Aim<'w, 's>(Query<'w, 's, &'static Transform, With<Paddle>>);

impl CollisionHooks for Aim<'_, '_> {
    fn respond(&mut self, contact: &Contact) -> Response {
        let Ok(paddle) = self.0.get(contact.b.entity) else { return Response::BOUNCE };
        // Its transform is that from the start of the step.
        let middle = paddle.translation.x + contact.velocities[1].x * contact.time;
        let offset = (contact.point.x - middle) / (0.5 * PADDLE.x);
        Response::BOUNCE.velocity(contact.a.id, angle::rotate(Vec2::Y * BALL_SPEED, -offset * WIDEST_AIM))
    }
}

/// What serving and the status line both need to know.
#[derive(SystemParam)]
struct Game<'w, 's> {
    tally: Res<'w, Tally>,
    balls: Query<'w, 's, (), With<Ball>>,
    bricks: Query<'w, 's, (), With<Brick>>,
}

impl Game<'_, '_> {
    fn is_over(&self) -> bool {
        self.bricks.is_empty() || self.tally.balls_lost == BALLS
    }
}

fn serve(
    mut commands: Commands,
    game: Game,
    paddle: Single<&MoveTo>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    if game.is_over() {
        commands.run_system_cached(start_game);
    } else if game.balls.is_empty() {
        commands.spawn((
            (Ball, RigidBody::Dynamic, Collider::circle(BALL_RADIUS), Restitution::new(1.0)),
            LinearVelocity(vec2(0.28, 0.96) * BALL_SPEED),
            Transform::from_xyz(paddle.x, PADDLE_Y + PADDLE.y + BALL_RADIUS, 0.0),
            (Mesh2d(meshes.add(Circle::new(BALL_RADIUS))), MeshMaterial2d(materials.add(Color::WHITE))),
        ));
    }
}

fn score_brick(
    broken: On<Broken>,
    mut commands: Commands,
    mut tally: ResMut<Tally>,
    bricks: Query<(), With<Brick>>,
    ball: Single<Entity, With<Ball>>,
) {
    commands.entity(broken.body.entity).despawn();
    tally.score += 10;
    if bricks.count() == 1 {
        commands.entity(*ball).despawn();
    }
}

fn lose_ball(entered: On<SensorEntered>, mut commands: Commands, mut tally: ResMut<Tally>) {
    commands.entity(entered.body.entity).despawn();
    tally.balls_lost += 1;
}

/// A brick that takes two hits pales at the first.
fn fade_bricks(mut hits: MessageReader<Hit>, mut bricks: Query<&mut Sprite, With<Brick>>) {
    for hit in hits.read() {
        if let Ok(mut sprite) = bricks.get_mut(hit.b.entity) {
            sprite.color.set_alpha(0.3);
        }
    }
}

fn show_status(game: Game, mut status: Single<&mut Text2d, With<Status>>) {
    let hint = match (game.is_over(), game.bricks.is_empty()) {
        (true, true) => "   You won! Space starts again",
        (true, false) => "   Game over. Space starts again",
        _ if game.balls.is_empty() => "   Space serves, and the arrows move",
        _ => "",
    };
    status.0 = format!("Score {}   Balls {}{hint}", game.tally.score, BALLS - game.tally.balls_lost);
}
