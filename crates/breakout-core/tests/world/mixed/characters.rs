//! Characters among tumbling and jointed bodies, and what must hold of their moves.

use breakout_core::{
    Body, BodyId, BodyRef, Character, Event, Filter, Kind, Party, Rng, Shape, Touch, Vec2, World,
};

use super::checks::{energy, reach};
use super::scene::{CAGE, Scene, Sort};
use crate::support::one_of;

/// Puts characters on the bodies of a passive scene.
pub fn add_characters(scene: &mut Scene, mut rng: Rng) {
    scene.sort = one_of(&mut rng, &[Sort::Walked, Sort::Idle]);
    let loose = scene.world.bodies().filter(|body| body.kind() == Kind::Dynamic);
    let tops: Vec<Vec2> = loose.map(|body| body.position().with_y(body.bounds().min.y)).collect();
    for _ in 0..4 {
        let at = one_of(&mut rng, &tops) + Vec2::new(rng.between(-4.0, 4.0), -13.0);
        if at.abs().max_element() < CAGE && scene.is_clear(at, 12.0) {
            let body = Body::kinematic(figure(rng.below(4), 0.0)).mass(one_of(&mut rng, &[0.1, 2.0, 200.0]));
            let character = Character::top_down(scene.world.add(body.at(at)).unwrap());
            let is_top_down = scene.world.gravity() == Vec2::ZERO;
            let mut character = if is_top_down { character } else { character.up(Vec2::NEG_Y) };
            character.register(&mut scene.world).unwrap();
            scene.characters.push((character, Vec2::ZERO));
        }
    }
}

/// A character's shape, with its outline moved out by `margin`.
fn figure(form: u32, margin: f32) -> Shape {
    match form {
        0 => Shape::rect(Vec2::new(12.0, 20.0) + 2.0 * margin),
        1 => Shape::circle(7.0 + margin),
        2 => Shape::capsule([0.0, -4.0], [0.0, 4.0], 6.0 + margin),
        _ => Shape::polygon(
            [[-7.0, -5.0], [0.0, -10.0], [7.0, -5.0], [4.0, 8.0], [-4.0, 8.0]]
                .map(|corner| Vec2::from(corner) * (1.0 + margin / 5.5)),
        ),
    }
}

/// The solids within `margin` of a character. With a negative one, those that it is so deep in.
fn solids_near(world: &World, id: BodyId, margin: f32, filter: Filter<'_>) -> Vec<Party> {
    let (body, mut found) = (world.body(id).unwrap(), Vec::new());
    let form = (0..4).find(|&form| figure(form, 0.0) == body.shape()).unwrap();
    world.overlap_shape(&figure(form, margin), body.position(), filter, &mut found).unwrap();
    found.retain(|it| it.id != id && world.body(it.id).unwrap().mask() & body.layer() != 0);
    found
}

/// The speed of the fastest point of what a character can have met in a step.
fn speed_around(before: &Scene, after: &Scene, id: BodyId) -> f32 {
    let center = before.world.body(id).unwrap().position();
    let speed = |body: BodyRef<'_>| {
        let then = before.world.body(body.id()).unwrap_or(body);
        let size = reach(&after.world, after.world.body(body.root()).unwrap());
        let turn = breakout_core::angle::direction(body.angle() - then.angle());
        let travel = body.position().distance(then.position()) + breakout_core::angle::of(turn).abs() * size;
        let is_near = then.bounds().center().distance(center) < size + travel + 30.0;
        if is_near { travel / after.dt + body.surface_speed().abs() } else { 0.0 }
    };
    let is_no_character = |body: &BodyRef<'_>| after.characters.iter().all(|it| it.0.body() != body.id());
    after.world.bodies().filter(is_no_character).map(speed).fold(0.0, f32::max)
}

/// That of the dynamic bodies, and what the characters' weights can still give them.
fn energy_with_characters(scene: &Scene) -> f64 {
    let of = |(character, _): &(Character, Vec2)| {
        let body = scene.world.body(character.body()).unwrap();
        f64::from(body.mass() * scene.world.gravity().y * (CAGE - body.position().y))
    };
    energy(scene) + scene.characters.iter().map(of).sum::<f64>()
}

pub struct CharacterWatch {
    energy: f64,
    /// Whether any has stood on a dynamic body.
    has_stood: bool,
    /// For each character, for how many steps it has been in a body that moves, and has hung in the air.
    sunk: Vec<u32>,
    hovering: Vec<u32>,
}

impl CharacterWatch {
    pub fn new(scene: &Scene) -> Self {
        let zeros = vec![0; scene.characters.len()];
        Self { energy: energy_with_characters(scene), has_stood: false, sunk: zeros.clone(), hovering: zeros }
    }

