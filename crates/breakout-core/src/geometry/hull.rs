//! The general case: any pair of shapes makes a convex polygon with round corners.

use glam::DVec2;

use super::obstacle::{Impact, Line, Obstacle, Separation, is_corner};
use super::placed::PlacedShape;
use crate::math::limits::MAX_CORNERS;
use crate::math::tuning::{MIN_THICKNESS, ROUNDING};
use crate::math::{max, max_norm, min};

/// A side of the core. The core lies to its left, where +x turns toward +y.
#[derive(Clone, Copy, Default)]
struct Side {
    start: DVec2,
    heading: DVec2,
    length: f64,
}

impl Side {
    #[inline]
    fn new(start: DVec2, span: DVec2) -> Self {
        let length = span.length();
        Self { start, heading: span / length, length }
    }

    fn normal(&self) -> DVec2 {
        DVec2::new(self.heading.y, -self.heading.x)
    }

    fn height(&self, point: DVec2) -> f64 {
        (point - self.start).dot(self.normal())
    }

    /// How far a point lies past the nearer end. It is negative alongside.
    fn beyond(&self, point: DVec2) -> f64 {
        let along = (point - self.start).dot(self.heading);
        max(-along, along - self.length)
    }
}

/// The core has no sides if it is a point, which is then the first side's start, and two if it is a segment.
pub(super) struct Hull {
    sides: [Side; 2 * MAX_CORNERS],
    count: usize,
    radius: f64,
    /// Whether the first shape is a ray, whose grazes matter.
    is_thin: bool,
}

/// A walk round a core, from its lowest and then leftmost corner, so that its sides come in the order of their angles.
struct Ring {
    corners: [DVec2; MAX_CORNERS],
    count: usize,
    /// The corner that it has reached, the place of the next, and how many sides are still to walk.
    corner: DVec2,
    next: usize,
    sides: usize,
}

impl Ring {
    #[inline(always)]
    fn new(shape: &PlacedShape<'_>, sign: f64) -> Self {
        let mut ring = Self {
            corners: [DVec2::ZERO; MAX_CORNERS],
            count: 0,
            corner: DVec2::INFINITY,
            next: 0,
            sides: 0,
        };
        shape.each_corner(|corner| {
            let corner = corner * sign;
            // A flat box repeats its corners.
            if ring.count == 0 || (corner != ring.corners[ring.count - 1] && corner != ring.corners[0]) {
                ring.corners[ring.count] = corner;
                ring.count += 1;
                if (corner.y, corner.x) < (ring.corner.y, ring.corner.x) {
                    (ring.corner, ring.next) = (corner, ring.count);
                }
            }
        });
        ring.next = if ring.next == ring.count { 0 } else { ring.next };
        ring.sides = if ring.count == 1 { 0 } else { ring.count };
        ring
    }

    #[inline(always)]
    fn side(&self) -> Option<DVec2> {
        (self.sides > 0).then(|| self.corners[self.next] - self.corner)
    }

    #[inline(always)]
    fn advance(&mut self) {
        (self.corner, self.sides) = (self.corners[self.next], self.sides - 1);
        self.next = if self.next + 1 == self.count { 0 } else { self.next + 1 };
    }
}

/// Whether each of two sides comes next in the order of angles from +x. Parallel sides both do.
fn next_sides(first: DVec2, second: DVec2) -> (bool, bool) {
    let is_late = |side: DVec2| side.y < 0.0 || (side.y == 0.0 && side.x < 0.0);
    let turn = first.perp_dot(second);
    if is_late(first) != is_late(second) {
        (is_late(second), is_late(first))
    } else if turn.abs() <= ROUNDING * max_norm(first) * max_norm(second) && first.dot(second) > 0.0 {
        (true, true)
    } else {
        (turn > 0.0, turn <= 0.0)
    }
}

impl Hull {
    /// Walks round both cores at once, always taking the side with the smaller angle.
    pub fn new(first: &PlacedShape<'_>, second: &PlacedShape<'_>) -> Self {
        let (mut mine, mut theirs) = (Ring::new(first, -1.0), Ring::new(second, 1.0));
        let radius = sealed_radius(first, second);
        let mut hull =
            Self { sides: Default::default(), count: 0, radius, is_thin: first.thickness < MIN_THICKNESS };
        hull.sides[0].start = mine.corner + theirs.corner;
        loop {
            let (side, takes_mine, takes_theirs) = match (mine.side(), theirs.side()) {
                (None, None) => return hull,
                (Some(side), None) => (side, true, false),
                (None, Some(side)) => (side, false, true),
                (Some(my_side), Some(their_side)) => match next_sides(my_side, their_side) {
                    (true, true) => (my_side + their_side, true, true),
                    (true, false) => (my_side, true, false),
                    (false, _) => (their_side, false, true),
                },
            };
            hull.sides[hull.count] = Side::new(mine.corner + theirs.corner, side);
            hull.count += 1;
            if takes_mine {
                mine.advance();
            }
            if takes_theirs {
                theirs.advance();
            }
        }
    }

    fn sides(&self) -> &[Side] {
        &self.sides[..self.count]
    }

