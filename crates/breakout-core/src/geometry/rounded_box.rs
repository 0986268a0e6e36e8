//! The fast paths: any pair of rectangles and circles makes a box with round corners, or a disc.

use glam::DVec2;

use super::obstacle::{Impact, Line, Obstacle, Separation, is_corner};
use crate::math::max;

/// Two circles. It has no seam, so all of it counts as face.
pub(super) struct Disc {
    pub radius: f64,
}

impl Obstacle for Disc {
    #[inline]
    fn radius(&self) -> f64 {
        self.radius
    }

    #[inline]
    fn shadow(&self, _: DVec2) -> (f64, f64) {
        (0.0, 0.0)
    }

    #[inline]
    fn separation(&self, point: DVec2, _: f64) -> Separation {
        let distance = point.length();
        let normal = if distance > 0.0 { point / distance } else { DVec2::X };
        Separation { gap: distance - self.radius, normal, at_corner: false }
    }

    fn faces_at(&self, _: DVec2, _: f64) -> impl Iterator<Item = DVec2> {
        core::iter::empty()
    }

    #[inline]
    fn entry(&self, line: &Line, radius: f64, _: f64) -> Impact {
        let (time, normal) = line.enter_circle(DVec2::ZERO, radius);
        Impact::new(time, normal, false)
    }
}

/// A rectangle and a rectangle or circle.
pub(super) struct RoundedBox {
    pub half: DVec2,
    pub radius: f64,
    /// Whether the first shape is a ray, whose grazes matter.
    pub is_thin: bool,
}

impl RoundedBox {
    /// When a line enters the slab of each axis. `toward` has the signs of its velocity.
    #[inline(always)]
    pub fn slab_times(&self, from: DVec2, velocity: DVec2, toward: DVec2, radius: f64) -> DVec2 {
        let times = (-from * toward - self.half - radius) / velocity.abs();
        // A line along a slab lies inside it, so its time there is minus infinity. `max` settles 0 / 0 so too.
        times.map(|time| max(time, f64::NEG_INFINITY))
    }
}

impl Obstacle for RoundedBox {
    #[inline]
    fn radius(&self) -> f64 {
        self.radius
    }

    #[inline]
    fn shadow(&self, direction: DVec2) -> (f64, f64) {
        let spread = self.half.dot(direction.abs());
        (-spread, spread)
    }

    #[inline(always)]
    fn separation(&self, point: DVec2, tolerance: f64) -> Separation {
        let outside = point.abs() - self.half;
        let (height, beyond, face) = if outside.x > outside.y {
            (outside.x, outside.y, DVec2::new(1f64.copysign(point.x), 0.0))
        } else {
            (outside.y, outside.x, DVec2::new(0.0, 1f64.copysign(point.y)))
        };
        let at_corner = is_corner(beyond, self.radius, tolerance);
        if beyond <= 0.0 || !at_corner {
            return Separation { gap: height - self.radius, normal: face, at_corner };
        }
        let distance = outside.length();
        Separation { gap: distance - self.radius, normal: outside.copysign(point) / distance, at_corner }
    }

    /// So a body that leaves a floor just at a seam does not catch on the next tile's corner.
    #[inline(always)]
    fn is_left_behind(&self, from: DVec2, velocity: DVec2, tolerance: f64) -> bool {
        let is_beside = (from.abs() - self.half).cmpge(DVec2::splat(self.radius - tolerance));
        (is_beside & (from * velocity).cmpge(DVec2::ZERO)).any() & !self.is_thin
    }

    fn faces_at(&self, point: DVec2, slack: f64) -> impl Iterator<Item = DVec2> {
        let normals = [DVec2::NEG_Y, DVec2::Y, DVec2::NEG_X, DVec2::X].into_iter();
        normals.filter(move |normal| (point.dot(*normal) - self.half.dot(normal.abs())).abs() <= slack)
    }

    #[inline(always)]
    fn entry(&self, line: &Line, radius: f64, tolerance: f64) -> Impact {
        let toward = DVec2::ONE.copysign(line.velocity);
        let times = self.slab_times(line.from, line.velocity, toward, radius);
        let time = max(times.x, times.y);
        let point = line.from + line.velocity * time;
        let across = usize::from(times.x > times.y);
        let beyond = (point.abs() - self.half).to_array()[across];
        if radius <= 0.0 || beyond <= 0.0 {
            let normal = [DVec2::NEG_Y, DVec2::NEG_X][across] * toward + 0.0;
            return Impact::new(time, normal, is_corner(beyond, radius, tolerance));
        }
        let (time, normal) = line.enter_circle(self.half.copysign(point), radius);
        Impact::new(time, normal, is_corner(beyond, radius, tolerance))
    }
}
