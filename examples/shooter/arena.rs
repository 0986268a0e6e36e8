//! The shooter's physics and rules.

use std::collections::VecDeque;

use breakout_core::{Body, BodyId, Event, Filter, Hit, Result, Rng, Shape, Vec2, World, angle};

pub const SIZE: Vec2 = Vec2::new(800.0, 600.0);

// The layers. Bullets do not have their own in their mask, so 5,000 of them never test each other.
pub const WALL: u32 = 1;
pub const SHIP: u32 = 1 << 1;
pub const ENEMY: u32 = 1 << 2;
pub const BULLET: u32 = 1 << 3;
/// A bullet that has bounced off a wall, and does no more harm.
pub const SPARK: u32 = 1 << 4;
pub const MISSILE: u32 = 1 << 5;

const MAX_BULLETS: usize = 5_000;
const BULLETS_PER_TICK: usize = 32;
pub const ENEMY_HEALTH: u32 = 240;
pub const SHIELDS: u32 = 10;
/// How long an enemy must see the ship before it fires.
pub const TICKS_TO_AIM: u32 = 40;

pub struct Enemy {
    pub body: BodyId,
    pub health: u32,
    pub ticks_in_sight: u32,
}

pub struct Arena {
    pub world: World,
    pub ship: BodyId,
    pub aim: Vec2,
    pub shields: u32,
    pub enemies: Vec<Enemy>,
    pub kills: u64,
    pub bullet_count: usize,
    /// Where enemies died, and in which step.
    pub blasts: Vec<(Vec2, u64)>,
    /// Oldest first. The handles of those that hit an enemy are stale.
    bullets: VecDeque<BodyId>,
    rng: Rng,
}

/// A body on one layer, which is also its user data so that events tell what met what.
fn on_layer(body: Body, layer: u32, mask: u32) -> Body {
    body.layer(layer).mask(mask).user_data(layer.into())
}

impl Arena {
    pub fn new(seed: u64) -> Result<Self> {
        let mut world = World::new();
        let wall = |shape| on_layer(Body::fixed(shape), WALL, u32::MAX);
        // These walls have no thickness, and a bullet moves ten times its own size in a tick.
        let corners = [[8.0, 44.0], [792.0, 44.0], [792.0, 592.0], [8.0, 592.0], [8.0, 44.0]];
        for ends in corners.windows(2) {
            world.add(wall(Shape::segment(ends[0], ends[1])))?;
        }
        let diamond = Shape::polygon([[-46.0, 0.0], [0.0, -46.0], [46.0, 0.0], [0.0, 46.0]]);
        world.add(wall(diamond).at([200.0, 190.0]))?;
        world.add(wall(diamond).at([600.0, 446.0]))?;
        world.add(wall(Shape::circle(38.0)).at([600.0, 190.0]))?;
        world.add(wall(Shape::circle(38.0)).at([200.0, 446.0]))?;
        let ship = Body::dynamic(Shape::circle(11.0)).at(SIZE / 2.0);
        let ship = world.add(on_layer(ship, SHIP, WALL | ENEMY | MISSILE))?;
        Ok(Self {
            world,
            ship,
            aim: Vec2::X,
            shields: SHIELDS,
            enemies: Vec::new(),
            kills: 0,
            bullet_count: 0,
            blasts: Vec::new(),
            bullets: VecDeque::new(),
            rng: Rng::new(seed),
        })
    }

    /// Plays one tick. With no `target`, the gun turns toward the nearest enemy.
    pub fn step(&mut self, steering: Vec2, target: Option<Vec2>, dt: f32) -> Result<()> {
        let ship = self.world.body(self.ship)?.position();
        self.world.set_velocity(self.ship, steering.normalize_or_zero() * 230.0)?;
        let nearest = self.world.nearest(ship, SIZE.x, Filter::new().mask(ENEMY))?;
        if let Some(target) = target.or(nearest.map(|enemy| enemy.point)) {
            let turn = angle::of([self.aim.dot(target - ship), self.aim.perp_dot(target - ship)]);
            self.aim = angle::rotate(self.aim, turn.clamp(-7.0 * dt, 7.0 * dt)).normalize();
        }
        self.fire(ship)?;
        self.add_enemy(ship)?;
        self.move_enemies(ship)?;

        self.world.step(dt)?;
        for event in self.world.events() {
            if let Event::Hit(hit) = event {
                // Either of two dynamic bodies may come first.
                self.respond(hit)?;
                self.respond(hit.swapped())?;
            }
        }
        self.blasts.retain(|&(_, step)| self.world.steps() < step + 20);
        Ok(())
    }

