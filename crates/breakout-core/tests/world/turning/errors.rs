//! Bad input is named, and changes nothing.

use breakout_core::{Body, Ground, Kind, Result, Shape, Tether, World};

#[test]
fn a_bad_ground_is_refused_with_its_cause() {
    for (result, cause) in [
        (Ground::chain([[1.0, 2.0]]), "points of a chain is 1"),
        (Ground::chain([[1.0, 2.0]; 3]), "different points of a chain is 1"),
        (Ground::chain([[0.0, 0.0], [f32::NAN, 0.0]]), "must be finite"),
        (Ground::chain(std::iter::repeat([0.0, 0.0])), "points of a chain"),
        (Ground::outline([[0.0, 0.0], [9.0, 9.0], [9.0, 0.0], [0.0, 9.0]]), "not cross or touch itself"),
        (Ground::outline([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]), "must have an area"),
        (Ground::arc(-1.0, 0.0, 1.0), "radius of an arc"),
        (Ground::arc(1.0, 0.0, 0.0), "sweep"),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_bad_change_is_refused_with_its_cause_and_leaves_the_world_as_it_was() {
    let mut world = World::new();
    let body = Body::dynamic(Shape::rect([2.0, 2.0]));
    let [parent, child] = [body; 2].map(|body| world.add(body).unwrap());
    let wall = world.add(body.kind(Kind::Fixed)).unwrap();
    world.attach(child, parent, [5.0, 0.0], 0.0).unwrap();
    let (before, chain) = (world.checksum(), Ground::chain([[0.0, 0.0], [1.0, 0.0]]).unwrap());
    let results: [(Result<()>, &str); 14] = [
        (world.set_angle(parent, f32::NAN), "angle must be finite"),
        (world.turn_to(parent, f32::INFINITY), "angle must be finite"),
        (world.set_spin(parent, 1e9), "spin is 1000000000.0"),
        (world.set_spin(wall, 1.0), "is fixed"),
        (world.add(body.rolls(0.4)).map(drop), "a circle"),
        (world.edit(parent, |body| body.surface_speed(f32::NAN)), "surface_speed"),
        (world.attach(parent, child, [0.0, 0.0], 0.0), "cycle"),
        (world.attach(parent, parent, [0.0, 0.0], 0.0), "cycle"),
        (world.attach(wall, parent, [f32::NAN, 0.0], 0.0), "offset"),
        (world.set_velocity(child, [1.0, 0.0]), "attached to another"),
        (world.detach(parent), "a body with a parent"),
        (world.set_tether(parent, Tether::to_point([0.0, 0.0], -1.0)), "length of a tether is -1.0"),
        (world.set_tether(parent, Tether::to_body(parent, 1.0)), "cycle"),
        (world.add_ground(&chain, |body| body.kind(Kind::Dynamic)).map(drop), "fixed or kinematic"),
    ];
    for (result, cause) in results {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!((world.checksum(), world.len()), (before, 3));
}
