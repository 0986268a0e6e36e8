//! Four contacts at a time, in `f32`: the rows of one pass of sequential impulses.
//!
//! It works on the *changes* to the velocities, so a body that is not pushed keeps its bits. An impulse is held as the change that
//! it makes in the pair's relative velocity, which no mass puts out of range.

use glam::{DVec2, Mat4, Vec4, Vec4Swizzles};

use super::constraint::{Constraint, Is};
use super::graph::{FIRM, Graph};
use crate::math::tuning::BLOCK_SOFTNESS;

pub(super) const LANES: usize = 4;

/// An impulse, and what it was after the pass before.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Impulse {
    pub now: Vec4,
    earlier: Vec4,
}

impl Impulse {
    #[inline(always)]
    fn new(now: Vec4) -> Self {
        Self { now, earlier: now }
    }

    /// What it is once it has gone on by `momentum` times its last change.
    #[inline(always)]
    fn advanced(&mut self, momentum: f32) -> Vec4 {
        self.now + (self.now - core::mem::replace(&mut self.earlier, self.now)) * momentum
    }

    #[inline(always)]
    pub fn scale(&mut self, scale: f32) {
        (self.now, self.earlier) = (self.now * scale, self.earlier * scale);
    }
}

/// Contacts that share no body. An unused lane joins `FIRM` to itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct Batch {
    nodes: [[usize; LANES]; 2],
    normal: [Vec4; 2],
    /// Each side's share of a change in their relative velocity.
    shares: [Vec4; 2],
    /// With no impulses: how much too fast it closes, and how fast it slides.
    pub closing: Vec4,
    pub sliding: Vec4,
    friction: Vec4,
    /// The greatest normal impulse: none, if its velocities are to be left alone.
    most: Vec4,
    pub push: Impulse,
    pub rub: Impulse,
    /// How much faster than its velocities its paths must part.
    parting: Vec4,
    /// The pair's reduced mass.
    pub mass: Vec4,
}

/// What a batch needs as well, in an island where a body tumbles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turning {
    /// For each side: the levers of the two points and of the tangent, and its inverse inertia times the pair's mass.
    arms: [[Vec4; 3]; 2],
    spins: [Vec4; 2],
    /// The impulse that undoes a unit of speed: at each point alone, along the tangent and against rolling.
    gains: [Vec4; 4],
    /// How much an impulse at one point closes the other, and what the first gets from each point's speed if both push.
    coupling: Vec4,
    joint_gains: [Vec4; 2],
    /// The second point's, and how fast the two roll on each other.
    pub closing: Vec4,
    pub rolling: Vec4,
    parting: Vec4,
    resistance: Vec4,
    pub push: Impulse,
    pub roll: Impulse,
}

#[inline(always)]
pub(super) fn transposed([x, y, z, w]: [Vec4; 4]) -> [Vec4; 4] {
    let Mat4 { x_axis, y_axis, z_axis, w_axis } = Mat4::from_cols(x, y, z, w).transpose();
    [x_axis, y_axis, z_axis, w_axis]
}

#[inline(always)]
fn inverse_or_zero(value: Vec4) -> Vec4 {
    Vec4::select(value.cmpgt(Vec4::splat(1e-30)), Vec4::ONE / value, Vec4::ZERO)
}

