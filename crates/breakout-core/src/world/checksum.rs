//! The checksum of a world.

use glam::{DVec2, Vec2};

use super::World;
use crate::bodies::Bodies;
use crate::body::{Body, BodyId, Flags, Key, Party, Rules, Turning};
use crate::character_table::{CharacterState, LastFilter, Ride};
use crate::contact::Contact;
use crate::event::{Event, Hit};
use crate::joint::{Joint, Memory, Record};
use crate::math::Checksum;
use crate::shape::{Form, Shape};
use crate::tiles::{Tile, TileForm, TileMap, TilePose};

impl World {
    /// A hash of all that decides how the world goes on: the same on every platform, and for a clone or a restored snapshot. It
    /// may change with the [physics revision](crate::PHYSICS_REVISION). It takes time in proportion to the bodies, contacts, joints
    /// and cells.
    pub fn checksum(&self) -> u64 {
        let bodies = &self.bodies;
        let mut sum = Checksum::new().vec2(bodies.gravity).u64(self.steps).u64(bodies.hot.len() as u64);
        for slot in 0..bodies.hot.len() as u32 {
            sum = add_slot(sum.u64(bodies.id(slot).to_bits()), bodies, slot);
            sum = self.characters.states.get(slot).map_or(sum, |state| add_character(sum.u64(3), state));
            sum = self.characters.unseen_by(slot).fold(sum, add_party);
        }
        let (joints, free_joints) = self.joints.parts();
        sum = joints.iter().fold(sum, |sum, (generation, record)| {
            record.iter().fold(sum.u64((*generation).into()), add_joint)
        });
        sum = bodies
            .free
            .iter()
            .chain(&[u32::MAX])
            .chain(free_joints)
            .fold(sum, |sum, &slot| sum.u64(slot.into()));
        for pairs in
            [&mut self.sensors.inside.iter() as &mut dyn Iterator<Item = (u32, Key)>, &mut self.passes.iter()]
        {
            sum = pairs.fold(sum.u64(0), |sum, (slot, other)| sum.u64(slot.into()).u64(other.rank()));
        }
        for (event, _) in &self.sensors.crossings {
            if let Event::Entered(crossing) | Event::Left(crossing) = event {
                sum = add_party(
                    add_party(sum.u64(matches!(event, Event::Left(_)).into()), crossing.sensor),
                    crossing.body,
                )
                .vec2(crossing.point);
            }
        }
        sum = self.contacts.all(bodies).into_iter().fold(sum, add_contact);
        sum = self
            .touches
            .ongoing
            .iter()
            .fold(sum, |sum, touch| touch.pair.into_iter().fold(sum, add_party).vec2(touch.normal));
        sum = self.characters.hits.stopped_turns.iter().copied().fold(sum, add_party);
        self.characters.hits.strikes.iter().fold(sum, add_hit).finish()
    }
}

fn add_slot(mut sum: Checksum, bodies: &Bodies, slot: u32) -> Checksum {
    let (hot, cold) = (&bodies.hot[slot], &bodies.cold[slot]);
    if hot.is(Flags::MAP) {
        sum = add_map(sum, &bodies.map(slot).map);
    }
    if !hot.is(Flags::MOVER) && !hot.is_only(Flags::FIXED, Flags::MAP) {
        return sum;
    }
    let state = bits(
        [Flags::RESTING, Flags::UNSETTLED, Flags::CHARACTER, Flags::TARGETED, Flags::STEERED]
            .map(|flag| hot.is(flag)),
    );
    let (body, motion) =
        (bodies.describe(slot), bodies.target(slot).map_or(hot.velocity, |to| to.as_dvec2()));
    sum = add_exact(add_body(sum, &body), motion).vec2(hot.moved).f32(cold.max_push_speed);
    sum = sum.u64(state << 16 | u64::from(cold.calm_steps) << 8 | u64::from(cold.is_crushed));
    sum = bodies.ground(slot).map_or(sum, |ground| sum.u64(4).u64(ground.checksum()));
    sum = bodies.load(slot).map_or(sum, |load| add_exact(sum.u64(7), load.force).u64(load.torque.to_bits()));
    add_rules(add_frame(sum, bodies, slot), &body.rules)
}

