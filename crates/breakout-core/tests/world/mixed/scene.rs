//! A random world in a cage, and what a game does to it.

use breakout_core::{
    Body, BodyId, Character, Filter, Ground, Kind, Movement, Response, Rng, Shape, Tile, TileMap, Vec2,
    World, angle,
};

use crate::support::features::{
    any_ground, any_joint, any_response, any_special_tile, use_a_joint, with_feature,
};
use crate::support::{any_point, any_shape, one_of};

/// Half the width of the cage, and of the middle of it where bodies are put.
pub const CAGE: f32 = 120.0;
const MIDDLE: f32 = 55.0;
/// The layer of the cage, which every body meets and none pierces.
const BARS: u32 = 1 << 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    /// Nothing overlaps at the start, and nothing drives or edits it.
    Passive,
    /// All sorts of bodies, edited at random.
    Busy,
    /// Dynamic bodies alone, in a kinematic cage that is shaken and spun.
    Shaken,
    /// A passive one with characters that walk and jump, or that stand idle.
    Walked,
    Idle,
}

#[derive(Clone)]
pub struct Scene {
    pub seed: u64,
    pub sort: Sort,
    pub world: World,
    pub cage: BodyId,
    pub dt: f32,
    pub characters: Vec<(Character, Vec2)>,
    /// What each asked for in the last step, and what came of it.
    pub moves: Vec<(Vec2, Movement)>,
    /// Whether the last edits may have put a body into another, or made a rope too short.
    pub was_rearranged: bool,
    /// The bodies that they have told to turn to an angle.
    pub turned: Vec<BodyId>,
    pub has_hook: bool,
    rng: Rng,
    ids: Vec<BodyId>,
}

fn add_cage(world: &mut World, rng: &mut Rng, kind: Kind) -> BodyId {
    let bars = |body: Body| body.kind(kind).layer(BARS).friction(0.3);
    let sides = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X];
    if rng.below(2) == 0 {
        return world
            .add_ground(&Ground::chain(sides.map(|side| (side + side.perp()) * CAGE)).unwrap(), bars)
            .unwrap();
    }
    let cage = world.add(Body::new(kind, Shape::circle(1.0)).mask(0).unseen(true)).unwrap();
    for side in &sides[..4] {
        let wall = world.add(bars(Body::fixed(Shape::rect([10.0, 2.0 * CAGE + 20.0]))).unseen(true)).unwrap();
        world.attach(wall, cage, *side * (CAGE + 5.0), angle::of(*side)).unwrap();
    }
    cage
}

impl Scene {
    pub fn new(seed: u64) -> Self {
        let (mut rng, mut world) = (Rng::new(seed), World::new());
        let sort = one_of(&mut rng, &[Sort::Passive, Sort::Passive, Sort::Busy, Sort::Busy, Sort::Shaken]);
        let cage =
            add_cage(&mut world, &mut rng, if sort == Sort::Shaken { Kind::Kinematic } else { Kind::Fixed });
        world.set_gravity([0.0, one_of(&mut rng, &[0.0, 1000.0, 1000.0])]).unwrap();
        let (dt, has_hook) =
            (1.0 / one_of(&mut rng, &[30.0, 60.0, 60.0, 144.0]), sort == Sort::Busy && rng.below(3) == 0);
        let mut scene = Self {
            seed,
            sort,
            world,
            cage,
            dt,
            characters: Vec::new(),
            moves: Vec::new(),
            was_rearranged: false,
            turned: Vec::new(),
            has_hook,
            rng,
            ids: Vec::new(),
        };
        if sort != Sort::Shaken {
            scene.add_level();
        }
        while scene.ids.len() < 3 + seed as usize % 14 {
            scene.add_body();
        }
        for _ in 0..one_of(&mut scene.rng, &[0, 0, 2, 5, 12]) {
            scene.add_joint();
        }
        for _ in 0..if sort == Sort::Busy { scene.rng.below(3) } else { 0 } {
            scene.add_character();
        }
        scene
    }

