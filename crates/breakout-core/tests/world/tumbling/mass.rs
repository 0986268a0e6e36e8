//! Inertia, centers of mass, impulses and forces.

use breakout_core::{Shape, Vec2, World};

use crate::support::rigid::tumbler;
use crate::support::{DT, assert_near, assert_refused, run};

#[test]
fn each_shape_has_the_inertia_and_center_of_its_area() {
    let triangle = Shape::polygon([[0.0, 0.0], [6.0, 0.0], [0.0, 6.0]]);
    for (shape, inertia, center) in [
        (Shape::circle(4.0), 8.0, [0.0, 0.0]),
        (Shape::rect([6.0, 12.0]), 15.0, [0.0, 0.0]),
        (Shape::segment([0.0, 0.0], [12.0, 0.0]), 12.0, [6.0, 0.0]),
        (triangle, 4.0, [2.0, 2.0]),
    ] {
        let mut world = World::new();
        let id = world.add(tumbler(shape).mass(3.0)).unwrap();
        assert_near(world.body(id).unwrap().inertia().unwrap(), 3.0 * inertia, 1e-3);
        assert!(world.body(id).unwrap().center_of_mass().abs_diff_eq(center.into(), 1e-4));
    }
}

#[test]
fn two_squares_side_by_side_tumble_as_one_plank() {
    let mut world = World::new();
    let square = tumbler(Shape::rect([6.0; 2])).mass(2.0);
    let (root, part) = (world.add(square).unwrap(), world.add(square).unwrap());
    world.attach(part, root, [6.0, 0.0], 0.0).unwrap();
    let body = world.body(root).unwrap();
    assert_near(body.inertia().unwrap(), body.mass() * 15.0, 1e-3);
    assert_near(body.center_of_mass().x, 3.0, 1e-4);
}

#[test]
fn a_body_turns_about_the_center_that_the_game_sets() {
    let mut world = World::new();
    let id = world.add(tumbler(Shape::circle(2.0)).center_of_mass(Vec2::X * 10.0).inertia(5.0)).unwrap();
    world.apply_angular_impulse(id, 5.0 * core::f32::consts::PI).unwrap();
    run(&mut world, 60);
    assert!(world.body(id).unwrap().position().abs_diff_eq(Vec2::X * 20.0, 1e-2));
}

#[test]
fn a_force_at_a_point_lasts_one_step_and_does_what_its_impulse_does() {
    let mut world = World::new();
    let plank = tumbler(Shape::rect([60.0, 0.0])).mask(0);
    let [pushed, struck, twisted] = [(); 3].map(|()| world.add(plank).unwrap());
    world.apply_force_at(pushed, [0.0, 10.0 / DT], [30.0, 0.0]).unwrap();
    world.apply_impulse_at(struck, [0.0, 10.0], [30.0, 0.0]).unwrap();
    world.apply_torque(twisted, 300.0 / DT).unwrap();
    world.apply_force(twisted, [0.0, 10.0 / DT]).unwrap();
    assert_near(world.body(struck).unwrap().velocity_at([30.0, 0.0]).y, 40.0, 1e-4);
    run(&mut world, 3);
    for body in world.bodies() {
        assert_near(body.spin(), 1.0, 1e-4);
        assert_near(body.velocity().y, 10.0, 1e-4);
    }
}

#[test]
fn angular_drag_slows_only_the_spin() {
    let mut world = World::new();
    let id =
        world.add(tumbler(Shape::circle(2.0)).spin(10.0).velocity([5.0, 0.0]).angular_drag(1.0)).unwrap();
    run(&mut world, 60);
    assert_near(world.body(id).unwrap().spin(), 10.0 / core::f32::consts::E, 0.05);
    assert_eq!(world.body(id).unwrap().velocity().x, 5.0);
}

#[test]
fn bad_values_are_named_and_change_nothing() {
    let (world, body) = (&mut World::new(), tumbler(Shape::rect([2.0; 2])));
    let id = world.add(body).unwrap();
    assert_refused(world, "torque must be finite", |world| world.apply_torque(id, f32::NAN));
    assert_refused(world, "force", |world| world.apply_force(id, [f32::INFINITY, 0.0]));
    assert_refused(world, "point", |world| world.apply_impulse_at(id, [1.0, 0.0], [f32::NAN, 0.0]));
    assert_refused(world, "inertia is -1", |world| world.edit(id, |body| body.inertia(-1.0)));
    assert_refused(world, "angular_drag", |world| world.add(body.angular_drag(-1.0)));
    assert_refused(world, "center_of_mass", |world| world.add(body.center_of_mass(Vec2::NAN)));
    assert_refused(world, "spin", |world| world.set_spin(id, 1e9));
    assert_refused(world, "spin", |world| world.apply_angular_impulse(id, 1e12));
    assert_refused(world, "inertia", |world| world.add(tumbler(Shape::circle(0.0))));
}

#[cfg(feature = "serde")]
#[test]
fn compounds_that_are_edited_part_by_part_weigh_what_they_do_when_loaded() {
    use crate::support::{any_point, any_shape, one_of};

    for seed in 0..20 {
        let (mut rng, mut world) = (breakout_core::Rng::new(seed), World::new());
        let mut ids: Vec<_> =
            (0..2).map(|_| world.add(tumbler(Shape::circle(5.0)).spin(1.0)).unwrap()).collect();
        for _ in 0..60 {
            let (shape, offset) = (any_shape(&mut rng, 10.0), any_point(&mut rng, 30.0));
            let ([id, other], angle) = ([(); 2].map(|()| one_of(&mut rng, &ids)), rng.between(-3.0, 3.0));
            _ = match rng.below(12) {
                0 | 1 => world.set_angle(id, angle),
                2 => world.edit(id, |body| body.shape(shape).sensor(angle > 2.0)),
                3 => world.attach(id, other, offset, angle),
                4 => world.detach(id),
                5 if !ids[..2].contains(&id) => world.remove(id),
                6 => world.turn_to(id, angle).and_then(|()| world.step(DT)),
                _ => {
                    ids.push(world.add(tumbler(shape)).unwrap());
                    world.attach(ids[ids.len() - 1], other, offset, angle)
                }
            };
            let [mut own, mut loaded] = [world.clone(), World::from_snapshot(&world.snapshot()).unwrap()];
            for world in [&mut own, &mut loaded] {
                ids.iter().for_each(|&id| _ = world.apply_impulse_at(id, [1.0, 0.0], offset));
            }
            assert_eq!(own.checksum(), loaded.checksum(), "seed {seed}");
        }
    }
}
