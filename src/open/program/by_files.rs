//! A built hard disk of which only the files that the program wrote are kept.

use std::path::Path;

use anyhow::{Context, Result};

use super::merge::{Merged, merge, replaced};
use crate::{
    media::tree::Tree,
    open::{
        kept::KeptDisk,
        writes::{Manifest, Writes},
    },
    store::{self, Store},
    system::Launcher,
};

/// Lies beside a former floppy's copy, and lists what that held when it was last carried over.
const CARRIED: &str = "carried.json";

/// The copy of a floppy that an earlier release built for the same files, and its extension.
pub type Former<'a> = (KeptDisk<'a>, &'static str);

/// The files, with what the program wrote to them last time, and to any former floppy.
pub fn with_kept_writes(
    store: &dyn Store,
    kept: &KeptDisk,
    formers: &[Former],
    launcher: &dyn Launcher,
    own: &Tree,
    warnings: &mut Vec<String>,
) -> Tree {
    let (copy, list, _lock) = (kept.writes_file(), kept.built_with(), kept.lock());
    let now = Manifest::of(own.iter());
    let earlier = Manifest::read(store, &list).unwrap_or_else(|| now.clone());
    let writes = kept.writes().unwrap_or_else(|error| {
        warnings.push(kept.set_aside_damaged(&copy, &error, "starting afresh"));
        Writes::default()
    });
    let Merged { mut files, has_conflict } = merge(own, &[], &earlier, &writes);
    let mut carried = Vec::new();
    for (former, extension) in formers {
        let copy = former.file_with(extension);
        if store.exists(&copy) {
            match carry_over(store, former, &copy, launcher, &mut files, warnings) {
                Ok(held) => carried.push((held, copy.with_file_name(CARRIED))),
                Err(error) => {
                    warnings.push(former.set_aside_damaged(&copy, &error, "going on without it"))
                }
            }
        }
    }
    // In this order, a kill between any two steps only has some of them done again.
    let mut record = || {
        if has_conflict {
            warnings.push(replaced(&kept.copy_aside(&copy)?));
        }
        let merged = Writes::between(&now, &files);
        if !merged.has_same_bytes(&writes) {
            store.keep(&copy, &merged.to_file())?;
        }
        now.keep(store, &list)?;
        carried.iter().try_for_each(|(held, file)| held.keep(store, file))
    };
    if let Err(error) = record() {
        warnings.push(format!("{error:#}; what the program writes may not be kept"));
    }
    files
}

/// Adds what has been written to a floppy since it was last carried over, which a slot of that
/// release can still do. Returns what the floppy holds. Its copy stays as it is.
fn carry_over(
    store: &dyn Store,
    former: &KeptDisk,
    copy: &Path,
    launcher: &dyn Launcher,
    files: &mut Tree,
    warnings: &mut Vec<String>,
) -> Result<Manifest> {
    let name = store::name(copy);
    let volume = launcher.read_volume(&former.read_floppy(copy)?).context(name.clone())?;
    let held = Manifest::of(volume.files.iter());
    let lists = [copy.with_file_name(CARRIED), former.built_with()];
    let listed = lists.iter().find_map(|list| Manifest::read(store, list));
    if listed.as_ref() == Some(&held) {
        return Ok(held);
    }
    let is_whole = listed.is_some() && volume.damage.is_empty();
    let before = listed.unwrap_or_else(|| Manifest::of(files.iter()));
    let mut writes = Writes::between(&before, &volume.files);
    writes.removed.retain(|_| is_whole);
    warnings
        .extend(volume.damage.first().map(|it| format!("{name}: {it}; the other files are kept")));
    let merged = merge(files, &[], &before, &writes);
    warnings.extend(merged.has_conflict.then(|| replaced(copy)));
    *files = merged.files;
    Ok(held)
}
