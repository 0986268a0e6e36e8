//! The bonuses, and their symbols.

use crate::Rng;

/// What a broken brick drops, for the paddle to catch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bonus {
    /// 200, 500, 1,000, 2,000, 5,000 or 10,000 points: `0` to `5`.
    Points(u32),
    /// One more life: `l`.
    ExtraLife,
    /// One more ball: `b`.
    ExtraBall,
    /// A longer paddle: `+`.
    Longer,
    /// A shorter paddle: `-`.
    Shorter,
    /// Fast balls for 20 s: `>`.
    Fast,
    /// Slow balls for 20 s: `<`.
    Slow,
    /// For 20 s, balls stick to the paddle until they are launched: `s`.
    Sticky,
    /// For 5 s, balls pass through every brick but `E`, and break it: `m`.
    Energy,
    /// For 10 s, a floor keeps balls in: `w`.
    Floor,
    /// For 10 s, each breakable brick that a ball hits explodes: `*`.
    Explosive,
    /// For 5 s, the paddle can shoot: `p`.
    Weapon,
    /// Any one of the others, drawn when it is caught: `?`.
    Random,
}

/// `?` is last, so that it can draw from those before it.
const SYMBOLS: [(char, Bonus); 18] = [
    ('0', Bonus::Points(200)),
    ('1', Bonus::Points(500)),
    ('2', Bonus::Points(1_000)),
    ('3', Bonus::Points(2_000)),
    ('4', Bonus::Points(5_000)),
    ('5', Bonus::Points(10_000)),
    ('l', Bonus::ExtraLife),
    ('b', Bonus::ExtraBall),
    ('+', Bonus::Longer),
    ('-', Bonus::Shorter),
    ('>', Bonus::Fast),
    ('<', Bonus::Slow),
    ('s', Bonus::Sticky),
    ('m', Bonus::Energy),
    ('w', Bonus::Floor),
    ('*', Bonus::Explosive),
    ('p', Bonus::Weapon),
    ('?', Bonus::Random),
];

/// LBreakout2's other bonuses, which load and drop nothing.
pub(super) const IGNORED: &str = "gfjdc~!&W}{";

impl Bonus {
    /// The bonus that a level file means by `symbol`, if it is one that drops.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        SYMBOLS.iter().find(|entry| entry.0 == symbol).map(|entry| entry.1)
    }

    /// What [`Bonus::Random`] turns out to be.
    pub(in crate::game) fn draw(rng: &mut Rng) -> Self {
        SYMBOLS[rng.below(SYMBOLS.len() as u32 - 1) as usize].1
    }

    /// How long it stays in force, or `None` if it acts once.
    pub fn seconds(self) -> Option<u32> {
        match self {
            Self::Fast | Self::Slow | Self::Sticky => Some(20),
            Self::Floor | Self::Explosive => Some(10),
            Self::Energy | Self::Weapon => Some(5),
            Self::Points(_)
            | Self::ExtraLife
            | Self::ExtraBall
            | Self::Longer
            | Self::Shorter
            | Self::Random => None,
        }
    }
}
