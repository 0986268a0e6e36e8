//! Two-player Pong with rollback, on GGRS. The game is the `pong` example's, unchanged. See `peer.rs`.
//!
//! Each player runs one process, and steers with Up and Down:
//!
//! ```text
//! rollback --side left --port 7000 --peer localhost:7001
//! rollback --side right --port 7001 --peer localhost:7000
//! ```

#[path = "../pong/court.rs"]
mod court;
mod link;
mod loopback;
mod peer;
#[path = "../pong/rules.rs"]
mod rules;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use breakout_minifb::{Align, App, Canvas, Color, Input, Key, Result, Settings};
use clap::{Parser, ValueEnum};
use link::Link;
use peer::Peer;

/// Two-player Pong over UDP. With no arguments, it plays both peers on loopback and checks that they agree.
#[derive(Parser)]
struct Arguments {
    /// The paddle that this player steers
    #[arg(long)]
    side: Side,
    /// The UDP port to listen on
    #[arg(long)]
    port: u16,
    /// The other player's host name or IPv4 address, and port
    #[arg(long, value_name = "HOST:PORT")]
    peer: String,
    /// The flags that every example takes, such as --autoplay and --debug
    #[arg(last = true)]
    flags: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    Left,
    Right,
}

impl App for Peer {
    fn settings(&self) -> Settings {
        Settings::new(["Rollback Pong: left", "Rollback Pong: right"][self.player])
            .commands(false)
            .keys("Up and Down move your paddle.")
    }

    fn tick(&mut self, input: &Input, _dt: f32) -> Result {
        Peer::tick(self, input.direction().y as i8)
    }

    fn autoplay(&mut self) -> Input {
        let steer = self.timeline.pong.computer(self.player).unwrap_or(0);
        Input::new().hold(Key::Up, steer < 0).hold(Key::Down, steer > 0)
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f32) {
        court::draw(&self.timeline.pong, canvas, alpha);
        let status = format!("{} rollbacks", self.timeline.rollbacks);
        canvas.text(
            &status,
            [[60.0, 454.0], [580.0, 454.0]][self.player],
            [Align::Left, Align::Right][self.player],
            16.0,
            Color::GRAY,
        );
        if !self.is_connected() {
            canvas.banner("WAITING", "for the other player");
        } else if self.is_silent {
            canvas.banner("WAITING", "The other player is silent");
        }
    }

    fn draw_debug(&self, canvas: &mut Canvas) {
        canvas.debug_lines(&self.timeline.pong.world);
    }
}

fn main() -> ExitCode {
    if std::env::args_os().len() == 1 {
        return loopback::play()
            .inspect_err(|error| eprintln!("error: {error}"))
            .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let Arguments { side, port, peer, flags } = Arguments::parse();
    let is_headless = flags.iter().any(|flag| flag == "--headless");
    breakout_minifb::run_from(["rollback".into()].into_iter().chain(flags), || {
        if is_headless {
            return Err(
                "--headless runs flat out, and no peer could keep up. For no window, give no arguments"
                    .into(),
            );
        }
        Peer::new(Link::toward(link::look_up(&peer)?, port, side as usize)?, |link| link)
    })
}
