//! The horde's physics and rules.

use breakout_core::{
    Body, BodyId, BodyRef, Event, Filter, Hit, Party, Result, Rng, Shape, Touch, Vec2, World, angle,
};

// The layers.
pub const PLAYER: u32 = 1;
pub const ENEMY: u32 = 1 << 1;
pub const BOLT: u32 = 1 << 2;
pub const GEM: u32 = 1 << 3;

const ENEMIES: u32 = 3_000;
const ENEMIES_PER_BOLT: u32 = 3;
pub const HEALTH: u32 = 1_800;
pub const BLAST_RADIUS: f32 = 130.0;
pub const TICKS_TO_CHARGE: u64 = 150;
pub const GEMS_PER_LEVEL: u64 = 20;

/// An enemy's user data is its place in the list. One that dies comes back from out of sight.
pub struct Enemy {
    pub body: BodyId,
    health: u32,
    /// Until this step it is not steered, so that a knockback carries it.
    pub stunned_until: u64,
}

pub struct Field {
    pub world: World,
    pub player: BodyId,
    pub health: u32,
    pub enemies: Vec<Enemy>,
    pub kills: u64,
    pub gems: u64,
    pub stalls: u64,
    /// Where the last blast was, and in which step.
    pub blast: Option<(Vec2, u64)>,
    rng: Rng,
    found: Vec<Party>,
    touches: Vec<Touch>,
}

/// One in twelve is a brute.
fn enemy(index: u32, at: Vec2, rng: &mut Rng) -> (Body, u32) {
    let (radius, mass, health) = if rng.below(12) == 0 { (10.0, 3.0, 6) } else { (6.0, 1.0, 2) };
    let body = Body::dynamic(Shape::circle(radius)).at(at).mass(mass).drag(3.0).max_push_speed(150.0);
    (body.layer(ENEMY).mask(PLAYER | ENEMY | BOLT).mutes(PLAYER | ENEMY).user_data(index.into()), health)
}

impl Field {
    pub fn new(seed: u64) -> Result<Self> {
        let (mut world, mut rng) = (World::new(), Rng::new(seed));
        let player = world.add(Body::kinematic(Shape::circle(11.0)).layer(PLAYER).mask(ENEMY | GEM))?;
        let spawn = |index: u32| {
            // A sunflower's spiral, with a clearing in the middle.
            let at = angle::direction(index as f32 * 2.399_963) * 15.0 * (index as f32 + 300.0).sqrt();
            let (body, health) = enemy(index, at + rng.direction() * 3.0, &mut rng);
            Ok(Enemy { body: world.add(body)?, health, stunned_until: 0 })
        };
        Ok(Self {
            enemies: (0..ENEMIES).map(spawn).collect::<Result<_>>()?,
            world,
            player,
            health: HEALTH,
            kills: 0,
            gems: 0,
            stalls: 0,
            blast: None,
            rng,
            found: Vec::new(),
            touches: Vec::new(),
        })
    }

    pub fn level(&self) -> u64 {
        1 + self.gems / GEMS_PER_LEVEL
    }

    /// How far the next blast is charged, from 0 to 1.
    pub fn charge(&self) -> f32 {
        self.blast
            .map_or(1.0, |(_, step)| ((self.world.steps() - step) as f32 / TICKS_TO_CHARGE as f32).min(1.0))
    }

