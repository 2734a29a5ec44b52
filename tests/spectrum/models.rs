//! The model that a Spectrum's file gets, and the small things that programs ask of it.

use crate::common::{Sandbox, assert_has, corpus_file, tap_basic, tap_file, tap_with_code};

/// Turns channel A up.
const SOUND: &[u8] = b"\x01\xFD\xFF\x3E\x08\xED\x79\x06\xBF\x3E\x0F\xED\x79\xC9";

fn basic_tape(lines: &[&[u8]]) -> Vec<u8> {
    tap_basic("test", &Vec::from_iter((1..).zip(lines.iter().copied())))
}

/// With `VAL`, which needs no hidden value.
fn number(value: u32) -> Vec<u8> {
    [b"\xB0", format!("\"{value}\"").as_bytes()].concat()
}

fn out(port: u32, value: u32) -> Vec<u8> {
    [b"\xDF", &number(port)[..], b",", &number(value)].concat()
}

/// What the commands print, and then the model.
fn run(sandbox: &Sandbox, arguments: &[&str], commands: &str) -> String {
    let printed = sandbox.run(arguments, &format!("{commands}; save model.szx"));
    printed + sandbox.info("model.szx").lines().next().unwrap()
}

#[track_caller]
fn assert_has_all(text: &str, words: &[&str]) {
    words.iter().for_each(|words| assert_has(text, words));
}

#[test]
fn sound_after_a_pause_gets_the_128k() {
    let sandbox = Sandbox::new();
    let call = [b"\xEF\"\"\xAF:\xF2", &number(50)[..], b":\xF9\xC0", &number(32768)].concat();
    sandbox.write("a.tap", [basic_tape(&[&call]), tap_file(3, "", [32768; 2], SOUND)].concat());
    assert_has_all(&run(&sandbox, &["a.tap"], "frames 1"), &["128K"]);
}

#[test]
fn basic_that_pages_is_loaded_after_usr_0_unless_the_switch_is_off() {
    let sandbox = Sandbox::new();
    let clear = [b"\xFD", &number(32767)[..]].concat();
    let poke = |value| [b"\xF4", &number(49152)[..], b",", &number(value)].concat();
    let print = [b"\xF5\"BANK \";\xBE", &number(49152)[..]].concat();
    let (one, zero) = (out(32765, 17), out(32765, 16));
    sandbox.write(
        "a.tap",
        basic_tape(&[&clear, &one, &poke(77), &zero, &poke(11), &print, &one, &print]),
    );
    let commands = r#"until text "0 OK"; text"#;
    assert_has_all(&run(&sandbox, &["a.tap"], commands), &["BANK 11\nBANK 77", "128K"]);
    assert_has_all(&run(&sandbox, &["a.tap", "--model", "128k"], commands), &["BANK 11\nBANK 77"]);
    assert_has_all(
        &run(&sandbox, &["a.tap", "--set", "usr0=off"], commands),
        &["BANK 11\nBANK 11"],
    );
}

#[test]
fn the_switch_forces_usr_0_and_with_it_the_128k() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tap", basic_tape(&[&[b"\xF5\"BUFFER \";\xBE", &number(23296)[..]].concat()]));
    let commands = r#"until text "0 OK"; text"#;
    assert_has_all(&run(&sandbox, &["a.tap", "--model", "128k"], commands), &["BUFFER 245"]);
    assert_has_all(&run(&sandbox, &["a.tap", "--set", "usr0=on"], commands), &["BUFFER 0", "128K"]);
    let late = format!("set usr0 on; {commands}");
    assert_has_all(&run(&sandbox, &["a.tap", "--model", "128k"], &late), &["BUFFER 0"]);
}

#[test]
fn a_games_model_is_remembered_under_any_name() {
    let sandbox = Sandbox::new();
    for name in ["a128.tap", "b.tap"] {
        sandbox.write(name, tap_with_code(&[0x18, 0xFE]));
    }
    let kept = |options: &[&str], commands| {
        run(&sandbox, &[&["b.tap", "--data-dir", "data"], options].concat(), commands)
    };
    assert_has_all(&run(&sandbox, &["b.tap"], "frames 1"), &["48K"]);
    assert_has_all(&run(&sandbox, &["a128.tap", "--data-dir", "data"], "frames 1"), &["128K"]);
    assert_has_all(&kept(&["--model", "16k"], "frames 1"), &["16K"]);
    assert_has_all(&kept(&[], "frames 1"), &["128K"]);
    kept(&[], "model 16k");
    assert_has_all(&kept(&[], "frames 1"), &["16K"]);

    let file = sandbox.kept_named("models", "model.json");
    for damaged in ["{", r#"{"model": "a500"}"#] {
        std::fs::write(&file, damaged).unwrap();
        assert_has_all(&kept(&[], "frames 1"), &["48K"]);
    }
}

