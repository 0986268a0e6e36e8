//! From version 2 to version 3. It also mends two states that the second release reached, and then refused to open.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use glam::DVec2;

use super::exact::inexact;
use super::frames::StoredFrame;
use super::joints::{StoredJoint, StoredJoints};
use super::version_1::{StoredBody, StoredKind};
use super::version_2::{self as old, StoredAnchor, StoredBond};
use super::version_3::{StoredContact, StoredExtras, StoredState, StoredTouch, StoredWorld};
use crate::body::{BodyId, Party};
use crate::joint::{Joint, Memory, Record, Tether};
use crate::math::limits::MAX_ATTACHMENT_DEPTH;

impl From<old::StoredWorld> for StoredWorld {
    fn from(old: old::StoredWorld) -> Self {
        let joints = ropes(&old);
        let mut world = Self {
            gravity: old.gravity,
            steps: old.steps,
            generations: old.generations,
            free: old.free,
            bodies: old.bodies,
            extras: old.extras.into_iter().map(extras).collect(),
            maps: old.maps,
            moving_maps: old.moving_maps,
            visits: old.visits,
            crossings: old.crossings,
            crossing_points: old.crossing_points,
            contacts: old.contacts.into_iter().map(contact).collect(),
            passing: old.passing,
            touches: old.touches.into_iter().map(|pair| StoredTouch { pair, normal: [0.0; 2] }).collect(),
            joints,
            gaits: alloc::vec![Default::default(); old.characters.len()],
            characters: old.characters,
            character_hits: old.character_hits,
            stopped_turns: Vec::new(),
        };
        wake_what_moves(&mut world);
        mark_segments(&mut world);
        // A body that broke inside a sensor could be left in it.
        let movers: BTreeSet<u32> = world
            .bodies
            .iter()
            .filter(|body| !matches!(body.kind, StoredKind::Fixed))
            .map(|body| body.slot)
            .collect();
        let slots = world.generations.len();
        world.visits.retain(|visit| {
            visit.body as usize >= slots || (movers.contains(&visit.body) && visit.body != visit.sensor)
        });
        world
    }
}

/// Version 2 names a segment of a ground as if it were a cell in the first row of a map.
fn mark_segments(world: &mut StoredWorld) {
    let grounds: BTreeSet<(u32, u32)> = world
        .extras
        .iter()
        .filter(|extras| extras.ground.is_some())
        .filter_map(|extras| Some((extras.slot, *world.generations.get(extras.slot as usize)?)))
        .collect();
    let parties = (world.touches.iter_mut().flat_map(|touch| &mut touch.pair))
        .chain(world.crossings.iter_mut().flat_map(|it| [&mut it.sensor, &mut it.body]))
        .chain(world.character_hits.iter_mut().flat_map(|hit| [&mut hit.a, &mut hit.b]))
        .chain(world.characters.iter_mut().filter_map(|it| it.crushed_by.as_mut()));
    for party in parties.filter(|party| grounds.contains(&(party.slot, party.generation))) {
        party.cell = party.cell.map(|[segment, _]| [segment, Party::SEGMENT_ROW]);
    }
}

/// A heap could go to sleep with a body in it that still turned.
fn wake_what_moves(world: &mut StoredWorld) {
    let frames: BTreeMap<u32, &StoredFrame> =
        world.extras.iter().filter_map(|it| Some((it.slot, it.frame.as_ref()?))).collect();
    let parent = |slot: &u32| Some(frames.get(slot)?.parent?.0);
    let root = |slot: u32| core::iter::successors(Some(slot), parent).take(MAX_ATTACHMENT_DEPTH + 1).last();
    let moves = |body: &&StoredBody| {
        inexact(body.velocity) != DVec2::ZERO
            || body.moved != [0.0; 2]
            || body.unsettled
            || frames.get(&body.slot).is_some_and(|frame| frame.turns())
    };
    let woken: BTreeSet<_> =
        world.bodies.iter().filter(|body| body.resting).filter(moves).map(|body| root(body.slot)).collect();
    for body in world.bodies.iter_mut().chain(&mut world.moving_maps) {
        body.resting &= !woken.contains(&root(body.slot));
    }
}

fn extras(old: old::StoredExtras) -> StoredExtras {
    let old::StoredExtras {
        slot,
        max_push_speed,
        steered,
        calm_steps,
        rig,
        rules,
        ground,
        tiles,
        more_tiles,
    } = old;
    let frame = rig.map(
        |old::StoredRig {
             angle_and_spin,
             rolls,
             rolling_resistance,
             surface_speed,
             target,
             turned,
             parent,
             ..
         }| {
            StoredFrame {
                angle_and_spin,
                rolls,
                rolling_resistance,
                surface_speed,
                target,
                turned,
                parent,
                ..StoredFrame::default()
            }
        },
    );
    StoredExtras {
        slot,
        max_push_speed,
        steered,
        calm_steps,
        crushed: false,
        load: None,
        frame,
        rules,
        ground,
        tiles,
        more_tiles,
    }
}

fn contact(
    old::StoredContact { body, other, piece, bond, force, friction }: old::StoredContact,
) -> StoredContact {
    let state = match bond {
        StoredBond::Lasting => StoredState::Lasting,
        StoredBond::Driven => StoredState::Bounced,
        StoredBond::Overlap => StoredState::Overlapping,
    };
    StoredContact {
        body,
        other,
        piece,
        state,
        normal: [0.0; 2],
        forces: [force[0], 0.0, force[1], 0.0],
        friction,
    }
}

/// Each body's rope becomes a joint, unless the body at its other end had been removed since the last step.
fn ropes(old: &old::StoredWorld) -> StoredJoints {
    let id =
        |slot: u32| BodyId { slot, generation: old.generations.get(slot as usize).copied().unwrap_or(0) };
    let free: BTreeSet<u32> = old.free.iter().copied().collect();
    let rope = |extras: &old::StoredExtras| {
        let rope = extras.rig.as_ref()?.rope.as_ref()?;
        let tether = match rope.anchor {
            StoredAnchor::Point(point) => Tether::to_point(point, rope.length),
            StoredAnchor::Body(other) if other == id(other.slot) && !free.contains(&other.slot) => {
                Tether::to_body(other, rope.length)
            }
            StoredAnchor::Body(_) => return None,
        };
        Some(Record {
            joint: Joint { reference: Some(0.0), ..tether.rope_for(id(extras.slot)) },
            memory: Memory::default(),
            is_tether: true,
        })
    };
    let slots = old.extras.iter().filter_map(rope).map(|record| (0, Some(StoredJoint::new(&record))));
    StoredJoints { slots: slots.collect(), free: Vec::new() }
}
