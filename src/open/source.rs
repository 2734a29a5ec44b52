//! A file that has been read and identified.

use std::{
    borrow::Cow,
    ffi::OsStr,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail};

use super::{companions, folder, identify, playlist};
use crate::{
    machine::Refusal,
    media::{Blob, Medium, pok},
    state::State,
    store::{self, Identity, Store, bases},
    system::{BuiltIn, Content, Found, Rank, Reading},
    systems,
};

/// Where a file can be read from again.
#[derive(Clone, Debug)]
pub enum Origin {
    /// A file, a folder, or the name of a built-in program.
    Path(PathBuf),
    Bytes {
        name: PathBuf,
        bytes: Blob,
    },
}

impl Origin {
    /// As the user named it.
    pub fn path(&self) -> &Path {
        let (Self::Path(path) | Self::Bytes { name: path, .. }) = self;
        path
    }
}

impl From<&Path> for Origin {
    fn from(path: &Path) -> Self {
        Self::Path(path.into())
    }
}

pub struct Source {
    pub origin: Origin,
    /// Never empty. An archive may hold several things.
    pub found: Vec<Found>,
    /// If the other parts came from files beside this one, the index of its own.
    pub own_part: Option<usize>,
    store: Arc<dyn Store>,
    built_in: Option<&'static BuiltIn>,
    /// What it is known by: its bytes, or for a folder, whose files change, its place.
    key: Blob,
}

pub fn built_in_programs() -> impl Iterator<Item = &'static BuiltIn> {
    systems::ALL.iter().flat_map(|system| system.built_in())
}

impl Source {
    pub fn read(store: &Arc<dyn Store>, origin: Origin) -> Result<Self> {
        let (path, mut built_in) = (origin.path(), None);
        // It is copied into shared memory only once it has been accepted.
        let key: Cow<[u8]> = match &origin {
            Origin::Bytes { bytes, .. } => Cow::Borrowed(bytes),
            Origin::Path(_) if let Some(program) = built_in_program(&**store, path) => {
                built_in.insert(program).bytes.into()
            }
            Origin::Path(_) if store.is_folder(path) => return Self::folder(store, origin),
            Origin::Path(_) => store.read(path)?.into(),
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let (Origin::Path(_), None) = (&origin, built_in)
            && let Ok(sidecar) = store.read(&path.with_file_name(format!("._{name}")))
            && let Some(found) = identify::forked_program(&name, &key, &sidecar)
        {
            let key = [&key[..], &sidecar].concat().into();
            let found = vec![found];
            return Ok(Self { origin, found, own_part: None, store: store.clone(), built_in, key });
        }
        let found = match &origin {
            _ if let Some(bare) = built_in.and_then(bare_machine) => Ok(vec![bare]),
            Origin::Path(_) if playlist::is_playlist(path) => playlist::read(&**store, path, &key),
            _ => identify::identify(&name, &key).map_err(Into::into),
        };
        let found = found.with_context(|| store::name(path))?;
        let key = match &origin {
            Origin::Bytes { bytes, .. } => bytes.clone(),
            Origin::Path(_) => key.into(),
        };
        Ok(Self { origin, found, own_part: None, store: store.clone(), built_in, key })
    }

    /// Adds what lies beside it of the same game: a tape's other sides, or the disks after a first.
    pub fn with_companions(mut self) -> Self {
        let (Origin::Path(path), [own]) = (&self.origin, &self.found[..]) else { return self };
        let Some(own_kind @ (_, is_disk)) = removable_kind(own) else { return self };
        let game = companions::beside(&*self.store, path, is_disk);
        let Some((files, place)) = game.filter(|&(_, place)| place == 0 || !is_disk) else {
            return self;
        };
        let read = |path: &PathBuf| {
            let source = Self::read(&self.store, path.as_path().into()).ok()?;
            let pokes = source.cheats_beside().unwrap_or_default();
            let [mut found] = source.found.try_into().ok()?;
            found.pokes.extend(pokes);
            (removable_kind(&found) == Some(own_kind)).then_some(found)
        };
        let earlier: Vec<_> = files[..place].iter().filter_map(read).collect();
        let later: Vec<_> = files[place + 1..].iter().map_while(read).collect();
        self.own_part = (earlier.len() + later.len() > 0).then_some(earlier.len());
        self.found.splice(..0, earlier);
        self.found.extend(later);
        self
    }

    fn folder(store: &Arc<dyn Store>, origin: Origin) -> Result<Self> {
        let place = store.canonical(origin.path()).unwrap_or(origin.path().into());
        let name = place.file_name().unwrap_or_default().to_string_lossy();
        let found = vec![identify::folder(&name, folder::read(&**store, origin.path())?)];
        let key = place.as_os_str().as_encoded_bytes().into();
        Ok(Self { origin, found, own_part: None, store: store.clone(), built_in: None, key })
    }

    /// As messages show it.
    pub fn name(&self) -> String {
        store::name(self.origin.path())
    }

    pub fn names(&self) -> Vec<String> {
        self.found.iter().map(|found| found.name.clone()).collect()
    }

    pub fn is_folder(&self) -> bool {
        self.found[0].format == "folder"
    }

    /// Whether it is a state or a snapshot, and no more than that.
    pub fn is_save(&self) -> bool {
        matches!(&self.found[..], [only] if only.rank == Rank::Snapshot
            && !matches!(only.medium(), Some(Medium::Recording(_))))
    }

    /// What is wrong with one of its parts, though it could be read.
    pub fn warnings(&self, part: usize) -> Vec<String> {
        let warnings = self.found[part].warnings.iter();
        warnings.map(|warning| format!("{}: {warning}", self.name())).collect()
    }

    pub fn identity(&self, part: usize) -> Identity {
        let found = &self.found[part];
        match (&found.content, self.built_in) {
            // What it has written is to outlast this version of it.
            (Content::Program(_) | Content::Rom(_) | Content::BareMachine, Some(own)) => {
                Identity::new(own.name, own.name.as_bytes())
            }
            (Content::Medium(Medium::Tape(tape)), _) => {
                Identity::new(&found.title(), tape.identity())
            }
            (Content::Medium(Medium::Floppy(disk)), _) => {
                Identity::new(&found.title(), disk.identity())
            }
            (Content::Medium(Medium::HardDisk(disk)), _) => {
                Identity::with_digest(&found.title(), disk.base_digest())
            }
            _ if self.is_folder() => Identity::new(&found.name, &self.key),
            _ => Identity::new(&found.title(), &self.key),
        }
    }

    /// The name of its file, as that was written.
    pub fn file_name(&self) -> &OsStr {
        self.built_in
            .map_or(self.origin.path().file_name().unwrap_or_default(), |it| it.name.as_ref())
    }

    /// The file beside it that has this name, in any letter case, and where that is.
    pub fn sibling(&self, name: &OsStr) -> Result<Option<(PathBuf, Blob)>> {
        if let Some(program) = self.built_in {
            let own = program.siblings.iter().find(|(own, _)| name.eq_ignore_ascii_case(own));
            return Ok(own.map(|&(name, bytes)| (name.into(), bytes.into())));
        }
        let Origin::Path(path) = &self.origin else { return Ok(None) };
        let Some(file) = self.store.sibling(path, name) else { return Ok(None) };
        let bytes = self.store.read(&file)?;
        Ok(Some((file, bytes.into())))
    }

    /// The cheats of the POK file that has its stem, if there is one.
    pub fn cheats_beside(&self) -> Result<Vec<pok::Trainer>> {
        match self.sibling(Path::new(self.file_name()).with_extension("pok").as_os_str())? {
            Some((file, bytes)) => pok::parse(&bytes).with_context(|| store::name(&file)),
            None => Ok(Vec::new()),
        }
    }
}

/// The system of a tape or a floppy, and whether it is a floppy. A game's sides agree in both.
pub fn removable_kind(found: &Found) -> Option<(&'static str, bool)> {
    let medium = found.medium().filter(|it| matches!(it, Medium::Tape(_) | Medium::Floppy(_)))?;
    Some((found.system?.name(), medium.is_disk()))
}

/// The program that `path` names, unless a file has that name. `NAME/` cannot be a file, so it
/// names the program unless a folder is there.
pub fn built_in_program(store: &dyn Store, path: &Path) -> Option<&'static BuiltIn> {
    let (name, is_hidden) = match path.to_str()?.strip_suffix('/') {
        Some(name) => (name, store.is_folder(path)),
        None => (path.to_str()?, store.is_file(path)),
    };
    built_in_programs().find(|it| !is_hidden && name.eq_ignore_ascii_case(it.name))
}

