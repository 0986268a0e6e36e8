//! The golden runs. Each hashes its state all along the way, and checks that it did what it is here for.

use std::collections::BTreeSet;

use breakout_core::game::{Autoplay, Outcome, Playback, Setup};
use breakout_core::limits::MAX_COORDINATE;
use breakout_core::{Body, Checksum, Event, Form, Kind, PHYSICS_REVISION, Party, Rng, Shape, World};

use crate::autoplay;
use crate::controller::Controls;
use crate::game::Game as Platformer;
use crate::random::{DT, add_walls, any_point};
use crate::rigid;
use crate::script::{Script, add_event};
use crate::seen::seen;

/// The runs that use only what Breakout does. Replays hold their bits, so no release may change them.
pub fn permanent() -> String {
    lines([("twins", twins()), ("classic", breakout(Setup::classic())), ("modern", under_the_first_rules())])
}

/// The runs whose bits belong to one physics revision.
pub fn of_this_revision() -> String {
    let mut rng = Rng::new(1);
    let random_controls = |_: &Platformer| Controls {
        direction: [rng.between(-0.5, 1.0), [0.0, 1.0][usize::from(rng.below(8) == 0)]].into(),
        starts_jump: rng.below(20) == 0,
        holds_jump: rng.below(8) > 0,
        starts_dash: rng.below(20) == 0,
        attacks: rng.below(20) == 0,
    };
    let runs = [
        ("scripts", scripts()),
        ("turning-and-hooks", turning_and_hooks()),
        ("extremes", extremes()),
        ("pile", pile()),
        ("horde", horde()),
        ("collapse", collapse()),
        ("joints", joints()),
        ("too-little-room", too_little_room()),
        ("platformer", platformer_to_the_flag()),
        ("platformer-at-random", platformer(random_controls, None).0),
    ];
    format!("revision {PHYSICS_REVISION}\n{}", lines(runs))
}

/// A line for each run, with its name and its checksum.
fn lines<const COUNT: usize>(runs: [(&str, Checksum); COUNT]) -> String {
    runs.map(|(name, sum)| format!("{name} {:016x}\n", sum.finish())).concat()
}

/// Random edits, steps, character moves and queries.
fn scripts() -> Checksum {
    let (mut sum, mut seen) = (Checksum::new(), BTreeSet::new());
    for seed in 0..24 {
        let mut script = Script::new(seed);
        for _ in 0..150 {
            sum = sum.u64(script.tick());
            seen.extend(script.world.events().filter_map(|event| describe(&script.world, event)));
        }
    }
    let shapes = ["capsule", "circle", "polygon", "rect", "segment"];
    let hits = shapes.iter().flat_map(|a| shapes.iter().chain(&["tile"]).map(move |b| pair(a, b)));
    let others = ["broken", "crushed", "entered a body", "entered a tile", "left a body", "left a tile"];
    let missing: Vec<_> = hits.chain(others.map(String::from)).filter(|it| !seen.contains(it)).collect();
    assert!(missing.is_empty(), "the scripts never had {missing:?}");
    sum
}

/// The same, with spin, parts, grounds, rolling, ropes, rules and a hook.
fn turning_and_hooks() -> Checksum {
    let (mut sum, mut seen) = (Checksum::new(), [false; 4]);
    for seed in 0..16 {
        let mut script = Script::with_features(seed);
        for _ in 0..100 {
            sum = sum.u64(script.tick());
            for event in script.world.events() {
                seen[0] |= matches!(event, Event::Parted(_));
                let Event::Hit(hit) = event else { continue };
                let Ok(other) = script.world.body(hit.b.id) else { continue };
                seen[1] |= hit.b.segment().is_some();
                seen[2] |= other.spin() != 0.0;
                seen[3] |= other.parent().is_some();
            }
        }
    }
    assert_eq!(seen, [true; 4]);
    sum
}

fn pair(a: &str, b: &str) -> String {
    format!("a hit of {} and {}", a.min(b), a.max(b))
}

