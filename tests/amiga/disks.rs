//! The Amiga's hard disks and floppies, as AROS and its users see them.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::Stdio,
};

use super::programs::{RETURN, assemble, builds, executable, with, write_file};
use crate::common::{Sandbox, corpus_file, make_boot_disk};

const GAME: [&str; 3] = ["game", "--data-dir", "data"];

/// With the folder `game`, which has these files and a program that returns at once.
fn with_game(files: &[(&str, &[u8])]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game/Go", executable(RETURN));
    files.iter().for_each(|(name, bytes)| sandbox.write(&format!("game/{name}"), bytes));
    sandbox
}

/// That of the hard disk at the program's next start.
fn next_listing(sandbox: &Sandbox) -> String {
    sandbox.run(&GAME, "disk save now.hdf hd0");
    sandbox.info("now.hdf")
}

#[test]
fn a_small_write_to_a_large_folder_is_kept_small_and_outlives_a_change_to_the_folder() {
    let sandbox = with_game(&[("Data/Large", &vec![0x55; 50 << 20])]);
    let commands = format!("frames 300; {}", write_file("Data/Saved"));
    let mut command = sandbox.command();
    command.env("RUST_LOG", "orangery::rewind=debug").arg("run").args(GAME).args(["-e", &commands]);
    let log = String::from_utf8(command.output().unwrap().stderr).unwrap();
    let bytes = |line: &str| line.split_once("checkpoint: ")?.1.parse().ok();
    let checkpoints: Vec<u32> = log.lines().filter_map(bytes).collect();
    assert!(checkpoints.len() > 10 && checkpoints.iter().all(|&it| it < 500_000), "{log}");
    let size: u64 = sandbox.kept("disks").iter().map(|file| file.metadata().unwrap().len()).sum();
    assert!(size < 1000, "{size}");
    fs::remove_file(sandbox.path("game/Data/Large")).unwrap();
    let listed = next_listing(&sandbox);
    assert!(listed.contains("Data/Saved") && !listed.contains("Large"), "{listed}");
}

#[test]
fn a_folders_files_can_still_be_saved_as_the_floppy_in_drive_1() {
    let sandbox = with_game(&[]);
    sandbox.run(&["game"], &format!("frames 300; {}; disk save now.adf 1", write_file("Saved")));
    let listed = sandbox.info("now.adf");
    assert!(listed.contains("Saved") && listed.contains("Go"), "{listed}");
}

#[test]
fn an_image_boots_or_has_its_program_started_and_keeps_what_is_written() {
    let booting = with_game(&[("S/Startup-Sequence", b"")]);
    for (sandbox, frames) in [(booting, 1000), (with_game(&[]), 300)] {
        sandbox.orangery(&["convert", "game", "game.hdf"]).success();
        let arguments = ["game.hdf", "--data-dir", "data"];
        sandbox.run(&arguments, &format!("frames {frames}; {}", write_file("DH0:Saved")));
        sandbox.run(&arguments, "disk save now.hdf hd0");
        assert!(sandbox.info("now.hdf").contains("Saved"), "after {frames} frames");
        assert!(!sandbox.info("game.hdf").contains("Saved"));
    }
}

#[test]
fn a_reset_finds_the_hard_disk_again_and_a_state_brings_it_along() {
    let sandbox = with_game(&[]);
    sandbox.run(&["game"], "reset; frames 1500; save shell.state");
    sandbox.run(&["shell.state"], &format!("{}; disk save now.hdf hd0", write_file("Saved")));
    assert!(sandbox.info("now.hdf").contains("Saved"));
}

#[test]
fn an_older_slot_sets_the_newer_files_aside_and_they_can_be_brought_back() {
    let sandbox = with_game(&[]);
    let [first, second] = ["first", "second"].map(write_file);
    let commands = format!("frames 300; slot save 1; {first}; slot load 1; {second}");
    sandbox.try_run(&GAME, &commands).fails(0, "earlier-1.files");
    let has = || {
        let listed = next_listing(&sandbox);
        ["first", "second"].map(|name| listed.contains(name))
    };
    assert_eq!(has(), [false, true]);
    sandbox.run(&GAME, "disk restore");
    assert_eq!(has(), [true, false]);
}

