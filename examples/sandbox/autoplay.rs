//! Goes through the scenes, and makes each one's gestures with the pointer.

use breakout_core::{Result, Vec2};
use breakout_minifb::{Input, Key};

use crate::room::Gesture;
use crate::sandbox::{SCENES, Sandbox, tab};

pub const SCENE_TICKS: u64 = 720;
/// A gesture is a wait, a move and a short hold.
const GESTURE_TICKS: u64 = 220;
const WAIT_TICKS: u64 = 100;
const MOVE_TICKS: u64 = 70;
const HOLD_TICKS: u64 = 20;

pub fn input(sandbox: &Sandbox) -> Result<Input> {
    let steps = sandbox.world.steps();
    if steps >= SCENE_TICKS {
        return Ok(Input::new()
            .point_at(tab((sandbox.scene + 1) % SCENES.len()).center())
            .press(Key::Click, true));
    }
    let gesture = sandbox.gestures.get((steps / GESTURE_TICKS) as usize);
    let tick = (steps % GESTURE_TICKS).checked_sub(WAIT_TICKS).filter(|&tick| tick < MOVE_TICKS + HOLD_TICKS);
    let Some((&gesture, tick)) = gesture.zip(tick) else { return Ok(Input::new()) };
    let pointer = match (gesture, sandbox.hand.grip) {
        (Gesture::Swipe(from, to), _) => Vec2::from(from).lerp(to.into(), (tick as f32 / 20.0).min(1.0)),
        (Gesture::Carry(body, _), None) => sandbox.world.body(body)?.position(),
        (Gesture::Carry(_, to), Some(grip)) => {
            let [pointer, _] = sandbox.world.joint(grip)?.anchors();
            // It rises sooner than it goes across, to clear what is in the way.
            let share = Vec2::new(1.0, 3.0) / MOVE_TICKS.saturating_sub(tick).max(1) as f32;
            pointer + (Vec2::from(to) - pointer) * share.min(Vec2::ONE)
        }
    };
    Ok(Input::new().point_at(pointer).press(Key::Click, tick == 0).hold(Key::Click, true))
}
