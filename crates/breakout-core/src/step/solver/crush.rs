//! Finds what has no room before an island is solved, so that the passes are not asked for the impossible.
//!
//! A turn that the game gives a dynamic body stops short. A kinematic body goes on, and crushes.

use alloc::vec::Vec;

use glam::DVec2;

use super::adjacency::Adjacency;
use super::constraint::{Constraint, Is};
use super::graph::{FIRM, Graph, Island, Marks, Node};
use crate::bodies::Bodies;
use crate::contact::Passes;
use crate::math::planes::HalfSpace;
use crate::math::tuning::{CRUSH_DEPTH, TURN_WEDGE_GAIN, WEDGE_GAIN};
use crate::math::{max, min};
use crate::step::report::Report;
use crate::step::room::{self, Slider};

#[inline]
#[expect(clippy::too_many_arguments, reason = "a stage names each table that it takes")]
pub(super) fn make_way(
    bodies: &mut Bodies,
    passes: &mut Passes,
    report: &mut Report<'_>,
    graph: &mut Graph,
    adjacency: &Adjacency,
    island: &Island<'_>,
    surfaces: &mut Vec<HalfSpace>,
    dt: f64,
) {
    for &node in island.nodes {
        while graph.nodes[node as usize].marks & (Marks::DRIVEN | Marks::CHARACTER) == Marks::DRIVEN {
            let walls = adjacency
                .edges(&graph.constraints, node)
                .map(|edge| &graph.constraints[edge.constraint as usize])
                .filter(|it| it.is_firm() && it.is(Is::LASTING));
            let is_contained = room::is_container(bodies, walls.clone().map(|it| it.other.slot));
            let is_pinched = !has_room(bodies, graph, node, walls, is_contained, surfaces);
            let is_jammed = || is_jammed(graph, adjacency, node, dt);
            if let Some(slot) = turning_solid(graph, adjacency, node).filter(|_| {
                is_pinched
                    || is_in_vise(graph, adjacency, node)
                    || (is_jammed() && has_backing(bodies, graph, island, None))
            }) {
                room::stop_turn(bodies, report, slot);
                forget_turns(graph, adjacency, node, slot);
                continue;
            }
            let is_pinched = is_pinched && !is_contained;
            let is_character = |index: u32| {
                graph.constraints[index as usize].is(Is::LASTING)
                    && bodies.is_character(graph.constraints[index as usize].other.slot)
            };
            let firm =
                adjacency.edges(&graph.constraints, node).map(|edge| edge.constraint).filter(|&index| {
                    is_pushing(&graph.constraints[index as usize]) || (is_pinched && is_character(index))
                });
            let weakness = |&index: &u32| weakness(bodies, graph, &graph.constraints[index as usize]);
            let Some(weakest) =
                firm.reduce(|one, other| if weakness(&other) > weakness(&one) { other } else { one })
            else {
                break;
            };
            let ram = &graph.constraints[weakest as usize];
            if !(is_pinched
                || (ram.is_pressing() && is_jammed() && has_backing(bodies, graph, island, Some(ram))))
            {
                break;
            }
            give_way(bodies, passes, report, &mut graph.constraints[weakest as usize]);
        }
    }
}

/// Whether it is with a kinematic body that moves in.
fn is_pushing(constraint: &Constraint) -> bool {
    constraint.is_firm() && constraint.is(Is::LASTING) && constraint.room < 0.0
}

/// A character gives way first, and then whatever presses fastest.
pub(super) fn weakness(bodies: &Bodies, graph: &Graph, constraint: &Constraint) -> (bool, f64) {
    (
        bodies.is_character(constraint.other.slot),
        -min(constraint.room, graph.levers_of(constraint).map_or(f64::INFINITY, |it| it.room)),
    )
}

/// Lets the kinematic side of a constraint through the other.
#[cold]
pub(super) fn give_way(
    bodies: &mut Bodies,
    passes: &mut Passes,
    report: &mut Report<'_>,
    constraint: &mut Constraint,
) {
    constraint.release();
    (constraint.flags, constraint.overlap_speed, constraint.parting_speed) =
        (Is::CRUSHED, 0.0, -Constraint::HUGE);
    room::crush(bodies, passes, report, constraint.slot, constraint.other);
}

pub(super) fn slider(bodies: &Bodies, node: &Node) -> Slider {
    let gyration =
        if node.is(Marks::TIPS) { libm::sqrt(node.inverse_mass / node.inverse_inertia) } else { 0.0 };
    Slider { gyration, wedge_gain: WEDGE_GAIN, top_speed: bodies.cold[node.slot].max_speed }
}

