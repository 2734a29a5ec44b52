//! Reading a volume. Only the leaves of its trees are followed, so a volume that is still mounted
//! reads as far as it has been flushed.

use std::collections::HashMap;

use super::{
    super::{
        fields::{cut_short, long, pascal_string, record, size, word},
        finder::FinderInfo,
        listing::{Listing, damaged_directory},
        volume::{BLOCK, MASTER_BLOCK},
    },
    btree,
    catalog::{EXTENTS, KEY_FOLDER, KEY_NAME, file, folder},
    id, master,
};
use crate::media::{
    FormatError,
    archive::{self, Archive, MAX_FILES, SIZE_LIMIT},
};

/// How the key of an extent tells a data fork and a resource fork.
const FORK_KINDS: [u8; 2] = [0x00, 0xFF];
const EXTENT_KEY: usize = 7;

struct Disk<'a> {
    /// From the first allocation block.
    area: &'a [u8],
    block_size: usize,
    /// By file, fork, and the count of the fork's blocks that come before.
    overflow: HashMap<(usize, u8, usize), &'a [u8]>,
}

/// Names and records, by the number of the folder that holds them.
type Folders<'a> = HashMap<usize, Vec<(&'a [u8], &'a [u8])>>;

/// Its files, and the path of its blessed folder.
pub fn read(image: &[u8]) -> Result<(Archive, Option<String>), FormatError> {
    let master = record(image, MASTER_BLOCK, BLOCK)?;
    if master[master::EMBEDDED_SIGNATURE..].starts_with(b"H+") {
        return Err(FormatError::new("it only wraps an HFS Plus volume, which is not supported"));
    }
    let start = usize::from(word(master, master::ALLOCATION_START)) * BLOCK;
    let area = image.get(start..).unwrap_or_default();
    let block_size = size(master, master::ALLOCATION_SIZE);
    let mut disk = Disk { area, block_size, overflow: HashMap::new() };
    let tree = |disk: &Disk, id, offset| {
        disk.fork(id, FORK_KINDS[0], size(master, offset), &master[offset + 4..][..EXTENTS])
    };

    // Damage to this tree is reported for the files that need it.
    let extents = tree(&disk, id::EXTENTS_FILE, master::EXTENTS_FILE).unwrap_or_default();
    _ = btree::walk(&extents, |key, data| {
        if let (EXTENT_KEY.., Some(data)) = (key.len(), data.get(..EXTENTS)) {
            disk.overflow.insert((size(key, 1), key[0], word(key, 5).into()), data);
        }
    });

    let catalog = tree(&disk, id::CATALOG_FILE, master::CATALOG_FILE)?;
    let (mut folders, mut count) = (Folders::new(), 0);
    let outcome = btree::walk(&catalog, |key, data| {
        let is_item = matches!(
            (data.first(), data.len()),
            (Some(&folder::KIND), folder::SIZE..) | (Some(&file::KIND), file::SIZE..)
        );
        if is_item && key.len() > KEY_NAME {
            let name = pascal_string(&key[KEY_NAME..]);
            folders.entry(size(key, KEY_FOLDER)).or_default().push((name, data));
            count += 1;
        }
    });
    if count > MAX_FILES + 1 {
        return Err(archive::too_many());
    }
    let mut listing = Listing::new(SIZE_LIMIT);
    let paths = list(&mut folders, &mut listing)?;
    let has_orphans = folders.keys().any(|&id| id != id::ABOVE_ROOT);
    listing.note(if has_orphans { Err(damaged_directory()) } else { outcome });
    let blessed = paths.get(&size(master, master::SYSTEM_FOLDER));
    let files = listing.unpack(|data| Ok([disk.file_fork(data, 0)?, disk.file_fork(data, 1)?]))?;
    Ok((files, blessed.map(|path| path.trim_end_matches('/').to_owned())))
}

/// Takes all that can be reached from the root. Returns each folder's path.
fn list<'a>(
    folders: &mut Folders<'a>,
    listing: &mut Listing<&'a [u8]>,
) -> Result<HashMap<usize, String>, FormatError> {
    let (mut waiting, mut paths) = (vec![(id::ROOT, String::new())], HashMap::new());
    while let Some((id, path)) = waiting.pop() {
        for (name, data) in folders.remove(&id).unwrap_or_default() {
            if data[0] == folder::KIND {
                let info = FinderInfo::from_parts(&data[folder::FINDER_INFO..][..32], &[]);
                let attributes = info.dated(long(data, folder::MODIFIED));
                waiting
                    .push((size(data, folder::ID), listing.add_folder(&path, name, attributes)?));
            } else {
                let [info, more] =
                    [file::FINDER_INFO, file::MORE_FINDER_INFO].map(|at| &data[at..][..16]);
                let attributes =
                    FinderInfo::from_parts(info, more).dated(long(data, file::MODIFIED));
                let sizes = file::LENGTHS.map(|offset| size(data, offset));
                listing.add_file(&path, name, attributes, sizes, data)?;
            }
        }
        paths.insert(id, path);
    }
    Ok(paths)
}

impl Disk<'_> {
    fn file_fork(&self, data: &[u8], fork: usize) -> Result<Vec<u8>, FormatError> {
        let extents = &data[file::EXTENTS[fork]..][..EXTENTS];
        self.fork(size(data, file::ID), FORK_KINDS[fork], size(data, file::LENGTHS[fork]), extents)
    }

    fn fork(
        &self,
        id: usize,
        kind: u8,
        length: usize,
        first: &[u8],
    ) -> Result<Vec<u8>, FormatError> {
        if length > self.area.len() {
            return Err(cut_short());
        }
        let (mut bytes, mut blocks, mut extents) = (Vec::with_capacity(length), 0, first);
        loop {
            let before = blocks;
            for extent in extents.chunks(4) {
                let [start, count] = [0, 2].map(|offset| usize::from(word(extent, offset)));
                let wanted = count.saturating_mul(self.block_size).min(length - bytes.len());
                if wanted > 0 {
                    bytes.extend(record(self.area, start.saturating_mul(self.block_size), wanted)?);
                }
                blocks += count;
            }
            if bytes.len() == length {
                return Ok(bytes);
            }
            let more = self.overflow.get(&(id, kind, blocks)).filter(|_| blocks > before);
            extents = more.ok_or_else(|| FormatError::new("some of its blocks are missing"))?;
        }
    }
}
