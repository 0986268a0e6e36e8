//! A character that walks into a dynamic body only stops there. The next step moves that body.

use glam::DVec2;

use super::mover::Mover;
use super::order::Cause;
use super::probe::{Probe, Surface};
use crate::body::Key;
use crate::math::tuning::PARALLEL;
use crate::math::{max, min};

impl Mover<'_, '_> {
    /// Notes how it meant to go on. It keeps the speed that the step will leave the two with, for a game that keeps its velocity.
    pub(super) fn lean_on(&mut self, surface: &Surface) {
        let Probe { bodies, order, .. } = self.probe;
        if self.plan.intent.is_some() || order.dt == 0.0 || !matches!(order.cause, Cause::Walk { .. }) {
            return;
        }
        self.plan.intent = Some(self.own);
        let level = self.probe.level(-surface.impact.normal).try_normalize().filter(|_| self.floor.is_some());
        let (direction, root) = (level.unwrap_or(-surface.impact.normal), bodies.root(surface.key.slot));
        let (own, its) =
            (self.own.dot(direction), (bodies.hot[root].velocity * order.dt - self.carried).dot(direction));
        let shared = min(its + (own - its) * bodies.mass_share(order.slot, root), own);
        self.following = direction * if self.is_held(own) { 0.0 } else { max(shared, 0.0) };
    }

    /// Ends its own motion at a body that it has run into and would slide off, or the step would never see that hit.
    pub(super) fn stay_for_the_blow(&mut self, surface: &Surface) {
        let (Probe { bodies, scene, order, .. }, normal) = (&self.probe, surface.impact.normal);
        if order.dt == 0.0
            || self.own.dot(normal) >= 0.0
            || self.is_held(self.own.length())
            || scene.contacts.is_lasting(bodies, [surface.key, Key::body(surface.part)], -normal)
        {
            return;
        }
        let (slide, [part, solid]) = (self.own.reject_from_normalized(normal), self.probe.meeting(surface));
        let touch = bodies.touch(&part.moved(slide * (1.0 - self.time)), &solid);
        if touch.is_none_or(|(touch, _)| touch.normal.dot(normal) < 1.0 - PARALLEL) {
            (self.own, self.following) = (DVec2::ZERO, self.following + slide);
        }
    }

    /// Whether what stopped its last move has made no room for a motion of this length, and so is as good as a wall.
    fn is_held(&self, motion: f64) -> bool {
        self.time * motion <= self.probe.epsilon && self.probe.state.pressed.contains(&true)
    }
}
