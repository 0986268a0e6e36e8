//! Level sets, in the format of LBreakout2.

mod bonus;
mod brick;
mod error;
mod level;
mod parse;

use alloc::string::String;
use alloc::sync::Arc;

pub use bonus::Bonus;
pub use brick::{Brick, BrickKind, Tint};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use error::LevelError;
pub use level::Level;

use super::rules::Rules;
use crate::Checksum;

/// One or more levels, to be played in order. A clone shares them, and allocates nothing.
///
/// ```
/// use breakout_core::game::LevelSet;
///
/// let empty_rows = "..............\n".repeat(17);
/// let text = format!("Level:\nAda\nOne row\nBricks:\nddddEE..abc...\n{empty_rows}Bonus:\nl\n{empty_rows}");
/// let set = LevelSet::from_bytes(text.as_bytes())?;
/// assert_eq!(set.levels()[0].title(), "One row");
/// assert_eq!(set.levels()[0].bricks_to_break(), 7);
/// # Ok::<(), breakout_core::game::LevelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelSet {
    levels: Arc<[Level]>,
    checksum: u64,
}

impl LevelSet {
    /// The size of the largest file that is read: 8 MiB.
    pub const MAX_BYTES: usize = 8 << 20;
    /// The most levels in a set.
    pub const MAX_LEVELS: usize = parse::MAX_LEVELS;

    /// The levels that come with the game.
    pub fn built_in() -> Self {
        Self::from_text(include_str!("built_in.txt")).expect("the built-in levels are well formed")
    }

    /// Reads the contents of an LBreakout2 level set: UTF-8, UTF-16 with a byte-order mark, or an older
    /// encoding such as Latin-1, with any line ending.
    ///
    /// # Errors
    /// If the file is broken, with the line and the cause; or if it is past a limit.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LevelError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(LevelError::new(None, error::Cause::TooLarge));
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        // A few names are little to go by, so it is told where the format is from. Its sets are in Western languages.
        Self::from_text(&detector.guess(Some(b"de"), Utf8Detection::Allow).decode(bytes).0)
    }

    /// The levels. There is at least one.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    pub(super) fn checksum(&self) -> u64 {
        self.checksum
    }

    /// Has no limit on size, as a set that was read as Latin-1 grows when it is stored as UTF-8.
    pub(super) fn from_text(text: &str) -> Result<Self, LevelError> {
        Ok(Self::new(parse::parse(text)?.into()))
    }

    fn new(levels: Arc<[Level]>) -> Self {
        let set = Self { levels, checksum: 0 };
        Self { checksum: Checksum::new().bytes(set.to_text().as_bytes()).finish(), ..set }
    }

    /// The set without the bonuses that do not drop under these rules.
    pub(super) fn under(&self, rules: Rules) -> Self {
        let is_foreign =
            |symbol: &u8| Bonus::from_symbol((*symbol).into()).is_some_and(|it| !it.drops_under(rules));
        let symbols = self.levels.iter().flat_map(|level| level.bonuses.as_flattened());
        if rules == Rules::NEWEST || !symbols.filter(|&&symbol| symbol != level::EMPTY).any(is_foreign) {
            return self.clone();
        }
        let kept = |symbol: u8| if is_foreign(&symbol) { level::EMPTY } else { symbol };
        let strip =
            |level: &Level| Level { bonuses: level.bonuses.map(|row| row.map(kept)), ..level.clone() };
        Self::new(self.levels.iter().map(strip).collect())
    }

    /// The shortest text that reads as this set.
    pub(super) fn to_text(&self) -> String {
        let mut text = String::new();
        self.levels.iter().for_each(|level| level.write(&mut text));
        text
    }
}
