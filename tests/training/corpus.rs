//! The real games. Their addresses are those of SkoolKit's disassemblies.

use super::{Game, LIVES, ROOM};
use crate::common::corpus_file;

const SHOW: &str = "aid reach on; aid show";
const CAVERN: u16 = 33799;
const MINERS_LIVES: u16 = 33879;

fn game(name: &str, commands: &str) -> Game {
    Game::of(&corpus_file(name), commands)
}

fn manic_miner(commands: &str) -> Game {
    game("spectrum/willy/manic-miner.tap", commands)
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn central_cavern_is_played_to_its_end() {
    let game = manic_miner("practice 0; advance");
    let lines = game.lines(SHOW);
    assert_eq!(lines[0], "reach: 5 items in reach, 0 out of reach");
    assert_eq!(lines[6], "portal to room 1: in reach");
    assert_eq!(game.follow("", "portal", &format!("peek {CAVERN}; peek {MINERS_LIVES}")), "1\n2\n");
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn an_item_of_central_cavern_is_walled_in() {
    // Wall is attribute 22. The item is in row 0, column 9.
    let walls = "poke 45064 22; poke 45066 22; poke 45096 22 22 22";
    let lines = manic_miner(&format!("{walls}; practice 0; advance")).lines(SHOW);
    assert_eq!(lines[..2], ["reach: 4 items in reach, 1 out of reach", "item 9,0: out of reach"]);
    assert!(lines[6].ends_with("out of reach"), "{lines:?}");
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn a_switch_opens_the_kong_beasts_wall() {
    assert_eq!(
        manic_miner("practice 7; advance").lines(SHOW)[0],
        "reach: 4 items in reach, 0 out of reach"
    );
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn a_rope_is_climbed_out_of_the_top_of_a_room() {
    // We must perform a Quirkafleeg, whose rope leads to the Watch Tower.
    let game = game("spectrum/willy/jet-set-willy.tap", "practice 16; advance");
    assert_eq!(game.follow("", "up", &format!("peek {ROOM}; peek {LIVES}")), "50\n7\n");
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn rooms_with_blank_or_odd_names_are_entered() {
    for (name, room) in
        [("party-willy-1.tap", 61), ("continuing-adventures.zip", 29), ("we-pretty.zip", 26)]
    {
        let game = game(&format!("willy/{name}"), &format!("practice {room}"));
        assert_eq!(game.run(&format!("peek {ROOM}")), format!("{room}\n"), "{name}");
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn a_cavern_whose_start_is_deadly_is_entered_elsewhere() {
    let printed = game("willy/mm-jsw-1.tap", "practice 7")
        .lines(&format!("peek {MINERS_LIVES}; frames 1000; peek {MINERS_LIVES}"));
    assert_eq!(printed[0], printed[1]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn an_invisible_room_keeps_its_number() {
    let looks = "frames 1; aid show; ".repeat(200);
    let printed =
        game("willy/willy-the-hacker.zip", "practice 56").run(&format!("aid room on; {looks}"));
    assert_eq!(printed, "room: 56\n".repeat(200));
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn rooms_are_listed_while_a_loader_asks_about_cheats() {
    for name in ["join-the-jet-set.zip", "willy-takes-a-trip.zip", "willys-new-hat.zip"] {
        let game = game(&format!("willy/{name}"), "");
        assert!(game.lines("rooms").len() >= 60, "{name}");
        game.0.try_run(&["game.state"], "practice 1").fails(1, "the loader is waiting");
    }
}
