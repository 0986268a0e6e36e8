//! How a character sees the world: what is in its way, and what counts as floor.
//!
//! Times run from 0 to 1 over the move, during which the platforms go again the way that they went in the
//! last step. Motions are lengths over the whole move.

use core::cell::Cell;

use glam::DVec2;

use super::nearby::Nearby;
use super::settings::Settings;
use crate::body::{Key, flag};
use crate::geometry::{Impact, Meeting, Pair};
use crate::math::tuning::{MOVE_EPSILON, PARALLEL};
use crate::math::{max_norm, min};
use crate::store::{Among, Collider, Store};
use crate::world::Touch;

/// Something that the character has met.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub key: Key,
    /// With the share of the path that was cast.
    pub impact: Impact,
    pub motion: DVec2,
    pub is_floor: bool,
    pub flags: u32,
    /// Where the character was, relative to where the surface ends up.
    met_from: DVec2,
}

pub(super) struct Probe<'a> {
    pub store: &'a Store,
    pub body: Collider<'a>,
    pub nearby: &'a Nearby<'a>,
    pub settings: Settings,
    /// A distance too small to matter.
    pub epsilon: f64,
    rides: bool,
    /// Which dynamic bodies go the way of their last step: any might be the floor, until that is found.
    pub riding: Riding,
    /// What it goes through for now: one-way solids, dynamic bodies that do not carry it, and all that moves.
    pub ignores_one_way: bool,
    pub ignores_loose: bool,
    pub ignores_moving: bool,
    /// Whether a cast has come near a mover. Until then it is surely in none.
    pub is_near_mover: Cell<bool>,
    /// Whether a cast has started inside a fixed solid, as after a teleport, and whether one has ever.
    pub is_in_fixed: Cell<bool>,
    pub was_in_fixed: Cell<bool>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Riding {
    Any,
    Only(Option<Key>),
}

impl<'a> Probe<'a> {
    #[inline(always)]
    pub fn new(
        store: &'a Store,
        body: Collider<'a>,
        nearby: &'a Nearby<'a>,
        settings: Settings,
        rides: bool,
    ) -> Self {
        let epsilon = MOVE_EPSILON * body.shape.tolerance(&body.shape);
        Self {
            store,
            body,
            nearby,
            settings,
            epsilon,
            rides,
            riding: Riding::Any,
            ignores_one_way: false,
            ignores_loose: false,
            ignores_moving: false,
            is_near_mover: Cell::new(false),
            was_in_fixed: Cell::new(false),
            is_in_fixed: Cell::new(false),
        }
    }

