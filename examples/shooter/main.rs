//! An arena shooter with 5,000 fast bullets, layers and lines of sight. Its physics is in `arena.rs`.
//!
//! The arrows fly. The gun never stops: it aims itself, or at the mouse while the button is held. Every
//! fifth kill restores a shield.

mod arena;

use arena::{Arena, BULLET, ENEMY_HEALTH, MISSILE, SHIELDS, SIZE, SPARK, TICKS_TO_AIM, WALL};
use breakout_core::{Aabb, Form, Vec2, angle};
use breakout_minifb::{Align, App, Canvas, Color, Input, Key, Result, Settings};

impl App for Arena {
    fn settings(&self) -> Settings {
        Settings::new("Shooter")
            .size(SIZE.x as u16, SIZE.y as u16)
            .keys("The arrows fly. The gun aims itself,\nor at the mouse while the button is held.")
    }

    fn tick(&mut self, input: &Input, dt: f32) -> Result {
        if !self.is_over() {
            self.step(input.direction(), input.pointer().filter(|_| input.is_held(Key::Click)), dt)?;
        }
        Ok(())
    }

    /// Circles the middle, which dodges most missiles.
    fn autoplay(&mut self) -> Input {
        let goal = SIZE / 2.0 + angle::direction(self.world.steps() as f32 / 45.0) * Vec2::new(130.0, 170.0);
        let way = self.world.body(self.ship).map_or(Vec2::ZERO, |ship| goal - ship.position());
        let input = Input::new().hold(Key::Left, way.x < -4.0).hold(Key::Right, way.x > 4.0);
        input.hold(Key::Up, way.y < -4.0).hold(Key::Down, way.y > 4.0)
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f32) {
        let alpha = if self.is_over() { 1.0 } else { alpha };
        for body in self.world.bodies() {
            let at = body.interpolated(alpha);
            match (body.layer(), body.shape().form()) {
                (WALL, Form::Capsule { start, end, .. }) => canvas.capsule(start, end, 1.5, Color::GRAY),
                (WALL, _) => canvas.shape(&body.shape(), at, Color::SLATE),
                (SPARK, _) => canvas.circle(at, 1.1, Color::BLUE.opacity(0.6)),
                (BULLET, _) => canvas.line(at, at - body.velocity() * 0.006, Color::YELLOW.opacity(0.8)),
                (MISSILE, _) => {
                    canvas.circle(at, 9.0, Color::RED.opacity(0.45));
                    canvas.circle(at, 5.0, Color::RED.mix(Color::WHITE, 0.7));
                }
                _ => {}
            }
        }
        let place = |id| self.world.body(id).map_or(Vec2::NAN, |body| body.interpolated(alpha));
        let ship = place(self.ship);
        for enemy in &self.enemies {
            let at = place(enemy.body);
            if enemy.ticks_in_sight < TICKS_TO_AIM {
                canvas.line(at, ship, Color::RED.opacity(enemy.ticks_in_sight as f32 / TICKS_TO_AIM as f32));
            }
            canvas.circle(at, 15.0, Color::WHITE.mix(Color::RED, enemy.health as f32 / ENEMY_HEALTH as f32));
            canvas.circle(at, 10.0, Color::BACKGROUND);
            canvas.circle(at + (ship - at).normalize_or_zero() * 4.0, 4.5, Color::ORANGE);
        }
        for &(at, step) in &self.blasts {
            let age = (self.world.steps() - step) as f32 / 20.0;
            canvas.ring(at, 15.0 + 30.0 * age, 6.0, Color::ORANGE.opacity(1.0 - age));
        }
        canvas.circle(ship, 20.0, Color::CYAN.opacity(0.18));
        let hull = [[17.0, 0.0], [-9.0, 11.0], [-12.0, 0.0], [-9.0, -11.0]];
        canvas.polygon(hull.map(|corner| ship + self.aim.rotate(corner.into())), Color::CYAN);
        canvas.circle(ship, 4.0, Color::WHITE);

        for shield in 0..SHIELDS {
            let bounds = Aabb::from_corner([10.0 + 18.0 * shield as f32, 14.0], [14.0, 16.0]);
            canvas.rounded_rect(bounds, 3.0, if shield < self.shields { Color::CYAN } else { Color::SLATE });
        }
        canvas.text(&format!("KILLS {}", self.kills), [400.0, 22.0], Align::Center, 24.0, Color::WHITE);
        canvas.text(
            &format!("{} bullets", self.bullet_count),
            [790.0, 22.0],
            Align::Right,
            20.0,
            Color::GRAY,
        );
        if self.is_over() {
            canvas.banner("GAME OVER", "R plays again");
        }
    }

    fn draw_debug(&self, canvas: &mut Canvas) {
        canvas.debug_lines(&self.world);
    }

    fn is_over(&self) -> bool {
        self.shields == 0
    }

    fn report(&self) -> Vec<(&'static str, u64)> {
        let bullets = || self.world.bodies().filter(|body| body.layer() & (BULLET | SPARK) != 0);
        let escaped = bullets().filter(|bullet| !Aabb::new(Vec2::ZERO, SIZE).contains(bullet.position()));
        vec![
            ("kills", self.kills),
            ("bullets", bullets().count() as u64),
            ("escaped", escaped.count() as u64),
        ]
    }
}

fn main() -> std::process::ExitCode {
    breakout_minifb::run_seeded(|seed| Ok(Arena::new(seed)?))
}
