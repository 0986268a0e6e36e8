//! The window itself.

use std::cell::RefCell;
use std::rc::Rc;

use breakout_core::Vec2;
use minifb::{MouseButton, MouseMode, ScaleMode, UseGPU, WindowOptions};

use super::controls::Controls;
use super::screen::Screen;
use crate::app::Settings;
use crate::canvas::Canvas;
use crate::error::Result;
use crate::input::Input;

/// Only spares the processor: the clock paces the game.
const FRAMES_PER_SECOND: usize = 120;

pub(super) struct Window {
    window: minifb::Window,
    screen: Screen,
    controls: Rc<RefCell<Controls>>,
}

/// Polling would miss a key that goes down and up between two frames.
struct KeyListener(Rc<RefCell<Controls>>);

impl minifb::InputCallback for KeyListener {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        self.0.borrow_mut().set_key(key, is_down);
    }
}

impl Window {
    pub fn open(settings: &Settings) -> Result<Self> {
        let [width, height] = settings.size.map(|length| usize::from(length.max(1)));
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            use_gpu: UseGPU::Disabled,
            ..WindowOptions::default()
        };
        let mut window = minifb::Window::new(&settings.title, width, height, options)
            .map_err(|error| format!("cannot open a window ({error}). With no display, use --headless"))?;
        window.set_target_fps(FRAMES_PER_SECOND);
        let controls = Rc::default();
        window.set_input_callback(Box::new(KeyListener(Rc::clone(&controls))));
        Ok(Self { window, screen: Screen::new(settings.size, [width, height]), controls })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open() && !self.controls.borrow().wants_to_quit()
    }

    pub fn take_input(&mut self) -> Input {
        self.controls.borrow_mut().take()
    }

    /// Shows a frame, and gathers the input that came since the last one.
    pub fn show(&mut self, draw: impl FnOnce(&mut Canvas)) -> Result {
        let (width, height) = self.window.get_size();
        let [width, height] = [width.max(1), height.max(1)];
        let pixels = self.screen.frame([width, height], draw);
        self.window
            .update_with_buffer(pixels, width, height)
            .map_err(|error| format!("cannot draw: {error}"))?;

        let mut controls = self.controls.borrow_mut();
        controls.set_button(self.window.get_mouse_down(MouseButton::Left));
        if let Some(position) = self.window.get_mouse_pos(MouseMode::Pass).map(Vec2::from) {
            let is_inside =
                position.min_element() >= 0.0 && position.x < width as f32 && position.y < height as f32;
            controls.set_pointer(position, self.screen.to_canvas(position), is_inside);
        }
        Ok(())
    }
}
