//! Bodies that hit what they meet and go on through it.

use glam::DVec2;

use super::flight::Flight;
use super::queue::Toi;
use crate::body::{Flags, Key};
use crate::event::Hit;
use crate::geometry::Impact;
use crate::math::max;

/// It costs no impact of the body's budget, as the two do not meet again until either has turned.
#[inline(never)]
pub(super) fn pierce(
    flight: &mut Flight<'_, '_>,
    &Toi { slot, other, impact: Impact { normal, .. }, .. }: &Toi,
) {
    let (bodies, keys) = (&*flight.bodies, [Key::body(slot), other]);
    let [body, solid] = keys.map(|key| bodies.placed(bodies.collider(key), flight.now()));
    let point = body.shape.contact_point(&solid.shape, normal, 0.0);
    let relative: DVec2 = bodies.surface_velocity(other.slot, point, flight.now())
        - bodies.surface_velocity(slot, point, flight.now());
    let (a, b, speed) =
        (bodies.party(body.key), bodies.party_at(&solid, point), max(relative.dot(normal), 0.0) as f32);
    let is_there = !solid.hot.is(Flags::GONE);
    flight.passes.start(flight.bodies, slot, other);
    // A solid that another has just broken is not there to be hit.
    if is_there {
        flight.report.hit(
            flight.bodies,
            Hit {
                time: flight.now() as f32,
                a,
                b,
                point: point.as_vec2(),
                normal: normal.as_vec2(),
                speed,
                impulse: 0.0,
            },
            keys,
        );
        flight.wear(keys);
    }
}
