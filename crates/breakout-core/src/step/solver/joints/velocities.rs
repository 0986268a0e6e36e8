//! The velocities with which joints still hold at the end of the step, as in SHAKE. That keeps the energy of a swing.

use core::ops::Range;

use glam::{DVec2, DVec3, Vec2, Vec4};

use super::law::{Law, Piece};
use super::linkage::{Linkage, followed};
use super::rows::{Mover, Rows};
use super::solver::{Caution, JointSolver};
use crate::joint::Axes;
use crate::math::tuning::{CURVE_ROUNDS, PIECE_ROUNDS, STIFFENING_ROUNDS};
use crate::math::{Twist, max, min, small_rotation};
use crate::step::solver::constraint::{Constraint, Is};
use crate::step::solver::graph::{FIRM, Graph};

impl Linkage {
    /// The force and the torque on its second body.
    pub fn load(&self, rows: &Rows, dt: f64) -> (Vec2, f32) {
        let across = if self.layout.axes == Axes::Span { 0.0 } else { rows.impulses.y };
        let force = rows.axis.rotate(DVec2::new(rows.impulses.x, across)) / dt;
        (force.to_array().map(Constraint::bounded).into(), Constraint::bounded(rows.impulses.z / dt))
    }

    /// The mass that the swing of a rope, a rod or a spring needs on top of that of its bodies.
    fn swing_mass(&self, rows: &Rows, movers: [&Mover; 2], dt: f64) -> f64 {
        let needed = rows.impulses.x.abs() * dt / max(self.values.x, self.slop().x);
        max(needed - 0.5 / (movers[0].inverse_mass + movers[1].inverse_mass), 0.0)
    }

    /// Speeds up the swing of a rope or a rod that the game has made shorter, to keep its angular momentum.
    fn reel_in(&self, rows: &Rows, movers: &mut [Mover], dt: f64) {
        let (from, to) = (
            min(self.memory.length.map_or(0.0, f64::from), self.values.x),
            self.layout.coordinates[0].range[1],
        );
        if self.layout.axes == Axes::Span && from > to && self.layout.coordinates[0].spring.frequency == 0.0 {
            let speed = rows.speeds_of(rows.nodes.map(|node| movers[node as usize].motion)).y
                + self.driven_speeds(rows, dt).y;
            let impulse = speed * (min(from / to, 2.0) - 1.0) / rows.response_to(rows, movers).y_axis.y;
            { *rows }.apply(movers, DVec3::Y * impulse);
        }
    }
}

impl JointSolver {
    /// Solves a mechanism with none of the passes' contacts. If its loads turn out far greater than was thought, it starts again.
    pub(super) fn solve_alone(&mut self, graph: &mut Graph, mechanism: usize) {
        let lines = self.mechanisms[mechanism].rows.clone();
        self.grip(mechanism);
        for rows in &mut self.rows[lines.clone()] {
            rows.pieces =
                [0, 1, 2].map(|row| rows.laws[row].guess(rows.impulses[row], 4.0 * rows.slack[row]));
        }
        for round in 0..STIFFENING_ROUNDS {
            if !self.weigh_loads(mechanism) && round > 0 {
                break;
            }
            self.start_over(mechanism);
            self.settle(mechanism);
        }
        for &node in &self.order.nodes[self.mechanisms[mechanism].nodes.clone()] {
            let (node, mover) = (&mut graph.nodes[node as usize], &self.movers[node as usize]);
            (node.velocity, node.inverse_inertia) = (mover.motion, mover.inverse_inertia);
        }
        lines.for_each(|line| self.impulses[line] = [self.rows[line].impulses; 2]);
    }

    /// Solves until the curves of a mechanism's paths and the friction of its contacts change no more.
    fn settle(&mut self, mechanism: usize) {
        // A second solve takes back what soft rows have given.
        let least = u32::from(!self.mechanisms[mechanism].contacts.is_empty());
        for round in 0..CURVE_ROUNDS {
            self.follow_curves(mechanism);
            if !self.solve(mechanism, PIECE_ROUNDS[0], f64::from(round > least)) {
                break;
            }
            self.grip(mechanism);
        }
    }

