//! Has the processor start to load what will be needed soon. None of it changes a result.

use super::search::Among;
use super::table::{Bodies, DYNAMIC};
use crate::math::Aabb;
use crate::memory::prefetch;

impl Bodies {
    /// What it takes to test a body and name it.
    #[inline(always)]
    pub fn fetch_for_query(&self, slot: u32) {
        prefetch(&self.hot[slot]);
        prefetch(&self.cold[slot].user_data);
    }

    #[inline(always)]
    pub fn fetch_for_proxy(&self, slot: u32) {
        self.hot.get(slot as usize).inspect(|hot| prefetch(*hot));
        self.grids[DYNAMIC].fetch_place(slot);
    }

    #[inline(always)]
    pub fn fetch_next_row(&self, slot: u32) {
        self.grids[DYNAMIC].fetch_next_row(slot);
    }

    #[inline(always)]
    pub fn fetch_for_bounce(&self, slot: u32) {
        self.fetch_for_proxy(slot);
        // These may lie in two cache lines.
        let cold = &self.cold[slot];
        prefetch(&cold.user_data);
        prefetch(&cold.friction);
    }

    /// What it takes to update a body's proxy and search `area`.
    /// It reads what [`fetch_for_proxy`](Self::fetch_for_proxy) loads.
    #[inline(always)]
    pub fn fetch_cells(&self, slot: u32, area: &Aabb, among: Among) {
        self.grids[DYNAMIC].fetch_node(slot);
        self.grids(among).for_each(|grid| grid.fetch_cells(area, among.tags));
    }
}
