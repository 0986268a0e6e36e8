//! The workloads that `cargo bench` and `benches/peers` share: seeded scenes that know no engine, and the
//! adapter that runs them on breakout-core. In every scene y points down.

pub mod ours;
pub mod queries;
pub mod run;
pub mod scene;
pub mod walkers;

use queries::{Cast, Pair};
use scene::{Block, Scene};
use walkers::Course;

/// The length of a step, in seconds.
pub const DT: f32 = 1.0 / 60.0;

/// What an engine is asked to do.
pub enum Work {
    /// Step the scene, and read its events.
    Steps(Scene),
    /// The same, with a tenth of the balls removed and added before each step.
    Churn(Scene),
    /// The same, with bricks that break at their first hit and are put back after that step.
    Breaking(Scene),
    /// Save the scene and restore it.
    Rollback(Scene),
    /// Find the first block that each ray hits.
    Rays(Vec<Block>, Vec<Cast>),
    /// Find the first block that each circle of [`queries::RADIUS`] hits.
    CircleCasts(Vec<Block>, Vec<Cast>),
    /// Find the blocks that overlap each area.
    Overlaps(Vec<Block>, Vec<Block>),
    /// Sweep a circle against a box.
    CircleSweeps(Vec<Pair>),
    /// Sweep a box against a box.
    BoxSweeps(Vec<Pair>),
    /// Run and jump on a tile map.
    Walkers(Course),
}

impl Work {
    /// How many units one pass holds: one step, or all the queries.
    pub fn units(&self) -> usize {
        match self {
            Self::Rays(_, casts) | Self::CircleCasts(_, casts) => casts.len(),
            Self::Overlaps(_, areas) => areas.len(),
            Self::CircleSweeps(pairs) | Self::BoxSweeps(pairs) => pairs.len(),
            _ => 1,
        }
    }
}

/// A named piece of work, and how much of it makes one timed sample.
pub struct Workload {
    pub name: &'static str,
    pub work: fn() -> Work,
    /// The passes of one sample.
    pub passes: u64,
    /// Whether each sample starts anew, because the scene has no steady state.
    pub restarts: bool,
}

const fn steady(name: &'static str, passes: u64, work: fn() -> Work) -> Workload {
    Workload { name, work, passes, restarts: false }
}

/// The workloads that the engines are compared on.
pub const COMPARED: &[Workload] = &[
    steady("classic", 50_000, || Work::Steps(Scene::classic())),
    steady("storm-1k", 100, || Work::Steps(Scene::storm(1_000))),
    steady("storm-10k", 15, || Work::Steps(Scene::storm(10_000))),
    steady("gas-1k", 200, || Work::Steps(Scene::gas(1_000))),
    steady("gas-10k", 30, || Work::Steps(Scene::gas(10_000))),
    steady("gas-100k", 4, || Work::Steps(Scene::gas(100_000))),
    Workload { name: "pile", work: || Work::Steps(Scene::pile()), passes: 600, restarts: true },
    steady("ray", 10, || Work::Rays(scene::storm_bricks(), queries::casts())),
    steady("circle-cast", 10, || Work::CircleCasts(scene::storm_bricks(), queries::casts())),
    steady("overlap", 10, || Work::Overlaps(scene::storm_bricks(), queries::areas())),
    steady("sweep-circle-box", 30, || Work::CircleSweeps(queries::pairs())),
    steady("sweep-box-box", 30, || Work::BoxSweeps(queries::pairs())),
    steady("rollback", 100, || Work::Rollback(Scene::gas(1_000))),
    steady("walkers", 40, || Work::Walkers(Course::new())),
];

/// Changes to `classic` and `storm-1k` that should cost little. They run on breakout-core alone.
pub const VARIANTS: &[Workload] = &[
    steady("classic-far", 50_000, || Work::Steps(Scene::classic().with_far_blocks(100_000))),
    steady("storm-metres", 100, || Work::Steps(Scene::storm(1_000).scaled(0.01))),
    steady("storm-mixed", 100, || Work::Steps(Scene::mixed_storm())),
    steady("storm-churn", 100, || Work::Churn(Scene::storm(1_000))),
    steady("storm-breaking", 100, || Work::Breaking(Scene::storm(1_000))),
];
