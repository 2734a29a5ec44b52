//! TRD: every sector of a TR-DOS disk in order. An image may stop after its last file, or go on
//! past cylinder 79.

use super::{
    Disk, Kind, check_geometry, fdi,
    trdos::{self, DISK_TYPE, INFO, MARK, SECTOR_SIZE, SECTORS, TRACK_SIZE},
};
use crate::media::{
    FormatError, Written,
    track::{Density, Sector, Track},
};

/// A longer image of a one-sided disk includes the unused side.
const MAX_ONE_SIDED: usize = 86 * TRACK_SIZE;

pub fn has_structure(bytes: &[u8]) -> bool {
    bytes.get(INFO + MARK.0) == Some(&MARK.1)
        && trdos::geometry(bytes[INFO + DISK_TYPE]).is_some()
        && bytes[INFO + trdos::FIRST_FREE] < SECTORS
}

pub fn read(bytes: &[u8]) -> Result<Disk, FormatError> {
    let disk_type = bytes.get(INFO + DISK_TYPE);
    let disk_type = disk_type.ok_or_else(|| FormatError::new("it ends inside its catalogue"))?;
    let (cylinders, sides) = trdos::geometry(*disk_type).unwrap_or((80, 2));
    let sides = if bytes.len() > MAX_ONE_SIDED { 2 } else { sides };
    let count = bytes.len().div_ceil(TRACK_SIZE).max(cylinders * sides);
    check_geometry(count.div_ceil(sides), sides)?;
    let track = |number: usize| {
        let sector = |index: u8| {
            let start = number * TRACK_SIZE + usize::from(index) * SECTOR_SIZE;
            // TR-DOS gives both sides the head number 0.
            let id = [(number / sides) as u8, 0, index + 1, 1];
            Sector::new(id, bytes.get(start..).unwrap_or_default())
        };
        Track::new(Density::Double, (0..SECTORS).map(sector))
    };
    Ok(Disk::of_sides(Kind::Trd, sides, (0..count).map(track)))
}

/// Whether the image ends before the last sector that its catalogue says is in use.
pub fn is_cut_short(bytes: &[u8]) -> bool {
    let Some(&[sector, track, disk_type, ..]) = bytes.get(INFO + trdos::FIRST_FREE..) else {
        return false;
    };
    let used = usize::from(track) * TRACK_SIZE + usize::from(sector) * SECTOR_SIZE;
    let tracks = trdos::geometry(disk_type).map_or(0, |(cylinders, sides)| cylinders * sides);
    // Some images leave out the unused part of the last sector, or the disk's very last sector.
    bytes.len() + SECTOR_SIZE < used.min(tracks * TRACK_SIZE)
}

/// The sectors that TR-DOS could read, up to the last track that has one. The others are zeros.
pub fn image(disk: &Disk) -> Vec<u8> {
    let (mut bytes, mut end) = (Vec::new(), TRACK_SIZE);
    for (cylinder, side, _) in disk.image_order() {
        for number in 1..=SECTORS {
            let data = disk.sector(2 * usize::from(cylinder) + usize::from(side), number);
            let data = data.filter(|data| data.len() == SECTOR_SIZE);
            bytes.extend(data.unwrap_or(&[0; SECTOR_SIZE]));
            end = data.map_or(end, |_| bytes.len().next_multiple_of(TRACK_SIZE));
        }
    }
    bytes.resize(end, 0);
    bytes
}

/// `None` unless the image reads back as the same sectors, in whatever order and with any head number.
pub fn lossless_image(disk: &Disk) -> Option<Vec<u8>> {
    fn contents(disk: &Disk) -> Vec<(usize, Sector<'_>)> {
        let tracks = disk.tracks.iter().enumerate();
        let sectors =
            tracks.flat_map(|(number, it)| it.sectors().map(move |sector| (number, sector)));
        let mut sectors: Vec<_> = sectors.collect();
        sectors.iter_mut().for_each(|(_, sector)| sector.id[1] = 0);
        sectors.sort_by_key(|&(track, sector)| (track, sector.id));
        sectors
    }
    // Its first file's name could be an FDI's signature.
    Some(image(disk))
        .filter(|image| !fdi::has_signature(image))
        .filter(|image| read(image).is_ok_and(|it| contents(&it) == contents(disk)))
}

pub fn write(disk: &Disk) -> Written {
    lossless_image(disk).map(Written::from).unwrap_or_else(|| Written {
        bytes: image(disk),
        warnings: vec![
            "only sectors in TR-DOS's own format are kept; FDI can hold the rest".into(),
        ],
    })
}
