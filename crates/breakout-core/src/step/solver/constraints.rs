//! Sequential impulses on an island's contacts, four at a time, with Nesterov's momentum between the passes.
//!
//! It works in `f32` on the *changes* to the velocities and shifts, so a body that is not pushed keeps its bits. An
//! impulse is held as the change that it makes in the pair's relative velocity, which no mass puts out of range.

use alloc::vec::Vec;
use core::ops::Range;

use glam::{Mat4, Vec4, Vec4Swizzles};

use super::graph::{Contact, FIRM, Graph, Island, Node, mark};
use super::islands::Groups;
use crate::math::tuning::{CONTACTS_PER_BODY, CONVERGED, MOMENTUM, OVER_RELAXATION, PASSES, STEERED_PASSES};
use crate::math::{max, min, slowed_to};
use crate::memory::{cover, make_room, push_gently};

const LANES: usize = 4;

/// The contacts of a color share no body. Those that find no color are solved one at a time.
const COLORS: u32 = u32::BITS;

/// Four contacts of one color. An unused lane joins `FIRM` to itself.
#[derive(Clone, Copy, Debug)]
struct Batch {
    a: [u32; LANES],
    b: [u32; LANES],
    normal: [Vec4; 2],
    /// Each side's share of a change in their relative velocity.
    shares: [Vec4; 2],
    /// With no impulses: how much too fast it closes, how fast it slides, and how much faster its paths must part.
    closing: Vec4,
    sliding: Vec4,
    overlap: Vec4,
    friction: Vec4,
    /// The greatest normal impulse: none, if its velocities are to be left alone.
    most: Vec4,
    /// The normal, tangent and shift impulses, and what they were after the pass before.
    impulses: [Vec4; 3],
    earlier: [Vec4; 3],
    /// The pair's reduced mass.
    mass: Vec4,
}

/// What a batch needs as well, in an island where a ball rolls.
#[derive(Clone, Copy, Debug)]
struct Rolling {
    /// How much a tangent impulse slows each side's rim.
    shares: [Vec4; 2],
    /// The tangent impulse that undoes a unit of sliding.
    gain: Vec4,
}

#[derive(Debug, Default)]
pub(super) struct Constraints {
    /// By node, the change to its velocity and then its shift, and what that was after the pass before.
    changes: Vec<Vec4>,
    earlier: Vec<Vec4>,
    /// By node, a bit for each color that it has. By contact of the island, its color.
    used_colors: Vec<u32>,
    colors: Vec<u32>,
    by_color: Groups,
    batches: Vec<Batch>,
    has_friction: bool,
    /// It is empty unless a ball of the island rolls. By node, the change to its rim's speed, and what that was before.
    rolling: Vec<Rolling>,
    rims: Vec<[f32; 2]>,
}

impl Constraints {
    /// This comes before any island, with a power of two that is at least the number of nodes.
    pub fn make_room(&mut self, bodies: usize) {
        let contacts = CONTACTS_PER_BODY * bodies;
        cover(&mut self.changes, bodies, Vec4::ZERO);
        cover(&mut self.earlier, bodies, Vec4::ZERO);
        cover(&mut self.used_colors, bodies, 0);
        make_room(&mut self.colors, contacts);
        make_room(&mut self.batches, contacts / LANES);
        self.by_color.make_room(contacts, COLORS as usize + 1);
    }

    pub fn solve(&mut self, graph: &mut Graph, island: &Island<'_>) {
        if let &[only] = island.contacts
            && graph.contacts[only as usize].is_firm()
        {
            // Shock propagation alone solves it exactly.
            return graph.release(island);
        }
        self.color(graph, island);
        let speed = self.pack(graph, island);
        self.warm_start(island);
        let nodes = || island.nodes.iter().map(|&node| &graph.nodes[node as usize]);
        self.rolling.clear();
        if self.has_friction && nodes().any(|node| node.turnability > 0.0) {
            self.start_rolling(graph, island);
        }
        let is_steered = nodes().any(|node| node.is(mark::STEERED)) && nodes().all(|node| node.weight == 0.0);
        let passes = if is_steered { STEERED_PASSES } else { PASSES };
        // Most small islands are solved by then.
        if self.iterate::<true>(island, 0..2, passes) > CONVERGED * speed {
            self.iterate::<false>(island, 2..passes / 2, passes);
            self.rescale(graph, island);
            self.iterate::<false>(island, passes / 2..passes, passes);
        }
        self.unpack(graph, island);
    }

