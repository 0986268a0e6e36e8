//! How the platformer looks.

use breakout_core::{Aabb, Form, Result, TileMap, Vec2, angle};
use breakout_minifb::{Align, Canvas, Color};

use crate::game::{BELT, CELL, COIN, FLAG, Game, LADDER, LEDGE, LEVEL_SIZE, ROOF};
use crate::grapple::RING;
use crate::sword::BLADE;

const EARTH: [Color; 2] = [Color::rgb(0x6b_48_33), Color::rgb(0x64_42_2e)];
const WOOD: Color = Color::rgb(0xd9_a0_5b);
const DARK_WOOD: Color = Color::rgb(0x8a_5a_2b);

pub fn draw(game: &Game, canvas: &mut Canvas, alpha: f32) -> Result<()> {
    let bounds = |id| {
        game.world.body(id).map(|body| Aabb::from_center(body.interpolated(alpha), body.bounds().size()))
    };
    let (hero, width) = (bounds(game.hero.character.body())?, canvas.size().x);
    let scroll = (hero.center().x - width / 2.0).clamp(0.0, LEVEL_SIZE.x - width).round();
    draw_sky(canvas, scroll);
    canvas.text(&format!("COINS {}", game.coins), [16.0, 26.0], Align::Left, 24.0, Color::WHITE);
    canvas.set_origin([scroll, 0.0]);

    for x in [LADDER.min.x + 6.0, LADDER.max.x - 6.0] {
        canvas.capsule([x, LADDER.min.y], [x, LADDER.max.y], 2.0, DARK_WOOD);
    }
    for y in (1..11u8).map(|rung| LADDER.min.y + 12.0 * f32::from(rung)) {
        canvas.capsule([LADDER.min.x + 6.0, y], [LADDER.max.x - 6.0, y], 1.5, WOOD);
    }
    let map = game.world.map(game.map)?;
    // From the bottom up, so that grass hangs over the earth below it.
    for cell in (0..map.size()[1]).rev().flat_map(|row| (0..map.size()[0]).map(move |column| [column, row])) {
        draw_tile(canvas, map, cell, game.world.steps())?;
    }
    let ferry = bounds(game.ferry)?;
    canvas.rounded_rect(ferry, 5.0, Color::SLATE);
    canvas.rounded_rect(ferry.grown(-3.0), 3.0, Color::CYAN);
    let arm_of = |id, length: f32| {
        game.world
            .body(id)
            .map(|body| (body.interpolated(alpha), angle::direction(body.interpolated_angle(alpha)) * length))
    };
    for (plank, half) in
        game.bridge.iter().map(|&plank| (plank, 6.0)).chain([(game.seesaw, 1.5 * CELL - 5.0)])
    {
        let (middle, arm) = arm_of(plank, half)?;
        canvas.capsule(middle - arm, middle + arm, 5.0, DARK_WOOD);
        canvas.capsule(middle - arm, middle + arm, 3.0, WOOD);
    }
    canvas.circle(game.world.body(game.seesaw)?.position(), 3.0, Color::SLATE);
    let (middle, arm) = arm_of(game.wooden_crate, 0.5 * CELL)?;
    let corners =
        |share: f32| [arm, arm.perp(), -arm, -arm.perp()].map(|arm| middle + (arm + arm.perp()) * share);
    canvas.polygon(corners(1.0), DARK_WOOD);
    canvas.polygon(corners(0.75), WOOD);
    (0..2)
        .for_each(|corner| canvas.capsule(corners(0.75)[corner], corners(0.75)[corner + 2], 2.0, DARK_WOOD));
    if game.grapple.rope.is_some() {
        canvas.capsule(RING, hero.center(), 1.5, DARK_WOOD);
    }
    canvas.circle(RING, 9.0, Color::SLATE);
    canvas.circle(RING, 5.0, Color::YELLOW);

    for beetle in &game.beetles {
        let shell = bounds(beetle.character.body())?;
        canvas.rounded_rect(shell, 8.0, Color::rgb(0x5a_3c_96));
        let eye = shell.center() + Vec2::new(8.0 * beetle.velocity.x.signum(), -1.0);
        canvas.circle(eye, 4.0, Color::WHITE);
        canvas.circle(eye + Vec2::X * beetle.velocity.x.signum(), 2.0, Color::BLACK);
    }

    if let Some(sword) = game.sword.body {
        let turn = game.world.body(sword)?.interpolated_angle(alpha);
        let [hilt, tip] = BLADE.map(|end| hero.center() + angle::rotate(end, turn));
        canvas.capsule(hilt, tip, 2.5, Color::WHITE);
    }
    canvas.rounded_rect(hero, 6.0, if game.hero.is_dashing() { Color::ORANGE } else { Color::RED });
    let gaze = Vec2::X * 2.0 * game.hero.facing;
    for side in [-4.5, 4.5] {
        let eye = Vec2::new(hero.center().x + side, hero.min.y + 8.0) + gaze;
        canvas.circle(eye, 3.8, Color::WHITE);
        canvas.circle(eye + gaze * 0.6, 1.8, Color::BLACK);
    }
    Ok(())
}

