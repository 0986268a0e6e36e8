//! Gathers and checks all that a level adds, so that a world is changed only once nothing can fail.

use breakout_core::limits::{MAX_BODIES, MAX_CELL_TILES, MAX_MAP_SIDE};
use breakout_core::{Aabb, Body, BodyId, Shape, Tile, TileMap, Vec2, World};
use glam::{DAffine2, DVec2, I64Vec2};

use crate::error::{Budget, ErrorKind, Fault, Warning};
use crate::figure::{Figure, Note, Outline, Solid, bounds};
use crate::item::{Item, Label};
use crate::level::{Area, Level, Object};
use crate::limits::{MAX_CELLS, MAX_CORNERS, MAX_LABEL_BYTES, MAX_LAYER_CELLS, MAX_OBJECTS};
use crate::role::Role;
use crate::sheet::Sheet;
use crate::survey::Survey;

const MAX_WARNINGS: usize = 100;
/// A shape that reaches more cells than this from its cell's center becomes a body, as it would slow its whole map.
const MAX_TILE_REACH: f32 = 4.5;

pub(crate) struct Plan<'a> {
    rules: &'a dyn Fn(&Item<'_>) -> Role,
    /// From the editor's pixels.
    pub to_world: DAffine2,
    /// Each has the place of its layer.
    maps: Vec<(usize, TileMap)>,
    bodies: Vec<Planned>,
    pub objects: Vec<Object>,
    pub areas: Vec<Area>,
    pub cell_size: DVec2,
    warnings: Vec<Warning>,
    pub survey: Survey,
    /// Each body is tried here first.
    trial: World,
    budgets: Budgets,
}

struct Budgets {
    cells_read: Budget,
    cells_laid: Budget,
    objects: Budget,
    bodies: Budget,
    corners: Budget,
    labels: Budget,
}

struct Planned {
    solid: Solid,
    at: Vec2,
    role: Role,
    object: Option<usize>,
    layer: usize,
}

/// What a cell holds: tiles, and shapes that do not suit a tile map.
#[derive(Default)]
pub(crate) struct Contents {
    pub tiles: Vec<Tile>,
    pub loose: Vec<(Shape, Role)>,
}

fn unsuited(error: breakout_core::Error) -> Fault {
    Fault(ErrorKind::Unsuited, error.to_string())
}

impl Planned {
    fn add(&self, world: &mut World, down: f32) -> breakout_core::Result<BodyId> {
        let describe = |body: Body| self.role.describe(body, down).at(self.at);
        match &self.solid {
            Solid::Convex(shape) => world.add(describe(Body::fixed(*shape))),
            Solid::Ground(ground) => world.add_ground(ground, describe),
        }
    }
}

