//! What `orangery convert` makes of RISC OS's files and discs.

use super::formats::{
    adfs::{self, WriteError},
    archives::spark,
    disc::{Disc, Format},
    files,
};
use crate::{
    media::{
        Floppy, FormatError, Written,
        tree::{self, Tree},
    },
    system::{Content, Found},
};

pub const OUTPUTS: &[&str] = &["adf", "add", "adl", "arc", "spk"];

pub fn conversions(content: &Content) -> &'static str {
    match content {
        Content::Rom(_) => "a ROM converts to no other format",
        _ => "RISC OS files and discs convert to .adf, .add, .adl, .arc, .zip or a folder",
    }
}

/// `None` unless there are files or a disc to convert. `extension` is one of [`OUTPUTS`].
pub fn convert(found: &Found, extension: &str) -> Result<Option<Written>, FormatError> {
    let formats: &[Format] = match extension {
        "adl" => &[Format::L],
        "add" => &[Format::D],
        "adf" => &[Format::E, Format::F],
        _ => &[],
    };
    let disc = found.medium().and_then(|medium| medium.downcast::<Disc>());
    let (title, (files, mut warnings)) = match (&found.content, disc) {
        (Content::Files(files), _) => (found.title(), exported(found, files)),
        // Any disc may be called `.adf`.
        (_, Some(disc)) if extension == "adf" || disc.format.is_some_and(|it| formats == [it]) => {
            return Ok(Some(disc.to_file().into()));
        }
        (_, Some(disc)) => adfs::read(&disc).map(|it| (it.name, (it.files, it.damage)))?,
        (_, None) => return Ok(None),
    };
    let max_name = if formats.is_empty() { spark::MAX_NAME } else { adfs::MAX_NAME };
    let files = files::shorten(&files, max_name, &mut warnings)?;
    let mut discs = formats.iter().map(|&format| adfs::write(format, &title, &files));
    let bytes = match discs.next() {
        Some(Err(full @ WriteError::Full(_))) => discs.next().unwrap_or(Err(full)),
        disc => disc.unwrap_or_else(|| Ok(spark::write(&files))),
    };
    Ok(Some(Written { bytes: bytes.map_err(|it| FormatError::new(it.to_string()))?, warnings }))
}

/// A folder's or an archive's files as they go into another format, and what is left out.
pub fn exported(found: &Found, files: &Tree) -> (Tree, Vec<String>) {
    let name = if found.format == "folder" { &*found.name } else { "" };
    let (files, refused) = files::admit(&files::in_own_folder(name, files));
    (files, tree::left_out(&refused).into_iter().collect())
}
