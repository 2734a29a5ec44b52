//! The ways in which a program can come, and the cached boot.

use std::{fs, io::Write, path::PathBuf};

use super::{programs::executable, screen::Screen};
use crate::common::{Sandbox, project_file, zip};

const MINES: &[u8] = include_bytes!("../../tapes/mines/Mines");
const ICON: &[u8] = include_bytes!("../../tapes/mines/Mines.info");
const SHOW: &str = "until ready; frames 25; screenshot shown.png";

/// Opens `test.library` and returns 0 if it could, or 7.
fn library_user() -> Vec<u8> {
    let code = b"\x2C\x78\x00\x04\x43\xFA\x00\x12\x70\x00\x4E\xAE\xFD\xD8\x4A\x80\x57\xC0\xC0\xBA\x00\x12\x4E\x75\
        test.library\0\0\0\0\0\x07\0\0";
    executable(code)
}

fn shows_mines(sandbox: &Sandbox) -> bool {
    Screen::read(sandbox.picture("shown.png")).is_some()
}

fn cached_boot(sandbox: &Sandbox) -> PathBuf {
    let mut files: Vec<_> = sandbox.path("data/cache").read_dir().unwrap().flatten().collect();
    assert_eq!(files.len(), 1);
    files.remove(0).path()
}

#[test]
fn a_cached_boot_changes_nothing_and_a_damaged_one_is_rebuilt() {
    let sandbox = Sandbox::new();
    let run = || {
        let commands = "screenshot first.png; until ready; key right-amiga+n; frames 50; screenshot last.png; regs";
        let registers = sandbox.run(&["mines", "--data-dir", "data", "--wav", "run.wav"], commands);
        (registers, ["first.png", "last.png", "run.wav"].map(|name| sandbox.read(name)))
    };
    let uncached = run();
    let cache = cached_boot(&sandbox);
    let (intact, written) =
        (fs::read(&cache).unwrap(), cache.metadata().unwrap().modified().unwrap());
    assert!(run() == uncached);
    assert_eq!(cache.metadata().unwrap().modified().unwrap(), written);

    let mut damaged = intact.clone();
    damaged[intact.len() / 2] ^= 1;
    fs::write(&cache, damaged).unwrap();
    assert!(run() == uncached);
    assert!(fs::read(&cache).unwrap() == intact);

    // A valid state, but not of this build's boot.
    sandbox.run(&["--model", "a500"], "save other.state");
    fs::copy(sandbox.path("other.state"), &cache).unwrap();
    assert!(run() == uncached);
    assert!(fs::read(&cache).unwrap() == intact);
}

#[test]
fn tool_types_apply_from_an_icon_and_flags_from_the_shell() {
    let sandbox = Sandbox::new();
    let place = ICON.windows(12).position(|it| it == b"(SIZE=10x10)").unwrap();
    let icon = [&ICON[..place], b"SIZE=012x006", &ICON[place + 12..]].concat();
    sandbox.write("game", MINES);
    sandbox.write("GAME.INFO", icon);
    let shown = |arguments: &[&str]| {
        sandbox.run(arguments, SHOW);
        sandbox.read("shown.png")
    };
    let from_icon = shown(&["game"]);
    assert!(!shows_mines(&sandbox));
    assert!(shown(&["mines", "--", "-s", "-w12x6"]) == from_icon);
    shown(&["game", "--shell"]);
    assert!(shows_mines(&sandbox));
}

#[test]
fn a_folder_an_archive_and_a_disk_that_does_not_boot_all_start() {
    let sandbox = Sandbox::new();
    let files = [("Games/Mines", MINES), ("Games/Mines.info", ICON), ("Tools/Other", MINES)];
    files.iter().for_each(|(path, bytes)| sandbox.write(&format!("all/{path}"), bytes));
    sandbox.write("all.zip", zip(&files));
    sandbox.orangery(&["convert", "all", "all.adf"]).success();
    for source in ["all", "all.zip", "all.adf"] {
        sandbox.try_run(&[source], "").fails(1, "--start from Games/Mines, Tools/Other");
        sandbox.try_run(&[source, "--start", "x"], "").fails(1, "no program called \"x\"");
        sandbox.run(&[source, "--start", "games/mines"], SHOW);
        assert!(shows_mines(&sandbox), "{source}");
    }
    let listed = sandbox.run(&["all", "--start", "mines"], "choose other; choose");
    assert_eq!(listed, "   1  Games/Mines\n>  2  Tools/Other\n");
}

