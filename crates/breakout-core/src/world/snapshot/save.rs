//! Writes a world in the newest layout.

use alloc::boxed::Box;
use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use super::characters::{StoredCharacter, StoredHit};
use super::rigs::{StoredGround, StoredRig};
use super::version_1::*;
use super::version_2::{StoredBond, StoredContact, StoredExtras, StoredTileExtras, StoredVisit, StoredWorld};
use crate::body::{Key, Kind, flag};
use crate::event::Event;
use crate::shape::{Form, Shape};
use crate::store::{Bond, CachedContact, Store};
use crate::tiles::{Tile, TileForm, TileMap};
use crate::world::World;

pub(super) fn save(world: &World) -> StoredWorld {
    let store = &world.store;
    let slots = || (0u32..).zip(&store.hot).filter(|(_, hot)| hot.is(flag::ANY_KIND));
    let mut contacts: Vec<&CachedContact> = store.cached_contacts().collect();
    contacts.sort_unstable_by_key(|contact| contact.pair);
    StoredWorld {
        gravity: store.gravity.into(),
        steps: world.steps,
        generations: store.cold.iter().map(|cold| cold.generation).collect(),
        free: store.free.clone(),
        bodies: slots().filter(|(_, hot)| !hot.is(flag::MAP)).map(|(slot, _)| body(store, slot)).collect(),
        extras: slots().filter_map(|(slot, _)| extras(store, slot)).collect(),
        maps: slots()
            .filter(|(_, hot)| hot.is(flag::MAP))
            .map(|(slot, _)| map(slot, &store.map(slot).map))
            .collect(),
        moving_maps: slots()
            .filter(|(_, hot)| hot.is(flag::MAP) && hot.is(flag::MOVER))
            .map(|(slot, _)| body(store, slot))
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
        contacts: contacts.into_iter().map(contact).collect(),
        characters: slots()
            .filter_map(|(slot, _)| Some(StoredCharacter::new(slot, store.characters.get(slot)?)))
            .collect(),
        character_hits: store.character_hits.iter().map(StoredHit::new).collect(),
        crossing_points: world
            .sensors
            .crossings
            .iter()
            .filter_map(|(event, _)| crossing(event))
            .map(|it| it.1)
            .collect(),
        passing: store.passing.iter().collect(),
        touches: store.touches.iter().map(|pair| pair.map(Into::into)).collect(),
    }
}

fn body(store: &Store, slot: u32) -> StoredBody {
    let (hot, body) = (&store.hot[slot as usize], store.describe(slot));
    let exact = |value: DVec2| value.to_array().map(|number| number.to_bits() as i64);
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
        target: store.target(slot).map(Vec2::into),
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
        resting: hot.is(flag::RESTING),
        unsettled: hot.is(flag::UNSETTLED),
        driven: hot.is(flag::DRIVEN),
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

fn extras(store: &Store, slot: u32) -> Option<StoredExtras> {
    let compounds: &[Box<[Tile]>] =
        if store.hot[slot as usize].is(flag::MAP) { &store.map(slot).map.tiles } else { &[] };
    let more = (0u16..)
        .zip(compounds)
        .flat_map(|(number, tiles)| tiles[1..].iter().map(move |it| (number, tile(it), tile_extras(it))));
    let mut tiles: Vec<_> = compounds.iter().map(|tiles| tile_extras(&tiles[0])).collect();
    if tiles.iter().all(|tile| *tile == StoredTileExtras::default()) {
        tiles.clear();
    }
    let extras = StoredExtras {
        slot,
        max_push_speed: store.describe(slot).max_push_speed,
        steered: store.hot[slot as usize].is(flag::STEERED),
        calm_steps: store.cold[slot as usize].calm_steps,
        rig: StoredRig::new(store, slot),
        ground: store.ground(slot).map(StoredGround::new),
        rules: store.rules.get(slot).copied(),
        tiles,
        more_tiles: more.collect(),
    };
    (extras != StoredExtras { slot, ..StoredExtras::default() }).then_some(extras)
}

fn contact(
    &CachedContact { pair: (body, other), bond, force, friction, .. }: &CachedContact,
) -> StoredContact {
    let bond = match bond {
        Bond::Lasting => StoredBond::Lasting,
        Bond::Driven => StoredBond::Driven,
        Bond::Overlap => StoredBond::Overlap,
    };
    StoredContact {
        body,
        other: other.slot,
        piece: piece(other),
        bond,
        force,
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
