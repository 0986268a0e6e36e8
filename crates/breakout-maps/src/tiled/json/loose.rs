//! Values that Tiled reads in more than one form, so that its old versions and other tools write them in more than one.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};

use crate::limits::MAX_LAYER_CELLS;
use crate::tiled::schema::{Cell, Gid};

/// A value that is read from how it is spelled, as in XML. So `16`, `16.0` and `"16"` are alike, and `null` is none.
#[derive(Clone, Copy, Default)]
pub struct Loose<T>(pub Option<T>);

/// `true` or 1, or their opposites.
#[derive(Default)]
pub struct Flag(pub bool);

/// An array, or the object that stood in its place before Tiled 1.2.
pub enum Collection<Item, Key, Value> {
    List(Vec<Item>),
    Keyed(BTreeMap<Key, Value>),
}

/// The cells of a layer or a chunk, as a text or as a list.
#[derive(Default)]
pub struct Cells {
    pub text: String,
    pub list: Vec<Cell>,
}

pub trait Spelled: FromStr {
    /// What an error says was expected.
    const NAME: &str;

    /// These two spare a map's many cells and corners the way through a text.
    fn from_whole(number: u64) -> Option<Self> {
        number.to_string().parse().ok()
    }

    fn from_float(number: f64) -> Option<Self> {
        number.to_string().parse().ok()
    }
}

impl Spelled for String {
    const NAME: &str = "a text";
}

impl Spelled for f64 {
    const NAME: &str = "a number";

    fn from_whole(number: u64) -> Option<Self> {
        Some(number as f64)
    }

    fn from_float(number: f64) -> Option<Self> {
        Some(number)
    }
}

impl Spelled for i32 {
    const NAME: &str = "a whole number";
}

impl Spelled for u32 {
    const NAME: &str = "a whole number from 0 to 4294967295";
}

impl Spelled for Flag {
    const NAME: &str = "true or false";
}

impl Spelled for Gid {
    const NAME: &str = "a tile";

    fn from_whole(number: u64) -> Option<Self> {
        number.try_into().ok().map(Self)
    }
}

impl FromStr for Flag {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        match text {
            "true" | "1" => Ok(Self(true)),
            "false" | "0" => Ok(Self(false)),
            _ => Err(()),
        }
    }
}

impl<T: Default> Loose<T> {
    pub fn get(self) -> T {
        self.0.unwrap_or_default()
    }
}

impl<Item, Key, Value> Default for Collection<Item, Key, Value> {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

/// The visitor of each of these types.
struct Reader<T>(PhantomData<T>);

impl<'de, T: Spelled> Deserialize<'de> for Loose<T> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(Reader::<Self>(PhantomData))
    }
}

impl<T: Spelled> Reader<Loose<T>> {
    fn accept<E: de::Error>(&self, value: Option<T>, given: Unexpected<'_>) -> Result<Loose<T>, E> {
        value.map(|value| Loose(Some(value))).ok_or_else(|| E::invalid_value(given, self))
    }
}

impl<T: Spelled> Visitor<'_> for Reader<Loose<T>> {
    type Value = Loose<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(T::NAME)
    }

    fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok(Loose(None))
    }

    fn visit_bool<E: de::Error>(self, is_set: bool) -> Result<Self::Value, E> {
        self.accept(is_set.to_string().parse().ok(), Unexpected::Bool(is_set))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
        self.accept(number.to_string().parse().ok(), Unexpected::Signed(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        self.accept(T::from_whole(number), Unexpected::Unsigned(number))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self::Value, E> {
        self.accept(T::from_float(number), Unexpected::Float(number))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        if text.is_empty() { Ok(Loose(None)) } else { self.accept(text.parse().ok(), Unexpected::Str(text)) }
    }
}

impl<'de, Item: Deserialize<'de>, Key: Deserialize<'de> + Ord, Value: Deserialize<'de>> Deserialize<'de>
    for Collection<Item, Key, Value>
{
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(Reader::<Self>(PhantomData))
    }
}

impl<'de, Item: Deserialize<'de>, Key: Deserialize<'de> + Ord, Value: Deserialize<'de>> Visitor<'de>
    for Reader<Collection<Item, Key, Value>>
{
    type Value = Collection<Item, Key, Value>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an array or an object")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok(Collection::default())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Collection::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<Self::Value, A::Error> {
        BTreeMap::deserialize(MapAccessDeserializer::new(members)).map(Collection::Keyed)
    }
}

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(Reader::<Self>(PhantomData))
    }
}

impl<'de> Visitor<'de> for Reader<Cells> {
    type Value = Cells;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an array of tiles, or a text in base64")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Cells, E> {
        Ok(Cells { text: text.into(), list: Vec::new() })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Cells, A::Error> {
        let mut list = Vec::new();
        while let Some(gid) = items.next_element::<Loose<Gid>>()? {
            list.push(Cell { gid: gid.get() });
            // One more than the limit is enough to have the layer refused.
            if list.len() as u64 > MAX_LAYER_CELLS {
                IgnoredAny.visit_seq(items)?;
                break;
            }
        }
        Ok(Cells { text: String::new(), list })
    }
}
