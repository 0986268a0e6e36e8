//! Times of impact: finds the next impact of one body.

use glam::DVec2;

use super::flight::Flight;
use super::proxies::time_of_limit;
use super::response::is_approach;
use super::walkers;
use crate::bodies::{Among, Collider};
use crate::body::outline::{CIRCLE, RECT};
use crate::body::{Flags, Hot, Key};
use crate::broad_phase::Search;
use crate::geometry::{Impact, Leeway, Moving, Pair, PlacedShape, passes_clear};
use crate::math::tuning::{ALLOWANCE, CALM_SPEED, INSTANT, LEAST_ALLOWANCE, PARALLEL, ROUNDING, TOUCH};
use crate::math::{max, max_norm, min};

/// The earliest of the impacts that a body has been found to have. Times count from now.
#[derive(Debug)]
pub(super) struct Earliest {
    pub key: Key,
    /// Its time is infinite while there is none.
    pub impact: Impact,
    /// How long its instant lasts. It is infinite where sharp corners meet, which is never a simple bounce.
    pub instant: f64,
    pub next_time: f64,
}

impl Default for Earliest {
    #[inline(always)]
    fn default() -> Self {
        Self {
            key: Key::body(0),
            impact: Impact::new(f64::INFINITY, DVec2::ZERO, false),
            instant: f64::INFINITY,
            next_time: f64::INFINITY,
        }
    }
}

impl Earliest {
    /// Notes when `body`, placed where it is now, meets `other`. It says whether it does.
    #[inline(always)]
    fn consider(
        &mut self,
        flight: &Flight<'_, '_>,
        body: &Collider<'_>,
        other: Collider<'_>,
        horizon: f64,
    ) -> bool {
        let Some(impact) = time_of_impact(flight, body, other, horizon) else { return false };
        self.next_time = min(self.next_time, max(self.impact.time, impact.time));
        if (impact.time, other.key) < (self.impact.time, self.key) {
            let closing = (other.hot.velocity - body.hot.velocity).dot(impact.normal);
            let is_sharp = (impact.at_corner() && body.shape.radius + other.shape.radius == 0.0)
                || (body.hot.flags | other.hot.flags).contains(Flags::CURVED);
            let instant = INSTANT * body.shape.tolerance(&other.shape) / closing;
            (self.key, self.impact, self.instant) =
                (other.key, impact, if is_sharp { f64::INFINITY } else { instant });
        }
        true
    }

    /// [Considers](Self::consider) the body or map in a slot. Each pair of rectangles and circles gets code of its own.
    #[inline(never)]
    pub fn consider_slot(&mut self, flight: &Flight<'_, '_>, sweep: &Search, other_slot: u32) -> bool {
        let (slot, horizon) = (sweep.searcher, flight.remaining());
        let (hot, other) = (&flight.bodies.hot[slot], &flight.bodies.hot[other_slot]);
        let my_circle = || Collider::circle(slot, hot).at_time(flight.now());
        let my_rect = || Collider::rect(slot, hot).at_time(flight.now());
        match (hot.outline, other.outline) {
            (CIRCLE, CIRCLE) => {
                self.consider(flight, &my_circle(), Collider::circle(other_slot, other), horizon)
            }
            (CIRCLE, RECT) => self.consider(flight, &my_circle(), Collider::rect(other_slot, other), horizon),
            (RECT, CIRCLE) => self.consider(flight, &my_rect(), Collider::circle(other_slot, other), horizon),
            (RECT, RECT) => self.consider(flight, &my_rect(), Collider::rect(other_slot, other), horizon),
            _ => {
                !tumbles_clear(flight, [slot, other_slot])
                    && self.consider_any_slot(flight, sweep, other_slot)
            }
        }
    }

    #[inline(never)]
    fn consider_any_slot(&mut self, flight: &Flight<'_, '_>, sweep: &Search, other_slot: u32) -> bool {
        let (body, mut meets_any) = (flight.bodies.body_at(sweep.searcher, flight.now()), false);
        flight.bodies.visit_slot(other_slot, &sweep.area, u64::from(sweep.wanted), &mut |other| {
            meets_any |= body.meets(&other) && self.consider(flight, &body, other, flight.remaining());
        });
        meets_any
    }

