//! Bodies that turn.

use std::f32::consts::{FRAC_PI_2, PI};

use breakout_core::{Body, Character, Event, Rng, Shape, Vec2, World, angle, geometry};
use proptest::prelude::*;

use crate::support::stage::Stage;
use crate::support::{DT, any_point, any_shape, assert_state, one_of, run, seeded};

/// A spinning body at the origin, and another that flies near it.
struct Encounter {
    blade: Shape,
    spin: f32,
    drift: Vec2,
    shape: Shape,
    from: Vec2,
    velocity: Vec2,
}

impl Encounter {
    fn new(seed: u64) -> Self {
        let rng = &mut Rng::new(seed);
        loop {
            let encounter = Self {
                blade: any_shape(rng, 60.0).shifted(any_point(rng, 20.0) * rng.below(2) as f32),
                spin: rng.between(-PI, PI) / DT,
                drift: any_point(rng, 300.0) * rng.below(2) as f32,
                shape: any_shape(rng, 10.0),
                from: any_point(rng, 50.0),
                velocity: rng.direction() * one_of(rng, &[0.0, 300.0, 5000.0]),
            };
            if encounter.gap(0.0) > 0.1 {
                return encounter;
            }
        }
    }

    fn gap(&self, time: f32) -> f32 {
        let blade = self.blade.turned(self.spin * time);
        geometry::distance(&self.shape, self.from + self.velocity * time, &blade, self.drift * time)
            .unwrap()
            .distance
    }

    /// The first of many small steps at which the two are this deep in each other.
    fn first_overlap(&self, depth: f32) -> Option<f32> {
        (0..=2000).map(|step| DT * step as f32 / 2000.0).find(|&time| self.gap(time) < -depth)
    }

    fn events(&self, is_sensor: bool) -> Vec<Event> {
        self.stepped(is_sensor).events().collect()
    }

    fn stepped(&self, is_sensor: bool) -> World {
        let mut world = World::new();
        world
            .add(Body::kinematic(self.blade).spin(self.spin).velocity(self.drift).sensor(is_sensor))
            .unwrap();
        world.add(Body::dynamic(self.shape).at(self.from).velocity(self.velocity)).unwrap();
        world.step(DT).unwrap();
        world
    }
}

#[test]
fn a_flipper_strikes_with_the_velocity_of_its_surface() {
    for reach in [20.0, 50.0, 80.0] {
        let mut world = World::new();
        let flipper = world.add(Body::kinematic(Shape::segment([0.0, 0.0], [100.0, 0.0]))).unwrap();
        let at = angle::rotate([reach, 4.0], 0.5);
        let ball = world.add(Body::dynamic(Shape::circle(4.0)).at(at).restitution(1.0)).unwrap();
        world.turn_to(flipper, 0.6).unwrap();
        let events = run(&mut world, 1);
        assert!(
            matches!(events[..], [Event::Hit(hit)] if (hit.time / DT - 0.5 / 0.6).abs() < 1e-4),
            "{events:?}"
        );
        let expected = angle::direction(0.5 + FRAC_PI_2) * 2.0 * reach * 0.6 / DT;
        assert!(world.body(ball).unwrap().velocity().abs_diff_eq(expected, 1e-3 * expected.length()));
        let flipper = world.body(flipper).unwrap();
        assert_eq!((flipper.angle(), flipper.spin(), flipper.interpolated_angle(0.5)), (0.6, 0.0, 0.3));
    }
}

#[test]
fn a_sword_that_swings_half_a_turn_in_a_step_meets_every_target() {
    let mut world = World::new();
    world.add(Body::kinematic(Shape::segment([5.0, 0.0], [60.0, 0.0])).sensor(true).spin(PI / DT)).unwrap();
    for target in 0..36 {
        let at = angle::direction((target as f32 + 0.5) * PI / 18.0) * 50.0;
        world.add(Body::dynamic(Shape::circle(1.0)).at(at).user_data(target)).unwrap();
    }
    let entered = run(&mut world, 2).into_iter().filter_map(|event| match event {
        Event::Entered(entry) => Some(entry.body.user_data),
        _ => None,
    });
    assert!(entered.eq(0..36));
}

