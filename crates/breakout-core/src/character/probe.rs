//! How a character sees the world: what is in its way, and what counts as floor.
//!
//! Times run from 0 to 1 over the move, during which the platforms go again the way that they went in the
//! last step. Motions are lengths over the whole move. Other characters stand still.

use core::cell::Cell;

use glam::{DVec2, Vec2};

use super::nearby::Nearby;
use super::order::{Cause, Order};
use crate::body::{Key, flag};
use crate::geometry::{Impact, Meeting, Pair, PlacedShape};
use crate::math::tuning::{MOVE_EPSILON, PARALLEL, TOUCH, TOUCHING_DEPTH};
use crate::math::{max, max_norm, min};
use crate::store::{Among, CharacterSettings, CharacterState, Collider, Rider, Store};
use crate::world::Touch;

/// Something that the character has met.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub key: Key,
    /// With the share of the path that was cast.
    pub impact: Impact,
    pub motion: DVec2,
    pub is_floor: bool,
    /// Where the character was, relative to where the surface ends up.
    pub met_from: DVec2,
}

pub(super) struct Probe<'a> {
    pub store: &'a Store,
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

/// Which slot is its floor. Any might be, until that is found.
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
        store: &'a Store,
        body: Collider<'a>,
        nearby: &'a Nearby<'a>,
        order: &'a Order<'a>,
        state: &'a CharacterState,
    ) -> Self {
        Self {
            store,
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

    /// Whether a solid that it meets counts in this move.
    pub fn heeds(&self, other: &Collider<'_>) -> bool {
        self.order.filter.admits(self.store, other)
            && self.company.iter().all(|rider| rider.slot != other.key.slot)
    }

    pub fn is_pushed_by(&self, other: &Collider<'_>) -> bool {
        other.hot.is(flag::FIXED) || other.traits.layer & self.settings.options.pushed_by != 0
    }

    /// A crate that is knocked or squeezed away, by more than the character's width in one step, slips from under it.
    pub fn is_carried_by(&self, other: &Collider<'_>) -> bool {
        let jerk = || {
            self.level(other.hot.moved.as_dvec2() - self.state.velocity.as_dvec2() * self.order.dt).length()
        };
        other.traits.layer & self.settings.carriers() != 0
            && !(other.hot.is(flag::DYNAMIC) && jerk() > 2.0 * self.body.shape.girth() + self.stride())
    }

    /// How far it means to walk.
    fn stride(&self) -> f64 {
        if let Cause::Walk { own, .. } = self.order.cause { self.level(own).length() } else { 0.0 }
    }

    /// A platform's last move is kept in `f32`. Unless each ride makes up for that rounding, it adds up.
    pub fn take_seat(&mut self) {
        let floor = self.state.floor.and_then(|key| self.store.find(key));
        let Some(floor) = floor.filter(|floor| floor.hot.moved != Vec2::ZERO) else { return };
        let moved = floor.hot.moved.as_dvec2();
        let seat = Pair::new(&self.body.shape, &floor.shape.moved(-moved)).separation();
        let slack = max(self.epsilon, self.body.shape.tolerance(&floor.shape)) + TOUCH * max_norm(moved);
        if seat.gap.abs() <= slack && seat.normal.dot(self.settings.up) > PARALLEL {
            self.seat = Some((floor.key.slot, moved - seat.normal * seat.gap));
        }
    }

    /// How a mover moves during this move. A dynamic body has got inside the character only if something firm pressed it.
    pub fn motion_of(&self, other: &Collider<'_>) -> DVec2 {
        if !self.order.rides || other.hot.is(flag::DRIVEN) || other.hot.moved == Vec2::ZERO {
            return DVec2::ZERO;
        }
        let carries = [Riding::Any, Riding::Only(Some(other.key.slot))].contains(&self.riding)
            && self.is_carried_by(other);
        let pushes = || {
            self.is_pushed_by(other) && (other.hot.is(flag::KINEMATIC) || self.body.stuck_in(other).is_some())
        };
        match self.seat {
            _ if !(carries || pushes()) => DVec2::ZERO,
            Some((slot, motion)) if slot == other.key.slot => motion,
            _ => other.hot.moved.as_dvec2(),
        }
    }

    /// The motion that it has from a floor or a platform, whether or not this move is the one that rides it.
    pub fn pace_of(&self, key: Key) -> DVec2 {
        let floor = self.store.collider(key);
        match self.store.characters.get(key.slot) {
            _ if !self.is_carried_by(&floor) => DVec2::ZERO,
            Some(character) => character.velocity.as_dvec2() * self.order.dt,
            None => floor.hot.moved.as_dvec2(),
        }
    }

    /// Visits what the character would meet along `path` from `at`, between the times `start` and `end`.
    /// `visit` returns the share of the path that still matters.
    #[inline(always)]
    pub fn each_in_the_way(
        &self,
        at: DVec2,
        path: DVec2,
        times: [f64; 2],
        mut visit: impl FnMut(Surface) -> f64,
    ) {
        let (body, mut limit) = (self.body_at(at), 1.0);
        if body.is_sensor() {
            return;
        }
        let Some(solids) = self.nearby.within(body.shape.swept_bounds(path)) else {
            return self.search_the_way(at, path, times, &mut visit);
        };
        for other in solids {
            if let Some(surface) = self.surface_met(&body, other, path, times, limit) {
                limit = visit(surface);
            }
        }
    }

    #[inline(never)]
    fn search_the_way(&self, at: DVec2, path: DVec2, times: [f64; 2], visit: &mut dyn FnMut(Surface) -> f64) {
        let (body, mut limit) = (self.body_at(at), 1.0);
        self.store.along(&body.shape, path, Among::solids(body.hot.mask), |other| {
            if body.meets(&other)
                && self.order.filter.admits(self.store, &other)
                && let Some(surface) = self.surface_met(&body, &other, path, times, limit)
            {
                limit = visit(surface);
            }
            limit
        });
    }

    /// How `other` stops the character within the share `limit` of its path.
    #[inline(always)]
    fn surface_met(
        &self,
        body: &Collider<'_>,
        other: &Collider<'_>,
        path: DVec2,
        [start, end]: [f64; 2],
        limit: f64,
    ) -> Option<Surface> {
        let (mut motion, mut then, mut closing) = (DVec2::ZERO, *other, path);
        if other.hot.is(flag::MOVER) {
            self.is_near_mover.set(true);
            motion = self.motion_of(other);
            if !self.heeds(other) || (self.ignores_moving && motion != DVec2::ZERO) {
                return None;
            }
            (then, closing) = (other.moved(motion * (start - 1.0)), path - motion * (end - start));
        }
        let meeting = Pair::new(&body.shape, &then.shape).sweep(closing, limit);
        match meeting {
            Meeting::Miss => return None,
            Meeting::Inside(_) if !self.is_pushed_by(other) => return None,
            Meeting::Inside(_) if other.hot.is(flag::FIXED) && !other.is_one_way() => {
                self.was_in_fixed.set(true);
                self.is_in_fixed.set(true);
            }
            _ => {}
        }
        let impact = self.store.impact_of(body, &then, closing, meeting)?;
        let met_from = body.shape.at + closing * impact.time + motion * (1.0 - start);
        let mut surface =
            Surface { key: other.key, impact, motion, is_floor: self.is_walkable(&impact), met_from };
        if -closing.dot(impact.normal) <= 1e-3 * PARALLEL * max_norm(path)
            || (other.is_one_way() && self.passes(&surface, other))
        {
            return None;
        }
        surface.is_floor = surface.is_floor || (impact.at_corner() && self.is_edge_of_step(&surface));
        Some(surface)
    }

    /// Whether it goes through a one-way solid that would stop any other body.
    #[inline(never)]
    fn passes(&self, surface: &Surface, solid: &Collider<'_>) -> bool {
        let is_dropped_through = |(key, normal): (Key, Vec2)| {
            let (floor, normal) = (self.store.find(key), normal.as_dvec2());
            let slack = MOVE_EPSILON * self.body.shape.tolerance(&solid.shape);
            floor.is_some_and(|floor| {
                (floor.shape.support(normal) - solid.shape.support(normal)).abs() <= slack
            })
        };
        let is_no_floor = || {
            !surface.is_floor
                || (solid.shape.is_pointed(surface.impact.normal)
                    && (self.is_rising || self.is_buried_tip(surface, solid)))
        };
        self.ignores_one_way
            || self.dropping.is_some_and(is_dropped_through)
            || (self.faces_up(solid) && is_no_floor())
    }

    fn faces_up(&self, solid: &Collider<'_>) -> bool {
        let direction = self.store.cold_of(solid.key).one_way.as_dvec2();
        direction.dot(self.settings.up) > PARALLEL * max_norm(direction)
    }

    /// Whether the tip of a one-way solid joins another, which the character is part of the way through.
    fn is_buried_tip(&self, surface: &Surface, solid: &Collider<'_>) -> bool {
        let (body, mut is_buried) = (self.body_at(surface.met_from), false);
        let tip = PlacedShape::rect(self.point_of(surface), DVec2::ZERO);
        let slack = MOVE_EPSILON * body.shape.tolerance(&solid.shape);
        self.store.near(&tip.bounds().grown(slack as f32), Among::solids(body.hot.mask), |other| {
            let pair = Pair::new(&body.shape, &other.shape);
            is_buried |= body.meets(&other)
                && self.faces_up(&other)
                && pair.separation().gap < -TOUCHING_DEPTH * pair.tolerance()
                && Pair::new(&tip, &other.shape).separation().gap <= slack;
        });
        is_buried
    }

    /// The first surface in the way. Of those met at once it is a face before a corner, then a floor, then the
    /// one that turns the path least: so no seam is felt.
    pub fn cast(&self, at: DVec2, path: DVec2, times: [f64; 2]) -> Option<Surface> {
        self.best_of_first(at, path, times, |surface| {
            (surface.impact.at_corner(), !surface.is_floor, -path.dot(surface.impact.normal))
        })
    }

    /// What stops a move of `depth` straight down at `time`. Of those met at once, it is the floor under its middle.
    pub fn cast_down(&self, at: DVec2, depth: f64, time: f64) -> Option<Surface> {
        self.best_of_first(at, self.settings.up * -depth, [time; 2], |surface| {
            let (body, solid) = (self.body_at(surface.met_from), self.store.collider(surface.key));
            (
                !surface.is_floor,
                surface.impact.at_corner(),
                self.distance_from_middle(&body, &solid, surface.impact.normal),
            )
        })
    }

    fn distance_from_middle(&self, body: &Collider<'_>, floor: &Collider<'_>, normal: DVec2) -> f64 {
        let middle = body.shape.middle();
        floor.shape.distance_beside(middle, normal, self.settings.up.perp())
    }

    /// Of the surfaces that are met first, within `epsilon`, the one with the least rank.
    #[inline(always)]
    fn best_of_first(
        &self,
        at: DVec2,
        path: DVec2,
        times: [f64; 2],
        rank: impl Fn(&Surface) -> (bool, bool, f64),
    ) -> Option<Surface> {
        let at_once = self.epsilon / max(max_norm(path), self.epsilon);
        let (mut first, mut time, mut next_time) = (None::<Surface>, f64::INFINITY, f64::INFINITY);
        self.each_in_the_way(at, path, times, |surface| {
            next_time = min(next_time, max(time, surface.impact.time));
            if surface.impact.time < time {
                (first, time) = (Some(surface), surface.impact.time);
            }
            min(time + at_once, 1.0)
        });
        let mut best = first?;
        if next_time <= time + at_once {
            let (limit, mut least) = (min(time + at_once, 1.0), (rank(&best), best.key));
            self.each_in_the_way(at, path, times, |surface| {
                if surface.impact.time <= limit && (rank(&surface), surface.key) < least {
                    (best, least) = (surface, (rank(&surface), surface.key));
                }
                limit
            });
        }
        best.impact.time = time;
        Some(best)
    }

    #[inline(always)]
    pub fn is_walkable(&self, impact: &Impact) -> bool {
        impact.normal.dot(self.settings.up) >= self.settings.level - PARALLEL
    }

    /// Whether a round foot is rolling over the edge of a step: one within its step height of its sole, or of walkable ground.
    #[inline(never)]
    fn is_edge_of_step(&self, surface: &Surface) -> bool {
        let (up, most, radius) =
            (self.settings.up, f64::from(self.settings.step_height), self.body.shape.radius);
        let rise = surface.impact.normal.dot(up);
        if radius == 0.0 || most == 0.0 || rise <= PARALLEL {
            return false;
        }
        let is_above_ground = || {
            let aside = self.level(surface.impact.normal).normalize_or_zero() * (MOVE_EPSILON * self.epsilon);
            let plumb = Collider {
                shape: PlacedShape::rect(self.point_of(surface) + aside, DVec2::ZERO),
                ..self.body
            };
            let depth = most + 2.0 * MOVE_EPSILON * self.epsilon * (1.0 + self.settings.fall);
            let ground =
                self.store.first_blocker(&plumb, up * -depth, Among::solids(self.body.hot.mask), |it| {
                    self.heeds(it)
                });
            ground.is_some_and(|(impact, key)| key != surface.key && self.is_walkable(&impact))
        };
        radius * (1.0 - rise) <= most || is_above_ground()
    }

    /// Where a surface was met, on it as it ends up.
    pub fn point_of(&self, surface: &Surface) -> DVec2 {
        let other = self.store.collider(surface.key);
        self.body_at(surface.met_from).shape.contact_point(&other.shape, surface.impact.normal, 0.0)
    }

    /// Where a surface was met, from the character's position.
    pub fn offset_of(&self, surface: &Surface) -> DVec2 {
        self.point_of(surface) - surface.met_from
    }

    pub fn describe(&self, surface: &Surface) -> Touch {
        let (point, normal) = (self.point_of(surface).as_vec2(), surface.impact.normal.as_vec2());
        Touch { body: self.store.party(surface.key), point, normal }
    }
}
