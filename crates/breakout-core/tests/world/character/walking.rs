//! One character among tiles, platforms and crates. y points down, and tiles are 16 wide.

use breakout_core::{
    Body, BodyId, Character, Event, Filter, Movement, Rng, Shape, Tile, TileMap, Vec2, World,
};
use proptest::prelude::*;

use crate::support;

const DT: f32 = 1.0 / 60.0;
const GRAVITY: f32 = 1000.0;

/// Each is 12 wide, and stands with its position this far above the floor.
fn shapes() -> [(Shape, f32); 3] {
    shapes_shrunk_by(0.0)
}

fn shapes_shrunk_by(skin: f32) -> [(Shape, f32); 3] {
    [
        (Shape::rect(Vec2::new(12.0, 20.0) - 2.0 * skin), 10.0),
        (Shape::circle(6.0 - skin), 6.0),
        (Shape::capsule([0.0, -4.0], [0.0, 4.0], 6.0 - skin), 10.0),
    ]
}

fn legend() -> [(char, Tile); 9] {
    [
        ('#', Tile::full()),
        ('/', Tile::slope(0.0, 1.0)),
        ('\\', Tile::slope(1.0, 0.0)),
        ('a', Tile::slope(0.0, 0.5)),
        ('b', Tile::slope(0.5, 1.0)),
        ('7', Tile::ceiling_slope(0.0, 1.0)),
        ('-', Tile::full().one_way(true)),
        ('_', Tile::slope(0.25, 0.25)),
        ('o', Tile::shaped(Shape::circle(4.0)).sensor(true).user_data(7)),
    ]
}

fn tiled<Row: AsRef<str>>(rows: &[Row]) -> World {
    let mut world = World::new();
    world.add_map(TileMap::from_rows(rows, &legend(), [16.0, 16.0]).unwrap()).unwrap();
    world
}

fn with(bodies: impl IntoIterator<Item = Body>) -> World {
    let mut world = World::new();
    bodies.into_iter().for_each(|body| _ = world.add(body).unwrap());
    world
}

fn ground() -> Body {
    Body::fixed(Shape::rect([4000.0, 20.0])).at([0.0, 110.0])
}

struct Walker {
    world: World,
    hero: Character,
    velocity: Vec2,
}

impl Walker {
    fn new(mut world: World, shape: Shape, at: [f32; 2]) -> Self {
        let hero = Character::new(world.add(Body::kinematic(shape).at(at)).unwrap(), [0.0, -1.0]);
        Self { world, hero, velocity: Vec2::ZERO }
    }

    /// One that has fallen from `at` and landed.
    fn landed(world: World, shape: Shape, at: [f32; 2]) -> Self {
        let mut walker = Self::new(world, shape, at);
        assert!(walker.walk(0.0, 90).floor.is_some());
        walker
    }

    fn tick(&mut self, run: f32) -> Movement {
        self.world.step(DT).unwrap();
        let moved =
            self.hero.move_and_slide(&mut self.world, [run, self.velocity.y + GRAVITY * DT], DT).unwrap();
        self.velocity = moved.velocity;
        moved
    }

    fn walk(&mut self, run: f32, ticks: u32) -> Movement {
        (0..ticks).map(|_| self.tick(run)).reduce(|_, last| last).unwrap()
    }

    fn at(&self) -> Vec2 {
        self.world.body(self.hero.body()).unwrap().position()
    }

    fn at_of(&self, body: BodyId) -> Vec2 {
        self.world.body(body).unwrap().position()
    }
}

fn ramp(degrees: f32) -> Body {
    Body::fixed(Shape::polygon([
        [0.0, 100.0],
        [200.0, 100.0],
        [200.0, 100.0 - 200.0 * degrees.to_radians().tan()],
    ]))
}

#[test]
fn it_stands_on_a_slope_without_moving_at_all() {
    for (shape, _) in shapes() {
        let mut walker = Walker::landed(with([ramp(30.0)]), shape, [100.0, 0.0]);
        let start = walker.at();
        for _ in 0..10_000 {
            assert_eq!(walker.tick(0.0).velocity, Vec2::ZERO);
            assert_eq!(walker.at(), start);
        }
        assert!(walker.tick(0.0).floor.unwrap().normal.abs_diff_eq(Vec2::new(-0.5, -0.866_025_4), 1e-5));
    }
}

