//! Our own test ROMs, AROS's boot, and real disks.
//!
//! Each CRC is that of fs-uae's picture of the same scene. docs/accuracy.md says how to make it again.

use super::programs::{builds, with};
use crate::common::{Sandbox, corpus_file, make_boot_disk, pixel_crc, rises};

const DISK_BYTES: usize = 880 << 10;

/// Runs one of `roms-test/amiga` with a disk of zeros, checks its verdict, and goes on to `commands`.
fn passes(name: &str, frames: u32, commands: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let rom = sandbox.build_test_rom("amiga", name);
    sandbox.write("zeros.adf", vec![0; DISK_BYTES]);
    let commands = format!("disk insert zeros.adf; frames {frames}; peek $401; {commands}");
    let mut run = sandbox.command();
    run.args(["run", "--rom", &rom, "-e", &commands]);
    let output = run.env("RUST_LOG", "orangery::serial=debug").output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && output.stdout == b"1\n", "{log}");
    assert!(log.contains("END: passed"), "{log}");
    sandbox
}

fn crc(sandbox: &Sandbox, name: &str) -> u32 {
    let (width, pixels) = sandbox.picture(name);
    assert_eq!((width, pixels.len()), (752, 752 * 572));
    pixel_crc(&pixels)
}

/// A sandbox whose `boot.adf` holds these files and boots into AmigaDOS.
fn with_boot_disk(files: &[(&str, &[u8])]) -> Sandbox {
    let sandbox = Sandbox::new();
    make_boot_disk(&sandbox, files);
    sandbox
}

#[test]
fn the_chips_pass_their_own_test_roms() {
    for name in ["copper", "blitter", "sprites", "interrupts", "cia", "memory"] {
        passes(name, 60, "");
    }
}

#[test]
fn a_track_reads_back_as_written_and_is_kept() {
    let sandbox = passes("disk", 150, "disk save written.adf");
    assert!(sandbox.read("written.adf").starts_with(b"UAE-1ADF"));
    assert!(sandbox.read("zeros.adf").iter().all(|&byte| byte == 0));
}

#[test]
fn every_display_mode_looks_as_in_fs_uae() {
    let sandbox = passes("display", 10, "screenshot modes.png");
    assert_eq!(crc(&sandbox, "modes.png"), 0x53A6_4AAA);
}

#[test]
fn a_channel_plays_at_its_pitch_on_its_side() {
    let sound = passes("audio", 30, "record tone.wav; frames 55; record stop").sound("tone.wav");
    assert!((1000..=1001).contains(&rises(&sound[..48_000], 0)));
    assert!(
        sound.iter().any(|[left, _]| *left > 6000) && sound.iter().all(|[_, right]| *right == 0)
    );
}

#[test]
fn debians_aros_boots_and_takes_keys_mouse_and_disk_writes() {
    let sandbox = with_boot_disk(&[("S/Startup-Sequence", b"")]);
    let commands = r#"frames 1000; screenshot shell.png; type "Echo >S:Note Hello, Amiga!\n"
        frames 400; mouse 400 300; screenshot pointer.png; disk save after.adf"#;
    sandbox.run(&["boot.adf"], commands);
    assert_eq!(crc(&sandbox, "shell.png"), 0x81A4_F459);
    let (width, pixels) = sandbox.picture("pointer.png");
    let is_red = |pixel: &u32| pixel >> 16 > 0xC0 && pixel & 0xFFFF < 0x5000;
    assert_eq!(pixels.iter().position(is_red), Some(300 * width + 400));
    sandbox.orangery(&["convert", "after.adf", "after/"]).success();
    assert_eq!(sandbox.read("after/S/Note"), b"Hello, Amiga!\n");
}

#[test]
fn a_short_disk_or_a_damaged_rom_gets_one_line() {
    let sandbox = with_boot_disk(&[("Empty", b"")]);
    sandbox.write("short.adf", &sandbox.read("boot.adf")[..500_000]);
    sandbox.try_run(&["short.adf"], "").fails(1, "cut short");
    sandbox.write("blank.rom", vec![0; 512 << 10]);
    sandbox.try_run(&["--rom", "blank.rom"], "").fails(1, "not an Amiga ROM");
}

/// The CRC of the picture after `commands`, with the corpus's build of AROS as fs-uae has it.
fn scene(sandbox: &Sandbox, disk: &str, commands: &str) -> u32 {
    let [_, build] = builds();
    let arguments = with(&build, &[disk, "--set", "aros-patches=off"]);
    sandbox.run(&arguments, &format!("{commands}; screenshot scene.png"));
    crc(sandbox, "scene.png")
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_disks_look_as_in_fs_uae() {
    let sandbox = with_boot_disk(&[("S/Startup-Sequence", b"")]);
    assert_eq!(scene(&sandbox, "boot.adf", "frames 900"), 0x03E1_27B0);
    let disk = |name| corpus_file(&format!("amiga/disks/{name}.adf"));
    assert_eq!(scene(&sandbox, &disk("amiga-test-kit"), "frames 700"), 0x9A8B_ED4F);
    assert_eq!(scene(&sandbox, &disk("state-of-the-art"), "frames 2030"), 0xF9F1_D31A);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_matchpatch_looks_as_in_fs_uae() {
    let program = std::fs::read(corpus_file("amiga/programs/matchpatch")).unwrap();
    let sandbox =
        with_boot_disk(&[("S/Startup-Sequence", b"MatchPatch\n"), ("MatchPatch", &program)]);
    assert_eq!(scene(&sandbox, "boot.adf", "frames 1800"), 0x5460_66BE);
    assert_eq!(scene(&sandbox, "boot.adf", "frames 2100"), 0x816A_B53E);
}
