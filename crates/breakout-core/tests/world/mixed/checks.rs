//! What must hold of each step of a scene.

use std::collections::BTreeMap;

use breakout_core::{BodyId, BodyRef, Event, JointKind, Kind, Party, Vec2, World, angle};

use super::characters::CharacterWatch;
use super::scene::{CAGE, Scene, Sort};

pub struct Watch {
    /// The most energy that a passive world may have.
    energy: f64,
    /// How many sensor visits and touches of each pair have begun and not ended.
    open: BTreeMap<(bool, BodyId, BodyId), i32>,
    /// For how many steps in a row each body has stalled.
    stalls: BTreeMap<BodyId, u32>,
    characters: CharacterWatch,
}

fn is_dynamic_root(body: &BodyRef<'_>) -> bool {
    body.kind() == Kind::Dynamic && body.parent().is_none()
}

/// How far the bodies of a family reach from the point that it turns about.
pub fn reach(world: &World, root: BodyRef<'_>) -> f32 {
    let reach = |part: BodyRef<'_>| {
        part.bounds().center().distance(root.center_of_mass()) + 0.5 * part.bounds().size().length()
    };
    world.bodies().filter(|part| part.root() == root.id()).map(reach).fold(0.0, f32::max)
}

/// The speed of the fastest point of any body, or belt.
fn top_speed(world: &World) -> f32 {
    let speed = |body: BodyRef<'_>| {
        body.velocity().length()
            + body.spin().abs() * reach(world, world.body(body.root()).unwrap())
            + body.surface_speed().abs()
    };
    world.bodies().map(speed).fold(0.0, f32::max)
}

/// Kinetic and potential. A step's velocity is that of its middle, so the height is taken there too.
pub fn energy(Scene { world, dt, .. }: &Scene) -> f64 {
    let of = |body: BodyRef<'_>| {
        let (velocity, spin) = (body.velocity().as_dvec2(), f64::from(body.spin()));
        let height =
            f64::from(2.0 * CAGE) - (f64::from(body.center_of_mass().y) - 0.5 * velocity.y * f64::from(*dt));
        f64::from(body.mass()) * (0.5 * velocity.length_squared() + f64::from(world.gravity().y) * height)
            + 0.5 * f64::from(body.inertia().unwrap_or(0.0)) * spin * spin
    };
    world.bodies().filter(is_dynamic_root).map(of).sum()
}

impl Watch {
    pub fn new(scene: &Scene) -> Self {
        Self {
            energy: energy(scene),
            open: BTreeMap::new(),
            stalls: BTreeMap::new(),
            characters: CharacterWatch::new(scene),
        }
    }

    /// Takes a step, and checks it.
    pub fn step(&mut self, scene: &mut Scene) {
        let before = scene.clone();
        scene.step();
        let place = format!("seed {}, {:?}, step {}", scene.seed, scene.sort, scene.world.steps());
        check_copies(&before, scene, &place);
        check_cage(&before, scene, &place);
        check_jumps(&before, scene, &place);
        self.characters.check(&before, scene, &place);
        self.count_pairs(&scene.world, &place);
        self.count_stalls(scene, &place);
        // A bounce is worked out from the velocity of the step's middle, which may be off by a step's fall.
        let fall = f64::from(scene.world.gravity().y * scene.dt);
        let mass: f64 = scene.world.bodies().filter(is_dynamic_root).map(|body| f64::from(body.mass())).sum();
        let allowed = 1.01 * self.energy + 2.0 * fall * (2.0 * mass * self.energy).sqrt();
        assert!(
            scene.sort != Sort::Passive || energy(scene) <= allowed + 1e-3,
            "{place}: energy {} from {}",
            energy(scene),
            self.energy
        );
    }

    /// Lets the bodies fall for so many long steps, and then has `change` add characters.
    pub fn after_falling(scene: &mut Scene, steps: u32, change: impl FnOnce(&mut Scene)) -> Self {
        let mut watch = Self::new(scene);
        for _ in 0..steps {
            scene.world.step(1.0 / 30.0).unwrap();
            watch.count_pairs(&scene.world, "as it falls");
        }
        change(scene);
        Self { characters: CharacterWatch::new(scene), ..watch }
    }

    /// Once every body is gone, all that began has ended.
    pub fn finish(mut self, Scene { mut world, dt, seed, .. }: Scene) {
        let ids: Vec<BodyId> = world.bodies().map(|body| body.id()).collect();
        ids.into_iter().for_each(|id| _ = world.remove(id));
        world.step(dt).unwrap();
        self.count_pairs(&world, &format!("seed {seed}"));
        assert!(
            self.open.values().all(|&count| count == 0) && world.joints().count() == 0,
            "seed {seed}: {:?}",
            self.open
        );
    }

    /// With nothing to crush it, a body that stalls again and again is held by an impact that changes nothing.
    fn count_stalls(&mut self, scene: &Scene, place: &str) {
        let stalled = scene.world.events().filter_map(|event| match event {
            Event::Stalled(it) => Some((it.body.id, self.stalls.get(&it.body.id).unwrap_or(&0) + 1)),
            _ => None,
        });
        self.stalls = stalled.collect();
        let hangs = self.stalls.values().any(|&steps| steps >= 30);
        assert!(scene.sort != Sort::Passive || !hangs, "{place}: a body hangs: {:?}", self.stalls);
    }

