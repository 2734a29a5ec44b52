//! Either kind of map: where an address leads, and which to give to a new file.

use std::ops::Range;

use super::{super::disc::Format, Label, directory::Layout, new_map, old_map, put};
use crate::media::{FormatError, reader::Reader};

pub enum Map {
    Old { root: u32, name: Vec<u8> },
    New(new_map::Map),
}

impl Map {
    pub fn read(format: Format, disc: &[u8]) -> Result<Self, FormatError> {
        Ok(match format {
            Format::L | Format::D => {
                let name = old_map::name(Reader::new(disc).take(old_map::SIZE)?);
                Self::Old { root: old_map::root(format), name }
            }
            Format::E | Format::F => Self::New(new_map::Map::read(format, disc)?),
        })
    }

    pub fn root(&self) -> u32 {
        let (Self::Old { root, .. } | Self::New(new_map::Map { root, .. })) = self;
        *root
    }

    pub fn name(&self) -> &[u8] {
        let (Self::Old { name, .. } | Self::New(new_map::Map { name, .. })) = self;
        name
    }

    pub fn is_damaged(&self) -> bool {
        matches!(self, Self::New(map) if map.is_damaged)
    }

    /// The bytes of an image that a file has, in order. `None` if the map has no such place.
    pub fn pieces(&self, format: Format, address: u32, length: usize) -> Option<Vec<Range<usize>>> {
        match self {
            Self::New(map) => map.pieces(address, length),
            Self::Old { .. } => {
                let start = (address as usize).saturating_mul(old_map::UNIT);
                let end = start.checked_add(length).filter(|&end| end <= format.capacity());
                let piece = |from: usize, end: usize| {
                    let place = format.place_in_image(from);
                    place..place + old_map::UNIT.min(end - from)
                };
                let end = end.or((length == 0).then_some(start))?;
                Some((start..end).step_by(old_map::UNIT).map(|from| piece(from, end)).collect())
            }
        }
    }
}

pub enum Allocator {
    Old(old_map::Allocator),
    New(new_map::Allocator),
}

impl Allocator {
    /// With the address of the root directory, which already has its place.
    pub fn new(format: Format) -> (Self, u32) {
        match format {
            Format::L | Format::D => {
                let allocator = old_map::Allocator::new(format, Layout::of(format).size);
                (Self::Old(allocator), old_map::root(format))
            }
            Format::E | Format::F => {
                let allocator = new_map::Allocator::new(format);
                let root = allocator.root();
                (Self::New(allocator), root)
            }
        }
    }

    /// An address for each object of one directory. `None` if the disc is full.
    pub fn allocate(&mut self, lengths: impl Iterator<Item = usize>) -> Option<Vec<u32>> {
        match self {
            Self::Old(old) => lengths.map(|length| old.allocate(length)).collect(),
            Self::New(new) => {
                new.start_directory();
                lengths.map(|length| new.allocate(length)).collect()
            }
        }
    }

    pub fn write_map(&self, label: &Label, disc: &mut [u8]) {
        match self {
            Self::Old(old) => put(disc, 0, &old.map(label)),
            Self::New(new) => new.write(label, disc),
        }
    }
}
