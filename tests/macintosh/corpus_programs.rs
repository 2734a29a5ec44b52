//! Programs that start with one command, beside the peers' pictures of them.

use super::{
    forks::{hcopy, unar, unpack},
    pictures::{Area, assert_matches},
    program, rom, system,
};
use crate::common::Sandbox;

const POINTER: Area = (0..32, 0..32);

/// On a Plus with System 6.0.8, unless the options say otherwise.
#[track_caller]
fn run(sandbox: &Sandbox, file: &str, options: &[&str], commands: &str) -> String {
    let (rom, system) = (rom("plus"), system("6.0.8.img"));
    let arguments = [&[file, "--rom", &rom, "--system", &system], options].concat();
    sandbox.run_quietly(&arguments, &format!("until ready; {commands}; screenshot a.png"))
}

#[test]
#[ignore = "needs ORANGERY_CORPUS and ORANGERY_VECTORS"]
fn still_pictures_are_those_of_the_peers() {
    let sandbox = Sandbox::new();
    for file in [
        "macsokoban.hqx",
        "jsokoban.sit",
        "morpion.sit",
        "iago.mbin",
        "organ.mbin",
        "continuum.zip",
        "testmnvm.zip",
        "dark-castle.dsk",
    ] {
        run(&sandbox, &program(file), &[], "frames 900");
        assert_matches(&sandbox, "a.png", file.split('.').next().unwrap(), &[POINTER]);
    }
}

/// What moves, or tells the time, is left out.
#[test]
#[ignore = "needs ORANGERY_CORPUS and ORANGERY_VECTORS"]
fn moving_pictures_are_those_of_the_peers() {
    let sandbox = Sandbox::new();
    run(&sandbox, &program("missile.bin"), &[], "frames 100");
    assert_matches(
        &sandbox,
        "a.png",
        "missile",
        &[POINTER, (0..512, 20..296), (280..400, 305..340)],
    );

    run(&sandbox, &program("blehm.zip"), &["--start", "StuntCopter1.5"], "frames 300");
    let (helicopter, wagon) = ((200..300, 135..175), (0..512, 255..285));
    assert_matches(&sandbox, "a.png", "stuntcopter", &[POINTER, helicopter, wagon]);

    run(&sandbox, &program("oclock.sit.hqx"), &["--system", &system("7.1.dsk")], "frames 300");
    let (face, finders_icons) = ((55..130, 45..125), (440..512, 22..335));
    assert_matches(&sandbox, "a.png", "oclock", &[POINTER, face, finders_icons]);

    // The peer's results hide all but this part of the window that describes the machine.
    run(
        &sandbox,
        &program("speedometer.zip"),
        &[],
        "frames 600; key enter; frames 200; key enter; frames 600",
    );
    assert_matches(
        &sandbox,
        "a.png",
        "speedometer",
        &[(0..340, 0..342), (0..512, 0..95), (0..512, 235..342)],
    );
}

#[test]
#[ignore = "needs ORANGERY_CORPUS and ORANGERY_VECTORS"]
fn start_takes_a_document_or_an_application_on_a_disk_that_brings_its_own_system() {
    let (sandbox, rom) = (Sandbox::new(), rom("plus"));
    let memo = [&program("write-paint.zip"), "--rom", &rom, "--start", "Sample Memo"];
    sandbox.run(&memo, "until ready; frames 900; mouse 238 88; frames 9; screenshot a.png");
    assert_matches(&sandbox, "a.png", "macwrite", &[(43..44, 90..108)]);

    let zork = [&program("zork.moof"), "--rom", &rom, "--start", "Zork 1"];
    sandbox.run(
        &zork,
        r#"until ready; frames 1200; type "open mailbox\n"; frames 600; screenshot a.png"#,
    );
    assert_matches(&sandbox, "a.png", "zork", &[POINTER, (25..26, 317..333)]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS and ORANGERY_VECTORS"]
fn of_several_applications_the_user_chooses_one_or_the_finder() {
    let (sandbox, disk) = (Sandbox::new(), program("mcus.img.bin"));
    sandbox.try_run(&[&disk], "").fails(1, "it has 12 programs; choose with --start");
    let name = |start| run(&sandbox, &disk, &["--start", start], "frames 300; peek $911 4");
    assert_eq!([name("IconMaker"), name("finder")], ["73 99 111 110\n", "70 105 110 100\n"]);

    let open =
        format!("frames 300; disk insert \"{disk}\"; frames 1500; key command+o; frames 600");
    run(&sandbox, &system("6.0.8.img"), &[], &open);
    assert_matches(&sandbox, "a.png", "mcus", &[POINTER, (496..512, 22..342)]);
}

/// That volume is part of the cached boot, so Starter has to put the folder back.
#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn what_is_written_to_the_systems_volume_is_kept_and_hfsutils_reads_it() {
    for disk in ["6.0.8.img", "7.0.1.image"] {
        let sandbox = Sandbox::new();
        let options = ["--start", "Finder", "--data-dir", "data", "--system", &system(disk)];
        let make_a_folder = r#"frames 1500; mouse 470 44; click; click; frames 400; key command+n; frames 300; type "Kept\n"; frames 900"#;
        run(&sandbox, &program("morpion.sit"), &options, make_a_folder);
        run(&sandbox, &program("morpion.sit"), &options, "frames 100; disk save a.dsk hd0");
        sandbox.tool("hmount", &["a.dsk"]);
        assert!(String::from_utf8_lossy(&sandbox.tool("hls", &[":"])).contains("Kept"), "{disk}");
        assert_eq!(hcopy(&sandbox, ":System Folder:Finder").0, b"FNDRMACS");
    }
}

/// Debian's `unar` crashes on `oclock.sit.hqx`, whose program is run above.
#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn archives_hold_what_unar_finds_in_them() {
    let sandbox = Sandbox::new();
    for file in [
        "sokoban.hqx",
        "macsokoban.hqx",
        "jsokoban.sit",
        "morpion.sit",
        "missile.bin",
        "iago.mbin",
        "organ.mbin",
    ] {
        // The two spell unusual names differently, and `unar` keeps a type only with a fork.
        let [ours, theirs] = [unpack, unar].map(|read| {
            let files = read(&sandbox, &program(file)).into_values();
            let mut files: Vec<_> = files.map(|(_, data, resources)| (data, resources)).collect();
            files.sort();
            files
        });
        assert!(!ours.is_empty() && ours == theirs, "{file}");
    }
}
