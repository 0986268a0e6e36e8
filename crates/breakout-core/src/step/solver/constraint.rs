//! A contact as the solver has it: rows of a normal, a tangent and their levers.

use glam::DVec2;

use super::graph::{FIRM, Marks, Node};
use crate::bodies::{Bodies, Collider};
use crate::body::{Flags, Key};
use crate::geometry::{Face, Manifold};
use crate::math::tuning::{LONGEST_CHORD, MOST_FOLLOWED_TURN};
use crate::math::{max, min};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Is: u8 {
        /// Otherwise its two bodies only overlap. They are shifted apart, and keep their velocities.
        const LASTING = 1;
        const TOUCHING = 1 << 1;
        /// It was not lasting before this step.
        const NEW = 1 << 2;
        /// A hook has set its friction.
        const ANSWERED = 1 << 3;
        /// It bears a weight squarely, in a stack.
        const UPRIGHT = 1 << 4;
        /// It was taken from an impact, so if it presses it is a hit.
        const ARRIVING = 1 << 5;
        /// It has given way in a crush.
        const CRUSHED = 1 << 6;
        /// The game's turn presses on it, or would if it had room.
        const TURNED_INTO = 1 << 7;
    }
}

/// The normal points from the node `b` to the node `a`. Speeds are over the whole step, and where there are two points, those
/// here are the first's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Constraint {
    pub normal: DVec2,
    /// How fast the nodes may close: their gap, less what kinematic bodies and the game's turns close.
    pub room: f64,
    /// How fast those, and belts, slide the surface of `b` along that of `a`.
    pub slip: f64,
    pub a: u32,
    pub b: u32,
    /// The two solids: the one of `a`, which may be attached to it, and the other.
    pub slot: u32,
    pub other: Key,
    /// The place of its levers, or one past any.
    pub levers: u32,
    /// As [`Contact::forces`](crate::contact::Contact::forces). They start as the last step's.
    pub impulses: [f32; 4],
    pub friction: f32,
    /// How fast their paths must part to end their overlap exactly, and how fast the passes part them.
    pub overlap_speed: f32,
    pub parting_speed: f32,
    /// What of `room` the passes leave open, so that a heap does not fall into each hair of a gap.
    pub hair: f32,
    pub flags: Is,
}

/// What a constraint has as well, if a body turns at it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Levers {
    /// For `a` and `b`: the lever of the normal at each point, and that of the tangent.
    pub arms: [[f32; 3]; 2],
    /// For `a` and `b`: how fast the game's turn of it closes each point. Against something firm, that is not in `room`.
    pub turns: [[f32; 2]; 2],
    /// The second point's.
    pub room: f64,
    pub parting_speed: f32,
    pub hair: f32,
    pub has_two_points: bool,
    /// The torque that resists rolling, over the force that presses.
    pub resistance: f32,
}

impl Constraint {
    /// Far above any real speed or impulse, and far enough below the range of `f32` for sums and products of them.
    pub const HUGE: f32 = 1e24;

    #[inline(always)]
    pub fn bounded(value: f64) -> f32 {
        min(max(value as f32, -Self::HUGE), Self::HUGE) + 0.0
    }

    #[inline(always)]
    pub fn is(&self, flags: Is) -> bool {
        self.flags.intersects(flags)
    }

    #[inline(always)]
    pub fn is_firm(&self) -> bool {
        self.b == FIRM
    }

    #[inline(always)]
    pub fn is_pressing(&self) -> bool {
        self.impulses[0] + self.impulses[1] > 0.0
    }

    pub fn release(&mut self) {
        self.impulses = [0.0; 4];
    }
}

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
    [0, 1].map(|side| {
        let [first, second] = manifold.points.map(|point| point - nodes[side].center);
        let surface =
            [first, second][nearest].dot(normal) + if side == 0 { manifold.gaps[nearest] } else { 0.0 };
        let tips = f64::from(nodes[side].reach > 0.0);
        let levers = [first.perp_dot(normal) * tips, second.perp_dot(normal) * tips, surface];
        if nodes[side].inverse_inertia > 0.0 { levers.map(|lever| lever as f32) } else { [0.0; 3] }
    })
}