impl<'a> Plan<'a> {
    pub fn new(rules: &'a dyn Fn(&Item<'_>) -> Role, to_world: DAffine2) -> Self {
        Self {
            rules,
            to_world,
            maps: Vec::new(),
            bodies: Vec::new(),
            objects: Vec::new(),
            areas: Vec::new(),
            cell_size: DVec2::ZERO,
            warnings: Vec::new(),
            survey: Survey::default(),
            trial: World::new(),
            budgets: Budgets {
                cells_read: Budget::new("cells", MAX_CELLS),
                cells_laid: Budget::new("cells in its tile maps", MAX_CELLS),
                objects: Budget::new("objects", MAX_OBJECTS),
                bodies: Budget::new("bodies", MAX_OBJECTS),
                corners: Budget::new("corners", MAX_CORNERS),
                labels: Budget::new(
                    "bytes of names and properties for the rules to look at",
                    MAX_LABEL_BYTES,
                ),
            },
        }
    }

    /// The length of one of the editor's pixels.
    pub fn pixel(&self) -> f64 {
        self.to_world.matrix2.x_axis.x
    }

    pub fn down(&self) -> f32 {
        self.to_world.matrix2.y_axis.y.signum() as f32
    }

    pub fn point(&self, pixels: DVec2) -> Vec2 {
        self.to_world.transform_point2(pixels).as_vec2()
    }

    pub fn bounds(&self, corners: [DVec2; 2]) -> Aabb {
        let [one, other] = corners.map(|corner| self.point(corner));
        Aabb::new(one.min(other), one.max(other))
    }

    pub fn warn(&mut self, item: &Item<'_>, note: Note) {
        if let Some(note) = note.filter(|_| self.warnings.len() < MAX_WARNINGS) {
            self.warnings.push(Warning::new(&format!("{}: {note}", item.describe())));
        }
    }

    pub fn skip_unknown_tile(&mut self, item: &Item<'_>, id: u32) -> Result<(), Fault> {
        self.warn(item, Some(format!("tile {id} is in no tileset. It was skipped")));
        self.budgets.corners.spend(1)
    }

    pub fn corners(&mut self) -> &mut Budget {
        &mut self.budgets.corners
    }

    /// Checks the size of a layer or a chunk before it is unpacked.
    pub fn reserve_cells(&mut self, [columns, rows]: [u32; 2]) -> Result<I64Vec2, Fault> {
        Budget::new("columns or rows", MAX_MAP_SIDE.into()).spend(columns.max(rows).into())?;
        let count = u64::from(columns) * u64::from(rows);
        Budget::new("cells", MAX_LAYER_CELLS).spend(count)?;
        self.budgets.cells_read.spend(count)?;
        Ok(I64Vec2::new(columns.into(), rows.into()))
    }

    /// Asks the rules about a figure. `place` takes it to the editor's pixels, counted from where it will be put.
    fn outline(
        &mut self,
        item: &Item<'_>,
        figure: &Figure,
        place: DAffine2,
    ) -> Result<Option<(Outline, Role)>, Fault> {
        self.budgets.corners.spend(1 + figure.points().len() as u64)?;
        self.budgets.labels.spend(item.labels().map(Label::weight).sum())?;
        let role = (self.rules)(item);
        if figure.has_outline() {
            self.survey.note(item, role);
        }
        if role.is_nothing() {
            return Ok(None);
        }
        let body = role.describe(Body::fixed(Shape::circle(1.0)), 1.0);
        let tried = self.trial.add(body).and_then(|id| self.trial.remove(id));
        tried.map_err(|error| unsuited(error).of(&format!("the rules' answer for {}", item.describe())))?;
        let outline = figure.outline(DAffine2::from_mat2(self.to_world.matrix2) * place, self.pixel());
        self.budgets.corners.spend(
            outline.as_ref().map_or(0, Outline::corners).saturating_sub(figure.points().len() as u64),
        )?;
        Ok(outline.map(|outline| (outline, role)))
    }

    /// Adds a figure to what a cell holds. `place` takes it to the editor's pixels, from the cell's center.
    pub fn fill(
        &mut self,
        contents: &mut Contents,
        sheet: &Sheet,
        item: &Item<'_>,
        figure: &Figure,
        place: DAffine2,
    ) -> Result<(), Fault> {
        let Some((outline, role)) = self.outline(item, figure, place)? else { return Ok(()) };
        let ((shapes, note), cell) = (outline.shapes(), (sheet.cell_size * self.pixel()).as_vec2());
        self.warn(item, note);
        self.budgets.corners.spend(shapes.len() as u64)?;
        for shape in shapes {
            let is_near = |bounds: Aabb| bounds.max.max(-bounds.min).cmple(cell * MAX_TILE_REACH).all();
            if contents.tiles.len() < MAX_CELL_TILES && shape.bounds(Vec2::ZERO).is_ok_and(is_near) {
                self.survey.layers[item.layer_index].has_solids |= role.blocks();
                contents.tiles.push(role.tile(Some(shape).filter(|shape| *shape != Shape::rect(cell))));
            } else {
                contents.loose.push((shape, role));
            }
        }
        Ok(())
    }

    /// Makes bodies of the shapes of a cell that are no tiles.
    pub fn add_loose(
        &mut self,
        item: &Item<'_>,
        shapes: &[(Shape, Role)],
        center: DVec2,
    ) -> Result<(), Fault> {
        let at = self.point(center);
        shapes.iter().try_for_each(|&(shape, role)| {
            self.add_body(
                item,
                Planned { solid: Solid::Convex(shape), at, role, object: None, layer: item.layer_index },
            )
        })
    }

    /// Lists an object. The figures that are added next are its own.
    pub fn add_object(&mut self, object: Object) -> Result<(), Fault> {
        self.objects.push(object);
        self.budgets.objects.spend(1)
    }

    /// Makes bodies of a figure of the last object. `place` takes it to the editor's pixels.
    pub fn add_figure(&mut self, item: &Item<'_>, figure: &Figure, place: DAffine2) -> Result<(), Fault> {
        let [low, high] = figure.bounds();
        let middle = (low + high) * 0.5;
        let about_middle = DAffine2::from_mat2(place.matrix2) * DAffine2::from_translation(-middle);
        let Some((outline, role)) = self.outline(item, figure, about_middle)? else { return Ok(()) };
        let ((solids, note), at) = (outline.solids(), self.point(place.transform_point2(middle)));
        self.warn(item, note);
        let object = self.objects.len().checked_sub(1);
        solids.into_iter().try_for_each(|solid| {
            self.add_body(item, Planned { solid, at, role, object, layer: item.layer_index })
        })
    }

    fn add_body(&mut self, item: &Item<'_>, body: Planned) -> Result<(), Fault> {
        match body.add(&mut self.trial, 1.0).and_then(|id| self.trial.remove(id)) {
            Ok(()) => {
                self.survey.layers[body.layer].has_solids |= body.role.blocks();
                self.bodies.push(body);
            }
            Err(error) => self.warn(item, Some(format!("{error}. It was skipped"))),
        }
        self.budgets.bodies.spend(1)
    }

    pub fn add_sheet(&mut self, mut sheet: Sheet) -> Result<(), Fault> {
        let (layer, origin, cell_size) = (sheet.layer, sheet.origin, sheet.cell_size);
        let name = &self.survey.layers[layer].name;
        let named = |fault: Fault| fault.of(&format!("layer {name:?}"));
        for grid in sheet.grids(&mut self.budgets.cells_laid).map_err(named)? {
            let corner = self.point(origin + grid.corner.as_dvec2() * cell_size);
            let map = TileMap::from_compounds(
                &grid.cells,
                grid.columns,
                &grid.contents,
                (cell_size * self.pixel()).as_vec2(),
            );
            let map = map.map_err(unsuited).map_err(named)?.at(corner).y_up(self.down() < 0.0);
            self.trial
                .add_map(map.clone())
                .and_then(|id| self.trial.remove(id))
                .map_err(unsuited)
                .map_err(named)?;
            self.budgets.bodies.spend(1)?;
            self.budgets.labels.spend(name.len() as u64)?;
            self.maps.push((layer, map));
        }
        Ok(())
    }

    pub fn carry_out(mut self, world: &mut World) -> Result<Level, Fault> {
        let (count, down, cell_size) =
            (self.maps.len() + self.bodies.len(), self.down(), self.cell_size * self.pixel());
        Budget::new("bodies with those of the world", MAX_BODIES as u64)
            .spend((world.len() + count) as u64)?;
        self.warnings.extend(self.survey.warnings());
        let corners = self.areas.iter().flat_map(|area| [area.bounds.min, area.bounds.max]);
        let [low, high] = bounds(corners.map(|corner| corner.as_dvec2()))
            .unwrap_or_default()
            .map(|corner| corner.as_vec2());
        let mut level = Level {
            bodies: Vec::with_capacity(count),
            tile_maps: Vec::new(),
            layers: self.survey.layers,
            objects: self.objects,
            areas: self.areas,
            bounds: Aabb::new(low, high),
            cell_size: cell_size.as_vec2(),
            warnings: self.warnings,
        };
        let add_all = || {
            for (layer, map) in self.maps {
                let id = world.add_map(map)?;
                level.bodies.push(id);
                level.layers[layer].bodies.push(id);
                level.tile_maps.push((level.layers[layer].name.clone(), id));
            }
            for body in &self.bodies {
                let id = body.add(world, down)?;
                level.bodies.push(id);
                level.layers[body.layer].bodies.push(id);
                body.object.into_iter().for_each(|object| level.objects[object].bodies.push(id));
            }
            Ok(())
        };
        // Only a world whose slots are worn out can still refuse.
        add_all().inspect_err(|_| level.remove(world)).map_err(unsuited)?;
        Ok(level)
    }
}
