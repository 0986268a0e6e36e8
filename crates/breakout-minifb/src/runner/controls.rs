//! Gathers what the keys and the mouse do between ticks.

use breakout_core::Vec2;
use minifb::Key as Physical;

use crate::input::{Input, Key};

#[derive(Default)]
pub(super) struct Controls {
    down: Vec<Physical>,
    button_is_down: bool,
    last_pointer: Option<Vec2>,
    wants_to_quit: bool,
    /// What no tick has seen yet.
    pending: Input,
}

impl Controls {
    pub fn set_key(&mut self, physical: Physical, is_down: bool) {
        self.wants_to_quit |= is_down && physical == Physical::Escape;
        let is_repeat = self.down.contains(&physical);
        if !is_down {
            self.down.retain(|&other| other != physical);
        } else if !is_repeat && let Some(key) = meaning(physical) {
            self.down.push(physical);
            self.pending = self.pending.clone().press(key, true);
        }
    }

    pub fn set_button(&mut self, is_down: bool) {
        self.pending = self.pending.clone().press(Key::Click, is_down && !self.button_is_down);
        self.button_is_down = is_down;
    }

    /// A mouse that lies still, or that has not yet moved over the window, points at nothing.
    pub fn set_pointer(&mut self, in_window: Vec2, on_canvas: Vec2, is_inside: bool) {
        let moved = self.last_pointer.replace(in_window).is_some_and(|last| last != in_window);
        if moved && (is_inside || self.pending.pointer().is_some()) {
            self.pending = self.pending.clone().point_at(on_canvas);
        }
    }

    pub fn wants_to_quit(&self) -> bool {
        self.wants_to_quit
    }

    /// The input of the next tick. Each press goes to one tick only.
    pub fn take(&mut self) -> Input {
        let input = self.pending.take().hold(Key::Click, self.button_is_down);
        self.down
            .iter()
            .filter_map(|&physical| meaning(physical))
            .fold(input, |input, key| input.hold(key, true))
    }
}

fn meaning(physical: Physical) -> Option<Key> {
    Some(match physical {
        Physical::Left | Physical::A => Key::Left,
        Physical::Right | Physical::D => Key::Right,
        Physical::Up | Physical::W => Key::Up,
        Physical::Down | Physical::S => Key::Down,
        Physical::Space => Key::Space,
        Physical::X | Physical::LeftShift => Key::Action,
        Physical::C | Physical::LeftCtrl => Key::Attack,
        Physical::P => Key::Pause,
        Physical::R => Key::Restart,
        Physical::N => Key::Next,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_ticks_is_seen_once() {
        let mut controls = Controls::default();
        controls.set_key(Physical::Space, true);
        controls.set_key(Physical::Space, false);
        assert_eq!([controls.take(), controls.take()], [Input::new().press(Key::Space, true), Input::new()]);
    }

    #[test]
    fn a_held_key_is_not_pressed_again_when_it_repeats() {
        let mut controls = Controls::default();
        controls.set_key(Physical::P, true);
        assert!(controls.take().is_pressed(Key::Pause));
        controls.set_key(Physical::P, true);
        assert_eq!(controls.take(), Input::new().hold(Key::Pause, true));
    }

    #[test]
    fn a_direction_is_held_while_either_of_its_keys_is() {
        let mut controls = Controls::default();
        [Physical::A, Physical::Left].into_iter().for_each(|key| controls.set_key(key, true));
        drop(controls.take());
        controls.set_key(Physical::A, false);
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