fn describe(world: &World, event: Event) -> Option<String> {
    let sensor = |party: Party| if party.cell.is_some() { "a tile" } else { "a body" };
    Some(match event {
        Event::Hit(hit) => pair(shape_name(world, hit.a)?, shape_name(world, hit.b)?),
        Event::Broken(_) => "broken".into(),
        Event::Crushed(_) => "crushed".into(),
        Event::Entered(crossing) => format!("entered {}", sensor(crossing.sensor)),
        Event::Left(crossing) => format!("left {}", sensor(crossing.sensor)),
        _ => return None,
    })
}

fn shape_name(world: &World, party: Party) -> Option<&'static str> {
    Some(match world.body(party.id).ok()?.shape().form() {
        _ if party.cell.is_some() => "tile",
        Form::Rect { .. } => "rect",
        Form::Circle { .. } => "circle",
        Form::Capsule { radius: 0.0, .. } => "segment",
        Form::Capsule { .. } => "capsule",
        Form::Polygon { .. } => "polygon",
        other => panic!("{other:?}"),
    })
}

/// Steps a world, and returns a hash of its states and events, and those events.
fn run(world: &mut World, ticks: u32) -> (Checksum, Vec<Event>) {
    let (mut sum, mut events) = (Checksum::new(), Vec::new());
    for _ in 0..ticks {
        world.step(DT).unwrap();
        sum = world.events().fold(sum.u64(seen(world)), add_event);
        events.extend(world.events());
    }
    (sum, events)
}

/// One ball too fast for its room, and one that flies to the edge of the world.
fn extremes() -> Checksum {
    let mut world = World::new();
    add_walls(&mut world, 10.0);
    let ball = Body::dynamic(Shape::circle(3.0)).restitution(1.0).velocity([1e6, 3e5]);
    world.add(ball).unwrap();
    world.add(ball.at([MAX_COORDINATE - 5e4, 0.0])).unwrap();
    let (sum, events) = run(&mut world, 10);
    assert!(events.iter().any(|event| matches!(event, Event::Stalled(_))));
    assert!(events.iter().any(|event| matches!(event, Event::Limited(_))));
    sum
}

/// Pairs of balls on one path, which ignore each other and so hit each corner at the same instant.
fn twins() -> Checksum {
    let (mut world, mut rng) = (World::new(), Rng::new(1));
    add_walls(&mut world, 100.0);
    for index in 0..16 {
        let at = [index % 4, index / 4].map(|place| place as f32 * 40.0 - 60.0);
        world.add(Body::fixed(Shape::rect([12.0, 8.0])).at(at)).unwrap();
    }
    for _ in 0..4 {
        let ball = Body::dynamic(Shape::circle(6.0)).restitution(1.0).layer(2).mask(1);
        let ball = ball.velocity(rng.direction() * 600.0);
        [ball, ball].into_iter().for_each(|ball| _ = world.add(ball).unwrap());
    }
    let (sum, events) = run(&mut world, 300);
    assert!(
        events.iter().any(|event| matches!(event, Event::Hit(hit) if hit.normal.x * hit.normal.y != 0.0))
    );
    sum
}

/// Balls that fall into a box, on top of each other.
fn pile() -> Checksum {
    let (mut world, mut rng) = (World::new(), Rng::new(1));
    world.set_gravity([0.0, 1000.0]).unwrap();
    add_walls(&mut world, 50.0);
    for index in 0..49 {
        let at = [index % 7, index / 7].map(|place| (place - 3) as f32 * 14.0);
        let ball = Body::dynamic(Shape::circle(rng.between(4.0, 6.5))).restitution(0.3).friction(0.3);
        world.add(ball.at(at).velocity(any_point(&mut rng, 100.0))).unwrap();
    }
    let (sum, _) = run(&mut world, 400);
    let balls = || world.bodies().filter(|body| body.kind() == Kind::Dynamic);
    assert!(balls().all(|ball| ball.velocity().length() < 10.0), "the pile has not settled");
    assert!(balls().any(|ball| ball.position().y < 20.0), "no ball lies on others");
    sum
}

