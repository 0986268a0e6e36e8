//! The passes over an island's contacts: sequential impulses, with Nesterov's momentum from one pass to the next.
//!
//! The first passes find the velocities. The last ones find the shifts, with the same rows and no friction.

use alloc::vec::Vec;
use core::ops::Range;

use glam::Vec4;

use super::batch::{Batch, LANES, Turning, transposed};
use super::constraint::{Constraint, Is};
use super::graph::{FIRM, Graph, Island, Marks, Node};
use super::islands::Groups;
use super::joints::JointSolver;
use crate::math::tuning::{
    CONTACTS_PER_BODY, CONVERGED, DEPTH_PASSES, JOINT_SHIFT_PASSES, MOMENTUM, MOST_LEVERAGE, MOST_REBOUND,
    MOST_RESCALING, OVER_RELAXATION, PASSES, SETTLING_BUDGET, SETTLING_GAIN, SETTLING_SPEED, SHIFT_PASSES,
    SNAP_ROUNDS, STEERED_PASSES,
};
use crate::math::{Twist, max, min, slowed_to};
use crate::memory::{cover, make_room, push_gently};

/// The contacts of a color share no body. Those that find no color are solved one at a time, and after them come those
/// that are not solved here.
const COLORS: u32 = u32::BITS;

#[derive(Debug, Default)]
pub(super) struct ContactSolver {
    /// By node, the change to its velocity and its spin, and what that was after the pass before.
    changes: Vec<Vec4>,
    earlier: Vec<Vec4>,
    /// By node, a bit for each color that it has. By constraint of the island, its color.
    used_colors: Vec<u32>,
    colors: Vec<u32>,
    by_color: Groups,
    batches: Vec<Batch>,
    /// It is empty unless a body of the island tumbles.
    turnings: Vec<Turning>,
    has_friction: bool,
    has_rolling: bool,
    /// A correction that is too small to go on for.
    enough: f32,
    shift_passes: u32,
    /// Nodes with what bounces add to their velocities.
    rebounds: Vec<(u32, Vec4)>,
}

impl ContactSolver {
    /// This comes before any island, with a power of two that is at least the number of nodes.
    pub fn make_room(&mut self, bodies: usize) {
        let contacts = CONTACTS_PER_BODY * bodies;
        cover(&mut self.changes, bodies, Vec4::ZERO);
        cover(&mut self.earlier, bodies, Vec4::ZERO);
        cover(&mut self.used_colors, bodies, 0);
        make_room(&mut self.colors, contacts);
        make_room(&mut self.batches, contacts / LANES);
        self.by_color.make_room(contacts, COLORS as usize + 2);
    }

    /// Finds an island's velocities. Its joints, if it has any, have been solved alone already, and are again after each pass.
    pub fn find_velocities(
        &mut self,
        graph: &mut Graph,
        island: &Island<'_>,
        mut joints: Option<&mut JointSolver>,
        dt: f64,
    ) {
        let passes;
        [passes, self.shift_passes] = pass_counts(graph, island, dt);
        self.color(graph, island);
        for round in 1.. {
            self.solve(graph, island, passes, &mut joints);
            let is_redone = |joints: &mut &mut JointSolver| {
                joints.take_care(graph, island, &self.changes)
                    || (round <= SNAP_ROUNDS && joints.snap(graph, round == SNAP_ROUNDS))
            };
            if !joints.as_mut().is_some_and(is_redone) {
                break;
            }
        }
        self.unpack(graph, island);
    }

