//! Where a joint's anchors are, and where the motions of its nodes would take them by the end of the step.

use glam::{DVec2, DVec3};

use super::law::Law;
use super::rows::{Mover, Rows};
use crate::bodies::Bodies;
use crate::joint::{Axes, JointKind, Layout, Memory, Pose, Record};
use crate::math::tuning::{
    DRAG_RATE, EASING, JOINT_SLOP, LEAST_EASING, LEAST_PIVOT, LOOP_SOFTNESS, MIN_THICKNESS, MOST_JOINT_TURN,
};
use crate::math::{Twist, max, min, rotation, slowed_to};
use crate::step::solver::graph::{FIRM, Graph, Link, Marks, Node};

#[derive(Clone, Copy, Debug)]
pub(super) struct Linkage {
    pub joint: u32,
    /// The place of its rows.
    pub row: usize,
    pub layout: Layout,
    pub memory: Memory,
    pub strength: [f32; 2],
    pub is_snapped: bool,
    /// Its coordinates as the step starts.
    pub values: DVec3,
    /// The length that its tolerances are shares of, and how far the step may ease it toward where it should be.
    size: f64,
    easing: DVec3,
    may_jump: bool,
    /// How it lies, with the arms from its nodes' centers: now, and once the game has moved its ends but the nodes have not moved.
    start: (Pose, [DVec2; 2]),
    driven: (Pose, [DVec2; 2]),
}

impl Linkage {
    pub fn new(bodies: &Bodies, graph: &Graph, link: Link, record: &Record, row: usize, dt: f64) -> Self {
        let (joint, nodes, (pose, points)) =
            (&record.joint, link.nodes.map(|node| &graph.nodes[node as usize]), record.pose(bodies));
        let (layout, arms) = (
            joint.layout(),
            [0, 1].map(|side| {
                if link.nodes[side] == FIRM { DVec2::ZERO } else { points[side] - nodes[side].center }
            }),
        );
        let mut driven = (pose, arms);
        for (side, slot) in joint.slots().into_iter().enumerate() {
            let Some(slot) = slot.filter(|&slot| link.nodes[side] == FIRM || bodies.is_driven(slot)) else {
                continue;
            };
            let swing = bodies.swing_by(slot, |slot| {
                if bodies.inverse_inertia(slot) == 0.0 { bodies.frame(slot).rate } else { 0.0 }
            });
            let carried = if link.nodes[side] == FIRM { bodies.hot[slot].velocity * dt } else { DVec2::ZERO };
            driven.1[side] += swing.travel(points[side] - bodies.hot[slot].at, 0.0, dt) + carried;
            driven.0.angle += swing.rate * dt * [-1.0, 1.0][side];
            driven.0.axis =
                if side == 0 { rotation(swing.rate * dt).rotate(pose.axis) } else { driven.0.axis };
        }
        let free = || nodes.into_iter().filter(|node| node.inverse_mass > 0.0);
        let extent = f64::from(free().map(|node| node.extent).fold(f32::INFINITY, min));
        let reach = max(
            libm::sqrt(max(arms[0].length_squared(), arms[1].length_squared())),
            f64::from(free().map(|node| node.reach).fold(0.0, max)),
        );
        let (values, length) = (pose.measure(layout.axes).1, f64::from(joint.length.unwrap_or(0.0)));
        let easing = match joint.kind {
            JointKind::Rope => {
                // What a wall has kept it from drawing in is not tried again all at once.
                let shortened = record
                    .memory
                    .length
                    .filter(|_| free().any(|node| node.is(Marks::WALLED)))
                    .map_or(f64::INFINITY, |last| max(f64::from(last) - length, 0.0));
                min(
                    f64::from(free().map(|node| node.max_push_speed).fold(f32::INFINITY, min)) * dt,
                    shortened + EASING * extent,
                )
            }
            _ => EASING * extent,
        };
        let easing = DVec3::new(easing, easing, EASING * extent / max(reach, extent));
        let size = max(max(extent, 0.5 * reach), 0.1 * min(length, 100.0 * extent));
        let mut linkage = Self {
            joint: link.place,
            row,
            layout,
            memory: record.memory,
            strength: joint.strength,
            is_snapped: false,
            values,
            size,
            easing,
            may_jump: joint.kind == JointKind::Rope || extent <= MIN_THICKNESS,
            start: (pose, arms),
            driven,
        };
        if joint.kind != JointKind::Rope && extent <= MIN_THICKNESS {
            linkage.easing = easing.max(layout.errors(values).abs() * LEAST_EASING);
        }
        linkage
    }

