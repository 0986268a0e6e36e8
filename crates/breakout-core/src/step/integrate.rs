//! The start of a step: forces, drag, top speeds and targets become velocities and rates of turning.

use alloc::vec::Vec;
use core::f64::consts::PI;
use core::mem;

use glam::{DVec2, Vec2};

use super::paths::Paths;
use super::report::Report;
use crate::bodies::Bodies;
use crate::body::Flags;
use crate::event::Event;
use crate::math::tuning::{PARALLEL, STANDSTILL};
use crate::math::{max, max_norm, min, slowed_to, wrapped};

/// It says whether any body is unsettled.
#[inline]
pub(super) fn run(
    bodies: &mut Bodies,
    paths: &mut Paths,
    newcomers: &mut Vec<u32>,
    report: &mut Report<'_>,
) -> bool {
    if bodies.has_frames() {
        start_turns(bodies, newcomers, report, paths.dt);
    }
    let has_gravity = bodies.gravity != Vec2::ZERO;
    if !(mem::take(bodies.may_have_demands()) || has_gravity) {
        return false;
    }
    let mut demands = Flags::empty();
    for index in 0..bodies.awake().len() {
        let slot = bodies.awake()[index];
        let hot = &bodies.hot[slot];
        demands |= hot.flags;
        if let Some(target) = bodies.target(slot) {
            head_for(bodies, paths, report, slot, target.as_dvec2());
        } else if (has_gravity || hot.is(Flags::FORCED)) && !hot.is(Flags::ATTACHED) {
            let velocity = report.limit_speed(bodies, slot, accelerated(bodies, slot, paths.dt));
            let hot = &mut bodies.hot[slot];
            if hot.velocity != DVec2::ZERO {
                // A body at the top of its climb is still for one step, so rest takes two.
                hot.flags |= Flags::RESTLESS;
            } else if hot.is_free() && velocity != DVec2::ZERO {
                newcomers.push(slot);
            }
            hot.velocity = velocity;
        }
    }
    *bodies.may_have_demands() |= demands.intersects(Flags::DEMANDS);
    demands.contains(Flags::UNSETTLED)
}

/// A body's velocity after a step's acceleration, drag and top speed.
#[inline]
pub(super) fn accelerated(bodies: &Bodies, slot: u32, dt: f64) -> DVec2 {
    let cold = &bodies.cold[slot];
    let mut velocity = bodies.hot[slot].velocity + bodies.acceleration(slot) * dt;
    if cold.drag > 0.0 {
        velocity /= 1.0 + f64::from(cold.drag) * dt;
        velocity = if max_norm(velocity) < STANDSTILL { DVec2::ZERO } else { velocity };
    }
    slowed_to(velocity, cold.max_speed.into())
}

fn head_for(bodies: &mut Bodies, paths: &mut Paths, report: &mut Report<'_>, slot: u32, target: DVec2) {
    let at = bodies.hot[slot].at;
    let wanted = (target - at) / paths.dt;
    let velocity = report.limit_speed(bodies, slot, slowed_to(wanted, bodies.cold[slot].max_speed.into()));
    paths.arrivals.push((slot, if velocity == wanted { target } else { at + velocity * paths.dt }));
    let hot = &mut bodies.hot[slot];
    hot.velocity = velocity;
    hot.flags = (hot.flags - Flags::TARGETED) | Flags::RESTLESS;
}

#[inline(never)]
fn start_turns(bodies: &mut Bodies, newcomers: &mut Vec<u32>, report: &mut Report<'_>, dt: f64) {
    let mut has_driven = false;
    for index in 0..bodies.awake().len() {
        let slot = bodies.awake()[index];
        if bodies.inverse_inertia(slot) > 0.0 {
            tumble(bodies, report, slot, dt);
        } else if bodies.has_frame(slot) {
            has_driven = true;
            drive(bodies, newcomers, report, slot, dt);
        }
    }
    for index in 0..if has_driven { bodies.awake().len() } else { 0 } {
        bodies.derive(bodies.awake()[index]);
    }
}

#[inline]
fn tumble(bodies: &mut Bodies, report: &mut Report<'_>, slot: u32, dt: f64) {
    let (frame, torque) = (bodies.frame(slot), bodies.load(slot).map_or(0.0, |load| load.torque));
    let drag = f64::from(bodies.cold[slot].drag) + f64::from(frame.turning.angular_drag);
    let spin = (frame.turning.spin + torque * frame.inverse_inertia * dt) / (1.0 + drag * dt);
    let spin = if spin.abs() < STANDSTILL { 0.0 } else { report.limit_spin(bodies, slot, spin) };
    let frame = bodies.frame_mut(slot);
    (frame.turning.spin, frame.rate, frame.turned) = (spin, spin, 0.0);
    bodies.hot[slot].flags |= Flags::RESTLESS.when(spin != 0.0);
}

/// Starts the turn that the game has asked for.
fn drive(bodies: &mut Bodies, newcomers: &mut Vec<u32>, report: &mut Report<'_>, slot: u32, dt: f64) {
    let frame = bodies.frame_mut(slot);
    let wanted = frame
        .target
        .map_or(frame.turning.spin * dt, |target| wrapped(f64::from(target) - frame.turning.angle));
    frame.rate = min(max(wanted, -PI), PI) / dt;
    if wanted == 0.0 {
        frame.turning.angle = frame.target.take().map_or(frame.turning.angle, f64::from);
    }
    let (has_turned, is_asked) =
        (mem::take(&mut frame.turned) != 0.0, wanted != 0.0 || frame.turning.spin != 0.0);
    // Half a turn, as the nearest `f32` has it, is allowed.
    if wanted.abs() > PI * (1.0 + PARALLEL) {
        report.notice(bodies, slot, Event::Limited);
    }
    let root = bodies.root(slot);
    bodies.hot[root].flags |= Flags::RESTLESS.when(is_asked);
    // A turn may have left it dipped into a wall.
    if (is_asked || has_turned) && bodies.hot[slot].is_free() {
        newcomers.push(root);
    }
}
