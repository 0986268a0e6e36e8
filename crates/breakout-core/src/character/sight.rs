//! Which solids a move sees. One that another's brings forward sees as the character's own last move did.

use crate::bodies::{Among, Bodies, Collider};
use crate::body::Key;
use crate::character_table::{Characters, LastFilter};
use crate::world::{Filter, World};

#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    pub filter: Filter<'a>,
    /// The character whose listed solids it does not see either.
    list: Option<u32>,
}

impl<'a> Sight<'a> {
    #[inline(always)]
    pub fn new(filter: Filter<'a>) -> Self {
        Self { filter, list: None }
    }

    pub fn recalled(characters: &Characters, slot: u32) -> Self {
        let LastFilter { mask, unseen, has_list } =
            characters.states.get(slot).map_or(LastFilter::NONE, |state| state.filter);
        Self { filter: Filter::of_classes(mask, unseen), list: has_list.then_some(slot) }
    }

    #[inline(always)]
    pub fn admits(&self, bodies: &Bodies, characters: &Characters, solid: &Collider<'_>) -> bool {
        self.filter.admits(bodies, solid)
            && self.list.is_none_or(|slot| !characters.unseen.has(slot, bodies.party(solid.key)))
    }
}

/// Keeps the filter of a move that goes about so far. A test cannot be kept, so it is asked now about all that is near.
#[inline(never)]
pub(super) fn remember(world: &mut World, slot: u32, filter: &Filter<'_>, travel: f64) {
    let World { bodies, characters, moves, .. } = world;
    let (list, (skipped, has_test)) = (&mut moves.0.unseen, filter.exceptions());
    list.clear();
    let skipped = skipped.iter().filter_map(|&id| bodies.slot(id).ok());
    list.extend(skipped.flat_map(|top| bodies.branch(top)).map(|slot| bodies.party(Key::body(slot))));
    let (mask, unseen) = filter.classes();
    for part in bodies.solids_of(bodies.body(slot)).filter(|_| has_test) {
        let area = part.shape.bounds().grown((2.0 * (travel + bodies.reach(slot))) as f32);
        bodies.near(&area, Among::solids(part.hot.mask & mask), |other| {
            // A search may give more than it must, and that depends on the grid's history.
            if part.meets(&other) && other.shape.bounds().meets(&area) && !filter.admits(bodies, &other) {
                list.push(bodies.party(other.key));
            }
        });
    }
    characters.unseen.replace(slot, list);
    if let Some(state) = characters.states.get_mut(slot) {
        state.filter = LastFilter { mask, unseen, has_list: !list.is_empty() };
    }
}
