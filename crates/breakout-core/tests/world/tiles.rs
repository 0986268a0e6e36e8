//! Tile maps under dynamic bodies and queries. y points down, and tiles are 16 wide.

use breakout_core::limits::MAX_MAP_TILES;
use breakout_core::{Aabb, Body, BodyId, Event, Filter, Rng, Shape, Tile, TileMap, Vec2, World};
use proptest::prelude::*;

use crate::support::{any_point, any_shape, assert_state, run};

fn map<Row: AsRef<str>>(rows: &[Row]) -> breakout_core::Result<TileMap> {
    let water = Tile::full().sensor(true).user_data(8);
    let legend = [
        ('#', Tile::full().user_data(3)),
        ('\\', Tile::slope(1.0, 0.0)),
        ('7', Tile::ceiling_slope(0.0, 1.0)),
        ('~', water),
    ];
    TileMap::from_rows(rows, &legend, [16.0, 16.0])
}

fn world_with(map: TileMap) -> (World, BodyId) {
    let mut world = World::new();
    let id = world.add_map(map).unwrap();
    (world, id)
}

#[test]
fn no_seam_is_felt_on_a_floor_wall_ceiling_or_slope() {
    let diagonal = |tile: &str, before: &str, after: &str| {
        (0..80).map(|row| before.repeat(row) + tile + &after.repeat(79 - row)).collect()
    };
    let surfaces: [(Vec<String>, Vec2, Vec2); 4] = [
        (vec!["#".repeat(80)], Vec2::X, Vec2::NEG_Y),
        (vec!["#".into(); 80], Vec2::Y, Vec2::NEG_X),
        (diagonal("\\", "#", "."), Vec2::ONE, Vec2::new(1.0, -1.0)),
        (diagonal("7", ".", "#"), Vec2::ONE, Vec2::new(-1.0, 1.0)),
    ];
    for (rows, along, out) in surfaces {
        let unit = out.normalize();
        let shapes = [(Shape::rect([8.0, 8.0]), out * 4.0), (Shape::circle(4.0), unit * 4.0)];
        for ((shape, lift), corner) in shapes
            .into_iter()
            .flat_map(|shape| [Vec2::ZERO, Vec2::new(777.7, -333.3)].map(|corner| (shape, corner)))
        {
            for (start, speed) in [(32.0, 120.0), (1200.0, -240.0), (32.0, 211.0)] {
                let (mut world, _) = world_with(map(&rows).unwrap().at(corner));
                world.set_gravity(out * -900.0).unwrap();
                let at = corner + along * start + lift;
                let body =
                    world.add(Body::dynamic(shape).at(at).velocity(along * speed).restitution(0.5)).unwrap();
                let events = run(&mut world, 240);
                assert!(
                    events
                        .iter()
                        .all(|event| matches!(event, Event::Hit(hit) if hit.normal.abs_diff_eq(unit, 1e-4))),
                    "{events:?}"
                );
                assert_state(&world, body, (at + along * speed * 4.0).into(), (along * speed).into());
            }
        }
    }
}

#[test]
fn a_hit_names_its_cell_and_a_changed_tile_is_felt_at_once() {
    let (mut world, id) = world_with(map(&["...", ".#.", "###"]).unwrap());
    world.set_gravity([0.0, 900.0]).unwrap();
    let body = world.add(Body::dynamic(Shape::rect([8.0, 8.0])).at([23.0, 0.0])).unwrap();
    assert!(
        matches!(run(&mut world, 60)[..], [Event::Hit(hit)] if (hit.b.id, hit.b.cell, hit.b.user_data) == (id, Some([1, 1]), 3))
    );
    world.set_tile(id, [1, 1], Tile::full().sensor(true)).unwrap();
    assert!(
        matches!(run(&mut world, 60)[..], [Event::Entered(entry), Event::Hit(_)] if entry.sensor.cell == Some([1, 1]))
    );
    assert_state(&world, body, [23.0, 28.0], [0.0, 0.0]);
    world.set_tile(id, [1, 1], Tile::full()).unwrap();
    assert!(matches!(run(&mut world, 1)[..], [Event::Left(_)]));
    assert_state(&world, body, [12.0, 28.0], [0.0, 0.0]);
}

