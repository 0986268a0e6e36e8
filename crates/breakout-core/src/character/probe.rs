//! How a character sees the world: which solids count, and where they are.
//!
//! Times run from 0 to 1 over the move, during which the platforms go again the way that they went in the
//! last step. Motions are lengths over the whole move. Other characters stand still.

use core::cell::Cell;

use glam::{DVec2, Vec2};

use super::nearby::Nearby;
use super::order::Order;
use crate::bodies::{Bodies, Collider};
use crate::body::{Flags, Key};
use crate::character_table::{CharacterSettings, CharacterState, Characters, Rider};
use crate::contact::{Contacts, Passes};
use crate::geometry::Impact;
use crate::math::max;
use crate::math::tuning::{MOVE_EPSILON, PARALLEL};
use crate::world::Touch;

/// Something that the character has met.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub key: Key,
    /// With the share of the path that was cast.
    pub impact: Impact,
    pub motion: DVec2,
    pub is_floor: bool,
    /// Which of the character's solids met it, where that was, and when.
    pub part: u32,
    pub met_at: DVec2,
    pub time: f64,
}

/// The tables that a move is planned from.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub bodies: &'a Bodies,
    pub contacts: &'a Contacts,
    pub passes: &'a Passes,
    pub characters: &'a Characters,
}

pub(super) struct Probe<'a> {
    pub bodies: &'a Bodies,
    pub scene: Scene<'a>,
    pub body: Collider<'a>,
    pub nearby: &'a Nearby<'a>,
    pub order: &'a Order<'a>,
    pub state: &'a CharacterState,
    pub settings: &'a CharacterSettings,
    /// The characters that move with this one, and so are not in its way.
    pub company: &'a [Rider],
    /// A distance too small to matter.
    pub epsilon: f64,
    pub riding: Riding,
    /// The slot of its last floor, with a motion that starts just under its feet.
    pub seat: Option<(u32, DVec2)>,
    /// The one-way floor that it drops through, with that floor's normal.
    pub dropping: Option<(Key, Vec2)>,
    pub is_rising: bool,
    /// What it goes through for now: one-way solids, and all that moves.
    pub ignores_one_way: bool,
    pub ignores_moving: bool,
    /// Whether a cast has come near a mover. Until then it is surely in none.
    pub is_near_mover: Cell<bool>,
    /// Whether a cast has started inside a fixed solid, as after a teleport, and whether one has ever.
    pub is_in_fixed: Cell<bool>,
    pub was_in_fixed: Cell<bool>,
}

/// Which family is its floor. Any might be, until that is found.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Riding {
    Any,
    Only(Option<u32>),
}

/// Rounding alone must not move a character that stands still.
#[inline(always)]
pub(super) fn is_real_drop(drop: f64, epsilon: f64) -> bool {
    drop > epsilon * 1e-3
}

impl<'a> Probe<'a> {
    #[inline(always)]
    pub fn new(
        scene: Scene<'a>,
        body: Collider<'a>,
        nearby: &'a Nearby<'a>,
        order: &'a Order<'a>,
        state: &'a CharacterState,
    ) -> Self {
        Self {
            bodies: scene.bodies,
            scene,
            body,
            nearby,
            order,
            state,
            settings: &state.settings,
            company: &[],
            epsilon: MOVE_EPSILON * body.shape.tolerance(&body.shape),
            riding: Riding::Any,
            seat: None,
            dropping: None,
            is_rising: false,
            ignores_one_way: false,
            ignores_moving: false,
            is_near_mover: Cell::new(false),
            was_in_fixed: Cell::new(false),
            is_in_fixed: Cell::new(false),
        }
    }

    #[inline(always)]
    pub fn body_at(&self, at: DVec2) -> Collider<'a> {
        let mut body = self.body;
        body.shape.at = at;
        body
    }

    /// The character's solid that met a surface, and the surface's, as they were then.
    pub fn meeting(&self, surface: &Surface) -> [Collider<'a>; 2] {
        let (mut part, solid) = (self.bodies.body(surface.part), self.bodies.collider(surface.key));
        part.shape.at = surface.met_at;
        [part, self.place(solid, surface.time)]
    }

    /// Where a solid is at a time of the move.
    pub fn place<'b>(&self, solid: Collider<'b>, time: f64) -> Collider<'b> {
        if !solid.hot.is(Flags::MOVER) {
            return solid;
        }
        let then = solid.moved(self.motion_of(&solid) * (time - 1.0));
        self.swing_of(&solid)
            .map_or(then, |swing| Collider { shape: swing.place(then.shape, time - 1.0), ..then })
    }

    #[inline(always)]
    pub fn level(&self, vector: DVec2) -> DVec2 {
        vector - self.settings.up * vector.dot(self.settings.up)
    }

    /// How far down it looks for a floor, after it has `walked` so, and `climbed` a slope by so much.
    #[inline(always)]
    pub fn snap_depth(&self, walked: DVec2, climbed: f64) -> f64 {
        self.epsilon
            + (self.settings.snap_after(self.level(walked).length()) + max(climbed, 0.0)) * (1.0 + PARALLEL)
    }

    #[inline(always)]
    pub fn sees(&self, other: &Collider<'_>) -> bool {
        self.order.sight.admits(self.bodies, self.scene.characters, other)
    }

    /// Whether a solid that it meets counts in this move.
    pub fn heeds(&self, other: &Collider<'_>) -> bool {
        let is_waived = other.hot.is(Flags::DYNAMIC)
            && self.scene.passes.is_waived(self.bodies, other.key.slot, self.body.key);
        !is_waived
            && self.sees(other)
            && self.company.iter().all(|rider| rider.slot != self.bodies.root(other.key.slot))
    }

    pub fn is_pushed_by(&self, other: &Collider<'_>) -> bool {
        other.hot.is(Flags::FIXED) || other.traits.layer & self.settings.options.pushed_by != 0
    }

    /// Where a surface was met, from the position of the solid that met it.
    fn reach_to(&self, surface: &Surface) -> DVec2 {
        let [part, solid] = self.meeting(surface);
        part.shape.contact_point(&solid.shape, surface.impact.normal, 0.0) - surface.met_at
    }

    /// The same from the character's position.
    pub fn offset_of(&self, surface: &Surface) -> DVec2 {
        self.reach_to(surface) + self.bodies.frame(surface.part).arm
    }

    /// Where a surface was met, on it as it ends up.
    pub fn point_of(&self, surface: &Surface) -> DVec2 {
        let [part, solid] = self.meeting(surface);
        part.shape.contact_point(&solid.shape, surface.impact.normal, 0.0)
            + surface.motion * (1.0 - surface.time)
    }

    pub fn describe(&self, surface: &Surface) -> Touch {
        let (point, normal) = (self.point_of(surface), surface.impact.normal.as_vec2());
        Touch {
            body: self.bodies.party_at(&self.bodies.collider(surface.key), point),
            point: point.as_vec2(),
            normal,
        }
    }
}
