//! The `breakout` program.

fn main() -> std::process::ExitCode {
    breakout_minifb::run_breakout()
}
