//! Random uses of what a simple game never needs: turning, tumbling, parts, grounds, joints, rules and hooks.

use breakout_core::{
    Body, BodyId, Combine, Contact, Ground, Joint, Kind, Response, Result, Rng, Shape, Tether, Tile, Vec2,
    World, angle,
};

use super::random::{any_point, any_shape, one_of};

/// The corners of an outline that is seldom convex, all of which can be seen from the origin.
pub fn star(rng: &mut Rng, radius: f32) -> Vec<Vec2> {
    let count = 5 + rng.below(12);
    let turn = std::f32::consts::TAU / count as f32;
    (0..count).map(|corner| angle::direction(turn * corner as f32) * rng.between(0.3, 1.0) * radius).collect()
}

pub fn any_ground(rng: &mut Rng, size: f32) -> Ground {
    match rng.below(3) {
        0 => Ground::chain(star(rng, size)),
        1 => Ground::outline(star(rng, size)),
        _ => Ground::arc(size, rng.between(-4.0, 4.0), one_of(rng, &[-1.0, 3.0, 7.0])),
    }
    .unwrap()
}

/// The same body with one more feature.
pub fn with_feature(rng: &mut Rng, body: Body, ids: &[BodyId]) -> Body {
    let (layers, rule) = (1 + rng.below(3), one_of(rng, &[Combine::Mean, Combine::Product, Combine::Min]));
    match rng.below(20) {
        14..=17 => body.tumbles(true).friction(0.5),
        18 => body.tumbles(true).center_of_mass(any_point(rng, 3.0)).angular_drag(1.0),
        19 => body.tumbles(true).inertia(one_of(rng, &[1.0, 1e4])),
        0 => body.angle(rng.between(-7.0, 7.0)),
        1 | 2 => body.spin(rng.between(-1.0, 1.0) * one_of(rng, &[1.0, 10.0, 100.0])),
        3 => {
            body.shape(Shape::circle(rng.between(3.0, 9.0))).rolls(0.4).friction(0.5).rolling_resistance(0.05)
        }
        4 => body.surface_speed(rng.between(-99.0, 99.0)).friction(0.5),
        5 => body.ignores(one_of(rng, ids)),
        6 => body.pierces(layers),
        7 => body.worn_by(layers).mutes(rng.below(3)),
        8 => body.restitution_combine(rule).friction_combine(rule),
        9 => body.stop_speed(20.0),
        10 | 11 => body.reports_touches(true),
        12 => body.sensor(true).sees_fixed(true),
        _ => body.unseen(true),
    }
}

pub fn any_special_tile(rng: &mut Rng) -> Tile {
    let tiles = [
        Tile::full().sensor(true).pooled(true),
        Tile::full().surface_speed(50.0).friction(0.5),
        Tile::slope(1.0, 0.0).friction_combine(Combine::Min),
        Tile::shaped(any_shape(rng, 20.0)).sensor(rng.below(2) == 0),
    ];
    one_of(rng, &tiles).mirrored().turned(rng.below(4) as i32)
}

/// Any joint at a point, which holds as it starts. One that `is_passive` gives no energy.
pub fn any_joint(rng: &mut Rng, [a, b]: [Option<BodyId>; 2], [at, to]: [Vec2; 2], is_passive: bool) -> Joint {
    let (axis, speed) = (rng.direction(), if is_passive { 0.0 } else { rng.between(-9.0, 9.0) });
    let (frequency, ratio) = (one_of(rng, &[0.5, 3.0, 50.0]), one_of(rng, &[0.0, 0.7]));
    let adjusted = |rng: &mut Rng, joint: Joint, reach: f32| {
        let joint = if rng.below(2) == 0 {
            joint.limits(-rng.between(0.0, reach), rng.between(0.0, reach))
        } else {
            joint
        };
        let joint = if rng.below(3) == 0 { joint.motor(speed, one_of(rng, &[1e2, 1e5, 1e9])) } else { joint };
        if rng.below(4) == 0 && !is_passive { joint.springiness(frequency, ratio) } else { joint }
    };
    let joint = match rng.below(if is_passive { 8 } else { 11 }) {
        0 | 1 => Joint::rope(a, b, at, to),
        2 => Joint::rod(a, b, at, to),
        3..=5 => adjusted(rng, Joint::hinge(a, b, to), 2.0),
        6 => adjusted(rng, Joint::slider(a, b, to, axis), 30.0),
        7 => Joint::weld(a, b, to),
        8 => Joint::spring(a, b, at, to).springiness(frequency, ratio),
        9 => adjusted(rng, Joint::wheel(a, b, to, axis), 10.0),
        _ => b.map_or(Joint::rod(a, b, at, to), |body| Joint::drag(body, to, 3e4)),
    };
    joint.breaks_at(one_of(rng, &[f32::INFINITY, f32::INFINITY, 1e5]))
}