/// What is farther away scrolls more slowly.
fn draw_sky(canvas: &mut Canvas, scroll: f32) {
    canvas.gradient(Aabb::new(Vec2::ZERO, canvas.size()), Color::rgb(0x3a_78_d8), Color::rgb(0xc4_e8_f8));
    for (index, height) in (0u8..).zip([250.0, 190.0, 270.0, 210.0, 260.0, 180.0, 240.0, 200.0]) {
        let x = 210.0 * f32::from(index) - scroll * 0.25;
        canvas.polygon([[x - 260.0, 480.0], [x, height], [x + 260.0, 480.0]], Color::rgb(0x78_a6_d8));
        let cloud = Vec2::new(120.0 + 260.0 * f32::from(index) - scroll * 0.4, height - 120.0);
        canvas.capsule(cloud - Vec2::X * 30.0, cloud + Vec2::X * 30.0, 12.0, Color::rgb(0xe4_f0_fc));
        canvas.circle(cloud - 9.0, 17.0, Color::rgb(0xe4_f0_fc));
    }
}

fn draw_tile(canvas: &mut Canvas, map: &TileMap, cell: [u32; 2], step: u64) -> Result<()> {
    let Some(shape) = map.shape(cell)? else { return Ok(()) };
    let (tile, bounds, [column, row]) = (map.tile(cell)?, map.cell_bounds(cell)?, cell);
    let center = bounds.center();
    if map.user_data(cell)? == COIN {
        let center = center + Vec2::Y * 2.0 * angle::direction(step as f32 / 12.0 + column as f32).y;
        canvas.circle(center, 9.0, Color::ORANGE);
        canvas.circle(center, 7.0, Color::YELLOW);
        canvas.capsule(center - Vec2::Y * 3.0, center + Vec2::Y * 3.0, 1.0, Color::ORANGE);
    } else if map.user_data(cell)? == FLAG {
        let top = center - Vec2::Y * 1.5 * CELL;
        canvas.polygon([top, top + Vec2::new(34.0, 12.0), top + Vec2::Y * 24.0], Color::RED);
        canvas.capsule(top, [center.x, bounds.max.y], 2.0, Color::WHITE);
    } else if tile == BELT {
        canvas.rect(bounds, Color::SLATE);
        for cleat in [0.0, 0.5 * CELL] {
            let x = bounds.max.x - 4.0 - (cleat + (step % 960) as f32 * 70.0 / 60.0) % CELL;
            canvas.rect(Aabb::from_corner([x, bounds.min.y], [4.0, 5.0]), Color::YELLOW);
        }
    } else if tile == LEDGE {
        canvas.rounded_rect(Aabb::from_corner(bounds.min, [CELL, 11.0]), 2.0, DARK_WOOD);
        canvas.rect(Aabb::from_corner(bounds.min + 1.0, [CELL - 2.0, 6.0]), WOOD);
    } else {
        canvas.shape(&shape, center, EARTH[(column + row) as usize % 2]);
        if row == 0 || tile == ROOF {
            return Ok(());
        }
        let mut grass = |from: Vec2, to: Vec2| {
            canvas.capsule(from + Vec2::Y * 3.0, to + Vec2::Y * 3.0, 4.0, Color::GREEN)
        };
        if let Form::Polygon { corners, .. } = shape.form() {
            // Of a slope's sides, only the top runs toward +x.
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            sides
                .filter(|(from, to)| from.x < to.x)
                .for_each(|(&from, &to)| grass(center + from, center + to));
        } else if map.tile([column, row - 1]).is_ok_and(|above| above.is_sensor())
            || map.shape([column, row - 1])?.is_none()
        {
            grass(bounds.min, bounds.min + Vec2::X * CELL);
        }
    }
    Ok(())
}
