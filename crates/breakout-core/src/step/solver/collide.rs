//! The narrow phase: makes the solver's constraints and links, and wakes the islands that they lead into.

use alloc::vec::Vec;

use super::candidates::{Candidate, Candidates, draw, lookahead, settling_reach};
use super::constraint::{Constraint, Drive, Is, Levers, arms};
use super::graph::{FIRM, Graph, Link, Marks, Node};
use super::lasting::Meeting;
use super::nodes::{Nodes, describe, wake};
use crate::bodies::{Bodies, Collider};
use crate::body::{Flags, Key, outline};
use crate::contact::{Contact, Contacts, Passes, State};
use crate::geometry::{Convex, Face, Impact, Manifold, Pair};
use crate::joint::Joints;
use crate::math::limits::MAX_SPEED;
use crate::math::tuning::{ALLOWANCE, CONTACTS_PER_BODY, EASING, MARGIN, RIDING_BENDS, SLOP, STIFFNESS};
use crate::math::{Rng, max, min};
use crate::memory::{make_room, push_gently};
use crate::step::seams;

#[derive(Debug, Default)]
pub(super) struct Collide {
    nodes: Nodes,
    candidates: Candidates,
}

/// Two solids within reach of each other. The first is dynamic, and if both are, it has the lower slot.
#[derive(Clone, Copy)]
struct Near<'a> {
    nodes: [&'a Node; 2],
    manifold: &'a Manifold,
    tolerance: f64,
    /// The length that their margin, slop and allowance are shares of.
    extent: f64,
    kept: Option<&'a Contact>,
    is_dynamic: bool,
    /// Their restitution and friction.
    material: (f32, f32),
}

impl Collide {
    pub fn make_room(&mut self, bodies: usize) {
        make_room(&mut self.candidates.list, CONTACTS_PER_BODY * bodies);
    }

    /// Fills the graph, in rounds: the seeds, then the bodies that they have met, and so on.
    #[inline(never)]
    #[expect(clippy::too_many_arguments, reason = "a stage names each table that it takes")]
    pub fn run(
        &mut self,
        bodies: &mut Bodies,
        contacts: &mut Contacts,
        passes: &Passes,
        joints: &Joints,
        newcomers: &mut Vec<u32>,
        graph: &mut Graph,
        dt: f64,
    ) {
        let Self { nodes, candidates } = self;
        nodes.start(bodies, contacts, passes, newcomers, graph, dt);
        let (mut first, mut cursor) = (1, 0);
        while (first as usize) < graph.nodes.len() {
            if !joints.is_empty() {
                link(bodies, passes, joints, nodes, graph, first, dt);
            }
            candidates.find(bodies, graph, &nodes.by_slot, first, dt);
            first = graph.nodes.len() as u32;
            for (place, candidate) in candidates.list.iter().enumerate() {
                if !add_between_seeds(bodies, contacts, nodes, graph, candidate, &mut cursor, dt) {
                    let mut any = AnyPair { bodies, contacts, passes, nodes, graph, dt };
                    any.add(&candidates.list, place, &mut cursor);
                }
            }
        }
        nodes.clear(bodies, graph);
        bodies.tidy_awake();
    }
}

/// Adds the joints of the nodes from `first` on, and a node for each dynamic body that those lead to.
#[inline(never)]
fn link(
    bodies: &mut Bodies,
    passes: &Passes,
    joints: &Joints,
    nodes: &mut Nodes,
    graph: &mut Graph,
    first: u32,
    dt: f64,
) {
    let mut number = first;
    while let Some(&Node { slot: root, marks, .. }) = graph.nodes.get(number as usize) {
        let mut member = marks.contains(Marks::JOINTED).then_some(root);
        while let Some(slot) = member {
            for (joint, other) in joints.partners(slot) {
                let other = other
                    .map(|other| bodies.root(other))
                    .filter(|&other| bodies.hot[other].is(Flags::DYNAMIC));
                let partner = other.map_or(FIRM, |other| match nodes.by_slot[other as usize] {
                    FIRM => {
                        let added =
                            nodes.add(bodies, graph, describe(bodies, passes, other, Marks::empty(), dt));
                        wake(bodies, other, dt);
                        added
                    }
                    known => known,
                });
                if partner == FIRM || partner > number {
                    let is_first = joints.get(joint).joint.slots()[0] == Some(slot);
                    push_gently(
                        &mut graph.links,
                        Link { joint, nodes: if is_first { [number, partner] } else { [partner, number] } },
                    );
                }
            }
            member = bodies.next_of_kin(slot);
        }
        number += 1;
    }
}

