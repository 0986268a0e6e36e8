//! A bounding volume hierarchy that never changes. Neighbors along a line are near each other, so it only halves their order.

use alloc::vec;
use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use crate::math::{Aabb, max, max_each, min, min_each};

const EMPTY: Aabb = Aabb { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

/// The root is node 1, and the children of `n` are `2n` and `2n + 1`. The second half are the leaves.
#[derive(Debug)]
pub(super) struct Tree(Vec<Aabb>);

impl Tree {
    /// Each item is given by its points.
    pub fn new(items: impl ExactSizeIterator<Item: IntoIterator<Item = Vec2>>) -> Self {
        let leaves = items.len().next_power_of_two();
        let mut nodes = vec![EMPTY; 2 * leaves];
        let union = |one: Aabb, other: Aabb| Aabb {
            min: min_each(one.min, other.min),
            max: max_each(one.max, other.max),
        };
        for (leaf, points) in nodes[leaves..].iter_mut().zip(items) {
            *leaf = points
                .into_iter()
                .fold(EMPTY, |bounds, point| union(bounds, Aabb { min: point, max: point }));
        }
        (1..leaves).rev().for_each(|node| nodes[node] = union(nodes[2 * node], nodes[2 * node + 1]));
        Self(nodes)
    }

    /// Visits, in order, the items that a box may meet within the share `limit` of `path`. `visit` returns the new limit.
    #[inline]
    pub fn along(
        &self,
        middle: DVec2,
        half: DVec2,
        path: DVec2,
        mut limit: f64,
        mut visit: impl FnMut(u32) -> f64,
    ) -> f64 {
        let (leaves, mut node) = (self.0.len() / 2, 1);
        loop {
            let is_met = is_crossed(&self.0[node], middle, half, path * limit);
            if is_met && node < leaves {
                node *= 2;
                continue;
            }
            if is_met {
                limit = visit((node - leaves) as u32);
            }
            // On to the next right-hand child, here or above.
            node = (node + 1) >> (node + 1).trailing_zeros();
            if node == 1 {
                return limit;
            }
        }
    }
}

/// Whether neither axis, nor the line of the path, separates a moving box from `bounds`.
#[inline(always)]
fn is_crossed(bounds: &Aabb, middle: DVec2, half: DVec2, path: DVec2) -> bool {
    let (low, high) = (bounds.min.as_dvec2() - half - middle, bounds.max.as_dvec2() + half - middle);
    let meets = |axis: usize| (low[axis] <= max(path[axis], 0.0)) & (high[axis] >= min(path[axis], 0.0));
    meets(0) && meets(1) && path.perp_dot(low + high).abs() <= (high - low).dot(path.perp().abs())
}
