//! The hero's sword: a sensor that is attached to the hero, and spins through one swing.

use breakout_core::{Body, BodyId, Result, Shape, Vec2, World};
use serde::{Deserialize, Serialize};

pub const SWORD: u64 = 3;
pub const BLADE: [Vec2; 2] = [Vec2::new(8.0, 0.0), Vec2::new(42.0, 0.0)];

/// A swing starts straight up and a little back, and goes forward. These are in radians and seconds.
const WIND_UP: f32 = 0.3;
const SWING_SPIN: f32 = 17.0;
const SWING_TICKS: u32 = 9;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sword {
    /// It is in the world only during a swing.
    pub body: Option<BodyId>,
    ticks_left: u32,
}

impl Sword {
    /// Call it before each step. `facing` is 1 for right, and -1 for left.
    pub fn update(&mut self, world: &mut World, hero: BodyId, facing: f32, attacks: bool) -> Result<()> {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if let Some(body) = self.body.take_if(|_| self.ticks_left == 0) {
            world.remove(body)?;
        }
        if attacks && self.body.is_none() {
            let blade = Body::kinematic(Shape::capsule(BLADE[0], BLADE[1], 2.0)).spin(facing * SWING_SPIN);
            let body = world.add(blade.sensor(true).unseen(true).user_data(SWORD))?;
            world.attach(body, hero, Vec2::ZERO, -std::f32::consts::FRAC_PI_2 - facing * WIND_UP)?;
            (self.body, self.ticks_left) = (Some(body), SWING_TICKS);
        }
        Ok(())
    }
}
