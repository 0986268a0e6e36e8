//! What moves the surfaces of a contact: kinematic bodies, belts and the game's turns, and the levers of bodies that tumble.

use glam::DVec2;

use super::graph::{Marks, Node};
use crate::bodies::{Bodies, Collider};
use crate::body::Flags;
use crate::geometry::{Face, Manifold};
use crate::math::tuning::{LONGEST_CHORD, MOST_FOLLOWED_TURN};
use crate::math::{max, min};

/// What moves the surfaces of a pair, besides the velocities that the solver finds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Drive {
    /// How fast a firm side closes each point, and how fast the game's turns of dynamic ones do.
    pub firm: [f64; 2],
    pub turns: [[f64; 2]; 2],
    pub slip: f64,
    /// How much of the firm side's closing comes from the curve of its turn.
    pub bend: f64,
}

impl Drive {
    /// A surface that turns is followed along its chord, so that a body which rides it ends the step on it.
    #[inline(never)]
    pub fn new(
        bodies: &Bodies,
        solids: [&Collider<'_>; 2],
        nodes: [&Node; 2],
        manifold: &Manifold,
        dt: f64,
    ) -> Self {
        let (normal, along, is_firm) =
            (manifold.normal, manifold.normal.perp(), !solids[1].hot.is(Flags::DYNAMIC));
        let base = if is_firm { solids[1].hot.velocity } else { DVec2::ZERO };
        let mut drive = Self { firm: [base.dot(normal); 2], ..Self::default() };
        let mut slips = [base.dot(along); 2];
        for (side, solid) in
            solids.into_iter().enumerate().filter(|(_, solid)| bodies.is_driven(solid.key.slot))
        {
            let (slot, sign) = (solid.key.slot, if side == 0 { -1.0 } else { 1.0 });
            let (swing, is_lone) = (
                bodies.swing(slot),
                !nodes[0].is(Marks::CROWDED | Marks::JOINTED | Marks::TIPS) && side == 1 && is_firm,
            );
            // A lone ball on a flipper needs shorter chords than a step, which the event queue gives it.
            let has_legs =
                is_lone && !solids[0].hot.is(Flags::CURVED) && swing.top_rate() * dt > LONGEST_CHORD;
            let has_chord = solid.hot.is(Flags::CURVED) && nodes[side].inverse_inertia == 0.0 && !has_legs;
            let velocity = |point: DVec2| {
                if has_chord {
                    swing.travel(point - solid.shape.at, 0.0, dt) / dt
                } else {
                    bodies.driven_velocity(slot, point, 0.0)
                }
            };
            let owns_face = has_chord && manifold.face == [Face::OfFirst, Face::OfSecond][side];
            for (point, slip) in slips.iter_mut().enumerate() {
                let (surface, gap) = (manifold.points[point], manifold.gaps[point]);
                let cores = [
                    surface + normal * (gap + solids[0].shape.radius),
                    surface - normal * solids[1].shape.radius,
                ];
                let carried = velocity(cores[if owns_face { 1 - side } else { side }]) * sign;
                let mut closing = carried.dot(normal);
                if owns_face {
                    // What slides along a face that turns is met by it sooner, or later.
                    let sliding =
                        ((nodes[0].before - nodes[1].before).as_dvec2() - base - carried).dot(along);
                    closing -= sliding
                        * libm::tan(min(max(swing.rate * dt, -MOST_FOLLOWED_TURN), MOST_FOLLOWED_TURN));
                }
                if side == 1 && is_firm {
                    drive.firm[point] += closing;
                    drive.bend =
                        max(drive.bend, closing - bodies.driven_velocity(slot, surface, 0.0).dot(normal));
                } else {
                    drive.turns[side][point] = closing
                }
                if side == 1 || !is_firm {
                    *slip += velocity(surface).dot(along) * sign;
                }
            }
        }
        let rooms = [0, 1].map(|point| manifold.gaps[point] / dt - drive.firm[point]);
        drive.slip =
            slips[usize::from(rooms[1] < rooms[0])] + bodies.belt(solids[0].key) + bodies.belt(solids[1].key);
        drive
    }
}

/// The levers of a manifold about two nodes' centers.
#[inline(always)]
pub(super) fn arms(manifold: &Manifold, nodes: [&Node; 2]) -> [[f32; 3]; 2] {
    let (normal, nearest) = (manifold.normal, manifold.nearest());
    let of = |side: usize| {
        let (first, second) =
            (manifold.points[0] - nodes[side].center, manifold.points[1] - nodes[side].center);
        let surface =
            [first, second][nearest].dot(normal) + if side == 0 { manifold.gaps[nearest] } else { 0.0 };
        let tips = f64::from(nodes[side].reach > 0.0);
        let levers =
            [(first.perp_dot(normal) * tips) as f32, (second.perp_dot(normal) * tips) as f32, surface as f32];
        if nodes[side].inverse_inertia > 0.0 { levers } else { [0.0; 3] }
    };
    [of(0), of(1)]
}
