//! Checks a stored world, and builds it.

use alloc::vec;
use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use super::rigs::{StoredGround, StoredRig};
use super::version_1::*;
use super::version_2::{StoredBond, StoredContact, StoredExtras, StoredTileExtras, StoredVisit, StoredWorld};
use crate::body::{Body, Key, Kind, Rules, Turning, flag};
use crate::error::{Error, Result, check_count, check_range, check_vector};
use crate::event::{Crossing, Event};
use crate::math::limits::{MAX_ANGLE, MAX_BODIES, MAX_COEFFICIENT, MAX_COORDINATE, MAX_SIZE};
use crate::shape::Shape;
use crate::store::{Bond, CachedContact, Cursor, Store};
use crate::tiles::{PlacedMap, Tile, TileForm, TileMap};
use crate::world::World;
use crate::world::attach::{check_link, check_tether};
use crate::world::edit::check_ground;

pub(super) fn load(stored: &StoredWorld) -> Result<World> {
    check_slots(stored)?;
    let mut world = World { steps: stored.steps, ..World::new() };
    world.set_gravity(stored.gravity)?;
    let store = &mut world.store;
    stored.generations.iter().for_each(|&generation| _ = store.add_slot(generation));
    store.free.clone_from(&stored.free);
    for pair in stored.extras.windows(2) {
        require(pair[0].slot < pair[1].slot, pair[1].slot, "its extras repeat or are out of order")?;
    }
    let none = StoredExtras::default();
    let extras_of = |slot: u32| {
        stored.extras.binary_search_by_key(&slot, |it| it.slot).map_or(&none, |place| &stored.extras[place])
    };
    stored.bodies.iter().try_for_each(|body| load_body(store, body, extras_of(body.slot), None))?;
    for map in &stored.maps {
        let place = stored.moving_maps.binary_search_by_key(&map.slot, |cover| cover.slot);
        load_map(store, map, extras_of(map.slot), place.ok().map(|place| &stored.moving_maps[place]))?;
    }
    for StoredExtras { slot, rig, rules, ground, tiles, more_tiles, .. } in &stored.extras {
        let hot = store.hot.get(*slot as usize).filter(|hot| hot.is(flag::ANY_KIND));
        let fits = hot.is_some_and(|hot| {
            if hot.is(flag::MAP) {
                rig.is_none() && rules.is_none() && ground.is_none()
            } else {
                tiles.is_empty() && more_tiles.is_empty()
            }
        });
        require(fits, *slot, "it has extras, but is no body that has those")?;
    }
    load_rigs(store, &stored.extras)?;
    for &StoredBody { slot, .. } in &stored.moving_maps {
        let is_moving_map =
            store.hot.get(slot as usize).is_some_and(|hot| hot.is(flag::MAP) && hot.is(flag::MOVER));
        require(is_moving_map, slot, "it moves as a map, but is none, or is out of order")?;
    }
    for character in &stored.characters {
        let (slot, state) = (character.slot, character.load()?);
        let is_driven = store.hot.get(slot as usize).is_some_and(|hot| hot.is(flag::DRIVEN));
        require(
            is_driven && store.characters.get(slot).is_none(),
            slot,
            "it is no character, or is one twice",
        )?;
        store.characters.get_or_insert_with(slot, || state);
    }
    for hit in &stored.character_hits {
        let hit = hit.load()?;
        require(hit.a.id.slot != hit.b.id.slot, hit.a.id.slot, "it hits itself")?;
        store.character_hits.push(hit);
    }
    let (mut last, mut cursor) = (None::<(u32, Key)>, Cursor::START);
    for visit in &stored.visits {
        let visit = check_visit(store, visit)?;
        require(last < Some(visit), visit.0, "its sensor visits repeat or are out of order")?;
        cursor =
            if last.replace(visit).is_some_and(|last| last.0 == visit.0) { cursor } else { Cursor::START };
        world.sensors.inside.seek(visit, &mut cursor);
        world.sensors.inside.insert(visit, cursor);
    }
    require(
        stored.crossings.len() == stored.crossing_points.len(),
        0,
        "the crossings and their points differ in number",
    )?;
    for (stored, &point) in stored.crossings.iter().zip(&stored.crossing_points) {
        world
            .sensors
            .add_event(crossing(stored, check_vector("the point of a crossing", point.into(), f32::MAX)?));
    }
    for &(slot, other) in stored.passing.iter().rev() {
        let is_dynamic = store.hot.get(slot as usize).is_some_and(|hot| hot.is(flag::DYNAMIC));
        require(
            is_dynamic && other.slot != slot && !other.is_rope() && store.find(other).is_some(),
            slot,
            "it passes through no other solid",
        )?;
        store.passing.set((slot, other), true);
    }
    store.touches.extend(stored.touches.iter().map(|pair| pair.each_ref().map(Into::into)));
    stored.contacts.iter().try_for_each(|contact| load_contact(store, contact))?;
    store.put_contacts_to_sleep();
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

fn load_body(
    store: &mut Store,
    stored: &StoredBody,
    extras: &StoredExtras,
    map: Option<(PlacedMap, Body)>,
) -> Result<()> {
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
        max_push_speed: extras.max_push_speed,
        mass: stored.mass,
        restitution: stored.restitution,
        friction: stored.friction,
        layer: stored.layer,
        mask: stored.mask,
        is_sensor: stored.sensor,
        one_way: stored.one_way.map(Vec2::from),
        hits: stored.hits,
        user_data: stored.user_data,
        turning: extras.rig.as_ref().map_or(Turning::NONE, StoredRig::turning),
        rules: extras.rules.map_or(Rules::NONE, |rules| Rules { pooled: false, ..rules }),
    };
    body.validate()?;
    if let Some(ground) = extras.ground.as_ref().map(StoredGround::load).transpose()? {
        check_ground(&ground, &body)?;
        require(!stored.driven, stored.slot, "a ground is no character")?;
        store.lay_ground(stored.slot, ground);
    }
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
    let may_be_steered = body.kind == Kind::Dynamic && !stored.resting;
    require(!extras.steered || may_be_steered, slot, "only a dynamic body that is awake has been steered")?;
    let flags = [stored.resting, stored.unsettled, stored.driven, extras.steered];
    let flags = flags.into_iter().zip([flag::RESTING, flag::UNSETTLED, flag::DRIVEN, flag::STEERED]);
    let body = Body { velocity: if target.is_some() { DVec2::ZERO } else { body.velocity }, ..body };
    let state = flags.filter(|flag| flag.0).map(|flag| flag.1).sum();
    if let Some((map, cover)) = map {
        let is_cover = body == Body { at: body.at, velocity: body.velocity, ..cover } && !stored.driven;
        require(is_cover, slot, "a moving map's body does not cover it")?;
        store.fill_with_map(slot, map, &body, state, moved);
    } else {
        store.fill(slot, &body, state, moved);
    }
    store.cold[slot as usize].calm_steps = extras.calm_steps;
    target.inspect(|&target| store.set_target(slot, target));
    Ok(())
}

