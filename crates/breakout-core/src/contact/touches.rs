//! What a body touches, and the beginnings and ends of that for the bodies that report them.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use super::lasting::Contacts;
use super::passes::Passes;
use crate::bodies::{Among, Bodies, Collider};
use crate::body::{BodyId, Flags, Key, Party};
use crate::event::{Event, Hit, Touching};
use crate::geometry::Pair;
use crate::math::min;
use crate::math::tuning::{MARGIN, SAME_TOUCH, SLOP};
use crate::memory::restorable;

/// Gives `visit` each, with the point and the normal, as [`World::touching`](crate::World::touching) counts them.
pub(crate) fn each_touch(
    bodies: &Bodies,
    contacts: &Contacts,
    passes: &Passes,
    slot: u32,
    among: Among,
    mut visit: impl FnMut(&Collider<'_>, DVec2, DVec2),
) {
    let body = bodies.body(slot);
    bodies.near(&body.shape.speculative_bounds(), among, |other| {
        if !body.meets(&other) || passes.are_joined(bodies, slot, other.key.slot) {
            return;
        }
        let pair = Pair::new(&body.shape, &other.shape);
        let (touch, tolerance) = (pair.separation(), pair.tolerance());
        // The solver may leave a hair between two bodies that lean on each other, and a step over a crest leaves more.
        let leans = || {
            let (mine, theirs) = (body.shape.min_extent(), other.shape.min_extent());
            let is_crest = other.hot.is(Flags::GROUND | Flags::CURVED) && !touch.at_corner;
            let hair = match (body.hot.is(Flags::DYNAMIC), other.hot.is(Flags::DYNAMIC)) {
                (true, true) => 2.0 * SLOP * min(mine, theirs),
                (true, false) if is_crest => MARGIN * mine,
                (true, false) if !touch.at_corner || contacts.get((slot, other.key)).is_some() => SLOP * mine,
                (false, true) => SLOP * theirs,
                _ => 0.0,
            };
            touch.gap <= hair && contacts.is_lasting(bodies, [body.key, other.key], touch.normal)
        };
        if touch.gap > tolerance && !leans() {
            return;
        }
        let is_sharp =
            touch.at_corner && body.shape.radius + other.shape.radius == 0.0 && touch.gap >= -tolerance;
        let may_dip =
            (body.hot.flags | other.hot.flags).contains(Flags::CURVED) && touch.gap < 0.0 && leans();
        let depth = if may_dip { 0.0 } else { touch.gap / tolerance };
        if !is_sharp
            && (body.is_sensor()
                || other.is_sensor()
                || bodies.lets_block(&body, &other, &touch.into(), depth))
        {
            visit(&other, body.shape.contact_point(&other.shape, touch.normal, touch.gap), touch.normal);
        }
    });
}

/// A touch of a body that reports them. It keeps the name that it began with as it goes on over the seams of a map or a ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub pair: [Party; 2],
    /// Toward the body that reports it. It is zero if that is not known.
    pub normal: Vec2,
}

/// A touch that a step has seen.
#[derive(Clone, Copy, Debug)]
struct Sighting {
    touch: Touch,
    /// It is negative for a touch from before the step.
    time: f32,
    /// Otherwise it was a hit, after which they may have parted.
    lasts: bool,
}

restorable! {
    #[derive(Debug, Default)]
    pub(crate) struct Touches {
        /// What was touching as the last step ended.
        pub ongoing: Vec<Touch>,
        /// Between steps it is empty.
        sightings: Vec<Sighting>,
    }
}

impl Touch {
    /// Touches that differ in this are never one.
    fn group(&self) -> (BodyId, BodyId, u64) {
        let [body, other] = self.pair;
        (body.id, other.id, other.piece().map_or(0, |_| other.user_data))
    }

    fn goes_on_as(&self, other: &Self) -> bool {
        self.pair[1].piece() == other.pair[1].piece() || self.normal.dot(other.normal) > SAME_TOUCH
    }
}

