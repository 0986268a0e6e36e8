//! Cuts a concave outline into convex pieces: ears are clipped, the smallest first, and merged while they stay convex.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use glam::{DVec2, Vec2};

use super::tree::Tree;
use crate::error::{Error, Result};
use crate::math::limits::MAX_CORNERS;
use crate::shape::Shape;

/// What is left of an outline. Its corners keep their numbers, and are linked from +x toward +y.
struct Ring<'a> {
    points: &'a [Vec2],
    sides: &'a Tree,
    /// Each corner's neighbors, until it is clipped.
    links: Vec<Option<[u32; 2]>>,
    /// For each corner, the piece behind the diagonal to the next, from the one to the other. It may yet grow.
    behind: Vec<Vec<u32>>,
    done: Vec<Vec<u32>>,
}

/// The pieces in the order of the sides, each with a side that it touches.
pub(super) fn convex_pieces(points: &[Vec2], sides: &Tree) -> Result<Vec<(u32, Shape)>> {
    let count = points.len() as u32;
    let mut corners: Vec<u32> =
        (0..count).filter(|&at| points[at as usize] != points[((at + 1) % count) as usize]).collect();
    let mut ring = Ring {
        points,
        sides,
        links: vec![None; points.len()],
        behind: vec![Vec::new(); points.len()],
        done: Vec::new(),
    };
    ring.check_simple(&corners)?;
    let area: f64 = corners.windows(2).map(|pair| ring.turn([corners[0], pair[0], pair[1]])).sum();
    if area < 0.0 {
        corners.reverse();
    }
    for (index, &corner) in corners.iter().enumerate() {
        ring.links[corner as usize] =
            Some([corners.len() - 1, 1].map(|step| corners[(index + step) % corners.len()]));
    }
    ring.clip_all(&corners)?;
    let mut pieces: Vec<(u32, Shape)> =
        ring.done.iter().map(|piece| (piece[piece.len() / 2], ring.shape_of(piece))).collect();
    pieces.sort_by_key(|piece| piece.0);
    Ok(pieces)
}

