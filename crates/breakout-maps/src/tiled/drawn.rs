//! An object as it is drawn: its label, its figure and its place.

use glam::{DAffine2, DVec2};

use super::properties::overlay;
use super::schema;
use crate::figure::{Figure, Note, turn};
use crate::item::Label;
use crate::level::Properties;

pub(super) struct Drawn {
    pub label: Label,
    pub figure: Figure,
    pub degrees: f64,
    pub place: DAffine2,
    pub note: Note,
}

impl Drawn {
    /// `grid` takes the object's coordinates to pixels. Its own properties go over those that it `inherits`.
    pub fn new(object: schema::Object, grid: DAffine2, inherits: Properties) -> Self {
        let size = DVec2::new(object.width, object.height);
        let figure = match (object.polygon, object.polyline) {
            (Some(corners), _) => corners.0.map(Figure::Polygon),
            (_, Some(line)) => line.0.map(Figure::Polyline),
            _ if object.ellipse.is_some() => Some(Figure::Ellipse(size)),
            _ if object.capsule.is_some() => Some(Figure::Capsule(size)),
            _ if object.point.is_some() => Some(Figure::Point),
            _ if object.text.is_some() => Some(Figure::Text(size)),
            _ => Some(Figure::Rect(size)),
        };
        let degrees = object.rotation.unwrap_or_default();
        Self {
            label: Label {
                name: object.name,
                class: first_filled([object.class, object.sort]),
                tags: Vec::new(),
                number: object.id,
                properties: overlay(inherits, object.properties),
            },
            note: figure.is_none().then(|| "its points are not pairs of numbers. It was skipped".into()),
            figure: figure.unwrap_or(Figure::Point),
            degrees,
            place: DAffine2::from_translation(grid.transform_point2(DVec2::new(object.x, object.y)))
                * turn(degrees)
                * DAffine2::from_mat2(grid.matrix2),
        }
    }
}

/// An object, with all that it does not say for itself taken from its template. As in the editor, an empty text, no size and
/// no tile say nothing.
pub(super) fn inherit(own: schema::Object, mut template: schema::Object) -> schema::Object {
    let has_form = [&own.ellipse, &own.capsule, &own.point, &own.text].iter().any(|mark| mark.is_some())
        || own.polygon.is_some()
        || own.polyline.is_some();
    let mut properties = std::mem::take(&mut template.properties);
    properties.items.extend(own.properties.items.iter().cloned());
    let form = if has_form { own.clone() } else { template.clone() };
    schema::Object {
        id: own.id,
        name: first_filled([own.name, template.name]),
        class: first_filled([own.class, own.sort, template.class, template.sort]),
        gid: if own.gid.0 == 0 { template.gid } else { own.gid },
        x: own.x,
        y: own.y,
        width: if own.width == 0.0 { template.width } else { own.width },
        height: if own.height == 0.0 { template.height } else { own.height },
        rotation: own.rotation.or(template.rotation),
        properties,
        ..form
    }
}

pub(super) fn first_filled<const N: usize>(texts: [String; N]) -> String {
    texts.into_iter().find(|text| !text.is_empty()).unwrap_or_default()
}
