//! The self-checking ROMs in `roms-test/macintosh`, each with the input that it asks for.

use crate::common::{Sandbox, rises};

const BLOCK: usize = 512;

#[track_caller]
fn passes(sandbox: &Sandbox, name: &str, commands: &str) {
    let rom = sandbox.build_test_rom("macintosh", name);
    sandbox.run(&["--rom", &rom], &format!("{commands}; dump $10000 4096 log"));
    let log = String::from_utf8(sandbox.read("log")).unwrap().replace('\0', "");
    assert!(log.ends_with("END: passed\n"), "{log}");
}

#[test]
fn the_via_and_its_interrupts_pass_their_test_roms() {
    passes(&Sandbox::new(), "via", "frames 400");
    passes(&Sandbox::new(), "interrupts", "frames 60");
}

#[test]
fn the_keyboard_speaks_its_protocol() {
    let keys = "key a; hold shift; key z; release shift; key up; key keypad-5; key keypad-plus";
    passes(&Sandbox::new(), "keyboard", &format!("frames 120; {keys}; frames 30"));
}

#[test]
fn the_mouse_sends_a_count_for_each_pixel() {
    let moves = "mouse 55 15; click; frames 9; mouse 55 45; click; frames 9; mouse 30 35; click";
    passes(&Sandbox::new(), "mouse", &format!("frames 10; {moves}; frames 20"));
}

#[test]
fn a_floppy_turns_steps_reads_and_writes() {
    let sandbox = Sandbox::new();
    let mut disk: Vec<_> = (0..800 << 10).map(|at| (at / BLOCK + at) as u8).collect();
    sandbox.write("disk.dsk", &disk);
    passes(&sandbox, "floppy", "disk insert disk.dsk; frames 480; disk save after.dsk");
    disk.copy_within(..BLOCK, BLOCK);
    assert!(sandbox.read("after.dsk") == disk);
}

/// The pitch in hertz and the root mean square of a quarter of a second.
fn measure(sound: &[[i16; 2]]) -> (f64, f64) {
    let quarter = &sound[..12_000];
    let energy: f64 = quarter.iter().map(|[level, _]| f64::from(*level).powi(2)).sum();
    (4.0 * rises(quarter, 0) as f64, (energy / 12e3).sqrt())
}

#[test]
fn sound_has_the_pitches_and_volumes_that_it_has_in_mame() {
    let sandbox = Sandbox::new();
    passes(&sandbox, "sound", "record parts.wav; frames 200; record stop");
    let sound = sandbox.sound("parts.wav");
    let part = |number: usize| measure(&sound[24_000 * number + 12_000..]);
    // Each part's pitch, and its loudness beside the first's.
    let expected =
        [(600.0, 1.0), (600.0, 0.66), (600.0, 0.17), (304.0, 1.03), (0.0, 0.0), (996.0, 1.44)];
    for (number, (pitch, loudness)) in expected.into_iter().enumerate() {
        let heard = (part(number).0, part(number).1 / part(0).1);
        assert!(
            (heard.0 - pitch).abs() <= 8.0 && (heard.1 - loudness).abs() < 0.05,
            "{number}: {heard:?}"
        );
    }
}
