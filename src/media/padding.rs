//! The padding that old file transfers leave at the end of a file.
//!
//! XMODEM and CP/M round a file up to whole records, and fill the last one with Ctrl-Z or zeros.

const RECORD: usize = 128;
/// XMODEM-1K's records are the longest.
const MAX_RECORD: usize = 1024;

fn is_filler(byte: &u8) -> bool {
    matches!(byte, 0 | 0x1A)
}

pub fn is_padding(bytes: &[u8]) -> bool {
    bytes.iter().all(is_filler)
}

/// The offset from which the file holds only filler. Its last block may well end in such bytes,
/// so a reader finishes that block, and starts no other from here on.
pub fn start(file: &[u8]) -> usize {
    file.iter().rposition(|byte| !is_filler(byte)).map_or(0, |last| last + 1)
}

/// Cuts a file down to one of `sizes`, if the rest only pads it to a whole record. This is strict
/// because formats with no signature are recognised by their size.
pub fn trim_to<'a>(file: &'a [u8], sizes: &[usize]) -> &'a [u8] {
    let pads = |rest: &[u8]| {
        file.len().is_multiple_of(RECORD) && rest.len() < MAX_RECORD && is_padding(rest)
    };
    let size = sizes.iter().find(|&&size| file.get(size..).is_some_and(pads));
    size.map_or(file, |&size| &file[..size])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_filler_up_to_a_whole_record_is_trimmed() {
        for (filler, length, trimmed) in
            [(0x1A, 128, 100), (0, 1024, 100), (0, 127, 127), (0, 2048, 2048), (b' ', 128, 128)]
        {
            assert_eq!(trim_to(&vec![filler; length], &[100]).len(), trimmed);
        }
    }
}