    /// The way with any body, on any path. It leaves out the free, awake bodies in slots below `first_slot`.
    #[inline(always)]
    pub fn of(flight: &Flight<'_, '_>, slot: u32, first_slot: u32) -> Self {
        let body = flight.bodies.body_at(slot, flight.now());
        let (hot, remaining) = (body.hot, flight.remaining());
        let mut earliest = Self::default();
        if hot.is(Flags::SENSOR | Flags::GONE) {
            return earliest;
        }
        if let Some(time) = time_of_limit(flight, hot) {
            (earliest.key, earliest.impact.time) = (body.key, time - flight.now());
        }
        if hot.is(Flags::DYNAMIC) {
            let (path, mut horizon) = (hot.velocity * remaining, remaining);
            let (is_long, swept) = (
                !body.shape.is_short(path),
                if hot.is(Flags::CURVED) { turning_disc(flight, &body) } else { body.shape },
            );
            flight.bodies.along(
                &swept,
                path,
                if hot.is(Flags::CLEAR) {
                    Among::solids(hot.mask).only_firm()
                } else {
                    Among::solids(hot.mask)
                },
                #[inline(always)]
                |other| {
                    if is_responsible(slot, hot, other.key.slot, other.hot, first_slot) & body.meets(&other) {
                        earliest.consider(flight, &body, other, horizon);
                    }
                    // A long path is searched only up to its first impact, so what comes next is not known.
                    if is_long {
                        (horizon, earliest.next_time) = (min(earliest.impact.time, remaining), 0.0);
                    }
                    if horizon < remaining { horizon / remaining } else { 1.0 }
                },
            );
        }
        earliest
    }
}

/// The fast path for a body that tumbles. It says whether its girth or the solver rules out an impact with another body.
#[inline(always)]
fn tumbles_clear(flight: &Flight<'_, '_>, [slot, other]: [u32; 2]) -> bool {
    let (bodies, dt) = (&*flight.bodies, flight.dt());
    let (hot, other_hot) = (&bodies.hot[slot], &bodies.hot[other]);
    let (either, both) = (hot.flags | other_hot.flags, hot.flags & other_hot.flags);
    let is_solved = both.contains(Flags::CROWDED)
        && !either.intersects(Flags::NOTED | Flags::ONE_WAY | Flags::FILTERED | Flags::RESTING);
    if is_solved && flight.paths.apart.has(slot.min(other), slot.max(other)) {
        return true;
    }
    let (Some(mine), velocity) = (bodies.girth(slot), other_hot.velocity - hot.velocity) else {
        return false;
    };
    let Some(theirs) = bodies.girth(other) else {
        return other_hot.is_only(Flags::ANGLED, Flags::COMPOSITE) && {
            let solid = bodies.body(other).shape;
            let speed = velocity.length() + bodies.swing(other).top_speed(solid.reach());
            solid.has_side_before(bodies.center_at(slot, 0.0), f64::from(mine.radius) + speed * dt)
        };
    };
    let from = bodies.center_at(other, flight.now()) - bodies.center_at(slot, flight.now());
    let apart = f64::from(mine.radius + theirs.radius);
    let apart =
        apart + 2.0 * TOUCH * (max_norm(hot.at) + max_norm(other_hot.at) + apart + max_norm(velocity) * dt);
    if passes_clear(from, velocity, flight.remaining(), apart)
        || flight.passes.are_joined(bodies, slot, other)
    {
        return true;
    }
    let sweep = bodies.frame(slot).rate.abs() * f64::from(mine.core)
        + bodies.frame(other).rate.abs() * f64::from(theirs.core);
    let spare = ALLOWANCE * f64::from(min(mine.extent, theirs.extent)) / dt - sweep;
    is_solved && velocity.length_squared() <= spare * spare.abs()
}

/// Whether a body meets any of those that it is `among`, but `except`, within the time `horizon`.
#[cold]
pub(super) fn has_other_impact(
    flight: &Flight<'_, '_>,
    slot: u32,
    among: Among,
    except: Key,
    horizon: f64,
) -> bool {
    let (body, horizon, mut has_any) =
        (flight.bodies.body_at(slot, flight.now()), min(horizon, flight.remaining()), false);
    flight.bodies.along(&body.shape, body.hot.velocity * horizon, among, |other| {
        has_any = has_any
            || (other.key != except
                && body.meets(&other)
                && time_of_impact(flight, &body, other, horizon).is_some());
        1.0
    });
    has_any
}

