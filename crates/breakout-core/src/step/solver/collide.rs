//! The narrow phase: makes the solver's constraints and links, and wakes the islands that they lead into.

use alloc::vec::Vec;

use super::candidates::{Candidate, Candidates, draw, keep_their_distance, lookahead, settling_reach};
use super::constraint::{Constraint, Levers};
use super::drive::Drive;
use super::graph::{FIRM, Graph, Link, Marks, Neighbors, Node};
use super::near::Near;
use super::nodes::{Nodes, describe, wake};
use super::walkers::{self, Bearing};
use crate::bodies::{Bodies, Collider};
use crate::body::{Flags, outline};
use crate::character_table::Characters;
use crate::contact::{Contact, Contacts, Passes, State};
use crate::geometry::{Convex, Face, Impact, Manifold, Pair};
use crate::joint::Joints;
use crate::math::tuning::{ALLOWANCE, CONTACTS_PER_BODY, MARGIN, SLOP};
use crate::math::{Rng, Twist, max, min};
use crate::memory::{make_room, push_gently};
use crate::step::seams;

#[derive(Debug, Default)]
pub(super) struct Collide {
    nodes: Nodes,
    candidates: Candidates,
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
        passes: &mut Passes,
        joints: &Joints,
        characters: &Characters,
        newcomers: &mut Vec<u32>,
        graph: &mut Graph,
        dt: f64,
    ) {
        let Self { nodes, candidates } = self;
        nodes.start(bodies, contacts, passes, newcomers, graph, dt);
        let seeds = graph.nodes.len() as u32;
        if !characters.states.is_empty() {
            for (slot, state, gait) in characters.walking(bodies) {
                walkers::describe(bodies, passes, slot, state, gait, dt)
                    .map(|node| nodes.add(bodies, graph, node));
            }
        }
        graph.walkers = seeds..graph.nodes.len() as u32;
        let (mut first, mut cursor) = (1, 0);
        while (first as usize) < graph.nodes.len() {
            if !joints.is_empty() {
                link(bodies, passes, joints, nodes, graph, first, dt);
            }
            candidates.find(bodies, graph, nodes, first, dt);
            first = graph.nodes.len() as u32;
            for (place, candidate) in candidates.list.iter().enumerate() {
                if !add_between_seeds(bodies, contacts, nodes, graph, candidate, &mut cursor, dt) {
                    let mut any = AnyPair { bodies, contacts, passes, joints, characters, nodes, graph, dt };
                    any.add(&candidates.list, place, &mut cursor);
                }
            }
        }
        walkers::brace(graph);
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
                let other = other.map(|other| bodies.root(other)).filter(|&other| {
                    bodies.hot[other].is(Flags::DYNAMIC) || nodes.by_slot[other as usize] != FIRM
                });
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
                        Link {
                            place: joint,
                            is_joint: true,
                            nodes: if is_first { [number, partner] } else { [partner, number] },
                        },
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
    let (hot, other_hot) = (&bodies.hot[candidate.slot], bodies.hot_of(candidate.other));
    if !hot.meets(other_hot) {
        return true;
    }
    let extent = f64::from(min(one.extent, other.extent));
    let (manifold, tolerance) = if (hot.outline == outline::CIRCLE) & (other_hot.outline == outline::CIRCLE) {
        manifold_of(
            &Collider::circle(one.slot, hot),
            &Collider::circle(other.slot, other_hot),
            [None; 2],
            0.0,
            candidate.spread,
        )
    } else if !(hot.is_plain() | other_hot.is_plain()) & (hot.at != other_hot.at) & (candidate.spread == 1.0)
    {
        let [first, second] = [a, b].map(|node| &nodes.outlines[node as usize]);
        let tolerance = first.scale.tolerance(second.scale);
        (Manifold::new(first, second, tolerance, max(0.1 * SLOP * extent, tolerance)), tolerance)
    } else {
        let outlines = [(a, hot), (b, other_hot)].map(|(node, hot)| nodes.outline(node, hot));
        manifold_of_any(
            &bodies.body(one.slot),
            &bodies.body(other.slot),
            outlines,
            0.1 * SLOP * extent,
            candidate.spread,
        )
    };
    push_gently(&mut graph.neighbors, Neighbors::new([a, b], &manifold));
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
        let mut levers = (one.inverse_inertia + other.inverse_inertia > 0.0).then(|| near.levers());
        if let Some(constraint) = near.constraint(levers.as_mut(), &Drive::default(), |_| false, dt) {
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
    outlines: [Option<&Convex>; 2],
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
    outlines: [Option<&Convex>; 2],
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
        [first, second] => {
            let (own, other);
            let first = match first {
                Some(first) => first,
                None => {
                    own = Convex::new(&body.shape);
                    &own
                }
            };
            let second = match second {
                Some(second) => second,
                None => {
                    other = Convex::new(&solid.shape);
                    &other
                }
            };
            Manifold::new(first, second, tolerance, max(bias, tolerance))
        }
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
    passes: &'a mut Passes,
    joints: &'a Joints,
    characters: &'a Characters,
    nodes: &'a mut Nodes,
    graph: &'a mut Graph,
    dt: f64,
}

impl AnyPair<'_> {
    #[inline(never)]
    fn add(&mut self, candidates: &[Candidate], place: usize, cursor: &mut usize) {
        let (bodies, dt, Candidate { node, slot, other: key, spread }) =
            (&*self.bodies, self.dt, candidates[place]);
        let pair = [node, self.nodes.by_slot[key.slot as usize]].map(|node| &self.graph.nodes[node as usize]);
        if (pair[0].marks & pair[1].marks).contains(Marks::JOINTED | Marks::TIPS)
            && keep_their_distance(pair, dt)
        {
            return;
        }
        if self.passes.is_waived(bodies, slot, key) {
            self.graph.nodes[node as usize].marks |= Marks::EXPOSED;
            return;
        }
        let (body, solid, own) = (bodies.body(slot), bodies.collider(key), self.graph.nodes[node as usize]);
        let is_dynamic = solid.hot.is(Flags::DYNAMIC);
        let mut known = if is_dynamic { self.nodes.by_slot[key.slot as usize] } else { FIRM };
        let sleeps = is_dynamic && solid.hot.is(Flags::RESTING);
        let mut partner = match known {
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
        if !body.meets(&solid) {
            self.graph.nodes[node as usize].marks |= Marks::EXPOSED;
            return;
        }
        let outlines = [(node, own.slot, &body), (known, partner.slot, &solid)].map(|(node, root, it)| {
            self.nodes.outline(node, it.hot).filter(|_| node != FIRM && root == it.key.slot)
        });
        let (mut manifold, tolerance) = manifold_of_any(
            &body,
            &solid,
            outlines,
            SLOP * extent * if is_dynamic { 0.1 } else { 1.0 },
            spread,
        );
        self.graph.nodes[node as usize].marks |=
            Marks::EXPOSED.when(!is_seen_to && manifold.gap() <= 2.0 * MARGIN * body.shape.min_extent());
        let are_lone =
            !(body.hot.flags | solid.hot.flags).intersects(Flags::FAMILY | Flags::ONE_WAY | Flags::FILTERED);
        if (own.marks & partner.marks).contains(Marks::SEED | Marks::TIPS) && are_lone {
            push_gently(&mut self.graph.neighbors, Neighbors::new([node, known], &manifold));
        }
        // Only a seed's proxy is sure to have its margin, so any other counts only as far as this node has looked.
        let theirs = if partner.is(Marks::SEED) { lookahead(&partner, dt) } else { 0.0 };
        let reach = max(MARGIN * extent, tolerance) + max(lookahead(&own, dt), theirs);
        if manifold.gap() > reach + if is_dynamic { 0.0 } else { settling_reach(&own, dt) } {
            return;
        }
        if !is_dynamic || (body.hot.flags | solid.hot.flags).intersects(Flags::FAMILY) {
            let Some(exposed) = exposed(bodies, candidates, place, &manifold, [&body, &solid]) else {
                return;
            };
            manifold = exposed;
        }
        let walker = self.characters.gait_of(bodies, key.slot).map(|(state, gait)| {
            (Bearing::new(self.passes, bodies.root(key.slot), state, gait, manifold.normal), state, gait)
        });
        let bearing = walker.map_or(Bearing::IsFirm, |walker| walker.0);
        if bearing != Bearing::IsFirm {
            known = self.nodes.by_slot[bodies.root(key.slot) as usize];
            partner = self.graph.nodes[known as usize];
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
        let drive =
            walker.map_or(drive, |(bearing, state, gait)| bearing.drive(state, gait, manifold.normal, drive));
        let has_levers = own.inverse_inertia + partner.inverse_inertia > 0.0 || drive.turns != [[0.0; 2]; 2];
        let mut levers = has_levers.then(|| near.levers());
        let is_unbreakable =
            || keys.iter().all(|&key| bodies.cold_of(key).hits == 0) && !bodies.is_character(key.slot);
        // The event queue knows nothing of joints, so it gets only the bounces that would not strain them.
        let takes_impact = |closing: f64| {
            // A push with no bounce is shared by all that lies behind, which only the solver knows.
            match bearing {
                Bearing::Stands => return true,
                Bearing::Pushes => {
                    return near.material.0 == 0.0 && keys.iter().all(|&key| bodies.cold_of(key).hits == 0);
                }
                Bearing::IsFirm => {}
            }
            let bounces_freely = |side: usize| {
                let (node, arm) = (nodes[side], manifold.points[manifold.nearest()] - nodes[side].center);
                let share = node.inverse_mass / (own.inverse_mass + partner.inverse_mass);
                let linear = manifold.normal * (closing * share * [1.0, -1.0][side]);
                let change =
                    Twist { linear, spin: arm.perp_dot(linear) * node.inverse_inertia / node.inverse_mass };
                !node.is(Marks::JOINTED) || self.joints.allow(bodies, node.slot, change, dt)
            };
            (own.marks | partner.marks).contains(Marks::JOINTED)
                && is_unbreakable()
                && (near.material.0 == 0.0 || !(bounces_freely(0) && bounces_freely(1)))
        };
        let Some(mut constraint) = near.constraint(levers.as_mut(), &drive, takes_impact, dt) else { return };
        walker.inspect(|(bearing, state, _)| bearing.adjust(state, body.hot.layer, &mut constraint));
        if bearing == Bearing::Stands {
            self.passes.start_carrying(bodies.root(key.slot), own.slot);
        }
        self.graph.nodes[known as usize].marks |= Marks::PRESSED.when(bearing == Bearing::Pushes);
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
