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

/// A core's corners, from its lowest and then leftmost, so that its sides come in the order of their angles.
struct Ring {
    corners: [DVec2; MAX_CORNERS],
    sides: usize,
}

impl Ring {
    fn new(shape: &PlacedShape<'_>, sign: f64) -> Self {
        let mut ring = Self { corners: [DVec2::ZERO; MAX_CORNERS], sides: 0 };
        shape.each_corner(|corner| {
            if !ring.corners[..ring.sides].contains(&(corner * sign)) {
                ring.corners[ring.sides] = corner * sign;
                ring.sides += 1;
            }
        });
        let corners = &mut ring.corners[..ring.sides];
        let is_lower = |a: DVec2, b: DVec2| (a.y, a.x) < (b.y, b.x);
        let lowest = (1..corners.len())
            .fold(0, |best, at| if is_lower(corners[at], corners[best]) { at } else { best });
        corners.rotate_left(lowest);
        ring.sides = if ring.sides == 1 { 0 } else { ring.sides };
        ring
    }

    fn corner(&self, index: usize) -> DVec2 {
        self.corners[if index < self.sides { index } else { 0 }]
    }

    fn side(&self, index: usize) -> Option<DVec2> {
        (index < self.sides).then(|| self.corner(index + 1) - self.corners[index])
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
        let (mine, theirs) = (Ring::new(first, -1.0), Ring::new(second, 1.0));
        let radius = first.radius + second.radius + first.seal_against(second) + second.seal_against(first);
        let mut hull =
            Self { sides: Default::default(), count: 0, radius, is_thin: first.thickness < MIN_THICKNESS };
        hull.sides[0].start = mine.corner(0) + theirs.corner(0);
        let (mut my_index, mut their_index) = (0, 0);
        loop {
            let (side, takes_mine, takes_theirs) = match (mine.side(my_index), theirs.side(their_index)) {
                (None, None) => return hull,
                (Some(side), None) => (side, true, false),
                (None, Some(side)) => (side, false, true),
                (Some(my_side), Some(their_side)) => match next_sides(my_side, their_side) {
                    (true, true) => (my_side + their_side, true, true),
                    (true, false) => (my_side, true, false),
                    (false, _) => (their_side, false, true),
                },
            };
            let (start, length) = (mine.corner(my_index) + theirs.corner(their_index), side.length());
            hull.sides[hull.count] = Side { start, heading: side / length, length };
            hull.count += 1;
            my_index += usize::from(takes_mine);
            their_index += usize::from(takes_theirs);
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
        let heights = self.sides().iter().map(|side| (side.height(point), side));
        if let Some((height, side)) = heights.reduce(|best, next| if next.0 > best.0 { next } else { best }) {
            let beyond = side.beyond(point);
            let at_corner = is_corner(beyond, self.radius, tolerance);
            if beyond <= 0.0 || !at_corner || (height <= 0.0 && self.count > 2) {
                return Separation { gap: height - self.radius, normal: side.normal(), at_corner };
            }
        }
        let nearer = |best: DVec2, next: DVec2| {
            if next.length_squared() < best.length_squared() { next } else { best }
        };
        let away = self.corners().map(|corner| point - corner).fold(DVec2::INFINITY, nearer);
        let distance = away.length();
        let normal = if distance > 0.0 { away / distance } else { DVec2::X };
        Separation { gap: distance - self.radius, normal, at_corner: true }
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
