//! Gathers what the keys and the mouse do between ticks.

use breakout_core::Vec2;

use crate::input::{Input, Key};

#[derive(Default)]
pub(super) struct Controls {
    /// Each with the number of its physical key, as two may mean the same.
    down: Vec<(u32, Key)>,
    button_is_down: bool,
    #[cfg(not(target_family = "wasm"))]
    last_pointer: Option<Vec2>,
    has_lost_focus: bool,
    /// What no tick has seen yet.
    pending: Input,
}

impl Controls {
    pub fn set_key(&mut self, physical: u32, key: Key, is_down: bool) {
        if !is_down {
            self.down.retain(|&other| other != (physical, key));
        } else if !self.down.contains(&(physical, key)) {
            self.down.push((physical, key));
            self.pending = self.pending.clone().press(key, true);
        }
    }

    /// No key will be heard to go up now, so all do.
    pub fn lose_focus(&mut self) {
        self.down.clear();
        (self.button_is_down, self.has_lost_focus) = (false, true);
    }

    pub fn take_loss_of_focus(&mut self) -> bool {
        std::mem::take(&mut self.has_lost_focus)
    }

    pub fn set_button(&mut self, is_down: bool) {
        self.pending = self.pending.clone().press(Key::Click, is_down && !self.button_is_down);
        self.button_is_down = is_down;
    }

    pub fn point_at(&mut self, on_canvas: Vec2) {
        self.pending = self.pending.clone().point_at(on_canvas);
    }

    /// A mouse that lies still, or that has not yet moved over the window, points at nothing.
    #[cfg(not(target_family = "wasm"))]
    pub fn set_pointer(&mut self, in_window: Vec2, on_canvas: Vec2, is_inside: bool) {
        let moved = self.last_pointer.replace(in_window).is_some_and(|last| last != in_window);
        if moved && (is_inside || self.pending.pointer().is_some()) {
            self.point_at(on_canvas);
        }
    }

    /// The input of the next tick. Each press goes to one tick only.
    pub fn take(&mut self) -> Input {
        let input = self.pending.take().hold(Key::Click, self.button_is_down);
        self.down.iter().fold(input, |input, &(_, key)| input.hold(key, true))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_ticks_is_seen_once() {
        let mut controls = Controls::default();
        controls.set_key(0, Key::Space, true);
        controls.set_key(0, Key::Space, false);
        assert_eq!([controls.take(), controls.take()], [Input::new().press(Key::Space, true), Input::new()]);
    }

    #[test]
    fn a_held_key_is_not_pressed_again_when_it_repeats() {
        let mut controls = Controls::default();
        controls.set_key(0, Key::Pause, true);
        assert!(controls.take().is_pressed(Key::Pause));
        controls.set_key(0, Key::Pause, true);
        assert_eq!(controls.take(), Input::new().hold(Key::Pause, true));
    }

    #[test]
    fn a_direction_is_held_while_either_of_its_keys_is() {
        let mut controls = Controls::default();
        [0, 1].into_iter().for_each(|physical| controls.set_key(physical, Key::Left, true));
        drop(controls.take());
        controls.set_key(0, Key::Left, false);
        assert!(controls.take().is_held(Key::Left));
    }

    #[test]
    fn the_mouse_points_once_it_moves_over_the_window() {
        let mut controls = Controls::default();
        controls.set_pointer(Vec2::ZERO, Vec2::ZERO, true);
        controls.set_pointer(Vec2::NEG_X, Vec2::NEG_X, false);
        assert_eq!(controls.take().pointer(), None);
        controls.set_pointer(Vec2::X, Vec2::X, true);
        assert!(controls.take().pointer_moved());
        // The window is resized under a mouse that lies still.
        controls.set_pointer(Vec2::X, Vec2::ONE, true);
        let still = controls.take();
        assert_eq!((still.pointer(), still.pointer_moved()), (Some(Vec2::X), false));
    }
}
