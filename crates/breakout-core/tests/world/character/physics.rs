//! Characters take part in the step: they push, tow, weigh and hang by their masses.

use breakout_core::{Body, BodyId, Character, Event, Joint, Movement, Shape, Vec2, World, angle};

use crate::support::rigid::{GRAVITY, add_chain, falling, floored, tumbler};
use crate::support::{DT, assert_near};

/// A character, and the velocity that a game keeps for it.
struct Hero {
    character: Character,
    velocity: Vec2,
    hits: usize,
}

fn shapes() -> [Shape; 3] {
    [Shape::rect([14.0, 20.0]), Shape::circle(10.0), Shape::capsule([0.0, -4.0], [0.0, 4.0], 6.0)]
}

impl Hero {
    /// It is seen from above in a world with no gravity.
    fn new(world: &mut World, shape: Shape, mass: f32, at: [f32; 2]) -> Self {
        let body = world.add(Body::kinematic(shape).mass(mass).at(at)).unwrap();
        let character = Character::top_down(body);
        let character = if world.gravity() == Vec2::ZERO { character } else { character.up(Vec2::NEG_Y) };
        Self { character, velocity: Vec2::ZERO, hits: 0 }
    }

    fn id(&self) -> BodyId {
        self.character.body()
    }

    fn at(&self, world: &World) -> Vec2 {
        world.body(self.id()).unwrap().position()
    }

    /// A frame in which it walks at `speed`, or else keeps its velocity.
    fn frame(&mut self, world: &mut World, speed: impl Into<Option<f32>>) -> Movement {
        world.step(DT).unwrap();
        self.hits +=
            world.events().filter(|event| matches!(event, Event::Hit(hit) if hit.b.id == self.id())).count();
        let wish = Vec2::new(speed.into().unwrap_or(self.velocity.x), self.velocity.y) + world.gravity() * DT;
        let movement = self.character.move_and_slide(world, wish, DT).unwrap();
        assert!(movement.crushed_by.is_none(), "crushed in step {}", world.steps());
        self.velocity = movement.velocity;
        movement
    }

    fn walk(&mut self, world: &mut World, speed: f32, frames: u32) {
        (0..frames).for_each(|_| _ = self.frame(world, speed));
    }
}

#[test]
fn it_pushes_a_row_of_chasers_at_the_speed_that_the_masses_give() {
    for (mass, speed) in [(1000.0, 119.5), (6.0, 63.3), (0.5, 0.0)] {
        let mut world = World::new();
        let mut hero = Hero::new(&mut world, Shape::rect([20.0; 2]), mass, [0.0; 2]);
        let row = [17.0, 31.0, 45.0]
            .map(|x| world.add(Body::dynamic(Shape::rect([14.0; 2])).at([x, 0.0])).unwrap());
        for _ in 0..120 {
            row.iter().for_each(|&id| world.set_velocity(id, [-50.0, 0.0]).unwrap());
            hero.frame(&mut world, 120.0);
        }
        assert_near(hero.at(&world).x, 2.0 * speed, 6.0);
        assert!(hero.hits <= 2, "{} hits", hero.hits);
    }
}

#[test]
fn a_heavy_one_wades_through_a_horde_and_an_idle_one_is_not_nudged() {
    for (speed, least, most) in [(100.0, 170.0, 200.01), (0.0, 0.0, 0.0)] {
        let mut world = World::new();
        let mut hero = Hero::new(&mut world, Shape::circle(12.0), 2000.0, [0.0; 2]);
        let spot =
            |index: u16| angle::direction(f32::from(index) * 2.4) * (10.0 * f32::from(index + 8).sqrt());
        let horde: Vec<_> =
            (0..300).map(|it| world.add(Body::dynamic(Shape::circle(8.0)).at(spot(it))).unwrap()).collect();
        for _ in 0..120 {
            for &id in &horde {
                let way = (hero.at(&world) - world.body(id).unwrap().position()).normalize();
                world.set_velocity(id, way * 50.0).unwrap();
            }
            hero.velocity = Vec2::ZERO;
            hero.frame(&mut world, speed);
        }
        assert!((least..=most).contains(&hero.at(&world).length()), "{}", hero.at(&world));
    }
}

#[test]
fn a_row_of_crates_that_it_pushes_ends_exactly_at_the_wall() {
    for shape in shapes() {
        let mut world = floored();
        world.add(Body::fixed(Shape::rect([20.0, 200.0])).at([210.0, 0.0])).unwrap();
        let add = |x: f32| world.add(Body::dynamic(Shape::rect([24.0; 2])).at([x, -12.0])).unwrap();
        let row = [30.0, 60.0, 90.0, 120.0].map(add);
        let mut hero = Hero::new(&mut world, shape, 1.0, [0.0, -10.0]);
        hero.walk(&mut world, 100.0, 300);
        assert_near(world.body(row[0]).unwrap().position().x, 116.0, 0.005);
        assert_near(world.body(hero.id()).unwrap().bounds().max.x, 104.0, 0.005);
    }
}