    fn count_pairs(&mut self, world: &World, place: &str) {
        assert!(world.events().map(|event| event.time()).is_sorted(), "{place}: the events are out of order");
        for event in world.events() {
            let (is_touch, [one, other], change): (bool, [Party; 2], i32) = match event {
                Event::Entered(it) => (false, [it.sensor, it.body], 1),
                Event::Left(it) => (false, [it.sensor, it.body], -1),
                Event::Touched(it) => (true, [it.body, it.other], 1),
                Event::Parted(it) => (true, [it.body, it.other], -1),
                _ => continue,
            };
            let count = self.open.entry((is_touch, one.id, other.id)).or_default();
            *count += change;
            assert!(
                *count >= 0
                    && (*count <= 1
                        || [one, other].iter().any(|it| it.cell.is_some() || it.segment().is_some())),
                "{place}: unpaired {event:?}"
            );
        }
    }
}

/// A clone and a loaded snapshot go on with the same bits.
fn check_copies(before: &Scene, after: &Scene, place: &str) {
    let mut copy = before.clone();
    #[cfg(feature = "serde")]
    if after.world.steps().is_multiple_of(2) {
        copy.world =
            World::from_snapshot(&before.world.snapshot()).unwrap_or_else(|error| panic!("{place}: {error}"));
    }
    copy.step();
    assert!(
        copy.world.checksum() == after.world.checksum() && copy.world.events().eq(after.world.events()),
        "{place}: a copy differs"
    );
}

fn check_cage(before: &Scene, after: &Scene, place: &str) {
    let distance = |Scene { world, cage, .. }: &Scene, id: BodyId| {
        let (cage, body) = (world.body(*cage).unwrap(), world.body(id).unwrap());
        let middle =
            body.position() + angle::rotate(body.shape().bounds(Vec2::ZERO).unwrap().center(), body.angle());
        angle::rotate(middle - cage.position(), -cage.angle()).abs().max_element()
    };
    let is_captive = |body: &BodyRef<'_>| {
        (body.kind() == Kind::Dynamic || after.characters.iter().any(|it| it.0.body() == body.id()))
            && !body.is_sensor()
            && after.world.body(body.root()).unwrap().one_way().is_none()
    };
    for body in after.world.bodies().filter(is_captive) {
        let was_inside = before
            .world
            .bodies()
            .filter(|part| part.root() == body.root() && !part.is_sensor())
            .all(|part| distance(before, part.id()) < CAGE);
        assert!(
            !was_inside || distance(after, body.id()) < CAGE + 0.01,
            "{place}: {:?} is out of its cage",
            body.id()
        );
    }
}

/// No body goes farther than the speeds of the step explain, plus its own size.
fn check_jumps(before: &Scene, after: &Scene, place: &str) {
    let is_overdue = |joint: breakout_core::JointRef<'_>| {
        joint.kind() == JointKind::Rope && joint.length() > joint.rest_length().unwrap() + 1.0
    };
    let is_wedged = |event: Event| matches!(event, Event::Wedged(_));
    if after.was_rearranged || before.world.joints().any(is_overdue) || after.world.events().any(is_wedged) {
        return;
    }
    let hits = after
        .world
        .events()
        .filter_map(|event| if let Event::Hit(hit) = event { Some(hit.speed) } else { None });
    let rate = |body: BodyRef<'_>| {
        let turn = angle::of(angle::direction(body.angle() - before.world.body(body.id()).ok()?.angle()));
        Some(turn.abs() / after.dt)
    };
    let turns =
        after.world.bodies().filter(|body| !body.tumbles()).filter_map(|body| {
            Some(rate(body)? * reach(&after.world, after.world.body(body.root()).unwrap()))
        });
    let walks = after.characters.iter().chain(&before.characters).map(|it| it.1.length());
    let speed =
        hits.chain(turns).chain(walks).fold(top_speed(&before.world).max(top_speed(&after.world)), f32::max);
    // A joint is a lever on which the game's turn of its end swings the other.
    let swings = after.world.joints().filter_map(|joint| {
        let [one, other] = joint.bodies().map(|id| after.world.body(id?).ok());
        let [from, to] = joint.bodies().map(|id| Some(before.world.body(id?).ok()?.position()));
        let lever = from?.distance(to?).max(one?.position().distance(other?.position()));
        let turned = [one?, other?].into_iter().filter(|end| {
            after.turned.contains(&end.root()) || !after.world.body(end.root()).unwrap().tumbles()
        });
        Some(turned.filter_map(rate).fold(0.0, f32::max) * lever)
    });
    let speed = swings.fold(speed, f32::max);
    let speed = speed + after.world.gravity().y * after.dt + if after.has_hook { 710.0 } else { 0.0 };
    // A sensor that slides on a spinning joint meets no cage, and is rightly flung ever faster.
    let is_flung = |body: BodyRef<'_>| {
        body.is_sensor() && is_dynamic_root(&body) && body.position().length() > 10.0 * CAGE
    };
    assert!(speed < 1e6 || after.world.bodies().any(is_flung), "{place}: a speed of {speed}");
    for body in after.world.bodies().filter(is_dynamic_root) {
        let from: Vec2 = before.world.body(body.id()).unwrap().center_of_mass();
        let (moved, size) = (
            body.center_of_mass().distance(from),
            reach(&before.world, before.world.body(body.id()).unwrap()),
        );
        assert!(
            moved <= 3.0 * speed * after.dt + size,
            "{place}: {:?} has jumped by {moved} at a speed of {speed}",
            body.id()
        );
    }
}
