//! What a user or their program made is never replaced without a copy.

use std::{collections::BTreeSet, fs};

use orangery::{Emulator, Options};

use crate::{
    amiga::programs::{RETURN, executable, write_file},
    common::{Sandbox, tap_with_code},
};

const DATA: [&str; 2] = ["--data-dir", "data"];
const NOTES: [&str; 3] = ["notes.adf", "--data-dir", "data"];

/// With `notes.adf`, which has no program, so that opening it gives the Amiga's shell.
fn with_notes_disk() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("notes/readme", "text");
    sandbox.orangery(&["convert", "notes", "notes.adf"]).success();
    sandbox
}

fn instance(sandbox: &Sandbox) -> Emulator {
    let options = Options::default().data_dir(sandbox.path("data"));
    Emulator::open(sandbox.path("shell.state"), options).unwrap()
}

/// The names of the files on a disk image, without their drawers.
fn names_on(sandbox: &Sandbox, disk: &str) -> BTreeSet<String> {
    let listing = sandbox.info(disk);
    listing.lines().filter_map(|line| line.rsplit([' ', '/']).next()).map(String::from).collect()
}

#[test]
fn an_older_slot_sets_the_newer_disk_aside_and_it_can_be_brought_back() {
    let sandbox = with_notes_disk();
    let [first, second] = ["S:first", "S:second"].map(write_file);
    let told = sandbox
        .try_run(&NOTES, &format!("frames 300; slot save 1; {first}; slot load 1; {second}"));
    assert_eq!(told.stderr.matches("`disk restore` brings it back").count(), 1, "{told:?}");

    let listed = sandbox.run(&NOTES, "disk earlier; disk save now.adf; disk restore 1");
    assert!(listed.lines().count() == 1 && listed.contains("drive 0"), "{listed}");
    sandbox.run(&NOTES, "disk save restored.adf");
    let has = |disk| ["first", "second"].map(|name| names_on(&sandbox, disk).contains(name));
    assert_eq!([has("now.adf"), has("restored.adf")], [[false, true], [true, false]]);
    assert_eq!(sandbox.run(&NOTES, "disk earlier").lines().count(), 2);
}

#[test]
fn carrying_on_from_the_latest_save_sets_nothing_aside() {
    let sandbox = with_notes_disk();
    sandbox.run(&NOTES, &format!("frames 300; {}; slot save 1", write_file("S:first")));
    // The disk of this slot is built anew, and so lies differently from the one that is kept.
    sandbox.run(&NOTES, "frames 300; slot save 2");
    let commands = format!("slot load 2; {}; disk earlier", write_file("S:second"));
    assert_eq!(sandbox.run(&NOTES, &commands), "");
}

#[test]
fn every_file_that_a_guest_wrote_stays_within_reach_of_any_saves_loads_and_instances() {
    for seed in 0..3 {
        let (sandbox, mut random) = (with_notes_disk(), fastrand::Rng::with_seed(seed));
        // After 300 frames, one run meets the race in AROS's scheduler (docs/amiga.md).
        let saves = "frames 301; slot save 1; slot save 2; save shell.state";
        sandbox.run(&NOTES, saves);
        let mut instances = [instance(&sandbox), instance(&sandbox)];
        let (mut written, mut story) = (BTreeSet::new(), Vec::new());
        for turn in 0..16 {
            let (which, slot) = (random.usize(..2), random.u8(1..=2));
            let commands = match random.u8(..9) {
                0 => format!("slot save {slot}"),
                1 => format!("slot load {slot}"),
                2 => format!("slot load {slot}; undo"),
                3 => format!("{}; rewind 600; frames 50", write_file(&format!("S:f{turn}"))),
                4 => {
                    instances[which] = instance(&sandbox);
                    "slot load 1".into()
                }
                5 | 6 => write_file(&format!("S:f{turn}")),
                _ => write_file(&format!("DF1:f{turn}")),
            };
            let lead_in = if commands.contains("rewind") { "frames 600; " } else { "" };
            instances[which].execute(&format!("{lead_in}{commands}")).unwrap();
            written.extend(commands.contains("echo").then(|| format!("f{turn}")));
            story.push(format!("{which}: {commands}"));
        }
        drop(instances);
        let disks = sandbox.kept("disks").into_iter().filter(|it| it.extension().unwrap() == "adf");
        let found: BTreeSet<_> =
            disks.flat_map(|it| names_on(&sandbox, it.to_str().unwrap())).collect();
        let lost: Vec<_> = written.difference(&found).collect();
        assert!(written.len() > 4 && lost.is_empty(), "{lost:?} after {story:#?}");
    }
}

#[test]
fn the_later_of_two_instances_sets_the_others_disk_aside() {
    let sandbox = with_notes_disk();
    sandbox.run(&NOTES, "frames 300; save shell.state");
    let [mut one, mut other] = [instance(&sandbox), instance(&sandbox)];
    one.execute(&write_file("S:first")).unwrap();
    other.execute(&write_file("S:second")).unwrap();
    assert_eq!(one.take_warnings(), [""; 0]);
    assert!(other.take_warnings().concat().contains("earlier-1.adf"));
    let earlier = sandbox.kept_named("disks", "earlier-1.adf");
    assert!(names_on(&sandbox, earlier.to_str().unwrap()).contains("first"));
}

