use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use super::tile::Tile;
use crate::error::{Error, Result, check_count, check_range, check_vector};
use crate::math::Aabb;
use crate::math::limits::{
    MAX_CELL_TILES, MAX_COORDINATE, MAX_MAP_CELLS, MAX_MAP_SIDE, MAX_MAP_TILES, MAX_SIZE,
};
use crate::shape::Shape;

/// The least width and height of a cell.
const MIN_CELL_SIZE: f32 = 1e-3;

/// A grid of [tiles](Tile), for [`World::add_map`](crate::World::add_map).
///
/// A cell is `[column, row]`, counted from 0. Columns run toward +x. Rows run toward +y, or toward −y after
/// [`y_up`](Self::y_up), so the first row is the top one either way.
///
/// ```
/// use breakout_core::{Filter, Tile, TileMap, World};
///
/// let legend = [('#', Tile::full()), ('/', Tile::slope(0.0, 1.0))];
/// let mut world = World::new();
/// let map = world.add_map(TileMap::from_rows(["../#", "####"], &legend, [16.0, 16.0])?)?;
///
/// let hit = world.cast_ray([8.0, 0.0], [0.0, 100.0], Filter::new())?.unwrap();
/// assert_eq!((hit.body.id, hit.body.cell), (map, Some([0, 1])));
/// world.set_tile(map, [0, 1], Tile::EMPTY)?;
/// # Ok::<(), breakout_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct TileMap {
    pub(crate) size: [u32; 2],
    pub(crate) cell_size: Vec2,
    pub(crate) corner: Vec2,
    pub(crate) is_y_up: bool,
    pub(crate) is_kinematic: bool,
    /// Row by row, each cell's place in `tiles`. Clones share both until a tile changes, so saving a world copies neither.
    pub(crate) cells: Arc<[u16]>,
    /// What a cell may hold: one tile, or several.
    pub(crate) tiles: Arc<Vec<Box<[Tile]>>>,
}

/// A tile's number is its cell's index, and then this many bits for its place in the cell.
pub(super) const PLACE_BITS: u32 = 6;

/// The number of the first tile of a cell.
#[inline]
pub(crate) fn tile_number([column, row]: [u32; 2], columns: u32) -> u32 {
    (row * columns + column) << PLACE_BITS
}

/// The tiles of a cell as a map keeps them, with at least one.
pub(super) fn compound_of(tiles: &[Tile]) -> Result<Box<[Tile]>> {
    check_count("tiles in one cell", tiles.len(), 0, MAX_CELL_TILES)?;
    Ok(if tiles.is_empty() { &[Tile::EMPTY] } else { tiles }.into())
}

impl TileMap {
    /// A map from `cells`, row by row with `columns` to a row. Each cell is an index into `tiles`.
    pub fn from_cells<Number: Copy + Into<u32>>(
        cells: &[Number],
        columns: u32,
        tiles: &[Tile],
        cell_size: impl Into<Vec2>,
    ) -> Result<Self> {
        let compounds: Vec<&[Tile]> = tiles.chunks(1).collect();
        Self::from_compounds(cells, columns, &compounds, cell_size)
    }