/// Links come first, as the rest depends on whole families.
fn load_rigs(store: &mut Store, extras: &[StoredExtras]) -> Result<()> {
    let rigs = || extras.iter().filter_map(|extras| Some((extras.slot, extras.rig.as_ref()?)));
    for (slot, link) in rigs().filter_map(|(slot, rig)| Some((slot, rig.link()?))) {
        require(
            store.hot.get(link.parent as usize).is_some_and(|hot| hot.is(flag::ANY_KIND)),
            slot,
            "its parent is no body",
        )?;
        check_vector("the offset of an attachment", link.offset, MAX_COORDINATE)?;
        check_link(store, slot, link.parent)?;
        store.relink(slot, Some(link));
    }
    for (slot, stored) in rigs() {
        let (hot, root) = (store.hot[slot as usize], store.root(slot));
        let turns = stored.target.is_some() || stored.turned != 0.0 || stored.turning().spin != 0.0;
        require(
            !turns || (hot.is(flag::MOVER) && !hot.is(flag::RESTING)),
            slot,
            "a fixed or resting body turns",
        )?;
        let is_alike = hot.kind() == store.kind_under(root, hot.is(flag::SENSOR))
            && hot.is(flag::RESTING) == store.hot[root as usize].is(flag::RESTING)
            && !hot.is(flag::UNSETTLED | flag::TARGETED | flag::DRIVEN);
        require(root == slot || is_alike, slot, "it does not move as its parent does")?;
        let most = if stored.turning().inertia.is_some() { f32::MAX } else { 4.0 };
        let rig = store.rig_mut(slot);
        rig.target =
            stored.target.map(|target| check_range("angle", target, -MAX_ANGLE, MAX_ANGLE)).transpose()?;
        rig.turned = check_range("a body's last turn", stored.turned, -most, most)?;
        if let Some(rope) = stored.rope() {
            // The body at its other end may have been removed since the last step.
            if rope.tether.body().is_none_or(|id| store.slot(id).is_ok()) {
                check_tether(store, slot, &rope.tether)?;
            }
            check_range("the length of a tether", rope.tether.length, 0.0, MAX_SIZE)?;
            check_range("a rope's force", rope.force, 0.0, f32::MAX)?;
            store.set_rope(slot, Some(rope));
        }
    }
    rigs().for_each(|(slot, _)| store.derive(slot));
    rigs().for_each(|(slot, _)| store.update_proxy(slot));
    Ok(())
}

