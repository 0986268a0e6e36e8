//! Writes a world in the newest layout.

use alloc::boxed::Box;
use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use super::characters::{StoredCharacter, StoredGait, StoredHit};
use super::exact::exact;
use super::frames::{StoredFrame, StoredGround};
use super::joints::StoredJoints;
use super::version_1::*;
use super::version_2::{StoredTileExtras, StoredVisit};
use super::version_3::{StoredContact, StoredExtras, StoredState, StoredTouch, StoredWorld};
use crate::bodies::Bodies;
use crate::body::{Flags, Key, Kind};
use crate::contact::{Contact, State};
use crate::event::Event;
use crate::shape::{Form, Shape};
use crate::tiles::{Tile, TileForm, TileMap};
use crate::world::World;

pub(super) fn save(world: &World) -> StoredWorld {
    let bodies = &world.bodies;
    let slots = || (0u32..).zip(bodies.hot.iter()).filter(|(_, hot)| hot.is(Flags::ANY_KIND));
    StoredWorld {
        gravity: bodies.gravity.into(),
        steps: world.steps,
        generations: bodies.cold.iter().map(|cold| cold.generation).collect(),
        free: bodies.free.clone(),
        bodies: slots().filter(|(_, hot)| !hot.is(Flags::MAP)).map(|(slot, _)| body(bodies, slot)).collect(),
        extras: slots().filter_map(|(slot, _)| extras(bodies, slot)).collect(),
        maps: slots()
            .filter(|(_, hot)| hot.is(Flags::MAP))
            .map(|(slot, _)| map(slot, &bodies.map(slot).map))
            .collect(),
        moving_maps: slots()
            .filter(|(_, hot)| hot.is(Flags::MAP) && hot.is(Flags::MOVER))
            .map(|(slot, _)| body(bodies, slot))
            .collect(),
        visits: world
            .sensors
            .inside
            .iter()
            .map(|(body, key)| StoredVisit { body, sensor: key.slot, piece: piece(key) })
            .collect(),
        crossings: world
            .sensors
            .crossings
            .iter()
            .filter_map(|(event, _)| crossing(event))
            .map(|it| it.0)
            .collect(),
        contacts: world.contacts.all(bodies).into_iter().map(contact).collect(),
        characters: slots()
            .filter_map(|(slot, _)| Some(StoredCharacter::new(slot, world.characters.states.get(slot)?)))
            .collect(),
        gaits: slots().filter_map(|(slot, _)| StoredGait::new(&world.characters, slot)).collect(),
        character_hits: world.characters.hits.strikes.iter().map(StoredHit::new).collect(),
        stopped_turns: world.characters.hits.stopped_turns.iter().map(|&body| body.into()).collect(),
        crossing_points: world
            .sensors
            .crossings
            .iter()
            .filter_map(|(event, _)| crossing(event))
            .map(|it| it.1)
            .collect(),
        passing: world.passes.iter().collect(),
        touches: world
            .touches
            .ongoing
            .iter()
            .map(|it| StoredTouch { pair: it.pair.map(Into::into), normal: it.normal.into() })
            .collect(),
        joints: StoredJoints::new(&world.joints),
    }
}

fn body(bodies: &Bodies, slot: u32) -> StoredBody {
    let (hot, body) = (&bodies.hot[slot], bodies.describe(slot));
    StoredBody {
        slot,
        kind: match body.kind {
            Kind::Fixed => StoredKind::Fixed,
            Kind::Kinematic => StoredKind::Kinematic,
            Kind::Dynamic => StoredKind::Dynamic,
        },
        shape: shape(&body.shape),
        position: exact(body.at),
        velocity: exact(body.velocity),
        target: bodies.target(slot).map(Vec2::into),
        moved: hot.moved.into(),
        acceleration: body.acceleration.into(),
        gravity_scale: body.gravity_scale,
        drag: body.drag,
        max_speed: body.max_speed,
        mass: body.mass,
        restitution: body.restitution,
        friction: body.friction,
        layer: body.layer,
        mask: body.mask,
        sensor: body.is_sensor,
        one_way: body.one_way.map(Vec2::into),
        hits: body.hits,
        user_data: body.user_data,
        resting: hot.is(Flags::RESTING),
        unsettled: hot.is(Flags::UNSETTLED),
        driven: hot.is(Flags::CHARACTER),
    }
}

