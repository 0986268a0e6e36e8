//! The fruit game's physics and rules.

use breakout_core::{
    Aabb, Body, BodyId, BodyRef, Event, Filter, Kind, Result, Rng, Shape, Touch, Vec2, World,
};

/// The inside of the jar. A fruit that stays above its rim ends the game.
pub const JAR: Aabb = Aabb { min: Vec2::new(50.0, 150.0), max: Vec2::new(430.0, 620.0) };
pub const DROP_HEIGHT: f32 = 95.0;

/// By rank, which is a fruit's user data. Two of one rank merge into one of the next.
pub const RADII: [f32; 10] = [12.0, 16.0, 21.0, 27.0, 34.0, 42.0, 51.0, 62.0, 74.0, 88.0];

/// How far a drop may miss its aim. Circles that land exactly on each other would balance, as no real fruit does.
const TREMOR: f32 = 1.5;
const TICKS_BETWEEN_DROPS: u64 = 30;
const TICKS_TO_OVERFLOW: u32 = 120;

pub struct Jar {
    pub world: World,
    /// Where the next fruit hangs, its rank, and the step from which it can drop.
    pub x: f32,
    pub next: usize,
    pub ready_at: u64,
    pub score: u64,
    pub merges: u64,
    /// The merges of the last moments: place, rank and step.
    pub pops: Vec<(Vec2, usize, u64)>,
    pub ticks_overflowing: u32,
    rng: Rng,
    touches: Vec<Touch>,
}

/// A merged fruit appears inside its neighbors. The world eases them apart.
fn fruit(rank: usize, at: Vec2) -> Body {
    let body = Body::dynamic(Shape::circle(RADII[rank])).at(at).mass(RADII[rank]).user_data(rank as u64);
    body.rolls(0.4).rolling_resistance(0.02).friction(0.3).restitution(0.15).drag(0.3)
}

impl Jar {
    pub fn new(seed: u64) -> Result<Self> {
        let mut world = World::new();
        world.set_gravity([0.0, 1200.0])?;
        let corners =
            [[JAR.min.x, -1000.0], [JAR.min.x, JAR.max.y], [JAR.max.x, JAR.max.y], [JAR.max.x, -1000.0]];
        for ends in corners.windows(2) {
            world.add(Body::fixed(Shape::segment(ends[0], ends[1])).user_data(u64::MAX))?;
        }
        Ok(Self {
            world,
            x: JAR.center().x,
            next: 0,
            ready_at: 0,
            score: 0,
            merges: 0,
            pops: Vec::new(),
            ticks_overflowing: 0,
            rng: Rng::new(seed),
            touches: Vec::new(),
        })
    }

    pub fn fruits(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.world.bodies().filter(|body| body.kind() == Kind::Dynamic)
    }

    pub fn is_full(&self) -> bool {
        self.ticks_overflowing >= TICKS_TO_OVERFLOW
    }

    pub fn step(&mut self, x: f32, drops: bool, dt: f32) -> Result<()> {
        if drops && self.world.steps() >= self.ready_at {
            let x = self.within_walls(x) + self.rng.between(-TREMOR, TREMOR);
            self.world.add(fruit(self.next, Vec2::new(x, DROP_HEIGHT)))?;
            (self.next, self.ready_at) =
                (self.rng.below(4) as usize, self.world.steps() + TICKS_BETWEEN_DROPS);
        }
        self.x = self.within_walls(x);
        self.world.step(dt)?;

        let mut pairs: Vec<[BodyId; 2]> = self.world.events().filter_map(twins_in).collect();
        // Fruits that creep together in the heap make no hit.
        for body in self.world.bodies().filter(|body| !body.is_resting()) {
            self.world.touching(body.id(), Filter::new(), &mut self.touches)?;
            let twins = self.touches.iter().filter(|touch| touch.body.user_data == body.user_data());
            pairs.extend(
                twins.map(|touch| [body.id(), touch.body.id]).filter(|_| body.kind() == Kind::Dynamic),
            );
        }
        pairs.into_iter().try_for_each(|pair| self.merge(pair))?;

        self.pops.retain(|&(.., step)| self.world.steps() < step + 15);
        let overflows = self.fruits().any(|fruit| fruit.position().y < JAR.min.y);
        self.ticks_overflowing = if overflows { self.ticks_overflowing + 1 } else { 0 };
        Ok(())
    }

    fn within_walls(&self, x: f32) -> f32 {
        let margin = RADII[self.next] + TREMOR;
        x.clamp(JAR.min.x + margin, JAR.max.x - margin)
    }

    /// Either may have merged with another already. Two of the last rank vanish.
    fn merge(&mut self, pair: [BodyId; 2]) -> Result<()> {
        let [Ok(one), Ok(other)] = pair.map(|id| self.world.body(id)) else { return Ok(()) };
        let (rank, at) = (one.user_data() as usize + 1, one.position().midpoint(other.position()));
        let velocity = one.velocity().midpoint(other.velocity());
        pair.into_iter().try_for_each(|id| self.world.remove(id))?;
        if rank < RADII.len() {
            self.world.add(fruit(rank, at).velocity(velocity))?;
            self.pops.push((at, rank, self.world.steps()));
        }
        self.merges += 1;
        self.score += (rank * (rank + 1) / 2) as u64;
        Ok(())
    }
}

fn twins_in(event: Event) -> Option<[BodyId; 2]> {
    match event {
        Event::Hit(hit) if hit.a.user_data == hit.b.user_data => Some([hit.a.id, hit.b.id]),
        _ => None,
    }
}
