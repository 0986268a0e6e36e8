//! The kinds of brick, and their symbols.

/// A brick as a level places it.
///
/// ```
/// use breakout_core::game::{Brick, BrickKind};
///
/// let brick = Brick::from_symbol('c').unwrap();
/// assert_eq!((brick.kind(), brick.hits(), brick.score()), (BrickKind::Tough, Some(3), 300));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Brick {
    symbol: u8,
    kind: BrickKind,
}

/// How a brick behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BrickKind {
    /// Breaks at one hit: `d` to `k`, and the grown ones, `F` to `K`.
    Plain(Tint),
    /// Takes one, two or three hits: `a`, `b`, `c`.
    Tough,
    /// Takes four hits, and is invisible until the first: `v`.
    Hidden,
    /// Takes one, two or three hits, and regains one every 4 s, up to three: `x`, `y`, `z`.
    Healing,
    /// Breaks at one hit, and 150 ms later destroys its eight neighbors: `*`.
    Explosive,
    /// Breaks at one hit, and fills the empty cells around it with plain bricks: `!`.
    Growing,
    /// Never breaks: `E`.
    Indestructible,
    /// Only the energy ball breaks it: `#`.
    Armored,
    /// Only the energy ball breaks it, and it reflects others at a random angle: `@`.
    Chaotic,
}

/// The color of a plain brick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tint {
    /// `d`
    Red,
    /// `e`
    Orange,
    /// `f` and `F`
    Green,
    /// `g` and `G`
    Blue,
    /// `h` and `H`
    Yellow,
    /// `i` and `I`
    Purple,
    /// `j` and `J`
    LightGray,
    /// `k` and `K`
    DarkGray,
}

impl Brick {
    /// The brick that a level file means by `symbol`, if any.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        let kind = match symbol {
            'd' => BrickKind::Plain(Tint::Red),
            'e' => BrickKind::Plain(Tint::Orange),
            'f' | 'F' => BrickKind::Plain(Tint::Green),
            'g' | 'G' => BrickKind::Plain(Tint::Blue),
            'h' | 'H' => BrickKind::Plain(Tint::Yellow),
            'i' | 'I' => BrickKind::Plain(Tint::Purple),
            'j' | 'J' => BrickKind::Plain(Tint::LightGray),
            'k' | 'K' => BrickKind::Plain(Tint::DarkGray),
            'a'..='c' => BrickKind::Tough,
            'v' => BrickKind::Hidden,
            'x'..='z' => BrickKind::Healing,
            '*' => BrickKind::Explosive,
            '!' => BrickKind::Growing,
            'E' => BrickKind::Indestructible,
            '#' => BrickKind::Armored,
            '@' => BrickKind::Chaotic,
            _ => return None,
        };
        Some(Self { symbol: symbol as u8, kind })
    }

    /// Its character in a level file.
    pub fn symbol(self) -> char {
        self.symbol.into()
    }

    /// How it behaves.
    pub fn kind(self) -> BrickKind {
        self.kind
    }

    /// How many hits of an ordinary ball it takes at first. A level is cleared when only `None`s remain.
    pub fn hits(self) -> Option<u32> {
        match self.kind {
            BrickKind::Plain(_) | BrickKind::Explosive | BrickKind::Growing => Some(1),
            BrickKind::Tough => Some(u32::from(self.symbol - b'a') + 1),
            BrickKind::Healing => Some(u32::from(self.symbol - b'x') + 1),
            BrickKind::Hidden => Some(4),
            BrickKind::Indestructible | BrickKind::Armored | BrickKind::Chaotic => None,
        }
    }

    /// The points for breaking it.
    pub fn score(self) -> u32 {
        let hits = self.hits().unwrap_or(0);
        match self.kind {
            BrickKind::Plain(_) | BrickKind::Tough | BrickKind::Hidden => 100 * hits,
            BrickKind::Healing | BrickKind::Explosive | BrickKind::Growing => 200 * hits,
            BrickKind::Armored | BrickKind::Chaotic => 1000,
            BrickKind::Indestructible => 0,
        }
    }
}
