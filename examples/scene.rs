//! Plays scenes: one line of JSON in, one line of JSON out. Attach such a scene to a bug report.
//!
//! `docs/scenes.md` describes both.

use std::collections::HashMap;
use std::io::{self, BufRead, Write};

use breakout_core::{
    Body, BodyId, Event, Filter, Ground, Joint, JointId, Kind, Result, Shape, Tether, World,
};
use serde::{Deserialize, Serialize};

type Pair = [f32; 2];

#[derive(Deserialize)]
struct Scene {
    dt: f32,
    ticks: u32,
    bodies: Vec<SceneBody>,
    #[serde(default)]
    joints: Vec<SceneJoint>,
    #[serde(default)]
    casts: Vec<Cast>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SceneBody {
    kind: Option<SceneKind>,
    shape: SceneShape,
    #[serde(default)]
    at: Pair,
    #[serde(default)]
    velocity: Pair,
    #[serde(default)]
    acceleration: Pair,
    #[serde(default)]
    restitution: f32,
    #[serde(default)]
    friction: f32,
    #[serde(default)]
    drag: f32,
    mass: Option<f32>,
    max_speed: Option<f32>,
    layer: Option<u32>,
    mask: Option<u32>,
    hits: Option<u32>,
    #[serde(default)]
    sensor: bool,
    one_way: Option<Pair>,
    #[serde(default)]
    angle: f32,
    #[serde(default)]
    spin: f32,
    #[serde(default)]
    tumbles: bool,
    rolls: Option<f32>,
    #[serde(default)]
    surface_speed: f32,
    #[serde(default)]
    parts: Vec<Part>,
    tether: Option<SceneTether>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    shape: SceneShape,
    #[serde(default)]
    at: Pair,
    #[serde(default)]
    angle: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SceneTether {
    to: Pair,
    length: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum SceneKind {
    Fixed,
    Kinematic,
    Dynamic,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum SceneShape {
    Box(Pair),
    Circle(f32),
    Capsule(Pair, Pair, f32),
    Polygon(Vec<Pair>),
    Chain(Vec<Pair>),
    Outline(Vec<Pair>),
    Arc([f32; 3]),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SceneJoint {
    r#type: JointType,
    a: usize,
    b: usize,
    at: Pair,
    to: Option<Pair>,
    axis: Option<Pair>,
    length: Option<f32>,
    spring: Option<Pair>,
    limits: Option<Pair>,
    motor: Option<Pair>,
    breaks_at: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum JointType {
    Rope,
    Rod,
    Spring,
    Hinge,
    Slider,
    Weld,
    Wheel,
}

#[derive(Deserialize)]
struct Cast {
    from: Pair,
    by: Pair,
    shape: Option<SceneShape>,
}

#[derive(Default, Serialize)]
struct Outcome {
    track: Vec<Vec<[f32; 4]>>,
    turns: Vec<Vec<Pair>>,
    snapped: Vec<Snapped>,
    contacts: Vec<Contact>,
    sensed: Vec<Sensed>,
    casts: Vec<Option<CastResult>>,
}

#[derive(Serialize)]
struct Contact {
    tick: u32,
    time: f32,
    a: u64,
    b: u64,
    normal: Pair,
}

#[derive(Serialize)]
struct Snapped {
    tick: u32,
    joint: usize,
}

#[derive(Serialize)]
struct Sensed {
    tick: u32,
    sensor: u64,
    body: u64,
    entered: bool,
}

#[derive(Serialize)]
struct CastResult {
    body: u64,
    fraction: f32,
    normal: Pair,
}

impl SceneShape {
    fn convex(&self) -> Option<Shape> {
        match *self {
            Self::Box(size) => Some(Shape::rect(size)),
            Self::Circle(radius) => Some(Shape::circle(radius)),
            Self::Capsule(start, end, radius) => Some(Shape::capsule(start, end, radius)),
            Self::Polygon(ref corners) => Some(Shape::polygon(corners.iter().copied())),
            Self::Chain(_) | Self::Outline(_) | Self::Arc(_) => None,
        }
    }

    fn add(&self, world: &mut World, describe: impl FnOnce(Body) -> Body) -> Result<BodyId> {
        match *self {
            Self::Chain(ref points) => world.add_ground(&Ground::chain(points.iter().copied())?, describe),
            Self::Outline(ref corners) => {
                world.add_ground(&Ground::outline(corners.iter().copied())?, describe)
            }
            Self::Arc([radius, start, sweep]) => {
                world.add_ground(&Ground::arc(radius, start, sweep)?, describe)
            }
            _ => world.add(describe(Body::fixed(self.convex().unwrap_or(Shape::circle(0.0))))),
        }
    }
}

impl SceneBody {
    fn add(&self, world: &mut World, place: usize) -> Result<BodyId> {
        let own = |body: Body| {
            self.describe(body, place)
                .angle(self.angle)
                .spin(self.spin)
                .tumbles(self.tumbles)
                .rolls(self.rolls)
        };
        let id = self.shape.add(world, own)?;
        for part in &self.parts {
            let child = part.shape.add(world, |body| self.describe(body, place))?;
            world.attach(child, id, part.at, part.angle)?;
        }
        if let Some(SceneTether { to, length }) = self.tether {
            world.set_tether(id, Tether::to_point(to, length))?;
        }
        Ok(id)
    }

    /// Gives a body what its parts share with it.
    fn describe(&self, body: Body, place: usize) -> Body {
        let kind = match self.kind {
            None | Some(SceneKind::Fixed) => Kind::Fixed,
            Some(SceneKind::Kinematic) => Kind::Kinematic,
            Some(SceneKind::Dynamic) => Kind::Dynamic,
        };
        let body = body
            .kind(kind)
            .user_data(place as u64)
            .surface_speed(self.surface_speed)
            .at(self.at)
            .velocity(self.velocity)
            .acceleration(self.acceleration)
            .restitution(self.restitution)
            .friction(self.friction)
            .drag(self.drag)
            .mass(self.mass.unwrap_or(1.0))
            .max_speed(self.max_speed)
            .layer(self.layer.unwrap_or(1))
            .mask(self.mask.unwrap_or(u32::MAX))
            .hits(self.hits)
            .sensor(self.sensor);
        self.one_way.into_iter().fold(body, Body::one_way)
    }
}

impl SceneJoint {
    fn add(&self, world: &mut World, ids: &[BodyId]) -> Result<JointId, Box<dyn std::error::Error>> {
        let (&a, &b) = ids.get(self.a).zip(ids.get(self.b)).ok_or("a joint names no body of the scene")?;
        let (at, to, axis) = (self.at, self.to.unwrap_or(self.at), self.axis.unwrap_or([1.0, 0.0]));
        let mut joint = match self.r#type {
            JointType::Rope => Joint::rope(a, b, at, to),
            JointType::Rod => Joint::rod(a, b, at, to),
            JointType::Spring => Joint::spring(a, b, at, to),
            JointType::Hinge => Joint::hinge(a, b, at),
            JointType::Slider => Joint::slider(a, b, at, axis),
            JointType::Weld => Joint::weld(a, b, at),
            JointType::Wheel => Joint::wheel(a, b, at, axis),
        };
        joint = self.length.map_or(joint, |length| joint.length(length));
        joint = self.spring.map_or(joint, |[frequency, ratio]| joint.springiness(frequency, ratio));
        joint = self.limits.map_or(joint, |[least, most]| joint.limits(least, most));
        joint = self.motor.map_or(joint, |[speed, most]| joint.motor(speed, most));
        Ok(world.add_joint(joint.breaks_at(self.breaks_at.unwrap_or(f32::INFINITY)))?)
    }
}

fn play(scene: &Scene) -> Result<Outcome, Box<dyn std::error::Error>> {
    let mut world = World::new();
    let ids: Vec<BodyId> = scene
        .bodies
        .iter()
        .enumerate()
        .map(|(place, body)| body.add(&mut world, place))
        .collect::<Result<_>>()?;
    let joints: Vec<JointId> =
        scene.joints.iter().map(|joint| joint.add(&mut world, &ids)).collect::<Result<_, _>>()?;
    let moves = |&(_, id): &(usize, BodyId)| world.body(id).is_ok_and(|body| body.kind() != Kind::Fixed);
    let movers: Vec<(usize, BodyId)> = ids.iter().copied().enumerate().filter(moves).collect();
    let mut outcome = Outcome {
        track: vec![Vec::new(); ids.len()],
        turns: vec![Vec::new(); ids.len()],
        ..Outcome::default()
    };
    for Cast { from, by, shape } in &scene.casts {
        let hit = match shape {
            Some(shape) => world.cast_shape(
                &shape.convex().ok_or("a cast needs a convex shape")?,
                *from,
                *by,
                Filter::new(),
            )?,
            None => world.cast_ray(*from, *by, Filter::new())?,
        };
        outcome.casts.push(hit.map(|hit| CastResult {
            body: hit.body.user_data,
            fraction: hit.fraction,
            normal: hit.normal.into(),
        }));
    }
    // A body that has broken stays in the track where it broke.
    let mut wrecks: HashMap<BodyId, [f32; 4]> = HashMap::new();
    for tick in 1..=scene.ticks {
        world.step(scene.dt)?;
        for event in world.events() {
            match event {
                Event::Hit(hit) => {
                    let (a, b) = (hit.a.user_data, hit.b.user_data);
                    outcome.contacts.push(Contact { tick, time: hit.time, a, b, normal: hit.normal.into() });
                }
                Event::Entered(crossing) | Event::Left(crossing) => {
                    let (sensor, body) = (crossing.sensor.user_data, crossing.body.user_data);
                    outcome.sensed.push(Sensed {
                        tick,
                        sensor,
                        body,
                        entered: matches!(event, Event::Entered(_)),
                    });
                }
                Event::Broken(wreck) => {
                    _ = wrecks.insert(wreck.body.id, [wreck.position.x, wreck.position.y, 0.0, 0.0])
                }
                Event::Snapped(snap) => outcome.snapped.extend(
                    joints.iter().position(|&id| id == snap.joint).map(|joint| Snapped { tick, joint }),
                ),
                _ => {}
            }
        }
        for (place, id) in &movers {
            let state = world
                .body(*id)
                .map(|body| [body.position().x, body.position().y, body.velocity().x, body.velocity().y]);
            outcome.track[*place].push(state.or_else(|stale| wrecks.get(id).copied().ok_or(stale))?);
            let last_angle = outcome.turns[*place].last().map_or(0.0, |turn| turn[0]);
            outcome.turns[*place]
                .push(world.body(*id).map_or([last_angle, 0.0], |body| [body.angle(), body.spin()]));
        }
    }
    Ok(outcome)
}

fn answer(line: &str) -> Result<String, Box<dyn std::error::Error>> {
    Ok(serde_json::to_string(&play(&serde_json::from_str(line)?)?)?)
}

fn main() -> io::Result<()> {
    let mut output = io::stdout().lock();
    for line in io::stdin().lock().lines() {
        let line = line?;
        if !line.trim().is_empty() {
            let answer = answer(&line)
                .unwrap_or_else(|error| serde_json::json!({ "error": error.to_string() }).to_string());
            writeln!(output, "{answer}")?;
        }
    }
    Ok(())
}
