//! `info`, `convert` and `roms add` on the Macintosh's files. `unar` and `hfsutils` check them.

use std::fs;

use super::forks::{self, Files, application, hcopy, unar, unpack};
use crate::common::Sandbox;

/// The folder `Game`, with an application and its documents.
fn game(sandbox: &Sandbox, documents: usize, size: usize) -> Files {
    let mut random = fastrand::Rng::with_seed(1);
    forks::write(sandbox, "Game/Play", &application());
    for index in 0..documents {
        let [data, resources] = [size, 700].map(|max| vec![random.u8(..); random.usize(1..max)]);
        let path = format!("Game/{}Level {index}", ["", "More/", "More/Deep/"][index % 3]);
        forks::write(sandbox, &path, &(b"LEVLtest".into(), data, resources));
    }
    forks::read(&sandbox.path("Game"))
}

#[test]
fn both_forks_go_through_every_format_in_turn() {
    let sandbox = Sandbox::new();
    let files = game(&sandbox, 9, 3000);
    let chain = ["Game", "a.dsk", "a.sit", "a.zip", "a.image", "a.moof", "a.hqx", "a.bin"];
    for pair in chain.windows(2) {
        sandbox.convert(pair[0], pair[1]);
        assert!(unpack(&sandbox, pair[1]) == files, "{}", pair[1]);
    }
    for archive in ["a.sit", "a.hqx", "a.bin"] {
        assert!(unar(&sandbox, archive) == files, "{archive}");
    }
}

#[test]
fn hfsutils_reads_and_adds_to_volumes_of_any_size() {
    for (documents, size, expected) in
        [(60, 9000, 800 << 10..801 << 10), (12, 7 << 20, 33 << 20..64 << 20)]
    {
        let sandbox = Sandbox::new();
        let mut files = game(&sandbox, documents, size);
        sandbox.convert("Game", "a.dsk");
        assert!(expected.contains(&fs::metadata(sandbox.path("a.dsk")).unwrap().len()));
        sandbox.tool("hmount", &["a.dsk"]);
        for (path, file) in &files {
            assert!(hcopy(&sandbox, &format!(":{}", path.replace('/', ":"))) == *file, "{path}");
        }
        sandbox.write("new", "text");
        for index in 0..40 {
            sandbox.tool("hcopy", &["-t", "new", &format!(":More:Level {index}a")]);
            files.insert(
                format!("More/Level {index}a"),
                (b"TEXTUNIX".into(), b"text".into(), vec![]),
            );
        }
        assert!(unpack(&sandbox, "a.dsk") == files);
    }
}

/// It searches the catalog's tree, and so misses a name that is out of order.
#[test]
#[cfg(unix)]
fn hfsutils_finds_a_name_of_every_character() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let sandbox = Sandbox::new();
    let codes = (b' '..=255).filter(|code| !b":/*?[]{}\\\x7F".contains(code));
    let names: Vec<_> =
        codes.map(|code| [&[b'x', code], format!("{code}").as_bytes()].concat()).collect();
    for name in &names {
        sandbox.write(&format!("Names/{}", encoding_rs::MACINTOSH.decode(name).0), "1");
    }
    sandbox.convert("Names", "a.dsk");
    sandbox.tool("hmount", &["a.dsk"]);
    for name in &names {
        let arguments = [b"-r", &name[..], b"-"].map(OsStr::from_bytes);
        assert_eq!(sandbox.tool("hcopy", &arguments), b"1", "{name:?}");
    }
}

#[test]
fn a_file_in_many_pieces_is_read_from_the_extents_tree() {
    let sandbox = Sandbox::new();
    sandbox.write("a.dsk", vec![0; 800 << 10]);
    sandbox.write("piece", [1; 19 << 10]);
    let large: Vec<_> = (0..300_000_u32).map(|index| (index / 509) as u8).collect();
    sandbox.write("large", &large);
    sandbox.tool("hformat", &["-l", "Pieces", "a.dsk"]);
    for index in 0..38 {
        sandbox.tool("hcopy", &["-r", "piece", &format!(":{}{index}", ["a", "b"][index % 2])]);
    }
    sandbox.tool("hdel", &["a*"]);
    sandbox.tool("hcopy", &["-r", "large", ":"]);
    assert!(unpack(&sandbox, "a.dsk")["large"].1 == large);
}

#[test]
fn info_lists_forks_types_and_programs() {
    let sandbox = Sandbox::new();
    forks::write(&sandbox, "Game/Play", &application());
    forks::write(&sandbox, "Game/Docs/Notes", &(b"TEXTttxt".into(), b"hello".into(), vec![]));
    sandbox.convert("Game", "a.dsk");
    let lines = [
        "a.dsk: raw, 800K, HFS volume \"Game\", 2 files, 1 program".to_owned(),
        "                       Docs/".into(),
        "         5  TEXT ttxt  Docs/Notes".into(),
        format!(
            "         0  APPL test  Play  (resource fork {})  (program)",
            application().2.len()
        ),
    ];
    assert_eq!(sandbox.info("a.dsk"), lines.join("\n") + "\n");
    // Documents alone, and an application's two files each by itself.
    sandbox.convert("Game/Docs", "notes.hqx");
    for (file, words) in [
        ("notes.hqx", "TEXT ttxt  Notes"),
        ("Game/Play", "1 program"),
        ("Game/._Play", "APPL test  Play "),
    ] {
        assert!(sandbox.info(file).contains(words), "{file}");
    }
}

