use breakout_core::game::{Bonus, Brick, LevelSet};

use crate::support::level_text;

fn sample() -> String {
    let first = level_text("Zoé", "Été", &["", "..abc.E#@", "dddddddddddddd"], &["", "..5l"]);
    format!("Version: 1.00\n{first}{}", level_text("", "Bonus:", &["v..*!xyz"], &["?"]))
}

fn read(bytes: impl AsRef<[u8]>) -> LevelSet {
    LevelSet::from_bytes(bytes.as_ref()).unwrap()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    LevelSet::from_bytes(bytes.as_ref()).unwrap_err().to_string()
}

fn each_line(edit: impl Fn(&str) -> String) -> String {
    sample().lines().map(|line| edit(line) + "\n").collect()
}

/// The sample, with line `number` replaced by `lines`.
fn with_line(number: usize, lines: &[&str]) -> String {
    let text = sample();
    let mut all: Vec<_> = text.lines().collect();
    all.splice(number - 1..number, lines.iter().copied());
    all.join("\n") + "\n"
}

#[test]
fn lines_mean_what_their_position_says() {
    let set = read(sample());
    let [first, second] = set.levels() else { panic!("not two levels") };
    assert_eq!((first.author(), first.title(), first.bricks_to_break()), ("Zoé", "Été", 17));
    assert_eq!((second.author(), second.title(), second.bricks_to_break()), ("", "Bonus:", 6));
    assert_eq!(
        (first.brick(2, 1), first.bonus(2, 1)),
        (Brick::from_symbol('a'), Some(Bonus::Points(10_000)))
    );
    assert_eq!([first.brick(1, 1), first.brick(14, 1), first.brick(0, 18)], [None; 3]);
}

#[test]
fn a_file_as_people_save_it_reads_as_the_clean_one() {
    let text = sample();
    let trimmed = each_line(|line| line.trim_end_matches('.').into());
    let marked = format!("\u{feff}{text}");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let variants: [(&str, Vec<u8>); _] = [
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("CR CR LF", text.replace('\n', "\r\r\n").into()),
        ("byte-order mark", marked.clone().into()),
        ("UTF-16 LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&marked, u16::to_be_bytes)),
        ("Latin-1", text.chars().map(|character| character as u8).collect()),
        ("trailing spaces", each_line(|line| format!("{line}  \t ")).into()),
        ("blank lines", (text.replace("Level:", "\n \nLevel:") + "\n\n").into()),
        ("no final newline", text.trim_end().into()),
        ("DOS end of file", format!("{text}\u{1a}").into()),
        ("no version", with_line(1, &[]).into()),
        ("joined files", text.replace("Level:", "\u{feff}Version: 2.30\nLevel:").into()),
        ("other cases", text.replace("Level:", "LEVEL:").replace("Bricks:", "bricks:").into()),
        ("spaces for dots", text.replace('.', " ").into()),
        ("trimmed rows", trimmed.clone().into()),
        ("trimmed rows and end", trimmed.trim_end().into()),
        (
            "a 15th character",
            each_line(|line| format!("{line}{}", if line.len() == 14 { "Q" } else { "" })).into(),
        ),
    ];
    for (name, bytes) in variants {
        assert_eq!(LevelSet::from_bytes(&bytes), Ok(read(&text)), "{name}");
    }
}

#[test]
fn utf16_with_no_mark_is_refused_with_what_to_do() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let message = refusal(sample().encode_utf16().flat_map(bytes).collect::<Vec<u8>>());
        assert!(message.ends_with("UTF-16 with no byte-order mark: save it as UTF-8"), "{message}");
    }
}

#[test]
fn a_lone_latin1_letter_is_not_taken_for_another_script() {
    for title in ["naïve", "¨Poland", "Søren", "Muñoz", "½ way", "Þór", "90°"] {
        let bytes: Vec<u8> = level_text("", title, &[], &[]).chars().map(|it| it as u8).collect();
        assert_eq!(read(bytes).levels()[0].title(), title);
    }
}

