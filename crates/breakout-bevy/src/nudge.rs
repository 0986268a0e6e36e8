//! Tells a nudge from a teleport.
//!
//! A `Transform` that is interpolated, or that a hook sees, is behind its body. A game that adds to it means to add to the body's
//! place, and one that sets it means that very place. Only the numbers can tell which it did.

use std::f32::consts::FRAC_PI_4;

use bevy_math::{Vec2, vec2};

use crate::pose::{Pose, angle_of, is_same, turn_between, turned_by};

/// Writes that are at most this many steps apart belong together. By default, Bevy puts no more into one frame.
const RECENT_STEPS: u64 = 16;

/// What the game has lately written to a `Transform` that was behind its body.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct History {
    /// Apart, as only the second may decide a step whatever the frame rate is.
    pub in_frame: Writes,
    pub in_step: Writes,
    /// The exact pose, with the writes since the last step.
    pub exact: Pose,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Writes {
    moved: Option<Write>,
    turned: Option<Write>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
struct Write {
    value: Vec2,
    change: Vec2,
    step: u64,
}

/// A body when the game writes to its `Transform`.
pub(crate) struct Situation {
    /// What the game was shown.
    pub seen: Pose,
    /// Where the body was before its last step, and where it is.
    pub previous: Pose,
    pub exact: Pose,
    /// The body's length.
    pub size: f32,
    pub step: u64,
}

pub(crate) struct Verdict {
    pub pose: Pose,
    /// Whether the game has set its translation, and its rotation, outright.
    pub jumps: [bool; 2],
}

impl Writes {
    /// What the game means by a finite pose that it has written.
    pub fn read(&mut self, written: Pose, situation: &Situation) -> Verdict {
        let Situation { seen, previous, exact, size, step } = *situation;
        let mut verdict = Verdict { pose: exact, jumps: [false; 2] };
        if !written.is_at(&seen) {
            let write =
                Write { value: written.translation, change: written.translation - seen.translation, step };
            let stride = exact.translation.distance(previous.translation);
            verdict.jumps[0] = !is_nudge(
                &mut self.moved,
                write,
                if stride < 2.0 * size { stride } else { 2.0 * size },
                2.0 * size,
            );
            let lag = if verdict.jumps[0] { Vec2::ZERO } else { exact.translation - seen.translation };
            verdict.pose.translation = written.translation + lag;
        }
        if !written.is_turned_as(&seen) {
            let [written_angle, seen, previous, exact] =
                [written, seen, previous, exact].map(|pose| angle_of(pose.rotation));
            let write = Write {
                value: vec2(written_angle, 0.0),
                change: vec2(turn_between(seen, written_angle), 0.0),
                step,
            };
            verdict.jumps[1] =
                !is_nudge(&mut self.turned, write, turn_between(previous, exact).abs(), FRAC_PI_4);
            let is_behind = !verdict.jumps[1] && !is_same([seen], [exact]);
            verdict.pose.rotation =
                if is_behind { turned_by(written.rotation, exact - seen) } else { written.rotation };
        }
        verdict
    }
}

/// Either mistake costs less than a step's motion, but that adds up if nudges which keep coming are taken for teleports. So a
/// lone nudge must be `small`, and a later one only `modest` or much like the last. To write the same value again is to hold
/// the body there.
fn is_nudge(last: &mut Option<Write>, write: Write, small: f32, modest: f32) -> bool {
    let (recent, length) = (last.replace(write), write.change.length());
    let Some(last) = recent.filter(|last| write.step.wrapping_sub(last.step) <= RECENT_STEPS) else {
        return length <= small;
    };
    let holds = (0..2).all(|axis| write.change[axis] == 0.0 || write.value[axis] == last.value[axis]);
    let is_alike = write.change.distance(last.change) <= 0.4 * (length + last.change.length());
    !holds && (length <= small || length <= modest || is_alike)
}
