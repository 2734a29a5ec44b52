//! What a program saves is what it next verifies or loads.

use super::{own_tape, until};
use crate::common::{Sandbox, project_file, tap_block, tap_file};

const KEPT: [&str; 3] = ["adventure.tap", "--data-dir", "data"];
const START: &str = r#"until text "What now?" max 3000"#;
const SAVE: &str =
    r#"key s; until text "Rewind" max 3000; key enter; until text "Verified" max 3000"#;
const LOAD: &str = r#"key l; until text "Loaded" max 3000"#;
const BASIC: &str = r#"until text "1982" max 500"#;

fn adventure() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("adventure.tap", own_tape("adventure"));
    sandbox
}

/// The room and the coins, after the commands.
#[track_caller]
fn position(sandbox: &Sandbox, arguments: &[&str], commands: &str) -> String {
    let screen = sandbox.run(arguments, &format!("{commands}; text"));
    let lines = screen.lines().filter(|line| line.starts_with("Room") || line.starts_with("Coins"));
    lines.map(|line| line.split(' ').nth(1).unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_newest_save_is_verified_and_loaded_now_and_next_week() {
    let sandbox = adventure();
    let play = format!("{START}; type n; {SAVE}; type ntt; key t; {SAVE}; type nn; {LOAD}");
    assert_eq!(position(&sandbox, &["adventure.tap"], &play), "2 3");
    assert_eq!(position(&sandbox, &KEPT, &play), "2 3");
    assert_eq!(position(&sandbox, &KEPT, &format!("{START}; {LOAD}")), "2 3");
    let slowly = [&KEPT[..], &["--set", "fast-load=off"]].concat();
    assert_eq!(position(&sandbox, &slowly, &format!("{START}; {LOAD}")), "2 3");
}

#[test]
fn a_save_by_the_programs_own_routine_is_caught_from_the_signal() {
    let sandbox = adventure();
    let save = SAVE.replace("key s;", "key o;");
    sandbox.run(&KEPT, &format!("{START}; type nnt; {save}; tape save out.tap"));
    let block = |count: u8| tap_block(0xFF, &[&[count][..], &[0; 15]].concat());
    assert_eq!(sandbox.read("out.tap"), [block(2), block(1)].concat());
    assert_eq!(position(&sandbox, &KEPT, &format!("{START}; {LOAD}")), "2 1");
}

#[test]
fn an_earlier_save_can_be_chosen() {
    let sandbox = adventure();
    sandbox.run(&KEPT, &format!("{START}; type ntt; {SAVE}; type nn; {SAVE}"));
    assert_eq!(position(&sandbox, &KEPT, &format!("{START}; tape saved 1; {LOAD}")), "1 2");
    sandbox.try_run(&KEPT, "tape saved 9").fails(1, "no such save");
}

#[test]
fn an_older_slot_finds_a_later_save() {
    let sandbox = adventure();
    let play =
        format!("{START}; type n; {SAVE}; slot save 1; type nt; {SAVE}; slot load 1; {LOAD}");
    assert_eq!(position(&sandbox, &KEPT, &play), "2 1");
}

#[test]
fn states_and_rewinding_are_exact_in_the_middle_of_a_save_or_a_load() {
    let sandbox = adventure();
    let slowly = ["adventure.tap", "--set", "fast-load=off"];
    let load = format!("{SAVE}; type nn; key l");
    for (deed, middle) in [("key o", 98), (&*load, 60)] {
        let ending = |name| format!("frames 300; save {name}.state");
        let commands = format!(
            "{START}; type nt; {deed}; frames {middle}; save middle.state; {}; rewind 300; {}",
            ending("first"),
            ending("again")
        );
        sandbox.run(&slowly, &commands);
        sandbox.run(&["middle.state"], &ending("resumed"));
        assert!(sandbox.read("first.state") == sandbox.read("again.state"), "{deed}");
        assert!(sandbox.read("first.state") == sandbox.read("resumed.state"), "{deed}");
    }
    assert_eq!(position(&sandbox, &["resumed.state"], "frames 1"), "1 1");
}

/// Saves a program that prints `words`.
fn save_program(name: &str, words: &str) -> String {
    let lines = format!("10 PRINT \"{words}\"\nSAVE \"{name}\"\n");
    format!("paste {lines:?}; {}; key enter; {}", until("any key"), until("0 OK"))
}

fn enter(line: &str) -> String {
    format!("paste {:?}; frames 10; {}", format!("{line}\n"), until("0 OK"))
}

#[test]
fn basic_verifies_and_loads_by_name() {
    for (model, start) in [("48k", BASIC), ("128k", r#"until text "Tape Loader" max 500"#)] {
        let (sandbox, arguments) =
            (Sandbox::new(), ["basic", "--model", model, "--data-dir", "data"]);
        let saves = [("one", "stale"), ("one", "first"), ("two", "second")];
        let saves = saves.map(|(name, words)| save_program(name, words)).join("; ");
        sandbox.run(&arguments, &format!("{start}; {saves}; {}", enter("VERIFY \"two\"")));
        for (name, words) in [("one", "first"), ("", "second")] {
            let load = enter(&format!("LOAD \"{name}\""));
            let screen =
                sandbox.run(&arguments, &format!("{start}; {load}; {}; text", enter("RUN")));
            assert!(screen.lines().any(|line| line == words), "{model}: {screen}");
        }
        let listed = sandbox.run(&arguments, "tape saved");
        assert!(listed.lines().nth(2).unwrap().starts_with("   3  two (BASIC program"), "{listed}");
    }
}

#[test]
fn a_tape_that_the_script_puts_in_comes_before_the_saves() {
    let sandbox = Sandbox::new();
    sandbox.write("other.tap", tap_file(3, "x", [30000, 0], &[7]));
    let save = format!(r#"paste "SAVE \"x\" CODE 30000,1\n"; {}; key enter"#, until("any key"));
    let load = enter("LOAD \"x\" CODE");
    let commands = format!(
        "{BASIC}; poke 30000 5; {save}; {}; tape insert other.tap; {load}; peek 30000; {load}; peek 30000",
        until("0 OK")
    );
    assert_eq!(sandbox.run(&["basic"], &commands), "7\n5\n");
}

/// Made with `adventure.tap` at the real speed, after `type nt`, a save, `type nn; key l; frames 60`.
#[test]
fn a_stored_state_goes_on_loading_its_save() {
    let state = project_file("tests/fixtures/media-loading-a-save.state");
    assert_eq!(position(&Sandbox::new(), &[&state], &until("Loaded")), "1 1");
}
