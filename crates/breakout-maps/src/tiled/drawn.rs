//! An object as it is drawn: its label, its figure and its place.

use glam::{DAffine2, DVec2};

use super::schema;
use crate::figure::{Figure, Note, turn};
use crate::item::Label;
use crate::level::{Properties, Property};

pub(super) struct Drawn {
    pub label: Label,
    pub figure: Figure,
    pub degrees: f64,
    pub place: DAffine2,
    pub note: Note,
}

impl Drawn {
    pub fn new(object: schema::Object, offset: DVec2) -> Self {
        let size = DVec2::from([object.width, object.height].map(Option::unwrap_or_default));
        let figure = match (&object.polygon, &object.polyline) {
            (Some(corners), _) => points(&corners.points).map(Figure::Polygon),
            (_, Some(line)) => points(&line.points).map(Figure::Polyline),
            _ if object.ellipse.is_some() => Some(Figure::Ellipse(size)),
            _ if object.capsule.is_some() => Some(Figure::Capsule(size)),
            _ if object.point.is_some() || object.text.is_some() => Some(Figure::Point),
            _ => Some(Figure::Rect(size)),
        };
        let degrees = object.rotation.unwrap_or_default();
        Self {
            label: Label {
                name: object.name.unwrap_or_default(),
                class: object.class.or(object.sort).unwrap_or_default(),
                tags: Vec::new(),
                number: object.id,
                properties: properties(object.properties),
            },
            note: figure.is_none().then(|| "its points are not pairs of numbers. It was skipped".into()),
            figure: figure.unwrap_or(Figure::Point),
            degrees,
            place: DAffine2::from_translation(offset + DVec2::new(object.x, object.y)) * turn(degrees),
        }
    }
}

/// An object, with all that it does not say for itself taken from its template.
pub(super) fn inherit(own: schema::Object, mut template: schema::Object) -> schema::Object {
    let has_form = [&own.ellipse, &own.capsule, &own.point, &own.text].iter().any(|mark| mark.is_some())
        || own.polygon.is_some()
        || own.polyline.is_some();
    let mut properties = std::mem::take(&mut template.properties);
    properties.items.extend(own.properties.items.iter().cloned());
    let form = if has_form { own.clone() } else { template.clone() };
    schema::Object {
        id: own.id,
        name: own.name.or(template.name),
        class: own.class.or(own.sort).or(template.class).or(template.sort),
        gid: own.gid.or(template.gid),
        x: own.x,
        y: own.y,
        width: own.width.or(template.width),
        height: own.height.or(template.height),
        rotation: own.rotation.or(template.rotation),
        properties,
        ..form
    }
}

fn points(text: &str) -> Option<Vec<DVec2>> {
    let point = |pair: &str| {
        pair.split_once(',').and_then(|(x, y)| Some(DVec2::new(x.parse().ok()?, y.parse().ok()?)))
    };
    text.split_whitespace().map(point).collect()
}

pub(super) fn properties(list: schema::PropertyList) -> Properties {
    list.items.into_iter().map(|mut item| (std::mem::take(&mut item.name), property(item))).collect()
}

/// A value that is not of its type stays a text.
fn property(given: schema::Property) -> Property {
    let text = given.value.unwrap_or(given.text);
    let typed = match given.sort.as_str() {
        "bool" => text.parse().ok().map(Property::Bool),
        "int" => text.parse().ok().map(Property::Int),
        "float" => text.parse().ok().map(Property::Float),
        "object" => Some(Property::Reference(text.clone())),
        "class" => Some(Property::Class(properties(given.members))),
        "list" => Some(Property::List(given.items.into_iter().map(property).collect())),
        _ => None,
    };
    typed.unwrap_or(Property::Text(text))
}
