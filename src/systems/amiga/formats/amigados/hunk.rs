//! Hunk files, the Amiga's executables.

const HEADER: u32 = 0x3F3;

pub fn is_hunk_file(bytes: &[u8]) -> bool {
    bytes.starts_with(&HEADER.to_be_bytes())
}

/// Whether this begins as a file that AmigaDOS can load: a header that lists its hunks' sizes.
pub fn is_executable(bytes: &[u8]) -> bool {
    let mut longs = bytes.as_chunks().0.iter().map(|&long| u32::from_be_bytes(long));
    let header: [_; 5] = std::array::from_fn(|_| longs.next());
    // The second long would count resident libraries, which no Kickstart since 1.3 accepts.
    let [Some(HEADER), Some(0), Some(_), Some(first), Some(last)] = header else { return false };
    first <= last && longs.len() as u64 > u64::from(last - first) + 1
}
