use std::path::Path;

use super::*;

fn random_disk(seed: u64) -> Disk {
    let mut sectors = vec![0; DISK_BYTES];
    fastrand::Rng::with_seed(seed).fill(&mut sectors);
    Disk::from_sectors(sectors).unwrap()
}

fn crc16(bytes: &[u8]) -> [u8; 2] {
    crc::Crc::<u16>::new(&crc::CRC_16_ARC).checksum(bytes).to_be_bytes()
}

/// An archive whose CRCs are all right, whatever its records hold.
fn dms<'a>(last: u8, mode: u8, records: impl Iterator<Item = &'a [u8]>) -> Vec<u8> {
    let mut file = [dms::MAGIC, &[0; 50]].concat();
    file[19] = last;
    file.extend(crc16(&file[4..]));
    for (cylinder, packed) in (0..).zip(records) {
        let sum = packed.iter().fold(0_u16, |sum, &byte| sum.wrapping_add(byte.into()));
        let size = CYLINDER_BYTES as u16;
        let words =
            [0x5452, cylinder, 0, packed.len() as u16, size, size, 0x200 | mode as u16, sum];
        let header = [words.map(u16::to_be_bytes).as_flattened(), &crc16(packed)].concat();
        file.extend([&header[..], &crc16(&header), packed].concat());
    }
    file
}

#[test]
fn every_container_gives_the_same_disk() {
    let disk = random_disk(1);
    let archive = dms(79, 0, disk.sectors.chunks(CYLINDER_BYTES));
    for file in [disk.to_adf(), archive, extended::write(&disk)] {
        assert!(Disk::recognises(&file));
        assert!(Disk::parse(&file).unwrap() == disk);
        let error = Disk::parse(&file[..file.len() - 100]).unwrap_err().to_string();
        assert!(error.contains("cut short"), "{error}");
    }
}

#[test]
fn wrong_sizes_and_bombs_are_refused() {
    let refusal = |file: &[u8]| Disk::parse(file).unwrap_err();
    assert_eq!(refusal(&vec![0; DISK_BYTES + 1]), DiskError::Size(DISK_BYTES + 1));
    let cylinder = &[0; CYLINDER_BYTES][..];
    let archive = |count| dms(79, 0, std::iter::repeat_n(cylinder, count));
    assert!(refusal(&archive(40)).to_string().contains("ends after cylinder 39"));
    assert!(refusal(&archive(300)).to_string().contains("more tracks"));
}

/// The disk's sectors, and the faults as one text.
fn salvage(file: &[u8]) -> (Vec<u8>, String) {
    let (disk, faults) = Disk::salvage(file).unwrap();
    (disk.sectors.to_vec(), faults.iter().map(|fault| format!("{fault}. ")).collect())
}

#[test]
fn an_image_of_an_odd_size_gives_its_tracks() {
    let whole = [b"DOS\0", &random_disk(7).sectors[4..], &[0x1A; 1 << 18]].concat();
    for (size, cylinders) in [
        (DISK_BYTES + 1, 80),
        (DISK_BYTES + TRACK_BYTES, 81),
        (1 << 20, 84),
        (DISK_BYTES - 1, 80),
        (79 * CYLINDER_BYTES, 80),
        (3 * TRACK_BYTES, 80),
    ] {
        let (sectors, faults) = salvage(&whole[..size]);
        assert_eq!(sectors.len(), cylinders * CYLINDER_BYTES);
        assert!(sectors.iter().zip(&whole[..size]).all(|(one, other)| one == other));
        assert!(faults.contains(&format!("{size} bytes")), "{faults}");
    }
    assert_eq!(Disk::salvage(&whole[4..][..819_200]), Err(DiskError::Short(819_200)));
}

#[test]
fn a_high_density_image_of_an_odd_size_stays_high_density() {
    let disk = random_disk(7).sectors.repeat(2);
    assert!(salvage(&[&disk[..], &[0x1A; 128]].concat()).0 == disk);
}

#[test]
fn a_damaged_archive_gives_its_other_cylinders() {
    let disk = random_disk(8);
    let mut archive = dms(79, 0, disk.sectors.chunks(CYLINDER_BYTES).take(70));
    let mut expected = disk.sectors.to_vec();
    expected[70 * CYLINDER_BYTES..].fill(0);
    for cylinder in [5, 6, 9] {
        archive[56 + cylinder * (20 + CYLINDER_BYTES) + 100] ^= 1;
        expected[cylinder * CYLINDER_BYTES..][..CYLINDER_BYTES].fill(0);
    }
    let (sectors, faults) = salvage(&archive);
    assert!(sectors == expected);
    assert!(faults.contains("cylinders 5 to 6, 9 cannot") && faults.contains("after cylinder 69"));

    let file = extended::write(&disk);
    let (sectors, faults) = salvage(&file[..file.len() - TRACK_BYTES - 1]);
    assert!(sectors[..158 * TRACK_BYTES] == disk.sectors[..158 * TRACK_BYTES]);
    assert!(faults.contains("cut short at track 158"), "{faults}");
}

