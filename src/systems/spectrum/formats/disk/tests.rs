//! The images here are laid out by hand, from each format's description.

use fastrand::Rng;

use super::{plus3dos::Directory, trdos::Catalogue, *};
use crate::media::corruptions;

const ODD_DSK: &[u8] = include_bytes!("../../../../../roms-test/spectrum/upd765.dsk");

fn read(format: Format, bytes: &[u8]) -> Disk {
    let (disk, warnings) = Disk::read(format, bytes).unwrap();
    assert_eq!(warnings, [""; 0]);
    disk
}

fn refusal(format: Format, bytes: &[u8]) -> String {
    Disk::read(format, bytes).unwrap_err().0
}

fn sectors(disk: &Disk, track: usize) -> Vec<Sector<'_>> {
    disk.tracks()[track].sectors().collect()
}

fn padded(start: &[u8], length: usize, filler: u8) -> Vec<u8> {
    start.iter().copied().chain(std::iter::repeat(filler)).take(length).collect()
}

/// A standard DSK with nine sectors a track, which hold `data` in order.
fn standard_dsk(cylinders: u8, sides: u8, data: &[u8]) -> Vec<u8> {
    let header = [padded(b"MV - CPCEMU Disk-File", 0x30, 0), vec![cylinders, sides, 0, 0x13]];
    let (mut bytes, count) = (padded(&header.concat(), 256, 0), cylinders * sides);
    for (number, data) in (0..).zip(padded(data, usize::from(count) * 4608, 0xE5).chunks(4608)) {
        let (cylinder, side) = (number / sides, number % sides);
        let mut header =
            [&b"Track-Info\r\n\0\0\0\0"[..], &[cylinder, side, 0, 0, 2, 9, 0x4E, 0xE5]].concat();
        header.extend((1..=9).flat_map(|sector| [cylinder, side, sector, 2, 0, 0, 0, 0]));
        bytes.extend([&padded(&header, 256, 0), data].concat());
    }
    bytes
}

/// Each file is one sector, full of the first letter of its name.
fn scl(names: &[&[u8; 9]]) -> Vec<u8> {
    let mut bytes = [&b"SINCLAIR"[..], &[names.len() as u8]].concat();
    names.iter().for_each(|name| bytes.extend([&name[..], &[10, 0, 20, 0, 1]].concat()));
    names.iter().for_each(|name| bytes.extend([name[0]; 256]));
    let sum: u32 = bytes.iter().map(|&byte| u32::from(byte)).sum();
    [bytes, sum.to_le_bytes().into()].concat()
}

fn trd(length: usize, disk_type: u8) -> Vec<u8> {
    let mut bytes = vec![0; length];
    Rng::with_seed(length as u64).fill(&mut bytes);
    bytes[..0x900].fill(0);
    (bytes[0x8E3], bytes[0x8E7]) = (disk_type, 0x10);
    bytes
}

/// One track: a sound sector, a deleted one with a bad CRC, and one with no data.
fn fdi() -> Vec<u8> {
    let header = b"FDI\0\x01\0\x01\0\0\0\x2A\0\0\0\0\0\0\0\0\0\x03";
    let ids = [[0, 0, 192, 3, 8, 0, 0], [0, 0, 2, 0, 0x80, 0, 4], [9, 9, 9, 1, 0x40, 0, 0]];
    [&header[..], ids.as_flattened(), &[1; 1024], &[2; 128]].concat()
}

/// One track, with a sector in each way of packing.
fn td0() -> Vec<u8> {
    let plain = [&[0, 0, 1, 0, 0, 0, 129, 0, 0][..], &[7; 128]].concat();
    let pairs = [0, 0, 2, 0, 4, 0, 5, 0, 1, 64, 0, 1, 2];
    let runs = [0, 0, 3, 0, 2, 0, 9, 0, 2, 0, 2, 8, 9, 1, 63, 3, 4];
    [&b"TD\0\x73\x15\0\x02\0\0\x02\x61\x90\x03\x01\x01\0"[..], &plain, &pairs, &runs, &[0xFF]]
        .concat()
}

/// One track, with the first ID of any PC's floppy, and data with no CRC.
fn udi() -> Vec<u8> {
    let id = [0xA1, 0xA1, 0xA1, 0xFE, 0, 0, 1, 2, 0xCA, 0x6F, 0x4E, 0x4E, 0x4E, 0x4E, 0x4E, 0x4E];
    let track = padded(&[&id[..], &[0xA1, 0xA1, 0xA1, 0xF8]].concat(), 800, 0xA1);
    [&padded(b"UDI!", 16, 0)[..], &[0, 0x20, 3], &track, &padded(&[7, 0, 7], 100, 0)].concat()
}

/// The checksum is worked out as Hobeta's own description has it.
fn hobeta() -> Vec<u8> {
    let header = b"hello   B\x0A\0\x0A\0\0\x01";
    let sum = (0..).zip(header).map(|(index, &byte)| u32::from(byte) * 257 + index).sum::<u32>();
    [&header[..], &(sum as u16).to_le_bytes(), &[5; 256]].concat()
}

