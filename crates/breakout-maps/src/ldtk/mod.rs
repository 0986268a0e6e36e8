//! LDtk projects.

mod cells;
mod definitions;
mod entities;
mod fields;
mod schema;

use std::collections::BTreeMap;

use glam::{DVec2, I64Vec2};

use crate::error::{ErrorKind, Fault, Result};
use crate::files::{Document, Files, Kind};
use crate::item::{Item, Label};
use crate::json;
use crate::level::Area;
use crate::plan::Plan;
use crate::sheet::Sheet;
use cells::Cells;
use definitions::Definitions;
use fields::properties;
use schema::{Layer, Level, Project, World};

/// Which levels to load.
#[derive(Clone, Copy)]
pub(crate) struct Choice<'a> {
    pub level: Option<&'a str>,
    pub depth: Option<i32>,
}

struct Reader<'a, 'b> {
    plan: &'a mut Plan<'b>,
    definitions: Definitions,
    /// By a layer's definition and its name, its place among the level's layers.
    layers: BTreeMap<(i64, String), usize>,
    /// A layer's cells in all the levels that lie on one grid share a sheet, so that water is one pool and a ledge one ledge.
    /// The key has the layer's definition and place, the depth, the size of a cell, and the grid's offset.
    sheets: BTreeMap<(i64, usize, i32, u32, [i64; 2]), Sheet>,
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
    let definitions = Definitions::new(defs, files).map_err(|fault| fault.in_file(path))?;
    let mut reader = Reader { plan, definitions, layers: BTreeMap::new(), sheets: BTreeMap::new() };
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
            let key = (layer.layer_def_uid, layer.identifier.clone());
            let index = *self.layers.entry(key).or_insert_with(|| self.plan.survey.add_layer(&label.name));
            let (item, corner) = (
                Item::of(&[], &label, index),
                corner + I64Vec2::new(layer.offset_x.into(), layer.offset_y.into()),
            );
            for entity in std::mem::take(&mut layer.entity_instances) {
                entities::add(
                    entity,
                    item,
                    corner.as_dvec2(),
                    layer.grid_size.into(),
                    &self.definitions,
                    self.plan,
                )?;
            }
            if layer.sort != "Entities" {
                self.add_cells(layer, item, corner, level.world_depth)
                    .map_err(|fault| fault.of(&item.describe()))?;
            }
        }
        Ok(())
    }

    fn add_cells(&mut self, layer: Layer, item: Item<'_>, corner: I64Vec2, depth: i32) -> Result<(), Fault> {
        if layer.grid_size == 0 {
            return Err(Fault::malformed("its cells have no size"));
        }
        let pitch = I64Vec2::splat(layer.grid_size.into());
        let offset = corner.rem_euclid(pitch);
        let new_sheet = || Sheet::new(item.layer_index, offset.as_dvec2(), pitch.as_dvec2());
        let sheet = self
            .sheets
            .entry((layer.layer_def_uid, item.layer_index, depth, layer.grid_size, offset.into()))
            .or_insert_with(new_sheet);
        Cells {
            item,
            corner: corner.div_euclid(pitch),
            sheet,
            definitions: &self.definitions,
            plan: self.plan,
        }
        .add(layer)
    }
}
