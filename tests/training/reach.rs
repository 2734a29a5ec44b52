//! Where Willy can get to, and the routes there.

use super::{Game, LAYOUTS, LIVES, ROOM};

const SHOW: &str = "aid reach on; aid show";
/// The units of the stand-in's count of items.
const COLLECTED: u16 = 34273;

#[test]
fn an_item_that_is_walled_in_is_out_of_reach_in_every_layout() {
    for (layout, _) in LAYOUTS {
        let expected = [
            "reach: 1 item in reach, 1 out of reach",
            "item 13,5: out of reach",
            "item 24,9: in reach",
            "exit left to room 0: in reach",
            "exit right to room 2: in reach",
            "exit down to room 3: in reach",
        ];
        assert_eq!(
            Game::stand_in(layout, "practice 1 2 14; advance").lines(SHOW),
            expected,
            "{layout}"
        );
    }
}

#[test]
fn from_inside_the_walls_it_is_the_other_way_about() {
    let expected = [
        "reach: 1 item in reach, 1 out of reach",
        "item 13,5: in reach",
        "item 24,9: out of reach",
        "exit left to room 0: out of reach",
    ];
    assert_eq!(Game::stand_in("jsw48", "practice 1 12 6").lines(SHOW)[..4], expected);
}

#[test]
fn a_floor_that_crumbles_is_waited_on() {
    for (layout, last) in LAYOUTS {
        let game = Game::stand_in(layout, &format!("practice {last} 2 14"));
        // The same cells are plain floor where nothing crumbles.
        if layout.starts_with("jsw64") {
            assert_eq!(game.follow("", "19 13", &format!("peek {COLLECTED}")), "49\n", "{layout}");
        } else {
            assert_eq!(game.lines(SHOW)[1], "item 19,13: out of reach", "{layout}");
            game.0.try_run(&["game.state"], "route 19 13").fails(1, "no route");
        }
    }
}

#[test]
fn routes_are_played_as_keys_on_the_whole_machine() {
    let game = Game::stand_in("jsw48", "key enter; frames 7");
    assert_eq!(game.lines(SHOW)[0], "reach: 3 items in reach, 0 out of reach");
    // The last is up the ramp, and along a conveyor.
    for (cell, flags) in [("8 12", 42236), ("26 8", 42235), ("4 4", 42234)] {
        let printed = game.follow("", cell, &format!("peek {flags}; peek {LIVES}"));
        let values: Vec<_> = printed.lines().map(|it| it.parse::<u8>().unwrap()).collect();
        assert_eq!((values[0] & 0x40, values[1]), (0, 7), "{cell}");
    }
    // The wasp is in the way of this one, and is back afterwards.
    let after = format!("peek {ROOM}; peek {LIVES}; practice 0 26 14; frames 50; peek {LIVES}");
    let printed = game.follow("", "right", &after);
    assert!(printed.starts_with("1\n7\n") && !printed.ends_with("7\n"), "{printed}");
}

#[test]
fn an_item_that_costs_a_life_is_said_to() {
    // The first item moves into the well, where Willy can only fall.
    let game = Game::stand_in("jsw48", "poke 42234 131; poke 42490 18; practice 3 18 2");
    assert_eq!(game.lines(SHOW)[1], "item 18,8: in reach, at the cost of a life");
}

#[test]
fn a_search_leaves_the_game_as_it_was() {
    let game = Game::stand_in("jsw128", "key enter; frames 7");
    let printed =
        game.run(&format!("save before.szx; {SHOW}; route 4 4; save after.szx; cheat status"));
    assert!(game.0.read("before.szx") == game.0.read("after.szx"));
    assert!(printed.ends_with("disqualified: no\n"), "{printed}");
}
