//! The bytes of a replay. `docs/replays.md` lays them out.

use alloc::string::String;
use alloc::vec::Vec;

use super::error::ReplayError;
use crate::Checksum;
use crate::game::input::Input;
use crate::game::levels::LevelSet;
use crate::game::rules::Rules;
use crate::game::setup::Setup;

const MAGIC: &[u8] = b"BREAKOUT";
/// Version 1 did not name the revision of the rules.
const VERSION: u8 = 2;
const FIRST_RULES: u8 = 1;
const SECOND_RULES: u8 = 2;
const CLASSIC: u8 = 0;
const MODERN: u8 = 1;
const HAS_POINTER: u8 = 1 << 6;
pub(super) const CHECK_INTERVAL: u64 = 60;
pub(super) const MAX_TICKS: u64 = 10_000_000;
/// Room for the largest level set and an input that changes on every tick, so all that is recorded can be read.
pub(super) const MAX_BYTES: usize = 96 << 20;

/// One input, for one or more ticks on end.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub input: Input,
    pub ticks: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Tape {
    pub setup: Setup,
    /// The sum of the runs' ticks.
    pub ticks: u64,
    pub runs: Vec<Run>,
    /// The low half of the game's checksum after each [`CHECK_INTERVAL`].
    pub checks: Vec<u32>,
}

pub(super) fn write(tape: &Tape, last_checksum: u64) -> Vec<u8> {
    let mut out = Vec::from(MAGIC);
    let rules = match tape.setup.rules {
        Rules::First => FIRST_RULES,
        Rules::Second => SECOND_RULES,
    };
    out.extend([VERSION, rules, if tape.setup.levels.is_some() { MODERN } else { CLASSIC }]);
    if let Some(levels) = &tape.setup.levels {
        let text: String = levels.under(tape.setup.rules).to_text();
        write_number(&mut out, text.len() as u64);
        out.extend(text.bytes());
    }
    for number in [tape.setup.level as u64, tape.setup.seed, tape.ticks] {
        write_number(&mut out, number);
    }
    for Run { input, ticks } in &tape.runs {
        let flags = [input.left, input.right, input.launch, input.pause, input.restart, input.skip];
        let flags = flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u8::from(flag));
        out.push(flags | input.pointer.map_or(0, |_| HAS_POINTER));
        out.extend(input.pointer.into_iter().flat_map(i16::to_le_bytes));
        write_number(&mut out, u64::from(*ticks));
    }
    out.extend(tape.checks.iter().flat_map(|check| check.to_le_bytes()));
    out.extend(last_checksum.to_le_bytes());
    out.extend(seal(&out));
    out
}

/// The tape, and the game's checksum at its end.
pub(super) fn read(bytes: &[u8]) -> Result<(Tape, u64), ReplayError> {
    let (version, mut reader) = unseal(bytes)?;
    let rules = match if version == 1 { [FIRST_RULES] } else { reader.array()? } {
        [FIRST_RULES] => Rules::First,
        [SECOND_RULES] => Rules::Second,
        [revision] => return Err(ReplayError::UnknownRules { revision }),
    };
    let setup = reader.setup()?.rules(rules);
    let ticks = reader.number()?;
    if ticks > MAX_TICKS {
        return Err(ReplayError::TooLong);
    }
    let mut runs = Vec::new();
    let mut missing = ticks;
    while missing > 0 {
        let (input, ticks) = (reader.input()?, reader.number()?);
        if !(1..=missing).contains(&ticks) {
            return Err(damaged("its inputs do not add up to its ticks"));
        }
        missing -= ticks;
        runs.push(Run { input, ticks: ticks as u32 });
    }
    let checks = (0..ticks / CHECK_INTERVAL).map(|_| reader.array().map(u32::from_le_bytes));
    let checks = checks.collect::<Result<_, _>>()?;
    let last_checksum = u64::from_le_bytes(reader.array()?);
    if !reader.0.is_empty() {
        return Err(damaged("it goes on past its end"));
    }
    Ok((Tape { setup, ticks, runs, checks }, last_checksum))
}

fn seal(bytes: &[u8]) -> [u8; 8] {
    Checksum::new().bytes(bytes).finish().to_le_bytes()
}

/// Checks the head and the seal, and gives the version and what lies between.
fn unseal(bytes: &[u8]) -> Result<(u8, Reader<'_>), ReplayError> {
    let mut reader = Reader(bytes.strip_prefix(MAGIC).ok_or(ReplayError::NotAReplay)?);
    if bytes.len() > MAX_BYTES {
        return Err(ReplayError::TooLarge);
    }
    let [version] = reader.array()?;
    if !(1..=VERSION).contains(&version) {
        return Err(ReplayError::UnknownVersion { version });
    }
    match reader.0.split_last_chunk() {
        Some((body, stored)) if *stored == seal(&bytes[..bytes.len() - stored.len()]) => {
            Ok((version, Reader(body)))
        }
        _ => Err(damaged("it was cut short or changed")),
    }
}

/// LEB128: seven bits to a byte, the lowest first.
fn write_number(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn damaged(cause: &'static str) -> ReplayError {
    ReplayError::Damaged { cause }
}

/// The bytes that are not yet read.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], ReplayError> {
        self.0.split_off(..count).ok_or(damaged("it ends too soon"))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], ReplayError> {
        let mut array = [0; N];
        array.copy_from_slice(self.take(N)?);
        Ok(array)
    }

    fn number(&mut self) -> Result<u64, ReplayError> {
        let mut number = 0u128;
        for shift in (0..u64::BITS).step_by(7) {
            let [byte] = self.array()?;
            number |= u128::from(byte & 0x7f) << shift;
            if let (0..0x80, Ok(number)) = (byte, u64::try_from(number)) {
                return Ok(number);
            }
        }
        Err(damaged("a number in it is too large"))
    }

    fn count(&mut self) -> Result<usize, ReplayError> {
        Ok(usize::try_from(self.number()?).unwrap_or(usize::MAX))
    }

    fn setup(&mut self) -> Result<Setup, ReplayError> {
        let setup = match self.array()? {
            [CLASSIC] => Setup::classic(),
            [MODERN] => {
                let length = self.count()?;
                let text =
                    str::from_utf8(self.take(length)?).map_err(|_| damaged("its levels are not UTF-8"))?;
                Setup::modern(LevelSet::from_text(text)?)
            }
            _ => return Err(damaged("it is of an unknown game")),
        };
        Ok(setup.level(self.count()?).seed(self.number()?))
    }

    fn input(&mut self) -> Result<Input, ReplayError> {
        let [flags] = self.array()?;
        if flags >= HAS_POINTER << 1 {
            return Err(damaged("it has an unknown input"));
        }
        let [left, right, launch, pause, restart, skip] = core::array::from_fn(|bit| flags >> bit & 1 == 1);
        let pointer = if flags & HAS_POINTER == 0 { None } else { Some(i16::from_le_bytes(self.array()?)) };
        Ok(Input { left, right, pointer, launch, pause, restart, skip })
    }
}
