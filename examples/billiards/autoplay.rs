//! Picks a shot.

use breakout_core::{BodyRef, Vec2};

use crate::table::{POCKETS, RADIUS, Table};

/// Where to aim the cue ball, which is at `from`, and with how much power.
pub fn best_shot(table: &Table, from: Vec2) -> (Vec2, f32) {
    let targets = || table.balls().filter(|ball| ball.id() != table.cue_ball);
    let pots =
        targets().flat_map(|ball| POCKETS.map(|pocket| pot(table, from, ball, pocket.into()))).flatten();
    match pots.max_by(|one, other| one.1.total_cmp(&other.1)) {
        Some((contact, _)) if table.shots > 0 => (contact, 0.55),
        // With nothing on, it hits hard and hopes.
        _ => (
            targets()
                .nth(table.shots as usize % targets().count().max(1))
                .map_or(from, |ball| ball.position()),
            1.0,
        ),
    }
}

/// Where the cue ball must be to send `ball` into `pocket`, and how straight that shot is, if both ways are clear.
fn pot(table: &Table, from: Vec2, ball: BodyRef<'_>, pocket: Vec2) -> Option<(Vec2, f32)> {
    let onward = (pocket - ball.position()).try_normalize()?;
    let contact = ball.position() - onward * 2.0 * RADIUS;
    let straightness = (contact - from).try_normalize()?.dot(onward);
    let is_clear =
        |from: Vec2, to: Vec2| table.first_hit(from, to - from, &[table.cue_ball, ball.id()]).is_none();
    (straightness > 0.35 && is_clear(from, contact) && is_clear(ball.position(), pocket - onward * RADIUS))
        .then_some((contact, straightness))
}
