//! LhA archives: headers of levels 0 to 3, each followed by its packed file.

use std::io::{self, Read};

use delharc::{
    LhaDecodeReader, LhaHeader,
    header::ext::{EXT_HEADER_FILENAME, EXT_HEADER_PATH},
};

use super::{
    Container,
    unpacker::{self, Unpacker},
};
use crate::media::{FormatError, padding, text::latin_1, tree::Attributes};

pub const LHA: Container = Container {
    name: "LhA",
    extensions: &["lha", "lzh"],
    is_wrapper: false,
    recognises: is_header,
    unpack: |bytes, room| Unpacker::run("LhA", room, |unpacker| read(bytes, unpacker)),
};

const MAX_HEADER: usize = 0x1_0000;
/// The search for a valid header stops after this many damaged ones.
const MAX_DAMAGED_HEADERS: usize = 100;
/// The host that keeps the protection bits `hsparwed` in place of MS-DOS's attributes.
const HSPARWED_HOST: u8 = b'A';
const SEPARATORS: [u8; 3] = [0xFF, b'/', b'\\'];

fn is_header(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, b'-', b'l', b'h' | b'z', _, b'-', ..])
}

/// The end mark is a zero, which may be missing.
fn is_end(rest: &[u8]) -> bool {
    rest.starts_with(&[0]) && !is_header(rest) || padding::is_padding(rest)
}

fn read(bytes: &[u8], unpacker: &mut Unpacker) -> Result<(), FormatError> {
    let (mut rest, mut damaged_headers) = (bytes, 0);
    while !is_end(rest) && damaged_headers < MAX_DAMAGED_HEADERS {
        let length = if let Some((header, length)) = member(rest) {
            add(&header, &rest[..length], unpacker)?;
            length
        } else {
            let place = format!("the file at byte {}", bytes.len() - rest.len());
            unpacker.leave_out(&place, FormatError::new("its header is cut short or damaged"))?;
            damaged_headers += 1;
            (1..rest.len()).find(|&start| is_header(&rest[start..])).unwrap_or(rest.len())
        };
        rest = &rest[length..];
    }
    Ok(())
}

/// The first header, and the length of that header and its packed file, or of what is left of them.
fn member(bytes: &[u8]) -> Option<(LhaHeader, usize)> {
    let mut reader = io::Cursor::new(&bytes[..bytes.len().min(MAX_HEADER)]);
    let header = LhaHeader::read(&mut reader).ok()??;
    let length = reader.position().saturating_add(header.compressed_size);
    Some((header, length.min(bytes.len() as u64) as usize))
}

fn add(header: &LhaHeader, member: &[u8], unpacker: &mut Unpacker) -> Result<(), FormatError> {
    let (path, comment) = path_and_comment(header);
    let time = header.parse_last_modified().to_naive_utc();
    let attributes = Attributes {
        modified: time.and_then(|time| unpacker::unix_date(time.and_utc().timestamp())),
        comment,
        protection: protection(header),
        ..Attributes::default()
    };
    if header.is_directory() {
        // A link is stored as a folder called "name|target".
        return if path.contains('|') { Ok(()) } else { unpacker.folder(&path, attributes) };
    }
    match LhaDecodeReader::new(member) {
        Ok(reader) if reader.is_decoder_supported() => {
            unpacker.file(path, attributes, header.original_size, Checked(reader)).map(drop)
        }
        _ => unpacker.leave_out(&path, unpacker::unknown_method()),
    }
}

/// A comment follows the name, after a zero. (delharc's own paths put `%e9` for `é`, and so
/// cannot tell it from a name that has those three characters.)
fn path_and_comment(header: &LhaHeader) -> (String, String) {
    let extra = |kind: u8| header.iter_extra().filter_map(|it| it.strip_prefix(&[kind])).last();
    let name = extra(EXT_HEADER_FILENAME).filter(|it| !it.is_empty()).unwrap_or(&header.filename);
    let mut halves = name.splitn(2, |&byte| byte == 0);
    let (name, comment) = (halves.next().unwrap_or_default(), halves.next().unwrap_or_default());
    let parts = [extra(EXT_HEADER_PATH).unwrap_or_default(), name]
        .into_iter()
        .flat_map(|path| path.split(|byte| SEPARATORS.contains(byte)))
        .filter(|part| !matches!(*part, b"" | b"." | b".."));
    (parts.map(latin_1).collect::<Vec<_>>().join("/"), latin_1(comment))
}

/// A level 0 header does not name its host. Its attributes are taken as `hsparwed` unless the name
/// is all capitals, as on MS-DOS, or they are just "archive", which other hosts' archivers write.
fn protection(header: &LhaHeader) -> u32 {
    const DOS_ARCHIVE: u32 = 0x20;
    let bits = u32::from(header.msdos_attrs.bits()) & 0xFF;
    let is_hsparwed = match header.level {
        0 => {
            let is_plain = header.extended_area.is_empty() && bits != DOS_ARCHIVE;
            is_plain && header.filename.iter().any(u8::is_ascii_lowercase)
        }
        _ => header.os_type == HSPARWED_HOST,
    };
    if is_hsparwed { bits } else { 0 }
}

/// Fails at the end of a file whose checksum is wrong.
struct Checked<'a>(LhaDecodeReader<&'a [u8]>);

impl Read for Checked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 if !self.0.crc_is_ok() => Err(io::Error::other("its checksum is wrong")),
            length => Ok(length),
        }
    }
}