#[test]
fn a_map_with_y_up_reads_the_same_way_up() {
    let (world, id) = world_with(map(&["..", "\\#"]).unwrap().y_up(true).at([0.0, 32.0]));
    let hit = world.cast_ray([4.0, 32.0], [0.0, -32.0], Filter::new()).unwrap().unwrap();
    assert!(
        hit.body.cell == Some([0, 1])
            && hit.point.abs_diff_eq(Vec2::new(4.0, 12.0), 1e-5)
            && hit.normal.y > 0.0
    );
    let map = world.map(id).unwrap();
    assert_eq!((map.cell_at([20.0, 4.0]), map.cell_at([20.0, -4.0])), (Some([1, 1]), None));
    assert_eq!(map.cell_bounds([1, 1]), Ok(Aabb::new([16.0, 0.0], [32.0, 16.0])));
}

#[test]
fn a_cell_can_take_new_tiles_for_ever() {
    let (mut world, id) = world_with(map(&["#."]).unwrap());
    (0..MAX_MAP_TILES as u64 + 9)
        .for_each(|count| world.set_tile(id, [1, 0], Tile::full().user_data(count)).unwrap());
    let tiles = [0, 1].map(|column| world.map(id).unwrap().tile([column, 0]).unwrap());
    assert_eq!(tiles, [3, MAX_MAP_TILES as u64 + 8].map(|data| Tile::full().user_data(data)));
}

#[test]
fn bad_maps_and_cells_are_named_and_change_nothing() {
    let (mut world, id) = world_with(map(&["##"]).unwrap());
    let (before, tiles) = (world.checksum(), [Tile::full()]);
    for (result, cause) in [
        (map(&["##", "#"]).map(drop), "row 1 of the tile map is ragged: it has 1 cells, not 2"),
        (map(&["##", "#é"]).map(drop), "unknown tile 'é' in cell [1, 1]"),
        (map::<&str>(&[]).map(drop), "columns of a tile map is 0"),
        (
            TileMap::from_rows(std::iter::repeat("."), &[], [1.0, 1.0]).map(drop),
            "rows of a tile map is 65536",
        ),
        (
            TileMap::from_cells(&[0u8, 5], 2, &tiles, [1.0, 1.0]).map(drop),
            "unknown tile number 5 in cell [1, 0]",
        ),
        (TileMap::from_cells(&[0u8; 3], 2, &tiles, [1.0, 1.0]).map(drop), "ragged"),
        (TileMap::from_cells(&[0u8], 1, &tiles, [0.0, 1.0]).map(drop), "cell_size (width) is 0.0"),
        (world.add_map(map(&["##"]).unwrap().at([1e7, 0.0])).map(drop), "far corner"),
        (
            world.set_tile(id, [2, 0], Tile::EMPTY),
            "cell [2, 0] is off the map, which has 2 columns and 1 rows",
        ),
        (world.set_tile(id, [0, 0], Tile::slope(0.0, 2.0)), "height of a slope is 2.0"),
        (world.set_tile(id, [0, 0], Tile::shaped(Shape::circle(900.0))), "reach of a tile's shape"),
        (world.edit(id, |body| body), "body 0 is a tile map"),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(world.checksum(), before);
}

proptest! {
    #![proptest_config(crate::support::seeded(40))]

    #[test]
    fn a_map_answers_as_a_body_for_each_tile_would(seed: u64, y_up: bool) {
        let rng = &mut Rng::new(seed);
        let rows: Vec<String> = (0..12).map(|_| (0..20).map(|_| crate::support::one_of(rng, &['.', '.', '.', '.', '#', '\\', '7'])).collect()).collect();
        let map = map(&rows)?.y_up(y_up).at([-160.0, if y_up { 96.0 } else { -96.0 }]);
        let mut bodies = World::new();
        for cell in (0..12).flat_map(|row| (0..20).map(move |column| [column, row])) {
            if let Some(shape) = map.shape(cell)? {
                bodies.add(Body::fixed(shape).at(map.cell_bounds(cell)?.center()))?;
            }
        }
        let (tiles, _) = world_with(map);
        for _ in 0..50 {
            let (shape, from, by) = (any_shape(rng, 12.0), any_point(rng, 200.0), rng.direction() * 10f32.powf(rng.between(0.0, 4.0)));
            let [on_tiles, on_bodies] = [&tiles, &bodies].map(|world| {
                let (mut hits, mut found) = (Vec::new(), Vec::new());
                world.cast_shape_all(&shape, from, by, Filter::new(), &mut hits).unwrap();
                world.overlap_shape(&shape, from, Filter::new(), &mut found).unwrap();
                let first = world.cast_ray(from, by, Filter::new()).unwrap().map(|hit| (hit.fraction, hit.point));
                (hits.iter().map(|hit| hit.fraction).collect::<Vec<_>>(), found.len(), first)
            });
            prop_assert_eq!(on_tiles, on_bodies);
        }
    }
}
