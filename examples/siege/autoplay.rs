//! Plays the siege, by dragging as a player does.

use breakout_core::{Rng, Vec2};
use breakout_minifb::{Input, Key};

use crate::field::GRAVITY;
use crate::game::Siege;
use crate::sling::{MAX_PULL, SLING, STIFFNESS};

/// How long it waits for the ruins to settle.
const PATIENCE_TICKS: u64 = 240;

pub fn input(siege: &Siege) -> Input {
    let steps = siege.field.world.steps();
    if siege.outcome().is_some() {
        return Input::new().press(Key::Space, steps.is_multiple_of(90));
    }
    let has_waited = siege.ticks_since_shot().is_some_and(|ticks| ticks > PATIENCE_TICKS);
    if !siege.sling.is_gripped() {
        return Input::new()
            .point_at(SLING)
            .press(Key::Click, siege.is_loaded() && (has_waited || siege.field.is_at_rest()));
    }
    let goal = best_pull(siege);
    let pull = siege.sling.pull.move_towards(goal, 2.5);
    Input::new().point_at(SLING - pull).hold(Key::Click, pull != goal)
}

/// A full pull at a guard, or a little below. Its choices waver, so that a second try at a level differs.
fn best_pull(siege: &Siege) -> Vec2 {
    let mut rng = Rng::new(siege.shots);
    let guards = siege.field.guards().filter_map(|guard| siege.field.world.body(guard.id).ok());
    let nearest = guards.map(|guard| guard.position()).min_by(|a, b| a.x.total_cmp(&b.x));
    let way = nearest.unwrap_or(SLING) + Vec2::Y * rng.between(-10.0, 30.0) - SLING;
    // Of the two arcs that reach a point, the high one clears walls.
    let arc = if way.y > 0.0 && rng.below(2) == 0 { 1.0 } else { -1.0 };
    let reach = (MAX_PULL * STIFFNESS) * (MAX_PULL * STIFFNESS) / GRAVITY;
    let root = (reach * reach - way.x * way.x + 2.0 * way.y * reach).max(0.0).sqrt();
    Vec2::new(way.x, -(reach + arc * root)).normalize_or(Vec2::X) * 0.999 * MAX_PULL
}
