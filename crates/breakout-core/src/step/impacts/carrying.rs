//! A body that has stalled in a kinematic container rides it for the rest of the step.

use glam::DVec2;

use super::flight::Flight;
use crate::bodies::Among;
use crate::body::{Flags, Key};
use crate::geometry::{Meeting, Pair, PlacedShape};
use crate::math::limits::MAX_COORDINATE;
use crate::math::max_norm;

impl Flight<'_, '_> {
    /// Has a body that holds still do so on the kinematic body that meets its solid in `slot`, so that a container keeps it. If
    /// anything else that is firm is in the way of that, it is crushed.
    #[cold]
    pub fn carry_or_crush(&mut self, slot: u32, by: Key) {
        let root = self.bodies.root(slot);
        let (bodies, now, left, carrier) =
            (&*self.bodies, self.now(), self.remaining(), self.bodies.root(by.slot));
        let (center, swing) = (bodies.center_at(root, now), bodies.swing(by.slot));
        let path = if bodies.inverse_inertia(root) > 0.0 {
            self.travel_with(by, center)
        } else {
            self.upright_path(slot, by)
        };
        let disc = PlacedShape::probe(center, bodies.reach(root));
        let mut is_free = bodies.hot_of(by).is(Flags::KINEMATIC)
            && !bodies.is_character(by.slot)
            && left > 0.0
            && !self.passes.is_carried(root);
        for body in bodies.solids_of(bodies.body(root)) {
            bodies.near(&disc.swept_bounds(path), Among::solids(body.hot.mask).only_firm(), |other| {
                let (is_other, way) = (
                    body.meets(&other) && bodies.root(other.key.slot) != carrier,
                    path - other.hot.velocity * left,
                );
                is_free &= !is_other
                    || matches!(
                        Pair::new(&disc, &bodies.placed(other, now).shape).sweep(way, 1.0),
                        Meeting::Miss
                    );
            });
        }
        if !is_free || max_norm(center + path) > f64::from(MAX_COORDINATE) {
            return self.crush(root, by);
        }
        let velocity = self.velocity(root);
        self.deflect(root, path / left);
        self.paths.set_velocity(self.bodies, root, velocity);
        if self.bodies.inverse_inertia(root) > 0.0 {
            self.set_rate(root, swing.rate);
        }
        self.passes.start_carrying(root, carrier);
        self.bodies.unsettle(root);
        self.paths.align(self.bodies, root);
    }

    /// How far a point that is fixed to a solid goes in the rest of the step.
    fn travel_with(&self, by: Key, point: DVec2) -> DVec2 {
        let offset = point - self.bodies.placed_body(by.slot, self.now()).shape.at;
        self.bodies.hot_of(by).velocity * self.remaining()
            + self.bodies.swing(by.slot).travel(offset, self.now(), self.dt())
    }

    /// The path of a root that cannot turn with its carrier. The solid that was met keeps its place, unless that would sink
    /// another deep into a wall.
    fn upright_path(&self, slot: u32, by: Key) -> DVec2 {
        let (bodies, carrier) = (&*self.bodies, self.bodies.root(by.slot));
        let mut path = self.travel_with(by, self.placed(Key::body(slot)).shape.middle());
        let parts = || bodies.solids_of(bodies.body(bodies.root(slot)));
        // A corner takes a second round.
        for part in parts().chain(parts()) {
            let (middle, core) =
                (bodies.placed(part, self.now()).shape.middle(), 0.5 * part.shape.min_extent());
            let travel = self.travel_with(by, middle);
            let (probe, way, mut push) = (
                PlacedShape::probe(middle + travel, core),
                path - travel,
                (f64::INFINITY, Key::body(0), DVec2::ZERO),
            );
            bodies.near(&probe.swept_bounds(way), Among::solids(part.hot.mask).only_firm(), |wall| {
                if bodies.root(wall.key.slot) == carrier
                    && let Meeting::Hit(hit) =
                        Pair::new(&probe, &bodies.placed(wall, self.dt()).shape).sweep(way, 1.0)
                    && (hit.time, wall.key) < (push.0, push.1)
                {
                    let depth = core - way.dot(hit.normal) * (1.0 - hit.time);
                    push = (hit.time, wall.key, hit.normal * depth);
                }
            });
            path += push.2;
        }
        path
    }
}
