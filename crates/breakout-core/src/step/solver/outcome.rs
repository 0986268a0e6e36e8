//! Hands the solver's result to the world: the contacts to remember, paths and velocities, and sleep.

use alloc::vec::Vec;

use glam::{DVec2, Vec4};

use super::constraint::{Constraint, Is};
use super::graph::{Graph, Island, Marks, Neighbors, Node};
use crate::bodies::Bodies;
use crate::body::Flags;
use crate::contact::{Contact, Contacts, State};
use crate::math::limits::MAX_SPEED;
use crate::math::tuning::{
    ALLOWANCE, CALM_SPEED, CALM_STEPS, CALM_TREMOR, CONTACTS_PER_BODY, MARGIN, SLOP, THRONG_DEPTH,
};
use crate::math::{Twist, leans_on, max, max_norm, min, slowed_to};
use crate::memory::make_room;
use crate::step::paths::Paths;
use crate::step::report::Report;

#[derive(Debug, Default)]
pub(super) struct Outcome {
    /// The contacts that were found out of the table's order.
    strays: Vec<Contact>,
}

impl Outcome {
    pub fn make_room(&mut self, bodies: usize) {
        make_room(&mut self.strays, bodies);
    }

    /// Replaces the table's awake contacts with those that press or overlap, and marks their nodes.
    #[inline(never)]
    pub fn keep_contacts(
        &mut self,
        bodies: &mut Bodies,
        contacts: &mut Contacts,
        graph: &mut Graph,
        room: usize,
        dt: f64,
    ) {
        let has_joints = !graph.links.is_empty();
        let (Graph { nodes, constraints, .. }, per_dt) = (graph, Constraint::bounded(1.0 / dt));
        contacts.start_over(bodies, CONTACTS_PER_BODY * room);
        for constraint in &*constraints {
            let (mut is_pressing, mut is_overlapping) =
                (constraint.is_pressing(), constraint.overlap_speed > 0.0);
            if has_joints && only_brushes(nodes, constraint, dt) {
                (is_pressing, is_overlapping) = (false, false);
            }
            let mut marks = Marks::SOLVED.when(is_pressing & !constraint.is(Is::UPRIGHT));
            if !constraint.is_firm() {
                marks |= Marks::PRESSED.when(is_pressing | is_overlapping);
            } else if is_pressing {
                let leans = leans_on(nodes[constraint.a as usize].fall.as_dvec2(), constraint.normal);
                marks |= Marks::GROUNDED
                    | Marks::SUPPORTED.when(leans)
                    | Marks::LANDING.when(leans && !constraint.is(Is::TOUCHING) && constraint.is(Is::NEW));
            }
            let depth = if constraint.is_firm() { 0.0 } else { constraint.overlap_speed * dt as f32 };
            for node in [constraint.a, constraint.b] {
                let node = &mut nodes[node as usize];
                node.marks |= marks;
                node.deep_overlaps += u32::from(depth >= THRONG_DEPTH * node.extent);
            }
            let is_lasting = is_pressing | constraint.is(Is::TURNED_INTO);
            if (is_lasting | is_overlapping) & !constraint.is(Is::BRACE) {
                let [one, other] = [constraint.a, constraint.b].map(|node| &nodes[node as usize]);
                let generations = if constraint.is_firm() | (one.marks | other.marks).contains(Marks::COMPLEX)
                {
                    [constraint.slot, constraint.other.slot].map(|slot| bodies.cold[slot].generation)
                } else {
                    [one.generation, other.generation]
                };
                let contact = Contact {
                    pair: (constraint.slot, constraint.other),
                    state: if is_lasting { State::Lasting } else { State::Overlapping },
                    generations: generations[0].wrapping_add(generations[1]),
                    normal: constraint.normal.as_vec2() + 0.0,
                    forces: Constraint::all_bounded(Vec4::from(constraint.impulses) * per_dt).into(),
                    friction: if constraint.is(Is::ANSWERED) { constraint.friction } else { -1.0 },
                };
                contacts.add(contact, &mut self.strays);
            }
        }
        contacts.insert_all(&mut self.strays);
    }
}

/// Whether two elastic bodies that hang side by side press by no more than their joints' errors. A blow must still pass from one to the
/// other as an impact, as in Newton's cradle.
#[inline(never)]
fn only_brushes(nodes: &[Node], constraint: &Constraint, dt: f64) -> bool {
    let [one, other] = [constraint.a, constraint.b].map(|node| &nodes[node as usize]);
    let push =
        f64::from(constraint.impulses[0] + constraint.impulses[1]) * (one.inverse_mass + other.inverse_mass);
    (one.marks & other.marks).contains(Marks::JOINTED)
        && max(one.restitution, other.restitution) > 0.0
        && push <= CALM_SPEED * f64::from(one.fall.abs().max_element())
        && f64::from(constraint.overlap_speed) * dt <= 2.0 * SLOP * f64::from(min(one.extent, other.extent))
}

