//! When pokes go in. Each program starts at 0x9000 with `LD A,1`, whose operand is poked to 7.

use super::{STOP, image, with_game};
use crate::common::{Sandbox, tap_block, tap_file, tap_with_code};

/// `LD A,1; LD (0xA000),A`, and stop.
const PROGRAM: &[u8] = &[0x3E, 1, 0x32, 0x00, 0xA0, 0x18, 0xFE];
const POKED: &[&str] = &["game.tap", "--poke", "0x9001,7"];
const JUMP_TO_PROGRAM: &[u8] = &[0xC3, 0x00, 0x90];
/// `LD IX,0x9000; LD DE,7; LD A,255; SCF; CALL LD-BYTES`
const LOAD_PROGRAM: &[u8] =
    &[0xDD, 0x21, 0x00, 0x90, 0x11, 7, 0, 0x3E, 0xFF, 0x37, 0xCD, 0x56, 0x05];
/// `LD A,0xBF; IN A,(0xFE); RRA; JR C` back: waits for Enter.
const WAIT_FOR_ENTER: &[u8] = &[0x3E, 0xBF, 0xDB, 0xFE, 0x1F, 0x38, 0xF9];

/// The program, with enough after it to be worth a loader's while.
fn page() -> Vec<u8> {
    PROGRAM.iter().copied().chain(7..=255).collect()
}

#[track_caller]
fn is_poked_just_in_time(sandbox: &Sandbox, options: &[&str]) {
    let commands = "until pc 0x9000 max 2000; peek 0x9001; frames 1; peek 0xA000";
    assert_eq!(sandbox.run(&[POKED, options].concat(), commands), "7\n7\n");
}

#[test]
fn a_poke_is_in_as_the_program_starts() {
    let sandbox = with_game(&image(&[(0x8000, JUMP_TO_PROGRAM), (0x9000, PROGRAM)]));
    assert_eq!(sandbox.run(POKED, "peek 0x9001; until pc 0x8000; peek 0x9001"), "0\n7\n");
    is_poked_just_in_time(&sandbox, &["--model", "128k"]);
}

#[test]
fn a_poke_waits_for_decryption() {
    // LD HL,0x9000; loop: LD A,(HL); XOR 0x55; LD (HL),A; INC L; JR NZ,loop
    let decrypt = [0x21, 0x00, 0x90, 0x7E, 0xEE, 0x55, 0x77, 0x2C, 0x20, 0xF9];
    let secret: Vec<u8> = page().iter().map(|byte| byte ^ 0x55).collect();
    let code = image(&[(0x8000, &[&decrypt, JUMP_TO_PROGRAM].concat()), (0x9000, &secret)]);
    is_poked_just_in_time(&with_game(&code), &[]);
}

#[test]
fn a_poke_waits_for_a_move_and_spares_what_is_moved() {
    // LD HL,0x90F8; LD DE,0x90FF; LD BC,256; LDDR: the program moves up by seven bytes.
    let shift = [0x21, 0xF8, 0x90, 0x11, 0xFF, 0x90, 0x01, 0x00, 0x01, 0xED, 0xB8];
    let sandbox =
        with_game(&image(&[(0x8000, &[&shift, JUMP_TO_PROGRAM].concat()), (0x8FF9, &page())]));
    is_poked_just_in_time(&sandbox, &[]);
    assert_eq!(sandbox.run(POKED, "until pc 0x9000; peek 0x9007 3"), "7 8 9\n");
}

#[test]
fn a_poke_waits_for_a_checksum() {
    let total = page().iter().fold(0, |total, byte| total ^ byte);
    // LD HL,0x9000; XOR A; loop: XOR (HL); INC L; JR NZ,loop; CP total; JP NZ,0
    let check = [0x21, 0x00, 0x90, 0xAF, 0xAE, 0x2C, 0x20, 0xFC, 0xFE, total, 0xC2, 0, 0];
    let code = image(&[(0x8000, &[&check, JUMP_TO_PROGRAM].concat()), (0x9000, &page())]);
    is_poked_just_in_time(&with_game(&code), &[]);
}

#[test]
fn a_poke_leaves_a_loading_stage_at_its_address_alone() {
    // The stage runs at 0x9000 and crashes unless it reads its own 2: LD A,2; CP 2; JP NZ,0; JP back.
    let stage = [0x3E, 2, 0xFE, 2, 0xC2, 0, 0, 0xC3, 0x03, 0x80];
    let loader = [JUMP_TO_PROGRAM, LOAD_PROGRAM, JUMP_TO_PROGRAM].concat();
    let code = image(&[(0x8000, &loader), (0x9000, &stage)]);
    let sandbox = Sandbox::new();
    sandbox.write("game.tap", [tap_with_code(&code), tap_block(0xFF, PROGRAM)].concat());
    for options in [&[][..], &["--no-fast-load"]] {
        assert_eq!(
            sandbox.run(&[POKED, options].concat(), "until pc 0x9005 max 2000; peek 0xA000"),
            "7\n"
        );
    }
}

