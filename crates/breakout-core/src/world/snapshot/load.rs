//! Checks a stored world, and builds it.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use super::version_1::*;
use crate::body::{Body, BodyId, Key, Kind, Party, flag};
use crate::error::{Error, Result, check_count, check_vector};
use crate::event::{Crossing, Event};
use crate::math::limits::{MAX_BODIES, MAX_COORDINATE};
use crate::shape::Shape;
use crate::step::Load;
use crate::store::Store;
use crate::tiles::{PlacedMap, Tile, TileForm, TileMap};
use crate::world::World;

pub(super) fn load(stored: &StoredWorld) -> Result<World> {
    check_slots(stored)?;
    let mut world = World { steps: stored.steps, ..World::new() };
    world.set_gravity(stored.gravity)?;
    let store = &mut world.store;
    stored.generations.iter().for_each(|&generation| _ = store.add_slot(generation));
    store.free.clone_from(&stored.free);
    stored.bodies.iter().try_for_each(|body| load_body(store, body))?;
    stored.maps.iter().try_for_each(|map| load_map(store, map))?;
    for visit in &stored.visits {
        let visit = check_visit(store, visit)?;
        require(
            world.sensors.inside.last() < Some(&visit),
            visit.0,
            "its sensor visits repeat or are out of order",
        )?;
        world.sensors.inside.push(visit);
    }
    world.sensors.crossings.extend(stored.crossings.iter().map(crossing).zip(0..));
    for StoredLoad { between, force } in &stored.loads {
        let between = between
            .map(|(slot, cell)| cell.map_or(Key::body(slot), |cell| Key::tile(slot, cell.map(u32::from))));
        let is_in_order = world.loads.last().is_none_or(|last| last.between < between);
        require(
            is_in_order && force[0] > 0.0,
            between[0].slot,
            "its loads repeat, pull or are out of order",
        )?;
        world.loads.push(Load { between, force: check_vector("a load", (*force).into(), f32::MAX)?.into() });
    }
    // Which resting bodies a sensor had just reached is not stored, and to look at all of them changes nothing.
    world.sensors.watched.extend(stored.bodies.iter().filter(|body| body.resting).map(|body| body.slot));
    Ok(world)
}

fn require(holds: bool, slot: u32, reason: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::BadSnapshot { slot, reason }) }
}

/// Each slot must be a body, a map, free or worn out. This comes first, as it bounds what the world allocates.
fn check_slots(stored: &StoredWorld) -> Result<()> {
    check_count("slots in a snapshot", stored.generations.len(), 0, MAX_BODIES)?;
    let mut is_taken: Vec<bool> = vec![false; stored.generations.len()];
    let filled = stored.bodies.iter().map(|body| body.slot).chain(stored.maps.iter().map(|map| map.slot));
    for slot in filled.chain(stored.free.iter().copied()) {
        require((slot as usize) < is_taken.len(), slot, "there is no such slot")?;
        require(!core::mem::replace(&mut is_taken[slot as usize], true), slot, "it is listed twice")?;
    }
    (0u32..).zip(&stored.generations).try_for_each(|(slot, &generation)| {
        require(
            is_taken[slot as usize] == (generation < u32::MAX),
            slot,
            "it must be either listed or worn out",
        )
    })
}