/// Two seeds that may sink into each other by more than the allowance need the event queue after all. It is told of the pairs
/// that need not, where they are costly to sweep.
#[inline(never)]
pub(super) fn judge_neighbors(graph: &mut Graph, paths: &mut Paths) {
    let per_dt = 1.0 / paths.dt;
    for &Neighbors { nodes: [a, b], normal, clearance } in &graph.neighbors {
        let (one, other) = (&graph.nodes[a as usize], &graph.nodes[b as usize]);
        let (mine, theirs) = (one.path(), other.path());
        let closing = (theirs.linear - mine.linear).dot(normal.as_dvec2())
            + one.sweep(mine.spin)
            + other.sweep(theirs.spin);
        if closing
            > f64::from(max(clearance, 0.0) + ALLOWANCE as f32 * min(one.extent, other.extent)) * per_dt
        {
            graph.nodes[a as usize].marks |= Marks::EXPOSED;
        } else if (one.marks & other.marks).contains(Marks::PRESSED | Marks::TIPS) {
            paths.apart.add(one.slot, other.slot);
        }
    }
}

/// Sets the paths and velocities of an island's bodies, or stills them all for sleep.
#[inline(never)]
pub(super) fn move_bodies(
    bodies: &mut Bodies,
    paths: &mut Paths,
    report: &mut Report<'_>,
    graph: &Graph,
    island: &Island<'_>,
) {
    let all = || island.nodes.iter().map(|&node| &graph.nodes[node as usize]);
    let nodes = || all().filter(|node| !node.is(Marks::CHARACTER));
    let (marks, fall) = all().fold((Marks::empty(), 0.0), |(marks, fall), node| {
        (marks | node.marks, max(fall, node.fall.abs().max_element()))
    });
    let is_still = |node: &Node| {
        node.velocity == Twist::ZERO
            && node.shift == Twist::ZERO
            && !bodies.hot[node.slot].is(Flags::RESTLESS)
    };
    let is_still = !marks.contains(Marks::DRIVEN) && nodes().all(is_still);
    let may_calm = marks & (Marks::GROUNDED | Marks::DRIVEN) == Marks::GROUNDED && fall > 0.0;
    let mut is_calm = may_calm && !marks.contains(Marks::LANDING);
    for node in nodes().filter(|node| may_calm || node.is(Marks::CALM)) {
        // An upright stack is exact, so its slow motion is real, unless it is what a heap has left it with.
        let may_be_noise =
            may_calm && (marks.contains(Marks::SOLVED) || node.is(Marks::CALM)) && !node.is(Marks::STEERED);
        let (steps, path) = (&mut bodies.cold[node.slot].calm_steps, node.path());
        let speed = max(max_norm(path.linear), path.spin.abs() * f64::from(max(node.reach, node.extent)));
        let [is_slow, is_near] =
            [1.0, CALM_TREMOR].map(|times| speed <= times * CALM_SPEED * f64::from(fall));
        *steps = steps.saturating_add(is_slow.into()) * u8::from(may_be_noise & is_near);
        is_calm &= is_slow & (*steps >= CALM_STEPS);
    }
    // A force or a way out of a solid has yet to have its say.
    let is_busy = |node: &Node| {
        bodies.load(node.slot).is_some()
            || bodies.hot[node.slot].is(Flags::UNSETTLED)
            || bodies.hot[node.slot].is(Flags::NOTED)
    };
    if is_still || (is_calm && !nodes().any(is_busy)) {
        nodes().for_each(|node| still(bodies, node));
    } else {
        nodes().for_each(|node| set_going(bodies, paths, report, node));
    }
}

fn still(bodies: &mut Bodies, node: &Node) {
    bodies.cold[node.slot].calm_steps = 0;
    if node.inverse_inertia > 0.0 {
        let frame = bodies.frame_mut(node.slot);
        (frame.turning.spin, frame.rate) = (0.0, 0.0);
    }
    let hot = &mut bodies.hot[node.slot];
    // A zero that it already has keeps its sign.
    hot.velocity = if hot.velocity == DVec2::ZERO { hot.velocity } else { DVec2::ZERO };
    hot.flags.set(Flags::RESTLESS, hot.is(Flags::NOTED));
    hot.flags |= Flags::SUPPORTED | Flags::CROWDED.when(node.is(Marks::PRESSED));
}

#[inline(always)]
fn set_going(bodies: &mut Bodies, paths: &mut Paths, report: &mut Report<'_>, node: &Node) {
    let (slot, velocity) = (node.slot, report.limit_speed(bodies, node.slot, node.velocity.linear));
    let (mut path, mut rate) = (velocity, 0.0);
    if node.inverse_inertia > 0.0 {
        let spin = report.limit_spin(bodies, slot, node.velocity.spin);
        rate = spin + node.shift.spin;
        let frame = bodies.frame_mut(slot);
        (frame.turning.spin, frame.rate) = (spin, rate);
    }
    if node.shift.linear != DVec2::ZERO {
        path = slowed_to(velocity + node.shift.linear, f64::from(MAX_SPEED));
    }
    let spare = MARGIN * f64::from(node.extent) / paths.dt - node.sweep(rate);
    let is_clear = (node.marks & (Marks::SEED | Marks::PRESSED | Marks::EXPOSED)
        == Marks::SEED | Marks::PRESSED)
        & (path.length_squared() <= spare * spare.abs());
    let (hot, is_clear) = (&mut bodies.hot[slot], is_clear | node.is_thronged());
    hot.velocity = path;
    hot.flags |= Flags::RESTLESS
        | Flags::SUPPORTED.when(node.is(Marks::SUPPORTED))
        | Flags::CROWDED.when(node.is(Marks::PRESSED))
        | Flags::CLEAR.when(is_clear);
    paths.set_velocity(bodies, slot, velocity);
}
