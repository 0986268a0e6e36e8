//! A compound of many parts, which is put together, aimed and loaded.

use std::hint::black_box;

use breakout_core::{Body, BodyId, Shape, Vec2, World};
use criterion::Criterion;

use crate::timing::bench;

const BLOCK: f32 = 10.0;

pub fn benches(criterion: &mut Criterion) {
    let sizes = [100, 1_000];
    let shape = Shape::rect([BLOCK; 2]);
    for (sort, block) in
        [("parts", Body::kinematic(shape)), ("tumbling-parts", Body::dynamic(shape).tumbles(true))]
    {
        let (loose, whole) = (|count| Ship::loose(block, count), |count| Ship::whole(block, count));
        bench(criterion, &format!("growth/attaching-{sort}"), sizes, loose, Ship::assemble);
        bench(criterion, &format!("growth/aiming-{sort}"), sizes, whole, Ship::aim);
        let snapshot = |count| whole(count).world.snapshot();
        bench(criterion, &format!("growth/loading-{sort}"), sizes, snapshot, |it| {
            drop(black_box(World::from_snapshot(it).unwrap()))
        });
    }
}

struct Ship {
    world: World,
    hull: BodyId,
    turrets: Vec<BodyId>,
}

impl Ship {
    fn loose(block: Body, count: u16) -> Self {
        let mut world = World::new();
        let mut add = || world.add(block).unwrap();
        let (hull, turrets) = (add(), (0..count).map(|_| add()).collect());
        Self { world, hull, turrets }
    }

    fn whole(block: Body, count: u16) -> Self {
        let mut ship = Self::loose(block, count);
        ship.assemble();
        ship
    }

    /// Packs the turrets into a square beside the hull.
    fn assemble(&mut self) {
        for (row, turrets) in (1..).zip(self.turrets.chunks(self.turrets.len().isqrt())) {
            for (column, &turret) in (0..).zip(turrets) {
                self.world
                    .attach(turret, self.hull, Vec2::new(column as f32, row as f32) * BLOCK, 0.0)
                    .unwrap();
            }
        }
    }

    fn aim(&mut self) {
        for &turret in &self.turrets {
            self.world.set_angle(turret, 0.3).unwrap();
        }
    }
}
