//! Packages in which ROMs are published: Debian's, tar files and CD images, also compressed.
//!
//! One may hold hundreds of megabytes, so it is read as a stream and only wanted files are kept.

use std::{
    collections::BTreeMap,
    io::{self, BufReader, Cursor, ErrorKind, Read, Seek},
};

use super::{
    FormatError, MEGABYTE,
    archive::{Entry, MAX_FILES, SIZE_LIMIT, is_gzip},
    size_text,
};

/// The most that is read from any one layer. AROS's CD image has 400 MB.
const STREAM_LIMIT: usize = 1024 * MEGABYTE;
/// Enough for a compressed tar file inside a Debian package.
const MAX_DEPTH: u32 = 3;
const MAX_MEMBER: u64 = 16 * MEGABYTE as u64;
/// As `xz -9` needs.
const MAX_DICTIONARY_KB: u32 = 65 << 10;

const SECTOR: u64 = 2048;
/// ISO 9660's primary volume descriptor.
const DESCRIPTOR: usize = 16 * SECTOR as usize;
const MAX_DIRECTORY: u64 = MEGABYTE as u64;
const MAX_EXTENTS: usize = 200_000;

#[derive(Clone, Copy)]
enum Layer {
    Gzip,
    Xz,
    Zstandard,
    Debian,
    Tar,
    Iso,
}

/// Whether to keep a member, by its path and size.
pub type Wanted<'a> = &'a dyn Fn(&str, u64) -> bool;

/// `None` unless the file is a package, or a ZIP that holds a CD image.
pub fn members(
    file: &mut (impl Read + Seek),
    wanted: Wanted,
) -> Option<Result<Vec<Entry>, FormatError>> {
    let mut search = Search { wanted, entries: Vec::new(), room: SIZE_LIMIT, is_package: false };
    let mut outcome = search.stream(file, 0);
    if let (false, Ok(mut zip)) = (search.is_package, zip::ZipArchive::new(BufReader::new(file))) {
        let is_image = |it: &zip::read::ZipFile<_>| {
            it.name_raw().to_ascii_lowercase().ends_with(b".iso")
                && it.size() <= STREAM_LIMIT as u64
        };
        let image = (0..zip.len().min(MAX_FILES))
            .find(|&index| zip.by_index(index).is_ok_and(|it| is_image(&it)));
        if let Some(mut image) = image.and_then(|index| zip.by_index(index).ok()) {
            outcome = search.stream(&mut image, 1);
        }
    }
    let explain = |error: io::Error| {
        FormatError::new(match error.kind() {
            ErrorKind::UnexpectedEof => "the package is cut short".into(),
            ErrorKind::FileTooLarge => error.to_string(),
            _ => format!("the package is damaged ({error})"),
        })
    };
    search.is_package.then(|| outcome.map(|()| search.entries).map_err(explain))
}

struct Search<'a> {
    wanted: Wanted<'a>,
    entries: Vec<Entry>,
    room: usize,
    is_package: bool,
}