    fn solve(
        &mut self,
        graph: &Graph,
        island: &Island<'_>,
        passes: u32,
        joints: &mut Option<&mut JointSolver>,
    ) {
        let turns = island.nodes.iter().any(|&node| graph.nodes[node as usize].inverse_inertia > 0.0);
        self.enough = CONVERGED
            * if turns { self.pack::<true>(graph, island) } else { self.pack::<false>(graph, island) };
        if self.batches.is_empty() {
            return;
        }
        joints.iter_mut().for_each(|joints| joints.follow_anew(graph, &mut self.changes));
        // A contact takes a link for a free body, and gains slowly on a mechanism that is firm. A second search finds the rest.
        let stops = [0, passes / 2, passes - u32::from(joints.is_some()), passes];
        for stretch in stops.windows(2).map(|stops| stops[0]..stops[1]).filter(|stretch| !stretch.is_empty())
        {
            if stretch.start > 0 {
                self.rescale(graph, island, joints);
            }
            if self.iterate(graph, island, stretch, passes, joints) {
                break;
            }
        }
    }

    /// Solves a jointed island again, now that some of its contacts are to bounce. Its paths still only bring those together.
    ///
    /// In a jam, they cannot all bounce. So the rebound is scaled down to what the fastest hit's `speed` can explain.
    #[inline(never)]
    pub fn find_rebounds(
        &mut self,
        graph: &Graph,
        island: &Island<'_>,
        joints: &mut JointSolver,
        speed: f32,
    ) {
        let first = self.rebounds.len();
        island
            .nodes
            .iter()
            .for_each(|&node| push_gently(&mut self.rebounds, (node, self.changes[node as usize])));
        joints.bounce(graph, &mut self.changes);
        if !self.batches.is_empty() {
            self.solve(graph, island, 2 * PASSES, &mut Some(joints));
        }
        let added = |&(node, before): &(u32, Vec4)| {
            (self.changes[node as usize] - before).truncate().truncate().length()
        };
        let fastest = self.rebounds[first..].iter().map(added).fold(0.0, max);
        let share = match fastest > 0.0 && !joints.has_gained(graph, island, &self.changes) {
            true => min(MOST_REBOUND * speed / fastest, 1.0),
            false => 0.0,
        };
        for (node, change) in &mut self.rebounds[first..] {
            *change = (core::mem::replace(&mut self.changes[*node as usize], *change) - *change) * share;
        }
    }

    pub fn add_rebounds(&mut self, graph: &mut Graph) {
        for (node, change) in self.rebounds.drain(..) {
            let (node, change) = (&mut graph.nodes[node as usize], Twist::from_lanes(change));
            (node.velocity, node.shift) = (node.velocity + change, node.shift - change);
        }
    }

    /// Gives each constraint the first color that neither of its bodies has.
    #[inline(never)]
    fn color(&mut self, graph: &Graph, island: &Island<'_>) {
        self.colors.clear();
        let mut count = 0;
        self.colors.extend(island.constraints.iter().map(|&index| {
            let Constraint { a, b, flags, .. } = graph.constraints[index as usize];
            if flags.contains(Is::DIRECT) {
                count = COLORS + 2;
                return COLORS + 1;
            }
            let used = self.used_colors[a as usize] | self.used_colors[b as usize];
            let first_free = !used & used.wrapping_add(1);
            self.used_colors[a as usize] |= first_free;
            self.used_colors[b as usize] |= if b == FIRM { 0 } else { first_free };
            count = count.max(used.trailing_ones() + 1);
            used.trailing_ones()
        }));
        island.nodes.iter().for_each(|&node| self.used_colors[node as usize] = 0);
        self.by_color.sort(count, self.colors.iter().copied());
    }

