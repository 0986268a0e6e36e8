//! Cells of several tiles, tiles that overhang, and tiles that are flipped and turned.

use breakout_core::{Body, Character, Event, Filter, Rng, Shape, Tile, TileMap, Vec2, World, limits};
use proptest::prelude::*;

use crate::support::{DT, any_point, any_shape};

fn shape_of(tile: Tile, is_y_up: bool) -> Shape {
    TileMap::from_cells(&[0u8], 1, &[tile], [20.0, 10.0])
        .unwrap()
        .y_up(is_y_up)
        .shape([0, 0])
        .unwrap()
        .unwrap()
}

#[test]
fn a_slope_is_flipped_and_turned_as_the_map_is_read_and_still_fills_its_cell() {
    // It has its right angle at the bottom right.
    let slope = Tile::slope(0.0, 1.0);
    let poses = [
        slope,
        slope.turned(1),
        slope.mirrored(),
        slope.turned(-1),
        slope.flipped(),
        slope.turned(1).flipped(),
        slope.turned(6),
    ];
    let corners =
        [[1.0, 1.0], [-1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, -1.0]];
    for (tile, corner) in poses.into_iter().zip(corners) {
        for (is_y_up, down) in [(false, 1.0), (true, -1.0)] {
            let (shape, corner) = (shape_of(tile, is_y_up), Vec2::from(corner) * Vec2::new(9.9, 4.9 * down));
            assert!(
                shape.contains(Vec2::ZERO, corner).unwrap() && !shape.contains(Vec2::ZERO, -corner).unwrap(),
                "{tile:?}"
            );
            assert_eq!(shape.bounds(Vec2::ZERO).unwrap().size(), Vec2::new(20.0, 10.0));
        }
    }
    assert_eq!(slope.mirrored().turned(1).mirrored().turned(1), slope);
}

#[test]
fn a_cell_of_several_tiles_is_not_read_as_its_first() {
    let [floor, coin] = [Tile::slope(0.2, 0.2), Tile::shaped(Shape::circle(2.0)).user_data(7)];
    let cells = [vec![coin], vec![floor, coin], vec![coin, coin.sensor(true)]];
    let map = TileMap::from_compounds(&[0u8, 1, 2], 3, &cells, [16.0, 16.0]).unwrap();
    assert_eq!((map.tile([0, 0]), map.user_data([0, 0]), map.user_data([2, 0])), (Ok(coin), Ok(7), Ok(7)));
    assert!(map.tile([1, 0]).unwrap_err().to_string().contains("`compound`"));
    assert!(map.shape([1, 0]).unwrap_err().to_string().contains("`shapes`"));
    assert!(map.user_data([1, 0]).unwrap_err().to_string().contains("`all_user_data`"));
    assert!(map.all_user_data([1, 0]).unwrap().eq([0, 7]));
}

#[test]
fn no_seam_is_felt_within_or_between_concave_tiles() {
    let comb = [[-8.0, -8.0], [8.0, -8.0], [8.0, 8.0], [4.0, -3.0], [0.0, 8.0], [-4.0, -3.0], [-8.0, 8.0]];
    let parts = Shape::convex_parts(comb).unwrap();
    let tiles: Vec<Tile> =
        parts.into_iter().flat_map(|part| [Tile::shaped(part), Tile::shaped(part).mirrored()]).collect();
    for shape in [Shape::rect([6.0; 2]), Shape::circle(3.0)] {
        let mut world = World::new();
        world.set_gravity([0.0, 1000.0]).unwrap();
        world
            .add_map(TileMap::from_compounds(&[0u8; 30], 30, &[&tiles], [16.0; 2]).unwrap().at([0.1, 0.0]))
            .unwrap();
        let sled = world.add(Body::dynamic(shape).at([30.0, -3.0]).velocity([400.0, 0.0])).unwrap();
        let mut hero =
            Character::new(world.add(Body::kinematic(shape).at([5.0, -3.0])).unwrap(), Vec2::NEG_Y);
        for _ in 0..60 {
            world.step(DT).unwrap();
            assert_eq!(world.events().len(), 0);
            assert!(hero.move_and_slide(&mut world, [300.0, 20.0], DT).unwrap().wall.is_none());
        }
        assert!(world.body(sled).unwrap().velocity().abs_diff_eq(Vec2::X * 400.0, 1e-3));
    }
}

