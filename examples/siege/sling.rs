//! Aiming, with a pointer or with keys.

use breakout_core::{Vec2, angle};
use breakout_minifb::{Input, Key};

/// Where a shot leaves it.
pub const SLING: Vec2 = Vec2::new(130.0, 400.0);
pub const MAX_PULL: f32 = 80.0;
/// A shot's speed for each pixel of pull.
pub const STIFFNESS: f32 = 10.0;
/// Letting go of a shorter pull shoots nothing.
const MIN_PULL: f32 = 15.0;

pub struct Sling {
    /// From the pouch to the fork, which is the way that a shot flies.
    pub pull: Vec2,
    /// Where the pointer was pressed, while it is held.
    grip: Option<Vec2>,
}

impl Sling {
    pub fn new() -> Self {
        Self { pull: angle::direction(-0.5) * 0.8 * MAX_PULL, grip: None }
    }

    pub fn is_gripped(&self) -> bool {
        self.grip.is_some()
    }

    /// Ends a drag with no shot.
    pub fn lose_grip(&mut self) {
        self.grip = None;
    }

    pub fn velocity(&self) -> Vec2 {
        self.pull * STIFFNESS
    }

    pub fn can_shoot(&self) -> bool {
        self.pull.length() >= MIN_PULL
    }

    /// Says whether it is let go. A drag may start anywhere, so that a finger does not hide the aim.
    pub fn aim(&mut self, input: &Input, dt: f32) -> bool {
        if input.is_pressed(Key::Click) {
            self.grip = input.pointer();
        }
        if let Some((grip, pointer)) = self.grip.zip(input.pointer()) {
            self.pull = (grip - pointer).clamp_length_max(MAX_PULL);
            return self.grip.take_if(|_| !input.is_held(Key::Click)).is_some() && self.can_shoot();
        }
        let keys = input.direction() * dt;
        if keys != Vec2::ZERO {
            let length = (self.pull.length() + 30.0 * keys.x).clamp(MIN_PULL + 1.0, MAX_PULL);
            self.pull = angle::direction((angle::of(self.pull) + 0.6 * keys.y).clamp(-1.5, 0.5)) * length;
        }
        input.is_pressed(Key::Space) && self.can_shoot()
    }
}
