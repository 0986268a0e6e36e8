//! The event queue for impacts: bodies fly in straight lines, and each impact is handled at its exact time.

mod asking;
mod batch;
mod bounce;
mod cluster;
mod corners;
mod curves;
mod gather;
mod gliding;
mod ledger;
mod lone;
mod piercing;
mod predict;
mod prefetch;
mod proxies;
mod queue;
mod resolve;
mod response;
mod sliding;
mod toi;

use glam::DVec2;

use super::tick::Tick;
use crate::body::{Key, flag};
use crate::event::Event;
use crate::math::limits::{MAX_CONTACTS, MAX_COORDINATE};
use crate::math::tuning::PARALLEL;
use cluster::{Cluster, Instant};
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
    }

    #[inline(always)]
    pub fn run(&mut self, tick: &mut Tick<'_>) {
        self.ledger.open(tick);
        self.predictor.predict_all(tick);
        while let Some(toi) = self.predictor.next(tick, &self.ledger) {
            if lone::bounce(tick, &mut self.ledger, &self.predictor.queue, &toi) {
                self.predictor.predict_parted(tick, &self.ledger, &toi);
            } else {
                self.respond(tick, &toi);
            }
        }
        self.predictor.close(tick);
        self.ledger.close(tick);
    }

    /// The way with any impact.
    #[inline(never)]
    fn respond(&mut self, tick: &mut Tick<'_>, toi: &Toi) {
        let Toi { slot, other, .. } = *toi;
        let (hot, other_hot) = (tick.store.hot[slot as usize], tick.store.hot[other.slot as usize]);
        let flies_free =
            |flags: u32| flags & (flag::DYNAMIC | flag::HELD | flag::CONSTRAINED) == flag::DYNAMIC;
        let root = tick.store.root(slot);
        if other == Key::body(slot) {
            hold_at_limit(tick, slot);
        } else if toi.impact.normal == DVec2::ZERO {
            // Its sweep ran out of steps. To go on with it costs an impact, so that the step ends.
            tick.note(root);
            if hot.is(flag::HELD) {
                tick.crush(root, other);
            } else if u32::from(self.ledger.count_impact(root)) > MAX_CONTACTS {
                tick.hold(root, tick.velocity(root), Event::Stalled);
            }
        } else if tick.is_passing(Key::body(slot), other) {
            // The other of the two has seen to it.
        } else if tick.store.pierces([Key::body(slot), other]) {
            piercing::pierce(tick, toi);
        } else if hot.is(flag::HELD) && !other_hot.is(flag::DYNAMIC) {
            tick.crush(slot, other);
        } else {
            // The cluster grows from a body in free flight, if either is.
            let is_swapped = !other.is_rope()
                && (hot.is(flag::HELD) || (flies_free(other_hot.flags) && !flies_free(hot.flags)));
            let mut instant = Instant { tick, cluster: &mut self.cluster, ledger: &mut self.ledger };
            instant.resolve(&if is_swapped { toi.swapped() } else { *toi });
        }
        self.ledger.answer = None;
        if !self.cluster.changed.contains(&slot) {
            self.cluster.changed.push(slot);
        }
        self.predictor.predict_changed(tick, &mut self.cluster.changed);
    }
}

#[cold]
fn hold_at_limit(tick: &mut Tick<'_>, slot: u32) {
    let (body, velocity) = (tick.store.body_at(slot, tick.now), tick.velocity(slot));
    let (at, path) = (body.shape.at, body.hot.velocity);
    let is_leaving =
        |axis: usize| at[axis] * 1f64.copysign(path[axis]) >= f64::from(MAX_COORDINATE) * (1.0 - PARALLEL);
    let kept = |axis: usize| if is_leaving(axis) { 0.0 } else { velocity[axis] };
    tick.hold(tick.store.root(slot), DVec2::new(kept(0), kept(1)), Event::Limited);
}