/// Whether a node has a path among the firm solids that it touches.
fn has_room<'a>(
    bodies: &Bodies,
    graph: &Graph,
    number: u32,
    walls: impl Iterator<Item = &'a Constraint>,
    is_contained: bool,
    surfaces: &mut Vec<HalfSpace>,
) -> bool {
    let node = &graph.nodes[number as usize];
    let mut slider = slider(bodies, node);
    surfaces.clear();
    for constraint in walls {
        let Some(levers) = graph.levers_of(constraint) else {
            surfaces.push(slider.surface(constraint.normal, 0.0, -constraint.room));
            continue;
        };
        if levers.turns[0] != [0.0; 2] {
            slider.wedge_gain = TURN_WEDGE_GAIN;
        }
        for (point, room) in [constraint.room, levers.room].into_iter().enumerate() {
            let turn = if levers.has_two_points {
                levers.turns[0][point]
            } else {
                min(constraint.overlap_speed, max(levers.turns[0][0], levers.turns[0][1]))
            };
            surfaces.push(slider.surface(
                constraint.normal,
                levers.arms[0][point].into(),
                f64::from(turn) - room,
            ));
        }
    }
    slider.top_speed = if is_contained { f32::INFINITY } else { slider.top_speed };
    surfaces.len() < 2 || slider.slide(node.velocity, surfaces).is_some()
}

/// A solid of a node that the game turns into something.
fn turning_solid(graph: &Graph, adjacency: &Adjacency, node: u32) -> Option<u32> {
    adjacency.edges(&graph.constraints, node).find_map(|edge| {
        let constraint = &graph.constraints[edge.constraint as usize];
        let side = usize::from(constraint.b == node);
        graph.levers_of(constraint)?.turns[side]
            .iter()
            .any(|&turn| turn > 0.0)
            .then_some([constraint.slot, constraint.other.slot][side])
    })
}

/// Takes a solid's turn, which has stopped, out of its constraints.
fn forget_turns(graph: &mut Graph, adjacency: &Adjacency, node: u32, slot: u32) {
    let mut next = adjacency.first(node);
    while let Some(constraint) = graph.constraints.get_mut(next as usize) {
        let side = usize::from(constraint.b == node);
        next = adjacency.next(next, side);
        let Some(levers) = graph
            .levers
            .get_mut(constraint.levers as usize)
            .filter(|_| [constraint.slot, constraint.other.slot][side] == slot)
        else {
            continue;
        };
        let [first, second] = core::mem::take(&mut levers.turns[side]);
        let first = if levers.has_two_points { first } else { max(first, second) };
        if constraint.is_firm() {
            (constraint.parting_speed, constraint.overlap_speed, levers.parting_speed) = (0.0, 0.0, 0.0);
        } else {
            (constraint.room, levers.room) =
                (max(constraint.room + f64::from(first), 0.0), max(levers.room + f64::from(second), 0.0));
        }
    }
}

/// Whether a turn closes a node's contact with another, and a wall stands almost squarely behind each.
fn is_in_vise(graph: &Graph, adjacency: &Adjacency, node: u32) -> bool {
    let is_backed = |node: u32, direction: DVec2| {
        adjacency.edges(&graph.constraints, node).any(|wall| {
            wall.other == FIRM
                && graph.constraints[wall.constraint as usize].is(Is::LASTING)
                && wall.normal.dot(direction) > TURN_WEDGE_GAIN * wall.normal.perp_dot(direction).abs()
        })
    };
    adjacency.edges(&graph.constraints, node).any(|edge| {
        let constraint = &graph.constraints[edge.constraint as usize];
        let is_closing = graph.levers_of(constraint).is_some_and(|it| min(constraint.room, it.room) < 0.0);
        edge.other != FIRM
            && is_closing
            && is_backed(node, -edge.normal)
            && is_backed(edge.other, edge.normal)
    })
}

/// Whether a node has been pressed far into another.
fn is_jammed(graph: &Graph, adjacency: &Adjacency, node: u32, dt: f64) -> bool {
    adjacency.edges(&graph.constraints, node).any(|edge| {
        let constraint = &graph.constraints[edge.constraint as usize];
        let extent = min(graph.nodes[node as usize].extent, graph.nodes[edge.other as usize].extent);
        !constraint.is_firm()
            && constraint.is_pressing()
            && f64::from(constraint.overlap_speed) * dt > CRUSH_DEPTH * f64::from(extent)
    })
}

/// Whether something firm holds an island back against a `ram`, other than that same kinematic body.
fn has_backing(bodies: &Bodies, graph: &Graph, island: &Island<'_>, ram: Option<&Constraint>) -> bool {
    island.constraints.iter().map(|&index| &graph.constraints[index as usize]).any(|wall| {
        let opposes = |ram: &Constraint| {
            bodies.root(wall.other.slot) != bodies.root(ram.other.slot) && wall.normal.dot(ram.normal) < 0.0
        };
        wall.is_firm() && wall.is_pressing() && ram.is_none_or(opposes)
    })
}