    pub fn check(&mut self, before: &Scene, after: &Scene, place: &str) {
        for index in 0..after.characters.len() {
            let place = format!("{place}, character {index}");
            self.check_clearance(index, before, after, &place);
            self.check_footing(index, before, after, &place);
            check_launch(index, before, after, &place);
        }
        if after.sort == Sort::Idle {
            self.check_energy(before, after, place);
        }
    }

    fn check_clearance(&mut self, index: usize, before: &Scene, after: &Scene, place: &str) {
        let (id, solids) = (after.characters[index].0.body(), Filter::new().one_way(false));
        let [was_in, is_in] =
            [before, after].map(|it| solids_near(&it.world, id, -0.05, solids.kinds(&[Kind::Fixed])));
        // The game may put it, or a wall, where there is no way out.
        assert!(is_in.is_empty() || !was_in.is_empty(), "{place}: it has sunk into {is_in:?}");
        let mut movers = solids_near(&after.world, id, -1.0, solids.kinds(&[Kind::Kinematic, Kind::Dynamic]));
        let may_pass =
            |body: BodyRef<'_>| body.kind() == Kind::Dynamic && (after.has_hook || body.pierces() != 0);
        movers.retain(|it| !may_pass(after.world.body(it.id).unwrap()));
        let is_sunk = !movers.is_empty() && is_in.is_empty() && after.moves[index].1.crushed_by.is_none();
        self.sunk[index] = if is_sunk { self.sunk[index] + 1 } else { 0 };
        assert!(self.sunk[index] < 2, "{place}: it is in {movers:?}, and is not crushed");
    }

    /// Another's move may take its floor away after its own, so one step proves nothing.
    fn check_footing(&mut self, index: usize, before: &Scene, after: &Scene, place: &str) {
        let (id, (wish, movement)) = (after.characters[index].0.body(), after.moves[index]);
        let [from, to] = [before, after].map(|it| it.world.body(id).unwrap().position());
        let is_held_up = movement.floor.is_some() || (wish.y > 0.0 && from == to);
        let hovers = is_held_up && solids_near(&after.world, id, 0.1, Filter::new()).is_empty();
        self.hovering[index] = if hovers { self.hovering[index] + 1 } else { 0 };
        assert!(self.hovering[index] < 2, "{place}: it is left in the air at {to}");
    }

    /// The slack is that of a world with no characters.
    fn check_energy(&mut self, before: &Scene, scene: &Scene, place: &str) {
        // What strikes one that falls or rides bounces as off a kinematic body, which does that work.
        for ((character, _), (_, movement)) in before.characters.iter().zip(&before.moves) {
            let (velocity, floor) = (movement.velocity + movement.floor_velocity, movement.floor);
            let work = |event| match event {
                Event::Hit(hit)
                    if hit.b.id == character.body() && floor.is_none_or(|it| it.body != hit.a) =>
                {
                    f64::from(hit.impulse * velocity.dot(hit.normal).max(0.0))
                }
                _ => 0.0,
            };
            self.energy += scene.world.events().map(work).sum::<f64>();
        }
        let is_loose = |floor: Touch| scene.world.body(floor.body.id).unwrap().kind() == Kind::Dynamic;
        self.has_stood |= scene.moves.iter().any(|(_, movement)| movement.floor.is_some_and(is_loose));
        let fall = f64::from(scene.world.gravity().y * scene.dt);
        let roots = scene.world.bodies().filter(|body| body.parent().is_none() && body.kind() != Kind::Fixed);
        let mass: f64 = roots.map(|body| f64::from(body.mass())).sum();
        let (now, allowed) = (
            energy_with_characters(scene),
            1.01 * self.energy + 2.0 * fall * (2.0 * mass * self.energy).sqrt(),
        );
        assert!(
            !self.has_stood || now <= allowed,
            "{place}: idle characters have raised the energy {} to {now}",
            self.energy
        );
    }
}

/// It goes no faster than the wishes and the bodies around it explain. A wedge squeezes it out at four times its own speed.
fn check_launch(index: usize, before: &Scene, after: &Scene, place: &str) {
    let (id, (_, movement)) = (after.characters[index].0.body(), after.moves[index]);
    let wishes = after.moves.iter().chain(&before.moves).map(|it| it.0.length()).fold(0.0, f32::max);
    let most = 2.0 * wishes + 4.0 * speed_around(before, after, id) + 1.0;
    assert!(movement.velocity.length() <= most, "{place}: it is launched at {}", movement.velocity);
    let [from, to] = [before, after].map(|it| it.world.body(id).unwrap().position());
    let was_stuck = !solids_near(&before.world, id, -0.05, Filter::new()).is_empty();
    assert!(
        was_stuck || from.distance(to) <= most * after.dt + 7.0,
        "{place}: it has jumped from {from} to {to}"
    );
}
