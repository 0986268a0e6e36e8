//! A random sequence of edits, steps and queries that uses all of a world. It is the same on every platform.

use breakout_core::{
    Body, BodyId, Character, Checksum, Event, Filter, Kind, Party, Response, Rng, Shape, Tile, TileMap, World,
};

use super::features::{any_response, any_special_tile, use_a_feature};
use super::random::{DT, add_walls, any_body, any_point, any_shape, one_of};

#[derive(Clone)]
pub struct Script {
    pub world: World,
    pub hero: Character,
    rng: Rng,
    map: BodyId,
    /// Every handle so far, the stale ones too.
    ids: Vec<BodyId>,
    uses_features: bool,
    pub hook: Hook,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Hook {
    None,
    AsUsual,
    Random,
}

fn tiles() -> [Tile; 7] {
    let coin = Tile::shaped(Shape::circle(4.0)).sensor(true);
    [
        Tile::EMPTY,
        Tile::EMPTY,
        Tile::full(),
        Tile::slope(0.0, 1.0),
        Tile::ceiling_slope(0.5, 0.2),
        Tile::full().one_way(true),
        coin,
    ]
}

impl Script {
    pub fn new(seed: u64) -> Self {
        let (mut rng, mut world) = (Rng::new(seed), World::new());
        add_walls(&mut world, 130.0);
        world.set_gravity([0.0, one_of(&mut rng, &[0.0, 1000.0, 1000.0])]).unwrap();
        let cells: Vec<u32> = (0..26).map(|_| rng.below(7)).collect();
        let map = world
            .add_map(TileMap::from_cells(&cells, 13, &tiles(), [20.0, 15.0]).unwrap().at([-130.0, 100.0]))
            .unwrap();
        let hero =
            Character::new(world.add(Body::kinematic(any_shape(&mut rng, 12.0))).unwrap(), [0.0, -1.0])
                .step_height(3.0);
        let ids = (0..20).map(|_| world.add(any_body(&mut rng)).unwrap()).collect();
        Self { world, hero, rng, map, ids, uses_features: false, hook: Hook::None }
    }

    /// It also turns, attaches, ties and gives rules, and with an odd seed has a hook.
    pub fn with_features(seed: u64) -> Self {
        let hook = if seed % 2 == 1 { Hook::Random } else { Hook::None };
        let mut script = Self { uses_features: true, hook, ..Self::new(seed) };
        (0..20).for_each(|_| _ = use_a_feature(&mut script.rng, &mut script.world, &mut script.ids));
        script
    }

    /// One of either sort.
    pub fn any(seed: u64) -> Self {
        if seed.is_multiple_of(3) { Self::new(seed) } else { Self::with_features(seed) }
    }

    /// Makes a few edits, some of which are refused, and returns a hash of their answers.
    pub fn edit(&mut self) -> Checksum {
        let Self { world, rng, ids, .. } = self;
        let mut sum = Checksum::new();
        while rng.below(3) == 0 {
            let (id, point, other) = (one_of(rng, ids), any_point(rng, 100.0), any_body(rng));
            let result = match rng.below(12) {
                0 | 1 => world.add(other).map(|id| ids.push(id)),
                2 => world.remove(id),
                3 => world.teleport(id, point),
                4 => world.set_velocity(id, point * 4.0),
                5 => world.apply_impulse(id, point * 10.0),
                6 => world.move_to(id, point),
                7 => world.edit(id, |_| other),
                8 => world.edit(id, |body| body.shape(any_shape(rng, 20.0))),
                9 => world.edit(id, |body| {
                    body.kind(one_of(rng, &[Kind::Fixed, Kind::Kinematic, Kind::Dynamic]))
                        .sensor(rng.below(3) == 0)
                }),
                10 => world
                    .edit(id, |body| body.acceleration(point * 5.0).max_speed(300.0).mask(1 + rng.below(3))),
                _ => world.set_tile(self.map, [rng.below(14), rng.below(2)], one_of(rng, &tiles())),
            };
            sum = sum.u64(u64::from(result.is_ok())).u64(ids[ids.len() - 1].to_bits());
        }
        while self.uses_features && rng.below(3) == 0 {
            let result = match rng.below(12) {
                0 | 1 => {
                    let tiles: Vec<Tile> = (0..rng.below(4)).map(|_| any_special_tile(rng)).collect();
                    world.set_compound(self.map, [rng.below(13), rng.below(2)], &tiles)
                }
                _ => use_a_feature(rng, world, ids),
            };
            sum = sum.u64(u64::from(result.is_ok()));
        }
        sum
    }

