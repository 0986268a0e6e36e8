//! A shape in its place, in the precision that the geometry works in.

use glam::{DVec2, Vec2, Vec4, Vec4Swizzles};

use crate::math::tuning::{
    MARGIN, MIN_THICKNESS, NEEDLE_EXTENT, PARALLEL, SHORT_PATH, TOUCH, TOUCH_OF_THICKNESS,
};
use crate::math::{Aabb, max, max_norm, min, twice};
use crate::shape::Shape;

/// A convex core grown by a radius. With no `points`, the core is the box of half size `half`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlacedShape<'a> {
    pub at: DVec2,
    pub half: DVec2,
    pub radius: f64,
    pub thickness: f64,
    pub points: &'a [Vec2],
    /// The cosine and sine of the angle by which the points are turned.
    pub turn: DVec2,
}

/// What a shape's touching distances follow from.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scale {
    magnitude: f64,
    thickness: f64,
}

impl Scale {
    #[inline(always)]
    pub fn tolerance(self, other: Self) -> f64 {
        let tolerance = TOUCH * (self.magnitude + other.magnitude);
        if tolerance <= TOUCH_OF_THICKNESS * min(self.thickness, other.thickness) {
            return tolerance;
        }
        let cap = |thickness: f64| {
            if thickness < MIN_THICKNESS { tolerance } else { TOUCH_OF_THICKNESS * thickness }
        };
        min(tolerance, min(cap(self.thickness), cap(other.thickness)))
    }
}

impl<'a> PlacedShape<'a> {
    #[inline]
    pub fn new(shape: &'a Shape, at: DVec2) -> Self {
        let (radius, thickness) = (f64::from(shape.radius()), f64::from(shape.thickness()));
        Self { at, half: shape.half().as_dvec2(), radius, thickness, points: shape.core(), turn: DVec2::X }
    }

    #[inline(always)]
    pub fn rect(at: DVec2, half: DVec2) -> Self {
        Self { at, half, radius: 0.0, thickness: min(half.x, half.y), points: &[], turn: DVec2::X }
    }

    /// A circle that stands in for a dynamic body's middle. It is padded as the body is, or it would touch a
    /// segment from both sides and thread its joints.
    pub fn probe(at: DVec2, radius: f64) -> Self {
        Self { radius, thickness: radius, ..Self::rect(at, DVec2::ZERO) }.padded()
    }

    #[inline]
    pub fn moved(self, by: DVec2) -> Self {
        Self { at: self.at + by, ..self }
    }

    /// The same, with its points turned further. Its `half` then holds them at any angle.
    #[inline]
    pub fn turned(self, by: DVec2) -> Self {
        let half = if self.turn == DVec2::X && by != DVec2::X && !self.points.is_empty() {
            DVec2::splat(self.half.length())
        } else {
            self.half
        };
        Self { half, turn: by.rotate(self.turn), ..self }
    }

