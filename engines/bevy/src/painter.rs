//! Meshes in the shapes of colliders.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use breakout_bevy::breakout_core::{Form, Shape};

/// Makes the components that draw an area in one color.
#[derive(SystemParam)]
pub struct Painter<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<ColorMaterial>>,
}

type Look = (Mesh2d, MeshMaterial2d<ColorMaterial>);

impl Painter<'_> {
    /// A rectangle, a circle or a polygon. Any other shape is left to the debug lines.
    pub fn shape(&mut self, shape: &Shape, color: Color) -> Look {
        let mesh = match shape.form() {
            Form::Rect { size, .. } => Rectangle::from_size(size).into(),
            Form::Circle { radius, .. } => Circle::new(radius).into(),
            Form::Polygon { corners, .. } => {
                triangles(corners.windows(2).skip(1).flat_map(|side| [corners[0], side[0], side[1]]))
            }
            _ => return default(),
        };
        self.look(mesh, color)
    }

    /// The ground under a line that runs to the right, down to the height `bottom`.
    pub fn ground(&mut self, line: &[Vec2], bottom: f32, color: Color) -> Look {
        let columns = line.windows(2).flat_map(|ends| {
            let (left, right) = (ends[0], ends[1]);
            [left, left.with_y(bottom), right, right, left.with_y(bottom), right.with_y(bottom)]
        });
        self.look(triangles(columns), color)
    }

    fn look(&mut self, mesh: Mesh, color: Color) -> Look {
        (Mesh2d(self.meshes.add(mesh)), MeshMaterial2d(self.materials.add(color)))
    }
}

fn triangles(corners: impl Iterator<Item = Vec2>) -> Mesh {
    let corners: Vec<_> = corners.map(|corner| corner.extend(0.0)).collect();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
}
