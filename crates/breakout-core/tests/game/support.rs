use breakout_core::game::{Autoplay, Game, Input, LevelSet, Outcome, Rules, Setup};

/// An input made by `edit`.
pub fn input(edit: impl FnOnce(&mut Input)) -> Input {
    let mut input = Input::default();
    edit(&mut input);
    input
}

/// Lets autoplay go on until the game is over, or for `ticks`.
pub fn autoplay(game: &mut Game, seed: u64, ticks: u32) {
    let mut player = Autoplay::new(seed);
    for _ in 0..ticks {
        if game.outcome() == Outcome::Playing {
            game.tick(player.input(game));
        }
    }
}

/// A level in the file format, whose grids begin with the given rows and are otherwise empty.
pub fn level_text(author: &str, title: &str, bricks: &[&str], bonuses: &[&str]) -> String {
    let grid = |rows: &[&str]| -> String {
        (0..18).map(|row| format!("{:.<14}\n", rows.get(row).unwrap_or(&""))).collect()
    };
    format!("Level:\n{author}\n{title}\nBricks:\n{}Bonus:\n{}", grid(bricks), grid(bonuses))
}

/// Two levels with every kind of brick, and a bonus in each, under the first rules.
pub fn busy_first_game() -> Setup {
    let level = |top: usize, bricks: &[&str]| {
        let bonuses = ["bbmmwwpp**ss++", "b?-><l012345wp", "pwbsm*?+bpw<b>"];
        let lowered = |rows: &[&str]| [&vec![""; top], rows].concat().join("\n");
        let (bricks, bonuses) = (lowered(bricks), lowered(&bonuses));
        level_text(
            "Zoé",
            "Busy",
            &bricks.split('\n').collect::<Vec<_>>(),
            &bonuses.split('\n').collect::<Vec<_>>(),
        )
    };
    let text = level(2, &["zzccvv##@@yyEE", "d*!abcxyzv*!de", "fgh*ijk*FG*HI!"])
        + &level(12, &["Ezy@cv##vc@yzE", "c*v!b*yy*b!v*c", "d*ad*x**x*da*d"]);
    Setup::modern(LevelSet::from_bytes(text.as_bytes()).unwrap()).rules(Rules::First)
}

/// Two levels with every kind of brick and every bonus, under the second rules.
pub fn busy_second_game() -> Setup {
    let lowered = |rows: [&'static str; 3]| [&[""; 10][..], &rows].concat();
    let bricks = lowered(["Ezy@cv##vc@yzE", "c*v!b*yy*b!v*c", "d*ad*x**x*da*d"]);
    let bonuses = lowered(["bgmjw&p}*{s!+~", "b?-><l0f2d4cWp", "pwbsm*?}jgw&~W"]);
    let text = level_text("Zoé", "Busier", &bricks, &bonuses).repeat(2);
    Setup::modern(LevelSet::from_bytes(text.as_bytes()).unwrap())
}
