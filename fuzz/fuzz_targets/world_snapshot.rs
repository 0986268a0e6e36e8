//! Loads a world with postcard, steps it, and checks that a stored copy keeps up.
#![no_main]

use breakout_core::{Body, Filter, Ground, Joint, Shape, Tether, Tile, TileMap, World};
use breakout_fuzz::seed;

const DT: f32 = 1.0 / 60.0;

/// A world with every kind of body, shape, tile and joint, at several moments.
fn seeds() -> breakout_core::Result<[Vec<u8>; 4]> {
    let mut world = World::new();
    world.set_gravity([0.0, 900.0])?;
    let legend = [
        ('#', Tile::full()),
        ('/', Tile::slope(0.0, 1.0)),
        ('-', Tile::full().one_way(true)),
        ('o', Tile::shaped(Shape::circle(6.0)).sensor(true)),
    ];
    world.add_map(TileMap::from_rows(["#.-..#", "#o../#", "######"], &legend, [16.0, 16.0])?)?;
    let spare = world.add(Body::fixed(Shape::circle(1.0)))?;
    for body in [
        Body::dynamic(Shape::circle(3.0)).at([24.0, 10.0]).velocity([200.0, 0.0]).restitution(0.9),
        Body::dynamic(Shape::rect([6.0, 6.0])).at([56.0, 24.0]).friction(0.5).drag(0.1).max_speed(300.0),
        Body::dynamic(Shape::capsule([-2.0, 0.0], [2.0, 0.0], 2.0)).at([56.0, 12.0]).hits(3),
        Body::kinematic(Shape::polygon([[0.0, 0.0], [8.0, 0.0], [8.0, -8.0]]))
            .at([30.0, 31.0])
            .velocity([20.0, 0.0]),
        Body::fixed(Shape::segment([0.0, 0.0], [20.0, 2.0])).at([18.0, 18.0]).one_way([0.0, -1.0]),
        Body::fixed(Shape::rect([30.0, 20.0])).at([50.0, 24.0]).sensor(true),
    ] {
        world.add(body)?;
    }
    world.add_ground(&Ground::arc(30.0, 0.0, 3.0)?, |bowl| bowl.at([150.0, 0.0]).surface_speed(5.0))?;
    let corners = [[0.0, 0.0], [9.0, 5.0], [18.0, 0.0], [9.0, 12.0]];
    let notch = world.add_ground(&Ground::outline(corners)?, |notch| notch.at([170.0, 0.0]))?;
    let ball = Body::dynamic(Shape::circle(3.0)).friction(0.5).reports_touches(true);
    let roller = world.add(ball.at([140.0, 20.0]).rolls(0.4))?;
    let bob = world.add(ball.at([160.0, 5.0]).ignores(notch).pierces(2))?;
    world.set_tether(bob, Tether::to_body(roller, 25.0))?;
    let mill = world.add(Body::kinematic(Shape::rect([12.0, 2.0])).at([150.0, 22.0]).spin(6.0))?;
    for (parent, part) in [(bob, ball), (mill, ball.sensor(true).sees_fixed(true))] {
        let part = world.add(part)?;
        world.attach(part, parent, [4.0, 0.0], 1.0)?;
    }
    add_machine(&mut world)?;
    world.remove(spare)?;
    Ok([0, 5, 20, 120].map(|steps| {
        (0..steps).for_each(|_| world.step(DT).unwrap());
        postcard::to_allocvec(&world).unwrap()
    }))
}

/// A row of bodies that tumble, with a joint of another kind between each two. The first is a compound.
fn add_machine(world: &mut World) -> breakout_core::Result<()> {
    let (link, mut last) = (Body::dynamic(Shape::rect([6.0, 2.0])).tumbles(true).friction(0.4), None);
    for kind in 0..8u8 {
        let [from, at] = [-4.0, 0.0].map(|x| [x + 20.0 + 8.0 * f32::from(kind), -10.0]);
        let id = world.add(link.at(at))?;
        world.add_joint(match kind {
            0 => Joint::hinge(last, id, from).limits(-1.0, 1.0).motor(2.0, 1e4),
            1 => Joint::rope(last, id, from, at),
            2 => Joint::rod(last, id, from, at).breaks_at(1e5),
            3 => Joint::spring(last, id, from, at),
            4 => Joint::slider(last, id, at, [1.0, 0.0]).limits(-2.0, 2.0).springiness(3.0, 0.5),
            5 => Joint::weld(last, id, from),
            6 => Joint::wheel(last, id, at, [0.0, 1.0]),
            _ => Joint::drag(id, at, 3e3),
        })?;
        if last.replace(id).is_none() {
            let part = world.add(link)?;
            world.attach(part, id, [0.0, 3.0], 0.5)?;
        }
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(init: seed("world_snapshot", seeds().unwrap()), |bytes: &[u8]| {
    let Ok(mut world) = postcard::from_bytes::<World>(bytes) else { return };
    for _ in 0..3 {
        let snapshot = postcard::from_bytes(&postcard::to_allocvec(&world).unwrap()).unwrap();
        let mut copy = World::from_snapshot(&snapshot).unwrap();
        world.step(DT).unwrap();
        copy.step(DT).unwrap();
        assert_eq!(copy.checksum(), world.checksum());
    }
    world.cast_ray([-10.0, 0.0], [120.0, 50.0], Filter::new()).unwrap();
    let ids: Vec<_> = world.bodies().map(|body| body.id()).collect();
    for id in ids {
        // An attached body goes with its parent.
        if world.contains(id) {
            world.remove(id).unwrap();
        }
    }
    world.add(Body::dynamic(Shape::circle(1.0))).unwrap();
    world.step(DT).unwrap();
});
