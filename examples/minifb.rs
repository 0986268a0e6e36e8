//! Breakout in a window: the same program as `cargo run --release`, with the same flags.

fn main() -> std::process::ExitCode {
    breakout_minifb::run_breakout()
}
