//! Listing the rooms, starting in one, and going on a move at a time.

use super::{Game, LAYOUTS, LIVES, ROOM};
use crate::common::{Sandbox, project_file, tap_basic, tap_file};

#[test]
fn every_layout_has_its_rooms_and_one_with_no_name_is_a_room() {
    for (layout, last) in LAYOUTS {
        let game = Game::stand_in(layout, "");
        let far = format!("{last:>3}  The Far Pavilion");
        let rooms =
            ["  0  The Potting Shed", "  1  The Walled Garden", "  2", "  3  The Well", &far];
        assert_eq!(game.lines("rooms"), rooms, "{layout}");
        let look = format!("frames 100; peek {ROOM}; peek {LIVES}");
        let printed = game.run(&format!("practice 2; {look}; practice {last}; {look}"));
        assert_eq!(printed, format!("2\n7\n{last}\n7\n"), "{layout}");
    }
}

#[test]
fn willy_stands_on_what_is_pointed_at_or_below_it_and_never_in_a_wall() {
    let game = Game::stand_in("jsw48", "");
    for (pointed, expected) in [
        ("0 4 7", (4, 5)),
        ("0 4 2", (4, 5)),
        ("0 4 9", (4, 13)),
        ("0 0 12", (1, 13)),
        ("0 31 0", (29, 9)),
        // Over a pit he is left to fall.
        ("1 18 3", (18, 2)),
    ] {
        assert_eq!(game.place_after(&format!("practice {pointed}")), expected, "{pointed}");
    }
    game.0.try_run(&["game.state"], "practice 0 32 0").fails(2, "columns 0 to 31");
    game.0.try_run(&["game.state"], "practice 9 1 1").fails(1, "there is no room 9");
}

#[test]
fn a_room_with_no_safe_place_is_entered_all_the_same() {
    let outcome =
        Game::stand_in("jsw48", "").0.try_run(&["game.state"], &format!("practice 3; peek {ROOM}"));
    assert!(outcome.stderr.contains("no safe place"), "{outcome:?}");
    assert_eq!(outcome.success(), "3\n");
}

#[test]
fn a_place_that_a_guardian_comes_to_in_time_is_not_safe() {
    // The first room's wasp now comes right to the door, which takes it over two seconds.
    let game = Game::stand_in("jsw48", "poke 40968 97; poke 40975 30; poke 49393 25");
    let look = format!("frames 100; peek {LIVES}");
    assert_eq!(game.run(&format!("practice 0 30 14; {look}; {look}")), "7\n6\n");
    assert_eq!(game.run(&format!("practice 0; frames 1500; {look}")), "7\n");
}

/// The stand-in behind a loader that waits for Y, before or after it has loaded the game.
fn behind_a_menu(asks_first: bool) -> Sandbox {
    // IF INKEY$<>"y" THEN GO TO VAL "20"; CLEAR VAL "32767": LOAD ""CODE; RANDOMIZE USR VAL "33792"
    let (ask, load) =
        (&b"\xFA\xA6\xC9\"y\"\xCB\xEC\xB0\"20\""[..], &b"\xFD\xB0\"32767\":\xEF\"\"\xAF"[..]);
    let mut lines =
        [(20, ask), (if asks_first { 25 } else { 10 }, load), (30, b"\xF9\xC0\xB0\"33792\"")];
    lines.sort();
    let tape = std::fs::read(project_file("roms-test/willy/jsw48.tap")).unwrap();
    let code = &tape[tape.len() - 0x8001..][..0x8000];
    let sandbox = Sandbox::new();
    let loader = tap_basic("menu", &lines);
    sandbox.write("game.tap", [loader, tap_file(3, "code", [32768, 32768], code)].concat());
    sandbox
}

#[test]
fn a_loader_that_waits_is_left_for_the_player_to_answer() {
    let answer = format!("hold y; until pc 33792; release y; practice 1; peek {ROOM}");
    let loaded = behind_a_menu(false);
    assert_eq!(loaded.run(&["game.tap"], "until ready; rooms").lines().count(), 5);
    for sandbox in [loaded, behind_a_menu(true)] {
        sandbox.try_run(&["game.tap"], "until ready; practice 1").fails(1, "the loader is waiting");
        assert_eq!(sandbox.run(&["game.tap"], &format!("until ready; {answer}")), "1\n");
    }
}

#[test]
fn advance_goes_on_by_whole_moves() {
    let game = Game::stand_in("jsw48", "practice 0 3 14");
    // He takes four steps to a cell.
    assert_eq!(game.place_after("hold p; advance 3"), (3, 13));
    assert_eq!(game.place_after("hold p; advance 3; advance"), (4, 13));
    assert_eq!(game.place_after("hold p; advance 20"), (8, 13));
}
