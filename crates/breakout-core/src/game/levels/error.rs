use alloc::string::String;
use core::fmt;

/// Why a level set cannot be read. Its message gives the line and the cause, and has no control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelError {
    line: Option<usize>,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("a level set is at most 8 MiB")]
    TooLarge,
    #[error("a level set has at most 20,000 levels")]
    TooManyLevels,
    #[error("there are no levels: each begins with a line \"Level:\"")]
    NoLevels,
    #[error("it has zero bytes, so it is no text, or is UTF-16 with no byte-order mark: save it as UTF-8")]
    ZeroBytes,
    #[error("expected {heading:?}, but found {found:?}")]
    Expected { heading: &'static str, found: String },
    #[error("the file ends where {0} should be")]
    Ended(&'static str),
    #[error("{heading:?} needs 18 rows, but has {rows}")]
    TooFewRows { heading: &'static str, rows: usize },
    #[error("a row has 14 cells, but this one has {0}")]
    RowTooLong(usize),
    #[error("{symbol:?} in column {column} is not a {noun}")]
    UnknownSymbol { symbol: char, column: usize, noun: &'static str },
}

impl LevelError {
    pub(super) fn new(line: Option<usize>, cause: Cause) -> Self {
        Self { line, cause }
    }

    /// The line at fault, counting from 1, or `None` if it is the file as a whole.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "line {line}: {}", self.cause),
            None => self.cause.fmt(formatter),
        }
    }
}

impl core::error::Error for LevelError {}
