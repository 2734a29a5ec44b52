//! Real Spectrum programs, held to what the corpus says that they do.

use std::fs;

use sha2::{Digest, Sha256};

use super::pictures::differences_from_fuse;
use crate::common::{Sandbox, assert_has, corpus_file, reference_file};

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn screen_hash(sandbox: &Sandbox) -> String {
    hex(&Sha256::digest(sandbox.read("screen"))[..8])
}

fn run(sandbox: &Sandbox, file: &str, model: &str, commands: &str) -> String {
    sandbox.run(&[&corpus_file(&format!("spectrum/{file}")), "--model", model], commands)
}

fn output(file: &str, model: &str, commands: &str) -> String {
    run(&Sandbox::new(), file, model, commands)
}

/// Commands that print each of so many screens, answering `scroll?`, and then the last.
fn scrolling(pages: usize, last_words: &str) -> String {
    let page = "until text \"scroll?\"; text; key y; ".repeat(pages);
    format!("{page}until text \"{last_words}\"; frames 20; text")
}

fn every_listed_tape_reaches_its_state(options: &[&str]) {
    let list = fs::read_to_string(reference_file("tapes.tsv")).unwrap();
    let mut failures = Vec::new();
    for row in list.lines().skip(1) {
        let [file, model, pc, code, screen] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let (sandbox, path) = (Sandbox::new(), corpus_file(&format!("archive/{file}")));
        let commands = format!("until pc {pc}; dump {pc} 16 code; dump 16384 6912 screen");
        let outcome = sandbox.try_run(&[&[&path, "--model", model], options].concat(), &commands);
        if outcome.status != Some(0) {
            failures.push(format!("{file} {model}: {}", outcome.stderr.trim()));
        } else if hex(&sandbox.read("code")) != code {
            failures.push(format!("{file} {model}: other code"));
        } else if screen != "-" && screen_hash(&sandbox) != screen {
            failures.push(format!("{file} {model}: another screen"));
        }
    }
    assert!(list.lines().count() > 100 && failures.is_empty(), "{failures:#?}");
}

#[test]
#[ignore = "needs ORANGERY_CORPUS and ORANGERY_VECTORS"]
fn corpus_tapes_load_fast() {
    every_listed_tape_reaches_its_state(&[]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS and ORANGERY_VECTORS"]
fn corpus_tapes_load_pulse_by_pulse() {
    every_listed_tape_reaches_its_state(&["--no-fast-load"]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_z80test_passes() {
    for program in ["z80full", "z80ccf", "z80memptr"] {
        let text = output(&format!("tests/{program}.tap"), "48k", &scrolling(7, "Result:"));
        assert_has(&text, "Result: all tests passed.");
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_z80tests_passes() {
    for choice in [1, 2] {
        let commands = format!("frames 400; key {choice}; {}", scrolling(2, "All tests finished"));
        let text = output("tests/z80tests.tap", "48k", &commands);
        assert!(text.matches("passed").count() > 44 && !text.contains("failed"), "{text}");
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_timing_tests_pass_and_tell_early_from_late() {
    let commands = r#"until text "choose test"; text; key enter; until text "100% Pass" max 12000"#;
    assert_has(&output("tests/timing-48k.z80", "48k", commands), "TYPE1 (Early) timings detected.");
    // The snapshot was made after the program had looked, so it is stopped and run again.
    let again =
        r#"until text "choose test"; type "1\n"; until text "any Key"; frames 50; key enter"#;
    let late = format!("set timing late; {again}; frames 200; text");
    let late = output("tests/timing-48k.z80", "48k", &late);
    assert_has(&late, "TYPE2 (Late) timings detected.");
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_fusetest_passes() {
    for (model, passed, frame) in [("48k", 10, "0x9100"), ("128k", 12, "0x94fc")] {
        let text = output("tests/fusetest.tap", model, r#"until text "0 OK, 40:1" max 900; text"#);
        assert_has(&text, &format!("Frame length 0x8000 + {frame}"));
        assert_eq!(text.matches("passed").count(), passed, "{text}");
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_floatspy_passes() {
    for (model, time) in [("48k", 14_347), ("128k", 14_368)] {
        let verdict = format!("Floating bus  OK  for ULA {}", model.to_uppercase());
        let commands = format!(
            r#"until text "self test"; frames 100; text; key t; until text "{verdict}" max 32000"#
        );
        let text = output("tests/floatspy.tap", model, &commands);
        assert_has(&text, &format!("IN() TIME: {time}"));
        assert_has(&text, "IN() BYTE: 0");
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_bus_and_contention_tables_are_right() {
    let words = |text: String| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = output("tests/halt2int.tap", "48k", "frames 700; text");
    for expected in ["Float: Early    HALT: Early", "32767/14335:43", "32767/14562:0B"] {
        assert_has(&text, expected);
    }

    let text = words(output("tests/float48k.tap", "48k", r#"until text "scroll?"; text"#));
    assert_has(&text, "14337 255 14338 128 14339 56 14340 129 14341 56 14342 255");
    assert_has(&text, "14345 255 14346 130 14347 56 14348 131 14349 56 14350 255");

    let text = output("tests/contention.tap", "48k", r#"until text "scroll?"; text"#);
    let from_37ff = text.lines().skip_while(|line| !line.starts_with("37ff: ff,ff,fe,fe"));
    let waits: Vec<_> = from_37ff.take(9).filter_map(|line| line.rsplit(' ').next()).collect();
    assert_eq!(waits, ["06", "05", "04", "03", "02", "01", "00", "00", "06"], "{text}");

    let text = output("tests/ulatest3.tap", "48k", "frames 4400; text");
    assert_has(&text, "14337  FF FF 00 40 01 41 FF FF");
    assert_has(&text, "14457  FF FF 1E 5E 1F 5F FF FF");
}

#[test]
#[ignore = "needs ORANGERY_CORPUS and ORANGERY_VECTORS"]
fn corpus_still_pictures_match_fuse() {
    let mut wrong = Vec::new();
    for (folder, name, model) in [
        ("tests", "btime", "48k"),
        ("tests", "stime", "48k"),
        ("tests", "ptime", "128k"),
        ("tests", "ir-contention", "48k"),
        ("demos", "ula48", "48k"),
        ("demos", "ula128", "128k"),
    ] {
        let sandbox = Sandbox::new();
        run(&sandbox, &format!("{folder}/{name}.tap"), model, "frames 900; screenshot ours.png");
        match differences_from_fuse(&sandbox, "ours.png", name) {
            0 => {}
            pixels => wrong.push((name, pixels)),
        }
    }
    assert_eq!(wrong, []);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_recordings_play_to_their_ends() {
    for (name, pc, screen) in [
        ("garfield", "A01A", "a7e333ce66103028"),
        ("thundercats", "5D5D", "a0d169786ca13c69"),
        ("zynaps", "FDFD", "71c642b31e5890a1"),
        ("exolon", "754C", "9187fcc6bab3eb6c"),
    ] {
        let sandbox = Sandbox::new();
        let file = corpus_file(&format!("spectrum/rzx/{name}.rzx"));
        let text = sandbox.run(&[&file], "until replay-ended; regs; dump 16384 6912 screen");
        assert_has(&text, &format!("PC={pc}"));
        assert_eq!(screen_hash(&sandbox), screen, "{name}");
    }
}