#[test]
fn an_archive_keeps_its_empty_drawers() {
    let sandbox = Sandbox::new();
    let mut zip = zip::ZipWriter::new(fs::File::create(sandbox.path("game.zip")).unwrap());
    let options = zip::write::SimpleFileOptions::default();
    zip.add_directory("Game/Saves", options).unwrap();
    zip.start_file("Game/Mines", options).unwrap();
    zip.write_all(MINES).unwrap();
    zip.finish().unwrap();
    sandbox.orangery(&["convert", "game.zip", "game.adf"]).success();
    sandbox.orangery(&["convert", "game.adf", "files/"]).success();
    assert!(sandbox.path("files/Game/Saves").is_dir());
    assert_eq!(sandbox.read("files/Game/Mines"), MINES);
}

#[test]
fn a_missing_library_is_named_and_workbench_supplies_it() {
    let sandbox = Sandbox::new();
    sandbox.write("user", library_user());
    let told = sandbox.try_run(&["user"], "frames 300").stderr;
    assert!(told.contains("asked for test.library") && told.contains("return code 7"), "{told}");

    sandbox.write("wb/libs/test.library", library());
    sandbox.orangery(&["convert", "wb", "wb.adf"]).success();
    for workbench in ["wb", "wb.adf"] {
        assert_eq!(sandbox.try_run(&["user", "--workbench", workbench], "frames 300").stderr, "");
    }
    sandbox
        .try_run(&["user", "--workbench", "user"], "")
        .fails(1, "takes an Amiga disk or a folder");
}

/// `test.library`, which opens and does nothing else.
fn library() -> Vec<u8> {
    const TAG: u32 = 4;
    const TABLE: u32 = 30;
    const VECTORS: u32 = 46;
    const NAME: u32 = 66;
    let longs = |values: &[u32]| values.iter().flat_map(|it| it.to_be_bytes()).collect::<Vec<_>>();
    let code = [
        &b"\x20\x0E\x4E\x75\x4A\xFC"[..], // move.l a6,d0; rts; the resident tag's first word
        &longs(&[TAG, NAME, 0x8001_0900, NAME, NAME, TABLE]),
        &longs(&[34, VECTORS, 0, 0]),
        &longs(&[0, 0, 0, 0, u32::MAX]),
        b"test.library\0\0",
    ]
    .concat();
    let mut file = executable(&code);
    let pointers = [6, 10, 18, 22, 26, 34, 46, 50, 54, 58];
    let relocations = [&[0x3EC, pointers.len() as u32, 0], &pointers[..], &[0]].concat();
    file.splice(file.len() - 4..file.len() - 4, longs(&relocations));
    file
}

#[test]
fn what_cannot_be_started_gets_one_line() {
    let sandbox = Sandbox::new();
    sandbox.write("cut", &MINES[..5000]);
    sandbox.write("huge", executable(&vec![0; 2 << 20]));
    sandbox.write("notes/a.txt", "text");
    sandbox.try_run(&["cut"], "").fails(1, "could not load");
    sandbox.try_run(&["huge"], "").fails(1, "does not fit in the Amiga's memory");
    sandbox.try_run(&["notes"], "").fails(1, "no Amiga program");
    sandbox.try_run(&["mines", "--model", "48k"], "").fails(1, "does not run on");
    sandbox.try_run(&["mines", "--", "日本"], "").fails(1, "Latin-1");
    sandbox.try_run(&[&project_file("tapes/demo.tap"), "--", "x"], "").fails(1, "takes arguments");
}
