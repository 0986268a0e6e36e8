//! What is nearest to a point, and what a body touches.

use alloc::vec::Vec;

use glam::Vec2;

use super::needed::Needed;
use super::{Filter, World};
use crate::body::{BodyId, Key, Party};
use crate::contact::each_touch;
use crate::error::{Result, check_range};
use crate::geometry::{Pair, PlacedShape, Separation, place};

use crate::math::limits::MAX_SPEED;
use crate::math::tuning::TOUCH;
use crate::shape::Shape;

/// The body that is nearest to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearest {
    /// The body or tile.
    pub body: Party,
    /// How far its surface is. It is negative from inside.
    pub distance: f32,
    /// The nearest point of its surface.
    pub point: Vec2,
    /// The unit normal there, out of the body.
    pub normal: Vec2,
}

/// Something that a body touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// What is touched.
    pub body: Party,
    /// Where, on its surface.
    pub point: Vec2,
    /// The unit normal, out of what is touched.
    pub normal: Vec2,
}

impl World {
    /// The body whose surface is nearest to `point`, if one is within `max_distance`. Of bodies that hold the
    /// point, it is the one that holds it deepest. A tie goes to the lower handle.
    pub fn nearest(
        &self,
        point: impl Into<Vec2>,
        max_distance: f32,
        filter: Filter<'_>,
    ) -> Result<Option<Nearest>> {
        let probe = place(&Shape::POINT, point.into())?;
        let max_distance = f64::from(check_range("max_distance", max_distance, 0.0, MAX_SPEED)?);
        let mut best: Option<(Separation, Key)> = None;
        // The search widens by stages, so that a generous distance costs little when something is near.
        let stages = (0..12).rev().map(|stage| max_distance / f64::from(1 << (2 * stage)));
        for radius in
            stages.skip_while(|&radius| radius < max_distance && radius < 1e3 * TOUCH * probe.magnitude())
        {
            self.bodies.near(&PlacedShape { radius, ..probe }.bounds(), filter.among(), |other| {
                let separation = Pair::new(&probe, &other.shape).separation();
                let is_nearer = best.is_none_or(|(best, key)| (separation.gap, other.key) < (best.gap, key));
                if separation.gap <= radius && is_nearer && filter.sees(&self.bodies, &other) {
                    best = Some((separation, other.key));
                }
            });
            if best.is_some() {
                break;
            }
        }
        Ok(best.map(|(Separation { gap, normal, .. }, key)| Nearest {
            body: self.bodies.party_at(&self.bodies.collider(key), probe.at - normal * gap),
            distance: gap as f32,
            point: (probe.at - normal * gap).as_vec2(),
            normal: normal.as_vec2(),
        }))
    }

    /// Replaces the contents of `touches` with all that a body touches or overlaps now, by handle and cell.
    ///
    /// Only what the body [meets](crate::Body::mask) counts, and a one-way solid only on its solid side. Two
    /// sharp corners that meet at a point do not count, so a seam in a floor never reads as a wall.
    pub fn touching(&self, id: BodyId, filter: Filter<'_>, touches: &mut Vec<Touch>) -> Result<()> {
        let slot = self.slot_for("finding touches", id, Needed::SHAPED)?;
        touches.clear();
        self.visit_touches(slot, filter, |touch| touches.push(touch));
        touches.sort_unstable_by_key(|touch| {
            (touch.body, [touch.point, touch.normal].map(|it| it.to_array().map(f32::to_bits)))
        });
        // The pieces of an arc share a name, and so do the tiles of a cell, which may be a floor and a wall.
        let is_ground = |touch: &Touch| self.bodies.ground(touch.body.id.slot).is_some();
        touches
            .dedup_by(|one, other| one.body == other.body && (one.normal == other.normal || is_ground(one)));
        Ok(())
    }

    pub(super) fn visit_touches(&self, slot: u32, filter: Filter<'_>, mut visit: impl FnMut(Touch)) {
        each_touch(
            &self.bodies,
            &self.contacts,
            &self.passes,
            slot,
            filter.among(),
            |other, point, normal| {
                if filter.sees(&self.bodies, other) {
                    visit(Touch {
                        body: self.bodies.party_at(other, point),
                        point: point.as_vec2(),
                        normal: normal.as_vec2(),
                    });
                }
            },
        );
    }
}
