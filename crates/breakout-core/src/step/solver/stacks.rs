//! Shock propagation: the one pass in `f64` that makes stacks and rows exact, of bodies that do not tip.
//!
//! A body that is backed by something firm along a normal is itself firm to all that presses on it along that very normal. So
//! each body is settled on its supports, from the firm ones outward, at any height and ratio of masses. The load goes straight
//! to what is firm, so no reaction is lost. A body that can tip or is jointed has no part in this.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use glam::DVec2;

use super::adjacency::{Adjacency, Edge};
use super::constraint::{Constraint, Is};
use super::crush;
use super::graph::{FIRM, Graph, Island, Marks};
use super::passes::limit_shift;
use crate::bodies::Bodies;
use crate::contact::Passes;
use crate::math::planes::{HalfSpace, nearest_allowed};
use crate::math::tuning::{CONTACTS_PER_BODY, PARALLEL, SOLVER_NOISE, SUPPORTS_PER_CONTACT};
use crate::math::{Twist, is_parallel, leans_on, max, max_norm, min};
use crate::memory::{cover, make_room, push_gently};
use crate::step::report::Report;
use crate::step::room;

const NONE: u32 = u32::MAX;

/// A constraint at which only one side, the upper, gives way.
#[derive(Clone, Copy, Debug)]
struct Support {
    /// Toward the upper.
    normal: DVec2,
    /// The normal impulse that this pass has added to it, and to all that it bears.
    load: f64,
    constraint: u32,
    upper: u32,
    /// The support that backs the lower side, unless that is firm.
    parent: u32,
    /// The upper's next support.
    next: u32,
    /// Whether friction holds the upper still on it, and so all the way down.
    is_stuck: bool,
    /// Whether what presses on the upper along this normal has been queued.
    is_propagated: bool,
}

#[derive(Debug, Default)]
pub(super) struct Stacks {
    supports: Vec<Support>,
    /// By node, its first support. Of supports that are alike, only one is linked.
    first_support: Vec<u32>,
    /// The supports to come, the lowest first: height, constraint and parent.
    queue: BinaryHeap<Reverse<(i64, u32, u32)>>,
    /// Whether the game pushes the island at hand. If not, only weight makes a stack: a row that is jammed between two walls of a
    /// heap keeps its slop.
    is_pushed: bool,
    /// A list to borrow.
    pub surfaces: Vec<HalfSpace>,
}

/// The tables that the pass reads, and those that a crush changes.
struct Scene<'a, 'report> {
    bodies: &'a mut Bodies,
    passes: &'a mut Passes,
    report: &'a mut Report<'report>,
    graph: &'a mut Graph,
    adjacency: &'a Adjacency,
    dt: f64,
}

impl Stacks {
    pub fn make_room(&mut self, bodies: usize) {
        cover(&mut self.first_support, bodies, NONE);
        make_room(&mut self.supports, 2 * bodies);
        make_room(&mut self.surfaces, 4 * CONTACTS_PER_BODY);
        self.queue.reserve(bodies);
    }

    #[inline(never)]
    #[expect(clippy::too_many_arguments, reason = "a stage names each table that it takes")]
    pub fn settle(
        &mut self,
        bodies: &mut Bodies,
        passes: &mut Passes,
        report: &mut Report<'_>,
        graph: &mut Graph,
        adjacency: &Adjacency,
        island: &Island<'_>,
        dt: f64,
    ) {
        let (scene, most_supports) = (
            &mut Scene { bodies, passes, report, graph, adjacency, dt },
            SUPPORTS_PER_CONTACT * island.constraints.len(),
        );
        self.is_pushed = island
            .nodes
            .iter()
            .any(|&node| scene.graph.nodes[node as usize].is(Marks::STEERED | Marks::DRIVEN));
        // What moves goes first, so that what stands has the last word.
        for is_pushing in [true, false] {
            for &index in island.constraints {
                let constraint = &scene.graph.constraints[index as usize];
                if constraint.is_firm()
                    && (constraint.room < 0.0) == is_pushing
                    && constraint.is(Is::LASTING)
                    && !scene.graph.nodes[constraint.a as usize].is(Marks::TIPS)
                {
                    self.add_support(scene, index, NONE);
                }
            }
            while let Some(Reverse((_, index, parent))) = self.queue.pop() {
                if self.supports.len() < most_supports {
                    self.add_support(scene, index, parent);
                }
            }
        }
        // The loads go back down, so that the next step starts from the whole weight of a stack.
        while let Some(Support { normal, load, constraint, upper, parent, .. }) = self.supports.pop() {
            self.first_support[upper as usize] = NONE;
            if let Some(parent) = self.supports.get_mut(parent as usize) {
                parent.load += load;
            }
            let (constraint, node) =
                (&mut graph.constraints[constraint as usize], &mut graph.nodes[upper as usize]);
            constraint.impulses[0] = Constraint::bounded(max(f64::from(constraint.impulses[0]) + load, 0.0));
            if constraint.is_pressing() {
                constraint.flags.set(
                    Is::UPRIGHT,
                    is_parallel(node.fall.as_dvec2(), -normal) && constraint.levers == NONE,
                );
                node.marks |= Marks::SUPPORTED.when(leans_on(node.fall.as_dvec2(), normal));
            }
        }
    }