#[test]
fn contacts_never_turn_a_dynamic_body() {
    let mut world = World::new();
    world.set_gravity([0.0, 1000.0]).unwrap();
    world.add(Body::fixed(Shape::segment([-99.0, 50.0], [99.0, 50.0])).friction(1.0)).unwrap();
    let diamond = world.add(Body::dynamic(Shape::rect([10.0, 10.0])).angle(PI / 4.0)).unwrap();
    run(&mut world, 60);
    assert_state(&world, diamond, [0.0, 50.0 - 50f32.sqrt()], [0.0, 0.0]);
    assert_eq!(world.body(diamond).unwrap().angle(), PI / 4.0);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_time_of_impact_with_a_spinning_body_agrees_with_fine_steps(seed: u64) {
        let encounter = Encounter::new(seed);
        let (hit, deep) = (encounter.events(false).first().map(Event::time), encounter.first_overlap(0.02));
        if let Some(deep) = deep.filter(|&deep| hit.is_none_or(|time| time > deep)) {
            // Only a graze may slide along the surface with no hit.
            let closing = (encounter.gap(deep - DT / 2000.0) - encounter.gap(deep)) * 2000.0 / DT;
            let sliding = (encounter.from - encounter.drift * deep).length() * encounter.spin.abs() + encounter.velocity.length();
            prop_assert!(closing < 0.3 * sliding, "{hit:?} is not by {deep}");
            let world = encounter.stepped(false);
            let [blade, body] = [0, 1].map(|place| world.bodies().nth(place).unwrap());
            let gap = geometry::distance(&body.shape(), body.position(), &encounter.blade.turned(blade.angle()), blade.position())?;
            prop_assert!(gap.distance > -0.02 && body.velocity() != encounter.velocity);
        } else {
            prop_assert!(hit.is_none_or(|time| encounter.gap(time).abs() < 0.02), "a hit at a gap of {:?}", hit.map(|time| encounter.gap(time)));
        }
    }

    #[test]
    fn a_spinning_sensor_reports_all_that_it_sweeps(seed: u64) {
        let encounter = Encounter::new(seed);
        let entry = encounter.events(true).first().map(Event::time);
        prop_assert!(entry.is_none_or(|time| encounter.gap(time).abs() < 0.1), "an entry at a gap of {:?}", entry.map(|time| encounter.gap(time)));
        if let Some(deep) = encounter.first_overlap(1.0) {
            prop_assert!(entry.is_some_and(|time| time <= deep), "{entry:?} is not by {deep}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_scene_that_is_turned_as_a_whole_plays_alike(seed: u64, turn in -PI..PI) {
        let [plain, turned] = [0.0, turn].map(|turn| {
            let (rng, mut world) = (&mut Rng::new(seed), World::new());
            world.set_gravity(angle::rotate([0.0, 500.0], turn)).unwrap();
            for place in 0..6 {
                let body = Body::kinematic(any_shape(rng, 40.0)).spin(rng.between(-5.0, 5.0) * (place % 2) as f32);
                world.add(body.at(angle::direction(place as f32 + turn) * 70.0).angle(turn).friction(0.2)).unwrap();
            }
            let body = Body::dynamic(any_shape(rng, 10.0)).angle(turn).restitution(0.7);
            let id = world.add(body.velocity(angle::rotate(rng.direction() * 400.0, turn))).unwrap();
            // Each bounce magnifies the rounding, so it stops after the second.
            let mut hits = 0;
            (0..40).any(|_| { hits += run(&mut world, 1).len(); hits >= 2 });
            let body = world.body(id).unwrap();
            (hits, [body.position(), body.velocity() * DT].map(|vector| angle::rotate(vector, -turn)))
        });
        prop_assert!(plain.0 == turned.0 && (0..2).all(|it| plain.1[it].abs_diff_eq(turned.1[it], 0.02)), "{plain:?} {turned:?}");
    }

    #[test]
    fn a_crate_and_a_character_ride_a_turning_platform(seed: u64, spin in -0.3..0.3f32) {
        let mut stage = Stage::new(seed);
        let (up, sense) = (stage.point([0.0, -1.0]).normalize(), stage.point([0.0, 1.0]).y.signum());
        stage.add(Body::kinematic(stage.rect([400.0, 20.0])).spin(spin * sense).friction(1.0), [0.0, 0.0]);
        let ball = stage.add(Body::dynamic(stage.circle(8.0)), [-100.0, -18.0]);
        let mut hero = Character::new(stage.add(Body::kinematic(stage.circle(8.0)), [100.0, -18.0]), up);
        hero.snap_to_floor(&mut stage.world, stage.unit)?;
        for _ in 0..stage.steps(1.0) {
            stage.step();
            let fall = stage.point([0.0, 1000.0 * stage.dt]);
            prop_assert!(hero.move_and_slide(&mut stage.world, fall, stage.dt)?.floor.is_some());
        }
        for (id, x) in [(ball, -100.0), (hero.body(), 100.0)] {
            let on_platform = angle::rotate(stage.position(id), -spin);
            prop_assert!(on_platform.abs_diff_eq(Vec2::new(x, -18.0), 3.0) && (on_platform.y + 18.0).abs() < 0.05, "{on_platform}");
        }
    }

    #[test]
    fn a_body_that_is_turned_in_a_corridor_stays_in_it(seed: u64, width in 12.0..60f32) {
        let mut stage = Stage::weightless(seed);
        for y in [0.0, width] {
            stage.add(Body::fixed(stage.segment([-900.0, 0.0], [900.0, 0.0])), [0.0, y]);
        }
        let tank = stage.add(Body::dynamic(stage.rect([40.0, 10.0])), [0.0, 5.5]);
        for _ in 0..60 {
            stage.world.set_angle(tank, stage.rng.between(-PI, PI))?;
            let is_wedged = stage.step().iter().any(|event| matches!(event, Event::Wedged(_)));
            let (y, reach) = (stage.position(tank).y, stage.world.body(tank)?.bounds().size().y / stage.unit / 2.0);
            prop_assert!(y > 0.0 && y < width, "{y}");
            prop_assert!(is_wedged || (y > reach - 0.01 && y < width - reach + 0.01), "{y} {reach}");
            prop_assert!(!is_wedged || 2.0 * reach > width - 0.01);
        }
    }
}
