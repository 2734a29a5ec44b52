//! Edits outlive the machine's memory, and go on to a tape.

use std::fs;

use super::{
    Bench,
    stand_ins::{self, START, layouts, tape},
};
use crate::common::{Sandbox, project_file, tap_file};

/// With `game.tap`, and its first room under other names as `a.txt` and `b.txt`.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.tap", fs::read(tape("jsw48")).unwrap());
    let text = Bench::playing("jsw48").export(0);
    sandbox.write("a.txt", text.replace("Potting", "Apricot"));
    sandbox.write("b.txt", text.replace("Potting", "Bramble"));
    sandbox
}

const KEEPING: [&str; 3] = ["game.tap", "--data-dir", "data"];

#[test]
fn edits_come_back_with_the_game_and_leave_its_file_alone() {
    let sandbox = sandbox();
    sandbox.run(&KEEPING, "room import 0 a.txt");
    fs::rename(sandbox.path("game.tap"), sandbox.path("renamed.tap")).unwrap();
    let shown = sandbox.run(
        &["renamed.tap", "--data-dir", "data"],
        &format!("{START}; text; cheat status; room edits"),
    );
    for words in ["The Apricot Shed", "disqualified: yes", "room 0 is changed: The Apricot Shed"] {
        assert!(shown.contains(words), "{shown}");
    }
    assert_eq!(sandbox.read("renamed.tap"), fs::read(tape("jsw48")).unwrap());
    for command in ["save renamed.tap", "room export 0 renamed.tap"] {
        sandbox.try_run(&["renamed.tap"], command).fails(1, "this file is open");
    }
}

#[test]
fn a_restored_game_is_no_longer_disqualified_when_it_is_next_opened() {
    let sandbox = sandbox();
    sandbox.run(&KEEPING, "room import 0 a.txt; room import 9 b.txt");
    sandbox.run(&KEEPING, "room restore 0; room restore 9");
    let shown = sandbox.run(&KEEPING, &format!("{START}; text; cheat status; room edits"));
    assert!(shown.contains("Potting") && shown.ends_with("disqualified: no\n"), "{shown}");
}

