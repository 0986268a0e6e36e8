//! A rope that the hero throws at a ring, swings from and reels in.

use breakout_core::{Joint, JointId, Result, Vec2, World};
use serde::{Deserialize, Serialize};

use crate::controller::{Controls, Hero};

/// It hangs over the chasm.
pub const RING: Vec2 = Vec2::new(2_368.0, 40.0);

const LENGTHS: [f32; 2] = [40.0, 200.0];
const REEL_SPEED: f32 = 90.0;
const LEAP_SPEED: f32 = 300.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Grapple {
    pub rope: Option<JointId>,
}

impl Grapple {
    /// Up throws it from the air, and then reels it in. Down pays it out, and a jump or a landing lets go.
    pub fn update(&mut self, world: &mut World, hero: &mut Hero, controls: Controls, dt: f32) -> Result<()> {
        let (body, is_on_floor) = (hero.character.body(), hero.character.is_on_floor());
        let at = world.body(body)?.position();
        match self.rope {
            None if controls.direction.y < 0.0
                && !is_on_floor
                && hero.velocity.y >= 0.0
                && at.distance(RING) <= LENGTHS[1] =>
            {
                self.rope = Some(world.add_joint(Joint::rope(None, body, RING, at))?);
            }
            None => {}
            Some(rope) if controls.starts_jump || is_on_floor => {
                world.remove_joint(rope)?;
                hero.velocity.y -= if is_on_floor { 0.0 } else { LEAP_SPEED };
                self.rope = None;
            }
            Some(rope) => {
                let length = world.joint(rope)?.rest_length().unwrap_or(LENGTHS[1]);
                let length = (length + controls.direction.y * REEL_SPEED * dt).clamp(LENGTHS[0], LENGTHS[1]);
                world.edit_joint(rope, |rope| rope.length(length))?;
            }
        }
        hero.is_swinging = self.rope.is_some();
        Ok(())
    }
}
