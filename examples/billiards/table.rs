//! The physics and rules of a game of pool for one. A ball's user data is its number, and the cue ball's is 0.

use breakout_core::{
    Aabb, Body, BodyId, BodyRef, CastHit, Event, Filter, Kind, Result, Rng, Shape, Vec2, World,
};

pub const CLOTH: Aabb = Aabb { min: Vec2::new(60.0, 120.0), max: Vec2::new(740.0, 460.0) };
pub const POCKETS: [[f32; 2]; 6] =
    [[56.0, 116.0], [400.0, 106.0], [744.0, 116.0], [56.0, 464.0], [400.0, 474.0], [744.0, 464.0]];
pub const RADIUS: f32 = 11.0;
pub const HEAD_SPOT: Vec2 = Vec2::new(230.0, 290.0);
const RACK: [u64; 15] = [1, 9, 2, 10, 8, 3, 11, 7, 14, 4, 5, 13, 15, 6, 12];
const TOP_SPEED: f32 = 1_700.0;
/// Drag alone never quite stops a ball, so one that is slower than this is stopped.
const CRAWL: f32 = 7.0;

pub struct Table {
    pub world: World,
    /// It is stale while the cue ball is in a pocket.
    pub cue_ball: BodyId,
    pub potted: Vec<u64>,
    pub shots: u64,
}

fn ball(number: u64, at: Vec2) -> Body {
    Body::dynamic(Shape::circle(RADIUS)).at(at).restitution(0.95).drag(0.8).user_data(number)
}

/// A cushion with its nose from `from` to `to`, clockwise around the table, and its ends cut for the pockets.
fn cushion(from: [f32; 2], to: [f32; 2]) -> Body {
    let (from, to) = (Vec2::from(from), Vec2::from(to));
    let along = (to - from).normalize();
    let back = along.perp() * -16.0;
    Body::fixed(Shape::polygon([from, to, to + back + along * 10.0, from + back - along * 10.0]))
}

impl Table {
    pub fn new() -> Result<Self> {
        let mut world = World::new();
        let ([left, top], [right, bottom]) = (CLOTH.min.to_array(), CLOTH.max.to_array());
        for [start, end] in [[left + 26.0, 375.0], [425.0, right - 26.0]] {
            world.add(cushion([start, top], [end, top]))?;
            world.add(cushion([end, bottom], [start, bottom]))?;
        }
        world.add(cushion([right, top + 26.0], [right, bottom - 26.0]))?;
        world.add(cushion([left, bottom - 26.0], [left, top + 26.0]))?;
        for pocket in POCKETS {
            // Smaller than the hole looks, since a ball enters a sensor as soon as their edges cross.
            world.add(Body::fixed(Shape::circle(10.0)).at(pocket).sensor(true))?;
        }

        // No real rack is perfect, and a perfect one would break in a mirror image.
        let mut rng = Rng::new(8);
        let places = (0..5u8).flat_map(|row| (0..=row).map(move |seat| (f32::from(row), f32::from(seat))));
        for (number, (row, seat)) in RACK.into_iter().zip(places) {
            let offset =
                Vec2::new(row * 0.87, seat - row / 2.0) * (2.0 * RADIUS + 0.5) + rng.direction() * 0.2;
            world.add(ball(number, Vec2::new(560.0, HEAD_SPOT.y) + offset))?;
        }
        let cue_ball = world.add(ball(0, HEAD_SPOT))?;
        Ok(Self { world, cue_ball, potted: Vec::new(), shots: 0 })
    }

    pub fn balls(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.world.bodies().filter(|body| body.kind() == Kind::Dynamic)
    }

    pub fn is_still(&self) -> bool {
        self.balls().all(|ball| ball.velocity() == Vec2::ZERO)
    }

    pub fn is_cleared(&self) -> bool {
        self.potted.len() == RACK.len()
    }

    /// Where the cue ball is, if it can be played now.
    pub fn ready_cue_ball(&self) -> Option<Vec2> {
        let cue_ball = self.world.body(self.cue_ball).ok()?;
        (self.is_still() && !self.is_cleared()).then(|| cue_ball.position())
    }

    /// Strikes the cue ball along the unit vector `aim`, with a `power` from 0 to 1.
    pub fn shoot(&mut self, aim: Vec2, power: f32) -> Result<()> {
        self.shots += 1;
        self.world.set_velocity(self.cue_ball, aim * TOP_SPEED * power)
    }

    /// What a ball would hit first if it rolled from `from` by `by`. The step finds the very same contact.
    pub fn first_hit(&self, from: Vec2, by: Vec2, skip: &[BodyId]) -> Option<CastHit> {
        self.world.cast_shape(&Shape::circle(RADIUS), from, by, Filter::new().skip(skip)).ok()?
    }

    pub fn step(&mut self, dt: f32) -> Result<()> {
        self.world.step(dt)?;
        for event in self.world.events() {
            if let Event::Entered(pocket) = event
                && self.world.remove(pocket.body.id).is_ok()
                && pocket.body.id != self.cue_ball
            {
                self.potted.push(pocket.body.user_data);
            }
        }
        let crawling = self.balls().filter(|ball| ball.velocity().length() < CRAWL);
        for ball in crawling.map(|ball| ball.id()).collect::<Vec<_>>() {
            self.world.set_velocity(ball, Vec2::ZERO)?;
        }
        if self.is_still() && !self.world.contains(self.cue_ball) {
            // If a ball is on the spot, the next step moves the two apart.
            self.cue_ball = self.world.add(ball(0, HEAD_SPOT))?;
        }
        Ok(())
    }
}
