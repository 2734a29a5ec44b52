//! The layout of the file system's blocks.

use super::Format;
use crate::media::text::latin_1;

pub const BYTES: usize = 512;
/// The blocks on a double-density floppy.
pub const ON_FLOPPY: usize = 1760;
/// The two boot blocks are outside the file system.
pub const RESERVED: usize = 2;
/// The slots of a drawer's hash table, or of a file's list of data blocks.
pub const TABLE_SLOTS: usize = 72;

/// The byte offsets of a block's fields.
pub mod field {
    pub const TYPE: usize = 0;
    /// The block's own number; in a data block, that of its file's header.
    pub const KEY: usize = 4;
    /// The slots of the table in use; in a data block, its place in the file, from 1.
    pub const COUNT: usize = 8;
    /// In the root, the slots of the table; in a data block, its bytes of data.
    pub const SIZE: usize = 12;
    pub const NEXT_DATA: usize = 16;
    pub const CHECKSUM: usize = 20;
    pub const TABLE: usize = 24;
    pub const BITMAP_VALID: usize = 312;
    pub const BITMAP: usize = 316;
    pub const PROTECTION: usize = 320;
    pub const FILE_SIZE: usize = 324;
    pub const COMMENT: usize = 328;
    pub const BITMAP_EXTENSION: usize = 416;
    pub const DATE: usize = 420;
    pub const NAME: usize = 432;
    pub const LINK_TARGET: usize = 468;
    pub const VOLUME_ALTERED: usize = 472;
    pub const VOLUME_CREATED: usize = 484;
    pub const HASH_CHAIN: usize = 496;
    pub const PARENT: usize = 500;
    pub const EXTENSION: usize = 504;
    pub const SUBTYPE: usize = 508;
}

/// The values of the type and subtype fields.
pub mod kind {
    pub const HEADER: u32 = 2;
    pub const DATA: u32 = 8;
    pub const EXTENSION: u32 = 16;

    pub const ROOT: u32 = 1;
    pub const DRAWER: u32 = 2;
    pub const FILE: u32 = (-3_i32).cast_unsigned();
    pub const FILE_LINK: u32 = (-4_i32).cast_unsigned();
}

pub type Block = [u8; BYTES];

impl Format {
    /// Where the data begins in a data block.
    pub(super) fn data_offset(self) -> usize {
        match self {
            Self::Old => field::TABLE,
            Self::Fast => 0,
        }
    }

    pub(super) fn data_per_block(self) -> usize {
        BYTES - self.data_offset()
    }
}

pub fn long(block: &Block, offset: usize) -> u32 {
    u32::from_be_bytes(block.as_chunks().0[offset / 4])
}

pub fn set_long(block: &mut Block, offset: usize, value: u32) {
    block.as_chunks_mut().0[offset / 4] = value.to_be_bytes();
}

/// The offset of the `index`th data block's number: a file's table fills from its end.
pub fn data_slot(index: usize) -> usize {
    field::TABLE + 4 * (TABLE_SLOTS - 1 - index)
}

/// The sum of the block's longs, which is zero if its checksum is right.
pub fn sum(block: &Block) -> u32 {
    block.as_chunks().0.iter().fold(0, |sum, &long| sum.wrapping_add(u32::from_be_bytes(long)))
}

/// A Latin-1 string that follows its length.
pub fn text(block: &Block, offset: usize, max_length: usize) -> String {
    let length = usize::from(block[offset]).min(max_length);
    latin_1(&block[offset + 1..][..length])
}

pub fn set_text(block: &mut Block, offset: usize, max_length: usize, text: &str) {
    let bytes: Vec<_> =
        text.chars().take(max_length).map(|c| u8::try_from(c).unwrap_or(b'?')).collect();
    block[offset] = bytes.len() as u8;
    block[offset + 1..][..bytes.len()].copy_from_slice(&bytes);
}

/// The offset of the slot of a drawer's table where a name belongs.
pub fn hash_slot(name: &str) -> usize {
    let step = |hash, c: char| (hash * 13 + c.to_ascii_uppercase() as usize) & 0x7FF;
    field::TABLE + 4 * (name.chars().fold(name.chars().count(), step) % TABLE_SLOTS)
}
