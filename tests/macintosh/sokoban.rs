//! The built-in Sokoban, which needs no ROM of Apple's.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use super::solver::{Cell, cells, solve, step};
use crate::common::{Sandbox, corpus_file, rises, utf16};

const OWN_LEVELS: &str = include_str!("../../tapes/sokoban/levels.txt");
/// It has all seven symbols but `@`.
const SMALL: &str = "#######\n#+ $  #\n# *   #\n#######\n";
const ARROWS: [&str; 4] = ["up", "down", "left", "right"];

/// The start of `struct Game` in `tapes/sokoban/src/game.h`.
#[derive(Debug)]
struct Game {
    level: usize,
    /// Moves, pushes, and crates that are not on goals.
    counts: [usize; 3],
    title: String,
    fault: String,
}

/// The game after each of these lists of commands.
fn play(sandbox: &Sandbox, arguments: &[&str], stages: &[impl AsRef<str>]) -> Vec<Game> {
    let script = stages.iter().enumerate().map(|(number, commands)| {
        format!("{}\nframes 60\ndump $1000 202 {number}.game\n", commands.as_ref())
    });
    let script = format!("frames 100\n{}", String::from_iter(script));
    sandbox.run(&[&["sokoban"], arguments].concat(), &script);
    let game = |number| {
        let bytes = sandbox.read(&format!("{number}.game"));
        let word = |at: usize| usize::from(u16::from_be_bytes([bytes[at], bytes[at + 1]]));
        let text = |at: usize| {
            bytes[at..].iter().take_while(|&&it| it != 0).map(|&it| char::from(it)).collect()
        };
        Game { level: word(0) + 1, counts: [2, 4, 6].map(word), title: text(24), fault: text(106) }
    };
    (0..stages.len()).map(game).collect()
}

fn counts(games: &[Game]) -> Vec<[usize; 3]> {
    games.iter().map(|game| game.counts).collect()
}

fn own_levels() -> Vec<&'static str> {
    OWN_LEVELS.split("\n\n").filter_map(|block| Some(block.split_once("\"\n")?.1)).collect()
}

fn presses(moves: &str, keys: [&str; 4]) -> String {
    let key = |letter: char| keys["udlr".find(letter.to_ascii_lowercase()).unwrap()];
    moves.chars().map(|letter| format!("key {}\n", key(letter))).collect()
}

fn solved_by(moves: &str) -> [usize; 3] {
    [moves.len(), moves.matches(char::is_uppercase).count(), 0]
}

/// For a level that has the largest tiles.
fn click(level: &str, (column, row): Cell) -> String {
    let (columns, rows) = (level.lines().map(str::len).max().unwrap(), level.lines().count());
    let (x, y) = (272 + 32 * column - 16 * columns as i32, 188 + 32 * row - 16 * rows as i32);
    format!("mouse {x} {y}\nclick\nframes 30\n")
}

#[test]
fn every_level_of_ours_can_be_solved_with_the_arrows() {
    let solutions: Vec<_> = own_levels().into_iter().map(|level| solve(level).unwrap()).collect();
    assert_eq!(solutions.len(), 8);
    let stages = solutions.iter().flat_map(|it| [presses(it, ARROWS), "key enter".into()]);
    let games = play(&Sandbox::new(), &[], &stages.collect::<Vec<_>>());
    for (number, moves) in solutions.iter().enumerate() {
        assert_eq!(
            (games[2 * number].level, games[2 * number].counts),
            (number + 1, solved_by(moves))
        );
    }
    assert_eq!((games[15].level, games[15].counts), (1, [0, 0, 3]));
}

#[test]
fn the_keypad_and_letters_move_too_and_a_held_key_repeats() {
    let moves = solve(own_levels()[0]).unwrap();
    let keypad = presses(&moves, ["keypad-8", "keypad-2", "keypad-4", "keypad-6"]);
    let letters = format!("key r; frames 30\n{}", presses(&moves, ["w", "s", "a", "d"]));
    let held = "key r; frames 30; hold right; frames 120; release right".into();
    let games = play(&Sandbox::new(), &[], &[keypad, letters, held]);
    assert_eq!(counts(&games), [solved_by(&moves), solved_by(&moves), [7, 5, 3]]);
}

