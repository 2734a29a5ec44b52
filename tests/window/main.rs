//! The real window, on an X server of the test's own, worked by xdotool.

#![cfg(all(feature = "desktop", target_os = "linux"))]

#[path = "../common/mod.rs"]
mod common;
mod desk;
mod dropping;
mod journey;
mod layouts;
mod library;
mod picture;
mod shot;
mod sound;
mod tapes;
mod training;
mod workshop;

use common::Sandbox;
use desk::{Desk, X, wait_until};

#[test]
fn the_demo_answers_keys_and_is_shown_at_a_whole_scale() {
    let desk = Desk::new();
    desk.sandbox.write("data/settings.toml", "scaling = \"whole\"");
    let mut desk = desk.with_the_demo_playing();
    desk.xdotool("key --delay 0 Right");
    wait_until("one tap moves the hero", || desk.peek(X) > 24);
    desk.xdotool("key F2");
    desk.ask("screenshot picture.png");
    wait_until("the picture shows", || desk.shows_the_picture((0, 0), 3));
    desk.xdotool(&format!("windowsize {} 700 500", desk.window));
    wait_until("the picture follows the window", || desk.shows_the_picture((30, 10), 2));
    desk.quit();
    assert_eq!((desk.said("no sound device"), desk.said("alsa")), (1, 0));
}

#[test]
fn a_game_is_saved_loaded_cheated_rewound_and_resumed() {
    let mut desk = Desk::playing();
    let walk = |desk: &Desk| {
        desk.xdotool("key p");
        wait_until("the hero moves", || desk.peek(X) > 24);
    };
    desk.act("key Escape Down Down Right 4 Return", "Saved in slot 4");
    desk.xdotool("key F12");
    walk(&desk);
    desk.act("key Escape Down Down Right 4 Return", "Loaded slot 4");
    assert_eq!(desk.peek(X), 24);

    let memory = |desk: &Desk| {
        desk.ask("dump 32768 16384 code");
        desk.sandbox.read("code")
    };
    desk.xdotool("key F2");
    let honest = memory(&desk);
    desk.xdotool("key F4");
    assert!(memory(&desk) != honest, "the cheat changes the game");
    // By the mouse this time: the Cheats page, and its first row.
    desk.act("key Escape mousemove 110 292 click 1 mousemove 500 197 click 1", "lives off");
    assert!(memory(&desk) == honest, "switching it off restores the game");
    desk.xdotool("key F2");

    walk(&desk);
    desk.act("keydown Prior", "The history begins here");
    desk.xdotool("keyup Prior");
    assert_eq!(desk.peek(X), 24);

    walk(&desk);
    desk.quit();
    desk.start(&["demo"]);
    desk.act("key Return", "Loaded the exit slot");
    assert!(desk.peek(X) > 24);
}

#[test]
fn the_command_lines_pokes_reach_the_program_that_is_chosen() {
    let mut desk = Desk::new();
    for name in ["games/One", "games/Two"] {
        desk.sandbox.write(name, include_bytes!("../../tapes/mines/Mines"));
    }
    // In an exception vector that nothing uses.
    desk.start(&["games", "--poke", "0x3FF,77"]);
    wait_until("a program has started", || {
        desk.xdotool("key Return F11+F5");
        desk.said("Saved in the quick slot") > 0
    });
    assert_eq!(desk.sandbox.run(&[&desk.slot("quick")], "peek 0x3FF").trim(), "77");
}

/// A game that is being recorded when `mishap` ends it must be kept as if it had been closed.
fn all_is_kept_after(mishap: impl FnOnce(&mut Desk)) -> Desk {
    let mut desk = Desk::new();
    let commands = r#"until text "ENTER to play"; record game.rzx; record game.gif"#;
    desk.start(&["demo", "-e", commands]);
    wait_until("the game starts", || {
        desk.xdotool("key Return");
        !desk.ask("text").contains("ENTER to play")
    });
    mishap(&mut desk);
    assert_eq!(desk.status(), Some(1));
    assert_eq!(desk.said("panicked"), 0);
    for (file, commands) in
        [(&*desk.slot("exit"), "text"), ("game.rzx", "until replay-ended; text")]
    {
        assert!(!desk.sandbox.run(&[file], commands).contains("ENTER to play"), "{file}");
    }
    let gif = desk.sandbox.read("game.gif");
    let frames = gif::DecodeOptions::new().read_info(&gif[..]).unwrap().into_iter();
    assert!(frames.map(Result::unwrap).count() > 1);
    desk
}

#[test]
fn the_game_and_its_recordings_outlive_the_display() {
    let desk = all_is_kept_after(|desk| desk.server.0.kill().unwrap());
    assert_eq!(desk.said("the display has gone away"), 1);
}

/// Xlib calls `exit` when its window is destroyed, as macOS does on Cmd+Q.
#[test]
fn the_game_and_its_recordings_outlive_an_exit_by_the_window_system() {
    all_is_kept_after(|desk| _ = desk.xdotool(&format!("windowclose {}", desk.window)));
}

#[test]
fn with_no_display_it_names_the_way_to_do_without() {
    Sandbox::new().orangery(&["demo"]).fails(1, "orangery run");
}