    /// How far each coordinate may be out of its range and be left so.
    #[inline]
    pub fn slop(&self) -> DVec3 {
        DVec3::new(self.size, self.size, 1.0) * JOINT_SLOP
    }

    /// Whether the game moves an end of it, or runs its motor.
    pub fn is_driven(&self) -> bool {
        let has_motor = self.layout.coordinates.iter().any(|it| it.motor.most > 0.0 && it.motor.speed != 0.0);
        has_motor || self.driven.1 != self.start.1 || self.driven.0.angle != self.start.0.angle
    }

    /// How much farther than a shift may go the step is to move its bodies: for a rope that is too short, or a body with no size.
    pub fn overdue(&self) -> f64 {
        let eased = self.layout.errors(self.values).abs().min(self.easing);
        if self.may_jump { eased.truncate().length() + eased.z * self.size } else { 0.0 }
    }

    /// The ranges that the step is to end in.
    #[inline]
    pub fn goals(&self) -> [[f64; 2]; 3] {
        let errors = self.layout.errors(self.values);
        let linear = errors.truncate() - slowed_to(errors.truncate(), self.easing.x);
        let left = linear.extend(errors.z - min(max(errors.z, -self.easing.z), self.easing.z));
        [0, 1, 2].map(|row| match self.layout.coordinates[row].range {
            [least, most] if least == most => [least + left[row]; 2],
            [least, most] => [least + min(left[row], 0.0), most + max(left[row], 0.0)],
        })
    }

    /// How it lies at the end of the step, with its arms, if its nodes have these motions and so these `turns`.
    #[inline(always)]
    pub fn pose_after(&self, [a, b]: [Twist; 2], turns: [DVec2; 2], dt: f64) -> (Pose, [DVec2; 2]) {
        let ((start, first_arms), (driven, arms)) = (&self.start, &self.driven);
        let arms = [turns[0].rotate(arms[0]), turns[1].rotate(arms[1])];
        let span =
            start.span + (b.linear - a.linear) * dt + ((arms[1] - first_arms[1]) - (arms[0] - first_arms[0]));
        (
            Pose { span, axis: turns[0].rotate(driven.axis), angle: driven.angle + (b.spin - a.spin) * dt },
            arms,
        )
    }

    /// Lays its rows along a pose, and returns the coordinates of that.
    #[inline(always)]
    pub fn align(&self, rows: &mut Rows, (pose, arms): &(Pose, [DVec2; 2])) -> DVec3 {
        let (axis, values) = pose.measure(self.layout.axes);
        // Two free bodies are pulled at one point. Otherwise a loop that is open would try to close by turning as a whole.
        let arms = match self.layout.axes {
            Axes::OfFirst => [arms[0] + pose.span, arms[1]],
            Axes::World if !rows.nodes.contains(&FIRM) => {
                [arms[0] + 0.5 * pose.span, arms[1] - 0.5 * pose.span]
            }
            Axes::World | Axes::Span => *arms,
        };
        (rows.axis, rows.arms) = (axis, arms);
        values
    }

    /// Whether a row is the swing of a rope, a rod or a spring, which has no law but its geometric stiffness.
    #[inline]
    pub fn has_swing(&self, row: usize) -> bool {
        row == 1 && self.layout.axes == Axes::Span
    }

    /// How fast these motions turn its arms or its span.
    pub fn turn(&self, rows: &Rows, motions: [Twist; 2]) -> f64 {
        let spin = |side: usize| if rows.arms[side] == DVec2::ZERO { 0.0 } else { motions[side].spin.abs() };
        let length = max(self.values.x, min(self.layout.coordinates[0].range[1], f64::MAX));
        max(
            max(spin(0), spin(1)),
            if self.has_swing(1) { rows.speeds_of(motions).y.abs() / max(length, self.size) } else { 0.0 },
        )
    }

