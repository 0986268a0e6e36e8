//! What the games share: a window, a line of text, and the keys for debug lines and for quitting.

mod painter;

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use breakout_bevy::prelude::*;
pub use painter::Painter;

/// The size of the view, whose center is the world's origin.
pub const VIEW: Vec2 = Vec2::new(960.0, 544.0);

/// The line of text at the top of the window.
#[derive(Component)]
pub struct Status;

/// An app with a window and a camera, and no physics yet.
pub fn windowed_app(title: &str) -> App {
    let window = Window { title: title.into(), resolution: VIEW.as_uvec2().into(), ..default() };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(PhysicsDebugPlugin::default())
        .insert_resource(ClearColor(Color::srgb(0.06, 0.07, 0.11)))
        // The debug lines start on, so this first switch turns them off.
        .add_systems(Startup, (spawn_view, switch_debug_lines))
        .add_systems(Update, switch_debug_lines.run_if(input_just_pressed(KeyCode::Tab)))
        .add_systems(Update, quit.run_if(input_just_pressed(KeyCode::Escape)));
    app
}

/// A rectangle that is both drawn and felt.
pub fn block(center: Vec2, size: Vec2, color: Color) -> impl Bundle {
    let transform = Transform::from_translation(center.extend(0.0));
    (Collider::rectangle(size.x, size.y), Sprite::from_color(color, size), transform)
}

/// -1 for the left arrow, 1 for the right one, and 0 for both or neither.
pub fn steering(keys: &ButtonInput<KeyCode>) -> f32 {
    f32::from(keys.pressed(KeyCode::ArrowRight)) - f32::from(keys.pressed(KeyCode::ArrowLeft))
}

fn spawn_view(mut commands: Commands) {
    let scaling_mode = bevy::camera::ScalingMode::AutoMin { min_width: VIEW.x, min_height: VIEW.y };
    let projection = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    let status = (Status, Text2d::default(), Transform::from_xyz(0.0, 0.5 * VIEW.y - 16.0, 1.0));
    commands.spawn((Camera2d, Projection::from(projection))).with_child(status);
}

fn switch_debug_lines(mut gizmos: ResMut<GizmoConfigStore>) {
    gizmos.config_mut::<PhysicsGizmos>().0.enabled ^= true;
}

fn quit(mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}
