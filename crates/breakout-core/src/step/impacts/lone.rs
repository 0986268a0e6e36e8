//! The fast path for the commonest impact: two bodies that bounce, with nothing else going on.

use glam::DVec2;

use super::flight::Flight;
use super::queue::{Queue, Toi};
use super::response::rebound;
use super::toi::has_other_impact;
use crate::bodies::{Among, Collider};
use crate::body::{Flags, Hot, Key, outline};
use crate::contact::State;
use crate::event::Hit;
use crate::hook::Response;
use crate::math::limits::MAX_SPEED;
use crate::math::tuning::LONE_IMPACTS;
use crate::math::{max, max_norm};

/// What makes a bounce more than a change of two velocities.
const COMPLEX: Flags =
    Flags::FAMILY.union(Flags::TURNING).union(Flags::BELT).union(Flags::JOINTED).union(Flags::FILTERED);

/// Bounces a pair without looking for other contacts, if none can matter, and says whether it did.
///
/// Anything else that they touch is not approaching. If the bounce makes it so, that is predicted next.
#[inline(always)]
pub(super) fn bounce(flight: &mut Flight<'_, '_>, queue: &Queue, toi: &Toi) -> bool {
    let Toi { slot, other, impact, .. } = *toi;
    let bodies = &*flight.bodies;
    let (a, b) = (&bodies.hot[slot], bodies.hot_of(other));
    let (cold_a, cold_b) = (&bodies.cold[slot], bodies.cold_of(other));
    let (is_pair, restitution) = (b.is(Flags::DYNAMIC), max(cold_a.restitution, cold_b.restitution));
    // A body that is accelerated or still may be holding up others, or be held up.
    let flies_free = |slot: u32, hot: &Hot| {
        hot.is_only(Flags::DYNAMIC, Flags::HELD | Flags::CROWDED | Flags::SHIFTED | COMPLEX)
            && hot.velocity != DVec2::ZERO
            && bodies.acceleration(slot) == DVec2::ZERO
            && flight.ledger.impacts(slot) < LONE_IMPACTS
    };
    let is_simple = flies_free(slot, a)
        && if is_pair {
            flies_free(other.slot, b)
        } else {
            b.flags & (Flags::FIXED | Flags::GROUND) == Flags::FIXED
                && !bodies.traits(other).is(Flags::FILTERED)
        };
    if !is_simple
        || flight.passes.has(slot, other)
        || restitution == 0.0
        || has_company(flight, queue, toi, is_pair)
    {
        return false;
    }
    let (is_breakable, is_steered) =
        (cold_a.hits | cold_b.hits != 0, (a.flags | b.flags).contains(Flags::STEERED));
    if is_steered && flight.ledger.is_repeat(bodies, [Key::body(slot), other]) {
        return false;
    }
    let (relative, friction) = (b.velocity - a.velocity, max(cold_a.friction, cold_b.friction));
    if friction > 0.0 && bodies.belt(other) != 0.0 {
        return false;
    }
    let change = rebound(relative, impact.normal, restitution.into(), friction.into(), 0.0);
    let share = if is_pair {
        f64::from(cold_b.mass) / (f64::from(cold_a.mass) + f64::from(cold_b.mass))
    } else {
        1.0
    };
    let velocities = [a.velocity + change * share, b.velocity - change * (1.0 - share)];
    if max(max_norm(velocities[0]), max_norm(velocities[1])) > f64::from(MAX_SPEED) {
        return false;
    }
    let hit = Hit {
        time: flight.now() as f32,
        a: bodies.party(Key::body(slot)),
        b: bodies.party(other),
        point: point_of_impact(flight, toi).as_vec2(),
        normal: impact.normal.as_vec2(),
        speed: relative.dot(impact.normal) as f32,
        impulse: (change.dot(impact.normal) * share * f64::from(cold_a.mass)) as f32,
    };
    let keys = [Key::body(slot), other];
    if flight.report.has_hook() {
        let solids = keys.map(|key| bodies.collider(key).at_time(flight.now()));
        let response = flight.report.ask(
            bodies,
            &solids,
            [point_of_impact(flight, toi), impact.normal],
            [a.velocity, b.velocity],
        );
        if response != Response::BOUNCE {
            flight.ledger.answer = Some((keys, response));
            return false;
        }
    }
    flight.report.hit(flight.bodies, hit, keys);
    flight.ledger.count_impact(slot);
    flight.deflect(slot, velocities[0]);
    if is_pair {
        flight.ledger.count_impact(other.slot);
        flight.deflect(other.slot, velocities[1]);
    }
    if is_steered {
        flight.ledger.add(keys, impact.normal, Some(State::Bounced), None);
    }
    if is_breakable {
        flight.wear(keys);
    }
    true
}

/// Whether either body meets something else in the same instant. If nothing at all happens then, neither can.
#[inline(always)]
fn has_company(
    flight: &Flight<'_, '_>,
    queue: &Queue,
    &Toi { slot, other, impact, alone_for, .. }: &Toi,
    is_pair: bool,
) -> bool {
    let instant = f64::from(alone_for);
    if instant < 0.0 || queue.next_time() > impact.time + instant {
        return instant < 0.0;
    }
    // The first body's own prediction has seen all that is firm.
    let [mine, theirs] = [slot, other.slot].map(|slot| Among::solids(flight.bodies.hot[slot].mask));
    rounds_as_in_replays(flight, queue, slot, other)
        || (flight.bodies.may_have(mine.only_dynamic())
            && has_other_impact(flight, slot, mine.only_dynamic(), other, instant))
        || (is_pair && has_other_impact(flight, other.slot, theirs, Key::body(slot), instant))
}

/// Whether a ball that ignores its own layer, as Breakout's do, shares its brick or wall with the next impact.
///
/// Such a bounce takes the general path, which rounds a corner's normal differently. Replays of version 1 hold the result.
#[cold]
fn rounds_as_in_replays(flight: &Flight<'_, '_>, queue: &Queue, slot: u32, other: Key) -> bool {
    let (ball, brick) = (&flight.bodies.hot[slot], &flight.bodies.hot[other.slot]);
    let is_shared = |next: &Toi| next.slot == slot || next.other.slot == other.slot;
    ball.layer & ball.mask == 0 && brick.is(Flags::FIXED) && queue.peek().is_some_and(is_shared)
}

#[inline(always)]
fn point_of_impact(flight: &Flight<'_, '_>, Toi { slot, other, impact, .. }: &Toi) -> DVec2 {
    let hot = &flight.bodies.hot[*slot];
    if hot.outline == outline::CIRCLE {
        return Collider::circle(*slot, hot).at_time(flight.now()).shape.rim_against(impact.normal, 0.0);
    }
    let (a, b) =
        (flight.bodies.body_at(*slot, flight.now()), flight.bodies.collider(*other).at_time(flight.now()));
    a.shape.contact_point(&b.shape, impact.normal, 0.0)
}
