//! The pieces and the pile. A length of 1 is one block.

use breakout_core::{Aabb, Vec2, detect};

pub const WELL: Aabb = Aabb { min: Vec2::ZERO, max: Vec2::new(10.0, 20.0) };

/// The centers of each kind's blocks, from the point that it turns around: I, O, T, S, Z, J and L.
pub const KINDS: [[[f32; 2]; 4]; 7] = [
    [[-1.5, -0.5], [-0.5, -0.5], [0.5, -0.5], [1.5, -0.5]],
    [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]],
    [[-1.0, 0.0], [0.0, 0.0], [1.0, 0.0], [0.0, -1.0]],
    [[-1.0, 0.0], [0.0, 0.0], [0.0, -1.0], [1.0, -1.0]],
    [[-1.0, -1.0], [0.0, -1.0], [0.0, 0.0], [1.0, 0.0]],
    [[-1.0, -1.0], [-1.0, 0.0], [0.0, 0.0], [1.0, 0.0]],
    [[-1.0, 0.0], [0.0, 0.0], [1.0, 0.0], [1.0, -1.0]],
];

#[derive(Clone, Copy)]
pub struct Piece {
    pub kind: usize,
    pub pivot: Vec2,
    pub offsets: [Vec2; 4],
}

impl Piece {
    /// A piece at the top of the well.
    pub fn new(kind: usize) -> Self {
        let offsets = KINDS[kind].map(Vec2::from);
        Self { kind, pivot: Vec2::new(4.5, 1.5) + Vec2::new(1.0, -1.0) * offsets[0].x.fract().abs(), offsets }
    }

    pub fn blocks(self) -> [Aabb; 4] {
        self.offsets.map(|offset| Aabb::from_center(self.pivot + offset, Vec2::ONE))
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { pivot: self.pivot + by, ..self }
    }

    pub fn turned(self) -> Self {
        Self { offsets: self.offsets.map(Vec2::perp), ..self }
    }
}

/// The blocks that have landed, each with the kind of its piece.
#[derive(Clone, Default)]
pub struct Pile(pub Vec<(Aabb, usize)>);

impl Pile {
    /// The game's one test. Touching is not a hit, so a piece slides along walls and into gaps of its own size.
    pub fn admits(&self, piece: Piece) -> bool {
        piece.blocks().into_iter().all(|block| {
            let past = detect::edges(block, WELL);
            !(past.left || past.right || past.bottom || self.covers(block))
        })
    }

    pub fn covers(&self, area: Aabb) -> bool {
        self.0.iter().any(|&(block, _)| detect::rectangles(area, block))
    }

    /// Where a piece would land.
    pub fn dropped(&self, mut piece: Piece) -> Piece {
        while self.admits(piece.moved(Vec2::Y)) {
            piece = piece.moved(Vec2::Y);
        }
        piece
    }

    /// Adds a piece, and says how many lines that cleared.
    pub fn land(&mut self, piece: Piece) -> usize {
        self.0.extend(piece.blocks().map(|block| (block, piece.kind)));
        let mut cleared = 0;
        for top in (0..WELL.max.y as u8).map(f32::from) {
            let line = Aabb::from_corner([0.0, top], [WELL.max.x, 1.0]);
            let is_in_line = |(block, _): &(Aabb, usize)| detect::rectangles(*block, line);
            if self.0.iter().filter(|block| is_in_line(block)).count() == WELL.max.x as usize {
                self.0.retain(|block| !is_in_line(block));
                for (block, _) in self.0.iter_mut().filter(|(block, _)| block.min.y < top) {
                    *block = block.translated(Vec2::Y);
                }
                cleared += 1;
            }
        }
        cleared
    }
}
