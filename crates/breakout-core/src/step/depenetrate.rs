//! Moves dynamic bodies out of the fixed and kinematic solids that they start inside. Nothing gains velocity by it.
//!
//! Overlaps of two dynamic bodies are left to the solver, which moves their neighbors too.

use alloc::vec::Vec;

use glam::DVec2;

use super::paths::Paths;
use super::report::Report;
use crate::bodies::{Among, Bodies, Collider};
use crate::body::Flags;
use crate::contact::Passes;
use crate::event::Event;
use crate::math::{min, slowed_to};

const FIRM: Flags = Flags::FIXED.union(Flags::KINEMATIC);

pub(super) fn run(
    bodies: &mut Bodies,
    passes: &Passes,
    paths: &mut Paths,
    newcomers: &mut Vec<u32>,
    report: &mut Report<'_>,
) {
    let mut last = None;
    for index in 0..bodies.awake().len() {
        let slot = bodies.awake()[index];
        if !bodies.hot[slot].is(Flags::UNSETTLED) {
            continue;
        }
        // Bodies that start on one spot would each find all the others.
        let is_in = |other: u32| {
            let [body, other] = [slot, other].map(|slot| bodies.body(slot));
            body.stuck_in(&other).is_some() && !passes.is_waived(bodies, slot, other.key)
        };
        let (mut overlapped, mut is_in_firm) = (last.replace(slot).is_some_and(is_in), false);
        each_overlap(bodies, passes, slot, overlapped, |part, solid, depth| {
            overlapped = true;
            // The dip of a body that tumbles is the solver's too.
            is_in_firm |= solid.hot.is(FIRM)
                && !(part.hot.is(Flags::CURVED)
                    && bodies.hot[slot].is(Flags::TUMBLES)
                    && depth <= 0.5 * part.dip());
        });
        if overlapped || bodies.acceleration(slot) != DVec2::ZERO {
            newcomers.push(slot);
        }
        if !is_in_firm || leave_firm_solids(bodies, passes, paths, report, slot) {
            bodies.hot[slot].flags -= Flags::UNSETTLED;
            bodies.cold[slot].is_crushed = false;
        }
    }
}

/// Gives `visit` each solid of a root with each other that it is in, and how deep.
fn each_overlap(
    bodies: &Bodies,
    passes: &Passes,
    root: u32,
    only_firm: bool,
    mut visit: impl FnMut(&Collider<'_>, &Collider<'_>, f64),
) {
    for part in bodies.solids_of(bodies.body(root)) {
        let among = Among::solids(part.hot.mask);
        bodies.near(&part.shape.bounds(), if only_firm { among.only_firm() } else { among }, |solid| {
            if let Some(inside) =
                part.stuck_in(&solid).filter(|_| !passes.is_waived(bodies, part.key.slot, solid.key))
            {
                visit(&part, &solid, -inside.gap);
            }
        });
    }
}

/// Whether it is now clear of them.
fn leave_firm_solids(
    bodies: &mut Bodies,
    passes: &Passes,
    paths: &mut Paths,
    report: &mut Report<'_>,
    slot: u32,
) -> bool {
    let body = bodies.body(slot);
    let heeds = |solid: &Collider<'_>| {
        !bodies.solids_of(body).any(|part| passes.is_waived(bodies, part.key.slot, solid.key))
    };
    let (mut first_root, mut is_pinched, mut is_deep) = (None, false, false);
    for part in bodies.solids_of(body) {
        bodies.near(&part.shape.speculative_bounds(), Among::solids(part.hot.mask).only_firm(), |solid| {
            let root = bodies.root(solid.key.slot);
            is_pinched |= part.meets(&solid) && *first_root.get_or_insert(root) != root;
        });
    }
    // It goes through a kinematic solid only when something else pins it there, so a container keeps what is in it.
    let out_of_all = bodies.way_out(body, [FIRM, FIRM], &heeds);
    let out_of_all =
        out_of_all.or_else(|| is_pinched.then(|| bodies.way_out(body, [FIRM, Flags::FIXED], &heeds))?);
    let Some(way) = out_of_all.or_else(|| bodies.way_out(body, [Flags::FIXED; 2], &heeds)) else {
        // A sweep keeps an overlap from deepening, which keeps the body's middle out only while that overlap is shallow.
        each_overlap(bodies, passes, slot, true, |part, solid, depth| {
            is_deep |= solid.hot.is(Flags::FIXED) && depth >= part.shape.thickness
        });
        if is_deep {
            paths.stuck.push(slot)
        } else {
            report.notice(bodies, slot, Event::Wedged)
        }
        return false;
    };
    let cold = &bodies.cold[slot];
    // What has only dipped into a solid, or been crushed, is eased out. It leaves all at once only if the game has put it there.
    let mut has_dipped = is_pinched;
    each_overlap(bodies, passes, slot, true, |part, _, depth| {
        has_dipped &= part.hot.is(Flags::CURVED) && depth <= 2.0 * part.dip()
    });
    let eased = if (cold.is_crushed || has_dipped) && out_of_all.is_some() {
        body.shape.min_extent()
    } else {
        f64::INFINITY
    };
    let by = slowed_to(way, min(f64::from(cold.max_push_speed) * paths.dt, eased));
    if by != DVec2::ZERO {
        paths.note(bodies, slot);
        bodies.unseat_around(slot, 0.0);
        bodies.each_attached(slot, |bodies, part| bodies.unseat_around(part, 0.0));
        bodies.hot[slot].at += by;
        bodies.hot[slot].flags |= Flags::RESTLESS;
        paths.align(bodies, slot);
        bodies.update_proxy_for_path(slot, 0.0, 0.0);
        bodies.each_attached(slot, |bodies, part| bodies.update_proxy_for_path(part, 0.0, 0.0));
    }
    out_of_all == Some(by)
}
