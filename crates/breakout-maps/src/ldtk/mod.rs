//! LDtk projects.

mod fields;
mod schema;

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2, I64Vec2};

use crate::error::{ErrorKind, Fault, Result};
use crate::figure::Figure;
use crate::files::{Document, Files, Kind};
use crate::item::{Item, Label};
use crate::json;
use crate::level::{Area, Object};
use crate::plan::{Contents, Plan};
use crate::sheet::{Block, Sheet};
use fields::properties;
use schema::{Entity, EntityDefinition, Layer, LayerDefinition, Level, Project, World};

/// Which levels to load.
#[derive(Clone, Copy)]
pub(crate) struct Choice<'a> {
    pub level: Option<&'a str>,
    pub depth: Option<i32>,
}

struct Reader<'a, 'b> {
    plan: &'a mut Plan<'b>,
    /// By a layer's definition and an IntGrid value.
    values: BTreeMap<(i64, u32), Label>,
    entities: BTreeMap<i64, EntityDefinition>,
    /// A layer's cells in all the levels that lie on one grid share a sheet, so that water is one pool and a ledge one ledge.
    /// The key has the layer's definition, the depth, the size of a cell, and the grid's offset.
    sheets: BTreeMap<(i64, i32, u32, [i64; 2]), Sheet>,
}

pub(crate) fn read(
    document: &Document,
    choice: Choice<'_>,
    files: &mut Files<'_>,
    plan: &mut Plan<'_>,
) -> Result<()> {
    let path = &document.path;
    let Project { defs, default_grid_size, world_layout, levels, mut worlds } =
        json::parse(document, "LDtk")?;
    plan.cell_size = DVec2::splat(default_grid_size.into());
    worlds.push(World { identifier: String::new(), world_layout, levels });
    let mut reader = Reader {
        plan,
        values: defs.layers.iter().flat_map(value_labels).collect(),
        entities: defs.entities.into_iter().map(|entity| (entity.uid, entity)).collect(),
        sheets: BTreeMap::new(),
    };
    for (corner, mut level) in choose(worlds, choice).map_err(|fault| fault.in_file(path))? {
        let mut file = path.to_owned();
        if let (None, Some(reference)) = (&level.layer_instances, &level.external_rel_path) {
            let document = files.follow(path, reference, Kind::LdtkLevel)?;
            if !json::measure(&document, &mut files.elements)?.has("pxWid") {
                return Err(document.refuse_as_other());
            }
            (level, file) = (json::parse(&document, "LDtk")?, document.path);
        }
        let name = format!("level {:?}", level.identifier);
        reader.add_level(level, corner).map_err(|fault| fault.of(&name).in_file(&file))?;
    }
    reader
        .sheets
        .into_values()
        .try_for_each(|sheet| reader.plan.add_sheet(sheet))
        .map_err(|fault| fault.in_file(path))
}

/// The chosen levels, each with its corner. They are all of one world: the first that has any.
fn choose(worlds: Vec<World>, choice: Choice<'_>) -> Result<Vec<(I64Vec2, Level)>, Fault> {
    let names: Vec<String> = worlds
        .iter()
        .flat_map(|world| &world.levels)
        .map(|level| level.identifier.clone())
        .take(20)
        .collect();
    for World { identifier, world_layout, levels } in worlds {
        // A linear layout stores no places: its levels follow each other.
        let heading = match world_layout.as_deref() {
            Some("LinearHorizontal") => Some(I64Vec2::X),
            Some("LinearVertical") => Some(I64Vec2::Y),
            _ => None,
        };
        let placed = levels.into_iter().scan(I64Vec2::ZERO, |next, level| {
            let corner = heading.map_or(I64Vec2::new(level.world_x.into(), level.world_y.into()), |_| *next);
            *next += heading.unwrap_or_default() * I64Vec2::new(level.px_wid.into(), level.px_hei.into());
            Some((corner, level))
        });
        let is_chosen = |(_, level): &(I64Vec2, Level)| {
            choice
                .level
                .is_none_or(|name| [&level.identifier, &level.iid, &identifier].iter().any(|it| *it == name))
                && choice.depth.is_none_or(|depth| depth == level.world_depth)
        };
        let chosen: Vec<(I64Vec2, Level)> = placed.filter(is_chosen).collect();
        if !chosen.is_empty() {
            return Ok(chosen);
        }
    }
    let named = choice.level.map_or(String::new(), |name| format!(" named {name:?}"));
    let deep = choice.depth.map_or(String::new(), |depth| format!(" at depth {depth}"));
    Err(Fault(ErrorKind::Unsuited, format!("it has no level{named}{deep}. Its first levels are {names:?}")))
}

