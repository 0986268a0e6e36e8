//! Endless ground, of which only the chunks near the car are in the world. Lengths are pixels, with y down.

use std::collections::BTreeMap;

use breakout_core::{BodyId, Ground, Result, Rng, Vec2, World};

/// The width of a segment. Places along the road are counted in these, as whole numbers that lose no digits.
pub const SEGMENT: f32 = 16.0;
pub const CHUNK_SEGMENTS: i64 = 64;
pub const CHUNK_WIDTH: f32 = SEGMENT * CHUNK_SEGMENTS as f32;

#[derive(Clone, Default)]
pub struct Terrain {
    /// By their numbers along the road.
    pub chunks: BTreeMap<i64, BodyId>,
    /// The number of the chunk that starts at the world's x of 0.
    pub origin: i64,
}

impl Terrain {
    /// The place along the road that is at an x of the world.
    pub fn place_at(&self, x: f32) -> i64 {
        self.origin * CHUNK_SEGMENTS + (x / SEGMENT).floor() as i64
    }

    /// The point of the world where a place is.
    pub fn point(&self, place: i64) -> Vec2 {
        Vec2::new((place - self.origin * CHUNK_SEGMENTS) as f32 * SEGMENT, -height(place))
    }

    /// Keeps the chunk at `x` and its two neighbors, and no other.
    pub fn follow(&mut self, world: &mut World, x: f32) -> Result<()> {
        let middle = self.place_at(x).div_euclid(CHUNK_SEGMENTS);
        let near = middle - 1..=middle + 1;
        self.chunks
            .extract_if(.., |number, _| !near.contains(number))
            .try_for_each(|(_, id)| world.remove(id))?;
        for number in near {
            if !self.chunks.contains_key(&number) {
                let start = number * CHUNK_SEGMENTS;
                let points = (0..=CHUNK_SEGMENTS).map(|step| [step as f32 * SEGMENT, -height(start + step)]);
                let at = [self.point(start).x, 0.0];
                let id = world.add_ground(&Ground::chain(points)?, |ground| ground.at(at))?;
                self.chunks.insert(number, id);
            }
        }
        Ok(())
    }
}

/// Level at the start, with a cliff behind, and ever rougher for the first few kilometers.
fn height(place: i64) -> f32 {
    let ramp = |from: f32, to: f32| ((place as f32 - from) / (to - from)).clamp(0.0, 1.0);
    let hills = 190.0 * noise(place, 47) + 62.0 * noise(place, 19) + 10.0 * noise(place, 7);
    hills * (0.7 * ramp(12.0, 60.0) + 0.7 * ramp(60.0, 5000.0)) + 500.0 * ramp(-12.0, -17.0)
}

/// Value noise from -1 to 1, with a random value every `period` places.
fn noise(place: i64, period: i64) -> f32 {
    let value = |knot: i64| Rng::new((knot * 101 + period) as u64).between(-1.0, 1.0);
    let (knot, share) = (place.div_euclid(period), place.rem_euclid(period) as f32 / period as f32);
    value(knot) + (value(knot + 1) - value(knot)) * share * share * (3.0 - 2.0 * share)
}
