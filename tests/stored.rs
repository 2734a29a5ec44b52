//! What users stored with release 0.1.0 opens whole.
//!
//! That release made every fixture here, so none may ever be made again. It also gave each expected
//! value. `home-v1.zip` holds our own programs in `games`, and in `data` what these steps left:
//!
//! | Opened | Steps |
//! |---|---|
//! | `demo` | With infinite lives on: `slot save 1`; in the window, a quick save and quitting |
//! | `games/saver.tap`, which saves four bytes | Run once |
//! | `games/disk.rom`, from `roms-test/amiga` | `disk insert games/zeros.adf; frames 150; slot save 2` |
//! | `mines` | A new game, then Quit |
//! | `games/Visits` (`visits.s`), bare, in `packed.zip` and on `floppy.adf` | Each run twice |
//!
//! `settings-v1.toml` was edited as a file and then changed in the menu. `recent-v1.json` is the
//! window's, with `HOME` in place of a folder.

use std::fs::{self, File};

use crate::common::{Sandbox, pixel_crc, project_file, tap_block};

const SPECTRUM_RAM: &str = "16384 49152";
const CHIP_RAM: &str = "0 524288";
const TEST_ROM: [&str; 4] = ["--rom", "games/disk.rom", "--data-dir", "data"];
const DEMO: [&str; 3] = ["demo", "--data-dir", "data"];
/// Of `zeros.adf` with the track that the test ROM wrote, as an extended ADF.
const WRITTEN_DISK_CRC: u32 = 0x932A_0856;

fn fixture(name: &str) -> String {
    project_file(&format!("tests/fixtures/{name}"))
}

fn home() -> Sandbox {
    let sandbox = Sandbox::new();
    let mut zip = zip::ZipArchive::new(File::open(fixture("home-v1.zip")).unwrap()).unwrap();
    zip.extract(sandbox.path("")).unwrap();
    fs::copy(fixture("settings-v1.toml"), sandbox.path("data/settings.toml")).unwrap();
    sandbox
}

/// The CRCs of the last picture, of all the sound and of `memory`, after the commands.
#[track_caller]
fn crcs_after(sandbox: &Sandbox, arguments: &[&str], commands: &str, memory: &str) -> [u32; 3] {
    let results = format!("record stop; screenshot end.png; dump {memory} end.bin");
    sandbox.run_quietly(arguments, &format!("{commands}; {results}"));
    let sound = sandbox.sound("end.wav").into_iter().flatten().flat_map(i16::to_le_bytes).collect();
    let [sound, memory] = [sound, sandbox.read("end.bin")].map(|bytes| crc32fast::hash(&bytes));
    [pixel_crc(&sandbox.picture("end.png").1), sound, memory]
}

fn frames(count: u32) -> String {
    format!("record end.wav; frames {count}")
}

fn first_words(printed: &str) -> Vec<&str> {
    printed.lines().filter_map(|line| line.split_whitespace().next()).collect()
}

fn line_with<'a>(printed: &'a str, words: &str) -> &'a str {
    printed.lines().find(|line| line.contains(words)).unwrap_or_default()
}

/// Saved after `frames 3000; step 77` with `--no-fast-load --cheat "Infinite lives"`.
#[test]
fn a_spectrum_in_mid_tape_goes_on_loading_and_then_takes_its_cheat() {
    let (sandbox, state) = (Sandbox::new(), fixture("spectrum-loading-v1.state"));
    let printed = sandbox.run_quietly(&[&state], "tape list; cheat list");
    assert_eq!(line_with(&printed, ">"), ">  8  Data, 3994 bytes");
    assert!(line_with(&printed, "Infinite lives").starts_with("waiting"), "{printed}");
    let commands = format!("{}; expect memory 32789 0", frames(4500));
    let crcs = crcs_after(&sandbox, &[&state], &commands, SPECTRUM_RAM);
    assert_eq!(crcs, [0xE515_497D, 0xC940_4197, 0x6D9D_CC7F]);
}

/// Saved during play, with P held, after `tape seek 6; tape play; frames 60; step 77`.
#[test]
fn a_spectrum_keeps_its_tape_its_keys_and_what_its_cheat_replaced() {
    let (sandbox, state) = (Sandbox::new(), fixture("spectrum-cheat-v1.state"));
    let crcs = crcs_after(&sandbox, &[&state], &frames(100), SPECTRUM_RAM);
    assert_eq!(crcs, [0x5339_F90D, 0x98DF_D538, 0x7AF2_3961]);
    let commands = r#"tape list; peek 32789; cheat "Infinite lives" off; peek 32789"#;
    let printed = sandbox.run_quietly(&[&state], commands);
    assert_eq!(line_with(&printed, ">"), ">  6  Data, 3183 bytes");
    assert!(printed.ends_with("\n0\n53\n"), "{printed}");
}

