//! Stored data behind its version, which is read first, so that a newer layout is named and not misread.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::{self, SerializeStruct};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Error, Result};

/// Stored as `{ "version": VERSION, "with": ... }`. The keys also sort in that order, for formats that sort them.
#[derive(Clone, Debug)]
pub(crate) enum Versioned<T, const VERSION: u32> {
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

impl<T, const VERSION: u32> Versioned<T, VERSION> {
    pub fn known(&self, what: &'static str) -> Result<&T> {
        match *self {
            Self::Known(ref data) => Ok(data),
            Self::Unknown(found) => Err(Error::UnknownVersion { what, found, newest: VERSION }),
        }
    }
}

impl<T: Serialize, const VERSION: u32> Serialize for Versioned<T, VERSION> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let data = self.known("data").map_err(ser::Error::custom)?;
        let mut fields = serializer.serialize_struct("Versioned", 2)?;
        fields.serialize_field(FIELDS[0], &VERSION)?;
        fields.serialize_field(FIELDS[1], data)?;
        fields.end()
    }
}

impl<'de, T: Deserialize<'de>, const VERSION: u32> Deserialize<'de> for Versioned<T, VERSION> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Versioned", FIELDS, Reader(PhantomData))
    }
}

struct Reader<T, const VERSION: u32>(PhantomData<T>);

impl<'de, T: Deserialize<'de>, const VERSION: u32> Visitor<'de> for Reader<T, VERSION> {
    type Value = Versioned<T, VERSION>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a version, with the data in that version")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let version: u32 = fields.next_element()?.ok_or_else(|| de::Error::missing_field(FIELDS[0]))?;
        if version != VERSION {
            return Ok(Versioned::Unknown(version));
        }
        fields.next_element()?.map(Versioned::Known).ok_or_else(|| de::Error::missing_field(FIELDS[1]))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let (mut version, mut data): (Option<u32>, Option<T>) = (None, None);
        while let Some(field) = fields.next_key()? {
            match field {
                Field::Version => version = Some(fields.next_value()?),
                Field::With if version.is_none_or(|version| version == VERSION) => {
                    data = Some(fields.next_value()?)
                }
                Field::With | Field::Other => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        match version.ok_or_else(|| de::Error::missing_field(FIELDS[0]))? {
            version if version != VERSION => Ok(Versioned::Unknown(version)),
            _ => data.map(Versioned::Known).ok_or_else(|| de::Error::missing_field(FIELDS[1])),
        }
    }
}
