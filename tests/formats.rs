//! `orangery info` and `orangery convert`, and agreement with Fuse and SkoolKit.

use std::{fs, path::Path};

use serde_json::json;

use crate::common::{Sandbox, corpus_file, tap_file, tap_with_code};

/// Its warnings.
#[track_caller]
fn convert(sandbox: &Sandbox, input: &str, output: &str) -> String {
    let outcome = sandbox.orangery(&["convert", input, output]);
    assert_eq!((outcome.status, &*outcome.stdout), (Some(0), ""), "{}", outcome.stderr);
    outcome.stderr
}

#[test]
fn a_tape_is_listed_whatever_its_name() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tap", tap_with_code(&[0xC9]));
    convert(&sandbox, "a.tap", "a.TZX");
    sandbox.write("GAME.TAP", sandbox.read("a.TZX"));
    assert_eq!(
        sandbox.info("GAME.TAP"),
        "GAME.TAP: TZX tape, 4 blocks, 0:18
    1   0:00  Program: loader        30 bytes, runs from line 10
    2   0:06  Data, 30 bytes
    3   0:09  Bytes: code            1 byte at 32768
    4   0:15  Data, 1 byte

  Program: loader, in block 2
    10 CLEAR VAL \"32767\": LOAD \"\"CODE : RANDOMIZE USR VAL \"32768\"
"
    );
    let header =
        json!({ "kind": "bytes", "name": "code", "length": 1, "parameters": [32768, 32768] });
    assert_eq!(sandbox.info_json("GAME.TAP")["blocks"][2]["header"], header);
}

#[test]
fn a_program_loads_from_every_tape_format() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tap", tap_with_code(&[0x18, 0xFE, 42]));
    for name in ["b.tzx", "b.pzx", "b.csw", "b.wav"] {
        assert_eq!(convert(&sandbox, "a.tap", name), "");
        assert_eq!(sandbox.run(&[name], "until pc 32768 max 3000; peek 32770"), "42\n", "{name}");
    }
}

#[test]
fn a_damaged_end_is_a_warning_and_a_bad_file_is_one_line() {
    let sandbox = Sandbox::new();
    let tape = tap_with_code(&[0; 100]);
    sandbox.write("cut.tap", &tape[..tape.len() - 9]);
    sandbox.orangery(&["info", "cut.tap"]).fails(0, "cut.tap: the end of the tape is damaged");
    for (name, bytes, cause) in [
        ("empty.tzx", &[][..], "empty.tzx: the file is empty"),
        ("short.tap", &tape[..9], "short.tap: not a usable TAP tape: it is cut short"),
        ("short.sna", &[0; 500], "short.sna: not a usable SNA snapshot: it has 500 bytes"),
        ("letter.txt", b"Dear Maria", "letter.txt: not a tape"),
    ] {
        sandbox.write(name, bytes);
        sandbox.orangery(&["info", name]).fails(1, cause);
        sandbox.orangery(&["convert", name, "out.tzx"]).fails(1, cause);
    }
    sandbox.orangery(&["convert", "cut.tap", "out.sna"]).fails(1, "a tape converts to .tap");
    sandbox.orangery(&["convert", "cut.tap", "out.mp3"]).fails(1, "out.mp3: the name must end in");
    assert!(!sandbox.path("out.tzx").exists() && !sandbox.path("out.sna").exists());
}

#[test]
fn a_converted_snapshot_runs_and_its_losses_are_named() {
    let sandbox = Sandbox::new();
    let registers = sandbox
        .run(&["--model", "128k"], "frames 90; poke 3:49152 77; regs; save a.szx; save a.state");
    assert!(convert(&sandbox, "a.szx", "b.sna").starts_with("orangery: b.sna: SNA cannot hold"));
    convert(&sandbox, "a.state", "b.z80");
    for name in ["b.sna", "b.z80"] {
        let after = sandbox.run(&[name], "regs; peek 3:49152");
        assert_eq!((&after[..60], after.lines().last()), (&registers[..60], Some("77")), "{name}");
        assert_eq!(sandbox.info_json(name)["machine"], "ZX Spectrum 128K");
    }
}

#[test]
fn a_screen_becomes_the_picture_that_a_screenshot_gives() {
    let sandbox = Sandbox::new();
    sandbox.run(
        &[],
        "frames 120; poke 22528 22; frames 2; screenshot a.png; screenshot a.scr; save a.z80",
    );
    sandbox.write("a.tap", tap_file(3, "screen", [16384, 0], &sandbox.read("a.scr")));
    for name in ["a.scr", "a.z80", "a.tap"] {
        convert(&sandbox, name, "b.png");
        assert!(sandbox.picture("b.png") == sandbox.picture("a.png"), "{name}");
    }
}

