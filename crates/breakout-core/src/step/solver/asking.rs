//! Tells the game of each pair that has pushed for the first time. The hook's answer holds from the end of this solution on.

use glam::DVec2;

use super::constraint::Is;
use super::graph::{Graph, Marks};
use crate::bodies::Bodies;
use crate::body::Key;
use crate::contact::Passes;
use crate::event::Hit;
use crate::geometry::{Convex, Manifold};
use crate::hook::Action;
use crate::math::max;
use crate::step::report::Report;

#[inline(never)]
pub(super) fn tell_of_new_contacts(
    bodies: &Bodies,
    passes: &mut Passes,
    report: &mut Report<'_>,
    graph: &mut Graph,
) {
    let is_told = if report.has_hook() { Is::NEW } else { Is::ARRIVING };
    for constraint in graph.constraints.iter_mut().filter(|it| it.is(is_told) && it.is_pressing()) {
        let (keys, normal) = ([Key::body(constraint.slot), constraint.other], constraint.normal);
        let solids @ [body, solid] = keys.map(|key| bodies.collider(key));
        let tolerance = body.shape.tolerance(&solid.shape);
        let point =
            Manifold::new(&Convex::new(&body.shape), &Convex::new(&solid.shape), tolerance, tolerance)
                .point(tolerance);
        let velocities = keys.map(|key| bodies.surface_velocity(key.slot, point, 0.0));
        let response = report.ask(bodies, &solids, [point, normal], velocities);
        let [one, other] = [constraint.a, constraint.b].map(|node| graph.nodes[node as usize]);
        if constraint.is(Is::ARRIVING) && response.action != Action::Pass {
            let speed = max((velocities[1] - velocities[0]).dot(normal), 0.0);
            let impulse = if response.passes() {
                0.0
            } else {
                max(
                    (speed / (one.inverse_mass + other.inverse_mass)) as f32,
                    constraint.impulses[0] + constraint.impulses[1],
                )
            };
            let (a, b) = (bodies.party(body.key), bodies.party_at(&solid, point));
            report.hit(
                bodies,
                Hit {
                    time: 0.0,
                    a,
                    b,
                    point: point.as_vec2(),
                    normal: normal.as_vec2(),
                    speed: speed as f32,
                    impulse,
                },
                keys,
            );
        }
        if let Some(friction) = response.friction {
            (constraint.friction, constraint.flags) = (friction, constraint.flags | Is::ANSWERED);
        }
        let mut send = |node: u32, velocity: DVec2| {
            let node = &mut graph.nodes[node as usize];
            (node.velocity.linear, node.marks) =
                (velocity, (node.marks - Marks::SUPPORTED) | Marks::EXPOSED | Marks::DRIVEN);
        };
        let pair = [constraint.a, constraint.b].into_iter().take(2 - usize::from(constraint.is_firm()));
        if response.passes() {
            constraint.release();
            (constraint.flags, constraint.overlap_speed) = (Is::empty(), 0.0);
            passes.start(bodies, constraint.slot, constraint.other);
            // Each goes on as if nothing had held it. The event queue sees to all else that it meets.
            pair.zip(solids)
                .for_each(|(node, solid)| send(node, bodies.hot[bodies.root(solid.key.slot)].velocity));
        } else if response.action == Action::Stop {
            let share = other.inverse_mass / (one.inverse_mass + other.inverse_mass);
            let common = if constraint.is_firm() {
                velocities[1]
            } else {
                other.velocity.linear.lerp(one.velocity.linear, share)
            };
            pair.for_each(|node| send(node, common));
        }
        if let Some((body, velocity)) = response.velocity {
            send(if body.slot == constraint.slot { constraint.a } else { constraint.b }, velocity.as_dvec2());
        }
    }
}