    /// Steps, moves the character and queries. It returns a hash of all that it saw.
    pub fn play(&mut self) -> Checksum {
        let Self { world, hero, rng, .. } = self;
        let dt = one_of(rng, &[DT, DT, DT, DT, 0.1, 0.0]);
        match self.hook {
            Hook::None => world.step(dt),
            Hook::AsUsual => world.step_with(dt, |_| Response::BOUNCE),
            Hook::Random => world.step_with(dt, |contact| any_response(rng, contact)),
        }
        .unwrap();
        let mut sum = world.events().fold(Checksum::new(), add_event);
        let moved =
            hero.move_and_slide(world, [rng.between(-200.0, 200.0), rng.between(-200.0, 400.0)], dt).unwrap();
        sum = sum.vec2(moved.velocity).u64(hero.checksum());

        let (shape, from, by, filter) =
            (any_shape(rng, 20.0), any_point(rng, 120.0), any_point(rng, 300.0), Filter::new().sensors(true));
        let (mut hits, mut found, mut touches) = (Vec::new(), Vec::new(), Vec::new());
        world.cast_ray_all(from, by, filter, &mut hits).unwrap();
        hits.extend(world.cast_shape(&shape, from, by, filter).unwrap());
        world.overlap_shape(&shape, from, filter, &mut found).unwrap();
        found.extend(world.nearest(from, 50.0, filter).unwrap().map(|nearest| nearest.body));
        world.touching(hero.body(), filter, &mut touches).unwrap();
        sum = hits.iter().fold(sum, |sum, hit| {
            add_party(sum, hit.body).f32(hit.fraction).vec2(hit.point).vec2(hit.normal)
        });
        sum = touches
            .iter()
            .fold(sum, |sum, touch| add_party(sum, touch.body).vec2(touch.point).vec2(touch.normal));
        found.into_iter().fold(sum, add_party).u64(world.checksum())
    }

    pub fn tick(&mut self) -> u64 {
        self.edit().u64(self.play().finish()).finish()
    }
}

fn add_party(sum: Checksum, party: Party) -> Checksum {
    party
        .cell
        .or(party.segment().map(|segment| [segment, 0]))
        .into_iter()
        .flatten()
        .fold(sum.u64(party.id.to_bits()).u64(party.user_data), |sum, index| sum.u64(index.into()))
}

pub fn add_event(sum: Checksum, event: Event) -> Checksum {
    let (sum, one, other) = match event {
        Event::Hit(hit) => (sum.u64(0).vec2(hit.point).vec2(hit.normal).f32(hit.speed), hit.a, hit.b),
        Event::Broken(broken) => (sum.u64(1).vec2(broken.position), broken.body, broken.by),
        Event::Entered(crossing) => (sum.u64(2), crossing.body, crossing.sensor),
        Event::Left(crossing) => (sum.u64(3), crossing.body, crossing.sensor),
        Event::Crushed(crush) => (sum.u64(4), crush.body, crush.by),
        Event::Stalled(notice) | Event::Limited(notice) => (sum.u64(5), notice.body, notice.body),
        Event::Wedged(notice) => (sum.u64(6), notice.body, notice.body),
        Event::Touched(touch) => (sum.u64(7), touch.body, touch.other),
        Event::Parted(touch) => (sum.u64(8), touch.body, touch.other),
        Event::Snapped(snap) => {
            return sum.u64(9).u64(snap.joint.to_bits()).vec2(snap.force).f32(snap.torque);
        }
        other => panic!("{other:?}"),
    };
    add_party(add_party(sum.f32(event.time()), one), other)
}