#[test]
fn a_folder_becomes_a_disk_and_a_folder_again() {
    let sandbox = Sandbox::new();
    sandbox.write("Work/Read me", "Hello");
    sandbox.write("Work/Data/big", [7; 50_000]);
    convert(&sandbox, "Work", "a.adz");
    convert(&sandbox, "a.adz", "a.adf");
    assert_eq!(sandbox.read("a.adf").len(), 901_120);
    let disk = sandbox.info_json("a.adf");
    assert_eq!(
        (&disk["volume"], &disk["files"][1]),
        (&json!("Work"), &json!({ "path": "Data/big", "bytes": 50_000 }))
    );
    convert(&sandbox, "a.adf", "out");
    assert_eq!(
        (sandbox.read("out/Read me"), sandbox.read("out/Data/big")),
        (b"Hello".into(), [7; 50_000].into())
    );
    sandbox.orangery(&["convert", "a.adf", "out"]).fails(1, "out: the folder is not empty");
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_pok_files_are_read_with_all_their_pokes() {
    let sandbox = Sandbox::new();
    let mut folders = vec![corpus_file("").into()];
    let mut count = 0;
    while let Some::<std::path::PathBuf>(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pok")) {
                let bytes = fs::read(&path).unwrap();
                let lines = bytes.split(|&byte| byte == b'\n');
                let expected = lines.filter(|line| matches!(line, [b'M' | b'Z', ..])).count();
                let file = sandbox.info_json(path.to_str().unwrap());
                let cheats = file["cheats"].as_array().unwrap().iter();
                let pokes: usize = cheats.map(|it| it["pokes"].as_array().unwrap().len()).sum();
                assert_eq!(pokes, expected, "{path:?}");
                count += 1;
            }
        }
    }
    assert!(count >= 370, "{count} files");
}

/// Runs `snapinfo.py` on each pair of files, and checks that SkoolKit finds the same in both.
const COMPARE_IN_SKOOLKIT: &str = "
import sys
from skoolkit import snapinfo
from skoolkit.snapshot import Snapshot
FIELDS = 'pc sp a f bc de hl ix iy a2 f2 bc2 de2 hl2 i r im border out7ffd'.split()
for pair in zip(sys.argv[2::2], sys.argv[3::2]):
    for name in pair:
        snapinfo.main([name])
    a, b = map(Snapshot.get, pair)
    # Each program makes up what an SNA or a 48K lacks: Fuse takes a 128K SNA for a Pentagon's.
    timed = 'sna' not in sys.argv[1][-3:] + pair[0]
    for field in FIELDS + timed * ['machine', 'tstates'] + (timed and a.machine != '48K') * ['outfffd', 'ay']:
        assert getattr(a, field) == getattr(b, field), (sys.argv[1], pair, field)
    assert a.ram(-1) == b.ram(-1) and bool(a.iff2) == bool(b.iff2), pair
";

/// Fuse and we convert the file to each format, and then each reads what the other wrote.
fn agree_with_peers(sandbox: &Sandbox, file: &str) {
    let mut names = Vec::new();
    for format in ["sna", "z80", "szx"] {
        let [ours, fuses] = ["ours", "fuses"].map(|stem| format!("{stem}.{format}"));
        let [we_read, fuse_read] = [&fuses, &ours].map(|name| format!("{name}.szx"));
        convert(sandbox, file, &ours);
        sandbox.tool("snapconv", &[file, &fuses]);
        convert(sandbox, &fuses, &we_read);
        sandbox.tool("snapconv", &[&ours, &fuse_read]);
        names.extend([ours, fuses, we_read, fuse_read]);
    }
    let names = names.iter().map(String::as_str);
    let arguments: Vec<_> = ["-c", COMPARE_IN_SKOOLKIT, file].into_iter().chain(names).collect();
    sandbox.tool("python3", &arguments);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS, Fuse's snapconv and SkoolKit"]
fn corpus_snapshots_agree_with_fuse_and_skoolkit() {
    let sandbox = Sandbox::new();
    for (tape, model) in
        [("spectrum/willy/manic-miner.tap", "48k"), ("spectrum/demos/echology.tap", "128k")]
    {
        let tape = corpus_file(tape);
        let saves = "frames 900; key enter; frames 200; save a.szx; save a.z80; save a.sna";
        sandbox.run(&[&tape, "--model", model], saves);
        ["a.sna", "a.z80", "a.szx"].iter().for_each(|file| agree_with_peers(&sandbox, file));
        for format in ["z80", "szx"] {
            let (machine, file) =
                (format!("machine={}", model.trim_end_matches('k')), format!("skoolkit.{format}"));
            sandbox.tool("tap2sna.py", &["-c", &machine, &tape, &file]);
            agree_with_peers(&sandbox, &file);
        }
    }
    for name in [
        "basic-128k.sna",
        "hello.szx",
        "overscan-48k.z80",
        "basic-plus2a.z80",
        "../tests/timing-48k.z80",
    ] {
        let file = Path::new(&corpus_file("spectrum/snapshots")).join(name);
        agree_with_peers(&sandbox, file.to_str().unwrap());
    }
}

#[test]
fn an_szx_names_the_joystick_for_other_emulators() {
    let sandbox = Sandbox::new();
    // The numbers are those of the SZX specification.
    for (joystick, number) in [("kempston", 0), ("cursor", 2), ("sinclair2", 4), ("none", 8)] {
        sandbox.run(&[], &format!("set joystick {joystick}; save a.szx"));
        sandbox.orangery(&["convert", "a.szx", "b.szx"]).success();
        let chunk = [&b"JOY\0\x06\0\0\0\0\0\0\0"[..], &[number, 8]].concat();
        assert!(sandbox.read("b.szx").windows(chunk.len()).any(|it| it == chunk), "{joystick}");
    }
}