    /// As [`from_cells`](Self::from_cells), but a cell may hold several tiles, or none. Each has its own shape and material, and
    /// no seam is felt between them.
    ///
    /// ```
    /// use breakout_core::{Shape, Tile, TileMap};
    ///
    /// let corners = [[-8.0, -8.0], [0.0, -8.0], [0.0, 0.0], [8.0, 0.0], [8.0, 8.0], [-8.0, 8.0]];
    /// let stair: Vec<Tile> = Shape::convex_parts(corners)?.into_iter().map(Tile::shaped).collect();
    /// let other_way: Vec<Tile> = stair.iter().map(|tile| tile.mirrored()).collect();
    /// let map = TileMap::from_compounds(&[1u8, 0, 2], 3, &[vec![], stair, other_way], [16.0, 16.0])?;
    /// assert!(map.compound([2, 0])?.len() > 1);
    /// # Ok::<(), breakout_core::Error>(())
    /// ```
    pub fn from_compounds<Number: Copy + Into<u32>>(
        cells: &[Number],
        columns: u32,
        tiles: &[impl AsRef<[Tile]>],
        cell_size: impl Into<Vec2>,
    ) -> Result<Self> {
        check_count("columns of a tile map", columns as usize, 1, MAX_MAP_SIDE as usize)?;
        check_count("cells of a tile map", cells.len(), 1, MAX_MAP_CELLS)?;
        check_count("tiles of a tile map", tiles.len(), 1, MAX_MAP_TILES)?;
        let (rows, left_over) = (cells.len() as u32 / columns, cells.len() as u32 % columns);
        if left_over > 0 {
            return Err(Error::RaggedRow { row: rows, length: left_over, expected: columns });
        }
        check_count("rows of a tile map", rows as usize, 1, MAX_MAP_SIDE as usize)?;
        for (index, &cell) in (0u32..).zip(cells) {
            let (number, tiles): (u32, u32) = (cell.into(), tiles.len() as u32);
            if number >= tiles {
                return Err(Error::UnknownTileNumber {
                    number,
                    cell: [index % columns, index / columns],
                    tiles,
                });
            }
        }
        let (size, cell_size) = ([columns, rows], cell_size.into());
        check_range("cell_size (width)", cell_size.x, MIN_CELL_SIZE, MAX_SIZE)?;
        check_range("cell_size (height)", cell_size.y, MIN_CELL_SIZE, MAX_SIZE)?;
        let tiles: Vec<Box<[Tile]>> =
            tiles.iter().map(|tiles| compound_of(tiles.as_ref())).collect::<Result<_>>()?;
        tiles.iter().flatten().try_for_each(|tile| tile.body(cell_size, 1.0).map(drop))?;
        Ok(Self {
            size,
            cell_size,
            corner: Vec2::ZERO,
            is_y_up: false,
            is_kinematic: false,
            cells: cells.iter().map(|&cell| cell.into() as u16).collect(),
            tiles: Arc::new(tiles),
        })
    }