#[test]
fn the_sensors_of_one_cell_are_entered_once_and_a_new_cell_ends_that() {
    let half = |x: f32| Tile::shaped(Shape::rect([8.0, 16.0]).shifted([x, 0.0])).sensor(true);
    let mut world = World::new();
    let map = world
        .add_map(TileMap::from_compounds(&[0u8, 0], 2, &[[half(-4.0), half(4.0)]], [16.0; 2]).unwrap())
        .unwrap();
    world.add(Body::dynamic(Shape::circle(1.0)).at([-6.0, 8.0]).velocity([30.0, 0.0])).unwrap();
    let step = |world: &mut World, dt: f32| {
        world.step(dt).unwrap();
        let crossing = |event| match event {
            Event::Entered(it) => (true, it.sensor.cell.unwrap()[0]),
            Event::Left(it) => (false, it.sensor.cell.unwrap()[0]),
            other => panic!("{other:?}"),
        };
        world.events().map(crossing).collect::<Vec<_>>()
    };
    assert_eq!(step(&mut world, 1.0), [(true, 0), (true, 1), (false, 0)]);
    world.set_compound(map, [1, 0], &[]).unwrap();
    assert_eq!(step(&mut world, DT), [(false, 1)]);
}

#[test]
fn a_tile_that_overhangs_the_map_wakes_and_bears_what_is_there() {
    let mut world = World::new();
    world.set_gravity([0.0, 1000.0]).unwrap();
    let map = world.add_map(TileMap::from_rows(["."], &[], [10.0; 2]).unwrap()).unwrap();
    world.set_tile(map, [0, 0], Tile::shaped(Shape::rect([200.0, 10.0]))).unwrap();
    let ball = world.add(Body::dynamic(Shape::circle(2.0)).at([90.0, -20.0])).unwrap();
    (0..60).for_each(|_| world.step(DT).unwrap());
    assert_eq!(world.body(ball).unwrap().position(), Vec2::new(90.0, -2.0));

    let before = world.checksum();
    let error = world.set_compound(map, [0, 0], &[Tile::full(); limits::MAX_CELL_TILES + 1]).unwrap_err();
    assert!(error.to_string().contains("tiles in one cell") && world.checksum() == before);
    world.set_tile(map, [0, 0], Tile::full()).unwrap();
    (0..10).for_each(|_| world.step(DT).unwrap());
    assert!(world.body(ball).unwrap().position().y > 10.0);
}

proptest! {
    #![proptest_config(crate::support::seeded(100))]

    #[test]
    fn a_map_answers_as_a_body_for_each_of_its_tiles_would(seed: u64, is_y_up: bool) {
        let rng = &mut Rng::new(seed);
        let mut tile = |number: u64| Tile::shaped(any_shape(rng, 14.0).shifted(any_point(rng, 25.0))).turned(number as i32).user_data(number);
        let kinds: Vec<Vec<Tile>> = (0..4).map(|count| (0..count).map(|place| tile(4 * count + place)).collect()).collect();
        let cells: Vec<u32> = (0..35).map(|_| rng.below(4)).collect();
        let map = TileMap::from_compounds(&cells, 7, &kinds, [16.0, 12.0])?.y_up(is_y_up);
        let (mut tiled, mut plain) = (World::new(), World::new());
        for cell in map.cells() {
            for shape in map.shapes(cell)? {
                plain.add(Body::fixed(shape).at(map.cell_bounds(cell)?.center()))?;
            }
        }
        tiled.add_map(map)?;
        for _ in 0..100 {
            let (shape, from, by) = (any_shape(rng, 5.0), any_point(rng, 150.0), any_point(rng, 200.0));
            let answers = [&tiled, &plain].map(|world| {
                let mut found = Vec::new();
                world.overlap_shape(&shape, from, Filter::new(), &mut found).unwrap();
                let hit = world.cast_shape(&shape, from, by, Filter::new()).unwrap().map(|hit| hit.fraction);
                (found.len(), hit, world.nearest(from, 30.0, Filter::new()).unwrap().map(|it| it.distance))
            });
            prop_assert_eq!(answers[0], answers[1]);
        }
    }
}

#[test]
fn a_tile_with_another_shape_keeps_its_material_and_loses_its_pose() {
    let dressed = |tile: Tile| tile.friction(0.3).restitution(0.5).one_way(true).layer(4).user_data(9);
    let shape = Shape::polygon([[0.0, 0.0], [4.0, 0.0], [0.0, 2.0]]);
    let tile = dressed(Tile::slope(0.0, 1.0)).mirrored().turned(1).with_shape(shape);
    assert_eq!(tile, dressed(Tile::shaped(shape)));
    assert_eq!(shape_of(tile, true), shape);
}
