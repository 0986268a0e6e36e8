//! Plays scenes: one line of JSON in, one line of JSON out. Attach such a scene to a bug report.
//!
//! `docs/scenes.md` describes both.

use std::collections::HashMap;
use std::io::{self, BufRead, Write};

use breakout_core::{Body, BodyId, Event, Filter, Kind, Shape, World};
use serde::{Deserialize, Serialize};

type Pair = [f32; 2];

#[derive(Deserialize)]
struct Scene {
    dt: f32,
    ticks: u32,
    bodies: Vec<SceneBody>,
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
    fn build(&self) -> Shape {
        match *self {
            Self::Box(size) => Shape::rect(size),
            Self::Circle(radius) => Shape::circle(radius),
            Self::Capsule(start, end, radius) => Shape::capsule(start, end, radius),
            Self::Polygon(ref corners) => Shape::polygon(corners.iter().copied()),
        }
    }
}

impl SceneBody {
    fn build(&self) -> Body {
        let kind = match self.kind {
            None | Some(SceneKind::Fixed) => Kind::Fixed,
            Some(SceneKind::Kinematic) => Kind::Kinematic,
            Some(SceneKind::Dynamic) => Kind::Dynamic,
        };
        let body = Body::new(kind, self.shape.build())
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

fn play(scene: &Scene) -> breakout_core::Result<Outcome> {
    let mut world = World::new();
    let mut movers: Vec<(usize, BodyId)> = Vec::new();
    for (place, body) in scene.bodies.iter().enumerate() {
        let id = world.add(body.build().user_data(place as u64))?;
        if world.body(id)?.kind() != Kind::Fixed {
            movers.push((place, id));
        }
    }
    let mut outcome = Outcome { track: vec![Vec::new(); scene.bodies.len()], ..Outcome::default() };
    for Cast { from, by, shape } in &scene.casts {
        let hit = match shape {
            Some(shape) => world.cast_shape(&shape.build(), *from, *by, Filter::new())?,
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
                _ => {}
            }
        }
        for (place, id) in &movers {
            let state = world
                .body(*id)
                .map(|body| [body.position().x, body.position().y, body.velocity().x, body.velocity().y]);
            outcome.track[*place].push(state.or_else(|stale| wrecks.get(id).copied().ok_or(stale))?);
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
