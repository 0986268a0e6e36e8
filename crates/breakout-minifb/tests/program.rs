//! The `breakout` program, with no window.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

const GAMES: [&str; 2] = ["--classic", "--seed 5"];

/// Runs the program in a folder of its own, with no display.
struct Shell(TempDir);

impl Shell {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn output(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_breakout"));
        command
            .args(arguments.split(' '))
            .current_dir(&self.0)
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command.env_remove("XDG_RUNTIME_DIR").output().unwrap()
    }

    fn lines(&self, arguments: &str) -> Vec<Value> {
        let output = self.output(arguments);
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        str::from_utf8(&output.stdout)
            .unwrap()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    fn line(&self, arguments: &str) -> Value {
        let [line] = self.lines(arguments).try_into().unwrap();
        line
    }

    fn assert_refuses(&self, arguments: &str, cause: &str) {
        let output = self.output(arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(),
            "{arguments}: {message}"
        );
        assert!(message.contains(cause), "{arguments}: {message}");
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }
}

fn level(title: &str, row: &str) -> String {
    let empty = "..............\n";
    format!("Level:\nAda\n{title}\nBricks:\n{row}\n{}Bonus:\n{}", empty.repeat(17), empty.repeat(18))
}

#[test]
fn autoplay_wins_and_a_seed_decides_the_line() {
    let shell = Shell::new();
    for flags in ["--classic --headless --autoplay", "--headless --autoplay"] {
        let line = |seed: u32| shell.line(&format!("{flags} --seed {seed}"));
        let first = line(1);
        assert_eq!((&first["outcome"], &first["bricks_left"]), (&json!("won"), &json!(0)));
        assert_eq!(first, line(1));
        assert_ne!(first["hash"], line(2)["hash"]);
    }
}

#[test]
fn with_no_player_the_ticks_run_out() {
    let mut line = Shell::new().line("--classic --headless --ticks 7");
    let hash = line.as_object_mut().unwrap().remove("hash").unwrap();
    assert_eq!(line, json!({ "ticks": 7, "outcome": "playing", "score": 0, "bricks_left": 20 }));
    assert_eq!(
        u64::from_str_radix(hash.as_str().unwrap(), 16),
        Ok(breakout_core::game::Classic::new().checksum())
    );
}

#[test]
fn a_replay_prints_the_line_of_its_recording() {
    let shell = Shell::new();
    for game in GAMES {
        let recorded = shell.line(&format!("{game} --headless --autoplay --record game"));
        assert_eq!(shell.line("--headless --replay game"), recorded);
        assert_eq!(shell.line("--headless --replay game --ticks 9")["ticks"], 9);
    }
}

#[test]
fn a_replay_needs_no_level_file() {
    let shell = Shell::new();
    shell.write("set", level("One", "abc*!xyzv#@Edd") + &level("Two", "dddddddddddddd"));
    let recorded = shell.line("set --headless --autoplay --ticks 3000 --record game");
    fs::remove_file(shell.0.path().join("set")).unwrap();
    assert_eq!(shell.line("--headless --replay game"), recorded);
}

#[test]
fn a_replay_that_departs_fails_with_its_tick() {
    let shell = Shell::new();
    shell.line("--classic --headless --ticks 70 --record game");
    let mut bytes = shell.read("game");
    bytes.truncate(bytes.len() - 8);
    *bytes.last_mut().unwrap() ^= 1;
    bytes.extend(breakout_core::Checksum::new().bytes(&bytes).finish().to_le_bytes());
    shell.write("game", bytes);
    shell.assert_refuses("--headless --replay game", "departs from the recorded game at tick 70");
}

#[test]
fn a_screenshot_shows_the_last_frame_and_the_debug_lines() {
    let shell = Shell::new();
    for game in GAMES {
        let picture = |flags: &str| {
            shell.line(&format!("{game} --headless --autoplay --screenshot frame.png {flags}"));
            shell.read("frame.png")
        };
        let plain = picture("--ticks 200");
        assert!(plain.starts_with(b"\x89PNG") && plain == picture("--ticks 200"));
        assert!(plain != picture("--ticks 201") && plain != picture("--ticks 200 --debug"));
    }
}

#[test]
fn list_prints_a_line_for_each_level() {
    let shell = Shell::new();
    shell.write("set", level("\u{1b}\"One\"", "ab.E#@") + &level("", "E"));
    let expected = [
        json!({ "number": 1, "title": "\"One\"", "author": "Ada", "bricks": 2 }),
        json!({ "number": 2, "title": "", "author": "Ada", "bricks": 0 }),
    ];
    assert_eq!(shell.lines("set --list"), expected);
    assert_eq!(shell.lines("--list")[0]["title"], "Daybreak");
}

#[test]
fn each_mistake_gets_its_cause_and_destroys_no_file() {
    let shell = Shell::new();
    let files =
        [("set", level("One", "d")), ("broken", level("One", "dQ")), ("old", "BREAKOUT is precious".into())];
    files.iter().for_each(|(name, text)| shell.write(name, text));
    shell.write("huge", vec![b'\n'; (8 << 20) + 1]);
    for (arguments, cause) in [
        ("--fast", "unexpected argument '--fast'"),
        ("--headless --seed -1", "invalid value '-1' for '--seed <N>'"),
        ("--headless --level 0 --record new", "there is no level 0"),
        ("set --headless --level 2", "there is no level 2: the levels go from 1 to 1"),
        ("set --classic", "cannot be used with"),
        ("--replay old --seed 3", "cannot be used with"),
        ("missing\u{1b} --list", "cannot read missing\\u{1b}: "),
        (". --list", "cannot read .: "),
        ("broken --headless", "broken: line 5: 'Q' in column 2 is not a brick"),
        ("huge --list", "huge: a level set is at most 8 MiB"),
        ("--headless --replay old", "has version 32"),
        ("--headless --replay set", "set: this is not a Breakout replay"),
        ("--headless --record set", "cannot write set: it exists, and is not a replay"),
        ("--headless --record old", "cannot write old: it exists, and is not a replay"),
        ("--headless --screenshot set", "cannot write set: it exists, and is not a PNG picture"),
        ("--headless --screenshot nowhere/frame.png --record new", "cannot write nowhere/frame.png: "),
        ("--headless --record .", "cannot write .: "),
        ("--headless --record new/", "cannot write new/: "),
        ("set --headless --record ./set", "would be overwritten"),
        #[cfg(target_os = "linux")]
        ("--record new", "use --headless"),
    ] {
        shell.assert_refuses(arguments, cause);
    }
    assert!(files.iter().all(|(name, text)| shell.read(name) == text.as_bytes()));
    assert_eq!(fs::read_dir(&shell.0).unwrap().count(), 4);
}

#[test]
fn a_file_is_replaced_only_by_its_own_kind_unless_it_is_empty() {
    let shell = Shell::new();
    ["game", "frame"].into_iter().for_each(|name| shell.write(name, ""));
    let files = |ticks: u32| {
        shell.line(&format!("--headless --autoplay --ticks {ticks} --record game --screenshot frame"));
        [shell.read("game"), shell.read("frame")]
    };
    let (first, second) = (files(1), files(400));
    assert!(first[0] != second[0] && first[1] != second[1]);
    shell.assert_refuses("--headless --record frame", "is not a replay");
    shell.assert_refuses("--headless --screenshot game", "is not a PNG picture");
    assert!([shell.read("game"), shell.read("frame")] == second);
}

#[cfg(unix)]
#[test]
fn a_recording_follows_a_link_and_keeps_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let shell = Shell::new();
    let real = shell.0.path().join("real");
    shell.line("--classic --headless --ticks 5 --record real");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real", shell.0.path().join("link")).unwrap();
    shell.line("--headless --ticks 1 --record link");
    assert_eq!(shell.line("--headless --replay real")["ticks"], 1);
    assert_eq!(fs::metadata(real).unwrap().permissions().mode() & 0o777, 0o640);
}
