//! A taut chain shivers sideways faster than any step can follow. So a link gets as much more inertia as its load calls for, its
//! *geometric stiffness*, and that part of it turns at the link's mean spin, which damps the shiver and not the swing.

use super::rows::Mover;
use crate::step::solver::graph::Node;

/// A node as the step found it, and the inertia that its joints' loads call for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stiffening {
    pub free: Mover,
    pub needed: f64,
    /// That inertia times the mean spin.
    pub momentum: f64,
}

impl Stiffening {
    pub fn new(node: &Node) -> Self {
        Self {
            free: Mover {
                motion: node.velocity,
                inverse_mass: node.inverse_mass,
                inverse_inertia: node.inverse_inertia,
            },
            ..Self::default()
        }
    }

    pub fn mover(&self) -> Mover {
        let (mut mover, ratio) = (self.free, self.needed * self.free.inverse_inertia);
        if ratio > 1.0 {
            let mean = self.momentum / self.needed;
            (mover.inverse_inertia, mover.motion.spin) =
                (1.0 / self.needed, mean + (mover.motion.spin - mean) / ratio);
        }
        mover
    }
}