impl Ring<'_> {
    fn point(&self, corner: u32) -> DVec2 {
        self.points[corner as usize % self.points.len()].as_dvec2()
    }

    /// Twice the area of a triangle, which is positive if it turns from +x toward +y.
    fn turn(&self, corners: [u32; 3]) -> f64 {
        let [one, two, three] = corners.map(|corner| self.point(corner));
        (two - one).perp_dot(three - one)
    }

    /// Whether any side whose box meets that of these corners passes a test.
    fn any_side_near<const COUNT: usize>(&self, corners: [u32; COUNT], test: impl Fn(u32) -> bool) -> bool {
        let points = corners.map(|corner| self.point(corner));
        let (low, high) = points
            .iter()
            .fold((points[0], points[0]), |(low, high), &point| (low.min(point), high.max(point)));
        let mut has_any = false;
        self.sides.along((low + high) * 0.5, (high - low) * 0.500_001, DVec2::ZERO, 1.0, |side| {
            has_any = has_any || test(side);
            1.0
        });
        has_any
    }

    /// `starts` has the first corner of each side that has a length.
    fn check_simple(&self, starts: &[u32]) -> Result<()> {
        let fault = |corner: u32| Err(Error::NotSimple { near: self.points[corner as usize] });
        if starts.len() < 3 {
            return fault(0);
        }
        for (index, &side) in starts.iter().enumerate() {
            let [before, after] = [starts.len() - 1, 1].map(|step| starts[(index + step) % starts.len()]);
            let heading = |side: u32| self.point(side + 1) - self.point(side);
            let doubles_back =
                self.turn([side, side + 1, after + 1]) == 0.0 && heading(side).dot(heading(after)) < 0.0;
            let straddles = |one: u32, other: u32| {
                self.turn([one, one + 1, other]) * self.turn([one, one + 1, other + 1]) <= 0.0
            };
            let overlaps = |other: u32| {
                let [from, to] =
                    [other, other + 1].map(|end| (self.point(end) - self.point(side)).dot(heading(side)));
                heading(side).perp_dot(heading(other)) != 0.0
                    || (from.max(to) >= 0.0 && from.min(to) <= heading(side).length_squared())
            };
            let crosses = |other: u32| {
                ![before, side, after].contains(&other)
                    && heading(other) != DVec2::ZERO
                    && straddles(side, other)
                    && straddles(other, side)
                    && overlaps(other)
            };
            if doubles_back || self.any_side_near([side, side + 1], crosses) {
                return fault(side);
            }
        }
        Ok(())
    }

    fn clip_all(&mut self, corners: &[u32]) -> Result<()> {
        let (mut queue, mut left) = (BinaryHeap::new(), corners.len());
        while left > 2 {
            // A corner that was no ear may have become one, so all are tried again.
            let before = left;
            queue.extend(corners.iter().filter_map(|&corner| self.candidate(corner)));
            while let Some(entry @ Reverse((_, corner))) = queue.pop().filter(|_| left > 2) {
                if let Some([one, other]) = self.links[corner as usize]
                    && self.candidate(corner) == Some(entry)
                    && self.is_ear([one, corner, other])
                {
                    self.clip([one, corner, other]);
                    queue.extend([one, other].into_iter().filter_map(|corner| self.candidate(corner)));
                    left -= 1;
                }
            }
            if left == before {
                return Err(Error::NotSimple { near: self.points[corners[0] as usize] });
            }
        }
        self.done.extend(self.behind.drain(..).filter(|piece| !piece.is_empty()));
        Ok(())
    }

    /// A corner that is not reflex, by the length of the diagonal that would clip it. One in a straight line comes first.
    fn candidate(&self, corner: u32) -> Option<Reverse<(u64, u32)>> {
        let [one, other] = self.links[corner as usize]?;
        let (turn, length) =
            (self.turn([one, corner, other]), self.point(one).distance_squared(self.point(other)));
        (turn >= 0.0).then_some(Reverse((if turn == 0.0 { 0 } else { length.to_bits() }, corner)))
    }

    fn is_ear(&self, ear @ [one, two, three]: [u32; 3]) -> bool {
        let is_inside = |corner: u32| {
            self.links[corner as usize].is_some()
                && !ear.contains(&corner)
                && [[one, two], [two, three], [three, one]]
                    .iter()
                    .all(|&[from, to]| self.turn([from, to, corner]) >= 0.0)
        };
        self.turn(ear) == 0.0 || !self.any_side_near(ear, is_inside)
    }

    fn clip(&mut self, ear @ [one, corner, other]: [u32; 3]) {
        let mut piece = if self.turn(ear) > 0.0 { ear.to_vec() } else { Vec::new() };
        for (start, place) in [(corner, 2), (one, 1)] {
            let neighbor = core::mem::take(&mut self.behind[start as usize]);
            if neighbor.is_empty() {
                continue;
            }
            let mut merged = piece.clone();
            if !piece.is_empty() {
                merged.splice(place..place, neighbor[1..neighbor.len() - 1].iter().copied());
            }
            let turns = |at: usize| self.turn([0, 1, 2].map(|step| merged[(at + step) % merged.len()])) > 0.0;
            if (4..=MAX_CORNERS).contains(&merged.len()) && (0..merged.len()).all(turns) {
                piece = merged;
            } else {
                self.done.push(neighbor);
            }
        }
        (self.behind[one as usize], self.links[corner as usize]) = (piece, None);
        for (corner, end, neighbor) in [(one, 1, other), (other, 0, one)] {
            self.links[corner as usize].iter_mut().for_each(|links| links[end] = neighbor);
        }
    }

    /// A sliver that is too thin for a polygon is the segment along it.
    fn shape_of(&self, piece: &[u32]) -> Shape {
        let polygon = Shape::polygon(piece.iter().map(|&corner| self.points[corner as usize]));
        let farthest = |from: u32| {
            let distance = |corner: &u32| self.point(*corner).distance_squared(self.point(from)).to_bits();
            piece.iter().copied().max_by_key(distance).unwrap_or(from)
        };
        let ends =
            [farthest(piece[0]), farthest(farthest(piece[0]))].map(|corner| self.points[corner as usize]);
        if polygon.validate().is_ok() { polygon } else { Shape::segment(ends[0], ends[1]) }
    }
}