    /// Gives each contact the first color that neither of its bodies has.
    #[inline(never)]
    fn color(&mut self, graph: &Graph, island: &Island<'_>) {
        self.colors.clear();
        let mut count = 0;
        self.colors.extend(island.contacts.iter().map(|&index| {
            let Contact { a, b, .. } = graph.contacts[index as usize];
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

    /// It returns the greatest speed that is to be undone.
    #[inline(never)]
    fn pack(&mut self, graph: &Graph, island: &Island<'_>) -> f32 {
        let (mut speeds, mut grips) = (Vec4::ZERO, Vec4::ZERO);
        self.batches.clear();
        for places in lanes(&self.by_color) {
            let (mut a, mut b) = ([FIRM; LANES], [FIRM; LANES]);
            let mut rows = [[Vec4::ZERO; LANES], [Vec4::ZERO; LANES], [Vec4::X; LANES]];
            for (lane, &place) in (0..LANES).zip(places) {
                let contact = &graph.contacts[island.contacts[place as usize] as usize];
                let (closing, sliding) = contact.speeds(&graph.nodes);
                let [one, other] = [contact.a, contact.b].map(|node| graph.nodes[node as usize].inverse_mass);
                (a[lane], b[lane]) = (contact.a, contact.b);
                rows[0][lane] =
                    Vec4::from([contact.normal.x, contact.normal.y, closing, sliding].map(|it| it as f32));
                rows[1][lane] = Vec4::new(
                    contact.normal_impulse,
                    contact.tangent_impulse,
                    contact.parting_speed,
                    contact.friction,
                );
                rows[2][lane] =
                    Vec4::new(one as f32, other as f32, Contact::HUGE * f32::from(contact.is_lasting), 0.0);
            }
            let [[x, y, closing, sliding], [normal, tangent, overlap, friction], [one, other, most, _]] =
                rows.map(transposed);
            let (inverse_mass, huge) = (one + other, Vec4::splat(Contact::HUGE));
            let [closing, overlap, normal, tangent] =
                [closing, overlap, normal * inverse_mass, tangent * inverse_mass]
                    .map(|it| it.max(-huge).min(huge));
            // Bodies that only overlap are parted by their depth, on top of any parting of their own.
            let closing = closing.max(-most);
            let (mass, impulses) = (Vec4::ONE / inverse_mass, [normal, tangent, Vec4::ZERO]);
            let (normal, shares, earlier) = ([x, y], [one * mass, other * mass], impulses);
            grips = grips.max(friction + tangent.abs());
            speeds = speeds.max(closing + overlap.max(Vec4::ZERO));
            let batch = Batch {
                a,
                b,
                normal,
                shares,
                closing,
                sliding,
                overlap,
                friction,
                most,
                impulses,
                earlier,
                mass,
            };
            push_gently(&mut self.batches, batch);
        }
        self.has_friction = grips.max_element() > 0.0;
        speeds.max_element()
    }

    #[inline(never)]
    fn warm_start(&mut self, island: &Island<'_>) {
        island.nodes.iter().for_each(|&node| self.changes[node as usize] = Vec4::ZERO);
        for batch in &self.batches {
            Sides::gather(batch, &self.changes).scatter::<true>(batch, &mut self.changes, batch.impulses);
        }
    }

    #[inline(never)]
    fn start_rolling(&mut self, graph: &Graph, island: &Island<'_>) {
        cover(&mut self.rims, self.changes.len(), [0.0; 2]);
        make_room(&mut self.rolling, self.batches.capacity());
        island.nodes.iter().for_each(|&node| self.rims[node as usize] = [0.0; 2]);
        for batch in &self.batches {
            let turnability =
                |nodes: [u32; LANES]| Vec4::from(nodes.map(|node| graph.nodes[node as usize].turnability));
            let shares = [batch.shares[0] * turnability(batch.a), batch.shares[1] * turnability(batch.b)];
            let rolling = Rolling { shares, gain: Vec4::ONE / (Vec4::ONE + shares[0] + shares[1]) };
            rolling.apply(batch, &mut self.rims, batch.impulses[1]);
            self.rolling.push(rolling);
        }
    }

    /// Makes these of the step's `total` passes. With `MEASURE`, it returns the greatest correction of the last one.
    #[inline(never)]
    fn iterate<const MEASURE: bool>(&mut self, island: &Island<'_>, passes: Range<u32>, total: u32) -> f32 {
        let correct = match (self.has_friction, self.rolling.is_empty()) {
            (false, _) => correct::<false, false, MEASURE>,
            (true, true) => correct::<true, false, MEASURE>,
            (true, false) => correct::<true, true, MEASURE>,
        };
        passes.fold(0.0, |_, pass| {
            // The last pass is a plain one, so that it leaves no overshoot.
            let is_plain = pass == 0 || pass + 1 == total;
            let momentum = if is_plain { 0.0 } else { min((pass - 1) as f32 / pass as f32, MOMENTUM) };
            for &node in island.nodes {
                let (change, earlier) = (&mut self.changes[node as usize], &mut self.earlier[node as usize]);
                *change += (*change - core::mem::replace(earlier, *change)) * momentum;
            }
            for &node in island.nodes.iter().take_while(|_| !self.rolling.is_empty()) {
                let [rim, earlier] = self.rims[node as usize];
                self.rims[node as usize] = [rim + (rim - earlier) * momentum, rim];
            }
            correct(
                &mut self.batches,
                &mut self.changes,
                (&self.rolling, &mut self.rims),
                momentum,
                if is_plain { 1.0 } else { OVER_RELAXATION },
            )
        })
    }

    /// Scales the impulses to leave the island with the least energy, less the work of kinematic bodies.
    ///
    /// The cached ones are only a guess: after a great load has gone, they would throw the rest in the air. Half way
    /// through the passes, what is left of a bad guess is smooth enough to be scaled as a whole.
    #[inline(never)]
    fn rescale(&mut self, graph: &Graph, island: &Island<'_>) {
        let work = |batch: &Batch| {
            let [normal, tangent, _] = batch.impulses.map(|impulse| impulse * batch.mass);
            (normal.as_dvec4() * batch.closing.as_dvec4() + tangent.as_dvec4() * batch.sliding.as_dvec4())
                .element_sum()
        };
        let energy = |&node: &u32| {
            let Node { inverse_mass, turnability, .. } = graph.nodes[node as usize];
            let rim = if self.rolling.is_empty() || turnability == 0.0 {
                0.0
            } else {
                f64::from(self.rims[node as usize][0])
            };
            let spin = if rim == 0.0 { 0.0 } else { rim * rim / f64::from(turnability) };
            (self.changes[node as usize].xy().as_dvec2().length_squared() + spin) / inverse_mass
        };
        let (work, energy): (f64, f64) =
            (self.batches.iter().map(work).sum(), island.nodes.iter().map(energy).sum());
        if energy == 0.0 {
            return;
        }
        let scale = min(max(work / energy, 0.0), 2.0) as f32;
        for batch in &mut self.batches {
            for impulses in [&mut batch.impulses, &mut batch.earlier] {
                impulses[..2].iter_mut().for_each(|impulse| *impulse *= scale);
            }
        }
        for &node in island.nodes {
            for changes in [&mut self.changes, &mut self.earlier] {
                changes[node as usize] *= Vec4::new(scale, scale, 1.0, 1.0);
            }
            if !self.rolling.is_empty() {
                self.rims[node as usize] = self.rims[node as usize].map(|rim| rim * scale);
            }
        }
    }

    #[inline(never)]
    fn unpack(&self, graph: &mut Graph, island: &Island<'_>) {
        for (places, batch) in lanes(&self.by_color).zip(&self.batches) {
            // Adding zero drops the sign of a zero, on which the processors' minimum and maximum disagree.
            let [normal, tangent, shift] = batch.impulses.map(|impulse| impulse * batch.mass + 0.0);
            for (&place, impulses) in places.iter().zip(transposed([normal, tangent, shift, Vec4::ZERO])) {
                let contact = &mut graph.contacts[island.contacts[place as usize] as usize];
                (contact.normal_impulse, contact.tangent_impulse, contact.shift_impulse) =
                    impulses.xyz().into();
            }
        }
        for &node in island.nodes {
            if !self.rolling.is_empty() {
                graph.nodes[node as usize].rim += f64::from(self.rims[node as usize][0] + 0.0);
            }
            let (change, node) = (self.changes[node as usize] + 0.0, &mut graph.nodes[node as usize]);
            node.velocity += change.xy().as_dvec2();
            node.shift = slowed_to(change.zw().as_dvec2(), node.max_push_speed.into());
        }
    }
}

impl Rolling {
    /// What the changes to the rims add to each contact's sliding.
    #[inline(always)]
    fn sliding(batch: &Batch, rims: &[[f32; 2]]) -> Vec4 {
        let gather = |nodes: [u32; LANES]| Vec4::from(nodes.map(|node| rims[node as usize][0]));
        gather(batch.a) + gather(batch.b)
    }

    #[inline(always)]
    fn apply(&self, batch: &Batch, rims: &mut [[f32; 2]], tangent: Vec4) {
        for (nodes, share) in [batch.a, batch.b].into_iter().zip(self.shares) {
            nodes
                .into_iter()
                .zip((tangent * share).to_array())
                .for_each(|(node, change)| rims[node as usize][0] -= change);
        }
    }
}

/// The changes of a batch's bodies, taken out to be worked on.
struct Sides {
    nodes: [[usize; LANES]; 2],
    changes: [[Vec4; LANES]; 2],
}

impl Sides {
    /// The length of `changes` is a power of two, so that a mask keeps each index in range with no branch.
    #[inline(always)]
    fn gather(batch: &Batch, changes: &[Vec4]) -> Self {
        let nodes = [batch.a, batch.b].map(|nodes| nodes.map(|node| node as usize & (changes.len() - 1)));
        Self { nodes, changes: nodes.map(|nodes| nodes.map(|node| changes[node])) }
    }

    /// Adds impulses to the changes, and puts those back.
    #[inline(always)]
    fn scatter<const FRICTION: bool>(
        self,
        batch: &Batch,
        changes: &mut [Vec4],
        [normal, tangent, shift]: [Vec4; 3],
    ) {
        let (Self { nodes: [a, b], changes: [one, other] }, [x, y]) = (self, batch.normal);
        let [along_x, along_y] = if FRICTION {
            [normal * x - tangent * y, normal * y + tangent * x]
        } else {
            [normal * x, normal * y]
        };
        let added = transposed([along_x, along_y, shift * x, shift * y]);
        let [shares_a, shares_b] = batch.shares.map(|it| [it.xxxx(), it.yyyy(), it.zzzz(), it.wwww()]);
        for lane in 0..LANES {
            changes[a[lane]] = one[lane] + added[lane] * shares_a[lane];
            changes[b[lane]] = other[lane] - added[lane] * shares_b[lane];
        }
    }
}

/// The places of the contacts in each batch.
fn lanes(by_color: &Groups) -> impl Iterator<Item = &[u32]> {
    (0..)
        .zip(by_color.iter())
        .flat_map(|(color, places)| places.chunks(if color < COLORS { LANES } else { 1 }))
}

#[inline(always)]
fn transposed([x, y, z, w]: [Vec4; 4]) -> [Vec4; 4] {
    let Mat4 { x_axis, y_axis, z_axis, w_axis } = Mat4::from_cols(x, y, z, w).transpose();
    [x_axis, y_axis, z_axis, w_axis]
}

/// One pass. Each impulse goes on by `momentum` times its last change, as the bodies already have, and is then
/// corrected by `relaxation` times its error. With `MEASURE`, it returns the greatest correction.
#[inline(never)]
fn correct<const FRICTION: bool, const ROLLING: bool, const MEASURE: bool>(
    batches: &mut [Batch],
    changes: &mut [Vec4],
    (rolling, rims): (&[Rolling], &mut [[f32; 2]]),
    momentum: f32,
    relaxation: f32,
) -> f32 {
    assert!(!changes.is_empty());
    let mut greatest = Vec4::ZERO;
    for (index, batch) in batches.iter_mut().enumerate() {
        let mut advanced = |row: usize| {
            let impulse = batch.impulses[row];
            impulse + (impulse - core::mem::replace(&mut batch.earlier[row], impulse)) * momentum
        };
        let old = [advanced(0), if FRICTION { advanced(1) } else { Vec4::ZERO }, advanced(2)];
        let (sides, [x, y]) = (Sides::gather(batch, changes), batch.normal);
        let [a, b] = sides.changes;
        let [velocity_x, velocity_y, shift_x, shift_y] =
            transposed([0, 1, 2, 3].map(|lane| b[lane] - a[lane]));

        let closing = (batch.closing + velocity_x * x) + velocity_y * y;
        let normal = (old[0] + closing * relaxation).max(Vec4::ZERO).min(batch.most);
        let sinking = (closing + ((batch.overlap + old[0]) + (shift_x * x + shift_y * y))) - normal;
        let shift = (old[2] + sinking * relaxation).max(Vec4::ZERO);
        let mut added = [normal - old[0], Vec4::ZERO, shift - old[2]];
        (batch.impulses[0], batch.impulses[2]) = (normal, shift);
        if FRICTION {
            let (sliding, grip) =
                (batch.sliding + (velocity_y * x - velocity_x * y), batch.friction * normal);
            let sliding = if ROLLING {
                (sliding + Rolling::sliding(batch, rims)) * rolling[index].gain
            } else {
                sliding
            };
            batch.impulses[1] = (old[1] + sliding).max(-grip).min(grip);
            added[1] = batch.impulses[1] - old[1];
            if ROLLING {
                rolling[index].apply(batch, rims, added[1]);
            }
        }
        if MEASURE {
            greatest = greatest.max(added[0].abs() + added[1].abs() + added[2].abs());
        }
        sides.scatter::<FRICTION>(batch, changes, added);
    }
    greatest.max_element()
}
