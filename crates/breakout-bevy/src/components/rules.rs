//! What a body meets, and what is reported of it.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;

use super::declare::*;

component! {
    /// Two bodies meet only if each one's memberships share a bit with the other's filters.
    #[derive(Copy, Eq, Hash)]
    #[non_exhaustive]
    pub struct CollisionLayers {
        /// The bits of the layers that it is on. Default: 1.
        pub memberships: u32,
        /// The bits of the layers that it meets. Default: all.
        pub filters: u32,
    }
}

impl CollisionLayers {
    /// On no layer, so that nothing meets it and no query finds it.
    pub const NONE: Self = Self::new(0, 0);

    /// On the layers `memberships`, and meeting the layers `filters`.
    pub const fn new(memberships: u32, filters: u32) -> Self {
        Self { memberships, filters }
    }
}

impl Default for CollisionLayers {
    fn default() -> Self {
        Self::new(1, u32::MAX)
    }
}

flag! {
    /// A sensor stops nothing and is stopped by nothing. It [reports](crate::SensorEntered) the kinematic and dynamic bodies
    /// that enter and leave it.
    Sensor
}

flag! {
    /// Nothing meets this entity's collider, and no query finds it. Its body still moves, and its children keep theirs.
    ColliderDisabled
}

flag! {
    /// Makes a kinematic or dynamic [`Sensor`] also report the static solids and tiles that it overlaps.
    SeesStatic
}

flag! {
    /// No sensor reports this body. Queries still find it.
    Unseen
}

flag! {
    /// Makes a solid report when it [begins](crate::Touched) and [ceases](crate::Parted) to touch another.
    ReportsTouches
}

newtype! {
    /// Makes a body solid only on the side that faces this direction, which turns with it. Default: up.
    OneWay(Vec2) = Vec2::Y
}

newtype! {
    /// How many more [hits](crate::Hit) it takes to [break](crate::Broken) a body. Each step counts it down, and a body
    /// whose points the game sets to 0 breaks too.
    ///
    /// At 0 the entity stays, but neither it nor what is attached to it has a body. Despawn it, or give it new points.
    HitPoints(u32) = 1
}

newtype! {
    /// The layers whose hits wear out a body's [`HitPoints`]. Default: all.
    WornBy(u32) = u32::MAX
}

newtype! {
    /// The layers whose solids a body hits and [goes on through](breakout_core::Body::pierces), pushing nothing.
    Pierces(u32) = 0
}

newtype! {
    /// The layers with which a body's hits are not reported, as those within a horde. They still bounce and count.
    Mutes(u32) = 0
}

linking_component! {
    /// A body that this one [never meets](breakout_core::Body::ignores), as a bullet's shooter.
    #[derive(Copy, Eq)]
    pub struct Ignores(#[entities] pub Entity);
}