fn add_contact(
    sum: Checksum,
    &Contact { pair: (slot, other), state, normal, forces, friction, .. }: &Contact,
) -> Checksum {
    forces
        .into_iter()
        .fold(sum.u64(pack(slot, state as u32)).u64(other.rank()).vec2(normal).f32(friction), Checksum::f32)
}

fn add_joint(sum: Checksum, record: &Record) -> Checksum {
    let Joint {
        kind,
        ends,
        anchors,
        is_local: _,
        axis,
        reference,
        length,
        limits,
        motor,
        spring,
        target,
        strength,
        collides,
    } = record.joint;
    let Memory { force, torque, angle, means, length: last_length } = record.memory;
    let sum = sum.u64(pack(kind as u32, bits([collides, record.is_tether]) as u32));
    let sum = ends.into_iter().fold(sum, |sum, end| sum.u64(end.map_or(u64::MAX, BodyId::to_bits)));
    let sum = [anchors[0], anchors[1], axis, DVec2::new(reference.unwrap_or(0.0), angle)]
        .into_iter()
        .fold(sum, add_exact);
    let lengths = [length, last_length].map(|length| length.unwrap_or(-1.0));
    let pairs = [
        lengths,
        limits,
        [motor.speed, motor.most],
        [spring.frequency, spring.damping_ratio],
        strength,
        force.into(),
        [target, torque],
    ];
    pairs.into_iter().flatten().chain(means).fold(sum, Checksum::f32)
}

fn add_frame(mut sum: Checksum, bodies: &Bodies, slot: u32) -> Checksum {
    let frame = bodies.frame(slot);
    if frame.turning != Turning::NONE || frame.target.is_some() || frame.turned != 0.0 {
        let Turning {
            angle,
            spin,
            tumbles,
            rolls,
            inertia,
            center_of_mass,
            angular_drag,
            resistance,
            surface_speed,
        } = frame.turning;
        sum = add_exact(
            sum.u64(5).u64(bits([tumbles, center_of_mass.is_some(), frame.target.is_some()])),
            DVec2::new(angle, spin) + 0.0,
        );
        sum = [rolls, inertia, frame.target]
            .into_iter()
            .fold(sum, |sum, number| sum.f32(number.unwrap_or(0.0)));
        sum = sum
            .vec2(center_of_mass.unwrap_or_default())
            .vec2([angular_drag, resistance])
            .vec2([surface_speed, frame.turned as f32]);
    }
    frame.link.map_or(sum, |link| sum.u64(6).u64(link.parent.into()).vec2(link.offset))
}

fn add_rules(sum: Checksum, rules: &Rules) -> Checksum {
    if *rules == Rules::NONE {
        return sum;
    }
    let sum = sum
        .u64(8)
        .u64(rules.ignores.map_or(u64::MAX, BodyId::to_bits))
        .u64(pack(rules.pierces, rules.worn_by));
    let sum = sum
        .u64(rules.mutes.into())
        .u64(pack(rules.restitution_combine as u32, rules.friction_combine as u32));
    sum.f32(rules.stop_speed).u64(bits([rules.reports_touches, rules.sees_fixed, rules.unseen]))
}

fn add_character(sum: Checksum, state: &CharacterState) -> Checksum {
    let key = |key: Option<Key>| key.map_or(u64::MAX, Key::rank);
    let sum = state.settings.add_to(sum).u64(state.ridden_step.unwrap_or(u64::MAX)).u64(key(state.floor));
    let sum = sum.vec2(state.velocity).vec2(state.slide).vec2(state.knockback).u64(bits(state.pressed));
    let sum = state.gait.map_or(sum, |gait| sum.vec2(gait.own).vec2(gait.carried).f32(gait.landing));
    let paces = [state.foreseen, state.kept];
    let sum = if paces == [Vec2::ZERO; 2] { sum } else { paces.into_iter().fold(sum, Checksum::vec2) };
    let (ride @ Ride { velocity, is_shared }, filter @ LastFilter { mask, unseen, .. }) =
        (state.ride, state.filter);
    let sum = if ride == Ride::default() { sum } else { sum.vec2(velocity).u64(is_shared.into()) };
    let sum = if filter == LastFilter::NONE { sum } else { sum.u64(pack(mask, unseen.bits())) };
    let sum = state.dropping.map_or(sum, |(floor, normal)| sum.u64(floor.rank()).vec2(normal));
    state.crushed_by.map_or(sum, |party| add_party(sum, party))
}

