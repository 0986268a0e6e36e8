//! The bonuses, and their symbols.

use crate::Rng;
use crate::game::rules::Rules;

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
    /// For 20 s, a brick that has no bonus drops 1,000 points: `g`. This and the rest need the second [rules](crate::game::Rules).
    GoldShower,
    /// Catches every falling bonus, with twice its points and its time, and removes every falling penalty: `j`.
    Joker,
    /// All that is in force lasts 7 s longer: `&`.
    MoreTime,
    /// Ends all that is in force: `!`.
    Reset,
    /// For 20 s, falling bonuses drift toward the paddle: `}`.
    BonusMagnet,
    /// For 20 s, falling penalties do: `{`.
    PenaltyMagnet,
    /// For 1 s, the paddle cannot move: `f`.
    Frozen,
    /// For 20 s, the bricks cannot be seen: `d`.
    Darkness,
    /// For 20 s, bricks reflect balls at random: `c`.
    Chaos,
    /// For 20 s, the paddle vanishes while it is still, and then meets nothing: `~`.
    Ghost,
    /// For 10 s, 40% of a ball's hits do no harm: `W`.
    Weak,
}

/// Those of the first rules come before `?`, and those of the second after it.
const SYMBOLS: [(char, Bonus); 29] = [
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
    ('g', Bonus::GoldShower),
    ('j', Bonus::Joker),
    ('&', Bonus::MoreTime),
    ('!', Bonus::Reset),
    ('}', Bonus::BonusMagnet),
    ('{', Bonus::PenaltyMagnet),
    ('f', Bonus::Frozen),
    ('d', Bonus::Darkness),
    ('c', Bonus::Chaos),
    ('~', Bonus::Ghost),
    ('W', Bonus::Weak),
];
const PLACE_OF_RANDOM: u32 = 17;

impl Bonus {
    /// The bonus that a level file means by `symbol`, if any.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        SYMBOLS.iter().find(|entry| entry.0 == symbol).map(|entry| entry.1)
    }

    /// What [`Bonus::Random`] turns out to be.
    pub(in crate::game) fn draw(rng: &mut Rng, rules: Rules) -> Self {
        let place = rng.below(if rules == Rules::First { PLACE_OF_RANDOM } else { SYMBOLS.len() as u32 - 1 });
        SYMBOLS[(place + u32::from(place >= PLACE_OF_RANDOM)) as usize].1
    }

    pub(in crate::game) fn drops_under(self, rules: Rules) -> bool {
        rules > Rules::First || SYMBOLS[..=PLACE_OF_RANDOM as usize].iter().any(|entry| entry.1 == self)
    }

    /// Whether a player would sooner not catch it.
    pub fn is_penalty(self) -> bool {
        use Bonus::*;
        matches!(self, Shorter | Fast | PenaltyMagnet | Frozen | Darkness | Chaos | Ghost | Weak)
    }

    /// How long it stays in force, or `None` if it acts once.
    pub fn seconds(self) -> Option<u32> {
        match self {
            Self::Fast | Self::Slow | Self::Sticky => Some(20),
            Self::GoldShower | Self::BonusMagnet | Self::PenaltyMagnet => Some(20),
            Self::Darkness | Self::Chaos | Self::Ghost => Some(20),
            Self::Floor | Self::Explosive | Self::Weak => Some(10),
            Self::Frozen => Some(1),
            Self::Energy | Self::Weapon => Some(5),
            Self::Points(_)
            | Self::ExtraLife
            | Self::ExtraBall
            | Self::Longer
            | Self::Shorter
            | Self::Random
            | Self::Joker
            | Self::MoreTime
            | Self::Reset => None,
        }
    }
}