fn samples() -> [(Format, Vec<u8>); 8] {
    [
        (Format::Dsk, ODD_DSK.into()),
        (Format::Dsk, standard_dsk(2, 2, &[])),
        (Format::Trd, trd(5000, 0x19)),
        (Format::Scl, scl(&[b"boot    B", b"code    C"])),
        (Format::Fdi, fdi()),
        (Format::Td0, td0()),
        (Format::Udi, udi()),
        (Format::Hobeta, hobeta()),
    ]
}

#[test]
fn each_format_is_told_by_its_content_alone() {
    for (format, bytes) in samples() {
        let fitting = Format::ALL.map(|it| it.sniff(&bytes, Naming::Nothing).is_some());
        assert_eq!(fitting, Format::ALL.map(|it| it == format), "{format:?}");
    }
}

#[test]
fn an_extended_dsk_keeps_its_odd_sectors() {
    let disk = read(Format::Dsk, ODD_DSK);
    assert_eq!(disk.unusual_sectors().map(|it| it.1), [1, 1, 1, 3, 0]);
    assert_eq!([0, 1, 2].map(|number| sectors(&disk, 0)[3].reading(number)[0]), [14, 15, 14]);
    // The creator's name is all that differs.
    assert!(disk.to_file()[0x30..] == ODD_DSK[0x30..]);
}

#[test]
fn speedlocks_sector_is_weak_even_in_an_image_with_one_reading() {
    let mut bytes = standard_dsk(1, 1, &[]);
    bytes[0x124..0x126].fill(0x20);
    let disk = read(Format::Dsk, &bytes);
    let [first, second] = [0, 1].map(|number| sectors(&disk, 0)[1].reading(number));
    assert!(first == [0xE5; 512] && second[..256] == first[..256] && second != first);
}

#[test]
fn a_dsk_that_is_cut_short_keeps_its_whole_sectors() {
    let (disk, warnings) = Disk::read(Format::Dsk, &standard_dsk(3, 1, &[])[..7000]).unwrap();
    assert_eq!([0, 2, 4].map(|track| sectors(&disk, track).len()), [9, 3, 0]);
    assert_eq!(warnings, ["it is cut short at cylinder 1"]);
}

#[test]
fn only_a_two_sided_dsk_turns_over() {
    let turned = read(Format::Dsk, &standard_dsk(2, 2, &[])).turned_over().unwrap();
    assert!(turned.downcast::<Disk>().unwrap().shape.is_turned_over);
    assert!(read(Format::Dsk, &standard_dsk(2, 1, &[])).turned_over().is_none());
    assert!(read(Format::Trd, &trd(5000, 0x16)).turned_over().is_none());
}

#[test]
fn a_plus3_disk_lists_its_files_and_says_what_to_run() {
    let entry = |name: &[u8; 11], extent, records, block| {
        padded(&[&[0][..], name, &[extent, 0, 0, records, block]].concat(), 32, 0)
    };
    let disk = |name| {
        let entries = [
            entry(b"A       BIN", 0, 128, 3),
            entry(b"A       BIN", 1, 2, 4),
            entry(name, 0, 1, 2),
        ];
        let directory = padded(&entries.concat(), 2048, 0xE5);
        let data = [vec![0xE5; 4608], directory, padded(b"PLUS3DOS", 128, 0)].concat();
        Directory::of(&read(Format::Dsk, &standard_dsk(3, 1, &data))).unwrap()
    };
    let directory = disk(b"GAME    B\xC1S");
    let files: Vec<_> = directory.files.iter().map(|it| (&*it.name, it.size)).collect();
    assert_eq!(files, [("A.BIN", 16_640), ("GAME.BAS", 128)]);
    assert_eq!(directory.program_to_run(), Some("GAME.BAS"));
    assert_eq!(disk(b"DISK       ").program_to_run(), None);
}

#[test]
fn a_trd_of_any_length_comes_back_as_whole_tracks() {
    for (length, disk_type, cylinders, written) in [
        (70_400, 0x16, 80, 655_360),
        (655_104, 0x16, 80, 655_360),
        (667_648, 0x16, 82, 667_648),
        (327_680, 0x17, 40, 327_680),
        (327_680, 0x18, 80, 327_680),
        (655_360, 0x18, 80, 655_360),
    ] {
        let bytes = trd(length, disk_type);
        let disk = read(Format::Trd, &bytes);
        assert_eq!(disk.cylinders(), cylinders);
        assert!(disk.to_file() == padded(&bytes, written, 0), "{length}");
    }
}

#[test]
fn a_trd_that_ends_inside_its_files_is_warned_of() {
    let image = read(Format::Scl, &scl(&[b"a       C"; 4])).to_file();
    let warnings = |length| Disk::read(Format::Trd, &image[..length]).unwrap().1.len();
    assert_eq!([4096 + 4 * 256, 4096 + 2 * 256].map(warnings), [0, 1]);
}

