//! Resource forks and Finder information, which on a host are kept in sidecar files.
//!
//! `._NAME` is an AppleDouble header (RFC 1740), either beside NAME or at the same path under
//! `__MACOSX`. Basilisk II keeps the bare fork in `.rsrc/NAME` and Finder information in
//! `.finf/NAME`.

use std::collections::HashMap;

use super::{Entry, split_path};
use crate::media::archive;

const MAGIC: u32 = 0x0005_1607;
const VERSION: u32 = 0x0002_0000;
/// The magic number, the version, 16 bytes of filler and the count of entries.
const HEADER_BYTES: usize = 26;
const DESCRIPTOR_BYTES: usize = 12;
const RESOURCE_FORK: u32 = 2;
const FINDER_INFO: u32 = 9;

#[derive(Clone, Copy)]
enum Sidecar {
    Header,
    ResourceFork,
    FinderInfo,
}

/// Gives each file the fork and Finder information that lie beside it, and drops what held them.
/// A fork whose file is missing becomes a file with no data.
pub fn join_forks(entries: Vec<archive::Entry>) -> Vec<archive::Entry> {
    let (sidecars, mut files): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|entry| is_sidecar(&entry.path));
    let mut places: HashMap<String, usize> =
        (files.iter().map(|file| file.path.trim_end_matches('/').to_owned())).zip(0..).collect();
    for sidecar in sidecars.iter().filter(|sidecar| !sidecar.is_folder()) {
        let Some((path, kind)) = owner(&sidecar.path) else { continue };
        let (fork, info) = match kind {
            Sidecar::Header => {
                (field(&sidecar.data, RESOURCE_FORK), field(&sidecar.data, FINDER_INFO))
            }
            Sidecar::ResourceFork => (Some(&sidecar.data[..]), None),
            Sidecar::FinderInfo => (None, Some(&sidecar.data[..])),
        };
        let fork = fork.filter(|fork| !fork.is_empty());
        if fork.is_some() && !places.contains_key(&path) {
            places.insert(path.clone(), files.len());
            files.push(archive::Entry::file(&path, []));
        }
        let Some(file) = places.get(&path).map(|&index| &mut files[index]) else { continue };
        if let Some(fork) = fork {
            file.resource_fork = Some(fork.into());
        }
        // Today's macOS writes blank information for any file that has extended attributes.
        if let Some(info) = info.and_then(<[u8]>::first_chunk).filter(|info| **info != [0; 32]) {
            file.attributes.finder_info = Some(*info);
        }
    }
    files
}

fn is_sidecar(path: &str) -> bool {
    path.split('/').any(|it| matches!(it, "__MACOSX" | ".rsrc" | ".finf") || it.starts_with("._"))
}

/// The path of the file that a sidecar belongs to.
fn owner(sidecar: &str) -> Option<(String, Sidecar)> {
    let (folder, name) = split_path(sidecar);
    let (folder, name, kind) = match (split_path(folder), name.strip_prefix("._")) {
        ((above, ".rsrc"), _) => (above, name, Sidecar::ResourceFork),
        ((above, ".finf"), _) => (above, name, Sidecar::FinderInfo),
        (_, name) => (folder, name?, Sidecar::Header),
    };
    let names = folder.split('/').filter(|it| !matches!(*it, "" | "__MACOSX")).chain([name]);
    Some((names.collect::<Vec<_>>().join("/"), kind))
}

fn field(header: &[u8], id: u32) -> Option<&[u8]> {
    let (start, rest) = header.split_first_chunk::<HEADER_BYTES>()?;
    let count = u16::from_be_bytes([start[24], start[25]]).into();
    let mut descriptors =
        rest.as_chunks::<DESCRIPTOR_BYTES>().0.iter().take(count).map(|bytes| {
            std::array::from_fn(|index| u32::from_be_bytes(bytes.as_chunks().0[index]))
        });
    let [_, offset, length] = descriptors.find(|[own, _, _]| *own == id)?;
    let field = header.get(offset as usize..)?.get(..length as usize)?;
    start.starts_with(&MAGIC.to_be_bytes()).then_some(field)
}

/// The header for an entry that has a resource fork or Finder information.
pub fn write(entry: &Entry) -> Option<Vec<u8>> {
    let (info, fork) = (entry.attributes.finder_info, entry.resource_fork.as_deref());
    if info.is_none() && fork.is_none() {
        return None;
    }
    let (info, fork) = (info.unwrap_or_default(), fork.unwrap_or_default());
    let start = (HEADER_BYTES + 2 * DESCRIPTOR_BYTES) as u32;
    let descriptors = [FINDER_INFO, start, 32, RESOURCE_FORK, start + 32, fork.len() as u32];
    let header = [MAGIC, VERSION, 0, 0, 0, 0].map(u32::to_be_bytes);
    let descriptors = descriptors.map(u32::to_be_bytes);
    Some([header.as_flattened(), &[0, 2], descriptors.as_flattened(), &info, fork].concat())
}
