//! The objects of an object layer.

use glam::{DAffine2, DVec2};

use super::drawn::Drawn;
use super::library::Tilesets;
use super::schema;
use super::tileset::ID_BITS;
use crate::error::{Budget, Fault};
use crate::figure::Figure;
use crate::item::Item;
use crate::level::{Object, Properties};
use crate::plan::Plan;

pub(super) fn add(
    given: schema::Object,
    offset: DVec2,
    layer: &Item<'_>,
    tilesets: &Tilesets,
    bytes: &mut Budget,
    plan: &mut Plan<'_>,
) -> Result<(), Fault> {
    let (gid, given_size) = (given.gid.0, DVec2::new(given.width, given.height));
    let (grid, mut plain) = (DAffine2::from_translation(offset), None);
    bytes.spend(layer.layer.name.len() as u64)?;
    let Some((tileset, id)) = tilesets.find(gid).filter(|_| gid != 0) else {
        let drawn = Drawn::new(given, grid, Properties::new());
        plan.add_object(listing(&drawn, drawn.figure.bounds(), layer, plan))?;
        let item = Item { object: Some(&drawn.label), ..*layer };
        plan.warn(&item, drawn.note.clone());
        return match gid {
            0 => plan.add_figure(&item, &drawn.figure, drawn.place),
            _ => plan.skip_unknown_tile(&item, gid & ID_BITS),
        };
    };

    let tile = tileset.tile(id, &mut plain);
    bytes.spend(tile.label.weight())?;
    let mut drawn = Drawn::new(given, grid, tile.label.properties.clone());
    if drawn.label.class.is_empty() {
        drawn.label.class.clone_from(&tile.label.class);
    }
    // Old versions of the editor could not scale a tile, and wrote no size or a zero.
    let size = DVec2::select(given_size.cmpeq(DVec2::ZERO), tile.size, given_size);
    let middle = tileset.middle_of_object(size);
    let center = middle + tileset.offset(tile, size);
    plan.add_object(listing(&drawn, [center - size * 0.5, center + size * 0.5], layer, plan))?;
    let item =
        Item { object: Some(&drawn.label), tile: Some(&tile.label), tileset: Some(&tileset.label), ..*layer };
    let place = drawn.place * DAffine2::from_translation(middle) * tileset.place(tile, gid, size);
    if tile.fills_box() {
        plan.add_figure(&item, &Figure::Rect(tile.size), place)?;
    }
    tile.shapes.iter().try_for_each(|shape| {
        let item = Item { shape: Some(&shape.label), ..item };
        plan.warn(&item, shape.note.clone());
        plan.add_figure(&item, &shape.figure, place * shape.place)
    })
}

/// Its box is given from its position, before it is turned.
fn listing(drawn: &Drawn, [low, high]: [DVec2; 2], layer: &Item<'_>, plan: &Plan<'_>) -> Object {
    let point = |point: DVec2| plan.point(drawn.place.transform_point2(point));
    Object {
        id: drawn.label.number.to_string(),
        name: drawn.label.name.clone(),
        class: drawn.label.class.clone(),
        tags: Vec::new(),
        layer: layer.layer.name.clone(),
        area: 0,
        position: point(DVec2::ZERO),
        center: point((low + high) * 0.5),
        size: ((high - low) * plan.pixel()).as_vec2(),
        angle: drawn.degrees.to_radians() as f32 * plan.down() + 0.0,
        points: drawn.figure.points().iter().copied().map(point).collect(),
        properties: drawn.label.properties.clone(),
        bodies: Vec::new(),
    }
}