impl Search<'_> {
    fn stream(&mut self, stream: &mut dyn Read, depth: u32) -> io::Result<()> {
        let mut head = Vec::new();
        stream.take(DESCRIPTOR as u64 + SECTOR).read_to_end(&mut head)?;
        let Some(layer) = recognise(&head).filter(|_| depth < MAX_DEPTH) else { return Ok(()) };
        let mut stream = Cursor::new(&head).chain(stream).take(STREAM_LIMIT as u64);
        self.is_package |= matches!(layer, Layer::Debian | Layer::Tar | Layer::Iso);
        let outcome = self.layer(layer, &mut stream, depth + 1, &head);
        if stream.limit() == 0 { Err(too_large(STREAM_LIMIT)) } else { outcome }
    }

    fn layer(
        &mut self,
        layer: Layer,
        stream: &mut dyn Read,
        depth: u32,
        head: &[u8],
    ) -> io::Result<()> {
        let mut unpacked: Box<dyn Read> = match layer {
            Layer::Gzip => Box::new(flate2::read::MultiGzDecoder::new(stream)),
            Layer::Xz => {
                Box::new(lzma_rust2::XzReader::new_mem_limit(stream, true, MAX_DICTIONARY_KB))
            }
            Layer::Zstandard => {
                Box::new(ruzstd::decoding::StreamingDecoder::new(stream).map_err(io::Error::other)?)
            }
            Layer::Debian => return self.debian(stream, depth),
            Layer::Tar => return self.tar(stream),
            Layer::Iso => return self.iso(stream, &head[DESCRIPTOR..]),
        };
        self.stream(&mut unpacked, depth)
    }

    /// An `ar` archive of a version, a tar file for the installer, and one with the files.
    fn debian(&mut self, stream: &mut dyn Read, depth: u32) -> io::Result<()> {
        skip(stream, 8)?;
        loop {
            let mut header = [0; 60];
            stream.read_exact(&mut header)?;
            let size = String::from_utf8_lossy(&header[48..58]).trim().parse::<u64>();
            let size = size.map_err(io::Error::other)?;
            if header.starts_with(b"data.tar") {
                return self.stream(&mut stream.take(size), depth);
            }
            skip(stream, size.next_multiple_of(2))?;
        }
    }

    /// Raw entries have names of 255 bytes at most.
    fn tar(&mut self, stream: &mut dyn Read) -> io::Result<()> {
        for entry in tar::Archive::new(stream).entries()?.raw(true) {
            let mut entry = entry?;
            let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            let size = entry.size();
            if entry.header().entry_type().is_file() && self.wants(&path, size) {
                self.keep(path, size, &mut entry)?;
            }
        }
        Ok(())
    }

    /// Takes the extents in the order in which they lie, since directories come before their files.
    fn iso(&mut self, stream: &mut dyn Read, descriptor: &[u8]) -> io::Result<()> {
        const ROOT: usize = 156;
        let root = descriptor.get(ROOT..).and_then(Extent::read).ok_or(ErrorKind::InvalidData)?;
        let mut ahead = BTreeMap::from([(root.start, root)]);
        let mut position = 0;
        while let Some((_, Extent { name, start, size, is_directory })) = ahead.pop_first() {
            let Some(gap) = start.checked_sub(position) else { continue };
            skip(stream, gap)?;
            position = start + size;
            if !is_directory {
                self.keep(name, size, stream)?;
                continue;
            } else if size > MAX_DIRECTORY || ahead.len() > MAX_EXTENTS {
                return Err(ErrorKind::InvalidData.into());
            }
            let records = read(stream, size)?;
            let found = records.chunks(SECTOR as usize).flat_map(Extent::all);
            let wanted = found.filter(|it| it.is_directory || self.wants(&it.name, it.size));
            ahead.extend(wanted.map(|it| (it.start, it)));
        }
        Ok(())
    }

    fn wants(&self, path: &str, size: u64) -> bool {
        (1..=MAX_MEMBER).contains(&size) && (self.wanted)(path, size)
    }

    fn keep(&mut self, path: String, size: u64, data: &mut dyn Read) -> io::Result<()> {
        let cost = (size as usize).max(SIZE_LIMIT / MAX_FILES);
        self.room = self.room.checked_sub(cost).ok_or_else(|| too_large(SIZE_LIMIT))?;
        self.entries.push(Entry::file(path, read(data, size)?));
        Ok(())
    }
}

/// A directory record of ISO 9660.
struct Extent {
    name: String,
    start: u64,
    size: u64,
    is_directory: bool,
}

impl Extent {
    fn read(record: &[u8]) -> Option<Self> {
        let long = |at: usize| Some(u32::from_le_bytes(*record.get(at..)?.first_chunk()?).into());
        let name = String::from_utf8_lossy(record.get(33..33 + usize::from(*record.get(32)?))?);
        Some(Self {
            name: name.split(';').next()?.to_lowercase(),
            start: long(2).map(|sector: u64| sector * SECTOR)?,
            size: long(10)?,
            is_directory: record[25] & 2 != 0,
        })
    }

    fn all(mut sector: &[u8]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || Self::read(sector.split_off(..usize::from(*sector.first()?))?))
    }
}

