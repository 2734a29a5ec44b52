//! One side of one cylinder, as the ring of bit cells that passes under the head.

use std::sync::Arc;

use crate::media::Blob;

pub const CYLINDERS: usize = 80;
/// Tracks are numbered by cylinder, then by side, even on a single-sided disk.
pub const TRACKS: usize = 2 * CYLINDERS;
/// Twice what the slowest zone holds.
pub const MAX_CELLS: usize = 150_000;
/// The drive turns more slowly for each 16 cylinders nearer the rim, so these hold more.
const ZONE_RPM: [u32; 5] = [394, 429, 472, 525, 590];
/// The IWM writes a cell in 16 of the processor's clocks.
const CELLS_PER_MINUTE: u32 = 7_833_600 / 16 * 60;

pub fn rpm(cylinder: usize) -> u32 {
    ZONE_RPM[cylinder / 16]
}

pub fn sectors_on(track: usize) -> usize {
    12 - track / 32
}

/// How many cells the drive writes in one turn.
pub fn cells_on(track: usize) -> usize {
    (CELLS_PER_MINUTE / rpm(track / 2)) as usize
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Track {
    /// The first cell is the highest bit of the first byte. A set bit is a flux reversal.
    bytes: Blob,
    len: usize,
}

impl Track {
    /// `None` unless there are some cells, not too many, and bytes for them all.
    pub fn new(bytes: Blob, len: usize) -> Option<Self> {
        ((1..=MAX_CELLS).contains(&len) && bytes.len() == len.div_ceil(8))
            .then_some(Self { bytes, len })
    }

    pub fn from_cells(cells: &[bool]) -> Option<Self> {
        let byte = |cells: &[bool]| {
            cells.iter().fold(0, |byte, &cell| byte << 1 | u8::from(cell)) << (8 - cells.len())
        };
        Self::new(cells.chunks(8).map(byte).collect(), cells.len())
    }

    pub fn unformatted(track: usize) -> Self {
        let len = cells_on(track);
        Self { bytes: vec![0; len.div_ceil(8)].into(), len }
    }

    pub fn bytes(&self) -> &Blob {
        &self.bytes
    }

    pub fn cell_count(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn cell(&self, index: usize) -> bool {
        self.bytes[index / 8] << (index % 8) & 0x80 != 0
    }

    /// Writes from `start`, on round the ring.
    pub fn write(&mut self, start: usize, cells: impl IntoIterator<Item = bool>) {
        let bytes = Arc::make_mut(&mut self.bytes);
        for (index, cell) in (0..self.len).cycle().skip(start).zip(cells) {
            let mask = 0x80 >> (index % 8);
            bytes[index / 8] = bytes[index / 8] & !mask | if cell { mask } else { 0 };
        }
    }

    /// The bytes that a controller would find in two turns: each begins with a set cell.
    pub fn disk_bytes(&self) -> Vec<u8> {
        let (mut found, mut shifter) = (Vec::with_capacity(self.len / 4), 0_u8);
        for index in (0..self.len).chain(0..self.len) {
            shifter = shifter << 1 | u8::from(self.cell(index));
            if shifter >= 0x80 {
                found.push(std::mem::take(&mut shifter));
            }
        }
        found
    }
}
