use glam::{DVec2, Vec2};

use super::{JointRef, World};
use crate::bodies::Bodies;
use crate::body::{Body, BodyId, Cold, Combine, Flags, Hot, Key, Kind, Rules, Turning};
use crate::geometry::PlacedShape;
use crate::joint::Tether;
use crate::math::limits::{MAX_SPEED, MAX_SPIN};
use crate::math::{Aabb, max, min, wrapped};
use crate::shape::Shape;

/// A body of a world, for reading. [`Body`] says what each property means.
///
/// A tile map or a ground reads as a rectangle that covers it.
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
    world: &'a World,
    bodies: &'a Bodies,
    hot: &'a Hot,
    cold: &'a Cold,
    slot: u32,
}

impl<'a> BodyRef<'a> {
    #[inline]
    pub(super) fn new(world: &'a World, slot: u32) -> Self {
        let bodies = &world.bodies;
        Self { world, bodies, hot: &bodies.hot[slot], cold: &bodies.cold[slot], slot }
    }

    /// Its handle.
    #[inline]
    pub fn id(&self) -> BodyId {
        self.bodies.id(self.slot)
    }

    /// How it moves.
    pub fn kind(&self) -> Kind {
        self.hot.kind()
    }

    /// Its shape, in its own frame. To draw it, turn it by its [`angle`](Self::angle) and put it at its [`position`](Self::position).
    pub fn shape(&self) -> Shape {
        self.bodies.shape(self.slot)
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
        let (shape, frame) = (self.shape(), self.bodies.frame(self.slot));
        if frame.angle == 0.0 {
            return PlacedShape::new(&shape, self.hot.at).tight_bounds();
        }
        PlacedShape::new(&shape.with_corners(), self.hot.at).turned(frame.rotation).tight_bounds()
    }

    /// Its angle in the world, in radians. One that it has spun to is from −π to π.
    pub fn angle(&self) -> f32 {
        self.bodies.frame(self.slot).angle as f32
    }

    /// Its angle on its parent, as [`set_angle`](crate::World::set_angle) and [`turn_to`](crate::World::turn_to) take it. With no
    /// parent, that is its [`angle`](Self::angle).
    pub fn local_angle(&self) -> f32 {
        self.bodies.frame(self.slot).turning.angle as f32
    }

    /// The angle to draw it at, as [`interpolated`](Self::interpolated) is the place.
    pub fn interpolated_angle(&self, alpha: f32) -> f32 {
        let turned =
            self.bodies.lineage(self.slot).map(|slot| self.bodies.frame(slot).turned).sum::<f64>() as f32;
        self.angle() - turned * (1.0 - max(min(alpha, 1.0), 0.0))
    }

    /// Its spin in the world, in radians per second.
    pub fn spin(&self) -> f32 {
        self.bodies.lineage(self.slot).map(|slot| self.bodies.frame(slot).turning.spin).sum::<f64>() as f32
    }

    /// Whether contacts and joints turn it: it is dynamic, has no parent, and was told to tumble or to roll.
    pub fn tumbles(&self) -> bool {
        self.hot.is(Flags::TUMBLES)
    }

    /// Its moment of inertia about its center of mass, if it tumbles.
    pub fn inertia(&self) -> Option<f32> {
        self.tumbles().then(|| (1.0 / self.bodies.frame(self.slot).inverse_inertia) as f32)
    }

    /// The point of the world that it turns about: its center of mass if it tumbles, and otherwise its position.
    pub fn center_of_mass(&self) -> Vec2 {
        self.bodies.center_at(self.slot, 0.0).as_vec2()
    }

    /// Its angular drag.
    pub fn angular_drag(&self) -> f32 {
        self.bodies.frame(self.slot).turning.angular_drag
    }

    /// The number that [`Body::rolls`] was given, if any.
    pub fn rolls(&self) -> Option<f32> {
        self.bodies.frame(self.slot).turning.rolls
    }

    /// Its rolling resistance.
    pub fn rolling_resistance(&self) -> f32 {
        self.bodies.frame(self.slot).turning.resistance
    }

    /// The speed at which its surface runs round it.
    pub fn surface_speed(&self) -> f32 {
        self.bodies.frame(self.slot).turning.surface_speed
    }

    /// The body that it is attached to, if any.
    pub fn parent(&self) -> Option<BodyId> {
        self.bodies.frame(self.slot).link.map(|link| self.bodies.id(link.parent))
    }

