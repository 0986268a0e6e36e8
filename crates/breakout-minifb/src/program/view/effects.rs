//! Shards, blasts and captions: each a function of an event and its age.

use std::collections::VecDeque;

use breakout_core::game::{Event, Modern};
use breakout_core::{Aabb, Rng, Vec2};

use super::{bricks, hud};
use crate::canvas::{Align, Canvas};
use crate::color::Color;

const SHARD_SECONDS: f32 = 0.55;
const BLAST_SECONDS: f32 = 0.25;
/// The longest of the effects.
const CAPTION_SECONDS: f32 = 0.9;
const SHARDS: usize = 10;
const GRAVITY: f32 = 600.0;

#[derive(Default)]
pub(super) struct Effects {
    /// Ticks played, but for pauses.
    now: u64,
    /// Each event with the tick when it happened, oldest first.
    recent: VecDeque<(u64, Event)>,
}

impl Effects {
    pub fn follow(&mut self, game: &Modern) {
        self.now += u64::from(!game.is_paused());
        for &event in game.events() {
            if matches!(event, Event::LevelStarted) {
                self.recent.clear();
            }
            self.recent.push_back((self.now, event));
        }
        while self.recent.front().is_some_and(|&(tick, _)| self.age(tick, 0.0) > CAPTION_SECONDS) {
            self.recent.pop_front();
        }
    }

    fn age(&self, tick: u64, alpha: f32) -> f32 {
        ((self.now - tick) as f32 + alpha) / Modern::TICKS_PER_SECOND as f32
    }

    pub fn draw(&self, canvas: &mut Canvas, alpha: f32) {
        // Captions that come close together rise one under another.
        let mut caption_y = f32::MAX;
        for &(tick, event) in self.recent.iter().rev() {
            let age = self.age(tick, alpha);
            match event {
                Event::BrickBroken { brick, bounds, .. } if age < SHARD_SECONDS => {
                    shards(canvas, bounds, bricks::color(brick.kind()), age);
                }
                Event::Exploded { center, .. } if age < BLAST_SECONDS => {
                    let spent = age / BLAST_SECONDS;
                    let color = Color::YELLOW.mix(Color::RED, spent);
                    canvas.circle(center, 18.0 + 26.0 * spent, color.opacity(0.45 * (1.0 - spent)));
                    canvas.ring(center, 20.0 + 34.0 * spent, 2.0, color.opacity(1.0 - spent));
                }
                Event::BonusCaught { bonus, position, .. } => {
                    let ((_, name, color), spent) = (hud::look(bonus), age / CAPTION_SECONDS);
                    caption_y = (caption_y - 14.0).min(position.y - 14.0 - 36.0 * spent);
                    let x = position.x.clamp(Modern::FIELD.min.x + 52.0, Modern::FIELD.max.x - 52.0);
                    canvas.text(&name, [x, caption_y], Align::Center, 16.0, color.opacity(2.0 - 2.0 * spent));
                }
                _ => {}
            }
        }
    }
}

fn shards(canvas: &mut Canvas, bounds: Aabb, color: Color, age: f32) {
    let spent = age / SHARD_SECONDS;
    canvas.rounded_rect(bounds.grown(-1.0), 3.0, Color::WHITE.opacity(0.7 - 5.0 * spent));
    let mut rng = Rng::new((bounds.min.x + 1000.0 * bounds.min.y) as u64);
    for _ in 0..SHARDS {
        let offset = bounds.size() * Vec2::new(rng.between(-0.45, 0.45), rng.between(-0.4, 0.4));
        let velocity = offset * 3.0 + rng.direction() * 45.0 - Vec2::Y * 40.0;
        let center = bounds.center() + offset + velocity * age + Vec2::Y * GRAVITY * age * age / 2.0;
        let size = Vec2::new(rng.between(3.0, 7.0), rng.between(3.0, 5.0)) * (1.0 - spent / 2.0);
        canvas
            .rect(Aabb::from_center(center, size), color.mix(Color::WHITE, 0.2).opacity(1.0 - spent * spent));
    }
}
