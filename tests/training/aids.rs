//! What the aids other than reach show.

use super::{Game, LAYOUTS};

#[test]
fn cell_types_and_paths_are_shown_in_every_layout() {
    for (layout, _) in LAYOUTS {
        let game = Game::stand_in(layout, "practice 0; advance");
        let expected = [
            "room: 0",
            "cells: 45 floor, 58 wall, 1 nasty, 4 ramp, 6 conveyor",
            // The middle of a sprite ten pixels wide, from column 23 to the last step in column 28.
            "path: guardian 189,112 235,112",
        ];
        assert_eq!(
            game.lines("aid room on; aid cells on; aid paths on; aid show"),
            expected,
            "{layout}"
        );
        let paths = game.lines("practice 1; advance; aid paths on; aid show");
        assert_eq!(paths, ["path: guardian 64,24 64,112", "path: arrow 0,66 256,66"], "{layout}");
    }
}

#[test]
fn a_cell_is_of_every_kind_that_has_its_colour() {
    // The first room's conveyor takes the colour of its walls.
    let game = Game::stand_in("jsw48", "poke 49357 22; practice 0; advance");
    let expected = "cells: 45 floor, 64 wall, 1 nasty, 4 ramp, 64 conveyor\n";
    assert_eq!(game.run("aid cells on; aid show"), expected);
}

#[test]
fn the_aids_stay_in_a_room_with_nothing_to_see_and_are_not_on_the_title() {
    // The tiles of room 2 lose their pixels.
    let blank: Vec<_> =
        (0..6).map(|tile| format!("poke {} 0 0 0 0 0 0 0 0", 49825 + 9 * tile)).collect();
    let game = Game::stand_in("jsw48", &blank.join("; "));
    assert_eq!(game.run("aid room on; aid show"), "");
    let looks = "frames 1; aid show; ".repeat(40);
    assert_eq!(game.run(&format!("practice 2; aid room on; {looks}")), "room: 2\n".repeat(40));
}