/// The fast path, for two seeds that are not complex. It says whether the candidate is such a pair.
#[inline(always)]
fn add_between_seeds(
    bodies: &Bodies,
    contacts: &Contacts,
    nodes: &Nodes,
    graph: &mut Graph,
    candidate: &Candidate,
    cursor: &mut usize,
    dt: f64,
) -> bool {
    let (a, b) = (candidate.node, nodes.by_slot[candidate.other.slot as usize]);
    let (one, other) = (&graph.nodes[a as usize], &graph.nodes[b as usize]);
    if !(one.marks & other.marks).contains(Marks::SEED) | (one.marks | other.marks).contains(Marks::COMPLEX) {
        return false;
    }
    let (hot, other_hot) = (&bodies.hot[one.slot], &bodies.hot[other.slot]);
    if !hot.meets(other_hot) {
        return true;
    }
    push_gently(&mut graph.neighbors, [a, b]);
    let extent = f64::from(min(one.extent, other.extent));
    let (manifold, tolerance) = if (hot.outline == outline::CIRCLE) & (other_hot.outline == outline::CIRCLE) {
        manifold_of(
            &Collider::circle(one.slot, hot),
            &Collider::circle(other.slot, other_hot),
            None,
            0.0,
            candidate.spread,
        )
    } else {
        let outlines = (!hot.is_plain() && !other_hot.is_plain())
            .then(|| [a, b].map(|node| &nodes.outlines[node as usize]));
        manifold_of_any(
            &bodies.body(one.slot),
            &bodies.body(other.slot),
            outlines,
            0.1 * SLOP * extent,
            candidate.spread,
        )
    };
    let margin = if (one.marks & other.marks).contains(Marks::CROWDED) { 2.0 * MARGIN } else { MARGIN };
    if (manifold.gap() <= max(margin * extent, tolerance)) & !manifold.is_sharp {
        let kept = contacts.get_near((one.slot, candidate.other), cursor);
        let material = (max(one.restitution, other.restitution), max(one.friction, other.friction));
        let near = Near {
            nodes: [one, other],
            manifold: &manifold,
            tolerance,
            extent,
            kept,
            is_dynamic: true,
            material,
        };
        let mut levers = (one.inverse_inertia + other.inverse_inertia > 0.0).then(|| near.levers(bodies));
        if let Some(constraint) = near.constraint(levers.as_mut(), &Drive::default(), false, dt) {
            push(
                graph,
                Constraint { a, b, slot: candidate.slot, other: candidate.other, ..constraint },
                levers,
            );
        }
    }
    true
}

#[inline(always)]
fn push(graph: &mut Graph, mut constraint: Constraint, levers: Option<Levers>) {
    if let Some(levers) = levers {
        constraint.levers = graph.levers.len() as u32;
        push_gently(&mut graph.levers, levers);
    }
    push_gently(&mut graph.constraints, constraint);
}

#[inline(never)]
fn manifold_of_any(
    body: &Collider<'_>,
    solid: &Collider<'_>,
    outlines: Option<[&Convex; 2]>,
    bias: f64,
    spread: f32,
) -> (Manifold, f64) {
    manifold_of(body, solid, outlines, bias, spread)
}

