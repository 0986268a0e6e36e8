//! How a scene looks. It draws whatever bodies and joints the world has.

use breakout_core::{Aabb, Form, JointKind, JointRef, Kind, Result, Vec2, World, angle};
use breakout_minifb::{Align, Canvas, Color};

use crate::room::ROOM;
use crate::sandbox::{SCENES, SPARK_TICKS, Sandbox, tab};

const HEMP: Color = Color::rgb(0xe0_c8_96);

pub fn draw(sandbox: &Sandbox, canvas: &mut Canvas, alpha: f32) -> Result<()> {
    let world = &sandbox.world;
    canvas.gradient(ROOM, Color::BACKGROUND, Color::rgb(0x1c_24_48));
    for body in world.bodies() {
        let (color, turn) = (Color::rgb(body.user_data() as u32), body.interpolated_angle(alpha));
        let on_body = |point: Vec2| body.interpolated(alpha) + angle::rotate(point, turn);
        match (world.ground(body.id()), body.shape().form()) {
            (Ok(ground), _) => ground
                .points()
                .windows(2)
                .for_each(|ends| canvas.capsule(on_body(ends[0]), on_body(ends[1]), 2.0, color)),
            (_, Form::Circle { radius, .. }) if body.kind() == Kind::Dynamic => {
                canvas.body(body, alpha, color);
                canvas.circle(
                    on_body(Vec2::NEG_Y * 0.55 * radius),
                    0.18 * radius,
                    Color::WHITE.opacity(0.45),
                );
            }
            _ => canvas.body(body, alpha, color),
        }
    }
    world.joints().try_for_each(|joint| draw_joint(canvas, world, joint, alpha))?;
    let trail = &sandbox.hand.trail;
    for (age, (&to, &from)) in trail.iter().zip(trail.iter().skip(1)).enumerate() {
        canvas.capsule(from, to, 2.5 - 0.22 * age as f32, Color::WHITE);
    }
    for &(at, step) in &sandbox.sparks {
        let age = (world.steps() - step) as f32 / SPARK_TICKS as f32;
        canvas.ring(at, 4.0 + 22.0 * age, 3.0, Color::YELLOW.opacity(1.0 - age));
    }
    canvas.rect(Aabb::new(Vec2::ZERO, [ROOM.max.x, ROOM.min.y]), Color::SLATE);
    for (index, scene) in SCENES.iter().enumerate() {
        let (fill, ink) = if index == sandbox.scene {
            (Color::CYAN, Color::BACKGROUND)
        } else {
            (Color::BACKGROUND, Color::GRAY)
        };
        canvas.rounded_rect(tab(index).grown(-5.0), 8.0, fill);
        canvas.text(scene.name, tab(index).center(), Align::Center, 20.0, ink);
    }
    canvas.text(
        SCENES[sandbox.scene].hint,
        [ROOM.center().x, ROOM.max.y + 16.0],
        Align::Center,
        20.0,
        Color::WHITE,
    );
    Ok(())
}

fn draw_joint(canvas: &mut Canvas, world: &World, joint: JointRef, alpha: f32) -> Result<()> {
    let mut ends = joint.local_anchors();
    for (end, body) in ends.iter_mut().zip(joint.bodies()) {
        if let Some(body) = body.map(|id| world.body(id)).transpose()? {
            *end = body.interpolated(alpha) + angle::rotate(*end, body.interpolated_angle(alpha));
        }
    }
    let [from, to] = ends;
    let mut curve = |radius: f32, color: Color, offset: &dyn Fn(u8, f32) -> Vec2| {
        let point = |step: u8| from.lerp(to, f32::from(step) / 16.0) + offset(step, f32::from(step) / 16.0);
        (0..16).for_each(|step| canvas.capsule(point(step), point(step + 1), radius, color));
    };
    match joint.kind() {
        JointKind::Rope => {
            // A slack rope is drawn as a parabola of about its length.
            let length = joint.rest_length().unwrap_or(0.0);
            let sag = 0.45 * (length * length - from.distance_squared(to)).max(0.0).sqrt();
            curve(1.5, HEMP, &|_, share| Vec2::Y * 4.0 * sag * share * (1.0 - share));
        }
        JointKind::Spring => {
            let across = (to - from).normalize_or_zero().perp() * 7.0;
            let coil = |step: u8| if (2..15).contains(&step) { f32::from(step % 2) * 2.0 - 1.0 } else { 0.0 };
            curve(1.1, Color::WHITE, &|step, _| across * coil(step));
        }
        JointKind::Rod => canvas.capsule(from, to, 3.5, Color::YELLOW),
        JointKind::Slider => canvas.line(from - joint.axis() * 60.0, from + joint.axis() * 60.0, Color::GRAY),
        JointKind::Drag => {
            canvas.line(from, to, Color::WHITE);
            canvas.ring(from, 9.0, 2.0, Color::WHITE);
        }
        _ => {}
    }
    canvas.circle(to, 1.8, Color::BLACK.opacity(0.5));
    Ok(())
}