impl Batch {
    /// With `TURNS`, it also gives the rest of the rows.
    #[inline(always)]
    pub fn pack<'a, const TURNS: bool>(
        graph: &Graph,
        constraints: impl Iterator<Item = &'a Constraint>,
    ) -> (Self, Option<Turning>) {
        let mut nodes = [[FIRM as usize; LANES]; 2];
        let mut rows = [Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, Vec4::X].map(|unused| [unused; LANES]);
        let (mut more, mut resistance) = ([[Vec4::ZERO; LANES]; 3], [0.0; LANES]);
        for (lane, constraint) in (0..LANES).zip(constraints) {
            let [one, other] = [constraint.a, constraint.b].map(|node| &graph.nodes[node as usize]);
            let levers = if TURNS { graph.levers_of(constraint) } else { None };
            let ([closing, second], sliding) = constraint.speeds(levers, [one.velocity, other.velocity]);
            let most = Constraint::HUGE * f32::from(constraint.is(Is::LASTING));
            (nodes[0][lane], nodes[1][lane]) = (constraint.a as usize, constraint.b as usize);
            rows[0][lane] = (constraint.normal.as_vec2(), DVec2::new(closing, sliding).as_vec2()).into();
            rows[1][lane] = constraint.impulses.into();
            rows[2][lane] = Vec4::new(
                constraint.friction,
                constraint.overlap_speed,
                constraint.parting_speed,
                constraint.hair,
            );
            rows[3][lane] = Vec4::new(one.inverse_mass as f32, other.inverse_mass as f32, most, 0.0);
            if let Some(levers) = levers {
                let mass = 1.0 / (one.inverse_mass + other.inverse_mass);
                for (side, node) in [one, other].into_iter().enumerate() {
                    more[side][lane] =
                        glam::Vec3::from(levers.arms[side]).extend((node.inverse_inertia * mass) as f32);
                }
                let rolling = (other.velocity.spin - one.velocity.spin) as f32;
                more[2][lane] = Vec4::new(
                    second as f32 + levers.hair,
                    levers.parting_speed - levers.hair,
                    rolling,
                    f32::from(levers.has_two_points),
                );
                resistance[lane] = levers.resistance;
            }
        }
        let [
            [x, y, closing, sliding],
            [push, second_push, rub, roll],
            [friction, _, parting, hair],
            [one, other, most, _],
        ] = rows.map(transposed);
        let (closing, parting) = (closing + hair, parting - hair);
        let (inverse_mass, is_lasting) = (one + other, most.cmpgt(Vec4::ZERO));
        let (mass, warm) = (Vec4::ONE / inverse_mass, |impulse: Vec4| {
            Impulse::new(Constraint::all_bounded(impulse * inverse_mass))
        });
        // Bodies that only overlap are parted by their depth, whatever their velocities.
        let of_lasting =
            |closing: Vec4| Vec4::select(is_lasting, Constraint::all_bounded(closing), Vec4::ZERO);
        let batch = Self {
            nodes,
            normal: [x, y],
            shares: [one * mass, other * mass],
            closing: of_lasting(closing),
            sliding,
            friction,
            most,
            push: warm(push),
            rub: warm(rub),
            parting: Constraint::all_bounded(parting),
            mass,
        };
        let turning = TURNS.then(|| {
            let [[a0, a1, a2, spin_a], [b0, b1, b2, spin_b], [closing, parting, rolling, has_second]] =
                more.map(transposed);
            let response =
                |a: [Vec4; 2], b: [Vec4; 2]| Vec4::ONE + spin_a * a[0] * a[1] + spin_b * b[0] * b[1];
            let (first, second, coupling) = (
                response([a0; 2], [b0; 2]),
                response([a1; 2], [b1; 2]),
                response([a0, a1], [b0, b1]) * has_second,
            );
            let determinant =
                first * second * (Vec4::ONE + has_second * BLOCK_SOFTNESS) - coupling * coupling;
            Turning {
                arms: [[a0, a1, a2], [b0, b1, b2]],
                spins: [spin_a, spin_b],
                gains: [
                    Vec4::ONE / first,
                    has_second / second,
                    Vec4::ONE / response([a2; 2], [b2; 2]),
                    inverse_or_zero(spin_a + spin_b),
                ],
                coupling,
                joint_gains: [second / determinant, coupling / determinant],
                closing: of_lasting(closing) * has_second,
                rolling,
                parting: Constraint::all_bounded(parting) * has_second,
                resistance: resistance.into(),
                push: warm(second_push),
                roll: warm(roll),
            }
        });
        (batch, turning)
    }

    /// The length of `changes` is a power of two, so that a mask keeps each index in range with no branch.
    #[inline(always)]
    fn nodes_in(&self, changes: &[Vec4]) -> [[usize; LANES]; 2] {
        self.nodes.map(|nodes| nodes.map(|node| node & (changes.len() - 1)))
    }

    pub fn has_friction(&self, turning: Option<&Turning>) -> bool {
        let rolling = turning.map_or(Vec4::ZERO, |it| it.resistance + it.roll.now.abs());
        (self.friction + self.rub.now.abs() + rolling).cmpgt(Vec4::ZERO).any()
    }

    #[inline(always)]
    pub fn warm_start<const TURNS: bool>(&self, turning: Option<&Turning>, changes: &mut [Vec4]) {
        let Some(turning) = turning.filter(|_| TURNS) else {
            return Upright::gather(self, changes).add::<true>(self, changes, self.push.now, self.rub.now);
        };
        let mut sides = Sides::gather(self, changes);
        let mut motion = sides.spread();
        motion.push(self, turning, [self.push.now, turning.push.now]);
        motion.rub(self, turning, self.rub.now);
        motion.roll(turning, turning.roll.now);
        sides.collect(&motion, changes);
    }

    /// The work that its frictions which are at their limits leave undone. More of them is not to be had for that.
    #[inline(always)]
    pub fn slippage(&self, turning: Option<&Turning>, changes: &[Vec4]) -> Vec4 {
        let motion = Sides::gather(self, changes).spread();
        let work = |impulse: Vec4, grip: Vec4, speed: Vec4| {
            Vec4::select(impulse.abs().cmpge(grip), impulse * speed, Vec4::ZERO)
        };
        let Some(turning) = turning else {
            return work(
                self.rub.now,
                self.friction * self.push.now,
                self.sliding + motion.along([-self.normal[1], self.normal[0]]),
            );
        };
        let load = self.push.now + turning.push.now;
        work(self.rub.now, self.friction * load, self.sliding + motion.sliding(self, turning))
            + work(turning.roll.now, turning.resistance * load, turning.rolling + motion.rolling())
    }

    /// Readies it to find the shifts, once the `changes` to the velocities are known. It returns the greatest speed to be undone.
    #[inline(always)]
    pub fn start_shift(&mut self, turning: Option<&mut Turning>, changes: &[Vec4]) -> Vec4 {
        let (motion, is_lasting) = (Sides::gather(self, changes).spread(), self.most.cmpgt(Vec4::ZERO));
        let closed = |closing: Vec4| Vec4::select(is_lasting, closing, Vec4::ZERO);
        let [first, second] = turning
            .as_deref()
            .map_or([motion.along(self.normal); 2], |turning| motion.closing(self, turning));
        (self.closing, self.most, self.push) =
            (self.closing + closed(first) + self.parting, Vec4::splat(Constraint::HUGE), Impulse::default());
        turning.map_or(self.closing, |turning| {
            let has_second = turning.gains[1].cmpgt(Vec4::ZERO);
            (turning.closing, turning.push) = (
                Vec4::select(has_second, turning.closing + closed(second) + turning.parting, Vec4::ZERO),
                Impulse::default(),
            );
            self.closing.max(turning.closing)
        })
    }

    /// One pass where nothing turns. Each impulse goes on by `momentum` times its last change, as the bodies already have, and
    /// is then corrected by `relaxation` times its error. It returns the sizes of the corrections.
    #[inline(always)]
    pub fn correct<const FRICTION: bool>(
        &mut self,
        changes: &mut [Vec4],
        momentum: f32,
        relaxation: f32,
    ) -> Vec4 {
        let (sides, [x, y]) = (Upright::gather(self, changes), self.normal);
        let [along_x, along_y] = sides.relative();
        let old = self.push.advanced(momentum);
        self.push.now =
            (old + ((self.closing + along_x * x) + along_y * y) * relaxation).max(Vec4::ZERO).min(self.most);
        let (pushed, mut rubbed) = (self.push.now - old, Vec4::ZERO);
        if FRICTION {
            let (old, grip) = (self.rub.advanced(momentum), self.friction * self.push.now);
            self.rub.now = (old + (self.sliding + (along_y * x - along_x * y))).max(-grip).min(grip);
            rubbed = self.rub.now - old;
        }
        sides.add::<FRICTION>(self, changes, pushed, rubbed);
        pushed.abs() + rubbed.abs()
    }

    /// The same with levers. The two points of a face are solved together.
    #[inline(always)]
    pub fn correct_turning<const FRICTION: bool, const ROLLING: bool>(
        &mut self,
        turning: &mut Turning,
        changes: &mut [Vec4],
        momentum: f32,
        relaxation: f32,
    ) -> Vec4 {
        let mut sides = Sides::gather(self, changes);
        let (mut motion, old) =
            (sides.spread(), [self.push.advanced(momentum), turning.push.advanced(momentum)]);
        let [first, second] = motion.closing(self, turning);
        let (first, second) = ((self.closing + first) * relaxation, (turning.closing + second) * relaxation);
        let allowed = |impulse: Vec4| impulse.max(Vec4::ZERO).min(self.most);
        // If both push, this is exact. If either alone does, the two steps after it are.
        let both =
            allowed(old[0] + (first * turning.joint_gains[0] - second * turning.joint_gains[1])) - old[0];
        turning.push.now = allowed(old[1] + (second - both * turning.coupling) * turning.gains[1]);
        let last = turning.push.now - old[1];
        self.push.now = allowed(old[0] + (first - last * turning.coupling) * turning.gains[0]);
        let pushed = [self.push.now - old[0], last];
        motion.push(self, turning, pushed);
        let (mut sizes, load) = (pushed[0].abs() + pushed[1].abs(), self.push.now + turning.push.now);
        if FRICTION {
            let (old, grip) = (self.rub.advanced(momentum), self.friction * load);
            self.rub.now = (old + (self.sliding + motion.sliding(self, turning)) * turning.gains[2])
                .max(-grip)
                .min(grip);
            motion.rub(self, turning, self.rub.now - old);
            sizes += (self.rub.now - old).abs();
        }
        if ROLLING {
            let (old, grip) = (turning.roll.advanced(momentum), turning.resistance * load);
            turning.roll.now =
                (old + (turning.rolling + motion.rolling()) * turning.gains[3]).max(-grip).min(grip);
            motion.roll(turning, turning.roll.now - old);
        }
        sides.collect(&motion, changes);
        sizes
    }
}

