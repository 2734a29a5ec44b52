//! Looking through archives for what can be opened.

use super::{
    name::{natural_key, split_name},
    single::{self, Evidence},
};
use crate::{
    media::{
        FormatError, MEGABYTE, Medium,
        archive::{self, Archive, Container, Entry, Gunzipped},
        pok::Trainer,
        tree::{self, Tree},
    },
    system::{Confidence, Content, Found, Rank, Reading, System},
    systems,
};

/// A gzipped tape in a ZIP in a ZIP. As many wrappers again may lie round and between those.
const MAX_NESTING: u32 = 3;
/// Finding that a file is damaged may have taken much work, so it is charged as this many bytes.
const COST_OF_DAMAGE: usize = 2 * MEGABYTE;
/// For an archive, its members and what those grow to, which are all in memory at once.
const MAX_MEMORY: usize = 80 * MEGABYTE;

/// Keeps all levels of an archive within one limit.
pub struct Search {
    room_to_unpack: usize,
    /// For what formats with compression of their own become.
    room_to_read: usize,
    /// The size of the outermost file.
    file_size: usize,
    depth: u32,
    wrappers: u32,
}

impl Search {
    pub fn new() -> Self {
        let room = archive::SIZE_LIMIT;
        Self { room_to_unpack: room, room_to_read: room, file_size: 0, depth: 0, wrappers: 0 }
    }

    pub fn file(
        &mut self,
        name: &str,
        bytes: &[u8],
        evidence: Evidence,
    ) -> Result<Vec<Found>, FormatError> {
        if self.depth + self.wrappers == 0 {
            self.file_size = self.file_size.max(bytes.len());
        }
        if let Some(container) = containers().find(|container| (container.recognises)(bytes)) {
            return self.nested(container.is_wrapper, |search| {
                let archive = search.unpack(name, bytes, container)?;
                search.archive(name, container.name, archive)
            });
        } else if archive::is_gzip(bytes) {
            return self.nested(false, |search| search.gzipped(name, bytes, evidence));
        }
        // A name such as `Game,ffb` gives the type of a file that may hold anything.
        let is_typed = evidence == Evidence::Any && tree::addresses::split(name).is_some();
        match single::identify(name, bytes, if is_typed { Evidence::Strong } else { evidence }) {
            None if is_typed => {
                let entries = vec![Entry::file(name, bytes)];
                Ok(vec![files(name, "file", Archive { entries, warnings: Vec::new() })])
            }
            Some(found) => self.count_growth(found?, bytes.len()).map(|found| vec![found]),
            None if evidence == Evidence::Any => Err(single::unknown(name, bytes)),
            None => Ok(Vec::new()),
        }
    }

    fn gzipped(
        &mut self,
        name: &str,
        bytes: &[u8],
        evidence: Evidence,
    ) -> Result<Vec<Found>, FormatError> {
        let Gunzipped { bytes, fault } =
            self.spend(|room| archive::gunzip_within(bytes, room), |it| it.bytes.len())?;
        let (stem, extension) = split_name(name);
        let found = self.file(if extension == "gz" { stem } else { name }, &bytes, evidence);
        let Some(fault) = fault else { return found };
        let mut found = found.map_err(|_| fault.clone().within("not a usable gzip file"))?;
        if let Some(first) = found.first_mut() {
            first.warnings.insert(0, fault.0);
        }
        Ok(found)
    }

    /// A disk image that has compression of its own takes room from the archive's other files.
    fn count_growth(&mut self, found: Found, size: usize) -> Result<Found, FormatError> {
        let growth = found.medium().map_or(0, Medium::memory_used).saturating_sub(size);
        if self.depth > 0 && found.medium().is_some_and(Medium::is_disk) && growth > 0 {
            let fits = |room: &usize| self.file_size + archive::SIZE_LIMIT - room <= MAX_MEMORY;
            let room = self.room_to_unpack.checked_sub(growth).filter(fits);
            self.room_to_unpack = room.ok_or_else(archive::too_large)?;
        }
        Ok(found)
    }

    /// Does `work` one level further in.
    fn nested<T>(
        &mut self,
        is_wrapper: bool,
        work: impl FnOnce(&mut Self) -> Result<T, FormatError>,
    ) -> Result<T, FormatError> {
        let before = (self.depth, self.wrappers);
        *(if is_wrapper { &mut self.wrappers } else { &mut self.depth }) += 1;
        let outcome = if self.depth.max(self.wrappers) > MAX_NESTING {
            Err(FormatError::new("its archives are nested too deeply"))
        } else {
            work(self)
        };
        (self.depth, self.wrappers) = before;
        outcome
    }