    pub fn body_at(&self, at: DVec2) -> Collider<'a> {
        let mut body = self.body;
        body.shape.at = at;
        body
    }

    fn motion_of(&self, other: &Collider<'_>) -> DVec2 {
        let moves = other.hot.is(flag::KINEMATIC)
            || self.riding == Riding::Any
            || self.riding == Riding::Only(Some(other.key));
        if self.rides && moves { other.hot.moved.as_dvec2() } else { DVec2::ZERO }
    }

    fn ignores(&self, other: &Collider<'_>, motion: DVec2) -> bool {
        (self.ignores_one_way && other.hot.is(flag::ONE_WAY))
            || if motion == DVec2::ZERO {
                self.ignores_loose && other.hot.is(flag::DYNAMIC)
            } else {
                self.ignores_moving
            }
    }

    /// Visits what the character would meet along `path` from `at`, between the times `start` and `end`.
    /// `visit` returns the share of the path that still matters.
    #[inline(always)]
    fn each_in_the_way(
        &self,
        at: DVec2,
        path: DVec2,
        times: [f64; 2],
        mut visit: impl FnMut(Surface) -> f64,
    ) {
        let (body, mut limit) = (self.body_at(at), 1.0);
        if body.hot.is(flag::SENSOR) {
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
            (then, closing) = (other.moved(motion * (start - 1.0)), path - motion * (end - start));
        }
        let meeting = Pair::new(&body.shape, &then.shape).sweep(closing, limit);
        if matches!(meeting, Meeting::Miss) || self.ignores(other, motion) {
            return None;
        }
        if matches!(meeting, Meeting::Inside(_))
            && other.hot.flags & (flag::FIXED | flag::ONE_WAY) == flag::FIXED
        {
            self.was_in_fixed.set(true);
            self.is_in_fixed.set(true);
        }
        let impact = self.store.impact_of(body, &then, closing, meeting)?;
        (-closing.dot(impact.normal) > 1e-3 * PARALLEL * max_norm(path)).then(|| Surface {
            key: other.key,
            impact,
            motion,
            is_floor: self.is_floor(&impact),
            flags: other.hot.flags,
            met_from: body.shape.at + closing * impact.time + motion * (1.0 - start),
        })
    }

    /// The first surface in the way. Of those met at once it is a face before a corner, then a floor, then the
    /// one that turns the path least: so no seam is felt.
    pub fn cast(&self, at: DVec2, path: DVec2, times: [f64; 2]) -> Option<Surface> {
        self.cast_preferring(at, path, times, |surface| (surface.impact.at_corner(), !surface.is_floor))
    }

    /// What stops a move of `depth` straight down at `time`. Of those met at once, it is a floor if any is.
    pub fn cast_down(&self, at: DVec2, depth: f64, time: f64) -> Option<Surface> {
        let path = self.settings.up * -depth;
        self.cast_preferring(at, path, [time; 2], |surface| (!surface.is_floor, surface.impact.at_corner()))
    }

    fn cast_preferring(
        &self,
        at: DVec2,
        path: DVec2,
        times: [f64; 2],
        flaws: impl Fn(&Surface) -> (bool, bool),
    ) -> Option<Surface> {
        let mut first: Option<Surface> = None;
        self.each_in_the_way(at, path, times, |surface| {
            if first.is_none_or(|first| (surface.impact.time, surface.key) < (first.impact.time, first.key)) {
                first = Some(surface);
            }
            first.map_or(1.0, |first| first.impact.time)
        });
        let mut best = first?;
        let time = best.impact.time;
        if flaws(&best).0 || best.impact.at_corner() {
            let limit = min(time + self.epsilon / max_norm(path), 1.0);
            let rank = |surface: &Surface| (flaws(surface), -path.dot(surface.impact.normal), surface.key);
            self.each_in_the_way(at, path, times, |surface| {
                best =
                    if surface.impact.time <= limit && rank(&surface) < rank(&best) { surface } else { best };
                limit
            });
        }
        best.impact.time = time;
        Some(best)
    }

    /// A walkable slope, or the edge of a step that a round foot is rolling over.
    fn is_floor(&self, impact: &Impact) -> bool {
        let is_low_edge = impact.at_corner()
            && self.body.shape.radius > 0.0
            && self.height_on_foot(impact) <= self.settings.step_height;
        self.is_walkable(impact) || (is_low_edge && impact.normal.dot(self.settings.up) > PARALLEL)
    }

    pub fn is_walkable(&self, impact: &Impact) -> bool {
        impact.normal.dot(self.settings.up) >= self.settings.level - PARALLEL
    }

    /// How far above its lowest point a round foot is touched.
    pub fn height_on_foot(&self, impact: &Impact) -> f64 {
        self.body.shape.radius * (1.0 - impact.normal.dot(self.settings.up))
    }

    pub fn describe(&self, surface: &Surface) -> Touch {
        let (normal, other) = (surface.impact.normal, self.store.collider(surface.key));
        let point = self.body_at(surface.met_from).shape.contact_point(&other.shape, normal, 0.0);
        Touch { body: self.store.party(surface.key), point: point.as_vec2(), normal: normal.as_vec2() }
    }
}
