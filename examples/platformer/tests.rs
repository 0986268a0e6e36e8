use breakout_core::{Filter, Rng, Shape, Tile, Vec2};
use breakout_minifb::{App, Input, Key};

use crate::controller::{Controls, Stance};
use crate::game::{CELL, Game, LEDGE};
use crate::grapple::RING;

const DT: f32 = 1.0 / 60.0;

fn bytes(game: &Game) -> Vec<u8> {
    postcard::to_allocvec(game).unwrap()
}

fn empty_cells(game: &Game) -> u64 {
    let map = game.world.map(game.map).unwrap();
    let cells = map.cells();
    cells.filter(|&cell| map.tile(cell).unwrap() == Tile::EMPTY).count() as u64
}

/// Plays one game straight through, beside one that is stored and restored before every tick.
fn play_beside_a_restored_copy(mut input: impl FnMut(&mut Game) -> Input) -> Game {
    let (mut game, mut restored) = (Game::new().unwrap(), Game::new().unwrap());
    for tick in 0..2_400 {
        restored = match tick % 2 {
            0 => postcard::from_bytes(&bytes(&restored)).unwrap(),
            _ => serde_json::from_str(&serde_json::to_string(&restored).unwrap()).unwrap(),
        };
        let input = input(&mut game);
        game.tick(&input, DT).unwrap();
        restored.tick(&input, DT).unwrap();
        assert!(restored.world.events().eq(game.world.events()), "the events differ at tick {tick}");
        assert_eq!(restored.world.checksum(), game.world.checksum(), "at tick {tick}");
        assert!(bytes(&restored) == bytes(&game), "the states differ at tick {tick}");
    }
    restored
}

#[test]
fn a_restored_game_goes_on_bit_for_bit_to_the_flag() {
    let (start, end) = (Game::new().unwrap(), play_beside_a_restored_copy(Game::autoplay));
    let crate_x = |game: &Game| game.world.body(game.wooden_crate).unwrap().position().x;
    assert!(end.has_won && end.coins > 0);
    assert!(crate_x(&end) > crate_x(&start) + 50.0, "the crate was not pushed");
    assert_eq!(empty_cells(&end), empty_cells(&start) + end.coins);
}

#[test]
fn a_restored_game_goes_on_bit_for_bit_with_random_keys() {
    for seed in 0..3 {
        let mut rng = Rng::new(seed);
        let end = play_beside_a_restored_copy(|_| {
            let input = Input::new().hold(Key::Right, rng.below(5) > 0).hold(Key::Left, rng.below(4) == 0);
            input
                .hold(Key::Space, true)
                .press(Key::Space, rng.below(20) == 0)
                .press(Key::Down, rng.below(20) == 0)
        });
        assert!(
            end.world.body(end.hero.character.body()).unwrap().position().x > 300.0,
            "the hero never crossed the hill"
        );
    }
}

#[test]
fn random_keys_never_put_the_hero_or_the_crate_in_the_ground() {
    let mut found = Vec::new();
    for seed in 0..8 {
        let (mut game, mut rng, mut held) = (Game::new().unwrap(), Rng::new(seed), Key::Right);
        for tick in 0..3_000 {
            if rng.below(30) == 0 {
                held = [Key::Left, Key::Right, Key::Right, Key::Down][rng.below(4) as usize];
            }
            let input =
                Input::new().press(held, true).hold(Key::Space, true).press(Key::Space, rng.below(60) == 0);
            let falls = game.falls;
            game.tick(&input, DT).unwrap();
            // It may come back on a beetle, until its next move.
            for id in
                [game.hero.character.body(), game.wooden_crate].into_iter().filter(|_| game.falls == falls)
            {
                let (body, mut skip) =
                    (game.world.body(id).unwrap(), vec![id, game.ferry, game.seesaw, game.wooden_crate]);
                skip.extend(&game.bridge);
                // What tumbles may dip a little.
                let core = Shape::rect(
                    body.shape().bounds(Vec2::ZERO).unwrap().size() - if body.tumbles() { 6.0 } else { 0.02 },
                );
                game.world
                    .overlap_shape(
                        &core.turned(body.angle()),
                        body.position(),
                        Filter::new().skip(&skip),
                        &mut found,
                    )
                    .unwrap();
                let map = game.world.map(game.map).unwrap();
                found.retain(|party| party.cell.is_none_or(|cell| map.tile(cell).unwrap() != LEDGE));
                assert_eq!(found, [], "seed {seed}, tick {tick}: {body:?}");
            }
        }
    }
}

/// A game whose hero has landed in this cell.
fn at_cell(cell: [f32; 2]) -> Game {
    let mut game = Game::new().unwrap();
    game.world.teleport(game.hero.character.body(), (Vec2::from(cell) + 0.5) * CELL).unwrap();
    play(&mut game, Controls::default(), 10);
    game
}

/// It returns the highest that the hero's feet came, in cells.
fn play(game: &mut Game, controls: Controls, ticks: u32) -> f32 {
    let tick = |tick| {
        game.step(Controls { starts_jump: controls.starts_jump && tick == 0, ..controls }, DT).unwrap();
        feet(game).y
    };
    (0..ticks).map(tick).fold(f32::MAX, f32::min)
}

fn feet(game: &Game) -> Vec2 {
    let bounds = game.world.body(game.hero.character.body()).unwrap().bounds();
    Vec2::new(bounds.center().x, bounds.max.y) / CELL
}