/// Their manifold, and their tolerance.
#[inline(always)]
fn manifold_of(
    body: &Collider<'_>,
    solid: &Collider<'_>,
    outlines: Option<[&Convex; 2]>,
    bias: f64,
    spread: f32,
) -> (Manifold, f64) {
    let (pair, is_plain) =
        (Pair::new(&body.shape, &solid.shape), body.shape.points.is_empty() && solid.shape.points.is_empty());
    let tolerance = pair.tolerance();
    let mut manifold = match outlines {
        _ if (body.shape.at.x == solid.shape.at.x) & (body.shape.at.y == solid.shape.at.y)
            && solid.hot.is(Flags::DYNAMIC) =>
        {
            parting_at_random(*body, *solid)
        }
        _ if is_plain => Manifold::of_separation(&body.shape, &solid.shape, pair.separation(), tolerance),
        Some([first, second]) => Manifold::new(first, second, tolerance, max(bias, tolerance)),
        None => Manifold::new(
            &Convex::new(&body.shape),
            &Convex::new(&solid.shape),
            tolerance,
            max(bias, tolerance),
        ),
    };
    manifold.gaps = manifold.gaps.map(|gap| gap * f64::from(spread));
    (manifold, tolerance)
}

/// Bodies on one spot have several shortest ways apart. If all took the same, they would end in one long row.
#[cold]
fn parting_at_random(body: Collider<'_>, other: Collider<'_>) -> Manifold {
    let tolerance = body.shape.tolerance(&other.shape);
    let nudged =
        body.shape.moved(Rng::new(draw(&body, other.key)).direction().as_dvec2() * (0.25 * tolerance));
    Manifold::new(&Convex::new(&nudged), &Convex::new(&other.shape), tolerance, 0.0)
}

/// The way with any pair: the other may be firm, one-way, asleep or in free flight.
struct AnyPair<'a> {
    bodies: &'a mut Bodies,
    contacts: &'a Contacts,
    passes: &'a Passes,
    nodes: &'a mut Nodes,
    graph: &'a mut Graph,
    dt: f64,
}

