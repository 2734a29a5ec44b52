//! TR-DOS's catalogue: eight sectors of entries, and a ninth about the disk. A file is one run of
//! sectors.

use super::Disk;

pub const SECTOR_SIZE: usize = 256;
pub const SECTORS: u8 = 16;
pub const TRACK_SIZE: usize = SECTORS as usize * SECTOR_SIZE;
pub const MAX_FILES: usize = 128;
/// An entry without the place of its file.
pub const HEADER_SIZE: usize = 14;
const ENTRY_SIZE: usize = 16;

/// Where the ninth sector starts, and its fields.
pub const INFO: usize = MAX_FILES * ENTRY_SIZE;
pub const FIRST_FREE: usize = 0xE1;
pub const DISK_TYPE: usize = 0xE3;
const FREE_SECTORS: usize = 0xE5;
pub const MARK: (usize, u8) = (0xE7, 0x10);
const PASSWORD: usize = 0xEA;
const DELETED_FILES: usize = 0xF4;
const LABEL: usize = 0xF5;

const USUAL_TYPE: u8 = 0x16;
const USUAL_SECTORS: usize = 160 * SECTORS as usize;

// The first byte of an entry.
const END: u8 = 0;
const DELETED: u8 = 1;

/// The cylinders and sides of a type of disk.
pub fn geometry(disk_type: u8) -> Option<(usize, usize)> {
    [(80, 2), (40, 2), (80, 1), (40, 1)]
        .get(usize::from(disk_type.checked_sub(USUAL_TYPE)?))
        .copied()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header(pub [u8; HEADER_SIZE]);

impl Header {
    pub fn name(&self) -> &[u8] {
        self.0[..8].trim_ascii_end()
    }

    /// `B` for BASIC, `C` for code.
    pub fn kind(&self) -> u8 {
        self.0[8]
    }

    pub fn is_deleted(&self) -> bool {
        self.0[0] == DELETED
    }

    pub fn sectors(&self) -> usize {
        self.0[13].into()
    }

    /// A BASIC program has its length where other files have their address. Files that a loader
    /// reads sector by sector may give none.
    pub fn length(&self) -> u16 {
        let place = if self.kind() == b'B' { 9 } else { 11 };
        match u16::from_le_bytes([self.0[place], self.0[place + 1]]) {
            0 => (self.sectors() * SECTOR_SIZE) as u16,
            length => length,
        }
    }
}

pub struct Catalogue {
    pub label: Vec<u8>,
    pub free_sectors: u16,
    /// Each with its first sector, counted from the start of the disk. Deleted ones are among them.
    pub files: Vec<(Header, usize)>,
}

impl Catalogue {
    /// `None` for a disk with a format of its own.
    pub fn of(disk: &Disk) -> Option<Self> {
        let sector = |number| disk.sector(0, number).filter(|data| data.len() == SECTOR_SIZE);
        let info = sector(9).filter(|info| info[MARK.0] == MARK.1)?;
        let entries = (1..=8).map_while(sector).flat_map(|data| data.as_chunks().0);
        let file = |&[header @ .., sector, track]: &[u8; ENTRY_SIZE]| {
            let first = usize::from(track) * usize::from(SECTORS) + usize::from(sector);
            (header[0] != END).then_some((Header(header), first))
        };
        Some(Self {
            label: info[LABEL..][..8].iter().copied().take_while(|&byte| byte != 0).collect(),
            free_sectors: u16::from_le_bytes([info[FREE_SECTORS], info[FREE_SECTORS + 1]]),
            files: entries.map_while(file).collect(),
        })
    }

    pub fn live_files(&self) -> impl Iterator<Item = &Header> {
        self.files.iter().map(|(header, _)| header).filter(|header| !header.is_deleted())
    }

    /// The first BASIC program, unless there is one that TR-DOS runs by itself.
    pub fn program_to_run(&self) -> Option<&[u8]> {
        let programs = || self.live_files().filter(|it| it.kind() == b'B').map(Header::name);
        programs().next().filter(|_| !programs().any(|name| name == b"boot"))
    }
}

/// The first track of an 80-track disk whose files follow it in this order. There are at most
/// [`MAX_FILES`].
pub fn first_track(files: &[Header]) -> Vec<u8> {
    let place = |sector: usize| {
        [sector % usize::from(SECTORS), sector / usize::from(SECTORS)].map(|it| it as u8)
    };
    let (mut bytes, mut next) = (Vec::new(), usize::from(SECTORS));
    for header in files {
        bytes.extend(header.0.into_iter().chain(place(next)));
        next += header.sectors();
    }
    bytes.resize(TRACK_SIZE, 0);
    let free = (USUAL_SECTORS.saturating_sub(next) as u16).to_le_bytes();
    let fields = [&place(next)[..], &[USUAL_TYPE, files.len() as u8], &free, &[MARK.1]].concat();
    let info = &mut bytes[INFO..];
    info[FIRST_FREE..=MARK.0].copy_from_slice(&fields);
    info[PASSWORD..][..9].fill(b' ');
    info[DELETED_FILES] = files.iter().filter(|header| header.is_deleted()).count() as u8;
    info[LABEL..][..8].fill(b' ');
    bytes
}
