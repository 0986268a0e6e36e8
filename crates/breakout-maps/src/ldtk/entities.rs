//! The entities of a layer.

use glam::{DAffine2, DVec2};

use super::definitions::Definitions;
use super::fields::properties;
use super::schema::{Entity, EntityDefinition};
use crate::error::Fault;
use crate::figure::Figure;
use crate::item::{Item, Label};
use crate::level::Object;
use crate::plan::Plan;

/// `corner` and `grid_size` are those of its layer.
pub(super) fn add(
    entity: Entity,
    layer: Item<'_>,
    corner: DVec2,
    grid_size: f64,
    definitions: &Definitions,
    plan: &mut Plan<'_>,
) -> Result<(), Fault> {
    let unknown = EntityDefinition::default();
    let definition = entity.def_uid.and_then(|uid| definitions.entities.get(&uid)).unwrap_or(&unknown);
    let size = [entity.width.or(definition.width), entity.height.or(definition.height)];
    let size = DVec2::from(size.map(|length| length.unwrap_or(grid_size)));
    let position = corner + DVec2::from(entity.px);
    let low = position - DVec2::from(entity.pivot.unwrap_or([definition.pivot_x, definition.pivot_y])) * size;
    let (name, tags) = (&entity.identifier, entity.tags.unwrap_or_else(|| definition.tags.clone()));
    let mut label = Label { name: name.clone(), class: name.clone(), tags, ..Label::default() };
    label.properties =
        properties(entity.field_instances, &|cell| plan.point(corner + (cell + 0.5) * grid_size));
    plan.add_object(Object {
        id: entity.iid,
        name: label.name.clone(),
        class: entity.identifier,
        tags: label.tags.clone(),
        layer: layer.layer.name.clone(),
        area: plan.areas.len() - 1,
        position: plan.point(position),
        center: plan.point(low + size * 0.5),
        size: (size * plan.pixel()).as_vec2(),
        angle: 0.0,
        points: Vec::new(),
        properties: label.properties.clone(),
        bodies: Vec::new(),
    })?;
    let item = Item { object: Some(&label), is_drawn: false, ..layer };
    plan.add_figure(&item, &Figure::Rect(size), DAffine2::from_translation(low))
}
