//! One step of a world, in the order of [`Step::run`].

mod accelerate;
mod bounce;
mod cluster;
mod corners;
mod fetch;
mod finish;
mod gather;
mod instant;
mod lone;
mod lookout;
mod lumps;
mod paths;
mod pile;
mod predict;
mod queue;
mod separate;
mod settle;
mod survey;

pub(crate) use pile::Load;

use alloc::boxed::Box;
use alloc::vec::Vec;

use glam::DVec2;

use crate::body::{Key, flag};
use crate::event::{Event, Notice};

use crate::memory::{grow_gently, push_gently};
use crate::store::{Leg, SensorOverlaps, Store};
use cluster::Cluster;
use paths::Roster;
use queue::Queue;
use survey::Survey;

/// What a step notes about a body that it has had more to do with than moving it.
#[derive(Clone, Copy, Debug, Default)]
struct Marks {
    /// Goes up whenever its path changes, which voids the forecasts about it. The budgets keep it from wrapping.
    version: u16,
    /// Its place in the cluster at hand, plus one.
    member: u32,
    contacts: u16,
    /// The sizes of the clusters that it has been settled in, added up.
    effort: u16,
    /// How often it has been looked at for overlaps.
    visits: u8,

    is_noted: bool,
}

/// A step's working memory, kept so that the next step allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    marks: Vec<Marks>,
    /// The bodies whose marks need clearing, each with its position at the start of the step.
    noted: Vec<(u32, DVec2)>,
    /// For each body, when its present leg began. It is empty in a world with no sensors.
    leg_starts: Vec<f64>,
    queue: Queue,
    roster: Roster,
    survey: Option<Box<Survey>>,
    cluster: Cluster,
    /// The bodies whose forecasts are due.
    changed: Vec<u32>,
    /// Bodies that hold still, with the velocities that they get back.
    held: Vec<(u32, DVec2)>,
    /// Kinematic bodies with the targets that they end on.
    arrivals: Vec<(u32, DVec2)>,
    /// The bodies that have broken, and when.
    broken: Vec<(u32, f64)>,
    /// Crushed bodies, each with what it passes through, sorted.
    excused: Vec<(u32, Key)>,
    /// Resting bodies next to something that has moved.
    stirred: Vec<u32>,
    /// What the contacts of piles bear in this step.
    loads: Vec<Load>,
    /// Two lists of slots for short jobs.
    slots: Vec<u32>,
    overlapping: Vec<u32>,
}

pub(crate) struct Step<'a> {
    pub store: &'a mut Store,
    pub sensors: &'a mut SensorOverlaps,
    /// What the contacts of piles bore in the last step, sorted.
    pub loads: &'a mut Vec<Load>,
    pub work: &'a mut Workspace,
    pub events: &'a mut Vec<Event>,
    pub dt: f64,
    pub now: f64,
}

impl Step<'_> {
    pub fn run(mut self) {
        if self.dt > 0.0 {
            self.prepare();
            let needs = self.accelerate();
            if needs.separating {
                self.separate();
            }
            if needs.supporting {
                self.support();
            }
            self.forecast_all();
            while let Some(forecast) = self.next_forecast() {
                self.meet(&forecast);
            }
            self.finish();
        }
        self.report_crossings();
    }

    fn prepare(&mut self) {
        self.store.tidy_awake();
        let len = self.store.hot.len();
        if self.work.marks.len() < len {
            grow_gently(&mut self.work.marks, len);
            self.work.marks.resize(len, Marks::default());
        }
        if self.work.leg_starts.len() < len && !self.sensors.is_idle(self.store) {
            self.work.leg_starts.resize(len, 0.0);
        }
    }

    /// A body's marks, for changing. This must come before the first change to its path.
    #[inline(always)]
    fn marks(&mut self, slot: u32) -> &mut Marks {
        let marks = &mut self.work.marks[slot as usize];
        if !marks.is_noted {
            marks.is_noted = true;
            push_gently(&mut self.work.noted, (slot, self.store.hot[slot as usize].at));
        }
        marks
    }

    /// Ends a body's leg now, and starts the next with another velocity.
    #[inline]
    fn redirect(&mut self, slot: u32, velocity: DVec2) {
        self.marks(slot);
        self.turn(slot, velocity);
        self.work.changed.push(slot);
    }

    /// The same for a body that has been marked, and whose forecasts the caller sees to.
    #[inline(always)]
    fn turn(&mut self, slot: u32, velocity: DVec2) {
        if !self.sensors.is_idle(self.store) {
            self.sense_leg(slot);
        }
        let hot = &mut self.store.hot[slot as usize];
        hot.at += (hot.velocity - velocity) * self.now;
        hot.velocity = velocity;
        hot.flags |= if self.now > 0.0 { flag::STIRRED } else { 0 };
        self.store.wake(slot);
    }

    /// Follows a body past the sensors, from the start of its leg until now.
    #[inline(never)]
    fn sense_leg(&mut self, slot: u32) {
        if self.sensors.is_idle(self.store) {
            return;
        }
        let start = self.work.leg_starts[slot as usize];
        if self.now > start {
            let body = self.store.body_at(slot, start);
            self.sensors.follow(
                self.store,
                &Leg { body, velocity: body.hot.velocity, start, end: self.now, is_in_step: true },
            );
            if self.work.marks[slot as usize].is_noted {
                self.work.leg_starts[slot as usize] = self.now;
            }
        }
    }

    /// Stops a body for the rest of the step. Afterwards it has the velocity `kept`.
    fn hold(&mut self, slot: u32, kept: DVec2, why: fn(Notice) -> Event) {
        self.redirect(slot, DVec2::ZERO);
        self.store.hot[slot as usize].flags |= flag::HELD | flag::STIRRED;
        self.work.held.push((slot, kept));
        self.notify(slot, why);
    }

    fn notify(&mut self, slot: u32, why: fn(Notice) -> Event) {
        self.report(why(Notice { time: self.now as f32, body: self.store.party(Key::body(slot)) }));
    }

    #[inline]
    fn report(&mut self, event: Event) {
        push_gently(self.events, event);
    }

    /// Keeps a body awake, or has it woken, because something next to it moves.
    fn stir(&mut self, slot: u32) {
        let hot = self.store.hot[slot as usize];
        if hot.is(flag::DYNAMIC) && !hot.is(flag::STIRRED) && self.store.acceleration(slot) != DVec2::ZERO {
            self.store.hot[slot as usize].flags |= flag::STIRRED;
            if hot.is(flag::RESTING) {
                self.work.stirred.push(slot);
            }
        }
    }

    /// Stirs all that touches a body which is about to vanish or be shifted.
    fn stir_around(&mut self, slot: u32) {
        if self.store.is_weightless() {
            return;
        }

        let (body, cluster) = (self.store.body_at(slot, self.now), &mut self.work.cluster);
        cluster.find_touches(self.store, &body, self.now, 0.0);
        while let Some(touch) = self.work.cluster.touches.pop() {
            self.stir(touch.key.slot);
        }
    }
}
