//! Random uses of what a simple game never needs: turning, parts, grounds, ropes, rules and hooks.

use breakout_core::{
    Body, BodyId, Combine, Contact, Ground, Kind, Response, Result, Rng, Shape, Tether, Tile, Vec2, World,
    angle,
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
    match rng.below(14) {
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

/// One change to a world, which may be refused.
pub fn use_a_feature(rng: &mut Rng, world: &mut World, ids: &mut Vec<BodyId>) -> Result<()> {
    let (id, other, point) = (one_of(rng, ids), one_of(rng, ids), any_point(rng, 100.0));
    let radians = rng.between(-4.0, 4.0);
    match rng.below(14) {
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