#[test]
fn no_jump_in_time_loses_an_edit_or_brings_an_old_one_back() {
    let sandbox = sandbox();
    let reload = format!("load game.tap; {START}");
    let reset = format!(r#"reset; frames 200; tape rewind; paste "LOAD \"\"\n"; {START}"#);
    for jump in ["rewind 15", "slot load 1", "load first.z80", &reload, &reset] {
        let prepare =
            format!("{START}; room import 0 a.txt; slot save 1; save first.z80; frames 10");
        let shown = sandbox.run(
            &KEEPING,
            &format!("{prepare}; room import 0 b.txt; frames 10; {jump}; frames 10; text"),
        );
        assert!(shown.contains("The Bramble Shed"), "{jump}: {shown}");
    }
    let shown = sandbox.run(&["game.tap"], &format!("{START}; room import 0 a.txt; frames 20; room undo; frames 5; rewind 15; frames 10; text"));
    assert!(shown.contains("The Potting Shed"), "{shown}");
}

#[test]
fn a_state_takes_its_edits_to_another_computer() {
    let sandbox = sandbox();
    sandbox.run(&["game.tap"], &format!("{START}; room import 0 a.txt; save edited.state"));
    assert_eq!(
        sandbox.run(&["edited.state"], "room edits; save new.tap"),
        "room 0 is changed: The Apricot Shed\n"
    );
    assert!(sandbox.run(&["new.tap"], &format!("{START}; text")).contains("Apricot"));
}

#[test]
fn undo_and_redo_go_step_by_step() {
    let mut bench = Bench::playing("jsw48");
    let first = bench.export(0);
    let (second, third) =
        (first.replace("Potting", "Apricot"), first.replace("item column=4", "item column=5"));
    bench.import(0, &second).unwrap();
    bench.import(0, &third).unwrap();
    bench.import(9, &third).unwrap();
    for (command, text) in [
        ("room undo", &third),
        ("room undo", &second),
        ("room undo", &first),
        ("room redo", &second),
        ("room restore 0", &first),
        ("room undo", &second),
    ] {
        bench.run(command);
        assert_eq!(&bench.export(0), text, "{command}");
    }
    assert!(bench.attempt("room export 9 @/none.txt").is_err());
    assert!(bench.attempt("room redo; room redo").unwrap_err().contains("no edit to redo"));
}

#[test]
fn edits_that_cannot_be_read_are_set_aside_and_two_windows_lose_none() {
    let sandbox = sandbox();
    let options = || orangery::Options::default().data_dir(sandbox.path("data"));
    let open = || Bench {
        emulator: orangery::Emulator::open(sandbox.path("game.tap"), options()).unwrap(),
        sandbox: Sandbox::new(),
    };
    let (mut one, mut other) = (open(), open());
    one.import(8, sandbox.read("a.txt")).unwrap();
    other.import(9, sandbox.read("b.txt")).unwrap();
    assert_eq!(sandbox.run(&KEEPING, "room edits").lines().count(), 2);

    let file = sandbox.kept_named("edits", "edits.txt");
    fs::write(&file, "orangery edits 2\n").unwrap();
    let outcome = sandbox.try_run(&KEEPING, "room import 0 a.txt");
    assert!(
        outcome.status == Some(0) && outcome.stderr.contains("a later Orangery"),
        "{}",
        outcome.stderr
    );
    assert_eq!(fs::read(file.with_file_name("edits-unread-1.txt")).unwrap(), b"orangery edits 2\n");
}

#[test]
fn edits_of_version_1_are_read() {
    let sandbox = sandbox();
    sandbox.run(&KEEPING, "room import 0 a.txt");
    fs::copy(project_file("tests/workshop/edits-v1.txt"), sandbox.kept_named("edits", "edits.txt"))
        .unwrap();
    let shown =
        sandbox.run(&KEEPING, &format!("{START}; text; room edits; peek 0x8420; peek 0xAB00 2"));
    for words in
        ["room 9 is new: The Lean-to", "page 171 are changed", "start is in room 9", "9\n128 1\n"]
    {
        assert!(shown.contains(words), "{words} in {shown}");
    }
}

#[test]
fn a_saved_tape_has_the_edits_and_no_cheats_and_starts_at_the_title() {
    for layout in layouts() {
        let mut bench = Bench::playing(layout);
        let text =
            bench.export(0).replace("Potting", "Apricot").replace("item column=4", "item column=5");
        bench.import(0, &text).unwrap();
        bench.run("cheat infinite-lives on; poke 0x9FFF 77; hold p; frames 100; save @/new.tap");
        let mut saved = Bench::open(bench.sandbox.path("new.tap"));
        assert!(saved.run(&format!("{START}; text")).contains("The Apricot Shed"), "{layout}");
        assert_eq!((saved.export(0), saved.export(3)), (text, bench.export(3)));
        assert!(saved.run("cheat list").starts_with("off      infinite-lives"));
        assert_ne!(saved.dump("0x9FFF", 1), [77]);
    }
}

#[test]
fn a_tape_is_made_from_a_snapshot_of_a_game_in_play() {
    let sandbox = Sandbox::new();
    sandbox.write("game.tap", stand_ins::caverns());
    sandbox.run(&["game.tap"], "until ready; frames 5; save game.z80; room export 3 before.txt");
    sandbox.run(&["game.z80"], "save new.tap");
    sandbox.run(&["new.tap"], "until pc 0x8400; room export 3 after.txt");
    assert_eq!(sandbox.read("before.txt"), sandbox.read("after.txt"));
}

#[test]
fn a_loaders_menu_is_answered_without_its_cheat() {
    let sandbox = Sandbox::new();
    let mut bench = Bench::playing("jsw48");
    let plain = bench.dump("32768", 32768);
    bench.run("cheat infinite-lives on");
    let cheat = 32768
        + plain.iter().zip(bench.dump("32768", 32768)).position(|(old, new)| *old != new).unwrap();
    // N resets, Enter gives infinite lives, 0 is ignored, and S starts.
    let basic = format!(
        r#"1 CLEAR 32767: LOAD ""CODE\n2 LET a$=INKEY$\n3 IF a$="n" THEN RANDOMIZE USR 0\n4 IF a$=CHR$ 13 THEN POKE {cheat},0: GO TO 6\n5 IF a$<>"s" THEN GO TO 2\n6 RANDOMIZE USR 33792\n"#
    );
    sandbox.write("loader.bas", basic.replace("\\n", "\n") + "SAVE \"menu\" LINE 1\n");
    sandbox.run(
        &["basic"],
        "tape record loader.tap; paste file loader.bas; frames 50; key enter; frames 600",
    );
    sandbox.write(
        "game.tap",
        [sandbox.read("loader.tap"), tap_file(3, "code", [32768, 0], &plain)].concat(),
    );
    sandbox.run(&["game.tap"], "until ready; save new.tap");
    assert!(
        sandbox
            .run(&["new.tap"], &format!("{START}; cheat list"))
            .starts_with("off      infinite-lives")
    );
}

#[test]
fn a_start_that_is_changed_at_the_title_holds_for_the_first_game() {
    let sandbox = sandbox();
    sandbox.run(&["game.tap"], "until ready; frames 20; save title.z80");
    sandbox.run(&["title.z80", "--data-dir", "other"], "room import 0 a.txt");
    let folder = fs::read_dir(sandbox.path("other/edits")).unwrap().next().unwrap().unwrap();
    fs::write(
        folder.path().join("edits.txt"),
        "orangery edits 1\ngame-start room=1 column=3 row=13\n",
    )
    .unwrap();
    let shown = sandbox.run(&["title.z80", "--data-dir", "other"], &format!("{START}; text"));
    assert!(shown.contains("The Walled Garden"), "{shown}");
}

#[test]
fn another_game_in_the_deck_is_not_given_the_edits() {
    let sandbox = sandbox();
    sandbox.write("caverns.tap", stand_ins::caverns());
    let swap = r#"room import 0 a.txt; reset; frames 200; tape insert caverns.tap; paste "LOAD \"\"\n"; frames 300; room export 0 cavern.txt"#;
    sandbox
        .try_run(&["game.tap"], &format!("{swap}; room import 1 cavern.txt"))
        .fails(1, "open its own file");
    assert!(String::from_utf8(sandbox.read("cavern.txt")).unwrap().contains("Cellar 0"));
}
