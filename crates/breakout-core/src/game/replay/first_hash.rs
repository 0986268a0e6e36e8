//! The first release's hash of a world, which replays of version 1 hold. It has only what a game of Breakout can have in it.

use glam::DVec2;

use crate::body::{Body, Flags, Party};
use crate::event::Event;
use crate::math::Checksum;
use crate::shape::Form;
use crate::world::World;

pub(crate) fn first_hash(world: &World) -> u64 {
    let bodies = &world.bodies;
    let mut sum = Checksum::new().vec2(world.gravity()).u64(world.steps()).u64(bodies.hot.len() as u64);
    for (slot, hot) in (0u32..).zip(bodies.hot.iter()) {
        sum = sum.u64(bodies.id(slot).to_bits());
        if hot.is(Flags::ANY_KIND) {
            let state = [Flags::RESTING, Flags::UNSETTLED, Flags::CHARACTER, Flags::TARGETED]
                .into_iter()
                .fold(0, |bits, flag| bits << 1 | u64::from(hot.is(flag)));
            let motion = bodies.target(slot).map_or(hot.velocity, |target| target.as_dvec2());
            sum = add_exact(add_body(sum, &bodies.describe(slot)), motion).vec2(hot.moved).u64(state);
        }
    }
    sum = bodies.free.iter().fold(sum, |sum, &slot| sum.u64(slot.into()));
    sum = world
        .sensors
        .inside
        .iter()
        .fold(sum, |sum, (slot, sensor)| add_party(sum.u64(slot.into()), bodies.party(sensor)));
    for (event, _) in &world.sensors.crossings {
        if let Event::Entered(crossing) | Event::Left(crossing) = event {
            sum = add_party(
                add_party(sum.u64(matches!(event, Event::Left(_)).into()), crossing.sensor),
                crossing.body,
            );
        }
    }
    sum.finish()
}

fn add_exact(sum: Checksum, value: DVec2) -> Checksum {
    sum.u64(value.x.to_bits()).u64(value.y.to_bits())
}

fn add_party(sum: Checksum, party: Party) -> Checksum {
    sum.u64(party.id.to_bits()).u64(u64::MAX).u64(party.user_data)
}

fn add_body(sum: Checksum, body: &Body) -> Checksum {
    let pack = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
    let sum = match body.shape.form() {
        Form::Circle { radius } => sum.u64(1).f32(radius),
        _ => sum.u64(0).vec2(body.shape.half() * 2.0),
    };
    add_exact(sum, body.at)
        .u64(pack(body.kind as u32 * 2 + u32::from(body.is_sensor), body.hits.unwrap_or(0)))
        .vec2(body.acceleration)
        .vec2([body.gravity_scale, body.drag])
        .vec2([body.max_speed.unwrap_or(-1.0), body.mass])
        .vec2([body.restitution, body.friction])
        .vec2(body.one_way.unwrap_or_default())
        .u64(pack(body.layer, body.mask))
        .u64(body.user_data)
}