#[test]
fn it_runs_ten_thousand_tiles_with_no_lost_speed() {
    for (shape, height) in shapes() {
        let mut walker = Walker::landed(tiled(&[".".repeat(10_002), "#".repeat(10_002)]), shape, [10.0, 0.0]);
        for tick in 1..=20_000 {
            let moved = walker.tick(480.0);
            assert_eq!(
                (moved.velocity, moved.wall, moved.floor.is_some()),
                (Vec2::new(480.0, 0.0), None, true),
                "tick {tick}"
            );
        }
        assert!(walker.at().abs_diff_eq(Vec2::new(160_010.0, 16.0 - height), 0.02), "{}", walker.at());
    }
}

#[test]
fn it_slides_down_a_tiled_wall_with_no_lost_speed() {
    for (shape, _) in shapes() {
        let mut walker = Walker::new(tiled(&[".#"; 2000]), shape, [10.0, 16.0]);
        for tick in 1..=400 {
            let moved = walker.tick(300.0);
            assert_eq!((moved.wall.map(|wall| wall.normal), moved.floor), (Some(Vec2::NEG_X), None));
            assert!((moved.velocity.y / (tick as f32 * GRAVITY * DT) - 1.0).abs() < 1e-4);
        }
    }
}

#[test]
fn it_keeps_the_floor_and_its_speed_over_crests_and_down_slopes() {
    let hills = [
        ".......................................",
        ".......................................",
        "...../\\................./##\\...........",
        "..../##\\.......ab\\...../####\\..........",
        ".../####\\....ab###\\.../######\\.........",
        "#######################################",
    ];
    for (shape, _) in shapes() {
        for speed in [30.0, 120.0, 240.0, 333.0, 960.0, 2400.0, -120.0, -480.0, -1000.0] {
            let mut walker =
                Walker::landed(tiled(&hills), shape, [if speed > 0.0 { 26.0 } else { 550.0 }, 60.0]);
            while (20.0..560.0).contains(&walker.at().x) {
                let (before, moved) = (walker.at(), walker.tick(speed));
                let place = format!("{shape:?} at {speed} from {before}");
                assert!(
                    walker.at().x < 0.0 || moved.floor.is_some() && moved.wall.is_none(),
                    "{place}: {moved:?}"
                );
                assert!((walker.at().x - before.x - speed * DT).abs() < 1e-3, "{place}");
            }
        }
    }
}

#[test]
fn it_cannot_climb_a_slope_that_is_too_steep() {
    for (shape, height) in shapes() {
        let mut walker = Walker::landed(with([ground(), ramp(60.0)]), shape, [-30.0, 80.0]);
        walker.hero = walker.hero.step_height(3.0);
        let moved = walker.walk(200.0, 300);
        assert!(
            (walker.at().y - (100.0 - height)).abs() < 1e-3 && moved.wall.is_some() && moved.floor.is_some()
        );

        let mut fallen = Walker::new(with([ground(), ramp(60.0)]), shape, [40.0, -20.0]);
        fallen.walk(100.0, 300);
        assert!(fallen.at().abs_diff_eq(walker.at(), 1e-2), "{} {}", fallen.at(), walker.at());
    }
}

#[test]
fn it_does_not_jitter_in_a_v() {
    for (shape, _) in shapes() {
        for depth in [40.0, 300.0] {
            let sides =
                [-100.0, 100.0].map(|x| Body::fixed(Shape::segment([0.0, 100.0], [x, 100.0 - depth])));
            let mut walker = Walker::landed(with(sides), shape, [0.0, 0.0]);
            let rest = walker.at();
            for _ in 0..300 {
                assert!(walker.tick(0.0).floor.is_some());
                assert_eq!(walker.at(), rest);
            }
        }
    }
}

#[test]
fn it_does_not_jitter_under_a_slanted_ceiling() {
    for (shape, height) in shapes() {
        for rise in [10.0, 100.0, 600.0] {
            let ceiling = Body::fixed(Shape::segment([-200.0, 100.0 - 3.0 * rise], [100.0, 100.0]));
            let mut walker = Walker::landed(with([ground(), ceiling]), shape, [-190.0, 88.0]);
            walker.walk(200.0, 120);
            let rest = walker.at();
            for _ in 0..300 {
                let moved = walker.tick(200.0);
                assert!(moved.floor.is_some() && moved.ceiling.or(moved.wall).is_some());
                assert_eq!(walker.at(), Vec2::new(rest.x, 100.0 - height));
            }
        }
    }
}