#[test]
fn clicks_walk_and_push() {
    let level = own_levels()[1];
    let (moves, mut player) = (solve(level).unwrap(), cells(level, "@+")[0]);
    let (mut clicks, mut has_walked) = (String::new(), false);
    for letter in moves.chars() {
        let next = step(player, letter);
        if letter.is_uppercase() {
            clicks += &if has_walked { click(level, player) } else { String::new() };
            clicks += &click(level, next);
        }
        (player, has_walked) = (next, letter.is_lowercase());
    }
    let games = play(&Sandbox::new(), &["--", "2"], &[&clicks, "click"]);
    assert_eq!((games[0].counts, games[1].level), (solved_by(&moves), 3));
}

#[test]
fn undo_takes_back_a_key_or_a_whole_click_and_restores_the_picture() {
    let (sandbox, level) = (Sandbox::new(), own_levels()[0]);
    let stages = [
        "key up; key down; mouse 40 330; frames 20; screenshot before.png",
        &click(level, (6, 3)),
        "key right",
        "key u",
        "mouse 40 330; click; frames 40; key up; key down; key z; key z; key z; key down",
        "screenshot after.png; key u; key u; key u",
    ];
    let games = play(&sandbox, &[], &stages);
    assert_eq!(counts(&games), [[2, 0, 3], [5, 1, 3], [6, 2, 3], [5, 1, 3], [2, 0, 3], [0, 0, 3]]);
    assert!(sandbox.picture("before.png") == sandbox.picture("after.png"));
}

#[test]
fn a_level_is_chosen_from_its_page_or_with_the_buttons() {
    let stages = [
        "key l; frames 60; key down; key right; key enter",
        "key l; frames 60; mouse 320 100; click",
        "mouse 495 12; click",
        "key p",
        "key down; key l; frames 60; key l",
    ];
    let games = play(&Sandbox::new(), &[], &stages);
    assert_eq!(games.iter().map(|it| it.level).collect::<Vec<_>>(), [6, 3, 4, 3, 3]);
}

#[test]
fn a_crate_that_reaches_its_goal_chimes_unless_muted() {
    let sandbox = Sandbox::new();
    let record = |name| format!("record {name}.wav; key right; frames 30; record stop");
    let stages = [presses("rrRR", ARROWS), record("on"), "key m; key u".into(), record("off")];
    assert_eq!(play(&sandbox, &[], &stages)[3].counts, [5, 3, 2]);
    let heard = sandbox.sound("on.wav");
    let start = heard.iter().position(|[level, _]| *level > 2000).unwrap();
    // The first note is a G of 784 Hz, and this is a twentieth of a second of it.
    assert!((38..=40).contains(&rises(&heard[start..][..2400], 0)));
    assert!(sandbox.sound("off.wav").iter().all(|[level, _]| level.abs() < 16));
}

#[test]
fn an_added_file_plays_alike_from_any_editor() {
    let text = format!("; A “comment” with # in it\n\n\"Zoë’s\"\n{SMALL}'Two'\n{SMALL};\n{SMALL}");
    let in_mac_roman = |character| match character {
        '\n' => b'\r',
        'ë' => 0x91,
        '“' => 0xD2,
        '”' => 0xD3,
        '’' => 0xD5,
        _ => character as u8,
    };
    let old_mac = text.chars().map(in_mac_roman).collect();
    let ends =
        ["\n", "\r\n", "\r", "  \n"].map(|end| text.trim_end().replace('\n', end).into_bytes());
    let (sandbox, moves) = (Sandbox::new(), solve(SMALL).unwrap());
    for file in ends.into_iter().chain([utf16(&text), old_mac]) {
        sandbox.write("mine.txt", file);
        let stages = [&presses(&moves, ARROWS), "key n", "key n", "key n"];
        let games = play(&sandbox, &["--add", "mine.txt"], &stages);
        assert_eq!(games[0].counts, solved_by(&moves));
        let titles: Vec<_> = games.iter().map(|game| &game.title).collect();
        assert_eq!(titles, ["Zoe's", "Two", "Level 3", "Zoe's"]);
    }
}

/// With the player, a crate and a goal in its last corner.
fn room(columns: usize, rows: usize) -> String {
    let (wall, inside) = ("#".repeat(columns) + "\n", columns - 2);
    let floor = format!("#{:inside$}#\n", "").repeat(rows - 3);
    format!("{wall}{floor}#{:>inside$}#\n{wall}", "@$.")
}