/// How soon a dynamic `body`, placed where it is now, meets `other`.
#[inline(always)]
pub(super) fn time_of_impact(
    flight: &Flight<'_, '_>,
    body: &Collider<'_>,
    other: Collider<'_>,
    horizon: f64,
) -> Option<Impact> {
    if (body.hot.flags | other.hot.flags)
        .intersects(Flags::CURVED | Flags::FILTERED | Flags::CHARACTER | Flags::ATTACHED)
    {
        // The quick ways to a collider leave out its group.
        let (body, other) = (flight.bodies.collider(body.key), flight.bodies.collider(other.key));
        if !body.meets(&other) {
            return None;
        }
        if flight.bodies.pierces([body.key, other.key]) {
            return time_of_piercing(flight, body, other, horizon);
        }
        if let Some(impact) = walkers::running_into(flight, &body, &other) {
            return Some(impact);
        }
        if (body.hot.flags | other.hot.flags).contains(Flags::CURVED) {
            return time_of_curved_impact(flight, body, other, horizon);
        }
    }
    let (mine, theirs) = (body.hot.velocity, other.hot.velocity);
    let is_crowd = (body.hot.flags & other.hot.flags).contains(Flags::CROWDED);
    if is_crowd
        && !(body.hot.flags | other.hot.flags).contains(Flags::NOTED)
        && ((theirs - mine) * flight.dt()).length_squared()
            <= allowance(body, &other) * allowance(body, &other)
    {
        return None;
    }
    let impact = flight.bodies.impact(body, &other.at_time(flight.now()), mine - theirs, horizon)?;
    let closing = (theirs - mine).dot(impact.normal);
    let is_pair = other.hot.is_free();
    if is_pair
        && (is_crowd || !flight.contacts.is_empty())
        && is_left_to_solver(flight, *body, other, &impact)
    {
        return None;
    }
    if is_pair
        && (body.hot.flags | other.hot.flags).intersects(Flags::FAMILY)
        && flight.ledger.has([body.key, other.key], None)
    {
        return None;
    }
    let matters = !body.hot.is(Flags::HELD) || other.hot.is(Flags::KINEMATIC) || is_pair;
    // A spinning circle leaves rounding in its velocity, by the speed of its rim.
    let rim = |it: &Collider<'_>| {
        if it.hot.is(Flags::TURNING) {
            flight.bodies.swing(it.key.slot).rate.abs() * it.shape.radius
        } else {
            0.0
        }
    };
    let (size, share) = (max_norm(mine) + max_norm(theirs), if is_pair { PARALLEL } else { ROUNDING });
    let rims = rim(body) + rim(&other);
    let is_real = is_approach(closing, size, share)
        && (rims == 0.0 || is_approach(closing, size + rims, 1e3 * ROUNDING));
    (matters && is_real && !flight.is_passing(body.key, other.key)).then_some(impact)
}

/// How far two dynamic bodies that jostle may sink into each other in one step.
#[inline(always)]
fn allowance(body: &Collider<'_>, other: &Collider<'_>) -> f64 {
    if body.is_one_way() || other.is_one_way() {
        0.0
    } else {
        ALLOWANCE * min(body.shape.min_extent(), other.shape.min_extent())
    }
}

/// Whether two dynamic bodies in a crowd, or in lasting contact, are not about to sink deep into each other.
#[inline(never)]
fn is_left_to_solver(
    flight: &Flight<'_, '_>,
    body: Collider<'_>,
    other: Collider<'_>,
    impact: &Impact,
) -> bool {
    let closing = (other.hot.velocity - body.hot.velocity).dot(impact.normal);
    let (keys, allowance) = ([body.key, other.key], allowance(&body, &other));
    let depth = if impact.time > 0.0 {
        0.0
    } else {
        -Pair::new(&body.shape, &other.at_time(flight.now()).shape).separation().gap
    };
    let room = max(allowance - depth, LEAST_ALLOWANCE * allowance);
    if (body.hot.flags & other.hot.flags).contains(Flags::CROWDED)
        && closing * flight.dt() <= allowance
        && closing * (flight.remaining() - impact.time) <= room
    {
        return true;
    }
    (closing * (flight.remaining() - impact.time) <= room || flight.both_hold_course(keys))
        && flight.is_lasting(keys, impact.normal)
}

