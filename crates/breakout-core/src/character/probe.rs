//! How a character sees the world: what is in its way, and what counts as floor.
//!
//! Times run from 0 to 1 over the move, during which the platforms go again the way that they went in the
//! last step. Motions are lengths over the whole move. Other characters stand still.

use core::cell::Cell;

use glam::{DVec2, Vec2};

use super::nearby::Nearby;
use super::order::{Cause, Order};
use crate::bodies::{Among, Bodies, Collider};
use crate::body::{Flags, Key};
use crate::character_table::{CharacterSettings, CharacterState, Characters, Rider};
use crate::contact::Passes;
use crate::geometry::{Impact, Meeting, Pair, PlacedShape, Swing};
use crate::math::tuning::{MOVE_EPSILON, PARALLEL, TOUCH, TOUCHING_DEPTH};
use crate::math::{max, max_norm, min};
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

    /// Whether a solid that it meets counts in this move.
    pub fn heeds(&self, other: &Collider<'_>) -> bool {
        let is_waived = other.hot.is(Flags::DYNAMIC)
            && self.scene.passes.is_waived(self.bodies, other.key.slot, self.body.key);
        !is_waived
            && self.order.filter.admits(self.bodies, other)
            && self.company.iter().all(|rider| rider.slot != self.bodies.root(other.key.slot))
    }

    pub fn is_pushed_by(&self, other: &Collider<'_>) -> bool {
        other.hot.is(Flags::FIXED) || other.traits.layer & self.settings.options.pushed_by != 0
    }

    /// A crate that is knocked or squeezed away, by more than the character's width in one step, slips from under it.
    pub fn is_carried_by(&self, other: &Collider<'_>) -> bool {
        let jerk = || {
            self.level(other.hot.moved.as_dvec2() - self.state.velocity.as_dvec2() * self.order.dt).length()
        };
        other.traits.layer & self.settings.carriers() != 0
            && !(other.hot.is(Flags::DYNAMIC) && jerk() > 2.0 * self.body.shape.min_extent() + self.stride())
    }

    /// How far it means to walk.
    fn stride(&self) -> f64 {
        if let Cause::Walk { own, .. } = self.order.cause { self.level(own).length() } else { 0.0 }
    }

    /// A platform's last move is kept in `f32`. Unless each ride makes up for that rounding, it adds up.
    pub fn take_seat(&mut self) {
        let floor = self.state.floor.and_then(|key| self.bodies.find(key));
        let Some(floor) = floor.filter(|floor| self.replays(floor)) else { return };
        let moved = self.bodies.last_path(floor.key.slot);
        let seat = Pair::new(&self.body.shape, &self.place(floor, 0.0).shape).separation();
        let slack = max(self.epsilon, MOVE_EPSILON * self.body.shape.tolerance(&floor.shape))
            + TOUCH * max_norm(moved);
        if seat.gap.abs() <= slack && seat.normal.dot(self.settings.up) > PARALLEL {
            self.seat = Some((floor.key.slot, moved - seat.normal * seat.gap));
        }
    }

    /// Whether a mover goes again the way that it went. A dynamic body has got inside the character only if something firm
    /// pressed it there.
    pub fn replays(&self, other: &Collider<'_>) -> bool {
        if !self.order.rides
            || self.bodies.is_character(other.key.slot)
            || (other.hot.moved == Vec2::ZERO && !other.hot.is_only(Flags::TURNING, Flags::RESTING))
        {
            return false;
        }
        let is_floor =
            [Riding::Any, Riding::Only(Some(self.bodies.root(other.key.slot)))].contains(&self.riding);
        (is_floor && self.is_carried_by(other))
            || (self.is_pushed_by(other)
                && (other.hot.is(Flags::KINEMATIC) || self.body.stuck_in(other).is_some()))
    }

    /// How a mover moves during this move, apart from any turn.
    pub fn motion_of(&self, other: &Collider<'_>) -> DVec2 {
        match self.seat {
            _ if !self.replays(other) => DVec2::ZERO,
            Some((slot, motion)) if slot == other.key.slot => motion,
            _ => self.bodies.last_path(other.key.slot),
        }
    }

    fn swing_of(&self, other: &Collider<'_>) -> Option<Swing> {
        (other.hot.is(Flags::TURNING) && self.replays(other)).then(|| self.bodies.last_swing(other.key.slot))
    }

    /// The motion that it has from a platform that it is on at `point`, whether or not this move is the one that rides it.
    pub fn pace_of(&self, key: Key, point: DVec2) -> DVec2 {
        let floor = self.bodies.collider(key);
        match self.scene.characters.states.get(self.bodies.root(floor.key.slot)) {
            _ if !self.is_carried_by(&floor) => DVec2::ZERO,
            Some(character) => character.velocity.as_dvec2() * self.order.dt,
            None if floor.hot.is(Flags::TURNING) => {
                self.bodies.last_path(key.slot)
                    - self.bodies.last_swing(key.slot).travel(point - floor.shape.at, 0.0, -1.0)
            }
            None => floor.hot.moved.as_dvec2(),
        }
    }

    /// The same for a floor, with what a belt adds.
    pub fn pace_on(&self, floor: &Surface) -> DVec2 {
        let is_turning = self.bodies.hot_of(floor.key).is(Flags::TURNING);
        self.pace_of(floor.key, if is_turning { self.point_of(floor) } else { DVec2::ZERO })
            + self.belt_of(floor)
    }

    /// How far a belt takes it in its own move.
    pub fn belt_of(&self, floor: &Surface) -> DVec2 {
        let speed = self.bodies.belt(floor.key);
        let runs = speed != 0.0
            && matches!(self.order.cause, Cause::Walk { .. })
            && self.is_carried_by(&self.bodies.collider(floor.key));
        if runs { floor.impact.normal.perp() * (speed * self.order.dt) } else { DVec2::ZERO }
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
        let mut limit = 1.0;
        for body in self.bodies.solids_of(self.body_at(at)) {
            self.bodies.along(&body.shape, path, Among::solids(body.hot.mask), |other| {
                if body.meets(&other)
                    && self.order.filter.admits(self.bodies, &other)
                    && let Some(surface) = self.surface_met(&body, &other, path, times, limit)
                {
                    limit = visit(surface);
                }
                limit
            });
        }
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
        if other.hot.is(Flags::MOVER) {
            self.is_near_mover.set(true);
            motion = self.motion_of(other);
            if !self.heeds(other) || (self.ignores_moving && self.replays(other)) {
                return None;
            }
            if let Some(swing) = self.swing_of(other) {
                return self.turning_surface_met(body, other, &swing, path, [start, end], limit);
            }
            (then, closing) = (other.moved(motion * (start - 1.0)), path - motion * (end - start));
        }
        let meeting = Pair::new(&body.shape, &then.shape).sweep(closing, limit);
        match meeting {
            Meeting::Miss => return None,
            Meeting::Inside(_) if !self.is_pushed_by(other) => return None,
            Meeting::Inside(_) if other.hot.is(Flags::FIXED) && !other.is_one_way() => {
                self.was_in_fixed.set(true);
                self.is_in_fixed.set(true);
            }
            _ => {}
        }
        let impact = self.bodies.impact_of(body, &then, closing, meeting)?;
        let (met_at, time) = (body.shape.at + path * impact.time, start + (end - start) * impact.time);
        let surface =
            Surface { key: other.key, impact, motion, is_floor: false, part: body.key.slot, met_at, time };
        (-closing.dot(impact.normal) > 1e-3 * PARALLEL * max_norm(path))
            .then(|| self.judge(surface, other))?
    }

    /// The same for a platform that turns. Its motion is that of the point that is met, with the push that keeps the character
    /// on its curve for one straight leg.
    #[inline(never)]
    fn turning_surface_met(
        &self,
        body: &Collider<'_>,
        other: &Collider<'_>,
        swing: &Swing,
        path: DVec2,
        [start, end]: [f64; 2],
        limit: f64,
    ) -> Option<Surface> {
        let (straight, span) = (self.motion_of(other), end - start);
        let unturned = |time: f64| other.shape.moved(straight * (time - 1.0));
        let velocity = if span > 0.0 { path / span - straight } else { DVec2::ZERO };
        let (meeting, closing) = if span > 0.0 {
            let meeting = swing.sweep(&body.shape, velocity, &unturned(start), start - 1.0, span);
            let in_shares = |impact: Impact| Meeting::Hit(Impact { time: impact.time / span, ..impact });
            let placed = self.place(*other, start).shape;
            match meeting {
                Meeting::Hit(impact) if impact.time / span <= limit => (in_shares(impact), path),
                Meeting::Inside(inside) => (
                    meeting,
                    velocity - swing.surface_velocity(&body.shape, &placed, inside.normal, start - 1.0),
                ),
                _ => return None,
            }
        } else {
            (Pair::new(&body.shape, &self.place(*other, start).shape).sweep(path, limit), path)
        };
        let impact = match meeting {
            Meeting::Hit(impact) if impact.normal == DVec2::ZERO => impact,
            _ => self.bodies.impact_of(body, other, closing, meeting)?,
        };
        let (met_at, time) = (body.shape.at + path * impact.time, start + span * impact.time);
        let mut surface = Surface {
            key: other.key,
            impact,
            motion: straight,
            is_floor: false,
            part: body.key.slot,
            met_at,
            time,
        };
        if impact.normal == DVec2::ZERO {
            return Some(surface);
        }
        let ([part, solid], normal, left) = (self.meeting(&surface), impact.normal, 1.0 - time);
        let now = swing.surface_velocity(&part.shape, &solid.shape, normal, time - 1.0);
        // A round foot goes with the middle of its curve, or it would creep.
        let offset =
            part.shape.contact_point(&solid.shape, normal, 0.0) + normal * part.shape.radius - solid.shape.at;
        let chord = if left > PARALLEL { swing.travel(offset, time - 1.0, 0.0) / left } else { now };
        let sliding = if span > 0.0 { velocity } else { chord };
        let lift = swing.lift(
            &part.shape,
            sliding + normal * (now - sliding).dot(normal),
            &unturned(time),
            [time - 1.0, left, 1.0],
        );
        surface.motion += chord + normal * ((now - chord).dot(normal) + lift);
        self.judge(surface, other)
    }

    /// Says whether a surface is floor, unless it is one-way and lets the character pass.
    #[inline(always)]
    fn judge(&self, mut surface: Surface, solid: &Collider<'_>) -> Option<Surface> {
        surface.is_floor = self.is_walkable(&surface.impact);
        if solid.is_one_way() && self.passes(&surface, solid) {
            return None;
        }
        surface.is_floor = surface.is_floor || (surface.impact.at_corner() && self.is_edge_of_step(&surface));
        Some(surface)
    }

    /// Whether it goes through a one-way solid that would stop any other body.
    #[inline(never)]
    fn passes(&self, surface: &Surface, solid: &Collider<'_>) -> bool {
        let is_dropped_through = |(key, normal): (Key, Vec2)| {
            let (floor, normal) = (self.bodies.find(key), normal.as_dvec2());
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
        let direction = self.bodies.facing(solid);
        direction.dot(self.settings.up) > PARALLEL * max_norm(direction)
    }

    /// Whether the tip of a one-way solid joins another, which the character is part of the way through.
    fn is_buried_tip(&self, surface: &Surface, solid: &Collider<'_>) -> bool {
        let (body, mut is_buried) =
            (self.meeting(surface)[0].moved(surface.motion * (1.0 - surface.time)), false);
        let tip = PlacedShape::rect(self.point_of(surface), DVec2::ZERO);
        let slack = MOVE_EPSILON * body.shape.tolerance(&solid.shape);
        self.bodies.near(&tip.bounds().grown(slack as f32), Among::solids(body.hot.mask), |other| {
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
            let [body, solid] = self.meeting(surface);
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
            let (limit, mut least) = (min(time + at_once, 1.0), (rank(&best), best.key, best.part));
            self.each_in_the_way(at, path, times, |surface| {
                if surface.impact.time <= limit && (rank(&surface), surface.key, surface.part) < least {
                    (best, least) = (surface, (rank(&surface), surface.key, surface.part));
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
                self.bodies.first_blocker(&plumb, up * -depth, Among::solids(self.body.hot.mask), |it| {
                    self.heeds(it)
                });
            ground.is_some_and(|(impact, key)| key != surface.key && self.is_walkable(&impact))
        };
        radius * (1.0 - rise) <= most || is_above_ground()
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