/// Saved from `roms-test/amiga/disk.s`, after `frames 70; step 77`, before its verdict.
#[test]
fn an_amiga_keeps_the_track_that_it_wrote() {
    let (sandbox, state) = (Sandbox::new(), fixture("amiga-written-disk-v1.state"));
    let commands = format!("disk save now.adf; {}; expect memory $401 1", frames(30));
    let crcs = crcs_after(&sandbox, &[&state], &commands, CHIP_RAM);
    assert_eq!(crcs, [0x0BEA_2F57, 0x7BD0_4B82, 0x01F2_06CF]);
    assert_eq!(crc32fast::hash(&sandbox.read("now.adf")), WRITTEN_DISK_CRC);
}

#[test]
fn slots_are_listed_and_loaded() {
    let sandbox = home();
    assert_eq!(first_words(&sandbox.run_quietly(&DEMO, "slot list")), ["1", "quick", "exit"]);
    for (slot, expected) in [
        ("1", [0x0C17_8AA7, 0x0FE2_D48F, 0xC23F_F1FC]),
        ("quick", [0x2C6A_63D5, 0x724D_B533, 0x5C40_BE65]),
        ("exit", [0xB57C_D2ED, 0xC3B8_9C0D, 0xC174_59EB]),
    ] {
        let commands = format!("slot load {slot}; {}", frames(20));
        assert_eq!(crcs_after(&sandbox, &DEMO, &commands, SPECTRUM_RAM), expected, "{slot}");
    }
    let printed = sandbox.run_quietly(&DEMO, "slot load exit; set; cheat list; slot list");
    assert!(line_with(&printed, "joystick=").starts_with("joystick=sinclair1"), "{printed}");
    assert!(line_with(&printed, "Infinite lives").starts_with("on"), "{printed}");
    assert!(first_words(&printed).ends_with(&["1", "quick", "exit"]), "{printed}");

    assert_eq!(first_words(&sandbox.run_quietly(&TEST_ROM, "slot list")), ["2"]);
    let crcs = crcs_after(&sandbox, &TEST_ROM, &format!("slot load 2; {}", frames(2)), CHIP_RAM);
    assert_eq!(crcs, [0x0BEA_2F57, 0xEC01_31C0, 0x01F2_06CF]);
}

#[test]
fn a_kept_disk_takes_the_place_of_its_original_under_any_name() {
    let sandbox = home();
    fs::rename(sandbox.path("games/zeros.adf"), sandbox.path("renamed.adf")).unwrap();
    sandbox.run_quietly(&TEST_ROM, "disk insert renamed.adf; disk save now.adf");
    assert_eq!(crc32fast::hash(&sandbox.read("now.adf")), WRITTEN_DISK_CRC);
}

#[test]
fn a_launched_program_finds_what_it_wrote() {
    let sandbox = home();
    for program in ["games/Visits", "games/packed.zip", "games/floppy.adf"] {
        for counts in ["3 3\n", "4 4\n"] {
            let arguments = [program, "--data-dir", "data"];
            let printed = sandbox.run_quietly(&arguments, "frames 1000; peek $3F0 2");
            assert_eq!(printed, counts, "{program}");
        }
    }
    sandbox.run_quietly(&["mines", "--data-dir", "data"], "disk save boot.adf");
    sandbox.orangery(&["convert", "boot.adf", "boot/"]).success();
    assert_eq!(crc32fast::hash(&sandbox.read("boot/S/.MineScores")), 0x0882_A530);
}

#[test]
fn a_saved_tape_is_appended_to() {
    const TAPE: &str = "data/tapes/saver-f4fb3d2dc5d1cf05/saved.tap";
    let (sandbox, block) = (home(), tap_block(0xFF, &[0xDD, 0x21, 0x00, 0x80]));
    assert_eq!(sandbox.read(TAPE), block);
    sandbox.run(&["games/saver.tap", "--data-dir", "data"], "frames 400");
    assert_eq!(sandbox.read(TAPE), block.repeat(2));
}