    fn fire(&mut self, ship: Vec2) -> Result<()> {
        for _ in 0..BULLETS_PER_TICK {
            let spread = self.rng.between(-0.12, 0.12) + self.rng.between(-0.12, 0.12);
            let velocity = angle::rotate(self.aim, spread) * self.rng.between(900.0, 1_500.0);
            let bullet = Body::dynamic(Shape::circle(1.0)).at(ship).velocity(velocity).restitution(1.0);
            // It pushes no enemy, and breaks on the first. Walls only turn it.
            let bullet = bullet.pierces(ENEMY).hits(1).worn_by(ENEMY);
            self.bullets.push_back(self.world.add(on_layer(bullet, BULLET, WALL | ENEMY))?);
            self.bullet_count += 1;
        }
        while self.bullet_count > MAX_BULLETS
            && let Some(oldest) = self.bullets.pop_front()
        {
            self.bullet_count -= usize::from(self.world.remove(oldest).is_ok());
        }
        Ok(())
    }

    /// Enemies come from the side that is farther from the ship, and there are ever more of them.
    fn add_enemy(&mut self, ship: Vec2) -> Result<()> {
        if self.world.steps().is_multiple_of(10) && (self.enemies.len() as u64) < 4 + self.kills / 8 {
            let at = [if ship.x < SIZE.x / 2.0 { 770.0 } else { 30.0 }, self.rng.between(70.0, 570.0)];
            let body =
                on_layer(Body::dynamic(Shape::circle(15.0)).at(at), ENEMY, WALL | SHIP | ENEMY | BULLET);
            self.enemies.push(Enemy { body: self.world.add(body)?, health: ENEMY_HEALTH, ticks_in_sight: 0 });
        }
        Ok(())
    }

    /// An enemy hurries until it sees the ship, and then takes aim.
    fn move_enemies(&mut self, ship: Vec2) -> Result<()> {
        for enemy in &mut self.enemies {
            let at = self.world.body(enemy.body)?.position();
            let sees_ship = self.world.cast_ray(at, ship - at, Filter::new().mask(WALL))?.is_none();
            let toward = (ship - at).normalize_or(Vec2::X);
            self.world.set_velocity(enemy.body, toward * if sees_ship { 55.0 } else { 120.0 })?;
            enemy.ticks_in_sight =
                if sees_ship { (enemy.ticks_in_sight + 1) % (2 * TICKS_TO_AIM) } else { 0 };
            if enemy.ticks_in_sight == TICKS_TO_AIM {
                let missile = Body::dynamic(Shape::circle(5.0)).at(at).velocity(toward * 260.0).hits(1);
                self.world.add(on_layer(missile, MISSILE, WALL | SHIP))?;
            }
        }
        Ok(())
    }

    /// Does to `hit.b` what `hit.a` does to it.
    fn respond(&mut self, hit: Hit) -> Result<()> {
        match (hit.a.user_data as u32, hit.b.user_data as u32) {
            (WALL, BULLET) if self.world.contains(hit.b.id) => {
                self.world.edit(hit.b.id, |bullet| on_layer(bullet, SPARK, WALL))?;
            }
            (ENEMY, BULLET) => self.bullet_count -= 1,
            (BULLET, ENEMY) => self.wound(hit.b.id)?,
            (MISSILE, SHIP) => self.shields = self.shields.saturating_sub(1),
            _ => {}
        }
        Ok(())
    }

    fn wound(&mut self, body: BodyId) -> Result<()> {
        let Some(index) = self.enemies.iter().position(|enemy| enemy.body == body) else { return Ok(()) };
        self.enemies[index].health -= 1;
        if self.enemies[index].health == 0 {
            self.blasts.push((self.world.body(body)?.position(), self.world.steps()));
            self.world.remove(self.enemies.remove(index).body)?;
            self.kills += 1;
            self.shields += u32::from(self.kills.is_multiple_of(5) && (1..SHIELDS).contains(&self.shields));
        }
        Ok(())
    }
}