#[test]
fn wrappers_archives_and_self_extractors_are_opened_as_they_are_found() {
    let sandbox = Sandbox::new();
    let files = game(&sandbox, 1, 100);
    sandbox.convert("Game", "a.sit");
    let (codes, _, code) = application();
    forks::write(&sandbox, "Extractor/Game.sea", &(codes, sandbox.read("a.sit"), code));
    fs::create_dir(sandbox.path("Download")).unwrap();
    sandbox.convert("Game", "Download/game.hqx");
    fs::rename(sandbox.path("Download/game.hqx"), sandbox.path("Download/game.txt")).unwrap();
    for folder in ["Extractor", "Download"] {
        sandbox.tool("python3", &["-m", "zipfile", "-c", "nested.zip", folder]);
        assert!(unpack(&sandbox, "nested.zip") == files, "{folder}");
    }

    // A program whose files are wrapped one by one.
    fs::create_dir(sandbox.path("Parts")).unwrap();
    for (index, (name, file)) in files.iter().enumerate() {
        forks::write(&sandbox, &format!("{index}/{name}"), file);
        sandbox.convert(&index.to_string(), &format!("Parts/{index}.{}", ["bin", "hqx"][index]));
    }
    sandbox.tool("python3", &["-m", "zipfile", "-c", "parts.zip", "Parts/0.bin", "Parts/1.hqx"]);
    assert!(unpack(&sandbox, "parts.zip") == files && unpack(&sandbox, "Parts") == files);
}

#[test]
fn damage_and_limits_get_one_line() {
    let sandbox = Sandbox::new();
    game(&sandbox, 1, 100);
    for name in ["a.sit", "a.hqx", "a.bin"] {
        sandbox.convert("Game", name);
        sandbox.write(name, &sandbox.read(name)[..140]);
        sandbox.orangery(&["info", name]).fails(1, "it is cut short");
    }
    sandbox.write("0/deep", "text");
    for level in 0..5 {
        forks::write(
            &sandbox,
            &format!("{level}/deep"),
            &(b"TEXTttxt".into(), sandbox.read(&format!("{level}/deep")), vec![]),
        );
        sandbox.convert(&level.to_string(), "wrapped.hqx");
        sandbox.write(&format!("{}/deep", level + 1), sandbox.read("wrapped.hqx"));
    }
    sandbox.orangery(&["info", "wrapped.hqx"]).fails(1, "nested too deeply");
}

#[test]
fn no_name_leads_outside_the_folder() {
    let sandbox = Sandbox::new();
    for name in ["aa/b", "xxxxxxxxxx"] {
        forks::write(&sandbox, &format!("Game/{name}"), &application());
    }
    sandbox.convert("Game", "a.dsk");
    let mut disk = sandbox.read("a.dsk");
    for (old, new) in [(&b"\x02aa"[..], &b"\x02.."[..]), (b"xxxxxxxxxx", b"../escaped")] {
        while let Some(at) = disk.windows(old.len()).position(|it| it == old) {
            disk[at..][..new.len()].copy_from_slice(new);
        }
    }
    sandbox.write("a.dsk", disk);
    let outcome = sandbox.orangery(&["convert", "a.dsk", "out/in/"]);
    assert!(outcome.stderr.contains("leads outside its folder"), "{outcome:?}");
    assert_eq!(
        forks::read(&sandbox.path("out")).into_keys().collect::<Vec<_>>(),
        ["in/..:escaped"]
    );
}

/// A file that has the checksum of the Plus's ROM.
fn stand_in_rom() -> Vec<u8> {
    const SUM: u32 = 0x4D1F_8172;
    let mut rom = SUM.to_be_bytes().to_vec();
    rom.resize(4 + 2 * (SUM / 0xFFFF) as usize, 0xFF);
    rom.extend(((SUM % 0xFFFF) as u16).to_be_bytes());
    rom.resize(128 << 10, 0);
    rom
}

#[test]
fn roms_add_keeps_roms_and_systems_and_messages_say_what_is_missing() {
    let sandbox = Sandbox::new();
    game(&sandbox, 0, 1);
    sandbox.try_run(&["Game"], "").fails(1, "4D1F8172");
    sandbox.write("Mine/firmware", stand_in_rom());
    sandbox.write("Mine/unrelated", [0xF3; 16 << 10]);
    sandbox.tool("python3", &["-m", "zipfile", "-c", "mine.zip", "Mine"]);
    let told = sandbox.orangery(&["roms", "add", "mine.zip"]).success();
    assert!(
        told.starts_with("Mine/firmware: a ROM for the Macintosh, kept as ")
            && told.lines().count() == 1,
        "{told}"
    );
    assert!(sandbox.orangery(&["roms", "add", "Mine"]).success().contains("already there"));
    sandbox.try_run(&["Game"], "").fails(1, "System 6 or 7 disk");

    // A stand-in for a System: Starter's resources under other types.
    let mut fork = application().2;
    let at = fork.windows(4).rposition(|it| it == b"SIZE").unwrap();
    fork[at..][..4].copy_from_slice(b"PACK");
    forks::write(&sandbox, "Startup/System Folder/System", &(b"ZSYSMACS".into(), vec![], fork));
    sandbox.convert("Startup", "startup.image");
    let outcome = sandbox.orangery(&["roms", "add", "Game/Play", "startup.image"]);
    assert!(outcome.stdout.contains("an early System for the Macintosh, kept as"), "{outcome:?}");
    outcome.fails(1, "Game/Play: it is no ROM or system disk");
    assert!(
        sandbox.orangery(&["roms"]).success().contains("found: an early System for the Macintosh")
    );
    sandbox.try_run(&["Game"], "").fails(1, "this System has no boot blocks");
}