    /// A failure uses up half of the room, so that many of them cannot add up to much work.
    fn spend<T>(
        &mut self,
        unpack: impl FnOnce(usize) -> Result<T, FormatError>,
        size: impl FnOnce(&T) -> usize,
    ) -> Result<T, FormatError> {
        let (room, unpacked) = (self.room_to_unpack, unpack(self.room_to_unpack));
        self.room_to_unpack =
            unpacked.as_ref().map_or(room / 2, |it| room.saturating_sub(size(it)));
        unpacked
    }

    fn unpack(
        &mut self,
        name: &str,
        bytes: &[u8],
        container: &Container,
    ) -> Result<Archive, FormatError> {
        let size = |archive: &Archive| archive.entries.iter().map(Entry::size).sum();
        let Archive { mut entries, warnings } =
            self.spend(|room| (container.unpack)(bytes, room), size)?;
        if let [nameless] = &mut entries[..]
            && nameless.path.is_empty()
        {
            nameless.path = unpacked_name(name, container).into();
        }
        let mut entries = tree::join_forks(entries);
        entries.retain(|entry| !tree::is_litter(&entry.path));
        Ok(Archive { entries, warnings })
    }

    fn archive(
        &mut self,
        name: &str,
        format: &'static str,
        archive: Archive,
    ) -> Result<Vec<Found>, FormatError> {
        let is_several = archive.entries.iter().filter(|entry| !entry.is_folder()).count() > 1;
        let archive = if is_several { self.expand(archive)? } else { archive };
        if is_software(&archive.entries) {
            return Ok(vec![files(name, format, archive)]);
        }
        // Documents, which a system knows by their forks or attributes, are worth listing.
        let are_documents = claim(&Tree::gather(&archive.entries).0).is_some();
        let has_addresses = archive.entries.iter().any(|it| it.attributes.addresses.is_some());
        let is_typed =
            are_documents && (has_addresses || own_containers().any(|own| own.name == format));
        let evidence = if is_several || is_typed { Evidence::Strong } else { Evidence::Any };
        match self.members(&archive, evidence) {
            Ok(found) if !found.is_empty() => Ok(found),
            Err(cause) if !(are_documents && is_several) => Err(cause),
            _ if are_documents => Ok(vec![files(name, format, archive)]),
            _ => Err(FormatError::new("the archive holds no tape, disk, snapshot or program")),
        }
    }

    /// Unless there is a program among the files already, each that is one of a system's own
    /// archives gives way to what it holds. A program's files are often wrapped one by one.
    pub fn expand(&mut self, archive: Archive) -> Result<Archive, FormatError> {
        let container_of = |entry: &Entry| own_containers().find(|it| (it.recognises)(&entry.data));
        if !archive.entries.iter().any(|it| container_of(it).is_some())
            || is_software(&archive.entries)
        {
            return Ok(archive);
        }
        let mut expanded = Archive { entries: Vec::new(), warnings: archive.warnings };
        for entry in archive.entries {
            let Some(container) = container_of(&entry) else {
                expanded.entries.push(entry);
                continue;
            };
            let inner = self.nested(container.is_wrapper, |search| {
                let inner = search.unpack(&entry.path, &entry.data, container)?;
                search.expand(inner)
            });
            match inner {
                Ok(inner) => put_in_place(&mut expanded, &entry.path, container, inner),
                Err(cause) => {
                    self.pay(COST_OF_DAMAGE)?;
                    expanded.warnings.push(format!("left out {}", cause.within(&entry.path)));
                }
            }
            if expanded.entries.len() > archive::MAX_FILES {
                return Err(archive::too_many());
            }
        }
        Ok(expanded)
    }

    fn pay(&mut self, cost: usize) -> Result<(), FormatError> {
        self.room_to_read = self.room_to_read.checked_sub(cost).ok_or_else(archive::too_large)?;
        Ok(())
    }

