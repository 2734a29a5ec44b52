//! TAP: the blocks that the ROM saves, each after its length.

use super::{Block, Builder, Header, Kind, T_STATES_PER_SECOND, builder::MAX_BLOCKS, rom};
use crate::media::{FormatError, padding, reader::Reader};

/// How much a file looks like a TAP, which has no signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    None,
    Possible,
    Sure,
}

/// A long run of one byte, such as padding or blank lines, reads as blocks with right checksums.
fn is_filler(block: &[u8]) -> bool {
    block.iter().all(|&byte| byte == 0 || block.len() == usize::from(byte) * 0x101)
}

pub fn likeness(file: &[u8]) -> Likeness {
    // Any real tape has a flag of 0 or 255, or a short block.
    if file.iter().all(|byte| (b'\t'..0xFF).contains(byte)) {
        return Likeness::None;
    }
    let mut reader = Reader::new(file);
    let (mut blocks, mut empty, mut intact) = (0, 0, 0);
    let mut first_is_intact = false;
    let mut fits = false;
    while blocks <= MAX_BLOCKS
        && let Ok(block) = reader.u16().and_then(|length| reader.take(length.into()))
    {
        let is_intact = rom::checksum_is_right(block) && !is_filler(block);
        if is_intact && blocks == empty {
            if empty < 4 && Header::parse(block).is_some() {
                return Likeness::Sure;
            }
            first_is_intact = empty == 0 && matches!(block[0], 0x00 | 0xFF);
        }
        blocks += 1;
        empty += usize::from(block.is_empty());
        intact += usize::from(is_intact);
        fits = reader.is_empty();
    }
    if fits && intact == blocks {
        Likeness::Sure
    } else if first_is_intact || intact * 2 > blocks.max(2) || fits && empty * 2 < blocks {
        Likeness::Possible
    } else {
        Likeness::None
    }
}

pub fn read(tape: &mut Builder) -> Result<(), FormatError> {
    let file = tape.file;
    let mut reader = Reader::new(file);
    if likeness(file) == Likeness::None {
        reader.u16().and_then(|length| reader.take(length.into()))?;
        return Err(FormatError::new("its blocks' lengths and checksums are wrong"));
    }
    let end = padding::start(file);
    while reader.position() < end {
        let length = reader.u16()?;
        let data = reader.span(length.into())?;
        let runs = rom::runs(file, data, T_STATES_PER_SECOND);
        tape.push(Block::carrying(Kind::StandardData, file, data, runs), reader.position())?;
    }
    Ok(())
}
