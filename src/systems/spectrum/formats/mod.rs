//! The Spectrum's file formats, and how each is told from the others.

pub mod basic;
pub mod cartridge;
pub mod disk;
mod media;
pub mod rzx;
pub mod screen;
pub mod snapshot;
pub mod tape;

use std::sync::Arc;

use snapshot::Snapshot;
use tape::{Likeness, Tape};

use crate::{
    media::{FormatError, Medium, is_wav},
    system::{Confidence, Format, Naming, Rank, Reading, TapeWriter},
};

const CREATOR_NAME: &str = "Orangery";

macro_rules! disk_format {
    ($format:ident, $extensions:expr) => {
        Format {
            extensions: &$extensions,
            rank: Rank::TapeOrDisk,
            sniff: |bytes, naming| disk::Format::$format.sniff(bytes, naming),
            read: |bytes| disk::Format::$format.reading(bytes),
        }
    };
}

pub const ALL: &[Format] = &[
    Format {
        extensions: &["szx"],
        rank: Rank::Snapshot,
        sniff: |bytes, naming| {
            signed(bytes.starts_with(snapshot::SZX_SIGNATURE)).or(naming.confidence())
        },
        read: |bytes| read_snapshot(snapshot::Format::Szx, bytes),
    },
    Format {
        extensions: &["z80"],
        rank: Rank::Snapshot,
        // It has no signature, but versions 2 and 3 put 0 where version 1 has PC.
        sniff: |bytes, naming| match (naming, bytes.get(6..8)) {
            (Naming::ThisFormat, _) => Some(Confidence::Likely),
            (_, Some([0, 0])) => Some(Confidence::Plausible),
            _ => Some(Confidence::Guess),
        },
        read: |bytes| read_snapshot(snapshot::Format::Z80, bytes),
    },
    Format {
        extensions: &["sna"],
        rank: Rank::Snapshot,
        sniff: |_, naming| naming.confidence().or(Some(Confidence::Guess)),
        read: |bytes| read_snapshot(snapshot::Format::Sna, bytes),
    },
    Format {
        extensions: &["rzx"],
        rank: Rank::Snapshot,
        sniff: |bytes, naming| signed(bytes.starts_with(rzx::SIGNATURE)).or(naming.confidence()),
        read: |bytes| {
            if let Some(incomplete) = rzx::Incomplete::recognise(bytes) {
                return Ok(Reading::medium("RZX", Medium::Recording(Arc::new(incomplete)), &[]));
            }
            let recording = Arc::new(rzx::Recording::parse(bytes.into())?);
            Ok(Reading::medium("RZX", Medium::Recording(recording.clone()), recording.warnings()))
        },
    },
    cartridge::FORMAT,
    Format {
        extensions: &["scr"],
        rank: Rank::Screen,
        sniff: |bytes, naming| {
            naming.confidence().or((bytes.len() == screen::SIZE).then_some(Confidence::Faint))
        },
        read: |bytes| Ok(Reading::medium("SCR", Medium::Screen(screen::parse(bytes)?), &[])),
    },
    Format {
        extensions: &["tap", "tzx", "pzx", "csw"],
        rank: Rank::TapeOrDisk,
        sniff: sniff_tape,
        read: read_tape,
    },
    Format {
        extensions: &["wav"],
        rank: Rank::Sound,
        sniff: |bytes, naming| {
            signed(is_wav(bytes)).or(naming.confidence().and(Some(Confidence::Faint)))
        },
        read: read_tape,
    },
    disk_format!(Dsk, ["dsk"]),
    disk_format!(Trd, ["trd"]),
    disk_format!(Scl, ["scl"]),
    disk_format!(Fdi, ["fdi"]),
    disk_format!(Td0, ["td0"]),
    disk_format!(Udi, ["udi"]),
    disk_format!(Hobeta, ["$b", "$c"]),
];

pub const TAPE_WRITER: TapeWriter = TapeWriter {
    extensions: &["tap", "tzx"],
    append: |file, extension, block| {
        let format = if extension == "tzx" { tape::Format::Tzx } else { tape::Format::Tap };
        tape::append(file, format, block)
    },
};

/// The snapshot that a medium is, or that a recording starts from.
pub fn first_snapshot(medium: &Medium) -> Option<Arc<Snapshot>> {
    let of_recording = || medium.downcast::<rzx::Recording>()?.snapshots().next().cloned();
    medium.downcast().or_else(of_recording)
}

fn signed(has_signature: bool) -> Option<Confidence> {
    has_signature.then_some(Confidence::Signature)
}

/// Nearly anything reads as a TAP with a damaged end, so the name alone counts for little.
fn sniff_tape(bytes: &[u8], naming: Naming) -> Option<Confidence> {
    match (tape::Format::from_signature(bytes), tape::likeness(bytes), naming) {
        (Some(tape::Format::Wav), ..) => None,
        (Some(_), ..) => Some(Confidence::Signature),
        (None, Likeness::Sure, _) => Some(Confidence::Likely),
        (None, _, Naming::ThisFormat) | (None, Likeness::Possible, Naming::Nothing) => {
            Some(Confidence::Faint)
        }
        _ => None,
    }
}

fn read_tape(bytes: &[u8]) -> Result<Reading, FormatError> {
    let tape = Arc::new(Tape::parse_slice(bytes)?);
    Ok(Reading::medium(tape.format().name(), Medium::Tape(tape.clone()), tape.warnings()))
}

fn read_snapshot(format: snapshot::Format, bytes: &[u8]) -> Result<Reading, FormatError> {
    let (snapshot, warnings) = Snapshot::read(format, bytes)?;
    Ok(Reading::medium(format.name(), Medium::Snapshot(Arc::new(snapshot)), &warnings))
}

/// Our name in a field of `width` bytes, then our major and minor version as words.
fn creator(width: usize) -> Vec<u8> {
    let mut field = CREATOR_NAME.as_bytes().to_vec();
    field.resize(width, 0);
    for number in [env!("CARGO_PKG_VERSION_MAJOR"), env!("CARGO_PKG_VERSION_MINOR")] {
        field.extend(number.parse().unwrap_or(0_u16).to_le_bytes());
    }
    field
}
