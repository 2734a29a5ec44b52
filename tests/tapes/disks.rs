//! `disk next` puts in the disk that the guest has asked for, where that is not the next in order.

use crate::common::{Sandbox, corpus_file, make_boot_disk, marked};

/// Makes `2.EXTENSION` and `3.EXTENSION`, whose volumes are Second and Third.
fn make_later_disks(sandbox: &Sandbox, file: &str, extension: &str) {
    for (number, volume) in [(2, "Second"), (3, "Third")] {
        sandbox.write(&format!("{volume}/{file}"), "Echo hello\n");
        sandbox.orangery(&["convert", volume, &format!("{number}.{extension}")]).success();
    }
}

#[test]
fn an_amiga_gets_the_volume_that_it_names_and_otherwise_the_next_disk() {
    let sandbox = Sandbox::new();
    make_boot_disk(&sandbox, &[("S/Startup-Sequence", b"Echo >Third:told hello\n")]);
    std::fs::rename(sandbox.path("boot.adf"), sandbox.path("1.adf")).unwrap();
    make_later_disks(&sandbox, "note", "adf");
    let commands = "until ready; frames 1200; disk next; choose; frames 800; disk save now.adf;
                    disk next; choose; disk next; choose";
    assert_eq!(marked(&sandbox.run(&["1.adf"], commands)), ["3", "1", "2"]);
    assert!(sandbox.info("now.adf").contains("told"));
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_a_macintosh_gets_another_disk_when_it_ejects_and_then_the_one_that_it_names() {
    let sandbox = Sandbox::new();
    std::fs::copy(corpus_file("macintosh/systems/system-6.0.5.dsk"), sandbox.path("1.dsk"))
        .unwrap();
    make_later_disks(&sandbox, "note", "dsk");
    let commands = "until ready; frames 300; key command+shift+1; frames 200; disk next; choose;
                    frames 500; disk next; choose";
    let arguments = ["1.dsk", "--rom", &corpus_file("macintosh/roms/plus.rom")];
    assert_eq!(marked(&sandbox.run(&arguments, commands)), ["2", "1"]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_risc_os_gets_the_disc_that_it_names() {
    let sandbox = Sandbox::new();
    sandbox.write("First/!App/!Run,feb", "Echo hello\n");
    sandbox.orangery(&["convert", "First", "1.adf"]).success();
    make_later_disks(&sandbox, "!App/!Run,feb", "adf");
    let commands = r#"until ready; frames 100; key space; frames 100; key f12; frames 30;
                      type "cat adfs::Third\n"; frames 400; disk next; disk save now.adf"#;
    sandbox.run(&["1.adf", "--rom", &corpus_file("archimedes/roms/riscos310.rom")], commands);
    assert!(sandbox.info("now.adf").contains("\"Third\""));
}
