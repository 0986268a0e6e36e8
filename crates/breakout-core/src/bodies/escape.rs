//! The shortest way out of solids that does not lead into or through a fixed one.
//!
//! To leave a convex solid is to end up beyond one of its faces. So the search picks a face of each solid in
//! the way, and takes the shortest move that satisfies all that it picked.

use glam::DVec2;

use super::collider::Collider;
use super::search::Among;
use super::table::Bodies;
use crate::body::{Flags, Key};
use crate::geometry::{Pair, PlacedShape};
use crate::math::limits::{MAX_COORDINATE, MAX_CORNERS};
use crate::math::planes::{Plane, nearest_allowed};
use crate::math::tuning::{ESCAPE_FACES, ESCAPE_LAYERS, ESCAPE_REACH, ESCAPE_TRIES, RESTING_DEPTH};
use crate::math::{max, max_norm};

const AXES: [DVec2; 4] = [DVec2::NEG_Y, DVec2::Y, DVec2::NEG_X, DVec2::X];

#[derive(Clone, Copy)]
struct Search<'a> {
    bodies: &'a Bodies,
    body: Collider<'a>,
    /// The kinds of solid to get out of.
    kinds: Flags,
    /// The kinds of solid that the way may not lead into or through.
    walls: Flags,
    /// Whether a solid counts at all.
    heeds: &'a dyn Fn(&Collider<'_>) -> bool,
    faces: [Plane; ESCAPE_FACES],
    /// The kinds of wall that bury the middle of any of its solids. Unless a fixed one does, no middle may pass into one of those.
    buried_in: Flags,
    /// The longest way allowed.
    reach: f64,
    best: Option<DVec2>,
    tries: u32,
}

