//! A survivors-like with 3,000 solid enemies, knockback and pickups. Its physics is in `field.rs`.
//!
//! The arrows walk, and Space sets off a blast once it is charged. The gun aims itself. Gems heal, and every twentieth
//! adds a bolt.

mod field;

use breakout_core::{Aabb, Filter, Vec2, angle};
use breakout_minifb::{Align, App, Canvas, Color, Input, Key, Result, Settings};
use field::{BLAST_RADIUS, BOLT, ENEMY, Field, GEM, GEMS_PER_LEVEL, HEALTH};

const SIZE: Vec2 = Vec2::new(800.0, 600.0);

impl App for Field {
    fn settings(&self) -> Settings {
        Settings::new("Horde")
            .size(SIZE.x as u16, SIZE.y as u16)
            .keys("The arrows walk, and Space sets off a blast.\nThe gun aims itself.")
    }

    fn tick(&mut self, input: &Input, dt: f32) -> Result {
        if !self.is_over() {
            self.step(input.direction(), input.is_held(Key::Space), dt)?;
        }
        Ok(())
    }

    /// Heads for the nearest gem or else in a wide circle, and blasts whatever comes close.
    fn autoplay(&mut self) -> Input {
        let at = self.world.body(self.player).map_or(Vec2::ZERO, |player| player.position());
        let nearest = |layer, range| {
            self.world.nearest(at, range, Filter::new().mask(layer).sensors(true)).ok().flatten()
        };
        let wander = angle::direction(self.world.steps() as f32 / 120.0);
        let way = nearest(GEM, 150.0).map_or(wander, |gem| (gem.point - at).normalize_or_zero());
        let input = Input::new().hold(Key::Left, way.x < -0.38).hold(Key::Right, way.x > 0.38);
        input
            .hold(Key::Up, way.y < -0.38)
            .hold(Key::Down, way.y > 0.38)
            .hold(Key::Space, nearest(ENEMY, 14.0).is_some())
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f32) {
        let alpha = if self.is_over() { 1.0 } else { alpha };
        let player = self.world.body(self.player).map_or(Vec2::ZERO, |player| player.interpolated(alpha));
        let view = Aabb::from_corner(player - SIZE / 2.0, SIZE);
        canvas.set_origin(view.min);
        draw_ground(canvas, view);
        draw_bodies(self, canvas, view.grown(25.0), alpha);
        if let Some((at, step)) = self.blast {
            let age = (self.world.steps() - step) as f32 / 18.0;
            if age < 1.0 {
                canvas.ring(at, BLAST_RADIUS * age, 8.0, Color::CYAN.opacity(1.0 - age));
            }
        }
        canvas.circle(player, 11.0, Color::CYAN);
        canvas.circle(player, 7.0 * self.charge(), Color::WHITE);
        canvas.set_origin(Vec2::ZERO);
        draw_status(self, canvas);
        canvas.set_origin(view.min);
    }

    fn draw_debug(&self, canvas: &mut Canvas) {
        canvas.debug_lines(&self.world);
    }

    fn is_over(&self) -> bool {
        self.health == 0
    }

    fn report(&self) -> Vec<(&'static str, u64)> {
        let enemies = self.world.bodies().filter(|body| body.layer() == ENEMY).count();
        vec![("enemies", enemies as u64), ("kills", self.kills), ("gems", self.gems), ("stalls", self.stalls)]
    }
}

/// Dots that show the player's motion.
fn draw_ground(canvas: &mut Canvas, view: Aabb) {
    const PITCH: f32 = 50.0;
    let (first, [columns, rows]) =
        ((view.min / PITCH).ceil(), (SIZE / PITCH).to_array().map(|count| count as u32));
    for place in 0..columns * rows {
        let cell = Vec2::new((place % columns) as f32, (place / columns) as f32);
        canvas.circle((first + cell) * PITCH, 1.5, Color::SLATE);
    }
}

fn draw_bodies(field: &Field, canvas: &mut Canvas, view: Aabb, alpha: f32) {
    let in_view = |layer| {
        field.world.bodies().filter(move |body| body.layer() == layer && view.contains(body.position()))
    };
    for body in in_view(ENEMY) {
        let is_stunned = field.enemies[body.user_data() as usize].stunned_until > field.world.steps();
        let color = if body.mass() > 1.0 { Color::PURPLE } else { Color::RED.mix(Color::BACKGROUND, 0.25) };
        canvas.shape(
            &body.shape(),
            body.interpolated(alpha),
            color.mix(Color::WHITE, 0.5 * f32::from(is_stunned)),
        );
    }
    for gem in in_view(GEM) {
        let corners = [Vec2::X * 4.0, Vec2::Y * 6.0, Vec2::X * -4.0, Vec2::Y * -6.0];
        canvas.polygon(corners.map(|corner| gem.position() + corner), Color::GREEN);
    }
    for bolt in in_view(BOLT) {
        let at = bolt.interpolated(alpha);
        canvas.capsule(at, at - bolt.velocity() * 0.015, 2.0, Color::YELLOW);
    }
}

fn draw_status(field: &Field, canvas: &mut Canvas) {
    canvas.rect(Aabb::from_corner(Vec2::ZERO, [SIZE.x, 36.0]), Color::BACKGROUND.opacity(0.9));
    let experience = (field.gems % GEMS_PER_LEVEL) as f32 / GEMS_PER_LEVEL as f32;
    for (left, share, color) in
        [(10.0, field.health as f32 / HEALTH as f32, Color::CYAN), (590.0, experience, Color::GREEN)]
    {
        canvas.rounded_rect(Aabb::from_corner([left, 11.0], [200.0, 14.0]), 4.0, Color::SLATE);
        canvas.rounded_rect(Aabb::from_corner([left, 11.0], [200.0 * share, 14.0]), 4.0, color);
    }
    let score = format!("KILLS {}   LEVEL {}", field.kills, field.level());
    canvas.text(&score, [SIZE.x / 2.0, 18.0], Align::Center, 22.0, Color::WHITE);
    if field.is_over() {
        canvas.banner("OVERRUN", "R plays again");
    }
}

fn main() -> std::process::ExitCode {
    breakout_minifb::run_seeded(|seed| Ok(Field::new(seed)?))
}
