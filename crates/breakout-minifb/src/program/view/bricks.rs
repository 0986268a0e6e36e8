//! Bricks that show their kind and their damage.

use breakout_core::game::{BrickKind, StandingBrick, Tint};
use breakout_core::{Aabb, Vec2};

use super::pieces;
use crate::canvas::Canvas;
use crate::color::Color;

/// One crack for each hit that was taken, as points from the brick's center.
const CRACKS: [[[f32; 2]; 4]; 3] = [
    [[-9.0, -8.0], [-13.0, -2.0], [-9.0, 2.0], [-12.0, 8.0]],
    [[14.0, -8.0], [10.0, -3.0], [14.0, 1.0], [9.0, 8.0]],
    [[1.0, -8.0], [-2.0, -3.0], [3.0, 2.0], [0.0, 8.0]],
];

pub(super) fn color(kind: BrickKind) -> Color {
    match kind {
        BrickKind::Plain(Tint::Red) => Color::RED,
        BrickKind::Plain(Tint::Orange) => Color::ORANGE,
        BrickKind::Plain(Tint::Green) => Color::GREEN,
        BrickKind::Plain(Tint::Blue) => Color::BLUE,
        BrickKind::Plain(Tint::Yellow) => Color::YELLOW,
        BrickKind::Plain(Tint::Purple) => Color::PURPLE,
        BrickKind::Plain(Tint::LightGray) => Color::rgb(0xd5_db_e8),
        BrickKind::Plain(Tint::DarkGray) => Color::rgb(0x6b_74_8c),
        BrickKind::Tough => Color::rgb(0x2f_b5_b0),
        BrickKind::Hidden => Color::rgb(0x8f_a8_e8),
        BrickKind::Healing => Color::rgb(0xf0_7a_b8),
        BrickKind::Explosive => Color::rgb(0x8c_22_2c),
        BrickKind::Growing => Color::rgb(0x22_74_46),
        BrickKind::Armored => Color::rgb(0x9c_7a_3c),
        BrickKind::Chaotic => Color::rgb(0x55_38_92),
        _ => Color::rgb(0x3d_46_66),
    }
}

pub(super) fn draw(canvas: &mut Canvas, standing: StandingBrick) {
    let (kind, center, bounds) =
        (standing.brick.kind(), standing.bounds.center(), standing.bounds.grown(-1.0));
    let hits = standing.hits.unwrap_or(0);
    let damage = standing.brick.hits().unwrap_or(0).saturating_sub(hits);
    if kind == BrickKind::Hidden && damage == 0 {
        return;
    }
    let body = color(kind);
    let (light, dark) = (body.mix(Color::WHITE, 0.75), body.mix(Color::BLACK, 0.55));
    match kind {
        BrickKind::Indestructible | BrickKind::Armored | BrickKind::Chaotic => plate(canvas, bounds, body),
        BrickKind::Tough => {
            pieces::slab(canvas, bounds, 3.0, body.mix(Color::BLACK, 0.16 * (hits as f32 - 1.0)))
        }
        _ => pieces::slab(canvas, bounds, 3.0, body),
    }
    for crack in CRACKS.iter().take(damage as usize) {
        stroke(canvas, center, crack, 0.6, dark);
    }
    let marks = (0..hits).map(|index| center + Vec2::X * 9.0 * (index as f32 - (hits as f32 - 1.0) / 2.0));
    match kind {
        BrickKind::Tough | BrickKind::Hidden => marks.for_each(|mark| canvas.circle(mark, 2.2, light)),
        BrickKind::Healing => marks.for_each(|mark| star(canvas, mark, 2, 2.5, Color::WHITE)),
        BrickKind::Explosive => {
            star(canvas, center, 4, 5.5, Color::ORANGE);
            canvas.circle(center, 3.0, Color::YELLOW);
        }
        BrickKind::Growing => {
            let leaf = Color::rgb(0xb4_f5_8a);
            stroke(canvas, center, &[[0.0, 5.0], [0.0, 0.0]], 0.8, leaf);
            stroke(canvas, center, &[[-5.0, -2.5], [0.0, 0.5], [5.0, -2.5]], 1.7, leaf);
        }
        BrickKind::Armored => {
            for x in [-7.0, 0.0, 7.0] {
                stroke(canvas, center, &[[x - 2.5, 4.0], [x + 2.5, -4.0]], 1.2, dark);
            }
        }
        BrickKind::Chaotic => {
            stroke(
                canvas,
                center,
                &[[-9.0, 3.0], [-4.5, -3.0], [0.0, 3.0], [4.5, -3.0], [9.0, 3.0]],
                0.9,
                light,
            );
        }
        _ => {}
    }
}

/// Square and riveted, as an ordinary ball cannot break it.
fn plate(canvas: &mut Canvas, bounds: Aabb, color: Color) {
    canvas.rect(bounds, color.mix(Color::WHITE, 0.25));
    canvas.gradient(bounds.grown(-1.0), color, color.mix(Color::BLACK, 0.35));
    for corner in [[-15.0, -5.0], [15.0, -5.0], [-15.0, 5.0], [15.0, 5.0]] {
        canvas.circle(bounds.center() + Vec2::from(corner), 1.2, color.mix(Color::WHITE, 0.5));
    }
}

fn stroke(canvas: &mut Canvas, center: Vec2, points: &[[f32; 2]], radius: f32, color: Color) {
    for pair in points.windows(2) {
        canvas.capsule(center + Vec2::from(pair[0]), center + Vec2::from(pair[1]), radius, color);
    }
}

fn star(canvas: &mut Canvas, center: Vec2, lines: u8, radius: f32, color: Color) {
    for line in 0..lines {
        let arm = breakout_core::angle::direction(std::f32::consts::PI * f32::from(line) / f32::from(lines))
            * radius;
        canvas.capsule(center - arm, center + arm, 0.9, color);
    }
}
