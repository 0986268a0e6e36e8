//! A shape with its corners and normals worked out, and the closest features of two such, by separating axes.

use glam::DVec2;

use super::placed::PlacedShape;
use crate::math::limits::MAX_CORNERS;
use crate::math::{is_parallel, max, min};

/// A point, a segment or a polygon, grown by a radius. Its face `i` runs from the corner `i` to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Convex {
    pub at: DVec2,
    pub radius: f64,
    count: usize,
    /// From `at`.
    corners: [DVec2; MAX_CORNERS],
    normals: [DVec2; MAX_CORNERS],
}

/// What of two shapes lies closest.
#[derive(Clone, Copy, Debug)]
pub(super) enum Features {
    FaceOfFirst(usize),
    FaceOfSecond(usize),
    /// A corner of each, with this one of the second.
    Corners(usize),
}

/// The normal points from the second shape to the first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Closest {
    pub gap: f64,
    pub normal: DVec2,
    pub features: Features,
}

impl Convex {
    #[inline]
    pub fn new(shape: &PlacedShape<'_>) -> Self {
        let mut convex = Self::default();
        convex.set(shape);
        convex
    }

    /// It works in place, as this is large to copy.
    #[inline]
    pub fn set(&mut self, shape: &PlacedShape<'_>) {
        let mut count = 0;
        shape.each_corner(|corner| {
            // A flat box repeats its corners.
            if count == 0 || (corner != self.corners[count - 1] && corner != self.corners[0]) {
                self.corners[count % MAX_CORNERS] = corner;
                count += 1;
            }
        });
        (self.at, self.radius, self.count) = (shape.at, shape.radius, count);
        for index in 0..self.faces() {
            let side = self.corner(self.next(index)) - self.corner(index);
            self.normals[index % MAX_CORNERS] = DVec2::new(side.y, -side.x) / side.length();
        }
    }

    /// Becomes another, moved and then turned about its position.
    #[inline]
    pub(super) fn set_posed(&mut self, other: &Self, shift: DVec2, turn: DVec2) {
        self.at = other.at + shift;
        for index in 0..min(other.count, MAX_CORNERS) {
            self.corners[index] = turn.rotate(other.corners[index]);
            self.normals[index] = turn.rotate(other.normals[index]);
        }
    }

    #[inline(always)]
    pub(super) fn corners(&self) -> &[DVec2] {
        &self.corners[..min(self.count, MAX_CORNERS)]
    }

    #[inline(always)]
    pub(super) fn corner(&self, index: usize) -> DVec2 {
        self.corners[index % MAX_CORNERS]
    }

    #[inline(always)]
    pub(super) fn normal(&self, face: usize) -> DVec2 {
        self.normals[face % MAX_CORNERS]
    }

    #[inline(always)]
    pub(super) fn faces(&self) -> usize {
        if self.count > 1 { self.count } else { 0 }
    }

    #[inline(always)]
    pub(super) fn next(&self, index: usize) -> usize {
        if index + 1 == self.count { 0 } else { index + 1 }
    }

    /// How far its core reaches from its position in a direction.
    #[inline(always)]
    pub(super) fn support(&self, direction: DVec2) -> f64 {
        self.corners().iter().fold(f64::NEG_INFINITY, |most, corner| max(most, corner.dot(direction)))
    }

    /// The face whose normal is nearest to a direction. For a point it is 0.
    #[inline(always)]
    pub(super) fn face_toward(&self, direction: DVec2) -> usize {
        let mut best = (f64::NEG_INFINITY, 0);
        for face in 0..self.faces() {
            let share = self.normal(face).dot(direction);
            best = if share > best.0 { (share, face) } else { best };
        }
        best.1
    }

    /// How far the other's core lies beyond the face that it lies farthest beyond, and that face.
    #[inline(always)]
    fn separating_face(&self, other: &Self) -> (f64, usize) {
        let (offset, mut best) = (other.at - self.at, (f64::NEG_INFINITY, 0));
        for face in 0..self.faces() {
            let normal = self.normal(face);
            let height = (offset - self.corner(face)).dot(normal) - other.support(-normal);
            best = if height > best.0 { (height, face) } else { best };
        }
        best
    }

    /// The corners of the two that are closest, if the other lies past the end of this face.
    #[inline(always)]
    fn corners_past(&self, face: usize, other: &Self, is_apart: bool) -> Option<[usize; 2]> {
        let (normal, offset) = (self.normal(face), other.at - self.at);
        let (mine, first) = ([face, self.next(face)], other.face_toward(-normal));
        // The other's face runs the opposite way.
        let theirs = [other.next(first), first];
        let [low, high] = mine.map(|index| self.corner(index));
        let [start, end] = theirs.map(|index| other.corner(index) + offset);
        let is_past = |end: DVec2, near: DVec2, far: DVec2, outward: DVec2| {
            (near - end).dot(outward) > 0.0 && (end - near).dot(far - near) <= 0.0
        };
        let along = normal.perp();
        if (start - high).dot(along) > 0.0 && (!is_apart || is_past(high, start, end, along)) {
            return Some([mine[1], theirs[0]]);
        }
        if (end - low).dot(along) < 0.0 && (!is_apart || is_past(low, end, start, -along)) {
            return Some([mine[0], theirs[1]]);
        }
        // A steep face may reach back over this one, and still be closest at its near end.
        match () {
            () if is_apart && (end - start).dot(normal) < 0.0 && is_past(high, end, start, along) => {
                Some([mine[1], theirs[1]])
            }
            () if is_apart && (start - end).dot(normal) < 0.0 && is_past(low, start, end, -along) => {
                Some([mine[0], theirs[0]])
            }
            () => None,
        }
    }

    /// Their closest features. A face of the first counts only if it parts them by `bias` more than any of the second.
    #[inline(always)]
    pub(super) fn closest(&self, second: &Self, bias: f64) -> Closest {
        let ((mine, my_face), (theirs, their_face)) =
            (self.separating_face(second), second.separating_face(self));
        let radius = self.radius + second.radius;
        let (by_face, corners) = if mine > theirs + bias {
            let by_face = Closest {
                gap: mine - radius,
                normal: -self.normal(my_face),
                features: Features::FaceOfFirst(my_face),
            };
            (by_face, self.corners_past(my_face, second, mine >= 0.0))
        } else if second.faces() > 0 {
            let by_face = Closest {
                gap: theirs - radius,
                normal: second.normal(their_face),
                features: Features::FaceOfSecond(their_face),
            };
            (
                by_face,
                second.corners_past(their_face, self, theirs >= 0.0).map(|[theirs, mine]| [mine, theirs]),
            )
        } else {
            (Closest { gap: -radius, normal: DVec2::X, features: Features::Corners(0) }, Some([0; 2]))
        };
        let Some([mine, theirs]) = corners else { return by_face };
        let between = (self.at - second.at) + (self.corner(mine) - second.corner(theirs));
        let distance = between.length();
        // Cores that overlap are parted by a face, unless they are segments in one line.
        if by_face.gap + radius < -1e-9 * distance || is_parallel(between, by_face.normal) {
            return by_face;
        }
        let normal = if distance > 0.0 { between / distance } else { by_face.normal };
        Closest { gap: distance - radius, normal, features: Features::Corners(theirs) }
    }
}
