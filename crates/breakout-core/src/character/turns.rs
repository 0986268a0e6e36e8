//! A character's turn needs room. The step has made it, and here it is made again, a little at a time, as far as there is any.

use glam::{DVec2, Vec2};

use super::sight::Sight;
use crate::bodies::Collider;
use crate::body::{Flags, Key};
use crate::character_table::Turn;
use crate::math::tuning::{TURN_HALVINGS, TURN_INCREMENT, TURN_WEDGE_GAIN};
use crate::math::wrapped;
use crate::world::World;

/// Cuts the last step's turn short where it had no room, and reports that. It returns the way that eases the character clear.
#[inline(never)]
pub(super) fn sweep(world: &mut World, slot: u32, sight: &Sight<'_>) -> DVec2 {
    let World { bodies, moves, .. } = &mut *world;
    let turns_a_solid = |&top: &u32| {
        bodies.frame(top).turned != 0.0 && bodies.branch(top).any(|it| !bodies.hot[it].is(Flags::SENSOR))
    };
    let turn_of =
        |slot: u32| Turn { slot, end: bodies.frame(slot).turning.angle, by: bodies.frame(slot).turned };
    moves.0.turns.clear();
    moves.0.turns.extend(bodies.family(slot).filter(turns_a_solid).map(turn_of));
    let whole: f64 = moves.0.turns.iter().map(|turn| turn.by.abs()).sum();
    let (count, mut eased) = (libm::ceil(whole / TURN_INCREMENT), DVec2::ZERO);
    for done in (0..count as u32).map(f64::from) {
        let mut goes_on_by = |part: f64| {
            turn_by_share(world, slot, (done + part) / count);
            let most = TURN_WEDGE_GAIN * (whole * part / count) * world.bodies.reach(slot);
            let way = way_out(world, slot, eased, sight).filter(|way| way.length() <= most);
            way.inspect(|way| eased += *way).is_some()
        };
        if goes_on_by(1.0) {
            continue;
        }
        if !(1..TURN_HALVINGS).any(|halvings| goes_on_by(1.0 / f64::from(1u32 << halvings))) {
            turn_by_share(world, slot, done / count);
        }
        let stopped = world.moves.0.turns.iter().map(|turn| world.bodies.party(Key::body(turn.slot)));
        world.characters.hits.stopped_turns.extend(stopped);
        break;
    }
    eased
}

fn turn_by_share(world: &mut World, root: u32, share: f64) {
    if world.moves.0.turns.iter().all(|turn| world.bodies.frame(turn.slot).turned == turn.by * share) {
        return;
    }
    for index in 0..world.moves.0.turns.len() {
        let Turn { slot, end, by } = world.moves.0.turns[index];
        // The game may have asked for the next turn already.
        let target = world.bodies.frame_mut(slot).target.take();
        world.turn(slot, if share == 1.0 { end } else { wrapped(end - by * (1.0 - share)) });
        let frame = world.bodies.frame_mut(slot);
        (frame.turned, frame.target) = (by * share, target);
    }
    world.bodies.derive(root);
    world.bodies.update_proxy(root);
    world.carry_family(root);
}

/// The way out of what stands still, once it has been `eased` so far.
fn way_out(world: &World, slot: u32, eased: DVec2, sight: &Sight<'_>) -> Option<DVec2> {
    let World { bodies, characters, .. } = world;
    // What moves has yet to push it, and what is dynamic has been struck in the step.
    let stands = |other: &Collider<'_>| {
        sight.admits(bodies, characters, other)
            && (other.hot.is(Flags::FIXED)
                || bodies.is_character(other.key.slot)
                || (other.hot.moved == Vec2::ZERO && !other.hot.is(Flags::TURNING)))
    };
    bodies.way_out(bodies.body(slot).moved(eased), [Flags::FIXED | Flags::KINEMATIC, Flags::FIXED], &stands)
}