impl Turning {
    pub fn resists(&self) -> bool {
        (self.resistance + self.roll.now.abs()).cmpgt(Vec4::ZERO).any()
    }
}

/// The changes of a batch's bodies, taken out to be worked on.
struct Sides {
    nodes: [[usize; LANES]; 2],
    changes: [[Vec4; LANES]; 2],
}

/// The same with a lane for each contact: for each side, along x, along y and in spin.
struct Motion([[Vec4; 4]; 2]);

impl Sides {
    #[inline(always)]
    fn gather(batch: &Batch, changes: &[Vec4]) -> Self {
        let nodes = batch.nodes_in(changes);
        Self { nodes, changes: nodes.map(|nodes| nodes.map(|node| changes[node])) }
    }

    #[inline(always)]
    fn spread(&self) -> Motion {
        Motion(self.changes.map(transposed))
    }

    #[inline(always)]
    fn collect(&mut self, motion: &Motion, changes: &mut [Vec4]) {
        for (nodes, [x, y, spin, _]) in self.nodes.into_iter().zip(motion.0) {
            nodes
                .into_iter()
                .zip(transposed([x, y, spin, Vec4::ZERO]))
                .for_each(|(node, change)| changes[node] = change);
        }
    }
}

/// The changes of a batch's bodies where nothing turns, with two bodies to a vector.
struct Upright {
    nodes: [[usize; LANES]; 2],
    changes: [[Vec4; 2]; 2],
}

