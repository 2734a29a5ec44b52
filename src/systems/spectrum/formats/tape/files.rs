//! A tape as its owner would describe it: files and saved games, rather than blocks.

use super::{Block, FileKind, Header, Kind, Tape, write};
use crate::{
    media::{MEGABYTE, TapeFile},
    systems::spectrum::formats::screen,
};

/// The length of the longest block, with its flag and checksum.
pub const MAX_BLOCK: usize = u16::MAX as usize;
/// A tape of saved blocks keeps only the newest, up to this many bytes and blocks.
const SAVES_LIMIT: usize = MEGABYTE;
const MAX_SAVED_BLOCKS: usize = 2000;
/// Many loaders put a block of at most this many bytes before each level, to say which it is.
const MAX_CUSTOM_HEADER: usize = 32;

impl Tape {
    /// A tape of blocks that the ROM has saved. `None` if every block is empty or too long.
    pub fn of_blocks(blocks: &[&[u8]]) -> Option<Self> {
        let mut size = 0;
        let has_room = |block: &&&[u8]| {
            size += block.len();
            size <= SAVES_LIMIT
        };
        let count = blocks.iter().rev().take(MAX_SAVED_BLOCKS).take_while(has_room).count();
        let mut file = write::TZX_HEADER.to_vec();
        for block in &blocks[blocks.len() - count..] {
            if let Ok(length @ 1..) = u16::try_from(block.len()) {
                file.extend([write::STANDARD_BLOCK, &length.to_le_bytes(), block].concat());
            }
        }
        Self::parse(file.into()).ok()
    }

    /// Each file's range of blocks includes the tones, pauses and texts before it.
    pub fn files(&self) -> Vec<TapeFile> {
        let (mut files, mut start, mut group) = (Vec::<TapeFile>::new(), 0, None);
        let mut awaits_data = false;
        for (index, block) in self.blocks.iter().enumerate() {
            let data = self.data_of(block);
            if data.is_none() && block.kind() != Kind::Recording {
                group = block.group().or(group);
                continue;
            }
            let (header, size) = (data.and_then(Header::parse), data.map_or(0, <[u8]>::len));
            match files.last_mut() {
                Some(file) if awaits_data && header.is_none() => {
                    (file.blocks.end, file.size) = (index + 1, size.saturating_sub(2));
                }
                _ => {
                    let name = header.as_ref().map(|it| &*it.name).or(group.take());
                    files.push(TapeFile {
                        blocks: start..index + 1,
                        name: name.unwrap_or_default().to_owned(),
                        kind: kind(header.as_ref(), block),
                        size: size.saturating_sub(2),
                        is_program: header.as_ref().is_some_and(|it| it.kind == FileKind::Program),
                    });
                }
            }
            awaits_data =
                header.is_some() || !awaits_data && (1..=MAX_CUSTOM_HEADER).contains(&size);
            (start, group) = (index + 1, None);
        }
        files
    }

    /// The saves on a tape made by [`of_blocks`](Self::of_blocks). Headerless blocks form one saved
    /// game, until a block has the same flag and length as the first of them.
    pub fn saves(&self) -> Vec<TapeFile> {
        let (mut saves, mut first) = (Vec::<TapeFile>::new(), None);
        let mut awaits_data = false;
        for (index, block) in self.data_blocks().enumerate() {
            let (header, shape) = (Header::parse(block), Some((block[0], block.len())));
            let size = if header.is_some() { 0 } else { block.len().saturating_sub(2) };
            let goes_on = header.is_none() && (awaits_data || first.is_some() && first != shape);
            match saves.last_mut() {
                Some(save) if goes_on => {
                    (save.blocks.end, save.size) = (index + 1, save.size + size)
                }
                _ => {
                    first = shape.filter(|_| header.is_none());
                    saves.push(TapeFile {
                        blocks: index..index + 1,
                        name: header.as_ref().map(|it| it.name.clone()).unwrap_or_default(),
                        kind: header.as_ref().map_or("Saved game", file_kind),
                        size,
                        is_program: header.as_ref().is_some_and(|it| it.kind == FileKind::Program),
                    });
                }
            }
            awaits_data = header.is_some();
        }
        saves
    }
}

fn kind(header: Option<&Header>, block: &Block) -> &'static str {
    match (header, block.kind()) {
        (Some(header), _) => file_kind(header),
        (None, Kind::Recording) => "Recording",
        (None, _) => "Data",
    }
}

fn file_kind(header: &Header) -> &'static str {
    match header.kind {
        FileKind::Program => "BASIC program",
        FileKind::NumberArray => "Numbers",
        FileKind::CharacterArray => "Text",
        FileKind::Bytes if usize::from(header.length) == screen::SIZE => "Picture",
        FileKind::Bytes => "Code",
    }
}