fn bare_machine(program: &BuiltIn) -> Option<Found> {
    let is_it = |own: &BuiltIn| own.name == program.name && own.bytes.is_empty();
    let system = systems::ALL.iter().find(|system| system.built_in().iter().any(is_it))?;
    let reading = Reading::new("machine", Content::BareMachine);
    Some(Found::new(program.name, Some(*system), Rank::Program, reading))
}

pub fn read_cheats(store: &dyn Store, file: &Path) -> Result<Vec<pok::Trainer>> {
    pok::parse(&store.read(file)?).with_context(|| store::name(file))
}

/// Any hard disk image that the state does not hold is looked for beside its `file`.
pub fn read_state(store: &dyn Store, file: &Path, bytes: &[u8]) -> Result<State, Refusal> {
    State::decode(bytes, &|digest| {
        let base = bases::read(store, file.parent().unwrap_or(file), digest);
        base.map_err(|cause| Refusal(format!("its hard disk is missing: {cause:#}")))
    })
}

/// Finds a name by its whole text, by its number, or by a piece that only one name has.
pub fn pick(names: &[String], wanted: &str) -> Result<usize> {
    let lower = wanted.to_lowercase();
    let matching = |matches: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..names.len()).filter(|&index| matches(&names[index].to_lowercase())).collect()
    };
    let numbered = wanted.parse().ok().filter(|number| (1..=names.len()).contains(number));
    if let Some(index) = matching(&|it| it == lower).first().copied().or(numbered.map(|it| it - 1))
    {
        return Ok(index);
    }
    match matching(&|name| name.contains(&lower))[..] {
        [index] => Ok(index),
        [] => bail!("{wanted:?} is none of: {}", names.join(", ")),
        _ => bail!("{wanted:?} fits more than one of: {}", names.join(", ")),
    }
}
