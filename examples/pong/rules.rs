//! All of Pong's physics and rules.

use breakout_core::{Body, BodyId, Event, Result, Shape, Vec2, World, angle};

pub const CENTER: Vec2 = Vec2::new(320.0, 240.0);
const PADDLE_SPEED: f32 = 380.0;
const SERVE: Vec2 = Vec2::new(260.0, 70.0);

/// Each pair is the left player's, then the right player's.
#[derive(Clone)]
pub struct Pong {
    pub world: World,
    pub ball: BodyId,
    pub paddles: [BodyId; 2],
    pub score: [u64; 2],
    pub returns: u64,
}

impl Pong {
    pub fn new() -> Result<Self> {
        let mut world = World::new();
        for (scorer, side) in [(0, 1.0), (1, -1.0)] {
            let goal = Body::fixed(Shape::rect([20.0, 480.0])).sensor(true).user_data(scorer);
            world.add(goal.at(CENTER + Vec2::X * 400.0 * side))?;
            world.add(Body::fixed(Shape::rect([820.0, 20.0])).at(CENTER + Vec2::Y * 240.0 * side))?;
        }
        let paddle = |x| Body::kinematic(Shape::rect([12.0, 72.0])).at([x, CENTER.y]);
        let paddles = [world.add(paddle(30.0))?, world.add(paddle(610.0))?];
        let ball = Body::dynamic(Shape::circle(7.0)).at(CENTER).velocity(SERVE);
        let ball = world.add(ball.restitution(1.0).max_speed(1_200.0))?;
        Ok(Self { world, ball, paddles, score: [0; 2], returns: 0 })
    }

    /// Plays one tick. Each player steers with -1 for up, 0, or 1 for down.
    pub fn step(&mut self, steering: [i8; 2], dt: f32) -> Result<()> {
        let Self { world, ball, paddles, score, returns } = self;
        for (&paddle, steer) in paddles.iter().zip(steering) {
            let to = world.body(paddle)?.position() + Vec2::Y * f32::from(steer) * PADDLE_SPEED * dt;
            world.move_to(paddle, [to.x, to.y.clamp(62.0, 418.0)])?;
        }
        world.step(dt)?;
        for event in world.events() {
            match event {
                // A return is faster, and steeper the farther it is from the paddle's middle.
                Event::Hit(hit) if paddles.contains(&hit.b.id) && hit.normal.x.abs() > 0.5 => {
                    let aim = angle::direction((hit.point.y - world.body(hit.b.id)?.position().y) / 45.0);
                    let speed = world.body(*ball)?.velocity().length() * 1.1;
                    world.set_velocity(*ball, Vec2::new(aim.x.copysign(hit.normal.x), aim.y) * speed)?;
                    *returns += 1;
                }
                Event::Entered(goal) => {
                    let scorer = goal.sensor.user_data as usize;
                    score[scorer] += 1;
                    world.edit(*ball, |ball| ball.at(CENTER).velocity([SERVE, -SERVE][scorer]))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// How the computer steers: it follows a ball that comes its way, and meets it off center.
    pub fn computer(&self, player: usize) -> Result<i8> {
        let (ball, paddle) = (self.world.body(self.ball)?, self.world.body(self.paddles[player])?.position());
        let is_coming = (paddle.x - ball.position().x) * ball.velocity().x > 0.0;
        let off_center = [-22.0, 14.0, 24.0, -12.0, 20.0][(self.returns % 5) as usize];
        let gap = if is_coming { ball.position().y + off_center } else { CENTER.y } - paddle.y;
        Ok(i8::from(gap > 6.0) - i8::from(gap < -6.0))
    }
}
