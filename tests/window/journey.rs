//! A player's first two visits, from end to end.

use crate::{
    common::tap_with_code,
    desk::{Desk, wait_until},
};

const DISPLAY: (usize, usize) = (1280, 720);

/// Reads only Z, X, C and V, and sets a bit at [`KEYS_SEEN`] for each that has ever been down.
const GAME: &[u8] = &[
    0xF3, // DI
    0x21, 0x40, 0x9C, // LD HL,40000
    0x3E, 0xFE, // loop: LD A,$FE
    0xDB, 0xFE, // IN A,($FE)
    0x2F, // CPL
    0xE6, 0x1E, // AND $1E
    0xB6, // OR (HL)
    0x77, // LD (HL),A
    0x18, 0xF5, // JR loop
];
const KEYS_SEEN: u32 = 40000;
const Z: u8 = 2;
const X: u8 = 4;

#[test]
fn a_game_is_found_played_in_full_screen_and_carried_on_with_its_own_keys() {
    let mut desk = Desk::managed(DISPLAY);
    for name in ["lemon-grove", "orange-grove", "orange-press"] {
        let code = [GAME, name.as_bytes()].concat();
        desk.sandbox.write(&format!("games/{name}.tap"), tap_with_code(&code));
    }
    desk.start(&[]);
    assert_eq!(desk.title(), "demo - Orangery");

    desk.act("key F3", "The library lists 0 games");
    desk.keys("End Return");
    desk.type_text("~/games");
    desk.act("key Return", "The library lists 3 games");
    desk.type_text("grove orange");
    desk.keys("Return");
    desk.wait_for_title("grove");
    assert!(desk.title().to_lowercase().starts_with("orange"));

    assert_ne!(desk.window_size(), DISPLAY);
    desk.keys("alt+Return");
    wait_until("it fills the screen", || desk.window_size() == DISPLAY);
    wait_until("the game runs", || {
        desk.ask("regs");
        desk.sandbox.try_run(&[&desk.slot("quick")], "until pc 32772 max 1").status == Some(0)
    });

    // The Controls page, and its row that asks for left, right, up, down and fire in turn.
    desk.keys("Escape Down Down Down Down Down Return Return z x c v b F12");
    desk.keys("Left");
    wait_until("Left presses Z", || desk.peek(KEYS_SEEN) == Z);
    desk.quit();

    desk.start(&[]);
    desk.wait_for("The library lists");
    wait_until("it fills the screen again", || desk.window_size() == DISPLAY);
    desk.keys("Return");
    desk.wait_for_title("grove");
    desk.act("key Return", "Loaded the exit slot");
    assert_eq!(desk.peek(KEYS_SEEN), Z);
    desk.keys("Right");
    wait_until("Right presses X", || desk.peek(KEYS_SEEN) == Z | X);
    desk.quit();
}
