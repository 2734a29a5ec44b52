//! Archives, disks, playlists, ROMs and scripts as users really have them.

use std::{
    fs::File,
    io::{Cursor, Write},
};

use sevenz_rust2::{ArchiveEntry, ArchiveWriter};

use crate::common::{Sandbox, set_boot_checksum, tap_block, utf16};

const DISK_BYTES: usize = 880 << 10;
const CYLINDER_BYTES: usize = DISK_BYTES / 80;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

/// Its boot block writes `mark` at 240, and waits.
fn boot_disk(mark: u8) -> Vec<u8> {
    let mut disk =
        [&b"DOS\0\0\0\0\0\0\0\x03\x70\x11\xFC\0"[..], &[mark], b"\0\xF0\x60\xFE"].concat();
    disk.resize(DISK_BYTES, 0);
    set_boot_checksum(&mut disk);
    disk
}

#[test]
fn a_tape_opens_from_a_7z_and_from_every_member_of_a_gzip() {
    let blocks = [tap_block(0xFF, b"one"), tap_block(0xFF, &[2; 500])];
    let (sandbox, tape) = (Sandbox::new(), blocks.concat());
    let mut seven_zip = ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    seven_zip.push_archive_entry(ArchiveEntry::new_file("game.tap"), Some(&tape[..])).unwrap();
    sandbox.write("game.7z", seven_zip.finish().unwrap().into_inner());
    let members = blocks.each_ref().map(|block| gzip(block)).concat();
    sandbox.write("game.tap.gz", &members);
    for file in ["game.7z", "game.tap.gz"] {
        sandbox.convert(file, "out.tap");
        assert_eq!(sandbox.read("out.tap"), tape);
    }

    sandbox.write("cut.tap.gz", &members[..gzip(&blocks[0]).len() + 11]);
    let outcome = sandbox.orangery(&["convert", "cut.tap.gz", "out.tap"]);
    assert!(outcome.stderr.contains("cut short"), "{outcome:?}");
    assert_eq!(sandbox.read("out.tap"), blocks[0]);
}

#[test]
fn a_program_keeps_its_intact_files_with_a_warning_for_the_others() {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::DEFAULT;
    let mines = include_bytes!("../tapes/mines/Mines");
    for (name, bytes) in [("Mines", &mines[..]), ("ReadMe", b"Good luck")] {
        zip.start_file(name, options.compression_method(zip::CompressionMethod::Stored)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    let mut zip = zip.finish().unwrap().into_inner();
    let text = zip.windows(4).rposition(|it| it == b"luck").unwrap();
    zip[text] = b'd';
    let sandbox = Sandbox::new();
    sandbox.write("mines.zip", zip);
    let outcome = sandbox.orangery(&["convert", "mines.zip", "mines.adf"]);
    assert!(outcome.stderr.contains("left out ReadMe"), "{outcome:?}");
    sandbox.orangery(&["convert", "mines.adf", "files/"]).success();
    assert!(sandbox.read("files/Mines") == mines);
}

#[test]
fn a_disk_of_an_odd_size_boots_with_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("short.adz", gzip(&boot_disk(42)[..79 * CYLINDER_BYTES]));
    let outcome = sandbox.try_run(&["short.adz"], "frames 600; peek 240");
    assert!(outcome.stderr.contains("889856 bytes"), "{outcome:?}");
    assert_eq!(outcome.success(), "42\n");
}

#[test]
fn a_playlist_boots_its_first_disk_and_offers_the_others() {
    let sandbox = Sandbox::new();
    sandbox.write("game/program.adf", boot_disk(1));
    sandbox.write("game/disks/Data.adz", gzip(&boot_disk(2)));
    let list = "\u{FEFF}#EXTM3U\r\nprogram.adf|Program\r\n\r\nlost.adf\r\ndisks\\DATA.ADZ\r\n";
    sandbox.write("game/game.m3u", list);
    let commands = "frames 600; peek 240; choose data; disk save second.adf";
    let outcome = sandbox.try_run(&["game/game.m3u"], commands);
    assert!(outcome.stderr.contains("lost.adf: there is no such file"), "{outcome:?}");
    assert!(outcome.success().starts_with("1\n"));
    assert!(sandbox.read("second.adf") == boot_disk(2));

    sandbox.write("loop.m3u", "loop.m3u");
    sandbox.try_run(&["loop.m3u"], "").fails(1, "loop.m3u: not a tape");
}

#[test]
fn an_encrypted_rom_opens_with_the_key_beside_it() {
    // It writes 42 to D0, and waits.
    let mut rom = b"\x11\x11\x4E\xF9\0\xFC\0\x10\0\0\0\0\0\x22\0\x05\x70\x2A\x60\xFE".to_vec();
    rom.resize(256 << 10, 0);
    let key: Vec<u8> = (0..2069_u32).map(|it| (it * 7 + 1) as u8).collect();
    let encrypted = rom.iter().zip(key.iter().cycle()).map(|(byte, key)| byte ^ key);
    let sandbox = Sandbox::new();
    sandbox.write("data/roms/os.rom", [b"AMIROMTYPE1".to_vec(), encrypted.collect()].concat());
    let given = ["--rom", "data/roms/os.rom"];
    sandbox.try_run(&given, "").fails(1, "rom.key");
    sandbox.write("data/roms/ROM.KEY", "another key");
    sandbox.try_run(&given, "").fails(1, "rom.key");
    sandbox.write("data/roms/ROM.KEY", key);
    for options in [&given[..], &["--data-dir", "data", "--model", "a500"]] {
        sandbox.run(options, "frames 1; expect d0 == 42");
    }
}

#[test]
fn a_script_is_the_same_in_any_encoding_from_a_file_or_standard_input() {
    let clean = "# café\npoke 40000 7\npeek 40000\n";
    let sandbox = Sandbox::new();
    for script in [
        clean.replace('\n', "\r").into_bytes(),
        b"\xEF\xBB\xBFpoke 40000 7\npeek 40000".to_vec(),
        clean.chars().map(|it| it as u8).collect(),
        utf16(&clean.replace('\n', "\r\n")),
    ] {
        sandbox.write("script", &script);
        for arguments in
            [&["run", "--script", "script"][..], &["run", "--script", "-"], &["debug", "demo"]]
        {
            let input = File::open(sandbox.path("script")).unwrap();
            let output = sandbox.command().args(arguments).stdin(input).output().unwrap();
            let has_answer = String::from_utf8_lossy(&output.stdout).lines().any(|it| it == "7");
            assert!(
                has_answer && !String::from_utf8_lossy(&output.stderr).contains("orangery:"),
                "{arguments:?}: {output:?}"
            );
        }
    }
}
