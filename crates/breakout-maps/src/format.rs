//! Tells which editor saved a level, by what is in it.

use crate::error::{Budget, ErrorKind, Fault, Result};
use crate::files::Document;
use crate::json;

pub(crate) enum Format {
    Tiled,
    Ldtk,
}

impl Format {
    /// A JSON file has been measured once this returns.
    pub fn of(document: &Document, elements: &mut Budget) -> Result<Self> {
        let refuse = |kind: ErrorKind, cause: &str| Err(Fault(kind, cause.into()).in_file(&document.path));
        let root = match document.start() {
            Some('<') => return Ok(Self::Tiled),
            Some('{') => json::measure(document, elements)?,
            Some(_) => {
                return refuse(
                    ErrorKind::Malformed,
                    "it is neither a Tiled map nor an LDtk project, as it does not begin with < or {",
                );
            }
            None => return refuse(ErrorKind::Malformed, "it is empty"),
        };
        let is_named_ldtk = document.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ldtk"));
        let is_tiled = root.has("orientation") || (root.has("layers") && root.has("tilewidth"));
        match root.text("type") {
            _ if root.has("jsonVersion") => Ok(Self::Ldtk),
            Some("map") => Ok(Self::Tiled),
            None if is_tiled => Ok(Self::Tiled),
            Some(other @ ("tileset" | "template" | "world")) => refuse(
                ErrorKind::Unsupported,
                &format!("it is a Tiled {other}. Load a map that goes with it"),
            ),
            _ if root.has("layerInstances") => {
                refuse(ErrorKind::Unsupported, "it is one level of an LDtk project. Load the `.ldtk` file")
            }
            _ if is_named_ldtk => Ok(Self::Ldtk),
            _ => refuse(ErrorKind::Unsupported, "it is JSON, but neither a Tiled map nor an LDtk project"),
        }
    }
}
