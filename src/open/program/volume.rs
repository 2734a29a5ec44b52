//! The files among which a program is: an executable's, a folder's, an archive's or a disk's.

use std::ffi::OsStr;

use anyhow::{Context, Result, bail};

use crate::{
    media::tree::{self, Tree},
    open::{identify, kept::KeptDisk, options::Options, setup::Setup, source::Source},
    store::Identity,
    system::{Content, Launcher, System, Volume},
};

pub struct Contents {
    pub volume: Volume,
    /// Whose files they are.
    pub identity: Identity,
    pub warnings: Vec<String>,
}

impl Contents {
    /// A cover disc keeps its programs in archives. If `wanted` is only in one of those, each
    /// becomes a folder of the same name.
    pub fn unpack_for(&mut self, launcher: &dyn Launcher, wanted: &str) {
        if launcher.find(&self.volume.files, wanted).is_some() {
            return;
        }
        let mut files = self.volume.files.clone();
        for (archive, inner) in identify::archives_among(&self.volume.files) {
            files.remove(archive);
            for (path, entry) in inner.iter() {
                _ = files.add(&format!("{archive}/{path}"), entry.clone());
            }
        }
        let (files, left_out) = launcher.admit(&files);
        if launcher.find(&files, wanted).is_some() {
            self.warnings.extend(tree::left_out(&left_out));
            (self.volume.files, self.volume.disk) = (files, None);
            self.identity = self.identity.part(&self.identity.title(), "unpacked");
        }
    }
}

/// `None` for what is not to be launched, such as a disk that boots when no program was asked for.
pub fn read(
    options: &Options,
    (system, launcher): (&dyn System, &dyn Launcher),
    source: &Source,
    part: usize,
    is_asked: bool,
) -> Result<Option<Contents>> {
    let found = &source.found[part];
    let (identity, mut warnings) = (source.identity(part), source.warnings(part));
    let volume = match &found.content {
        Content::Program(bytes) => {
            let sibling = |ending: &str| {
                let name = [source.file_name(), OsStr::new(ending)].join(OsStr::new(""));
                Some(source.sibling(&name).ok()??.1)
            };
            // A built-in program may have been named in another case.
            let is_same = source.file_name().eq_ignore_ascii_case(&found.name);
            let name = source.file_name().to_str().filter(|_| is_same).unwrap_or(&found.name);
            launcher.lone_program(name, bytes.clone(), &sibling)
        }
        Content::Files(files) => admitted(launcher, &identity.title(), files, &mut warnings),
        Content::Medium(original) if original.is_disk() => {
            let kept = KeptDisk::of(&options.data(), system, &identity);
            let copy = kept.as_ref().map(|kept| kept.read(&kept.file(original), original));
            let disk = copy.and_then(Result::ok).unwrap_or_else(|| original.clone());
            if !is_asked && (launcher.is_bootable(&disk) || options.no_autoload) {
                return Ok(None);
            }
            match launcher.read_volume(&disk) {
                Ok(volume) => {
                    // Only now that the disk is to be launched is a damaged copy reported.
                    kept.inspect(|kept| _ = kept.or_original(original, &mut warnings));
                    volume
                }
                Err(error) if is_asked && source.found.len() == 1 => bail!(error),
                Err(_) => return Ok(None),
            }
        }
        _ => return Ok(None),
    };
    warnings.extend(volume.damage.first().cloned());
    Ok(Some(Contents { volume, identity, warnings }))
}

/// The user's own system disk, archive or folder, if they gave one or its version.
pub fn read_system(
    setup: &Setup,
    system: &dyn System,
    launcher: &dyn Launcher,
    warnings: &mut Vec<String>,
) -> Result<Option<Volume>> {
    let options = setup.options;
    let Some(path) = &options.program.system else { return Ok(None) };
    let is_version = |text: &&str| text.split('.').all(|part| part.parse::<u8>().is_ok());
    if let Some(version) = path.to_str().filter(is_version).filter(|_| !options.store.exists(path))
    {
        let missing = || {
            format!(
                "no system disk of version {version} is in the data folder; `orangery roms add FILE` puts one there"
            )
        };
        return setup.system_disk(system, version).with_context(missing).map(Some);
    }
    let source = Source::read(&options.store, path.as_path().into())?;
    let found = &source.found[0];
    let is_own = found.system.is_some_and(|other| other.name() == system.name());
    warnings.extend(source.warnings(0));
    Ok(Some(match &found.content {
        Content::Medium(disk) if is_own && disk.is_disk() => {
            launcher.read_volume(disk).with_context(|| source.name())?
        }
        Content::Files(files) => admitted(launcher, &source.identity(0).title(), files, warnings),
        _ => bail!("{}: --system takes {}", source.name(), launcher.system_noun()),
    }))
}

fn admitted(
    launcher: &dyn Launcher,
    name: &str,
    files: &Tree,
    warnings: &mut Vec<String>,
) -> Volume {
    let (files, left_out) = launcher.admit(launcher.enclose(name, files).as_ref().unwrap_or(files));
    warnings.extend(tree::left_out(&left_out));
    Volume::new(name, files)
}
