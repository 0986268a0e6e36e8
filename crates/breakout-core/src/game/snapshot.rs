//! Either game through serde, behind its version.

use alloc::boxed::Box;
use core::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::classic::{Classic, StoredClassic};
use super::either::Game;
use super::modern::{Modern, StoredLater, StoredModern};
use super::snapshot_error::SnapshotError;

/// Version 1 had no game under the second rules.
const VERSION: u32 = 2;

/// The whole state of a [`Game`], for serde. JSON and postcard are tested. Every later release opens it.
///
/// A game is stored and read as its snapshot, so most programs never name this type. Read a `Snapshot` first where
/// the format drops the text of errors, as postcard does: [`Game::from_snapshot`] then says what is wrong.
///
/// ```
/// use breakout_core::game::{Game, LevelSet, Setup, Snapshot};
///
/// let game = Setup::modern(LevelSet::built_in()).start()?;
/// let bytes = postcard::to_allocvec(&game)?;
///
/// let restored = Game::from_snapshot(&postcard::from_bytes::<Snapshot>(&bytes)?)?;
/// assert_eq!(restored.checksum(), game.checksum());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Snapshot(Result<Stored, SnapshotError>);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stored {
    Classic(#[serde(with = "StoredClassic")] Classic),
    Modern(Box<StoredModern>),
    SecondRules(Box<StoredModern>, StoredLater),
}

/// Its keys sort in their order, so the version comes first in every format.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct Fields<T> {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    with: T,
}

fn check_version(version: u32) -> Result<u32, SnapshotError> {
    if (1..=VERSION).contains(&version) {
        Ok(version)
    } else {
        Err(SnapshotError::UnknownVersion { version })
    }
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    check_version(u32::deserialize(deserializer)?).map_err(de::Error::custom)
}

impl Game {
    /// Its state, for storing. To save and restore in memory, a clone is much quicker.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(Ok(match self {
            Self::Classic(game) => Stored::Classic(game.clone()),
            Self::Modern(game) => match (Box::new(StoredModern::of(game)), StoredLater::of(game)) {
                (game, None) => Stored::Modern(game),
                (game, Some(later)) => Stored::SecondRules(game, later),
            },
        }))
    }

    /// The game that a snapshot holds. It goes on bit for bit.
    ///
    /// # Errors
    /// If the snapshot is inconsistent, or from a newer release.
    pub fn from_snapshot(snapshot: &Snapshot) -> Result<Self, SnapshotError> {
        match snapshot.0.as_ref().map_err(Clone::clone)? {
            Stored::Classic(game) => StoredClassic::restore(game).map(Self::Classic),
            Stored::Modern(game) => game.restore(None).map(Self::Modern),
            Stored::SecondRules(game, later) => game.restore(Some(later)).map(Self::Modern),
        }
    }
}

impl Serialize for Snapshot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let with = self.0.as_ref().map_err(ser::Error::custom)?;
        Fields { version: VERSION, with }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Snapshot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Game", &["version", "with"], Reader)
    }
}

struct Reader;

impl<'de> Visitor<'de> for Reader {
    type Value = Snapshot;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a snapshot: a version and a game")
    }

    /// Compact formats come here. What follows an unknown version is not read.
    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Snapshot, A::Error> {
        Ok(Snapshot(
            match check_version(fields.next_element()?.ok_or(de::Error::missing_field("version"))?) {
                Ok(_) => Ok(fields.next_element()?.ok_or(de::Error::missing_field("with"))?),
                Err(unknown) => Err(unknown),
            },
        ))
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Snapshot, A::Error> {
        Ok(Snapshot(Ok(Fields::deserialize(MapAccessDeserializer::new(fields))?.with)))
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.snapshot().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_snapshot(&Snapshot::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// Each game is stored as a [`Game`] is.
macro_rules! stored_as_a_game {
    ($($name:ident),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Game::$name(self.clone()).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                match Game::deserialize(deserializer)? {
                    Game::$name(game) => Ok(game),
                    _ => Err(de::Error::custom("the snapshot is of the other game")),
                }
            }
        }
    )*};
}
stored_as_a_game!(Classic, Modern);