#[test]
fn it_pushes_a_tall_crate_over() {
    let mut world = floored();
    let tall = world.add(tumbler(Shape::rect([8.0, 40.0])).friction(1.0).at([30.0, -20.0])).unwrap();
    Hero::new(&mut world, Shape::capsule([0.0, -10.0], [0.0, 10.0], 8.0), 5.0, [0.0, -18.0])
        .walk(&mut world, 40.0, 120);
    assert!(world.body(tall).unwrap().angle().abs() > 1.5);
}

#[test]
fn a_dash_hits_a_ball_once_and_bounces_it_as_a_kinematic_body_would() {
    for start in 0..30u8 {
        let mut world = World::new();
        let mut hero = Hero::new(&mut world, shapes()[usize::from(start % 3)], 1.0, [0.0; 2]);
        let ball = Body::dynamic(Shape::circle(2.0)).restitution(1.0).velocity([-100.0, 0.0]);
        let ball = world.add(ball.at([60.0 + 0.7 * f32::from(start), 0.0])).unwrap();
        hero.walk(&mut world, 900.0, 12);
        assert_near(world.body(ball).unwrap().velocity().x, 1900.0, 0.1);
        assert_eq!(hero.hits, 1);
    }
}

#[test]
fn it_takes_along_a_crate_on_its_head_and_a_ball_on_a_rope() {
    let mut world = floored();
    let mut hero = Hero::new(&mut world, Shape::rect([20.0; 2]), 50.0, [0.0, -10.0]);
    let load = world.add(tumbler(Shape::rect([12.0; 2])).at([0.0, -26.0])).unwrap();
    let ball = world.add(tumbler(Shape::circle(10.0)).at([-40.0, -10.0])).unwrap();
    world.add_joint(Joint::rope(hero.id(), ball, [0.0, -10.0], [-40.0, -10.0])).unwrap();
    hero.walk(&mut world, 40.0, 120);
    assert_near(hero.at(&world).x, 80.0, 0.5);
    assert_near(world.body(load).unwrap().position().x, 80.0, 3.0);
    assert_near(world.body(ball).unwrap().velocity().x, 40.0, 1.0);
}

#[test]
fn a_seesaw_tips_toward_the_greater_moment() {
    for shape in shapes() {
        for (mass, side) in [(3.0, 1.0), (1.0, -1.0)] {
            let mut world = falling();
            let plank = world.add(tumbler(Shape::rect([200.0, 6.0]))).unwrap();
            world.add_joint(Joint::hinge(None, plank, Vec2::ZERO).limits(-0.3, 0.3)).unwrap();
            world.add(tumbler(Shape::rect([20.0; 2])).mass(2.0).at([-60.0, -13.0])).unwrap();
            let mut hero = Hero::new(&mut world, shape, mass, [60.0, -13.0]);
            hero.character.snap_to_floor(&mut world, 1.0).unwrap();
            assert!((0..180).all(|_| hero.frame(&mut world, 0.0).floor.is_some()));
            assert_near(world.body(plank).unwrap().angle(), 0.3 * side, 0.01);
            assert!(world.body(plank).unwrap().is_resting());
        }
    }
}

#[test]
fn a_raft_sinks_by_its_weight() {
    let mut world = falling();
    let raft = world.add(Body::dynamic(Shape::rect([80.0, 10.0])).mass(10.0)).unwrap();
    world.add_joint(Joint::slider(None, raft, Vec2::ZERO, Vec2::Y).springiness(2.0, 0.7)).unwrap();
    Hero::new(&mut world, shapes()[0], 5.0, [10.0, -30.0]).walk(&mut world, 0.0, 240);
    let stiffness = 10.0 * (4.0 * core::f32::consts::PI).powi(2);
    assert_near(world.body(raft).unwrap().position().y, 15.0 * GRAVITY / stiffness, 0.1);
}

#[test]
fn a_swing_carries_its_idle_rider_and_gains_nothing() {
    for (shape, mass) in shapes().into_iter().zip([0.01, 1.0, 10.0]) {
        let mut world = falling();
        let swing = world.add(Body::dynamic(Shape::rect([80.0, 10.0])).at([-120.0, 160.0])).unwrap();
        world.add_joint(Joint::rope(None, swing, Vec2::ZERO, [-120.0, 160.0])).unwrap();
        let mut hero = Hero::new(&mut world, shape, mass, [-120.0, 145.0]);
        hero.character.snap_to_floor(&mut world, 1.0).unwrap();
        let mut farthest = f32::MIN;
        for _ in 0..600 {
            assert!(hero.frame(&mut world, 0.0).floor.is_some());
            farthest = farthest.max(hero.at(&world).x);
        }
        assert_near(farthest, 117.0, 6.0);
    }
}

