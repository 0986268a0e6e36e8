//! Characters as the solver has them: nodes with their masses and gaits, whose results are thrown away.
//!
//! A character stands still for the event queue, so it gives way only where that does no harm: to what it walks into, by slowing
//! down, and to its floor, which it rides afterwards. To all else it is firm.

use glam::{DVec2, Vec2};

use super::constraint::{Constraint, Is};
use super::drive::Drive;
use super::graph::{FIRM, Graph, Island, Marks, Node};
use crate::bodies::Bodies;
use crate::body::Key;
use crate::character_table::{CharacterState, Gait};
use crate::contact::Passes;
use crate::math::tuning::PARALLEL;
use crate::math::{Twist, max, max_norm};
use crate::memory::push_gently;

/// What a character is to a body that it touches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bearing {
    Stands,
    Pushes,
    IsFirm,
}

/// Its node, unless it is as good as a fixed body.
pub(super) fn describe(
    bodies: &Bodies,
    passes: &Passes,
    slot: u32,
    state: &CharacterState,
    gait: Gait,
    dt: f64,
) -> Option<Node> {
    let (body, up, is_jointed) = (bodies.body(slot), state.settings.up, bodies.is_jointed(slot));
    let floor = state.floor.filter(|_| passes.is_carried(slot));
    let (before, fall) = match floor {
        Some(_) => (state.ride.velocity.as_dvec2() + gait.own.as_dvec2(), bodies.gravity.as_dvec2() * dt),
        None if gait.velocity() == DVec2::ZERO => return None,
        None => (gait.velocity(), DVec2::ZERO),
    };
    let is_free = floor.is_some() || (is_jointed && up != DVec2::ZERO && state.floor.is_none());
    let extent = body.shape.min_extent() as f32;
    Some(Node {
        velocity: Twist { linear: before + fall, spin: 0.0 },
        inverse_mass: 1.0 / f64::from(bodies.cold[slot].mass),
        center: body.shape.at,
        before: before.as_vec2(),
        fall: fall.as_vec2(),
        extent,
        max_push_speed: f32::INFINITY,
        slot,
        generation: bodies.cold[slot].generation,
        marks: Marks::CHARACTER
            | Marks::COMPLEX
            | Marks::TIPS
            | Marks::BRACED.when(!is_free)
            | Marks::JOINTED.when(is_jointed)
            | Marks::SOLVED
            | Marks::DRIVEN.when(gait.own != Vec2::ZERO || floor.is_none()),
        ..Node::default()
    })
}

fn is_underfoot(state: &CharacterState, normal: DVec2) -> bool {
    state.floor.is_some() && -normal.dot(state.settings.up) >= state.settings.level - PARALLEL
}

impl Bearing {
    /// The `normal` points from the character to the body.
    pub fn new(passes: &Passes, slot: u32, state: &CharacterState, gait: Gait, normal: DVec2) -> Self {
        let is_underfoot = is_underfoot(state, normal);
        match () {
            () if is_underfoot && passes.is_carried(slot) => Self::Stands,
            () if !is_underfoot && gait.velocity().dot(normal) > PARALLEL * max_norm(gait.velocity()) => {
                Self::Pushes
            }
            () => Self::IsFirm,
        }
    }

    /// Gives a character's constraint its friction, and leaves it a hit only if the move has not reported that.
    pub fn adjust(self, state: &CharacterState, layer: u32, constraint: &mut Constraint) {
        let settings = &state.settings;
        match self {
            // It does not slip on a slope that it can walk on.
            Self::Stands => constraint.friction = settings.grip() as f32,
            // Its sides slide along walls, and so do not keep a crate from tipping.
            Self::Pushes
                if settings.up != DVec2::ZERO && constraint.normal.dot(settings.up) < settings.level =>
            {
                constraint.friction = 0.0
            }
            Self::Pushes | Self::IsFirm => {}
        }
        if self == Self::Stands || (self == Self::Pushes && settings.options.strikes & layer != 0) {
            constraint.flags -= Is::ARRIVING;
        }
    }

    /// What a character's gait adds to the motion of its surface, on top of what its node gives. Its feet keep still on its floor.
    pub fn drive(self, state: &CharacterState, gait: Gait, normal: DVec2, mut drive: Drive) -> Drive {
        let is_underfoot = is_underfoot(state, normal);
        match self {
            Self::Stands => {
                drive.firm = drive.firm.map(|closing| closing - gait.own.as_dvec2().dot(normal));
                drive.slip -= gait.own.as_dvec2().dot(normal.perp());
            }
            Self::IsFirm if !is_underfoot => drive.slip += gait.velocity().dot(normal.perp()),
            Self::Pushes | Self::IsFirm => {}
        }
        drive
    }
}

/// Takes the slop out of an island that a character pushes, and says whether it is one. The character would walk on into the room
/// that overlaps leave, and nothing pushes it back.
#[inline]
pub(super) fn tighten(graph: &mut Graph, island: &Island<'_>) -> bool {
    let is_pushed = !graph.walkers.is_empty()
        && island.nodes.iter().any(|&node| graph.nodes[node as usize].is(Marks::BRACED));
    for &index in island.constraints.iter().filter(|_| is_pushed) {
        let constraint = &mut graph.constraints[index as usize];
        if constraint.levers == u32::MAX && constraint.overlap_speed > 0.0 {
            constraint.parting_speed = constraint.overlap_speed;
        }
    }
    is_pushed
}

/// Holds each braced character that has met something to its line, on which it can slow down but not go back.
pub(super) fn brace(graph: &mut Graph) {
    let contacts = graph.constraints.len();
    for number in graph.walkers.clone() {
        let node = graph.nodes[number as usize];
        if !(node.is(Marks::BRACED) && node.is(Marks::PRESSED | Marks::JOINTED)) {
            continue;
        }
        let (ahead, speed) = node.velocity.linear.normalize_and_length();
        for (normal, room) in [(ahead, 0.0), (-ahead, speed), (ahead.perp(), 0.0), (-ahead.perp(), 0.0)] {
            let room = max(room, -node.velocity.linear.dot(normal));
            let constraint = Constraint {
                normal,
                room,
                slip: 0.0,
                a: number,
                b: FIRM,
                slot: node.slot,
                other: Key::body(node.slot),
                levers: u32::MAX,
                impulses: [0.0; 4],
                friction: 0.0,
                overlap_speed: 0.0,
                parting_speed: 0.0,
                hair: 0.0,
                flags: Is::LASTING | Is::BRACE,
            };
            push_gently(&mut graph.constraints, constraint);
        }
    }
    if graph.constraints.len() > contacts {
        give_last_word(graph, contacts);
    }
}

/// Puts the contacts of braced characters last, so that each pass ends with them. In a deep crowd the passes leave some contacts
/// closing. Bodies then overlap a little, but a character would be held back.
fn give_last_word(Graph { nodes, constraints, .. }: &mut Graph, contacts: usize) {
    let is_pushed = |constraint: &Constraint| nodes[constraint.b as usize].is(Marks::BRACED);
    for index in 0..contacts {
        let constraint = constraints[index];
        if is_pushed(&constraint) {
            push_gently(constraints, constraint);
        }
    }
    let mut places = 0..;
    constraints.retain(|constraint| places.next() >= Some(contacts) || !is_pushed(constraint));
}