/// One change to the joints or the forces of a world, which may be refused. Not every joint that it asks for is possible.
pub fn use_a_joint(rng: &mut Rng, world: &mut World, ids: &[BodyId], may_anchor: bool) -> Result<()> {
    let (id, other, offset) = (one_of(rng, ids), one_of(rng, ids), any_point(rng, 8.0));
    let near = |id: BodyId| world.body(id).map(|body| body.position() + offset);
    let (points, count) = ([near(other)?, near(id)?], world.joints().count() as u32);
    let joint = world.joints().nth(rng.below(count.max(1)) as usize).map(|joint| joint.id());
    match (rng.below(12), joint) {
        (0, Some(joint)) => world.remove_joint(joint),
        (1, Some(joint)) => world.edit_joint(joint, |joint| joint.length(rng.between(0.0, 80.0))),
        (2, Some(joint)) => {
            world.edit_joint(joint, |joint| joint.limits(offset.x * 0.2, offset.x * 0.2 + 1.0))
        }
        (3, Some(joint)) => world.drag_to(joint, offset * 12.0),
        (4, Some(joint)) => world.edit_joint(joint, |joint| joint.local_anchors(offset, -offset)),
        (5, _) => world.apply_impulse_at(id, offset * 30.0, points[1]),
        (6, _) => world.apply_force_at(id, offset * 300.0, points[1]),
        (7, _) => world.apply_torque(id, offset.x * 1e3),
        _ => {
            let first = (!may_anchor || rng.below(4) > 0).then_some(other);
            world.add_joint(any_joint(rng, [first, Some(id)], points, false)).map(drop)
        }
    }
}

/// One change to a world, which may be refused.
pub fn use_a_feature(rng: &mut Rng, world: &mut World, ids: &mut Vec<BodyId>) -> Result<()> {
    let (id, other, point) = (one_of(rng, ids), one_of(rng, ids), any_point(rng, 100.0));
    let radians = rng.between(-4.0, 4.0);
    match rng.below(20) {
        14..=17 => use_a_joint(rng, world, ids, true),
        0 => world.set_angle(id, radians),
        1 => world.set_spin(id, radians * 5.0),
        2 => world.turn_to(id, radians),
        3 => world.attach(id, other, point * 0.2, radians),
        4 => {
            let part = Body::dynamic(any_shape(rng, 12.0)).sensor(rng.below(2) == 0);
            ids.push(world.add(part.at(point))?);
            world.attach(ids[ids.len() - 1], id, point * 0.15, radians)
        }
        5 => world.detach(id),
        6 => world.set_tether(id, Tether::to_point(point, rng.between(0.0, 80.0))),
        7 => {
            world.set_tether(id, (rng.below(4) > 0).then_some(Tether::to_body(other, rng.between(0.0, 80.0))))
        }
        8 => {
            let (ground, kind) = (any_ground(rng, 30.0), one_of(rng, &[Kind::Fixed, Kind::Kinematic]));
            let sensor = rng.below(6) == 0;
            world.add_ground(&ground, |body| body.kind(kind).at(point).sensor(sensor)).map(|id| ids.push(id))
        }
        9 => world.set_acceleration(id, point * 5.0),
        _ => world.edit(id, |body| with_feature(rng, body, ids)),
    }
}

pub fn any_response(rng: &mut Rng, contact: &Contact) -> Response {
    match rng.below(10) {
        0 => Response::PASS,
        1 => Response::PIERCE,
        2 => Response::STOP,
        3 => Response::BOUNCE.restitution(rng.between(0.0, 1.0)).friction(rng.between(0.0, 1.0)),
        4 => Response::BOUNCE.velocity(contact.a.id, any_point(rng, 500.0)),
        _ => Response::BOUNCE,
    }
}
