//! Why a level was refused, and what was wrong in one that was not.

use std::fmt;
use std::path::{Path, PathBuf};

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a level was refused. It names the file and the cause, and the world is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", printable(&file.to_string_lossy()))]
pub struct Error {
    file: PathBuf,
    kind: ErrorKind,
    cause: String,
}

/// The sort of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read. A resolver that has not fetched it yet can do so, and load again.
    Unreadable,
    /// A file is cut short, or is not what an editor writes.
    Malformed,
    /// It is of a sort that this crate does not load, such as an isometric map, or a tileset whose name does not end as one does.
    Unsupported,
    /// It is past one of the [`limits`](crate::limits).
    TooLarge,
    /// A setting of the loader, or an answer of its rules, does not suit the level or the world.
    Unsuited,
}

/// A fault in a level that still loaded, such as a polygon that crosses itself, or ground that the rules left out.
/// It says what was done about it, or what you can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(String);

/// An error that has yet to be given its file.
pub(crate) struct Fault(pub ErrorKind, pub String);

impl Error {
    /// The file at fault, which may be one that the level refers to.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Its sort.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl Fault {
    pub fn malformed(cause: impl fmt::Display) -> Self {
        Self(ErrorKind::Malformed, cause.to_string())
    }

    pub fn in_file(self, file: &Path) -> Error {
        Error { file: file.to_owned(), kind: self.0, cause: printable(&self.1) }
    }

    /// Says which part of its file it is about.
    pub fn of(self, part: &str) -> Self {
        Self(self.0, format!("{part}: {}", self.1))
    }
}

impl Warning {
    pub(crate) fn new(text: &str) -> Self {
        Self(printable(text))
    }

    /// For a text whose quotes are short and escaped already, and whose end must not be cut off.
    pub(crate) fn whole(text: String) -> Self {
        Self(text)
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// A message may quote a file, which must not be able to command a terminal or to fill it.
fn printable(text: &str) -> String {
    const MOST: usize = 1000;
    // The others break a line or turn the direction of writing.
    let is_command =
        |it: char| it.is_control() || matches!(it, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let shown = text
        .chars()
        .take(MOST)
        .map(|it| if is_command(it) { it.escape_default().to_string() } else { it.into() });
    shown.chain(text.chars().nth(MOST).map(|_| "…".into())).collect()
}

/// What is left of a limit.
pub(crate) struct Budget {
    what: &'static str,
    limit: u64,
    spent: u64,
}

impl Budget {
    pub fn new(what: &'static str, limit: u64) -> Self {
        Self { what, limit, spent: 0 }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn spend(&mut self, count: u64) -> Result<(), Fault> {
        self.spent = self.spent.saturating_add(count);
        if self.spent <= self.limit {
            return Ok(());
        }
        Err(Fault(
            ErrorKind::TooLarge,
            format!("it has more than {} {}, which is the limit", self.limit, self.what),
        ))
    }
}