#[test]
fn windows_punctuation_is_read() {
    let bytes: Vec<u8> =
        level_text("", "\u{80} \u{93}a\u{94} \u{9f}", &[], &[]).chars().map(|it| it as u8).collect();
    assert_eq!(read(bytes).levels()[0].title(), "€ “a” Ÿ");
}

#[test]
fn a_broken_file_gets_its_line_and_cause() {
    let cut = |lines: usize| sample().split_inclusive('\n').take(lines).collect::<String>();
    for (text, message) in [
        (String::new(), "there are no levels: each begins with a line \"Level:\""),
        (with_line(2, &["Stage:"]), "line 2: expected \"Level:\", but found \"Stage:\""),
        (with_line(3, &[]), "line 5: expected \"Bricks:\", but found \"..............\""),
        (with_line(7, &["..Q"]), "line 7: 'Q' in column 3 is not a brick"),
        (with_line(26, &["a"]), "line 26: 'a' in column 1 is not a bonus"),
        (with_line(7, &["dddddddddddddddd"]), "line 7: a row has 14 cells, but this one has 16"),
        (with_line(7, &[]), "line 23: \"Bricks:\" needs 18 rows, but has 17"),
        (with_line(7, &["d", "d"]), "line 24: expected \"Bonus:\", but found \"..............\""),
        (with_line(30, &[]), "line 42: \"Bonus:\" needs 18 rows, but has 17"),
        (cut(3), "line 4: the file ends where the title should be"),
        (cut(41), "line 42: \"Bonus:\" needs 18 rows, but has 17"),
        (cut(30) + "...", "line 32: \"Bonus:\" needs 18 rows, but has 7"),
    ] {
        assert_eq!(refusal(text), message);
    }
}

#[test]
fn control_characters_reach_neither_a_title_nor_a_message() {
    let set = read(level_text("a\tb\u{7}", "\u{1b}[2J\u{9b}red\u{7f}\u{202e}", &[], &[]));
    assert_eq!((set.levels()[0].author(), set.levels()[0].title()), ("a b", "red"));
    for text in [with_line(2, &["\u{1b}[2J\u{9b}"]), with_line(7, &["\u{1b}"])] {
        assert!(!refusal(text).contains(char::is_control));
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let text = level_text("Ada", "Large", &["d"], &[]);
    let mut bytes = text.clone().into_bytes();
    bytes.resize(LevelSet::MAX_BYTES, b' ');
    assert_eq!(read(&bytes), read(text));
    bytes.push(b' ');
    assert_eq!(refusal(bytes), "a level set is at most 8 MiB");

    let tiny = level_text("", "", &[], &[]).replace('.', "");
    assert!(refusal(tiny.repeat(LevelSet::MAX_LEVELS + 1)).ends_with("at most 20,000 levels"));
}

#[test]
fn all_twenty_nine_bonuses_load() {
    let symbols = ["012345lb+-><sm", "w*p?gfjdc~!&W}", "{"];
    let set = read(level_text("", "", &["d"], &symbols));
    for (row, symbols) in symbols.iter().enumerate() {
        for (column, symbol) in symbols.chars().enumerate() {
            assert_eq!(set.levels()[0].bonus(column, row), Some(Bonus::from_symbol(symbol).unwrap()));
        }
    }
}

#[test]
fn bricks_have_the_hits_and_scores_of_the_format() {
    let table = [("defghijkFGHIJKa", 1, 100), ("b", 2, 200), ("c", 3, 300), ("v", 4, 400), ("x*!", 1, 200)];
    for (symbols, hits, score) in
        table.into_iter().chain([("y", 2, 400), ("z", 3, 600), ("#@", 0, 1000), ("E", 0, 0)])
    {
        for brick in symbols.chars().map(|symbol| Brick::from_symbol(symbol).unwrap()) {
            assert_eq!((brick.hits().unwrap_or(0), brick.score()), (hits, score), "{brick:?}");
        }
    }
}

#[test]
fn every_built_in_level_has_a_title_and_bricks() {
    let set = LevelSet::built_in();
    assert_eq!(set.levels().len(), 7);
    assert!(set.levels().iter().all(|level| !level.title().is_empty() && level.bricks_to_break() >= 40));
}
