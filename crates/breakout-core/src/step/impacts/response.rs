//! The laws of one impact.

use glam::DVec2;

use crate::math::{max, max_norm, min};

/// Whether `closing` is an approach and not rounding, for bodies with these velocities.
#[inline]
pub(super) fn is_approach(closing: f64, one: DVec2, other: DVec2, share: f64) -> bool {
    closing > share * (max_norm(one) + max_norm(other))
}

/// The change in a pair's velocity from a bounce, where the second has the velocity `relative` to the first: the
/// closing speed is reversed and scaled by the restitution, and friction takes sideways speed.
#[inline]
pub(super) fn rebound(
    relative: DVec2,
    normal: DVec2,
    restitution: f64,
    friction: f64,
    rims: Option<Rims>,
) -> DVec2 {
    let (push, along) = ((1.0 + restitution) * relative.dot(normal), normal.perp());
    let sliding = rims
        .map_or(relative.dot(along), |rims| (relative.dot(along) + rims.speed) / (1.0 + rims.turnability));
    normal * push + along * min(max(sliding, -friction * push), friction * push)
}

/// What belts and rolling balls add to a contact's sliding, and how much more than their velocities friction changes that.
#[derive(Clone, Copy)]
pub(super) struct Rims {
    pub speed: f64,
    pub turnability: f64,
}

/// The restitution with which a lossy bounce loses at least half of the energy that it should.
///
/// A step's velocity is that of its middle. An impact before then is met with `unearned` speed, which the
/// acceleration has not given yet, and a low hop could live on that for ever.
#[inline]
pub(super) fn lossy_restitution(restitution: f64, closing: f64, unearned: f64) -> f64 {
    let excess = 2.0 * (1.0 + restitution) * unearned / closing - 0.5 * (1.0 - restitution * restitution);
    if restitution < 1.0 && excess > 0.0 {
        libm::sqrt(max(restitution * restitution - excess, 0.0))
    } else {
        restitution
    }
}

/// The same for a body that slides from one side of a hollow onto the other: the share of its velocity `after` that
/// it may keep. `unearned` is the velocity that its acceleration has not given yet.
pub(super) fn lossy_share(before: DVec2, after: DVec2, unearned: DVec2) -> f64 {
    let (square, climb) = (after.length_squared(), -after.dot(unearned));
    let allowed = 0.5 * (before.length_squared() + square) - 2.0 * before.dot(unearned);
    if climb <= 0.0 || square + 2.0 * climb <= allowed {
        return 1.0;
    }
    (libm::sqrt(climb * climb + square * max(allowed, 0.0)) - climb) / square
}
