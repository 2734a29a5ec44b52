//! Floppy disks of the +3 and of TR-DOS. Every format is read onto the same tracks.

mod dsk;
mod fdi;
pub mod plus3dos;
mod scl;
mod td0;
#[cfg(test)]
mod tests;
mod trd;
pub mod trdos;
mod udi;

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::{
    media::{
        Blob, Floppy, FormatError, Image, Medium, Written,
        track::{Density, Flaw, Sector, Track},
    },
    system::{Confidence, Naming, Reading},
};

/// TR-DOS counts its tracks, which are of either side, in a byte.
pub const MAX_CYLINDERS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Dsk,
    Trd,
    Scl,
    Fdi,
    Td0,
    Udi,
    /// One file of a TR-DOS disk, with its entry in the catalogue.
    Hobeta,
}

impl Format {
    #[cfg(any(test, feature = "internals"))]
    pub const ALL: [Self; 7] =
        [Self::Dsk, Self::Trd, Self::Scl, Self::Fdi, Self::Td0, Self::Udi, Self::Hobeta];

    pub fn name(self) -> &'static str {
        ["DSK", "TRD", "SCL", "FDI", "TD0", "UDI", "Hobeta"][self as usize]
    }

    pub fn sniff(self, bytes: &[u8], naming: Naming) -> Option<Confidence> {
        let is_named = naming == Naming::ThisFormat;
        let (is_so, confidence) = match self {
            // Other machines' disks are called `.dsk` too.
            Self::Dsk => return dsk::has_signature(bytes).then_some(Confidence::Signature),
            Self::Trd if is_named && fdi::has_signature(bytes) => (true, Confidence::Signature),
            Self::Trd => (trd::has_structure(bytes), Confidence::Likely),
            Self::Scl => (bytes.starts_with(scl::SIGNATURE), Confidence::Signature),
            Self::Fdi => (fdi::has_signature(bytes), Confidence::Signature),
            Self::Td0 => (td0::has_signature(bytes), Confidence::Signature),
            Self::Udi => (bytes.starts_with(udi::SIGNATURE), Confidence::Signature),
            Self::Hobeta => (scl::is_hobeta(bytes), Confidence::Likely),
        };
        is_so.then_some(confidence).or(naming.confidence())
    }

    pub fn reading(self, bytes: &[u8]) -> Result<Reading, FormatError> {
        let (disk, warnings) = Disk::read(self, bytes)?;
        Ok(Reading::medium(self.name(), Medium::Floppy(Arc::new(disk)), &warnings))
    }
}

/// The format in which a disk is written back. A DSK is the +3's, and the others are TR-DOS's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Dsk,
    /// If a program formats it in a way that TRD cannot hold, it is written as an FDI named `.trd`.
    Trd,
    Fdi,
}

/// All of a disk but its tracks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    pub kind: Kind,
    pub is_two_sided: bool,
    /// A 3-inch disk goes into its drive either way up.
    pub is_turned_over: bool,
}

impl Shape {
    pub fn is_for_plus3(self) -> bool {
        self.kind == Kind::Dsk
    }

    pub fn sides(self) -> usize {
        1 + usize::from(self.is_two_sided)
    }
}

#[derive(Clone, Debug)]
pub struct Disk {
    pub shape: Shape,
    /// Indexed by twice the cylinder plus the side, even on a one-sided disk.
    tracks: Vec<Track>,
    /// The file that it was read from, or else the one that it would be written as.
    image: OnceLock<Blob>,
}

impl Disk {
    pub fn new(shape: Shape, tracks: Vec<Track>) -> Self {
        Self { shape, tracks, image: OnceLock::new() }
    }

    /// From tracks in the order in which images have them.
    fn of_sides(kind: Kind, sides: usize, tracks: impl IntoIterator<Item = Track>) -> Self {
        let other_side = || (sides == 1).then(Track::default);
        let tracks = tracks.into_iter().flat_map(|it| [it].into_iter().chain(other_side()));
        Self::new(Shape { kind, is_two_sided: sides == 2, is_turned_over: false }, tracks.collect())
    }

    /// The disk, and what is wrong with its image.
    pub fn read(format: Format, bytes: &[u8]) -> Result<(Self, Vec<String>), FormatError> {
        let mut warnings = Vec::new();
        let disk = match format {
            Format::Dsk => dsk::read(bytes, &mut warnings),
            Format::Trd if fdi::has_signature(bytes) => fdi::read(bytes)
                .map(|it| Self { shape: Shape { kind: Kind::Trd, ..it.shape }, ..it }),
            Format::Trd => {
                let warning = "it is cut short, so some of its files are incomplete";
                warnings.extend(trd::is_cut_short(bytes).then(|| warning.to_owned()));
                trd::read(bytes)
            }
            Format::Scl => scl::read(bytes, &mut warnings),
            Format::Fdi => fdi::read(bytes),
            Format::Td0 => td0::read(bytes),
            Format::Udi => udi::read(bytes),
            Format::Hobeta => scl::read_hobeta(bytes),
        };
        let disk = disk.map_err(|it| it.within(format!("not a usable {} disk", format.name())))?;
        Ok((Self { image: Blob::from(bytes).into(), ..disk }, warnings))
    }

