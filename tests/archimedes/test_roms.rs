//! The self-checking ROMs in `roms-test/archimedes`, each with the input that it asks for.

use std::f64::consts::TAU;

use super::MODELS;
use crate::common::{Sandbox, arm_rom, pixel_crc, project_file};

const SECTOR: usize = 1024;

#[track_caller]
fn passes(sandbox: &Sandbox, name: &str, model: &str, commands: &str) {
    let rom = sandbox.build_test_rom("archimedes", name);
    ends_well(sandbox, &["--rom", &rom, "--model", model], commands);
}

#[track_caller]
fn ends_well(sandbox: &Sandbox, arguments: &[&str], commands: &str) {
    sandbox.run(arguments, &format!("{commands}; dump $2010000 4096 log"));
    let log = String::from_utf8(sandbox.read("log")).unwrap().replace('\0', "");
    assert!(log.ends_with("END: passed\n"), "{arguments:?}:\n{log}");
}

/// The disc that the floppy programs want, and what they make of it.
fn discs() -> [Vec<u8>; 2] {
    let before: Vec<_> = (0..800 << 10).map(|at| (at / SECTOR + at) as u8).collect();
    let mut after = before.clone();
    after.copy_within(58 * SECTOR..59 * SECTOR, 59 * SECTOR);
    [before, after]
}

#[test]
fn the_processor_memc_and_the_timers_pass_their_test_roms() {
    for name in ["processor", "memc", "timers"] {
        MODELS.iter().for_each(|model| passes(&Sandbox::new(), name, model, "frames 20"));
    }
}

#[test]
fn the_keyboard_speaks_its_protocol() {
    let keys = "key a; hold shift; key z; release shift; key f12";
    let mouse = "click; click middle; click right; mouse 120 90; click";
    let commands = format!("mouse 100 100; frames 50; {keys}; {mouse}; frames 10");
    passes(&Sandbox::new(), "keyboard", "a3000", &commands);
}

#[test]
fn each_floppy_controller_steps_reads_and_writes() {
    for model in MODELS {
        let (sandbox, [before, after]) = (Sandbox::new(), discs());
        sandbox.write("disc.adf", before);
        let commands = "disk insert disc.adf; frames 250; disk save after.adf";
        passes(&sandbox, &format!("floppy-{model}"), model, commands);
        assert!(sandbox.read("after.adf") == after, "{model}");
    }
}

#[test]
fn a_run_stops_at_the_instruction_after_an_access_to_a_chip() {
    let sandbox = Sandbox::new();
    // LDR PC,start; start; MOV R1,#IOC; LDRB R0,[R1,#$10]; MOV R0,R0; B .
    let program = [0xE51F_F004, 0x0380_0008, 0xE3A0_1632, 0xE5D1_0010, 0xE1A0_0000, 0xEAFF_FFFE];
    sandbox.write("own.rom", arm_rom(&program));
    sandbox.run(&["--rom", "own.rom"], "until pc $3800010 max 2");
}

/// It was saved from `floppy-a3010`, in the middle of writing the sector.
#[test]
fn a_version_1_state_still_runs() {
    let (sandbox, state) = (Sandbox::new(), project_file("tests/fixtures/archimedes-v1.state"));
    ends_well(&sandbox, &[&state], "frames 150; disk save after.adf");
    assert!(sandbox.read("after.adf") == discs()[1]);
}

/// The CRCs are those of Arculator's pictures. docs/accuracy.md says how to make them again.
#[test]
fn video_keeps_time_and_draws_what_arculator_draws() {
    let expected = [
        0x3230_BF35,
        0xD5A6_E1B6,
        0x78CE_75DF,
        0x93B2_05E9,
        0x4BE9_7A74,
        0x760C_4323,
        0x7696_5009,
        0x3F60_40DE,
        0xE1A8_5FA4,
        0x2B9F_A993,
    ];
    let sandbox = Sandbox::new();
    passes(&sandbox, "video", "a3010", "frames 320");
    let shots = (0..expected.len()).map(|number| format!("screenshot {number}.png; frames 25\n"));
    passes(&sandbox, "video", "a3000", &format!("frames 62; {}", String::from_iter(shots)));
    for (number, crc) in expected.into_iter().enumerate() {
        assert_eq!(
            pixel_crc(&sandbox.picture(&format!("{number}.png")).1),
            crc,
            "picture {number}"
        );
    }
}

/// How much of that pitch a fifth of a second has, on the left and on the right.
fn strength(sound: &[[i16; 2]], hertz: f64) -> [f64; 2] {
    let part = |side: usize, wave: fn(f64) -> f64| {
        let samples = sound[..9600].iter().enumerate();
        samples.map(|(at, it)| f64::from(it[side]) * wave(at as f64 * TAU * hertz / 48e3)).sum()
    };
    [0, 1].map(|side| f64::hypot(part(side, f64::sin), part(side, f64::cos)))
}

#[test]
fn sound_has_the_pitches_volumes_and_places_that_it_has_in_arculator() {
    let sandbox = Sandbox::new();
    passes(&sandbox, "sound", "a3010", "frames 170");
    passes(&sandbox, "sound", "a3000", "record tones.wav; frames 170; record stop");
    let sound = sandbox.sound("tones.wav");
    let tone = |number: usize, hertz| strength(&sound[24_000 * number + 16_000..], hertz);
    let first = tone(0, 488.28)[0];
    // Each tone's pitch, and its strength on each side beside the first's.
    let expected = [
        (488.28, [1.0, 1.0]),
        (488.28, [0.497, 0.497]),
        (488.28, [2.004, 0.0]),
        (488.28, [0.0, 0.507]),
        (488.28, [2.007, 1.003]),
        (781.25, [0.995, 0.995]),
    ];
    for (number, (hertz, sides)) in expected.into_iter().enumerate() {
        let heard = tone(number, hertz).map(|side| side / first);
        assert!((0..2).all(|side| (heard[side] - sides[side]).abs() < 0.02), "{number}: {heard:?}");
    }
}
