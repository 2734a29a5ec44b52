//! The keys that programs are found to use, beside what their instructions say.

use crate::common::{Sandbox, corpus_file};

#[test]
fn the_demo_reads_the_joystick_and_its_keys_and_looking_changes_nothing() {
    let sandbox = Sandbox::new();
    let start = "until text \"ENTER to play\"; frames 20; key enter; frames 100";
    let printed = sandbox.run(&["demo"], &format!("{start}; regs; controls; regs"));
    assert!(printed.contains("joystick: yes\nleft: o\nright: p\n"), "{printed}");
    assert_eq!(printed.lines().next(), printed.lines().last());
}

#[test]
fn a_machine_whose_programs_do_not_scan_its_keys_says_so() {
    Sandbox::new().try_run(&["sokoban"], "controls").fails(1, "do not scan its keys");
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_games_are_offered_the_keys_of_their_inlays() {
    let tap = |key| format!("hold {key}; frames 25; release all; frames 60");
    let chuckie = format!("frames 600; {}; frames 300; {}; frames 400", tap("s"), tap("1"));
    for (game, start, keys) in [
        ("chuckie-egg", chuckie, "left: 9\nright: 0\n"),
        ("jetpac", tap("5") + "; frames 420", "left: z\nright: x\nup: q\nfire: a\n"),
        ("atic-atac", tap("0") + "; frames 300", "left: q\nright: w\nup: r\ndown: e\nfire: t\n"),
        ("cookie", tap("0") + "; frames 400", "left: q\nright: w\nup: r\ndown: e\nfire: t\n"),
    ] {
        let tape = corpus_file(&format!("archive/{game}.tzx"));
        let commands = format!("until ready; frames 300; {start}; controls");
        let printed = Sandbox::new().run(&[&tape, "--model", "48k"], &commands);
        assert!(printed.contains(keys), "{game}: {printed}");
    }
}
