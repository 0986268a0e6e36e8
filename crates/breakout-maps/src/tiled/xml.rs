//! Reads one of Tiled's XML files.

use std::path::Path;

use quick_xml::events::Event;
use serde::de::DeserializeOwned;

use crate::error::{Budget, ErrorKind, Fault, Result};
use crate::limits::MAX_DEPTH;

/// `root` is the element that the file must begin with.
pub(super) fn parse<T: DeserializeOwned>(text: &str, root: &str, path: &Path) -> Result<T> {
    let text = text.trim_start();
    let not_tiled = |error: quick_xml::DeError| Fault::malformed(error).of("it is not as Tiled writes it");
    check(text, root)
        .and_then(|()| quick_xml::de::from_str(text).map_err(not_tiled))
        .map_err(|fault| fault.in_file(path))
}

/// The reader of the schema recurses, so it gets only a file that is whole and not too deep.
fn check(text: &str, root: &str) -> Result<(), Fault> {
    if text.starts_with('{') {
        return Err(Fault(
            ErrorKind::Unsupported,
            format!("it is JSON. In Tiled, save this {root} as XML, as a TMX map needs it"),
        ));
    }
    let (mut reader, mut depth) = (quick_xml::Reader::from_str(text), 0u64);
    loop {
        let event = reader.read_event().map_err(|error| {
            let line =
                text.bytes().take(reader.error_position() as usize).filter(|&byte| byte == b'\n').count() + 1;
            Fault::malformed(error).of(&format!("it is damaged or cut short at line {line}"))
        })?;
        match &event {
            Event::Start(element) | Event::Empty(element)
                if depth == 0 && element.name().as_ref() != root =>
            {
                return Err(Fault::malformed(format!(
                    "it is no Tiled {root}, as it does not begin with <{root}>"
                )));
            }
            Event::Start(_) => depth += 1,
            Event::Empty(_) if depth == 0 => return Ok(()),
            Event::End(_) if depth <= 1 => return Ok(()),
            Event::End(_) => depth -= 1,
            Event::Eof => return Err(Fault::malformed("it is cut short")),
            _ => {}
        }
        Budget::new("elements inside each other", MAX_DEPTH as u64).spend(depth)?;
    }
}
