//! A built disk whose whole image is kept, and rebuilt when the user's files change.

use anyhow::{Context, Result};

use super::merge::{Merged, manifest, merge, replaced};
use crate::{
    media::Medium,
    open::{
        kept::KeptDisk,
        writes::{Manifest, Writes},
    },
    store::{self, Store},
    system::{DiskBuilder, Launcher, Volume},
};

/// The builder's disk, with what the program wrote to it last time.
pub fn with_kept_writes(
    store: &dyn Store,
    kept: &KeptDisk,
    launcher: &dyn Launcher,
    builder: &dyn DiskBuilder,
    warnings: &mut Vec<String>,
) -> Result<Medium> {
    let fresh = builder.build(builder.files())?;
    let (copy, list, _lock) = (kept.file(&fresh), kept.built_with(), kept.lock());
    let now = manifest(builder);
    let earlier = Manifest::read(store, &list).unwrap_or_else(|| now.clone());
    let mut rebuild = || {
        let named = || store::name(&copy);
        let volume = launcher.read_volume(&kept.read(&copy, &fresh)?).with_context(named)?;
        let Volume { files: mut written, damage, .. } = volume;
        if let Some(damage) = damage.first() {
            // A file that cannot be read has not been deleted. One that is there already is refused.
            builder.files().iter().for_each(|(path, entry)| _ = written.add(path, entry.clone()));
            kept.copy_damaged(&copy)?;
            warnings.push(format!("{}: {damage}; the other files are kept", named()));
        }
        let writes = Writes::between(&earlier, &written);
        let Merged { files, has_conflict } =
            merge(builder.files(), builder.boot_files(), &earlier, &writes);
        let disk = builder.build(&files).with_context(named)?;
        if has_conflict {
            warnings.push(replaced(&kept.copy_aside(&copy)?));
        }
        anyhow::Ok((disk, damage.is_empty() && files.has_same_bytes(&written)))
    };
    let (disk, is_kept) = match store.exists(&copy).then(&mut rebuild) {
        Some(Ok(rebuilt)) => rebuilt,
        Some(Err(error)) => {
            warnings.push(kept.set_aside_damaged(&copy, &error, "starting afresh"));
            (fresh, true)
        }
        None => (fresh, true),
    };
    let record = || {
        if !is_kept {
            kept.write(&disk)?;
        }
        now.keep(store, &list)
    };
    if let Err(error) = record() {
        warnings.push(format!("{error:#}; what the program writes may not be kept"));
    }
    Ok(disk)
}
