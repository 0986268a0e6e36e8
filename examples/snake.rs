//! Snake, on center-point detection: each thing is only its center, and there is no `World`.
//!
//! The arrows turn.

use std::collections::VecDeque;

use breakout_core::{Aabb, Rng, Vec2, detect, motion};
use breakout_minifb::{Align, App, Canvas, Color, Input, Key, Result, Settings};

const CELL: f32 = 32.0;
const FIELD: Aabb = Aabb { min: Vec2::new(32.0, 64.0), max: Vec2::new(608.0, 448.0) };
const TICKS_PER_MOVE: u8 = 8;
const TURNS: [(Key, Vec2); 4] =
    [(Key::Left, Vec2::NEG_X), (Key::Right, Vec2::X), (Key::Up, Vec2::NEG_Y), (Key::Down, Vec2::Y)];

struct Snake {
    /// The centers of its segments, head first.
    segments: VecDeque<Vec2>,
    /// Where its tail was before the last move.
    last_tail: Vec2,
    /// Its heading, and then the turns that are waiting, so that two quick taps make a U-turn.
    headings: VecDeque<Vec2>,
    food: Option<Vec2>,
    eaten: u64,
    ticks_since_move: u8,
    has_crashed: bool,
    rng: Rng,
}

/// The center of every cell of the field.
fn cells() -> impl Iterator<Item = Vec2> {
    let [columns, rows] = (FIELD.size() / CELL).to_array().map(|count| count as u8);
    let center = |column: u8, row: u8| FIELD.min + (Vec2::new(column.into(), row.into()) + 0.5) * CELL;
    (0..rows).flat_map(move |row| (0..columns).map(move |column| center(column, row)))
}

impl Snake {
    fn new(seed: u64) -> Self {
        Self {
            segments: [144.0, 112.0, 80.0].map(|x| Vec2::new(x, 240.0)).into(),
            last_tail: Vec2::new(48.0, 240.0),
            headings: [Vec2::X].into(),
            food: Some(Vec2::new(432.0, 240.0)),
            eaten: 0,
            ticks_since_move: 0,
            has_crashed: false,
            rng: Rng::new(seed),
        }
    }

    fn is_free(&self, center: Vec2) -> bool {
        FIELD.contains(center)
            && !self.segments.iter().any(|&other| detect::same_cell(center, other, [CELL; 2]))
    }

    fn advance(&mut self) {
        if self.headings.len() > 1 {
            self.headings.pop_front();
        }
        let head = motion::uniform(self.segments[0], self.headings[0] * CELL);
        // The tail moves on first, so the head may take its place.
        let tail = self.segments.pop_back().unwrap_or(head);
        if !self.is_free(head) {
            self.segments.push_back(tail);
            self.has_crashed = true;
            return;
        }
        self.segments.push_front(head);
        (self.last_tail, self.ticks_since_move) = (tail, 0);
        if self.food.is_some_and(|food| detect::within_distance(head, food, CELL / 2.0)) {
            self.segments.push_back(tail);
            self.eaten += 1;
            let free: Vec<Vec2> = cells().filter(|&cell| self.is_free(cell)).collect();
            self.food = free.get(self.rng.below(free.len() as u32) as usize).copied();
        }
    }

    /// Whether as many free cells as the snake is long can be reached from `start`.
    fn has_room(&self, start: Vec2) -> bool {
        let (mut reached, mut next) = (vec![start], 0);
        while next < reached.len() && reached.len() < self.segments.len() {
            for cell in TURNS.map(|(_, heading)| reached[next] + heading * CELL) {
                if self.is_free(cell) && !reached.contains(&cell) {
                    reached.push(cell);
                }
            }
            next += 1;
        }
        reached.len() >= self.segments.len()
    }
}

impl App for Snake {
    fn settings(&self) -> Settings {
        Settings::new("Snake").keys("The arrows turn.")
    }

