//! DiskCopy 4.2: a header, the sectors' data, and perhaps their tags.
//!
//! From CiderPress II's notes on the format.

use std::ops::Range;

use super::{
    super::fields::{long, size},
    gcr::{DATA_BYTES, TAG_BYTES},
};
use crate::media::FormatError;

const HEADER: usize = 84;
const MAX_NAME: usize = 63;
const MAGIC: [u8; 2] = [1, 0];

/// Where the parts of an image are.
pub struct Parts {
    pub data: Range<usize>,
    /// Empty if there are none.
    pub tags: Range<usize>,
}

fn checksum(bytes: &[u8]) -> u32 {
    let words = bytes.as_chunks().0.iter().map(|&word| u32::from(u16::from_be_bytes(word)));
    words.fold(0, |sum, word| sum.wrapping_add(word).rotate_right(1))
}

/// The first sector's tag is left out, as DiskCopy itself leaves it.
fn tag_checksum(tags: &[u8]) -> u32 {
    checksum(tags.get(TAG_BYTES..).unwrap_or_default())
}

pub fn has_header(file: &[u8]) -> bool {
    file.len() >= HEADER && usize::from(file[0]) <= MAX_NAME && file[82..HEADER] == MAGIC && {
        let (data, tags) = (size(file, 64), size(file, 68));
        (1..1 << 30).contains(&data)
            && data.is_multiple_of(DATA_BYTES)
            && [0, data / DATA_BYTES * TAG_BYTES].contains(&tags)
    }
}

/// For a file that [has a header](has_header).
pub fn parts(file: &[u8]) -> Result<Parts, FormatError> {
    let data = HEADER..HEADER + size(file, 64);
    let tags = data.end..data.end + size(file, 68);
    if tags.end > file.len() {
        let (found, needed) = (file.len(), tags.end);
        return Err(FormatError(format!("the DiskCopy image has {found} of its {needed} bytes")));
    }
    Ok(Parts { data, tags })
}

/// Many emulators write to an image and leave its checksums stale, so these are only warnings.
pub fn warnings(file: &[u8], parts: &Parts) -> Vec<String> {
    let (data, tags) = (&file[parts.data.clone()], &file[parts.tags.clone()]);
    [("data", checksum(data), 72), ("tags", tag_checksum(tags), 76)]
        .into_iter()
        .filter(|&(_, sum, at)| sum != long(file, at))
        .map(|(part, ..)| format!("the checksum of the image's {part} is wrong"))
        .collect()
}

/// `name` is in the Macintosh's character set.
pub fn write(name: &[u8], data: &[u8], tags: &[u8]) -> Vec<u8> {
    let name = &name[..name.len().min(MAX_NAME)];
    let mut file = [&[name.len() as u8], name].concat();
    file.resize(1 + MAX_NAME, 0);
    for long in [data.len() as u32, tags.len() as u32, checksum(data), tag_checksum(tags)] {
        file.extend(long.to_be_bytes());
    }
    file.extend(match data.len() >> 10 {
        400 => [0, 0x02],
        800 => [1, 0x22],
        720 => [2, 0x22],
        _ => [3, 0x22],
    });
    [&file, &MAGIC[..], data, tags].concat()
}
