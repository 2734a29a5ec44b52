//! ZIP archives, also self-extracting ones. Section numbers are those of PKWARE's APPNOTE.

use std::io::{Cursor, Read, Write};

use jiff::civil;
use zip::{
    ZipArchive, ZipWriter,
    read::{ZipFile, ZipFileEntry, read_zipfile_from_stream},
    result::{ZipError, ZipResult},
    write::SimpleFileOptions,
};

use super::{
    Container, has_extractor,
    unpacker::{self, Unpacker},
};
use crate::media::{
    FormatError,
    reader::Reader,
    text::latin_1,
    tree::{Attributes, Tree},
};

pub const ZIP: Container = Container {
    name: "ZIP",
    extensions: &["zip"],
    is_wrapper: false,
    recognises,
    unpack: |bytes, room| Unpacker::run("ZIP", room, |unpacker| read(bytes, unpacker)),
};

const FILE_HEADER: &[u8] = b"PK\x03\x04";
const END_RECORD: &[u8] = b"PK\x05\x06";
/// The size of the end record with the longest comment.
const MAX_END_RECORD: usize = 22 + 0xFFFF;
/// Old versions of PKZIP that had been ready to span disks left this before the first file.
const SPAN_MARK: &[u8] = b"PK00";

/// The hosts (4.4.2) whose names are in code page 437: FAT, HPFS, NTFS by both its numbers, VFAT.
const DOS_HOSTS: [u8; 5] = [0, 6, 10, 11, 14];
/// The host whose files have the protection bits `hsparwed`, and comments.
const HSPARWED_HOST: u8 = 1;

/// SparkFS's extra field (4.6.1). After its mark come the load and run addresses and the access.
const ACORN_FIELD: u16 = 0x4341;
const ACORN_MARK: &[u8] = b"ARC0";

fn recognises(bytes: &[u8]) -> bool {
    let tail = &bytes[bytes.len().saturating_sub(MAX_END_RECORD)..];
    bytes.strip_prefix(SPAN_MARK).unwrap_or(bytes).starts_with(FILE_HEADER)
        || bytes.starts_with(END_RECORD)
        || (has_extractor(bytes) && tail.windows(4).any(|it| it == END_RECORD))
}

fn read(bytes: &[u8], unpacker: &mut Unpacker) -> Result<(), FormatError> {
    let mut zip = match ZipArchive::new(Cursor::new(bytes)) {
        Ok(zip) => zip,
        Err(error) => return read_without_directory(bytes, &error, unpacker),
    };
    unpacker.expect(zip.len(), zip.decompressed_size().unwrap_or(0))?;
    for index in 0..zip.len() {
        let listed = zip.by_index_data(index).map_err(damage)?;
        let (path, is_encrypted) = (path(&listed).map_err(damage)?, listed.encrypted());
        match zip.by_index(index) {
            Ok(file) => add(file, unpacker)?,
            Err(_) if is_encrypted => unpacker.leave_out(&path, unpacker::needs_password())?,
            Err(error) => unpacker.leave_out(&path, damage(error))?,
        }
    }
    Ok(())
}

/// A ZIP that is cut short has lost its directory, but each file also has a header of its own.
fn read_without_directory(
    bytes: &[u8],
    error: &ZipError,
    unpacker: &mut Unpacker,
) -> Result<(), FormatError> {
    let start = bytes.windows(4).position(|it| it == FILE_HEADER).unwrap_or(0);
    let mut rest = &bytes[start..];
    while let Ok(Some(file)) = read_zipfile_from_stream(&mut rest) {
        add(file, unpacker)?;
    }
    let cause = FormatError::new(format!("it is cut short or damaged ({error})"));
    if unpacker.has_files() { unpacker.leave_out("the archive's end", cause) } else { Err(cause) }
}

fn add(file: ZipFile<impl Read>, unpacker: &mut Unpacker) -> Result<(), FormatError> {
    let (path, mut attributes) = (path(&file.entry()).map_err(damage)?, attributes(&file.entry()));
    if let Ok([load, run, access]) = acorn_field(&file.extra_data().unwrap_or_default()) {
        (attributes.addresses, attributes.protection) = (Some([load, run]), access & 0xFF);
    }
    if file.is_dir() {
        unpacker.folder(&path, attributes)?;
    } else if file.is_file() {
        unpacker.file(path, attributes, file.size(), file)?;
    }
    Ok(())
}

/// A name that is not in UTF-8 is in the character set of the host that wrote it.
fn path(entry: &ZipFileEntry) -> ZipResult<String> {
    let raw = entry.name_raw();
    let is_latin_1 = !DOS_HOSTS.contains(&entry.system().into()) && str::from_utf8(raw).is_err();
    let name = if is_latin_1 { latin_1(raw) } else { entry.name()?.into_owned() };
    Ok(name.replace('\\', "/"))
}

fn attributes(entry: &ZipFileEntry) -> Attributes {
    let modified = entry.last_modified().and_then(|it| {
        let [month, day, hour, minute, second] =
            [it.month(), it.day(), it.hour(), it.minute(), it.second()].map(u8::cast_signed);
        let year = it.year().cast_signed();
        unpacker::date(civil::DateTime::new(year, month, day, hour, minute, second, 0).ok()?)
    });
    let mut attributes = Attributes { modified, ..Attributes::default() };
    if u8::from(entry.system()) == HSPARWED_HOST {
        attributes.protection = protection(entry.external_attributes());
        attributes.comment = latin_1(entry.comment_raw());
    }
    attributes
}

fn acorn_field(extra: &[u8]) -> Result<[u32; 3], FormatError> {
    let mut fields = Reader::new(extra);
    loop {
        let [id, length] = fields.words()?;
        let mut field = fields.section(length.into())?;
        if id == ACORN_FIELD && field.take(ACORN_MARK.len())? == ACORN_MARK {
            return field.long_words();
        }
    }
}

/// On a disk, a set bit among `rwed` forbids that access. PKAZip stores the bits that way, and
/// Info-ZIP inverts them. As in Info-ZIP's `unzip`, MS-DOS's read-only bit shows which was done.
fn protection(external: u32) -> u32 {
    const RWED: u32 = 0xF;
    let bits = external >> 16 & 0xFF;
    let (write_bit, read_only) = (bits >> 2 & 1, external & 1);
    if write_bit == read_only { bits } else { bits ^ RWED }
}

fn damage(error: impl ToString) -> FormatError {
    FormatError::new(error.to_string())
}

/// Resource forks go in `._NAME`, where macOS looks for them, and RISC OS's types go in the names.
pub fn write_zip(files: &Tree) -> Result<Vec<u8>, FormatError> {
    let (mut zip, options) = (ZipWriter::new(Cursor::new(Vec::new())), SimpleFileOptions::DEFAULT);
    for (path, data) in files.host_files() {
        let Some(data) = data else {
            zip.add_directory(path, options).map_err(damage)?;
            continue;
        };
        zip.start_file(path, options).map_err(damage)?;
        zip.write_all(&data).map_err(damage)?;
    }
    Ok(zip.finish().map_err(damage)?.into_inner())
}
