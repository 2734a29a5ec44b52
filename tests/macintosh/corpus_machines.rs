//! Apple's ROMs and Systems on both models. The pictures are Snow's, MAME's and Mini vMac's.

use super::{
    pictures::{Area, assert_matches},
    program, rom, system,
};
use crate::common::Sandbox;

const OPEN_THE_DISK: &str = "until ready; mouse 470 44; click; click; frames 400";
/// Mini vMac's driver gives its disks an icon of its own.
const DISK_ICON: Area = (456..490, 26..70);

fn run(sandbox: &Sandbox, model: &str, arguments: &[&str], commands: &str) -> String {
    sandbox.run(&[&["--rom", &rom(model)], arguments].concat(), commands)
}

#[test]
#[ignore = "needs ORANGERY_CORPUS and ORANGERY_VECTORS"]
fn with_no_disk_the_plus_beeps_and_asks_for_one() {
    let sandbox = Sandbox::new();
    run(&sandbox, "plus", &["--wav", "a.wav"], "frames 400; screenshot a.png");
    assert_matches(&sandbox, "a.png", "no-disk", &[]);

    // The slope leaves out the step with which the sound is switched on.
    let sound = sandbox.sound("a.wav");
    let slopes: Vec<i32> =
        sound.windows(21).map(|it| i32::from(it[20][0]) - i32::from(it[0][0])).collect();
    let loud = || (0..slopes.len()).filter(|&at| slopes[at].abs() > 1000);
    let (start, end) = (loud().next().unwrap(), loud().next_back().unwrap());
    let seconds = (end - start) as f64 / 48_000.0;
    assert!((0.68..0.8).contains(&seconds), "{seconds} s");
    let rises = slopes[start + 9600..][..12_000].windows(2).filter(|it| it[0] < 0 && it[1] >= 0);
    assert!((596..=608).contains(&(4 * rises.count())));
}

#[test]
#[ignore = "needs ORANGERY_CORPUS and ORANGERY_VECTORS"]
fn floppies_boot_to_the_finder() {
    let sandbox = Sandbox::new();
    for (rom, disk, picture, switch) in [
        ("plus", "6.0.5.dsk", "finder-6.0.5", "memory-test=on"),
        ("plus", "6.0.5.dsk", "finder-6.0.5", "ram=1m"),
        ("plus", "1.1.dsk", "finder-1.1", "ram=1m"),
        ("classic", "6.0.5.dsk", "finder-6.0.5", "ram=4m"),
    ] {
        run(&sandbox, rom, &[&system(disk), "--set", switch], "until ready; screenshot a.png");
        assert_matches(&sandbox, "a.png", picture, &[]);
    }
}

/// MAME starts the Finder at 17 s. Missed sectors would cost far more.
#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn a_floppy_is_read_at_its_real_speed() {
    let arguments = [&system("6.0.5.dsk"), "--set", "ram=1m", "--set", "memory-test=on"];
    let commands = "frames 1020; peek $910; frames 360; peek $910";
    assert_eq!(run(&Sandbox::new(), "plus", &arguments, commands), "255\n6\n");
}

#[test]
#[ignore = "needs ORANGERY_CORPUS and ORANGERY_VECTORS"]
fn volumes_of_other_sizes_boot_on_both_models() {
    let sandbox = Sandbox::new();
    for rom in ["plus", "classic"] {
        for (disk, picture) in [
            ("6.0.8.img", "finder-6.0.8"),
            ("7.0.1.image", "finder-7.0.1"),
            ("7.1.dsk", "finder-7.1"),
        ] {
            run(&sandbox, rom, &[&system(disk)], "until ready; frames 600; screenshot a.png");
            assert_matches(&sandbox, "a.png", picture, &[DISK_ICON]);
        }
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS and ORANGERY_VECTORS"]
fn the_classic_boots_from_its_rom() {
    let sandbox = Sandbox::new();
    let commands =
        "hold command+option+x+o; frames 700; release all; frames 1500; screenshot a.png";
    run(&sandbox, "classic", &[], commands);
    assert_matches(&sandbox, "a.png", "rom-disk", &[]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS and ORANGERY_VECTORS"]
fn zork_plays_from_its_bit_cells() {
    let sandbox = Sandbox::new();
    let play = r#"mouse 26 88; click; click; frames 2500; type "open mailbox\n"; frames 600"#;
    let commands = format!("{OPEN_THE_DISK}; {play}; screenshot a.png");
    run(&sandbox, "plus", &[&program("zork.moof")], &commands);
    let caret = (25..26, 317..333);
    assert_matches(&sandbox, "a.png", "zork", &[caret]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS and ORANGERY_VECTORS"]
fn macwrite_saves_to_its_floppy_and_finds_the_text_again() {
    let (sandbox, disk) = (Sandbox::new(), program("write-paint.zip"));
    let arguments = [&disk, "--data-dir", "data"];
    let open =
        format!("{OPEN_THE_DISK}; mouse 238 88; click; click; frames 2500; screenshot a.png");
    let choose = |y| {
        format!(
            "mouse 52 10; hold mouse-left; frames 30; mouse 60 {y}; frames 20; release all; frames 1800"
        )
    };
    let edit = r#"type "Zebra crossing"; mouse 238 88; frames 60; screenshot typed.png"#;
    run(&sandbox, "plus", &arguments, &format!("{open}; {edit}; {}; {}", choose(75), choose(139)));
    let caret = (43..44, 90..108);
    assert_matches(&sandbox, "a.png", "macwrite", &[caret]);

    run(&sandbox, "plus", &arguments, &open);
    let words = |name| {
        let pixels = sandbox.picture(name).1;
        (92..106).flat_map(|y| pixels[512 * y..][45..110].to_vec()).collect::<Vec<_>>()
    };
    assert!(words("a.png").contains(&0) && words("a.png") == words("typed.png"));
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn the_finder_formats_a_floppy_that_hfsutils_reads() {
    for rom in ["plus", "classic"] {
        let sandbox = Sandbox::new();
        sandbox.write("blank.dsk", vec![0; 800 << 10]);
        let two_sided = "frames 900; mouse 345 160; click; frames 100; key enter; frames 100";
        let name = r#"type "Fresh\n"; frames 6000; disk save a.dsk"#;
        let commands = format!("until ready; disk insert blank.dsk; {two_sided}; {name}");
        run(&sandbox, rom, &[&system("6.0.8.img")], &commands);
        let told = String::from_utf8(sandbox.tool("hmount", &["a.dsk"])).unwrap();
        assert!(told.contains("\"Fresh\""), "{told}");
        assert_eq!(sandbox.read("blank.dsk"), vec![0; 800 << 10]);
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn the_pointer_lands_on_its_pixel_and_a_relative_mouse_follows() {
    for rom in ["plus", "classic"] {
        let far = "mouse 501 17; frames 2; peek $830 4";
        let near =
            "set mouse relative; mouse 500 18; frames 9; mouse 499 19; frames 9; peek $830 4";
        let told = run(
            &Sandbox::new(),
            rom,
            &[&system("6.0.8.img")],
            &format!("until ready; {far}; {near}"),
        );
        assert_eq!(told, "0 17 1 245\n0 19 1 243\n", "{rom}");
    }
}
