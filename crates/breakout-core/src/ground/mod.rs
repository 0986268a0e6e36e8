//! Ground of any form: chains, outlines and arcs, each as convex pieces in a tree of boxes.

mod outline;
mod tree;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::f64::consts::TAU;
use core::ops::Range;

use glam::{DVec2, Vec2};

use crate::error::{Result, check_count, check_range, check_vector};
use crate::geometry::PlacedShape;
use crate::math::limits::{MAX_ANGLE, MAX_CHAIN_POINTS, MAX_COORDINATE, MAX_OUTLINE_CORNERS};
use crate::math::tuning::{ARC_JOINT, TOUCH};
use crate::math::{Checksum, max, max_each, max_norm, min, rotation};
use crate::shape::Shape;
use tree::Tree;

/// A chain, an outline or an arc, for [`World::add_ground`](crate::World::add_ground). Its points are relative to its body's
/// position. No seam is felt on it, and its size costs a step nothing. Clones share their memory.
///
/// ```
/// use breakout_core::{Filter, Ground, World};
///
/// let mut world = World::new();
/// let hills = Ground::chain([[0.0, 50.0], [40.0, 30.0], [80.0, 50.0]])?;
/// world.add_ground(&hills, |body| body.friction(0.5))?;
/// let hit = world.cast_ray([60.0, 0.0], [0.0, 100.0], Filter::new())?.unwrap();
/// assert_eq!((hit.point.y, hit.body.segment()), (40.0, Some(1)));
/// # Ok::<(), breakout_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ground(Arc<Built>);

/// A ground in a world.
#[derive(Clone, Debug)]
pub(crate) struct PlacedGround {
    pub ground: Ground,
    /// How far its position moves, and how far it turns, either way, in the time that searches are about.
    pub travel: f64,
    pub turn: f64,
}

/// How a ground was made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GroundKind {
    Chain,
    Outline,
    /// Its radius, its start and its sweep.
    Arc([f32; 3]),
}

#[derive(Debug)]
struct Built {
    kind: GroundKind,
    points: Vec<Vec2>,
    /// An outline's convex pieces, with their corners, and its sides. The pieces of a chain or an arc are its segments.
    pieces: Vec<Piece>,
    corners: Vec<Vec2>,
    sides: Option<Tree>,
    tree: Tree,
    /// Half the size of the smallest box around the origin that holds it.
    half: Vec2,
    checksum: u64,
}

#[derive(Debug)]
struct Piece {
    corners: Range<u32>,
    thickness: f32,
    /// One of the outline's sides that it touches.
    side: u32,
}

impl PartialEq for Ground {
    fn eq(&self, other: &Self) -> bool {
        self.0.kind == other.0.kind && self.0.points == other.0.points
    }
}

impl Ground {
    /// A line of no thickness through `points`, solid from both sides. It is closed if it ends where it began. Points may
    /// repeat or lie in a line, and it may cross itself.
    pub fn chain(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        let points = checked("points of a chain", points, 2, MAX_CHAIN_POINTS)?;
        let moves = points.windows(2).filter(|ends| ends[0] != ends[1]).count();
        check_count("different points of a chain", moves + 1, 2, MAX_CHAIN_POINTS)?;
        Ok(Self::of_segments(GroundKind::Chain, points))
    }

    /// The solid inside `corners`, in either winding. It may be concave, and corners may repeat or lie in a line, but it
    /// must not cross or touch itself.
    pub fn outline(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        let (points, sides) = checked_outline(corners)?;
        let (mut pieces, mut corners) = (Vec::new(), Vec::new());
        for (side, shape) in outline::convex_pieces(&points, &sides)? {
            let start = corners.len() as u32;
            corners.extend_from_slice(shape.core());
            pieces.push(Piece { corners: start..corners.len() as u32, thickness: shape.thickness(), side });
        }
        let tree =
            Tree::new(pieces.iter().map(|piece| {
                corners[piece.corners.start as usize..piece.corners.end as usize].iter().copied()
            }));
        Ok(Self::built(GroundKind::Outline, points, (pieces, corners, Some(sides)), tree))
    }

    /// A curved wall of no thickness around the origin, from the angle `start` on by `sweep`, which may be negative. A whole
    /// turn makes a ring. A ball bounces off it as off a true circle, and a body that slides along it keeps its speed.
    pub fn arc(radius: f32, start: f32, sweep: f32) -> Result<Self> {
        check_range("the radius of an arc", radius, 1e-3, 0.99 * MAX_COORDINATE)?;
        check_range("the start of an arc", start, -MAX_ANGLE, MAX_ANGLE)?;
        check_range("the size of an arc's sweep", sweep.abs(), 1e-5, MAX_ANGLE)?;
        let is_ring = f64::from(sweep.abs()) >= TAU * (1.0 - TOUCH);
        let turn = if is_ring { TAU.copysign(sweep.into()) } else { sweep.into() };
        let count = libm::ceil(turn.abs() / ARC_JOINT) as u32;
        let share =
            |index: u32| if is_ring && index == count { 0.0 } else { f64::from(index) / f64::from(count) };
        // The chords lie as much outside the circle as inside.
        let reach = f64::from(radius) * (1.0 + (turn / f64::from(count)) * (turn / f64::from(count)) / 12.0);
        let point = |index: u32| (rotation(f64::from(start) + turn * share(index)) * reach).as_vec2();
        Ok(Self::of_segments(GroundKind::Arc([radius, start, sweep]), (0..=count).map(point).collect()))
    }

