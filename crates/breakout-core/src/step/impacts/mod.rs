//! The event queue for impacts: bodies follow their paths, and each impact is handled at its exact time.

mod asking;
mod batch;
mod bounce;
mod carrying;
mod cluster;
mod corners;
mod flight;
mod gather;
mod hits;
mod ledger;
mod lone;
mod piercing;
mod points;
mod predict;
mod prefetch;
mod proxies;
mod queue;
mod resolve;
mod response;
mod sliding;
mod toi;
mod walkers;

use glam::DVec2;

use super::paths::Paths;
use super::report::Report;
use crate::bodies::Bodies;
use crate::body::{Flags, Key};
use crate::character_table::Characters;
use crate::contact::{Contacts, Passes};
use crate::event::Event;
use crate::joint::Joints;
use crate::math::limits::{MAX_CONTACTS, MAX_COORDINATE};
use crate::math::tuning::PARALLEL;
use crate::sensor::SensorOverlaps;
use cluster::{Cluster, Instant};
use flight::Flight;
use ledger::Ledger;
use predict::Predictor;
use queue::Toi;

#[derive(Debug, Default)]
pub(super) struct Impacts {
    predictor: Predictor,
    ledger: Ledger,
    cluster: Cluster,
}

impl Impacts {
    pub fn make_room(&mut self, bodies: usize) {
        self.predictor.queue.make_room(2 * bodies);
        self.ledger.make_room(bodies);
        self.cluster.make_room();
    }

    #[inline(always)]
    #[expect(clippy::too_many_arguments, reason = "a stage names each table that it takes")]
    pub fn run(
        &mut self,
        bodies: &mut Bodies,
        contacts: &mut Contacts,
        passes: &mut Passes,
        joints: &Joints,
        sensors: &mut SensorOverlaps,
        characters: &mut Characters,
        paths: &mut Paths,
        report: &mut Report<'_>,
    ) {
        let Self { predictor, ledger, cluster } = self;
        ledger.open(bodies);
        let flight =
            &mut Flight { bodies, contacts, passes, joints, sensors, characters, paths, report, ledger };
        while let Some(slot) = flight.paths.stuck.pop() {
            flight.hold(slot, DVec2::ZERO, Event::Wedged);
        }
        predictor.predict_all(flight);
        while let Some(toi) = predictor.next(flight) {
            if lone::bounce(flight, &predictor.queue, &toi) {
                predictor.predict_parted(flight, &toi);
            } else {
                respond(flight, cluster, &toi);
                predictor.predict_changed(flight, &mut cluster.changed);
            }
        }
        predictor.close(flight);
        ledger.close(bodies, contacts, paths);
    }
}

/// The way with any impact.
#[inline(never)]
fn respond(flight: &mut Flight<'_, '_>, cluster: &mut Cluster, toi: &Toi) {
    let Toi { slot, other, .. } = *toi;
    let (hot, other_hot, root) =
        (flight.bodies.hot[slot], flight.bodies.hot[other.slot], flight.bodies.root(slot));
    if other == Key::body(slot) {
        hold_at_limit(flight, slot);
    } else if flight.is_passing(Key::body(slot), other) {
        // The other of the two has seen to it.
    } else if toi.impact.normal == DVec2::ZERO {
        // Its sweep ran out of steps. To go on with it costs an impact, so that the step ends.
        let mover =
            if hot.is(Flags::HELD) && other_hot.is_free() { flight.bodies.root(other.slot) } else { root };
        flight.note(mover);
        if flight.bodies.hot[mover].is(Flags::HELD) {
            flight.carry_or_crush(slot, other);
        } else if u32::from(flight.ledger.count_impact(mover)) > MAX_CONTACTS {
            flight.hold(mover, flight.velocity(mover), Event::Stalled);
            cluster.changed.push(mover);
        }
    } else if flight.bodies.pierces([Key::body(slot), other]) {
        piercing::pierce(flight, toi);
    } else if hot.is(Flags::HELD) && !other_hot.is(Flags::DYNAMIC) {
        flight.carry_or_crush(slot, other);
    } else {
        // The cluster grows from a body in free flight, if either is.
        let flies_free =
            |flags: Flags| flags & (Flags::DYNAMIC | Flags::HELD | Flags::CROWDED) == Flags::DYNAMIC;
        let is_swapped = hot.is(Flags::HELD) || (flies_free(other_hot.flags) && !flies_free(hot.flags));
        Instant { flight, cluster }.resolve(&if is_swapped { toi.swapped() } else { *toi });
        // Two that are deep in each other have several normals. If the cluster's finds no approach, they only graze.
        if cluster.changed.is_empty()
            && other_hot.is(Flags::DYNAMIC)
            && (hot.flags | other_hot.flags).contains(Flags::CURVED)
            && !flight.has_met([Key::body(slot), other])
        {
            flight.ledger.add([Key::body(slot), other], toi.impact.normal, None, None);
        }
    }
    flight.ledger.answer = None;
    if !cluster.changed.contains(&slot) {
        cluster.changed.push(slot);
    }
}

#[cold]
fn hold_at_limit(flight: &mut Flight<'_, '_>, slot: u32) {
    let (body, velocity) = (flight.bodies.body_at(slot, flight.now()), flight.velocity(slot));
    let (at, path) = (body.shape.at, body.hot.velocity);
    let is_leaving =
        |axis: usize| at[axis] * 1f64.copysign(path[axis]) >= f64::from(MAX_COORDINATE) * (1.0 - PARALLEL);
    let kept = |axis: usize| if is_leaving(axis) { 0.0 } else { velocity[axis] };
    flight.hold(flight.bodies.root(slot), DVec2::new(kept(0), kept(1)), Event::Limited);
}
