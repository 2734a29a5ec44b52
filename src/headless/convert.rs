//! `orangery convert`: one file to another format, named by the extension, or to a folder.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::complain;
use crate::{
    machine::Export,
    media::{Medium, Written, archive, png, pok, text, tree::Tree},
    open::{Source, read_state},
    state::State,
    store::{self, Store},
    system::{Content, Found, Model},
    systems,
};

pub fn run(input: &Path, output: &Path) -> Result<()> {
    let (store, extension, name) = (store::usual(), store::extension(output), store::name(output));
    let is_folder =
        extension.is_empty() || output.to_string_lossy().ends_with(std::path::is_separator);
    let known = outputs();
    ensure!(
        is_folder || known.contains(&&*extension),
        "{name}: the name must end in {}, or in / for a folder",
        text::extensions(&known)
    );
    ensure!(
        !store.is_same_file(input, output),
        "{name}: this is the input, so it is not written over"
    );
    let source = Source::read(&store, input.into())?;
    let (found, warnings, verb) = if is_folder {
        (&source.found[0], unpack(&*store, &source, output)?, "unpacked")
    } else if extension == "zip" {
        let (files, damage) = files_of(&source)?;
        store.write(output, &archive::write_zip(&files)?)?;
        (&source.found[0], damage, "converted")
    } else {
        let (found, written) =
            first_convertible(&*store, &source, &extension).context(source.name())?;
        store.write(output, &written.bytes)?;
        (found, written.warnings, "converted")
    };
    if let count @ 2.. = source.found.len() {
        complain(&format!(
            "{}: of its {count} files, only {} is {verb}",
            source.name(),
            found.name
        ));
    }
    found.warnings.iter().for_each(|warning| complain(&format!("{}: {warning}", source.name())));
    let subject = if is_folder { source.name() } else { name };
    warnings.iter().for_each(|warning| complain(&format!("{subject}: {warning}")));
    Ok(())
}

fn outputs() -> Vec<&'static str> {
    let mut known = Vec::new();
    for &extension in systems::ALL.iter().flat_map(|it| it.outputs()).chain(&["png", "pok", "zip"])
    {
        if !known.contains(&extension) {
            known.push(extension);
        }
    }
    known
}

/// Of an archive, the first thing that can be written in that format is taken.
fn first_convertible<'a>(
    store: &dyn Store,
    source: &'a Source,
    extension: &str,
) -> Result<(&'a Found, Written)> {
    for found in &source.found {
        let written = match &found.content {
            Content::Pokes(trainers) => {
                (extension == "pok").then(|| pok::write(trainers).into_bytes().into())
            }
            Content::State(bytes) => {
                from_state(found, read_state(store, source.origin.path(), bytes)?, extension)?
            }
            _ => by_system(found, extension)?,
        };
        if let Some(written) = written {
            return Ok((found, written));
        }
    }
    bail!(conversions(&source.found[0]))
}

/// The file's own system is asked first, then the others, since files can go on any system's disk.
fn by_system(found: &Found, extension: &str) -> Result<Option<Written>> {
    let systems = found.system.iter().chain(systems::ALL);
    let mut writers = systems.filter(|system| system.outputs().contains(&extension));
    Ok(writers.find_map(|system| system.convert(found, extension).transpose()).transpose()?)
}

fn from_state(
    found: &Found,
    State { summary, capture }: State,
    extension: &str,
) -> Result<Option<Written>> {
    let model: Model = summary.model.parse()?;
    let machine = model.restore(&capture, &summary.picture)?;
    if extension == "png" {
        return Ok(Some(png::encode(machine.frame()).into()));
    }
    let Some(snapshot) = machine.export(Export::Snapshot) else { return Ok(None) };
    let (system, content) = (Some(model.system), Content::Medium(snapshot));
    by_system(&Found { system, content, ..found.clone() }, extension)
}

fn conversions(found: &Found) -> &'static str {
    match (&found.content, found.system) {
        (Content::Pokes(_), _) => "a POK file converts only to .pok",
        (Content::State(_), _) => {
            "a state converts to .png, and to any snapshot that its machine has"
        }
        (content, Some(system)) => system.conversions(content),
        (_, None) => "files convert to a disk or a folder",
    }
}

/// The files in the source's first part, and warnings about any that could not be read.
fn files_of(source: &Source) -> Result<(Tree, Vec<String>)> {
    let found = &source.found[0];
    Ok(match (&found.content, found.system.and_then(|it| it.launcher())) {
        (Content::Files(files), _) => match found.system {
            Some(system) => system.export(found, files),
            None => (files.clone(), Vec::new()),
        },
        (Content::Medium(disk @ (Medium::Floppy(_) | Medium::HardDisk(_))), Some(launcher)) => {
            let volume = launcher.read_volume(disk).context(source.name())?;
            (volume.files, volume.damage)
        }
        _ => bail!("{}: {}", source.name(), conversions(found)),
    })
}

/// Only a new or empty folder is written to, so no file of the user's is replaced. Returns what
/// could not be read.
fn unpack(store: &dyn Store, source: &Source, folder: &Path) -> Result<Vec<String>> {
    let (files, damage) = files_of(source)?;
    ensure!(store.paths_in(folder).is_empty(), "{}: the folder is not empty", store::name(folder));
    let make =
        |folder: &Path| store.make_folder(folder).map_err(|cause| store::failure(folder, &cause));
    make(folder)?;
    for (path, data) in files.host_files() {
        match data {
            Some(bytes) => store.write(&folder.join(path), &bytes)?,
            None => make(&folder.join(path))?,
        }
    }
    Ok(damage)
}
