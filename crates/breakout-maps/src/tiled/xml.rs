//! Reads one of Tiled's XML files.

use quick_xml::events::Event;
use serde::de::DeserializeOwned;

use crate::error::{Budget, Fault, Result};
use crate::files::Document;
use crate::limits::MAX_DEPTH;

/// `root` is the element that the file must begin with.
pub(super) fn parse<T: DeserializeOwned>(
    document: &Document,
    root: &str,
    elements: &mut Budget,
) -> Result<T> {
    check(document, root, elements)?;
    let mut reader = quick_xml::de::Deserializer::from_str(document.text.trim_start());
    T::deserialize(&mut reader).map_err(|error| {
        let line = line_of(document, reader.get_ref().get_ref().buffer_position());
        document
            .parse_fault(&format!("near line {line}, it is not as Tiled writes it"), error)
            .in_file(&document.path)
    })
}

/// The reader of the schema recurses, so it gets only a file that is whole and within the limits.
fn check(document: &Document, root: &str, elements: &mut Budget) -> Result<()> {
    let (mut reader, mut depth) = (quick_xml::Reader::from_str(document.text.trim_start()), 0u64);
    let named = |fault: Fault| fault.in_file(&document.path);
    // The tiles inside a layer's data are cells.
    let mut is_in_data = false;
    loop {
        let event = reader.read_event().map_err(|error| {
            let summary =
                format!("it is damaged or cut short at line {}", line_of(document, reader.error_position()));
            named(if depth == 0 { Fault::malformed(summary) } else { document.parse_fault(&summary, error) })
        })?;
        match &event {
            Event::Start(element) | Event::Empty(element)
                if !(is_in_data && element.name().as_ref() == "tile") =>
            {
                let name = element.name();
                is_in_data = matches!(event, Event::Start(_)) && matches!(name.as_ref(), "data" | "chunk");
                elements.spend(1).map_err(named)?;
            }
            Event::End(element) if element.name().as_ref() != "tile" => is_in_data = false,
            _ => {}
        }
        match &event {
            Event::Start(element) | Event::Empty(element)
                if depth == 0 && element.name().as_ref() != root =>
            {
                return Err(document.refuse_as_other());
            }
            Event::Start(_) => depth += 1,
            Event::Empty(_) if depth == 0 => return Ok(()),
            Event::End(_) if depth <= 1 => return Ok(()),
            Event::End(_) => depth -= 1,
            Event::Eof => return Err(named(Fault::malformed("it is cut short"))),
            _ => {}
        }
        Budget::new("elements inside each other", MAX_DEPTH as u64).spend(depth).map_err(named)?;
    }
}

/// `position` counts from the end of any white space at the start.
fn line_of(document: &Document, position: u64) -> usize {
    let end = document.text.len() - document.text.trim_start().len() + position as usize;
    document.text.bytes().take(end).filter(|&byte| byte == b'\n').count() + 1
}
