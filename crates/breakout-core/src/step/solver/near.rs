//! Makes the constraint of two solids that are near each other.

use glam::{DVec4, Vec4};

use super::constraint::{Constraint, Is, Levers};
use super::drive::{Drive, arms};
use super::graph::{FIRM, Marks, Node};
use super::lasting::Meeting;
use crate::body::Key;
use crate::contact::{Contact, State};
use crate::geometry::Manifold;
use crate::math::limits::MAX_SPEED;
use crate::math::tuning::{ALLOWANCE, EASING, RIDING_BENDS, SLOP, STIFFNESS};
use crate::math::{max, min};

/// Two solids within reach of each other. The first is dynamic, and if both are, it has the lower slot.
#[derive(Clone, Copy)]
pub(super) struct Near<'a> {
    pub nodes: [&'a Node; 2],
    pub manifold: &'a Manifold,
    pub tolerance: f64,
    /// The length that their margin, slop and allowance are shares of.
    pub extent: f64,
    pub kept: Option<&'a Contact>,
    pub is_dynamic: bool,
    /// Their restitution and friction.
    pub material: (f32, f32),
}

impl Near<'_> {
    #[inline(always)]
    pub fn levers(&self) -> Levers {
        let arms = arms(self.manifold, self.nodes);
        let resistance = |side: usize| self.nodes[side].resistance * arms[side][2].abs();
        let has_two_points = self.manifold.points[0] != self.manifold.points[1]
            && self.nodes[0].reach + self.nodes[1].reach > 0.0;
        Levers { arms, has_two_points, resistance: max(resistance(0), resistance(1)), ..Levers::default() }
    }

    /// Their constraint, if the solver has anything to do for them. The caller names its two sides. It also takes a
    /// pair that would be the event queue's, if it `takes_impact` at their closing speed.
    #[inline(always)]
    pub fn constraint(
        &self,
        mut levers: Option<&mut Levers>,
        drive: &Drive,
        takes_impact: impl FnOnce(f64) -> bool,
        dt: f64,
    ) -> Option<Constraint> {
        let Self {
            nodes: [one, other],
            manifold,
            tolerance,
            extent,
            kept,
            is_dynamic,
            material: (restitution, friction),
        } = *self;
        let (normal, gap, nearest, per_dt) = (manifold.normal, manifold.gap(), manifold.nearest(), 1.0 / dt);
        let turns = |point: usize| drive.turns[0][point] + drive.turns[1][point];
        let closing_at = |point: usize, levers: Option<&Levers>| {
            let spins = levers.map_or(0.0, |it| {
                other.velocity.spin * f64::from(it.arms[1][point])
                    - one.velocity.spin * f64::from(it.arms[0][point])
            });
            (other.before - one.before).as_dvec2().dot(normal) + spins + drive.firm[point] + turns(point)
        };
        let mut closing = closing_at(nearest, levers.as_deref());
        if levers.is_some() && manifold.gaps[1 - nearest] <= max(gap, 0.0) + tolerance {
            closing = max(closing, closing_at(1 - nearest, levers.as_deref()));
        }
        let state = kept.map(|it| it.state);
        // A body that rides a curve was going along the last step's chord.
        let closing =
            if state == Some(State::Lasting) { closing - RIDING_BENDS * drive.bend } else { closing };
        let meeting = Meeting {
            one,
            other,
            normal,
            closing,
            jostling: ALLOWANCE * extent * per_dt,
            state,
            is_dynamic,
            is_touching: gap <= tolerance,
            bounces: restitution > 0.0,
        };
        let is_resting = meeting.is_lasting();
        let takes_impact = !is_resting && takes_impact(closing);
        let is_lasting = is_resting || takes_impact;
        // Bodies that overlap and approach have their impact first, which a shift would hide.
        if !is_lasting && (gap >= -tolerance || (closing > 0.0 && !meeting.is_slow())) {
            return None;
        }

        // Only dynamic bodies that lean on each other are given any slop.
        let slop =
            if is_dynamic & (one.marks | other.marks).contains(Marks::LEANING) { SLOP * extent } else { 0.0 };
        let push_speed = min(
            f64::from(min(min(one.max_push_speed, other.max_push_speed), MAX_SPEED)),
            EASING * extent * per_dt,
        );
        let row = |point: usize| {
            let gap = manifold.gaps[point];
            let (depth, open) =
                (-gap * f64::from(gap < -tolerance), (gap - 0.5 * tolerance) * f64::from(gap > tolerance));
            let (own_turn, shared_turn) = if is_dynamic { (0.0, turns(point)) } else { (turns(point), 0.0) };
            let excess = (depth - slop) * per_dt;
            let parting =
                min(if slop > 0.0 { min(excess, STIFFNESS * excess) } else { excess }, push_speed) + own_turn;
            let room = open * per_dt - drive.firm[point] - shared_turn;
            let parting = if is_lasting { parting } else { parting - open * per_dt };
            (room, parting, min(depth * per_dt, push_speed) + own_turn, min(open, slop) * per_dt)
        };
        let mut first = row(0);
        let second = (manifold.points[0] != manifold.points[1]).then(|| row(1));
        let mut impulses =
            kept.filter(|_| is_resting).map_or([0.0; 4], |it| (Vec4::from(it.forces) * dt as f32).into());
        match (&mut levers, second) {
            (Some(levers), Some(second)) if levers.has_two_points => {
                (levers.room, levers.parting_speed, levers.hair) =
                    (second.0, Constraint::bounded(second.1), Constraint::bounded(second.3));
                first.2 = max(first.2, second.2);
            }
            _ => {
                // With nothing to tip, the point that leaves the least room stands for both.
                first = second.map_or(first, |second| {
                    let room = min(first.0, second.0);
                    (
                        room,
                        max(first.1 + (room - first.0), second.1 + (room - second.0)),
                        max(first.2 + (room - first.0), second.2 + (room - second.0)),
                        min(first.3, second.3),
                    )
                });
                impulses = [impulses[0] + impulses[1], 0.0, impulses[2], impulses[3]];
                levers.iter_mut().for_each(|levers| {
                    (levers.room, levers.arms) =
                        (first.0, levers.arms.map(|[lever, _, tangent]| [lever, lever, tangent]))
                });
            }
        }
        levers
            .iter_mut()
            .for_each(|levers| levers.turns = drive.turns.map(|turns| turns.map(|turn| turn as f32)));
        let answered = kept.filter(|it| it.state == State::Lasting && it.friction >= 0.0);
        let mut flags = Is::empty();
        flags.set(Is::LASTING, is_lasting);
        flags.set(Is::TOUCHING, gap <= tolerance);
        flags.set(Is::NEW, state != Some(State::Lasting));
        flags.set(Is::ANSWERED, answered.is_some());
        flags.set(Is::ARRIVING, takes_impact && !meeting.is_slow());
        flags.set(
            Is::TURNED_INTO,
            is_lasting
                && !is_dynamic
                && [0, 1].into_iter().any(|point| turns(point) * dt > max(manifold.gaps[point], 0.0)),
        );
        let [overlap_speed, parting_speed, hair, _] =
            Constraint::all_bounded(DVec4::new(first.2, first.1, first.3, 0.0).as_vec4()).into();
        Some(Constraint {
            normal,
            room: first.0,
            slip: drive.slip,
            a: FIRM,
            b: FIRM,
            slot: 0,
            other: Key::body(0),
            levers: u32::MAX,
            impulses,
            friction: answered.map_or(friction, |it| it.friction),
            overlap_speed,
            parting_speed,
            hair,
            flags,
        })
    }
}
