//! The seeded scenes of tumbling bodies.

use std::f32::consts::PI;

use breakout_core::{Rng, Vec2};

use super::parts::{Figure, Hinge, Piece, RigidScene, Subject};
use crate::workloads::parts::walls_around;

const LINK: Vec2 = Vec2::new(12.0, 3.0);
const WEIGHT_RADIUS: f32 = 6.0;

impl RigidScene {
    /// Boxes, pentagons and capsules, which start all over a square drum.
    pub fn drum() -> Self {
        let mut rng = Rng::new(6);
        let piece = |(index, spot): (usize, Vec2)| {
            let across = rng.between(10.0, 14.0);
            let figure = match index % 3 {
                0 => Figure::Box { size: Vec2::splat(across) },
                1 => Figure::Regular { sides: 5, radius: across / 2.0 },
                _ => Figure::Capsule { end: Vec2::X * across / 4.0, radius: across / 4.0 },
            };
            Piece { angle: rng.between(-0.2, 0.2), ..Piece::new(figure, spot + rng.direction() * 0.5) }
        };
        let pieces = centered_grid([32, 32], Vec2::splat(18.0)).take(1_000).enumerate().map(piece).collect();
        Self { pieces, radians_per_second: 0.5, ..Self::room(Subject::Drum, Vec2::splat(600.0)) }
    }

    /// A pyramid of 40 rows, and a ball that is about to strike it low on its side.
    pub fn collapse() -> Self {
        const ROWS: u8 = 40;
        const SIDE: f32 = 16.0;
        let mut scene = Self::room(Subject::Collapse, Vec2::new(4_000.0, 2_000.0));
        let floor = Vec2::Y * scene.room.y / 2.0;
        for (row, count) in (0..ROWS).map(|row| (f32::from(row), ROWS - row)) {
            let middle = floor - Vec2::Y * (row + 0.5) * SIDE;
            let spots = centered_grid([count.into(), 1], Vec2::splat(SIDE));
            scene
                .pieces
                .extend(spots.map(|it| Piece::new(Figure::Box { size: Vec2::splat(SIDE) }, middle + it)));
        }
        let ball = Piece::new(Figure::Circle { radius: 40.0 }, floor - Vec2::new(400.0, 150.0));
        scene.pieces.push(Piece { velocity: Vec2::X * 900.0, mass: 200.0, ..ball });
        scene
    }

    /// Elastic hexagons on a grid, each turned and heading its own way.
    pub fn asteroids() -> Self {
        let (mut rng, pitch) = (Rng::new(7), Vec2::splat(60.0));
        let piece = |spot| Piece {
            angle: rng.between(-PI, PI),
            velocity: rng.direction() * 120.0,
            ..Piece::new(Figure::Regular { sides: 6, radius: 9.0 }, spot)
        };
        let pieces = centered_grid([50, 40], pitch).map(piece).collect();
        let room = Self::room(Subject::Asteroids, pitch * Vec2::new(50.0, 40.0));
        Self { pieces, gravity: Vec2::ZERO, friction: 0.0, restitution: 1.0, ..room }
    }

    /// Ten rows of ten, each doll a little tilted, above the floor of a bin.
    pub fn ragdolls() -> Self {
        let (mut rng, pitch) = (Rng::new(8), Vec2::new(70.0, 80.0));
        let mut scene = Self::room(Subject::Ragdolls, pitch * Vec2::new(10.5, 10.5));
        for spot in centered_grid([10, 10], pitch) {
            scene.add_ragdoll(spot + Vec2::X * rng.between(-4.0, 4.0), rng.between(-0.3, 0.3));
        }
        scene
    }

    /// Level chains, each hung from the world by one end with a ball on the other. None can reach another, or a wall.
    pub fn wrecking([columns, rows]: [u16; 2], links: u16) -> Self {
        let pitch = Vec2::splat(2.5 * LINK.x * f32::from(links));
        let mut scene = Self::room(Subject::Wrecking, pitch * Vec2::new(columns.into(), rows.into()));
        for pivot in centered_grid([columns, rows], pitch) {
            let mut parent = None;
            for link in 0..=links {
                let (at, child) = (pivot + Vec2::X * LINK.x * f32::from(link), scene.pieces.len());
                scene.pieces.push(if link < links {
                    Piece::new(Figure::Box { size: LINK }, at + Vec2::X * LINK.x / 2.0)
                } else {
                    let ball = Figure::Circle { radius: WEIGHT_RADIUS };
                    Piece { mass: 100.0, ..Piece::new(ball, at) }
                });
                scene.hinges.push(Hinge { parent: parent.replace(child), child, at, limits: None });
            }
        }
        scene
    }

    fn room(subject: Subject, room: Vec2) -> Self {
        Self {
            subject,
            room,
            walls: walls_around(Vec2::ZERO, room),
            radians_per_second: 0.0,
            pieces: Vec::new(),
            hinges: Vec::new(),
            gravity: Vec2::new(0.0, 1000.0),
            friction: 0.6,
            restitution: 0.0,
        }
    }
}

/// Spots in rows, about the origin.
fn centered_grid([columns, rows]: [u16; 2], pitch: Vec2) -> impl Iterator<Item = Vec2> {
    let middle = (Vec2::new(columns.into(), rows.into()) - 1.0) / 2.0;
    let spot = move |column: u16, row: u16| (Vec2::new(column.into(), row.into()) - middle) * pitch;
    (0..rows).flat_map(move |row| (0..columns).map(move |column| spot(column, row)))
}