#[test]
fn a_file_with_no_stated_length_has_that_of_its_sectors() {
    assert_eq!(trdos::Header(*b"code    C\0\x80\0\0\x03").length(), 768);
}

#[test]
fn a_trd_that_has_been_formatted_anew_loses_nothing() {
    let Disk { shape, mut tracks, .. } = read(Format::Trd, &trd(5000, 0x16));
    tracks[7] = read(Format::Fdi, &fdi()).tracks[0].clone();
    let disk = Disk::new(shape, tracks);
    let again = read(Format::Trd, &disk.to_file());
    assert!(again.tracks == disk.tracks && again.extension() == "trd");
    assert_eq!(disk.write("trd").unwrap().unwrap().warnings.len(), 1);
}

#[test]
fn a_trd_whose_catalogue_starts_like_an_fdi_comes_back() {
    let disk = read(Format::Scl, &scl(&[b"FDI\0\x01\0\x01\0C"]));
    assert_eq!(sectors(&read(Format::Trd, &disk.to_file()), 0), sectors(&disk, 0));
}

#[test]
fn an_scl_becomes_a_disk_and_back() {
    let bytes = scl(&[b"code    C", b"\x01one    B", b"game    B"]);
    let disk = read(Format::Scl, &bytes);
    let image = disk.to_file();
    assert_eq!(image[0x20..0x30], *b"game    B\x0A\0\x14\0\x01\x02\x01");
    // The first free sector and track, the type, the files, the free sectors and the mark.
    assert_eq!(image[0x8E1..0x8E8], [3, 1, 0x16, 3, 0xED, 0x09, 0x10]);
    assert_eq!((image[0x8F4], image[0x1200], image.len()), (1, b'g', 655_360));
    assert_eq!(Catalogue::of(&disk).unwrap().program_to_run(), Some(&b"game"[..]));
    assert!(disk.write("scl").unwrap().unwrap() == bytes.into());
    let with_boot = read(Format::Scl, &scl(&[b"game    B", b"boot    B"]));
    assert_eq!(Catalogue::of(&with_boot).unwrap().program_to_run(), None);
}

#[test]
fn the_other_formats_give_their_sectors() {
    fn summary(disk: &Disk, track: usize) -> Vec<(u8, bool, Option<Flaw>, usize)> {
        sectors(disk, track)
            .iter()
            .map(|it| (it.id[2], it.is_deleted, it.flaw, it.data.len()))
            .collect()
    }
    let (bad, empty) = (Some(Flaw::DataCrc), Some(Flaw::NoData));
    let expected = [(192, false, None, 1024), (2, true, bad, 128), (9, false, empty, 0)];
    assert_eq!(summary(&read(Format::Fdi, &fdi()), 0), expected);
    assert_eq!(summary(&read(Format::Udi, &udi()), 0), [(1, true, bad, 512)]);
    let disk = read(Format::Td0, &td0());
    assert_eq!(
        summary(&disk, 3),
        [(1, false, None, 128), (2, true, None, 128), (3, false, bad, 128)]
    );
    assert_eq!(sectors(&disk, 3)[1].data, [1, 2].repeat(64));
    assert_eq!(sectors(&disk, 3)[2].data, [vec![8, 9], [3, 4].repeat(63)].concat());
    let disk = read(Format::Hobeta, &hobeta());
    assert_eq!(Catalogue::of(&disk).unwrap().program_to_run(), Some(&b"hello"[..]));
    assert_eq!(disk.sector(1, 1), Some(&[5; 256][..]));
}

#[test]
fn limits_are_named() {
    assert!(refusal(Format::Trd, &trd(257 * 4096, 0x16)).contains("limit of 128 cylinders"));
    assert!(refusal(Format::Dsk, &standard_dsk(103, 2, &[])).contains("limit of 204 tracks"));
    assert!(refusal(Format::Scl, &scl(&[b"a       C"; 129])).contains("limit of 128 files"));
    let mut crowded = fdi()[..21].to_vec();
    crowded[20] = 100;
    crowded.extend([[0, 0, 1, 3, 8, 0, 0].repeat(100), vec![0; 1024]].concat());
    assert!(
        refusal(Format::Fdi, &crowded).contains("cylinder 0, side 0: it holds more than the limit")
    );
}

#[test]
fn whatever_is_read_of_a_damaged_image_is_written_with_every_sector() {
    for (format, file) in samples() {
        let mut read_count = 0;
        for bytes in corruptions(&file, 60) {
            let Ok((disk, _)) = Disk::read(format, &bytes) else { continue };
            _ = (Directory::of(&disk), Catalogue::of(&disk), disk.write("scl"));
            let own = if disk.shape.is_for_plus3() { Format::Dsk } else { Format::Trd };
            let written = disk.to_file();
            let count = |disk: &Disk| disk.tracks.iter().flat_map(Track::sectors).count();
            assert_eq!(count(&read(own, &written)), count(&disk), "{format:?}");
            read_count += 1;
        }
        assert!(read_count > 5, "{format:?}");
    }
}