    /// Its rows for the velocities, with the last step's impulses as a guess.
    pub fn rows(&self, graph: &Graph, link: Link, closes_loop: bool, dt: f64) -> Rows {
        let (nodes, coordinates) =
            (link.nodes.map(|node| &graph.nodes[node as usize]), &self.layout.coordinates);
        // Bodies that do not tumble all keep one angle, so a joint's angle to such a body may close a loop too.
        let is_upright = |node: &&Node| node.inverse_mass > 0.0 && node.inverse_inertia == 0.0;
        let mut rows = Rows {
            nodes: link.nodes,
            softness: if closes_loop || nodes.into_iter().filter(is_upright).count() == 1 {
                LOOP_SOFTNESS
            } else {
                LEAST_PIVOT
            },
            closes_loop,
            slack: self.slop() * (0.25 / dt),
            ..Rows::default()
        };
        self.align(&mut rows, &self.start);
        if self.is_slack_rope() {
            rows.axis = self.taut_direction(nodes.map(|node| node.velocity), dt).unwrap_or(rows.axis);
        }
        rows.impulses = (rows.axis * DVec2::new(1.0, -1.0))
            .rotate(self.memory.force.as_dvec2())
            .extend(self.memory.torque.into())
            * dt;
        let mass = 1.0 / (nodes[0].inverse_mass + nodes[1].inverse_mass);
        for (row, coordinate) in coordinates.iter().enumerate() {
            let mut law = Law::of(coordinate, self.values[row], dt);
            if coordinate.spring.frequency > 0.0 {
                let before = rows.speeds_of(
                    nodes.map(|node| Twist { linear: node.before.as_dvec2(), spin: node.velocity.spin }),
                ) + self.driven_speeds(&rows, dt);
                let mass = if row == 2 { self.inertia(nodes, mass) } else { mass };
                law = law.with_spring(
                    coordinate.spring,
                    mass,
                    self.values[row] - coordinate.target,
                    before[row],
                    dt,
                );
            }
            rows.laws[row] = law;
        }
        if let Some(most) = self.layout.pull.map(f64::from) {
            // It comes no faster than it can brake.
            let speeds = slowed_to(
                self.values.truncate() * -min(DRAG_RATE, 1.0 / dt),
                libm::sqrt(most / mass * self.values.truncate().length()),
            );
            (0..2).for_each(|row| rows.laws[row] = rows.laws[row].with_motor(speeds[row], f64::MAX));
            // It pulls the way that it falls short, and not the way that a chain resists most.
            let lack = speeds - rows.speeds_of(nodes.map(|node| node.velocity)).truncate();
            rows.pull = Some(lack.normalize_or(DVec2::Y).abs() * (most * dt));
        }
        rows
    }

    /// The inertia against turning about the anchors, of two bodies with this reduced mass.
    fn inertia(&self, nodes: [&Node; 2], mass: f64) -> f64 {
        let inverse = |side: usize| {
            nodes[side].inverse_inertia
                / (1.0 + nodes[side].inverse_inertia * mass * self.start.1[side].length_squared())
        };
        if inverse(0) + inverse(1) > 0.0 { 1.0 / (inverse(0) + inverse(1)) } else { 0.0 }
    }

    /// The bias with which its rows go straight on, and so can only take energy, but for what the game drives.
    pub fn straight_bias(&self, rows: &Rows, dt: f64) -> DVec3 {
        self.bias_of(rows, [Twist::ZERO; 2], [DVec2::X; 2], dt)
    }

    /// Whether it can give energy.
    pub fn is_active(&self) -> bool {
        self.is_driven()
            || self.layout.pull.is_some()
            || self.layout.coordinates.iter().any(|it| it.spring.frequency > 0.0)
            || self
                .memory
                .length
                .is_some_and(|length| f64::from(length) > self.layout.coordinates[0].range[1])
    }

