//! A joint as the solver has it: a block of three rows, one for each coordinate.

use glam::{DMat3, DVec2, DVec3};

use super::law::{Law, Piece};
use crate::math::Twist;

/// A node, with the motion that is being solved: its velocity, or its shift.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mover {
    pub motion: Twist,
    pub inverse_mass: f64,
    pub inverse_inertia: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rows {
    pub nodes: [u32; 2],
    pub axis: DVec2,
    /// From each node's center to where it acts.
    pub arms: [DVec2; 2],
    /// What the coordinates' speeds have on top of what the rows give: the curve of their paths, and what the game moves.
    pub bias: DVec3,
    /// On the second node.
    pub impulses: DVec3,
    /// What they were before the last solve.
    pub before: DVec3,
    pub laws: [Law; 3],
    pub pieces: [Piece; 3],
    /// The speeds that are too small to matter.
    pub slack: DVec3,
    /// The greatest impulse along both axes together, as their shares of it. Their motors are given those if they exceed it.
    pub pull: Option<DVec2>,
    /// The share of its own response by which it gives, as others may already say what it says, or the opposite.
    pub softness: f64,
    pub closes_loop: bool,
}

/// `array::map` is not always inlined, and these are the innermost loops.
#[inline(always)]
fn each_row<T>(of: impl Fn(usize) -> T) -> [T; 3] {
    [of(0), of(1), of(2)]
}

impl Rows {
    /// The speeds of its coordinates that two motions give, to first order.
    #[inline(always)]
    pub fn speeds_of(&self, [a, b]: [Twist; 2]) -> DVec3 {
        let relative = b.at(self.arms[1]) - a.at(self.arms[0]);
        DVec3::new(relative.dot(self.axis), self.axis.perp_dot(relative), b.spin - a.spin)
    }

    #[inline(always)]
    pub fn speeds(&self, movers: &[Mover]) -> DVec3 {
        self.speeds_of(self.nodes.map(|node| movers[node as usize].motion)) + self.bias
    }

    #[inline(always)]
    pub fn apply(&mut self, movers: &mut [Mover], impulses: DVec3) {
        self.impulses += impulses;
        let linear = self.axis.rotate(impulses.truncate());
        for (side, sign) in [-1.0, 1.0].into_iter().enumerate() {
            let mover = &mut movers[self.nodes[side] as usize];
            mover.motion.linear += linear * (sign * mover.inverse_mass);
            mover.motion.spin +=
                (self.arms[side].perp_dot(linear) + impulses.z) * (sign * mover.inverse_inertia);
        }
    }

    /// Gives each row that has nothing to solve the impulse that its law says.
    #[inline(always)]
    pub fn apply_loose(&mut self, movers: &mut [Mover]) {
        let missing = DVec3::from(each_row(
            #[inline(always)]
            |row| {
                if self.is_solved(row) {
                    0.0
                } else {
                    self.laws[row].loose_impulse(self.pieces[row]) - self.impulses[row]
                }
            },
        ));
        if missing != DVec3::ZERO {
            self.apply(movers, missing);
        }
        self.before = self.impulses;
    }

    /// Whether it has nothing to solve.
    #[inline(always)]
    pub fn is_idle(&self) -> bool {
        !(self.is_solved(0) || self.is_solved(1) || self.is_solved(2))
    }

    #[inline(always)]
    fn is_solved(&self, row: usize) -> bool {
        self.laws[row].gain > 0.0 || self.laws[row].held_speed(self.pieces[row]).is_some()
    }

    /// By how much each row's speed falls short of its piece.
    #[inline(always)]
    pub fn errors(&self, speeds: DVec3) -> DVec3 {
        DVec3::from(each_row(
            #[inline(always)]
            |row| {
                let (law, piece) = (&self.laws[row], self.pieces[row]);
                match law.held_speed(piece) {
                    Some(speed) => speed - speeds[row],
                    None if law.gain > 0.0 => {
                        (law.loose_impulse(piece) - self.impulses[row]) / law.gain - speeds[row]
                    }
                    None => 0.0,
                }
            },
        ))
    }

