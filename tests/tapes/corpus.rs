//! Real games that save, or that come on two sides.

use crate::common::{Sandbox, corpus_file, marked, zip};

fn tape(name: &str) -> String {
    corpus_file(&format!("archive/{name}.tzx"))
}

/// Types each line, and leaves the game time to answer.
fn lines(lines: &[&str]) -> String {
    let typed = lines.iter().map(|line| format!("type {:?}; frames 700", format!("{line}\n")));
    typed.collect::<Vec<_>>().join("; ")
}

/// A game is saved after a move. Loaded on another day and saved again, it must be nearer to that
/// than to a new game.
#[track_caller]
fn check_saving(name: &str, [start, moves, save, load]: [&[&str]; 4]) {
    let (sandbox, file) = (Sandbox::new(), tape(name));
    let saved = |folder, play: &[&str]| {
        let commands = lines(&[start, play, save].concat());
        let arguments = [&file, "--model", "48k", "--data-dir", folder];
        sandbox.run(&arguments, &format!("until ready; frames 100; {commands}; tape save out.tap"));
        sandbox.read("out.tap")
    };
    let (new, moved, both) = (saved("other", &[]), saved("data", moves), saved("data", load));
    let (first, again) = both.split_at(moved.len());
    assert!(first == moved && again.len() == moved.len(), "{name}");
    let distance = |other: &[u8]| again.iter().zip(other).filter(|(a, b)| a != b).count();
    assert!(distance(&moved) < distance(&new), "{name}: {} {}", distance(&moved), distance(&new));
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn the_hobbit_verifies_its_save_and_loads_it_another_day() {
    let save = ["save", "", "look"];
    check_saving("the-hobbit", [&["", ""], &["open door", "e", ""], &save, &["load"]]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn adventures_with_their_own_routines_or_the_roms_load_their_saves() {
    let (save, restore) = (&["save", ""][..], &["restore", "y", ""][..]);
    check_saving("emerald-isle", [&[""], &["open parachute", "d"], save, restore]);
    check_saving("the-worm-in-paradise-side-1", [&[""], &["e", "s"], save, restore]);
    check_saving(
        "the-boggit-side-1",
        [&["", "", "", ""], &["open chest", "s"], save, &["load", ""]],
    );
}

/// The side that is in, and whether the game has read some of it and stopped.
#[track_caller]
fn side_after(sandbox: &Sandbox, arguments: &[&str], commands: &str) -> (String, bool) {
    let printed = sandbox.run(arguments, &format!("{commands}; until ready; choose; tape list"));
    let marked = marked(&printed);
    (marked[0].to_owned(), marked.get(1).is_some_and(|&block| block != "1"))
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn gauntlet_gets_its_second_side_from_beside_the_first_or_from_their_archive() {
    let (sandbox, files) = (Sandbox::new(), [tape("gauntlet-side-1"), tape("gauntlet-side-2")]);
    let [one, two] = files.each_ref().map(|file| std::fs::read(file).unwrap());
    sandbox.write(
        "both.zip",
        zip(&[("Gauntlet - Side 1.tzx", &one), ("Gauntlet - Side 2.tzx", &two)]),
    );
    let menus = "key space; frames 300; ".repeat(2) + &"key space; frames 100; ".repeat(8);
    let commands = format!(
        "until ready; {menus} until ready; frames 200; key 0; frames 200; key space; frames 200"
    );
    for file in [&*files[0], "both.zip"] {
        assert_eq!(side_after(&sandbox, &[file], &commands), ("2".to_owned(), true), "{file}");
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn a_game_gets_its_second_side_only_when_it_wants_that() {
    let hold = |keys: &str| -> String {
        keys.split(' ')
            .map(|key| format!("; hold {key}; frames 40; release all; frames 200"))
            .collect()
    };
    for (name, keys, side) in [
        ("frank-brunos-boxing-side-a", "l enter enter enter", "2"),
        ("lemmings-side-a", "space 1 space space space", "1"),
        ("robocop-side-a", "1 0 space enter", "1"),
    ] {
        let commands = format!("until ready; frames 300{}", hold(keys));
        let (found, _) = side_after(&Sandbox::new(), &[&tape(name), "--model", "48k"], &commands);
        assert_eq!(found, side, "{name}");
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn a_cheat_that_is_found_in_jetpac_keeps_its_lives_another_day() {
    const LIVES: u16 = 24049;
    let (sandbox, start) = (Sandbox::new(), "until ready; frames 100; key 5; frames 200");
    let arguments = [&*tape("jetpac"), "--data-dir", "data"];
    sandbox
        .run(&arguments, &format!("{start}; finder is 4; frames 1500; finder down; finder trace"));
    let lives =
        |cheat| sandbox.run(&arguments, &format!("{start}; {cheat} frames 1500; peek {LIVES}"));
    assert_eq!([lives(""), lives("cheat Found lives on;")], ["1\n", "4\n"]);
}
