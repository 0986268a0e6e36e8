//! The end of a step: sensors are told, bodies take their new places, and the still ones go to sleep.

use glam::{DVec2, Vec2};

use super::paths::Paths;
use crate::bodies::Bodies;
use crate::body::{Flags, Key};
use crate::contact::Contacts;
use crate::math::limits::MAX_COORDINATE;
use crate::math::tuning::{PARALLEL, PREFETCH_DISTANCE};
use crate::math::{max, max_norm, min, wrapped};
use crate::memory::prefetch;
use crate::sensor::SensorOverlaps;

#[inline]
pub(super) fn run(
    bodies: &mut Bodies,
    contacts: &mut Contacts,
    sensors: &mut SensorOverlaps,
    paths: &mut Paths,
) {
    bodies.tidy_awake();
    if !sensors.is_idle(bodies) {
        sense_last_legs(bodies, sensors, paths);
    }
    sensors.watched.clear();
    if bodies.has_rules() {
        stop_slow_bodies(bodies, paths);
    }
    let has_new_rest = advance(bodies, paths);
    if !(paths.starts.is_empty() && paths.arrivals.is_empty()) {
        close_paths(bodies, paths);
    }
    if bodies.has_frames() {
        carry_attached(bodies);
    }
    if has_new_rest {
        bodies.drop_from_awake(|hot| hot.is(Flags::RESTING));
        contacts.put_to_sleep(bodies);
    }
}

/// Follows every body that is awake, and every resting one that a sensor has passed.
fn sense_last_legs(bodies: &Bodies, sensors: &mut SensorOverlaps, paths: &Paths) {
    for &slot in bodies.awake() {
        let hot = &bodies.hot[slot];
        if hot.is(Flags::SENSOR | Flags::MAP) {
            sensors.watch(bodies, &bodies.path_bounds(slot, 0.0, paths.dt), hot.mask);
        }
        paths.sense_leg(bodies, sensors, slot, paths.dt);
    }
    sensors.watched.sort_unstable();
    sensors.watched.dedup();
    while let Some(slot) = sensors.watched.pop() {
        if bodies.hot.get(slot as usize).is_some_and(|hot| hot.is(Flags::RESTING)) {
            paths.sense_leg(bodies, sensors, slot, paths.dt);
        }
    }
}

/// Has the bodies that are under their stop speeds end the step with none.
#[inline(never)]
fn stop_slow_bodies(bodies: &mut Bodies, paths: &mut Paths) {
    for index in 0..bodies.awake().len() {
        let slot = bodies.awake()[index];
        let hot = &bodies.hot[slot];
        if !hot.is_only(Flags::DYNAMIC | Flags::RULED, Flags::STEERED | Flags::ATTACHED) {
            continue;
        }
        let ([velocity, _], acceleration) = (paths.twists(bodies, slot), bodies.acceleration(slot));
        let least = f64::from(bodies.rules(Key::body(slot)).stop_speed);
        let is_driven =
            velocity.linear.dot(acceleration) > PARALLEL * max_norm(velocity.linear) * max_norm(acceleration);
        let coasts = acceleration == DVec2::ZERO || (hot.is(Flags::SUPPORTED) && !is_driven);
        if coasts && velocity.linear.length() < least && velocity.spin.abs() * bodies.reach(slot) < least {
            if velocity.spin != 0.0 {
                bodies.frame_mut(slot).turning.spin = 0.0;
            }
            paths.set_velocity(bodies, slot, DVec2::ZERO);
        }
    }
}

