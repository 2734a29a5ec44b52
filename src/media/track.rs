//! A floppy track in IBM's layout, as the WD177x and the 765 read and write it.
//!
//! A track is its sectors in the order in which they pass the head, spread evenly round it. It
//! holds what copy protection does to sectors, but not odd gaps between them.

use serde::{Deserialize, Serialize};

use super::Blob;

/// The time of one turn at 300 rpm, in microseconds.
pub const TURN: u64 = 200_000;
/// Bytes from the index hole to the first ID's sync.
const LEAD_IN: usize = 60;
/// An ID: twelve bytes of sync, a mark of four, its own four, and a CRC.
pub const ID_BYTES: usize = 22;
/// From the end of an ID to the first byte of its data: a gap, sync and a mark.
pub const ID_TO_DATA: usize = 38;
pub const CRC_BYTES: usize = 2;

/// The limit on a track's stored form, in which a weak sector has several copies.
const MAX_STORED: usize = 0xF000;
const MAX_SECTORS: usize = 255;

/// Three of these, each with a clock pulse missing, come before a mark.
pub const SYNC: u8 = 0xA1;
pub const ID_MARK: u8 = 0xFE;
pub const DATA_MARK: u8 = 0xFB;
pub const DELETED_MARK: u8 = 0xF8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Density {
    Single,
    #[default]
    Double,
    High,
}

impl Density {
    /// In microseconds.
    pub fn byte_time(self) -> u64 {
        64 >> self as u32
    }

    pub fn track_bytes(self) -> usize {
        (TURN / self.byte_time()) as usize
    }
}

/// The cylinder, the head, the sector's number, and the code for its size.
pub type Id = [u8; 4];

/// The size as Western Digital's controllers read it, from the low two bits of the code.
pub fn sector_size([.., size_code]: Id) -> usize {
    128 << (size_code & 3)
}

/// The size as the 765 reads it, which may be more than a whole track.
pub fn full_size(size_code: u8) -> usize {
    128 << size_code.min(8)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    IdCrc,
    DataCrc,
    /// No data follows the ID.
    NoData,
}

const FLAWS: [Option<Flaw>; 4] = [None, Some(Flaw::IdCrc), Some(Flaw::DataCrc), Some(Flaw::NoData)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sector<'a> {
    pub id: Id,
    pub is_deleted: bool,
    pub flaw: Option<Flaw>,
    /// It may be shorter or longer than the ID says. If it is a multiple of that length, it holds
    /// the different readings of a weak sector.
    pub data: &'a [u8],
}

impl<'a> Sector<'a> {
    pub fn new(id: Id, data: &'a [u8]) -> Self {
        Self { id, is_deleted: false, flaw: None, data }
    }

    /// More than one for a weak sector.
    pub fn readings(&self) -> usize {
        let size = full_size(self.id[3]);
        if self.data.len().is_multiple_of(size) { (self.data.len() / size).max(1) } else { 1 }
    }

    /// `number` wraps round.
    pub fn reading(&self, number: usize) -> &'a [u8] {
        let length = self.data.len() / self.readings();
        &self.data[number % self.readings() * length..][..length]
    }

    /// The bytes that it takes on the track.
    fn length(&self) -> usize {
        ID_BYTES + ID_TO_DATA + self.reading(0).len() + CRC_BYTES
    }

    pub fn id_crc(&self) -> [u8; 2] {
        inverted_if(crc(ID_MARK, &self.id), self.flaw == Some(Flaw::IdCrc))
    }

    fn mark(&self) -> u8 {
        if self.is_deleted { DELETED_MARK } else { DATA_MARK }
    }
}

/// A track as one blob, so that captures can share it. It has a byte for the density, then for each
/// sector its ID, its mark, its flaw, the length of its data in two bytes, and that data. The
/// default is an unformatted track.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Track(Blob);

