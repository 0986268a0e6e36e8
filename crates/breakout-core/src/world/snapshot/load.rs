//! Checks a stored world, and builds it.

use alloc::vec;
use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use super::exact::inexact;
use super::frames::{StoredFrame, StoredGround};
use super::load_pairs::load_pairs;
use super::require::require;
use super::version_1::*;
use super::version_2::StoredTileExtras;
use super::version_3::{StoredExtras, StoredWorld};
use crate::bodies::{Bodies, Load};
use crate::body::{Body, Flags, Kind, Rules, Turning};
use crate::error::{Result, check_count, check_range, check_vector};
use crate::math::limits::{MAX_ANGLE, MAX_BODIES, MAX_COORDINATE};
use crate::shape::Shape;
use crate::tiles::{PlacedMap, Tile, TileForm, TileMap};
use crate::world::World;
use crate::world::attach::check_link;
use crate::world::edit::check_ground;

pub(super) fn load(stored: &StoredWorld) -> Result<World> {
    check_slots(stored)?;
    let mut world = World { steps: stored.steps, ..World::new() };
    world.set_gravity(stored.gravity)?;
    let bodies = &mut world.bodies;
    stored.generations.iter().for_each(|&generation| _ = bodies.add_slot(generation));
    bodies.free.clone_from(&stored.free);
    for pair in stored.extras.windows(2) {
        require(pair[0].slot < pair[1].slot, pair[1].slot, "its extras repeat or are out of order")?;
    }
    let none = StoredExtras::default();
    let extras_of = |slot: u32| {
        stored.extras.binary_search_by_key(&slot, |it| it.slot).map_or(&none, |place| &stored.extras[place])
    };
    stored.bodies.iter().try_for_each(|body| load_body(bodies, body, extras_of(body.slot), None))?;
    for map in &stored.maps {
        let place = stored.moving_maps.binary_search_by_key(&map.slot, |cover| cover.slot);
        load_map(bodies, map, extras_of(map.slot), place.ok().map(|place| &stored.moving_maps[place]))?;
    }
    for StoredExtras { slot, frame, rules, ground, tiles, more_tiles, .. } in &stored.extras {
        let hot = bodies.hot.get(*slot as usize).filter(|hot| hot.is(Flags::ANY_KIND));
        let fits = hot.is_some_and(|hot| {
            if hot.is(Flags::MAP) {
                frame.is_none() && rules.is_none() && ground.is_none()
            } else {
                tiles.is_empty() && more_tiles.is_empty()
            }
        });
        require(fits, *slot, "it has extras, but is no body that has those")?;
    }
    load_frames(bodies, &stored.extras)?;
    for &StoredBody { slot, .. } in &stored.moving_maps {
        let is_moving_map =
            bodies.hot.get(slot as usize).is_some_and(|hot| hot.is(Flags::MAP) && hot.is(Flags::MOVER));
        require(is_moving_map, slot, "it moves as a map, but is none, or is out of order")?;
    }
    require(
        stored.gaits.len() == stored.characters.len(),
        0,
        "the characters and their gaits differ in number",
    )?;
    for (character, gait) in stored.characters.iter().zip(&stored.gaits) {
        let (slot, state) = (character.slot, gait.load(character.load()?)?);
        let is_driven = bodies.hot.get(slot as usize).is_some_and(|hot| hot.is(Flags::CHARACTER));
        require(
            is_driven && world.characters.states.get(slot).is_none(),
            slot,
            "it is no character, or is one twice",
        )?;
        world.characters.states.get_or_insert_with(slot, || state);
        world.characters.unseen.replace(slot, &mut gait.unseen_solids());
    }
    for hit in &stored.character_hits {
        let hit = hit.load()?;
        require(hit.a.id.slot != hit.b.id.slot, hit.a.id.slot, "it hits itself")?;
        world.characters.hits.strikes.push(hit);
    }
    world.characters.hits.stopped_turns = stored.stopped_turns.iter().map(Into::into).collect();
    load_pairs(&mut world, stored)?;
    world.joints = stored.joints.load(&mut world.bodies, &mut world.passes)?;
    // Which resting bodies a sensor had just reached is not stored, and to look at all of them changes nothing.
    world.sensors.watched.extend(stored.bodies.iter().filter(|body| body.resting).map(|body| body.slot));
    Ok(world)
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
    bodies: &mut Bodies,
    stored: &StoredBody,
    extras: &StoredExtras,
    map: Option<(PlacedMap, Body)>,
) -> Result<()> {
    let body = Body {
        kind: match stored.kind {
            StoredKind::Fixed => Kind::Fixed,
            StoredKind::Kinematic => Kind::Kinematic,
            StoredKind::Dynamic => Kind::Dynamic,
        },
        shape: shape(&stored.shape),
        at: inexact(stored.position),
        velocity: inexact(stored.velocity),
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
        turning: extras.frame.as_ref().map_or(Turning::NONE, StoredFrame::turning),
        rules: extras.rules.map_or(Rules::NONE, |rules| Rules { pooled: false, ..rules }),
    };
    body.validate()?;
    if let Some(ground) = extras.ground.as_ref().map(StoredGround::load).transpose()? {
        check_ground(&ground, &body)?;
        require(!stored.driven, stored.slot, "a ground is no character")?;
        bodies.lay_ground(stored.slot, ground);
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
    let flags = flags.into_iter().zip([Flags::RESTING, Flags::UNSETTLED, Flags::CHARACTER, Flags::STEERED]);
    let body = Body { velocity: if target.is_some() { DVec2::ZERO } else { body.velocity }, ..body };
    let state = flags.filter(|flag| flag.0).map(|flag| flag.1).collect();
    if let Some((map, cover)) = map {
        let is_cover = body == Body { at: body.at, velocity: body.velocity, ..cover } && !stored.driven;
        require(is_cover, slot, "a moving map's body does not cover it")?;
        bodies.fill_with_map(slot, map, &body, state, moved);
    } else {
        bodies.fill(slot, &body, state, moved);
    }
    (bodies.cold[slot].calm_steps, bodies.cold[slot].is_crushed) = (extras.calm_steps, extras.crushed);
    if let Some((force, torque)) = extras.load {
        let load = Load { force: inexact(force), torque: inexact([torque, 0]).x };
        require(may_be_steered, slot, "only a dynamic body that is awake has a force")?;
        check_vector("force", load.force.as_vec2(), f32::MAX)?;
        require(load.torque.abs() < 1e50, slot, "its torque is past any limit")?;
        bodies.set_load(slot, load);
    }
    target.inspect(|&target| bodies.set_target(slot, target));
    Ok(())
}

/// Links come first, as the rest depends on whole families.
fn load_frames(bodies: &mut Bodies, extras: &[StoredExtras]) -> Result<()> {
    let frames = || extras.iter().filter_map(|extras| Some((extras.slot, extras.frame.as_ref()?)));
    for (slot, link) in frames().filter_map(|(slot, frame)| Some((slot, frame.link()?))) {
        require(
            bodies.hot.get(link.parent as usize).is_some_and(|hot| hot.is(Flags::ANY_KIND)),
            slot,
            "its parent is no body",
        )?;
        check_vector("the offset of an attachment", link.offset, MAX_COORDINATE)?;
        check_link(bodies, slot, link.parent)?;
        bodies.relink(slot, Some(link));
    }
    for (slot, stored) in frames() {
        let (hot, root) = (bodies.hot[slot], bodies.root(slot));
        require(
            !stored.turns() || (hot.is(Flags::MOVER) && !hot.is(Flags::RESTING)),
            slot,
            "a fixed or resting body turns",
        )?;
        let is_alike = hot.kind() == bodies.kind_under(root, hot.is(Flags::SENSOR))
            && hot.is(Flags::RESTING) == bodies.hot[root].is(Flags::RESTING)
            && !hot.is(Flags::UNSETTLED | Flags::TARGETED | Flags::CHARACTER)
            && bodies.load(slot).is_none();
        require(root == slot || is_alike, slot, "it does not move as its parent does")?;
        let frame = bodies.frame_mut(slot);
        frame.target =
            stored.target.map(|target| check_range("angle", target, -MAX_ANGLE, MAX_ANGLE)).transpose()?;
        frame.turned = check_range("a body's last turn", stored.turned, f32::MIN, f32::MAX)?.into();
    }
    frames().for_each(|(slot, _)| bodies.derive(slot));
    frames().for_each(|(slot, _)| bodies.weigh(slot));
    frames().for_each(|(slot, _)| bodies.update_proxy(slot));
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
    bodies: &mut Bodies,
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
        bodies.fill_with_map(stored.slot, placed, &cover, Flags::empty(), Vec2::ZERO);
        return Ok(());
    };
    // Only its center has to stay within the limits as it moves.
    let centered = map.corner_at(DVec2::ZERO);
    let (mut placed, cover) = PlacedMap::new(map.at(centered).kinematic(true))?;
    placed.map.corner = check_vector("the corner of a tile map", stored.corner.into(), 2.0 * MAX_COORDINATE)?;
    load_body(bodies, motion, &StoredExtras::default(), Some((placed, cover)))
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
