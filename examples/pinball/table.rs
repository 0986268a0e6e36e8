//! The pinball table's physics and rules, in pixels and seconds, with y down.

use std::f32::consts::{FRAC_PI_2, PI};

use breakout_core::{
    Body, BodyId, Contact, Event, Ground, Joint, Response, Result, Shape, Vec2, World, angle,
};

/// The layer of all that never moves.
pub const WALLS: u32 = 1 << 1;
pub const BALL_RADIUS: f32 = 8.0;

pub const BUMPERS: [Vec2; 3] = [Vec2::new(170.0, 190.0), Vec2::new(290.0, 170.0), Vec2::new(240.0, 275.0)];
pub const BUMPER_RADIUS: f32 = 24.0;
pub const KICK_SPEED: f32 = 520.0;

/// Left and right. A flipper lies along +x from its pivot, and the right one is turned half round.
pub const PIVOTS: [Vec2; 2] = [Vec2::new(145.0, 640.0), Vec2::new(305.0, 640.0)];
pub const FLIPPER_LENGTH: f32 = 62.0;
pub const FLIPPER_RADIUS: f32 = 7.0;
/// How far a flipper goes below and above level, and how fast, in radians.
const FLIPPER_SWING: f32 = 0.5;
const FLIPPER_SPIN: f32 = 16.0;

pub const SPINNER: Vec2 = Vec2::new(225.0, 400.0);

const DOME_CENTER: Vec2 = Vec2::new(240.0, 240.0);
const DOME_RADIUS: f32 = 220.0;
const LANE_RADIUS: f32 = 190.0;
const GATE_ANGLE: f32 = -0.9;
/// Where a second gate turns a fast ball back from the dome, to fall among the bumpers.
const REBOUND_ANGLE: f32 = -2.2;

const PLUNGER: Vec2 = Vec2::new(445.0, 650.0);
pub const PLUNGER_TRAVEL: f32 = 45.0;
const SERVE: Vec2 = Vec2::new(445.0, 625.0);

#[derive(Clone, Copy, Default)]
pub struct Controls {
    pub flippers: [bool; 2],
    pub pulls_plunger: bool,
}

#[derive(Clone)]
pub struct Table {
    pub world: World,
    pub ball: BodyId,
    pub flippers: [BodyId; 2],
    pub plunger: BodyId,
    pub spinner: BodyId,
    pub gates: [BodyId; 2],
    pub walls: Vec<BodyId>,
    bumpers: Vec<BodyId>,
    /// The step in which each bumper last kicked.
    pub kicked_at: [Option<u64>; BUMPERS.len()],
    /// How far the plunger was drawn back when it was last held. With none, it eases back.
    pub tension: Option<f32>,
    pub kicks: u64,
    pub spins: u64,
    pub shots: u64,
    pub drains: u64,
}

/// A flipper's angle, when it points `tilt` below level.
fn flipper_angle(side: usize, tilt: f32) -> f32 {
    [tilt, PI - tilt][side]
}

fn add_walls(world: &mut World) -> Result<Vec<BodyId>> {
    let left = [[20.0, 240.0], [20.0, 550.0], [148.0, 633.0], [145.0, 640.0], [145.0, 800.0]];
    let right = [[430.0, 550.0], [302.0, 633.0], [305.0, 640.0], [305.0, 800.0]];
    let plunger_lane = [[430.0, 240.0], [430.0, 715.0], [460.0, 715.0], [460.0, 240.0]];
    let grounds = [
        (Ground::chain(left)?, Vec2::ZERO),
        (Ground::chain(right)?, Vec2::ZERO),
        (Ground::chain(plunger_lane)?, Vec2::ZERO),
        (Ground::arc(DOME_RADIUS, PI, PI)?, DOME_CENTER),
        (Ground::arc(LANE_RADIUS, 0.0, GATE_ANGLE)?, DOME_CENTER),
        (Ground::arc(LANE_RADIUS, PI, 0.7)?, DOME_CENTER),
        // These two turn a ball that comes down a side toward the middle.
        (Ground::arc(90.0, PI, -1.2)?, Vec2::new(110.0, 310.0)),
        (Ground::arc(70.0, 0.0, 1.1)?, Vec2::new(360.0, 390.0)),
    ];
    grounds.iter().map(|(ground, at)| world.add_ground(ground, |wall| wall.at(*at).layer(WALLS))).collect()
}