impl Track {
    /// Data is cut or padded to the size in its ID. Sectors that would not fit are left out.
    pub fn new<'a>(density: Density, sectors: impl IntoIterator<Item = Sector<'a>>) -> Self {
        let (mut bytes, mut used) = (vec![density as u8], LEAD_IN);
        for sector in sectors {
            used += ID_BYTES + ID_TO_DATA + sector_size(sector.id) + CRC_BYTES;
            if used > density.track_bytes() {
                break;
            }
            store(&mut bytes, sector, sector_size(sector.id));
        }
        Self(bytes.into())
    }

    /// Keeps the sectors exactly as an image gives them. If they overfill a turn, they overlap.
    /// `None` if they hold far more than any track could.
    pub fn recorded<'a>(
        density: Density,
        sectors: impl IntoIterator<Item = Sector<'a>>,
    ) -> Option<Self> {
        let mut bytes = vec![density as u8];
        for (index, sector) in sectors.into_iter().enumerate() {
            store(&mut bytes, sector, sector.data.len());
            if bytes.len() > MAX_STORED || index == MAX_SECTORS {
                return None;
            }
        }
        Some(Self(bytes.into()))
    }

    /// Accepts any bytes that are within the limits on size and sectors.
    pub fn from_blob(blob: Blob) -> Option<Self> {
        let track = Self(blob);
        (track.0.len() <= MAX_STORED && track.sectors().nth(MAX_SECTORS).is_none()).then_some(track)
    }

    pub fn blob(&self) -> &Blob {
        &self.0
    }

    pub fn density(&self) -> Density {
        match self.0.first() {
            Some(0) => Density::Single,
            Some(2) => Density::High,
            _ => Density::Double,
        }
    }

    pub fn sectors(&self) -> impl Iterator<Item = Sector<'_>> {
        let mut rest = self.0.get(1..).unwrap_or_default();
        std::iter::from_fn(move || {
            let (&[id @ .., mark, flaw, low, high], after) = rest.split_first_chunk::<8>()?;
            let (data, after) = after.split_at_checked(u16::from_le_bytes([low, high]).into())?;
            rest = after;
            let flaw = FLAWS[usize::from(flaw) % FLAWS.len()];
            Some(Sector { id, is_deleted: mark == DELETED_MARK, flaw, data })
        })
    }

    /// Each sector, after the number of bytes from the index hole to its ID.
    pub fn layout(&self) -> impl Iterator<Item = (usize, Sector<'_>)> {
        let room = self.density().track_bytes() - LEAD_IN;
        let used: usize = self.sectors().map(|sector| sector.length()).sum();
        let gap = room.saturating_sub(used) / self.sectors().count().max(1);
        self.sectors().scan(0, move |next, sector| {
            let place = std::mem::replace(next, *next + sector.length() + gap);
            Some((LEAD_IN + place * room / used.max(room), sector))
        })
    }

    /// The same track, after a write to the sector that is `index`th from the index hole.
    pub fn with_data(&self, index: usize, data: &[u8], is_deleted: bool) -> Option<Self> {
        let sectors = self.sectors().enumerate().map(|(at, sector)| {
            if at == index { Sector { data, is_deleted, flaw: None, ..sector } } else { sector }
        });
        Self::recorded(self.density(), sectors)
    }

    /// `length` bytes from the start of a sector's data. Past its end come its CRC, the gap, and
    /// whatever else passes the head.
    pub fn read(&self, index: usize, reading: usize, length: usize) -> Vec<u8> {
        let Some((place, sector)) = self.layout().nth(index) else { return vec![0; length] };
        let data = sector.reading(reading);
        let turn = if data.len() < length { self.raw_bytes() } else { Vec::new() };
        let beyond = turn.iter().cycle().skip(place + ID_BYTES + ID_TO_DATA + data.len());
        data.iter().chain(beyond).take(length).copied().collect()
    }

    /// Every byte of one turn, with the gaps, marks and CRCs of double density.
    pub fn raw_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut field = |start: usize, mark: u8, body: &[u8], crc: [u8; 2]| {
            bytes.resize(start, 0x4E);
            bytes.extend([&[0; 12][..], &[SYNC; 3], &[mark], body, &crc].concat());
        };
        for (place, sector) in self.layout() {
            field(place, ID_MARK, &sector.id, sector.id_crc());
            if sector.flaw != Some(Flaw::NoData) {
                let (mark, data) = (sector.mark(), sector.reading(0));
                let crc = inverted_if(crc(mark, data), sector.flaw == Some(Flaw::DataCrc));
                field(place + 44, mark, data, crc);
            }
        }
        bytes.resize(self.density().track_bytes(), 0x4E);
        bytes
    }

    /// The sectors that Western Digital's controllers would find in the bytes of a turn. `is_mark`
    /// tells the places that follow a sync, and `crc_is_right` checks a field: its mark, body and
    /// CRC.
    pub fn decoded(
        density: Density,
        bytes: &[u8],
        is_mark: impl Fn(usize) -> bool,
        crc_is_right: impl Fn(u8, &[u8], &[u8]) -> bool,
    ) -> Option<Self> {
        /// A data mark counts only within this many bytes of the end of its ID.
        const MAX_GAP: usize = 43;
        let (mut sectors, mut id_end) = (Vec::<Sector>::new(), None);
        for place in (0..bytes.len()).filter(|&place| is_mark(place)) {
            let (mark, rest) = (bytes[place], &bytes[place + 1..]);
            let is_awaited = id_end.is_some_and(|end| place <= end + MAX_GAP);
            match (mark, sectors.last_mut(), rest.split_first_chunk()) {
                (ID_MARK, _, Some((id, after))) => {
                    let flaw =
                        if crc_is_right(mark, id, after) { Flaw::NoData } else { Flaw::IdCrc };
                    sectors.push(Sector { flaw: Some(flaw), ..Sector::new(*id, &[]) });
                    id_end = Some(place + id.len() + CRC_BYTES);
                }
                (DELETED_MARK..=DATA_MARK, Some(sector), _) if is_awaited => {
                    let (data, after) = rest.split_at(sector_size(sector.id).min(rest.len()));
                    let flaw = (!crc_is_right(mark, data, after)).then_some(Flaw::DataCrc);
                    sector.flaw = sector.flaw.filter(|&it| it == Flaw::IdCrc).or(flaw);
                    (sector.data, sector.is_deleted, id_end) = (data, mark == DELETED_MARK, None);
                }
                _ => {}
            }
        }
        Self::recorded(density, sectors)
    }
}

fn store(bytes: &mut Vec<u8>, sector: Sector, length: usize) {
    let flaw = FLAWS.iter().take_while(|&&other| other != sector.flaw).count() as u8;
    bytes.extend(sector.id.into_iter().chain([sector.mark(), flaw]));
    bytes.extend((length as u16).to_le_bytes());
    let end = bytes.len() + length;
    bytes.extend_from_slice(&sector.data[..length.min(sector.data.len())]);
    bytes.resize(end, 0);
}

fn inverted_if(crc: [u8; 2], is_wrong: bool) -> [u8; 2] {
    crc.map(|byte| if is_wrong { !byte } else { byte })
}

/// The CRC that follows an ID or data in double density.
pub fn crc(mark: u8, body: &[u8]) -> [u8; 2] {
    const CRC: crc::Crc<u16> = crc::Crc::<u16>::new(&crc::CRC_16_IBM_3740);
    CRC.checksum(&[&[SYNC, SYNC, SYNC, mark], body].concat()).to_be_bytes()
}