    /// Makes the batches, and applies the last step's impulses. It returns the greatest speed that is to be undone.
    #[inline(never)]
    fn pack<const TURNS: bool>(&mut self, graph: &Graph, island: &Island<'_>) -> f32 {
        let Self { changes, by_color, batches, turnings, has_friction, has_rolling, .. } = self;
        let mut speeds = Vec4::ZERO;
        batches.clear();
        turnings.clear();
        make_room(turnings, if TURNS { batches.capacity() } else { 0 });
        (*has_friction, *has_rolling) = (false, false);
        island.nodes.iter().for_each(|&node| changes[node as usize] = Vec4::ZERO);
        for places in lanes(by_color) {
            let constraints =
                places.iter().map(|&place| &graph.constraints[island.constraints[place as usize] as usize]);
            let (batch, turning) = Batch::pack::<TURNS>(graph, constraints);
            batch.warm_start::<TURNS>(turning.as_ref(), changes);
            *has_friction |= batch.has_friction(turning.as_ref());
            speeds = speeds.max(batch.closing).max(turning.map_or(Vec4::ZERO, |it| it.closing));
            push_gently(batches, batch);
            if let Some(turning) = turning {
                *has_rolling |= turning.resists();
                push_gently(turnings, turning);
            }
        }
        speeds.max_element()
    }

    /// Makes these of the `total` passes, and says whether they have converged: one has had nothing to correct.
    #[inline(never)]
    fn iterate(
        &mut self,
        graph: &Graph,
        island: &Island<'_>,
        passes: Range<u32>,
        total: u32,
        joints: &mut Option<&mut JointSolver>,
    ) -> bool {
        passes.into_iter().any(|pass| {
            // The last pass is a plain one, so that it leaves no overshoot.
            let is_plain = pass == 0 || pass + 1 == total;
            let momentum = if is_plain {
                0.0
            } else {
                min((pass - 1) as f32 / pass as f32, MOMENTUM[usize::from(total > PASSES)])
            };
            let greatest = self.pass(island, momentum, if is_plain { 1.0 } else { OVER_RELAXATION });
            let moves_joints = joints
                .as_mut()
                .is_some_and(|joints| joints.follow(graph, &mut self.changes, momentum, pass + 1 == total));
            greatest <= self.enough && !moves_joints
        })
    }

    /// It returns the greatest correction.
    #[inline(always)]
    fn pass(&mut self, island: &Island<'_>, momentum: f32, relaxation: f32) -> f32 {
        let (changes, earlier) = (&mut self.changes[..], &mut self.earlier[..]);
        for &node in island.nodes {
            let (change, earlier) = (&mut changes[node as usize], &mut earlier[node as usize]);
            *change += (*change - core::mem::replace(earlier, *change)) * momentum;
        }
        let correct = match (self.turnings.is_empty(), self.has_friction, self.has_rolling) {
            (true, false, _) => correct::<false, false, false>,
            (true, true, _) => correct::<false, true, false>,
            (false, false, _) => correct::<true, false, false>,
            (false, true, false) => correct::<true, true, false>,
            (false, true, true) => correct::<true, true, true>,
        };
        correct(&mut self.batches, &mut self.turnings, &mut self.changes, momentum, relaxation)
    }

