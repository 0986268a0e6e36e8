//! The points at which two shapes meet, or are about to.

use glam::DVec2;

use super::convex::{Convex, Features};
use super::obstacle::Separation;
use super::placed::PlacedShape;
use crate::math::tuning::{PARALLEL, SAME_SURFACE};
use crate::math::{max, min};

/// Whose face the normal belongs to, and so turns with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Face {
    OfFirst,
    OfSecond,
    /// Two corners meet.
    #[default]
    Neither,
}

/// The normal points from the second shape to the first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Manifold {
    pub normal: DVec2,
    /// On the second's surface, in order along the normal's perpendicular. If there is only one, it is given twice.
    pub points: [DVec2; 2],
    /// How far the first's surface is from each.
    pub gaps: [f64; 2],
    /// How far the two are apart along the normal. It is less than both gaps where a corner hangs past the end of a face.
    pub clearance: f64,
    pub face: Face,
    /// Whether sharp corners meet, so that only a motion can tell on which face.
    pub is_sharp: bool,
}

impl Manifold {
    /// Where faces of both would do, the second's is taken, unless the first's is better by more than `bias`.
    #[inline]
    pub fn new(first: &Convex, second: &Convex, tolerance: f64, bias: f64) -> Self {
        let closest = first.closest(second, bias);
        match closest.features {
            Features::FaceOfSecond(sides) => Self::on_face(first, second, sides, tolerance),
            Features::FaceOfFirst(sides) => Self::on_face(second, first, sides, tolerance).swapped(),
            Features::Corners(corner) => Self {
                normal: closest.normal,
                points: [second.at + second.corner(corner) + closest.normal * second.radius; 2],
                gaps: [closest.gap; 2],
                clearance: closest.gap,
                face: Face::Neither,
                is_sharp: first.radius + second.radius <= tolerance,
            },
        }
    }

    /// That of two shapes that do not turn, or are circles, for which one point will do.
    #[inline(always)]
    pub fn of_separation(
        first: &PlacedShape<'_>,
        second: &PlacedShape<'_>,
        separation: Separation,
        tolerance: f64,
    ) -> Self {
        let Separation { gap, normal, at_corner } = separation;
        Self {
            normal,
            points: [first.contact_point(second, normal, gap); 2],
            gaps: [gap; 2],
            clearance: gap,
            face: if at_corner { Face::Neither } else { Face::OfSecond },
            is_sharp: at_corner && first.radius + second.radius <= tolerance && gap >= -tolerance,
        }
    }

    /// Clips the side of the first that lies against a face of the second.
    #[inline(always)]
    fn on_face(first: &Convex, second: &Convex, [face, side]: [usize; 2], tolerance: f64) -> Self {
        let (normal, base) = (second.normal(face), second.corner(face));
        let (along, offset) = (normal.perp(), first.at - second.at - base);
        let local = |corner: usize| {
            let point = first.corner(corner) + offset;
            DVec2::new(point.dot(along), point.dot(normal))
        };
        let (start, end, length) =
            (local(first.next(side)), local(side), (second.corner(second.next(face)) - base).dot(along));
        let (low, high) = (max(start.x, 0.0), min(end.x, length));
        let radius = first.radius + second.radius;
        let [one, other] = if high - low > tolerance {
            let slope = (end.y - start.y) / (end.x - start.x);
            [
                DVec2::new(low, start.y + (low - start.x) * slope),
                DVec2::new(high, end.y - (end.x - high) * slope),
            ]
        } else if end.x - start.x > tolerance {
            [if low > 0.0 { start } else { end }; 2]
        } else {
            [if start.y < end.y { start } else { end }; 2]
        };
        let surface = second.at + base + normal * second.radius;
        Self {
            normal,
            points: [surface + along * one.x, surface + along * other.x],
            gaps: [one.y - radius, other.y - radius],
            clearance: min(start.y, end.y) - radius,
            face: Face::OfSecond,
            is_sharp: radius <= tolerance && (high <= tolerance || low >= length - tolerance),
        }
    }

