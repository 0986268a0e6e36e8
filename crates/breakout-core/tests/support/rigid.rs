//! Scenes of tumbling bodies and joints. They are the same on every platform.

use breakout_core::{Body, BodyId, Ground, Joint, Kind, Shape, Vec2, World};

pub const GRAVITY: f32 = 1000.0;

pub fn falling() -> World {
    let mut world = World::new();
    world.set_gravity([0.0, GRAVITY]).unwrap();
    world
}

/// Its floor is at y = 0.
pub fn floored() -> World {
    let mut world = falling();
    world.add(Body::fixed(Shape::rect([8000.0, 100.0])).at([0.0, 50.0]).friction(0.6)).unwrap();
    world
}

pub fn tumbler(shape: Shape) -> Body {
    Body::dynamic(shape).tumbles(true).friction(0.6)
}

/// Boxes of 16 on the floor, around x = 0.
pub fn add_pyramid(world: &mut World, rows: u32) -> Vec<BodyId> {
    let places = (0..rows).flat_map(|row| (0..rows - row).map(move |column| (row as f32, column as f32)));
    let at =
        |(row, column): (f32, f32)| [17.0 * (column - 0.5 * (rows as f32 - row - 1.0)), -8.0 - 16.0 * row];
    places.map(|place| world.add(tumbler(Shape::rect([16.0; 2])).at(at(place))).unwrap()).collect()
}

/// Level links of 24, hinged end to end from `start`, which is not tied to anything.
pub fn add_chain(
    world: &mut World,
    start: Vec2,
    masses: &[f32],
    hinge: impl Fn(Joint) -> Joint,
) -> Vec<BodyId> {
    let mut links = Vec::new();
    for (&mass, index) in masses.iter().zip(0u16..) {
        let end = start + Vec2::X * 24.0 * f32::from(index);
        let link =
            tumbler(Shape::capsule([-12.0, 0.0], [12.0, 0.0], 4.0)).mass(mass).at(end + Vec2::X * 12.0);
        let link = world.add(link).unwrap();
        if let Some(&last) = links.last() {
            world.add_joint(hinge(Joint::hinge(last, link, end))).unwrap();
        }
        links.push(link);
    }
    links
}

/// Ten capsules with limits on their hinges. Its hips are at `at`, and its trunk comes first.
pub fn add_ragdoll(world: &mut World, at: Vec2, trunk_mass: f32, velocity: Vec2) -> Vec<BodyId> {
    let mut parts = Vec::new();
    let mut add = |from: [f32; 2], to: [f32; 2], radius: f32, joined: Option<(usize, f32)>| {
        let (from, half) = (Vec2::from(from), 0.5 * (Vec2::from(to) - Vec2::from(from)));
        let part = tumbler(Shape::capsule(-half, half, radius)).at(at + from + half).velocity(velocity);
        let part = world.add(part.mass(if joined.is_none() { trunk_mass } else { 1.0 })).unwrap();
        if let Some((parent, limit)) = joined {
            world.add_joint(Joint::hinge(parts[parent], part, at + from).limits(-limit, limit)).unwrap();
        }
        parts.push(part);
        parts.len() - 1
    };
    let trunk = add([0.0, 0.0], [0.0, -36.0], 9.0, None);
    add([0.0, -44.0], [0.0, -54.0], 8.0, Some((trunk, 0.5)));
    for side in [-1.0, 1.0] {
        let arm = add([0.0, -34.0], [22.0 * side, -30.0], 4.0, Some((trunk, 1.5)));
        add([22.0 * side, -30.0], [44.0 * side, -28.0], 3.5, Some((arm, 1.2)));
        let leg = add([3.0 * side, 4.0], [10.0 * side, 30.0], 5.0, Some((trunk, 0.9)));
        add([10.0 * side, 30.0], [14.0 * side, 56.0], 4.0, Some((leg, 1.0)));
    }
    parts
}

/// It stands on a floor at the height of `at`, and its wheels of radius 12 are driven at `spin`.
pub fn add_car(world: &mut World, at: Vec2, spin: f32) -> BodyId {
    let chassis = world.add(tumbler(Shape::rect([80.0, 14.0])).mass(6.0).at(at - Vec2::Y * 28.0)).unwrap();
    for x in [-30.0, 30.0] {
        let hub = at + Vec2::new(x, -12.0);
        let wheel = world.add(tumbler(Shape::circle(12.0)).friction(1.0).at(hub)).unwrap();
        world.add_joint(Joint::wheel(chassis, wheel, hub, Vec2::Y).motor(spin, 20_000.0)).unwrap();
    }
    chassis
}

/// A pyramid that a heavy ball is about to strike.
pub fn collapse() -> World {
    let mut world = floored();
    add_pyramid(&mut world, 10);
    world.add(tumbler(Shape::circle(20.0)).mass(30.0).at([-200.0, -60.0]).velocity([900.0, -50.0])).unwrap();
    world
}

/// Every kind of joint at work, and a weld that snaps.
pub fn workshop() -> World {
    let mut world = floored();
    add_car(&mut world, Vec2::X * -200.0, 15.0);
    let doll = add_ragdoll(&mut world, Vec2::new(0.0, -120.0), 4.0, Vec2::X * -50.0);
    let drag = world.add_joint(Joint::drag(doll[1], [0.0, -170.0], 9_000.0)).unwrap();
    world.drag_to(drag, [-40.0, -150.0]).unwrap();
    let chain = add_chain(&mut world, Vec2::new(200.0, -130.0), &[1.0, 1.0, 1.0, 1.0, 100.0], |hinge| hinge);
    world.add_joint(Joint::hinge(None, chain[0], [200.0, -130.0])).unwrap();
    for index in 0..5u8 {
        let at = Vec2::new(130.0 + 30.0 * f32::from(index), -30.0);
        let (block, above) =
            (world.add(tumbler(Shape::rect([20.0; 2])).at(at)).unwrap(), at + Vec2::new(9.0, -60.0));
        let joints = [
            Joint::rope(None, block, above, at),
            Joint::rod(None, block, above, at),
            Joint::spring(None, block, above, at),
            Joint::slider(None, block, at, Vec2::X).limits(-20.0, 20.0).motor(30.0, 500.0),
            Joint::weld(None, block, at).breaks_at(5_000.0),
        ];
        world.add_joint(joints[usize::from(index)]).unwrap();
    }
    let drum = Ground::arc(60.0, 0.0, core::f32::consts::TAU).unwrap();
    world.add_ground(&drum, |drum| drum.kind(Kind::Kinematic).spin(1.0).at([-500.0, -100.0])).unwrap();
    world
        .add(tumbler(Shape::polygon([[-14.0, 10.0], [0.0, -14.0], [14.0, 10.0]])).at([-500.0, -80.0]))
        .unwrap();
    world
}