fn value_labels(layer: &LayerDefinition) -> impl Iterator<Item = ((i64, u32), Label)> {
    let groups: BTreeMap<i64, &str> = layer
        .int_grid_values_groups
        .iter()
        .filter_map(|group| Some((group.uid, group.identifier.as_deref()?)))
        .collect();
    (1..).zip(&layer.int_grid_values).map(move |(place, value)| {
        let (name, number) = (value.identifier.clone().unwrap_or_default(), value.value.unwrap_or(place));
        let class = groups.get(&value.group_uid).copied().unwrap_or_default().into();
        ((layer.uid, number), Label { name, class, number, ..Label::default() })
    })
}

impl Reader<'_, '_> {
    fn add_level(&mut self, level: Level, corner: I64Vec2) -> Result<(), Fault> {
        let (plan, low) = (&mut *self.plan, corner.as_dvec2());
        let area = Area {
            name: level.identifier,
            class: String::new(),
            bounds: plan.bounds([low, low + DVec2::new(level.px_wid.into(), level.px_hei.into())]),
            depth: level.world_depth,
            properties: properties(level.field_instances, &|cell| {
                plan.point(low + (cell + 0.5) * plan.cell_size)
            }),
        };
        plan.areas.push(area);
        for mut layer in
            level.layer_instances.ok_or(Fault::malformed("it has no layers, and names no file that has"))?
        {
            let label = Label { name: layer.identifier.clone(), ..Label::default() };
            let (item, corner) =
                (Item::of(&[], &label), corner + I64Vec2::new(layer.offset_x.into(), layer.offset_y.into()));
            for entity in std::mem::take(&mut layer.entity_instances) {
                self.add_entity(entity, item, corner.as_dvec2(), layer.grid_size.into())?;
            }
            if layer.sort == "IntGrid" {
                self.add_cells(layer, item, corner, level.world_depth)
                    .map_err(|fault| fault.of(&item.describe()))?;
            }
        }
        Ok(())
    }

    fn add_entity(
        &mut self,
        entity: Entity,
        layer: Item<'_>,
        corner: DVec2,
        grid_size: f64,
    ) -> Result<(), Fault> {
        let (plan, unknown) = (&mut *self.plan, EntityDefinition::default());
        let definition = entity.def_uid.and_then(|uid| self.entities.get(&uid)).unwrap_or(&unknown);
        let size = [entity.width.or(definition.width), entity.height.or(definition.height)];
        let size = DVec2::from(size.map(|length| length.unwrap_or(grid_size)));
        let position = corner + DVec2::from(entity.px);
        let low =
            position - DVec2::from(entity.pivot.unwrap_or([definition.pivot_x, definition.pivot_y])) * size;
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

    fn add_cells(&mut self, layer: Layer, item: Item<'_>, corner: I64Vec2, depth: i32) -> Result<(), Fault> {
        let (size, uid) = (self.plan.reserve_cells([layer.columns, layer.rows])?, layer.layer_def_uid);
        let count = size.element_product() as usize;
        let mut cells = layer.int_grid_csv.unwrap_or_else(|| vec![0; count]);
        for old in layer.int_grid.iter().flatten() {
            *cells.get_mut(old.coord_id).ok_or(Fault::malformed("a cell is off its grid"))? =
                old.v.saturating_add(1).try_into().unwrap_or(0);
        }
        if cells.len() != count || layer.grid_size == 0 {
            let cause = format!(
                "it has {} cells of {} pixels, and should have {count}",
                cells.len(),
                layer.grid_size
            );
            return Err(Fault::malformed(cause));
        }
        let pitch = I64Vec2::splat(layer.grid_size.into());
        let (offset, cell_size) = (corner.rem_euclid(pitch), pitch.as_dvec2());
        let new_sheet = || Sheet::new(&layer.identifier, offset.as_dvec2(), cell_size);
        let sheet = self.sheets.entry((uid, depth, layer.grid_size, offset.into())).or_insert_with(new_sheet);
        let mut numbers: BTreeMap<u32, u32> = BTreeMap::from([(0, 0)]);
        for cell in &mut cells {
            if !numbers.contains_key(cell) {
                let (unnamed, mut contents) =
                    (Label { number: *cell, ..Label::default() }, Contents::default());
                let item = Item { value: Some(self.values.get(&(uid, *cell)).unwrap_or(&unnamed)), ..item };
                let place = DAffine2::from_translation(cell_size * -0.5);
                self.plan.fill(&mut contents, sheet, &item, &Figure::Rect(cell_size), place)?;
                numbers.insert(*cell, sheet.number_of(contents.tiles));
            }
            *cell = numbers[cell];
        }
        sheet.blocks.push(Block { corner: corner.div_euclid(pitch), size, cells });
        Ok(())
    }
}