    /// Its points as they were given, for drawing. Those of an arc lie along it, about a degree apart.
    pub fn points(&self) -> &[Vec2] {
        &self.0.points
    }

    /// Whether it is an [outline](Self::outline), and so has an inside.
    pub fn is_outline(&self) -> bool {
        self.0.kind == GroundKind::Outline
    }

    /// The radius, the start and the sweep that it was given, if it is an [arc](Self::arc).
    pub fn arc_measures(&self) -> Option<[f32; 3]> {
        if let GroundKind::Arc(measures) = self.0.kind { Some(measures) } else { None }
    }

    fn of_segments(kind: GroundKind, points: Vec<Vec2>) -> Self {
        // A segment of no length has no box, so no search finds it.
        let tree =
            Tree::new(points.windows(2).map(|ends| ends.iter().copied().filter(|_| ends[0] != ends[1])));
        Self::built(kind, points, Default::default(), tree)
    }

    fn built(
        kind: GroundKind,
        points: Vec<Vec2>,
        (pieces, corners, sides): (Vec<Piece>, Vec<Vec2>, Option<Tree>),
        tree: Tree,
    ) -> Self {
        let half = points.iter().fold(Vec2::ZERO, |half, point| max_each(half, point.abs()));
        let sum = match kind {
            GroundKind::Chain => Checksum::new().u64(0),
            GroundKind::Outline => Checksum::new().u64(1),
            GroundKind::Arc(measures) => measures.into_iter().fold(Checksum::new().u64(2), Checksum::f32),
        };
        let checksum = points.iter().fold(sum, |sum, &point| sum.vec2(point)).finish();
        Self(Arc::new(Built { kind, points, pieces, corners, sides, tree, half, checksum }))
    }

    pub(crate) fn kind(&self) -> GroundKind {
        self.0.kind
    }

    pub(crate) fn checksum(&self) -> u64 {
        self.0.checksum
    }

    /// The shape of the body that stands for it.
    pub(crate) fn cover(&self) -> Shape {
        Shape::rect(self.0.half * 2.0)
    }

    pub(crate) fn has_piece(&self, index: u32) -> bool {
        (index as usize) < if self.is_outline() { self.0.pieces.len() } else { self.0.points.len() - 1 }
    }

    /// A piece, with the ground's origin at `at`, and not turned.
    #[inline]
    pub(crate) fn piece(&self, index: u32, at: DVec2) -> PlacedShape<'_> {
        let (points, thickness) = match self.0.pieces.get(index as usize) {
            Some(Piece { corners, thickness, .. }) => {
                (&self.0.corners[corners.start as usize..corners.end as usize], *thickness)
            }
            None => (&self.0.points[index as usize..][..2], 0.0),
        };
        let half = points.iter().fold(Vec2::ZERO, |half, point| max_each(half, point.abs())).as_dvec2();
        PlacedShape { at, half, radius: 0.0, thickness: thickness.into(), points, turn: DVec2::X }
    }

    /// Visits the pieces that a box may meet along `path`, in the ground's frame. `visit` returns the share of the path that
    /// still matters, and so does this.
    #[inline]
    pub(crate) fn along(
        &self,
        middle: DVec2,
        half: DVec2,
        path: DVec2,
        limit: f64,
        visit: impl FnMut(u32) -> f64,
    ) -> f64 {
        self.0.tree.along(middle, half, path, limit, visit)
    }

    /// The segment that a piece is known by. With a `point` on it, in the ground's frame, it is the one nearest to that.
    pub(crate) fn segment_of(&self, piece: u32, point: Option<DVec2>) -> u32 {
        let Built { kind, points, pieces, sides, half, .. } = &*self.0;
        let Some(sides) = sides else { return if *kind == GroundKind::Chain { piece } else { 0 } };
        let mut nearest = (f64::INFINITY, pieces[piece as usize].side);
        if let Some(point) = point {
            sides.along(
                point,
                DVec2::splat(16.0 * TOUCH * max_norm(half.as_dvec2())),
                DVec2::ZERO,
                1.0,
                |side| {
                    let [from, to] = [side as usize, (side as usize + 1) % points.len()]
                        .map(|index| points[index].as_dvec2());
                    let share =
                        min(max((point - from).dot(to - from) / (to - from).length_squared(), 0.0), 1.0);
                    if from != to {
                        nearest = min(nearest, ((from + (to - from) * share).distance_squared(point), side));
                    }
                    1.0
                },
            );
        }
        nearest.1
    }
}

impl Shape {
    /// Convex shapes that together fill an [outline](Ground::outline), for the tiles of a cell or the parts of a compound.
    pub fn convex_parts(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Vec<Self>> {
        let (points, sides) = checked_outline(corners)?;
        Ok(outline::convex_pieces(&points, &sides)?.into_iter().map(|(_, shape)| shape).collect())
    }
}

fn checked_outline(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<(Vec<Vec2>, Tree)> {
    let points = checked("corners of an outline", corners, 3, MAX_OUTLINE_CORNERS)?;
    let sides = Tree::new((0..points.len()).map(|side| [points[side], points[(side + 1) % points.len()]]));
    Ok((points, sides))
}

fn checked(
    field: &'static str,
    given: impl IntoIterator<Item = impl Into<Vec2>>,
    least: usize,
    most: usize,
) -> Result<Vec<Vec2>> {
    let points: Vec<Vec2> = given.into_iter().take(most + 1).map(Into::into).collect();
    check_count(field, points.len(), least, most)?;
    points
        .iter()
        .try_for_each(|&point| check_vector("a point of a ground", point, MAX_COORDINATE).map(drop))?;
    Ok(points)
}
