//! LDtk's fields, and the custom data of its tiles, as properties.

use breakout_core::Vec2;
use glam::DVec2;
use serde_json::Value;

use super::schema::Field;
use crate::error::{Budget, Fault};
use crate::json;
use crate::level::{Properties, Property};

/// `cell_center` says where a cell of the fields' grid is in the world.
pub(super) fn properties(fields: Vec<Field>, cell_center: &dyn Fn(DVec2) -> Vec2) -> Properties {
    let property = |field: Field| {
        Some((field.identifier, property(field.value, field.sort.contains("Float"), cell_center)?))
    };
    fields.into_iter().filter_map(property).collect()
}

/// It is any text. Authors often write a JSON object there, whose plain members then are properties too.
pub(super) fn custom_data(text: String, elements: &mut Budget) -> Result<Properties, Fault> {
    let members = json::members(&text, elements)?
        .into_iter()
        .filter(|(_, value)| !value.is_array() && !value.is_object());
    let plain =
        members.filter_map(|(name, value)| Some((name, property(value, false, &|cell| cell.as_vec2())?)));
    Ok(plain.chain([("customData".into(), Property::Text(text))]).collect())
}

fn property(value: Value, is_float: bool, cell_center: &dyn Fn(DVec2) -> Vec2) -> Option<Property> {
    let inner = |value: Value| property(value, is_float, cell_center);
    if let (Some(column), Some(row)) = (value["cx"].as_f64(), value["cy"].as_f64()) {
        return Some(Property::Point(cell_center(DVec2::new(column, row))));
    }
    if let Some(id) = value["entityIid"].as_str() {
        return Some(Property::Reference(id.into()));
    }
    Some(match value {
        Value::Null => return None,
        Value::Bool(is_set) => Property::Bool(is_set),
        Value::Number(number) => match number.as_i64() {
            Some(whole) if !is_float => Property::Int(whole),
            _ => Property::Float(number.as_f64()?),
        },
        Value::String(text) => Property::Text(text),
        Value::Array(items) => Property::List(items.into_iter().filter_map(inner).collect()),
        Value::Object(members) => Property::Class(
            members.into_iter().filter_map(|(name, value)| Some((name, inner(value)?))).collect(),
        ),
    })
}
