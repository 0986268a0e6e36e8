//! Bevy's sweep of a box against a box. Since 0.20 it lives in `bevy_shape`, on the types of `bevy_math`.

use bevy_math::{Dir2, Vec2};
use bevy_shape::{Aabb2d, AabbCast2d};

use crate::workloads::Work;
use crate::workloads::queries::{Pair, RADIUS};
use crate::workloads::run::{Answer, Run, asking};

pub fn prepare(work: &Work) -> Option<Box<dyn Run>> {
    let Work::BoxSweeps(pairs) = work else { return None };
    Some(asking(pairs.clone(), |Pair { cast, target }| {
        let [from, by, center, size] =
            [cast.from, cast.by, target.center, target.size].map(|vector| Vec2::new(vector.x, vector.y));
        let (direction, length) = Dir2::new_and_length(by).unwrap();
        let sweep = AabbCast2d::new(Aabb2d::new(Vec2::ZERO, Vec2::splat(RADIUS)), from, direction, length);
        let distance = sweep.aabb_collision_at(Aabb2d::new(center, size / 2.0));
        distance.map_or(Answer::Miss, |distance| Answer::Hit { fraction: distance / length, normal: None })
    }))
}
