//! The list of scenes, and the one that is in play.

use breakout_core::{Aabb, Event, Result, Vec2, World};
use breakout_minifb::{Input, Key};

use crate::hand::Hand;
use crate::room::{Gesture, ROOM, empty_room};
use crate::{bridge, dominoes, drum, machines, ragdolls, ropes, wrecking};

pub struct Scene {
    pub name: &'static str,
    pub hint: &'static str,
    build: fn(&mut World) -> Result<Vec<Gesture>>,
}

pub const SCENES: [Scene; 7] = [
    Scene { name: "Ragdolls", hint: "Throw them down the stairs.", build: ragdolls::build },
    Scene { name: "Bridge", hint: "Lay the anvil on it gently, or drop it.", build: bridge::build },
    Scene { name: "Wrecking", hint: "Pull the ball back, and let go.", build: wrecking::build },
    Scene { name: "Ropes", hint: "Swipe across a rope to cut it.", build: ropes::build },
    Scene { name: "Dominoes", hint: "Tip the first one.", build: dominoes::build },
    Scene { name: "Drum", hint: "Stir the load.", build: drum::build },
    Scene {
        name: "Machines",
        hint: "Hold the crank, bounce the parcel, or break the beam.",
        build: machines::build,
    },
];

pub const SPARK_TICKS: u64 = 20;

/// What has happened in all scenes so far.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub scenes: u64,
    pub grabs: u64,
    pub cuts: u64,
    pub snaps: u64,
    /// How many bodies were outside the room when their scene was closed.
    pub escaped: u64,
}

pub struct Sandbox {
    pub scene: usize,
    pub world: World,
    pub gestures: Vec<Gesture>,
    pub hand: Hand,
    /// Where joints were just cut or snapped, and in which step.
    pub sparks: Vec<(Vec2, u64)>,
    pub tally: Tally,
}

/// The button that opens a scene.
pub fn tab(scene: usize) -> Aabb {
    let width = ROOM.size().x / SCENES.len() as f32;
    Aabb::from_corner([width * scene as f32, 0.0], [width, ROOM.min.y])
}

impl Sandbox {
    pub fn new(scene: usize) -> Result<Self> {
        let mut world = empty_room()?;
        let gestures = (SCENES[scene].build)(&mut world)?;
        let tally = Tally { scenes: 1, ..Tally::default() };
        Ok(Self { scene, world, gestures, hand: Hand::default(), sparks: Vec::new(), tally })
    }

    pub fn escaped(&self) -> u64 {
        self.world.bodies().filter(|body| body.tumbles() && !ROOM.contains(body.position())).count() as u64
    }

    pub fn play(&mut self, input: &Input, dt: f32) -> Result<()> {
        if let Some(scene) = self.chosen_scene(input) {
            let (scenes, escaped) = (self.tally.scenes + 1, self.tally.escaped + self.escaped());
            *self = Self { tally: Tally { scenes, escaped, ..self.tally }, ..Self::new(scene)? };
            return Ok(());
        }
        let now = self.world.steps();
        match input.pointer().filter(|_| input.is_held(Key::Click)) {
            Some(pointer) => {
                if input.is_pressed(Key::Click) {
                    self.tally.grabs += u64::from(self.hand.press(&mut self.world, pointer)?);
                }
                for cut in self.hand.move_to(&mut self.world, pointer)? {
                    self.sparks.push((cut, now));
                    self.tally.cuts += 1;
                }
            }
            None => self.hand.release(&mut self.world)?,
        }
        self.world.step(dt)?;
        for event in self.world.events() {
            if let Event::Snapped(snap) = event {
                self.sparks.push((snap.point, now));
                self.tally.snaps += 1;
            }
        }
        self.sparks.retain(|&(_, step)| now < step + SPARK_TICKS);
        Ok(())
    }

    fn chosen_scene(&self, input: &Input) -> Option<usize> {
        let keys = [(Key::Right, 1), (Key::Next, 1), (Key::Left, SCENES.len() - 1), (Key::Space, 0)];
        let by_key = keys.into_iter().find(|&(key, _)| input.is_pressed(key));
        let click = input.pointer().filter(|_| input.is_pressed(Key::Click));
        let by_tab = click.and_then(|at| (0..SCENES.len()).find(|&scene| tab(scene).contains(at)));
        by_tab.or(by_key.map(|(_, onward)| (self.scene + onward) % SCENES.len()))
    }
}
