//! What is drawn in an editor, and what it becomes once it is placed.

use std::f64::consts::TAU;

use breakout_core::{Ground, Shape, Vec2};
use glam::{DAffine2, DMat2, DVec2};

use crate::mend::fill_even_odd;

/// How far the polygon that stands for a curve may stray from it, in the editor's pixels.
const CURVE_ERROR: f64 = 0.25;
const MAX_CURVE_CORNERS: f64 = 256.0;
/// Two lengths this near to each other, as a share, were meant to be equal.
const SAME: f64 = 1e-6;

/// Those with a size fill the box from the origin to it.
#[derive(Clone, Debug)]
pub(crate) enum Figure {
    Point,
    /// It has a box, but no outline.
    Text(DVec2),
    Rect(DVec2),
    Ellipse(DVec2),
    Capsule(DVec2),
    Polygon(Vec<DVec2>),
    Polyline(Vec<DVec2>),
}

/// A figure in the world's units and axes.
pub(crate) enum Outline {
    Convex(Shape),
    Closed(Vec<Vec2>),
    Open(Vec<Vec2>),
}

#[derive(Clone)]
pub(crate) enum Solid {
    Convex(Shape),
    Ground(Ground),
}

/// What became of a figure that had a fault.
pub(crate) type Note = Option<String>;

/// A turn by degrees, clockwise on the screen. Quarter turns are exact, and all are the same on every platform.
pub(crate) fn turn(degrees: f64) -> DAffine2 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    let x = if degrees % 90.0 == 0.0 { DVec2::new(cos, sin).map(libm::round) } else { DVec2::new(cos, sin) };
    DAffine2::from_mat2(DMat2::from_cols(x, x.perp()))
}

pub(crate) fn bounds(points: impl IntoIterator<Item = DVec2>) -> Option<[DVec2; 2]> {
    points
        .into_iter()
        .map(|point| [point; 2])
        .reduce(|[low, high], [point, _]| [low.min(point), high.max(point)])
}

impl Figure {
    pub fn points(&self) -> &[DVec2] {
        if let Self::Polygon(points) | Self::Polyline(points) = self { points } else { &[] }
    }

    pub fn bounds(&self) -> [DVec2; 2] {
        match *self {
            Self::Text(size) | Self::Rect(size) | Self::Ellipse(size) | Self::Capsule(size) => {
                bounds([DVec2::ZERO, size])
            }
            _ => bounds(self.points().iter().copied()),
        }
        .unwrap_or_default()
    }

    pub fn has_outline(&self) -> bool {
        let [low, high] = self.bounds();
        low != high && !matches!(self, Self::Text(_))
    }

    /// `pixel` is the length of one of the editor's pixels once it is placed.
    pub fn outline(&self, place: DAffine2, pixel: f64) -> Option<Outline> {
        let (size, radii) = match *self {
            Self::Point | Self::Text(_) => return None,
            Self::Rect(size) => {
                return closed(placed(&[DVec2::ZERO, size * DVec2::X, size, size * DVec2::Y], place));
            }
            Self::Polygon(ref corners) => return closed(placed(corners, place)),
            Self::Polyline(ref points) => return open(placed(points, place)),
            Self::Ellipse(size) => (size, size.abs() * 0.5),
            Self::Capsule(size) => (size, DVec2::splat(size.abs().min_element() * 0.5)),
        };
        let (middle, straight) = (size * 0.5, size.abs() * 0.5 - radii);
        let axes = [DVec2::X, DVec2::Y].map(|axis| place.transform_vector2(axis * radii));
        let radius = axes[0].length().max(axes[1].length());
        let is_round = (axes[0].length() - axes[1].length()).abs() <= SAME * radius
            && axes[0].dot(axes[1]).abs() <= SAME * radius * radius;
        if is_round && radius > 0.0 {
            let [start, end] =
                [-straight, straight].map(|way| place.transform_point2(middle + way).as_vec2());
            let circle = Shape::circle(radius as f32).shifted(start);
            return Some(Outline::Convex(if start == end {
                circle
            } else {
                Shape::capsule(start, end, radius as f32)
            }));
        }
        // A chord over an angle a strays by r·a²/8.
        let wanted = TAU * (radius / pixel / (8.0 * CURVE_ERROR)).sqrt();
        let steps = (wanted.clamp(8.0, MAX_CURVE_CORNERS) / 4.0).ceil() as u32;
        let quarter = |quarter: u32| {
            let center = middle + straight * turn(90.0 * f64::from(quarter)).transform_vector2(DVec2::ONE);
            let degrees = move |step: u32| 90.0 * (f64::from(quarter) + f64::from(step) / f64::from(steps));
            (0..=steps).map(move |step| center + radii * turn(degrees(step)).matrix2.x_axis)
        };
        closed(placed(&(0..4).flat_map(quarter).collect::<Vec<_>>(), place))
    }
}

