//! Which surfaces are floors to a character, and which one-way solids let it through.

use glam::{DVec2, Vec2};

use super::probe::{Probe, Surface};
use crate::bodies::{Among, Collider};
use crate::body::{Flags, Key};
use crate::geometry::{Impact, Pair, PlacedShape};
use crate::math::tuning::{ALLOWANCE, MOVE_EPSILON, PARALLEL, TOUCHING_DEPTH};
use crate::math::{max, max_norm};

impl Probe<'_> {
    /// Says whether a surface is floor, unless it is one-way and lets the character pass.
    #[inline(always)]
    pub fn judge(&self, mut surface: Surface, solid: &Collider<'_>) -> Option<Surface> {
        surface.is_floor = self.is_walkable(&surface.impact);
        if solid.is_one_way() && self.passes(&surface, solid) {
            return None;
        }
        surface.is_floor =
            surface.is_floor || (self.settings.step_height > 0.0 && self.is_edge_of_step(&surface, solid));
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

    /// How far a walker must rise out of the one-way floors that turn, into which it may have dipped. They would let it through.
    #[inline(never)]
    pub fn dip_at(&self, at: DVec2) -> f64 {
        let (body, mut rise) = (self.body_at(at), 0.0);
        self.bodies.near(&body.shape.bounds(), Among::solids(body.hot.mask).only_moving(), |other| {
            if other.is_one_way()
                && other.hot.is(Flags::TURNING)
                && body.meets(&other)
                && self.heeds(&other)
                && self.faces_up(&other)
            {
                let inside = Pair::new(&body.shape, &other.shape).separation();
                if self.is_walkable(&inside.into()) && -inside.gap <= ALLOWANCE * body.shape.min_extent() {
                    rise = max(rise, -inside.gap / inside.normal.dot(self.settings.up));
                }
            }
        });
        rise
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

    #[inline(always)]
    pub fn is_walkable(&self, impact: &Impact) -> bool {
        impact.normal.dot(self.settings.up) >= self.settings.level - PARALLEL
    }

    /// Whether a round or bevelled foot is going over the edge of a step: one within its step height of its sole, or of walkable ground.
    #[inline(never)]
    fn is_edge_of_step(&self, surface: &Surface, solid: &Collider<'_>) -> bool {
        let (up, most, radius) =
            (self.settings.up, f64::from(self.settings.step_height), self.body.shape.radius);
        let rise = surface.impact.normal.dot(up);
        let is_round = radius > 0.0 && surface.impact.at_corner();
        let is_bevelled =
            || !self.body.shape.points.is_empty() && solid.shape.is_pointed(surface.impact.normal);
        if rise <= PARALLEL || !(is_round || is_bevelled()) {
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
        let sole = || self.body.shape.support(-up) + self.body.shape.at.dot(up);
        let height = if is_round { radius * (1.0 - rise) } else { self.offset_of(surface).dot(up) + sole() };
        height <= most || is_above_ground()
    }
}
