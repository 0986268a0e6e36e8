//! Tiled's custom properties.

use super::schema::{self, PropertyList};
use crate::error::{Budget, Fault};
use crate::level::{Properties, Property};
use crate::paths::rebase;

pub(super) fn properties(list: PropertyList) -> Properties {
    overlay(Properties::new(), list)
}

/// Each property of the list replaces an earlier one of its name. One that has no value takes the earlier one away.
pub(super) fn overlay(mut properties: Properties, list: PropertyList) -> Properties {
    for mut item in list.items {
        let name = std::mem::take(&mut item.name);
        match property(item) {
            Some(value) => properties.insert(name, value),
            None => properties.remove(&name),
        };
    }
    properties
}

/// A value that is not of its type stays a text.
fn property(given: schema::Property) -> Option<Property> {
    let text = given.value.unwrap_or(given.text);
    let or_default = |default: &'static str| Some(text.trim()).filter(|it| !it.is_empty()).unwrap_or(default);
    let typed = match given.sort.as_str() {
        "bool" => or_default("false").parse().ok().map(Property::Bool),
        "int" => or_default("0").parse().ok().map(Property::Int),
        "float" => or_default("0").parse().ok().map(Property::Float),
        "object" if or_default("0") == "0" => return None,
        "object" => Some(Property::Reference(text.clone())),
        "class" => Some(Property::Class(properties(given.members))),
        "list" => Some(Property::List(given.items.into_iter().filter_map(property).collect())),
        _ => None,
    };
    Some(typed.unwrap_or(Property::Text(text)))
}

/// A `file` property leads from the file that holds it. This makes it lead from the map, which knows that file as `holder`.
pub(super) fn rebase_files(
    properties: &mut [schema::Property],
    holder: &str,
    bytes: &mut Budget,
) -> Result<(), Fault> {
    for property in properties {
        if property.sort == "file" {
            bytes.spend(holder.len() as u64)?;
            let path = property.value.as_mut().unwrap_or(&mut property.text);
            *path = rebase(holder, path);
        }
        rebase_files(&mut property.members.items, holder, bytes)?;
        rebase_files(&mut property.items, holder, bytes)?;
    }
    Ok(())
}
