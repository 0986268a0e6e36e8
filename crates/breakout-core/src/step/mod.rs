//! One step of a world. `docs/algorithm.md` explains it.

mod character_hits;
mod depenetrate;
mod finish;
mod impacts;
mod integrate;
mod rigs;
mod rules;
mod slide;
mod solver;
mod tick;

use alloc::vec::Vec;

use crate::error::{Error, Result};
use crate::event::Event;
use crate::hook::Hook;
use crate::store::{SensorOverlaps, Store};
use impacts::Impacts;
use solver::Solver;
use tick::{Journal, Tick};

/// The working memory of each stage, kept so that the next step allocates nothing. None of it is state.
#[derive(Debug, Default)]
pub(crate) struct Stages {
    journal: Journal,
    solver: Solver,
    impacts: Impacts,
}

impl Stages {
    pub fn step(
        &mut self,
        store: &mut Store,
        sensors: &mut SensorOverlaps,
        events: &mut Vec<Event>,
        dt: f64,
        hook: Option<Hook<'_>>,
    ) -> Result<()> {
        let mut fault: Option<Error> = None;
        if dt > 0.0 {
            if !store.character_hits.is_empty() {
                character_hits::report(store, sensors, events);
            }
            if !store.touches.is_empty() {
                rules::report_removals(store, sensors);
            }
            let tick = &mut Tick::begin(
                store,
                sensors,
                events,
                &mut self.journal,
                dt,
                hook.map(|hook| hook as Hook<'_>),
            );
            if !tick.store.passing.is_empty() {
                rules::end_passes(tick);
            }
            let has_rigs = !tick.store.rigs.is_empty();
            // Spins and target angles become turns.
            if has_rigs {
                rigs::begin(tick);
            }
            // Acceleration, drag, top speeds and targets become velocities.
            let has_unsettled = integrate::run(tick);
            // Bodies leave the firm solids that they start inside.
            if has_unsettled {
                depenetrate::run(tick);
            }
            if has_rigs {
                rigs::align(tick);
            }
            // Lasting contacts are solved, island by island.
            if self.solver.run(tick) {
                tick.journal.make_room(self.solver.room);
                self.impacts.make_room(self.solver.room);
            }
            depenetrate::hold_stuck(tick);
            if has_rigs {
                rigs::align(tick);
            }
            // Bodies fly, and each impact is handled at its exact time.
            self.impacts.run(tick);
            // Sensors are told, bodies take their new places, and the still ones go to sleep.
            finish::run(tick);
            fault = tick.fault.take();
            if !(store.reporters.is_empty() && store.touches.is_empty() && self.journal.sightings.is_empty())
            {
                rules::report_touches(store, sensors, &mut self.journal.sightings, dt as f32);
            }
            if cfg!(debug_assertions) {
                store.validate();
            }
        }
        sensors.report_crossings(events);
        fault.map_or(Ok(()), Err)
    }
}
