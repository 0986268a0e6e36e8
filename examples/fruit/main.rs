//! Dropped fruits pile up in a jar, and two of a kind merge into a larger one. Its physics is in `jar.rs`.
//!
//! The mouse or the arrows aim, and the button or Space drops.

mod jar;
#[cfg(test)]
mod tests;

use breakout_core::{Aabb, Vec2, angle};
use breakout_minifb::{Align, App, Canvas, Color, Input, Key, Result, Settings};
use jar::{DROP_HEIGHT, JAR, Jar, RADII};

const COLORS: [u32; RADII.len()] = [
    0xd8_33_4f, 0xff_7a_8a, 0xa8_6c_f0, 0xfb_b0_3b, 0xf7_7c_2a, 0xe8_45_3c, 0xf3_e2_6b, 0xff_b3_b8,
    0x9b_dc_5a, 0x2f_a8_58,
];

impl App for Jar {
    fn settings(&self) -> Settings {
        Settings::new("Fruit")
            .size(480, 640)
            .keys("The mouse or the arrows aim.\nSpace or the button drops a fruit.")
    }

    fn tick(&mut self, input: &Input, dt: f32) -> Result {
        let pointer = input.pointer().filter(|_| input.pointer_moved() || input.is_pressed(Key::Click));
        let x = pointer.map_or(self.x + input.direction().x * 300.0 * dt, |pointer| pointer.x);
        if !self.is_over() {
            self.step(x, input.is_pressed(Key::Space) || input.is_pressed(Key::Click), dt)?;
        }
        Ok(())
    }

    /// Aims at the highest fruit of the same kind, or else at a side that depends on the kind.
    fn autoplay(&mut self) -> Input {
        let twins =
            self.fruits().filter(|fruit| fruit.user_data() == self.next as u64).map(|fruit| fruit.position());
        let side = JAR.min.x + JAR.size().x * (0.15 + 0.23 * self.next as f32);
        let goal = twins.min_by(|a, b| a.y.total_cmp(&b.y)).map_or(side, |twin| twin.x);
        let input = Input::new().hold(Key::Left, goal < self.x - 5.0).hold(Key::Right, goal > self.x + 5.0);
        input.press(Key::Space, (goal - self.x).abs() <= 5.0)
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f32) {
        let alpha = if self.is_over() { 1.0 } else { alpha };
        canvas.rounded_rect(JAR.grown(8.0), 8.0, Color::SLATE);
        canvas.rect(Aabb::new(JAR.min - Vec2::Y * 8.0, JAR.max), Color::BACKGROUND.mix(Color::SLATE, 0.3));
        let rim = if self.ticks_overflowing > 30 { Color::RED } else { Color::GRAY.opacity(0.4) };
        canvas.line(JAR.min, [JAR.max.x, JAR.min.y], rim);
        if self.world.steps() >= self.ready_at {
            canvas.line([self.x, DROP_HEIGHT], [self.x, JAR.max.y], Color::WHITE.opacity(0.15));
            draw_fruit(canvas, Vec2::new(self.x, DROP_HEIGHT), 0.0, self.next);
        }
        for fruit in self.fruits() {
            draw_fruit(
                canvas,
                fruit.interpolated(alpha),
                fruit.interpolated_angle(alpha),
                fruit.user_data() as usize,
            );
        }
        for &(at, rank, step) in &self.pops {
            let age = (self.world.steps() - step) as f32 / 15.0;
            canvas.ring(at, RADII[rank] + 18.0 * age, 3.0, Color::WHITE.opacity(0.7 * (1.0 - age)));
        }
        canvas.text(&format!("SCORE {}", self.score), [240.0, 30.0], Align::Center, 28.0, Color::WHITE);
        if self.is_over() {
            canvas.banner("THE JAR IS FULL", "R plays again");
        }
    }

    fn draw_debug(&self, canvas: &mut Canvas) {
        canvas.debug_lines(&self.world);
    }

    fn is_over(&self) -> bool {
        self.is_full()
    }

    fn report(&self) -> Vec<(&'static str, u64)> {
        let escaped = self.fruits().map(|fruit| fruit.position());
        let escaped =
            escaped.filter(|at| !(JAR.min.x..JAR.max.x).contains(&at.x) || at.y > JAR.max.y).count();
        let largest = self.fruits().map(|fruit| fruit.user_data()).max().unwrap_or(0);
        vec![("merges", self.merges), ("largest", largest), ("escaped", escaped as u64)]
    }
}

fn draw_fruit(canvas: &mut Canvas, at: Vec2, turn: f32, rank: usize) {
    let (radius, color) = (RADII[rank], Color::rgb(COLORS[rank]));
    canvas.circle(at, radius, color.mix(Color::BLACK, 0.3));
    canvas.circle(at, radius - 2.0, color);
    let [root, tip] =
        [Vec2::new(0.0, -0.6), Vec2::new(0.2, -0.8)].map(|end| at + angle::rotate(end * radius, turn));
    canvas.capsule(root, tip, 0.09 * radius, Color::rgb(0x1f_5c_2e));
    canvas.circle(at - radius * 0.35, radius * 0.2, Color::WHITE.opacity(0.45));
}

fn main() -> std::process::ExitCode {
    breakout_minifb::run_seeded(|seed| Ok(Jar::new(seed)?))
}
