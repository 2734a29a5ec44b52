//! Recognising the Willy engines, and training in a stand-in for one.

use super::{STOP, image, with_game};
use crate::common::Sandbox;

/// `LD A,E; DEC A; CP 63; JR NZ`
const FLASH_END: &[u8] = &[0x7B, 0x3D, 0xFE, 0x3F, 0x20, 0xD0];
/// `LD HL,0x9108; LD DE,0x9100; LD BC,7; LDIR`
const RESTORE_WILLY: &[u8] = &[0x21, 0x08, 0x91, 0x11, 0x00, 0x91, 0x01, 7, 0, 0xED, 0xB0];
/// `LD HL,0x9000; LD A,(HL); OR A`
const TEST_LIVES: &[u8] = &[0x21, 0x00, 0x90, 0x7E, 0xB7];
/// `JP Z` and `JP`; `JR Z` and `JR`.
const JUMPS: [[&[u8]; 2]; 2] = [[&[0xCA, 0, 0x80], &[0xC3, 0, 0x80]], [&[0x28, 20], &[0x18, 20]]];

const STAND_IN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/roms-test/spectrum/stand-in.tap");
const TO_PLAY: &str = "until pc 32768; hold enter; frames 10; release enter; frames 10";
const DIE: &str = "hold p; frames 72; release p; frames 20";

#[test]
fn the_routine_is_found_moved_with_either_jumps_and_already_poked() {
    let engines = [(FLASH_END, &[][..]), (FLASH_END, RESTORE_WILLY), (&[], RESTORE_WILLY)];
    let places = [0x8100, 0xBFF8, 0xE123].into_iter().cycle();
    let bytes = [53, 0, 182, 53].into_iter().cycle();
    let variants = engines.into_iter().flat_map(|engine| JUMPS.map(|jumps| (engine, jumps)));
    for ((((before, after), [if_zero, always]), place), byte) in variants.zip(places).zip(bytes) {
        let head = [before, TEST_LIVES, if_zero].concat();
        let routine = [&head, &[byte][..], after, always].concat();
        let sandbox = with_game(&image(&[(0x8000, STOP), (place, &routine)]));
        let look = format!("cheat list; peek {}", usize::from(place) + head.len());
        let commands = format!(
            "until pc 0x8000; {look}; cheat infinite-lives off; {look}; cheat infinite-lives on; {look}"
        );
        let first = if byte == 53 { "off" } else { "on" };
        let printed = sandbox.run(&["game.tap"], &commands).replace("infinite-lives", "");
        let words: Vec<_> = printed.split_whitespace().collect();
        assert_eq!(words, [first, &byte.to_string(), "off", "53", "on", "0"], "{routine:02X?}");
    }
}

