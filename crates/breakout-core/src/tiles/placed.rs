//! A tile map inside a world: each of its tiles made into a body once, and searches of its cells.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use glam::{DVec2, Vec2};

use super::map::{PLACE_BITS, TileMap, compound_of, tile_number};
use super::tile::{Tile, reach};
use crate::body::{Body, Cold, Flags, Hot, Kind, Rules};
use crate::broad_phase::{Walk, nearest_integer};
use crate::error::{Result, check_count};
use crate::math::limits::{MAX_MAP_TILES, MAX_SIZE};
use crate::math::tuning::TOUCH;
use crate::math::{Aabb, max, max_each, max_norm, min, min_each};
use crate::shape::Shape;

#[derive(Clone, Debug)]
pub(crate) struct PlacedMap {
    pub map: TileMap,
    /// One for each of the things that a cell may hold.
    compounds: Arc<Vec<Compound>>,
    /// The tags of all of its tiles.
    pub tags: u64,
    /// How far any of its tiles reaches past its cell.
    pub overhang: Vec2,
    /// The center of the first cell, from that of the map.
    offset: DVec2,
    /// The step from one cell to the next, and the cells to a unit of length.
    pitch: DVec2,
    scale: DVec2,
    /// How far outside a cell something may touch its tiles, as they overhang, as the map moves or by rounding.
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

#[derive(Clone, Debug)]
pub(crate) struct Compound {
    /// An empty tile follows the last, and stands for those that a cell no longer has.
    bodies: Box<[TileBody]>,
    tags: u64,
    overhang: Vec2,
}

/// A tile in its cell.
pub(crate) struct Found<'a> {
    pub number: u32,
    pub cell: [u32; 2],
    pub body: &'a TileBody,
}

/// A cell's new tiles, checked, with their number among the map's.
pub(crate) struct Change {
    number: usize,
    tiles: Box<[Tile]>,
    compound: Compound,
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

impl Compound {
    fn new(tiles: &[Tile], map: &TileMap) -> Result<Self> {
        let bodies: Box<[TileBody]> =
            tiles.iter().chain([&Tile::EMPTY]).map(|tile| TileBody::new(tile, map)).collect::<Result<_>>()?;
        let (mut tags, mut overhang) = (0, Vec2::ZERO);
        for body in &bodies {
            tags |= body.hot.tags();
            overhang = max_each(overhang, reach(&body.shape)? - map.cell_size * 0.5);
        }
        Ok(Self { bodies, tags, overhang })
    }

    #[inline(always)]
    fn tiles(&self) -> &[TileBody] {
        &self.bodies[..self.bodies.len() - 1]
    }
}

fn overhang_of(compounds: &[Compound]) -> Vec2 {
    compounds.iter().fold(Vec2::ZERO, |most, compound| max_each(most, compound.overhang))
}

impl PlacedMap {
    /// The map, and the body that stands for all of it.
    pub fn new(map: TileMap) -> Result<(Self, Body)> {
        let center = map.center()?;
        let compounds: Vec<Compound> =
            map.tiles.iter().map(|tiles| Compound::new(tiles, &map)).collect::<Result<_>>()?;
        let (tags, overhang) = (compounds.iter().fold(0, |tags, it| tags | it.tags), overhang_of(&compounds));
        let pitch = map.pitch();
        let offset = pitch * 0.5 * (1.0 - DVec2::from(map.size.map(f64::from)));
        let kind = if map.is_kinematic { Kind::Kinematic } else { Kind::Fixed };
        let compounds = Arc::new(compounds);
        let placed =
            Self { map, compounds, tags, overhang, offset, pitch, scale: 1.0 / pitch, margin: DVec2::ZERO };
        let cover = Body { at: center, ..Body::new(kind, placed.cover()).layer(u32::MAX) };
        Ok((placed, cover))
    }

    /// The box around its center that holds all of its tiles.
    pub fn cover(&self) -> Shape {
        Shape::rect(min_each(self.map.span().abs().as_vec2() + self.overhang * 2.0, Vec2::splat(MAX_SIZE)))
    }

    /// Has searches find the tiles while the map's center is within `travel` of `center`, either way.
    pub fn allow_for(&mut self, center: DVec2, travel: DVec2) {
        let half = self.offset.abs() + self.pitch.abs() + self.overhang.as_dvec2();
        let magnitude = max_norm(center) + max_norm(travel) + 2.0 * max_norm(half);
        self.margin = travel.abs() + self.overhang.as_dvec2() + 2.0 * TOUCH * magnitude;
    }

    /// The center of a cell, with that of the map at `center`.
    #[inline]
    pub fn center_of(&self, cell: [u32; 2], center: DVec2) -> DVec2 {
        center + self.offset + DVec2::from(cell.map(f64::from)) * self.pitch
    }

    #[inline(always)]
    fn compound(&self, cell: [u32; 2]) -> &Compound {
        &self.compounds[self.map.number(cell)]
    }

    /// The tile with this number, in a cell that is on the map.
    #[inline]
    pub fn body(&self, tile: u32) -> &TileBody {
        let bodies = &self.compounds[usize::from(self.map.cells[(tile >> PLACE_BITS) as usize])].bodies;
        &bodies[min((tile % (1 << PLACE_BITS)) as usize, bodies.len() - 1)]
    }