impl AnyPair<'_> {
    #[inline(never)]
    fn add(&mut self, candidates: &[Candidate], place: usize, cursor: &mut usize) {
        let (bodies, dt, Candidate { node, slot, other: key, spread }) =
            (&*self.bodies, self.dt, candidates[place]);
        let (body, solid, own) = (bodies.body(slot), bodies.collider(key), self.graph.nodes[node as usize]);
        let (is_dynamic, known) = (solid.hot.is(Flags::DYNAMIC), self.nodes.by_slot[key.slot as usize]);
        let sleeps = is_dynamic && solid.hot.is(Flags::RESTING);
        let is_waived = !body.meets(&solid) || self.passes.is_waived(bodies, slot, key);
        let partner = match known {
            FIRM if is_dynamic => describe(bodies, self.passes, bodies.root(key.slot), Marks::empty(), dt),
            _ => self.graph.nodes[known as usize],
        };
        let extent = if is_dynamic {
            min(body.shape.min_extent(), solid.shape.min_extent())
        } else {
            body.shape.min_extent()
        };
        // One that is awake and no seed predicts for itself.
        let is_seen_to = is_dynamic && !sleeps && !partner.is(Marks::SEED);
        if is_waived {
            self.graph.nodes[node as usize].marks |= Marks::EXPOSED;
            return;
        }
        let (mut manifold, tolerance) =
            manifold_of_any(&body, &solid, None, SLOP * extent * if is_dynamic { 0.1 } else { 1.0 }, spread);
        self.graph.nodes[node as usize].marks |=
            Marks::EXPOSED.when(!is_seen_to && manifold.gap() <= 2.0 * MARGIN * body.shape.min_extent());
        let reach = max(MARGIN * extent, tolerance) + max(lookahead(&own, dt), lookahead(&partner, dt));
        if manifold.gap() > reach + if is_dynamic { 0.0 } else { settling_reach(&own, dt) } {
            return;
        }
        if !is_dynamic || (body.hot.flags | solid.hot.flags).intersects(Flags::FAMILY) {
            let Some(exposed) = exposed(bodies, candidates, place, &manifold, [&body, &solid]) else {
                return;
            };
            manifold = exposed;
        }
        let is_swapped = is_dynamic && key.slot < slot;
        let (solids, nodes, manifold) = if is_swapped {
            ([&solid, &body], [&partner, &own], manifold.swapped())
        } else {
            ([&body, &solid], [&own, &partner], manifold)
        };
        let (keys, mut manifold) = (solids.map(|it| it.key), manifold);
        let inherited = || {
            let kept = self.contacts.across_seam(bodies, slot, manifold.normal).filter(|_| !is_dynamic)?;
            Some(Contact {
                forces: [0.0; 4],
                friction: if kept.pair.1.slot == key.slot { kept.friction } else { -1.0 },
                ..*kept
            })
        };
        let kept = self
            .contacts
            .get_near((keys[0].slot, keys[1]), cursor)
            .copied()
            .filter(|it| it.state == State::Lasting || is_dynamic)
            .or_else(inherited);
        let (is_one_way, may_sink) = (
            body.is_one_way() || solid.is_one_way(),
            is_dynamic || (body.hot.flags | solid.hot.flags).contains(Flags::CURVED),
        );
        let sinks = may_sink
            && kept.is_some_and(|it| it.state == State::Lasting)
            && manifold.gap() >= -2.0 * ALLOWANCE * extent;
        let impact = Impact::new(0.0, manifold.normal, manifold.face == Face::Neither);
        if manifold.is_sharp
            || (is_one_way
                && !bodies.lets_block(
                    solids[0],
                    solids[1],
                    &impact,
                    if sinks { 0.0 } else { manifold.gap() / tolerance },
                ))
        {
            return;
        }
        // A one-way body pushes out only what has dipped into it, and a firm one cannot push out what is wedged.
        if (is_one_way && !sinks)
            || (!is_dynamic && (own.is(Marks::WEDGED) || manifold.gap() >= -2.0 * tolerance))
        {
            manifold.gaps = manifold.gaps.map(|gap| max(gap, 0.0));
        }
        // Two islands that only brush would otherwise wake each other for ever.
        let travel = -own.before.as_dvec2().dot(manifold.normal) * dt * if is_swapped { -1.0 } else { 1.0 };
        if sleeps && own.is(Marks::CALM) && kept.is_none() && travel <= manifold.gap() + 2.0 * SLOP * extent {
            return;
        }
        // A sleeping heap may have hairline gaps that no contact is kept for.
        let tolerance = if sleeps && partner.is(Marks::LEANING) {
            max(tolerance, 2.0 * SLOP * extent)
        } else {
            tolerance
        };
        let near = Near {
            nodes,
            manifold: &manifold,
            tolerance,
            extent,
            kept: kept.as_ref(),
            is_dynamic,
            material: bodies.material(keys),
        };
        let moves = |it: &Collider<'_>| {
            it.traits.is(Flags::BELT) || it.hot.is(Flags::KINEMATIC) || bodies.is_driven(it.key.slot)
        };
        let drive = if moves(&body) || moves(&solid) {
            Drive::new(bodies, solids, nodes, &manifold, dt)
        } else {
            Drive::default()
        };
        let has_levers = own.inverse_inertia + partner.inverse_inertia > 0.0 || drive.turns != [[0.0; 2]; 2];
        let mut levers = has_levers.then(|| near.levers(bodies));
        let is_unbreakable =
            || keys.iter().all(|&key| bodies.cold_of(key).hits == 0) && !bodies.is_character(key.slot);
        let takes_impact = (own.marks | partner.marks).contains(Marks::JOINTED)
            && near.material.0 == 0.0
            && is_unbreakable();
        let Some(constraint) = near.constraint(levers.as_mut(), &drive, takes_impact, dt) else { return };
        let is_driven = drive.firm != [0.0; 2]
            || (drive.slip != 0.0 && constraint.friction > 0.0)
            || (!is_dynamic && bodies.is_driven(key.slot));
        self.graph.nodes[node as usize].marks |=
            Marks::DRIVEN.when(is_driven) | Marks::WALLED.when(!is_dynamic);
        let other =
            if is_dynamic && known == FIRM { self.nodes.add(bodies, self.graph, partner) } else { known };
        if sleeps {
            wake(self.bodies, key.slot, dt);
        }
        let [a, b] = if is_swapped { [other, node] } else { [node, other] };
        push(self.graph, Constraint { a, b, slot: keys[0].slot, other: keys[1], ..constraint }, levers);
    }
}