impl Upright {
    #[inline(always)]
    fn gather(batch: &Batch, changes: &[Vec4]) -> Self {
        let nodes = batch.nodes_in(changes);
        let pair = |one: usize, other: usize| Vec4::from((changes[one].xy(), changes[other].xy()));
        Self { nodes, changes: nodes.map(|nodes| [pair(nodes[0], nodes[1]), pair(nodes[2], nodes[3])]) }
    }

    /// The change in the velocity of `b` relative to `a`, along x and along y.
    #[inline(always)]
    fn relative(&self) -> [Vec4; 2] {
        let [a, b] = self.changes;
        let (low, high) = (b[0] - a[0], b[1] - a[1]);
        [Vec4::from((low.xz(), high.xz())), Vec4::from((low.yw(), high.yw()))]
    }

    /// Adds impulses, and puts the changes back.
    #[inline(always)]
    fn add<const FRICTION: bool>(&self, batch: &Batch, changes: &mut [Vec4], push: Vec4, rub: Vec4) {
        let [x, y] = batch.normal;
        let [x, y] = if FRICTION { [push * x - rub * y, push * y + rub * x] } else { [push * x, push * y] };
        let added = [Vec4::new(x.x, y.x, x.y, y.y), Vec4::new(x.z, y.z, x.w, y.w)];
        let [one, other] = batch.shares.map(|it| [it.xxyy(), it.zzww()]);
        for half in 0..2 {
            let moved = [
                self.changes[0][half] + added[half] * one[half],
                self.changes[1][half] - added[half] * other[half],
            ];
            for (nodes, moved) in self.nodes.iter().zip(moved) {
                let moved = moved.to_array();
                changes[nodes[2 * half]].as_mut()[..2].copy_from_slice(&moved[..2]);
                changes[nodes[2 * half + 1]].as_mut()[..2].copy_from_slice(&moved[2..]);
            }
        }
    }
}

