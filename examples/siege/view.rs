//! How the siege looks.

use breakout_core::{Aabb, BodyRef, Result, Rng, Vec2, angle};
use breakout_minifb::{Align, Canvas, Color};

use crate::block::{Figure, Material};
use crate::field::{GRAVITY, Piece, SHARD_TICKS, SHOT_RADIUS};
use crate::game::{Outcome, Siege};
use crate::levels::{GROUND, LEVELS};
use crate::sling::SLING;

const IRON: Color = Color::rgb(0x3a_3f_52);
const TIMBER: Color = Color::rgb(0x6b_40_22);
const LEATHER: Color = Color::rgb(0x3b_22_14);

pub fn draw(siege: &Siege, canvas: &mut Canvas, alpha: f32) -> Result<()> {
    let (field, world) = (&siege.field, &siege.field.world);
    draw_landscape(canvas);
    draw_sling(siege, canvas);
    for piece in &field.pieces {
        draw_piece(canvas, piece, world.body(piece.id)?, alpha);
    }
    for shard in &field.shards {
        let life = 1.0 - (world.steps() - shard.made_at) as f32 / SHARD_TICKS as f32;
        canvas.body(world.body(shard.id)?, alpha, color_of(shard.material).opacity(3.0 * life));
    }
    for &shot in &field.shots {
        let shot = world.body(shot)?;
        draw_shot(canvas, shot.interpolated(alpha), shot.interpolated_angle(alpha));
    }
    let title = format!("{}/{}  {}", siege.level + 1, LEVELS.len(), LEVELS[siege.level].name);
    canvas.text(&title, [18.0, 28.0], Align::Left, 24.0, Color::WHITE);
    canvas.text(&format!("SCORE {}", siege.score()), [942.0, 28.0], Align::Right, 24.0, Color::WHITE);
    match siege.outcome() {
        _ if siege.is_complete() => canvas.banner("THE KEEP HAS FALLEN", "R plays again"),
        Some(Outcome::Won) => canvas.banner("CLEARED", "Space or a click goes on"),
        Some(Outcome::Lost) => canvas.banner("OUT OF SHOTS", "Space or a click tries again"),
        None => {}
    }
    Ok(())
}

fn color_of(material: Material) -> Color {
    Color::rgb(match material {
        Material::Wood => 0xd9_9a_4e,
        Material::Stone => 0x9b_a0_ad,
        Material::Ice => 0xb5_ec_fa,
        Material::Guard => 0xe8_4a_5a,
    })
}

fn draw_landscape(canvas: &mut Canvas) {
    let (size, haze) = (canvas.size(), Color::rgb(0xf6_b8_8a));
    canvas.gradient(Aabb::new([0.0, 0.0], [size.x, GROUND]), Color::rgb(0x27_3a_7a), haze);
    canvas.circle([330.0, 350.0], 46.0, Color::rgb(0xff_e6_b0));
    for [x, y, width] in
        [[150.0, 120.0, 90.0], [190.0, 136.0, 110.0], [520.0, 84.0, 120.0], [800.0, 150.0, 80.0]]
    {
        canvas.capsule([x, y], [x + width, y], 7.0, haze.opacity(0.22));
    }
    for (color, hills) in [
        (0xa5_80_92, [[60.0, 130.0, 300.0], [440.0, 140.0, 330.0], [860.0, 170.0, 380.0]]),
        (0x6e_62_88, [[-60.0, 80.0, 300.0], [270.0, 64.0, 420.0], [700.0, 86.0, 560.0]]),
    ] {
        for [x, height, radius] in hills {
            canvas.circle([x, GROUND - height + radius], radius, Color::rgb(color));
        }
    }
    canvas.gradient(Aabb::new([0.0, GROUND], size), Color::rgb(0x55_39_2c), Color::rgb(0x33_22_1e));
    canvas.rect(Aabb::new([0.0, GROUND], [size.x, GROUND + 9.0]), Color::rgb(0x5d_a0_4c));
}

