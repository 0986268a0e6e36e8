//! The checksum of a world. Stored replays hold these, so what goes in, and its order, must not change.
//! Newer state is hashed only where it is present. Whether a body was steered is left out, as Breakout steers its balls.

use alloc::vec::Vec;

use glam::DVec2;

use super::World;
use crate::body::{Body, BodyId, Key, Party, Rules, Turning, flag};
use crate::event::{Event, Hit};
use crate::math::{Checksum, max, min};
use crate::shape::{Form, Shape};
use crate::store::{Bond, CachedContact, CharacterState, Rope, Store};
use crate::tiles::{Tile, TileForm, TileMap, TilePose};

impl World {
    /// A hash of all that decides how the world goes on: the same on every platform, and for a clone or a
    /// restored snapshot. It takes time in proportion to the bodies, contacts and cells.
    pub fn checksum(&self) -> u64 {
        let store = &self.store;
        let mut sum = Checksum::new().vec2(store.gravity).u64(self.steps).u64(store.hot.len() as u64);
        for (slot, hot) in (0u32..).zip(&store.hot) {
            sum = sum.u64(store.id(slot).to_bits());
            if hot.is(flag::MAP) {
                sum = add_map(sum, &store.map(slot).map);
            }
            if hot.is(flag::MOVER) || (hot.is(flag::FIXED) && !hot.is(flag::MAP)) {
                let state = bits(
                    [flag::RESTING, flag::UNSETTLED, flag::DRIVEN, flag::TARGETED].map(|flag| hot.is(flag)),
                );
                let (body, motion) =
                    (store.describe(slot), store.target(slot).map_or(hot.velocity, |to| to.as_dvec2()));
                sum = add_exact(add_body(sum, &body), motion).vec2(hot.moved).u64(state);
                sum = body.max_push_speed.map_or(sum, |speed| sum.u64(1).f32(speed));
                if let steps @ 1.. = store.cold[slot as usize].calm_steps {
                    sum = sum.u64(2).u64(steps.into());
                }
                sum = store.ground(slot).map_or(sum, |ground| sum.u64(4).u64(ground.checksum()));
                sum = add_rules(add_rig(sum, store, slot), &body.rules);
                sum = store.characters.get(slot).map_or(sum, |state| add_character(sum.u64(3), state));
            }
        }
        sum = store.free.iter().fold(sum, |sum, &slot| sum.u64(u64::from(slot)));
        for (slot, sensor) in self.sensors.inside.iter() {
            sum = add_party(
                sum.u64(u64::from(slot)),
                Party { cell: store.cell_of(sensor), ..store.party(sensor) },
            );
        }
        for (event, _) in &self.sensors.crossings {
            if let Event::Entered(crossing) | Event::Left(crossing) = event {
                sum = add_party(
                    add_party(sum.u64(u64::from(matches!(event, Event::Left(_)))), crossing.sensor),
                    crossing.body,
                );
            }
        }
        let mut contacts: Vec<&CachedContact> = store.cached_contacts().collect();
        contacts.sort_unstable_by_key(|contact| (keys(contact), contact.pair));
        sum = contacts.into_iter().fold(sum, |sum, contact| add_contact(sum, store, contact));
        sum = store.passing.iter().fold(sum, |sum, (slot, other)| sum.u64(slot.into()).u64(other.rank()));
        sum = store.touches.iter().flatten().fold(sum, |sum, &party| add_party(sum, party));
        store.character_hits.iter().fold(sum, add_hit).finish()
    }
}

/// A contact's two sides, the lower first.
fn keys(&CachedContact { pair: (slot, other), .. }: &CachedContact) -> [Key; 2] {
    [min(Key::body(slot), other), max(Key::body(slot), other)]
}

fn add_contact(sum: Checksum, store: &Store, contact: &CachedContact) -> Checksum {
    let add_key = |sum: Checksum, key: Key| add_cell(sum.u64(key.slot.into()), store.cell_of(key));
    let sum = keys(contact).into_iter().fold(sum.vec2(contact.force), add_key);
    let sum = if contact.friction < 0.0 { sum } else { sum.f32(contact.friction) };
    if contact.bond == Bond::Lasting { sum } else { sum.u64(contact.bond as u64) }
}

fn add_rig(mut sum: Checksum, store: &Store, slot: u32) -> Checksum {
    let Some(rig) = store.rigs.get(slot) else { return sum };
    if rig.turning != Turning::NONE || rig.target.is_some() || rig.turned != 0.0 {
        let Turning { angle, spin, inertia, resistance, surface_speed } = rig.turning;
        sum = add_exact(sum.u64(5), DVec2::new(angle, spin) + 0.0)
            .vec2([inertia.unwrap_or(0.0), resistance])
            .f32(surface_speed);
        sum = rig.target.map_or(sum, |target| sum.u64(1).f32(target)).f32(rig.turned);
    }
    sum = rig.link.map_or(sum, |link| sum.u64(6).u64(link.parent.into()).vec2(link.offset));
    rig.rope.map_or(sum, |Rope { tether, force }| {
        let sum = sum.u64(7).vec2([tether.length, force]).vec2(tether.point().unwrap_or_default());
        sum.u64(tether.body().map_or(u64::MAX, BodyId::to_bits))
    })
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

fn add_party(sum: Checksum, Party { id, cell, user_data }: Party) -> Checksum {
    add_cell(sum.u64(id.to_bits()), cell).u64(user_data)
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
