//! 7z archives, also self-extracting ones. Files are packed in blocks, often all in one.

use std::io::{self, Cursor, Read};

use sevenz_rust2::{Archive, ArchiveEntry, BlockDecoder, EncoderMethod, Error, Password};

use super::{
    Container, has_extractor,
    unpacker::{self, Unpacker},
};
use crate::media::{FormatError, MEGABYTE, tree::Attributes};

pub const SEVEN_ZIP: Container = Container {
    name: "7z",
    extensions: &["7z"],
    is_wrapper: false,
    recognises: |bytes| without_extractor(bytes).is_some(),
    unpack: |bytes, room| Unpacker::run("7z", room, |unpacker| read(bytes, unpacker)),
};

/// With the format's major version.
const SIGNATURE: &[u8] = b"7z\xBC\xAF\x27\x1C\0";
const MAX_EXTRACTOR: usize = MEGABYTE;
/// Enough to list as many files as an archive may have.
const MAX_DIRECTORY_KB: usize = 3 << 10;
/// Some archivers name a dictionary for the directory that is far larger than the directory.
const MAX_DIRECTORY_DICTIONARY_KB: usize = 17 << 10;
/// 7-Zip's highest level names 256 MB. Only as much of it is used as is unpacked.
const MAX_DICTIONARY_KB: usize = 300 << 10;

fn without_extractor(bytes: &[u8]) -> Option<&[u8]> {
    let last_start = if has_extractor(bytes) { MAX_EXTRACTOR } else { 0 };
    let start = bytes.windows(SIGNATURE.len()).take(last_start + 1).position(|it| it == SIGNATURE);
    Some(&bytes[start?..])
}

fn read(bytes: &[u8], unpacker: &mut Unpacker) -> Result<(), FormatError> {
    let bytes = without_extractor(bytes).unwrap_or(bytes);
    let archive = directory(bytes).map_err(|error| explain(&error))?;
    unpacker.expect(archive.files.len(), archive.files.iter().map(|it| it.size as u128).sum())?;
    for block in 0..archive.blocks.len() {
        read_block(bytes, &archive, block, unpacker)?;
    }
    for entry in archive.files.iter().filter(|entry| !entry.has_stream) {
        add(entry, io::empty(), unpacker)?;
    }
    Ok(())
}

/// The crate has one limit for the directory and for its dictionary.
fn directory(bytes: &[u8]) -> Result<Archive, Error> {
    let within =
        |limit| Archive::read_with_memory_limit(&mut Cursor::new(bytes), &Password::empty(), limit);
    match within(MAX_DIRECTORY_KB) {
        Err(Error::MaxMemLimited { actaul_kb: needed, .. })
            if (MAX_DIRECTORY_KB + 2..MAX_DIRECTORY_DICTIONARY_KB).contains(&needed) =>
        {
            within(needed)
        }
        outcome => outcome,
    }
}

/// After a damaged file, the rest of the block cannot be unpacked.
fn read_block(
    bytes: &[u8],
    archive: &Archive,
    block: usize,
    unpacker: &mut Unpacker,
) -> Result<(), FormatError> {
    let (mut source, password, threads) = (Cursor::new(bytes), Password::empty(), 1);
    let decoder = BlockDecoder::new_with_memory_limit(
        threads,
        MAX_DICTIONARY_KB,
        block,
        archive,
        &password,
        &mut source,
    );
    let mut was_intact = Ok(true);
    let mut files_read = 0;
    let outcome = decoder.for_each_entries(&mut |entry, data| {
        if entry.has_stream {
            files_read += 1;
            was_intact = add(entry, data, unpacker);
        }
        Ok(was_intact == Ok(true))
    });
    was_intact?;
    let cause = match outcome {
        Ok(_) => FormatError::new("it is packed together with a damaged file"),
        Err(error) => explain(&error),
    };
    let files = archive.files.iter().zip(&archive.stream_map.file_block_index);
    let own = files.filter(|&(entry, &it)| entry.has_stream && it == Some(block));
    own.skip(files_read).try_for_each(|(entry, _)| unpacker.leave_out(&entry.name, cause.clone()))
}

fn add(
    entry: &ArchiveEntry,
    data: impl Read,
    unpacker: &mut Unpacker,
) -> Result<bool, FormatError> {
    /// Dates count tenths of a microsecond from 1601.
    const TICKS_PER_SECOND: u64 = 10_000_000;
    const SECONDS_TO_1970: i64 = 11_644_473_600;
    let seconds = (u64::from(entry.last_modified_date) / TICKS_PER_SECOND) as i64 - SECONDS_TO_1970;
    let modified = unpacker::unix_date(seconds).filter(|_| entry.has_last_modified_date);
    let (path, attributes) =
        (entry.name.replace('\\', "/"), Attributes { modified, ..Attributes::default() });
    if entry.is_directory {
        unpacker.folder(&path, attributes).map(|()| true)
    } else {
        unpacker.file(path, attributes, entry.size, data)
    }
}

fn explain(error: &Error) -> FormatError {
    match error {
        Error::PasswordRequired => unpacker::needs_password(),
        Error::UnsupportedCompressionMethod(name)
            if name == EncoderMethod::AES256_SHA256.name() =>
        {
            unpacker::needs_password()
        }
        Error::UnsupportedCompressionMethod(_) => unpacker::unknown_method(),
        Error::MaxMemLimited { .. } => {
            FormatError::new("its directory or its dictionary is larger than the limit")
        }
        _ => FormatError::new("it is cut short or damaged"),
    }
}
