//! Real programs, on both builds of AROS.

use super::{
    mines,
    programs::{builds, with},
};
use crate::common::{Sandbox, corpus_file};

fn pixels_changed(sandbox: &Sandbox, one: &str, other: &str) -> usize {
    let (one, other) = (sandbox.picture(one).1, sandbox.picture(other).1);
    one.iter().zip(other).filter(|&(&a, b)| a != b).count()
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn mines_plays_on_the_aros_of_2026() {
    let sandbox = Sandbox::new();
    mines::play(&sandbox, &with(&builds()[1], &[]));
    // Left to itself, this build writes back the root block of the disk that it booted from.
    assert_eq!(
        sandbox.read("kept/Starter"),
        include_bytes!("../../src/systems/amiga/guest/Starter")
    );
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn dirutil_lists_the_disk_when_df1_is_clicked() {
    let (sandbox, disk) = (Sandbox::new(), corpus_file("amiga/disks/fish-49.adz"));
    for build in builds() {
        let commands = "frames 400; mouse 560 64; screenshot a.png; frames 300; screenshot b.png; click; frames 600; screenshot c.png";
        sandbox.run(&with(&build, &[&disk, "--start", "DirUtil/du"]), commands);
        assert!(pixels_changed(&sandbox, "a.png", "b.png") < 100);
        assert!(pixels_changed(&sandbox, "b.png", "c.png") > 2000);
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn a_library_is_named_after_a_program_has_left_the_shell_or_its_complaint_has_been_read() {
    let sandbox = Sandbox::new();
    let [packer, post] = ["amiga/powerpacker-13", "amiga/programs/post-1.3.lha"].map(corpus_file);
    for build in builds() {
        sandbox.try_run(&with(&build, &[&packer]), "frames 1000").fails(0, "reqtools.library");
        let cancel = "frames 1000; mouse 390 335; click; frames 200";
        sandbox.try_run(&with(&build, &[&post, "--start", "post"]), cancel).fails(0, "arp.library");
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn medplayer_unpacks_itself_and_opens_its_window() {
    let (sandbox, disk) = (Sandbox::new(), corpus_file("amiga/disks/med-3.adf"));
    for build in builds() {
        let commands = "screenshot a.png; frames 400; screenshot b.png";
        let told = sandbox.try_run(&with(&build, &[&disk, "--start", "MEDPlayer"]), commands);
        assert_eq!(told.stderr, "");
        assert!(pixels_changed(&sandbox, "a.png", "b.png") > 5000);
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn matchpatch_answers_to_the_joystick() {
    let (sandbox, program) = (Sandbox::new(), corpus_file("amiga/programs/matchpatch"));
    for build in builds() {
        for (picture, moves) in [
            ("title.png", "frames 412"),
            ("still.png", "key joy-fire; frames 400"),
            ("moved.png", "key joy-fire; frames 300; hold joy-left; frames 100"),
        ] {
            sandbox.run(
                &with(&build, &[&program]),
                &format!("frames 500; {moves}; screenshot {picture}"),
            );
        }
        assert!(pixels_changed(&sandbox, "title.png", "still.png") > 50_000);
        assert!(pixels_changed(&sandbox, "still.png", "moved.png") > 100);
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn matchpatch_is_shielded_from_the_systems_interrupts() {
    let (sandbox, program) = (Sandbox::new(), corpus_file("amiga/programs/matchpatch"));
    for build in builds() {
        let commands = format!("frames 485; {}", "key joy-fire; frames 500; regs; ".repeat(6));
        let registers = sandbox.run(&with(&build, &[&program]), &commands);
        // The game's code is in chip RAM. After a crash, the processor is in the ROM.
        assert!(
            registers.lines().filter(|it| it.starts_with("PC=000")).count() >= 5,
            "{registers}"
        );
    }
}
