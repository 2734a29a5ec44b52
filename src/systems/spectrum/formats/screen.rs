//! SCR: the Spectrum's display file and attributes.

use crate::media::{Blob, FormatError, padding};

pub const SIZE: usize = 6912;
const BITMAP_SIZE: usize = 6144;
const BLACK_ON_WHITE: u8 = 0x38;
const PLUS3_HEADER_SIZE: usize = 128;

/// Also reads a bitmap with no attributes, and a screen with the header that +3DOS adds.
pub fn parse(bytes: &[u8]) -> Result<Blob, FormatError> {
    let has_header = bytes.starts_with(b"PLUS3DOS");
    let bytes =
        padding::trim_to(bytes, &[if has_header { PLUS3_HEADER_SIZE + SIZE } else { SIZE }]);
    match bytes.len() {
        SIZE => Ok(bytes.into()),
        BITMAP_SIZE => Ok([bytes, &[BLACK_ON_WHITE; SIZE - BITMAP_SIZE]].concat().into()),
        length if has_header && length == PLUS3_HEADER_SIZE + SIZE => {
            Ok(bytes[PLUS3_HEADER_SIZE..].into())
        }
        length => Err(FormatError(format!("a screen has {SIZE} bytes, but this has {length}"))),
    }
}
