//! Plays the platformer, by feeling ahead with rays.

use breakout_core::{Filter, Result, Vec2};

use crate::controller::{Controls, Stance};
use crate::game::{CELL, Game, LADDER};

/// Runs right, and jumps at walls and over gaps. It waits for the ferry, climbs the ladder, crawls through the tunnel,
/// dashes over the chasm and jumps up the chimney.
pub fn controls(game: &Game) -> Result<Controls> {
    let (hero, body) = (&game.hero, game.world.body(game.hero.character.body())?);
    let (at, is_on_floor) = (body.position(), hero.character.is_on_floor());
    let movers = [body.id(), game.ferry, game.seesaw, game.wooden_crate];
    let ray = |from: Vec2, by: Vec2, skip| game.world.cast_ray(at + from, by, Filter::new().skip(skip));
    let is_past_ladder = at.x > LADDER.max.x;
    if at.x > LADDER.min.x + 12.0 && !is_past_ladder && body.bounds().max.y > LADDER.min.y + 0.5 {
        return Ok(Controls { direction: Vec2::NEG_Y, ..Controls::default() });
    }
    // These rays pass through the crate, so the hero pushes that up to the wall and then climbs on it.
    let is_blocked = |height: f32, reach: f32| {
        let from = Vec2::Y * (body.bounds().max.y - at.y - height);
        ray(from, Vec2::X * reach * CELL, &movers).map(|hit| hit.is_some_and(|hit| hit.normal.y == 0.0))
    };
    let is_at_wall = is_blocked(10.0, 1.5)? && !(LADDER.min.x - CELL..LADDER.max.x).contains(&at.x);
    let crawls = is_past_ladder && !is_at_wall && is_blocked(24.0, 0.5)?;
    let is_at_edge = ray(Vec2::X * 14.0, Vec2::Y * 8.0 * CELL, &movers[..1])?.is_none();
    let can_leap = is_past_ladder || ray(Vec2::X * 3.0 * CELL, Vec2::Y * CELL, &movers)?.is_some();
    let is_by_wall =
        ray(Vec2::ZERO, Vec2::X * hero.facing * 11.0, &movers)?.is_some_and(|hit| hit.body.id == game.map);
    let run = match is_on_floor {
        true if is_at_edge && !can_leap => 0.0,
        false if is_past_ladder => hero.facing,
        _ => 1.0,
    };
    let jumps = if is_on_floor {
        is_at_wall || (is_at_edge && can_leap)
    } else {
        is_past_ladder && is_by_wall && hero.velocity.y > -200.0
    };
    // It spares the first beetles, and jumps over them.
    let ahead = ray(Vec2::ZERO, Vec2::X * hero.facing * 1.5 * CELL, &movers)?;
    let is_at_beetle =
        game.beetles.iter().any(|it| ahead.is_some_and(|hit| hit.body.id == it.character.body()));
    Ok(Controls {
        attacks: is_past_ladder && is_at_beetle,
        direction: Vec2::new(run, f32::from(crawls)),
        starts_jump: jumps && hero.stance == Stance::Upright,
        holds_jump: !is_on_floor,
        starts_dash: is_past_ladder && is_at_edge && !is_on_floor && hero.velocity.y > 0.0,
    })
}
