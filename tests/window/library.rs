//! The library and the page for a missing ROM, in the real window.

use crate::{
    common::tap_block,
    desk::{Desk, wait_until},
    dropping::drop_files,
};

const DEMO: &[u8] = include_bytes!("../../tapes/demo.tap");

#[test]
fn a_folder_is_added_and_its_game_is_found_by_two_words_and_offered_at_the_next_start() {
    let mut desk = Desk::managed((1280, 1024));
    desk.sandbox.write("games/secret-garden-side-1.tap", DEMO);
    desk.sandbox.write("games/secret-garden-side-2.tap", DEMO);
    desk.sandbox.write("games/garden-party.tzx", "damaged");
    desk.start(&[]);
    assert_eq!(desk.title(), "demo - Orangery");
    desk.act("key F3", "The library lists 0 games");
    desk.keys("End Return");
    desk.type_text("~/games");
    desk.keys("Return");
    desk.wait_for("The library lists 2 games");
    desk.type_text("garden secret");
    desk.keys("Return");
    desk.wait_for_title("secret-garden-side-1");
    desk.quit();

    desk.start(&[]);
    desk.wait_for("The library lists");
    assert_eq!(desk.title(), "Library - Orangery");
    desk.keys("Return");
    desk.wait_for_title("secret-garden-side-1");
    desk.act("key Return", "Loaded the exit slot");
    desk.quit();

    desk.start(&["-e", "frames 1"]);
    assert_eq!(desk.title(), "demo - Orangery");
}

#[test]
fn a_loading_screen_shows_on_its_tile_and_a_click_plays_it() {
    const MAGENTA: u32 = 0xFF_00FF;
    let attributes = (0..768).map(|cell| [0x58, 0x58, 0x60, 0x68, 0x70, 0x50][cell / 128]);
    let screen: Vec<u8> = (0..6144).map(|at| at as u8 & 0x1F).chain(attributes).collect();
    let mut desk = Desk::new();
    desk.sandbox.write("games/bands.tap", tap_block(0xFF, &screen));
    desk.sandbox.write("data/recent.json", "[]");
    desk.sandbox
        .write("data/library.json", format!(r#"{{"folders":[{:?}]}}"#, desk.sandbox.path("games")));
    desk.start(&[]);
    // The first tile of the second row.
    wait_until("the picture shows", || (0..20).any(|x| desk.shot().pixel(100 + x, 365) == MAGENTA));
    desk.click((100, 365));
    desk.wait_for_title("bands");
}

#[test]
fn the_window_asks_for_a_missing_rom_where_a_run_fails() {
    let mut desk = Desk::new();
    let mut image = vec![0; 640 << 10];
    image[0x8E1..0x8E8].copy_from_slice(&[0, 1, 0x16, 0, 0xF0, 0x09, 0x10]);
    desk.sandbox.write("game.trd", image);
    let mut stand_in = b"\xF3TR-DOS Ver".to_vec();
    stand_in.resize(16 << 10, 0);
    desk.sandbox.write("downloads/dos.rom", stand_in);
    let run = |desk: &Desk| desk.sandbox.try_run(&["game.trd", "--data-dir", "data"], "").status;
    assert_eq!(run(&desk), Some(1));

    desk.start(&["game.trd"]);
    desk.keep_shot("missing-rom");
    desk.keys("Return");
    desk.type_text("downloads/dos");
    desk.keys("Return");
    desk.wait_for_title("game - Orangery");
    desk.quit();
    assert_eq!(run(&desk), Some(0));
}

#[test]
fn a_dropped_folder_is_added_to_the_library() {
    let mut desk = Desk::managed((1280, 720));
    desk.sandbox.write("my games/deep/down/garden.tap", DEMO);
    desk.start(&["demo"]);
    drop_files(&desk, &["my games"]);
    desk.wait_for("The library lists 1 game");
    desk.keys("Return");
    desk.wait_for_title("garden");
}
