//! gzip (RFC 1952): one file, packed in one or more members.

use std::io::Read;

use flate2::bufread::GzDecoder;

use crate::media::{FormatError, zlib};

/// Each member needs a new decoder. `bgzip` splits a file at the size limit into about a thousand.
const MAX_MEMBERS: usize = 10_000;

#[derive(Debug)]
pub struct Gunzipped {
    pub bytes: Vec<u8>,
    /// Why the bytes may not be the whole file.
    pub fault: Option<FormatError>,
}

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1F, 0x8B, 0x08])
}

/// Padding after the last member is ignored, which flate2's `MultiGzDecoder` would take for damage.
pub fn gunzip_within(mut packed: &[u8], room: usize) -> Result<Gunzipped, FormatError> {
    let refusal = |cause: FormatError| cause.within("not a usable gzip file");
    let mut bytes = Vec::new();
    for _ in 0..MAX_MEMBERS {
        let left = (room - bytes.len()) as u64;
        let read = GzDecoder::new(&mut packed).take(left + 1).read_to_end(&mut bytes);
        match read.err().map(|error| zlib::explain(&error)) {
            _ if bytes.len() > room => return Err(refusal(zlib::past_limit(room))),
            Some(cause) if bytes.is_empty() => return Err(refusal(cause)),
            None if is_gzip(packed) => {}
            fault => return Ok(Gunzipped { bytes, fault }),
        }
    }
    Err(refusal(FormatError(format!("it has more than the limit of {MAX_MEMBERS} members"))))
}
