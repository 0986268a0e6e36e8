//! Random shapes and bodies, and walls to keep them in. The golden checksums use these too.

use breakout_core::{Body, Kind, Rng, Shape, Vec2, World, angle};

pub const DT: f32 = 1.0 / 60.0;

/// Any kind of shape, within `size` of its position.
pub fn any_shape(rng: &mut Rng, size: f32) -> Shape {
    let mut length = || rng.between(0.2, 0.7) * size;
    let (one, other) = (length(), length());
    match rng.below(9) {
        0..=2 => Shape::rect([2.0 * one, 2.0 * other]),
        3 | 4 => Shape::circle(one),
        5 => Shape::capsule(rng.direction() * one, rng.direction() * other, 0.3 * size),
        6 => Shape::segment(rng.direction() * one, rng.direction() * other),
        _ => Shape::polygon(ring(rng, [one, other])),
    }
}

/// The corners of a convex polygon on an ellipse, which holds the origin.
pub fn ring(rng: &mut Rng, radii: [f32; 2]) -> Vec<Vec2> {
    let (count, start) = (3 + rng.below(6), rng.between(0.0, 7.0));
    let turn = std::f32::consts::TAU / count as f32;
    (0..count)
        .map(|corner| {
            angle::direction(start + turn * (corner as f32 + rng.between(0.0, 0.2))) * Vec2::from(radii)
        })
        .collect()
}

pub fn any_point(rng: &mut Rng, range: f32) -> Vec2 {
    Vec2::new(rng.between(-range, range), rng.between(-range, range))
}

pub fn one_of<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.below(choices.len() as u32) as usize]
}

/// A body with any mix of properties, within 100 of the origin.
pub fn any_body(rng: &mut Rng) -> Body {
    let kind = one_of(
        rng,
        &[Kind::Fixed, Kind::Fixed, Kind::Kinematic, Kind::Dynamic, Kind::Dynamic, Kind::Dynamic],
    );
    let (size, speed) =
        (one_of(rng, &[8.0, 20.0, 20.0, 60.0]), one_of(rng, &[0.0, 0.0, 50.0, 400.0, 5000.0]));
    let body = Body::new(kind, any_shape(rng, size))
        .at(any_point(rng, 100.0))
        .velocity(rng.direction() * if kind == Kind::Kinematic { speed * 0.1 } else { speed })
        .restitution(one_of(rng, &[0.0, 0.0, 0.5, 1.0]))
        .friction(one_of(rng, &[0.0, 0.5]))
        .mass(one_of(rng, &[1.0, 1.0, 30.0]))
        .drag(one_of(rng, &[0.0, 0.0, 2.0]))
        .sensor(rng.below(6) == 0)
        .layer(one_of(rng, &[1, 1, 2, 3]))
        .mask(one_of(rng, &[u32::MAX, u32::MAX, u32::MAX, 1]))
        .hits(one_of(rng, &[None, None, None, None, Some(3)]))
        .user_data(rng.next_u64());
    if rng.below(10) == 0 { body.one_way(rng.direction()) } else { body }
}

/// Four walls around the square from `-half` to `half`.
pub fn add_walls(world: &mut World, half: f32) {
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        world
            .add(
                Body::fixed(Shape::rect(side.abs() * 20.0 + side.perp().abs() * (2.0 * half + 40.0)))
                    .at(side * (half + 10.0)),
            )
            .unwrap();
    }
}
