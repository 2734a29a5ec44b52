//! Interface 2 cartridges: a bare image of a 16K ROM.

use std::sync::Arc;

use super::snapshot::{BANK_SIZE, Rom, RomKind, Snapshot};
use crate::{
    media::{FormatError, Medium},
    system::{Confidence, Format, Naming, Rank, Reading},
};

pub const NAME: &str = "cartridge";

pub const FORMAT: Format = Format { extensions: &["rom"], rank: Rank::Program, sniff, read };

fn sniff(bytes: &[u8], naming: Naming) -> Option<Confidence> {
    let guess = bytes.starts_with(&[Rom::FIRST_OPCODE]).then_some(Confidence::Guess);
    naming.confidence().or(guess).filter(|_| bytes.len() == BANK_SIZE)
}

fn read(bytes: &[u8]) -> Result<Reading, FormatError> {
    let rom = Rom::new(RomKind::Cartridge, bytes.into());
    let rom = rom.ok_or_else(|| FormatError::new("a cartridge holds 16K"))?;
    Ok(Reading::medium(NAME, Medium::Snapshot(Arc::new(Snapshot::with_cartridge(rom))), &[]))
}
