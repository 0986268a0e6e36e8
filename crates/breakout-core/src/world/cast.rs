//! Rays and shapes cast through a world.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use super::{Filter, World};
use crate::bodies::{Bodies, Collider};
use crate::body::{Flags, Key, Party};
use crate::error::Result;
use crate::geometry::{Impact, Meeting, Pair, PlacedShape, Sweep, check_move, place};
use crate::math::tuning::{MIN_THICKNESS, MOVE_EPSILON, SEAM_WIDTH, TOUCH};
use crate::math::{max, max_norm, min};
use crate::shape::Shape;

/// Something that a ray or shape would touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// What is hit.
    pub body: Party,
    /// The share of the move that is made by then, from 0 to 1.
    pub fraction: f32,
    /// Where they touch, on the surface of what is hit.
    pub point: Vec2,
    /// The unit normal, out of what is hit.
    pub normal: Vec2,
}

impl World {
    /// The first thing that the ray from `from` to `from + by` hits. See [`cast_shape`](Self::cast_shape).
    ///
    /// A ray that runs along a face grazes it, but one that runs into the seam between two solids hits.
    #[inline]
    pub fn cast_ray(
        &self,
        from: impl Into<Vec2>,
        by: impl Into<Vec2>,
        filter: Filter<'_>,
    ) -> Result<Option<CastHit>> {
        self.cast_shape(&Shape::POINT, from, by, filter)
    }

    /// The first thing that `shape` would touch while approaching, if it moved from `from` by `by`.
    ///
    /// Grazing and parting are not hits. From inside a body, it hits at fraction 0 with the shortest way out
    /// as normal. One-way solids are hit only on their solid side. Of hits at one place, a face comes before
    /// a corner, and then the lower handle. A face that is buried between two solids is never the one hit.
    #[inline]
    pub fn cast_shape(
        &self,
        shape: &Shape,
        from: impl Into<Vec2>,
        by: impl Into<Vec2>,
        filter: Filter<'_>,
    ) -> Result<Option<CastHit>> {
        Ok(self.cast(shape, from.into(), by.into(), filter)?.first())
    }

    /// Replaces the contents of `hits` with all that a ray hits, by fraction and then by handle.
    pub fn cast_ray_all(
        &self,
        from: impl Into<Vec2>,
        by: impl Into<Vec2>,
        filter: Filter<'_>,
        hits: &mut Vec<CastHit>,
    ) -> Result<()> {
        self.cast_shape_all(&Shape::POINT, from, by, filter, hits)
    }

    /// Replaces the contents of `hits` with all that `shape` would touch if nothing stopped it, by fraction
    /// and then by handle.
    pub fn cast_shape_all(
        &self,
        shape: &Shape,
        from: impl Into<Vec2>,
        by: impl Into<Vec2>,
        filter: Filter<'_>,
        hits: &mut Vec<CastHit>,
    ) -> Result<()> {
        self.cast(shape, from.into(), by.into(), filter)?.all(hits);
        Ok(())
    }

    #[inline]
    fn cast<'a>(&'a self, shape: &'a Shape, from: Vec2, by: Vec2, filter: Filter<'a>) -> Result<Cast<'a>> {
        Ok(Cast { bodies: &self.bodies, mover: place(shape, from)?, path: check_move(by)?, filter })
    }
}

struct Cast<'a> {
    bodies: &'a Bodies,
    mover: PlacedShape<'a>,
    path: DVec2,
    filter: Filter<'a>,
}

#[derive(Clone, Copy)]
struct Found {
    key: Key,
    impact: Impact,
    /// Negative if the cast starts inside.
    gap: f64,
}

impl Found {
    fn rank(&self) -> (f64, f64, Key) {
        (self.impact.time, self.gap, self.key)
    }
}

