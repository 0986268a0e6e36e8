//! The paths of a step. A body's record has the leg that it is on, and this has what is needed to end that leg.
//!
//! A body's *path* is how it moves in this step, and its *velocity* is what it has in an impact and afterwards. They differ
//! where it is eased out of an overlap or is held back, so that it gains no velocity by the one and loses none by the other.

use alloc::vec::Vec;

use glam::DVec2;

use crate::bodies::Bodies;
use crate::body::Flags;
use crate::contact::Passes;
use crate::math::Twist;
use crate::math::tuning::CONTACTS_PER_BODY;
use crate::memory::{cover, make_room, push_gently};
use crate::sensor::{Leg, SensorOverlaps};

#[derive(Debug, Default)]
pub(super) struct Paths {
    pub dt: f64,
    /// The [noted](Self::note) bodies, each with its position at the start of the step.
    pub starts: Vec<(u32, DVec2)>,
    /// Kinematic bodies with the targets that they end on.
    pub arrivals: Vec<(u32, DVec2)>,
    /// Bodies that are wedged too deep in a fixed solid for any sweep to be trusted.
    pub stuck: Vec<u32>,
    /// The pairs in a crowd that keep clear of each other on the paths that the solver has given them.
    pub apart: Pairs,
    /// The bodies that have broken, and when.
    pub broken: Vec<(u32, f64)>,
    /// By slot, the velocities of the [shifted](Flags::SHIFTED) bodies.
    velocities: Vec<DVec2>,
    /// By slot, when each body's present leg began. It is empty in a world with no sensors.
    leg_starts: Vec<f64>,
}

/// Pairs of slots, in which those with the same first slot come together.
#[derive(Debug, Default)]
pub(super) struct Pairs {
    list: Vec<[u32; 2]>,
    /// By slot, where its pairs start, if it has any.
    starts: Vec<u32>,
}

impl Pairs {
    #[inline(always)]
    pub fn add(&mut self, first: u32, second: u32) {
        cover(&mut self.starts, first as usize + 1, 0);
        let (start, is_new) =
            (&mut self.starts[first as usize], self.list.last().is_none_or(|last| last[0] != first));
        *start = if is_new { self.list.len() as u32 } else { *start };
        push_gently(&mut self.list, [first, second]);
    }

    #[inline(always)]
    pub fn has(&self, first: u32, second: u32) -> bool {
        let pairs = self.starts.get(first as usize).and_then(|&start| self.list.get(start as usize..));
        pairs.is_some_and(|pairs| pairs.iter().take_while(|it| it[0] == first).any(|it| it[1] == second))
    }
}

impl Paths {
    #[inline]
    pub fn open(&mut self, bodies: &mut Bodies, passes: &mut Passes, sensors: &SensorOverlaps, dt: f64) {
        self.dt = dt;
        self.apart.list.clear();
        bodies.tidy_awake();
        if !sensors.is_idle(bodies) {
            cover(&mut self.leg_starts, bodies.hot.len(), 0.0);
        }
        if !passes.is_empty() {
            bodies.awake().iter().for_each(|&slot| passes.end_parted(bodies, slot, 0.0));
        }
    }

    pub fn make_room(&mut self, bodies: usize, bodies_tumble: bool) {
        make_room(&mut self.starts, bodies);
        if bodies_tumble {
            make_room(&mut self.apart.list, CONTACTS_PER_BODY * bodies);
        }
    }

    /// Remembers where a body began the step. This must come before it is put elsewhere, or deflected in mid-step.
    #[inline(always)]
    pub fn note(&mut self, bodies: &mut Bodies, slot: u32) {
        let hot = &mut bodies.hot[slot];
        if !hot.is(Flags::NOTED) {
            hot.flags |= Flags::NOTED;
            push_gently(&mut self.starts, (slot, hot.at));
        }
    }

    #[inline(always)]
    pub fn velocity(&self, bodies: &Bodies, slot: u32) -> DVec2 {
        let hot = &bodies.hot[slot];
        if hot.is(Flags::SHIFTED) { self.velocities[slot as usize] } else { hot.velocity }
    }

