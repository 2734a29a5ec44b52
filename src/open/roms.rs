//! Looking for ROMs: among those given, in the user's folders, and wherever a system says.

use std::{
    io::{BufReader, Read},
    ops::RangeInclusive,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail};

use super::missing::MissingRom;
use crate::{
    machine::Refusal,
    media::Blob,
    store::{self, Kind, Store},
    system::{Confidence, Model, RomFile, RomSearch, RomSet, System},
    systems,
};

#[derive(Clone)]
pub struct Roms {
    store: Arc<dyn Store>,
    given: Vec<Given>,
    user_folders: Vec<PathBuf>,
}

#[derive(Clone)]
struct Given {
    file: RomFile,
    system: &'static dyn System,
    confidence: Confidence,
}

impl Roms {
    pub fn new(store: &Arc<dyn Store>, given: &[PathBuf], data_dir: Option<&Path>) -> Result<Self> {
        let usual = store.usual_folders().map(|folders| folders.data);
        let mut data_folders: Vec<_> =
            data_dir.map(PathBuf::from).into_iter().chain(usual).collect();
        data_folders.dedup();
        let read_given =
            |path: &PathBuf| recognise(read(&**store, path)?).with_context(|| store::name(path));
        Ok(Self {
            store: store.clone(),
            given: given.iter().map(read_given).collect::<Result<_>>()?,
            user_folders: data_folders.into_iter().flat_map(|it| [it.join("roms"), it]).collect(),
        })
    }

    pub fn without_given(&self) -> Self {
        Self { given: Vec::new(), ..self.clone() }
    }

    /// The model that the given ROMs are for, in each system that has any of them.
    pub fn implied_models(&self) -> impl Iterator<Item = Model> {
        systems::ALL.iter().filter_map(|&system| {
            let given = Some(self.given_for(system)).filter(|given| !given.is_empty())?;
            system.roms().implied_model(&given)?.parse().ok()
        })
    }

    /// The ROMs of other systems are ignored, unless only their size made them so.
    pub fn find(&self, model: Model) -> Result<RomSet> {
        let given = self.given_for(model.system);
        let doubtful = self.given.iter().find(|given| given.confidence <= Confidence::Guess);
        if let (Some(Given { file, .. }), []) = (doubtful, &given[..]) {
            let (size, sizes) = (file.bytes.len() >> 10, model.system.roms().sizes());
            bail!("{}: a ROM has {sizes}, not {size}K", file.place());
        }
        let was_given = !given.is_empty();
        let found = model.system.roms().find(model.spelling(), &Search { roms: self, given });
        found.map_err(|refusal| match was_given {
            true => refusal.into(),
            false => MissingRom { model, refusal }.into(),
        })
    }

    pub fn passed_over(&self, system: &dyn System) -> Vec<String> {
        system.roms().passed_over(&Search { roms: self, given: self.given_for(system) })
    }

    /// In the order in which they are searched.
    pub fn user_folders(&self) -> &[PathBuf] {
        &self.user_folders
    }

    /// Where the user should put ROMs.
    pub fn home(&self) -> String {
        let first = self.user_folders.first();
        first.map_or_else(|| "DIR/roms for --data-dir DIR".into(), |folder| store::name(folder))
    }

    fn given_for(&self, system: &dyn System) -> Vec<RomFile> {
        let own = self.given.iter().filter(|given| given.system.name() == system.name());
        own.map(|given| given.file.clone()).collect()
    }
}

/// An encrypted ROM is decrypted, if its key is beside it.
pub fn read(store: &dyn Store, path: &Path) -> Result<RomFile> {
    let beside = |name: &str| Some(store.read(&store.sibling(path, name.as_ref())?).ok()?.into());
    Ok(RomFile { path: path.into(), bytes: decrypted(store.read(path)?.into(), &beside) })
}

pub fn decrypted(bytes: Blob, beside: &dyn Fn(&str) -> Option<Blob>) -> Blob {
    systems::ALL.iter().find_map(|system| system.roms().decrypt(&bytes, beside)).unwrap_or(bytes)
}

/// The system that is surest of a ROM, how sure it is, and whether the ROM is usable.
pub fn verdict(bytes: &[u8]) -> Option<(&'static dyn System, Confidence, Result<(), Refusal>)> {
    let verdicts = systems::ALL.iter().filter_map(|&it| Some((it, it.roms().recognise(bytes)?)));
    let (system, (confidence, usable)) = verdicts.rev().max_by_key(|(_, (it, _))| *it)?;
    Some((system, confidence, usable))
}

fn recognise(file: RomFile) -> Result<Given> {
    match verdict(&file.bytes) {
        Some((system, confidence, usable)) => {
            Ok(usable.map(|()| Given { file, system, confidence })?)
        }
        None => {
            let sizes: Vec<_> = systems::ALL.iter().map(|system| system.roms().sizes()).collect();
            bail!("{} bytes is not the size of a ROM ({})", file.bytes.len(), sizes.join("; "))
        }
    }
}

/// What one system sees.
struct Search<'a> {
    roms: &'a Roms,
    given: Vec<RomFile>,
}

impl RomSearch for Search<'_> {
    fn given(&self) -> &[RomFile] {
        &self.given
    }

    fn user_folders(&self) -> &[PathBuf] {
        &self.roms.user_folders
    }

    fn home(&self) -> String {
        self.roms.home()
    }

    fn files_in(&self, folder: &Path, sizes: RangeInclusive<u64>) -> Vec<RomFile> {
        let store = &self.roms.store;
        let fits = |path: &PathBuf| {
            store.status(path).is_ok_and(|it| it.kind == Kind::File && sizes.contains(&it.size))
        };
        store
            .paths_in(folder)
            .into_iter()
            .filter(fits)
            .filter_map(|path| read(&**store, &path).ok())
            .collect()
    }

    fn in_zip(&self, zip: &Path, members: &[&str], limit: u64) -> Option<Vec<RomFile>> {
        let mut archive =
            zip::ZipArchive::new(BufReader::new(self.roms.store.open(zip).ok()?)).ok()?;
        let read = |member: &&str| {
            let mut bytes = Vec::new();
            archive.by_name(member).ok()?.take(limit).read_to_end(&mut bytes).ok()?;
            Some(RomFile { path: zip.into(), bytes: bytes.into() })
        };
        members.iter().map(read).collect()
    }
}
