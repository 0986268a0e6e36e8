//! The sets of LBreakout2, which are not ours to keep here. `docs/levels.md` says where to get them.

use breakout_core::game::{Game, LevelSet, Rules, Setup};

use crate::play::Play;

#[test]
#[ignore = "needs the folder of sets in LBREAKOUT2_LEVELS"]
fn every_real_level_loads_and_plays_for_a_minute() {
    let folder = std::env::var_os("LBREAKOUT2_LEVELS").expect("LBREAKOUT2_LEVELS names the folder of sets");
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let (mut levels, mut wins) = (0, [0, 0]);
    for path in &paths {
        println!("{}", path.display());
        let set = LevelSet::from_bytes(&std::fs::read(path).unwrap()).unwrap();
        for number in 1..=set.levels().len() {
            levels += 1;
            for (rules, wins) in [Rules::First, Rules::Second].into_iter().zip(&mut wins) {
                let play = Play::of(Setup::modern(set.clone()).level(number).rules(rules), levels);
                *wins += u32::from(clears_a_level_in_a_minute(play));
            }
        }
    }
    println!("{} sets, {levels} levels. Cleared under the first and the second rules: {wins:?}", paths.len());
    assert!(levels > 0, "the folder has no sets");
    assert!(wins[1] >= wins[0]);
}

fn clears_a_level_in_a_minute(mut play: Play) -> bool {
    let mut has_cleared = false;
    for _ in 0..3_600 {
        // Restarting keeps it on this level. Each tick checks that the balls are clear.
        play.auto(|game, input| input.restart = game.balls().count() == 0);
        has_cleared |= play.bricks_left() == 0;
    }
    let restored: Game = postcard::from_bytes(&postcard::to_allocvec(&play.game).unwrap()).unwrap();
    assert_eq!(restored.checksum(), play.checksum());
    has_cleared
}
