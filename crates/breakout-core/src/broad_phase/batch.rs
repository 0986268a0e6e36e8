//! Many small searches at once.
//!
//! Each stage goes through a whole list with no branch that depends on the boxes. The processor then works on
//! several searches at a time, and waits for the memory of all of them together.

use super::fixed_list::FixedList;
use super::grid::Grid;
use super::level::Level;
use super::node::{LANES, NONE, Window};
use crate::math::Aabb;

/// The most searches in one go.
pub(crate) const SEARCHES: usize = 32;

/// Room for each search to come upon a good many nodes and boxes.
const ROOM: usize = 16 * SEARCHES;

/// The boxes that meet `area`, in the groups that have a tag of `wanted`, other than the searcher's own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Search {
    pub area: Aabb,
    pub wanted: u32,
    pub searcher: u32,
}

/// A slot or a node, and the search that has come upon it, in one word. Neither is past 2²⁷.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Find(u32);

impl Find {
    #[inline(always)]
    fn new(item: u32, search: usize) -> Self {
        Self(item.wrapping_mul(SEARCHES as u32) + search as u32)
    }

    #[inline(always)]
    pub fn item(self) -> u32 {
        self.0 / SEARCHES as u32
    }

    #[inline(always)]
    pub fn search(self) -> usize {
        self.0 as usize % SEARCHES
    }
}

/// The working memory of several searches, and what they found.
#[derive(Debug, Default)]
pub(crate) struct BatchQuery {
    finds: FixedList<Find, ROOM>,
    given_up: u32,
    windows: [Window; SEARCHES],
    searchers: [u32; SEARCHES],
    untested: FixedList<Find, ROOM>,
    /// Nodes, each with a bit for each lane that meets its search.
    met: FixedList<(Find, u32), ROOM>,
}

impl BatchQuery {
    /// Starts on new searches, and returns all the tags that they want.
    #[inline]
    pub fn start(&mut self, searches: &[Search]) -> u64 {
        self.finds.clear();
        self.given_up = 0;
        let mut tags = 0;
        for ((search, window), searcher) in searches.iter().zip(&mut self.windows).zip(&mut self.searchers) {
            (*window, *searcher) = (Window::new(&search.area), search.searcher);
            tags |= search.wanted;
        }
        u64::from(tags)
    }

    /// The slots that the searches have found, but maybe not all for those that were given up.
    #[inline(always)]
    pub fn finds(&mut self) -> &[Find] {
        self.finds.items().unwrap_or_default()
    }

    /// A bit for each search that has been given up, because it is too wide or the boxes are too many.
    #[inline(always)]
    pub fn given_up(&self) -> u32 {
        self.given_up
    }

    /// Drops the finds that are not needed, with no branch.
    #[inline(always)]
    pub fn retain(&mut self, is_needed: impl Fn(Find) -> bool) {
        let (finds, mut kept) = (self.finds.items().unwrap_or_default(), 0);
        for index in 0..finds.len() {
            finds[kept] = finds[index];
            kept += usize::from(is_needed(finds[kept]));
        }
        self.finds.truncate(kept);
    }
}

impl Grid {
    /// Adds to the finds of a batch that has started on `searches`, which want `tags`.
    #[inline]
    pub fn query_batch(&self, searches: &[Search], tags: u64, batch: &mut BatchQuery) {
        batch.untested.clear();
        batch.met.clear();
        for level in self.levels.iter().filter(|level| level.tags & tags != 0 && level.len > 0) {
            if level.buckets == 1 {
                self.test_only_bucket(level, searches, batch);
            } else {
                list_buckets(*level, searches, batch);
            }
        }
        self.test_nodes(batch);
        self.list_slots(batch);
    }

    #[inline(never)]
    fn test_only_bucket(&self, level: &Level, searches: &[Search], batch: &mut BatchQuery) {
        let mut index = level.first_bucket;
        while let Some(&node) = self.nodes.get(index as usize) {
            for (search, window) in batch.windows.iter().take(searches.len()).enumerate() {
                // These are mostly a few walls, which are seldom met.
                let lanes = node.meeting(window);
                if lanes != 0 && level.tags & u64::from(searches[search].wanted) != 0 {
                    batch.met.push_if(true, (Find::new(index, search), lanes));
                }
            }
            index = node.next;
        }
    }

    #[inline(never)]
    fn test_nodes(&self, BatchQuery { windows, untested, met, .. }: &mut BatchQuery) {
        let mut index = 0;
        while let Some(&find) = untested.items().and_then(|items| items.get(index)) {
            let node = &self.nodes[find.item() as usize];
            let lanes = node.meeting(&windows[find.search()]);
            met.push_if(lanes != 0, (find, lanes));
            untested.push_if(node.next != NONE, Find::new(node.next, find.search()));
            index += 1;
        }
    }

    #[inline(never)]
    fn list_slots(&self, BatchQuery { finds, given_up, searchers, untested, met, .. }: &mut BatchQuery) {
        let (Some(_), Some(met)) = (untested.items(), met.items()) else { return *given_up = u32::MAX };
        let mut index = 0;
        while let Some((find, lanes)) = met.get_mut(index) {
            let slot = self.nodes[find.item() as usize].slots[lanes.trailing_zeros() as usize % LANES];
            finds.push_if(slot != searchers[find.search()], Find::new(slot, find.search()));
            *lanes &= *lanes - 1;
            index += usize::from(*lanes == 0);
        }
        if finds.items().is_none() {
            *given_up = u32::MAX;
        }
    }
}

#[inline(never)]
fn list_buckets(level: Level, searches: &[Search], batch: &mut BatchQuery) {
    for (search, Search { area, wanted, .. }) in searches.iter().enumerate() {
        if level.tags as u32 & wanted == 0 {
            continue;
        }
        let (low, high) = level.cells_around(area);
        let (more_columns, more_rows) = (high[0] - low[0], high[1] - low[1]);
        let bucket =
            |column: i64, row: i64| Find::new(level.bucket_at([low[0] + column, low[1] + row]), search);
        if (more_columns | more_rows) as u64 <= 1 {
            batch.untested.push_first(1 + more_columns as usize, [bucket(0, 0), bucket(1, 0)]);
            batch.untested.push_first((more_rows << more_columns) as usize, [bucket(0, 1), bucket(1, 1)]);
        } else if (more_columns > 2) | (more_rows > 2) {
            batch.given_up |= 1 << search;
        } else {
            for (column, row) in (0..9).map(|cell| (cell % 3, cell / 3)) {
                batch.untested.push_if((column <= more_columns) & (row <= more_rows), bucket(column, row));
            }
        }
    }
}
