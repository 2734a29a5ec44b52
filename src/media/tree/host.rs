//! Turning a tree into files that the host can hold.

use std::collections::{BTreeMap, HashSet};

use super::{Tree, addresses, apple_double, fold, split_path};
use crate::media::Blob;

/// Whether a path is, or lies in, something that hosts leave in folders and archives.
pub fn is_litter(path: &str) -> bool {
    path.split('/').any(|name| matches!(name, ".git" | ".DS_Store" | "Thumbs.db"))
}

impl Tree {
    /// Each file's bytes, or `None` for a folder, with a path of its own that stays inside any
    /// folder that it is joined to. A resource fork and Finder information go in `._NAME`, and
    /// load and run addresses at the end of the name.
    pub fn host_files(&self) -> Vec<(String, Option<Blob>)> {
        let mut taken = HashSet::new();
        let mut folders = BTreeMap::from([("", String::new())]);
        let mut files = Vec::new();
        for (path, entry) in self.iter() {
            let (folder, name) = split_path(path);
            let above = folders.get(folder).cloned().unwrap_or_default();
            let mut name = host_name(name, cfg!(windows));
            let suffixed = |name: &str| match entry.attributes.addresses {
                Some(both) if entry.data.is_some() => addresses::join(name, both),
                _ => name.to_owned(),
            };
            while !taken.insert(fold(&format!("{above}{}", suffixed(&name)))) {
                name.push('_');
            }
            let name = suffixed(&name);
            folders.insert(path, format!("{above}{name}/"));
            files.push((format!("{above}{name}"), entry.data.clone()));
            let header = apple_double::write(entry);
            files.extend(header.map(|bytes| (format!("{above}._{name}"), Some(bytes.into()))));
        }
        files
    }
}

/// Windows has more separators than `/`, drops final dots and spaces, and has devices in every
/// folder.
pub fn host_name(name: &str, on_windows: bool) -> String {
    let name = name.replace(|it: char| it == '\\' || it.is_control(), "_");
    // Such a name would be taken for another file's fork.
    let name = if name.starts_with("._") { format!("_{name}") } else { name };
    if !on_windows {
        return name;
    }
    let name = name.replace(['<', '>', ':', '"', '|', '?', '*'], "_");
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_device = matches!(
        stem.trim_end_matches(char::is_numeric),
        "CON" | "PRN" | "AUX" | "NUL" | "COM" | "LPT" | "CONIN$" | "CONOUT$"
    );
    let (before, after) = (is_device, name.ends_with(['.', ' ']));
    format!("{}{name}{}", if before { "_" } else { "" }, if after { "_" } else { "" })
}
