//! Real disks under the real ROMs, held to what the corpus says that Fuse shows.

use std::fs;

use super::pictures::differences_from_fuse;
use crate::common::{Sandbox, assert_has, corpus_file};

fn with_roms() -> Sandbox {
    let sandbox = Sandbox::new();
    for entry in fs::read_dir(corpus_file("spectrum/roms")).unwrap().map(Result::unwrap) {
        let name = format!("data/roms/{}", entry.file_name().display());
        sandbox.write(&name, fs::read(entry.path()).unwrap());
    }
    sandbox
}

fn run(sandbox: &Sandbox, file: &str, commands: &str) -> String {
    sandbox.run(&[file, "--data-dir", "data"], commands)
}

/// Three of them blink or wave, so any of some frames may match.
#[test]
#[ignore = "needs ORANGERY_CORPUS and ORANGERY_VECTORS"]
fn pictures_match_fuse() {
    for (file, frames, tries) in [
        ("plus3/guild-of-thieves.dsk", 3500, 30),
        ("plus3/sito-pons.dsk", 1200, 1),
        ("plus3/ianna-a.dsk", 1200, 1),
        ("plus3/licence-to-kill.dsk", 1200, 30),
        ("trdos/oberon-5.trd", 1200, 1),
        ("trdos/black-raven-1.fdi", 3500, 15),
    ] {
        let (sandbox, name) = (with_roms(), &file[6..file.len() - 4]);
        let shots: String =
            (0..tries).map(|it| format!("; screenshot {it}.png; frames 2")).collect();
        // Fuse had no joystick, and Oberon reports that.
        let commands = format!("set joystick none; frames {frames}{shots}");
        run(&sandbox, &corpus_file(&format!("spectrum/{file}")), &commands);
        let matches = |it| differences_from_fuse(&sandbox, &format!("{it}.png"), name) == 0;
        assert!((0..tries).any(matches), "{name}");
    }
}

/// Each program is saved under a name that its machine does not start by itself.
#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn a_saved_program_is_run_by_the_next_process() {
    let sandbox = with_roms();
    sandbox.write("blank.dsk", [&b"MV - CPC"[..], &[0; 40], &[40, 1, 0, 0], &[0; 204]].concat());
    sandbox.write("blank.scl", b"SINCLAIR\0");
    let plus3 = r#"reset; frames 200; key down; key enter; frames 50; type "format \"a:\"\n"; until ready
        key enter; frames 100; type "10 print 6*7*101\n"; frames 30; type "save \"sum\" line 10\n""#;
    // RETURN leaves TR-DOS, and RANDOMIZE USR 15616 goes back to it.
    let trdos = r#"until ready; type "y\n"; frames 50; type "10p6*7*101\n"; frames 20; type "t"
        key shift+symbol; type "l15616\n"; frames 100; type "s\"Sum\"\n""#;
    for (disk, typing) in [("blank.dsk", plus3), ("blank.scl", trdos)] {
        run(&sandbox, disk, &format!("{typing}; until ready"));
        assert_has(&run(&sandbox, disk, "until ready; text"), "4242");
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn fusetest_passes_on_the_plus3() {
    let arguments =
        [&corpus_file("spectrum/tests/fusetest.tap"), "--model", "plus3", "--data-dir", "data"];
    let text = with_roms().run(&arguments, r#"until text "0 OK, 40:1" max 1500; text"#);
    assert_eq!((text.matches("passed").count(), text.matches("skipped").count()), (9, 3), "{text}");
}