fn load_contact(store: &mut Store, stored: &StoredContact) -> Result<()> {
    let StoredContact { body, other, piece, bond, force, friction } = *stored;
    let pair = (body, key(other, piece)?);
    require(
        body != other && (body.max(other) as usize) < store.hot.len(),
        body,
        "its contact is with no other slot",
    )?;
    let is_in_order = store.contacts.awake.last().is_none_or(|last| last.pair < pair);
    require(is_in_order, body, "its contacts repeat or are out of order")?;
    check_range("a contact's normal force", force[0], 0.0, f32::MAX)?;
    check_range("a contact's tangent force", force[1], f32::MIN, f32::MAX)?;
    check_range("a contact's friction", friction.unwrap_or(0.0), 0.0, MAX_COEFFICIENT)?;
    let bond = match bond {
        StoredBond::Lasting => Bond::Lasting,
        StoredBond::Driven => Bond::Driven,
        StoredBond::Overlap => Bond::Overlap,
    };
    // Version 1 kept the loads of bodies that had since been removed.
    if [body, other].iter().all(|&slot| store.hot[slot as usize].is(flag::ANY_KIND)) {
        store.contacts.awake.push(CachedContact {
            force,
            friction: friction.unwrap_or(-1.0),
            ..store.new_contact(pair, bond)
        });
    }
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

fn load_map(
    store: &mut Store,
    stored: &StoredMap,
    extras: &StoredExtras,
    motion: Option<&StoredBody>,
) -> Result<()> {
    require(
        [0, stored.tiles.len()].contains(&extras.tiles.len()),
        stored.slot,
        "its tiles and their extras differ in number",
    )?;
    let none = StoredTileExtras::default();
    let firsts = stored.tiles.iter().zip(extras.tiles.iter().chain(core::iter::repeat(&none)));
    let mut tiles: Vec<Vec<Tile>> = firsts.map(|(first, extras)| vec![tile(first, extras)]).collect();
    for (number, more, extras) in &extras.more_tiles {
        require(usize::from(*number) < tiles.len(), stored.slot, "a tile shares a cell with none")?;
        tiles[usize::from(*number)].push(tile(more, extras));
    }
    let map = TileMap::from_compounds(&stored.cells, stored.columns, &tiles, stored.cell_size)?;
    let map = map.y_up(stored.y_up);
    let Some(motion) = motion else {
        let (placed, cover) = PlacedMap::new(map.at(stored.corner))?;
        store.fill_with_map(stored.slot, placed, &cover, 0, Vec2::ZERO);
        return Ok(());
    };
    // Only its center has to stay within the limits as it moves.
    let centered = map.corner_at(DVec2::ZERO);
    let (mut placed, cover) = PlacedMap::new(map.at(centered).kinematic(true))?;
    placed.map.corner = check_vector("the corner of a tile map", stored.corner.into(), 2.0 * MAX_COORDINATE)?;
    load_body(store, motion, &StoredExtras::default(), Some((placed, cover)))
}

fn tile(stored: &StoredTile, extras: &StoredTileExtras) -> Tile {
    let form = match stored.form {
        StoredTileForm::Empty => TileForm::Empty,
        StoredTileForm::Full => TileForm::Full,
        StoredTileForm::Slope(heights) => TileForm::Slope(heights),
        StoredTileForm::CeilingSlope(heights) => TileForm::CeilingSlope(heights),
        StoredTileForm::Shaped(ref given) => TileForm::Shaped(shape(given)),
    };
    let StoredTile { one_way, sensor, restitution, friction, layer, mask, user_data, .. } = *stored;
    Tile {
        form,
        is_one_way: one_way,
        is_sensor: sensor,
        restitution,
        friction,
        layer,
        mask,
        user_data,
        surface_speed: extras.surface_speed,
        combines: extras.combines,
        is_pooled: extras.pooled,
        pose: extras.pose,
    }
}

fn key(slot: u32, piece: Option<u32>) -> Result<Key> {
    let key = piece.map_or(Key::body(slot), |piece| Key::piece(slot, piece));
    require(key.is_piece() == piece.is_some(), slot, "a cell is off the map").map(|()| key)
}

fn check_visit(store: &Store, &StoredVisit { body, sensor, piece }: &StoredVisit) -> Result<(u32, Key)> {
    let is = |slot: u32, flags: u32| store.hot.get(slot as usize).is_some_and(|hot| hot.is(flags));
    require(
        is(body, flag::MOVER) && !is(body, flag::COMPOSITE) && body != sensor,
        body,
        "only another body that moves is inside a sensor",
    )?;
    let key = key(sensor, piece)?;
    let is_on_map = !is(sensor, flag::MAP) || store.map(sensor).has_cell_of(key.index());
    require(is_on_map, sensor, "a cell is off the map")?;
    let is_sensor = store.find(key).is_some_and(|it| it.is_sensor() || it.hot.is(flag::FIXED));
    require(is_sensor, sensor, "it is visited, but is no sensor")?;
    Ok((body, key))
}

fn crossing(stored: &StoredCrossing, point: Vec2) -> Event {
    let crossing =
        Crossing { time: 0.0, point, sensor: (&stored.sensor).into(), body: (&stored.body).into() };
    if stored.entered { Event::Entered(crossing) } else { Event::Left(crossing) }
}
