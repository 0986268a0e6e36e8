use glam::Vec2;

use crate::body::{Body, BodyId, Cold, Hot, Kind, flag};
use crate::math::{Aabb, max, min};
use crate::shape::Shape;
use crate::store::Store;

/// A body of a world, for reading. [`Body`] says what each property means.
///
/// A tile map reads as a fixed rectangle that covers it.
///
/// ```
/// use breakout_core::{Body, Shape, Vec2, World};
///
/// let mut world = World::new();
/// let ball = world.add(Body::dynamic(Shape::circle(5.0)).velocity([8.0, 0.0]))?;
/// world.step(0.5)?;
/// assert_eq!(world.body(ball)?.position(), Vec2::new(4.0, 0.0));
/// assert_eq!(world.body(ball)?.interpolated(0.25), Vec2::new(1.0, 0.0));
/// # Ok::<(), breakout_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct BodyRef<'a> {
    store: &'a Store,
    hot: &'a Hot,
    cold: &'a Cold,
    slot: u32,
}

impl<'a> BodyRef<'a> {
    #[inline]
    pub(super) fn new(store: &'a Store, slot: u32) -> Self {
        Self { store, hot: &store.hot[slot as usize], cold: &store.cold[slot as usize], slot }
    }

    /// Its handle.
    #[inline]
    pub fn id(&self) -> BodyId {
        self.store.id(self.slot)
    }

    /// How it moves.
    pub fn kind(&self) -> Kind {
        self.hot.kind()
    }

    /// Its shape.
    pub fn shape(&self) -> Shape {
        self.store.shape(self.slot)
    }

    /// Its position. The world keeps more digits than this shows.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.hot.at.as_vec2()
    }

    /// Where to draw it: the share `alpha` of the way from its position before the last step (0) to its
    /// position now (1). A teleport is not smeared. [`Clock::alpha`](crate::Clock::alpha) gives the share.
    #[inline]
    pub fn interpolated(&self, alpha: f32) -> Vec2 {
        self.position() - self.hot.moved * (1.0 - max(min(alpha, 1.0), 0.0))
    }

    /// The smallest axis-aligned box that holds it.
    pub fn bounds(&self) -> Aabb {
        crate::geometry::PlacedShape::new(&self.shape(), self.hot.at).tight_bounds()
    }

    /// Its velocity, per second.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.hot.velocity.as_vec2()
    }

    /// Its own acceleration, without the world's gravity.
    pub fn acceleration(&self) -> Vec2 {
        self.cold.acceleration
    }

    /// How much of the world's gravity it feels.
    pub fn gravity_scale(&self) -> f32 {
        self.cold.gravity_scale
    }

    /// Its drag.
    pub fn drag(&self) -> f32 {
        self.cold.drag
    }

    /// Its top speed, if it has one.
    pub fn max_speed(&self) -> Option<f32> {
        self.cold.max_speed.is_finite().then_some(self.cold.max_speed)
    }

    /// Its top speed for being pushed out of others, if it has one.
    pub fn max_push_speed(&self) -> Option<f32> {
        self.cold.max_push_speed.is_finite().then_some(self.cold.max_push_speed)
    }

    /// Its mass.
    pub fn mass(&self) -> f32 {
        self.cold.mass
    }

    /// Its restitution.
    pub fn restitution(&self) -> f32 {
        self.cold.restitution
    }

    /// Its friction.
    pub fn friction(&self) -> f32 {
        self.cold.friction
    }

    /// The bits of the layers that it is on.
    pub fn layer(&self) -> u32 {
        self.hot.layer
    }

    /// The bits of the layers that it meets.
    pub fn mask(&self) -> u32 {
        self.hot.mask
    }

    /// Whether it is a sensor.
    pub fn is_sensor(&self) -> bool {
        self.hot.is(flag::SENSOR)
    }

    /// The direction that its solid side faces, if it is one-way.
    pub fn one_way(&self) -> Option<Vec2> {
        self.hot.is(flag::ONE_WAY).then_some(self.cold.one_way)
    }

    /// How many more hits it takes to break, if it breaks.
    pub fn hits(&self) -> Option<u32> {
        (self.cold.hits > 0).then_some(self.cold.hits)
    }

    /// Its user data.
    #[inline]
    pub fn user_data(&self) -> u64 {
        self.cold.user_data
    }

    /// Whether it is fixed, or has been still long enough for steps to skip it. It wakes by itself.
    pub fn is_resting(&self) -> bool {
        self.hot.is(flag::RESTING | flag::FIXED)
    }

    /// Its description, from which a copy can be added.
    pub fn to_body(&self) -> Body {
        self.store.describe(self.slot)
    }
}

impl core::fmt::Debug for BodyRef<'_> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_tuple("BodyRef").field(&self.id()).field(&self.to_body()).finish()
    }
}
