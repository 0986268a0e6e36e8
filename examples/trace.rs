//! Plays the classic game from a line of keys, and prints its state after every tick as CSV.
//!
//! A key is `L`, `R`, `S` for Space, or `-` for none:
//!
//!     echo RRS--- | cargo run --release --example trace

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use breakout_core::game::{Classic, Input};

fn main() -> ExitCode {
    match trace() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn trace() -> Result<(), Box<dyn Error>> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let keys = line.trim();
    if let Some((index, key)) = keys.chars().enumerate().find(|(_, key)| !"LRS-".contains(*key)) {
        return Err(format!("key {} is {key:?}, but must be L, R, S or -", index + 1).into());
    }

    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "tick,key,pad_x,ball_x,ball_y,dx,dy,bricks")?;
    let mut game = Classic::new();
    for (tick, key) in (1u64..).zip(keys.chars()) {
        let mut input = Input::default();
        (input.left, input.right, input.launch) = (key == 'L', key == 'R', key == 'S');
        game.tick(input);

        let (pad_x, [x, y], [dx, dy]) =
            (game.paddle().min.x, game.ball().min.to_array(), game.velocity().to_array());
        let bricks: String = game.bricks().map(|brick| if brick.is_some() { '1' } else { '0' }).collect();
        writeln!(out, "{tick},{key},{pad_x},{x},{y},{dx},{dy},{bricks}")?;
    }
    Ok(out.flush()?)
}
