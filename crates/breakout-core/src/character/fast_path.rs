//! The fast path for the commonest moves: through the air or along level ground, with nothing in the way and
//! nothing near that moves. It needs no sweep, and gives the very bits that the mover would.

use glam::{DVec2, Vec2};

use super::order::{Order, Plan};
use super::probe::is_real_drop;
use crate::bodies::{Among, Bodies, Collider};
use crate::body::Flags;
use crate::character_table::CharacterState;
use crate::geometry::{Impact, PlacedShape, swept_box};
use crate::math::limits::MAX_COORDINATE;
use crate::math::max_norm;
use crate::math::tuning::{MOVE_EPSILON, PARALLEL};
use crate::world::Touch;

/// Plans a walk of `own` if it is such a move, and returns its path.
#[inline(always)]
pub(super) fn plan(
    bodies: &Bodies,
    order: &Order<'_>,
    state: &CharacterState,
    own: DVec2,
    plan: &mut Plan,
) -> Option<DVec2> {
    let (body, up) = (bodies.body(order.slot), state.settings.up);
    let rise = own.dot(up);
    // With no rise or fall, it may be landing.
    let flies =
        if up == DVec2::ZERO { state.settings.carriers() == 0 } else { !order.was_on_floor && rise != 0.0 };
    let walks = order.was_on_floor && up.x == 0.0 && up.y != 0.0 && rise <= PARALLEL * max_norm(own);
    let motion = if flies { own } else { own - up * rise };
    // Adding zero drops the sign of a zero, as the mover's sums do.
    let end = body.shape.at + (motion + 0.0);
    let is_plain = state.dropping.is_none()
        && state.slide == Vec2::ZERO
        && !body.hot.is(Flags::SENSOR | Flags::ONE_WAY | Flags::ANGLED);
    let is_plain = is_plain && bodies.solids_of(body).nth(1).is_none();
    if !((flies || walks)
        && is_plain
        && body.shape.is_short(motion)
        && max_norm(end) <= f64::from(MAX_COORDINATE))
    {
        return None;
    }
    let floor = survey(bodies, order, &body, motion, if flies { DVec2::ZERO } else { up })?;
    if let Some(floor) = floor {
        let body = Collider { shape: PlacedShape { at: end, ..body.shape }, ..body };
        let point = body.shape.contact_point(&floor.shape, up, 0.0).as_vec2();
        plan.floor = Some(floor.key);
        plan.movement.floor =
            Some(Touch { body: bodies.party(floor.key), point, normal: (up + 0.0).as_vec2() });
    }
    plan.at = end;
    Some(motion)
}

/// Passes a path along which there is nothing but, if `up` is not zero, level floor under the body's middle at both ends.
/// It returns the floor at the end.
#[inline(always)]
fn survey<'a>(
    bodies: &'a Bodies,
    order: &Order<'_>,
    body: &Collider<'_>,
    path: DVec2,
    up: DVec2,
) -> Option<Option<Collider<'a>>> {
    let ((middle, half), epsilon) = (body.shape.extent(), MOVE_EPSILON * body.shape.tolerance(&body.shape));
    let has_even_sole = body.shape.points.is_empty()
        || (body.shape.points.len() == 2 && body.shape.points[0].x == body.shape.points[1].x);
    let (mut is_clear, mut starts_on_floor, mut floor) = (up == DVec2::ZERO || has_even_sole, false, None);
    bodies.near(
        &swept_box(middle, middle + path, (half + 2.0 * epsilon).as_vec2()),
        Among::solids(body.hot.mask),
        #[inline(always)]
        |other| {
            if !(body.meets(&other) && order.sight.filter.admits(bodies, &other)) {
                return;
            }
            let offset = middle - other.shape.at;
            let gap = offset.y * up.y - (half.y + other.shape.half.y);
            is_clear &= other.hot.is(Flags::FIXED)
                & !other.traits.is(Flags::BELT)
                & other.shape.is_rect()
                & (up.y != 0.0)
                & !is_real_drop(gap.abs(), epsilon);
            // A seam is left to the mover.
            let inner = other.shape.half.x - (epsilon + MOVE_EPSILON * body.shape.tolerance(&other.shape));
            let holds = bodies.lets_block(body, &other, &Impact::new(0.0, up, false), 0.0);
            starts_on_floor |= holds & (offset.x.abs() < inner);
            if (offset.x + path.x).abs() < other.shape.half.x + epsilon {
                is_clear &= holds & floor.is_none() & ((offset.x + path.x).abs() < inner);
                floor = Some(other);
            }
        },
    );
    (is_clear && (up == DVec2::ZERO || (starts_on_floor && floor.is_some()))).then_some(floor)
}
