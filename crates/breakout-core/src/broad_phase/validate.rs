//! Checks that a grid's tables agree with each other.

use super::grid::Grid;
use super::node::{LANES, NONE};
use crate::math::Aabb;

impl Grid {
    /// The box of a slot that it holds.
    pub fn bounds(&self, slot: u32) -> Aabb {
        let place = self.places[slot as usize] as usize;
        assert_eq!(self.nodes[place / LANES].slots[place % LANES], slot, "a proxy is in its place");
        self.nodes[place / LANES].get(place)
    }

    /// It returns how many boxes a search can reach.
    pub fn validate(&self) -> usize {
        let mut total = 0;
        for level in &self.levels {
            let mut len = 0;
            for bucket in level.first_bucket..level.first_bucket + level.buckets {
                let chain = core::iter::successors(Some(bucket), |&node| {
                    Some(self.nodes[node as usize].next).filter(|&next| next != NONE)
                });
                for node in chain.map(|node| &self.nodes[node as usize]) {
                    for (lane, &slot) in node.slots[..node.len as usize].iter().enumerate() {
                        let bounds = self.bounds(slot);
                        assert!(
                            bounds == node.get(lane) && level.bucket_for(&bounds) == bucket,
                            "proxy {slot} is in its cell"
                        );
                        assert!(
                            level.bounds.holds(&bounds) && bounds.size().cmple(level.reach).all(),
                            "proxy {slot} is within reach"
                        );
                    }
                    len += node.len;
                }
            }
            assert_eq!(len, level.len, "a level counts its proxies");
            total += len as usize;
        }
        total
    }
}
