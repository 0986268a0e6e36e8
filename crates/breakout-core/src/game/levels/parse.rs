//! From text to levels. Lines mean what their position says, as a title may be blank or look like a heading.

use alloc::string::String;
use alloc::vec::Vec;
use core::str::SplitTerminator;

use super::bonus::Bonus;
use super::brick::Brick;
use super::error::{Cause, LevelError};
use super::level::{EMPTY, Grid, Level};

pub(super) const MAX_LEVELS: usize = 20_000;
const LEVEL: &str = "Level:";
const BRICKS: &str = "Bricks:";
const BONUS: &str = "Bonus:";
const VERSION: &str = "Version:";
/// How much of a wrong line a message quotes.
const QUOTED_CHARACTERS: usize = 40;

pub(super) fn parse(text: &str) -> Result<Vec<Level>, LevelError> {
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let mut parser = Parser { lines: text.split_terminator(line_end), number: 0, rows_are_trimmed: false };
    let mut levels = Vec::new();
    while let Some(line) = parser.next_filled_line() {
        if line.get(..VERSION.len()).is_some_and(|start| is_heading(start, VERSION)) {
            continue;
        }
        if levels.is_empty() && line.contains('\0') {
            return Err(LevelError::new(None, Cause::ZeroBytes));
        }
        parser.check_heading(line, LEVEL)?;
        if levels.len() == MAX_LEVELS {
            return Err(parser.error(Cause::TooManyLevels));
        }
        levels.push(parser.level()?);
    }
    if levels.is_empty() { Err(LevelError::new(None, Cause::NoLevels)) } else { Ok(levels) }
}

struct Parser<'a> {
    lines: SplitTerminator<'a, char>,
    /// The number of the last line read.
    number: usize,
    /// Whether this level has had a short row with a line after it.
    rows_are_trimmed: bool,
}

impl<'a> Parser<'a> {
    fn level(&mut self) -> Result<Level, LevelError> {
        self.rows_are_trimmed = false;
        Ok(Level {
            author: self.name("the author")?,
            title: self.name("the title")?,
            bricks: self.grid(BRICKS, "brick", brick_symbol)?,
            bonuses: self.grid(BONUS, "bonus", bonus_symbol)?,
        })
    }

    fn name(&mut self, what: &'static str) -> Result<String, LevelError> {
        let line = self.next_line().ok_or_else(|| self.ended(what))?;
        let spaced =
            without_terminal_codes(line).map(|character| if character == '\t' { ' ' } else { character });
        Ok(spaced.filter(|&character| !is_control(character)).collect::<String>().trim().into())
    }

    fn grid(
        &mut self,
        heading: &'static str,
        noun: &'static str,
        read_symbol: fn(char) -> Option<u8>,
    ) -> Result<Grid, LevelError> {
        let line = self.next_filled_line().ok_or_else(|| self.ended(heading))?;
        self.check_heading(line, heading)?;
        let mut grid = [[EMPTY; Level::COLUMNS]; Level::ROWS];
        let mut last_was_short = false;
        for (rows, cells) in grid.iter_mut().enumerate() {
            let too_few = Cause::TooFewRows { heading, rows };
            let line = match self.next_line() {
                // An editor that trims rows also drops the empty ones at the end of the file.
                None if heading == BONUS && self.rows_are_trimmed => break,
                None => return Err(LevelError::new(Some(self.number + 1), too_few)),
                Some(line) if is_heading(line, BONUS) || is_heading(line, LEVEL) => {
                    return Err(self.error(too_few));
                }
                Some(line) => line,
            };
            let length = line.chars().count();
            self.rows_are_trimmed |= last_was_short;
            last_was_short = length < Level::COLUMNS;
            // Many real sets have one character too many in a row, which LBreakout2 ignores.
            if length > Level::COLUMNS + 1 {
                return Err(self.error(Cause::RowTooLong(length)));
            }
            for (index, (cell, symbol)) in cells.iter_mut().zip(line.chars()).enumerate() {
                if symbol != '.' && !is_blank(symbol) {
                    let unknown = || self.error(Cause::UnknownSymbol { symbol, column: index + 1, noun });
                    *cell = read_symbol(symbol).ok_or_else(unknown)?;
                }
            }
        }
        Ok(grid)
    }

    fn next_line(&mut self) -> Option<&'a str> {
        let line = self.lines.next()?;
        self.number += 1;
        // U+001A ends a file that was saved under DOS.
        let line =
            line.trim_end_matches(|character: char| character.is_whitespace() || character == '\u{1a}');
        Some(line.trim_start_matches('\u{feff}'))
    }

    fn next_filled_line(&mut self) -> Option<&'a str> {
        core::iter::from_fn(|| self.next_line()).map(str::trim_start).find(|line| !line.is_empty())
    }

    fn check_heading(&self, line: &str, heading: &'static str) -> Result<(), LevelError> {
        if is_heading(line, heading) {
            return Ok(());
        }
        Err(self.error(Cause::Expected { heading, found: line.chars().take(QUOTED_CHARACTERS).collect() }))
    }

    fn error(&self, cause: Cause) -> LevelError {
        LevelError::new(Some(self.number), cause)
    }

    fn ended(&self, missing: &'static str) -> LevelError {
        LevelError::new(Some(self.number + 1), Cause::Ended(missing))
    }
}

fn is_heading(line: &str, heading: &str) -> bool {
    line.trim_start().eq_ignore_ascii_case(heading)
}

/// A space, or the no-break space that a web page puts in its place.
fn is_blank(symbol: char) -> bool {
    matches!(symbol, ' ' | '\u{a0}')
}

/// Leaves out sequences such as `ESC [ 31 m`, which text copied from a terminal brings along.
fn without_terminal_codes(line: &str) -> impl Iterator<Item = char> {
    let pieces = line.split("\u{1b}[").enumerate().map(|(index, piece)| match index {
        0 => piece,
        _ => piece.split_once(|last| ('@'..='~').contains(&last)).map_or(piece, |(_, after)| after),
    });
    pieces.flat_map(str::chars)
}

/// Whether it could command a terminal, break a line or reorder the text around it.
fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

fn brick_symbol(symbol: char) -> Option<u8> {
    Brick::from_symbol(symbol).map(|_| symbol as u8)
}

fn bonus_symbol(symbol: char) -> Option<u8> {
    Bonus::from_symbol(symbol).map(|_| symbol as u8)
}
