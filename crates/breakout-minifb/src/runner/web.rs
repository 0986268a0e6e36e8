//! The loop of a web page. A program's `main` only leaves its game here, and the page's script then drives a [`Game`].

use std::cell::Cell;
use std::process::ExitCode;
use std::time::Duration;

use breakout_core::Vec2;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::commands::WithCommands;
use super::controls::Controls;
use super::player::{Player, Summary};
use crate::app::App;
use crate::canvas::Canvas;
use crate::error::Result;
use crate::input::Key;

/// Makes the game, given whether it plays itself and a seed.
type Maker = Box<dyn FnOnce(bool, u64) -> Result<Box<dyn Offered>>>;

thread_local! {
    static MAKER: Cell<Option<Maker>> = const { Cell::new(None) };
}

/// Each by its `KeyboardEvent.code`. Control is none of them, as with W it would close the tab.
const KEYS: [(&str, Key); 15] = [
    ("ArrowLeft", Key::Left),
    ("KeyA", Key::Left),
    ("ArrowRight", Key::Right),
    ("KeyD", Key::Right),
    ("ArrowUp", Key::Up),
    ("KeyW", Key::Up),
    ("ArrowDown", Key::Down),
    ("KeyS", Key::Down),
    ("Space", Key::Space),
    ("KeyX", Key::Action),
    ("ShiftLeft", Key::Action),
    ("KeyC", Key::Attack),
    ("KeyP", Key::Pause),
    ("KeyR", Key::Restart),
    ("KeyN", Key::Next),
];

trait Offered: App {
    fn play_headless(&mut self, player: &mut Player, ticks: Option<u64>) -> Result<String>;
}

impl<A: Summary> Offered for A {
    fn play_headless(&mut self, player: &mut Player, ticks: Option<u64>) -> Result<String> {
        while player.ticks < ticks.unwrap_or(A::HEADLESS_TICKS) && !self.is_over() {
            player.tick(self, &mut Controls::default())?;
        }
        Ok(self.summary(player.ticks))
    }
}

/// Leaves the game that `new` makes for the web page to run, as the whole of a program's `main`.
pub fn run<A: App + 'static>(mut new: impl FnMut() -> Result<A> + 'static) -> ExitCode {
    run_seeded(move |_| new())
}

/// [`run`], for a game of chance: `new` is given another seed for each game.
pub fn run_seeded<A: App + 'static>(new: impl FnMut(u64) -> Result<A> + 'static) -> ExitCode {
    offer(|plays_itself, seed| WithCommands::new(new, plays_itself, seed))
}

pub(crate) fn offer<A: Summary + 'static>(make: impl FnOnce(bool, u64) -> Result<A> + 'static) -> ExitCode {
    MAKER.set(Some(Box::new(|plays_itself, seed| Ok(Box::new(make(plays_itself, seed)?)))));
    ExitCode::SUCCESS
}

fn for_the_page<T>(result: Result<T>) -> std::result::Result<T, JsError> {
    result.map_err(|error| JsError::new(&error.to_string()))
}

#[wasm_bindgen]
pub struct Game {
    app: Box<dyn Offered>,
    player: Player,
    controls: Controls,
    canvas: Canvas,
    rgba: Vec<[u8; 4]>,
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(plays_itself: bool, seed: u32) -> std::result::Result<Self, JsError> {
        let make = MAKER.take().ok_or_else(|| JsError::new("the game has been started already"))?;
        let app = for_the_page(make(plays_itself, seed.into()))?;
        let ([width, height], player) =
            (app.settings().size, for_the_page(Player::new(&*app, plays_itself, false))?);
        Ok(Self {
            app,
            player,
            controls: Controls::default(),
            canvas: Canvas::new(width, height),
            rgba: Vec::new(),
        })
    }

    /// Plays flat out, and gives the line that `--headless` prints.
    pub fn play_headless(&mut self, ticks: Option<u32>) -> std::result::Result<String, JsError> {
        for_the_page(self.app.play_headless(&mut self.player, ticks.map(u64::from)))
    }

    pub fn keys(&self) -> String {
        self.app.settings().keys
    }

    pub fn width(&self) -> f32 {
        self.canvas.size().x
    }

    pub fn height(&self) -> f32 {
        self.canvas.size().y
    }

    pub fn is_paused(&self) -> bool {
        self.app.is_paused()
    }

    pub fn is_over(&self) -> bool {
        self.app.is_over()
    }

    /// Leaves the names of keys out of the picture.
    pub fn hide_keys(&mut self) {
        self.canvas.names_keys = false;
    }

    /// It says whether games use that key.
    pub fn set_key(&mut self, code: &str, is_down: bool) -> bool {
        let known = (0u32..).zip(KEYS).find(|(_, key)| key.0 == code);
        known.map(|(physical, (_, key))| self.controls.set_key(physical, key, is_down)).is_some()
    }

    pub fn set_pointer(&mut self, x: f32, y: f32) {
        self.controls.point_at(Vec2::new(x, y));
    }

    pub fn set_button(&mut self, is_down: bool) {
        self.controls.set_button(is_down);
    }

    pub fn lose_focus(&mut self) {
        self.controls.lose_focus();
    }

    /// Plays the ticks that are due after this much more time, and says how many they were.
    pub fn advance(&mut self, milliseconds: f64) -> std::result::Result<u32, JsError> {
        let due =
            self.player.clock.advance(Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default());
        for_the_page(
            (0..due).try_for_each(|_| self.player.tick(&mut *self.app, &mut self.controls)).map(|()| due),
        )
    }

    /// Draws a frame, and gives the address of its pixels as an `ImageData` holds them.
    pub fn draw(&mut self, debug: bool) -> usize {
        self.player.debug = debug;
        self.player.draw(&*self.app, &mut self.canvas, self.player.clock.alpha());
        self.rgba.clear();
        for row in self.canvas.rows() {
            self.rgba.extend(row.iter().map(|pixel| (pixel << 8 | 0xff).to_be_bytes()));
        }
        self.rgba.as_ptr().addr()
    }
}
