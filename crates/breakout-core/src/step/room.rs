//! How one body moves among surfaces that will not give way, and what happens when they leave it no room.

use glam::DVec3;

use super::report::Report;
use crate::bodies::Bodies;
use crate::body::{Flags, Key};
use crate::contact::Passes;
use crate::event::{Crush, Event};
use crate::math::planes::{HalfSpace, nearest_allowed, nearest_allowed_in_space};
use crate::math::tuning::PARALLEL;
use crate::math::{Twist, max, min};

/// A body that slides.
#[derive(Clone, Copy)]
pub(super) struct Slider {
    /// Its radius of gyration, which makes a speed of its spin. It is zero if contacts do not turn it.
    pub gyration: f64,
    /// A wedge may throw it out this many times as fast as it closes, and no faster than its top speed.
    pub wedge_gain: f64,
    pub top_speed: f32,
}

impl Slider {
    /// The motions at which a point with this `lever` about the body's center moves along the `normal` at `speed` or more.
    #[inline]
    pub fn surface(&self, normal: glam::DVec2, lever: f64, speed: f64) -> HalfSpace {
        HalfSpace {
            normal: normal.extend(if self.gyration > 0.0 { lever / self.gyration } else { 0.0 }),
            offset: speed,
        }
    }

    /// The motion nearest to `wanted` that goes into none of the `surfaces`. There is none if they leave no room, or would
    /// throw the body out too fast.
    #[inline]
    pub fn slide(&self, wanted: Twist, surfaces: &[HalfSpace]) -> Option<Twist> {
        let start = wanted.linear.extend(wanted.spin * self.gyration);
        let nearest = match self.gyration {
            0.0 => nearest_allowed(wanted.linear, surfaces, 0.0).map(|linear| linear.extend(0.0)),
            _ => nearest_allowed_in_space(start, surfaces),
        };
        let twist = |it: DVec3| Twist {
            linear: it.truncate(),
            spin: if self.gyration > 0.0 { it.z / self.gyration } else { wanted.spin },
        };
        let pushes: f64 = surfaces.iter().map(|surface| max(surface.offset, 0.0) * surface.offset).sum();
        if pushes == 0.0 {
            // To stand still is allowed, whatever rounding says.
            return Some(twist(nearest.unwrap_or(DVec3::ZERO)));
        }
        // Squares of speeds: what it may get from surfaces that form no wedge, and what a wedge may give it.
        let unwedged = (start.length_squared() + pushes) * (1.0 + PARALLEL);
        let wedged = min(
            unwedged + self.wedge_gain * self.wedge_gain * pushes,
            f64::from(self.top_speed) * f64::from(self.top_speed),
        );
        nearest.filter(|it| it.length_squared() <= max(unwedged, wedged)).map(twist)
    }
}

/// Whether these solids all move as one body. A container closes no wedge, whatever the chords of its turn say, so it crushes nothing.
pub(super) fn is_container(bodies: &Bodies, mut walls: impl Iterator<Item = u32>) -> bool {
    let mut container = None;
    walls.all(|slot| {
        let root = *container.get_or_insert(bodies.root(slot));
        bodies.root(slot) == root && bodies.driven_lineage(slot).all(|turning| turning == root)
    })
}

/// Lets the kinematic solid `by` pass through a dynamic body for the rest of the step.
#[cold]
pub(super) fn crush(bodies: &mut Bodies, passes: &mut Passes, report: &mut Report<'_>, slot: u32, by: Key) {
    let (root, presser) = (bodies.root(slot), *bodies.hot_of(by));
    debug_assert!(!presser.is(Flags::FIXED), "nothing passes through a fixed body");
    if !passes.start_crush(root, by) {
        return;
    }
    bodies.cold[root].is_crushed |= !bodies.hot[root].is(Flags::UNSETTLED);
    bodies.unsettle(root);
    if presser.is(Flags::KINEMATIC) && !bodies.is_character(by.slot) {
        let (body, by) = (bodies.party(Key::body(root)), bodies.party(by));
        report.add(Event::Crushed(Crush { time: report.now as f32, body, by }));
    }
}

/// Ends the turns that the game gives a solid, for the rest of the step. Its family must be aligned afterwards.
#[cold]
pub(super) fn stop_turn(bodies: &mut Bodies, report: &mut Report<'_>, slot: u32) {
    while let Some(driven) = { bodies.driven_lineage(slot).next() } {
        bodies.set_rate(driven, 0.0, report.now);
        bodies.frame_mut(driven).target = None;
        report.notice(bodies, driven, Event::Wedged);
    }
}