    /// Its points, from its position.
    #[inline]
    pub fn corners(&self) -> impl Iterator<Item = DVec2> + Clone + use<'a> {
        let turn = self.turn;
        self.points.iter().map(move |point| turn.rotate(point.as_dvec2()))
    }

    /// Gives `visit` each corner of its core, from its position, whatever its form.
    #[inline(always)]
    pub fn each_corner(&self, mut visit: impl FnMut(DVec2)) {
        match self.points {
            [] if self.half == DVec2::ZERO => visit(DVec2::ZERO),
            [] => self.box_corners().into_iter().for_each(visit),
            _ => self.corners().for_each(visit),
        }
    }

    /// How far its core reaches from its position.
    #[inline]
    pub fn reach(&self) -> f64 {
        let square = self.points.iter().map(|point| point.as_dvec2().length_squared()).reduce(max);
        libm::sqrt(square.unwrap_or(self.half.length_squared()))
    }

    /// The same, grown if it is thinner than a solid mover may be.
    pub fn padded(self) -> Self {
        let thickness = max(self.thickness, MIN_THICKNESS);
        Self { radius: self.radius + (thickness - self.thickness), thickness, ..self }
    }

    #[inline]
    pub fn is_circle(&self) -> bool {
        self.points.is_empty() && self.half == DVec2::ZERO
    }

    #[inline]
    pub fn is_rect(&self) -> bool {
        self.points.is_empty() && self.radius == 0.0
    }

    /// The greatest coordinate that went into placing its surface.
    #[inline(always)]
    pub fn magnitude(&self) -> f64 {
        max_norm(self.at) + max(self.half.x, self.half.y) + self.radius
    }

    /// The gap or overlap within which the two count as touching.
    #[inline(always)]
    pub fn tolerance(&self, other: &Self) -> f64 {
        self.scale().tolerance(other.scale())
    }

    #[inline(always)]
    pub fn scale(&self) -> Scale {
        Scale { magnitude: self.magnitude(), thickness: self.thickness }
    }

    /// Whether a disc lies clear of it, beyond the line of one of its sides. It is quick, where a turned shape's bounds are loose.
    #[inline]
    pub fn has_side_before(&self, center: DVec2, radius: f64) -> bool {
        let Some(last) = self.points.last() else { return false };
        let (center, mut start) =
            (DVec2::new(self.turn.x, -self.turn.y).rotate(center - self.at), last.as_dvec2());
        let reach = radius + self.radius + 2.0 * TOUCH * (self.magnitude() + max_norm(center) + radius);
        self.points.iter().fold(false, |any, end| {
            let (side, offset) = (end.as_dvec2() - start, center - start);
            let height = offset.perp_dot(side);
            start = end.as_dvec2();
            any | (height * height.abs() > reach * reach * side.length_squared())
        })
    }

    /// The radius that a segment gains against a padded body. Segments that are joined in `f32` leave a gap as wide
    /// as their rounding, which such a body could otherwise thread.
    pub fn seal_against(&self, other: &Self) -> f64 {
        if self.thickness < MIN_THICKNESS && other.thickness == MIN_THICKNESS {
            TOUCH * self.magnitude()
        } else {
            0.0
        }
    }

    /// The length that the solver's distances are shares of: its thickness, but more for a needle.
    #[inline(always)]
    pub fn min_extent(&self) -> f64 {
        let half_length = match self.points {
            [] => max_norm(self.half),
            [first, rest @ ..] => {
                let farthest = rest.iter().map(|point| point.distance_squared(*first)).fold(0.0, max);
                0.5 * f64::from(libm::sqrtf(farthest))
            }
        };
        max(self.thickness, NEEDLE_EXTENT * half_length)
    }

    /// A point well inside it.
    pub fn middle(&self) -> DVec2 {
        let sum: DVec2 = self.corners().sum();
        self.at + sum / max(self.points.len(), 1) as f64
    }

    /// The middle and half size of its bounds.
    #[inline]
    pub fn extent(&self) -> (DVec2, DVec2) {
        if self.points.is_empty() {
            return (self.at, self.half + self.radius);
        }
        let widen = |(low, high): (DVec2, DVec2), point: DVec2| {
            (
                DVec2::new(min(low.x, point.x), min(low.y, point.y)),
                DVec2::new(max(high.x, point.x), max(high.y, point.y)),
            )
        };
        let nothing = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        let (low, high) = if self.turn == DVec2::X {
            self.points.iter().map(|point| point.as_dvec2()).fold(nothing, widen)
        } else {
            self.corners().fold(nothing, widen)
        };
        (self.at + (low + high) * 0.5, (high - low) * 0.5 + self.radius)
    }

    /// A box that holds it all the way along `path`. The boxes of two shapes that touch always meet.
    #[inline(always)]
    pub fn swept_bounds(&self, path: DVec2) -> Aabb {
        let (middle, half) = self.extent();
        let margin = 2.0 * TOUCH * (self.magnitude() + max_norm(path));
        let (middle, half) = (middle + path * 0.5, half + path.abs() * 0.5 + margin);
        Aabb { min: (middle - half).as_vec2(), max: (middle + half).as_vec2() }
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.swept_bounds(DVec2::ZERO)
    }

    /// A box that meets all that it may be in lasting contact with.
    #[inline]
    pub fn speculative_bounds(&self) -> Aabb {
        self.bounds().grown((2.0 * MARGIN * self.min_extent()) as f32)
    }

    #[inline]
    pub fn is_short(&self, path: DVec2) -> bool {
        is_short(path, max(self.half.x, self.half.y) + self.radius)
    }

    /// Its bounds with no margin, for callers.
    pub fn tight_bounds(&self) -> Aabb {
        let (middle, half) = self.extent();
        Aabb { min: (middle - half).as_vec2(), max: (middle + half).as_vec2() }
    }

    /// The corners of a box core, turning from +x toward +y.
    pub fn box_corners(&self) -> [DVec2; 4] {
        let DVec2 { x, y } = self.half;
        [DVec2::new(-x, -y), DVec2::new(x, -y), DVec2::new(x, y), DVec2::new(-x, y)]
    }

    /// The point of `other`'s surface that is nearest to this, given the `normal` from `other` to this and
    /// the `gap` along it. Where two faces meet, it is the middle of what they share.
    #[inline(always)]
    pub fn contact_point(&self, other: &Self, normal: DVec2, gap: f64) -> DVec2 {
        if self.is_circle() {
            return self.rim_against(normal, gap);
        }
        if other.is_circle() {
            return other.at + normal * other.radius;
        }
        if self.points.is_empty() && other.points.is_empty() && self.radius + other.radius == 0.0 {
            let (mine, theirs) =
                ([self.at - self.half, self.at + self.half], [other.at - other.half, other.at + other.half]);
            let middle =
                |axis: usize| max(mine[0][axis], theirs[0][axis]) + min(mine[1][axis], theirs[1][axis]);
            let on_face = other.at + other.half.copysign(normal);
            let shared = DVec2::new(middle(0), middle(1)) * 0.5;
            return shared + normal * (on_face - shared).dot(normal);
        }
        self.general_contact_point(*other, normal)
    }

    /// The [contact point](Self::contact_point) of a circle, which is the same whatever the other shape is.
    #[inline(always)]
    pub fn rim_against(&self, normal: DVec2, gap: f64) -> DVec2 {
        self.at - normal * (self.radius + gap)
    }

    #[inline(never)]
    fn general_contact_point(self, other: Self, normal: DVec2) -> DVec2 {
        let [one, other] = self.contact_span(&other, normal);
        (one + other) * 0.5
    }

    /// The two ends of the stretch of `other`'s surface that this faces. They are one point unless two faces meet.
    #[inline]
    pub fn contact_span(&self, other: &Self, normal: DVec2) -> [DVec2; 2] {
        let along = normal.perp();
        let shift = (self.at - other.at).dot(along);
        let (mine, theirs) = (self.front(-normal, along), other.front(normal, along));
        let (low, high) = (max(mine.low + shift, theirs.low), min(mine.high + shift, theirs.high));
        let face = other.at + normal * (theirs.height + other.radius);
        [face + along * low, face + along * high]
    }

    /// How far it reaches along a unit `direction`, from the origin.
    pub fn support(&self, direction: DVec2) -> f64 {
        self.at.dot(direction) + self.front(direction, direction.perp()).height + self.radius
    }

    /// Whether it ends in a corner or a curve in that direction, and not in a face.
    pub fn is_pointed(&self, direction: DVec2) -> bool {
        let front = self.front(direction, direction.perp());
        front.low == front.high
    }

    /// How far `point` lies beside the face that has this `normal`, measured along `across`.
    #[inline]
    pub fn distance_beside(&self, point: DVec2, normal: DVec2, across: DVec2) -> f64 {
        let (front, place) =
            (self.front(normal, across), (point - self.at - normal * self.radius).dot(across));
        max(max(front.low - place, place - front.high), 0.0)
    }

    /// The face or corner of the core that lies farthest in `direction`.
    #[inline]
    fn front(&self, direction: DVec2, along: DVec2) -> Front {
        if self.points.is_empty() {
            let side =
                |share: f64, half: f64| if share.abs() <= PARALLEL { 0.0 } else { half.copysign(share) };
            let middle = DVec2::new(side(direction.x, self.half.x), side(direction.y, self.half.y));
            let (place, spread) = (middle.dot(along), (self.half - middle.abs()).dot(along.abs()));
            return Front { height: middle.dot(direction), low: place - spread, high: place + spread };
        }
        let points = || self.corners();
        let height = points().map(|point| point.dot(direction)).fold(f64::NEG_INFINITY, max);
        let level = height - TOUCH * max_norm(self.half);
        let places = points().filter(|point| point.dot(direction) >= level).map(|point| point.dot(along));
        let nothing = Front { height, low: f64::INFINITY, high: f64::NEG_INFINITY };
        places.fold(nothing, |front, place| Front {
            height,
            low: min(front.low, place),
            high: max(front.high, place),
        })
    }
}

