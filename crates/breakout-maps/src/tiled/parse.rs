//! Reads each of Tiled's files into the one schema, whether it is XML or JSON. Its first character tells which.

use serde::de::DeserializeOwned;

use super::{json as tiled_json, schema, xml};
use crate::error::{Budget, Result};
use crate::files::Document;
use crate::json;

/// A map in JSON was measured when its format was told.
pub(super) fn map(document: &Document, elements: &mut Budget) -> Result<schema::Map> {
    match document.start() {
        Some('<') => xml::parse(document, "map", elements),
        _ => json::parse::<tiled_json::Map>(document, "Tiled").map(Into::into),
    }
}

pub(super) fn tileset(document: &Document, elements: &mut Budget) -> Result<schema::Tileset> {
    either::<tiled_json::Tileset, _>(document, "tileset", "tilewidth", elements)
}

pub(super) fn template(document: &Document, elements: &mut Budget) -> Result<schema::Template> {
    either::<tiled_json::Template, _>(document, "template", "object", elements)
}

/// Old JSON files do not say their `sort`, so one that has the `telltale` key, and is no map, is taken for it.
fn either<Json: DeserializeOwned + Into<T>, T: DeserializeOwned>(
    document: &Document,
    sort: &str,
    telltale: &str,
    elements: &mut Budget,
) -> Result<T> {
    match document.start() {
        Some('<') => return xml::parse(document, sort, elements),
        Some('{') => {}
        _ => return Err(document.refuse_as_other()),
    }
    let root = json::measure(document, elements)?;
    if !root.text("type").map_or(root.has(telltale) && !root.has("layers"), |said| said == sort) {
        return Err(document.refuse_as_other());
    }
    json::parse::<Json>(document, "Tiled").map(Into::into)
}
