use core::fmt;
use core::panic::{RefUnwindSafe, UnwindSafe};

use crate::bodies::{Among, Bodies, Collider};
use crate::body::{BodyId, Flags, Key, Kind, Party};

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
    unseen: Flags,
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
            unseen: Flags::empty(),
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
        let seen = kinds.iter().fold(Flags::empty(), |seen, kind| seen | Flags::of(*kind));
        Self { unseen: (self.unseen | Flags::ANY_KIND) - seen, ..self }
    }

    /// Whether it sees one-way solids.
    pub const fn one_way(self, sees: bool) -> Self {
        Self { unseen: self.unseen.difference(Flags::ONE_WAY).union(Flags::ONE_WAY.when(!sees)), ..self }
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
    pub(super) fn sees(&self, bodies: &Bodies, found: &Collider<'_>) -> bool {
        (self.unseen.is_empty() && self.skip.is_empty() && self.test.is_none())
            || self.passes(bodies, found.key)
    }

    #[inline(never)]
    fn passes(&self, bodies: &Bodies, key: Key) -> bool {
        !self.unseen.intersects(
            bodies.hot_of(key).flags & Flags::ANY_KIND | bodies.traits(key).flags & Flags::ONE_WAY,
        ) && !self.skips(bodies, key.slot)
            && self.test.is_none_or(|test| test.0(bodies.party(key)))
    }

    fn skips(&self, bodies: &Bodies, slot: u32) -> bool {
        let is_named = |slot: u32| self.skip.contains(&bodies.id(slot));
        if bodies.hot[slot].is(Flags::ATTACHED) { bodies.lineage(slot).any(is_named) } else { is_named(slot) }
    }

    /// The layers whose solids it sees, and the flags of those that it does not.
    #[inline(always)]
    pub(crate) fn classes(&self) -> (u32, Flags) {
        (if self.solids { self.mask } else { 0 }, self.unseen)
    }

    pub(crate) fn of_classes(mask: u32, unseen: Flags) -> Self {
        Self { mask, unseen, ..Self::new() }
    }

    /// The bodies that it skips, and whether it has a test.
    #[inline(always)]
    pub(crate) fn exceptions(&self) -> (&'a [BodyId], bool) {
        (self.skip, self.test.is_some())
    }

    /// Whether it sees a solid that was found with another mask.
    #[inline]
    pub(crate) fn admits(&self, bodies: &Bodies, solid: &Collider<'_>) -> bool {
        self.solids && solid.traits.layer & self.mask != 0 && self.sees(bodies, solid)
    }
}