impl Bodies {
    /// The move that takes `body` and the solids attached to it out of all solids of the `kinds`, and
    /// through none of the kinds of `walls`. Both include the fixed ones. It is zero if it is in none, and `None` if there is no way.
    pub fn way_out(
        &self,
        body: Collider<'_>,
        [kinds, walls]: [Flags; 2],
        heeds: &dyn Fn(&Collider<'_>) -> bool,
    ) -> Option<DVec2> {
        let faces = Default::default();
        let mut search = Search {
            bodies: self,
            body,
            kinds,
            walls,
            heeds,
            faces,
            buried_in: Flags::empty(),
            reach: f64::INFINITY,
            best: None,
            tries: 0,
        };
        if search.solid_at(DVec2::ZERO).is_none() {
            return Some(DVec2::ZERO);
        }
        search.buried_in = search.parts().map(|part| self.kinds_around(&part, walls, heeds)).collect();
        // A body that has outgrown its gap stays in it, however the gap may open farther along.
        let size = |part: Collider<'_>| part.shape.extent().1.length() + (part.hot.at - body.hot.at).length();
        let reach = if !search.buried_in.is_empty() {
            f64::INFINITY
        } else {
            ESCAPE_REACH * search.parts().map(size).fold(0.0, max)
        };
        let out_of_fixed = Search { kinds: Flags::FIXED, reach, ..search }.run()?;
        if kinds == Flags::FIXED { Some(out_of_fixed) } else { search.run() }
    }

    /// The kinds of those `walls` that a body's middle is in.
    fn kinds_around(
        &self,
        body: &Collider<'_>,
        walls: Flags,
        heeds: &dyn Fn(&Collider<'_>) -> bool,
    ) -> Flags {
        let (middle, mut kinds) = (PlacedShape::rect(body.shape.middle(), DVec2::ZERO), Flags::empty());
        self.near(&middle.bounds(), Among::solids(body.hot.mask).only_firm(), |solid| {
            let buries = solid.hot.is(walls)
                && heeds(&solid)
                && body.stuck_in(&solid).is_some()
                && Pair::new(&middle, &solid.shape).separation().gap <= body.shape.tolerance(&solid.shape);
            kinds |= (solid.hot.flags & walls).when(buries);
        });
        kinds
    }
}

impl<'a> Search<'a> {
    fn run(mut self) -> Option<DVec2> {
        // Ways of few faces are tried first, as they cut the rest of the search short.
        for most in 1..=ESCAPE_FACES {
            self.extend(0, most);
        }
        if self.best.is_none() && !self.buried_in.is_empty() { self.dig() } else { self.best }
    }

    fn extend(&mut self, count: usize, most: usize) {
        let slack = self.body.shape.tolerance(&self.body.shape) * 0.5;
        let Some(way) = nearest_allowed(DVec2::ZERO, &self.faces[..count], slack) else { return };
        if self.tries == ESCAPE_TRIES || !self.is_better(way) {
            return;
        }
        self.tries += 1;
        let (mut choices, mut len) = ([Plane::default(); 2 * MAX_CORNERS + 1 + AXES.len()], 0);
        if let Some(wall) = self.parts().find_map(|part| self.wall_across(&part, way)) {
            (choices[0], len) = (wall, 1);
        } else if let Some((part, solid)) = self.solid_at(way) {
            Pair::new(&part.shape, &self.bodies.collider(solid).shape).ways_out(&AXES, |plane| {
                choices[len] = plane;
                len += 1;
            });
        } else {
            self.best = Some(way);
        }
        for &choice in choices[..len].iter().filter(|_| count < most) {
            self.faces[count] = choice;
            self.extend(count + 1, most);
        }
    }

    fn parts(&self) -> impl Iterator<Item = Collider<'a>> + use<'a> {
        self.bodies.solids_of(self.body)
    }

    fn is_better(&self, way: DVec2) -> bool {
        max_norm(self.body.shape.at + way) <= f64::from(MAX_COORDINATE)
            && way.length() <= self.reach
            && self.best.is_none_or(|best| way.length_squared() < best.length_squared())
    }

    /// The face of a fixed solid that the move takes a part into from outside, or its middle into one that it is in already.
    fn wall_across(&self, part: &Collider<'_>, way: DVec2) -> Option<Plane> {
        let from_outside = self.first_wall(part, way, |wall| !Self::is_deep_in(part, wall));
        if from_outside.is_some() || self.buried_in.contains(Flags::FIXED) {
            return from_outside;
        }
        let middle = Collider { shape: PlacedShape::probe(part.shape.middle(), 0.0), ..*part };
        self.first_wall(&middle, way, |wall| !wall.hot.is(self.buried_in) && Self::is_deep_in(part, wall))
    }

    fn first_wall(
        &self,
        mover: &Collider<'_>,
        way: DVec2,
        counts: impl Fn(&Collider<'_>) -> bool,
    ) -> Option<Plane> {
        let among = Among::solids(mover.hot.mask).only_firm();
        let (impact, wall) = self.bodies.first_blocker(mover, way, among, |wall| {
            wall.hot.is(self.walls) && (self.heeds)(wall) && counts(wall)
        })?;
        let tolerance = mover.shape.tolerance(&self.bodies.collider(wall).shape);
        let closing = -way.dot(impact.normal);
        // The last bit of the move may be cut short by rounding alone. Anything more, and walls behind this one count.
        let is_real = closing * (1.0 - impact.time) > tolerance * 0.5;
        let is_hiding = !is_real && max_norm(way) * (1.0 - impact.time) > tolerance;
        let offset = -closing * impact.time + if is_hiding { tolerance * 0.25 } else { 0.0 };
        (is_real || is_hiding).then_some(Plane { normal: impact.normal, offset })
    }

    fn is_deep_in(part: &Collider<'_>, solid: &Collider<'_>) -> bool {
        let tolerance = part.shape.tolerance(&solid.shape);
        part.stuck_in(solid).is_some_and(|inside| inside.gap < -RESTING_DEPTH * tolerance)
    }

    /// The first part that is in a solid after a move, with the first such solid.
    fn solid_at(&self, way: DVec2) -> Option<(Collider<'a>, Key)> {
        self.parts().find_map(|part| Some((part, self.solid_around(&part.moved(way))?)))
    }

    fn solid_around(&self, body: &Collider<'_>) -> Option<Key> {
        let mut first = None::<Key>;
        let among = Among::solids(body.hot.mask);
        let among = if !self.kinds.contains(Flags::DYNAMIC) { among.only_firm() } else { among };
        self.bodies.near(&body.shape.bounds(), among, |solid| {
            if solid.hot.is(self.kinds)
                && first.is_none_or(|first| solid.key < first)
                && body.stuck_in(&solid).is_some()
                && (self.heeds)(&solid)
            {
                first = Some(solid.key);
            }
        });
        first
    }

    /// A body that was put deep among tiles has fixed solids on every side. They count as one mass, which it
    /// leaves along the nearest axis.
    fn dig(&mut self) -> Option<DVec2> {
        for axis in AXES {
            let mut distance = 0.0;
            for _ in 0..ESCAPE_LAYERS {
                let Some((part, solid)) = self.solid_at(axis * distance) else {
                    let (way, among_fixed) = (axis * distance, Self { walls: Flags::FIXED, ..*self });
                    let is_barred = !self.buried_in.contains(Flags::FIXED)
                        && self.parts().any(|part| among_fixed.wall_across(&part, way).is_some());
                    self.best = if self.is_better(way) && !is_barred { Some(way) } else { self.best };
                    break;
                };
                let solid = self.bodies.collider(solid);
                let inside = Pair::new(&part.shape, &solid.shape).time_inside(axis, 0.0);
                distance = max(distance, inside.map_or(0.0, |(_, leaves)| leaves));
            }
        }
        self.best
    }
}
