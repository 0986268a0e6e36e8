//! A character's turn needs room. The step has made it, and here what had none is taken back.

use glam::Vec2;

use super::order::Order;
use crate::bodies::{Among, Bodies, Collider};
use crate::body::Flags;
use crate::math::tuning::{TURN_HALVINGS, TURN_WEDGE_GAIN};
use crate::math::{max, wrapped};
use crate::world::World;

/// Halves the last step's turn of each of its solids, until the character can be eased clear by what that turn explains.
#[inline(never)]
pub(super) fn stop_short(world: &mut World, order: &Order<'_>) {
    for halving in 1..=TURN_HALVINGS {
        if has_room(&world.bodies, order) {
            return;
        }
        let mut member = Some(order.slot);
        while let Some(slot) = member {
            let frame = *world.bodies.frame(slot);
            if frame.turned != 0.0 {
                let kept = if halving < TURN_HALVINGS { 0.5 * frame.turned } else { 0.0 };
                world.turn(slot, wrapped(frame.turning.angle - frame.turned + kept));
                world.bodies.frame_mut(slot).turned = kept;
            }
            member = world.bodies.next_of_kin(slot);
        }
    }
}

fn has_room(bodies: &Bodies, order: &Order<'_>) -> bool {
    let turn = bodies.family(order.slot).map(|slot| bodies.frame(slot).turned.abs()).fold(0.0, max);
    // What moves has yet to push it, and what is dynamic has been struck in the step.
    let stands = |other: &Collider<'_>| {
        order.filter.admits(bodies, other)
            && (other.hot.is(Flags::FIXED)
                || bodies.is_character(other.key.slot)
                || (other.hot.moved == Vec2::ZERO && !other.hot.is(Flags::TURNING)))
    };
    let (body, firm, mut is_stuck) = (bodies.body(order.slot), Flags::FIXED | Flags::KINEMATIC, false);
    for part in bodies.solids_of(body).filter(|_| turn > 0.0) {
        bodies.near(&part.shape.bounds(), Among::solids(part.hot.mask).only_firm(), |other| {
            is_stuck |= stands(&other) && part.stuck_in(&other).is_some();
        });
    }
    let most = || TURN_WEDGE_GAIN * turn * bodies.reach(order.slot);
    !is_stuck || bodies.way_out(body, [firm, Flags::FIXED], &stands).is_some_and(|way| way.length() <= most())
}
