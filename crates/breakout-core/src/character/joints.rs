//! What its joints do to a character's motion. The step sees to the bodies at their other ends.
//!
//! Nothing turns a character, so only a joint's two lengths count.

use core::f64::consts::TAU;

use glam::DVec2;

use crate::bodies::Bodies;
use crate::body::Flags;
use crate::character_table::CharacterState;
use crate::joint::{Axes, Coordinate, Joints, Pose};
use crate::math::tuning::{DRAG_RATE, JOINT_SLOP};
use crate::math::{max, min, slowed_to};

/// What its joints add to a character's motion.
#[derive(Clone, Copy, Default)]
pub(super) struct Pull {
    pub motion: DVec2,
    /// The part of that which closes an open joint, as when a rope is shortened. It is no velocity of its own.
    pub reeled: DVec2,
}

/// One length of a joint, as the character has it. Motions are lengths over the whole move.
struct Row {
    coordinate: Coordinate,
    /// The way in which the character makes it grow, and whether that turns as the character swings.
    outward: DVec2,
    is_radius: bool,
    /// What it is, and what it was before the last step moved the other end.
    value: f64,
    before: f64,
    anchor_path: DVec2,
    /// The character's share of the two masses, if the other end is dynamic.
    share: Option<f64>,
}

struct Puller {
    pull: Pull,
    own: DVec2,
    /// The motion that the last step has made way for.
    foreseen: DVec2,
    hangs: bool,
    slop: f64,
    dt: f64,
    /// The motion that a unit of force gives it.
    compliance: f64,
}

#[inline(never)]
pub(super) fn pull(
    bodies: &Bodies,
    joints: &Joints,
    slot: u32,
    state: &CharacterState,
    own: DVec2,
    dt: f64,
) -> Pull {
    let mut puller = Puller {
        pull: Pull::default(),
        own,
        foreseen: state.foreseen.as_dvec2() * dt,
        hangs: state.settings.up != DVec2::ZERO && state.floor.is_none(),
        slop: JOINT_SLOP * bodies.body(slot).shape.min_extent(),
        dt,
        compliance: dt * dt / f64::from(bodies.cold[slot].mass),
    };
    let ends = bodies.family(slot).flat_map(|it| joints.partners(it).map(move |joint| (it, joint)));
    for (member, (joint, other)) in
        ends.filter(|(_, (_, other))| other.is_none_or(|it| bodies.root(it) != slot))
    {
        let record = joints.get(joint);
        let (layout, (pose, points)) = (record.joint.layout(), record.pose(bodies));
        let (side, anchor) =
            if record.joint.slots()[1] == Some(member) { (1.0, points[0]) } else { (-1.0, points[1]) };
        let anchor_path = other.map_or(DVec2::ZERO, |other| last_path_at(bodies, other, anchor));
        let load = other.map(|other| bodies.root(other)).filter(|&root| bodies.hot[root].is(Flags::DYNAMIC));
        let share = load.map(|load| bodies.mass_share(slot, load));
        let (axis, values) = pose.measure(layout.axes);
        let before = Pose { span: pose.span + anchor_path * side, ..pose }.measure(layout.axes).1;
        if let Some(most) = layout.pull {
            puller.drag(pose.span * -side, most.into());
        }
        for (index, direction) in [axis, axis.perp()].into_iter().enumerate() {
            let row = Row {
                coordinate: layout.coordinates[index],
                outward: direction * side,
                is_radius: layout.axes == Axes::Span && index == 0,
                value: values[index],
                before: before[index],
                anchor_path,
                share,
            };
            puller.spring(&row);
            puller.motor(&row);
            puller.limit(&row);
        }
    }
    puller.pull
}

/// How far the last step took the point of a body that is now at `point`.
fn last_path_at(bodies: &Bodies, slot: u32, point: DVec2) -> DVec2 {
    let (hot, path) = (&bodies.hot[slot], bodies.last_path(slot));
    if hot.is(Flags::TURNING) {
        path - bodies.last_swing(slot).travel(point - hot.at, 0.0, -1.0)
    } else {
        path
    }
}

