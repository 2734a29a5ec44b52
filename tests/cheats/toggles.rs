//! Cheats from POK files, and the finder that makes them.

use super::{STOP, image, with_game};
use crate::common::{PLAY_DEMO, Sandbox};

const STARTED: &str = "until pc 0x8000";
const POK: &str = "NLives\r\nZ 8 36864 0 0\r\n\r\nNMore lives\nM 8 36864 9 0\nZ 8 36865 9 0\n\
    NLevel\nZ 8 36866 256 0\nNBanked\nZ 3 49152 77 0\nNPaged\nZ 8 49153 88 0\n\
    NLives\nZ 8 36866 0 33\nY\n";

/// A program with 11, 22 and 33 at 0x9000, and the POK beside it.
fn game() -> Sandbox {
    let sandbox = with_game(&image(&[(0x8000, STOP), (0x9000, &[11, 22, 33])]));
    sandbox.write("game.pok", POK);
    sandbox
}

#[test]
fn off_restores_the_true_bytes_also_after_a_state_was_loaded() {
    let sandbox = game();
    let commands = format!("{STARTED}; peek 0x9000; save on.state; cheat LIVES off; peek 0x9000");
    assert_eq!(sandbox.run(&["game.tap", "--cheat", "lives"], &commands), "0\n11\n");
    std::fs::remove_file(sandbox.path("game.pok")).unwrap();
    assert_eq!(sandbox.run(&["on.state"], "peek 0x9000; cheat lives off; peek 0x9000"), "0\n11\n");
}

#[test]
fn cheats_that_share_a_byte_come_off_in_any_order() {
    let sandbox = game();
    let both = format!("{STARTED}; cheat lives on; cheat more lives on; peek 0x9000 2");
    for (first, second, between) in
        [("lives", "more lives", "9 9"), ("more lives", "lives", "0 22")]
    {
        let commands = format!(
            "{both}; cheat {first} off; peek 0x9000 2; cheat {second} toggle; peek 0x9000 2"
        );
        assert_eq!(sandbox.run(&["game.tap"], &commands), format!("9 9\n{between}\n11 22\n"));
    }
}

#[test]
fn off_finds_its_bank_whatever_is_paged_in() {
    // LD BC,0x7FFD; LD A,0x11; OUT (C),A, at 0x8002.
    let sandbox = with_game(&[STOP, &[0x01, 0xFD, 0x7F, 0x3E, 0x11, 0xED, 0x79], STOP].concat());
    sandbox.write("game.pok", POK);
    let look = "peek 3:49152; peek 0:49153; peek 1:49153";
    let commands = format!(
        "{STARTED}; poke 3:49152 1; poke 0:49153 2; poke 1:49153 88; cheat banked on; cheat paged on;
         poke 0x8001 0; frames 1; {look}; save on.state; load on.state;
         cheat banked off; cheat paged off; {look}"
    );
    assert_eq!(sandbox.run(&["game.tap", "--model", "128k"], &commands), "77\n88\n88\n1\n2\n88\n");
}

#[test]
fn a_snapshot_that_has_a_cheat_in_it_gets_the_poks_original_back() {
    let sandbox = game();
    sandbox.run(&["game.tap", "--cheat", "Lives (2)"], &format!("{STARTED}; save game.z80"));
    let commands = r#"peek 0x9002; cheat "Lives (2)" off; peek 0x9002"#;
    assert_eq!(sandbox.run(&["game.z80"], commands), "0\n33\n");
}

#[test]
fn a_value_is_asked_for() {
    let sandbox = game();
    let commands = format!(
        "{STARTED}; peek 0x9002; cheat level on 6; peek 0x9002; cheat level off; peek 0x9002"
    );
    assert_eq!(sandbox.run(&["game.tap", "--cheat", "Level=5"], &commands), "5\n6\n33\n");
    sandbox.try_run(&["game.tap", "--cheat", "Level"], "").fails(1, "asks for a value");
}

#[test]
fn rewinding_takes_a_cheat_and_the_mark_back() {
    let commands = format!(
        "{STARTED}; frames 20; cheat lives on; frames 10; cheat status; rewind 20; cheat status;
         peek 0x9000; cheat lives toggle; peek 0x9000"
    );
    let printed = game().run(&["game.tap"], &commands).replace("engine: unknown\n", "");
    assert_eq!(printed, "disqualified: yes\ndisqualified: no\n11\n0\n");
}

#[test]
fn cheats_are_listed_and_unknown_ones_fail() {
    let sandbox = game();
    let listed = sandbox.orangery(&["cheats", "game.tap"]).success();
    let names: Vec<_> = listed.lines().map(|line| line.trim_start_matches("off").trim()).collect();
    assert_eq!(
        names,
        ["Lives", "More lives", "Level  (asks for a value)", "Banked", "Paged", "Lives (2)"]
    );
    sandbox.try_run(&["game.tap", "--cheat", "livs"], "").fails(1, r#"did you mean "Lives""#);
    let without_banks = ["game.tap", "--model", "48k", "--cheat", "banked"];
    sandbox.try_run(&without_banks, "").fails(1, "does not apply");
}

#[test]
fn the_finder_leads_to_a_pok_that_works() {
    let sandbox = Sandbox::new();
    let die = "hold p; frames 100; release p; frames 60";
    let search = format!(
        "{PLAY_DEMO}; finder is 5; {die}; finder down; frames 33; finder same; {die}; finder is 3;
         finder list; finder trace; finder save found.pok Immortal; {die}; peek 32774"
    );
    assert_eq!(
        sandbox.run(&["demo"], &search),
        "1 candidate\n32774 = 3\nthe instruction at 32789 lowers 32774; POKE 32789,0 stops it\n3\n"
    );
    let options = ["demo", "--pok", "found.pok", "--cheat", "immortal"];
    assert_eq!(sandbox.run(&options, &format!("{PLAY_DEMO}; {die}; peek 32774")), "5\n");
}

#[test]
fn the_finder_keeps_the_flags_that_a_game_relies_on() {
    // loop: HALT; LD A,(0x9000); DEC A; LD (0x9000),A; JR NZ,loop, entered with Z set by CP A.
    let code = [0xFB, 0x76, 0xBF, 0x3A, 0x00, 0x90, 0x3D, 0x32, 0x00, 0x90, 0x20, 0xF5];
    let sandbox = with_game(&image(&[(0x8000, &[&code, STOP].concat()), (0x9000, &[100])]));
    let printed = sandbox.run(&["game.tap"], &format!("{STARTED}; frames 10; finder trace 0x9000"));
    assert_eq!(printed, "the instruction at 32775 lowers 36864; POKE 32774,183 stops it\n");
}