#[test]
fn it_crosses_a_bridge_that_sags_under_it() {
    for (shape, (mass, one_way)) in shapes()
        .into_iter()
        .flat_map(|shape| [(1.0, None), (40.0, None), (3.0, Some(Vec2::NEG_Y))].map(|it| (shape, it)))
    {
        let mut world = falling();
        let planks = add_chain(&mut world, Vec2::ZERO, &[1.0; 10], |hinge| hinge);
        world.add_joint(Joint::hinge(None, planks[0], Vec2::ZERO)).unwrap();
        world
            .add_joint(Joint::hinge(None, planks[9], Vec2::ZERO).local_anchors([234.0, 0.0], [12.0, 0.0]))
            .unwrap();
        planks.iter().for_each(|&plank| {
            world.edit(plank, |it| one_way.map_or(it, |way| it.one_way(way)).drag(1.0)).unwrap()
        });
        (0..240).for_each(|_| world.step(DT).unwrap());
        let mut hero = Hero::new(&mut world, shape, mass, [20.0, -12.0]);
        hero.character.snap_to_floor(&mut world, 30.0).unwrap().unwrap();
        for _ in 0..150 {
            let from = hero.at(&world);
            assert!(hero.frame(&mut world, 60.0).floor.is_some(), "in the air at {from}");
            assert!(hero.at(&world).distance(from) < 4.0, "thrown from {from} to {}", hero.at(&world));
        }
        assert!(hero.at(&world).x > 165.0, "it is at {}", hero.at(&world));
    }
}

#[test]
fn a_heavy_lift_does_not_press_it_into_a_ceiling() {
    let mut world = falling();
    world.add(Body::fixed(Shape::rect([200.0, 10.0])).at([0.0, -85.0])).unwrap();
    let lift = world.add(Body::dynamic(Shape::rect([80.0, 10.0])).mass(1000.0)).unwrap();
    world.add_joint(Joint::slider(None, lift, Vec2::ZERO, Vec2::NEG_Y).motor(60.0, 2e6)).unwrap();
    let mut hero = Hero::new(&mut world, shapes()[0], 1.0, [0.0, -15.0]);
    hero.walk(&mut world, 0.0, 120);
    assert_near(hero.at(&world).y, -68.0, 2.001);
}

#[test]
fn it_swings_from_a_rope_reels_it_in_and_leaves_with_the_swings_speed() {
    let mut world = falling();
    let mut hero = Hero::new(&mut world, shapes()[0], 2.0, [-80.0, 60.0]);
    let rope = world.add_joint(Joint::rope(None, hero.id(), Vec2::ZERO, [-80.0, 60.0])).unwrap();
    let (mut farthest, mut fastest) = (0f32, 0f32);
    for frame in 0..400 {
        hero.frame(&mut world, None);
        assert_near(hero.at(&world).length(), 100.0, 0.05);
        if frame > 250 {
            (farthest, fastest) = (farthest.max(hero.at(&world).x), fastest.max(hero.velocity.length()));
        }
    }
    assert_near(farthest, 80.0, 2.0);
    assert_near(fastest, (80.0 * GRAVITY).sqrt(), 6.0);
    assert!(world.joint(rope).unwrap().force().length() > GRAVITY);
    world.edit_joint(rope, |rope| rope.length(80.0)).unwrap();
    hero.frame(&mut world, None);
    assert!((hero.at(&world).length() - 80.0).abs() < 0.05 && hero.velocity.length() < 400.0);
    world.remove_joint(rope).unwrap();
    let swing = hero.velocity;
    assert!(hero.frame(&mut world, None).velocity.abs_diff_eq(swing + world.gravity() * DT, 0.01));
}

#[test]
fn its_turn_stops_short_between_a_wall_and_another() {
    let mut world = World::new();
    world.add(Body::fixed(Shape::rect([10.0, 400.0])).at([21.0, 0.0])).unwrap();
    let [mut tank, mut other] =
        [0.0, -31.0].map(|x| Hero::new(&mut world, Shape::rect([30.0; 2]), 1.0, [x, 0.0]));
    other.frame(&mut world, 0.0);
    world.set_spin(tank.id(), 2.0).unwrap();
    tank.walk(&mut world, 0.0, 60);
    assert!(tank.at(&world).length() < 2.0 && world.body(tank.id()).unwrap().angle() < 0.1);
}

#[test]
fn it_jumps_with_a_rider_on_its_head() {
    let mut world = floored();
    let [mut carrier, mut rider] = [-10.0, -30.0].map(|y| Hero::new(&mut world, shapes()[0], 1.0, [0.0, y]));
    carrier.frame(&mut world, 0.0);
    rider.frame(&mut world, 0.0);
    carrier.velocity.y = -300.0;
    carrier.walk(&mut world, 0.0, 15);
    assert!(carrier.at(&world).y < -45.0);
    assert_near(rider.at(&world).y, carrier.at(&world).y - 20.0, 0.01);
}
