//! Characters that stand on one that moves go with it, in that same move.

use glam::DVec2;

use super::mover::{Mover, Notes};
use super::nearby::Nearby;
use super::order::{Cause, Order, Plan};
use super::probe::{Probe, Scene};
use super::sight::Sight;
use crate::bodies::{Among, Bodies, Collider};
use crate::body::{Flags, Key};
use crate::character_table::{CharacterSettings, CharacterState, MoveLog, Rider};
use crate::geometry::Pair;
use crate::math::tuning::{MOVE_BODIES, MOVE_EPSILON};

/// Plans a move and its riders', and returns the motion to go on with. If a rider is held back where its carrier would go
/// into it, none is carried, and they are in the way like any other character.
#[inline(never)]
pub(super) fn plan(scene: Scene<'_>, log: &mut MoveLog, order: &Order<'_>, plan: &mut Plan) -> DVec2 {
    let (bodies, states) = (scene.bodies, &scene.characters.states);
    // A dynamic body is shoved as a top-down character would be.
    let plain = states.get(order.slot).is_none().then(|| CharacterState::new(CharacterSettings::default()));
    let Some(state) = states.get(order.slot).or(plain.as_ref()) else { return DVec2::ZERO };
    let (body, mut nearby) = (bodies.body(order.slot), Nearby::nothing());
    let own = if let Cause::Walk { own, .. } = order.cause { own } else { DVec2::ZERO };
    let sees = |other: &Collider<'_>| order.sight.admits(bodies, scene.characters, other);
    nearby.look(bodies, &body, sees, own, order.was_on_floor.then_some(&state.settings));
    let probe = &Probe::new(scene, body, &nearby, order, state);
    if !probe.nearby.is_all_fixed() && probe.body.hot.is(Flags::CHARACTER) {
        list(probe, log);
    }
    if log.riders.len() > 1 {
        let motion =
            plan_one(Probe::new(scene, probe.body, probe.nearby, probe.order, probe.state), log, plan);
        log.riders[0].path = plan.at - probe.body.shape.at;
        if plan.need.is_some() || carry(probe, log) {
            return motion;
        }
        *plan = Plan::ending_at(probe.body.shape.at);
    }
    log.clear();
    plan_one(Probe::new(scene, probe.body, probe.nearby, probe.order, probe.state), log, plan)
}

fn plan_one<'a>(mut probe: Probe<'a>, log: &'a mut MoveLog, plan: &mut Plan) -> DVec2 {
    let MoveLog { legs, contacts, riders, waiting, unyielding, .. } = log;
    probe.company = riders;
    Mover::run(probe, Notes { legs, contacts, waiting, unyielding }, plan)
}

/// Lists the mover, and then each rider after its carrier.
fn list(probe: &Probe<'_>, log: &mut MoveLog) {
    let (bodies, riders, slot) = (probe.bodies, &mut log.riders, probe.order.slot);
    riders.push(Rider { slot, carrier: slot, path: DVec2::ZERO, ridden_step: None });
    let mut next = 0;
    while let Some(&Rider { slot: carrier, .. }) = riders.get(next).filter(|_| riders.len() <= MOVE_BODIES) {
        let (body, found) = (bodies.body(carrier), riders.len());
        let slack = 2.0 * MOVE_EPSILON * body.shape.tolerance(&body.shape);
        bodies.near(
            &body.shape.bounds().grown(slack as f32),
            Among::solids(body.hot.mask).only_kinematic(),
            |other| {
                let Some(state) = probe.scene.characters.states.get(other.key.slot) else { return };
                if state.floor == Some(Key::body(carrier))
                    && state.settings.carriers() & body.hot.layer != 0
                    && other.key.slot != slot
                    && !log.unyielding.contains(&other.key.slot)
                    && body.meets(&other)
                    && Pair::new(&other.shape, &body.shape).separation().gap.abs() <= slack
                {
                    riders.push(Rider {
                        slot: other.key.slot,
                        carrier,
                        path: DVec2::ZERO,
                        ridden_step: None,
                    });
                }
            },
        );
        riders[found..].sort_unstable_by_key(|rider| rider.slot);
        next += 1;
    }
}

/// Plans each rider's move, and says whether all stay clear of each other.
fn carry(probe: &Probe<'_>, log: &mut MoveLog) -> bool {
    let (bodies, nearby) = (probe.bodies, Nearby::nothing());
    for index in 1..log.riders.len() {
        let Rider { slot, carrier, .. } = log.riders[index];
        let path =
            log.riders.iter().find(|rider| rider.slot == carrier).map_or(DVec2::ZERO, |carrier| carrier.path);
        let Some(state) = probe.scene.characters.states.get(slot).filter(|_| path != DVec2::ZERO) else {
            continue;
        };
        let (cause, sight, body) =
            (Cause::Carry(path), Sight::recalled(probe.scene.characters, slot), bodies.body(slot));
        let rides = probe.order.rides && state.ridden_step != Some(probe.order.step);
        let order = Order { slot, cause, sight, rides, may_ask: false, ..*probe.order };
        let mut plan = Plan::ending_at(body.shape.at);
        plan_one(Probe::new(probe.scene, body, &nearby, &order, state), log, &mut plan);
        if plan.movement.crushed_by.is_some() {
            return false;
        }
        log.riders[index] =
            Rider { slot, carrier, path: plan.at - body.shape.at, ridden_step: rides.then_some(order.step) };
    }
    let riders = &log.riders;
    riders
        .iter()
        .enumerate()
        .all(|(index, one)| riders[..index].iter().all(|other| !collide(bodies, one, other)))
}

fn collide(bodies: &Bodies, one: &Rider, other: &Rider) -> bool {
    let (body, obstacle, path) = (bodies.body(one.slot), bodies.body(other.slot), one.path - other.path);
    let impact = bodies.impact(&body, &obstacle, path, 1.0).filter(|_| body.meets(&obstacle));
    impact.is_some_and(|impact| {
        -path.dot(impact.normal) * (1.0 - impact.time) > 0.25 * body.shape.tolerance(&obstacle.shape)
    })
}
