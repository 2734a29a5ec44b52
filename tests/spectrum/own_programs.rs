//! Our own Spectrum programs: the self-checking hardware tests, and the demo game.

use crate::common::{Sandbox, project_file};

const TO_MENU: &str = r#"until text "ENTER to play" max 1000"#;
const TO_GAME: &str = "key enter; until pc 32771 max 500";

/// The screen that a hardware test ends on. Fuse 1.6 passes each on both models.
fn verdict(test: &str, options: &[&str]) -> String {
    let tape = project_file(&format!("roms-test/spectrum/{test}.tap"));
    Sandbox::new().run(&[&[tape.as_str()], options].concat(), "frames 1200; text")
}

fn passes_on_both_models(test: &str) {
    for (model, name) in [("48k", ", 48K"), ("128k", ", 128K")] {
        let screen = verdict(test, &["--model", model]);
        assert!(screen.contains(name) && screen.contains("All passed"), "{screen}");
    }
}

#[test]
fn the_interrupt_has_its_length() {
    passes_on_both_models("interrupt");
}

#[test]
fn memory_and_ports_are_contended() {
    passes_on_both_models("contention");
}

#[test]
fn the_bus_floats() {
    passes_on_both_models("floating-bus");
}

#[test]
fn banks_page() {
    passes_on_both_models("paging");
}

#[test]
fn the_ay_keeps_its_registers() {
    passes_on_both_models("ay");
}

#[test]
fn a_ula_that_is_one_t_state_late_is_noticed() {
    for test in ["interrupt", "contention"] {
        let screen = verdict(test, &["--model", "48k", "--set", "timing=late"]);
        assert!(screen.contains("FAILED"), "{screen}");
    }
}

#[test]
fn the_demo_is_played_from_its_menu_to_its_ending() {
    let sandbox = Sandbox::new();
    let script = project_file("tapes/demo/walkthrough.txt");
    let arguments = ["run", "demo", "--wav", "game.wav", "--script", &script];
    let lives_and_won = ["-e", "peek 32774; peek 32779"];
    assert_eq!(sandbox.orangery(&[&arguments[..], &lives_and_won].concat()).success(), "5\n1\n");
    let sound = sandbox.sound("game.wav");
    let loud = sound.iter().filter(|[left, _]| left.unsigned_abs() > 500).count();
    assert!(loud > sound.len() / 2, "the tune plays throughout");
}

#[test]
fn the_demo_takes_the_joystick() {
    let commands = format!(
        "{TO_MENU}; hold joy-fire; until pc 32771 max 500; release all; frames 50;
         hold joy-right; frames 10; release all; peek 32776; hold joy-up; frames 14; peek 32777"
    );
    assert_eq!(Sandbox::new().run(&["demo"], &commands), "39\n116\n");
}

#[test]
fn the_demos_menu_gives_infinite_lives_and_a_grid() {
    let sandbox = Sandbox::new();
    let play = |options: &str| {
        let commands = format!(
            "{TO_MENU}; {options}; {TO_GAME}; screenshot room.png; hold p; frames 200; peek 32774"
        );
        (sandbox.run(&["demo"], &commands), sandbox.picture("room.png"))
    };
    let (plain, helped) = (play("frames 1"), play("key 1; frames 20; key 2; frames 20"));
    assert_eq!((plain.0.as_str(), helped.0.as_str()), ("4\n", "5\n"));
    let blue =
        |(_, pixels): &(usize, Vec<u32>)| pixels.iter().filter(|&it| (1..256).contains(it)).count();
    assert!(blue(&helped.1) > 3 * blue(&plain.1));
}

#[test]
fn the_demo_ends_when_the_lives_do_and_starts_again() {
    let commands = format!(
        r#"{TO_MENU}; {TO_GAME}; hold p; until text "Game over" max 2000; release all; frames 20;
           {TO_GAME}; peek 32774"#
    );
    assert_eq!(Sandbox::new().run(&["demo"], &commands), "5\n");
}

#[test]
fn the_demo_asks_for_a_128k() {
    Sandbox::new().run(&["demo", "--model", "48k"], r#"until text "needs a 128K" max 1000"#);
}