fn beyond(value: f64, [least, most]: [f64; 2]) -> f64 {
    value - min(max(value, least), most)
}

/// The nearest to `value` between 0 and `end`.
fn up_to(value: f64, end: f64) -> f64 {
    min(max(value, min(end, 0.0)), max(end, 0.0))
}

impl Row {
    /// How far a motion would take it out of its range.
    fn excess_after(&self, motion: DVec2) -> f64 {
        let (mut range, aside) = (self.coordinate.range, self.outward.perp_dot(motion));
        if self.is_radius {
            let along = |limit: f64| libm::sqrt(max(limit * limit - aside * aside, 0.0));
            range = [if range[0] > 0.0 { along(range[0]) } else { f64::NEG_INFINITY }, along(range[1])];
        }
        beyond(self.value + motion.dot(self.outward), range)
    }
}

impl Puller {
    fn motion(&self) -> DVec2 {
        self.own + self.pull.motion
    }

    /// On its feet, a dynamic body holds it back and never pulls it.
    fn is_braced(&self, row: &Row) -> bool {
        row.share.is_some() && !self.hangs
    }

    /// Takes `excess` off its motion along a row, and returns what it could take.
    fn take(&mut self, row: &Row, excess: f64) -> f64 {
        let excess = if self.is_braced(row) { up_to(excess, self.motion().dot(row.outward)) } else { excess };
        self.pull.motion -= row.outward * excess;
        excess
    }

    /// It is symplectic Euler, which keeps an undamped swing going. One too quick for that goes over to backward Euler.
    fn spring(&mut self, row: &Row) {
        let Coordinate { spring, target, .. } = row.coordinate;
        let (turn, give) = (TAU * f64::from(spring.frequency) * self.dt, 1.0 - row.share.unwrap_or(0.0));
        let gain = turn * turn * up_to(turn - 1.0, 1.0) + 2.0 * turn * f64::from(spring.damping_ratio);
        let stretching = (self.motion() - row.anchor_path).dot(row.outward);
        self.take(
            row,
            give * (turn * turn * (row.before - target) + gain * stretching) / (1.0 + give * gain),
        );
    }

    fn motor(&mut self, row: &Row) {
        let (motor, give) = (row.coordinate.motor, 1.0 - row.share.unwrap_or(0.0));
        let excess = (self.motion() - row.anchor_path).dot(row.outward) - f64::from(motor.speed) * self.dt;
        let most = f64::from(motor.most) * self.compliance;
        self.take(row, min(max(give * excess, -most), most));
    }

    /// It comes no faster than it can brake.
    fn drag(&mut self, way: DVec2, force: f64) {
        let most = force * self.compliance;
        let wanted = slowed_to(way * min(DRAG_RATE * self.dt, 1.0), libm::sqrt(most * way.length()));
        self.pull.motion += slowed_to(wanted - self.motion(), most);
    }

    /// As in the step, a rope pulls along the way that it lies at the start, which keeps the energy of a swing.
    fn limit(&mut self, row: &Row) {
        let (range, across) = (row.coordinate.range, row.outward.perp());
        let open = beyond(beyond(row.before, range), [-self.slop, self.slop]);
        let still_open = up_to(open, beyond(row.value, range));
        let reeled = if self.is_braced(row) { 0.0 } else { still_open };
        if row.is_radius && reeled > 0.0 {
            let quickening = min(row.value / (row.value - reeled), 2.0) - 1.0;
            self.pull.motion += across * (across.dot(self.motion()) * quickening);
        }
        let excess = row.excess_after(self.motion());
        // Of what the step did not foresee, or has yet to make up, a light load takes nearly all in the next.
        let surprise = up_to(excess - row.excess_after(self.foreseen) + open - still_open, excess);
        let taken = self.take(row, excess - surprise * row.share.unwrap_or(0.0));
        self.pull.reeled -= row.outward * up_to(reeled, taken);
    }
}
