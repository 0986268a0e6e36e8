//! Checks and builds a stored world's tables of pairs, once it has its bodies.

use alloc::vec::Vec;

use super::require::require;
use super::version_2::StoredVisit;
use super::version_3::{StoredContact, StoredState, StoredWorld};
use crate::bodies::{Bodies, Cursor};
use crate::body::{Flags, Key};
use crate::contact::{Contact, State, Touch};
use crate::error::{Result, check_range, check_vector};
use crate::event::{Crossing, Event};
use crate::math::limits::MAX_COEFFICIENT;
use crate::world::World;

pub(super) fn load_pairs(
    World { bodies, contacts, passes, touches, sensors, .. }: &mut World,
    stored: &StoredWorld,
) -> Result<()> {
    let (mut last, mut cursor) = (None::<(u32, Key)>, Cursor::START);
    for visit in &stored.visits {
        let visit = check_visit(bodies, visit)?;
        require(last < Some(visit), visit.0, "its sensor visits repeat or are out of order")?;
        cursor =
            if last.replace(visit).is_some_and(|last| last.0 == visit.0) { cursor } else { Cursor::START };
        sensors.inside.seek(visit, &mut cursor);
        sensors.inside.insert(visit, cursor);
    }
    require(
        stored.crossings.len() == stored.crossing_points.len(),
        0,
        "the crossings and their points differ in number",
    )?;
    for (stored, &point) in stored.crossings.iter().zip(&stored.crossing_points) {
        let point = check_vector("the point of a crossing", point.into(), f32::MAX)?;
        let crossing =
            Crossing { time: 0.0, point, sensor: (&stored.sensor).into(), body: (&stored.body).into() };
        sensors.add_event(if stored.entered { Event::Entered(crossing) } else { Event::Left(crossing) });
    }
    for &(slot, other) in stored.passing.iter().rev() {
        let is_pair = is(bodies, slot, Flags::DYNAMIC) && other.slot != slot && bodies.find(other).is_some();
        require(is_pair, slot, "it passes through no other solid")?;
        passes.start_one_way(slot, other);
    }
    for touch in &stored.touches {
        let normal = check_vector("a touch's normal", touch.normal.into(), 2.0)?;
        touches.ongoing.push(Touch { pair: touch.pair.each_ref().map(Into::into), normal });
    }
    let mut list: Vec<Contact> = Vec::new();
    for contact in &stored.contacts {
        list.extend(check_contact(bodies, contact, list.last())?);
    }
    contacts.insert_all(&mut list);
    contacts.put_to_sleep(bodies);
    Ok(())
}

fn is(bodies: &Bodies, slot: u32, flags: Flags) -> bool {
    bodies.hot.get(slot as usize).is_some_and(|hot| hot.is(flags))
}

fn key(slot: u32, piece: Option<u32>) -> Result<Key> {
    let key = piece.map_or(Key::body(slot), |piece| Key::piece(slot, piece));
    require(key.is_piece() == piece.is_some(), slot, "a cell is off the map").map(|()| key)
}

fn check_visit(bodies: &Bodies, &StoredVisit { body, sensor, piece }: &StoredVisit) -> Result<(u32, Key)> {
    let moves = is(bodies, body, Flags::MOVER) && !is(bodies, body, Flags::MAP);
    require(moves && body != sensor, body, "only another body that moves is inside a sensor")?;
    let key = key(sensor, piece)?;
    require(
        !is(bodies, sensor, Flags::MAP) || bodies.map(sensor).has_cell_of(key.index()),
        sensor,
        "a cell is off the map",
    )?;
    require(
        bodies.find(key).is_some_and(|it| it.is_sensor() || it.hot.is(Flags::FIXED)),
        sensor,
        "it is visited, but is no sensor",
    )?;
    Ok((body, key))
}

fn check_contact(bodies: &Bodies, stored: &StoredContact, last: Option<&Contact>) -> Result<Option<Contact>> {
    let StoredContact { body, other, piece, state, normal, forces, friction } = *stored;
    let pair = (body, key(other, piece)?);
    require(
        body != other && (body.max(other) as usize) < bodies.hot.len(),
        body,
        "its contact is with no other slot",
    )?;
    require(last.is_none_or(|last| last.pair < pair), body, "its contacts repeat or are out of order")?;
    forces[..2]
        .iter()
        .try_for_each(|&force| check_range("a contact's normal force", force, 0.0, f32::MAX).map(drop))?;
    forces[2..].iter().try_for_each(|&force| {
        check_range("a contact's tangent force", force, f32::MIN, f32::MAX).map(drop)
    })?;
    check_range("a contact's friction", friction.unwrap_or(0.0), 0.0, MAX_COEFFICIENT)?;
    let normal = check_vector("a contact's normal", normal.into(), 2.0)?;
    let state = match state {
        StoredState::Lasting => State::Lasting,
        StoredState::Bounced => State::Bounced,
        StoredState::Overlapping => State::Overlapping,
    };
    // Version 1 kept the loads of bodies that had since been removed.
    let is_there = is(bodies, body, Flags::ANY_KIND) && is(bodies, other, Flags::ANY_KIND);
    Ok(is_there.then(|| Contact {
        forces,
        friction: friction.unwrap_or(-1.0),
        ..Contact::new(bodies, pair, state, normal.as_dvec2())
    }))
}
