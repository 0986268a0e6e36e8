//! What a program prints.

/// Prints lines. A reader that has seen enough, such as `head`, is no failure.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn print_lines(lines: impl IntoIterator<Item: std::fmt::Display>) -> crate::error::Result {
    use std::io::{self, ErrorKind, Write};

    let mut out = io::stdout().lock();
    match lines.into_iter().try_for_each(|line| writeln!(out, "{line}")) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("cannot print: {error}").into()),
        _ => Ok(()),
    }
}

/// A JSON object on one line, with its keys in the order given.
pub(crate) fn json_line<'a>(fields: impl IntoIterator<Item = (&'a str, serde_json::Value)>) -> String {
    let field = |(key, value)| format!("{}:{value}", serde_json::Value::from(key));
    format!("{{{}}}", fields.into_iter().map(field).collect::<Vec<_>>().join(","))
}