#[test]
fn a_hundred_of_the_largest_levels_fit() {
    let sandbox = Sandbox::new();
    sandbox.write("large.txt", vec![room(31, 18); 100].join("\n"));
    let games = play(&sandbox, &["--add", "large.txt", "--", "100"], &["mouse 464 292; click"]);
    assert_eq!((games[0].level, games[0].counts), (100, [1, 1, 0]));
}

#[test]
fn a_bad_level_says_what_is_wrong_and_spoils_no_other() {
    let levels = [
        ("#####\n#@$x#\n#####\n".into(), "Line 2, column 4 is none of"),
        ("#####\n#@$.#\n#\t#\n".into(), "Line 7 has a tab"),
        ("######\n#@$.@#\n######\n".into(), "Line 10 has a second player"),
        ("#####\n# $.#\n#####\n".into(), "no player"),
        ("#####\n#@$.\n#####\n".into(), "gap in its outer wall"),
        ("######\n#@$$.#\n######\n".into(), "2 crates but 1 goal."),
        ("######\n#@$#.#\n######\n".into(), "walled off"),
        ("####\n#@*#\n####\n".into(), "no crate that needs"),
        (room(32, 4), "limit of 31 columns"),
        (room(5, 19), "19 rows"),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("bad.txt", String::from_iter(levels.iter().map(|it| format!("{}\n", it.0))));
    sandbox.write("good.txt", room(5, 3));
    let games =
        play(&sandbox, &["--add", "bad.txt", "--add", "good.txt"], &["key right; key n"; 11]);
    for (number, (_, fault)) in levels.iter().enumerate() {
        let game = games.iter().find(|game| game.level == number + 1).unwrap();
        assert!(game.fault.contains(fault) && game.counts[0] == 0, "{game:?}");
    }
    assert_eq!((games[9].level, &*games[9].fault), (11, ""));
    sandbox.write("prose.txt", "* Nothing here.\n$5 for level #2, please.");
    assert!(
        play(&sandbox, &["--add", "prose.txt"], &["key l; key n"])[0].fault.contains("no rows")
    );
}

#[test]
fn what_cannot_be_played_gets_one_line() {
    let sandbox = Sandbox::new();
    sandbox.write("long.txt", room(31, 18).repeat(200));
    sandbox.write("picture.png", b"\x89PNG\0#");
    for (arguments, words) in [
        (["--add", "long.txt"], "room for 80K"),
        (["--add", "picture.png"], "picture.png is not a text file"),
        (["--add", "absent.txt"], "absent.txt"),
        (["--model", "macclassic"], "a ROM for the Macintosh Plus"),
        (["--", "0"], "number of a level"),
    ] {
        sandbox.try_run(&[&["sokoban"], &arguments[..]].concat(), "frames 1").fails(1, words);
    }
}

#[test]
fn a_state_and_a_slot_keep_the_game_and_its_added_levels() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", format!("\"Mine\"\n{SMALL}"));
    let (own, mine) = (["--data-dir", "data"], ["--data-dir", "data", "--add", "mine.txt"]);
    play(&sandbox, &mine, &["key right", "slot save 1; save a.state"]);
    for (arguments, load) in [(&mine[..], "slot load 1"), (&own, "load a.state")] {
        let games = play(&sandbox, arguments, &[format!("{load}; key right")]);
        assert_eq!((&*games[0].title, games[0].counts), ("Mine", [2, 1, 1]));
    }
    sandbox.try_run(&["sokoban", "--data-dir", "data"], "slot load 1").fails(1, "slot 1");
}

#[test]
fn an_edit_shows_while_the_file_is_watched() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", format!("\"A\"\n{SMALL}"));
    let mut run = sandbox.command();
    run.args(["run", "sokoban", "--add", "mine.txt", "--watch", "-e", "frames 60; peek $1018"]);
    let mut child = run.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let before = lines.next();
    sandbox.write("mine.txt", format!("\"Better\"\n{SMALL}"));
    let after = lines.next();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!([before, after], [b'A', b'B'].map(|letter| Some(letter.to_string())));
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_levels_of_the_real_sokoban_all_open() {
    let archive = corpus_file("macintosh/programs/sokoban.hqx");
    let games = play(&Sandbox::new(), &["--add", &archive], &["key n"; 140]);
    assert!(games.iter().any(|game| game.title == "This is the title"));
    assert!(games.iter().any(|game| game.level == 1), "there are more than were tried");
    games.iter().for_each(|game| assert_eq!(game.fault, "", "{game:?}"));
}
