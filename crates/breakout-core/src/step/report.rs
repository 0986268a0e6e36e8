//! What a step tells the game, and what it asks.

use alloc::vec::Vec;

use glam::DVec2;

use crate::bodies::{Bodies, Collider};
use crate::body::{Flags, Key};
use crate::contact::Touches;
use crate::error::Error;
use crate::event::{Event, Hit, Notice};
use crate::hook::{Contact, Hook, Response};
use crate::math::limits::MAX_SPEED;
use crate::math::{max, max_norm, min};
use crate::memory::push_gently;

pub(super) struct Report<'a> {
    events: &'a mut Vec<Event>,
    touches: &'a mut Touches,
    hook: Option<Hook<'a>>,
    /// The time of the step that has been reached.
    pub now: f64,
    /// The first of the hook's answers that was refused.
    pub fault: Option<Error>,
}

impl<'a> Report<'a> {
    #[inline]
    pub fn new(events: &'a mut Vec<Event>, touches: &'a mut Touches, hook: Option<Hook<'a>>) -> Self {
        Self { events, touches, hook, now: 0.0, fault: None }
    }

    #[inline]
    pub fn add(&mut self, event: Event) {
        push_gently(self.events, event);
    }

    pub fn notice(&mut self, bodies: &Bodies, slot: u32, why: fn(Notice) -> Event) {
        self.add(why(Notice { time: self.now as f32, body: bodies.party(Key::body(slot)) }));
    }

    /// Reports a hit unless it is muted, and returns its place among the events.
    #[inline(always)]
    pub fn hit(&mut self, bodies: &Bodies, hit: Hit, keys: [Key; 2]) -> Option<u32> {
        if bodies.has_rules() && self.is_muted_after_noting(bodies, &hit, keys) {
            return None;
        }
        self.add(Event::Hit(hit));
        Some(self.events.len() as u32 - 1)
    }

    #[inline(never)]
    fn is_muted_after_noting(&mut self, bodies: &Bodies, hit: &Hit, keys: [Key; 2]) -> bool {
        self.touches.note_hit(bodies, hit, keys);
        bodies.is_muted(keys)
    }

    /// Adds to the impulse of a hit that has been reported.
    pub fn add_impulse(&mut self, place: u32, impulse: f64) {
        if let Event::Hit(hit) = &mut self.events[place as usize] {
            hit.impulse += impulse as f32;
        }
    }

    /// Slows a velocity that is past the library's limit, and reports that.
    #[inline]
    pub fn limit_speed(&mut self, bodies: &Bodies, slot: u32, velocity: DVec2) -> DVec2 {
        if max_norm(velocity) <= f64::from(MAX_SPEED) {
            return velocity;
        }
        self.notice(bodies, slot, Event::Limited);
        velocity / max_norm(velocity) * f64::from(MAX_SPEED)
    }

    /// The same for a spin.
    #[inline]
    pub fn limit_spin(&mut self, bodies: &Bodies, slot: u32, spin: f64) -> f64 {
        if spin.abs() <= f64::from(crate::math::limits::MAX_SPIN) {
            return spin;
        }
        let limit = f64::from(bodies.max_spin(slot));
        if spin.abs() > limit {
            self.notice(bodies, slot, Event::Limited);
        }
        min(max(spin, -limit), limit)
    }

    #[inline(always)]
    pub fn has_hook(&self) -> bool {
        self.hook.is_some()
    }

    /// Asks the hook about two solids that meet now. An answer that is refused counts as the usual one.
    #[inline(never)]
    pub fn ask(
        &mut self,
        bodies: &Bodies,
        [body, solid]: &[Collider<'_>; 2],
        [point, normal]: [DVec2; 2],
        velocities: [DVec2; 2],
    ) -> Response {
        let Some(hook) = &mut self.hook else { return Response::BOUNCE };
        let response = hook(&Contact {
            time: self.now as f32,
            a: bodies.party(body.key),
            b: bodies.party_at(solid, point),
            point: point.as_vec2(),
            normal: normal.as_vec2(),
            speed: max((velocities[1] - velocities[0]).dot(normal), 0.0) as f32,
            velocities: velocities.map(|velocity| velocity.as_vec2()),
        });
        let dynamic = [body, solid].map(|it| it.hot.is(Flags::DYNAMIC).then(|| bodies.id(it.key.slot)));
        match response.validate(dynamic) {
            Ok(()) => response,
            Err(fault) => {
                self.fault.get_or_insert(fault);
                Response::BOUNCE
            }
        }
    }
}
