//! The fast path for the commonest impact: two bodies that bounce, with nothing else going on.

use glam::DVec2;

use super::ledger::Ledger;
use super::queue::{Queue, Toi};
use super::response::rebound;
use super::toi::has_other_impact;
use crate::body::{Hot, Key, flag, outline};
use crate::event::Hit;
use crate::hook::Response;
use crate::math::limits::MAX_SPEED;
use crate::math::tuning::LONE_IMPACTS;
use crate::math::{max, max_norm};
use crate::step::tick::Tick;
use crate::store::{Among, Bond, Collider};

/// What makes a bounce more than a change of two velocities.
const RIGGED: u32 = flag::FAMILY | flag::ROLLS | flag::BELT | flag::ROPED | flag::PICKY;

/// Bounces a pair without looking for other contacts, if none can matter, and says whether it did.
///
/// Anything else that they touch is not approaching. If the bounce makes it so, that is predicted next.
#[inline(always)]
pub(super) fn bounce(tick: &mut Tick<'_>, ledger: &mut Ledger, queue: &Queue, toi: &Toi) -> bool {
    let Toi { slot, other, impact, .. } = *toi;
    let store = &*tick.store;
    let (a, b) = (&store.hot[slot as usize], store.hot_of(other));
    let (cold_a, cold_b) = (&store.cold[slot as usize], store.cold_of(other));
    let (is_pair, restitution) = (b.is(flag::DYNAMIC), max(cold_a.restitution, cold_b.restitution));
    // A body that is accelerated or still may be holding up others, or be held up.
    let flies_free = |slot: u32, hot: &Hot| {
        hot.flags & (flag::DYNAMIC | flag::HELD | flag::CONSTRAINED | RIGGED) == flag::DYNAMIC
            && hot.velocity != DVec2::ZERO
            && store.acceleration(slot) == DVec2::ZERO
            && ledger.impacts(slot) < LONE_IMPACTS
    };
    let is_simple = flies_free(slot, a)
        && if is_pair {
            flies_free(other.slot, b)
        } else {
            b.flags & (flag::FIXED | flag::GROUND) == flag::FIXED && !store.traits(other).is(flag::PICKY)
        };
    if !is_simple
        || store.is_passing(slot, other)
        || restitution == 0.0
        || has_company(tick, queue, toi, is_pair)
    {
        return false;
    }
    let (is_breakable, is_driven) =
        (cold_a.hits | cold_b.hits != 0, (a.flags | b.flags) & flag::STEERED != 0);
    if is_driven && ledger.is_repeat(tick, [Key::body(slot), other]) {
        return false;
    }
    let (relative, friction) = (b.velocity - a.velocity, max(cold_a.friction, cold_b.friction));
    if friction > 0.0 && store.belt(other) != 0.0 {
        return false;
    }
    let change = rebound(relative, impact.normal, restitution.into(), friction.into(), None);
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
        time: tick.now as f32,
        a: store.party(Key::body(slot)),
        b: store.party(other),
        point: point_of_impact(tick, toi).as_vec2(),
        normal: impact.normal.as_vec2(),
        speed: relative.dot(impact.normal) as f32,
        impulse: (change.dot(impact.normal) * share * f64::from(cold_a.mass)) as f32,
    };
    let keys = [Key::body(slot), other];
    if tick.hook.is_some() {
        let response = tick.ask(keys, impact.normal, [a.velocity, b.velocity]);
        if response != Response::BOUNCE {
            ledger.answer = Some((keys, response));
            return false;
        }
    }
    tick.report_hit(hit, keys);
    ledger.count_impact(slot);
    tick.turn(slot, velocities[0]);
    if is_pair {
        ledger.count_impact(other.slot);
        tick.turn(other.slot, velocities[1]);
    }
    if is_driven {
        ledger.add(tick, keys, impact.normal, Bond::Driven, None);
    }
    if is_breakable {
        tick.wear(keys);
    }
    true
}

/// Whether either body meets something else in the same instant. If nothing at all happens then, neither can.
#[inline(always)]
fn has_company(
    tick: &Tick<'_>,
    queue: &Queue,
    &Toi { slot, other, impact, alone_for, .. }: &Toi,
    is_pair: bool,
) -> bool {
    let instant = f64::from(alone_for);
    if instant < 0.0 || queue.next_time() > impact.time + instant {
        return instant < 0.0;
    }
    // The first body's own prediction has seen all that is firm.
    let [mine, theirs] = [slot, other.slot].map(|slot| Among::solids(tick.store.hot[slot as usize].mask));
    rounds_as_in_replays(tick, queue, slot, other)
        || (tick.store.may_have(mine.only_dynamic())
            && has_other_impact(tick, slot, mine.only_dynamic(), other, instant))
        || (is_pair && has_other_impact(tick, other.slot, theirs, Key::body(slot), instant))
}

/// Whether a ball that ignores its own layer, as Breakout's do, shares its brick or wall with the next impact.
///
/// Such a bounce takes the general path, which rounds a corner's normal differently. Replays of version 1 hold the result.
#[cold]
fn rounds_as_in_replays(tick: &Tick<'_>, queue: &Queue, slot: u32, other: Key) -> bool {
    let (ball, brick) = (&tick.store.hot[slot as usize], &tick.store.hot[other.slot as usize]);
    let is_shared = |next: &Toi| next.slot == slot || next.other.slot == other.slot;
    ball.layer & ball.mask == 0 && brick.is(flag::FIXED) && queue.peek().is_some_and(is_shared)
}

#[inline(always)]
fn point_of_impact(tick: &Tick<'_>, Toi { slot, other, impact, .. }: &Toi) -> DVec2 {
    let hot = &tick.store.hot[*slot as usize];
    if hot.outline == outline::CIRCLE {
        return Collider::circle(*slot, hot).at_time(tick.now).shape.rim_against(impact.normal, 0.0);
    }
    let (a, b) = (tick.store.body_at(*slot, tick.now), tick.store.collider(*other).at_time(tick.now));
    a.shape.contact_point(&b.shape, impact.normal, 0.0)
}
