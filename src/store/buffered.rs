//! A draft that is held in memory, for a store that takes files whole.

use std::io::{self, Cursor, ErrorKind, Seek, SeekFrom, Write};

use super::Draft;
use crate::media::MEGABYTE;

/// A recording that is left running must not use up a 32-bit host's memory.
const DEFAULT_MAX_BYTES: u64 = 512 * MEGABYTE as u64;

pub struct Buffered<F> {
    bytes: Cursor<Vec<u8>>,
    /// Writing past this fails, as on a full disk.
    limit: u64,
    on_commit: F,
}

impl<F: FnOnce(Vec<u8>)> Buffered<F> {
    pub fn new(on_commit: F) -> Self {
        Self { bytes: Cursor::default(), limit: DEFAULT_MAX_BYTES, on_commit }
    }

    pub fn limited_to(self, limit: Option<u64>) -> Self {
        Self { limit: limit.unwrap_or(self.limit), ..self }
    }
}

impl<F> Write for Buffered<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.limit.saturating_sub(self.bytes.position()).min(bytes.len() as u64) {
            0 if !bytes.is_empty() => Err(ErrorKind::StorageFull.into()),
            room => self.bytes.write(&bytes[..room as usize]),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<F> Seek for Buffered<F> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(place)
    }
}

impl<F: FnOnce(Vec<u8>) + Send> Draft for Buffered<F> {
    fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.bytes.get_mut().truncate(length as usize);
        Ok(())
    }

    fn commit(self: Box<Self>) -> io::Result<()> {
        (self.on_commit)(self.bytes.into_inner());
        Ok(())
    }
}
