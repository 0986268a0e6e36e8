//! Stored data behind its version, which is read first, so that an older layout is migrated and a newer one named.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::{self, SerializeStruct};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Error, Result};

/// The newest layout of some stored data.
pub(crate) trait Layout: Sized {
    const VERSION: u32;

    /// Reads data of any version from 1 to [`Self::VERSION`].
    fn read<'de, D: Deserializer<'de>>(version: u32, data: D) -> Result<Self, D::Error>;
}

/// Stored as `{ "version": ..., "with": ... }`. The keys also sort in that order, for formats that sort them.
#[derive(Clone, Debug)]
pub(crate) enum Versioned<T> {
    Known(T),
    Unknown(u32),
}

const FIELDS: &[&str] = &["version", "with"];

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Field {
    Version,
    With,
    #[serde(other)]
    Other,
}

impl<T: Layout> Versioned<T> {
    pub fn known(&self, what: &'static str) -> Result<&T> {
        match *self {
            Self::Known(ref data) => Ok(data),
            Self::Unknown(found) => Err(Error::UnknownVersion { what, found, newest: T::VERSION }),
        }
    }
}

impl<T: Layout + Serialize> Serialize for Versioned<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let data = self.known("data").map_err(ser::Error::custom)?;
        let mut fields = serializer.serialize_struct("Versioned", 2)?;
        fields.serialize_field(FIELDS[0], &T::VERSION)?;
        fields.serialize_field(FIELDS[1], data)?;
        fields.end()
    }
}

impl<'de, T: Layout> Deserialize<'de> for Versioned<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Versioned", FIELDS, Reader(PhantomData))
    }
}

struct Reader<T>(PhantomData<T>);

impl<'de, T: Layout> Visitor<'de> for Reader<T> {
    type Value = Versioned<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a version, with the data in that version")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let version: u32 = fields.next_element()?.ok_or_else(|| de::Error::missing_field(FIELDS[0]))?;
        let Some(data) = Data::of(version) else { return Ok(Versioned::Unknown(version)) };
        fields
            .next_element_seed(data)?
            .map(Versioned::Known)
            .ok_or_else(|| de::Error::missing_field(FIELDS[1]))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let (mut version, mut data): (Option<u32>, Option<(u32, T)>) = (None, None);
        while let Some(field) = fields.next_key()? {
            // The first release read data that came before its version.
            match (field, Data::of(version.unwrap_or(1))) {
                (Field::Version, _) => version = Some(fields.next_value()?),
                (Field::With, Some(seed)) => data = Some((seed.0, fields.next_value_seed(seed)?)),
                _ => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        let version = version.ok_or_else(|| de::Error::missing_field(FIELDS[0]))?;
        match data {
            _ if Data::<T>::of(version).is_none() => Ok(Versioned::Unknown(version)),
            Some((read_as, data)) if read_as == version => Ok(Versioned::Known(data)),
            Some(_) => Err(de::Error::custom("the version must come before the data")),
            None => Err(de::Error::missing_field(FIELDS[1])),
        }
    }
}

/// Reads the data of a version that is known.
struct Data<T>(u32, PhantomData<T>);

impl<T: Layout> Data<T> {
    fn of(version: u32) -> Option<Self> {
        (1..=T::VERSION).contains(&version).then_some(Self(version, PhantomData))
    }
}

impl<'de, T: Layout> DeserializeSeed<'de> for Data<T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, data: D) -> Result<T, D::Error> {
        T::read(self.0, data)
    }
}
