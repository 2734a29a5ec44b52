use std::io::{Cursor, Write};

use ::zip::{CompressionMethod, DateTime, System, ZipWriter, write::SimpleFileOptions};
use jiff::civil::datetime;
use sevenz_rust2::{ArchiveEntry, ArchiveWriter, EncoderMethod, SourceReader};

use super::*;
use crate::media::{corruptions, text, zlib};

type Files<'a> = &'a [(&'a str, &'a [u8])];

const GAME: &[u8] = b"The game, the game, the game";
const NOTES: &[u8] = b"Some notes";
const BOTH: Files = &[("game", GAME), ("notes", NOTES)];
/// `GAME` as Python's zipfile packs it with LZMA.
const LZMA_GAME: &[u8] = b"\x09\x04\x05\x00\x5D\x00\x00\x80\x00\x00\x2A\x1A\x08\xA2\x02\xD2\x9C\
    \xA4\xAE\xAF\x14\x16\x29\x0F\xBA\x24\x1F\xFF\xFF\xD1\xBE\x00\x00";

fn zip_with(files: Files, options: SimpleFileOptions) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, bytes) in files {
        zip.start_file(name, options.compression_method(CompressionMethod::Stored)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn zip(files: Files) -> Vec<u8> {
    zip_with(files, SimpleFileOptions::DEFAULT)
}

/// Changes a field of the last file, at its offset in the file's header, there and in the directory.
fn restate(zip: &mut [u8], offset: usize, value: &[u8]) {
    for (signature, shift) in [(b"PK\x03\x04", 0), (b"PK\x01\x02", 2)] {
        let header = zip.windows(4).rposition(|it| it == signature).unwrap();
        zip[header + offset + shift..][..value.len()].copy_from_slice(value);
    }
}

/// A ZIP whose one file is `GAME`, as `method` packs it.
fn packed_zip(method: u8, packed: &[u8]) -> Vec<u8> {
    let mut file = zip(&[("game", packed)]);
    restate(&mut file, 8, &[method]);
    restate(&mut file, 14, &crc32fast::hash(GAME).to_le_bytes());
    restate(&mut file, 22, &[GAME.len() as u8]);
    file
}

/// One member, dated 15 June 1992. With a host it has a header of level 1, and without, of level 0.
fn lha(method: &str, name: &[u8], attributes: u8, host: Option<u8>, bytes: &[u8]) -> Vec<u8> {
    let crc = crc::Crc::<u16>::new(&crc::CRC_16_ARC).checksum(bytes);
    let size = (bytes.len() as u32).to_le_bytes();
    let fields = [0, 0, 0xCF, 0x18, attributes, host.is_some().into(), name.len() as u8];
    let mut header = [method.as_bytes(), &size, &size, &fields, name, &crc.to_le_bytes()].concat();
    header.extend(host.into_iter().flat_map(|host| [host, 0, 0]));
    let sum = header.iter().fold(0_u8, |sum, &byte| sum.wrapping_add(byte));
    [&[header.len() as u8, sum], &header[..], bytes].concat()
}

fn lha_of(files: Files) -> Vec<u8> {
    files.iter().flat_map(|(name, data)| lha("-lh0-", name.as_bytes(), 0, None, data)).collect()
}

/// Each slice of files is one solid block.
fn seven_zip(method: EncoderMethod, blocks: &[Files]) -> Vec<u8> {
    let mut writer = ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    writer.set_content_methods(vec![method.into()]);
    for files in blocks {
        let entries = files.iter().map(|(name, _)| ArchiveEntry::new_file(name)).collect();
        let readers = files.iter().map(|&(_, bytes)| SourceReader::new(bytes)).collect();
        writer.push_archive_entries(entries, readers).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn replaced(bytes: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    while let Some(at) = bytes.windows(old.len()).position(|it| it == old) {
        bytes[at..at + new.len()].copy_from_slice(new);
    }
    bytes
}

fn unpack(bytes: &[u8], room: usize) -> Result<Archive, FormatError> {
    let container = CONTAINERS.iter().find(|it| (it.recognises)(bytes));
    (container.ok_or(FormatError::new("no archive"))?.unpack)(bytes, room)
}

/// Checks the files, and the start of each warning.
#[track_caller]
fn gives(bytes: &[u8], files: Files, warnings: &[&str]) {
    let archive = unpack(bytes, MEGABYTE).unwrap();
    let entries: Vec<_> = archive.entries.iter().map(|it| (&*it.path, &*it.data)).collect();
    assert_eq!(entries, files);
    assert_eq!(archive.warnings.len(), warnings.len(), "{:?}", archive.warnings);
    for (warning, start) in archive.warnings.iter().zip(warnings) {
        assert!(warning.starts_with(start), "{warning}");
    }
}

#[track_caller]
fn first(bytes: &[u8]) -> Entry {
    unpack(bytes, MEGABYTE).unwrap().entries.remove(0)
}

#[test]
fn a_damaged_member_is_named_and_the_others_are_given() {
    let blocks = seven_zip(EncoderMethod::COPY, &[&BOTH[..1], &BOTH[1..]]);
    for archive in [zip(BOTH), lha_of(BOTH), blocks] {
        gives(&archive, BOTH, &[]);
        let archive = replaced(&archive, GAME, b"?");
        gives(&archive, &BOTH[1..], &["left out game: it is damaged"]);
        let refusal = unpack(&replaced(&archive, NOTES, b"?"), MEGABYTE).unwrap_err().0;
        assert!(refusal.contains(" archive: game: it is damaged"), "{refusal}");
    }
}

#[test]
fn damage_in_a_solid_block_costs_the_files_after_it() {
    let archive = seven_zip(EncoderMethod::COPY, &[&[BOTH[0], BOTH[1], ("last", b"x")]]);
    let warnings = ["left out notes: it is damaged", "left out last: it is packed together"];
    gives(&replaced(&archive, NOTES, b"?"), &BOTH[..1], &warnings);
}

#[test]
fn a_member_that_cannot_be_unpacked_is_named() {
    let (mut bzip2, mut encrypted) = (zip(BOTH), zip(BOTH));
    restate(&mut bzip2, 8, &[12]);
    restate(&mut encrypted, 6, &[1]);
    let lh2 = [lha("-lh2-", b"notes", 0, None, NOTES), lha_of(&BOTH[..1])].concat();
    for archive in [bzip2, lh2] {
        gives(&archive, &BOTH[..1], &["left out notes: its packing method"]);
    }
    let mut with_empty_file = zip(&[("empty", b""), BOTH[0]]);
    restate(&mut with_empty_file, 6, &[1]);
    assert!(unpack(&with_empty_file, MEGABYTE).unwrap_err().0.ends_with("needs a password"));
    gives(&encrypted, &BOTH[..1], &["left out notes: it needs a password"]);
}

#[test]
fn an_archive_that_is_cut_short_gives_the_files_before_the_cut() {
    let cut = |mut archive: Vec<u8>| {
        archive.truncate(archive.windows(NOTES.len()).position(|it| it == NOTES).unwrap() + 1);
        archive
    };
    gives(&cut(zip(BOTH)), &BOTH[..1], &["left out notes: ", "left out the archive's end: "]);
    gives(&cut(lha_of(BOTH)), &BOTH[..1], &["left out notes: it is cut short"]);
}

#[test]
fn lha_goes_on_after_a_damaged_header_and_ignores_padding() {
    gives(&replaced(&lha_of(BOTH), b"\x04game", b"\x04G"), &BOTH[1..], &["left out the file at"]);
    for padding in [&[0x1A; 90][..], &[0; 90], b"\0Downloaded from a mailbox"] {
        gives(&[&lha_of(BOTH), padding].concat(), BOTH, &[]);
    }
}

#[test]
fn every_method_gives_the_same_file() {
    // Deflate64 differs from Deflate only in longer matches. Here it has a block that is stored.
    let length = GAME.len() as u8;
    gives(&packed_zip(9, &[&[1, length, 0, !length, 0xFF], GAME].concat()), &BOTH[..1], &[]);
    gives(&packed_zip(14, LZMA_GAME), &BOTH[..1], &[]);
    for method in
        [EncoderMethod::LZMA, EncoderMethod::LZMA2, EncoderMethod::PPMD, EncoderMethod::BZIP2]
    {
        gives(&seven_zip(method, &[BOTH]), BOTH, &[]);
    }
}

#[test]
fn a_self_extractor_is_its_archive() {
    let program = [&b"MZ"[..], &[0x90; 5000]].concat();
    assert!(!CONTAINERS.iter().any(|it| (it.recognises)(&program)));
    for archive in [zip(BOTH), seven_zip(EncoderMethod::LZMA2, &[BOTH])] {
        gives(&[&program[..], &archive].concat(), BOTH, &[]);
    }
}

#[test]
fn names_are_in_the_character_set_of_their_host() {
    let name = |system, raw: &[u8]| {
        let archive = zip_with(&[("NAME", GAME)], SimpleFileOptions::DEFAULT.system(system));
        first(&replaced(&archive, b"NAME", raw)).path
    };
    assert_eq!(name(System::Amiga, b"Gr\xFCn"), "Grün");
    assert_eq!(name(System::Dos, b"Gr\x81n"), "Grün");
    assert_eq!(name(System::Unix, "Grü".as_bytes()), "Grü");
    let entry = first(&lha("-lh0-", b"fran\xE7ais\\100%e9\0a note", 0, Some(b'A'), GAME));
    assert_eq!((&*entry.path, &*entry.attributes.comment), ("français/100%e9", "a note"));
}

#[test]
fn protection_bits_and_dates_are_kept() {
    let from_lha = |name: &[u8], host| first(&lha("-lh0-", name, 0x41, host, GAME)).attributes;
    assert_eq!(from_lha(b"Install", Some(b'A')).modified, Some(datetime(1992, 6, 15, 0, 0, 0, 0)));
    for (name, host, bits) in [
        (b"Install", Some(b'A'), 0x41),
        (b"Install", None, 0x41),
        (b"Install", Some(b'M'), 0),
        (b"INSTALL", None, 0),
    ] {
        assert_eq!(from_lha(name, host).protection, bits);
    }

    let time = DateTime::from_date_and_time(1993, 2, 3, 4, 5, 6).unwrap();
    // A script that may not be deleted, from Info-ZIP and from PKAZip; then a file of Unix.
    for (system, external, bits) in [
        (System::Amiga, 0x044E_0000_u32, 0x41),
        (System::Amiga, 0x0041_0000, 0x41),
        (System::Unix, 0x81A4_0000, 0),
    ] {
        let options = SimpleFileOptions::DEFAULT.system(system).last_modified_time(time);
        let mut archive = zip_with(&BOTH[..1], options);
        let listing = archive.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
        archive[listing + 38..][..4].copy_from_slice(&external.to_le_bytes());
        let Attributes { protection, modified, .. } = first(&archive).attributes;
        assert_eq!((protection, modified), (bits, Some(datetime(1993, 2, 3, 4, 5, 6, 0))));
    }
}

#[test]
fn gzip_joins_its_members_and_gives_what_comes_before_damage() {
    let (packed, whole) = ([zlib::gzip(GAME), zlib::gzip(NOTES)].concat(), [GAME, NOTES].concat());
    let padded = gunzip_within(&[&packed[..], &[0; 99]].concat(), 99).unwrap();
    assert_eq!((padded.bytes, padded.fault), (whole.clone(), None));
    let cut = gunzip_within(&packed[..packed.len() - 12], 99).unwrap();
    assert!(cut.bytes.starts_with(GAME) && cut.fault.unwrap().0.contains("cut short"));
    assert!(gunzip_within(&packed, whole.len() - 1).unwrap_err().0.contains("limit"));
}

#[test]
fn every_format_has_the_same_limits() {
    let names: Vec<_> = (0..=MAX_FILES).map(|number| number.to_string()).collect();
    let many: Vec<_> = names.iter().map(|name| (&**name, &b"x"[..])).collect();
    for pack in [zip, lha_of, |files: Files| seven_zip(EncoderMethod::COPY, &[files])] {
        let room = GAME.len() + NOTES.len();
        assert!(unpack(&pack(BOTH), room).is_ok());
        assert!(unpack(&pack(BOTH), room - 1).unwrap_err().0.contains("past the limit"));
        assert!(unpack(&pack(&many), MEGABYTE).unwrap_err().0.contains("10000 files"));
    }
}

#[test]
fn no_corruption_gives_a_file_with_other_bytes() {
    let methods = [EncoderMethod::COPY, EncoderMethod::LZMA, EncoderMethod::LZMA2];
    let seven_zips = methods.map(|method| seven_zip(method, &[BOTH]));
    for sample in [zip(BOTH), packed_zip(14, LZMA_GAME), lha_of(BOTH)].iter().chain(&seven_zips) {
        for file in corruptions(sample, 1000) {
            match unpack(&file, MEGABYTE) {
                Ok(Archive { entries, .. }) => {
                    assert!(entries.iter().all(|it| [GAME, NOTES, b""].contains(&&*it.data)));
                }
                Err(FormatError(message)) => assert_eq!(message, text::printable(&message)),
            }
        }
    }
}