fn load_body(store: &mut Store, stored: &StoredBody) -> Result<()> {
    let exact = |bits: ExactPair| DVec2::from(bits.map(|bits| f64::from_bits(bits as u64)));
    let body = Body {
        kind: match stored.kind {
            StoredKind::Fixed => Kind::Fixed,
            StoredKind::Kinematic => Kind::Kinematic,
            StoredKind::Dynamic => Kind::Dynamic,
        },
        shape: shape(&stored.shape),
        at: exact(stored.position),
        velocity: exact(stored.velocity),
        acceleration: stored.acceleration.into(),
        gravity_scale: stored.gravity_scale,
        drag: stored.drag,
        max_speed: stored.max_speed,
        mass: stored.mass,
        restitution: stored.restitution,
        friction: stored.friction,
        layer: stored.layer,
        mask: stored.mask,
        is_sensor: stored.sensor,
        one_way: stored.one_way.map(Vec2::from),
        hits: stored.hits,
        user_data: stored.user_data,
    };
    body.validate()?;
    let moved = check_vector("a body's last move", stored.moved.into(), 4.0 * MAX_COORDINATE)?;
    let target =
        stored.target.map(|target| check_vector("target", target.into(), MAX_COORDINATE)).transpose()?;
    let (slot, is_still) =
        (stored.slot, body.velocity == DVec2::ZERO && moved == Vec2::ZERO && target.is_none());
    require(body.kind != Kind::Fixed || (is_still && !stored.resting), slot, "a fixed body moves or rests")?;
    require(!stored.resting || (is_still && !stored.unsettled), slot, "a resting body moves")?;
    require(
        !stored.unsettled || (body.kind == Kind::Dynamic && !body.is_sensor),
        slot,
        "only a dynamic solid is unsettled",
    )?;
    require(
        !(stored.driven || target.is_some()) || body.kind == Kind::Kinematic,
        slot,
        "only a kinematic body is steered",
    )?;
    let flags = [stored.resting, stored.unsettled, stored.driven, target.is_some()];
    let flags = flags.into_iter().zip([flag::RESTING, flag::UNSETTLED, flag::DRIVEN, flag::TARGETED]);
    let body = Body { velocity: target.map_or(body.velocity, |target| target.as_dvec2()), ..body };
    store.fill(slot, &body, flags.filter(|flag| flag.0).map(|flag| flag.1).sum(), moved);
    Ok(())
}

fn shape(stored: &StoredShape) -> Shape {
    match *stored {
        StoredShape::Rect(size) => Shape::rect(size),
        StoredShape::Circle(radius) => Shape::circle(radius),
        StoredShape::Capsule(start, end, radius) => Shape::capsule(start, end, radius),
        StoredShape::Polygon(ref corners) => Shape::polygon(corners.iter().copied()),
    }
}

fn load_map(store: &mut Store, stored: &StoredMap) -> Result<()> {
    let tiles: Vec<Tile> = stored.tiles.iter().map(tile).collect();
    let map = TileMap::from_cells(&stored.cells, stored.columns, &tiles, stored.cell_size)?;
    let (placed, cover) = PlacedMap::new(map.at(stored.corner).y_up(stored.y_up))?;
    store.fill_with_map(stored.slot, Arc::new(placed), &cover);
    Ok(())
}

fn tile(stored: &StoredTile) -> Tile {
    let form = match stored.form {
        StoredTileForm::Empty => TileForm::Empty,
        StoredTileForm::Full => TileForm::Full,
        StoredTileForm::Slope(heights) => TileForm::Slope(heights),
        StoredTileForm::CeilingSlope(heights) => TileForm::CeilingSlope(heights),
        StoredTileForm::Shaped(ref given) => TileForm::Shaped(shape(given)),
    };
    let StoredTile { one_way, sensor, restitution, friction, layer, mask, user_data, .. } = *stored;
    Tile { form, is_one_way: one_way, is_sensor: sensor, restitution, friction, layer, mask, user_data }
}

fn check_visit(store: &Store, &StoredVisit { body, sensor, cell }: &StoredVisit) -> Result<(u32, Key)> {
    let is = |slot: u32, flags: u32| store.hot.get(slot as usize).is_some_and(|hot| hot.is(flags));
    require(
        is(body, flag::MOVER) && body != sensor,
        body,
        "only another body that moves is inside a sensor",
    )?;
    require(
        is(sensor, if cell.is_some() { flag::MAP } else { flag::SENSOR }),
        sensor,
        "it is visited, but is no sensor",
    )?;
    let Some(cell) = cell else { return Ok((body, Key::body(sensor))) };
    let key = Key::tile(sensor, store.map(sensor).map.check_cell(cell)?);
    require(
        store.collider(key).hot.is(flag::SENSOR),
        sensor,
        "one of its tiles is visited, but is no sensor",
    )?;
    Ok((body, key))
}

fn crossing(stored: &StoredCrossing) -> Event {
    let party = |&StoredParty { slot, generation, cell, user_data }: &StoredParty| Party {
        id: BodyId { slot, generation },
        cell,
        user_data,
    };
    let crossing = Crossing { time: 0.0, sensor: party(&stored.sensor), body: party(&stored.body) };
    if stored.entered { Event::Entered(crossing) } else { Event::Left(crossing) }
}