fn recognise(head: &[u8]) -> Option<Layer> {
    let has = |at: usize, mark: &[u8]| head.get(at..).is_some_and(|it| it.starts_with(mark));
    let signs = [
        (is_gzip(head), Layer::Gzip),
        (has(0, b"\xFD7zXZ\0"), Layer::Xz),
        (has(0, b"\x28\xB5\x2F\xFD"), Layer::Zstandard),
        (has(0, b"!<arch>\ndebian-binary"), Layer::Debian),
        (has(257, b"ustar"), Layer::Tar),
        (has(DESCRIPTOR, b"\x01CD001"), Layer::Iso),
    ];
    signs.into_iter().find_map(|(is_so, layer)| is_so.then_some(layer))
}

fn read(stream: &mut dyn Read, size: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; size as usize];
    stream.read_exact(&mut bytes).map(|()| bytes)
}

fn skip(stream: &mut dyn Read, size: u64) -> io::Result<()> {
    let skipped = io::copy(&mut stream.take(size), &mut io::sink())?;
    if skipped == size { Ok(()) } else { Err(ErrorKind::UnexpectedEof.into()) }
}

fn too_large(limit: usize) -> io::Error {
    let cause = format!("the package unpacks past the limit of {}", size_text(limit));
    io::Error::new(ErrorKind::FileTooLarge, cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tar() -> Vec<u8> {
        let mut tar = tar::Builder::new(Vec::new());
        for (path, data) in [("usr/readme", &b"no"[..]), ("usr/share/a.rom", b"yes")] {
            let mut header = tar::Header::new_gnu();
            header.set_size(data.len() as u64);
            tar.append_data(&mut header, path, data).unwrap();
        }
        tar.into_inner().unwrap()
    }

    fn debian() -> Vec<u8> {
        let data = crate::media::zlib::gzip(&tar());
        let header = |name: &str, size: usize| format!("{name:48}{size:<10}`\n");
        let start = format!("!<arch>\n{}2.0\n", header("debian-binary", 3));
        [start.as_bytes(), header("data.tar.gz", data.len()).as_bytes(), &data].concat()
    }

    /// Its root, in sector 18, has itself and a directory in 19, which has a file in 21.
    fn iso() -> Vec<u8> {
        let mut image = vec![0; 22 * 2048];
        let mut record = |at: usize, sector: u8, size: u8, flags: u8, name: &[u8]| {
            let record = &mut image[at..];
            [record[0], record[2], record[10], record[25]] = [44, sector, size, flags];
            record[32] = name.len() as u8;
            record[33..][..name.len()].copy_from_slice(name);
        };
        record(DESCRIPTOR + 156, 18, 88, 2, b"\0");
        record(18 * 2048, 18, 88, 2, b"\0");
        record(18 * 2048 + 44, 19, 44, 2, b"BOOT");
        record(19 * 2048, 21, 3, 0, b"A.ROM;1");
        image[DESCRIPTOR..][..6].copy_from_slice(b"\x01CD001");
        image[21 * 2048..][..3].copy_from_slice(b"yes");
        image
    }

    fn roms(bytes: &[u8]) -> Option<Result<Vec<Entry>, FormatError>> {
        members(&mut Cursor::new(bytes), &|path, _| path.ends_with(".rom"))
    }

    #[test]
    fn only_what_is_wanted_is_kept() {
        for package in [tar(), debian()] {
            assert_eq!(roms(&package), Some(Ok(vec![Entry::file("usr/share/a.rom", *b"yes")])));
        }
        assert_eq!(roms(&iso()), Some(Ok(vec![Entry::file("a.rom", *b"yes")])));
        assert_eq!(roms(&[0; 50_000]), None);
        assert!(roms(&iso()[..40_000]).unwrap().unwrap_err().0.contains("cut short"));
    }

    #[test]
    fn a_damaged_package_gives_no_more_than_a_sound_one() {
        let mut random = fastrand::Rng::with_seed(16);
        for package in [tar(), debian(), iso()] {
            let places: Vec<_> = (0..package.len()).filter(|&at| package[at] != 0).collect();
            for _ in 0..300 {
                let mut damaged = package.clone();
                damaged[places[random.usize(..places.len())]] = random.u8(..);
                assert!(roms(&damaged).and_then(Result::ok).unwrap_or_default().len() <= 1);
            }
        }
    }
}
