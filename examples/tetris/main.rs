//! Tetris, on boundary detection: each block is a rectangle, and there is no `World`. See `well.rs`.
//!
//! Left and Right move, Up turns, Down hurries and Space drops.

mod autoplay;
mod well;

use breakout_core::{Aabb, Rng, Vec2, detect};
use breakout_minifb::{Align, App, Canvas, Color, Input, Key, Result, Settings};
use well::{KINDS, Piece, Pile, WELL};

const BLOCK: f32 = 22.0;
const WELL_CORNER: Vec2 = Vec2::new(210.0, 20.0);
const COLORS: [Color; 7] =
    [Color::CYAN, Color::YELLOW, Color::PURPLE, Color::GREEN, Color::RED, Color::BLUE, Color::ORANGE];
const POINTS_FOR_LINES: [u64; 5] = [0, 100, 300, 500, 800];

struct Tetris {
    pile: Pile,
    piece: Piece,
    next: Piece,
    rng: Rng,
    lines: u64,
    score: u64,
    ticks_since_fall: u64,
    ticks_since_press: u64,
    has_overflowed: bool,
}

fn any_piece(rng: &mut Rng) -> Piece {
    Piece::new(rng.below(KINDS.len() as u32) as usize)
}

impl Tetris {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let (pile, piece, next) = (Pile::default(), any_piece(&mut rng), any_piece(&mut rng));
        let (ticks_since_fall, ticks_since_press) = (0, 0);
        Self {
            pile,
            piece,
            next,
            rng,
            lines: 0,
            score: 0,
            ticks_since_fall,
            ticks_since_press,
            has_overflowed: false,
        }
    }

    fn level(&self) -> u64 {
        1 + self.lines / 10
    }

    /// Moves the piece to the first of `places` where it fits, if there is one.
    fn try_places(&mut self, places: &[Piece]) -> bool {
        places.iter().find(|&&place| self.pile.admits(place)).map(|&place| self.piece = place).is_some()
    }

    fn land(&mut self) {
        let sticks_out = self.piece.blocks().into_iter().any(|block| detect::edges(block, WELL).top);
        let cleared = self.pile.land(self.piece);
        self.score += POINTS_FOR_LINES[cleared] * self.level();
        self.lines += cleared as u64;
        self.piece = std::mem::replace(&mut self.next, any_piece(&mut self.rng));
        self.has_overflowed = sticks_out || !self.pile.admits(self.piece);
    }
}

impl App for Tetris {
    fn settings(&self) -> Settings {
        Settings::new("Tetris").keys("Left and Right move, and Up turns.\nDown hurries, and Space drops.")
    }

    fn tick(&mut self, input: &Input, _dt: f32) -> Result {
        if self.has_overflowed {
            return Ok(());
        }
        let is_pressed =
            [Key::Left, Key::Right, Key::Up, Key::Space].into_iter().any(|key| input.is_pressed(key));
        self.ticks_since_press = if is_pressed { 0 } else { self.ticks_since_press + 1 };
        let repeats = self.ticks_since_press > 10 && self.ticks_since_press.is_multiple_of(3);
        if input.is_pressed(Key::Left) || input.is_pressed(Key::Right) || repeats {
            self.try_places(&[self.piece.moved(Vec2::X * input.direction().x)]);
        }
        if input.is_pressed(Key::Up) {
            // A piece that cannot turn where it is steps aside.
            self.try_places(
                &[0.0, -1.0, 1.0, -2.0, 2.0].map(|kick| self.piece.turned().moved(Vec2::X * kick)),
            );
        }
        if input.is_pressed(Key::Space) {
            self.piece = self.pile.dropped(self.piece);
        }
        self.ticks_since_fall += 1;
        let wait = if input.is_held(Key::Down) { 2 } else { 4 + 80 / (1 + self.level()) };
        if input.is_pressed(Key::Space) || self.ticks_since_fall >= wait {
            self.ticks_since_fall = 0;
            if !self.try_places(&[self.piece.moved(Vec2::Y)]) {
                self.land();
            }
        }
        Ok(())
    }

    fn autoplay(&mut self) -> Input {
        if self.ticks_since_press < 6 {
            return Input::new();
        }
        Input::new().press(autoplay::next_key(&self.pile, self.piece), true)
    }

    fn draw(&self, canvas: &mut Canvas, _alpha: f32) {
        canvas.rounded_rect(on_screen(WELL).grown(6.0), 8.0, Color::SLATE);
        canvas.gradient(on_screen(WELL), Color::BACKGROUND, Color::rgb(0x18_1f_3a));
        for x in (1..WELL.max.x as u8).map(f32::from) {
            let line = on_screen(Aabb::new([x, 0.0], [x, WELL.max.y]));
            canvas.line(line.min, line.max, Color::SLATE.opacity(0.5));
        }
        for block in self.pile.dropped(self.piece).blocks() {
            canvas.rounded_rect(on_screen(block).grown(-1.0), 3.0, COLORS[self.piece.kind].opacity(0.22));
        }
        let preview = self.next.moved(Vec2::new(10.0, 3.0));
        let loose = [self.piece, preview].map(|piece| piece.blocks().map(|block| (block, piece.kind)));
        for &(block, kind) in self.pile.0.iter().chain(loose.as_flattened()) {
            let (bounds, color) = (on_screen(block), COLORS[kind]);
            canvas.rounded_rect(bounds.grown(-1.0), 3.0, color.mix(Color::BLACK, 0.2));
            canvas.gradient(bounds.grown(-4.0), color.mix(Color::WHITE, 0.3), color);
        }
        canvas.text("NEXT", [530.0, 60.0], Align::Center, 20.0, Color::GRAY);
        for (y, name, value) in
            [(60.0, "SCORE", self.score), (150.0, "LINES", self.lines), (240.0, "LEVEL", self.level())]
        {
            canvas.text(name, [105.0, y], Align::Center, 20.0, Color::GRAY);
            canvas.text(&value.to_string(), [105.0, y + 30.0], Align::Center, 32.0, Color::WHITE);
        }
        if self.has_overflowed {
            canvas.banner("GAME OVER", "R plays again");
        }
    }

    /// The rectangles whose boundaries it tests.
    fn draw_debug(&self, canvas: &mut Canvas) {
        for fixed in self.pile.0.iter().map(|&(block, _)| block).chain([WELL]) {
            canvas.outline(on_screen(fixed), Color::WHITE);
        }
        for block in self.piece.blocks() {
            canvas.outline(on_screen(block), Color::GREEN);
        }
    }

    fn is_over(&self) -> bool {
        self.has_overflowed
    }

    fn report(&self) -> Vec<(&'static str, u64)> {
        vec![("lines", self.lines), ("score", self.score)]
    }
}

fn on_screen(area: Aabb) -> Aabb {
    Aabb::from_corner(WELL_CORNER + area.min * BLOCK, area.size() * BLOCK)
}

fn main() -> std::process::ExitCode {
    breakout_minifb::run_seeded(|seed| Ok(Tetris::new(seed)))
}
