//! How the table looks.

use breakout_core::{Aabb, Kind, Vec2};
use breakout_minifb::{Align, Canvas, Color};

use crate::table::{CLOTH, HEAD_SPOT, POCKETS, RADIUS, Table};

const IVORY: Color = Color::rgb(0xf6_f1_e2);
const SUITS: [Color; 8] = [
    Color::rgb(0x15_15_1c),
    Color::YELLOW,
    Color::BLUE,
    Color::RED,
    Color::PURPLE,
    Color::ORANGE,
    Color::GREEN,
    Color::rgb(0x9c_3a_2c),
];

pub fn draw_table(table: &Table, canvas: &mut Canvas, alpha: f32) {
    canvas.rounded_rect(CLOTH.grown(42.0), 26.0, Color::rgb(0x4a_2a_18));
    canvas.rounded_rect(CLOTH.grown(38.0), 22.0, Color::rgb(0x6e_40_22));
    canvas.gradient(CLOTH.grown(16.0), Color::rgb(0x1a_80_58), Color::rgb(0x13_6a_4a));
    canvas.line([HEAD_SPOT.x, CLOTH.min.y], [HEAD_SPOT.x, CLOTH.max.y], IVORY.opacity(0.2));
    for x in [1.0, 2.0, 3.0, 5.0, 6.0, 7.0].map(|eighth| CLOTH.min.x + CLOTH.size().x * eighth / 8.0) {
        [CLOTH.min.y - 27.0, CLOTH.max.y + 27.0].into_iter().for_each(|y| canvas.circle([x, y], 2.5, IVORY));
    }
    POCKETS.into_iter().for_each(|pocket| canvas.circle(pocket, 20.0, Color::rgb(0x07_08_0c)));
    for cushion in table.world.bodies().filter(|body| body.kind() == Kind::Fixed && !body.is_sensor()) {
        canvas.shape(&cushion.shape(), cushion.position(), Color::rgb(0x0d_52_38));
    }
    for ball in table.balls() {
        canvas.circle(ball.interpolated(alpha) + 2.5, RADIUS, Color::BLACK.opacity(0.3));
    }
    table.balls().for_each(|ball| draw_ball(canvas, ball.user_data(), ball.interpolated(alpha)));
    for (index, &number) in table.potted.iter().enumerate() {
        draw_ball(canvas, number, Vec2::new(768.0 - 26.0 * index as f32, 40.0));
    }
    canvas.text(&format!("SHOTS {}", table.shots), [20.0, 40.0], Align::Left, 32.0, Color::WHITE);
}

fn draw_ball(canvas: &mut Canvas, number: u64, at: Vec2) {
    let suit = SUITS[number as usize % 8];
    canvas.circle(at, RADIUS, if (1..=8).contains(&number) { suit } else { IVORY });
    if number > 8 {
        let band = [[-9.0, -6.5], [9.0, -6.5], [10.6, -3.0], [11.0, 0.0], [10.6, 3.0]].map(Vec2::from);
        canvas
            .polygon(band.map(|corner| at + corner).into_iter().chain(band.map(|corner| at - corner)), suit);
    }
    if number > 0 {
        canvas.circle(at, 5.5, IVORY);
        canvas.text(&number.to_string(), at, Align::Center, 11.0, Color::BLACK);
    }
    canvas.circle(at - 5.0, 2.0, Color::WHITE.opacity(0.6));
}

/// The cue, and the aiming line: one shape cast says where the cue ball will be when it hits, and the normal
/// there says which way the other ball will go.
pub fn draw_aim(table: &Table, canvas: &mut Canvas, from: Vec2, aim: Vec2, power: f32) {
    let path = aim * CLOTH.size().length();
    if let Some(hit) = table.first_hit(from, path, &[table.cue_ball]) {
        let contact = from + path * hit.fraction;
        canvas.line(from, contact, Color::WHITE.opacity(0.7));
        canvas.ring(contact, RADIUS, 1.0, Color::WHITE);
        if hit.body.user_data == 0 {
            canvas.line(contact, contact + aim.reflect(hit.normal) * 60.0, Color::WHITE.opacity(0.4));
        } else {
            let struck = hit.point - hit.normal * 2.0 * RADIUS;
            canvas.capsule(struck, struck + aim.project_onto(hit.normal) * 80.0, 0.8, Color::YELLOW);
            canvas.line(contact, contact + aim.reject_from(hit.normal) * 80.0, Color::WHITE.opacity(0.4));
        }
    } else if let Some(pocket) = POCKETS
        .map(Vec2::from)
        .into_iter()
        .max_by_key(|&pocket| ((pocket - from).normalize_or_zero().dot(aim) * 1e4) as i32)
    {
        // A path that meets no cushion leads into a pocket.
        canvas.line(from, from + aim * from.distance(pocket), Color::RED);
    }
    let along = |distance: f32| from - aim * (RADIUS + 6.0 + 50.0 * power + distance);
    canvas.capsule(along(0.0), along(8.0), 2.2, IVORY);
    canvas.capsule(along(8.0), along(150.0), 2.6, Color::rgb(0xe0_b8_7a));
    canvas.capsule(along(150.0), along(240.0), 3.6, Color::rgb(0x30_1a_12));

    let meter = Aabb::from_corner([200.0, 34.0], [160.0, 12.0]);
    canvas.rounded_rect(meter, 6.0, Color::SLATE);
    let filled = Aabb::from_corner(meter.min, meter.size() * Vec2::new(power, 1.0));
    canvas.rounded_rect(filled, 6.0, Color::YELLOW.mix(Color::RED, power));
}
