//! The walls, and all that is written on and around them.

use breakout_core::game::{Bonus, Modern, Outcome};
use breakout_core::{Aabb, Vec2};

use super::pieces::{self, grouped};
use crate::canvas::{Align, Canvas};
use crate::color::Color;

const WALL: Color = Color::rgb(0x16_1b_33);
const FOOTER_Y: f32 = 470.0;
/// How many characters of a title, and of an author, have room.
const NAME_LENGTH: usize = 36;

pub(super) fn draw_walls(canvas: &mut Canvas) {
    let (field, size) = (Modern::FIELD, Modern::SIZE);
    for (margin, color) in [(0.0, Color::rgb(0x3a_45_78)), (2.0, WALL)] {
        let inner = field.grown(margin);
        canvas.rect(Aabb::new(Vec2::ZERO, [inner.min.x, size.y]), color);
        canvas.rect(Aabb::new([inner.max.x, 0.0], size), color);
        canvas.rect(Aabb::new(Vec2::ZERO, [size.x, inner.min.y]), color);
    }
}

pub(super) fn draw(canvas: &mut Canvas, game: &Modern) {
    let (left, right, middle) = (Modern::FIELD.min.x + 4.0, Modern::FIELD.max.x - 4.0, Modern::SIZE.x / 2.0);
    canvas.text("SCORE", [left, 9.0], Align::Left, 16.0, Color::GRAY);
    canvas.text(&grouped(game.score()), [left + 42.0, 9.0], Align::Left, 16.0, Color::WHITE);
    let level = format!("LEVEL {} / {}", game.level_number(), game.level_set().levels().len());
    canvas.text(&level, [middle, 9.0], Align::Center, 16.0, Color::WHITE);
    canvas.text("LIVES", [right - 13.0 * game.lives() as f32 - 4.0, 9.0], Align::Right, 16.0, Color::GRAY);
    for life in 0..game.lives() {
        canvas.circle([right - 5.0 - 13.0 * life as f32, 9.0], 4.5, Color::RED);
    }

    let (title, author) = (shortened(game.level().title()), shortened(game.level().author()));
    canvas.text(&title, [left, FOOTER_Y], Align::Left, 16.0, Color::WHITE.opacity(0.85));
    if !author.is_empty() {
        canvas.text(&format!("by {author}"), [right, FOOTER_Y], Align::Right, 16.0, Color::GRAY);
    }
    draw_bonuses_in_force(canvas, game);

    if game.outcome() == Outcome::Playing && game.bricks_left() == 0 {
        canvas.text("LEVEL CLEARED", [middle, 300.0], Align::Center, 32.0, Color::WHITE);
    } else if game.is_waiting() && !game.is_paused() && canvas.names_keys {
        canvas.text(
            "Space launches the ball. N skips the level",
            [middle, 402.0],
            Align::Center,
            20.0,
            Color::GRAY,
        );
    }
}

/// Down the right wall, each with the time that it has left.
fn draw_bonuses_in_force(canvas: &mut Canvas, game: &Modern) {
    for (row, (bonus, seconds)) in game.bonuses().enumerate() {
        let center = Vec2::new(621.0, 36.0 + 32.0 * row as f32);
        draw_bonus(canvas, bonus, center);
        let share = (seconds / bonus.seconds().unwrap_or(1) as f32).min(1.0);
        let bar = |share: f32| Aabb::from_corner(center + Vec2::new(-16.0, 11.0), [32.0 * share, 3.0]);
        canvas.rect(bar(1.0), Color::SLATE);
        canvas.rect(bar(share), look(bonus).2);
    }
}

pub(super) fn draw_bonus(canvas: &mut Canvas, bonus: Bonus, center: Vec2) {
    let (label, _, color) = look(bonus);
    let bounds = Aabb::from_center(center, Modern::DROP_SIZE);
    canvas.rounded_rect(bounds, 6.0, color);
    canvas.rounded_rect(bounds.grown(-1.3), 4.7, color.mix(Color::BLACK, 0.72));
    canvas.text(&label, center, Align::Center, 16.0, color.mix(Color::WHITE, 0.65));
}

/// A label of at most four characters, a name, and a color.
pub(super) fn look(bonus: Bonus) -> (String, String, Color) {
    let (label, name, color) = match bonus {
        Bonus::Points(points) => {
            let label = if points < 1000 { points.to_string() } else { format!("{}K", points / 1000) };
            return (label, format!("+{}", pieces::grouped(points.into())), Color::YELLOW);
        }
        Bonus::ExtraLife => ("LIFE", "Extra life", Color::GREEN),
        Bonus::ExtraBall => ("BALL", "Extra ball", Color::GREEN),
        Bonus::Longer => ("<-->", "Longer paddle", Color::GREEN),
        Bonus::Shorter => ("><", "Shorter paddle", Color::RED),
        Bonus::Fast => ("FAST", "Fast balls", Color::RED),
        Bonus::Slow => ("SLOW", "Slow balls", Color::BLUE),
        Bonus::Sticky => ("GLUE", "Sticky paddle", Color::GREEN),
        Bonus::Energy => ("NRG", "Energy ball", Color::PURPLE),
        Bonus::Floor => ("NET", "Floor", Color::BLUE),
        Bonus::Explosive => ("BOOM", "Explosive ball", Color::ORANGE),
        Bonus::Weapon => ("GUN", "Hold to fire", Color::ORANGE),
        Bonus::GoldShower => ("GOLD", "Gold shower", Color::YELLOW),
        Bonus::Joker => ("JOKR", "Joker", Color::PURPLE),
        Bonus::MoreTime => ("+7s", "More time", Color::BLUE),
        Bonus::Reset => ("OFF", "Reset", Color::GRAY),
        Bonus::BonusMagnet => ("MAG+", "Bonus magnet", Color::GREEN),
        Bonus::PenaltyMagnet => ("MAG-", "Penalty magnet", Color::RED),
        Bonus::Frozen => ("ICE", "Frozen paddle", Color::RED),
        Bonus::Darkness => ("DARK", "Darkness", Color::RED),
        Bonus::Chaos => ("WILD", "Chaos", Color::RED),
        Bonus::Ghost => ("BOO", "Ghost paddle", Color::RED),
        Bonus::Weak => ("WEAK", "Weak ball", Color::RED),
        _ => ("?", "", Color::GRAY),
    };
    (label.into(), name.into(), color)
}

fn shortened(name: &str) -> String {
    match name.chars().nth(NAME_LENGTH) {
        Some(_) => name.chars().take(NAME_LENGTH - 3).chain("...".chars()).collect(),
        None => name.into(),
    }
}