fn draw_sling(siege: &Siege, canvas: &mut Canvas) {
    let (sling, crotch) = (&siege.sling, SLING + Vec2::Y * 36.0);
    let tips = [-15.0, 15.0].map(|x| SLING + Vec2::new(x, -4.0));
    canvas.capsule(crotch, [SLING.x, GROUND - 2.0], 6.0, TIMBER);
    tips.into_iter().for_each(|tip| canvas.capsule(crotch, tip, 4.5, TIMBER));

    let ticks = siege.ticks_since_shot().unwrap_or(0) as f32;
    let quiver = angle::direction(0.9 * ticks).y * (1.0 - ticks / 25.0).max(0.0);
    let pouch = SLING + sling.pull * if siege.is_loaded() { -1.0 } else { 0.4 * quiver };
    tips.into_iter().for_each(|tip| canvas.capsule(tip, pouch, 2.0, LEATHER));
    if siege.is_loaded() {
        draw_shot(canvas, pouch, 0.0);
        for dot in (1..=12).filter(|_| sling.can_shoot()) {
            let time = 0.045 * dot as f32;
            let at = SLING + (sling.velocity() + Vec2::Y * 0.5 * GRAVITY * time) * time;
            canvas.circle(at, 2.8, Color::WHITE.opacity(1.0 - 0.065 * dot as f32));
        }
    }
    for spare in 0..siege.shots_left - u32::from(siege.is_loaded()) {
        draw_shot(canvas, Vec2::new(26.0 + 28.0 * spare as f32, GROUND + 30.0), 0.0);
    }
}

fn draw_shot(canvas: &mut Canvas, at: Vec2, turn: f32) {
    canvas.circle(at, SHOT_RADIUS, Color::rgb(0x14_16_20));
    canvas.circle(at, SHOT_RADIUS - 1.5, IRON);
    canvas.circle(at + angle::direction(turn) * 6.0, 2.0, Color::rgb(0x14_16_20));
    canvas.circle(at - 4.0, 3.0, Color::WHITE.opacity(0.4));
}

fn draw_piece(canvas: &mut Canvas, piece: &Piece, body: BodyRef, alpha: f32) {
    let (material, half) = (piece.block.material, piece.block.figure.size() / 2.0);
    let (color, dark) = (color_of(material), Color::BLACK.opacity(0.55));
    let on_body =
        |point: Vec2| body.interpolated(alpha) + angle::rotate(point, body.interpolated_angle(alpha));
    canvas.body(body, alpha, color);
    if material == Material::Guard {
        let helmet =
            (0..=8).map(|step| on_body(angle::direction(-0.2 - 0.343 * step as f32) * (half.x + 1.0)));
        canvas.polygon(helmet, Color::rgb(0xd5_da_e6));
        canvas.capsule(on_body(Vec2::new(-13.0, -3.0)), on_body(Vec2::new(13.0, -3.0)), 1.3, IRON);
        for x in [-6.5, 2.0] {
            canvas.circle(on_body(Vec2::new(x, 2.5)), 3.2, Color::WHITE);
            canvas.circle(on_body(Vec2::new(x - 1.0, 2.5)), 1.5, Color::BLACK);
        }
        return;
    }
    let (middle, half) = match piece.block.figure {
        Figure::Slab(_) => (Vec2::ZERO, half - 2.0),
        Figure::Wedge(_) => (Vec2::Y * 0.45 * half.y, 0.4 * half),
        Figure::Ball(_) => (Vec2::ZERO, 0.65 * half),
    };
    // A point of its face, from -1 to 1 along its length and across it.
    let on_face = |along: f32, across: f32| {
        on_body(
            middle
                + half * if half.x >= half.y { Vec2::new(along, across) } else { Vec2::new(across, along) },
        )
    };
    let grain = if material == Material::Ice { Color::WHITE } else { color.mix(Color::BLACK, 0.18) };
    canvas.line(on_face(-0.8, -0.4), on_face(0.3, -0.4), grain);
    canvas.line(on_face(-0.1, 0.4), on_face(0.8, 0.4), grain);
    let mut rng = Rng::new(piece.block.figure.area() as u64);
    for _ in 0..(4.0 * piece.damage) as u32 {
        let along = rng.between(-0.7, 0.7);
        let crack = [-1.0, -0.3, 0.3, 1.0]
            .map(|across| on_face(along + rng.between(-4.0, 4.0) / half.max_element(), across));
        crack.windows(2).for_each(|ends| canvas.line(ends[0], ends[1], dark));
    }
}