impl Table {
    pub fn new() -> Result<Self> {
        let mut world = World::new();
        world.set_gravity([0.0, 800.0])?;
        let walls = add_walls(&mut world)?;
        let gate = Body::fixed(Shape::segment([LANE_RADIUS, 0.0], [DOME_RADIUS, 0.0])).at(DOME_CENTER);
        let gates = [
            world.add(gate.one_way(Vec2::NEG_Y).angle(GATE_ANGLE))?,
            world.add(gate.one_way(Vec2::Y).angle(REBOUND_ANGLE))?,
        ];
        let bumper = Body::fixed(Shape::circle(BUMPER_RADIUS)).layer(WALLS);
        let bumpers = BUMPERS.iter().map(|&at| world.add(bumper.at(at))).collect::<Result<_>>()?;
        let flipper = Body::kinematic(Shape::capsule(Vec2::ZERO, [FLIPPER_LENGTH, 0.0], FLIPPER_RADIUS));
        let [left, right] =
            [0, 1].map(|side| world.add(flipper.at(PIVOTS[side]).angle(flipper_angle(side, FLIPPER_SWING))));
        let spinner = Body::dynamic(Shape::capsule([-32.0, 0.0], [32.0, 0.0], 3.0)).tumbles(true).mass(0.5);
        let spinner = world.add(spinner.at(SPINNER).angle(FRAC_PI_2))?;
        // A motor with no speed is the friction of its bearing.
        world.add_joint(Joint::hinge(None, spinner, SPINNER).motor(0.0, 1_500.0))?;
        let plunger = world.add(Body::kinematic(Shape::rect([28.0, 20.0])).at(PLUNGER))?;
        world.add(Body::fixed(Shape::rect([160.0, 40.0])).at([225.0, 760.0]).sensor(true))?;
        let ball = Body::dynamic(Shape::circle(BALL_RADIUS)).rolls(0.4).friction(0.05).restitution(0.3);
        let ball = world.add(ball.at(SERVE).max_speed(1_600.0))?;
        Ok(Self {
            world,
            ball,
            flippers: [left?, right?],
            plunger,
            spinner,
            gates,
            walls,
            bumpers,
            kicked_at: [None; BUMPERS.len()],
            tension: None,
            kicks: 0,
            spins: 0,
            shots: 0,
            drains: 0,
        })
    }

    pub fn score(&self) -> u64 {
        100 * self.kicks + 25 * self.spins
    }

    /// How far the plunger is drawn back.
    pub fn pull(&self) -> Result<f32> {
        Ok(self.world.body(self.plunger)?.position().y - PLUNGER.y)
    }

    pub fn step(&mut self, controls: Controls, dt: f32) -> Result<()> {
        for (side, &flipper) in self.flippers.iter().enumerate() {
            let goal =
                flipper_angle(side, if controls.flippers[side] { -FLIPPER_SWING } else { FLIPPER_SWING });
            let now = self.world.body(flipper)?.angle();
            let turn = angle::of(angle::direction(goal - now));
            let most = FLIPPER_SPIN * dt;
            self.world.turn_to(flipper, if turn.abs() <= most { goal } else { now + most.copysign(turn) })?;
        }
        self.move_plunger(controls.pulls_plunger, dt)?;

        // A kick is given at the instant of the contact, before the ball can meet anything else.
        let (bumpers, ball) = (&self.bumpers, self.ball);
        self.world.step_with(dt, |contact: &Contact| match contact.seen_from(ball) {
            Some(contact) if bumpers.contains(&contact.b.id) => {
                let sliding = contact.velocities[0].reject_from_normalized(contact.normal);
                Response::BOUNCE.velocity(ball, sliding + contact.normal * KICK_SPEED)
            }
            _ => Response::BOUNCE,
        })?;
        self.world.events().try_for_each(|event| self.respond(event))
    }

    /// The farther it was drawn, the faster it springs back.
    fn move_plunger(&mut self, is_pulled: bool, dt: f32) -> Result<()> {
        let speed =
            if is_pulled { 70.0 } else { self.tension.map_or(-70.0, |tension| -(400.0 + 16.0 * tension)) };
        let pull = (self.pull()? + speed * dt).clamp(0.0, PLUNGER_TRAVEL);
        if is_pulled {
            self.tension = Some(pull);
        }
        self.world.move_to(self.plunger, PLUNGER + Vec2::Y * pull)
    }

    fn respond(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Hit(hit) => {
                if let Some(place) = self.bumpers.iter().position(|&bumper| bumper == hit.b.id) {
                    self.kicked_at[place] = Some(self.world.steps());
                    self.kicks += 1;
                }
                self.spins += u64::from(hit.seen_from(self.spinner).is_some());
                self.shots += u64::from(self.flippers.contains(&hit.b.id) && hit.speed > 400.0);
            }
            Event::Entered(entry) if entry.body.id == self.ball => {
                self.drains += 1;
                self.world.edit(self.ball, |ball| ball.at(SERVE).velocity(Vec2::ZERO).spin(0.0))?;
            }
            _ => {}
        }
        Ok(())
    }
}
