//! Saving to tape and changing sides, with nothing but the game's own keys.

use crate::{
    common::project_file,
    desk::{Desk, wait_until},
};

fn desk_with(tapes: &[&str]) -> Desk {
    let desk = Desk::managed((1280, 720));
    for name in tapes {
        let tape = std::fs::read(project_file(&format!("roms-test/spectrum/{name}"))).unwrap();
        desk.sandbox.write(name, tape);
    }
    desk
}

#[track_caller]
fn wait_for_text(desk: &Desk, words: &str) {
    wait_until(&format!("the game says {words:?}"), || desk.ask("text").contains(words));
}

#[track_caller]
fn answer(desk: &Desk, keys: &str, words: &str) {
    desk.keys(keys);
    wait_for_text(desk, words);
}

#[test]
fn an_adventure_is_saved_verified_and_loaded_now_and_another_day() {
    let mut desk = desk_with(&["adventure.tap"]);
    desk.start(&["adventure.tap"]);
    wait_for_text(&desk, "What now?");
    answer(&desk, "n t", "Room 1\nCoins 1");
    answer(&desk, "s", "Rewind");
    answer(&desk, "Return", "Verified");
    answer(&desk, "n", "Room 2");
    answer(&desk, "l", "Room 1\nCoins 1\n\nLoaded");
    desk.quit();

    desk.start(&["adventure.tap"]);
    // Afresh, rather than from where it was left.
    desk.keys("Down Return");
    wait_for_text(&desk, "Room 0\nCoins 0\n\nWhat now?");
    answer(&desk, "l", "Room 1\nCoins 1\n\nLoaded");
    desk.quit();
}

#[test]
fn a_game_on_two_sides_is_finished() {
    let mut desk = desk_with(&["two-sides-side-1.tap", "two-sides-side-2.tap"]);
    desk.start(&["two-sides-side-1.tap"]);
    wait_for_text(&desk, "to start");
    answer(&desk, "y", "any key");
    answer(&desk, "Return", "Turn the tape");
    answer(&desk, "Return", "The end, with 99");
    assert_eq!((desk.said("Put in side 2"), desk.said("Rewound")), (1, 0));
    desk.quit();
}

#[test]
fn a_typed_poke_is_kept_is_on_its_key_and_is_told_of_by_a_load() {
    let mut desk = desk_with(&["adventure.tap"]);
    desk.start(&["adventure.tap"]);
    wait_for_text(&desk, "What now?");
    desk.keys("Escape Down Down Down Return");
    desk.type_text("Endless lives POKE 50000,9");
    desk.act("key Return", "Endless lives on");
    desk.act("key F9", "which turns Endless lives off");
    assert_eq!(desk.peek(50000), 0);
    desk.act("key F4", "Endless lives on");
    assert_eq!(desk.peek(50000), 9);
    desk.quit();
}
