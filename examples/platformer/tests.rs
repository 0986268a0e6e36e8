use breakout_core::{Filter, Rng, Tile};
use breakout_minifb::{App, Input, Key};

use crate::game::{Game, LEDGE};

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
    for tick in 0..1_500 {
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
                .hold(Key::Up, true)
                .press(Key::Space, rng.below(20) == 0)
                .press(Key::Down, rng.below(20) == 0)
        });
        assert!(
            end.world.body(end.hero.body()).unwrap().position().x > 300.0,
            "the hero never crossed the hill"
        );
    }
}

#[test]
fn random_keys_never_put_the_hero_or_the_crate_in_the_ground() {
    let mut found = Vec::new();
    for seed in 0..20 {
        let (mut game, mut rng, mut held) = (Game::new().unwrap(), Rng::new(seed), Key::Right);
        for tick in 0..3_000 {
            if rng.below(30) == 0 {
                held = [Key::Left, Key::Right, Key::Right, Key::Down][rng.below(4) as usize];
            }
            let input =
                Input::new().press(held, true).hold(Key::Up, true).press(Key::Space, rng.below(60) == 0);
            game.tick(&input, DT).unwrap();
            for id in [game.hero.body(), game.wooden_crate] {
                let (body, skip) = (game.world.body(id).unwrap(), [id, game.ferry]);
                game.world
                    .overlap_aabb(body.bounds().grown(-0.01), Filter::new().skip(&skip), &mut found)
                    .unwrap();
                let map = game.world.map(game.map).unwrap();
                found.retain(|party| party.cell.is_none_or(|cell| map.tile(cell).unwrap() != LEDGE));
                assert_eq!(found, [], "seed {seed}, tick {tick}: {body:?}");
            }
        }
    }
}