fn add_hit(sum: Checksum, hit: &Hit) -> Checksum {
    add_party(add_party(sum, hit.a), hit.b).vec2(hit.point).vec2(hit.normal).f32(hit.speed)
}

fn bits<const COUNT: usize>(flags: [bool; COUNT]) -> u64 {
    flags.iter().fold(0, |bits, &flag| bits << 1 | u64::from(flag))
}

fn pack(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

fn add_exact(sum: Checksum, value: DVec2) -> Checksum {
    sum.u64(value.x.to_bits()).u64(value.y.to_bits())
}

fn add_party(sum: Checksum, party: Party) -> Checksum {
    add_cell(sum.u64(party.id.to_bits()), party.piece()).u64(party.user_data)
}

fn add_cell(sum: Checksum, cell: Option<[u32; 2]>) -> Checksum {
    sum.u64(cell.map_or(u64::MAX, |[column, row]| pack(column, row)))
}

fn add_shape(sum: Checksum, shape: &Shape) -> Checksum {
    match shape.form() {
        Form::Rect { size } => sum.u64(0).vec2(size),
        Form::Circle { radius } => sum.u64(1).f32(radius),
        Form::Capsule { start, end, radius } => sum.u64(2).vec2(start).vec2(end).f32(radius),
        Form::Polygon { corners } => {
            corners.iter().fold(sum.u64(corners.len() as u64), |sum, &corner| sum.vec2(corner))
        }
    }
}

fn add_body(sum: Checksum, body: &Body) -> Checksum {
    add_exact(add_shape(sum, &body.shape), body.at)
        .u64(pack(body.kind as u32 * 2 + u32::from(body.is_sensor), body.hits.unwrap_or(0)))
        .vec2(body.acceleration)
        .vec2([body.gravity_scale, body.drag])
        .vec2([body.max_speed.unwrap_or(-1.0), body.mass])
        .vec2([body.restitution, body.friction])
        .vec2(body.one_way.unwrap_or_default())
        .u64(pack(body.layer, body.mask))
        .u64(body.user_data)
}

fn add_tile(sum: Checksum, tile: &Tile) -> Checksum {
    let sum = match &tile.form {
        TileForm::Empty => sum.u64(0),
        TileForm::Full => sum.u64(1),
        TileForm::Slope(heights) => sum.u64(2).vec2(*heights),
        TileForm::CeilingSlope(heights) => sum.u64(3).vec2(*heights),
        TileForm::Shaped(shape) => add_shape(sum.u64(4), shape),
    };
    let sum = if tile.surface_speed == 0.0 { sum } else { sum.u64(1).f32(tile.surface_speed) };
    let rules = pack(tile.combines[0] as u32, (tile.combines[1] as u32) << 1 | u32::from(tile.is_pooled));
    let sum = if rules == 0 { sum } else { sum.u64(2).u64(rules) };
    let TilePose { mirrored, quarters } = tile.pose;
    let sum = if tile.pose == TilePose::default() {
        sum
    } else {
        sum.u64(3).u64(pack(mirrored.into(), quarters.into()))
    };
    sum.u64(bits([tile.is_one_way, tile.is_sensor]))
        .vec2([tile.restitution, tile.friction])
        .u64(pack(tile.layer, tile.mask))
        .u64(tile.user_data)
}

fn add_map(sum: Checksum, map: &TileMap) -> Checksum {
    let sum = sum
        .u64(pack(map.size[0], map.size[1]))
        .vec2(map.cell_size)
        .vec2(map.corner)
        .u64(u64::from(map.is_y_up));
    let word = |cells: &[u16]| cells.iter().fold(0, |word, &cell| word << 16 | u64::from(cell));
    let sum = map.tiles.iter().fold(sum, |sum, tiles| {
        tiles[1..].iter().fold(add_tile(sum, &tiles[0]), |sum, tile| add_tile(sum.u64(5), tile))
    });
    map.cells.chunks(4).fold(sum, |sum, cells| sum.u64(word(cells)))
}