    /// Those that can be opened, if there are any.
    fn members(
        &mut self,
        archive: &Archive,
        evidence: Evidence,
    ) -> Result<Vec<Found>, FormatError> {
        let (mut found, mut faults) = (Vec::new(), Vec::new());
        for Entry { path, data, .. } in archive.entries.iter().filter(|entry| !entry.is_folder()) {
            match self.file(path, data, evidence) {
                Ok(more) => {
                    self.pay(more.iter().filter_map(Found::medium).map(Medium::memory_used).sum())?;
                    found.extend(more);
                }
                Err(cause) => {
                    self.pay(COST_OF_DAMAGE)?;
                    faults.push(cause.within(path));
                }
            }
        }
        attach_pokes(&mut found);
        found.sort_by_cached_key(|found| (found.rank, natural_key(&found.name)));
        let best = found.first().map(|found| found.rank);
        let warned = archive.warnings.first().map(|it| it.strip_prefix("left out ").unwrap_or(it));
        if best.is_none_or(|best| best >= Rank::Screen)
            && let Some(fault) = faults.first().cloned().or(warned.map(FormatError::new))
        {
            return Err(fault);
        }
        let Some(best) = best else { return Ok(found) };
        found.retain(|found| found.rank <= best.max(Rank::Snapshot));
        found[0].warnings.extend_from_slice(&archive.warnings);
        found[0].warnings.extend(faults.iter().map(|fault| format!("left out {fault}")));
        Ok(found)
    }
}

/// A file's name, less the marks of its container.
fn unpacked_name<'a>(path: &'a str, container: &Container) -> &'a str {
    let name = tree::split_path(path).1;
    let name = tree::addresses::split(name).map_or(name, |(stem, _)| stem);
    let (stem, extension) = split_name(name);
    if container.extensions.contains(&&*extension) { stem } else { name.trim_start_matches("._") }
}

/// Adds what the archive at `path` holds, in a folder of its own unless that is one thing.
fn put_in_place(outer: &mut Archive, path: &str, container: &Container, inner: Archive) {
    let mut prefix = path[..path.len() - tree::split_path(path).1.len()].to_owned();
    let mut tops = inner.entries.iter().map(|entry| entry.path.split('/').next());
    let first = tops.next();
    if tops.any(|top| Some(top) != first) {
        prefix = format!("{prefix}{}/", unpacked_name(path, container));
    }
    let moved = |entry: Entry| Entry { path: format!("{prefix}{}", entry.path), ..entry };
    outer.entries.extend(inner.entries.into_iter().map(moved));
    outer.warnings.extend(inner.warnings.iter().map(|it| FormatError::new(it).within(path).0));
}

fn own_containers() -> impl Iterator<Item = &'static Container> {
    systems::ALL.iter().flat_map(|system| system.containers())
}

pub fn containers() -> impl Iterator<Item = &'static Container> {
    archive::CONTAINERS.iter().chain(own_containers())
}

/// A folder's or an archive's files as one thing, for the system whose programs are among them.
pub fn files(
    name: &str,
    format: &'static str,
    Archive { entries, mut warnings }: Archive,
) -> Found {
    let (files, left_out) = Tree::gather(&entries);
    warnings.extend(tree::left_out(&left_out));
    let system = claim(&files).map(|(_, system)| system);
    Found::new(
        name,
        system,
        Rank::Program,
        Reading { format, content: Content::Files(files), warnings },
    )
}

fn claim(files: &Tree) -> Option<(Confidence, &'static dyn System)> {
    let claims = systems::ALL.iter().filter_map(|&it| Some((it.launcher()?.claim(files)?, it)));
    claims.rev().max_by_key(|&(confidence, _)| confidence)
}

/// A program's own files may look like anything, so only a name can show a disk or tape among them.
pub fn is_software(entries: &[Entry]) -> bool {
    let is_medium =
        |entry: &Entry| single::named_ranks(&entry.path).any(|it| it == Rank::TapeOrDisk);
    claim(&Tree::gather(entries).0).is_some_and(|(confidence, _)| {
        confidence >= Confidence::Likely
            || (confidence > Confidence::Faint && !entries.iter().any(is_medium))
    })
}

/// Gives each thing the POK file with its stem, or else the only POK file.
fn attach_pokes(found: &mut [Found]) {
    /// The most POKEs that are copied, which no real archive comes near.
    const MAX_POKES: usize = 200_000;
    let stem = |found: &Found| {
        let stem = split_name(&found.name).0;
        stem.rsplit('/').next().unwrap_or(stem).to_lowercase()
    };
    let files: std::collections::HashMap<String, Vec<Trainer>> = found
        .iter()
        .filter_map(|found| match &found.content {
            Content::Pokes(trainers) => Some((stem(found), trainers.clone())),
            _ => None,
        })
        .collect();
    let only_one = files.values().next().filter(|_| files.len() == 1);
    let mut copied = 0;
    for found in found.iter_mut().filter(|found| found.rank < Rank::Program) {
        if let Some(trainers) = files.get(&stem(found)).or(only_one)
            && found.pokes.is_empty()
            && copied < MAX_POKES
        {
            copied += trainers.iter().map(|trainer| trainer.pokes.len()).sum::<usize>();
            found.pokes.clone_from(trainers);
        }
    }
}