impl Motion {
    /// The speed of `b` relative to `a` along a direction.
    #[inline(always)]
    fn along(&self, [x, y]: [Vec4; 2]) -> Vec4 {
        let [a, b] = &self.0;
        (b[0] - a[0]) * x + (b[1] - a[1]) * y
    }

    #[inline(always)]
    fn turning(&self, turning: &Turning, lever: usize) -> Vec4 {
        self.0[1][2] * turning.arms[1][lever] - self.0[0][2] * turning.arms[0][lever]
    }

    #[inline(always)]
    fn closing(&self, batch: &Batch, turning: &Turning) -> [Vec4; 2] {
        let closing = self.along(batch.normal);
        [closing + self.turning(turning, 0), closing + self.turning(turning, 1)]
    }

    #[inline(always)]
    fn sliding(&self, batch: &Batch, turning: &Turning) -> Vec4 {
        self.along([-batch.normal[1], batch.normal[0]]) + self.turning(turning, 2)
    }

    #[inline(always)]
    fn rolling(&self) -> Vec4 {
        self.0[1][2] - self.0[0][2]
    }

    #[inline(always)]
    fn apply(
        &mut self,
        batch: &Batch,
        turning: &Turning,
        [x, y]: [Vec4; 2],
        [torque_a, torque_b]: [Vec4; 2],
    ) {
        let ([a, b], [share_a, share_b]) = (&mut self.0, batch.shares);
        (a[0], a[1], a[2]) = (a[0] + x * share_a, a[1] + y * share_a, a[2] + torque_a * turning.spins[0]);
        (b[0], b[1], b[2]) = (b[0] - x * share_b, b[1] - y * share_b, b[2] - torque_b * turning.spins[1]);
    }

    #[inline(always)]
    fn push(&mut self, batch: &Batch, turning: &Turning, [first, second]: [Vec4; 2]) {
        self.apply(
            batch,
            turning,
            batch.normal.map(|it| it * (first + second)),
            turning.arms.map(|arms| arms[0] * first + arms[1] * second),
        );
    }

    #[inline(always)]
    fn rub(&mut self, batch: &Batch, turning: &Turning, impulse: Vec4) {
        self.apply(
            batch,
            turning,
            [-batch.normal[1] * impulse, batch.normal[0] * impulse],
            turning.arms.map(|arms| arms[2] * impulse),
        );
    }

    #[inline(always)]
    fn roll(&mut self, turning: &Turning, impulse: Vec4) {
        self.0[0][2] += impulse * turning.spins[0];
        self.0[1][2] -= impulse * turning.spins[1];
    }
}
