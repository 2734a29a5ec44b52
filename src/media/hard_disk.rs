//! A disk of any size whose copies cost only what has been written to it.

use std::{
    collections::BTreeMap,
    fmt,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{Blob, FormatError, digest};

const CHUNK: usize = HardDisk::CHUNK;

/// A base image that never changes, and the chunks that have been written over it or added to its
/// end. Clones share both.
#[derive(Clone)]
pub struct HardDisk {
    base: Arc<Base>,
    written: BTreeMap<usize, Blob>,
}

struct Base {
    bytes: Blob,
    digest: OnceLock<u64>,
}

/// What has been written to a disk, in the form in which it is stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Changes {
    /// The digest of the base image.
    pub base: u64,
    chunks: BTreeMap<usize, ByteBuf>,
}

impl HardDisk {
    /// The unit that is copied when it is first written to. It is part of the stored formats.
    pub const CHUNK: usize = 8192;

    pub fn new(image: impl Into<Blob>) -> Self {
        let base = Base { bytes: image.into(), digest: OnceLock::new() };
        Self { base: Arc::new(base), written: BTreeMap::new() }
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        let last = self.written.last_key_value();
        self.base.bytes.len().max(last.map_or(0, |(index, chunk)| index * CHUNK + chunk.len()))
    }

    /// Adds chunks of zeros until it has at least this size. Only a disk of whole chunks grows.
    pub fn grow(&mut self, size: usize) {
        if size > self.size() && self.size().is_multiple_of(CHUNK) {
            let (zeros, added) =
                (Blob::from([0; CHUNK]), self.size() / CHUNK..size.div_ceil(CHUNK));
            self.written.extend(added.map(|index| (index, zeros.clone())));
        }
    }

    /// Fills `buffer` from `offset`. `None` if that would pass the end of the disk.
    pub fn read(&self, offset: usize, buffer: &mut [u8]) -> Option<()> {
        for (index, start, part) in self.pieces(offset, buffer.len())? {
            buffer[part.clone()].copy_from_slice(&self.chunk(index)[start..][..part.len()]);
        }
        Some(())
    }

    /// One sector, of a size that divides a chunk.
    pub fn sector<const SIZE: usize>(&self, number: usize) -> Option<&[u8; SIZE]> {
        let offset = number.checked_mul(SIZE).filter(|&offset| offset < self.size())?;
        self.chunk(offset / CHUNK)[offset % CHUNK..].first_chunk()
    }

    fn chunk(&self, index: usize) -> &[u8] {
        self.written.get(&index).map_or_else(|| self.base.chunk(index), Blob::as_ref)
    }

    /// `None`, with nothing written, if it would pass the end of the disk.
    pub fn write(&mut self, offset: usize, bytes: &[u8]) -> Option<()> {
        for (index, start, part) in self.pieces(offset, bytes.len())? {
            let chunk = self.written.entry(index).or_insert_with(|| self.base.chunk(index).into());
            Arc::make_mut(chunk)[start..][..part.len()].copy_from_slice(&bytes[part]);
        }
        Some(())
    }

    /// The whole image as it is now.
    pub fn to_vec(&self) -> Vec<u8> {
        let mut image = self.base.bytes.to_vec();
        image.resize(self.size(), 0);
        for (index, chunk) in &self.written {
            image[index * CHUNK..][..chunk.len()].copy_from_slice(chunk);
        }
        image
    }

    /// The image as it was before anything was written.
    pub fn base(&self) -> &Blob {
        &self.base.bytes
    }

    pub fn base_digest(&self) -> u64 {
        *self.base.digest.get_or_init(|| digest(&self.base.bytes))
    }

    pub fn changes(&self) -> Changes {
        let chunks = self.written.iter().map(|(&index, chunk)| (index, chunk.to_vec().into()));
        Changes { base: self.base_digest(), chunks: chunks.collect() }
    }

