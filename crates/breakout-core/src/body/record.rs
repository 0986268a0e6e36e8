//! A body as a world keeps it: one cache line that every step reads, and the rest apart.

use glam::{DVec2, Vec2};

use super::definition::{Body, Kind, Turning};
use super::rules::Rules;
use crate::shape::{Form, Shape};

/// The bits of [`Hot::flags`], in four groups. They share a word so that one test can ask about several.
pub(crate) mod flag {
    // What the body is. These are set when a slot is filled, and a vacant slot has no kind.
    pub const FIXED: u32 = 1;
    pub const KINEMATIC: u32 = 1 << 1;
    pub const DYNAMIC: u32 = 1 << 2;
    pub const MOVER: u32 = KINEMATIC | DYNAMIC;
    pub const ANY_KIND: u32 = FIXED | MOVER;
    pub const fn of(kind: super::Kind) -> u32 {
        match kind {
            super::Kind::Fixed => FIXED,
            super::Kind::Kinematic => KINEMATIC,
            super::Kind::Dynamic => DYNAMIC,
        }
    }
    pub const SENSOR: u32 = 1 << 3;
    pub const ONE_WAY: u32 = 1 << 4;
    /// A tile map, which stands for its tiles.
    pub const MAP: u32 = 1 << 5;
    /// It has an acceleration, drag or top speed, so a step must read its cold half.
    pub const FORCED: u32 = 1 << 6;

    /// A chain, an outline or an arc, which stands for its pieces.
    pub const GROUND: u32 = 1 << 7;
    pub const COMPOSITE: u32 = MAP | GROUND;
    /// It has rules of its own, and those change which contacts it has or how they go.
    pub const RULED: u32 = 1 << 29;
    pub const PICKY: u32 = 1 << 30;

    // What follows from its rig. `store::rig` derives these.
    /// Its shape has points, and they are turned.
    pub const ANGLED: u32 = 1 << 14;
    /// It is kinematic, and turns or is swung round in this step, or between steps did in the last.
    pub const TURNING: u32 = 1 << 15;
    /// It has a parent, or it has none but has children.
    pub const ATTACHED: u32 = 1 << 24;
    pub const ROOT: u32 = 1 << 25;
    pub const FAMILY: u32 = ATTACHED | ROOT;
    pub const ROLLS: u32 = 1 << 26;
    pub const BELT: u32 = 1 << 27;

    // State that lasts between steps. Each names its owner, which alone clears it.
    /// `store::sleep`: it is still, and steps skip it until something wakes it.
    pub const RESTING: u32 = 1 << 8;
    /// `store::sleep`: its slot is in the list of those awake.
    pub const LISTED: u32 = 1 << 9;
    /// `step::depenetrate`: it may be inside a solid.
    pub const UNSETTLED: u32 = 1 << 10;
    /// `step::integrate`: the next step takes it to its target.
    pub const TARGETED: u32 = 1 << 11;
    /// `step::finish`: the game has changed its velocity since the last step.
    pub const STEERED: u32 = 1 << 12;
    /// `store::characters`: it is moved between steps, so what presses on it during a step is not crushed.
    pub const DRIVEN: u32 = 1 << 13;
    /// What the start of a step has to see to.
    pub const DEMANDS: u32 = FORCED | UNSETTLED | TARGETED;

    // Scratch. `step::tick` owns these, and none outlives a step.
    /// Its weight rests on something firm, directly or through other bodies.
    pub const SUPPORTED: u32 = 1 << 16;
    /// It, or something that it touches, has moved, so it may not rest yet.
    pub const RESTLESS: u32 = 1 << 17;
    /// It leans with other dynamic bodies, and its path is not its velocity.
    pub const CONSTRAINED: u32 = 1 << 18;
    /// Its path is forced on it, by a kinematic body or by an overlap, so other paths give way to it.
    pub const SHOVED: u32 = 1 << 19;
    /// It has stalled or reached a limit, and holds still.
    pub const HELD: u32 = 1 << 20;
    /// It has broken.
    pub const GONE: u32 = 1 << 21;
    /// Its position at the start of the step has been noted.
    pub const NOTED: u32 = 1 << 22;
    /// The solver has seen to all that its path can reach, so it needs no first prediction of its own.
    pub const CLEAR: u32 = 1 << 23;
    /// It is at either end of a rope. `step::rigs` clears it.
    pub const ROPED: u32 = 1 << 28;
    /// What the end of a step clears on the bodies that are awake.
    pub const THIS_STEP: u32 = STEERED | SUPPORTED | RESTLESS | CONSTRAINED | SHOVED | HELD | CLEAR;
}

/// The values of [`Hot::outline`] that are not places in a table of shapes or maps.
pub(crate) mod outline {
    pub const RECT: u32 = u32::MAX;
    pub const CIRCLE: u32 = u32::MAX - 1;
    pub const GROUND: u32 = u32::MAX - 2;
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Hot {
    /// During a step, where it would have been at time 0 had it always had its present velocity.
    pub at: DVec2,
    /// During a step, the velocity of its path.
    pub velocity: DVec2,
    /// How far the last step moved it.
    pub moved: Vec2,
    /// Half a rectangle's size, or a circle's radius twice.
    pub half: Vec2,
    pub outline: u32,
    pub layer: u32,
    pub mask: u32,
    pub flags: u32,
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
}

impl Hot {
    /// The outline is right for a rectangle or circle. The caller files any other shape, and sets it.
    pub fn new(body: &Body) -> Self {
        let (half, outline) = match body.shape.form() {
            Form::Circle { radius } => (Vec2::splat(radius), outline::CIRCLE),
            _ => (body.shape.half(), outline::RECT),
        };
        let (kind, velocity) =
            (flag::of(body.kind), if body.kind == Kind::Fixed { DVec2::ZERO } else { body.velocity });
        let is_forced = body.acceleration != Vec2::ZERO || body.drag > 0.0 || body.max_speed.is_some();
        let traits = [
            (body.is_sensor, flag::SENSOR),
            (body.one_way.is_some(), flag::ONE_WAY),
            (is_forced, flag::FORCED),
            (body.turning.surface_speed != 0.0, flag::BELT),
            (body.rules != Rules::NONE, flag::RULED),
            (body.rules.is_picky(), flag::PICKY),
        ];
        let flags = traits.iter().fold(kind, |flags, &(has, bit)| if has { flags | bit } else { flags });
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
    pub fn is(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    /// Whether a contact can change its velocity.
    #[inline(always)]
    pub fn is_free(&self) -> bool {
        self.flags & (flag::DYNAMIC | flag::SENSOR | flag::HELD | flag::GONE) == flag::DYNAMIC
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
        match self.flags & flag::ANY_KIND {
            flag::DYNAMIC => Kind::Dynamic,
            flag::KINEMATIC => Kind::Kinematic,
            _ => Kind::Fixed,
        }
    }

    /// Its tags in the broad phase: solids by their layers, and sensors by the same, 32 bits up.
    pub fn tags(&self) -> u64 {
        u64::from(self.layer) << if self.is(flag::SENSOR) { 32 } else { 0 }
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
            is_sensor: hot.is(flag::SENSOR),
            one_way: hot.is(flag::ONE_WAY).then_some(cold.one_way),
            hits: (cold.hits > 0).then_some(cold.hits),
            user_data: cold.user_data,
            turning,
            rules,
        }
    }
}