    fn add_level(&mut self) {
        let Self { world, rng, .. } = self;
        let tile = |rng: &mut Rng| {
            if self.sort == Sort::Busy { any_special_tile(rng) } else { Tile::slope(0.0, 1.0) }
        };
        let tiles = [Tile::EMPTY, Tile::full(), Tile::full().one_way(true), tile(rng)];
        let cells: Vec<u32> = (0..8).map(|_| rng.below(4)).collect();
        world.add_map(TileMap::from_cells(&cells, 8, &tiles, [20.0; 2]).unwrap().at([-80.0, 75.0])).unwrap();
        if rng.below(3) == 0 {
            world.add_ground(&any_ground(rng, 25.0), |ground| ground.at([-80.0, 0.0])).unwrap();
        }
    }

    /// A place in the middle of the cage, wherever that is.
    fn any_place(&mut self) -> Vec2 {
        self.world.body(self.cage).unwrap().position() + any_point(&mut self.rng, MIDDLE)
    }

    pub fn is_clear(&self, at: Vec2, radius: f32) -> bool {
        self.world.nearest(at, radius, Filter::new()).unwrap().is_none()
    }

    fn add_body(&mut self) {
        let (at, size) = (self.any_place(), one_of(&mut self.rng, &[6.0, 12.0, 20.0]));
        if self.sort == Sort::Passive && !self.is_clear(at, 1.1 * size) {
            return;
        }
        let (rng, is_busy) = (&mut self.rng, self.sort == Sort::Busy);
        let kind = if is_busy {
            one_of(rng, &[Kind::Fixed, Kind::Kinematic, Kind::Dynamic, Kind::Dynamic, Kind::Dynamic])
        } else {
            Kind::Dynamic
        };
        let speed = one_of(rng, &[0.0, 50.0, 400.0, 3000.0]) * if kind == Kind::Dynamic { 1.0 } else { 0.05 };
        let mut body = Body::new(kind, any_shape(rng, size))
            .at(at)
            .velocity(rng.direction() * speed)
            .mass(one_of(rng, &[1.0, 1.0, 4.0, 100.0]));
        body = body
            .restitution(one_of(rng, &[0.0, 0.0, 0.5, 1.0]))
            .friction(one_of(rng, &[0.0, 0.6]))
            .reports_touches(rng.below(4) == 0);
        if rng.below(3) > 0 {
            body = body.tumbles(true).spin(rng.between(-1.0, 1.0) * one_of(rng, &[0.0, 5.0, 40.0]));
        }
        if is_busy {
            body = body
                .sensor(rng.below(8) == 0)
                .hits(one_of(rng, &[None, None, None, Some(3)]))
                .layer(one_of(rng, &[1, 1, 2]));
            body = if rng.below(12) == 0 && kind != Kind::Dynamic {
                body.one_way(rng.direction())
            } else {
                body
            };
            body = if rng.below(2) == 0 && !self.ids.is_empty() {
                with_feature(rng, body, &self.ids)
            } else {
                body
            };
        }
        let id = self.world.add(body).unwrap();
        self.ids.push(id);
        let offset = self.rng.direction() * size;
        if self.rng.below(4) == 0
            && (self.sort != Sort::Passive
                || self.world.nearest(at + offset, 0.6 * size, Filter::new().skip(&[id])).unwrap().is_none())
        {
            let part = Body::dynamic(any_shape(&mut self.rng, 0.5 * size)).sensor(self.rng.below(3) == 0);
            let (part, turn) = (self.world.add(part).unwrap(), self.world.body(id).unwrap().angle());
            self.world.attach(part, id, angle::rotate(offset, -turn), 0.0).unwrap();
            self.ids.push(part);
        }
    }

    fn add_joint(&mut self) {
        let Self { world, rng, ids, sort, .. } = self;
        let [a, b] = [(); 2].map(|()| one_of(rng, ids));
        let points = [a, b].map(|id| world.body(id).unwrap().position() + any_point(rng, 6.0));
        let first = (*sort == Sort::Shaken || rng.below(4) > 0).then_some(a);
        let joint = any_joint(rng, [first, Some(b)], points, *sort != Sort::Busy);
        // Bodies that overlap as their joint snaps are eased apart, which may lift them.
        _ = world.add_joint(if *sort == Sort::Passive { joint.breaks_at(f32::INFINITY) } else { joint });
    }

