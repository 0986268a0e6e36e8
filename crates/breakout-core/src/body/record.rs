//! A body as a world keeps it: one cache line that every step reads, and the rest apart.

use glam::{DVec2, Vec2};

use super::definition::{Body, Kind};
use super::flags::Flags;
use super::rules::Rules;
use super::turning::Turning;
use crate::shape::{Form, Shape};

/// The values of [`Hot::outline`] that are not places in a table of shapes or maps.
pub(crate) mod outline {
    pub const RECT: u32 = u32::MAX;
    pub const CIRCLE: u32 = u32::MAX - 1;
    pub const GROUND: u32 = u32::MAX - 2;
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Hot {
    /// The line that it is on: at the time `t` of a step, it is at `at + velocity * t`, apart from any swing about its center
    /// of mass or its parent. Between steps, `t` is 0.
    pub at: DVec2,
    pub velocity: DVec2,
    /// How far the last step moved it.
    pub moved: Vec2,
    /// Half a rectangle's size, or a circle's radius twice.
    pub half: Vec2,
    pub outline: u32,
    pub layer: u32,
    pub mask: u32,
    pub flags: Flags,
}

/// What a bounce reads comes first, and stays in this order.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Cold {
    pub user_data: u64,
    pub generation: u32,
    /// 0 if it never breaks.
    pub hits: u32,
    pub mass: f32,
    pub restitution: f32,
    pub friction: f32,
    pub acceleration: Vec2,
    pub gravity_scale: f32,
    pub drag: f32,
    /// Infinite if it has none.
    pub max_speed: f32,
    pub one_way: Vec2,
    /// Infinite if it has none.
    pub max_push_speed: f32,
    /// For how many steps in a row the solver has found it all but still.
    pub calm_steps: u8,
    /// Whether it is in a solid because it was crushed, and not because the game put it there.
    pub is_crushed: bool,
}

impl Hot {
    /// The outline is right for a rectangle or circle. The caller files any other shape, and sets it.
    pub fn new(body: &Body) -> Self {
        let (half, outline) = match body.shape.form() {
            Form::Circle { radius } => (Vec2::splat(radius), outline::CIRCLE),
            _ => (body.shape.half(), outline::RECT),
        };
        let (kind, velocity) =
            (Flags::of(body.kind), if body.kind == Kind::Fixed { DVec2::ZERO } else { body.velocity });
        let is_forced = body.acceleration != Vec2::ZERO || body.drag > 0.0 || body.max_speed.is_some();
        let traits = [
            (body.is_sensor, Flags::SENSOR),
            (body.one_way.is_some(), Flags::ONE_WAY),
            (is_forced, Flags::FORCED),
            (body.turning.surface_speed != 0.0, Flags::BELT),
            (body.rules != Rules::NONE, Flags::RULED),
            (body.rules.filters_contacts(), Flags::FILTERED),
        ];
        let flags = traits.iter().fold(kind, |flags, &(has, bit)| flags | bit.when(has));
        Self {
            at: body.at,
            velocity,
            moved: Vec2::ZERO,
            half,
            outline,
            layer: body.layer,
            mask: body.mask,
            flags,
        }
    }

    /// Whether it has any of `flags`.
    #[inline(always)]
    pub fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    /// Whether it has all of `flags`, and none of `lacks`.
    #[inline(always)]
    pub fn is_only(&self, flags: Flags, lacks: Flags) -> bool {
        self.flags & (flags | lacks) == flags
    }

    /// Whether a contact can change its velocity.
    #[inline(always)]
    pub fn is_free(&self) -> bool {
        self.is_only(Flags::DYNAMIC, Flags::SENSOR | Flags::HELD | Flags::GONE)
    }

    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        (self.layer & other.mask != 0) & (other.layer & self.mask != 0)
    }

    /// Whether this record alone gives its shape: a rectangle or a circle.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.outline >= outline::CIRCLE
    }

    pub fn kind(&self) -> Kind {
        match self.flags & Flags::ANY_KIND {
            Flags::DYNAMIC => Kind::Dynamic,
            Flags::KINEMATIC => Kind::Kinematic,
            _ => Kind::Fixed,
        }
    }

    /// Its tags in the broad phase: solids by their layers, and sensors by the same, 32 bits up.
    pub fn tags(&self) -> u64 {
        u64::from(self.layer) << if self.is(Flags::SENSOR) { 32 } else { 0 }
    }
}

impl Cold {
    pub fn new(body: &Body, generation: u32) -> Self {
        Self {
            user_data: body.user_data,
            generation,
            hits: body.hits.unwrap_or(0),
            mass: body.mass,
            restitution: body.restitution,
            friction: body.friction,
            acceleration: body.acceleration,
            gravity_scale: body.gravity_scale,
            drag: body.drag,
            max_speed: body.max_speed.unwrap_or(f32::INFINITY),
            one_way: body.one_way.unwrap_or(Vec2::ZERO),
            max_push_speed: body.max_push_speed.unwrap_or(f32::INFINITY),
            calm_steps: 0,
            is_crushed: false,
        }
    }
}

impl Body {
    pub(crate) fn from_records(hot: &Hot, cold: &Cold, shape: Shape, turning: Turning, rules: Rules) -> Self {
        Self {
            kind: hot.kind(),
            shape,
            at: hot.at,
            velocity: hot.velocity,
            acceleration: cold.acceleration,
            gravity_scale: cold.gravity_scale,
            drag: cold.drag,
            max_speed: cold.max_speed.is_finite().then_some(cold.max_speed),
            max_push_speed: cold.max_push_speed.is_finite().then_some(cold.max_push_speed),
            mass: cold.mass,
            restitution: cold.restitution,
            friction: cold.friction,
            layer: hot.layer,
            mask: hot.mask,
            is_sensor: hot.is(Flags::SENSOR),
            one_way: hot.is(Flags::ONE_WAY).then_some(cold.one_way),
            hits: (cold.hits > 0).then_some(cold.hits),
            user_data: cold.user_data,
            turning,
            rules,
        }
    }
}
