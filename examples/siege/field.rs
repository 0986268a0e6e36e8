//! One level's physics: blocks that tumble, take damage from hits, and shatter.

use breakout_core::{Aabb, Body, BodyId, Event, Hit, Kind, Result, Rng, Shape, Vec2, World, angle};

use crate::block::{Block, Figure, Material};
use crate::levels::{GROUND, Level};

pub const GRAVITY: f32 = 600.0;
pub const SHOT_RADIUS: f32 = 12.0;
pub const SHARD_TICKS: u64 = 80;

/// What leaves this is gone.
const BOUNDS: Aabb = Aabb { min: Vec2::new(-40.0, -2000.0), max: Vec2::new(1000.0, 600.0) };
/// A slower hit does no damage.
const HARMLESS_SPEED: f32 = 50.0;
const SHARD_SIZE: f32 = 16.0;
/// The layer of the ground, which is all that shards meet.
const EARTH: u32 = 1 << 1;

pub struct Piece {
    pub id: BodyId,
    pub block: Block,
    /// The share of its strength that it has lost.
    pub damage: f32,
}

pub struct Shard {
    pub id: BodyId,
    pub material: Material,
    pub made_at: u64,
}

pub struct Field {
    pub world: World,
    pub pieces: Vec<Piece>,
    pub shards: Vec<Shard>,
    pub shots: Vec<BodyId>,
    rng: Rng,
}

impl Field {
    pub fn new(level: &Level) -> Result<Self> {
        let mut world = World::new();
        world.set_gravity([0.0, GRAVITY])?;
        world.add(
            Body::fixed(Shape::rect([1400.0, 100.0])).at([480.0, GROUND + 50.0]).friction(0.8).layer(EARTH),
        )?;
        let add = |(block, at): (Block, Vec2)| {
            Ok(Piece { id: world.add(block.body().at(at))?, block, damage: 0.0 })
        };
        let pieces = level.blocks().into_iter().map(add).collect::<Result<_>>()?;
        Ok(Self { world, pieces, shards: Vec::new(), shots: Vec::new(), rng: Rng::new(1) })
    }

    pub fn guards(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(|piece| piece.block.material == Material::Guard)
    }

    pub fn is_at_rest(&self) -> bool {
        self.world.bodies().all(|body| body.is_resting())
    }

    pub fn shoot(&mut self, from: Vec2, velocity: Vec2) -> Result<()> {
        let shot = Body::dynamic(Shape::circle(SHOT_RADIUS)).tumbles(true).mass(4.0);
        let shot = shot.friction(0.5).restitution(0.2).rolling_resistance(0.25);
        self.shots.push(self.world.add(shot.at(from).velocity(velocity))?);
        Ok(())
    }

    /// Gives the blocks that were destroyed.
    pub fn step(&mut self, dt: f32) -> Result<Vec<Block>> {
        self.world.step(dt)?;
        for event in self.world.events() {
            if let Event::Hit(hit) = event {
                self.take_damage(hit);
            }
        }
        let broken: Vec<Piece> = self.pieces.extract_if(.., |piece| piece.damage >= 1.0).collect();
        broken.iter().try_for_each(|piece| self.shatter(piece))?;

        let now = self.world.steps();
        let faded =
            self.shards.iter().filter(|shard| now >= shard.made_at + SHARD_TICKS).map(|shard| shard.id);
        let strays = self
            .world
            .bodies()
            .filter(|body| body.kind() == Kind::Dynamic && !BOUNDS.contains(body.position()));
        for id in faded.chain(strays.map(|body| body.id())).collect::<Vec<_>>() {
            if self.world.contains(id) {
                self.world.remove(id)?;
            }
        }
        self.shards.retain(|shard| self.world.contains(shard.id));
        self.shots.retain(|&shot| self.world.contains(shot));
        let lost = self.pieces.extract_if(.., |piece| !self.world.contains(piece.id));
        Ok(broken.into_iter().chain(lost).map(|piece| piece.block).collect())
    }

    /// Each of the two absorbs half of the energy of the hit.
    fn take_damage(&mut self, hit: Hit) {
        let energy = if hit.speed > HARMLESS_SPEED { 0.5 * hit.impulse * hit.speed } else { 0.0 };
        for piece in self.pieces.iter_mut().filter(|piece| [hit.a.id, hit.b.id].contains(&piece.id)) {
            piece.damage += 0.5 * energy / piece.block.strength();
        }
    }

    /// Its shards lie along it, and each flies on as that part of it was moving.
    fn shatter(&mut self, piece: &Piece) -> Result<()> {
        let (size, material) = (piece.block.figure.size(), piece.block.material);
        let cells = (size / SHARD_SIZE).ceil();
        for index in 0..cells.element_product() as u32 {
            let cell = Vec2::new(index as f32 % cells.x, (index as f32 / cells.x).floor());
            let body = self.world.body(piece.id)?;
            let offset = ((cell + 0.5) / cells - 0.5) * size;
            let at = body.position() + angle::rotate(offset, body.angle());
            let figure = Figure::Wedge(size / cells * self.rng.between(0.7, 1.0));
            let shard = Block { material, figure }.body().mask(EARTH).restitution(0.3);
            let shard = shard.at(at).velocity(0.5 * body.velocity_at(at) + self.rng.direction() * 70.0);
            let shard = shard.angle(self.rng.between(-3.0, 3.0)).spin(self.rng.between(-9.0, 9.0));
            self.shards.push(Shard { id: self.world.add(shard)?, material, made_at: self.world.steps() });
        }
        self.world.remove(piece.id)
    }
}