/// A candidate's manifold with no seams in it. A firm solid's neighbors are the same body's other firm candidates.
fn exposed(
    bodies: &Bodies,
    candidates: &[Candidate],
    place: usize,
    manifold: &Manifold,
    [body, solid]: [&Collider<'_>; 2],
) -> Option<Manifold> {
    let is_its = |it: &&Candidate| it.slot == body.key.slot;
    let others = candidates[..place]
        .iter()
        .rev()
        .take_while(is_its)
        .chain(candidates[place + 1..].iter().take_while(is_its));
    let are_firm =
        |it: &&Candidate| !(bodies.hot_of(it.other).flags | solid.hot.flags).contains(Flags::DYNAMIC);
    let mut neighbors = others.filter(are_firm).map(|it| bodies.collider(it.other)).peekable();
    let manifold = if neighbors.peek().is_none() {
        *manifold
    } else {
        seams::exposed(manifold, body, solid, neighbors)?
    };
    if (body.hot.flags | solid.hot.flags).intersects(Flags::FAMILY) {
        seams::exposed_on_compounds(bodies, &manifold, [body, solid], 0.0)
    } else {
        Some(manifold)
    }
}

impl Near<'_> {
    #[inline(always)]
    fn levers(&self, bodies: &Bodies) -> Levers {
        let arms = arms(self.manifold, self.nodes);
        let resistance = |side: usize| match self.nodes[side].inverse_inertia > 0.0 {
            true => bodies.frame(self.nodes[side].slot).turning.resistance * arms[side][2].abs(),
            false => 0.0,
        };
        let has_two_points = self.manifold.points[0] != self.manifold.points[1]
            && self.nodes[0].reach + self.nodes[1].reach > 0.0;
        Levers { arms, has_two_points, resistance: max(resistance(0), resistance(1)), ..Levers::default() }
    }

    /// Their constraint, if the solver has anything to do for them. The caller names its two sides. With `takes_impact`, it
    /// also takes a pair that would be the event queue's.
    #[inline(always)]
    fn constraint(
        &self,
        mut levers: Option<&mut Levers>,
        drive: &Drive,
        takes_impact: bool,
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
        let (mut first, second) =
            (row(0), if manifold.points[0] == manifold.points[1] { row(0) } else { row(1) });
        let mut impulses = kept
            .filter(|_| is_resting)
            .map_or([0.0; 4], |it| it.forces.map(|force| (f64::from(force) * dt) as f32));
        match &mut levers {
            Some(levers) if levers.has_two_points => {
                (levers.room, levers.parting_speed, levers.hair) =
                    (second.0, Constraint::bounded(second.1), Constraint::bounded(second.3));
                first.2 = max(first.2, second.2);
            }
            _ => {
                // With nothing to tip, the point that leaves the least room stands for both.
                let room = min(first.0, second.0);
                first = (
                    room,
                    max(first.1 + (room - first.0), second.1 + (room - second.0)),
                    max(first.2 + (room - first.0), second.2 + (room - second.0)),
                    min(first.3, second.3),
                );
                impulses = [impulses[0] + impulses[1], 0.0, impulses[2], impulses[3]];
                levers.iter_mut().for_each(|levers| {
                    (levers.room, levers.arms) =
                        (room, levers.arms.map(|[lever, _, tangent]| [lever, lever, tangent]))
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
        flags.set(Is::ARRIVING, takes_impact && !is_resting && !meeting.is_slow());
        flags.set(
            Is::TURNED_INTO,
            is_lasting
                && !is_dynamic
                && [0, 1].into_iter().any(|point| turns(point) * dt > max(manifold.gaps[point], 0.0)),
        );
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
            overlap_speed: Constraint::bounded(first.2),
            parting_speed: Constraint::bounded(first.1),
            hair: Constraint::bounded(first.3),
            flags,
        })
    }
}