    /// The body at the top of its family, which is itself if it has no parent.
    pub fn root(&self) -> BodyId {
        self.bodies.id(self.bodies.root(self.slot))
    }

    /// Its tether, if it has one.
    pub fn tether(&self) -> Option<Tether> {
        self.world.tether_of(self.slot).map(|slot| Tether::of(&self.world.joints.get(slot).joint))
    }

    /// Its own joints, without those of what is attached to it, from the highest handle to the lowest.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'a>> + use<'a> {
        let world = self.world;
        world.joints.partners(self.slot).map(move |(slot, _)| JointRef::new(world, slot))
    }

    /// An attached body has its root's, and what the spin of the bodies above it adds.
    #[inline(never)]
    fn attached_velocity(&self) -> DVec2 {
        let swing = self.bodies.swing_by(self.slot, |slot| self.bodies.frame(slot).turning.spin);
        let limit = DVec2::splat(MAX_SPEED.into());
        (self.bodies.hot[self.bodies.root(self.slot)].velocity + swing.velocity_at(DVec2::ZERO, 0.0))
            .clamp(-limit, limit)
    }

    /// The velocity of the point of it that is at `point` in the world, per second.
    pub fn velocity_at(&self, point: impl Into<Vec2>) -> Vec2 {
        self.velocity() + (point.into() - self.center_of_mass()).perp() * self.spin()
    }

    /// Its velocity, per second: that of its [center of mass](Self::center_of_mass).
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        if self.hot.is(Flags::ATTACHED) { self.attached_velocity() } else { self.hot.velocity }.as_vec2()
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
        self.hot.is(Flags::SENSOR)
    }

    /// The direction that its solid side faces, if it is one-way.
    pub fn one_way(&self) -> Option<Vec2> {
        self.hot.is(Flags::ONE_WAY).then_some(self.cold.one_way)
    }

    /// How many more hits it takes to break, if it breaks.
    pub fn hits(&self) -> Option<u32> {
        (self.cold.hits > 0).then_some(self.cold.hits)
    }

    fn rules(&self) -> &Rules {
        self.bodies.rules(Key::body(self.slot))
    }

    /// The body that it ignores, if any. That one may be gone.
    pub fn ignores(&self) -> Option<BodyId> {
        self.rules().ignores
    }

    /// The layers that it pierces.
    pub fn pierces(&self) -> u32 {
        self.rules().pierces
    }

    /// The layers that wear out its hit count.
    pub fn worn_by(&self) -> u32 {
        self.rules().worn_by
    }

    /// The layers whose hits with it are not reported.
    pub fn mutes(&self) -> u32 {
        self.rules().mutes
    }

    /// How its restitution combines with another's.
    pub fn restitution_combine(&self) -> Combine {
        self.rules().restitution_combine
    }

    /// How its friction combines with another's.
    pub fn friction_combine(&self) -> Combine {
        self.rules().friction_combine
    }

    /// The speed below which it stops.
    pub fn stop_speed(&self) -> f32 {
        self.rules().stop_speed
    }

    /// Whether it reports when it begins and ceases to touch a solid.
    pub fn reports_touches(&self) -> bool {
        self.rules().reports_touches
    }

    /// Whether, as a sensor, it sees fixed solids and tiles.
    pub fn sees_fixed(&self) -> bool {
        self.rules().sees_fixed
    }

    /// Whether sensors do not report it.
    pub fn is_unseen(&self) -> bool {
        self.rules().unseen
    }

    /// Its user data.
    #[inline]
    pub fn user_data(&self) -> u64 {
        self.cold.user_data
    }

    /// Whether it is fixed, or has been still long enough for steps to skip it. It wakes by itself.
    pub fn is_resting(&self) -> bool {
        self.hot.is(Flags::RESTING | Flags::FIXED)
    }

    /// Its description, from which a copy can be added. The copy has no parent, children or joints.
    pub fn to_body(&self) -> Body {
        let body = self.bodies.describe(self.slot);
        if !self.hot.is(Flags::ATTACHED) {
            return body;
        }
        let (angle, spin) =
            (wrapped(self.bodies.frame(self.slot).angle), min(max(self.spin(), -MAX_SPIN), MAX_SPIN).into());
        Body { velocity: self.attached_velocity(), turning: Turning { angle, spin, ..body.turning }, ..body }
    }
}

impl core::fmt::Debug for BodyRef<'_> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_tuple("BodyRef").field(&self.id()).field(&self.to_body()).finish()
    }
}
