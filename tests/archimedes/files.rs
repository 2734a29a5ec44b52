//! `info` and `convert` on RISC OS's files.

use crate::common::Sandbox;

/// A folder that is an application.
fn application() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("!Game/!Run,feb", "Run <Obey$Dir>.Code\n");
    sandbox.write("!Game/Code,8000-8004", [7; 3000]);
    sandbox.write("!Game/Read me.txt", "Hello\n");
    sandbox
}

#[test]
fn an_application_goes_through_every_format_and_keeps_its_own_folder() {
    let sandbox = application();
    sandbox.write("!Game/Instructions,faf", "<p>");
    let outcome = sandbox.orangery(&["convert", "!Game", "a.add"]);
    assert!(outcome.stderr.contains("cut 2 names to 10 characters"), "{outcome:?}");
    for step in ["a.add", "a.arc", "a.zip", "a.adf", "out/"].windows(2) {
        sandbox.convert(step[0], step[1]);
    }
    assert_eq!(sandbox.read("out/!Game/Code,8000-8004"), [7; 3000]);
    assert_eq!(sandbox.read("out/!Game/Read me.tx"), b"Hello\n");
    assert_eq!(sandbox.read("out/!Game/Instructio,faf"), b"<p>");
}

#[test]
fn info_lists_types_and_addresses_whatever_the_files_name() {
    let sandbox = application();
    for name in ["a.adf", "a.spk"] {
        sandbox.orangery(&["convert", "!Game", name]).success();
        sandbox.write("misnamed.tap", sandbox.read(name));
        let listing = sandbox.info("misnamed.tap");
        for line in ["  20  FEB  !Game/!Run\n", "3000       !Game/Code  (load &8000, run &8004)\n"]
        {
            assert!(listing.contains(line), "{listing}");
        }
    }
}

#[test]
fn an_archive_in_a_zip_is_opened() {
    let sandbox = application();
    sandbox.write("download/ReadMe", "From a bulletin board\n");
    for [from, to] in [["!Game", "download/game.arc"], ["download", "a.zip"], ["a.zip", "out/"]] {
        sandbox.orangery(&["convert", from, to]).success();
    }
    assert_eq!(sandbox.read("out/!Game/Code,8000-8004"), [7; 3000]);
}

#[test]
fn files_that_outgrow_an_e_disc_get_an_f_disc_and_then_a_refusal() {
    let sandbox = application();
    sandbox.write("!Game/Data,ffd", vec![0; 900 << 10]);
    sandbox.orangery(&["convert", "!Game", "a.adf"]).success();
    assert_eq!(sandbox.read("a.adf").len(), 1600 << 10);
    sandbox.write("!Game/More,ffd", vec![0; 900 << 10]);
    sandbox.orangery(&["convert", "!Game", "b.adf"]).fails(1, "do not fit on a disc of format F");
    assert!(!sandbox.path("b.adf").exists());
}
