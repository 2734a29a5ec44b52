//! Telling what one unpacked file is, by asking every format how sure it is.

use std::cmp::Reverse;

use super::name::split_name;
use crate::{
    media::{FormatError, Medium, pok},
    open::writes::{self, Writes},
    state,
    system::{Confidence, Content, Format, Found, Naming, Rank, Reading, System},
    systems,
};

/// Files that users may well try, by the offset and bytes of their signature, and why they cannot
/// be opened.
const UNSUPPORTED: [(usize, &[u8], &str); 5] = [
    (0, b"Rar!", "this is a RAR archive: unpack it first"),
    (0, b"LZX", "this is an LZX archive: unpack it first"),
    (0, b"\xFD7zXZ", "this is an xz file: unpack it first"),
    (4, b"1AY&SY", "this is a bzip2 file: unpack it first"),
    (257, b"ustar", "this is a tar archive: unpack it first"),
];

/// The formats that are no one system's.
const COMMON: &[Format] = &[
    Format {
        extensions: &["state"],
        rank: Rank::Snapshot,
        sniff: |bytes, _| bytes.starts_with(state::MAGIC).then_some(Confidence::Signature),
        read: |bytes| Ok(Reading::new("state", Content::State(bytes.into()))),
    },
    Format {
        extensions: &["pok"],
        rank: Rank::Pokes,
        sniff: |_, naming| naming.confidence().or(Some(Confidence::Faint)),
        read: |bytes| Ok(Reading::new("POK", Content::Pokes(pok::parse(bytes)?))),
    },
    Format {
        extensions: &[],
        rank: Rank::Program,
        sniff: |bytes, _| bytes.starts_with(writes::MAGIC).then_some(Confidence::Signature),
        read: |bytes| Ok(Reading::new("Orangery", Content::Files(Writes::parse(bytes)?.files))),
    },
    Format::unsupported(
        |bytes, _| why_unsupported(bytes).and(Some(Confidence::Signature)),
        |bytes| Err(FormatError::new(why_unsupported(bytes).unwrap_or_default())),
    ),
];

/// How sure the content must make us, where the name does not agree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    /// The user chose this file, so any format that can read it will do.
    Any,
    /// It is one of many in an archive.
    Strong,
}

struct Candidate {
    system: Option<&'static dyn System>,
    format: &'static Format,
    confidence: Confidence,
    is_named: bool,
}

pub fn formats() -> impl Iterator<Item = (Option<&'static dyn System>, &'static Format)> {
    let own =
        |&system: &&'static dyn System| system.formats().iter().map(move |it| (Some(system), it));
    COMMON.iter().map(|format| (None, format)).chain(systems::ALL.iter().flat_map(own))
}

/// The ranks of the formats that a file's name stands for.
pub fn named_ranks(name: &str) -> impl Iterator<Item = Rank> {
    let extension = split_name(name).1;
    formats().filter(move |(_, it)| it.extensions.contains(&&*extension)).map(|(_, it)| it.rank)
}

/// `None` for a file that neither its content nor its name gives any reason to read.
pub fn identify(
    name: &str,
    bytes: &[u8],
    evidence: Evidence,
) -> Option<Result<Found, FormatError>> {
    if let Some(cause) = failed_download(bytes) {
        return named_ranks(name).next().map(|_| Err(FormatError::new(cause)));
    }
    let mut fault = None;
    for Candidate { system, format, confidence, is_named } in candidates(name, bytes, evidence) {
        let was_meant =
            is_named || confidence == Confidence::Signature || format.rank == Rank::TapeOrDisk;
        match (format.read)(bytes) {
            Ok(reading) => return Some(Ok(Found::new(name, system, format.rank, reading))),
            Err(cause) => fault = fault.or(was_meant.then_some(cause)),
        }
    }
    fault.map(Err)
}

/// The surest first, and of those the one that the name agrees with.
fn candidates(name: &str, bytes: &[u8], evidence: Evidence) -> Vec<Candidate> {
    let extension = split_name(name).1;
    let otherwise = named_ranks(name).next().map_or(Naming::Nothing, |_| Naming::AnotherFormat);
    let candidate = |(system, format): (_, &'static Format)| {
        let is_named = format.extensions.contains(&&*extension);
        let confidence =
            (format.sniff)(bytes, if is_named { Naming::ThisFormat } else { otherwise })?;
        let is_enough = is_named || evidence == Evidence::Any || confidence > Confidence::Guess;
        is_enough.then_some(Candidate { system, format, confidence, is_named })
    };
    let mut candidates: Vec<_> = formats().filter_map(candidate).collect();
    candidates.sort_by_key(|it| Reverse((it.confidence, it.is_named)));
    // A file may start with another format's signature by chance, but only its name can show that.
    if candidates.first().is_some_and(|first| first.confidence == Confidence::Signature) {
        candidates.retain(|it| it.confidence == Confidence::Signature || it.is_named);
    }
    candidates
}

/// Reads an image that one of the system's own floppies wrote.
pub fn floppy(system: &dyn System, extension: &str, bytes: &[u8]) -> Result<Medium, FormatError> {
    let mut fault = None;
    for format in system.formats().iter().filter(|it| it.extensions.contains(&extension)) {
        match (format.read)(bytes) {
            Ok(Reading { content: Content::Medium(Medium::Floppy(floppy)), warnings, .. }) => {
                // What was salvaged from a damaged image must not take that image's place.
                let damage = warnings.first().filter(|_| floppy.to_file() != bytes);
                return damage.map_or(Ok(Medium::Floppy(floppy)), |it| Err(FormatError::new(it)));
            }
            outcome => fault = fault.or(outcome.err()),
        }
    }
    Err(fault.unwrap_or_else(|| FormatError::new("not a floppy disk")))
}

/// Why a file that [`identify`] passed over cannot be opened.
pub fn unknown(name: &str, bytes: &[u8]) -> FormatError {
    FormatError::new(match split_name(name).1.as_str() {
        _ if let Some(cause) = failed_download(bytes) => cause,
        "rom" => "this looks like a ROM: give it with --rom",
        "cpt" => {
            "not a usable Compact Pro archive: its directory, at its end, is missing or damaged"
        }
        "state" => "not a saved state: it does not start as one does",
        "zip" | "7z" | "lha" | "lzh" | "gz" | "sit" | "hqx" | "spk" => {
            "not an archive: it does not start as one does"
        }
        _ => "not a tape, disk, snapshot or any other kind of file that Orangery knows",
    })
}

/// Formats with no signature would take these for damaged files of their own.
fn failed_download(bytes: &[u8]) -> Option<&'static str> {
    let text = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    let starts_with =
        |tag: &str| text.get(..tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag.as_bytes()));
    if starts_with("<!doctype html") || starts_with("<html") {
        return Some("this is a web page, so the download probably failed");
    }
    bytes.is_empty().then_some("the file is empty")
}

fn why_unsupported(bytes: &[u8]) -> Option<&'static str> {
    let has = |at: usize, signature| bytes.get(at..).is_some_and(|it| it.starts_with(signature));
    UNSUPPORTED.iter().find(|&&(at, signature, _)| has(at, signature)).map(|&(.., why)| why)
}