/// The same where the outline of either turns. With no normal, it is when to look again.
#[inline(never)]
fn time_of_curved_impact(
    flight: &Flight<'_, '_>,
    body: Collider<'_>,
    other: Collider<'_>,
    horizon: f64,
) -> Option<Impact> {
    let (bodies, now, keys) = (&*flight.bodies, flight.now(), [body.key, other.key]);
    let is_pair = other.hot.is_free();
    if body.hot.is(Flags::HELD) && !is_pair && !other.hot.is(Flags::KINEMATIC) {
        return None;
    }
    let (mut body, mut other) = (body.at_time(now), other.at_time(now));
    let (mut own_swing, mut other_swing) = (bodies.swing(keys[0].slot), bodies.swing(keys[1].slot));
    for (it, swing) in [(&mut body, &mut own_swing), (&mut other, &mut other_swing)] {
        if now > 0.0 && it.hot.is(Flags::CURVED) {
            swing.advance(&mut it.shape, now);
        }
    }
    let (one, two) = (
        Moving::new(body.shape, body.hot.velocity, &own_swing),
        Moving::new(other.shape, other.hot.velocity, &other_swing),
    );
    if one.passes_clear(&two, flight.remaining()) || flight.is_passing(keys[0], keys[1]) {
        return None;
    }
    let is_crowd = (body.hot.flags & other.hot.flags).contains(Flags::CROWDED);
    let is_deflected = (body.hot.flags | other.hot.flags).contains(Flags::NOTED);
    // One that has stalled may have been left as deep in the other as any dynamic body.
    let may_sink = other.hot.is(Flags::DYNAMIC);
    let allowance = if may_sink { allowance(&body, &other) } else { 0.0 };
    let top_speed = || {
        (two.velocity - one.velocity).length()
            + own_swing.top_speed(one.reach)
            + other_swing.top_speed(two.reach)
    };
    if is_crowd && !is_deflected && top_speed() * flight.dt() <= allowance {
        return None;
    }
    let has_met = flight.has_met(keys);
    if has_met && is_pair && flight.both_hold_course(keys) {
        return None;
    }
    let ends_clear = || {
        let [one, two] = keys.map(|key| bodies.placed(bodies.collider(key), flight.dt()).shape);
        Pair::new(&one, &two).separation().gap >= -body.last_dip()
    };
    let depth = match () {
        () if may_sink => max(allowance, min(body.dip(), other.dip())),
        // The chord of a rider cuts into the curve that it ends on.
        () if body.hot.is(Flags::CURVED) || (has_met && ends_clear()) => body.dip(),
        () => body.last_dip(),
    };
    let speed = match () {
        () if has_met => f64::INFINITY,
        () if is_crowd => depth / flight.dt(),
        // What the solver leaves of a body's weight is no approach.
        () if body.hot.is(Flags::SUPPORTED) => {
            CALM_SPEED * max_norm(bodies.acceleration(keys[0].slot)) * flight.dt()
        }
        () => 0.0,
    };
    let least = if may_sink { depth * if is_deflected { LEAST_ALLOWANCE } else { 1.0 } } else { 0.0 };
    let impact = one
        .impact(&two, flight.remaining(), Leeway { speed, depth, least })
        .filter(|impact| impact.time <= horizon)?;
    if impact.normal == DVec2::ZERO || !(body.is_one_way() || other.is_one_way()) {
        return Some(impact);
    }
    let [body, other] = keys.map(|key| bodies.placed(bodies.collider(key), now + impact.time));
    flight
        .lets_curved_block(
            &body,
            &other,
            impact.normal,
            Pair::new(&body.shape, &other.shape).separation().gap,
        )
        .then_some(impact)
}

/// A circle that holds a body, which is placed on its line, however it turns in the rest of the step.
#[inline(never)]
fn turning_disc(flight: &Flight<'_, '_>, body: &Collider<'_>) -> PlacedShape<'static> {
    let radius =
        body.shape.reach() + body.shape.radius + flight.bodies.swing(body.key.slot).top_shift(flight.dt());
    PlacedShape::probe(body.shape.at, radius)
}

/// Whether it is up to a body to predict its impact with another. It is not for the free, awake ones below `first_slot`.
#[inline(always)]
pub(super) fn is_responsible(slot: u32, hot: &Hot, other_slot: u32, other: &Hot, first_slot: u32) -> bool {
    let is_mine = (other_slot >= first_slot) | !other.is_free() | other.is(Flags::RESTING | Flags::CLEAR);
    is_mine & (other_slot != slot) & !other.is(Flags::SENSOR | Flags::GONE) & hot.meets(other)
}

/// How soon a dynamic `body` hits a solid that one of the two pierces: at once, if it is inside.
#[inline(never)]
fn time_of_piercing(
    flight: &Flight<'_, '_>,
    body: Collider<'_>,
    solid: Collider<'_>,
    horizon: f64,
) -> Option<Impact> {
    if flight.is_passing(body.key, solid.key) {
        return None;
    }
    let [placed, other] = [body, solid].map(|it| flight.bodies.placed(it, flight.now()));
    if let Some(inside) = Pair::new(&placed.shape, &other.shape).overlap() {
        return (!body.is_one_way() && !solid.is_one_way()).then(|| inside.into());
    }
    if (body.hot.flags | solid.hot.flags).contains(Flags::CURVED) {
        return time_of_curved_impact(flight, body, solid, horizon);
    }
    flight.bodies.impact(&placed, &other, body.hot.velocity - solid.hot.velocity, horizon)
}