#[test]
fn a_one_way_platform_holds_only_a_jump_that_clears_it() {
    for (shape, height) in shapes() {
        for (jump, lands_on) in [(-245.0, 64.0), (-320.0, 32.0)] {
            let rows = ["........", "........", "--------", "........", "########"];
            let mut walker = Walker::landed(tiled(&rows), shape, [20.0, 63.0 - height]);
            walker.velocity.y = jump;
            for _ in 0..60 {
                assert_eq!(walker.tick(90.0).wall, None);
            }
            assert!(
                walker.at().abs_diff_eq(Vec2::new(110.0, lands_on - height), 1e-3),
                "{shape:?} {}",
                walker.at()
            );

            walker.hero.drop_through();
            walker.walk(0.0, 60);
            assert_eq!(walker.at().y, 64.0 - height);
        }
    }
}

#[test]
fn it_keeps_its_place_on_a_platform_however_that_moves() {
    for (shape, _) in shapes() {
        for one_way in [false, true] {
            let mut world = World::new();
            let lift = Body::kinematic(Shape::rect([60.0, 8.0])).at([0.0, 50.0]);
            let lift = world.add(if one_way { lift.one_way([0.0, -1.0]) } else { lift }).unwrap();
            let mut walker = Walker::landed(world, shape, [7.0, 0.0]);
            let seat = walker.at() - walker.at_of(lift);
            for velocity in [[0.0, -200.0], [0.0, 3000.0], [333.0, -4000.0], [-333.0, 17.0], [0.0, 0.0]] {
                walker.world.set_velocity(lift, velocity).unwrap();
                for _ in 0..50 {
                    assert_eq!(walker.tick(0.0).floor.map(|floor| floor.body.id), Some(lift));
                    assert!((walker.at() - walker.at_of(lift)).abs_diff_eq(seat, 2e-3));
                }
            }
            walker.world.move_to(lift, [500.0, -70.0]).unwrap();
            walker.tick(0.0);
            assert!(walker.at().abs_diff_eq(Vec2::new(500.0, -70.0) + seat, 2e-3));
        }
    }
}

#[test]
fn a_fast_platform_pushes_it_and_a_wall_makes_that_a_crush() {
    for (shape, height) in shapes() {
        let mut world = with([ground(), Body::fixed(Shape::segment([300.0, 0.0], [300.0, 100.0]))]);
        let ram = world.add(Body::kinematic(Shape::rect([4.0, 60.0])).at([-50.0, 69.0])).unwrap();
        let mut walker = Walker::landed(world, shape, [0.0, 80.0]);
        walker.world.set_velocity(ram, [12_000.0, 0.0]).unwrap();
        assert_eq!(walker.tick(0.0).crushed_by, None);
        assert!(walker.at().abs_diff_eq(Vec2::new(158.0, 100.0 - height), 1e-3));
        assert_eq!(walker.tick(0.0).crushed_by.map(|by| by.id), Some(ram));
        assert!(walker.at().abs_diff_eq(Vec2::new(294.0, 100.0 - height), 1e-3));
    }
}

#[test]
fn it_passes_through_a_gap_of_exactly_its_own_size() {
    for (shape, height) in shapes() {
        let roof = Body::fixed(Shape::rect([100.0, 20.0])).at([100.3, 90.0 - 2.0 * height]);
        let mut walker = Walker::landed(with([ground(), roof]), shape, [0.0, 80.0]);
        walker.walk(120.0, 100);
        assert!((walker.at().x - 200.0).abs() < 1e-3);

        let shaft = [-16.0, 16.0].map(|x| Body::fixed(Shape::rect([20.0, 50.0])).at([x + 700.3, 50.0]));
        let mut faller = Walker::new(with(shaft), shape, [700.3, 0.0]);
        assert!((faller.walk(0.0, 60).velocity.y - GRAVITY).abs() < 0.01);
    }
}

#[test]
fn it_steps_up_a_low_ledge_but_not_a_high_one() {
    for (shape, height) in shapes() {
        for (ledge, most, climbs) in
            [(4.0, 4.0, true), (8.0, 9.0, true), (5.0, 4.0, false), (9.5, 9.0, false)]
        {
            for speed in [10.0, 90.0, 900.0] {
                let block = Body::fixed(Shape::rect([400.0, ledge])).at([220.0, 100.0 - ledge / 2.0]);
                let mut walker = Walker::landed(with([ground(), block]), shape, [0.0, 80.0]);
                walker.hero = walker.hero.step_height(most);
                for _ in 0..(3600.0 / speed) as u32 {
                    let moved = walker.tick(speed);
                    let keeps_speed = (moved.velocity.x - speed).abs() < 1e-3;
                    assert!(
                        moved.floor.is_some() && (keeps_speed || !climbs),
                        "{shape:?} {ledge} {speed} {}: {moved:?}",
                        walker.at()
                    );
                }
                let has_climbed = walker.at().abs_diff_eq(Vec2::new(60.0, 100.0 - ledge - height), 1e-2);
                assert!(
                    if climbs { has_climbed } else { walker.at().x < 20.0 },
                    "{shape:?} {ledge} {speed}: {}",
                    walker.at()
                );
            }
        }
    }
}