#[test]
fn a_kill_at_any_point_of_a_write_leaves_what_was_kept() {
    let sandbox = with_game(&[]);
    let mut random = fastrand::Rng::with_seed(1);
    for turn in 0..4 {
        let (done, frames) = (write_file(&format!("done{turn}")), random.u32(..120));
        let cut = format!(r#"type "echo >cut{turn}\n"; frames {frames}"#);
        let commands = format!("frames 300; {done}; {cut}; peek 0; frames 100000");
        let mut command = sandbox.command();
        command.arg("run").args(GAME).args(["-e", &commands]).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        let listed = next_listing(&sandbox);
        assert!((0..=turn).all(|turn| listed.contains(&format!("done{turn}"))), "{listed}");
    }
}

/// A process that passes its limit on a file's size is killed then and there.
#[cfg(target_os = "linux")]
#[test]
fn a_kill_while_the_kept_files_are_being_replaced_leaves_the_old_ones() {
    let sandbox = with_game(&[]);
    sandbox.run(&GAME, &format!("frames 300; {}", write_file("first")));
    let half = sandbox.kept("disks")[0].metadata().unwrap().len() / 2;
    let mut command = std::process::Command::new("prlimit");
    command.current_dir(sandbox.path("")).env_clear().env("HOME", sandbox.path(""));
    command.args([&format!("--fsize={half}"), "--core=0", env!("CARGO_BIN_EXE_orangery"), "run"]);
    command.args(GAME).args(["-e", &format!("frames 300; {}", write_file("second"))]);
    assert_eq!(command.output().unwrap().status.code(), None);
    assert!(sandbox.kept("disks").iter().any(|draft| draft.metadata().unwrap().len() == half));
    let listed = next_listing(&sandbox);
    assert!(listed.contains("first") && !listed.contains("second"), "{listed}");
}

/// AROS's own disk driver drops a written track when another drive is read.
#[test]
fn a_write_is_kept_when_another_drive_is_used_at_once() {
    let sandbox = Sandbox::new();
    assemble(&sandbox, "Visits", concat!("HURRY = 1\n", include_str!("../fixtures/visits.s")));
    for counts in ["1 1\n", "2 2\n"] {
        let commands = "frames 700; peek $3F0 2";
        assert_eq!(sandbox.run(&["Visits", "--data-dir", "data"], commands), counts);
    }
}

#[test]
fn a_games_other_disks_are_offered_when_they_lie_beside_the_first() {
    let sandbox = Sandbox::new();
    make_boot_disk(&sandbox, &[("Empty", b"")]);
    let names = ["F1 (1991)(Disk 1 of 2)[cr].adf", "F1 (1991)(Disk 2 of 2).adf", "F1 (1992).adf"];
    let mut disk = sandbox.read("boot.adf");
    for (number, name) in (0..).zip(names) {
        disk[2000] = number;
        sandbox.write(name, &disk);
    }
    let outcome = sandbox.try_run(&[names[0]], "choose; choose 2; disk save now.adf");
    assert_eq!(outcome.stdout, format!(">  1  {}\n   2  {}\n", names[0], names[1]));
    assert!(sandbox.read("now.adf") == sandbox.read(names[1]));
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_high_density_floppy_is_read_and_written_by_both_builds_of_aros() {
    let (sandbox, floppy) = (with_game(&[]), corpus_file("amiga/high-density.adf"));
    for build in builds() {
        let write = write_file("dir_1/Saved");
        sandbox
            .run(&with(&build, &[&floppy]), &format!("frames 300; {write}; disk save now.hdf hd0"));
        let write = write_file("DF1:dir_1/Saved");
        let insert = format!("disk insert {floppy} 1; reset; frames 1500");
        sandbox.run(
            &with(&build, &["game"]),
            &format!("{insert}; {write}; frames 250; disk save now.adf 1"),
        );
        for disk in ["now.hdf", "now.adf"] {
            assert!(sandbox.info(disk).contains("dir_1/Saved"), "{disk}");
        }
    }
}
