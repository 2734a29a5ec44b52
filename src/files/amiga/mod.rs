//! The files round an Amiga program: where it comes from, what it has written, and the cached boot.

mod cache;
mod folder;
mod kept;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
pub use cache::BootCache;
pub use folder::read_folder;
pub use kept::with_kept_changes;

use crate::{
    launch::amiga::Contents,
    media::{
        self, Content, Medium,
        amigados::{self, Tree},
        archive,
    },
};

/// The icon that lies beside an executable, whatever the case of its name.
pub fn icon_beside(executable: &Path) -> Option<Vec<u8>> {
    let mut wanted = executable.file_name()?.to_owned();
    wanted.push(".info");
    let folder = executable.parent().filter(|it| it != &"").unwrap_or(Path::new("."));
    let entries = folder.read_dir().ok()?.flatten();
    let icons = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(&wanted));
    let icon: PathBuf = icons.map(|entry| entry.path()).filter(|path| path.is_file()).min()?;
    super::read(&icon).ok()
}

/// An archive's files. Those that an Amiga could not name are left out, with a warning.
pub fn tree_of(entries: &[archive::Entry], warnings: &mut Vec<String>) -> Tree {
    let mut tree = Tree::default();
    let mut refusals = Vec::new();
    for entry in entries {
        let path = entry.path.trim_start_matches("./").trim_end_matches('/');
        if path.split('/').any(is_clutter) {
            continue;
        }
        if entry.is_folder() {
            // A name that is refused here is reported for each of the files within.
            tree.add_drawer(path).ok();
        } else {
            refusals.extend(tree.add_file(path, &entry.bytes[..]).err());
        }
    }
    warnings.extend(left_out(&refusals));
    tree
}

/// A user's Workbench: a disk, an archive or a folder.
pub fn read_workbench(path: &Path, warnings: &mut Vec<String>) -> Result<Contents> {
    if path.is_dir() {
        return Ok(Contents::files("", read_folder(path, warnings)?));
    }
    let bytes = super::read(path)?;
    let named = || super::name(path);
    let found = media::identify(&named(), &bytes).with_context(named)?;
    match &found[0].content {
        Content::Medium(Medium::Disk(disk)) => Contents::disk(Arc::clone(disk)).with_context(named),
        Content::Files(entries) => Ok(Contents::files("", tree_of(entries, warnings))),
        _ => anyhow::bail!("{}: --workbench takes an Amiga disk or a folder", named()),
    }
}

/// What other systems leave in folders and archives.
fn is_clutter(name: &str) -> bool {
    matches!(name, ".git" | ".DS_Store" | "__MACOSX" | "Thumbs.db")
}

fn left_out(refusals: &[amigados::Error]) -> Option<String> {
    match refusals {
        [] => None,
        [only] => Some(format!("left out one file: {only}")),
        [first, ..] => {
            Some(format!("left out {} files, the first because {first}", refusals.len()))
        }
    }
}
