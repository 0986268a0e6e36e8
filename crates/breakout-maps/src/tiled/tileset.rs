//! A tileset, and where a tile's picture goes in a cell or an object.

use std::collections::HashMap;

use glam::{DAffine2, DMat2, DVec2};

use super::drawn::{Drawn, first_filled};
use super::properties::{overlay, properties};
use super::schema;
use crate::item::Label;
use crate::level::Properties;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
/// The bits of a global id that are no flags.
pub(super) const ID_BITS: u32 = (1 << 28) - 1;

pub(super) struct Tileset {
    pub label: Label,
    tile_size: DVec2,
    offset: DVec2,
    /// The point of its box that a tile object is placed by, in shares from the top left.
    anchor: DVec2,
    fills_cell: bool,
    keeps_aspect: bool,
    tiles: HashMap<u32, Tile>,
}

pub(super) struct Tile {
    pub label: Label,
    pub size: DVec2,
    pub shapes: Vec<Drawn>,
}

impl Tile {
    /// A point among its shapes marks a place, such as a hand or a muzzle, and is no collision shape.
    pub fn fills_box(&self) -> bool {
        self.shapes.iter().all(|shape| shape.note.is_none() && !shape.figure.has_outline())
    }
}

impl Tileset {
    /// A tileset that gives no size has that of the map's cells.
    pub fn new(given: schema::Tileset, cell_size: DVec2) -> Self {
        let tile_size =
            DVec2::new(given.tile_width.unwrap_or(cell_size.x), given.tile_height.unwrap_or(cell_size.y));
        let anchor = match given.alignment.as_str() {
            "topleft" => [0.0, 0.0],
            "top" => [0.5, 0.0],
            "topright" => [1.0, 0.0],
            "left" => [0.0, 0.5],
            "center" => [0.5, 0.5],
            "right" => [1.0, 0.5],
            "bottom" => [0.5, 1.0],
            "bottomright" => [1.0, 1.0],
            _ => [0.0, 1.0],
        };
        let name: String = given.name.chars().take(256).collect();
        let tile = |tile: schema::Tile| {
            let [width, height] = [tile.width.or(tile.image.width), tile.height.or(tile.image.height)];
            let size = DVec2::new(width.unwrap_or(tile_size.x), height.unwrap_or(tile_size.y));
            let label = Label {
                name: name.clone(),
                class: first_filled([tile.class, tile.sort]),
                tags: Vec::new(),
                number: tile.id,
                // Before Tiled 1.1, the group of a tile's shapes could have properties.
                properties: overlay(properties(tile.shapes.properties), tile.properties),
            };
            let grid = DAffine2::from_translation(DVec2::new(tile.shapes.offset_x, tile.shapes.offset_y))
                * projection(&given.grid, tile_size, size);
            let shapes =
                tile.shapes.objects.into_iter().map(|shape| Drawn::new(shape, grid, Properties::new()));
            (tile.id, Tile { label, size, shapes: shapes.collect() })
        };
        Self {
            tiles: given.tiles.into_iter().map(tile).collect(),
            label: Label {
                name,
                class: given.class,
                properties: properties(given.properties),
                ..Label::default()
            },
            tile_size,
            offset: DVec2::new(given.offset.x, given.offset.y),
            anchor: anchor.into(),
            fills_cell: given.render_size == "grid",
            keeps_aspect: given.fill_mode == "preserve-aspect-fit",
        }
    }

    /// The file lists only the tiles that have something to say. `plain` gets any other.
    pub fn tile<'a>(&'a self, id: u32, plain: &'a mut Option<Tile>) -> &'a Tile {
        self.tiles.get(&id).unwrap_or_else(|| {
            let label = Label { name: self.label.name.clone(), number: id, ..Label::default() };
            plain.insert(Tile { label, size: self.tile_size, shapes: Vec::new() })
        })
    }

    /// From a tile's pixels to those from the center of its cell. A picture stands on the cell's bottom left corner.
    pub fn place_in_cell(&self, tile: &Tile, gid: u32, cell_size: DVec2) -> DAffine2 {
        let size = if self.fills_cell { cell_size } else { tile.size };
        let turned = if gid & FLIP_DIAGONAL == 0 { size } else { DVec2::new(size.y, size.x) };
        DAffine2::from_translation((turned - cell_size) * DVec2::new(0.5, -0.5)) * self.place(tile, gid, size)
    }

    /// From the position of a tile object of this size to the middle of its box, before the tileset's offset moves that.
    pub fn middle_of_object(&self, size: DVec2) -> DVec2 {
        (0.5 - self.anchor) * size
    }

    /// How far a tile is moved when it is drawn in a box of this size.
    pub fn offset(&self, tile: &Tile, size: DVec2) -> DVec2 {
        self.offset * self.scale(tile, size)
    }

    fn scale(&self, tile: &Tile, size: DVec2) -> DVec2 {
        let scale = DVec2::select(tile.size.cmpgt(DVec2::ZERO), size / tile.size, DVec2::ONE);
        if self.keeps_aspect { DVec2::splat(scale.min_element()) } else { scale }
    }

    /// From a tile's pixels to those from the middle of a box that it is drawn in. The diagonal flip comes first.
    pub fn place(&self, tile: &Tile, gid: u32, size: DVec2) -> DAffine2 {
        let signs = DVec2::from([FLIP_X, FLIP_Y].map(|flag| if gid & flag == 0 { 1.0 } else { -1.0 }));
        let swap =
            if gid & FLIP_DIAGONAL == 0 { DMat2::IDENTITY } else { DMat2::from_cols(DVec2::Y, DVec2::X) };
        let matrix = DMat2::from_diagonal(signs) * swap * DMat2::from_diagonal(self.scale(tile, size));
        DAffine2::from_mat2_translation(matrix, self.offset(tile, size))
            * DAffine2::from_translation(tile.size * -0.5)
    }
}

/// From the coordinates of a tile's shapes to the pixels of its picture. A cell of an isometric grid is a diamond at the picture's
/// bottom left, and each of its sides counts as long as the cell is high.
fn projection(grid: &schema::Grid, tile_size: DVec2, picture: DVec2) -> DAffine2 {
    if grid.orientation != "isometric" {
        return DAffine2::IDENTITY;
    }
    let cell =
        Some(DVec2::new(grid.width, grid.height)).filter(|it| it.min_element() > 0.0).unwrap_or(tile_size);
    let (across, top) = (0.5 * cell.x / cell.y, DVec2::new(0.5 * cell.x, picture.y - cell.y));
    DAffine2::from_cols(DVec2::new(across, 0.5), DVec2::new(-across, 0.5), top)
}
