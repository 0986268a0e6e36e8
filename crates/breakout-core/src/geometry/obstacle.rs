//! What is true of every pair of shapes, once one is shrunk to a point and the other grown to match.

use glam::DVec2;

use crate::math::tuning::PARALLEL;
use crate::math::{max, min};

/// The Minkowski sum of a pair: the positions of the first, relative to the second, at which they overlap.
pub(super) trait Obstacle {
    fn radius(&self) -> f64;

    /// The least and greatest `point · direction` over the core.
    fn shadow(&self, direction: DVec2) -> (f64, f64);

    fn separation(&self, point: DVec2, tolerance: f64) -> Separation;

    /// Whether a point is beside a face, and does not head for it. It may say no when in doubt.
    fn is_left_behind(&self, _from: DVec2, _velocity: DVec2, _tolerance: f64) -> bool {
        false
    }

    /// The outward normals of the core's faces whose lines pass within `slack` of a point.
    fn faces_at(&self, point: DVec2, slack: f64) -> impl Iterator<Item = DVec2>;

    /// Where a line enters the core grown by `radius`, which may be negative. The line must pass through it.
    fn entry(&self, line: &Line, radius: f64, tolerance: f64) -> Impact;
}

/// The points `from + velocity * time`, for every time.
pub(super) struct Line {
    pub from: DVec2,
    pub velocity: DVec2,
    pub speed: f64,
}

/// How far apart two shapes are. The normal points from the second to the first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    /// Negative if they overlap.
    pub gap: f64,
    pub normal: DVec2,
    /// Whether they meet corner to corner, as they do at a seam, and not on a face.
    pub at_corner: bool,
}

/// When two shapes touch. The normal points from the second to the first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub time: f64,
    pub normal: DVec2,
    pub feature: Feature,
}

/// It fills a word: a `bool` would be followed by padding, whose copies stall the processor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u64)]
pub(crate) enum Feature {
    Face,
    Corner,
}

impl Impact {
    #[inline(always)]
    pub fn new(time: f64, normal: DVec2, at_corner: bool) -> Self {
        Self { time, normal, feature: if at_corner { Feature::Corner } else { Feature::Face } }
    }

    #[inline(always)]
    pub fn at_corner(&self) -> bool {
        self.feature == Feature::Corner
    }
}

/// What becomes of a shape that moves past another.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Meeting {
    Miss,
    /// Its line runs within the tolerance of the other's edge. `inward` is a step sideways that makes it hit.
    Graze {
        inward: DVec2,
    },
    Hit(Impact),
    /// It starts more than the tolerance deep.
    Inside(Separation),
}

impl Line {
    /// Where it enters the circle around `center`. The closest approach is found first, which keeps its
    /// precision at any distance.
    #[inline(always)]
    pub fn enter_circle(&self, center: DVec2, radius: f64) -> (f64, DVec2) {
        let per_speed = 1.0 / self.speed;
        let (from, heading) = (self.from - center, self.velocity * per_speed);
        let aside = heading.perp_dot(from);
        let short = libm::sqrt(max(radius * radius - aside * aside, 0.0));
        let normal = (heading.perp() * aside - heading * short) * (1.0 / max(radius, aside.abs()));
        ((-from.dot(heading) - short) * per_speed, normal)
    }

    /// How far it must move to its left and to its right to clear the obstacle, both times its speed.
    #[inline]
    fn clearances(&self, obstacle: &impl Obstacle) -> (f64, f64) {
        let left = self.velocity.perp();
        let (low, high) = obstacle.shadow(left);
        let (place, radius) = (self.from.dot(left), obstacle.radius() * self.speed);
        (high + radius - place, place - low + radius)
    }
}

