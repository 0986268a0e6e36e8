use crate::body::BodyId;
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
    sensors: bool,
    skip: &'a [BodyId],
}

impl Default for Filter<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Filter<'a> {
    /// Every solid, and no sensor.
    pub const fn new() -> Self {
        Self { mask: u32::MAX, sensors: false, skip: &[] }
    }

    /// Sees only bodies that are on one of these layers. Their own masks do not matter.
    pub const fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Whether it sees sensors too.
    pub const fn sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }

    /// Does not see these bodies. A stale handle among them does no harm.
    pub const fn skip(self, skip: &'a [BodyId]) -> Self {
        Self { skip, ..self }
    }

    #[inline]
    pub(super) fn among(&self) -> Among {
        if self.sensors { Among::solids_and_sensors(self.mask) } else { Among::solids(self.mask) }
    }

    #[inline]
    pub(super) fn sees(&self, store: &Store, slot: u32) -> bool {
        self.skip.is_empty() || !self.skip.contains(&store.id(slot))
    }

    /// Whether it sees a solid that was found with another mask.
    #[inline]
    pub(crate) fn admits(&self, store: &Store, solid: &Collider<'_>) -> bool {
        solid.traits.layer & self.mask != 0 && self.sees(store, solid.key.slot)
    }
}
