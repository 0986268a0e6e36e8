//! A tile map inside a world: each of its tiles made into a body once, and searches of its cells.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use glam::DVec2;

use super::map::TileMap;
use super::tile::Tile;
use crate::body::{Body, Cold, Hot, Kind, Rules, flag};
use crate::broad_phase::{Walk, nearest_integer};
use crate::error::{Result, check_count};
use crate::math::limits::MAX_MAP_TILES;
use crate::math::tuning::TOUCH;
use crate::math::{Aabb, max, max_norm, min};
use crate::shape::Shape;

#[derive(Clone, Debug)]
pub(crate) struct PlacedMap {
    pub map: TileMap,
    /// One for each of the map's tiles.
    bodies: Arc<[TileBody]>,
    /// The tags of all of its tiles.
    pub tags: u64,
    /// The center of the first cell, from that of the map.
    offset: DVec2,
    /// The step from one cell to the next, and the cells to a unit of length.
    pitch: DVec2,
    scale: DVec2,
    /// How far outside a cell something may touch its tile, as the map moves or by rounding.
    margin: DVec2,
}

/// An empty tile has no layer, so it meets nothing.
#[derive(Clone, Debug)]
pub(crate) struct TileBody {
    pub hot: Hot,
    pub cold: Cold,
    pub shape: Shape,
    pub surface_speed: f32,
    pub rules: Rules,
}

impl TileBody {
    fn new(tile: &Tile, map: &TileMap) -> Result<Self> {
        let body = tile.body(map.cell_size, map.down())?.unwrap_or(Body::fixed(Shape::POINT).layer(0));
        Ok(Self {
            hot: Hot::new(&body),
            cold: Cold::new(&body, 0),
            shape: body.shape,
            rules: body.rules,
            surface_speed: body.turning.surface_speed,
        })
    }
}

impl PlacedMap {
    /// The map, and the body that stands for all of it.
    pub fn new(map: TileMap) -> Result<(Self, Body)> {
        let (center, size) = map.extent()?;
        let bodies: Arc<[TileBody]> =
            map.tiles.iter().map(|tile| TileBody::new(tile, &map)).collect::<Result<_>>()?;
        let tags = bodies.iter().fold(0, |tags, body| tags | body.hot.tags());
        let pitch = map.pitch();
        let offset = pitch * 0.5 * (1.0 - DVec2::from(map.size.map(f64::from)));
        let kind = if map.is_kinematic { Kind::Kinematic } else { Kind::Fixed };
        let cover = Body { at: center, ..Body::new(kind, Shape::rect(size)).layer(u32::MAX) };
        Ok((Self { map, bodies, tags, offset, pitch, scale: 1.0 / pitch, margin: DVec2::ZERO }, cover))
    }

    /// Has searches find the tiles while the map's center is within `travel` of `center`, either way.
    pub fn allow_for(&mut self, center: DVec2, travel: DVec2) {
        let magnitude =
            max_norm(center) + max_norm(travel) + 2.0 * max_norm(self.offset.abs() + self.pitch.abs());
        self.margin = travel.abs() + 2.0 * TOUCH * magnitude;
    }

    /// The center of a cell, with that of the map at `center`.
    #[inline]
    pub fn center_of(&self, cell: [u32; 2], center: DVec2) -> DVec2 {
        center + self.offset + DVec2::from(cell.map(f64::from)) * self.pitch
    }

    #[inline]
    pub fn body(&self, cell: [u32; 2]) -> &TileBody {
        &self.bodies[self.map.number(cell)]
    }

    /// Checks a tile, and finds it a number: its own, a new one, or one that no other cell has.
    pub fn prepare(&self, cell: [u32; 2], tile: &Tile) -> Result<(usize, TileBody)> {
        let (body, tiles) = (TileBody::new(tile, &self.map)?, &self.map.tiles);
        let mut number = tiles.iter().position(|known| known == tile).unwrap_or(tiles.len());
        if number == MAX_MAP_TILES {
            let mut uses: Vec<u32> = vec![0; MAX_MAP_TILES];
            self.map.cells.iter().for_each(|&number| uses[usize::from(number)] += 1);
            uses[self.map.number(cell)] -= 1;
            number = uses.iter().position(|&count| count == 0).unwrap_or(number);
        }
        check_count("tiles of a tile map", number + 1, 1, MAX_MAP_TILES)?;
        Ok((number, body))
    }

    pub fn set(&mut self, cell: [u32; 2], tile: Tile, (number, body): (usize, TileBody)) {
        self.tags |= body.hot.tags();
        if number == self.bodies.len() {
            self.bodies = self.bodies.iter().cloned().chain([body]).collect();
            Arc::make_mut(&mut self.map.tiles).push(tile);
        } else if self.map.tiles[number] != tile {
            Arc::make_mut(&mut self.bodies)[number] = body;
            Arc::make_mut(&mut self.map.tiles)[number] = tile;
        }
        let index = self.map.index(cell);
        Arc::make_mut(&mut self.map.cells)[index] = number as u16;
    }

    /// Whether the tile beside `cell`, on the side that `normal` leans to, carries its top on.
    pub fn goes_on(&self, [column, row]: [u32; 2], normal: DVec2) -> bool {
        let beside = [if normal.x < 0.0 { column.wrapping_sub(1) } else { column + 1 }, row];
        self.map.check_cell(beside).is_ok_and(|beside| {
            let (mine, theirs) = (self.body([column, row]), self.body(beside));
            mine.shape == theirs.shape && mine.hot.layer == theirs.hot.layer && !theirs.hot.is(flag::SENSOR)
        })
    }

    /// Visits the cells that meet `area` and hold a tile with a tag of `wanted`.
    #[inline]
    pub fn near(&self, center: DVec2, area: &Aabb, wanted: u64, mut visit: impl FnMut([u32; 2])) {
        let (low, high) = self.in_cells(center, area);
        let span = |low: f64, high: f64, count: u32| {
            max(nearest_integer(low), 0)..min(nearest_integer(high) + 1, i64::from(count))
        };
        for row in span(low.y, high.y, self.map.size[1]) {
            for column in span(low.x, high.x, self.map.size[0]) {
                let cell = [column as u32, row as u32];
                if self.body(cell).hot.tags() & wanted != 0 {
                    visit(cell);
                }
            }
        }
    }

    /// As [`near`](Self::near), along a path. `visit` returns the share of the path that still matters.
    pub fn along(
        &self,
        center: DVec2,
        from: &Aabb,
        path: DVec2,
        wanted: u64,
        mut limit: f64,
        mut visit: impl FnMut([u32; 2]) -> f64,
    ) -> f64 {
        let (low, high) = self.in_cells(center, from);
        let mut walk =
            Walk::new(low, high, path * self.scale, [0, 0], self.map.size.map(|count| i64::from(count) - 1));
        while let Some(strip) = walk.next_strip(limit) {
            for cell in strip.map(|cell| cell.map(|index| index as u32)) {
                if self.body(cell).hot.tags() & wanted != 0 {
                    limit = visit(cell);
                }
            }
        }
        limit
    }

    #[inline]
    fn in_cells(&self, center: DVec2, area: &Aabb) -> (DVec2, DVec2) {
        let origin = center + self.offset;
        let one = (area.min.as_dvec2() - self.margin - origin) * self.scale;
        let other = (area.max.as_dvec2() + self.margin - origin) * self.scale;
        (DVec2::new(one.x, min(one.y, other.y)), DVec2::new(other.x, max(one.y, other.y)))
    }
}