fn placed(points: &[DVec2], place: DAffine2) -> Vec<Vec2> {
    let mut points: Vec<Vec2> =
        points.iter().map(|&point| place.transform_point2(point).as_vec2() + 0.0).collect();
    points.dedup();
    points
}

fn open(points: Vec<Vec2>) -> Option<Outline> {
    match points[..] {
        [] | [_] => None,
        [from, to] => Some(Outline::Convex(Shape::segment(from, to))),
        _ => Some(Outline::Open(points)),
    }
}

fn closed(mut corners: Vec<Vec2>) -> Option<Outline> {
    if corners.first() == corners.last() {
        corners.pop();
    }
    let way = |to: &Vec2| to.as_dvec2() - corners[0].as_dvec2();
    if corners.iter().all(|corner| way(corner).perp_dot(way(&corners[1.min(corners.len() - 1)])) == 0.0) {
        return open(corners);
    }
    if let [one, two, three, four] = corners[..] {
        let crossed = [Vec2::new(one.x, three.y), Vec2::new(three.x, one.y)];
        if crossed == [two, four] || crossed == [four, two] {
            return Some(Outline::Convex(Shape::rect((three - one).abs()).shifted((one + three) * 0.5)));
        }
    }
    let polygon = Shape::polygon(corners.iter().copied());
    Some(if polygon.bounds(Vec2::ZERO).is_ok() { Outline::Convex(polygon) } else { Outline::Closed(corners) })
}

impl Outline {
    pub fn corners(&self) -> u64 {
        if let Self::Closed(points) | Self::Open(points) = self { points.len() as u64 } else { 4 }
    }

    /// As the tiles of a cell need it.
    pub fn shapes(self) -> (Vec<Shape>, Note) {
        match self {
            Self::Convex(shape) => checked(vec![shape]),
            Self::Open(points) => {
                checked(points.windows(2).map(|ends| Shape::segment(ends[0], ends[1])).collect())
            }
            Self::Closed(corners) => match Shape::convex_parts(corners.iter().copied()) {
                Ok(parts) => (parts, None),
                Err(error) => mended(&corners, &error),
            },
        }
    }

    /// As bodies need it.
    pub fn solids(self) -> (Vec<Solid>, Note) {
        let ground = match self {
            Self::Convex(_) => None,
            Self::Open(ref points) => Ground::chain(points.iter().copied()).ok(),
            Self::Closed(ref corners) => Ground::outline(corners.iter().copied()).ok(),
        };
        if let Some(ground) = ground {
            return (vec![Solid::Ground(ground)], None);
        }
        let (shapes, note) = self.shapes();
        (shapes.into_iter().map(Solid::Convex).collect(), note)
    }
}

fn checked(shapes: Vec<Shape>) -> (Vec<Shape>, Note) {
    match shapes.iter().find_map(|shape| shape.bounds(Vec2::ZERO).err()) {
        None => (shapes, None),
        Some(error) => (Vec::new(), Some(format!("{error}. It was skipped"))),
    }
}

fn mended(corners: &[Vec2], error: &breakout_core::Error) -> (Vec<Shape>, Note) {
    let is_tangled = matches!(error, breakout_core::Error::NotSimple { .. });
    match is_tangled.then(|| fill_even_odd(corners)).flatten() {
        Some(parts) => {
            (parts, Some("it crosses or touches itself, and was filled as the editor draws it".into()))
        }
        None => (Vec::new(), Some(format!("{error}. It was skipped"))),
    }
}