/// The first touch while approaching, within the time `horizon`.
///
/// A hit is counted by depth: the line, however far it is drawn, must cut the obstacle by more than the
/// tolerance. So a slow approach is exact, and a path along a row of tiles feels no seam.
#[inline(never)]
pub(super) fn sweep(
    obstacle: impl Obstacle,
    from: DVec2,
    velocity: DVec2,
    horizon: f64,
    tolerance: f64,
) -> Meeting {
    if obstacle.is_left_behind(from, velocity, tolerance) {
        return Meeting::Miss;
    }
    let (obstacle, line) = (&obstacle, Line { from, velocity, speed: velocity.length() });
    let (left, right) = line.clearances(obstacle);
    let (cut, margin) = (min(left, right), tolerance * line.speed);
    if cut < -margin {
        return Meeting::Miss;
    }
    let mut impact = None;
    if cut > 0.0 {
        let entry = obstacle.entry(&line, obstacle.radius(), tolerance);
        if entry.time > horizon {
            return Meeting::Miss;
        }
        impact = (entry.time >= 0.0).then_some(entry);
    }
    if impact.is_none() {
        let start = obstacle.separation(from, tolerance);
        if start.gap < -tolerance {
            return Meeting::Inside(start);
        }
        if start.gap <= tolerance && velocity.dot(start.normal) < 0.0 {
            impact = Some(Impact::new(0.0, start.normal, start.at_corner));
        }
    }
    // A slant into a face counts however short the face is, or a body would sink into a floor tile by tile.
    let slants_into_face =
        |impact: &Impact| !impact.at_corner() && velocity.dot(impact.normal) < -PARALLEL * line.speed;
    match impact {
        Some(impact) if cut > margin && impact.at_corner() && obstacle.radius() <= tolerance => {
            Meeting::Hit(Impact { normal: gentlest_normal(obstacle, &line, &impact, tolerance), ..impact })
        }
        Some(impact) if cut > margin || (cut > 0.0 && slants_into_face(&impact)) => Meeting::Hit(impact),
        _ if cut > margin || line.speed == 0.0 => Meeting::Miss,
        _ => {
            Meeting::Graze { inward: velocity.perp() * (2.0 * tolerance / line.speed).copysign(left - right) }
        }
    }
}

/// A sharp corner has two faces. The one that turns the line less counts: at a seam, that is the surface itself.
#[inline(always)]
fn gentlest_normal(obstacle: &impl Obstacle, line: &Line, impact: &Impact, tolerance: f64) -> DVec2 {
    let closing = |normal: DVec2| -line.velocity.dot(normal);
    let faces = obstacle.faces_at(line.from + line.velocity * impact.time, 2.0 * tolerance);
    let faces = faces.filter(|&normal| closing(normal) > PARALLEL * line.speed);
    faces
        .reduce(|best, next| if closing(next) < closing(best) { next } else { best })
        .unwrap_or(impact.normal)
}

/// The times, past and future, between which the point is more than `depth` inside the obstacle.
pub(super) fn time_inside(
    obstacle: &impl Obstacle,
    from: DVec2,
    velocity: DVec2,
    depth: f64,
) -> Option<(f64, f64)> {
    let line = Line { from, velocity, speed: velocity.length() };
    if line.speed == 0.0 {
        return (obstacle.separation(from, 0.0).gap < -depth).then_some((f64::NEG_INFINITY, f64::INFINITY));
    }
    let (left, right) = line.clearances(obstacle);
    if min(left, right) <= depth * line.speed {
        return None;
    }
    let radius = obstacle.radius() - depth;
    let enters = obstacle.entry(&line, radius, 0.0).time;
    let leaves = -obstacle.entry(&Line { velocity: -velocity, ..line }, radius, 0.0).time;
    // Two shapes with no thickness cross in an instant, which rounding may turn inside out.
    (enters <= leaves || depth == 0.0).then_some((enters, max(enters, leaves)))
}

/// Whether a point that lies `beyond` the end of a face is at its corner. A sharp corner claims the doubtful
/// points, as it has two normals; a round one leaves them to the face, as it has nearly the same.
#[inline]
pub(super) fn is_corner(beyond: f64, radius: f64, tolerance: f64) -> bool {
    if radius > tolerance { beyond > tolerance } else { beyond >= -tolerance }
}
