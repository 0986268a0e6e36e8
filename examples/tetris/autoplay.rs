//! Plays Tetris, one piece at a time.

use breakout_core::Vec2;
use breakout_minifb::Key;

use crate::well::{Piece, Pile, WELL};

/// The key that brings `piece` nearer to its best place.
pub fn next_key(pile: &Pile, piece: Piece) -> Key {
    let turns = std::iter::successors(Some(piece), |piece| Some(piece.turned())).take(4).enumerate();
    let shifted = |(turns, piece): (usize, Piece)| {
        (-9..=9i8).map(move |shift| (turns, shift, piece.moved(Vec2::X * f32::from(shift))))
    };
    let places = turns.flat_map(shifted).filter(|&(_, _, piece)| pile.admits(piece));
    match places.min_by_key(|&(turns, shift, piece)| (untidiness(pile, piece), turns, shift.abs())) {
        Some((1.., ..)) => Key::Up,
        Some((_, ..=-1, _)) => Key::Left,
        Some((_, 1.., _)) => Key::Right,
        _ => Key::Space,
    }
}

/// How tall, uneven and full of holes the pile would be with `piece` dropped on it.
fn untidiness(pile: &Pile, piece: Piece) -> usize {
    let mut after = pile.clone();
    after.land(pile.dropped(piece));
    let mut heights = [0; WELL.max.x as usize];
    for (block, _) in &after.0 {
        let height = &mut heights[block.min.x as usize];
        *height = ((WELL.max.y - block.min.y) as usize).max(*height);
    }
    let area: usize = heights.iter().sum();
    let steps: usize = heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
    area + steps + 6 * (area - after.0.len())
}
