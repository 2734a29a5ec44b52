//! Full screen, and the picture's size and look.

use std::process::Command;

use crate::{
    common::tap_with_code,
    desk::{Desk, wait_until},
};

const HD: (usize, usize) = (1280, 720);
const ORANGE: u32 = 0xFF_9A2E;
/// Sets the border to white, and stays there.
const WHITE_BORDER: &[u8] = &[0xF3, 0x3E, 7, 0xD3, 0xFE, 0x18, 0xFE];
/// Turns the border from black to white and back at each interrupt.
const FLICKER: &[u8] = &[0xAF, 0xFB, 0x76, 0xEE, 7, 0xD3, 0xFE, 0x18, 0xF8];

fn start(mut desk: Desk, settings: &str, code: &[u8]) -> Desk {
    desk.sandbox.write("data/settings.toml", format!("offer-resume = false\n{settings}\n"));
    desk.sandbox.write("game.tap", tap_with_code(code));
    desk.start(&["game.tap", "-e", "until ready; frames 5"]);
    desk
}

/// The first and the last column of the display that are not black, half-way down.
fn lit_columns(desk: &Desk) -> Option<(usize, usize)> {
    let shot = desk.shot();
    let mut lit = (0..shot.width).filter(|&x| shot.pixel(x, desk.size.1 / 2) != 0);
    lit.next().zip(lit.next_back())
}

#[track_caller]
fn wait_for_size(desk: &Desk, size: (usize, usize)) {
    wait_until(&format!("the window is {size:?}"), || desk.window_size() == size);
}

fn wmctrl(desk: &Desk, words: &[&str]) {
    let status = desk.confine(Command::new("wmctrl").arg("-i").args(words)).status();
    assert!(status.expect("wmctrl is installed").success());
}

#[test]
fn alt_enter_fills_the_screen_and_that_is_remembered() {
    let mut desk = start(Desk::managed((1920, 1080)), "", WHITE_BORDER);
    assert_eq!(desk.window_size(), (960, 720));
    desk.keys("alt+Return");
    wait_until("the picture is 1440 wide", || lit_columns(&desk) == Some((240, 1679)));
    desk.quit();
    desk.start(&["game.tap"]);
    wait_for_size(&desk, (1920, 1080));
    desk.keys("alt+Return");
    wait_for_size(&desk, (960, 720));
    desk.quit();
}

#[test]
fn the_window_managers_own_full_screen_is_followed_and_it_can_close_the_window() {
    let mut desk = start(Desk::managed(HD), "scale = 2", WHITE_BORDER);
    wmctrl(&desk, &["-r", &desk.window, "-b", "add,fullscreen"]);
    wait_until("the picture fills the screen", || lit_columns(&desk) == Some((160, 1119)));
    desk.keys("alt+Return");
    wait_for_size(&desk, (640, 480));
    wmctrl(&desk, &["-c", &desk.window]);
    assert_eq!(desk.status(), Some(0));
}

#[test]
fn an_upright_window_has_the_menus_pages_along_its_top() {
    let desk = start(Desk::managed((1280, 1024)), "", WHITE_BORDER);
    desk.resize((600, 900));
    let before = desk.shot().count(ORANGE);
    desk.keys("Escape");
    wait_until("the first tab is lit", || desk.shot().count(ORANGE) > before + 3000);
    // The third tab, which is for saves.
    desk.click((300, 42));
    desk.act("key Right 4 Return", "Saved in slot 4");
}

#[test]
fn full_screen_needs_no_window_manager() {
    let desk = start(Desk::new(), "", WHITE_BORDER);
    desk.keys("alt+Return");
    wait_until("the picture fills the screen", || lit_columns(&desk) == Some((0, 1279)));
    desk.keys("alt+Return");
    wait_for_size(&desk, (960, 720));
}

#[test]
fn the_television_has_a_dark_gap_after_each_line() {
    let desk = start(Desk::managed(HD), "full-screen = true\nlook = 'television'", WHITE_BORDER);
    wait_until("there are 100 lines in 300 rows of the border", || {
        let shot = desk.shot();
        let rows: Vec<u32> = (200..502).map(|y| shot.pixel(200, y) & 0xFF).collect();
        rows.windows(3).filter(|it| it[1] > it[0].max(it[2]) + 10).count() == 100
    });
}

#[test]
fn a_flickering_border_is_blended_to_grey_and_stays_so_in_a_pause() {
    let desk = start(Desk::managed(HD), "full-screen = true\nblend = true", FLICKER);
    // Half the light of the Spectrum's white, which is 215 in sRGB.
    let is_grey = || desk.shot().pixel(200, 360) == 0x9E_9E9E;
    wait_until("the border is grey", is_grey);
    for keys in ["F2", "End", "Prior"] {
        desk.act(&format!("key {keys} F5"), "Saved in the quick slot");
        wait_until(&format!("it is grey after {keys}"), is_grey);
    }
}
