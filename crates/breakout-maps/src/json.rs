//! Reads a JSON file of either editor. Two bytes of it can stand for hundreds in memory, so it is measured before it is kept.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor,
};
use serde_json::{Map, Value};

use crate::error::{Budget, Fault, Result};
use crate::files::Document;
use crate::limits::MAX_JSON_DEPTH;

/// These list cells or corners, which take little memory and have limits of their own.
const BULK: [&str; 7] =
    ["data", "polygon", "polyline", "intGridCsv", "intGrid", "gridTiles", "autoLayerTiles"];

/// The keys of a file's outermost object, which tell what it is. Each has its value, if that is a text.
#[derive(Default)]
pub(crate) struct Root(BTreeMap<String, Option<String>>);

impl Root {
    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.0.get(key)?.as_deref()
    }
}

/// Checks that a file is whole and within the limits.
pub(crate) fn measure(document: &Document, elements: &mut Budget) -> Result<Root> {
    let mut census = Census::new(elements);
    // The parser's words for bad syntax quote nothing.
    let damaged = |error: serde_json::Error| {
        Fault::malformed(&error).of(if error.is_eof() { "it is cut short" } else { "it is damaged" })
    };
    let outcome = census.take(&document.text, Place::Schema).map_err(damaged);
    census.fault.map_or(outcome, Err).map(|()| census.root).map_err(|fault| fault.in_file(&document.path))
}

/// The file must have been measured.
pub(crate) fn parse<T: DeserializeOwned>(document: &Document, editor: &str) -> Result<T> {
    serde_json::from_str(&document.text).map_err(|error| {
        let summary =
            format!("at line {}, column {}, it is not as {editor} writes it", error.line(), error.column());
        let words = error.to_string();
        let words = words.rsplit_once(" at line ").map_or(&*words, |(words, _)| words);
        document.parse_fault(&summary, words).in_file(&document.path)
    })
}

/// The members of a text that is a JSON object. Any other text has none.
pub(crate) fn members(text: &str, elements: &mut Budget) -> Result<Map<String, Value>, Fault> {
    let mut census = Census::new(elements);
    let members = census.take(text, Place::Value).and_then(|()| serde_json::from_str(text));
    census.fault.map_or(Ok(members.unwrap_or_default()), Err)
}

struct Census<'a> {
    elements: &'a mut Budget,
    root: Root,
    /// Serde carries only the text of an error.
    fault: Option<Fault>,
}

/// Where a value stands, which decides what of it counts as an element.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// Only an object counts.
    Schema,
    /// An object, an array or a text counts.
    Array,
    /// Tiled writes an array here, but before 1.2 it wrote an object with keys of the author's.
    Collection,
    /// That of a property, which has been counted. What is inside it is free.
    Value,
    /// It is the author's own, so all counts.
    Free,
}

/// Counts one value, and gives it back if it is a text of the root.
struct Walk<'a, 'b> {
    census: &'a mut Census<'b>,
    place: Place,
    depth: usize,
}

impl<'a> Census<'a> {
    fn new(elements: &'a mut Budget) -> Self {
        Self { elements, root: Root::default(), fault: None }
    }

    fn take(&mut self, text: &str, place: Place) -> serde_json::Result<()> {
        let mut reader = serde_json::Deserializer::from_str(text);
        Walk { census: self, place, depth: 0 }.deserialize(&mut reader)?;
        reader.end()
    }
}

impl<'b> Walk<'_, 'b> {
    fn count<E: de::Error>(&mut self, counts: bool) -> Result<Option<String>, E> {
        let outcome = self.census.elements.spend(u64::from(counts || self.place == Place::Free));
        self.stop_at(outcome).map(|()| None)
    }

    fn enter<E: de::Error>(&mut self) -> Result<(), E> {
        let outcome = Budget::new("arrays and objects inside each other", MAX_JSON_DEPTH as u64)
            .spend(self.depth as u64 + 1);
        self.stop_at(outcome)
    }

    fn stop_at<E: de::Error>(&mut self, outcome: Result<(), Fault>) -> Result<(), E> {
        self.census.fault = outcome.err();
        if self.census.fault.is_none() { Ok(()) } else { Err(E::custom("it is past a limit")) }
    }

    fn inner(&mut self, place: Place) -> Walk<'_, 'b> {
        Walk { census: self.census, place, depth: self.depth + 1 }
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_, '_> {
    type Value = Option<String>;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Self::Value, D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Walk<'_, '_> {
    type Value = Option<String>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<E: de::Error>(mut self) -> Result<Self::Value, E> {
        self.count(false)
    }

    fn visit_bool<E: de::Error>(self, _: bool) -> Result<Self::Value, E> {
        self.visit_unit()
    }

    fn visit_i64<E: de::Error>(self, _: i64) -> Result<Self::Value, E> {
        self.visit_unit()
    }

    fn visit_u64<E: de::Error>(self, _: u64) -> Result<Self::Value, E> {
        self.visit_unit()
    }

    fn visit_f64<E: de::Error>(self, _: f64) -> Result<Self::Value, E> {
        self.visit_unit()
    }

    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<Self::Value, E> {
        self.count(self.place == Place::Array).map(|_| (self.depth == 1).then(|| text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self::Value, A::Error> {
        self.enter()?;
        let place = if matches!(self.place, Place::Free | Place::Value) { Place::Free } else { Place::Array };
        while items.next_element_seed(self.inner(place))?.is_some() {}
        self.count(self.place == Place::Array)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Self::Value, A::Error> {
        self.enter()?;
        while let Some(key) = members.next_key::<String>()? {
            let place = match &*key {
                _ if matches!(self.place, Place::Free | Place::Value | Place::Collection) => {
                    Some(Place::Free)
                }
                "value" | "__value" => Some(Place::Value),
                "properties" | "propertytypes" | "tiles" | "tileproperties" | "tilepropertytypes" => {
                    Some(Place::Collection)
                }
                key => (!BULK.contains(&key)).then_some(Place::Schema),
            };
            let text = match place {
                Some(place) => members.next_value_seed(self.inner(place))?,
                None => members.next_value::<IgnoredAny>().map(|_| None)?,
            };
            if self.depth == 0 {
                self.census.root.0.insert(key, text);
                self.count(true)?;
            }
        }
        self.count(true)
    }
}