fn going(direction: [f32; 2]) -> Controls {
    Controls { direction: direction.into(), ..Controls::default() }
}

const JUMP: Controls = Controls {
    direction: Vec2::ZERO,
    starts_jump: true,
    holds_jump: true,
    starts_dash: false,
    attacks: false,
};

#[test]
fn a_jump_is_lower_if_it_is_let_go_and_may_come_a_little_early_or_late() {
    let (high, low) = (
        play(&mut at_cell([2.0, 11.0]), JUMP, 60),
        play(&mut at_cell([2.0, 11.0]), Controls { holds_jump: false, ..JUMP }, 60),
    );
    assert!(high < 8.5 && low > 10.0 && low < 11.0, "{high} {low}");
    for (wait, jumps) in [(3, true), (9, false)] {
        let mut late = at_cell([69.0, 4.0]);
        while late.hero.character.is_on_floor() {
            play(&mut late, going([1.0, 0.0]), 1);
        }
        play(&mut late, going([1.0, 0.0]), wait);
        assert_eq!(play(&mut late, JUMP, 20) < 4.0, jumps);

        let mut early = at_cell([2.0, 11.0]);
        play(&mut early, JUMP, 49 - wait);
        assert_eq!(play(&mut early, JUMP, 30) < 9.0, jumps);
    }
}

#[test]
fn it_stays_crouched_in_the_tunnel() {
    let mut game = at_cell([64.0, 4.0]);
    play(&mut game, going([1.0, 0.0]), 30);
    assert!(feet(&game).x < 65.0);
    play(&mut game, going([1.0, 1.0]), 30);
    play(&mut game, going([1.0, 0.0]), 10);
    assert!(feet(&game).x > 66.0 && game.hero.stance == Stance::Crouched);
    play(&mut game, going([1.0, 0.0]), 45);
    assert_eq!(game.hero.stance, Stance::Upright);
}

#[test]
fn it_climbs_the_ladder_both_ways() {
    let mut game = at_cell([62.0, 4.0]);
    play(&mut game, going([0.0, 1.0]), 30);
    play(&mut game, going([0.0, 0.0]), 30);
    assert!(game.hero.stance == Stance::Climbing && (6.5..7.5).contains(&feet(&game).y));
    play(&mut game, going([0.0, -1.0]), 60);
    assert!(game.hero.character.is_on_floor() && (feet(&game).y - 5.0).abs() < 1e-3);
}

#[test]
fn a_beetle_carries_it() {
    let mut game = at_cell([55.3, 7.5]);
    let beetle = |game: &Game| game.world.body(game.beetles[0].character.body()).unwrap().position() / CELL;
    let (start, seat) = (feet(&game), feet(&game) - beetle(&game));
    play(&mut game, Controls::default(), 60);
    assert!(feet(&game).x < start.x - 1.0 && (feet(&game) - beetle(&game)).abs_diff_eq(seat, 1e-3));
}

#[test]
fn the_belt_and_the_seesaw_carry_the_hero_and_the_sword_strikes_a_beetle() {
    let stand = |cell: [f32; 2], ticks: u32, attacks: bool| {
        let mut game = Game::new().unwrap();
        let hero = game.hero.character.body();
        game.world.teleport(hero, Vec2::from(cell) * CELL).unwrap();
        (0..ticks).for_each(|_| game.step(Controls { attacks, ..Controls::default() }, DT).unwrap());
        assert!(game.hero.character.is_on_floor());
        (game.world.body(hero).unwrap().position() / CELL, game.beetles.len())
    };
    assert!((stand([53.0, 8.56], 60, false).0.x - (53.0 - 70.0 / CELL)).abs() < 0.1);
    assert!(stand([46.5, 5.4], 70, false).0.y > 5.6);
    assert_eq!([false, true].map(|attacks| stand([54.5, 8.56], 30, attacks).1), [3, 2]);
}

#[test]
fn the_bridge_sags_under_the_hero_who_crosses_it() {
    let mut game = at_cell([30.0, 6.0]);
    let mut lowest = 0f32;
    while feet(&game).x < 36.3 {
        play(&mut game, going([0.5, 0.0]), 1);
        assert!(game.hero.character.is_on_floor() && game.world.steps() < 300, "at {}", feet(&game));
        lowest = lowest.max(feet(&game).y);
    }
    assert!((7.3..7.6).contains(&lowest), "{lowest}");
}

#[test]
fn it_swings_over_the_chasm_on_the_grapple() {
    let mut game = at_cell([69.0, 4.0]);
    while game.grapple.rope.is_none() {
        play(&mut game, going([1.0, -1.0]), 1);
        assert!(game.world.steps() < 100);
    }
    while feet(&game).x * CELL < RING.x + 80.0 {
        play(&mut game, going([1.0, 0.0]), 1);
        assert!(game.world.steps() < 200);
    }
    play(&mut game, Controls { direction: Vec2::X, ..JUMP }, 70);
    assert!(game.grapple.rope.is_none() && game.falls == 0 && feet(&game).x > 78.0);
}

#[test]
fn the_belt_takes_no_beetle_and_a_hero_only_once() {
    let mut game = at_cell([54.0, 8.0]);
    play(&mut game, going([-1.0, 0.0]), 20);
    play(&mut game, Controls::default(), 1_200);
    assert_eq!(game.falls, 1);
    assert!(game.beetles.iter().all(|beetle| beetle.character.is_on_floor()));
}
