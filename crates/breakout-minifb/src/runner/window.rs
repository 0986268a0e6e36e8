//! The window itself.

use std::cell::{Cell, RefCell, RefMut};
use std::rc::Rc;
use std::time::{Duration, Instant};

use breakout_core::Vec2;
use minifb::{Key as Physical, MouseButton, MouseMode, ScaleMode, UseGPU, WindowOptions};

#[cfg(target_os = "linux")]
use super::clicks::Clicks;
use super::controls::Controls;
use super::focus::Focus;
use super::screen::Screen;
use crate::app::Settings;
use crate::canvas::Canvas;
use crate::error::Result;
use crate::input::Key;

/// These only spare the processor: the clock paces the game.
const FRAMES_PER_SECOND: usize = 120;
const IDLE_POLLS_PER_SECOND: usize = 30;
/// A picture that stands still is drawn this often, as minifb does not say when a window is uncovered.
const IDLE_REDRAW: Duration = Duration::from_millis(500);

pub(super) struct Window {
    window: minifb::Window,
    screen: Screen,
    keyboard: Rc<Keyboard>,
    #[cfg(target_os = "linux")]
    clicks: Option<Clicks>,
    focus: Focus,
    /// When a picture that stands still was drawn, and at what size.
    still: Option<(Instant, [usize; 2])>,
}

#[derive(Default)]
struct Keyboard {
    controls: RefCell<Controls>,
    wants_to_quit: Cell<bool>,
}

/// Polling would miss a key that goes down and up between two frames.
struct KeyListener(Rc<Keyboard>);

impl minifb::InputCallback for KeyListener {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, physical: Physical, is_down: bool) {
        self.0.wants_to_quit.update(|wants| wants || (is_down && physical == Physical::Escape));
        if let Some(key) = meaning(physical) {
            self.0.controls.borrow_mut().set_key(physical as u32, key, is_down);
        }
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
            .map_err(|error| why_not(&error.to_string()))?;
        let keyboard = Rc::default();
        window.set_input_callback(Box::new(KeyListener(Rc::clone(&keyboard))));
        Ok(Self {
            #[cfg(target_os = "linux")]
            clicks: Clicks::of(&window)?,
            window,
            screen: Screen::new(settings.size, [width, height]),
            keyboard,
            focus: Focus::on(std::env::consts::OS),
            still: None,
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open() && !self.keyboard.wants_to_quit.get()
    }

    pub fn controls(&self) -> RefMut<'_, Controls> {
        self.keyboard.controls.borrow_mut()
    }

    /// Shows a frame, and gathers the input that came since the last one.
    pub fn show(&mut self, is_still: bool, draw: impl FnOnce(&mut Canvas)) -> Result {
        let size @ [width, height] = <[usize; 2]>::from(self.window.get_size()).map(|length| length.max(1));
        self.window.set_target_fps(if is_still { IDLE_POLLS_PER_SECOND } else { FRAMES_PER_SECOND });
        if is_still && self.still.is_some_and(|(when, then)| when.elapsed() < IDLE_REDRAW && then == size) {
            self.window.update();
        } else {
            self.still = is_still.then(|| (Instant::now(), size));
            let pixels = self.screen.frame(size, draw);
            self.window
                .update_with_buffer(pixels, width, height)
                .map_err(|error| format!("cannot draw: {error}"))?;
        }

        let mut controls = self.keyboard.controls.borrow_mut();
        if let Some(position) = self.window.get_mouse_pos(MouseMode::Pass).map(Vec2::from) {
            let is_inside =
                position.min_element() >= 0.0 && position.x < width as f32 && position.y < height as f32;
            controls.set_pointer(position, self.screen.to_canvas(position), is_inside);
        }
        if self.focus.was_lost(self.window.is_active()) {
            controls.lose_focus();
        }
        #[cfg(target_os = "linux")]
        if let Some(clicks) = &self.clicks {
            return clicks.each(|is_down| controls.set_button(is_down));
        }
        controls.set_button(self.window.get_mouse_down(MouseButton::Left));
        Ok(())
    }
}

/// minifb tells its causes apart only in its messages.
fn why_not(error: &str) -> String {
    let libraries = [("load Xlib", "libX11", "libx11-6"), ("load XCursor", "libXcursor", "libxcursor1")];
    match libraries.into_iter().find(|(sign, ..)| error.contains(sign)) {
        Some((_, library, package)) => {
            format!(
                "cannot open a window, as the library {library} is missing. On Debian and Ubuntu, install {package}"
            )
        }
        None => format!("cannot open a window ({error}). With no display, use --headless"),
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