/// Moves the bodies to the ends of their last legs, and says whether any came to rest.
#[inline]
fn advance(bodies: &mut Bodies, paths: &Paths) -> bool {
    let (limit, mut has_new_rest) = (f64::from(MAX_COORDINATE), false);
    for index in 0..bodies.awake().len() {
        let slot = bodies.awake()[index];
        let (hot, velocity) = (&bodies.hot[slot], paths.velocity(bodies, slot));
        let mut rests = velocity == DVec2::ZERO
            && hot.velocity == DVec2::ZERO
            && !hot.is(Flags::RESTLESS | Flags::UNSETTLED)
            && (hot.is(Flags::SUPPORTED) || bodies.acceleration(slot) == DVec2::ZERO);
        let mut path = hot.velocity * paths.dt;
        if hot.is(Flags::TURNING | Flags::FORCED) {
            // A force that is not applied again may have held it still.
            rests &= !bodies.clear_load(slot);
            if bodies.hot[slot].is(Flags::TURNING) {
                path += end_turn(bodies, slot, paths.dt);
                rests &= bodies.frame(slot).turned == 0.0 && bodies.frame(slot).turning.spin == 0.0;
            }
        }
        let hot = &mut bodies.hot[slot];
        hot.at += path;
        if max_norm(hot.at) > limit {
            hot.at = hot.at.map(|coordinate| min(max(coordinate, -limit), limit));
        }
        (hot.velocity, hot.moved) = (velocity, path.as_vec2());
        hot.flags = (hot.flags - Flags::THIS_STEP) | Flags::RESTING.when(rests);
        has_new_rest |= rests;
        if hot.is(Flags::MAP) {
            bodies.move_corner(slot);
        }
    }
    has_new_rest
}

/// Gives a body its new angle, and returns how far that swings its position.
#[inline(never)]
fn end_turn(bodies: &mut Bodies, slot: u32, dt: f64) -> DVec2 {
    let frame = bodies.frame_mut(slot);
    let (turn, center_arm) = (core::mem::take(&mut frame.rate) * dt, frame.center_arm());
    frame.turned = f64::from((frame.turned + turn) as f32);
    if frame.turned != 0.0 || turn != 0.0 {
        frame.turning.angle = wrapped(frame.turning.angle + turn);
    }
    frame.turning.angle = frame.target.take().map_or(frame.turning.angle, f64::from);
    bodies.derive(slot);
    center_arm - bodies.frame(slot).center_arm()
}

fn close_paths(bodies: &mut Bodies, paths: &mut Paths) {
    for index in 0..paths.starts.len() {
        if let Some(&(soon, _)) = paths.starts.get(index + PREFETCH_DISTANCE) {
            prefetch(&bodies.hot[soon]);
        }
        let (slot, start) = paths.starts[index];
        let hot = &mut bodies.hot[slot];
        hot.moved =
            if hot.is_only(Flags::LISTED, Flags::RESTING) { (hot.at - start).as_vec2() } else { Vec2::ZERO };
        hot.flags -= Flags::NOTED;
        paths.forget_legs(slot);
    }
    for (slot, target) in paths.arrivals.drain(..) {
        (bodies.hot[slot].at, bodies.hot[slot].velocity) = (target, DVec2::ZERO);
        if bodies.hot[slot].is(Flags::MAP) {
            bodies.move_corner(slot);
        }
    }
    if bodies.keeps_trails() {
        for &(slot, _) in &paths.starts {
            if bodies.hot[slot].is(Flags::MOVER) {
                bodies.update_proxy(slot);
            }
        }
    }
    paths.starts.clear();
}

/// Attached bodies take the places and the state that their roots have ended with.
#[inline(never)]
fn carry_attached(bodies: &mut Bodies) {
    for index in 0..bodies.awake().len() {
        let root = bodies.awake()[index];
        if !bodies.hot[root].is(Flags::ROOT) {
            continue;
        }
        if bodies.family(root).skip(1).any(|slot| bodies.frame(slot).turned != 0.0) {
            bodies.weigh(root);
        }
        let lead = bodies.hot[root];
        bodies.each_attached(root, |bodies, slot| {
            bodies.follow_parent(slot);
            let hot = &mut bodies.hot[slot];
            hot.velocity = lead.velocity;
            hot.flags.set(Flags::RESTING, lead.is(Flags::RESTING));
            hot.moved = if lead.is(Flags::RESTING) { Vec2::ZERO } else { hot.moved };
            bodies.update_proxy(slot);
        });
    }
}
