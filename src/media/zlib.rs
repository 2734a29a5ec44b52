//! Deflate compression in memory, as CSW, SZX, RZX and ADZ files use it.

use std::io::{self, ErrorKind, Read, Write};

use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

use super::{FormatError, size_text};

pub fn inflate(packed: &[u8], limit: usize) -> Result<Vec<u8>, FormatError> {
    let mut bytes = Vec::new();
    match ZlibDecoder::new(packed).take(limit as u64 + 1).read_to_end(&mut bytes) {
        Ok(length) if length <= limit => Ok(bytes),
        Ok(_) => Err(past_limit(limit)),
        Err(error) => Err(explain(&error)),
    }
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory succeeds")
}

pub fn past_limit(limit: usize) -> FormatError {
    FormatError(format!("it unpacks past the limit of {}", size_text(limit)))
}

pub fn explain(error: &io::Error) -> FormatError {
    match error.kind() {
        ErrorKind::UnexpectedEof => FormatError::new("its compressed data is cut short"),
        _ => FormatError::new(format!("its compressed data is damaged ({error})")),
    }
}