    /// Moves the `chosen` rows that have left their pieces on to the next, and says whether any has.
    #[inline(always)]
    pub fn change_pieces(&mut self, movers: &[Mover], chosen: impl Fn(&Self, usize) -> bool) -> bool {
        if let Some(shares) = self.pull.take_if(|shares| self.impulses.truncate().length() > shares.length())
        {
            (self.laws[0].motor, self.laws[1].motor) = shares.into();
        }
        let speeds = self.speeds(movers);
        let pieces = each_row(
            #[inline(always)]
            |row| match chosen(self, row) {
                true => {
                    self.laws[row].next(self.pieces[row], speeds[row], self.impulses[row], self.slack[row])
                }
                false => self.pieces[row],
            },
        );
        core::mem::replace(&mut self.pieces, pieces) != pieces
    }

    /// How much of the last solve a row could take without leaving the piece that holds it.
    pub fn share(&self, row: usize) -> f64 {
        self.laws[row].share_within(self.pieces[row], self.before[row], self.impulses[row])
    }

    #[inline(always)]
    fn levers(&self, side: usize) -> DVec3 {
        DVec3::new(self.arms[side].perp_dot(self.axis), self.arms[side].dot(self.axis), 1.0)
    }

    /// How its speeds change with the impulses of `other`, through the nodes that they share.
    #[inline(always)]
    pub fn response_to(&self, other: &Self, movers: &[Mover]) -> DMat3 {
        let mut sum = DMat3::ZERO;
        for (mine, theirs) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let mover = &movers[self.nodes[mine] as usize];
            if self.nodes[mine] == other.nodes[theirs] && mover.inverse_mass > 0.0 {
                let sign = if mine == theirs { 1.0 } else { -1.0 };
                let turn = DVec2::new(self.axis.dot(other.axis), self.axis.perp_dot(other.axis))
                    * (sign * mover.inverse_mass);
                let (levers, by) = (self.levers(mine) * (sign * mover.inverse_inertia), other.levers(theirs));
                sum += DMat3::from_cols(
                    levers * by.x + turn.extend(0.0),
                    levers * by.y + turn.perp().extend(0.0),
                    levers,
                );
            }
        }
        sum
    }

    /// The inverse of what is left of its `own` response once the rows before it are `taken` out. It is zero for a row that has
    /// nothing to solve or can move nothing.
    #[inline(always)]
    pub fn invert(&self, own: &DMat3, taken: &DMat3) -> DMat3 {
        let (left, diagonal) = (*own - *taken, DVec3::new(own.x_axis.x, own.y_axis.y, own.z_axis.z));
        let inverse = |row: usize, pivot: f64| {
            let (law, least) = (&self.laws[row], diagonal[row] * self.softness);
            // One under zero is all rounding, and tells how great that is.
            let pivot = pivot.abs() + least;
            match law.held_speed(self.pieces[row]) {
                Some(_) if least > 0.0 => 1.0 / pivot,
                Some(_) => 0.0,
                None => law.gain / (1.0 + law.gain * pivot),
            }
        };
        let first = inverse(0, left.x_axis.x);
        let (y_on_x, z_on_x) = (left.x_axis.y * first, left.x_axis.z * first);
        let (second, shared) =
            (inverse(1, left.y_axis.y - y_on_x * left.x_axis.y), left.y_axis.z - z_on_x * left.x_axis.y);
        let z_on_y = shared * second;
        let third = inverse(2, left.z_axis.z - z_on_x * left.x_axis.z - z_on_y * shared);
        let (y, z) = (DVec3::new(-y_on_x, 1.0, 0.0), DVec3::new(y_on_x * z_on_y - z_on_x, -z_on_y, 1.0));
        DMat3::from_cols(
            DVec3::X * first + y * (y.x * second) + z * (z.x * third),
            y * second + z * (z.y * third),
            z * third,
        )
    }
}
