//! How a failure reaches the person at the terminal.

use std::error::Error;

/// The result of anything that can stop a game. The error's message is shown as it is.
pub type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// Prints the error, if there is one. Control characters, as from a file's name, are escaped.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn exit_code(result: Result) -> std::process::ExitCode {
    use std::io::{self, Write};
    use std::process::ExitCode;

    let Err(error) = result else { return ExitCode::SUCCESS };
    let escape = |it: char| if it.is_control() { it.escape_default().collect() } else { String::from(it) };
    let message: String = error.to_string().chars().map(escape).collect();
    // If this fails too, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::FAILURE
}
