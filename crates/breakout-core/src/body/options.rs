//! The parts of a body's description that a simple game never needs.

use glam::Vec2;

use super::definition::Body;
use super::id::BodyId;
use super::rules::Combine;

impl Body {
    /// The angle by which it is turned about its position, in radians from +x toward +y. Default: 0. Its
    /// [one-way](Self::one_way) direction turns with it. Contacts never change it, unless it [tumbles](Self::tumbles).
    pub fn angle(mut self, radians: f32) -> Self {
        self.turning.angle = radians.into();
        self
    }

    /// How fast its angle grows, in radians per second. Default: 0. A fixed body drops it.
    ///
    /// A body turns all through a step, and strikes with the velocity of its surface. A dynamic one that does not
    /// [tumble](Self::tumbles) keeps this spin whatever it meets. It is eased off walls, and its turn stops short where it has
    /// no room.
    pub fn spin(mut self, radians_per_second: f32) -> Self {
        self.turning.spin = radians_per_second.into();
        self
    }

    /// Lets contacts, joints and torques turn a dynamic body, so that it tips, topples and rolls. Default: `false`.
    ///
    /// Its mass is spread evenly over its shape and the solids that are attached to it, and it turns about their center of
    /// mass. On a body that is itself attached, the setting has no effect: that of its [root](crate::BodyRef::root) counts.
    ///
    /// ```
    /// use breakout_core::{Body, Shape, World};
    ///
    /// let mut world = World::new();
    /// let plank = world.add(Body::dynamic(Shape::rect([60.0, 0.0])).tumbles(true))?;
    /// world.apply_impulse_at(plank, [0.0, 10.0], [30.0, 0.0])?;
    /// assert_eq!((world.body(plank)?.velocity().y, world.body(plank)?.spin()), (10.0, 1.0));
    /// # Ok::<(), breakout_core::Error>(())
    /// ```
    pub fn tumbles(mut self, tumbles: bool) -> Self {
        self.turning.tumbles = tumbles;
        self
    }

    /// The moment of inertia of a body that tumbles, about its center of mass, in mass times length squared. Default: `None`,
    /// for that of its shape.
    pub fn inertia(mut self, inertia: impl Into<Option<f32>>) -> Self {
        self.turning.inertia = inertia.into();
        self
    }

    /// The point that a body which tumbles turns about, in its own frame: relative to its position, at an angle of 0. It does not
    /// change the inertia. Default: `None`, for the centroid of its shape and its solid parts.
    pub fn center_of_mass(mut self, center: impl Into<Option<Vec2>>) -> Self {
        self.turning.center_of_mass = center.into();
        self
    }

    /// Slows the spin of a body that tumbles, per second, on top of its [`drag`](Self::drag) and in the same way. Default: 0.
    pub fn angular_drag(mut self, drag: f32) -> Self {
        self.turning.angular_drag = drag;
        self
    }

    /// Makes a circle [tumble](Self::tumbles), with a moment of inertia of `inertia` times its mass times the square of its
    /// radius: 0.4 for a ball, 0.5 for a disc and 1 for a hoop. Default: `None`.
    pub fn rolls(mut self, inertia: impl Into<Option<f32>>) -> Self {
        self.turning.rolls = inertia.into();
        self
    }

    /// What holds back a body that rolls or tumbles, as a share of the force that it presses with. A circle comes to rest on
    /// any slope that rises by less than this. Default: 0.
    pub fn rolling_resistance(mut self, resistance: f32) -> Self {
        self.turning.resistance = resistance;
        self
    }

    /// Makes it a belt: its surface runs round it at this speed, per second, the way that a positive turn goes. With y down,
    /// its top then runs toward +x. It takes along characters, and other bodies by friction. Default: 0.
    pub fn surface_speed(mut self, speed: f32) -> Self {
        self.turning.surface_speed = speed;
        self
    }

    /// A body that it never meets, as a bullet's shooter. Nor does it meet what is attached to that one, the others that
    /// ignore it, or what that one ignores in turn, up to eight links away. A body that is attached goes by the one at the top
    /// of its family. The handle may be stale, as a shot outlives its shooter. Default: `None`.
    pub fn ignores(mut self, other: impl Into<Option<BodyId>>) -> Self {
        self.rules.ignores = other.into();
        self
    }

    /// The layers whose solids it hits and goes on through, pushing nothing. Default: none.
    ///
    /// Each gets one [hit](crate::Hit) until the two have parted, even one that it starts inside. They come one at a time, so
    /// with [`hits(1)`](Self::hits) it is a bullet that strikes one thing.
    pub fn pierces(mut self, layers: u32) -> Self {
        self.rules.pierces = layers;
        self
    }

    /// The layers whose hits wear out its [hit count](Self::hits). Default: all.
    pub fn worn_by(mut self, layers: u32) -> Self {
        self.rules.worn_by = layers;
        self
    }

    /// The layers with which its hits are not reported, as those within a horde. They still bounce and count. Default: none.
    pub fn mutes(mut self, layers: u32) -> Self {
        self.rules.mutes = layers;
        self
    }

    /// How its restitution and another body's make one. Default: the larger.
    pub fn restitution_combine(mut self, rule: Combine) -> Self {
        self.rules.restitution_combine = rule;
        self
    }

    /// How its friction and another body's make one. Default: the larger.
    pub fn friction_combine(mut self, rule: Combine) -> Self {
        self.rules.friction_combine = rule;
        self
    }

    /// A dynamic body that ends a step slower than this stops, unless it is falling, sliding downhill or being steered. Default: 0.
    pub fn stop_speed(mut self, speed: f32) -> Self {
        self.rules.stop_speed = speed;
        self
    }

    /// Whether a solid reports when it [begins](crate::Event::Touched) and [ceases](crate::Event::Parted) to touch another. Each
    /// step then makes one query for it. Default: `false`.
    pub fn reports_touches(mut self, reports: bool) -> Self {
        self.rules.reports_touches = reports;
        self
    }

    /// Whether a kinematic or dynamic sensor also reports the fixed solids and tiles that it overlaps. Default: `false`.
    pub fn sees_fixed(mut self, sees: bool) -> Self {
        self.rules.sees_fixed = sees;
        self
    }

    /// Whether sensors do not report it. A sensor that is unseen still sees, and queries still find it. Default: `false`.
    pub fn unseen(mut self, is_unseen: bool) -> Self {
        self.rules.unseen = is_unseen;
        self
    }
}