    fn corners(&self) -> impl Iterator<Item = DVec2> {
        self.sides[..max(self.count, 1)].iter().map(|side| side.start)
    }

    /// The outward normals of the core's sides.
    pub fn normals(&self) -> impl Iterator<Item = DVec2> {
        self.sides().iter().map(Side::normal)
    }

    /// Where the line crosses each side that faces it, with the side moved out by `radius`.
    fn crossings(&self, line: &Line, radius: f64) -> impl Iterator<Item = (f64, &Side)> {
        self.sides().iter().filter_map(move |side| {
            let closing = -line.velocity.dot(side.normal());
            (closing > 0.0).then(|| ((side.height(line.from) - radius) / closing, side))
        })
    }
}

/// The separation of a circle from a core of two or more points. It is found in the core's own frame, with no hull.
pub(super) fn circle_separation(
    circle: &PlacedShape<'_>,
    solid: &PlacedShape<'_>,
    tolerance: f64,
) -> Separation {
    let point = DVec2::new(solid.turn.x, -solid.turn.y).rotate(circle.at - solid.at);
    let corners = || solid.points.iter().map(|corner| corner.as_dvec2());
    let mut start = solid.points[solid.points.len() - 1].as_dvec2();
    let sides = corners().filter_map(|end| {
        let start = core::mem::replace(&mut start, end);
        (start != end).then(|| Side::new(start, end - start))
    });
    let found = separation(sides, corners(), sealed_radius(circle, solid), point, tolerance);
    Separation { normal: solid.turn.rotate(found.normal), ..found }
}

fn sealed_radius(first: &PlacedShape<'_>, second: &PlacedShape<'_>) -> f64 {
    first.radius + second.radius + first.seal_against(second) + second.seal_against(first)
}

/// The separation of a point from the core with these sides and corners, grown by `radius`.
#[inline(always)]
fn separation(
    sides: impl Iterator<Item = Side>,
    corners: impl Iterator<Item = DVec2>,
    radius: f64,
    point: DVec2,
    tolerance: f64,
) -> Separation {
    let mut count = 0;
    let heights = sides.inspect(|_| count += 1).map(|side| (side.height(point), side));
    if let Some((height, side)) = heights.reduce(|best, next| if next.0 > best.0 { next } else { best }) {
        let beyond = side.beyond(point);
        let at_corner = is_corner(beyond, radius, tolerance);
        if beyond <= 0.0 || !at_corner || (height <= 0.0 && count > 2) {
            return Separation { gap: height - radius, normal: side.normal(), at_corner };
        }
    }
    let nearer = |best: DVec2, next: DVec2| {
        if next.length_squared() < best.length_squared() { next } else { best }
    };
    let away = corners.map(|corner| point - corner).fold(DVec2::INFINITY, nearer);
    let distance = away.length();
    let normal = if distance > 0.0 { away / distance } else { DVec2::X };
    Separation { gap: distance - radius, normal, at_corner: true }
}

impl Obstacle for Hull {
    fn radius(&self) -> f64 {
        self.radius
    }

    fn shadow(&self, direction: DVec2) -> (f64, f64) {
        let places = self.corners().map(|corner| corner.dot(direction));
        places.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), place| {
            (min(low, place), max(high, place))
        })
    }

    fn separation(&self, point: DVec2, tolerance: f64) -> Separation {
        separation(self.sides().iter().copied(), self.corners(), self.radius, point, tolerance)
    }

    /// So a corner that has just passed the end of a slope does not catch on it.
    fn is_left_behind(&self, from: DVec2, velocity: DVec2, tolerance: f64) -> bool {
        let is_left =
            |side: &Side| side.height(from) >= self.radius - tolerance && velocity.dot(side.normal()) >= 0.0;
        !self.is_thin && self.sides().iter().any(is_left)
    }

    fn faces_at(&self, point: DVec2, slack: f64) -> impl Iterator<Item = DVec2> {
        self.sides().iter().filter(move |side| side.height(point).abs() <= slack).map(Side::normal)
    }

    fn entry(&self, line: &Line, radius: f64, tolerance: f64) -> Impact {
        let beyond = |time: f64, side: &Side| side.beyond(line.from + line.velocity * time);
        let on_side = |(time, side): (f64, &Side)| {
            let at_corner = is_corner(beyond(time, side), radius, tolerance);
            Impact::new(time, side.normal(), at_corner)
        };
        let never = Impact::new(f64::INFINITY, DVec2::X, true);
        if radius <= 0.0 {
            let last =
                self.crossings(line, radius).reduce(|last, next| if next.0 > last.0 { next } else { last });
            return last.map_or(never, on_side);
        }
        // The round corners overlap the sides' ends, so no line slips between the two.
        let faces =
            self.crossings(line, radius).filter(|&(time, side)| beyond(time, side) <= 0.0).map(on_side);
        let is_near =
            |corner: &DVec2| line.velocity.perp_dot(line.from - *corner).abs() <= radius * line.speed;
        let corners = self.corners().filter(is_near).map(|corner| {
            let (time, normal) = line.enter_circle(corner, radius);
            Impact::new(time, normal, true)
        });
        faces.chain(corners).fold(never, |first, next| if next.time < first.time { next } else { first })
    }
}
