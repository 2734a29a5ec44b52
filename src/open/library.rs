//! `orangery roms add`: keeping the user's ROMs and system disks where they will be found.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail};

use super::{
    folder, identify, roms,
    source::{Origin, Source},
    system_disks,
};
use crate::{
    media::{
        FormatError,
        archive::{self, Entry, SIZE_LIMIT},
        package,
        text::printable,
        tree::{self, split_path},
    },
    store::{self, Kind, Store},
    system::{Confidence, RomFile},
};

/// A system disk in a ZIP of them all, in a ZIP.
const MAX_NESTING: u32 = 3;
const MIN_ROM_BYTES: u64 = 16 << 10;

/// Something that was recognised.
struct Item {
    /// Such as `a ROM for the …`.
    what: String,
    file: Entry,
}

/// Copies what a file, an archive or a folder holds to `home`, and gives a line for each thing.
pub fn add(store: &Arc<dyn Store>, path: &Path, home: &Path) -> Result<Vec<String>> {
    let mut search = Search { store, room: SIZE_LIMIT, items: Vec::new(), refusal: None };
    if store.is_folder(path) {
        search.members(folder::read(&**store, path)?.entries, 0);
    } else if let Some(members) = in_package(&**store, path) {
        search.members(members.with_context(|| store::name(path))?, 0);
    } else {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        search.file(Entry::file(name, roms::read(&**store, path)?.bytes), 0);
    }
    if search.items.is_empty() {
        let unknown = || anyhow::anyhow!("it is no ROM or system disk that Orangery can use");
        bail!(search.refusal.unwrap_or_else(unknown).context(store::name(path)));
    }
    let keep = |Item { what, file }: Item| {
        let (kept, is_new) = keep(&**store, &file, home)?;
        let verb = if is_new { "kept as" } else { "already there as" };
        Ok(printable(&format!("{}: {what}, {verb} {}", file.path, store::name(&kept))))
    };
    search.items.into_iter().map(keep).collect()
}

/// What may be a ROM, its key, or a ZIP of them, which fs-uae calls `.dat`.
fn in_package(store: &dyn Store, path: &Path) -> Option<Result<Vec<Entry>, FormatError>> {
    let may_be_of_use = |path: &str, size: u64| {
        (size.is_power_of_two() && size >= MIN_ROM_BYTES)
            || matches!(&*store::extension(path.as_ref()), "rom" | "key" | "zip" | "dat")
    };
    let is_file = store.status(path).is_ok_and(|it| it.kind == Kind::File);
    package::members(&mut is_file.then(|| store.open(path).ok())??, &may_be_of_use)
}

struct Search<'a> {
    store: &'a Arc<dyn Store>,
    room: usize,
    items: Vec<Item>,
    /// Why the first file that came near was of no use.
    refusal: Option<anyhow::Error>,
}

impl Search<'_> {
    fn file(&mut self, file: Entry, depth: u32) {
        let before = self.items.len();
        if let Some(members) = self.unpack(&file).filter(|_| depth < MAX_NESTING) {
            self.members(members, depth);
        }
        // An archive of a system's loose files is kept whole.
        if self.items.len() == before {
            let what = self.system_disk(&file).or_else(|| self.rom(&file, depth));
            self.items.extend(what.map(|what| Item { what, file }));
        }
    }

    fn members(&mut self, members: Vec<Entry>, depth: u32) {
        for member in members.iter().filter(|it| !it.is_folder() && !tree::is_litter(&it.path)) {
            let beside = |name: &str| {
                let wanted = (split_path(&member.path).0, name);
                let is_it = |it: &&Entry| {
                    let (folder, name) = split_path(&it.path);
                    folder == wanted.0 && name.eq_ignore_ascii_case(wanted.1)
                };
                members.iter().find(is_it).map(|it| it.data.clone())
            };
            let data = roms::decrypted(member.data.clone(), &beside);
            self.file(Entry { data, ..member.clone() }, depth + 1);
        }
    }

    fn unpack(&mut self, file: &Entry) -> Option<Vec<Entry>> {
        let members = if archive::is_gzip(&file.data) {
            let name = file.path.strip_suffix(".gz").unwrap_or(&file.path);
            archive::gunzip_within(&file.data, self.room)
                .and_then(|it| it.fault.map_or(Ok(vec![Entry::file(name, it.bytes)]), Err))
        } else {
            let container = identify::containers().find(|it| (it.recognises)(&file.data))?;
            (container.unpack)(&file.data, self.room).map(|it| tree::join_forks(it.entries))
        };
        // A failure costs room too, so that many of them cannot add up to much work.
        self.room -= members
            .as_ref()
            .map_or(self.room / 2, |it| it.iter().map(Entry::size).sum())
            .min(self.room);
        members.map_err(|cause| self.refusal.get_or_insert(cause.into())).ok()
    }

    fn system_disk(&self, file: &Entry) -> Option<String> {
        let origin = Origin::Bytes { name: file.path.clone().into(), bytes: file.data.clone() };
        let disk =
            system_disks::in_source(&Source::read(self.store, origin).ok()?).into_iter().next()?;
        Some(format!("{} for the {}", disk.title.name, disk.system.name()))
    }

    /// Among other files, the right size is not enough.
    fn rom(&mut self, file: &Entry, depth: u32) -> Option<String> {
        let rom = RomFile { path: file.path.clone().into(), bytes: file.data.clone() };
        let (system, confidence, usable) = roms::verdict(&rom.bytes)?;
        let is_named = depth == 0 || store::extension(&rom.path) == "rom";
        if confidence < if is_named { Confidence::Plausible } else { Confidence::Likely } {
            return None;
        }
        usable.map_err(|cause| self.refusal.get_or_insert(cause.into())).ok()?;
        Some(format!("a ROM for the {}", system.name()))
    }
}

/// Under its own name, by which some ROMs are known, unless another file has that. Says whether it
/// had to be written.
fn keep(store: &dyn Store, file: &Entry, home: &Path) -> Result<(PathBuf, bool)> {
    let is_same = |path: &PathBuf| store.holds(path, &file.data);
    let name = tree::host_name(split_path(&file.path).1.trim_start_matches('.'), cfg!(windows));
    let named = |number| {
        home.join(if number == 1 && !name.is_empty() {
            name.clone()
        } else {
            format!("{number}-{name}")
        })
    };
    let has_name =
        |path: &PathBuf| path.file_name().is_some_and(|it| it.to_string_lossy().ends_with(&name));
    if let Some(path) = store.paths_in(home).into_iter().filter(has_name).find(is_same) {
        return Ok((path, false));
    }
    let path = store.unused(named);
    store.keep(&path, &file.data).with_context(|| file.path.clone())?;
    Ok((path, true))
}
