//! A shape with its corners and normals worked out, and the closest features of two such, by separating axes.

use core::array;
use core::hint::select_unpredictable;

use glam::DVec2;

use super::placed::{PlacedShape, Scale};
use crate::math::limits::MAX_CORNERS;
use crate::math::{is_parallel, max, min};

/// A point, a segment or a polygon, grown by a radius. Its face `i` runs from the corner `i` to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Convex {
    pub at: DVec2,
    pub radius: f64,
    pub scale: Scale,
    count: usize,
    /// From `at`.
    corners: [DVec2; MAX_CORNERS],
    /// The x of each face's normal, and the y.
    normals: [[f64; MAX_CORNERS]; 2],
}

/// So many faces are tested at once.
const BLOCK: usize = 4;

/// What of two shapes lies closest.
#[derive(Clone, Copy, Debug)]
pub(super) enum Features {
    /// A face of one, and the side of the other that lies against it.
    FaceOfFirst([usize; 2]),
    FaceOfSecond([usize; 2]),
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
        (self.at, self.radius, self.scale, self.count) = (shape.at, shape.radius, shape.scale(), count);
        for index in 0..self.faces() {
            let side = self.corner(self.next(index)) - self.corner(index);
            self.set_normal(index, DVec2::new(side.y, -side.x) / side.length());
        }
    }

    /// Becomes another, moved and then turned about its position.
    #[inline]
    pub(super) fn set_posed(&mut self, other: &Self, shift: DVec2, turn: DVec2) {
        self.at = other.at + shift;
        for index in 0..min(other.count, MAX_CORNERS) {
            self.corners[index] = turn.rotate(other.corners[index]);
            self.set_normal(index, turn.rotate(other.normal(index)));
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
        DVec2::new(self.normals[0][face % MAX_CORNERS], self.normals[1][face % MAX_CORNERS])
    }

    #[inline(always)]
    fn set_normal(&mut self, face: usize, normal: DVec2) {
        (self.normals[0][face % MAX_CORNERS], self.normals[1][face % MAX_CORNERS]) = normal.into();
    }

    /// The least share that any of some vectors has of each normal of a block of faces.
    #[inline(always)]
    fn least_shares(&self, first: usize, vectors: &[DVec2]) -> [f64; BLOCK] {
        let mut least = [f64::INFINITY; BLOCK];
        for vector in vectors {
            for (lane, least) in least.iter_mut().enumerate() {
                *least = min(
                    *least,
                    vector.x * self.normals[0][first + lane] + vector.y * self.normals[1][first + lane],
                );
            }
        }
        least
    }

    /// The greatest of some value of its faces, and the first face that has it. `values` gives those of the block that starts at a face.
    #[inline(always)]
    fn greatest(&self, values: impl Fn(usize) -> [f64; BLOCK]) -> (f64, usize) {
        let mut best = (f64::NEG_INFINITY, 0);
        for first in [0, BLOCK] {
            if first < self.faces() {
                let values = values(first);
                for (face, value) in (first..).zip(values) {
                    best = select_unpredictable((value > best.0) & (face < self.count), (value, face), best);
                }
            }
        }
        best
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
        self.greatest(
            #[inline(always)]
            |first| self.least_shares(first, &[direction]),
        )
        .1
    }

    /// How far the other's core lies beyond the face that it lies farthest beyond, and that face.
    #[inline(always)]
    fn separating_face(&self, other: &Self) -> (f64, usize) {
        let offset = other.at - self.at;
        self.greatest(
            #[inline(always)]
            |first| {
                let nearest = self.least_shares(first, other.corners());
                array::from_fn(|lane| {
                    (offset - self.corner(first + lane)).dot(self.normal(first + lane)) + nearest[lane]
                })
            },
        )
    }

    /// The corners of the two that are closest, if the other lies past the end of this face.
    #[inline(always)]
    fn corners_past(&self, [face, first]: [usize; 2], other: &Self, is_apart: bool) -> Option<[usize; 2]> {
        let (normal, offset) = (self.normal(face), other.at - self.at);
        let mine = [face, self.next(face)];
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
        let is_mine = mine > theirs + bias;
        let (owner, other, gap, face) =
            select_unpredictable(is_mine, (self, second, mine, my_face), (second, self, theirs, their_face));
        let (by_face, corners) = if owner.faces() > 0 {
            let (normal, sides) = (owner.normal(face), [face, other.face_toward(-owner.normal(face))]);
            let (normal, features) = select_unpredictable(
                is_mine,
                (-normal, Features::FaceOfFirst(sides)),
                (normal, Features::FaceOfSecond(sides)),
            );
            let corners = owner.corners_past(sides, other, gap >= 0.0);
            (
                Closest { gap: gap - radius, normal, features },
                corners.map(|[own, others]| if is_mine { [own, others] } else { [others, own] }),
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