    /// Works out the stiffness that the rows' impulses call for, and says whether that is far more than the movers have.
    fn weigh_loads(&mut self, mechanism: usize) -> bool {
        let (mechanism, mut is_short) = (&self.mechanisms[mechanism], false);
        let nodes = &self.order.nodes[mechanism.nodes.clone()];
        nodes.iter().for_each(|&node| {
            (self.stiffenings[node as usize].needed, self.stiffenings[node as usize].momentum) = (0.0, 0.0)
        });
        for linkage in &self.linkages[mechanism.joints.clone()] {
            let rows = &self.rows[linkage.row];
            let square = rows.impulses.truncate().length_squared();
            for side in 0..2 {
                let (stiffening, needed) = (
                    &mut self.stiffenings[rows.nodes[side] as usize],
                    libm::sqrt(square * rows.arms[side].length_squared()) * self.dt,
                );
                (stiffening.needed, stiffening.momentum) = (
                    stiffening.needed + needed,
                    stiffening.momentum + needed * f64::from(linkage.memory.means[side]),
                );
            }
            if linkage.layout.axes == Axes::Span {
                let movers = rows.nodes.map(|node| &self.stiffenings[node as usize].free);
                is_short |= linkage.swing_mass(rows, movers, self.dt)
                    > 2.0 * rows.laws[1].gain + 0.5 / (movers[0].inverse_mass + movers[1].inverse_mass);
            }
        }
        is_short
            || nodes.iter().any(|&node| {
                self.stiffenings[node as usize].needed * self.movers[node as usize].inverse_inertia > 2.0
            })
    }

    /// Takes back all of a mechanism's impulses, and gives it the stiffness that they called for.
    fn start_over(&mut self, mechanism: usize) {
        let mechanism = &mut self.mechanisms[mechanism];
        // A solve that overflowed has left NaN even there.
        (mechanism.is_factored, self.movers[FIRM as usize]) = (false, Mover::default());
        for &node in &self.order.nodes[mechanism.nodes.clone()] {
            self.movers[node as usize] = self.stiffenings[node as usize].mover();
        }
        for linkage in &self.linkages[mechanism.joints.clone()] {
            let rows = &mut self.rows[linkage.row];
            if linkage.layout.axes == Axes::Span && !linkage.is_snapped {
                let gain =
                    linkage.swing_mass(rows, rows.nodes.map(|node| &self.movers[node as usize]), self.dt);
                rows.laws[1] = Law { gain, push: gain * f64::from(linkage.memory.means[2]), ..rows.laws[1] };
                linkage.reel_in(rows, &mut self.movers, self.dt);
            }
        }
        for line in mechanism.rows.clone() {
            let guess = core::mem::take(&mut self.rows[line].impulses);
            // Rows that take passes need a warm start.
            if self.factor.is_alone(line) {
                self.rows[line].apply(&mut self.movers, guess);
            }
        }
    }

    fn follow_curves(&mut self, mechanism: usize) {
        let mechanism = &self.mechanisms[mechanism];
        for &node in &self.order.nodes[mechanism.nodes.clone()] {
            self.turns[node as usize] =
                small_rotation(followed(self.movers[node as usize].motion, self.dt).spin * self.dt);
        }
        for linkage in &self.linkages[mechanism.joints.clone()] {
            let rows = &mut self.rows[linkage.row];
            rows.bias = if self.caution != Caution::FollowsCurves {
                linkage.straight_bias(rows, self.dt)
            } else {
                linkage.bias(rows, &self.movers, &self.turns, self.dt)
            };
        }
    }

    /// The first solve with contacts, from the impulses that it had alone.
    pub fn follow_anew(&mut self, graph: &Graph, changes: &mut [Vec4]) {
        self.rows.iter_mut().zip(&self.impulses).for_each(|(rows, [alone, _])| rows.impulses = *alone);
        self.follow(graph, changes, 0.0, false);
    }

    /// The motions with which a constraint's nodes would meet, if there were no contacts.
    pub fn approach(&self, graph: &Graph, constraint: &Constraint) -> [Twist; 2] {
        [constraint.a, constraint.b].map(|node| match constraint.is(Is::DIRECT) {
            true => self.stiffenings[node as usize].free.motion,
            false => graph.nodes[node as usize].velocity,
        })
    }

    /// Solves again, now that some of its contacts are to bounce.
    pub fn bounce(&mut self, graph: &Graph, changes: &mut [Vec4]) {
        self.read_contacts(graph);
        self.follow(graph, changes, 0.0, true);
    }

