//! How the drive looks.

use std::f32::consts::TAU;

use breakout_core::{Aabb, Result, Rng, Vec2, angle};
use breakout_minifb::{Align, Canvas, Color};

use crate::car::{AXLES, HEAD, HEAD_RADIUS, WHEEL_RADIUS};
use crate::drive::{Drive, Ending, PIXELS_PER_METER};
use crate::terrain::{CHUNK_WIDTH, SEGMENT};

const SOIL: Color = Color::rgb(0x7a_4f_30);
const HAZE: Color = Color::rgb(0xcd_e9_f7);
const INK: Color = Color::rgb(0x1d_21_30);

/// The point of the world at the top left.
pub fn camera(drive: &Drive, canvas: &Canvas, alpha: f32) -> Vec2 {
    drive.chassis().interpolated(alpha) - canvas.size() * Vec2::new(0.32, 0.66)
}

pub fn draw(drive: &Drive, canvas: &mut Canvas, alpha: f32) -> Result<()> {
    let camera = camera(drive, canvas, alpha);
    draw_sky(canvas, drive.terrain.origin as f64 * f64::from(CHUNK_WIDTH) + f64::from(camera.x));
    canvas.set_origin(camera);
    draw_ground(drive, canvas, camera);
    let can = drive.world.body(drive.can)?.position();
    draw_can(canvas, can - Vec2::Y * 26.0);
    draw_car(drive, canvas, alpha)?;
    canvas.set_origin(Vec2::ZERO);
    draw_dashboard(drive, canvas, (can.x - drive.chassis().position().x) / PIXELS_PER_METER);
    Ok(())
}

/// The farther a range of mountains is, the slower it passes.
fn draw_sky(canvas: &mut Canvas, traveled: f64) {
    let size = canvas.size();
    canvas.gradient(Aabb::new(Vec2::ZERO, size), Color::rgb(0x3d_8b_e0), HAZE);
    canvas.circle([640.0, 100.0], 34.0, Color::rgb(0xff_f4_c4));
    for (pace, top, color) in [(0.06, 170.0, 0x93_bd_e2), (0.18, 250.0, 0x6f_ab_b4)] {
        let scroll = traveled * pace / 240.0;
        for peak in (-2..6).map(|index| scroll.floor() + f64::from(index)) {
            let mut rng = Rng::new((peak + pace * 1000.0) as i64 as u64);
            let (x, radius) = ((peak - scroll) as f32 * 240.0, rng.between(200.0, 300.0));
            canvas.circle([x, top + rng.between(0.0, 70.0) + radius], radius, Color::rgb(color));
        }
    }
}

fn draw_ground(drive: &Drive, canvas: &mut Canvas, camera: Vec2) {
    let (terrain, far) = (&drive.terrain, camera + canvas.size());
    let places = terrain.place_at(camera.x) - 3..terrain.place_at(far.x) + 3;
    for place in places.clone() {
        let [from, to] = [place, place + 1].map(|place| terrain.point(place));
        let low = from.y.max(to.y);
        canvas.polygon([from, to, Vec2::new(to.x, low + 2.0), Vec2::new(from.x, low + 2.0)], SOIL);
        canvas.rect(Aabb::new([from.x - 1.0, low + 1.0], [to.x + 1.0, far.y.max(low) + 1.0]), SOIL);
        canvas.capsule(from + Vec2::Y * 6.0, [from.x, low + 6.0], 1.5, SOIL);
    }
    for place in places {
        let ([from, to], mut rng) =
            ([place, place + 1].map(|place| terrain.point(place)), Rng::new(place as u64));
        let pebble = from.max(to) + Vec2::new(-rng.between(0.0, SEGMENT), rng.between(30.0, 260.0));
        canvas.circle(pebble, rng.between(2.0, 6.0), SOIL.mix(Color::BLACK, 0.18));
        if place > 0 && place % 200 == 0 {
            canvas.capsule(from, from - Vec2::Y * 50.0, 2.5, SOIL);
            canvas.rounded_rect(Aabb::from_center(from - Vec2::Y * 58.0, [64.0, 24.0]), 4.0, Color::WHITE);
            let meters = format!("{}", place / (PIXELS_PER_METER / SEGMENT) as i64);
            canvas.text(&meters, from - Vec2::Y * 58.0, Align::Center, 20.0, INK);
        }
        let inward = (to - from).normalize().perp() * 6.0;
        canvas.capsule(from + inward, to + inward, 6.5, Color::rgb(0x58_bd_4a));
    }
}

