//! A character's settings, as a move needs them.

use glam::DVec2;

/// A character's checked settings.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    /// Zero for top-down.
    pub up: DVec2,
    /// The cosine and the tangent of the steepest slope.
    pub level: f64,
    pub fall: f64,
    pub snap: Option<f64>,
    pub step_height: f64,
}

impl Settings {
    /// How far down it is drawn to a floor, after it has walked so far on the level.
    pub fn snap_after(&self, walked: f64) -> f64 {
        self.snap.unwrap_or(walked * self.fall + self.step_height)
    }
}
