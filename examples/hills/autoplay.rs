//! Drives the car.

use breakout_core::{Result, angle};

use crate::drive::Drive;

const CRUISING_SPEED: f32 = 430.0;

/// It keeps the car level with the ground ahead, and otherwise goes forward.
pub fn throttle(drive: &Drive) -> Result<f32> {
    let (car, terrain) = (drive.chassis(), &drive.terrain);
    let ahead = terrain.place_at(car.position().x + 0.2 * car.velocity().x);
    let slope = angle::of(terrain.point(ahead + 3) - terrain.point(ahead - 3));
    let nose_down = car.angle() + 0.25 * car.spin() - slope;
    Ok(if drive.car.is_airborne(&drive.world)? {
        f32::from(nose_down > 0.15) - f32::from(nose_down < -0.15)
    } else {
        f32::from(nose_down > -0.5 && car.velocity().x < CRUISING_SPEED)
    })
}