    /// A map from rows of text, all of one length, with a character to a cell. Pass `text.lines()` for a file.
    ///
    /// `legend` gives each character's tile. A space and a `.` are empty unless it says otherwise.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl AsRef<str>>,
        legend: &[(char, Tile)],
        cell_size: impl Into<Vec2>,
    ) -> Result<Self> {
        check_count("entries of a legend", legend.len(), 0, MAX_MAP_TILES - 1)?;
        let (mut cells, mut columns): (Vec<u16>, u32) = (Vec::new(), 0);
        for (row, text) in (0u32..).zip(rows) {
            let length = text.as_ref().chars().count();
            check_count("rows of a tile map", row as usize + 1, 1, MAX_MAP_SIDE as usize)?;
            check_count("cells of a tile map", cells.len() + length, 0, MAX_MAP_CELLS)?;
            if row == 0 {
                columns = length as u32;
            } else if length as u32 != columns {
                return Err(Error::RaggedRow { row, length: length as u32, expected: columns });
            }
            for (column, symbol) in (0u32..).zip(text.as_ref().chars()) {
                let number = legend.iter().position(|entry| entry.0 == symbol);
                let number = number.or(matches!(symbol, ' ' | '.').then_some(legend.len()));
                cells.push(number.ok_or(Error::UnknownTile { symbol, cell: [column, row] })? as u16);
            }
        }
        let tiles: Vec<Tile> = legend.iter().map(|entry| entry.1).chain([Tile::EMPTY]).collect();
        Self::from_cells(&cells, columns, &tiles, cell_size)
    }

    /// Puts the top left corner of the first cell at `corner`. Default: the origin.
    pub fn at(self, corner: impl Into<Vec2>) -> Self {
        Self { corner: corner.into(), ..self }
    }

    /// Makes the rows run toward −y, for a world whose y points up. Default: `false`.
    pub fn y_up(self, is_y_up: bool) -> Self {
        Self { is_y_up, ..self }
    }

    /// Makes it a [kinematic](crate::Kind::Kinematic) body, which takes a velocity or a target and carries what is on it.
    /// Default: `false`, for a fixed one.
    pub fn kinematic(self, is_kinematic: bool) -> Self {
        Self { is_kinematic, ..self }
    }

    /// Its columns and rows.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// The tile in a cell. A cell that holds several gets an error, so use [`compound`](Self::compound) on a map that may have such
    /// cells, as one from an editor may.
    pub fn tile(&self, cell: [u32; 2]) -> Result<Tile> {
        match *self.compound(cell)? {
            [tile] => Ok(tile),
            _ => Err(Error::Unsuited {
                field: "reading a cell's one tile or shape",
                needed: "a cell with one tile, but this has several: use `compound` or `shapes`",
            }),
        }
    }

    /// All the tiles in a cell. An empty cell has one: [`Tile::EMPTY`].
    pub fn compound(&self, cell: [u32; 2]) -> Result<&[Tile]> {
        Ok(&self.tiles[self.number(self.check_cell(cell)?)])
    }

    /// The shapes of all the tiles in a cell, to be placed at the cell's center.
    pub fn shapes(&self, cell: [u32; 2]) -> Result<impl Iterator<Item = Shape>> {
        let bodies =
            self.compound(cell)?.iter().filter_map(|tile| tile.body(self.cell_size, self.down()).ok()?);
        Ok(bodies.map(|body| body.shape))
    }

    /// The shape of [the tile](Self::tile) in a cell, to be placed at the cell's center. An empty cell has none. A cell that
    /// holds several tiles gets an error, and [`shapes`](Self::shapes) reads any cell.
    pub fn shape(&self, cell: [u32; 2]) -> Result<Option<Shape>> {
        Ok(self.tile(cell)?.body(self.cell_size, self.down())?.map(|body| body.shape))
    }

    /// The user data of the tiles in a cell. A cell whose tiles differ in it gets an error, and
    /// [`all_user_data`](Self::all_user_data) reads any cell.
    pub fn user_data(&self, cell: [u32; 2]) -> Result<u64> {
        let first = self.compound(cell)?[0].user_data;
        self.all_user_data(cell)?.all(|data| data == first).then_some(first).ok_or(Error::Unsuited {
            field: "reading a cell's user data",
            needed: "tiles that agree on it, but these differ: use `all_user_data`",
        })
    }

    /// The user data of each tile in a cell, in the order of [`compound`](Self::compound).
    pub fn all_user_data(&self, cell: [u32; 2]) -> Result<impl Iterator<Item = u64>> {
        Ok(self.compound(cell)?.iter().map(|tile| tile.user_data))
    }

    /// All its cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = [u32; 2]> + use<> {
        let [columns, rows] = self.size;
        (0..rows).flat_map(move |row| (0..columns).map(move |column| [column, row]))
    }

    /// The cell that holds a point of the world, if any does.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> Option<[u32; 2]> {
        let place = (point.into().as_dvec2() - self.corner.as_dvec2()) / self.pitch();
        let is_within = |place: f64, count: u32| place >= 0.0 && place < f64::from(count);
        (is_within(place.x, self.size[0]) && is_within(place.y, self.size[1]))
            .then_some([place.x as u32, place.y as u32])
    }

    /// Where a cell lies in the world.
    pub fn cell_bounds(&self, cell: [u32; 2]) -> Result<Aabb> {
        Ok(Aabb::from_center(self.center_of(self.check_cell(cell)?).as_vec2(), self.cell_size))
    }

    pub(crate) fn check_cell(&self, cell: [u32; 2]) -> Result<[u32; 2]> {
        let is_on_map = cell[0] < self.size[0] && cell[1] < self.size[1];
        if is_on_map { Ok(cell) } else { Err(Error::OffTheMap { cell, size: self.size }) }
    }

    /// Its center, if all of it lies within the limits.
    pub(crate) fn center(&self) -> Result<DVec2> {
        let span = self.span();
        let corner = check_vector("the corner of a tile map", self.corner, MAX_COORDINATE)?.as_dvec2();
        check_vector("the far corner of a tile map", (corner + span).as_vec2(), MAX_COORDINATE)?;
        Ok(corner + span * 0.5)
    }

    /// The way from its corner to the far one.
    pub(super) fn span(&self) -> DVec2 {
        self.pitch() * DVec2::new(f64::from(self.size[0]), f64::from(self.size[1]))
    }

    /// Where its corner is when its center is at `center`.
    pub(crate) fn corner_at(&self, center: DVec2) -> Vec2 {
        (center - self.span() * 0.5).as_vec2()
    }

    pub(super) fn down(&self) -> f32 {
        if self.is_y_up { -1.0 } else { 1.0 }
    }

    /// The step from one column, and one row, to the next.
    #[inline]
    pub(super) fn pitch(&self) -> DVec2 {
        Vec2::new(self.cell_size.x, self.cell_size.y * self.down()).as_dvec2()
    }

    #[inline]
    pub(super) fn center_of(&self, [column, row]: [u32; 2]) -> DVec2 {
        self.corner.as_dvec2() + (DVec2::new(f64::from(column), f64::from(row)) + 0.5) * self.pitch()
    }

    #[inline]
    pub(super) fn index(&self, [column, row]: [u32; 2]) -> usize {
        row as usize * self.size[0] as usize + column as usize
    }

    #[inline]
    pub(super) fn number(&self, cell: [u32; 2]) -> usize {
        usize::from(self.cells[self.index(cell)])
    }
}
