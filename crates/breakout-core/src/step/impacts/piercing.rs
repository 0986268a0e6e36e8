//! Bodies that hit what they meet and go on through it.

use glam::DVec2;

use super::queue::Toi;
use crate::body::{Key, flag};
use crate::event::Hit;
use crate::geometry::Impact;
use crate::math::max;
use crate::step::tick::Tick;

/// It costs no impact of the body's budget, as the two do not meet again until either has turned.
#[inline(never)]
pub(super) fn pierce(tick: &mut Tick<'_>, &Toi { slot, other, impact: Impact { normal, .. }, .. }: &Toi) {
    let (store, keys) = (&*tick.store, [Key::body(slot), other]);
    let [body, solid] = keys.map(|key| store.placed(store.collider(key), tick.now));
    let point = body.shape.contact_point(&solid.shape, normal, 0.0);
    let relative: DVec2 = store.surface_velocity(&body, &solid, normal, tick.now) - body.hot.velocity;
    let (a, b, speed) =
        (store.party(body.key), store.party_at(&solid, point), max(relative.dot(normal), 0.0) as f32);
    let is_there = !solid.hot.is(flag::GONE);
    tick.store.start_passing(slot, other);
    // A solid that another has just broken is not there to be hit.
    if is_there {
        tick.report_hit(
            Hit {
                time: tick.now as f32,
                a,
                b,
                point: point.as_vec2(),
                normal: normal.as_vec2(),
                speed,
                impulse: 0.0,
            },
            keys,
        );
        tick.wear(keys);
    }
}
