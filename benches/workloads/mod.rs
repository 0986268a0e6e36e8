//! The workloads that `cargo bench` and `benches/peers` share: seeded scenes that know no engine, and the
//! adapter that runs them on breakout-core. In every scene y points down.

mod floor;
pub mod ours;
pub mod parts;
pub mod queries;
pub mod rigid;
pub mod run;
pub mod scene;
pub mod walkers;

pub use parts::DT;

use parts::Block;
use queries::{Cast, Pair};
use rigid::RigidScene;
use scene::Scene;
use walkers::Course;

/// What an engine is asked to do.
pub enum Work {
    /// Step the scene, and read its events.
    Steps(Scene),
    /// The same, with a tenth of the balls removed and added before each step.
    Churn(Scene),
    /// The same, with bricks that break at their first hit and are put back after that step.
    Breaking(Scene),
    /// Step a scene of tumbling bodies, and read its events.
    Rigid(RigidScene),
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
    pub fn is_stepping(&self) -> bool {
        matches!(
            self,
            Self::Steps(_) | Self::Churn(_) | Self::Breaking(_) | Self::Rigid(_) | Self::Walkers(_)
        )
    }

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
    /// The steps that are not timed: before the first sample, and after the last, for the scene to come to rest.
    pub lead_in: u64,
    pub lead_out: u64,
}

const fn steady(name: &'static str, passes: u64, work: fn() -> Work) -> Workload {
    Workload { name, work, passes, restarts: false, lead_in: 0, lead_out: 0 }
}

/// A crowd, once it has closed in.
const fn gathered(name: &'static str, work: fn() -> Work) -> Workload {
    Workload { lead_in: 300, ..steady(name, 300, work) }
}

/// The first steps of a scene that has no steady state.
const fn opening(name: &'static str, passes: u64, work: fn() -> Work) -> Workload {
    Workload { restarts: true, ..steady(name, passes, work) }
}

/// The first steps of a fall. It is checked after ten seconds.
const fn falling(name: &'static str, passes: u64, work: fn() -> Work) -> Workload {
    Workload { lead_out: 600 - passes, ..opening(name, passes, work) }
}

/// The workloads that the engines are compared on.
pub const COMPARED: &[Workload] = &[
    steady("classic", 50_000, || Work::Steps(Scene::classic())),
    steady("storm-1k", 100, || Work::Steps(Scene::storm(1_000))),
    steady("storm-10k", 15, || Work::Steps(Scene::storm(10_000))),
    steady("storm-polygons", 100, || Work::Steps(Scene::polygon_storm())),
    steady("gas-1k", 200, || Work::Steps(Scene::gas(1_000))),
    steady("gas-10k", 30, || Work::Steps(Scene::gas(10_000))),
    steady("gas-100k", 4, || Work::Steps(Scene::gas(100_000))),
    gathered("horde-500", || Work::Steps(Scene::horde(500))),
    gathered("horde-5k", || Work::Steps(Scene::horde(5_000))),
    falling("heap", 90, || Work::Steps(Scene::heap())),
    gathered("heap-stirred", || Work::Steps(Scene::stirred_heap())),
    falling("pile", 40, || Work::Steps(Scene::pile())),
    // The bars heat the balls without end.
    opening("blades", 60, || Work::Steps(Scene::blades())),
    opening("drum", 360, || Work::Rigid(RigidScene::drum())),
    opening("collapse", 180, || Work::Rigid(RigidScene::collapse())),
    opening("asteroids", 300, || Work::Rigid(RigidScene::asteroids())),
    opening("ragdolls", 180, || Work::Rigid(RigidScene::ragdolls())),
    opening("wrecking", 180, || Work::Rigid(RigidScene::wrecking([10, 5], 20))),
    steady("ray", 10, || Work::Rays(scene::storm_bricks(), queries::casts())),
    steady("circle-cast", 10, || Work::CircleCasts(scene::storm_bricks(), queries::casts())),
    steady("overlap", 10, || Work::Overlaps(scene::storm_bricks(), queries::areas())),
    steady("sweep-circle-box", 30, || Work::CircleSweeps(queries::pairs())),
    steady("sweep-box-box", 30, || Work::BoxSweeps(queries::pairs())),
    steady("rollback", 100, || Work::Rollback(Scene::gas(1_000))),
    steady("walkers", 40, || Work::Walkers(Course::new())),
];

/// Changes to `classic` and `storm-1k` that should cost little, and one chain at two lengths. They run on breakout-core alone.
pub const VARIANTS: &[Workload] = &[
    steady("classic-far", 50_000, || Work::Steps(Scene::classic().with_far_blocks(100_000))),
    steady("storm-metres", 100, || Work::Steps(Scene::storm(1_000).scaled(0.01))),
    steady("storm-mixed", 100, || Work::Steps(Scene::mixed_storm())),
    steady("storm-churn", 100, || Work::Churn(Scene::storm(1_000))),
    steady("storm-breaking", 100, || Work::Breaking(Scene::storm(1_000))),
    opening("chain-100", 180, || Work::Rigid(RigidScene::wrecking([1, 1], 100))),
    opening("chain-1k", 180, || Work::Rigid(RigidScene::wrecking([1, 1], 1_000))),
];