#[test]
fn a_cartridge_runs_on_any_model_and_stays_in_what_is_saved() {
    let sandbox = Sandbox::new();
    // DI : LD A,42 : LD (24576),A : JR $
    let mut cartridge = b"\xF3\x3E\x2A\x32\x00\x60\x18\xFE".to_vec();
    cartridge.resize(16384, 0xFF);
    sandbox.write("game.rom", &cartridge);
    sandbox.write("misnamed.bin", &cartridge);
    let commands = "frames 2; peek 24576";
    assert_has_all(&run(&sandbox, &["misnamed.bin"], commands), &["42\n", "48K"]);
    for model in ["16k", "128k", "48k"] {
        let commands = format!("{commands}; save a.szx; save a.state");
        assert_eq!(sandbox.run(&["game.rom", "--model", model], &commands), "42\n");
        for file in ["a.szx", "a.state"] {
            assert_eq!(sandbox.run(&[file], "poke 24576 0; reset; frames 2; peek 24576"), "42\n");
        }
    }
    sandbox.run(&[], "save plain.szx");
    assert_eq!(sandbox.run(&["game.rom"], "peek 1; load plain.szx; peek 1"), "62\n175\n");
    assert_has_all(&sandbox.info("game.rom"), &["Interface 2 cartridge"]);

    // The same as the machine's own ROM, unpacked.
    let header = [&b"ROM\0"[..], &16390_u32.to_le_bytes(), &[0, 0], &16384_u32.to_le_bytes()];
    sandbox.write("own.szx", [sandbox.read("plain.szx"), header.concat(), cartridge].concat());
    assert_eq!(sandbox.run(&["own.szx"], commands), "42\n");
}

#[test]
fn basic_takes_pasted_text_and_finds_the_mouse_and_ulaplus() {
    let sandbox = Sandbox::new();
    let program = "10 out 48955,5: OUT 65339,77\r\n\r\n20 for i=1 to 2: PRINT “ENTRY £”;IN 65339;i: next i\r\n\
                   30 INPUT a$: PRINT a$;\" \";IN 64223\r\nRUN\r\nprint";
    sandbox.write("a.bas", program);
    for model in ["16k", "48k", "128k"] {
        let outcome =
            sandbox.try_run(&["basic", "--model", model], "paste file a.bas; frames 20; text");
        assert_eq!(outcome.stderr, "");
        assert_has_all(&outcome.success(), &["ENTRY £771\nENTRY £772\nprint 255"]);
    }
}

#[test]
fn pasting_stops_at_a_mistake_and_can_be_saved_and_rewound() {
    let sandbox = Sandbox::new();
    for model in ["48k", "128k"] {
        let commands = r#"paste "1 CLS\n2 PRINT )\n3 REM never\n"; text"#;
        let outcome = sandbox.try_run(&["basic", "--model", model], commands);
        assert_has_all(&outcome.stderr, &["pasting stopped after 2 lines"]);
        assert!(!outcome.success().contains("never"));
    }
    sandbox.run(&["basic"], r#"frames 99; paste "PRINT 1000+234\n"; rewind 10; save a.state"#);
    sandbox.run(&["a.state"], r#"until text "1234" max 50"#);
    sandbox.try_run(&["basic"], r#"paste "é""#).fails(1, "no character 'é'");
}

#[test]
fn pasting_waits_at_the_prompt_of_save() {
    let sandbox = Sandbox::new();
    for model in ["48k", "128k"] {
        let arguments = ["basic", "--model", model];
        let commands = r#"frames 200; paste "10 PRINT 1\nSAVE \"x\"\n"; frames 20; text"#;
        let outcome = sandbox.try_run(&arguments, commands);
        assert_eq!(outcome.stderr, "");
        assert_has_all(&outcome.success(), &["press any key"]);

        let commands = r#"frames 200; paste "10 PRINT 1\nSAVE \"x\"\nRUN\n"; text"#;
        let outcome = sandbox.try_run(&arguments, commands);
        assert_has_all(&outcome.stderr, &["after 2 lines: BASIC is not waiting for keys"]);
        assert_has_all(&outcome.success(), &["press any key"]);
    }
}

#[test]
fn info_lists_a_tapes_basic() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tap", tap_with_code(&[0xC9]));
    let line = r#"  10 CLEAR VAL "32767": LOAD ""CODE : RANDOMIZE USR VAL "32768""#;
    assert_has_all(&sandbox.info("a.tap"), &["Program: loader, in block 2", line]);
    assert_eq!(sandbox.info_json("a.tap")["blocks"][1]["basic"][0], line);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_programs_get_the_model_that_they_play_on() {
    for (file, model) in [
        ("spectrum/chronicles.tap", "128K"),
        ("spectrum/ay-detect.tap", "128K"),
        ("spectrum/lemmings-128-mouse.tap", "128K"),
        ("spectrum/chaos-construction-2006.tap", "128K"),
        ("archive/alien-syndrome.tzx", "48K"),
        ("archive/enduro-racer.tzx", "128K"),
        ("spectrum/jetpac.rom", "48K"),
    ] {
        let printed = run(&Sandbox::new(), &[&corpus_file(file)], "frames 1");
        assert!(printed.ends_with(model), "{file}: {printed}");
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_programs_that_need_usr_0_or_ulaplus_run() {
    let sandbox = Sandbox::new();
    let file = |name| corpus_file(&format!("spectrum/{name}"));
    let colours = |name| {
        sandbox.run(&[&file(name)], "frames 900; screenshot a.png");
        sandbox.picture("a.png").1.into_iter().collect::<std::collections::HashSet<_>>().len()
    };
    // A reset leaves black and white, and Sinclair's ULA has fifteen colours.
    assert!(colours("lemmings-128-mouse.tap") > 4);
    assert!(colours("ulaplus-demo.zip") > 15);
    let commands = "frames 500; record a.wav; frames 100";
    sandbox.run(&[&file("chaos-construction-2006.tap")], commands);
    assert!(sandbox.sound("a.wav").iter().any(|[left, _]| left.unsigned_abs() > 1000));
}