    pub fn step(&mut self, steering: Vec2, blasts: bool, dt: f32) -> Result<()> {
        let (player, now) = (self.world.body(self.player)?.position(), self.world.steps());
        self.world.set_velocity(self.player, steering.normalize_or_zero() * 85.0)?;
        if blasts && self.charge() == 1.0 {
            self.set_off_blast(player)?;
        }
        if now.is_multiple_of(8) {
            self.fire(player)?;
        }
        for enemy in self.enemies.iter().filter(|enemy| enemy.stunned_until <= now) {
            let toward = (player - self.world.body(enemy.body)?.position()).normalize_or_zero();
            self.world.set_velocity(enemy.body, toward * 45.0)?;
        }

        self.world.step(dt)?;
        for event in self.world.events() {
            match event {
                Event::Hit(hit) => {
                    [hit, hit.swapped()].into_iter().try_for_each(|hit| self.respond(hit, player))?
                }
                Event::Entered(crossing) => self.collect(crossing.sensor.id)?,
                Event::Stalled(_) => self.stalls += 1,
                _ => {}
            }
        }
        // An enemy that leans on the player makes no hits, so the game asks what touches it.
        self.world.touching(self.player, Filter::new().mask(ENEMY), &mut self.touches)?;
        self.health = self.health.saturating_sub(self.touches.len().div_ceil(3) as u32);
        Ok(())
    }

    /// A fan of bolts at the nearest enemy, with one more for each level.
    fn fire(&mut self, player: Vec2) -> Result<()> {
        let Some(nearest) = self.world.nearest(player, 300.0, Filter::new().mask(ENEMY))? else {
            return Ok(());
        };
        let (aim, count) = ((nearest.point - player).normalize_or(Vec2::X), self.level().min(12));
        for place in 0..count {
            let velocity = angle::rotate(aim, 0.3 * (place as f32 - (count - 1) as f32 / 2.0)) * 520.0;
            let bolt = Body::dynamic(Shape::circle(2.5)).at(player).velocity(velocity);
            self.world.add(
                bolt.pierces(ENEMY).hits(ENEMIES_PER_BOLT).layer(BOLT).mask(ENEMY).user_data(u64::MAX),
            )?;
        }
        // Those that miss are gone once they are out of sight.
        let is_lost = |body: &BodyRef<'_>| body.layer() == BOLT && body.position().distance(player) > 600.0;
        let lost: Vec<BodyId> = self.world.bodies().filter(is_lost).map(|body| body.id()).collect();
        lost.into_iter().try_for_each(|bolt| self.world.remove(bolt))
    }

    fn set_off_blast(&mut self, player: Vec2) -> Result<()> {
        self.blast = Some((player, self.world.steps()));
        let mut found = std::mem::take(&mut self.found);
        self.world.overlap_shape(
            &Shape::circle(BLAST_RADIUS),
            player,
            Filter::new().mask(ENEMY),
            &mut found,
        )?;
        for party in &found {
            let offset = self.world.body(party.id)?.position() - player;
            self.world.apply_impulse(party.id, offset.normalize_or_zero() * 450.0)?;
            self.wound(party.user_data, if offset.length() < BLAST_RADIUS / 2.0 { 2 } else { 0 }, player)?;
        }
        self.found = found;
        Ok(())
    }

    /// Wounds `hit.b` if `hit.a` is a bolt.
    fn respond(&mut self, hit: Hit, player: Vec2) -> Result<()> {
        if hit.a.user_data == u64::MAX { self.wound(hit.b.user_data, 1, player) } else { Ok(()) }
    }

    fn wound(&mut self, index: u64, damage: u32, player: Vec2) -> Result<()> {
        let wounded = &mut self.enemies[index as usize];
        wounded.health = wounded.health.saturating_sub(damage);
        wounded.stunned_until = self.world.steps() + 15;
        if wounded.health > 0 {
            return Ok(());
        }
        self.kills += 1;
        if self.kills.is_multiple_of(4) {
            let gem = Body::fixed(Shape::circle(22.0)).at(self.world.body(wounded.body)?.position());
            self.world.add(gem.sensor(true).layer(GEM).mask(PLAYER))?;
        }
        let at = player + self.rng.direction() * self.rng.between(600.0, 800.0);
        let (body, health) = enemy(index as u32, at, &mut self.rng);
        wounded.health = health;
        self.world.edit(wounded.body, |_| body)
    }

    fn collect(&mut self, gem: BodyId) -> Result<()> {
        self.gems += 1;
        self.health = (self.health + 4).min(HEALTH);
        self.world.remove(gem)
    }
}
