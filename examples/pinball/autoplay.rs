//! Plays pinball.

use breakout_core::{Result, Rng};

use crate::table::{Controls, FLIPPER_LENGTH, PIVOTS, PLUNGER_TRAVEL, Table};

/// It draws the plunger nearly all the way, and flips when the ball comes over a flipper. Its timing wavers, so shots differ.
pub fn controls(table: &Table) -> Result<Controls> {
    let (ball, rng) = (table.world.body(table.ball)?, &mut Rng::new(table.world.steps() / 30));
    let (at, pull) = (ball.position(), table.pull()?);
    let is_waiting = at.x > 430.0 && at.y > 600.0 && ball.velocity().y.abs() < 200.0;
    let soon = at + ball.velocity() * 0.03;
    let near = FLIPPER_LENGTH * rng.between(0.2, 0.8);
    let flips = |side: usize| {
        let inward = (soon.x - PIVOTS[side].x) * [1.0, -1.0][side];
        (near..FLIPPER_LENGTH + 10.0).contains(&inward) && (610.0..680.0).contains(&soon.y)
    };
    let goal = PLUNGER_TRAVEL * Rng::new(table.drains).between(0.7, 0.99);
    Ok(Controls { flippers: [0, 1].map(flips), pulls_plunger: is_waiting && pull < goal })
}