    /// `None` for a format that is not written, or is the other machine's.
    pub fn write(&self, extension: &str) -> Result<Option<Written>, FormatError> {
        Ok(Some(match (extension, self.shape.is_for_plus3()) {
            ("dsk", true) => dsk::write(self).into(),
            ("fdi", false) => fdi::write(self).into(),
            ("trd", false) => trd::write(self),
            ("scl", false) => scl::write(self)?,
            _ => return Ok(None),
        }))
    }

    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    pub fn cylinders(&self) -> usize {
        self.tracks.len().div_ceil(2)
    }

    /// Each track with its cylinder and side, in the order in which images have them.
    fn image_order(&self) -> impl Iterator<Item = (u8, u8, Track)> {
        let numbers = (0..2 * self.cylinders()).step_by(3 - self.shape.sides());
        let track = |number: usize| self.tracks.get(number).cloned().unwrap_or_default();
        numbers.map(move |number| ((number / 2) as u8, (number % 2) as u8, track(number)))
    }

    /// The data of a sound sector, by its track's place in [`tracks`](Self::tracks) and its number.
    fn sector(&self, track: usize, number: u8) -> Option<&[u8]> {
        let is_it = |sector: &Sector| sector.id[2] == number && sector.flaw.is_none();
        Some(self.tracks.get(track)?.sectors().find(is_it)?.reading(0))
    }

    /// How many sectors it has of each kind that copy protection uses.
    pub fn unusual_sectors(&self) -> [(&'static str, usize); 5] {
        let count = |is_so: fn(&Sector) -> bool| {
            self.tracks.iter().flat_map(Track::sectors).filter(is_so).count()
        };
        [
            ("weak", count(|it| it.readings() > 1)),
            ("deleted", count(|it| it.is_deleted)),
            ("oversized", count(|it| it.id[3] >= 6)),
            ("bad", count(|it| matches!(it.flaw, Some(Flaw::IdCrc | Flaw::DataCrc)))),
            ("empty", count(|it| it.flaw == Some(Flaw::NoData))),
        ]
    }
}

fn check_geometry(cylinders: usize, sides: usize) -> Result<(), FormatError> {
    match (cylinders, sides) {
        (..=MAX_CYLINDERS, 1 | 2) => Ok(()),
        (_, 1 | 2) => {
            Err(FormatError(format!("it has more than the limit of {MAX_CYLINDERS} cylinders")))
        }
        _ => Err(FormatError(format!("it has {sides} sides"))),
    }
}

fn recorded<'a>(
    density: Density,
    sectors: impl IntoIterator<Item = Sector<'a>>,
) -> Result<Track, FormatError> {
    Track::recorded(density, sectors).ok_or_else(overfull)
}

fn overfull() -> FormatError {
    FormatError::new("it holds more than the limit of 255 sectors or 60K")
}

/// Adds the cylinder and side of an image's `number`th track to an error.
fn in_track(number: usize, sides: usize) -> impl Fn(FormatError) -> FormatError {
    move |cause| cause.within(format_args!("cylinder {}, side {}", number / sides, number % sides))
}

impl Image for Disk {
    fn memory_used(&self) -> usize {
        let tracks: usize = self.tracks.iter().map(|track| track.blob().len()).sum();
        tracks + self.image.get().map_or(0, |image| image.len())
    }
}

impl Floppy for Disk {
    fn identity(&self) -> &[u8] {
        self.image.get_or_init(|| self.to_file().into())
    }

    fn extension(&self) -> &'static str {
        match self.shape.kind {
            Kind::Dsk => "dsk",
            Kind::Trd => "trd",
            Kind::Fdi => "fdi",
        }
    }

    fn to_file(&self) -> Vec<u8> {
        match self.shape.kind {
            Kind::Dsk => dsk::write(self),
            Kind::Trd if let Some(image) = trd::lossless_image(self) => image,
            Kind::Trd | Kind::Fdi => fdi::write(self),
        }
    }

    fn turned_over(&self) -> Option<Medium> {
        let shape = Shape { is_turned_over: !self.shape.is_turned_over, ..self.shape };
        let has_other_side = shape.is_for_plus3() && shape.is_two_sided;
        has_other_side.then(|| Medium::Floppy(Arc::new(Self { shape, ..self.clone() })))
    }
}
