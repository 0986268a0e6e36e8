//! Draws the world with gizmos.

use bevy_app::prelude::*;
use bevy_camera::{Camera, Camera2d};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_math::Vec3;
use bevy_reflect::Reflect;
use bevy_transform::prelude::*;
use breakout_core::{Aabb, DebugKind};

use crate::world::PhysicsWorld;

/// Draws the outlines, contacts and joints that the active 2D cameras see, as the last step left them.
///
/// It needs the feature `gizmos`. To switch it off, clear `enabled` in the `GizmoConfig` of [`PhysicsGizmos`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct PhysicsDebugPlugin;

impl Plugin for PhysicsDebugPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<PhysicsGizmos>()
            .add_systems(PostUpdate, draw.after(TransformSystems::Propagate));
    }
}

/// The gizmo group of [`PhysicsDebugPlugin`], with its colors.
#[derive(Clone, Debug, Reflect, GizmoConfigGroup)]
#[non_exhaustive]
pub struct PhysicsGizmos {
    /// Static solids and tiles.
    pub static_color: Color,
    /// Kinematic solids.
    pub kinematic_color: Color,
    /// Dynamic solids that are awake.
    pub dynamic_color: Color,
    /// Dynamic solids that are resting.
    pub resting_color: Color,
    /// Sensors.
    pub sensor_color: Color,
    /// Contacts and their normals.
    pub contact_color: Color,
    /// Ropes.
    pub tether_color: Color,
    /// Other joints.
    pub joint_color: Color,
}

impl Default for PhysicsGizmos {
    fn default() -> Self {
        Self {
            static_color: Color::WHITE,
            kinematic_color: Color::srgb(0.3, 0.8, 1.0),
            dynamic_color: Color::srgb(0.3, 1.0, 0.4),
            resting_color: Color::srgb(0.6, 0.6, 0.6),
            sensor_color: Color::srgb(1.0, 0.9, 0.2),
            contact_color: Color::srgb(1.0, 0.2, 0.2),
            tether_color: Color::srgb(1.0, 0.6, 0.2),
            joint_color: Color::srgb(0.9, 0.4, 1.0),
        }
    }
}

impl PhysicsGizmos {
    fn color_of(&self, kind: DebugKind) -> Color {
        match kind {
            DebugKind::Kinematic => self.kinematic_color,
            DebugKind::Dynamic => self.dynamic_color,
            DebugKind::Resting => self.resting_color,
            DebugKind::Sensor => self.sensor_color,
            DebugKind::Contact | DebugKind::Normal => self.contact_color,
            DebugKind::Tether => self.tether_color,
            DebugKind::Joint => self.joint_color,
            _ => self.static_color,
        }
    }
}

fn draw(
    physics: Res<PhysicsWorld>,
    cameras: Query<(&Camera, &GlobalTransform), With<Camera2d>>,
    mut gizmos: Gizmos<PhysicsGizmos>,
) {
    let views = cameras.iter().filter(|(camera, _)| camera.is_active).filter_map(view_of);
    let Some(view) = views.reduce(Aabb::union).filter(|_| gizmos.config.enabled) else { return };
    let colors = gizmos.config_ext;
    // The only error is a view past the world's limits, which then shows nothing.
    physics
        .core()
        .debug_lines(view, |line| gizmos.line_2d(line.from, line.to, colors.color_of(line.kind)))
        .ok();
}

fn view_of((camera, transform): (&Camera, &GlobalTransform)) -> Option<Aabb> {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].into_iter();
    let points = corners.filter_map(|[x, y]| camera.ndc_to_world(transform, Vec3::new(x, y, 0.0)));
    points.map(|point| Aabb::new(point.truncate(), point.truncate())).reduce(Aabb::union)
}