    /// The speed that its ends, its motors and its reel give, to bodies that lie within `width` of each other.
    pub fn driving_speed(&self, rows: &Rows, width: f64, dt: f64) -> f64 {
        let motors = rows.laws.map(|law| if law.motor > 0.0 { law.motor_speed.abs() } else { 0.0 });
        let speeds = self.straight_bias(rows, dt).abs() + DVec3::from(motors);
        let reeled = self.memory.length.map_or(0.0, f64::from) - self.layout.coordinates[0].range[1];
        let lever = width + max(rows.arms[0].length(), rows.arms[1].length());
        speeds.truncate().length() + speeds.z * lever + max(reeled, 0.0) / dt
    }

    /// More than its springs can give in the step.
    pub fn spring_energy(&self, rows: &Rows) -> f64 {
        let springs = (0..3).filter(|&row| !self.has_swing(row) && rows.laws[row].gain > 0.0);
        springs.map(|row| rows.laws[row].push * rows.laws[row].push / rows.laws[row].gain).sum()
    }

    pub fn driven_speeds(&self, rows: &Rows, dt: f64) -> DVec3 {
        let moved = (self.driven.1[1] - self.start.1[1]) - (self.driven.1[0] - self.start.1[0]);
        DVec3::new(moved.dot(rows.axis), rows.axis.perp_dot(moved), self.driven.0.angle - self.start.0.angle)
            / dt
    }

    #[inline]
    fn is_slack_rope(&self) -> bool {
        let along = &self.layout.coordinates[0];
        self.layout.axes == Axes::Span
            && along.spring.frequency == 0.0
            && along.range[0] < along.range[1]
            && along.range[1].is_finite()
            && self.values.x < along.range[1] - self.slop().x
    }

    /// The way that a slack rope will lie as it goes taut, or else at the end of the step.
    fn taut_direction(&self, motions: [Twist; 2], dt: f64) -> Option<DVec2> {
        let (span, length) = (self.start.0.span, self.layout.coordinates[0].range[1]);
        let path =
            self.pose_after(motions, motions.map(|motion| rotation(motion.spin * dt)), dt).0.span - span;
        let (square, along) = (path.length_squared(), path.dot(span));
        let share =
            (libm::sqrt(along * along + square * (length * length - span.length_squared())) - along) / square;
        (span + path * min(share, 1.0)).try_normalize()
    }

    /// The [bias](Rows::bias) with which its rows give the true change of its coordinates, near the movers' motions.
    ///
    /// A turn that is too quick for that is left to the shifts.
    #[inline]
    pub fn bias(&self, rows: &Rows, movers: &[Mover], turns: &[DVec2], dt: f64) -> DVec3 {
        let motions = rows.nodes.map(|node| followed(movers[node as usize].motion, dt));
        self.bias_of(rows, motions, rows.nodes.map(|node| turns[node as usize]), dt)
    }

    #[inline(always)]
    fn bias_of(&self, rows: &Rows, motions: [Twist; 2], turns: [DVec2; 2], dt: f64) -> DVec3 {
        let (pose, _) = self.pose_after(motions, turns, dt);
        let mut values =
            pose.measure(if self.layout.axes == Axes::Span { Axes::World } else { self.layout.axes }).1;
        if self.layout.axes == Axes::Span {
            let radius =
                if self.is_slack_rope() { self.layout.coordinates[0].range[1] } else { self.values.x };
            let across = rows.axis.perp_dot(pose.span);
            let sag = radius - libm::sqrt(max(radius * radius - across * across, 0.25 * radius * radius));
            (values.x, values.y) =
                (pose.span.dot(rows.axis) + sag, across - rows.axis.perp_dot(self.start.0.span));
        }
        (values - self.values) / dt - rows.speeds_of(motions)
    }
}

/// A motion with no more spin than the velocities follow.
#[inline(always)]
pub(super) fn followed(motion: Twist, dt: f64) -> Twist {
    Twist { spin: min(max(motion.spin, -MOST_JOINT_TURN / dt), MOST_JOINT_TURN / dt), ..motion }
}
