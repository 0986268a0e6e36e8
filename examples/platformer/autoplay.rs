//! Plays the platformer, by feeling ahead with rays.

use breakout_core::{Filter, Result, Vec2};

use crate::game::{CELL, Controls, Game};

/// Runs right, jumps at walls and over short gaps, and waits at a wide one for the ferry.
pub fn controls(game: &Game) -> Result<Controls> {
    let at = game.world.body(game.hero.body())?.position();
    let movers = [game.hero.body(), game.ferry, game.wooden_crate];
    let ray = |from: Vec2, by: Vec2, skip| game.world.cast_ray(at + from, by, Filter::new().skip(skip));
    let is_at_edge = ray(Vec2::X * 14.0, Vec2::Y * 8.0 * CELL, &movers[..1])?.is_none();
    let can_leap = ray(Vec2::X * 3.0 * CELL, Vec2::Y * CELL, &movers)?.is_some();
    // This ray passes through the crate, so the hero pushes that up to the wall and then climbs on it.
    let is_at_wall = ray(Vec2::ZERO, Vec2::X * 1.5 * CELL, &movers)?.is_some_and(|hit| hit.normal.y == 0.0);
    let is_on_floor = game.hero.is_on_floor();
    let starts_jump = is_on_floor && (is_at_wall || is_at_edge && can_leap);
    Ok(Controls {
        run: if !is_on_floor || !is_at_edge || can_leap { 1.0 } else { 0.0 },
        starts_jump,
        holds_jump: !is_on_floor,
        drops: false,
    })
}
