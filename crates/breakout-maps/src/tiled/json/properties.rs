//! Custom properties in JSON, in today's form and in that before Tiled 1.2.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::loose::{Collection, Loose};
use crate::tiled::schema::{self, PropertyList};

pub type Properties = Collection<Property, String, Value>;

/// The types of old properties, by name.
pub type Types = BTreeMap<String, String>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Property {
    name: Loose<String>,
    #[serde(rename = "type")]
    sort: Loose<String>,
    value: Value,
}

pub fn list(properties: Properties, types: Option<Types>) -> PropertyList {
    match properties {
        Collection::List(items) => PropertyList {
            items: items.into_iter().map(|it| property(it.name.get(), it.sort.get(), it.value)).collect(),
        },
        Collection::Keyed(members) => named(members, types.unwrap_or_default()),
    }
}

fn named(members: impl IntoIterator<Item = (String, Value)>, mut types: Types) -> PropertyList {
    let member = |(name, value)| {
        let sort = types.remove(&name).unwrap_or_default();
        property(name, sort, value)
    };
    PropertyList { items: members.into_iter().map(member).collect() }
}

/// The members of a class come with no `sort`, so each gets that of its value.
fn property(name: String, sort: String, value: Value) -> schema::Property {
    let mut property = schema::Property { name, ..schema::Property::default() };
    let sort_of_value = match &value {
        Value::Null | Value::String(_) => "",
        Value::Bool(_) => "bool",
        Value::Number(number) if number.is_i64() => "int",
        Value::Number(_) => "float",
        Value::Array(_) => "list",
        Value::Object(_) => "class",
    };
    property.sort =
        if sort.is_empty() || value.is_array() || value.is_object() { sort_of_value.into() } else { sort };
    match value {
        Value::Null => {}
        Value::Bool(is_set) => property.text = is_set.to_string(),
        Value::Number(number) if number.is_f64() => {
            property.text = number.as_f64().unwrap_or_default().to_string()
        }
        Value::Number(number) => property.text = number.to_string(),
        Value::String(text) => property.text = text,
        Value::Array(items) => property.items = items.into_iter().map(item).collect(),
        Value::Object(members) => property.members = named(members, Types::new()),
    }
    property
}

/// Tiled gives each item of a list its type.
fn item(mut item: Value) -> schema::Property {
    match (item["type"].as_str().map(String::from), item.get_mut("value")) {
        (Some(sort), Some(value)) => property(String::new(), sort, value.take()),
        _ => property(String::new(), String::new(), item),
    }
}
