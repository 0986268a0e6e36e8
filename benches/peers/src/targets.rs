//! What our times should be.

/// The least that the fastest peer's time may be, in multiples of ours, and what it should reach.
pub struct Target {
    pub workload: &'static str,
    pub floor: Option<f64>,
    pub target: Option<f64>,
}

const fn ratio(workload: &'static str, floor: Option<f64>, target: Option<f64>) -> Target {
    Target { workload, floor, target }
}

pub const TARGETS: &[Target] = &[
    ratio("classic", Some(16.0), Some(22.0)),
    ratio("storm-1k", Some(12.0), Some(16.0)),
    ratio("storm-10k", Some(14.0), Some(19.0)),
    ratio("storm-polygons", Some(9.0), Some(15.0)),
    ratio("gas-10k", Some(6.0), Some(8.0)),
    ratio("horde-500", Some(1.4), Some(2.5)),
    ratio("horde-5k", Some(3.0), Some(5.0)),
    ratio("heap", Some(1.3), Some(2.0)),
    ratio("heap-stirred", Some(1.0), Some(1.5)),
    ratio("pile", Some(1.0), Some(1.5)),
    ratio("blades", Some(1.8), Some(3.0)),
    ratio("drum", None, Some(1.2)),
    ratio("collapse", None, Some(1.2)),
    ratio("asteroids", None, Some(3.0)),
    ratio("ragdolls", None, Some(1.2)),
    ratio("wrecking", None, Some(2.0)),
    ratio("ray", Some(2.5), Some(3.0)),
    ratio("circle-cast", Some(5.0), Some(6.5)),
    ratio("overlap", Some(1.9), Some(2.3)),
    ratio("sweep-circle-box", Some(11.0), None),
    ratio("sweep-box-box", Some(6.0), None),
    ratio("rollback", Some(30.0), None),
    ratio("walkers", Some(5.0), Some(6.0)),
];

/// A workload, the plainer one that it is measured against, and the most that it should cost in multiples of that.
pub const LIMITS: &[(&str, &str, f64)] = &[
    ("storm-10k", "storm-1k", 13.0),
    ("gas-10k", "gas-1k", 13.0),
    ("gas-100k", "gas-10k", 13.0),
    ("horde-5k", "horde-500", 13.0),
    ("chain-1k", "chain-100", 13.0),
    ("classic-far", "classic", 1.2),
    ("storm-metres", "storm-1k", 3.0),
    ("storm-mixed", "storm-1k", 3.0),
    ("storm-churn", "storm-1k", 3.0),
    ("storm-breaking", "storm-1k", 3.0),
];

pub fn base_of(workload: &str) -> Option<&'static str> {
    LIMITS.iter().find(|limit| limit.0 == workload).map(|limit| limit.1)
}