#[test]
fn the_old_extended_form_has_sectors_and_raw_tracks() {
    let sectors = &random_disk(9).sectors[..159 * TRACK_BYTES];
    let table = [[0, 0, 0x16, 0].repeat(159), vec![0x95, 0x21, 0, 2]].concat();
    let file = [extended::OLD_MAGIC, &table, sectors, &[0x12, 0x34]].concat();
    assert!(Disk::recognises(&file));
    let (disk, faults) = Disk::salvage(&file).unwrap();
    assert!(disk.sectors.starts_with(sectors) && faults == [DiskError::OldExtended]);
    let mut cells = Vec::new();
    disk.read_track(159, &mut cells);
    assert_eq!(cells, [0x95, 0x21, 0x12, 0x34]);
}

#[test]
fn nonsense_inside_a_dms_is_refused_without_a_panic() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..3000 {
        let mask = [0xFF, 0x7F, 0x11][round % 3];
        let mut packed: Vec<u8> = (0..random.usize(1..400)).map(|_| random.u8(..) & mask).collect();
        packed[0] *= u8::from(random.bool());
        if let Err(error) = Disk::parse(&dms(0, random.u8(1..8), [&packed[..]].into_iter())) {
            assert!(
                !error.to_string().contains("makes no sense"),
                "xdms panicked in round {round}"
            );
        }
    }
}

#[test]
fn a_damaged_extended_table_never_panics() {
    let mut random = fastrand::Rng::with_seed(3);
    let file = extended::write(&random_disk(3));
    let refused = (0..100).filter(|_| {
        let mut file = file.clone();
        file[random.usize(8..200)] = random.u8(..);
        Disk::parse(&file).is_err()
    });
    assert!(refused.count() > 10);
}

#[test]
fn a_blank_sector_begins_as_on_a_real_disk() {
    let mut cells = Vec::new();
    Disk::from_sectors(vec![0; DISK_BYTES]).unwrap().read_track(0, &mut cells);
    assert_eq!(cells.len(), mfm::TURN_BYTES);
    let start = cells.iter().position(|&cell| cell == 0x44).unwrap() - 4;
    let expected = [0xAAAA_AAAA, 0x4489_4489, 0x552A_AAA5, 0x552A_AAA9].map(u32::to_be_bytes);
    assert_eq!(&cells[start..start + 16], expected.as_flattened());
}

#[test]
fn a_track_is_decoded_wherever_it_begins() {
    let (from, to) = (random_disk(4), random_disk(5));
    let mut cells = Vec::new();
    from.read_track(37, &mut cells);
    cells.rotate_left(5000);
    let next = cells.iter().cycle().skip(1);
    let shifted: Arc<[u8]> = cells.iter().zip(next).map(|(a, b)| a << 3 | b >> 5).collect();
    let written = to.with_tracks([(37, &shifted)].into_iter());
    let track = 37 * TRACK_BYTES..38 * TRACK_BYTES;
    assert!(written.sectors[track.clone()] == from.sectors[track]);
    assert_eq!(written.to_adf().len(), DISK_BYTES);
}

#[test]
fn a_high_density_disk_has_twice_as_much_on_each_track() {
    let disk = |seed| Disk::parse(&random_disk(seed).sectors.repeat(2)).unwrap();
    let (from, mut cells) = (disk(7), Vec::new());
    from.read_track(159, &mut cells);
    assert_eq!(cells.len(), 2 * mfm::TURN_BYTES);
    // On another track, its sectors have the wrong number, and it stays as cells.
    let cells = cells.into();
    let written = disk(8).with_tracks([(159, &cells), (3, &cells)].into_iter());
    let last = 159 * 2 * TRACK_BYTES..;
    assert!(written.sectors[last.clone()] == from.sectors[last]);
    let read = Disk::parse(&written.to_adf()).unwrap();
    assert!(read.is_high_density() && read.raw_tracks().eq([(3, &cells)]));
}

#[test]
fn a_track_in_a_format_of_its_own_survives_a_file() {
    let own: Arc<[u8]> = vec![0x91; mfm::TURN_BYTES].into();
    let file = random_disk(6).with_tracks([(161, &own)].into_iter()).to_adf();
    let mut cells = Vec::new();
    Disk::parse(&file).unwrap().read_track(161, &mut cells);
    assert!(cells[..] == own[..]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_archives_unpack_to_their_original() {
    let folder = Path::new(&std::env::var_os("ORANGERY_CORPUS").unwrap()).join("amiga/dms");
    let read = |name: &str| Disk::parse(&std::fs::read(folder.join(name)).unwrap()).unwrap();
    for mode in ["simple", "quick", "medium", "deep", "heavy2"] {
        assert!(read(&format!("sample-{mode}.dms")) == read("sample.adf"), "{mode}");
    }
}