impl Touches {
    #[inline]
    pub fn is_idle(&self, bodies: &Bodies) -> bool {
        bodies.reporters().is_empty() && self.ongoing.is_empty() && self.sightings.is_empty()
    }

    pub fn note_hit(&mut self, bodies: &Bodies, hit: &Hit, keys: [Key; 2]) {
        for (key, hit) in keys.into_iter().zip([*hit, hit.swapped()]) {
            if bodies.rules(key).reports_touches && !key.is_piece() {
                let touch = Touch { pair: [hit.a, hit.b], normal: hit.normal };
                self.sightings.push(Sighting { touch, time: hit.time, lasts: false });
            }
        }
    }

    /// Reports the touches that have ended between steps, as one of the two is gone.
    #[inline(never)]
    pub fn report_removals(&mut self, bodies: &Bodies, mut report: impl FnMut(Event)) {
        self.ongoing.retain(|&Touch { pair: [body, other], .. }| {
            let is_kept = bodies.slot(body.id).is_ok() && bodies.slot(other.id).is_ok();
            if !is_kept {
                report(Event::Parted(Touching { time: 0.0, body, other }));
            }
            is_kept
        });
    }

    /// Compares what each reporter touches at the `end` of a step, or has hit, with what it touched before.
    #[inline(never)]
    pub fn report_changes(
        &mut self,
        bodies: &Bodies,
        contacts: &Contacts,
        passes: &Passes,
        end: f32,
        mut report: impl FnMut(Event),
    ) {
        let Self { ongoing, sightings } = self;
        for &slot in
            bodies.reporters().iter().filter(|&&slot| !bodies.hot[slot].is(Flags::SENSOR | Flags::COMPOSITE))
        {
            each_touch(
                bodies,
                contacts,
                passes,
                slot,
                Among::solids(bodies.hot[slot].mask),
                |other, point, normal| {
                    let touch = Touch {
                        pair: [bodies.party(Key::body(slot)), bodies.party_at(other, point)],
                        normal: normal.as_vec2() + 0.0,
                    };
                    sightings.push(Sighting { touch, time: end, lasts: true });
                },
            );
        }
        sightings.extend(ongoing.drain(..).map(|touch| Sighting { touch, time: -1.0, lasts: false }));
        let rest = |it: &Sighting| {
            (it.touch.pair[1].piece(), it.lasts, it.touch.normal.to_array().map(f32::to_bits))
        };
        sightings.sort_unstable_by(|one, other| {
            one.touch
                .group()
                .cmp(&other.touch.group())
                .then(one.time.total_cmp(&other.time))
                .then(rest(one).cmp(&rest(other)))
        });
        for group in sightings.chunk_by_mut(|one, other| one.touch.group() == other.touch.group()) {
            let count = merge(group);
            for &Sighting { touch: touch @ Touch { pair: [body, other], .. }, time, lasts } in &group[..count]
            {
                if time >= 0.0 {
                    report(Event::Touched(Touching { time, body, other }));
                }
                if lasts {
                    ongoing.push(touch);
                } else {
                    report(Event::Parted(Touching { time: end, body, other }));
                }
            }
        }
        sightings.clear();
    }
}

/// Folds each sighting into an earlier one that it goes on from, and returns how many are left at the front.
fn merge(group: &mut [Sighting]) -> usize {
    let mut count = 0;
    for index in 0..group.len() {
        let next = group[index];
        let same_name =
            group[..count].iter().position(|first| first.touch.pair[1].piece() == next.touch.pair[1].piece());
        let goes_on = || {
            group[..count].iter().position(|first| next.time >= 0.0 && first.touch.goes_on_as(&next.touch))
        };
        match same_name.or_else(goes_on) {
            Some(first) => {
                (group[first].touch.normal, group[first].lasts) =
                    (next.touch.normal, group[first].lasts | next.lasts)
            }
            None => (group[count], count) = (next, count + 1),
        }
    }
    count
}