#[test]
fn a_file_of_the_users_that_replaces_one_of_the_programs_leaves_a_copy() {
    let sandbox = Sandbox::new();
    sandbox.write("game/Go", executable(RETURN));
    sandbox.write("game/scores", "the user's");
    let arguments = ["game", "--data-dir", "data"];
    sandbox.run(&arguments, r#"frames 300; type "Echo >scores the program's\n"; frames 250"#);

    sandbox.write("game/scores", "the user's again");
    sandbox.try_run(&arguments, "").fails(0, "earlier-1.files");
    let earlier = sandbox.kept_named("disks", "earlier-1.files");
    sandbox.orangery(&["convert", earlier.to_str().unwrap(), "back/"]).success();
    assert_eq!(sandbox.read("back/scores"), b"the program's\n");
}

#[test]
fn each_damaged_copy_of_a_disk_is_kept() {
    let sandbox = with_notes_disk();
    sandbox.try_run(&NOTES, "frames 100").fails(0, "has no program on it");
    let copy = sandbox.kept_named("disks", "built-with.json").with_file_name("disk.adf");
    for (name, bytes) in [("disk.damaged", "one"), ("disk-2.damaged", "two")] {
        fs::write(&copy, bytes).unwrap();
        assert!(sandbox.try_run(&NOTES, "").stderr.contains(name));
    }
    let read = |name| fs::read_to_string(copy.with_file_name(name)).unwrap();
    assert_eq!(["disk.damaged", "disk-2.damaged"].map(read), ["one", "two"]);
}

#[test]
fn a_slot_of_a_later_version_is_listed_and_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.run(&DATA, "slot save exit");
    let slot = sandbox.kept_named("slots", "exit.state");
    let mut later = fs::read(&slot).unwrap();
    later[8] = 2;
    fs::write(&slot, &later).unwrap();
    let listed = sandbox.run(&DATA, "slot list");
    assert!(listed.starts_with("exit  unreadable") && listed.contains("version 2"), "{listed}");
    sandbox.try_run(&DATA, "slot save exit").fails(0, "exit-unreadable-1.state");
    assert!(fs::read(slot.with_file_name("exit-unreadable-1.state")).unwrap() == later);
    sandbox.run(&DATA, "slot load exit");
}

#[test]
fn no_output_replaces_the_input_by_any_name() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tap", tap_with_code(&[0x18, 0xFE]));
    for name in ["own.wav", "own.tzx"] {
        sandbox.orangery(&["convert", "a.tap", name]).success();
    }
    let (wav, tzx) = (sandbox.read("own.wav"), sandbox.read("own.tzx"));
    sandbox.write("misnamed.z80", &tzx);
    #[cfg(unix)]
    std::os::unix::fs::symlink("own.wav", sandbox.path("link.wav")).unwrap();
    let link = if cfg!(unix) { "link.wav" } else { "own.wav" };
    for arguments in [
        &["run", "own.wav", "--wav", "own.wav"][..],
        &["run", "own.wav", "--wav", link],
        &["run", link, "-e", "record ./own.wav"],
        &["run", "own.tzx", "-e", "trace own.tzx"],
        &["run", "own.tzx", "-e", "dump 0 1 own.tzx"],
        &["run", "-e", "tape insert own.wav; record own.wav"],
        &["run", "misnamed.z80", "-e", "save misnamed.z80"],
        &["convert", "own.tzx", "own.tzx"],
        &["convert", link, "own.wav"],
    ] {
        sandbox.orangery(arguments).fails(1, "not written over");
    }
    assert!(sandbox.read("own.wav") == wav && sandbox.read("own.tzx") == tzx);

    for name in ["a.state", "a.z80"] {
        sandbox.run(&[], &format!("save {name}"));
        sandbox.run(&[name], &format!("poke 40000 7; save {name}"));
        assert_eq!(sandbox.run(&[name], "peek 40000"), "7\n");
    }
}

#[cfg(unix)]
#[test]
fn pipes_are_written_to_and_never_waited_for() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tap", tap_with_code(&[0x18, 0xFE]));
    sandbox.tool("mkfifo", &["a.pok", "pipe.wav"]);
    let pipe = sandbox.path("pipe.wav");
    let reader = std::thread::spawn(move || fs::read(pipe).unwrap());
    for name in ["pipe.wav", "file.wav"] {
        sandbox.run(&["a.tap", "--wav", name], "frames 50");
    }
    let (piped, file) = (reader.join().unwrap(), sandbox.read("file.wav"));
    assert!(piped.starts_with(b"RIFF\xFF\xFF\xFF\xFFWAVE") && piped[44..] == file[44..]);
}

#[test]
fn one_machines_switch_is_no_error_on_another() {
    let sandbox = Sandbox::new();
    let listed =
        sandbox.run(&["--set", "chip-ram=1m", "--set", "sound=abc"], "set; model a500; set");
    assert!(listed.contains("sound=abc") && listed.contains("chip-ram=1m"), "{listed}");
    sandbox.try_run(&["--set", "chip-rom=1m"], "").fails(1, "no switch");
}

#[test]
fn a_deleted_slot_comes_back_with_undo() {
    let (sandbox, demo) = (Sandbox::new(), ["demo", "--data-dir", "data"]);
    sandbox.run(&demo, "until ready; poke 30000 7; slot save 3");
    let commands = "slot delete 3; slot list; undo; slot load 3; peek 30000; slot delete 3";
    assert_eq!(sandbox.run(&demo, commands), "7\n");
    sandbox.try_run(&demo, "slot delete 3").fails(1, "slot 3 is empty");
}