    /// Gives its contacts' rows the laws that their constraints now have.
    pub(super) fn read_contacts(&mut self, graph: &Graph) {
        for contact in &self.contacts {
            (0..contact.points)
                .for_each(|point| self.rows[contact.row + point].laws[0] = contact.law(graph, point));
        }
    }

    /// Solves again with the contacts' `changes`, which have gone on by `momentum`, and adds to those. It says whether it had to.
    #[inline(never)]
    pub fn follow(&mut self, graph: &Graph, changes: &mut [Vec4], momentum: f32, is_last: bool) -> bool {
        for (rows, [_, earlier]) in self.rows.iter_mut().zip(&mut self.impulses) {
            rows.impulses +=
                (rows.impulses - core::mem::replace(earlier, rows.impulses)) * f64::from(momentum);
        }
        let (base, mut had_to) = (|node: u32| graph.nodes[node as usize].velocity, false);
        for mechanism in 0..self.mechanisms.len() {
            self.take_changes(mechanism, changes, base);
            if is_last {
                self.follow_curves(mechanism);
            }
            self.grip(mechanism);
            had_to |=
                self.solve(mechanism, PIECE_ROUNDS[usize::from(!is_last)], if is_last { 1e-3 } else { 0.25 });
            self.give_changes(mechanism, changes, base);
        }
        had_to
    }

    /// Twice the energy that the contacts' `changes` have put into springs and motors.
    pub fn absorbed(&self, changes: &[Vec4]) -> f64 {
        let work = |(rows, [alone, _]): (&Rows, &[DVec3; 2])| {
            (*alone - rows.impulses)
                .dot(rows.speeds_of(rows.nodes.map(|node| Twist::from_lanes(changes[node as usize]))))
        };
        max(self.rows.iter().zip(&self.impulses).map(work).sum(), 0.0)
    }

    /// How far what the contacts have added can be scaled up, short of `most`, before a motor gives way.
    pub fn most_scale(&self, most: f64) -> f64 {
        let shares = self.rows.iter().zip(&self.impulses).flat_map(|(rows, [alone, _])| {
            let (now, scaled) = (rows.impulses, alone.lerp(rows.impulses, most));
            (0..3)
                .filter(|&row| rows.pieces[row] == Piece::AtMotor)
                .map(move |row| rows.laws[row].share_within(Piece::AtMotor, now[row], scaled[row]))
        });
        1.0 + (most - 1.0) * shares.fold(1.0, min)
    }

    /// Scales what the contacts have added to the impulses.
    pub fn scale(&mut self, scale: f64) {
        for (rows, [alone, earlier]) in self.rows.iter_mut().zip(&mut self.impulses) {
            (rows.impulses, *earlier) = (alone.lerp(rows.impulses, scale), alone.lerp(*earlier, scale));
        }
    }

    /// Snaps the joint of each mechanism that is most past its strength, or `all` that are past it, and solves the rest alone
    /// again. It says whether there were any.
    #[inline(never)]
    pub fn snap(&mut self, graph: &mut Graph, all: bool) -> bool {
        let (mut any, dt) = (false, self.dt);
        let overload = |linkage: &Linkage, rows: &Rows| {
            let (force, torque) = linkage.load(rows, dt);
            let shares = [
                force.as_dvec2().length() / f64::from(linkage.strength[0]),
                f64::from(torque.abs()) / f64::from(linkage.strength[1]),
            ];
            shares.into_iter().fold(0.0, |most, share| max(share, most))
        };
        for Range { start, end } in self.mechanisms.iter().map(|mechanism| mechanism.joints.clone()) {
            let breakable = self.linkages[start..end].iter().filter(|it| it.strength != [f32::INFINITY; 2]);
            let worst = breakable.map(|it| overload(it, &self.rows[it.row])).fold(0.0, max);
            let mut is_done = worst <= 1.0;
            any |= !is_done;
            for linkage in &mut self.linkages[start..end] {
                let rows = &mut self.rows[linkage.row];
                if !is_done
                    && if all { overload(linkage, rows) > 1.0 } else { overload(linkage, rows) == worst }
                {
                    (linkage.is_snapped, (linkage.memory.force, linkage.memory.torque), is_done) =
                        (true, linkage.load(rows, dt), !all);
                    (rows.laws, rows.pull, rows.impulses) = ([Law::FREE; 3], None, DVec3::ZERO);
                }
            }
        }
        (0..if any { self.mechanisms.len() } else { 0 })
            .for_each(|mechanism| self.solve_alone(graph, mechanism));
        any
    }
}