    fn tick(&mut self, input: &Input, _dt: f32) -> Result {
        if self.is_over() {
            return Ok(());
        }
        for (key, heading) in TURNS {
            let is_turn = self.headings.back().is_some_and(|last| last.dot(heading) == 0.0);
            if input.is_pressed(key) && is_turn && self.headings.len() < 3 {
                self.headings.push_back(heading);
            }
        }
        self.ticks_since_move += 1;
        if self.ticks_since_move == TICKS_PER_MOVE {
            self.advance();
        }
        Ok(())
    }

    fn autoplay(&mut self) -> Input {
        let cost = |(_, heading): &(Key, Vec2)| {
            let next = self.segments[0] + *heading * CELL;
            (!self.is_free(next), !self.has_room(next), self.food.map(|food| food.distance(next) as u32))
        };
        let best = TURNS.into_iter().min_by_key(cost).filter(|_| self.ticks_since_move == 0);
        best.map_or(Input::new(), |(key, _)| Input::new().press(key, true))
    }

    fn draw(&self, canvas: &mut Canvas, alpha: f32) {
        canvas.text("SNAKE", [FIELD.min.x, 32.0], Align::Left, 32.0, Color::GREEN);
        canvas.text(&format!("APPLES {}", self.eaten), [FIELD.max.x, 32.0], Align::Right, 24.0, Color::GRAY);
        canvas.rounded_rect(FIELD.grown(6.0), 8.0, Color::SLATE);
        for cell in cells() {
            let is_dark = (cell.x + cell.y) % (2.0 * CELL) == 0.0;
            canvas.rect(
                Aabb::from_center(cell, [CELL; 2]),
                Color::rgb(if is_dark { 0x12_18_2d } else { 0x16_1d_36 }),
            );
        }
        if let Some(food) = self.food {
            canvas.circle(food, 11.0, Color::RED);
            canvas.circle(food - 4.0, 3.0, Color::WHITE.opacity(0.5));
            canvas.capsule(food + Vec2::new(1.0, -10.0), food + Vec2::new(6.0, -13.0), 2.0, Color::GREEN);
        }

        // Only the two ends glide. The rest is drawn from center to center.
        let share = ((f32::from(self.ticks_since_move) + alpha) / f32::from(TICKS_PER_MOVE)).clamp(0.0, 1.0);
        let share = if self.is_over() { 1.0 } else { share };
        let mut path = Vec::from(self.segments.clone());
        path.push(self.last_tail.lerp(path[path.len() - 1], share));
        path[0] = path[1].lerp(path[0], share);
        for (index, ends) in path.windows(2).enumerate().rev() {
            let along = index as f32 / path.len() as f32;
            canvas.capsule(ends[0], ends[1], 12.5 - 4.0 * along, Color::GREEN.mix(Color::BLUE, along));
        }
        let heading = self.headings[0];
        for side in [-6.0, 6.0] {
            let eye = path[0] + heading * 2.0 + heading.perp() * side;
            canvas.circle(eye, 4.5, Color::WHITE);
            canvas.circle(eye + heading * 1.5, 2.2, Color::BLACK);
        }
        if self.is_over() {
            canvas.banner(if self.has_crashed { "GAME OVER" } else { "YOU WIN" }, "R plays again");
        }
    }

    /// All that its collisions know: a center for each thing, and the walls.
    fn draw_debug(&self, canvas: &mut Canvas) {
        canvas.outline(FIELD, Color::WHITE);
        for &center in self.segments.iter().chain(&self.food) {
            canvas.outline(Aabb::from_center(center, [CELL; 2]), Color::GRAY);
            canvas.circle(center, 2.0, Color::ORANGE);
        }
    }

    fn is_over(&self) -> bool {
        self.has_crashed || self.food.is_none()
    }

    fn report(&self) -> Vec<(&'static str, u64)> {
        vec![("eaten", self.eaten)]
    }
}

fn main() -> std::process::ExitCode {
    breakout_minifb::run_seeded(|seed| Ok(Snake::new(seed)))
}