/// Chasers of two shapes, in a crowd that is large enough for every lane and many colors of the solver.
fn horde() -> Checksum {
    let (mut world, mut rng, mut sum) = (World::new(), Rng::new(1), Checksum::new());
    let player = world.add(Body::kinematic(Shape::circle(12.0)).velocity([30.0, 10.0])).unwrap();
    let chasers: Vec<_> = (0..150)
        .map(|index| {
            let shape = if index % 8 == 0 { Shape::rect([12.0, 12.0]) } else { Shape::circle(8.0) };
            world.add(Body::dynamic(shape).at(any_point(&mut rng, 160.0))).unwrap()
        })
        .collect();
    let offset =
        |world: &World, id| world.body(player).unwrap().position() - world.body(id).unwrap().position();
    for _ in 0..200 {
        for &id in &chasers {
            world.set_velocity(id, offset(&world, id).normalize_or_zero() * 60.0).unwrap();
        }
        sum = sum.u64(run(&mut world, 1).0.finish());
    }
    assert!(chasers.iter().all(|&id| offset(&world, id).length() < 160.0), "the horde has not closed in");
    sum
}

fn collapse() -> Checksum {
    let mut world = rigid::collapse();
    let (sum, _) = run(&mut world, 200);
    assert!(world.bodies().filter(|body| body.angle().abs() > 1.0).count() > 10, "too few have toppled");
    sum
}

fn joints() -> Checksum {
    let (sum, events) = run(&mut rigid::workshop(), 200);
    assert!(events.iter().any(|event| matches!(event, Event::Snapped(_))));
    sum
}

/// Balls on one spot, some of which part slowly, and a ball that has outgrown its corridor.
fn too_little_room() -> Checksum {
    let mut world = World::new();
    let ball = Body::dynamic(Shape::circle(5.0));
    for index in 0..40 {
        world.add(if index % 4 == 0 { ball.max_push_speed(100.0) } else { ball }).unwrap();
    }
    for y in [490.0, 510.0] {
        world.add(Body::fixed(Shape::rect([500.0, 12.0])).at([0.0, y])).unwrap();
    }
    world.add(ball.at([0.0, 500.5]).velocity([20.0, 5.0])).unwrap();
    let (sum, events) = run(&mut world, 40);
    assert!(events.iter().any(|event| matches!(event, Event::Wedged(_))));
    sum
}

/// A game on autoplay, to its end or for five minutes.
fn breakout(setup: Setup) -> Checksum {
    let (mut game, mut player, mut sum) = (setup.start().unwrap(), Autoplay::new(1), Checksum::new());
    for _ in 0..300 * game.ticks_per_second() {
        if game.outcome() == Outcome::Playing {
            game.tick(player.input(&game));
            sum = sum.u64(game.checksum());
        }
    }
    assert!(game.score() > 0 && game.outcome() != Outcome::Lost);
    sum
}

/// A whole game of the built-in levels, as the first release's autoplay played it.
fn under_the_first_rules() -> Checksum {
    let replay = include_bytes!("../../../breakout-core/tests/game/stored/autoplay-1.replay");
    let (mut playback, mut sum) = (Playback::from_bytes(replay).unwrap(), Checksum::new());
    while !playback.is_finished() {
        playback.tick().unwrap();
        sum = sum.u64(playback.game().checksum());
    }
    sum
}

fn platformer_to_the_flag() -> Checksum {
    let controls = |game: &Platformer| autoplay::controls(game).unwrap();
    let (sum, end) = platformer(controls, None);
    assert!(end.has_won && end.coins > 0);
    assert_eq!(platformer(controls, Some(300)).0, sum, "a restored game went another way");
    sum
}

fn platformer(
    mut controls: impl FnMut(&Platformer) -> Controls,
    restores_at: Option<u32>,
) -> (Checksum, Platformer) {
    let (mut game, mut sum) = (Platformer::new().unwrap(), Checksum::new());
    for tick in 0..2_400 {
        if restores_at == Some(tick) {
            assert!(!game.has_won, "it is not midway");
            game = postcard::from_bytes(&postcard::to_allocvec(&game).unwrap()).unwrap();
        }
        game.step(controls(&game), DT).unwrap();
        sum = sum
            .u64(game.world.checksum())
            .u64(game.hero.character.checksum())
            .vec2(game.hero.velocity)
            .u64(game.coins);
    }
    (sum, game)
}
