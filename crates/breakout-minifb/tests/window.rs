//! Drives the real window. Each test starts its own X server, and needs `Xvfb` and `xdotool`:
//!
//!     cargo test -p breakout-minifb --test window -- --ignored

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use breakout_core::game::{Game, Playback};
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
    server: Process,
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
        let desktop = Self { game, server, display, folder };
        wait_until("the first frame", || desktop.paddle_x().is_some());
        desktop.xdotool("search --name Breakout windowmove 0 0 windowfocus --sync");
        desktop
    }

    fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .expect("xdotool");
        assert!(output.status.success(), "xdotool {arguments}");
        String::from_utf8(output.stdout).unwrap()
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

    fn wait_for_exit(&mut self) -> Option<i32> {
        wait_until("the game to quit", || self.game.0.try_wait().unwrap().is_some());
        self.game.0.wait().unwrap().code()
    }

    /// The game after each recorded tick.
    fn recording(&self) -> Vec<Game> {
        let mut playback =
            Playback::from_bytes(&std::fs::read(self.folder.path().join("game")).unwrap()).unwrap();
        let mut games = Vec::new();
        while !playback.is_finished() {
            playback.tick().unwrap();
            games.push(playback.game().clone());
        }
        games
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
    assert_eq!(desktop.wait_for_exit(), Some(0));
    assert!(desktop.recording().iter().any(Game::is_paused), "the recording holds what was played");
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

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn losing_the_focus_pauses_the_game_and_releases_its_keys() {
    let mut desktop = Desktop::start(&[]);
    desktop.xdotool("keydown Left");
    desktop.wait_for_paddle("Left", |x| x < 200);
    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    // Keys go to the window under the pointer, if it is inside the one that has the focus.
    desktop.xdotool(&format!("mousemove 1200 900 windowfocus {}", root.trim()));
    sleep(Duration::from_millis(500));
    desktop.xdotool("keyup Left search --name Breakout windowfocus --sync");
    desktop.xdotool("key --delay 0 p keydown Right");
    desktop.wait_for_paddle("Right, with Left let go", |x| x > 500);
    desktop.xdotool("keyup Right key Escape");
    desktop.wait_for_exit();
    let games = desktop.recording();
    assert!(games.iter().any(Game::is_paused) && !games.last().unwrap().is_paused());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_click_that_is_over_within_a_frame_launches_the_ball() {
    let desktop = Desktop::start(&[]);
    desktop.xdotool("mousemove 150 100");
    desktop.wait_for_paddle("the paddle to follow the mouse", |x| x.abs_diff(150) <= 6);
    wait_until("the ball to wait", || desktop.stays_still());
    desktop.xdotool("mousedown 1 mouseup 1");
    wait_until("the click to launch", || !desktop.stays_still());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_recording_survives_ctrl_c_and_sigterm() {
    for signal in ["INT", "TERM"] {
        let mut desktop = Desktop::start(&[]);
        desktop.xdotool("keydown Left");
        desktop.wait_for_paddle("Left", |x| x < 200);
        let kill = format!("kill -{signal} {}", desktop.game.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert!(desktop.wait_for_exit().is_some(), "it ended by itself");
        let Some(Game::Modern(last)) = desktop.recording().pop() else { panic!("nothing was recorded") };
        assert!(last.paddle().position().x < 200.0);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_recording_survives_the_death_of_the_display() {
    let mut desktop = Desktop::start(&[]);
    desktop.xdotool("keydown Left");
    desktop.wait_for_paddle("Left", |x| x < 200);
    sleep(Duration::from_secs(3));
    desktop.server.0.kill().unwrap();
    assert_ne!(desktop.wait_for_exit(), Some(0));
    let Some(Game::Modern(last)) = desktop.recording().pop() else { panic!("nothing was recorded") };
    assert!(last.paddle().position().x < 200.0);
}
