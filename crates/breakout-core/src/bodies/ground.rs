//! Grounds in a world, and searches of their pieces.

use glam::DVec2;

use super::collider::Collider;
use super::table::Bodies;
use crate::body::{Flags, Hot, Key, Party};
use crate::geometry::{PlacedShape, Swing};
use crate::ground::{Ground, GroundKind, PlacedGround};
use crate::math::tuning::{ARC_JOINT, TOUCH};
use crate::math::{Aabb, max_norm};

impl Bodies {
    /// Makes the body that fills a slot next stand for a ground.
    pub fn lay_ground(&mut self, slot: u32, ground: Ground) {
        self.grounds.get_or_insert_with(slot, || PlacedGround { ground, travel: 0.0, turn: 0.0 });
    }

    pub fn ground(&self, slot: u32) -> Option<&Ground> {
        self.grounds.get(slot).map(|placed| &placed.ground)
    }

    #[inline]
    pub fn is_arc(&self, key: Key) -> bool {
        self.hot_of(key).is(Flags::GROUND)
            && self.ground(key.slot).is_some_and(|it| matches!(it.kind(), GroundKind::Arc(_)))
    }

    /// Has searches find the tiles or pieces in a slot all along this motion.
    pub(super) fn allow_for(&mut self, slot: u32, path: DVec2, swing: &Swing, duration: f64) {
        let at = self.hot[slot].at;
        match self.grounds.get_mut(slot) {
            Some(placed) => {
                (placed.travel, placed.turn) =
                    (path.length() + swing.top_speed(0.0) * duration, swing.rate.abs() * duration);
            }
            None => self.map_mut(slot).allow_for(at, path),
        }
    }

    /// The box around its position that holds a ground.
    pub(super) fn ground_cover(&self, slot: u32, hot: &Hot) -> PlacedShape<'_> {
        PlacedShape::rect(hot.at, turned_half(hot.half.as_dvec2(), self.frame(slot).rotation))
    }

    #[inline(never)]
    pub(super) fn piece(&self, key: Key) -> Collider<'_> {
        let hot = self.hot_of(key);
        let shape = self
            .ground(key.slot)
            .map_or(self.ground_cover(key.slot, hot), |ground| ground.piece(key.index(), hot.at));
        let shape = if hot.is(Flags::ANGLED) { shape.turned(self.frame(key.slot).rotation) } else { shape };
        Collider { key, hot, traits: hot, group: self.group(key.slot), shape }
    }

    /// Visits the pieces that a box may meet along `path`, as [`Bodies::along`] does.
    #[inline(never)]
    pub(super) fn pieces_along<'a>(
        &'a self,
        slot: u32,
        from: &Aabb,
        path: DVec2,
        limit: f64,
        visit: &mut dyn FnMut(Collider<'a>) -> f64,
    ) -> f64 {
        let Some(PlacedGround { ground, travel, turn }) = self.grounds.get(slot) else { return limit };
        let (hot, back) = (&self.hot[slot], self.frame(slot).rotation * DVec2::new(1.0, -1.0));
        let (low, high) = (from.min.as_dvec2() - hot.at, from.max.as_dvec2() - hot.at);
        let (middle, half) = ((low + high) * 0.5, (high - low) * 0.5);
        let swept =
            if *turn > 0.0 { turn * (middle.length() + half.length() + path.length() + travel) } else { 0.0 };
        let margin = travel
            + swept
            + 4.0 * TOUCH * (max_norm(hot.at) + max_norm(hot.half.as_dvec2()) + max_norm(path));
        ground.along(
            back.rotate(middle),
            turned_half(half, back) + margin,
            back.rotate(path),
            limit,
            |index| visit(self.piece(Key::piece(slot, index))),
        )
    }

    /// The name of what was met at `point`, which is on the solid as it is placed.
    #[inline]
    pub fn party_at(&self, solid: &Collider<'_>, point: DVec2) -> Party {
        let mut party = self.party(solid.key);
        if solid.hot.is(Flags::GROUND)
            && let Some(ground) = self.ground(solid.key.slot).filter(|_| solid.key.is_piece())
        {
            let point = (solid.shape.turn * DVec2::new(1.0, -1.0)).rotate(point - solid.shape.at);
            party = party.on_segment(ground.segment_of(solid.key.index(), Some(point)));
        }
        party
    }

    /// A ball or a ray meets an arc as it would a true circle: along the radius, and not the chord's normal.
    pub fn true_normal(&self, body: &PlacedShape<'_>, solid: &Collider<'_>, normal: DVec2) -> DVec2 {
        if !(body.is_circle() && self.is_arc(solid.key)) {
            return normal;
        }
        let radial = (body.at - solid.shape.at).normalize_or_zero();
        // At an end of the arc, the two differ by more than a joint.
        if radial.perp_dot(normal).abs() <= ARC_JOINT { radial * radial.dot(normal).signum() } else { normal }
    }
}

/// Half the size of the box that holds a turned box.
fn turned_half(half: DVec2, turn: DVec2) -> DVec2 {
    DVec2::new(half.dot(turn.abs()), half.dot(turn.perp().abs()))
}