/// Whether a path is short enough to search as one box, which is quicker than a walk, for a shape that reaches `size`
/// from its position.
#[inline(always)]
pub(crate) fn is_short(path: DVec2, size: f64) -> bool {
    max_norm(path) <= SHORT_PATH * size
}

/// As [`PlacedShape::swept_bounds`], for a shape that reaches `half` either way from its position. It is worked out in
/// `f32`, four sides at once, and its margin covers that rounding too.
#[inline(always)]
pub(crate) fn swept_box(from: DVec2, to: DVec2, half: Vec2) -> Aabb {
    // With the least sides negated, the same operations serve all four.
    let outward = Vec4::new(-1.0, -1.0, 1.0, 1.0);

    let sides = (twice(from.as_vec2()) * outward).max(twice(to.as_vec2()) * outward) + twice(half);
    // It is at least the shape's magnitude. One share is for the touch, and one for three roundings.
    let widest = sides.max(sides.zwxy()) + twice(half).yxwz();
    let sides = (sides + widest.max(widest.yxwz()) * (2.0 * TOUCH) as f32) * outward;
    Aabb { min: sides.xy(), max: sides.zw() }
}

/// How far a face lies from its shape's position, and the stretch that it covers sideways.
struct Front {
    height: f64,
    low: f64,
    high: f64,
}
