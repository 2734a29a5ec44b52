//! The Amiga's hard disks and floppies, as AROS and its users see them.

mod common;

use std::{
    fs,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::Stdio,
};

use common::{Sandbox, corpus_file};

/// An executable that returns at once, and so leaves the shell's prompt in its drawer.
const NOTHING: [u32; 10] = [0x3F3, 0, 1, 0, 0, 1, 0x3E9, 1, 0x7000_4E75, 0x3F2];
const GAME: [&str; 3] = ["game", "--data-dir", "data"];

/// With the folder `game`, which has that executable and these files.
fn with_game(files: &[(&str, &[u8])]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game/Go", NOTHING.map(u32::to_be_bytes).as_flattened());
    files.iter().for_each(|(name, bytes)| sandbox.write(&format!("game/{name}"), bytes));
    sandbox
}

/// AROS's shell makes the file for a redirection even if it has no such command.
fn write_file(name: &str) -> String {
    format!(r#"type "echo >{name}\n"; frames 250"#)
}

fn listing(sandbox: &Sandbox, disk: &str) -> String {
    sandbox.orangery(&["info", disk]).success()
}

/// That of the hard disk at the program's next start.
fn next_listing(sandbox: &Sandbox) -> String {
    sandbox.run(&GAME, "disk save now.hdf hd0");
    listing(sandbox, "now.hdf")
}

fn kept(sandbox: &Sandbox) -> Vec<PathBuf> {
    let list = |folder: PathBuf| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    list(sandbox.path("data/disks")).flat_map(list).collect()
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
    let size: u64 = kept(&sandbox).iter().map(|file| file.metadata().unwrap().len()).sum();
    assert!(size < 1000, "{size}");
    fs::remove_file(sandbox.path("game/Data/Large")).unwrap();
    let listed = next_listing(&sandbox);
    assert!(listed.contains("Data/Saved") && !listed.contains("Large"), "{listed}");
}

#[test]
fn a_folders_files_can_still_be_saved_as_the_floppy_in_drive_1() {
    let sandbox = with_game(&[]);
    sandbox.run(&["game"], &format!("frames 300; {}; disk save now.adf 1", write_file("Saved")));
    let listed = listing(&sandbox, "now.adf");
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
        assert!(listing(&sandbox, "now.hdf").contains("Saved"), "after {frames} frames");
        assert!(!listing(&sandbox, "game.hdf").contains("Saved"));
    }
}

#[test]
fn a_reset_finds_the_hard_disk_again_and_a_state_brings_it_along() {
    let sandbox = with_game(&[]);
    sandbox.run(&["game"], "reset; frames 1500; save shell.state");
    sandbox.run(&["shell.state"], &format!("{}; disk save now.hdf hd0", write_file("Saved")));
    assert!(listing(&sandbox, "now.hdf").contains("Saved"));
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
    let half = kept(&sandbox)[0].metadata().unwrap().len() / 2;
    let mut command = std::process::Command::new("prlimit");
    command.current_dir(sandbox.path("")).env_clear().env("HOME", sandbox.path(""));
    command.args([&format!("--fsize={half}"), "--core=0", env!("CARGO_BIN_EXE_orangery"), "run"]);
    command.args(GAME).args(["-e", &format!("frames 300; {}", write_file("second"))]);
    assert_eq!(command.output().unwrap().status.code(), None);
    assert!(kept(&sandbox).iter().any(|draft| draft.metadata().unwrap().len() == half));
    let listed = next_listing(&sandbox);
    assert!(listed.contains("first") && !listed.contains("second"), "{listed}");
}

fn aros_2026() -> Vec<String> {
    let half = |half| ["--rom".into(), corpus_file(&format!("amiga/roms/aros-{half}.bin"))];
    ["rom", "ext"].map(half).concat()
}

#[test]
fn a_games_other_disks_are_offered_when_they_lie_beside_the_first() {
    let sandbox = Sandbox::new();
    common::make_boot_disk(&sandbox, &[("Empty", b"")]);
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
    for roms in [Vec::new(), aros_2026()] {
        let with =
            |file| [file].into_iter().chain(roms.iter().map(String::as_str)).collect::<Vec<_>>();
        let write = write_file("dir_1/Saved");
        sandbox.run(&with(&floppy), &format!("frames 300; {write}; disk save now.hdf hd0"));
        let write = write_file("DF1:dir_1/Saved");
        let insert = format!("disk insert {floppy} 1; reset; frames 1500");
        sandbox.run(&with("game"), &format!("{insert}; {write}; frames 250; disk save now.adf 1"));
        for disk in ["now.hdf", "now.adf"] {
            assert!(listing(&sandbox, disk).contains("dir_1/Saved"), "{disk}");
        }
    }
}
