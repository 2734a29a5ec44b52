//! Collecting an archive's members within the limits, and naming those that cannot be unpacked.

use std::io::{self, ErrorKind, Read};

use jiff::{Timestamp, civil, tz::TimeZone};

use super::{Archive, Entry, MAX_FILES, too_large, too_many};
use crate::media::{FormatError, text, tree::Attributes};

/// Further faults are only counted.
const MAX_FAULTS_NAMED: usize = 20;

/// Its methods fail only when a limit is passed. A damaged member is left out, with a warning.
pub struct Unpacker {
    entries: Vec<Entry>,
    faults: Vec<FormatError>,
    room: u64,
}

impl Unpacker {
    /// Refuses an archive that has faults, unless at least one file with data in it is intact.
    pub fn run(
        format: &str,
        room: usize,
        read: impl FnOnce(&mut Self) -> Result<(), FormatError>,
    ) -> Result<Archive, FormatError> {
        let archive = Self::collect(room, read);
        archive.map_err(|cause| cause.within(format_args!("not a usable {format} archive")))
    }

    /// As [`run`](Self::run), but an error does not name the format.
    pub fn collect(
        room: usize,
        read: impl FnOnce(&mut Self) -> Result<(), FormatError>,
    ) -> Result<Archive, FormatError> {
        let mut unpacker = Self { entries: Vec::new(), faults: Vec::new(), room: room as u64 };
        read(&mut unpacker).and_then(|()| unpacker.finish())
    }

    /// Refuses at once an archive whose directory lists too much.
    pub fn expect(&self, members: usize, bytes: u128) -> Result<(), FormatError> {
        if members > MAX_FILES {
            Err(too_many())
        } else if bytes > self.room.into() {
            Err(too_large())
        } else {
            Ok(())
        }
    }

    pub fn folder(&mut self, path: &str, attributes: Attributes) -> Result<(), FormatError> {
        self.count_member()?;
        self.entries.push(Entry { attributes, ..Entry::folder(path) });
        Ok(())
    }

    /// Unpacks no more than the file's stated `size`. Returns whether the file was intact.
    pub fn file(
        &mut self,
        path: String,
        attributes: Attributes,
        size: u64,
        data: impl Read,
    ) -> Result<bool, FormatError> {
        self.count_member()?;
        self.room = self.room.checked_sub(size).ok_or_else(too_large)?;
        let mut bytes = Vec::with_capacity(size as usize);
        let cause = match data.take(size + 1).read_to_end(&mut bytes) {
            Ok(length) if length as u64 == size => {
                self.entries.push(Entry { attributes, ..Entry::file(path, bytes) });
                return Ok(true);
            }
            Ok(_) => FormatError::new("its size is not as stated"),
            Err(error) => explain(&error),
        };
        self.leave_out(&path, cause).map(|()| false)
    }

    pub fn leave_out(&mut self, what: &str, cause: FormatError) -> Result<(), FormatError> {
        self.count_member()?;
        self.faults.push(if what.is_empty() { cause } else { cause.within(what) });
        Ok(())
    }

    pub fn has_files(&self) -> bool {
        self.entries.iter().any(|entry| !entry.data.is_empty())
    }

    fn count_member(&self) -> Result<(), FormatError> {
        self.expect(self.entries.len() + self.faults.len() + 1, 0)
    }

    fn finish(mut self) -> Result<Archive, FormatError> {
        if !self.has_files() && !self.faults.is_empty() {
            return Err(self.faults.swap_remove(0));
        }
        let named = self.faults.iter().take(MAX_FAULTS_NAMED);
        let mut warnings: Vec<_> = named.map(|fault| format!("left out {fault}")).collect();
        if let unnamed @ 1.. = self.faults.len() - warnings.len() {
            warnings.push(format!("left out {}", text::counted(unnamed, "more file")));
        }
        Ok(Archive { entries: self.entries, warnings })
    }
}

pub fn unknown_method() -> FormatError {
    FormatError::new("its packing method is not supported")
}

pub fn needs_password() -> FormatError {
    FormatError::new("it needs a password")
}

/// `None` for the first moment of MS-DOS's calendar, which archivers give to undated files.
pub fn date(time: civil::DateTime) -> Option<civil::DateTime> {
    Some(time).filter(|&time| time != civil::datetime(1980, 1, 1, 0, 0, 0, 0))
}

pub fn unix_date(seconds: i64) -> Option<civil::DateTime> {
    date(TimeZone::UTC.to_datetime(Timestamp::from_second(seconds).ok()?))
}

fn explain(error: &io::Error) -> FormatError {
    match error.kind() {
        ErrorKind::UnexpectedEof => FormatError::new("it is cut short"),
        ErrorKind::Unsupported => unknown_method(),
        _ => FormatError::new(format!("it is damaged ({error})")),
    }
}
