//! What every small game gets from its loop: its keys on the screen, pausing and restarting.

use breakout_core::Rng;

use super::player::Summary;
use crate::app::{App, Settings};
use crate::canvas::Canvas;
use crate::error::Result;
use crate::input::{Input, Key};
use crate::output::json_line;

/// For how many seconds a game that cannot wait shows its keys.
const KEYS_SECONDS: f32 = 6.0;

pub(super) struct WithCommands<A, F> {
    app: A,
    new: F,
    /// Gives the seed of each game after the first.
    seeds: Rng,
    is_on: bool,
    paused: bool,
    /// The keys, while they are shown.
    keys: Option<String>,
    seconds: f32,
    /// What started the game and is still held, which must not play it too.
    stale: Input,
}

impl<A: App, F: FnMut(u64) -> Result<A>> WithCommands<A, F> {
    pub fn new(mut new: F, plays_itself: bool, seed: u64) -> Result<Self> {
        let app = new(seed)?;
        let Settings { commands: is_on, keys, .. } = app.settings();
        let more = if is_on { "\nP pauses, and R restarts.\n\nPress Space, or click, to play." } else { "" };
        let keys = (!keys.is_empty() && !plays_itself).then(|| keys + more);
        Ok(Self {
            app,
            new,
            seeds: Rng::new(seed),
            is_on,
            paused: false,
            keys,
            seconds: 0.0,
            stale: Input::new(),
        })
    }
}

impl<A: App, F: FnMut(u64) -> Result<A>> App for WithCommands<A, F> {
    fn settings(&self) -> Settings {
        self.app.settings()
    }

    fn tick(&mut self, input: &Input, dt: f32) -> Result {
        self.seconds += dt;
        let is_waiting = self.is_on && self.keys.is_some();
        self.keys.take_if(|_| if is_waiting { input.has_press() } else { self.seconds > KEYS_SECONDS });
        if is_waiting {
            self.stale = input.clone();
            return Ok(());
        }
        let input = &input.without(&mut self.stale);
        if self.is_on && input.is_pressed(Key::Pause) && !self.app.is_over() {
            self.paused = !self.paused;
            if self.paused {
                self.app.interrupt();
            }
        }
        if self.is_on && input.is_pressed(Key::Restart) {
            (self.app, self.paused) = ((self.new)(self.seeds.next_u64())?, false);
        } else if !self.paused {
            self.app.tick(input, dt)?;
        }
        Ok(())
    }

    fn autoplay(&mut self) -> Input {
        if self.paused { Input::new() } else { self.app.autoplay() }
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f32) {
        self.app.draw(canvas, if self.is_paused() { 1.0 } else { alpha });
        if let Some(keys) = &self.keys {
            canvas.key_card(keys, 0.5);
        } else if self.paused {
            canvas.banner("PAUSED", "P resumes");
        }
    }

    fn draw_debug(&self, canvas: &mut Canvas) {
        self.app.draw_debug(canvas);
    }

    fn is_over(&self) -> bool {
        self.app.is_over()
    }

    fn is_paused(&self) -> bool {
        self.paused || (self.is_on && self.keys.is_some()) || self.app.is_paused()
    }

    fn report(&self) -> Vec<(&'static str, u64)> {
        self.app.report()
    }
}

impl<A: App, F: FnMut(u64) -> Result<A>> Summary for WithCommands<A, F> {
    const HEADLESS_TICKS: u64 = 3_600;

    fn summary(&self, ticks: u64) -> String {
        let counts = [("ticks", ticks)].into_iter().chain(self.report());
        json_line(counts.map(|(name, count)| (name, count.into())))
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// Counts its ticks, from 0 when it is made.
    struct Counter<'a>(&'a Cell<u32>, bool);

    impl App for Counter<'_> {
        fn settings(&self) -> Settings {
            Settings::new("Counter").commands(self.1).keys("Space counts.")
        }

        fn tick(&mut self, _: &Input, _: f32) -> Result {
            self.0.update(|ticks| ticks + 1);
            Ok(())
        }

        fn autoplay(&mut self) -> Input {
            Input::new()
        }