fn draw_can(canvas: &mut Canvas, at: Vec2) {
    canvas.capsule(at + Vec2::new(5.0, -14.0), at + Vec2::new(9.0, -19.0), 3.0, Color::YELLOW);
    canvas.rounded_rect(Aabb::from_center(at, [26.0, 32.0]), 5.0, Color::RED);
    canvas.text("F", at, Align::Center, 24.0, Color::WHITE);
}

fn draw_car(drive: &Drive, canvas: &mut Canvas, alpha: f32) -> Result<()> {
    let chassis = drive.chassis();
    let on_car =
        |point: Vec2| chassis.interpolated(alpha) + angle::rotate(point, chassis.interpolated_angle(alpha));
    let bar = |canvas: &mut Canvas, from: [f32; 2], to: [f32; 2], radius: f32, color: Color| {
        canvas.capsule(on_car(from.into()), on_car(to.into()), radius, color)
    };
    bar(canvas, [-8.0, -18.0], [-9.0, -8.0], 7.0, Color::BLUE);
    bar(canvas, [-5.0, -19.0], [12.0, -17.0], 2.5, Color::BLUE);
    bar(canvas, [24.0, -13.0], [16.0, -29.0], 1.5, HAZE);
    canvas.circle(on_car(HEAD), HEAD_RADIUS, Color::WHITE);
    bar(canvas, [-4.0, -32.0], [1.0, -32.0], 3.2, INK);
    canvas.body(chassis, alpha, Color::ORANGE);
    bar(canvas, [-48.0, -6.0], [26.0, -6.0], 1.6, Color::WHITE);
    bar(canvas, [49.0, -1.0], [51.0, -1.0], 2.6, Color::YELLOW);
    for (wheel, axle) in drive.car.wheels.into_iter().zip(AXLES) {
        let wheel = drive.world.body(wheel)?;
        let hub = wheel.interpolated(alpha);
        canvas.capsule(on_car(axle * Vec2::new(0.5, 0.3)), hub, 2.5, INK);
        canvas.circle(hub, WHEEL_RADIUS, INK);
        canvas.circle(hub, 0.6 * WHEEL_RADIUS, Color::GRAY);
        for spoke in 0..3 {
            let way = angle::direction(wheel.interpolated_angle(alpha) + TAU * spoke as f32 / 3.0);
            canvas.capsule(hub, hub + way * 0.6 * WHEEL_RADIUS, 1.6, INK);
        }
    }
    Ok(())
}

fn draw_dashboard(drive: &Drive, canvas: &mut Canvas, meters_to_can: f32) {
    let gauge = Aabb::from_corner([70.0, 18.0], [160.0, 16.0]);
    canvas.text("FUEL", [16.0, 26.0], Align::Left, 20.0, Color::WHITE);
    canvas.rounded_rect(gauge.grown(2.0), 6.0, INK);
    let filled = Aabb::from_corner(gauge.min, gauge.size() * Vec2::new(drive.fuel, 1.0));
    canvas.rounded_rect(filled, 4.0, if drive.fuel < 0.25 { Color::RED } else { Color::YELLOW });
    canvas.text(&format!("next in {meters_to_can:.0} m"), [244.0, 26.0], Align::Left, 16.0, Color::WHITE);
    canvas.text(&format!("{} m", drive.meters()), [784.0, 28.0], Align::Right, 32.0, Color::WHITE);
    if drive.flipped_at.is_some_and(|step| drive.world.steps() < step + 90) {
        canvas.text("FLIP! MORE FUEL", [400.0, 90.0], Align::Center, 32.0, Color::YELLOW);
    }
    if let Some(ending) = drive.ending {
        let heading = if ending == Ending::Crashed { "CRASHED" } else { "OUT OF FUEL" };
        canvas.banner(&format!("{heading} AT {} m", drive.meters()), "R plays again");
    }
}