    /// Scales the impulses to leave the island with the least energy, less the work of kinematic bodies.
    ///
    /// The kept ones are only a guess: after a great load has gone, they would throw the rest in the air. Half way through the
    /// passes, what is left of a bad guess is smooth enough to be scaled as a whole.
    #[inline(never)]
    fn rescale(&mut self, graph: &Graph, island: &Island<'_>, joints: &mut Option<&mut JointSolver>) {
        let work = |batch: &Batch, rows: [(Vec4, Vec4); 2]| {
            rows.into_iter()
                .map(|(impulse, speed)| ((impulse * batch.mass).as_dvec4() * speed.as_dvec4()).element_sum())
                .sum::<f64>()
        };
        let pushes =
            self.batches.iter().map(|it| work(it, [(it.push.now, it.closing), (it.rub.now, it.sliding)]));
        let turns = self
            .batches
            .iter()
            .zip(&self.turnings)
            .map(|(batch, it)| work(batch, [(it.push.now, it.closing), (it.roll.now, it.rolling)]));
        let energy = |&node: &u32| {
            let (change, node) =
                (Twist::from_lanes(self.changes[node as usize]), &graph.nodes[node as usize]);
            2.0 * node.energy(change, node.inverse_inertia)
        };
        let (work, energy): (f64, f64) = (pushes.chain(turns).sum(), island.nodes.iter().map(energy).sum());
        let slippage = |(index, batch): (usize, &Batch)| {
            (batch.slippage(self.turnings.get(index), &self.changes).as_dvec4() * batch.mass.as_dvec4())
                .element_sum()
        };
        let work =
            work - if self.has_friction { self.batches.iter().enumerate().map(slippage).sum() } else { 0.0 };
        let energy = energy + joints.as_ref().map_or(0.0, |joints| joints.absorbed(&self.changes));
        let mut most = MOST_RESCALING[usize::from(joints.is_some())];
        if let Some(joints) = joints {
            // A joint and a wall that cannot both be obeyed would push each other harder without end.
            let pushes =
                self.batches.iter().map(|it| it.push.now).chain(self.turnings.iter().map(|it| it.push.now));
            most = min(
                f64::from(
                    MOST_LEVERAGE * self.enough
                        / CONVERGED
                        / pushes.fold(Vec4::ZERO, Vec4::max).max_element(),
                ),
                joints.most_scale(most),
            );
        }
        let scale =
            if energy > 0.0 { min(max(work / energy, 0.0), most) as f32 } else { min(most as f32, 1.0) };
        self.batches
            .iter_mut()
            .flat_map(|it| [&mut it.push, &mut it.rub])
            .for_each(|impulse| impulse.scale(scale));
        self.turnings
            .iter_mut()
            .flat_map(|it| [&mut it.push, &mut it.roll])
            .for_each(|impulse| impulse.scale(scale));
        for &node in island.nodes {
            self.changes[node as usize] *= scale;
            self.earlier[node as usize] *= scale;
        }
        joints.iter_mut().for_each(|joints| joints.scale(scale.into()));
    }

    #[inline(never)]
    fn unpack(&self, graph: &mut Graph, island: &Island<'_>) {
        lanes(&self.by_color).enumerate().for_each(|(index, places)| {
            let batch = &self.batches[index];
            let [second, roll] =
                self.turnings.get(index).map_or([Vec4::ZERO; 2], |it| [it.push.now, it.roll.now]);
            // Adding zero drops the sign of a zero, on which the processors' minimum and maximum disagree.
            let impulses = transposed(
                [batch.push.now, second, batch.rub.now, roll].map(|impulse| impulse * batch.mass + 0.0),
            );
            for (&place, impulses) in places.iter().zip(impulses) {
                graph.constraints[island.constraints[place as usize] as usize].impulses = impulses.into();
            }
        });
    }

    /// Takes the changes as the velocities, and goes on to the shifts.
    #[inline(never)]
    pub fn find_shifts(
        &mut self,
        graph: &mut Graph,
        island: &Island<'_>,
        joints: Option<&mut JointSolver>,
        dt: f64,
    ) {
        let mut turnings = self.turnings.iter_mut();
        let speed = self
            .batches
            .iter_mut()
            .fold(Vec4::ZERO, |most, batch| most.max(batch.start_shift(turnings.next(), &self.changes)))
            .max_element();
        for &node in island.nodes {
            let node_velocity = &mut graph.nodes[node as usize].velocity;
            *node_velocity =
                *node_velocity + Twist::from_lanes(core::mem::take(&mut self.changes[node as usize]));
        }
        (self.has_friction, self.has_rolling) = (false, false);
        self.enough = max(self.enough, CONVERGED * speed);
        match joints {
            // Contacts and joints take turns, until both hold.
            Some(joints) => {
                joints.start_shifts(graph);
                let has_contacts = !self.batches.is_empty();
                let mut is_done = !(joints.close(graph, &mut self.changes, has_contacts)
                    | (speed > self.enough))
                    || !has_contacts;
                for _ in 0..JOINT_SHIFT_PASSES {
                    if is_done {
                        break;
                    }
                    let greatest = self.pass(island, 0.0, 1.0);
                    is_done = !joints.close(graph, &mut self.changes, true)
                        && f64::from(greatest) * dt <= joints.slop();
                }
            }
            None if speed > self.enough => {
                let passes = self.shift_passes;
                _ = self.iterate(graph, island, 0..passes, passes, &mut None)
            }
            None => return,
        }
        for &number in island.nodes {
            let node = &mut graph.nodes[number as usize];
            node.shift = Twist::from_lanes(self.changes[number as usize]);
            limit_shift(node, dt);
        }
    }
}

