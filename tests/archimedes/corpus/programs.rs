//! Real programs, each started with one command.

use std::{collections::BTreeSet, ops::Range};

use super::{crc, disc, run, typing};
use crate::common::{Sandbox, corpus_file};

const KEEP: [&str; 2] = ["--data-dir", "data"];

fn file(name: &str) -> String {
    corpus_file(&format!("archimedes/{name}"))
}

/// Checks that a part of the picture is Arculator's in one of these frames after the start.
#[track_caller]
fn shows(model: &str, start: &[&str], frames: Range<u32>, part: [Range<usize>; 2], expected: u32) {
    let (sandbox, [columns, rows]) = (Sandbox::new(), part);
    let shots: String =
        frames.clone().map(|it| format!("screenshot {it}.png; frames 1\n")).collect();
    let path = file(start[0]);
    let commands = format!("frames {}\n{shots}", frames.start);
    run(&sandbox, model, &[&[&*path], &start[1..]].concat(), &commands);
    let mut seen =
        frames.map(|it| crc(&sandbox, &format!("{it}.png"), columns.clone(), rows.clone()));
    assert!(seen.any(|crc| crc == expected), "{start:?}");
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn desktop_programs_open_their_windows() {
    shows("a3000", &["folders/!Patience"], 200..201, [340..520, 400..430], 0x19A5_0E3C);
    shows("a3000", &["folders/!Meteors"], 90..91, [200..440, 24..60], 0xBEA5_05C7);
    let draw = ["archives/gfxtoys", "--start", "!Draw"];
    shows("a3000", &draw, 200..201, [12..300, 60..360], 0x2184_F6DB);
    let filer = ["discs/ide-utilities.zip", "--start", "Desktop"];
    shows("a3000", &filer, 400..401, [0..310, 24..220], 0x2FA6_5D4F);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn games_and_basic_take_the_whole_screen() {
    for model in super::MODELS {
        shows(model, &["archives/lander.zip"], 300..301, [0..640, 40..512], 0xE193_77D5);
    }
    shows("a3000", &["folders/!POIZONE"], 620..621, [0..640, 0..380], 0x87E4_9BD5);
    let wheel = ["archives/gfxtoys", "--start", "WheelToy"];
    shows("a3000", &wheel, 400..401, [0..640, 0..512], 0xA9EA_E631);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn demos_start_from_discs_that_do_not_boot() {
    shows("a3000", &["discs/megademo.zip"], 1600..1601, [0..672, 0..448], 0xC17D_D3CF);
    shows("a3000", &["discs/chipo-django.zip"], 700..701, [0..40, 226..404], 0x0A16_C040);
    let paolo = |name| ["discs/paolo-demos.zip", "--start", name];
    shows("a3000", &paolo("!WaterDEMO"), 600..601, [120..520, 40..200], 0xE118_60DA);
    shows("a3000", &paolo("!ARMANIAC2"), 600..616, [0..22, 0..426], 0x5009_C3D1);
}

/// Its angle depends on the time that each frame took, so only its colours can be compared.
#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn reach_comes_to_its_lattice() {
    let sandbox = Sandbox::new();
    run(&sandbox, "a3000", &[&disc("reach.adf")], "frames 2200; screenshot a.png");
    let colours = BTreeSet::from_iter(sandbox.picture("a.png").1);
    let bytes: Vec<_> = colours.into_iter().flat_map(u32::to_be_bytes).collect();
    assert_eq!(crc32fast::hash(&bytes), 0x9EBF_3815);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn demos_start_from_spark_archives() {
    shows("a3010", &["archives/push,ddc"], 1575..1605, [0..640, 0..512], 0xD183_F152);
    shows("a3010", &["archives/popular-demand.arc"], 568..598, [0..640, 0..512], 0x0CFC_B04A);
}

/// Its choices name its author's SCSI disc.
#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn black_hole_blanks_the_desktop_and_restores_it() {
    let (sandbox, archive) = (Sandbox::new(), file("archives/black-hole.zip"));
    let commands = "until ready; mouse 300 200; frames 20; screenshot before.png
        mouse 0 511; frames 600; screenshot saver.png
        mouse 300 200; frames 200; screenshot after.png";
    run(&sandbox, "a3000", &[&archive, "--set", "click-icon=off"], commands);
    let [before, saver, after] =
        ["before.png", "saver.png", "after.png"].map(|name| sandbox.picture(name).1);
    // In Arculator's picture the icon is 56 pixels further to the right.
    assert_eq!(crc(&sandbox, "before.png", 104..158, 494..510), 0x0305_ED6E, "the icon's text");
    assert!(before.iter().zip(&saver).filter(|(one, other)| one != other).count() > 50_000);
    assert!(before[..640 * 440] == after[..640 * 440]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn the_icon_is_left_alone_when_asked_and_clicked_again_after_a_restart() {
    let (sandbox, patience) = (Sandbox::new(), file("folders/!Patience"));
    let commands = "until ready; screenshot off.png
        set click-icon on; set ram 1m; until ready; screenshot on.png";
    run(&sandbox, "a3000", &[&patience, "--set", "click-icon=off"], commands);
    let baize = |name| sandbox.picture(name).1[350 * 640 + 200];
    assert_eq!(["off.png", "on.png"].map(baize), [0x77_7777, 0x00_CC00]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn a_drawing_that_is_dragged_to_the_filer_is_there_in_a_new_process() {
    let sandbox = Sandbox::new();
    sandbox.write("Work/Notes", "mine");
    let start = |name| [&["Work", "--start", name], &KEEP[..]].concat();
    let commands = "until ready; mouse 300 200; click; frames 10; mouse 400 300; click; click
        frames 20; mouse 132 485; click; frames 50; mouse 400 100; key f3; frames 50
        mouse 168 136; hold mouse-left; frames 30; mouse 70 60; frames 30; release all; frames 50";
    run(&sandbox, "a3000", &start("!Draw"), commands);
    let commands = "until ready; disk save files.hostfs hd0";
    run(&sandbox, "a3000", &start("Desktop"), commands);
    sandbox.orangery(&["convert", "files.hostfs", "Out"]).success();
    assert!(sandbox.read("Out/DrawFile,aff").starts_with(b"Draw"));
    assert_eq!(std::fs::read_dir(sandbox.path("Work")).unwrap().count(), 1);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn risc_os_copies_renames_and_deletes_on_hostfs_and_rewinding_takes_it_back() {
    let sandbox = Sandbox::new();
    sandbox.write("!Job/!Run,feb", "Dir <Obey$Dir>\n");
    sandbox.write("!Job/Old", "old");
    let lines = [
        "CDir Dir",
        "Save Dir.Rom 3800000+200000",
        "Copy Dir Copy R~C~V",
        "Rename Copy.Rom Moved",
        "SetType Moved 1C0",
        "Wipe Dir R~C~V",
        "Delete Old",
    ];
    let commands = format!(
        "until ready; key f12; frames 20; save before.state\n{}disk save after.hostfs hd0
        save after.state; rewind 150; disk save rewound.hostfs hd0
        load before.state; disk save before.hostfs hd0
        load after.state; disk save loaded.hostfs hd0",
        typing(&lines, 100)
    );
    run(&sandbox, "a3000", &["!Job"], &commands);
    for name in ["before", "after", "rewound"] {
        sandbox.orangery(&["convert", &format!("{name}.hostfs"), name]).success();
    }
    let rom = std::fs::read(file("roms/riscos310.rom")).unwrap();
    assert!(sandbox.read("after/!Job/Moved,1c0") == rom);
    assert!(sandbox.read("after.hostfs") == sandbox.read("loaded.hostfs"));
    let has = |path: &str| sandbox.path(path).exists();
    assert_eq!(["after/!Job/Dir", "after/!Job/Old", "before/!Job/Moved,1c0"].map(has), [false; 3]);
    assert_eq!(
        ["before/!Job/Old", "rewound/!Job/Old", "rewound/!Job/Moved,1c0"].map(has),
        [true; 3]
    );
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn a_change_of_type_alone_is_kept() {
    let (sandbox, more) = (Sandbox::new(), [&["!Job"], &KEEP[..]].concat());
    sandbox.write("!Job/!Run,feb", "SetType <Obey$Dir>.Level 1C0\n");
    sandbox.write("!Job/Level", "rooms");
    run(&sandbox, "a3000", &more, "until ready");
    run(&sandbox, "a3000", &more, "disk save files.hostfs hd0");
    sandbox.orangery(&["convert", "files.hostfs", "Out"]).success();
    assert_eq!(sandbox.read("Out/!Job/Level,1c0"), b"rooms");
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn a_program_has_its_arguments_a_scrap_folder_the_users_system_and_added_files() {
    let sandbox = Sandbox::new();
    let script = "Echo %0 { > <Wimp$Scrap> }
        Copy <Wimp$Scrap> <Obey$Dir>.Scrap ~C~V
        Copy System:Modules.Shared <Obey$Dir>.Shared ~C~V
        Copy <Obey$Dir>.^.note/txt <Obey$Dir>.Note ~C~V\n";
    sandbox.write("!Job/!Run,feb", script);
    sandbox.write("!System/310/Modules/Shared", "module");
    sandbox.write("note.txt", "é\r\n");
    let more = ["!Job", "--system", "!System", "--add", "note.txt", "--", "word"];
    run(&sandbox, "a3000", &more, "until ready; disk save files.hostfs hd0");
    sandbox.orangery(&["convert", "files.hostfs", "Out"]).success();
    let [scrap, shared, note] =
        ["Scrap,ffd", "Shared", "Note"].map(|it| sandbox.read(&format!("Out/!Job/{it}")));
    assert_eq!([scrap.trim_ascii(), &shared, &note], [b"word", &b"module"[..], b"\xE9\n"]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn an_application_in_an_archive_on_a_disc_is_started_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("Cover/Games,ddc", std::fs::read(file("archives/lander.zip")).unwrap());
    sandbox.write("Cover/!Menu/!Run,feb", "");
    sandbox.orangery(&["convert", "Cover", "cover.adf"]).success();
    run(&sandbox, "a3000", &["cover.adf", "--start", "!Lander"], "frames 300; screenshot a.png");
    assert_eq!(crc(&sandbox, "a.png", 0..640, 40..512), 0xE193_77D5);
}

/// $8738 stores the count of lives, at $12334.
#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn pokes_the_finder_slots_and_rewinding_work_across_landers_changes_of_mode() {
    let (sandbox, lander) = (Sandbox::new(), file("archives/lander.zip"));
    let more = [&[&*lander], &KEEP[..]].concat();
    let crash = "hold mouse-left; frames 40; mouse 600 500; frames 500; release all; frames 200";
    let commands = format!(
        "slot save 1; record a.gif; frames 300; record stop; screenshot first.png
        rewind 290; frames 290; screenshot rewound.png
        slot load 1; frames 300; screenshot loaded.png
        finder is 3; {crash}; finder down; finder trace"
    );
    assert!(run(&sandbox, "a3000", &more, &commands).contains("at 34616 lowers 74548"));
    let first = sandbox.picture("first.png");
    assert!(first == sandbox.picture("rewound.png") && first == sandbox.picture("loaded.png"));
    assert!(sandbox.read("a.gif").starts_with(b"GIF89a"));
    let never = [&more[..], &["--poke", "$873B,$F5"]].concat();
    assert_eq!(run(&sandbox, "a3000", &never, &format!("frames 300; {crash}; peek $12334")), "3\n");
}