impl Cast<'_> {
    fn first(&self) -> Option<CastHit> {
        // A face that is this little behind a corner is hit at the same place.
        let slack = min(4.0 * TOUCH * (self.mover.magnitude() / max_norm(self.path) + 1.0), 1.0);
        let (mut face, mut corner, mut limit) = (None::<Found>, None::<Found>, 1.0);
        self.bodies.along(
            &self.mover,
            self.path,
            self.filter.among(),
            #[inline(always)]
            |other| {
                if let Some(found) = self.test(&other, limit) {
                    let best =
                        if found.impact.at_corner() && found.gap == 0.0 { &mut corner } else { &mut face };
                    if best.is_none_or(|best| found.rank() < best.rank()) {
                        *best = Some(found);
                    }
                    limit = min(limit, found.impact.time + slack);
                }
                limit
            },
        );
        let face = face.filter(|face| face.impact.time <= limit);
        face.or_else(|| corner.map(|corner| self.exposed_face(corner))).map(|found| self.describe(found))
    }

    /// A sharp corner has two faces, of which a neighbor may bury one. Casts that pass just to either side hit only those
    /// that are exposed, and the one that turns the path least counts.
    #[inline(never)]
    fn exposed_face(&self, corner: Found) -> Found {
        let solid = self.bodies.collider(corner.key).shape;
        let (there, heading) = (self.mover.moved(self.path * corner.impact.time), self.path.normalize());
        let aside = MOVE_EPSILON * max(there.tolerance(&solid), self.mover.tolerance(&solid));
        if there.radius + solid.radius > aside {
            return corner;
        }
        let (run_up, mut sides) = (heading * (SEAM_WIDTH * aside), [None::<Found>; 2]);
        self.bodies.near(&there.bounds().grown(aside as f32), self.filter.among(), |other| {
            if Pair::new(&there, &other.shape).separation().gap > aside {
                return;
            }
            for (first, sign) in sides.iter_mut().zip([1.0, -1.0]) {
                let mover = there.moved(heading.perp() * (aside * sign) - run_up);
                let found = Cast { mover, path: run_up * 2.0, ..*self }
                    .test(&other, 1.0)
                    .filter(|found| found.gap == 0.0);
                *first = first
                    .iter()
                    .copied()
                    .chain(found)
                    .reduce(|one, other| if other.rank() < one.rank() { other } else { one });
            }
        });
        let rank = |found: &Found| (-heading.dot(found.impact.normal), found.key);
        let gentlest = sides
            .into_iter()
            .flatten()
            .reduce(|one, other| if rank(&other) < rank(&one) { other } else { one });
        gentlest.map_or(corner, |face| Found {
            impact: Impact { time: corner.impact.time, ..face.impact },
            ..face
        })
    }

    fn all(&self, hits: &mut Vec<CastHit>) {
        hits.clear();
        self.bodies.along(&self.mover, self.path, self.filter.among(), |other| {
            if let Some(mut found) = self.test(&other, 1.0) {
                if found.impact.at_corner() && found.gap == 0.0 {
                    found.impact.normal = self.exposed_face(found).impact.normal;
                }
                hits.push(self.describe(found));
            }
            1.0
        });
        let bits = |hit: &CastHit| [hit.normal, hit.point].map(|it| it.to_array().map(f32::to_bits));
        hits.sort_unstable_by(|one, other| {
            one.fraction
                .abs()
                .total_cmp(&other.fraction.abs())
                .then(one.body.cmp(&other.body))
                .then_with(|| bits(one).cmp(&bits(other)))
        });
        hits.dedup();
    }

    #[inline(always)]
    fn test(&self, other: &Collider<'_>, limit: f64) -> Option<Found> {
        if !self.filter.sees(self.bodies, other) {
            return None;
        }
        let (impact, gap) = match Pair::new(&self.mover, &other.shape).sweep_likely_hit(self.path, limit) {
            Meeting::Hit(impact) => (impact, 0.0),
            Meeting::Inside(inside) if self.filter.from_inside => (inside.into(), inside.gap),
            Meeting::Graze { inward } if self.mover.thickness < MIN_THICKNESS => {
                (self.hit_seam(*other, inward, limit)?, 0.0)
            }
            Meeting::Inside(_) | Meeting::Graze { .. } | Meeting::Miss => return None,
        };
        let is_stopped = !other.is_one_way()
            || (gap == 0.0 && self.bodies.is_solid_toward(other, impact.normal, impact.at_corner()));
        is_stopped.then_some(Found { key: other.key, impact, gap })
    }

    /// A ray has no width, so it could graze its way between two solids. It hits where it has one on each side.
    #[cold]
    fn hit_seam(&self, grazed: Collider<'_>, inward: DVec2, limit: f64) -> Option<Impact> {
        let impact = match Pair::new(&self.mover.moved(inward), &grazed.shape).sweep(self.path, limit) {
            Meeting::Hit(impact) => impact,
            Meeting::Inside(inside) => inside.into(),
            Meeting::Graze { .. } | Meeting::Miss => return None,
        };
        let there = self.mover.moved(self.path * impact.time);
        let (width, mut is_seam) = (SEAM_WIDTH * there.tolerance(&grazed.shape), false);
        self.bodies.near(&there.bounds().grown(width as f32), self.filter.among(), |other| {
            let passing = Pair::new(&self.mover, &other.shape).sweep(self.path, f64::INFINITY);
            is_seam |= self.filter.sees(self.bodies, &other)
                && other.key != grazed.key
                && matches!(passing, Meeting::Graze { inward: other_way } if other_way.dot(inward) < 0.0)
                && Pair::new(&there, &other.shape).separation().gap <= width;
        });
        is_seam.then_some(impact)
    }

    #[inline]
    fn describe(&self, Found { key, impact, gap }: Found) -> CastHit {
        let solid = self.bodies.collider(key);
        let Sweep { fraction, point, mut normal } =
            Sweep::new(&self.mover, self.path, &solid.shape, impact, gap);
        if solid.hot.is(Flags::GROUND) && gap == 0.0 {
            normal = self
                .bodies
                .true_normal(&self.mover.moved(self.path * impact.time), &solid, impact.normal)
                .as_vec2();
        }
        CastHit { body: self.bodies.party_at(&solid, point.as_dvec2()), fraction, point, normal }
    }
}
