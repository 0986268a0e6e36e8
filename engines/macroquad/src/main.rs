//! Breakout in macroquad, on the bare core. The mouse moves, a click or Space serves, and Esc quits.

use std::time::Duration;

use breakout_core::{Body, BodyId, Clock, Event, Result, Shape, Vec2, World};
// Macroquad has another version of glam. The `Vec2` above hides its one.
use macroquad::prelude::*;

const VIEW: Vec2 = Vec2::new(640.0, 480.0);
const PADDLE: Vec2 = Vec2::new(90.0, 12.0);
const PADDLE_Y: f32 = 450.0;
const BRICK: Vec2 = Vec2::new(56.0, 20.0);
const BALL_RADIUS: f32 = 6.0;
const BALL_SPEED: f32 = 380.0;
const ROW_COLORS: [Color; 5] = [RED, ORANGE, YELLOW, GREEN, SKYBLUE];

struct Game {
    world: World,
    paddle: BodyId,
    ball: Option<BodyId>,
    bricks: Vec<(BodyId, Color)>,
}

impl Game {
    fn new() -> Result<Self> {
        let mut world = World::new();
        let corners = [[0.0, VIEW.y], [0.0, 0.0], [VIEW.x, 0.0], [VIEW.x, VIEW.y]];
        for wall in corners.windows(2) {
            world.add(Body::fixed(Shape::segment(wall[0], wall[1])))?;
        }
        let mut bricks = Vec::new();
        for (row, color) in ROW_COLORS.into_iter().enumerate() {
            for column in 0..10 {
                let center = Vec2::new(68.0, 70.0) + Vec2::new(column as f32, row as f32) * BRICK;
                bricks.push((world.add(Body::fixed(Shape::rect(BRICK)).at(center).hits(1))?, color));
            }
        }
        // Up is -y here.
        let paddle = Body::kinematic(Shape::rect(PADDLE)).at([0.5 * VIEW.x, PADDLE_Y]).one_way([0.0, -1.0]);
        Ok(Self { paddle: world.add(paddle)?, world, ball: None, bricks })
    }

    fn serve(&mut self) -> Result<()> {
        let at = self.world.body(self.paddle)?.position() - Vec2::new(0.0, 20.0);
        let ball = Body::dynamic(Shape::circle(BALL_RADIUS)).restitution(1.0);
        self.ball = Some(self.world.add(ball.at(at).velocity(Vec2::new(0.28, -0.96) * BALL_SPEED))?);
        Ok(())
    }

    fn step(&mut self, dt: f32, paddle_x: f32) -> Result<()> {
        let paddle_x = paddle_x.clamp(0.5 * PADDLE.x, VIEW.x - 0.5 * PADDLE.x);
        self.world.move_to(self.paddle, [paddle_x, PADDLE_Y])?;
        self.world.step(dt)?;
        for event in self.world.events() {
            match event {
                Event::Broken(broken) => self.bricks.retain(|brick| brick.0 != broken.body.id),
                Event::Hit(hit) if hit.b.id == self.paddle => {
                    let aim = Vec2::new(((hit.point.x - paddle_x) / PADDLE.x).clamp(-0.5, 0.5), -0.4);
                    self.world.set_velocity(hit.a.id, aim.normalize() * BALL_SPEED)?;
                }
                _ => {}
            }
        }
        if let Some(ball) = self.ball
            && self.world.body(ball)?.position().y > VIEW.y
        {
            self.world.remove(ball)?;
            self.ball = None;
        }
        Ok(())
    }

    /// `alpha` is the share of a step that has passed since the last one.
    fn draw(&self, alpha: f32) -> Result<()> {
        let center_of = |id| self.world.body(id).map(|body| body.interpolated(alpha));
        let draw_box = |center: Vec2, size: Vec2, color| {
            draw_rectangle(center.x - 0.5 * size.x, center.y - 0.5 * size.y, size.x, size.y, color);
        };
        for &(brick, color) in &self.bricks {
            draw_box(center_of(brick)?, BRICK - 2.0, color);
        }
        draw_box(center_of(self.paddle)?, PADDLE, WHITE);
        if let Some(ball) = self.ball {
            let center = center_of(ball)?;
            draw_circle(center.x, center.y, BALL_RADIUS, WHITE);
        }
        let hint = if self.ball.is_none() { "   Click to serve" } else { "" };
        draw_text(format!("Bricks left: {}{hint}", self.bricks.len()), 12.0, 28.0, 28.0, WHITE);
        Ok(())
    }
}

fn window() -> Conf {
    Conf {
        window_title: "Breakout in macroquad".into(),
        window_width: VIEW.x as i32,
        window_height: VIEW.y as i32,
        window_resizable: false,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() -> Result<()> {
    let (mut game, mut clock) = (Game::new()?, Clock::new(120)?);
    while !is_key_pressed(KeyCode::Escape) {
        if game.bricks.is_empty() {
            game = Game::new()?;
        }
        if game.ball.is_none()
            && (is_mouse_button_pressed(MouseButton::Left) || is_key_pressed(KeyCode::Space))
        {
            game.serve()?;
        }
        // A system clock that is set back gives a negative time.
        let elapsed = Duration::try_from_secs_f32(get_frame_time()).unwrap_or_default();
        for _ in 0..clock.advance(elapsed) {
            game.step(clock.dt(), mouse_position().0)?;
        }
        game.draw(clock.alpha())?;
        next_frame().await;
    }
    Ok(())
}