        fn draw(&self, _: &mut Canvas, _: f32) {}
    }

    #[test]
    fn p_pauses_and_r_restarts_unless_commands_are_off() {
        for (commands, expected) in [(true, [1, 1, 1, 0, 1]), (false, [1, 2, 3, 4, 5])] {
            let ticks = Cell::new(0);
            let new = |_| {
                ticks.set(0);
                Ok(Counter(&ticks, commands))
            };
            let mut game = WithCommands::new(new, true, 1).unwrap();
            let counts = [Key::Space, Key::Pause, Key::Space, Key::Restart, Key::Space].map(|key| {
                game.tick(&Input::new().press(key, true), 0.1).unwrap();
                ticks.get()
            });
            assert_eq!(counts, expected);
        }
    }

    #[test]
    fn a_player_sees_the_keys_before_the_first_tick_unless_the_game_cannot_wait() {
        for (commands, expected) in [(true, [0, 0, 1]), (false, [1, 2, 3])] {
            let ticks = Cell::new(0);
            let mut game = WithCommands::new(|_| Ok(Counter(&ticks, commands)), false, 1).unwrap();
            let is_shown = |game: &dyn App| {
                let mut canvas = Canvas::new(300, 200);
                game.draw(&mut canvas, 1.0);
                canvas != Canvas::new(300, 200)
            };
            assert!(is_shown(&game));
            let counts = [false, true, false].map(|presses| {
                game.tick(&Input::new().press(Key::Space, presses), 3.0).unwrap();
                ticks.get()
            });
            assert_eq!((counts, is_shown(&game)), (expected, false));
        }
    }

    /// Keeps the input of its last tick.
    #[derive(Default)]
    struct Listener {
        heard: Input,
        interruptions: u32,
        is_over: bool,
        banner: Option<&'static str>,
    }

    impl App for Listener {
        fn settings(&self) -> Settings {
            Settings::new("Listener").keys("Any key.")
        }

        fn tick(&mut self, input: &Input, _: f32) -> Result {
            self.heard = input.clone();
            Ok(())
        }

        fn interrupt(&mut self) {
            self.interruptions += 1;
        }

        fn autoplay(&mut self) -> Input {
            Input::new()
        }

        fn draw(&self, canvas: &mut Canvas, _: f32) {
            self.banner.into_iter().for_each(|heading| canvas.banner(heading, "A hint"));
        }

        fn is_over(&self) -> bool {
            self.is_over
        }
    }

    #[test]
    fn what_starts_a_game_does_not_play_it_until_it_is_pressed_again() {
        for key in [Key::Click, Key::Space, Key::Left] {
            let mut game = WithCommands::new(|_| Ok(Listener::default()), false, 1).unwrap();
            let held = Input::new().hold(key, true);
            let (pressed, other) = (held.clone().press(key, true), held.clone().hold(Key::Up, true));
            let heard = [&pressed, &held, &other, &pressed, &held].map(|input| {
                game.tick(input, 0.1).unwrap();
                [key, Key::Up].map(|key| game.app.heard.is_held(key))
            });
            assert_eq!(heard, [[false, false], [false, false], [false, true], [true, false], [true, false]]);
        }
    }

    #[test]
    fn a_game_is_told_of_each_pause() {
        let mut game = WithCommands::new(|_| Ok(Listener::default()), true, 1).unwrap();
        let counts = [Key::Pause, Key::Space, Key::Pause, Key::Pause].map(|key| {
            game.tick(&Input::new().press(key, true), 0.1).unwrap();
            game.app.interruptions
        });
        assert_eq!(counts, [1, 1, 1, 2]);
    }

    #[test]
    fn a_game_that_is_over_does_not_pause_and_no_two_banners_mix() {
        let picture = |banner, is_over, pauses| {
            let new = |_| Ok(Listener { banner, is_over, ..Listener::default() });
            let (mut game, mut canvas) = (WithCommands::new(new, true, 1).unwrap(), Canvas::new(300, 200));
            game.tick(&Input::new().press(Key::Pause, pauses), 0.1).unwrap();
            game.draw(&mut canvas, 1.0);
            canvas
        };
        assert!(picture(Some("GAME OVER"), true, true) == picture(Some("GAME OVER"), true, false));
        assert!(picture(Some("LEVEL CLEARED"), false, true) == picture(None, false, true));
    }

    #[test]
    fn each_restart_has_a_new_seed_which_the_first_one_decides() {
        let seeds_after = |first: u64| {
            let mut seeds = Vec::new();
            let new = |seed| {
                seeds.push(seed);
                Ok(Listener::default())
            };
            let mut game = WithCommands::new(new, true, first).unwrap();
            (0..2).for_each(|_| game.tick(&Input::new().press(Key::Restart, true), 0.1).unwrap());
            seeds
        };
        let seeds = seeds_after(5);
        assert!(seeds[0] == 5 && seeds[1] != 5 && seeds[2] != seeds[1], "{seeds:?}");
        assert!(seeds == seeds_after(5) && seeds[1] != seeds_after(6)[1]);
    }

    #[test]
    fn the_given_arguments_are_read() {
        let ticks = Cell::new(0);
        let code = crate::run_from(["counter", "--headless", "--ticks", "7"], || Ok(Counter(&ticks, true)));
        assert_eq!((code, ticks.get()), (std::process::ExitCode::SUCCESS, 7));
    }
}