    /// This disk's base image, with other changes over it.
    pub fn with_changes(&self, changes: Changes) -> Result<Self, FormatError> {
        let size = self.base.bytes.len();
        let fits = |(&index, chunk): (&usize, &ByteBuf)| {
            if index < size.div_ceil(CHUNK) {
                return chunk.len() == self.base.chunk(index).len();
            }
            let follows = index == size / CHUNK || changes.chunks.contains_key(&(index - 1));
            size.is_multiple_of(CHUNK) && chunk.len() == CHUNK && follows
        };
        if changes.base != self.base_digest() || !changes.chunks.iter().all(fits) {
            return Err(FormatError::new("its changes are not those of this hard disk"));
        }
        let written = changes.chunks.into_iter().map(|(index, it)| (index, it.into_vec().into()));
        Ok(Self { base: self.base.clone(), written: written.collect() })
    }

    /// All the memory that it may share with its clones.
    pub fn blobs(&self) -> impl Iterator<Item = &Blob> {
        [self.base()].into_iter().chain(self.written.values())
    }

    /// Splits a range of the disk at chunk boundaries. Each piece is a chunk's number, an offset in
    /// that chunk, and the matching range of the caller's buffer.
    fn pieces(
        &self,
        offset: usize,
        length: usize,
    ) -> Option<impl Iterator<Item = (usize, usize, std::ops::Range<usize>)> + use<>> {
        let end = offset.checked_add(length).filter(|&end| end <= self.size())?;
        Some((offset / CHUNK..end.div_ceil(CHUNK)).map(move |index| {
            let (from, to) = (offset.max(index * CHUNK), end.min((index + 1) * CHUNK));
            (index, from % CHUNK, from - offset..to - offset)
        }))
    }
}

impl Base {
    fn chunk(&self, index: usize) -> &[u8] {
        let rest = &self.bytes[index * CHUNK..];
        &rest[..rest.len().min(CHUNK)]
    }
}

impl PartialEq for HardDisk {
    fn eq(&self, other: &Self) -> bool {
        (Arc::ptr_eq(&self.base, &other.base) || self.base.bytes == other.base.bytes)
            && self.written == other.written
    }
}

impl Eq for HardDisk {}

impl fmt::Debug for HardDisk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "HardDisk({} bytes, {} chunks written)", self.size(), self.written.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_behaves_as_plain_bytes_and_its_clones_stay_as_they_were() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut plain: Vec<u8> = (0..5 * CHUNK + 512).map(|_| random.u8(..)).collect();
        let blank = HardDisk::new(plain.clone());
        let (mut disk, mut clones) = (blank.clone(), Vec::new());
        for round in 0..300 {
            let (offset, length) = (random.usize(..=plain.len()), random.usize(..2 * CHUNK));
            let (mut read, bytes) = (vec![0; length], vec![round as u8; length]);
            let expected = plain.get_mut(offset..offset + length);
            assert_eq!(disk.read(offset, &mut read).map(|()| &read[..]), expected.as_deref());
            assert_eq!(disk.write(offset, &bytes), expected.map(|it| it.copy_from_slice(&bytes)));
            clones.push((disk.clone(), plain.clone()));
        }
        for (disk, plain) in clones {
            assert!(disk.to_vec() == plain);
            assert_eq!(blank.with_changes(disk.changes()), Ok(disk));
        }
    }

    #[test]
    fn what_it_has_grown_by_is_among_its_changes() {
        let blank = HardDisk::new(vec![7; CHUNK]);
        let mut disk = blank.clone();
        disk.grow(2 * CHUNK + 1);
        disk.write(3 * CHUNK - 1, &[9]).unwrap();
        assert!(disk.to_vec() == [vec![7; CHUNK], vec![0; 2 * CHUNK - 1], vec![9]].concat());
        assert_eq!(disk.sector(3 * CHUNK / 2 - 1), Some(&[0, 9]));
        assert_eq!(blank.with_changes(disk.changes()), Ok(disk));
    }

    #[test]
    fn changes_fit_only_their_own_disk() {
        let mut disk = HardDisk::new(vec![0; CHUNK]);
        disk.write(0, &[1]).unwrap();
        assert!(HardDisk::new(vec![2; CHUNK]).with_changes(disk.changes()).is_err());
        for (index, length) in [(2, CHUNK), (1, 1), (usize::MAX, 0), (0, 1)] {
            let chunks = [(index, vec![0; length].into())].into();
            assert!(disk.with_changes(Changes { chunks, ..disk.changes() }).is_err());
        }
    }
}
