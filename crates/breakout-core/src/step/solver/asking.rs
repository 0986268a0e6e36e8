//! Tells the game of each pair that has pushed for the first time, and carries out its hook's answers.

use alloc::vec::Vec;

use glam::DVec2;

use super::constraint::{Constraint, Is};
use super::graph::{Graph, Island, Marks};
use super::joints::JointSolver;
use crate::bodies::Bodies;
use crate::body::Key;
use crate::contact::Passes;
use crate::event::Hit;
use crate::geometry::{Convex, Manifold};
use crate::hook::{Action, Response};
use crate::math::max;
use crate::memory::push_gently;
use crate::step::report::Report;

/// A constraint that has been asked about, with the velocity of its second surface.
#[derive(Debug, Default)]
pub(super) struct Answers(Vec<(u32, Response, DVec2)>);

impl Answers {
    /// Reports the hits that the solver has taken in an island, once it has been solved with no bounce. It readies the constraints of those
    /// that bounce for a second solve, and returns the speed of the fastest.
    #[inline(never)]
    pub fn report_arrivals(
        &mut self,
        bodies: &Bodies,
        report: &mut Report<'_>,
        graph: &mut Graph,
        island: &Island<'_>,
        joints: Option<&JointSolver>,
    ) -> Option<f32> {
        let mut fastest = None;
        for &index in island.constraints {
            let constraint = graph.constraints[index as usize];
            if !(constraint.is(Is::ARRIVING) && constraint.is_pressing()) {
                continue;
            }
            let (mut hit, response) = self.ask(bodies, report, index, &constraint);
            let (keys, [one, other]) = (
                [Key::body(constraint.slot), constraint.other],
                [constraint.a, constraint.b].map(|node| &graph.nodes[node as usize]),
            );
            let restitution = if response.passes() || response.action == Action::Stop {
                0.0
            } else {
                response.restitution.unwrap_or(bodies.material(keys).0)
            };
            if !response.passes() {
                hit.impulse = (1.0 + restitution)
                    * max(
                        hit.speed / (one.inverse_mass + other.inverse_mass) as f32,
                        constraint.impulses[0] + constraint.impulses[1],
                    );
            }
            if response.action != Action::Pass {
                report.hit(bodies, hit, keys);
            }
            if let Some(joints) = joints.filter(|_| restitution > 0.0) {
                graph.set_rebound(index, joints.approach(graph, &constraint), restitution);
                fastest = Some(max(fastest.unwrap_or(0.0), hit.speed));
            } else if restitution > 0.0 {
                // A hook has asked for a bounce off a character.
                graph.nodes[constraint.a as usize].velocity.linear +=
                    constraint.normal * f64::from(restitution * hit.speed);
            }
        }
        fastest
    }

    /// Asks about the other new contacts. The answers hold from the end of this solution on.
    #[inline(never)]
    pub fn carry_out(
        &mut self,
        bodies: &Bodies,
        passes: &mut Passes,
        report: &mut Report<'_>,
        graph: &mut Graph,
    ) {
        for (index, constraint) in (0..).zip(&graph.constraints) {
            if report.has_hook()
                && constraint.is(Is::NEW)
                && !constraint.is(Is::ARRIVING)
                && constraint.is_pressing()
            {
                _ = self.ask(bodies, report, index, constraint);
            }
        }
        for (index, response, surface) in self.0.drain(..) {
            let constraint = &mut graph.constraints[index as usize];
            let [one, other] = [constraint.a, constraint.b].map(|node| graph.nodes[node as usize]);
            if let Some(friction) = response.friction {
                (constraint.friction, constraint.flags) = (friction, constraint.flags | Is::ANSWERED);
            }
            let mut send = |node: u32, velocity: DVec2| {
                let node = &mut graph.nodes[node as usize];
                (node.velocity.linear, node.marks) =
                    (velocity, (node.marks - Marks::SUPPORTED) | Marks::EXPOSED | Marks::DRIVEN);
            };
            let pair = [(constraint.a, one), (constraint.b, other)]
                .into_iter()
                .take(2 - usize::from(constraint.is_firm()));
            if response.passes() {
                constraint.release();
                (constraint.flags, constraint.overlap_speed) = (Is::empty(), 0.0);
                passes.start(bodies, constraint.slot, constraint.other);
                // Each goes on as if nothing had held it. The event queue sees to all else that it meets.
                pair.for_each(|(number, node)| send(number, bodies.hot[node.slot].velocity));
            } else if response.action == Action::Stop {
                let share = other.inverse_mass / (one.inverse_mass + other.inverse_mass);
                let common = if constraint.is_firm() {
                    surface
                } else {
                    other.velocity.linear.lerp(one.velocity.linear, share)
                };
                pair.for_each(|(number, _)| send(number, common));
            }
            if let Some((body, velocity)) = response.velocity {
                send(
                    if body.slot == constraint.slot { constraint.a } else { constraint.b },
                    velocity.as_dvec2(),
                );
            }
        }
    }

    /// It also gives the contact as a hit, with no impulse.
    fn ask(
        &mut self,
        bodies: &Bodies,
        report: &mut Report<'_>,
        index: u32,
        constraint: &Constraint,
    ) -> (Hit, Response) {
        let (keys, normal) = ([Key::body(constraint.slot), constraint.other], constraint.normal);
        let solids @ [body, solid] = keys.map(|key| bodies.collider(key));
        let tolerance = body.shape.tolerance(&solid.shape);
        let point =
            Manifold::new(&Convex::new(&body.shape), &Convex::new(&solid.shape), tolerance, tolerance)
                .point(tolerance);
        let velocities = keys.map(|key| bodies.surface_velocity(key.slot, point, 0.0));
        let response = report.ask(bodies, &solids, [point, normal], velocities);
        if report.has_hook() {
            push_gently(&mut self.0, (index, response, velocities[1]));
        }
        let (a, b, speed) = (
            bodies.party(body.key),
            bodies.party_at(&solid, point),
            max((velocities[1] - velocities[0]).dot(normal), 0.0) as f32,
        );
        (
            Hit { time: 0.0, a, b, point: point.as_vec2(), normal: normal.as_vec2(), speed, impulse: 0.0 },
            response,
        )
    }
}