#[test]
fn a_poke_goes_in_again_only_where_a_later_block_overwrites_it() {
    // LD HL,0x9100; INC (HL): the program changes a poked byte itself.
    let change = [0x21, 0x00, 0x91, 0x34];
    let code =
        [WAIT_FOR_ENTER, &change, &[0xFB, 0x76, 0x76], LOAD_PROGRAM, JUMP_TO_PROGRAM].concat();
    let sandbox = Sandbox::new();
    sandbox.write("game.tap", [tap_with_code(&code), tap_block(0xFF, PROGRAM)].concat());
    let commands =
        "frames 600; peek 0x9001; hold enter; until pc 0x9005 max 2000; peek 0xA000; peek 0x9100";
    assert_eq!(sandbox.run(&[POKED, &["--poke", "0x9100,50"]].concat(), commands), "7\n7\n51\n");
}

#[test]
fn a_poke_goes_to_the_bank_that_the_program_pages_in() {
    // LD BC,0x7FFD; LD A,0x13; OUT (C),A
    let sandbox = with_game(&[&[0x01, 0xFD, 0x7F, 0x3E, 0x13, 0xED, 0x79], STOP].concat());
    let options = ["game.tap", "--model", "128k", "--poke", "50000,7", "--poke", "4:50000,8"];
    let commands = "until pc 0x8007; peek 3:50000; peek 0:50000; peek 4:50000";
    assert_eq!(sandbox.run(&options, commands), "7\n0\n8\n");
}

#[test]
fn nothing_stays_pending_on_a_snapshot_a_bare_machine_or_basic() {
    let sandbox = Sandbox::new();
    for model in ["48k", "128k"] {
        let options = ["--model", model, "--poke", "40000,7"];
        assert_eq!(sandbox.run(&options, "frames 100; peek 40000"), "7\n");
    }
    sandbox.run(&[], "frames 100; save game.z80");
    assert_eq!(sandbox.run(&["game.z80", "--poke", "40000,7"], "peek 40000"), "7\n");
    // 10 PAUSE NOT PI
    sandbox.write("basic.tap", tap_file(0, "basic", [10, 8], &[0, 10, 4, 0, 0xF2, 0xC3, 0xA7, 13]));
    assert_eq!(sandbox.run(&["basic.tap", "--poke", "40000,7"], "frames 500; peek 40000"), "7\n");
}

#[test]
fn a_waiting_poke_survives_a_state_and_a_rewind() {
    let sandbox = with_game(&image(&[(0x8000, JUMP_TO_PROGRAM), (0x9000, PROGRAM)]));
    let commands =
        "frames 5; save early.state; frames 300; rewind 300; peek 0x9001; frames 300; peek 0xA000";
    assert_eq!(sandbox.run(POKED, commands), "0\n7\n");
    assert_eq!(sandbox.run(&["early.state"], "frames 300; peek 0xA000"), "7\n");
}

#[test]
fn a_poke_into_rom_or_a_missing_bank_is_refused() {
    let sandbox = with_game(STOP);
    sandbox.try_run(&["game.tap", "--poke", "100,1"], "").fails(1, "--poke 100,1");
    sandbox.try_run(&["game.tap", "--model", "48k", "--poke", "3:50000,1"], "").fails(1, "3:50000");
}

#[test]
fn a_poke_waits_for_an_intro_to_unpack_the_game() {
    // LD HL,0x9000; loop: LD A,(HL); CPL; LD (HL),A; INC HL; BIT 6,H; JR Z,loop
    let unpack = [0x21, 0x00, 0x90, 0x7E, 0x2F, 0x77, 0x23, 0xCB, 0x74, 0x28, 0xF8];
    let intro = [WAIT_FOR_ENTER, &unpack, JUMP_TO_PROGRAM].concat();
    let packed: Vec<u8> = PROGRAM.iter().map(|byte| !byte).collect();
    let sandbox = with_game(&image(&[(0x8000, &intro), (0x9000, &packed)]));
    let commands = "frames 2000; peek 0x9001; hold enter; until pc 0x9005 max 2000; peek 0xA000";
    assert_eq!(sandbox.run(POKED, commands), "254\n7\n");
}

#[test]
fn a_thousand_pokes_wait_together_for_decryption_and_come_out_again() {
    // LD HL,0x9000; loop: LD A,(HL); CPL; LD (HL),A; INC HL; BIT 2,H; JR Z,loop; then stop.
    let decrypt = [0x21, 0x00, 0x90, 0x7E, 0x2F, 0x77, 0x23, 0xCB, 0x54, 0x28, 0xF8, 0x18, 0xFE];
    let sandbox = with_game(&image(&[(0x8000, &decrypt), (0x9000, &[0xF0; 1024])]));
    let pokes: String = (0x9000..0x9000 + 999).map(|at| format!("M 8 {at} 1 0\n")).collect();
    sandbox.write("game.pok", format!("NMany\n{pokes}Z 8 {} 1 0\nY\n", 0x9000 + 999));
    let commands = "until ready; frames 5; dump $9000 1024 on; cheat many off; dump $9000 1024 off";
    sandbox.run(&["game.tap", "--cheat", "Many"], commands);
    assert!(sandbox.read("on") == [&[1; 1000][..], &[0x0F; 24]].concat());
    assert!(sandbox.read("off") == [0x0F; 1024]);
}
