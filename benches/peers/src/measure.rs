//! Warms the engines up, times them in turns, and takes medians.

use std::time::{Duration, Instant};

use crate::check::{Check, Soundness};
use crate::engines::{Engine, OURS, Role};
use crate::targets::base_of;
use crate::workloads::run::Run;
use crate::workloads::{COMPARED, VARIANTS, Work, Workload};

/// A quick family is sampled for this long, since a machine's speed may change for a second or two.
const LEAST_TIME: Duration = Duration::from_secs(6);

/// A sample of up to this many steps times each of them. Quicker steps would feel the clock's own cost, so that
/// many more are timed apart.
const MOST_TIMED_SINGLY: u64 = 1_000;

/// One engine's result on one workload.
pub struct Row {
    pub workload: &'static str,
    pub engine: &'static str,
    pub role: Role,
    /// The median time of one unit.
    pub ns: f64,
    /// The 99th percentile of the time of a step, if its units are steps.
    pub p99_ns: Option<f64>,
    pub check: Check,
    pub stalls: usize,
}

impl Row {
    /// Why the whole run fails, if this makes it. Only ours must be within a bound, and a peer's defaults may do anything.
    pub fn failure(&self) -> Option<String> {
        let fault = match self.role {
            Role::Defaults => return None,
            _ if !self.check.is_sound() => "failed the check of",
            Role::Ours if !self.check.is_within_bound() => "is out of the bound of",
            Role::Ours if self.stalls > 0 => "stalled in",
            _ => return None,
        };
        Some(format!("{} {fault} `{}`: {}", self.engine, self.workload, self.findings()))
    }

    /// The check, with the stalls if there were any.
    pub fn findings(&self) -> String {
        match self.stalls {
            0 => self.check.to_string(),
            stalls => format!("{}, {stalls} stalls", self.check),
        }
    }
}

pub struct Plan {
    pub engines: Vec<&'static Engine>,
    pub samples: u32,
    /// A fixed amount of work, which replaces the warm-up and the samples.
    pub passes: Option<u64>,
}

/// The chosen workloads in groups. Those whose times are divided by each other take turns in one group, so
/// that a change in the machine's speed falls on all alike.
pub fn families(is_chosen: impl Fn(&str) -> bool) -> Vec<Vec<&'static Workload>> {
    let root = |name| std::iter::successors(Some(name), |&name| base_of(name)).last();
    let family = |head: &Workload| -> Vec<_> {
        let all = COMPARED.iter().chain(VARIANTS);
        all.filter(|load| is_chosen(load.name) && root(load.name) == Some(head.name)).collect()
    };
    COMPARED.iter().chain(VARIANTS).map(family).filter(|family| !family.is_empty()).collect()
}

struct Entrant<'a> {
    workload: &'static Workload,
    work: &'a Work,
    engine: &'static Engine,
    run: Box<dyn Run>,
    times: Vec<f64>,
    step_times: Vec<f64>,
}

impl Plan {
    pub fn measure(&self, family: &[&'static Workload]) -> Vec<Row> {
        let works: Vec<Work> = family.iter().map(|workload| (workload.work)()).collect();
        let mut entrants = Vec::new();
        for (&workload, work) in family.iter().zip(&works) {
            let is_compared = COMPARED.iter().any(|compared| compared.name == workload.name);
            for &engine in self.engines.iter().filter(|engine| is_compared || engine.name == OURS) {
                let run = (engine.prepare)(work);
                entrants.extend(run.map(|run| Entrant {
                    workload,
                    work,
                    engine,
                    run,
                    times: Vec::new(),
                    step_times: Vec::new(),
                }));
            }
        }
        entrants.iter_mut().for_each(|entrant| entrant.run.passes(entrant.workload.lead_in));
        if let Some(passes) = self.passes {
            entrants.iter_mut().for_each(|entrant| entrant.sample(passes));
        } else {
            entrants.iter_mut().for_each(|entrant| entrant.run.passes(entrant.workload.passes));
            let (start, mut rounds) = (Instant::now(), 0);
            while rounds < self.samples || start.elapsed() < LEAST_TIME {
                entrants.iter_mut().for_each(Entrant::take_turn);
                rounds += 1;
            }
        }
        let workloads = entrants.chunk_by_mut(|a, b| a.workload.name == b.workload.name);
        workloads.flat_map(|entrants| rows(entrants, self.passes)).collect()
    }
}

impl Entrant<'_> {
    fn new_run(&self) -> Box<dyn Run> {
        (self.engine.prepare)(self.work).expect("it was prepared before")
    }

    fn take_turn(&mut self) {
        if self.workload.restarts {
            self.run = self.new_run();
        }
        let passes = self.workload.passes;
        if !self.work.is_stepping() {
            self.sample(passes);
        } else if passes <= MOST_TIMED_SINGLY {
            let total = self.time_steps(passes);
            self.times.push(total / passes as f64);
        } else {
            self.sample(passes);
            self.time_steps(MOST_TIMED_SINGLY);
        }
    }

    /// Times each step, and returns the sum.
    fn time_steps(&mut self, count: u64) -> f64 {
        let first = self.step_times.len();
        for _ in 0..count {
            let start = Instant::now();
            timed(self.run.as_mut(), 1);
            self.step_times.push(start.elapsed().as_nanos() as f64);
        }
        self.step_times[first..].iter().sum()
    }

    fn sample(&mut self, passes: u64) {
        let start = Instant::now();
        timed(self.run.as_mut(), passes);
        self.times.push(start.elapsed().as_nanos() as f64 / (passes as f64 * self.work.units() as f64));
    }
}

/// A function of its own, so that `callgrind --toggle-collect='*measure::timed*'` leaves the setup out.
#[inline(never)]
fn timed(run: &mut dyn Run, passes: u64) {
    run.passes(passes);
    std::hint::black_box(run);
}

/// The results of one workload. Every engine's answers are checked against the first one's.
fn rows(entrants: &mut [Entrant<'_>], passes: Option<u64>) -> Vec<Row> {
    entrants.iter_mut().for_each(|entrant| entrant.run.passes(entrant.workload.lead_out));
    let outcomes: Vec<_> = entrants.iter_mut().map(|entrant| entrant.run.outcome()).collect();
    let row = |(entrant, outcome): (&mut Entrant<'_>, _)| {
        entrant.times.sort_by(f64::total_cmp);
        entrant.step_times.sort_by(f64::total_cmp);
        let (count, steps) = (entrant.times.len(), passes.unwrap_or(entrant.workload.passes));
        Row {
            workload: entrant.workload.name,
            engine: entrant.engine.name,
            role: entrant.engine.role,
            ns: entrant.times[(count - 1) / 2].midpoint(entrant.times[count / 2]),
            p99_ns: entrant.step_times.get(entrant.step_times.len() * 99 / 100).copied(),
            check: match entrant.work {
                Work::Steps(scene) if !scene.bars.is_empty() => {
                    Check::of_blades(scene, entrant.new_run().as_mut(), steps)
                }
                Work::Rigid(scene) => {
                    Check::Rigid(Soundness::watch(scene, entrant.new_run().as_mut(), steps))
                }
                work => Check::new(work, outcome, &outcomes[0]),
            },
            stalls: entrant.run.stalls(),
        }
    };
    entrants.iter_mut().zip(&outcomes).map(row).collect()
}