/// Nothing is shifted by more than its own radius or half width. A jointed body must follow its joints.
#[inline(always)]
pub(super) fn limit_shift(node: &mut Node, dt: f64) {
    if !node.is(Marks::JOINTED) {
        let most = min(f64::from(node.extent) / dt, node.max_push_speed.into());
        let spin = if node.reach > 0.0 {
            min(max(node.shift.spin, -most / f64::from(node.reach)), most / f64::from(node.reach))
        } else {
            0.0
        };
        node.shift = Twist { linear: slowed_to(node.shift.linear, most), spin };
    }
}

/// How many passes an island's velocities get at most, and how many its shifts.
fn pass_counts(graph: &Graph, island: &Island<'_>, dt: f64) -> [u32; 2] {
    let (mut marks, mut fall, mut speed) = (Marks::empty(), 0.0, 0.0);
    for node in island.nodes.iter().map(|&node| &graph.nodes[node as usize]) {
        marks |= node.marks;
        (fall, speed) =
            (max(fall, node.fall.abs().max_element()), max(speed, node.before.abs().max_element()));
    }
    let depths = island
        .constraints
        .iter()
        .map(|&index| &graph.constraints[index as usize])
        .map(|it| it.parting_speed / graph.nodes[it.a as usize].extent);
    let deepest = depths.fold(0.0, max) * dt as f32;
    let shifts =
        |(per_depth, most): (f32, u32)| SHIFT_PASSES.saturating_add((deepest * per_depth) as u32).min(most);
    match () {
        () if marks.contains(Marks::STEERED) && fall == 0.0 => [STEERED_PASSES, shifts(DEPTH_PASSES[0])],
        // One that has all but stopped sleeps the sooner for being solved well.
        () if speed <= SETTLING_SPEED * fall && !marks.contains(Marks::DRIVEN) => {
            let gain = (SETTLING_BUDGET / island.constraints.len().max(1) as u32)
                .clamp(SETTLING_GAIN[0], SETTLING_GAIN[1]);
            [gain * PASSES, shifts(DEPTH_PASSES[2])]
        }
        () => [PASSES, shifts(DEPTH_PASSES[1])],
    }
}

/// The places of the constraints in each batch.
fn lanes(by_color: &Groups) -> impl Iterator<Item = &[u32]> {
    (0..=COLORS)
        .zip(by_color.iter())
        .flat_map(|(color, places)| places.chunks(if color < COLORS { LANES } else { 1 }))
}

#[inline(never)]
fn correct<const TURNS: bool, const FRICTION: bool, const ROLLING: bool>(
    batches: &mut [Batch],
    turnings: &mut [Turning],
    changes: &mut [Vec4],
    momentum: f32,
    relaxation: f32,
) -> f32 {
    assert!(!changes.is_empty());
    let mut greatest = Vec4::ZERO;
    if TURNS {
        for (batch, turning) in batches.iter_mut().zip(turnings) {
            greatest = greatest
                .max(batch.correct_turning::<FRICTION, ROLLING>(turning, changes, momentum, relaxation));
        }
    } else {
        for batch in batches {
            greatest = greatest.max(batch.correct::<FRICTION>(changes, momentum, relaxation));
        }
    }
    greatest.max_element()
}
