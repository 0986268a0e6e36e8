//! One level.

use alloc::string::String;

use super::bonus::Bonus;
use super::brick::Brick;

pub(super) const EMPTY: u8 = b'.';

/// The symbols of a level's bricks or bonuses. Each is [`EMPTY`] or one that the game plays.
pub(super) type Grid = [[u8; Level::COLUMNS]; Level::ROWS];

/// A grid of bricks and of the bonuses in them. Columns and rows count from 0 at the top left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub(super) author: String,
    pub(super) title: String,
    pub(super) bricks: Grid,
    pub(super) bonuses: Grid,
}

impl Level {
    /// The width of the grid, in cells.
    pub const COLUMNS: usize = 14;
    /// The height of the grid, in cells.
    pub const ROWS: usize = 18;

    /// Who made it. It may be empty, and has no control characters.
    pub fn author(&self) -> &str {
        &self.author
    }

    /// Its name. It may be empty, and has no control characters.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The brick in a cell: `None` if it is empty or off the grid.
    pub fn brick(&self, column: usize, row: usize) -> Option<Brick> {
        Brick::from_symbol(char::from(*self.bricks.get(row)?.get(column)?))
    }

    /// The bonus that a brick in this cell drops: `None` if there is none or the cell is off the grid.
    pub fn bonus(&self, column: usize, row: usize) -> Option<Bonus> {
        Bonus::from_symbol(self.bonus_symbol(column, row)?)
    }

    pub(in crate::game) fn bonus_symbol(&self, column: usize, row: usize) -> Option<char> {
        let symbol = *self.bonuses.get(row)?.get(column)?;
        (symbol != EMPTY).then_some(symbol.into())
    }

    /// How many bricks must be broken to clear it, not counting those that grow.
    pub fn bricks_to_break(&self) -> usize {
        self.bricks
            .as_flattened()
            .iter()
            .filter_map(|&symbol| Brick::from_symbol(symbol.into())?.hits())
            .count()
    }

    /// Appends it in the file format, with the blanks at the ends of its rows trimmed.
    pub(super) fn write(&self, text: &mut String) {
        text.extend(["Level:\n", &self.author, "\n", &self.title, "\n"]);
        for (heading, grid) in [("Bricks:\n", &self.bricks), ("Bonus:\n", &self.bonuses)] {
            text.push_str(heading);
            for row in grid {
                let length = row.iter().rposition(|&symbol| symbol != EMPTY).map_or(0, |last| last + 1);
                text.extend(row[..length].iter().map(|&symbol| char::from(symbol)));
                text.push('\n');
            }
        }
    }
}
