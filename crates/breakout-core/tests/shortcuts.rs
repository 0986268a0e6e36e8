//! The quick ways against the full ones. Each test finds a change that must not matter, but that takes the
//! library off its quick way.

use breakout_core::{Body, Character, Rng, Shape, Tile, TileMap, Vec2, World};
use support::{DT, any_shape, one_of};

mod support;

/// Rolling ground of blocks and slopes, with coins, and a few loose solids.
fn course(rng: &mut Rng) -> World {
    let coin = Tile::shaped(Shape::circle(4.0)).sensor(true);
    let tiles = [
        Tile::EMPTY,
        Tile::full(),
        Tile::slope(0.0, 1.0),
        Tile::slope(1.0, 0.0),
        Tile::slope(0.25, 0.25),
        coin,
    ];
    let cells: Vec<u8> = (0..40 * 6)
        .map(|cell| match (cell % 40, cell / 40) {
            (0 | 39, _) | (_, 5) => 1,
            (_, 4) => one_of(rng, &[0, 0, 0, 0, 0, 1, 1, 2, 3, 4, 5]),
            _ => 0,
        })
        .collect();
    let mut world = World::new();
    world.add_map(TileMap::from_cells(&cells, 40, &tiles, [16.0, 16.0]).unwrap()).unwrap();
    for _ in 0..4 {
        world.add(Body::fixed(any_shape(rng, 12.0)).at([rng.between(0.0, 640.0), 78.0])).unwrap();
    }
    world
}

/// To drop through where no floor is one-way does nothing, but is never a stroll.
#[test]
fn a_stroll_is_the_same_as_a_full_move() {
    let mut on_floor = 0;
    for seed in 0..60 {
        let rng = &mut Rng::new(seed);
        let mut world = course(rng);
        let shapes =
            [Shape::rect([12.0, 20.0]), Shape::circle(6.0), Shape::capsule([0.0, -4.0], [0.0, 4.0], 6.0)];
        let body = world
            .add(Body::kinematic(shapes[seed as usize % 3]).at([rng.between(40.0, 600.0), 30.0]))
            .unwrap();
        let hero = if seed % 10 == 9 { Character::top_down(body) } else { Character::new(body, [0.0, -1.0]) };
        let hero =
            hero.step_height(one_of(rng, &[0.0, 5.0])).snap(one_of(rng, &[None, Some(0.0), Some(4.0)]));
        let (mut quick, mut full, mut velocity) = ((world.clone(), hero.clone()), (world, hero), Vec2::ZERO);
        for tick in 0..400 {
            if tick % 25 == 0 {
                velocity = Vec2::new(
                    one_of(rng, &[0.0, -90.0, 90.0, 133.3, -250.0]),
                    one_of(rng, &[0.0, 0.0, 0.0, -200.0]),
                );
            }
            velocity.y += 1000.0 * DT;
            full.1.drop_through();
            let [one, other] = [&mut quick, &mut full].map(|(world, hero)| {
                world.step(DT).unwrap();
                (hero.move_and_slide(world, velocity, DT).unwrap(), world.checksum(), world.events().count())
            });
            // The text tells the two zeros apart.
            assert_eq!(format!("{one:?}"), format!("{other:?}"), "seed {seed}, tick {tick}");
            (velocity, on_floor) = (one.0.velocity, on_floor + u32::from(one.0.floor.is_some()));
        }
    }
    assert!(on_floor > 10_000);
}