fn shape(shape: &Shape) -> StoredShape {
    match shape.form() {
        Form::Rect { size } => StoredShape::Rect(size.into()),
        Form::Circle { radius } => StoredShape::Circle(radius),
        Form::Capsule { start, end, radius } => StoredShape::Capsule(start.into(), end.into(), radius),
        Form::Polygon { corners } => StoredShape::Polygon(corners.iter().map(Vec2::to_array).collect()),
    }
}

fn map(slot: u32, map: &TileMap) -> StoredMap {
    StoredMap {
        slot,
        columns: map.size[0],
        cell_size: map.cell_size.into(),
        corner: map.corner.into(),
        y_up: map.is_y_up,
        tiles: map.tiles.iter().map(|tiles| tile(&tiles[0])).collect(),
        cells: map.cells.to_vec(),
    }
}

fn tile(tile: &Tile) -> StoredTile {
    let form = match &tile.form {
        TileForm::Empty => StoredTileForm::Empty,
        TileForm::Full => StoredTileForm::Full,
        TileForm::Slope(heights) => StoredTileForm::Slope(*heights),
        TileForm::CeilingSlope(heights) => StoredTileForm::CeilingSlope(*heights),
        TileForm::Shaped(given) => StoredTileForm::Shaped(shape(given)),
    };
    let Tile { is_one_way, is_sensor, restitution, friction, layer, mask, user_data, .. } = *tile;
    StoredTile { form, one_way: is_one_way, sensor: is_sensor, restitution, friction, layer, mask, user_data }
}

fn tile_extras(tile: &Tile) -> StoredTileExtras {
    let Tile { surface_speed, combines, is_pooled, pose, .. } = *tile;
    StoredTileExtras { surface_speed, combines, pooled: is_pooled, pose }
}

fn piece(key: Key) -> Option<u32> {
    key.is_piece().then(|| key.index())
}

fn extras(bodies: &Bodies, slot: u32) -> Option<StoredExtras> {
    let compounds: &[Box<[Tile]>] =
        if bodies.hot[slot].is(Flags::MAP) { &bodies.map(slot).map.tiles } else { &[] };
    let more = (0u16..)
        .zip(compounds)
        .flat_map(|(number, tiles)| tiles[1..].iter().map(move |it| (number, tile(it), tile_extras(it))));
    let mut tiles: Vec<_> = compounds.iter().map(|tiles| tile_extras(&tiles[0])).collect();
    if tiles.iter().all(|tile| *tile == StoredTileExtras::default()) {
        tiles.clear();
    }
    let extras = StoredExtras {
        slot,
        max_push_speed: bodies.describe(slot).max_push_speed,
        steered: bodies.hot[slot].is(Flags::STEERED),
        calm_steps: bodies.cold[slot].calm_steps,
        crushed: bodies.cold[slot].is_crushed,
        load: bodies
            .load(slot)
            .map(|load| [load.force, DVec2::new(load.torque, 0.0)].map(exact))
            .map(|[force, [torque, _]]| (force, torque)),
        frame: StoredFrame::new(bodies, slot),
        ground: bodies.ground(slot).map(StoredGround::new),
        rules: bodies.hot[slot].is(Flags::RULED).then(|| *bodies.rules(Key::body(slot))),
        tiles,
        more_tiles: more.collect(),
    };
    (extras != StoredExtras { slot, ..StoredExtras::default() }).then_some(extras)
}

fn contact(&Contact { pair: (body, other), state, normal, forces, friction, .. }: &Contact) -> StoredContact {
    let state = match state {
        State::Lasting => StoredState::Lasting,
        State::Bounced => StoredState::Bounced,
        State::Overlapping => StoredState::Overlapping,
    };
    StoredContact {
        body,
        other: other.slot,
        piece: piece(other),
        state,
        normal: normal.into(),
        forces,
        friction: (friction >= 0.0).then_some(friction),
    }
}

fn crossing(event: &Event) -> Option<(StoredCrossing, [f32; 2])> {
    let (Event::Entered(crossing) | Event::Left(crossing)) = event else { return None };
    let entered = matches!(event, Event::Entered(_));
    Some((
        StoredCrossing { entered, sensor: crossing.sensor.into(), body: crossing.body.into() },
        crossing.point.into(),
    ))
}