    fn add_character(&mut self) {
        let (at, rng) = (self.any_place(), &mut self.rng);
        let shapes =
            [Shape::rect([12.0, 20.0]), Shape::circle(7.0), Shape::capsule([0.0, -4.0], [0.0, 4.0], 6.0)];
        let body = self
            .world
            .add(Body::kinematic(one_of(rng, &shapes)).at(at).mass(one_of(rng, &[0.1, 2.0, 200.0])))
            .unwrap();
        let is_top_down = self.world.gravity() == Vec2::ZERO;
        self.characters.push((
            if is_top_down { Character::top_down(body) } else { Character::new(body, Vec2::NEG_Y) },
            Vec2::ZERO,
        ));
    }

    /// What a game might do between two steps. Some of it is refused.
    pub fn edit(&mut self) {
        self.was_rearranged = self.world.steps() == 0 && self.sort != Sort::Passive;
        self.turned.clear();
        if self.sort == Sort::Shaken && self.rng.below(4) == 0 {
            let (speed, spin) =
                (one_of(&mut self.rng, &[0.0, 300.0, 3000.0]), one_of(&mut self.rng, &[0.0, 2.0, -20.0]));
            self.world.set_velocity(self.cage, self.rng.direction() * speed).unwrap();
            self.world.set_spin(self.cage, spin).unwrap();
        }
        while self.sort == Sort::Busy && self.rng.below(3) == 0 {
            let (at, id, radians) =
                (self.any_place(), one_of(&mut self.rng, &self.ids), self.rng.between(-3.0, 3.0));
            let (Self { world, rng, ids, .. }, choice) =
                (&mut *self, Rng::new(at.x.to_bits().into()).below(16));
            let is_in_middle = world.body(id).is_ok_and(|body| body.position().abs().max_element() < MIDDLE);
            _ = match choice {
                0 => world.set_velocity(id, at * 4.0),
                1 => world.apply_impulse(id, at * 10.0),
                2 => world.set_spin(id, radians * 4.0),
                3 => world.turn_to(id, radians),
                4 => world.remove(id),
                5..=8 => use_a_joint(rng, world, ids, true),
                9 => world.teleport(id, at),
                10 => world.detach(id),
                11 => world.set_angle(id, radians),
                12 if is_in_middle => world.edit(id, |body| with_feature(rng, body, ids)),
                13 if is_in_middle => world
                    .edit(id, |body| body.kind(one_of(rng, &[Kind::Fixed, Kind::Kinematic, Kind::Dynamic]))),
                _ => {
                    self.add_body();
                    Ok(())
                }
            };
            self.was_rearranged |= choice > 4;
            self.turned.extend((choice == 3).then_some(id));
        }
    }

    /// Steps the world, and then moves its characters.
    pub fn step(&mut self) {
        let Self { world, rng, dt, cage, .. } = self;
        let bars: Vec<BodyId> =
            world.bodies().filter(|body| body.root() == *cage).map(|body| body.id()).collect();
        match self.has_hook {
            true => world.step_with(*dt, |contact| {
                if bars.contains(&contact.b.id) { Response::BOUNCE } else { any_response(rng, contact) }
            }),
            false => world.step(*dt),
        }
        .unwrap();
        self.moves.clear();
        for (character, velocity) in &mut self.characters {
            let wish = match self.sort {
                Sort::Idle => *velocity * world.gravity().normalize_or_zero() + world.gravity() * *dt,
                _ if rng.below(8) == 0 => any_point(rng, 300.0),
                _ => *velocity + world.gravity() * *dt,
            };
            let movement = character.move_and_slide(world, wish, *dt).unwrap();
            *velocity = movement.velocity;
            self.moves.push((wish, movement));
        }
    }
}
