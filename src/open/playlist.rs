//! M3U playlists, which name the disks or tapes of one program, a file on each line.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::identify;
use crate::{
    media::{MEGABYTE, Medium, archive, text},
    store::{self, Store},
    system::Found,
};

const MAX_FILES: usize = 100;

pub fn is_playlist(file: &Path) -> bool {
    matches!(&*store::extension(file), "m3u" | "m3u8")
}

/// What the files hold, in the list's order. One that cannot be read is left out, with a warning.
pub fn read(store: &dyn Store, list: &Path, bytes: &[u8]) -> Result<Vec<Found>> {
    ensure!(bytes.len() <= MEGABYTE, "the playlist is larger than the limit of 1 MB");
    let text = text::decode(bytes);
    let names: Vec<_> = text::lines(&text).filter_map(file_name).collect();
    ensure!(names.len() <= MAX_FILES, "the playlist has more than the limit of {MAX_FILES} files");
    let (mut found, mut faults) = (Vec::new(), Vec::new());
    for name in names {
        match member(store, list, &name) {
            Ok(more) => found.extend(more),
            Err(fault) => faults.push(fault),
        }
        let size: usize = found.iter().filter_map(Found::medium).map(Medium::memory_used).sum();
        ensure!(size <= archive::SIZE_LIMIT, archive::too_large());
    }
    let Some(first) = found.first_mut() else {
        return Err(faults.into_iter().next().unwrap_or(anyhow!("the playlist names no file")));
    };
    first.warnings.extend(faults.iter().map(|fault| format!("left out {fault:#}")));
    Ok(found)
}

/// RetroArch's lists may have a label after a bar.
fn file_name(line: &str) -> Option<String> {
    let name = line.split('|').next()?.trim_matches(|c: char| c.is_whitespace() || c == '\x1A');
    (!name.is_empty() && !name.starts_with('#')).then(|| name.trim_matches('"').replace('\\', "/"))
}

/// A list from Windows may not have the names' letter case.
fn member(store: &dyn Store, list: &Path, name: &str) -> Result<Vec<Found>> {
    let path = list.with_file_name(name);
    let file = path.file_name().and_then(|name| store.sibling(&path, name));
    let file = file.with_context(|| format!("{}: there is no such file", store::name(&path)))?;
    let mut found =
        identify::identify(name, &store.read(&file)?).with_context(|| store::name(&file))?;
    found.retain(|found| found.medium().is_some());
    ensure!(!found.is_empty(), "{}: it is no tape or disk", store::name(&file));
    Ok(found)
}