    /// Settles the upper side of a constraint on the lower, which is firm or is backed by the support `parent`.
    fn add_support(&mut self, scene: &mut Scene<'_, '_>, index: u32, parent: u32) {
        let (constraint, backing) =
            (scene.graph.constraints[index as usize], self.supports.get(parent as usize));
        let is_a_upper = backing.is_none_or(|backing| backing.upper == constraint.b);
        let (upper, normal) =
            if is_a_upper { (constraint.a, constraint.normal) } else { (constraint.b, -constraint.normal) };
        let has_grip = backing.is_none_or(|backing| backing.is_stuck)
            && constraint.levers == NONE
            && !scene.graph.nodes[upper as usize].is(Marks::JOINTED);
        let (load, is_stuck) = relax(scene.graph, index, upper, normal, has_grip);
        let (next, place) = (self.first_support[upper as usize], self.supports.len() as u32);
        let support =
            Support { normal, load, constraint: index, upper, parent, next, is_stuck, is_propagated: false };
        push_gently(&mut self.supports, support);
        self.first_support[upper as usize] = place;
        if next != NONE {
            self.reconcile(scene, upper);
        }
        let graph = &mut *scene.graph;
        let node = &mut graph.nodes[upper as usize];
        limit_shift(node, scene.dt);
        let noise = SOLVER_NOISE * f64::from((node.before.abs() + node.fall.abs()).max_element());
        if max_norm(node.velocity.linear) <= noise
            && self.surfaces_of(graph, upper).iter().all(|surface| surface.offset <= 0.0)
        {
            let node = &mut graph.nodes[upper as usize];
            let is_still = node.velocity.spin.abs() * f64::from(node.extent) <= noise;
            node.velocity =
                Twist { linear: DVec2::ZERO, spin: if is_still { 0.0 } else { node.velocity.spin } };
        }
        let is_closed = graph.closing(&constraint)[0] >= -noise - PARALLEL * constraint.room.abs();
        let is_like = |other: &Support| other.is_propagated && is_parallel(other.normal, normal);
        let twin = self.supports_of(upper).map(|place| self.supports[place]).find(is_like);
        if self.first_support[upper as usize] != place {
            // It has given way in a crush.
        } else if let Some(twin) = twin {
            if surface(graph, &twin).offset >= surface(graph, &support).offset {
                self.first_support[upper as usize] = self.supports[place as usize].next;
            }
        } else if is_closed && !graph.nodes[upper as usize].is(Marks::JOINTED) {
            self.queue_above(scene, place);
        }
    }

    fn supports_of(&self, node: u32) -> impl Iterator<Item = usize> + Clone {
        let linked = |place: u32| (place != NONE).then_some(place as usize);
        core::iter::successors(linked(self.first_support[node as usize]), move |&place| {
            linked(self.supports[place].next)
        })
    }

    fn surfaces_of(&mut self, graph: &Graph, node: u32) -> &[HalfSpace] {
        let mut surfaces = core::mem::take(&mut self.surfaces);
        surfaces.clear();
        surfaces.extend(self.supports_of(node).map(|place| surface(graph, &self.supports[place])));
        self.surfaces = surfaces;
        &self.surfaces
    }

    /// Makes a body go into none of its supports. If they leave no room, those that move give way.
    fn reconcile(&mut self, scene: &mut Scene<'_, '_>, number: u32) {
        let node = scene.graph.nodes[number as usize];
        let (mut wanted, mut slider) = (node.velocity, crush::slider(scene.bodies, &node));
        // Its room among firm solids alone has been seen to.
        if self.supports_of(number).all(|place| self.supports[place].parent == NONE) {
            slider.top_speed = f32::INFINITY;
        }
        let velocity = loop {
            if let Some(velocity) = slider.slide(wanted, self.surfaces_of(scene.graph, number)) {
                break velocity;
            }
            self.drop_weakest(scene, number);
            wanted.linear = scene.bodies.hot[node.slot].velocity;
        };
        let (graph, mut surfaces) = (&mut *scene.graph, core::mem::take(&mut self.surfaces));
        for (surface, place) in surfaces.iter_mut().zip(self.supports_of(number)) {
            let constraint = &graph.constraints[self.supports[place].constraint as usize];
            let lower = &graph.nodes[(constraint.a ^ constraint.b ^ number) as usize];
            surface.offset += (lower.shift.linear - velocity.linear).dot(surface.normal.truncate())
                + f64::from(constraint.overlap_speed);
        }
        let node = &mut graph.nodes[number as usize];
        (node.velocity, node.shift.linear) =
            (velocity, nearest_allowed(node.shift.linear, &surfaces, 0.0).unwrap_or(DVec2::ZERO));
        self.surfaces = surfaces;
    }