    #[inline]
    pub fn cell_of(&self, tile: u32) -> [u32; 2] {
        [(tile >> PLACE_BITS) % self.map.size[0], (tile >> PLACE_BITS) / self.map.size[0]]
    }

    #[inline]
    pub fn has_cell_of(&self, tile: u32) -> bool {
        ((tile >> PLACE_BITS) as usize) < self.map.cells.len()
    }

    /// The numbers of the tiles in a cell.
    pub fn tiles_in(&self, cell: [u32; 2]) -> Range<u32> {
        let first = tile_number(cell, self.map.size[0]);
        first..first + self.compound(cell).tiles().len() as u32
    }

    /// Checks a cell's tiles, and finds them a number: their own, a new one, or one that no other cell has.
    pub fn prepare(&self, cell: [u32; 2], tiles: &[Tile]) -> Result<Option<Change>> {
        let (tiles, known) = (compound_of(tiles)?, &self.map.tiles);
        if *self.map.compound(cell)? == *tiles {
            return Ok(None);
        }
        let compound = Compound::new(&tiles, &self.map)?;
        let mut number = known.iter().position(|known| *known == tiles).unwrap_or(known.len());
        if number == MAX_MAP_TILES {
            let mut uses: Vec<u32> = vec![0; MAX_MAP_TILES];
            self.map.cells.iter().for_each(|&number| uses[usize::from(number)] += 1);
            uses[self.map.number(cell)] -= 1;
            number = uses.iter().position(|&count| count == 0).unwrap_or(number);
        }
        check_count("tiles of a tile map", number + 1, 1, MAX_MAP_TILES)?;
        Ok(Some(Change { number, tiles, compound }))
    }

    pub fn set(&mut self, cell: [u32; 2], Change { number, tiles, compound }: Change) {
        self.tags |= compound.tags;
        if self.map.tiles.get(number) != Some(&tiles) {
            let replaced = number..min(number + 1, self.compounds.len());
            Arc::make_mut(&mut self.compounds).splice(replaced.clone(), [compound]);
            Arc::make_mut(&mut self.map.tiles).splice(replaced, [tiles]);
            self.overhang = overhang_of(&self.compounds);
        }
        let index = self.map.index(cell);
        Arc::make_mut(&mut self.map.cells)[index] = number as u16;
    }

    /// Whether a tile beside this one, on the side that `normal` leans to, carries its top on.
    pub fn goes_on(&self, tile: u32, normal: DVec2) -> bool {
        let ([column, row], mine) = (self.cell_of(tile), self.body(tile));
        let beside = [if normal.x < 0.0 { column.wrapping_sub(1) } else { column + 1 }, row];
        let is_alike = |theirs: &TileBody| {
            mine.shape == theirs.shape && mine.hot.layer == theirs.hot.layer && !theirs.hot.is(Flags::SENSOR)
        };
        self.map.check_cell(beside).is_ok_and(|beside| self.compound(beside).tiles().iter().any(is_alike))
    }

    #[inline(always)]
    fn each_in<'a>(&'a self, cell: [u32; 2], wanted: u64, mut visit: impl FnMut(Found<'a>)) {
        let compound = self.compound(cell);
        if compound.tags & wanted != 0 {
            for (number, body) in (tile_number(cell, self.map.size[0])..).zip(compound.tiles()) {
                if body.hot.tags() & wanted != 0 {
                    visit(Found { number, cell, body });
                }
            }
        }
    }

    #[inline]
    pub fn find(&self, number: u32) -> Found<'_> {
        Found { number, cell: self.cell_of(number), body: self.body(number) }
    }

    /// Visits the tiles that may meet `area` and have a tag of `wanted`.
    #[inline]
    pub fn near<'a>(&'a self, center: DVec2, area: &Aabb, wanted: u64, mut visit: impl FnMut(Found<'a>)) {
        let (low, high) = self.in_cells(center, area);
        let span = |low: f64, high: f64, count: u32| {
            max(nearest_integer(low), 0)..min(nearest_integer(high) + 1, i64::from(count))
        };
        for row in span(low.y, high.y, self.map.size[1]) {
            for column in span(low.x, high.x, self.map.size[0]) {
                self.each_in([column as u32, row as u32], wanted, &mut visit);
            }
        }
    }

    /// As [`near`](Self::near), along a path. `visit` returns the share of the path that still matters.
    pub fn along<'a>(
        &'a self,
        center: DVec2,
        from: &Aabb,
        path: DVec2,
        wanted: u64,
        mut limit: f64,
        mut visit: impl FnMut(Found<'a>) -> f64,
    ) -> f64 {
        let (low, high) = self.in_cells(center, from);
        let mut walk =
            Walk::new(low, high, path * self.scale, [0, 0], self.map.size.map(|count| i64::from(count) - 1));
        while let Some(strip) = walk.next_strip(limit) {
            for cell in strip.map(|cell| cell.map(|index| index as u32)) {
                self.each_in(cell, wanted, |tile| limit = visit(tile));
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