#[test]
fn another_games_countdown_is_left_alone() {
    let [if_zero, always] = JUMPS[0];
    let routine = [TEST_LIVES, if_zero, &[53], always].concat();
    let sandbox = with_game(&image(&[(0x8000, STOP), (0x8100, &routine)]));
    let refusal = "infinite-lives changes nothing";
    sandbox.try_run(&["game.tap"], "frames 600; cheat infinite-lives on").fails(1, refusal);
    sandbox.try_run(&["game.tap", "--cheat", "infinite-lives"], "frames 300").fails(1, refusal);
    sandbox.try_run(&["game.tap", "--cheat", "infinite-lives"], "frames 1").fails(1, refusal);
    sandbox
        .try_run(&["demo", "--cheat", "infinite-lives"], "")
        .fails(1, r#"cheat "Infinite lives""#);
    for command in ["skip-codes", "undo-death", "rooms", "practice 1", "aid grid on"] {
        sandbox.try_run(&["game.tap"], &format!("frames 600; {command}")).fails(1, "this program");
    }
}

fn stand_in(options: &[&str], commands: &str) -> String {
    Sandbox::new().run(&[&[STAND_IN], options].concat(), commands)
}

fn in_play(commands: &str) -> String {
    stand_in(&["--cheat", "skip-codes"], &format!("{TO_PLAY}; {commands}"))
}

#[test]
fn infinite_lives_come_and_go_without_disqualifying() {
    let commands = format!(
        "cheat infinite-lives on; {DIE}; peek 32770; save on.state; load on.state;
         cheat infinite-lives off; {DIE}; peek 32770; cheat status; poke 32770 9; cheat status"
    );
    let printed = in_play(&commands).replace("engine: Jet Set Willy\n", "");
    assert_eq!(printed, "7\n6\ndisqualified: no\ndisqualified: yes\n");
}

#[test]
fn the_code_is_skipped_from_its_own_screen_too() {
    let play = format!("hold enter; frames 10; release enter; {DIE}; peek 32770");
    assert_eq!(stand_in(&[], &format!("frames 600; {play}; skip-codes; {play}")), "7\n6\n");
}

#[test]
fn undo_death_returns_to_the_last_safe_ground() {
    let column_19 = 13 * 32 % 256 + 19;
    let commands = format!("{DIE}; undo-death; frames 200; peek 32770; peek 32776");
    assert_eq!(in_play(&commands), format!("7\n{column_19}\n"));
    Sandbox::new().try_run(&[STAND_IN], "frames 300; undo-death").fails(1, "no life has been lost");
}

#[test]
fn undo_death_ends_an_endless_death() {
    let enters_at_column_25 = format!("poke 32784 {}", 13 * 32 % 256 + 25);
    let commands = format!(
        "cheat infinite-lives on; {enters_at_column_25}; {DIE}; frames 1000; undo-death;
         cheat infinite-lives off; frames 500; peek 32770"
    );
    assert_eq!(in_play(&commands), "7\n");
}

#[test]
fn the_aids_foresee_the_jump_and_touch_nothing() {
    let commands = "dump 16384 49152 before; aid grid on; aid room on; aid arc on; aid show;
        dump 16384 49152 after; aid grid off; aid room off; hold p; frames 50; release p; frames 5; aid show";
    let sandbox = Sandbox::new();
    let printed =
        sandbox.run(&[STAND_IN, "--cheat", "skip-codes"], &format!("{TO_PLAY}; {commands}"));
    let lines: Vec<_> = printed.lines().collect();
    let arc = "arc: 69,144 77,140 85,138 93,138 101,140 109,144 safe";
    assert_eq!(lines[..3], ["grid: 32x16 cells", "room: 0", arc]);
    assert!(lines[3].ends_with("fatal"), "{printed}");
    assert!(sandbox.read("before") == sandbox.read("after"));
}

#[test]
fn practice_starts_in_any_room_even_from_the_code_screen_and_disqualifies() {
    let printed =
        stand_in(&[], "frames 600; rooms; practice 2; frames 200; peek 32770 2; cheat status");
    let rooms = ["A", "B", "C"].map(|letter| letter.repeat(32));
    let lines: Vec<_> = printed.lines().map(|line| line.rsplit("  ").next().unwrap()).collect();
    assert_eq!(lines[..3], rooms);
    assert_eq!(lines[3..], ["7 2", "engine: Jet Set Willy", "disqualified: yes"]);
}

#[test]
fn a_copy_of_the_engine_that_a_loader_left_behind_misleads_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run(&[STAND_IN], "until pc 32768; dump 32768 400 engine");
    let copy: Vec<_> = sandbox.read("engine").iter().map(u8::to_string).collect();
    let commands =
        format!("frames 600; poke 28000 {}; practice 1; frames 20; peek 32771", copy.join(" "));
    assert_eq!(stand_in(&[], &commands), "1\n");
}

#[test]
fn a_reset_is_no_failure_of_the_cheats() {
    assert_eq!(
        in_play("cheat infinite-lives on; reset; frames 600; cheat status"),
        "engine: unknown\ndisqualified: no\n"
    );
}

#[test]
fn a_cheat_waits_through_a_reset_for_its_game_to_be_loaded_again() {
    for before in ["until pc $0556", "until ready"] {
        let reset = format!("{before}; cheat infinite-lives on; reset; frames 600; cheat list");
        assert_eq!(
            Sandbox::new().run(&[STAND_IN], &reset),
            "waiting  infinite-lives\n",
            "{before}"
        );
        let again = r#"tape rewind; key j; key symbol+p; key symbol+p; key enter; until ready"#;
        let commands = format!("{reset}; {again}; frames 5; cheat list");
        let printed = Sandbox::new().run(&[STAND_IN, "--model", "48k"], &commands);
        assert!(printed.contains("on       infinite-lives"), "{before}: {printed}");
    }
}
