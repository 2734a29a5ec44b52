use std::io::{Cursor, Write};

use super::*;
use crate::{
    media::{
        archive::{self, Entry},
        corruptions, text,
    },
    system::Content,
    systems::{
        amiga::formats::disk::DISK_BYTES,
        spectrum::formats::{
            snapshot::{Format, Snapshot},
            tape,
        },
    },
};

const POK: &[u8] = b"NLives\nZ 8 35136 0 0\nY\n";
const PROGRAM: &[u8] = b"\0\0\x03\xF3\0\0\0\0\0\0\0\x01\0\0\0\0\0\0\0\0\0\0\0\x01\0\0\x03\xE9\0\0\0\x01Nu\0\0\0\0\x03\xF2";

fn tape(format: tape::Format) -> Vec<u8> {
    tape::append(&[], format, &[0xFF, 1, 2, 0xFC]).unwrap()
}

fn snapshot(format: Format) -> Vec<u8> {
    Snapshot::showing(&[0x55; 6912], 1).write(format).bytes
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

/// One stored file with a header of level 0.
fn lha(name: &[u8], bytes: &[u8]) -> Vec<u8> {
    let step = |crc: u16, _| if crc & 1 == 1 { crc >> 1 ^ 0xA001 } else { crc >> 1 };
    let crc = bytes.iter().fold(0, |crc, &byte| (0..8).fold(crc ^ u16::from(byte), step));
    let size = (bytes.len() as u32).to_le_bytes();
    let fields = [0, 0, 0x21, 0, 0x20, 0, name.len() as u8];
    let header = [&b"-lh0-"[..], &size, &size, &fields, name, &crc.to_le_bytes()].concat();
    let sum = header.iter().fold(0_u8, |sum, &byte| sum.wrapping_add(byte));
    [&[header.len() as u8, sum], &header[..], bytes, &[0]].concat()
}

#[track_caller]
fn names(archive: &[u8]) -> Vec<String> {
    identify("x", archive).unwrap().into_iter().map(|found| found.name).collect()
}

#[track_caller]
fn refusal(name: &str, bytes: &[u8]) -> String {
    identify(name, bytes).unwrap_err().0
}

#[test]
fn the_content_decides_whatever_the_name_and_the_packing() {
    for (format, bytes) in [
        ("TAP", tape(tape::Format::Tap)),
        ("TZX", tape(tape::Format::Tzx)),
        ("SNA", snapshot(Format::Sna)),
        ("Z80", snapshot(Format::Z80)),
        ("SZX", snapshot(Format::Szx)),
        ("SCR", vec![0x38; 6912]),
        ("ADF", vec![0; DISK_BYTES]),
        ("POK", POK.to_vec()),
        ("state", b"ORANGERY".to_vec()),
    ] {
        for name in ["GAME.TAP", "game.z80", "game.sna", "game"] {
            for file in [gzip(&bytes), zip(&[(name, &bytes)]), bytes.clone()] {
                assert_eq!(
                    identify(name, &file).map(|found| found[0].format),
                    Ok(format),
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn a_gzipped_disk_is_the_same_disk_unless_it_is_cut_short_or_too_large() {
    let sectors: Vec<u8> = (0..DISK_BYTES).map(|index| (index % 251) as u8).collect();
    let file = gzip(&sectors);
    let [plain, packed] = [&sectors, &file].map(|it| identify("a.adz", it).unwrap().remove(0));
    assert!(plain.medium().unwrap().same_disk(packed.medium().unwrap()));
    assert!(refusal("a.adz", &file[..file.len() - 100]).contains("cut short"));
    assert!(refusal("a.adz", &gzip(&vec![0; 5 << 20])).contains("5242880 bytes"));
}

#[test]
fn a_tap_is_not_taken_for_a_screen_of_its_size() {
    let file = tape::append(&[], tape::Format::Tap, &[0xFF; 6910]).unwrap();
    assert_eq!(identify("x.scr", &file).unwrap()[0].format, "TAP");
}

#[test]
fn a_damaged_file_is_told_of_the_fault_that_its_name_implies() {
    assert!(refusal("a.SNA", &snapshot(Format::Sna)[..9000]).contains("SNA snapshot: it has 9000"));
    assert!(
        refusal("a.z80", &snapshot(Format::Z80)[..200]).contains("Z80 snapshot: it is cut short")
    );
    assert!(refusal("a.pok", b"NLives\nZ 8").starts_with("line 2"));
    assert!(refusal("a.zip", &zip(&[("a.pok", POK)])[..50]).contains("cut short"));
    assert!(refusal("a.tap", &zip(&[("b\x1B.tzx", b"ZXTape!\x1A")])).starts_with("b?.tzx: "));
    assert!(refusal("a.txt", b"Dear Willy").starts_with("not a tape"));
    assert!(refusal("a.dsk", b"EXTENDED CPC DSK File").contains("not a usable DSK disk"));
    assert!(refusal("a.tap.bz2", b"BZh91AY&SY").contains("bzip2"));
    assert!(refusal("a.tgz", &gzip(&[&[0; 257][..], b"ustar"].concat())).contains("tar archive"));
    assert_eq!(refusal("a.tap", b""), "the file is empty");
}

#[test]
fn a_web_page_is_told_from_the_file_that_it_is_named_as() {
    let page = format!("\r\n<!DOCTYPE HTML>{}", " ".repeat(6895));
    for name in ["a.tap", "a.trd", "a.scr", "a.zip", "a"] {
        assert!(refusal(name, page.as_bytes()).contains("web page"), "{name}");
    }
    let files = [("a.tap", &tape(tape::Format::Tap)[..]), ("about.html", b"<html>")];
    assert!(identify("x", &zip(&files)).unwrap()[0].warnings.is_empty());
}

#[test]
fn an_archive_offers_its_tapes_in_natural_order() {
    let (tape, z80) = (tape(tape::Format::Tzx), snapshot(Format::Z80));
    let archive = zip(&[
        ("a.z80", &z80),
        ("Side 10.tzx", &tape),
        ("side 2.TZX", &tape),
        ("Side.tzx", &tape),
        ("cover.scr", &[0; 6912]),
        ("read me.txt", b"Hello"),
        ("__MACOSX/._Side.tzx", b"litter"),
        ("more.zip", &zip(&[("Side 03.tzx", &tape)])),
    ]);
    assert_eq!(names(&archive), ["Side.tzx", "side 2.TZX", "Side 03.tzx", "Side 10.tzx", "a.z80"]);
}

#[test]
fn pokes_go_with_their_tape_and_a_damaged_member_is_only_a_warning() {
    let tape = tape(tape::Format::Tap);
    let files =
        [("a.tap", &tape[..]), ("b.tap", &tape), ("B.POK", POK), ("c.pok", POK), ("d.sna", b"x")];
    let found = identify("x", &zip(&files)).unwrap();
    assert_eq!(found.iter().map(|found| found.pokes.len()).collect::<Vec<_>>(), [0, 1]);
    assert!(found[0].warnings[0].starts_with("left out d.sna: "));
}

#[test]
fn amiga_programs_come_with_their_files() {
    assert!(matches!(identify("x", PROGRAM).unwrap()[0].content, Content::Program(_)));
    let with_data = zip(&[("Game/Game", PROGRAM), ("Game/title.scr", &[0; 6912])]);
    assert!(
        matches!(&identify("x", &with_data).unwrap()[0].content, Content::Files(files) if files.iter().filter(|(_, it)| it.data.is_some()).count() == 2)
    );
    let expected = Entry::file("Spiele/Minensuche für 100%", PROGRAM);
    assert_eq!(
        (archive::LHA.unpack)(&lha(b"Spiele\\Minensuche f\xFCr 100%", PROGRAM), 99)
            .map(|it| it.entries),
        Ok(vec![expected])
    );
}

/// With another size stated for its one file, in both of the places where a ZIP states it.
fn restated(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    let directory = zip.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
    for at in [22, directory + 24] {
        zip[at..at + 4].copy_from_slice(&size.to_le_bytes());
    }
    zip
}

#[test]
fn bombs_are_refused_whatever_size_they_state() {
    let archive = zip(&[("a.tap", &[0; 1 << 20])]);
    assert!(refusal("x", &restated(archive.clone(), 65 << 20)).contains("limit of 64 MB"));
    assert!(refusal("x", &restated(archive, 100)).contains("ZIP archive: a.tap"));
    assert!(archive::gunzip_within(&gzip(&[0; 1 << 20]), 1000).unwrap_err().0.contains("limit"));
    let nested = (0..4).fold(POK.to_vec(), |inner, _| gzip(&inner));
    assert!(refusal("x", &nested).contains("nested"));
}

#[test]
fn members_that_grow_as_they_are_read_share_the_archives_room() {
    let empty_disk = &b"UAE-1ADF\0\0\0\0"[..];
    let names: Vec<_> = (0..60).map(|number| format!("{number}.adf")).collect();
    let mut files: Vec<_> = names.iter().map(|name| (&**name, empty_disk)).collect();
    assert_eq!(identify("x", &zip(&files)).unwrap().len(), 60);
    let notes = vec![0; 40 << 20];
    files.push(("notes", &notes));
    assert!(refusal("x", &zip(&files)).contains("limit of 64 MB"));
}

#[test]
fn a_kept_disk_that_is_cut_short_is_not_salvaged() {
    let disk = [&b"DOS"[..], &vec![0; DISK_BYTES - 3]].concat();
    let system = identify("a.adf", &disk[..DISK_BYTES - 1]).unwrap()[0].system.unwrap();
    assert!(floppy(system, "adf", &disk).is_ok());
    assert!(floppy(system, "adf", &disk[..DISK_BYTES - 1]).unwrap_err().0.contains("cut short"));
}

#[test]
fn any_corruption_gives_something_or_one_printable_line() {
    let tape = tape(tape::Format::Tzx);
    for sample in [zip(&[("a.tzx", &tape), ("a.pok", POK)]), lha(b"a.tzx", &tape), gzip(&tape)] {
        for file in corruptions(&sample, 500) {
            match identify("x", &file) {
                Ok(found) => assert!(!found.is_empty()),
                Err(FormatError(message)) => assert_eq!(message, text::printable(&message)),
            }
        }
    }
}
