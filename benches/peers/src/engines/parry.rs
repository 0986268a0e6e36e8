//! Parry's sweeps of one pair.

use breakout_core::Vec2;
use parry2d::math::{Pose, Vector};
use parry2d::query::details::cast_shapes_support_map_support_map;
use parry2d::query::{ShapeCastHit, ShapeCastOptions};
use parry2d::shape::{Ball, Cuboid, SupportMap};

use crate::workloads::Work;
use crate::workloads::queries::{Pair, RADIUS};
use crate::workloads::run::{Answer, Run, asking};

pub fn prepare(work: &Work) -> Option<Box<dyn Run>> {
    match work {
        Work::CircleSweeps(pairs) => Some(sweeps(pairs, Ball::new(RADIUS))),
        Work::BoxSweeps(pairs) => Some(sweeps(pairs, Cuboid::new(Vector::splat(RADIUS)))),
        _ => None,
    }
}

/// Calls the routine that `cast_shapes` would choose, which saves its dynamic dispatch.
fn sweeps(pairs: &[Pair], mover: impl SupportMap + 'static) -> Box<dyn Run> {
    asking(pairs.to_vec(), move |Pair { cast, target }| {
        let (start, by) = (pose(cast.from - target.center), vector(cast.by));
        let target = Cuboid::new(vector(target.size / 2.0));
        answer(cast_shapes_support_map_support_map(&start, by, &target, &mover, whole_move()))
    })
}

pub fn whole_move() -> ShapeCastOptions {
    ShapeCastOptions::with_max_time_of_impact(1.0)
}

pub fn answer(hit: Option<ShapeCastHit>) -> Answer {
    hit.map_or(Answer::Miss, |hit| Answer::Hit {
        fraction: hit.time_of_impact,
        normal: Some(vec2(hit.normal1)),
    })
}

pub fn vector(from: Vec2) -> Vector {
    Vector::new(from.x, from.y)
}

pub fn vec2(from: Vector) -> Vec2 {
    Vec2::new(from.x, from.y)
}

pub fn pose(at: Vec2) -> Pose {
    Pose::from_translation(vector(at))
}
