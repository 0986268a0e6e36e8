//! Drives the real window. Each test starts its own X server, and needs `Xvfb` and `xdotool`:
//!
//!     cargo test -p breakout-minifb --test window -- --ignored

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use breakout_core::game::Playback;
use tempfile::TempDir;

const WIDTH: usize = 1280;
const HEIGHT: usize = 960;
/// Blue, green and red, as the X server keeps them.
const PADDLE_COLOR: [u8; 3] = [0xe6, 0xdc, 0x4d];
const PATIENCE: Duration = Duration::from_secs(60);

/// Ends with the test, even one that fails.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Desktop {
    game: Process,
    _server: Process,
    display: String,
    folder: TempDir,
}

impl Desktop {
    fn start(flags: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-noreset",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            &format!("{WIDTH}x{HEIGHT}x24"),
        ]);
        let mut server =
            Process(server.arg("-fbdir").arg(folder.path()).stdout(Stdio::piped()).spawn().expect("Xvfb"));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");

        let mut game = Command::new(env!("CARGO_BIN_EXE_breakout"));
        game.args(flags).args(["--record", "game"]).current_dir(&folder).env("DISPLAY", &display);
        let game = Process(game.env_remove("WAYLAND_DISPLAY").env_remove("XDG_RUNTIME_DIR").spawn().unwrap());
        let desktop = Self { game, _server: server, display, folder };
        wait_until("the first frame", || desktop.paddle_x().is_some());
        desktop.xdotool("search --name Breakout windowmove 0 0 windowfocus --sync");
        desktop
    }

    fn xdotool(&self, arguments: &str) {
        let status =
            Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool").success(), "xdotool {arguments}");
    }

    /// Four bytes for each pixel, which end the server's file.
    fn picture(&self) -> Vec<u8> {
        let mut dump = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        dump.split_off(dump.len() - WIDTH * HEIGHT * 4)
    }

    /// The middle of the lowest row of the paddle's color.
    fn paddle_x(&self) -> Option<usize> {
        self.picture().chunks(WIDTH * 4).rev().find_map(|row| {
            let is_paddle = |pixel: &[u8]| pixel[..3] == PADDLE_COLOR;
            Some((row.chunks(4).position(is_paddle)? + row.chunks(4).rposition(is_paddle)?) / 2)
        })
    }

    fn stays_still(&self) -> bool {
        let first = self.picture();
        (0..5).all(|_| {
            sleep(Duration::from_millis(100));
            self.picture() == first
        })
    }

    fn wait_for_paddle(&self, what: &str, condition: impl Fn(usize) -> bool) {
        wait_until(what, || self.paddle_x().is_some_and(&condition));
    }
}

fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "waited in vain for {what}");
        sleep(Duration::from_millis(10));
    }
}

fn play_by_hand(flags: &[&str], width: usize) {
    let mut desktop = Desktop::start(flags);
    for (key, goes_left) in [("Left", true), ("Right", false), ("a", true), ("d", false)] {
        desktop.xdotool(&format!("keydown {key}"));
        desktop.wait_for_paddle(key, |x| if goes_left { x < width / 3 } else { x > width * 2 / 3 });
        desktop.xdotool(&format!("keyup {key}"));
    }
    desktop.xdotool("mousemove 150 100");
    desktop.wait_for_paddle("the paddle to follow the mouse", |x| x.abs_diff(150) <= 6);

    wait_until("the ball to wait", || desktop.stays_still());
    desktop.xdotool("key --delay 0 space");
    wait_until("a tap of Space to launch", || !desktop.stays_still());
    desktop.xdotool("key --delay 0 p keydown Right");
    wait_until("P to freeze the picture", || desktop.stays_still());
    assert!(desktop.paddle_x().unwrap().abs_diff(150) <= 6, "the paddle moved in the pause");
    desktop.xdotool("key --delay 0 p");
    desktop.wait_for_paddle("P to resume", |x| x > width * 2 / 3);
    desktop.xdotool("keyup Right key r");
    desktop.wait_for_paddle("R to restart", |x| x.abs_diff(width / 2) <= 2);

    desktop.xdotool(&format!("search --name Breakout windowsize {WIDTH} {HEIGHT}"));
    desktop.wait_for_paddle("the picture to fill the window", |x| x.abs_diff(WIDTH / 2) <= 4);

    desktop.xdotool("key --delay 0 Escape");
    wait_until("Esc to quit", || desktop.game.0.try_wait().unwrap().is_some());
    assert_eq!(desktop.game.0.wait().unwrap().code(), Some(0));

    let mut playback =
        Playback::from_bytes(&std::fs::read(desktop.folder.path().join("game")).unwrap()).unwrap();
    let mut was_paused = false;
    while !playback.is_finished() {
        playback.tick().unwrap();
        was_paused |= playback.game().is_paused();
    }
    assert!(was_paused, "the recording holds what was played");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_classic_game_answers_the_keys_and_the_mouse() {
    play_by_hand(&["--classic"], 400);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_modern_game_answers_the_keys_and_the_mouse() {
    play_by_hand(&[], 640);
}
