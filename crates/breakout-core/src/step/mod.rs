//! One step of a world. `docs/algorithm.md` explains it.

mod character_hits;
mod depenetrate;
mod finish;
mod gaits;
mod impacts;
mod integrate;
mod paths;
mod report;
mod room;
mod seams;
mod solver;

use alloc::vec::Vec;

use crate::error::Result;
use crate::event::Event;
use crate::hook::Hook;
use crate::memory::make_room;
use crate::tables::Tables;
use impacts::Impacts;
use paths::Paths;
use report::Report;
use solver::Solver;

/// The working memory of each stage, kept so that the next step allocates nothing. None of it is state.
#[derive(Debug, Default)]
pub(crate) struct Stages {
    paths: Paths,
    /// Bodies that may be in lasting contact, though the table has none of theirs.
    newcomers: Vec<u32>,
    solver: Solver,
    impacts: Impacts,
    /// How many bodies in lasting contact they have room for.
    room: usize,
}

impl Stages {
    pub fn step(
        &mut self,
        mut tables: Tables<'_>,
        events: &mut Vec<Event>,
        dt: f64,
        hook: Option<Hook<'_>>,
    ) -> Result<()> {
        if dt == 0.0 {
            tables.sensors.report_crossings(events);
            return Ok(());
        }
        // What has happened since the last step is reported first.
        if !tables.characters.hits.is_empty() {
            character_hits::report(&mut tables, events);
        }
        let Self { paths, newcomers, solver, impacts, room } = self;
        let Tables { bodies, contacts, passes, touches, joints, sensors, characters } = &mut tables;
        if !touches.ongoing.is_empty() {
            touches.report_removals(bodies, |event| sensors.add_event(event));
        }
        let report = &mut Report::new(events, touches, hook.map(|hook| hook as Hook<'_>));
        paths.open(bodies, passes, sensors, dt);

        // Forces, drag, top speeds and targets become velocities.
        if integrate::run(bodies, paths, newcomers, report) {
            // Bodies leave the firm solids that they have been put inside.
            depenetrate::run(bodies, passes, paths, newcomers, report);
        }
        paths.align_all(bodies);

        // Lasting contacts and joints are solved, island by island.
        let has_gaits = !characters.states.is_empty() && (bodies.counts().dynamics > 0 || !joints.is_empty());
        let has_climbers = has_gaits && gaits::open(bodies, characters, passes, newcomers, dt);
        if solver.is_needed(bodies, contacts, joints, newcomers) || has_climbers {
            solver.run(bodies, contacts, passes, joints, characters, paths, newcomers, report);
            if solver.room() > *room {
                // What a crowd does only now and then gets its memory with the crowd's.
                *room = solver.room();
                impacts.make_room(*room);
                make_room(newcomers, *room);
                passes.make_room();
                bodies.make_room();
            }
        }

        // Bodies follow their paths, and each impact is handled at its exact time.
        impacts.run(bodies, contacts, passes, joints, sensors, characters, paths, report);

        if has_gaits {
            gaits::close(bodies, characters);
        }

        // Sensors are told, bodies take their new places, and the still ones go to sleep.
        finish::run(bodies, contacts, sensors, paths);
        let fault = report.fault.take();
        paths.drain_broken(|slot| tables.vacate(slot));
        let Tables { bodies, contacts, passes, touches, sensors, .. } = tables;
        passes.end_step();
        if !touches.is_idle(bodies) {
            touches.report_changes(bodies, contacts, passes, dt as f32, |event| sensors.add_event(event));
        }
        sensors.report_crossings(events);
        if cfg!(debug_assertions) {
            bodies.validate();
            contacts.validate();
        }
        fault.map_or(Ok(()), Err)
    }
}