    #[cold]
    fn drop_weakest(&mut self, scene: &mut Scene<'_, '_>, node: u32) {
        let base = |place: usize| {
            let below = |support: &&Support| self.supports.get(support.parent as usize);
            let lowest = core::iter::successors(Some(&self.supports[place]), below).last();
            lowest.map(|it| scene.graph.constraints[it.constraint as usize].other.slot)
        };
        let is_contained = room::is_container(scene.bodies, self.supports_of(node).filter_map(base));
        let weakness = |&place: &usize| {
            let support = &self.supports[place];
            (
                is_contained && support.parent != NONE,
                scene.bodies.is_character(scene.graph.constraints[support.constraint as usize].other.slot),
                surface(scene.graph, support).offset,
            )
        };
        let weaker = |one: usize, other: usize| if weakness(&other) > weakness(&one) { other } else { one };
        let Some(place) = self.supports_of(node).reduce(weaker) else { return };
        let Support { constraint, next, .. } = self.supports[place];
        let previous = self.supports_of(node).find(|&other| self.supports[other].next == place as u32);
        *previous.map_or(&mut self.first_support[node as usize], |other| &mut self.supports[other].next) =
            next;
        (self.supports[place].load, self.supports[place].parent) = (f64::NEG_INFINITY, NONE);
        let constraint = &mut scene.graph.constraints[constraint as usize];
        if constraint.is_firm() && constraint.room < 0.0 && !is_contained {
            crush::give_way(scene.bodies, scene.passes, scene.report, constraint);
        }
    }

    /// Queues the constraints that press on a support's upper along its normal.
    fn queue_above(&mut self, Scene { bodies, graph, adjacency, .. }: &Scene<'_, '_>, place: u32) {
        let support = &mut self.supports[place as usize];
        support.is_propagated = true;
        for Edge { constraint, other, normal } in adjacency.edges(&graph.constraints, support.upper) {
            let node = &graph.nodes[other as usize];
            if other != FIRM
                && is_parallel(normal, support.normal)
                && (self.is_pushed || leans_on(node.fall.as_dvec2(), normal))
                && graph.constraints[constraint as usize].is(Is::LASTING)
                && !node.is(Marks::TIPS | Marks::JOINTED)
            {
                let height = bodies.body(node.slot).shape.middle().dot(support.normal);
                self.queue.push(Reverse((sortable(height), constraint, place)));
            }
        }
    }
}

/// The velocities that a support allows its upper.
#[inline]
fn surface(graph: &Graph, &Support { normal, constraint, upper, .. }: &Support) -> HalfSpace {
    let constraint = &graph.constraints[constraint as usize];
    let lower = &graph.nodes[(constraint.a ^ constraint.b ^ upper) as usize];
    HalfSpace { normal: normal.extend(0.0), offset: lower.velocity.linear.dot(normal) - constraint.room }
}

/// Corrects one constraint by moving only its upper side. Friction is left alone unless the lower `has_grip`.
///
/// It returns the normal impulse that it added, and whether friction now holds.
#[inline]
fn relax(graph: &mut Graph, index: u32, upper: u32, normal: DVec2, has_grip: bool) -> (f64, bool) {
    let constraint = &graph.constraints[index as usize];
    let ([closing, _], sliding) = graph.speeds(constraint);
    let lower_shift = graph.nodes[(constraint.a ^ constraint.b ^ upper) as usize].shift.linear;
    let (constraint, node) = (&mut graph.constraints[index as usize], &mut graph.nodes[upper as usize]);
    let [pushed, rubbed] = [0, 2].map(|row| f64::from(constraint.impulses[row]) * node.inverse_mass);
    let push = max(closing, if node.is(Marks::JOINTED) { 0.0 } else { -pushed * (1.0 + SOLVER_NOISE) });
    let grip = f64::from(constraint.friction) * (pushed + push);
    let rub = if has_grip && grip >= 0.0 { min(max(sliding, -grip - rubbed), grip - rubbed) } else { 0.0 };
    node.velocity.linear += normal * push + normal.perp() * rub;
    constraint.impulses[2] = Constraint::bounded((rubbed + rub) / node.inverse_mass);
    // What bears a load is not shifted off its support.
    let sinking = (closing - push)
        + f64::from(constraint.overlap_speed)
        + (lower_shift - node.shift.linear).dot(normal);
    let is_borne =
        pushed + push > 0.0 && is_parallel(node.fall.as_dvec2(), -normal) && !node.is(Marks::JOINTED);
    node.shift.linear += normal
        * if is_borne { max(sinking, -max(node.shift.linear.dot(normal), 0.0)) } else { max(sinking, 0.0) };
    (push / node.inverse_mass, has_grip && grip > 0.0 && rub == sliding)
}

/// An integer that sorts as the number does.
#[inline]
fn sortable(value: f64) -> i64 {
    let bits = value.to_bits() as i64;
    bits ^ ((bits >> 63) as u64 >> 1) as i64
}
