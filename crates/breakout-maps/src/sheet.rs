//! Lays the chunks or levels of one layer out as few tile maps.

use std::collections::HashMap;

use breakout_core::Tile;
use breakout_core::limits::{MAX_CELL_TILES, MAX_MAP_CELLS, MAX_MAP_SIDE, MAX_MAP_TILES};
use glam::{DVec2, I64Vec2};

use crate::error::{Budget, Fault};

/// Blocks share a map if it has at most this many times their cells, plus a few to spare.
const SPREAD: i64 = 8;
const SPARE_CELLS: i64 = 1 << 18;

/// Cells on one grid, in the editor's pixels.
pub(crate) struct Sheet {
    /// The place of its layer among the level's.
    pub layer: usize,
    pub origin: DVec2,
    pub cell_size: DVec2,
    /// What a cell may hold. The first is nothing.
    contents: Vec<Vec<Tile>>,
    /// Contents that print alike are alike.
    numbers: HashMap<String, u32>,
    pub blocks: Vec<Block>,
}

pub(crate) struct Block {
    pub corner: I64Vec2,
    pub size: I64Vec2,
    /// Row by row, each cell's place in the sheet's contents.
    pub cells: Vec<u32>,
}

/// The makings of one tile map.
pub(crate) struct Grid<'a> {
    pub corner: I64Vec2,
    pub columns: u32,
    pub cells: Vec<u16>,
    pub contents: Vec<&'a [Tile]>,
}

impl Sheet {
    pub fn new(layer: usize, origin: DVec2, cell_size: DVec2) -> Self {
        let (contents, numbers) = (vec![Vec::new()], HashMap::new());
        Self { layer, origin, cell_size, contents, numbers, blocks: Vec::new() }
    }

    pub fn number_of(&mut self, tiles: Vec<Tile>) -> u32 {
        if tiles.is_empty() {
            return 0;
        }
        *self.numbers.entry(format!("{tiles:?}")).or_insert_with(|| {
            self.contents.push(tiles);
            self.contents.len() as u32 - 1
        })
    }

    /// Adds a block, with more contents for some of its cells. Each of those is one tile, and comes with its column and row.
    pub fn add_stacked(
        &mut self,
        mut block: Block,
        mut more: Vec<([i64; 2], u32)>,
        corners: &mut Budget,
    ) -> Result<(), Fault> {
        more.sort_unstable();
        more.dedup();
        let mut known: HashMap<Vec<u32>, u32> = HashMap::new();
        for stack in more.chunk_by(|one, other| one.0 == other.0) {
            let place = I64Vec2::from(stack[0].0);
            let cell = &mut block.cells[(place.y * block.size.x + place.x) as usize];
            let mut numbers: Vec<u32> =
                stack.iter().map(|entry| entry.1).filter(|number| number != cell).collect();
            numbers.extend(Some(*cell).filter(|&number| number != 0));
            for (index, part) in numbers.chunks(MAX_CELL_TILES).enumerate() {
                if !known.contains_key(part) {
                    let tiles: Vec<Tile> =
                        part.iter().flat_map(|&number| &self.contents[number as usize]).copied().collect();
                    corners.spend(4 * tiles.len() as u64)?;
                    known.insert(part.into(), self.number_of(tiles));
                }
                let number = known[part];
                // What a cell has no room for goes to another map.
                match index {
                    0 => *cell = number,
                    _ => self.blocks.push(Block {
                        corner: block.corner + place,
                        size: I64Vec2::ONE,
                        cells: vec![number],
                    }),
                }
            }
        }
        self.blocks.push(block);
        Ok(())
    }

    pub fn grids(&mut self, budget: &mut Budget) -> Result<Vec<Grid<'_>>, Fault> {
        self.blocks.retain(Block::has_tiles);
        let mut grids = Vec::new();
        lay(&mut self.blocks, &self.contents, budget, &mut grids)?;
        Ok(grids)
    }
}

impl Block {
    fn has_tiles(&self) -> bool {
        self.cells.iter().any(|&cell| cell != 0)
    }
}

fn lay<'a>(
    blocks: &mut [Block],
    contents: &'a [Vec<Tile>],
    budget: &mut Budget,
    grids: &mut Vec<Grid<'a>>,
) -> Result<(), Fault> {
    let Some(corner) = blocks.iter().map(|block| block.corner).reduce(I64Vec2::min) else { return Ok(()) };
    let size = blocks.iter().fold(I64Vec2::ZERO, |size, block| size.max(block.corner + block.size - corner));
    let used: i64 = blocks.iter().map(|block| block.size.element_product()).sum();
    let is_compact = size.max_element() <= MAX_MAP_SIDE.into()
        && size.element_product() <= (SPREAD * used + SPARE_CELLS).min(MAX_MAP_CELLS as i64);
    if !is_compact && blocks.len() > 1 {
        // The widest gap keeps neighbors together. Only the middle half is searched, which bounds the depth.
        let along = |block: &Block| if size.x > size.y { block.corner.x } else { block.corner.y };
        blocks.sort_by_key(along);
        let margin = blocks.len().div_ceil(4);
        let gap = |&place: &usize| along(&blocks[place]) - along(&blocks[place - 1]);
        let (before, after) =
            blocks.split_at_mut((margin..=blocks.len() - margin).max_by_key(gap).unwrap_or(1));
        return lay(before, contents, budget, grids).and_then(|()| lay(after, contents, budget, grids));
    }
    while blocks.iter().any(Block::has_tiles) {
        budget.spend(size.element_product().max(used) as u64)?;
        grids.push(take_grid(blocks, contents, corner, size));
    }
    Ok(())
}

/// Moves into one grid every tile that it has room for.
fn take_grid<'a>(
    blocks: &mut [Block],
    contents: &'a [Vec<Tile>],
    corner: I64Vec2,
    size: I64Vec2,
) -> Grid<'a> {
    let cells = vec![0; size.element_product() as usize];
    let mut grid = Grid { corner, columns: size.x as u32, cells, contents: vec![&[]] };
    let mut numbers: Vec<u16> = vec![0; contents.len()];
    for block in blocks {
        let start = block.corner - corner;
        for (row, cells) in (start.y..).zip(block.cells.chunks_mut(block.size.x as usize)) {
            for (target, cell) in grid.cells[(row * size.x + start.x) as usize..].iter_mut().zip(cells) {
                let number = &mut numbers[*cell as usize];
                if *cell != 0 && *number == 0 && grid.contents.len() < MAX_MAP_TILES {
                    *number = grid.contents.len() as u16;
                    grid.contents.push(&contents[*cell as usize]);
                }
                if *number != 0 && (*target == 0 || *target == *number) {
                    (*target, *cell) = (*number, 0);
                }
            }
        }
    }
    grid
}