    /// A root's velocity and its path, with the spin that contacts can change.
    #[inline(always)]
    pub fn twists(&self, bodies: &Bodies, root: u32) -> [Twist; 2] {
        let [spin, rate] = match bodies.inverse_inertia(root) {
            0.0 => [0.0; 2],
            _ => [bodies.frame(root).turning.spin, bodies.frame(root).rate],
        };
        [
            Twist { linear: self.velocity(bodies, root), spin },
            Twist { linear: bodies.hot[root].velocity, spin: rate },
        ]
    }

    /// Gives a body a velocity, which may differ from its path.
    #[inline]
    pub fn set_velocity(&mut self, bodies: &mut Bodies, slot: u32, velocity: DVec2) {
        let is_shifted = velocity != bodies.hot[slot].velocity;
        bodies.hot[slot].flags.set(Flags::SHIFTED, is_shifted);
        if is_shifted {
            cover(&mut self.velocities, bodies.hot.len(), DVec2::ZERO);
            self.velocities[slot as usize] = velocity;
        }
    }

    /// Gives each attached body its root's path.
    #[inline]
    pub fn align_all(&mut self, bodies: &mut Bodies) {
        for index in 0..if bodies.has_frames() { bodies.awake().len() } else { 0 } {
            self.align(bodies, bodies.awake()[index]);
        }
    }

    /// Gives all that is attached to a root its path and its state.
    #[inline(always)]
    pub fn align(&mut self, bodies: &mut Bodies, root: u32) {
        if bodies.hot[root].is(Flags::ROOT) {
            self.align_attached(bodies, root);
        }
    }

    #[inline(never)]
    fn align_attached(&mut self, bodies: &mut Bodies, root: u32) {
        let (lead, velocity) = (bodies.hot[root], self.velocity(bodies, root));
        bodies.each_attached(root, |bodies, slot| {
            self.note(bodies, slot);
            let (arm, hot) = (bodies.frame(slot).arm, &mut bodies.hot[slot]);
            let shared = Flags::THIS_STEP.when(hot.kind() == lead.kind() && !hot.is(Flags::SENSOR));
            (hot.at, hot.velocity, hot.flags) =
                (lead.at + arm, lead.velocity, (hot.flags - shared) | lead.flags & shared);
            if hot.is(Flags::SHIFTED) {
                self.velocities[slot as usize] = velocity;
            }
        });
    }

    /// Follows a body past the sensors, from the start of its leg until `now`.
    #[inline(never)]
    pub fn sense_leg(&self, bodies: &Bodies, sensors: &mut SensorOverlaps, slot: u32, now: f64) {
        self.leg(bodies, slot, now).inspect(|leg| sensors.follow(bodies, leg));
    }

    /// The same as a noted body's leg ends. A sensor that is attached has legs too, so what passes it is followed as well.
    pub fn end_leg(&mut self, bodies: &Bodies, sensors: &mut SensorOverlaps, slot: u32, now: f64) {
        if let Some(leg) = (!sensors.is_idle(bodies)).then(|| self.leg(bodies, slot, now)).flatten() {
            sensors.follow(bodies, &leg);
            if leg.body.is_sensor() && leg.body.hot.is(Flags::ATTACHED) {
                sensors.sweep(bodies, &leg);
            }
            self.leg_starts[slot as usize] = now;
        }
    }

    /// A body's leg until `now`, if that has a length.
    #[inline]
    fn leg<'a>(&'a self, bodies: &'a Bodies, slot: u32, now: f64) -> Option<Leg<'a>> {
        let start = self.leg_starts[slot as usize];
        let body = bodies.body_at(slot, start);
        let leg = Leg { body, velocity: body.hot.velocity, start, end: now, starts: Some(&self.leg_starts) };
        (now > start && !body.hot.is(Flags::GONE)).then_some(leg)
    }

    /// Readies a noted body's slot for the next step.
    #[inline(always)]
    pub fn forget_legs(&mut self, slot: u32) {
        if let Some(start) = self.leg_starts.get_mut(slot as usize) {
            *start = 0.0;
        }
    }

    #[inline(always)]
    pub fn drain_broken(&mut self, mut remove: impl FnMut(u32)) {
        self.broken.drain(..).for_each(|(slot, _)| remove(slot));
    }
}