#[test]
fn it_pushes_a_crate_up_to_a_wall_and_no_farther() {
    for (shape, _) in shapes() {
        let mut world = with([ground(), Body::fixed(Shape::rect([20.0, 200.0])).at([110.0, 0.0])]);
        world.set_gravity([0.0, GRAVITY]).unwrap();
        let load =
            world.add(Body::dynamic(Shape::rect([16.0, 16.0])).at([30.0, 92.0]).friction(0.5)).unwrap();
        let mut walker = Walker::landed(world, shape, [0.0, 80.0]);
        walker.walk(90.0, 200);
        assert!(
            walker.at_of(load).abs_diff_eq(Vec2::new(92.0, 92.0), 1e-3)
                && (walker.at().x - 78.0).abs() < 1e-3
        );
    }
}

#[test]
fn a_lift_carries_it_on_a_crate_and_under_one() {
    for (shape, height) in shapes() {
        let mut world = World::new();
        world.set_gravity([0.0, GRAVITY]).unwrap();
        let lift = world.add(Body::kinematic(Shape::rect([60.0, 8.0])).at([0.0, 104.0])).unwrap();
        let stool = world.add(Body::dynamic(Shape::rect([16.0, 16.0])).at([0.0, 92.0])).unwrap();
        let hat = world.add(Body::dynamic(Shape::rect([16.0, 16.0])).at([0.0, 76.0 - 2.0 * height])).unwrap();
        let mut walker = Walker::landed(world, shape, [0.0, 84.0 - height]);
        walker.world.set_velocity(lift, [0.0, -60.0]).unwrap();
        for _ in 0..60 {
            let moved = walker.tick(0.0);
            assert_eq!((moved.crushed_by, moved.floor.map(|floor| floor.body.id)), (None, Some(stool)));
            assert!(!walker.world.events().any(|event| matches!(event, Event::Crushed(_))));
        }
        assert!(walker.at().abs_diff_eq(Vec2::new(0.0, 24.0 - height), 1e-2), "{}", walker.at());
        assert!(
            walker.at_of(hat).abs_diff_eq(Vec2::new(0.0, 16.0 - 2.0 * height), 1.1),
            "{}",
            walker.at_of(hat)
        );
    }
}

#[test]
fn it_stays_on_a_falling_crate_that_lands_within_a_step() {
    for (shape, height) in shapes() {
        let mut world = with([ground()]);
        world.set_gravity([0.0, GRAVITY]).unwrap();
        let plank = world.add(Body::fixed(Shape::rect([60.0, 8.0])).at([0.0, -196.0])).unwrap();
        let load = world.add(Body::dynamic(Shape::rect([16.0, 16.0])).at([0.0, -208.0])).unwrap();
        let mut walker = Walker::landed(world, shape, [0.0, -220.0 - height]);
        walker.hero = walker.hero.snap(0.0);
        walker.world.remove(plank).unwrap();
        for tick in 0..60 {
            assert_eq!(walker.tick(0.0).floor.map(|floor| floor.body.id), Some(load), "tick {tick}");
        }
        assert!(walker.at().abs_diff_eq(Vec2::new(0.0, 84.0 - height), 1e-3), "{}", walker.at());
    }
}

#[test]
fn it_sets_off_the_sensors_along_its_way() {
    for (shape, _) in shapes() {
        let mut walker = Walker::landed(tiled(&["..o.o...", "########"]), shape, [8.0, 0.0]);
        walker.tick(6000.0);
        walker.tick(0.0);
        let cells: Vec<_> = walker
            .world
            .events()
            .filter_map(|event| match event {
                Event::Entered(crossing) => Some((true, crossing.sensor.cell?, crossing.sensor.user_data)),
                Event::Left(crossing) => Some((false, crossing.sensor.cell?, crossing.sensor.user_data)),
                _ => None,
            })
            .collect();
        assert_eq!(cells, [(true, [2, 0], 7), (false, [2, 0], 7), (true, [4, 0], 7), (false, [4, 0], 7)]);
    }
}

