//! The field's measures, and every body that can be on it.

use crate::game::levels::{Brick, BrickKind, Level};
use crate::game::rules::Rules;
use crate::{Aabb, Body, Shape, Vec2};

pub(super) const SIZE: Vec2 = Vec2::new(640.0, 480.0);
const CELL: Vec2 = Vec2::new(40.0, 20.0);
pub(super) const CELLS: usize = Level::COLUMNS * Level::ROWS;
pub(super) const FIELD: Aabb = Aabb { min: CELL, max: Vec2::new(SIZE.x - CELL.x, SIZE.y) };
pub(super) const BALL_RADIUS: f32 = 6.0;
pub(super) const DROP_SIZE: Vec2 = Vec2::new(34.0, 17.0);
pub(super) const PADDLE_TOP: f32 = 438.0;
const PADDLE_HEIGHT: f32 = 12.0;
pub(super) const PADDLE_Y: f32 = PADDLE_TOP + PADDLE_HEIGHT / 2.0;
/// Where the center of a ball on the paddle is.
pub(super) const HELD_Y: f32 = PADDLE_TOP - BALL_RADIUS;
/// Under the screen: what reaches it is out of sight.
pub(super) const PIT: Aabb =
    Aabb { min: Vec2::new(0.0, SIZE.y + 18.0), max: Vec2::new(SIZE.x, SIZE.y + 100.0) };
const FLOOR_TOP: f32 = 457.0;
pub(super) const DROP_SPEED: f32 = 130.0;
const SHOT_SPEED: f32 = 600.0;
const UP: Vec2 = Vec2::NEG_Y;

/// A body's layer tells what it is. A brick's user data is its cell, and a drop's is its bonus's symbol.
pub(in crate::game) mod layer {
    pub const WALL: u32 = 1;
    pub const PIT: u32 = 1 << 1;
    pub const FLOOR: u32 = 1 << 2;
    pub const PADDLE: u32 = 1 << 3;
    pub const BALL: u32 = 1 << 4;
    pub const SHOT: u32 = 1 << 5;
    pub const DROP: u32 = 1 << 6;
    /// The bricks that must be broken.
    pub const BREAKABLE: u32 = 1 << 7;
    /// The bricks that only the energy ball breaks.
    pub const ARMORED: u32 = 1 << 8;
    pub const INDESTRUCTIBLE: u32 = 1 << 9;
    pub const BRICKS: u32 = BREAKABLE | ARMORED | INDESTRUCTIBLE;
}

/// Cells are numbered row by row.
pub(super) fn cell_bounds(cell: usize) -> Aabb {
    let (column, row) = (cell % Level::COLUMNS, cell / Level::COLUMNS);
    Aabb::from_corner(FIELD.min + CELL * Vec2::new(column as f32, row as f32), CELL)
}

pub(super) fn neighbors(cell: usize) -> impl Iterator<Item = usize> {
    let around = |index: usize, count: usize| index.saturating_sub(1)..(index + 2).min(count);
    let rows = around(cell / Level::COLUMNS, Level::ROWS);
    let cells = rows.flat_map(move |row| {
        around(cell % Level::COLUMNS, Level::COLUMNS).map(move |column| row * Level::COLUMNS + column)
    });
    cells.filter(move |&other| other != cell)
}

fn block(bounds: Aabb) -> Body {
    Body::fixed(Shape::rect(bounds.size())).at(bounds.center())
}

/// The three walls, and the pit.
pub(super) fn surroundings() -> [Body; 4] {
    let wall = |min: [f32; 2], max: [f32; 2]| block(Aabb::new(min, max)).layer(layer::WALL);
    [
        wall([0.0, 0.0], [FIELD.min.x, PIT.max.y]),
        wall([FIELD.max.x, 0.0], PIT.max.into()),
        wall([FIELD.min.x, 0.0], [FIELD.max.x, FIELD.min.y]),
        block(PIT).sensor(true).layer(layer::PIT).mask(layer::BALL),
    ]
}

pub(super) fn floor() -> Body {
    block(Aabb::new([FIELD.min.x, FLOOR_TOP], [FIELD.max.x, FLOOR_TOP + 4.0])).one_way(UP).layer(layer::FLOOR)
}

/// One-way, so that its side neither rescues a ball nor crushes one against a wall.
pub(super) fn paddle(width: f32, x: f32) -> Body {
    Body::kinematic(Shape::rect([width, PADDLE_HEIGHT])).at([x, PADDLE_Y]).one_way(UP).layer(layer::PADDLE)
}

pub(super) fn brick(brick: Brick, cell: usize, rules: Rules) -> Body {
    let layer = match brick.kind() {
        BrickKind::Indestructible => layer::INDESTRUCTIBLE,
        BrickKind::Armored | BrickKind::Chaotic => layer::ARMORED,
        _ => layer::BREAKABLE,
    };
    let body = block(cell_bounds(cell)).layer(layer).hits(brick.hits()).user_data(cell as u64);
    // Under the second rules a ball's hit may do no harm, so the game counts those itself.
    if rules == Rules::First { body } else { body.worn_by(layer::SHOT) }
}

pub(super) fn ball_mask(has_energy: bool) -> u32 {
    let bricks = if has_energy { layer::INDESTRUCTIBLE } else { layer::BRICKS };
    layer::WALL | layer::PIT | layer::FLOOR | layer::PADDLE | bricks
}

pub(super) fn free_ball(has_energy: bool) -> Body {
    Body::dynamic(Shape::circle(BALL_RADIUS)).restitution(1.0).layer(layer::BALL).mask(ball_mask(has_energy))
}

pub(super) fn held_ball() -> Body {
    Body::kinematic(Shape::circle(BALL_RADIUS)).layer(layer::BALL).mask(0)
}

/// It breaks on whatever it hits first.
pub(super) fn shot() -> Body {
    let body = Body::dynamic(Shape::rect([3.0, 10.0])).velocity(UP * SHOT_SPEED).hits(1);
    body.layer(layer::SHOT).mask(layer::WALL | layer::BRICKS)
}

pub(super) fn drop(symbol: char) -> Body {
    let body = Body::kinematic(Shape::rect(DROP_SIZE)).velocity(-UP * DROP_SPEED).sensor(true);
    body.layer(layer::DROP).mask(layer::PADDLE).user_data(symbol.into())
}
