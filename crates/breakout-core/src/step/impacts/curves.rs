//! Times of impact with what is not straight: a solid that turns, and the end of a rope.

use glam::DVec2;

use crate::body::{Key, flag};
use crate::geometry::{Impact, Meeting};
use crate::math::tuning::ROUNDING;
use crate::math::{max, max_norm};
use crate::step::tick::Tick;
use crate::store::Collider;

/// How soon a dynamic `body`, placed where it is now, meets a solid that turns. With no normal, it is when to look again.
#[inline(never)]
pub(super) fn time_of_strike(
    tick: &Tick<'_>,
    body: Collider<'_>,
    solid: Collider<'_>,
    horizon: f64,
) -> Option<Impact> {
    if tick.is_passing(body.key, solid.key) {
        return None;
    }
    let (store, velocity) = (&*tick.store, body.hot.velocity - solid.hot.velocity);
    let (impact, gap) = match store.swing(solid.key.slot).sweep(
        &body.shape,
        velocity,
        &solid.at_time(tick.now).shape,
        tick.now,
        tick.remaining(),
    ) {
        Meeting::Hit(impact) if impact.time > horizon => return None,
        Meeting::Hit(impact) if impact.normal == DVec2::ZERO => return Some(impact),
        Meeting::Hit(impact) => (impact, 0.0),
        Meeting::Inside(inside) => {
            let surface =
                store.surface_velocity(&body, &store.placed(solid, tick.now), inside.normal, tick.now);
            let closing = (surface - body.hot.velocity).dot(inside.normal);
            if closing <= ROUNDING * (max_norm(surface) + max_norm(body.hot.velocity)) {
                return None;
            }
            (inside.into(), inside.gap / body.shape.tolerance(&solid.shape))
        }
        Meeting::Miss | Meeting::Graze { .. } => return None,
    };
    store.lets_block(&body, &solid, &impact, gap).then_some(impact)
}

/// How soon a body's rope goes taut. One between two constrained bodies is the solver's.
#[inline(never)]
pub(super) fn time_taut(tick: &Tick<'_>, slot: u32) -> Option<(Key, Impact)> {
    let (span, hot) = (tick.store.span(slot, tick.now)?, &tick.store.hot[slot as usize]);
    let is_solvers =
        span.key.slot != slot && hot.flags & tick.store.hot_of(span.key).flags & flag::CONSTRAINED != 0;
    if !hot.is_free() || is_solvers || tick.is_passing(Key::body(slot), span.key) {
        return None;
    }
    let (from, velocity) = (-span.to_anchor, hot.velocity - span.anchor_velocity);
    // One that is too long already only gets no longer.
    let reach = max(span.length, from.length());
    let most = max(span.length + 0.25 * span.tolerance, reach + 1e-3 * span.tolerance);
    if (from + velocity * tick.remaining()).length() <= most {
        return None;
    }
    let (square, outward) = (velocity.length_squared(), from.dot(velocity));
    let time = (libm::sqrt(max(outward * outward + square * (reach * reach - from.length_squared()), 0.0))
        - outward)
        / square;
    let normal = -(from + velocity * time).try_normalize().unwrap_or(velocity.normalize());
    Some((span.key, Impact::new(max(time, 0.0), normal, false)))
}