#[test]
fn any_direction_is_up_and_top_down_has_none() {
    let mut world = with([Body::fixed(Shape::segment([-500.0, 600.0], [600.0, -500.0]))]);
    let body = world.add(Body::kinematic(Shape::circle(6.0))).unwrap();
    let moved = Character::new(body, [-1.0, -1.0]).move_and_slide(&mut world, [100.0, 120.0], 1.0).unwrap();
    assert!(moved.floor.is_some() && moved.velocity.abs_diff_eq(Vec2::new(-10.0, 10.0), 1e-3));

    let moved = Character::top_down(body).move_and_slide(&mut world, [100.0, 0.0], 1.0).unwrap();
    assert!(
        moved.floor.is_none()
            && moved.wall.is_some()
            && moved.velocity.abs_diff_eq(Vec2::new(50.0, -50.0), 1e-3)
    );
}

#[test]
fn bad_settings_are_named_and_move_nothing() {
    let mut world = World::new();
    let body = world.add(Body::kinematic(Shape::circle(6.0))).unwrap();
    let ball = world.add(Body::dynamic(Shape::circle(6.0)).at([50.0, 0.0])).unwrap();
    let (hero, before) = (Character::new(body, [0.0, 1.0]), world.checksum());
    for (mut hero, velocity, dt, word) in [
        (hero.clone().up([0.0, 0.0]), 1.0, DT, "up must be a direction"),
        (hero.clone().max_slope(2.0), 1.0, DT, "max_slope is 2.0"),
        (hero.clone().snap(-1.0), 1.0, DT, "snap is -1.0"),
        (hero.clone().step_height(f32::NAN), 1.0, DT, "step_height must be finite"),
        (hero.clone(), f32::INFINITY, DT, "velocity must be finite"),
        (hero.clone(), 1.0, -1.0, "dt is -1.0"),
        (Character::top_down(ball), 1.0, DT, "needs a kinematic body"),
    ] {
        let error = hero.move_and_slide(&mut world, [velocity, 0.0], dt).unwrap_err().to_string();
        assert!(error.contains(word), "{error}");
        assert_eq!(world.checksum(), before);
    }
}

fn random_cave(rng: &mut Rng) -> World {
    let symbols: Vec<char> = "..............###/\\ab7-_".chars().collect();
    let mut symbol = |column, row| match (column, row) {
        (0 | 19, _) | (_, 0 | 19) => '#',
        (9..=11, 9..=11) => '.',
        _ => symbols[rng.below(symbols.len() as u32) as usize],
    };
    tiled(&(0..20).map(|row| (0..20).map(|column| symbol(column, row)).collect()).collect::<Vec<String>>())
}

proptest! {
    #![proptest_config(support::seeded(60))]

    #[test]
    fn it_never_ends_inside_a_fixed_solid(seed: u64, shape in 0..3usize, step_height in 0.0..10f32, is_top_down: bool) {
        // Its position is read as an `f32`, which in this cave may be rounded by 1.5e-5 along each axis.
        let probe = shapes_shrunk_by(2.2e-5)[shape].0;
        let (mut rng, shape) = (Rng::new(seed), shapes()[shape].0);
        let mut walker = Walker::new(random_cave(&mut rng), shape, [168.0, 168.0]);
        let ram = walker.world.add(Body::kinematic(Shape::rect([40.0, 10.0])).layer(2)).unwrap();
        walker.hero = if is_top_down { Character::top_down(walker.hero.body()) } else { walker.hero.step_height(step_height) };
        let (mut inside, me) = (Vec::new(), [walker.hero.body()]);
        for _ in 0..300 {
            walker.world.move_to(ram, walker.at() + rng.direction() * 30.0).unwrap();
            let velocity = rng.direction() * 10f32.powf(rng.between(0.0, if seed % 2 == 0 { 3.0 } else { 8.9 }));
            if rng.below(10) == 0 {
                walker.hero.drop_through();
            }
            walker.velocity.y = velocity.y;
            walker.tick(velocity.x);
            walker.world.overlap_shape(&probe, walker.at(), Filter::new().mask(1).skip(&me), &mut inside).unwrap();
            let map = |party: &breakout_core::Party| walker.world.map(party.id).unwrap().tile(party.cell.unwrap()).unwrap();
            inside.retain(|party| map(party) != Tile::full().one_way(true));
            prop_assert!(inside.is_empty() && walker.at().cmpgt(Vec2::splat(16.0)).all() && walker.at().cmplt(Vec2::splat(304.0)).all(), "{} in {inside:?}", walker.at());
        }
    }
}