    /// The same with the two shapes the other way round.
    #[inline(always)]
    pub fn swapped(self) -> Self {
        let ([one, other], [near, far]) = (self.points, self.gaps);
        let face = match self.face {
            Face::OfFirst => Face::OfSecond,
            Face::OfSecond => Face::OfFirst,
            Face::Neither => Face::Neither,
        };
        Self {
            normal: -self.normal,
            points: [other + self.normal * far, one + self.normal * near],
            gaps: [far, near],
            face,
            ..self
        }
    }

    /// The place of the point with the least gap.
    #[inline(always)]
    pub fn nearest(&self) -> usize {
        usize::from(self.gaps[1] < self.gaps[0])
    }

    #[inline(always)]
    pub fn gap(&self) -> f64 {
        min(self.gaps[0], self.gaps[1])
    }

    /// Where they touch. Between faces that lie flat, it is the middle of what they share.
    pub fn point(&self, tolerance: f64) -> DVec2 {
        if (self.gaps[0] - self.gaps[1]).abs() <= 2.0 * tolerance {
            self.points[0].midpoint(self.points[1])
        } else {
            self.points[self.nearest()]
        }
    }

    /// The face of a `neighbor` that buries the side or corner of `solid` which this manifold is on, as at a seam between two
    /// tiles. `middle` is that of the first shape.
    pub fn buried_by(
        &self,
        solid: &Convex,
        neighbor: &Convex,
        middle: DVec2,
        tolerance: f64,
    ) -> Option<DVec2> {
        let (normal, offset, height) = (self.normal, solid.at - neighbor.at, solid.support(self.normal));
        let reach = |direction: DVec2| neighbor.support(direction) + neighbor.radius;
        let stands_out = reach(normal) > offset.dot(normal) + height + solid.radius + tolerance;
        if !stands_out && self.face != Face::Neither {
            return None;
        }
        let front = || {
            solid
                .corners()
                .iter()
                .filter(|corner| {
                    corner.dot(normal) >= height - if self.face == Face::Neither { 0.0 } else { tolerance }
                })
                .map(|corner| *corner + offset)
        };
        (0..neighbor.faces()).find_map(|face| {
            let (outward, start, end) =
                (neighbor.normal(face), neighbor.corner(face), neighbor.corner(neighbor.next(face)));
            let above = |point: DVec2| (point - start).dot(outward) - neighbor.radius;
            let top = front().reduce(|top, corner| if above(corner) > above(top) { corner } else { top })?;
            let is_beside = (top - start).dot(outward.perp()) >= -tolerance
                && (top - end).dot(outward.perp()) <= tolerance;
            let is_slanted = outward.perp_dot(normal).abs() > PARALLEL;
            // Just past a seam, a round body's normal leans too little for the neighbor to stand out.
            let far_end = if outward.perp_dot(normal) > 0.0 { end } else { start };
            let leans_over = outward.dot(normal) > SAME_SURFACE
                && (far_end - top).dot(outward.perp()).abs() > 2.0 * tolerance;
            (is_slanted
                && (stands_out || leans_over)
                && is_beside
                && above(middle - neighbor.at) > 0.0
                && above(top + normal * solid.radius) <= tolerance)
                .then_some(outward)
        })
    }

    /// The manifold on that face of the second which is nearest to `outward`, if the first lies over it.
    pub fn over_face(first: &Convex, second: &Convex, outward: DVec2, tolerance: f64) -> Option<Self> {
        let face = second.face_toward(outward);
        let manifold = (second.faces() > 0).then(|| {
            Self::on_face(first, second, [face, first.face_toward(-second.normal(face))], tolerance)
        })?;
        let places = [face, second.next(face)]
            .map(|corner| (second.at + second.corner(corner)).dot(manifold.normal.perp()));
        let place = manifold.points[0].dot(manifold.normal.perp());
        (place >= places[0] - tolerance && place <= places[1] + tolerance)
            .then_some(Self { is_sharp: false, ..manifold })
    }
}
