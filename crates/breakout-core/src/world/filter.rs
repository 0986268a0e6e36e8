use core::fmt;
use core::panic::{RefUnwindSafe, UnwindSafe};

use crate::body::{BodyId, Key, Kind, Party, flag};
use crate::store::{Among, Collider, Store};

/// Which bodies a query sees. By default it sees every solid, and no sensor.
///
/// ```
/// use breakout_core::{Body, Filter, Shape, World};
///
/// const WALLS: u32 = 1;
/// let mut world = World::new();
/// let guard = world.add(Body::kinematic(Shape::circle(8.0)))?;
/// let blocker = world.cast_ray([0.0, 0.0], [200.0, 0.0], Filter::new().mask(WALLS).skip(&[guard]))?;
/// assert_eq!(blocker, None);
/// # Ok::<(), breakout_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Filter<'a> {
    mask: u32,
    solids: bool,
    sensors: bool,
    /// The flags of what it does not see: kinds, and being one-way.
    unseen: u32,
    pub(super) from_inside: bool,
    skip: &'a [BodyId],
    test: Option<Test<'a>>,
}

/// Two are equal if they are the same function.
#[derive(Clone, Copy)]
struct Test<'a>(&'a (dyn Fn(Party) -> bool + Sync));

impl PartialEq for Test<'_> {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::addr_eq(self.0, other.0)
    }
}

impl Eq for Test<'_> {}

// A filter has always been so, and a query leaves nothing half done.
impl UnwindSafe for Test<'_> {}
impl RefUnwindSafe for Test<'_> {}

impl fmt::Debug for Test<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("..")
    }
}

impl Default for Filter<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Filter<'a> {
    /// Every solid, and no sensor.
    pub const fn new() -> Self {
        Self {
            mask: u32::MAX,
            solids: true,
            sensors: false,
            unseen: 0,
            from_inside: true,
            skip: &[],
            test: None,
        }
    }

    /// Sees only bodies that are on one of these layers. Their own masks do not matter.
    pub const fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Whether it sees sensors too.
    pub const fn sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }

    /// Does not see these bodies, or what is attached to them. A stale handle among them does no harm.
    pub const fn skip(self, skip: &'a [BodyId]) -> Self {
        Self { skip, ..self }
    }

    /// Whether it sees solids. To see only sensors, turn those on and this off.
    pub const fn solids(self, solids: bool) -> Self {
        Self { solids, ..self }
    }

    /// Sees only bodies of these kinds. A tile has the kind of its map.
    pub fn kinds(self, kinds: &[Kind]) -> Self {
        let seen = kinds.iter().fold(0, |seen, kind| seen | flag::of(*kind));
        Self { unseen: self.unseen & !flag::ANY_KIND | flag::ANY_KIND & !seen, ..self }
    }

    /// Whether it sees one-way solids.
    pub const fn one_way(self, sees: bool) -> Self {
        Self { unseen: self.unseen & !flag::ONE_WAY | if sees { 0 } else { flag::ONE_WAY }, ..self }
    }

    /// Whether a cast hits what it starts inside.
    pub const fn from_inside(self, from_inside: bool) -> Self {
        Self { from_inside, ..self }
    }

    /// Sees only what passes this test. It may be asked about any body near the query, in any order and more than once.
    pub const fn test(self, test: &'a (dyn Fn(Party) -> bool + Sync)) -> Self {
        Self { test: Some(Test(test)), ..self }
    }

    #[inline]
    pub(super) fn among(&self) -> Among {
        let tags = |among: fn(u32) -> Among, sees: bool| among(if sees { self.mask } else { 0 }).tags;
        Among::with_tags(tags(Among::solids, self.solids) | tags(Among::sensors, self.sensors))
    }

    /// Whether it sees what a search [among](Self::among) its layers has found.
    #[inline(always)]
    pub(super) fn sees(&self, store: &Store, found: &Collider<'_>) -> bool {
        (self.unseen == 0 && self.skip.is_empty() && self.test.is_none()) || self.passes(store, found.key)
    }

    #[inline(never)]
    fn passes(&self, store: &Store, key: Key) -> bool {
        (store.hot_of(key).flags & flag::ANY_KIND | store.traits(key).flags & flag::ONE_WAY) & self.unseen
            == 0
            && !self.skips(store, key.slot)
            && self.test.is_none_or(|test| test.0(store.party(key)))
    }

    fn skips(&self, store: &Store, slot: u32) -> bool {
        let is_named = |slot: u32| self.skip.contains(&store.id(slot));
        if store.hot[slot as usize].is(flag::ATTACHED) {
            store.lineage(slot).any(is_named)
        } else {
            is_named(slot)
        }
    }

    /// Whether it sees a solid that was found with another mask.
    #[inline]
    pub(crate) fn admits(&self, store: &Store, solid: &Collider<'_>) -> bool {
        self.solids && solid.traits.layer & self.mask != 0 && self.sees(store, solid)
    }
}
