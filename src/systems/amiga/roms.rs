//! Finding a Kickstart: among the ROMs given, then in the user's folders, then in Debian's fs-uae.

use std::path::Path;

use super::hardware::{Kickstart, PROFILE, Rom};
use crate::{
    machine::Refusal,
    media::Blob,
    system::{Confidence, RomFile, RomSearch, RomSet, RomTable},
};

/// Wider than the sizes that are usable, so that a damaged image is named.
const SIZES_IN_FOLDERS: std::ops::RangeInclusive<u64> = (64 << 10) + 1..=2 << 20;

pub const AROS_DOWNLOADS: &str = "https://sourceforge.net/projects/aros/files/nightly2/";

/// A ZIP file that holds AROS.
const DEBIAN_FS_UAE: &str = "/usr/share/fs-uae/fs-uae.dat";
const AROS_IN_FS_UAE: [&str; 2] =
    ["share/fs-uae/aros-amiga-m68k-rom.bin", "share/fs-uae/aros-amiga-m68k-ext.bin"];

/// A ROM, and where it came from.
type FoundRom = (Rom, String);

pub struct Table;

impl RomTable for Table {
    fn sizes(&self) -> &'static str {
        "256K, 512K or 1M for an Amiga"
    }

    fn recognise(&self, bytes: &[u8]) -> Option<(Confidence, Result<(), Refusal>)> {
        let has_header = Rom::recognises(bytes);
        let parsed =
            (has_header || Rom::SIZES.contains(&bytes.len())).then(|| Rom::parse(bytes))?;
        let confidence = match (has_header, &parsed) {
            (true, _) => Confidence::Signature,
            (false, Ok(_)) => Confidence::Plausible,
            (false, Err(_)) => Confidence::Guess,
        };
        Some((confidence, parsed.map(drop)))
    }

    fn decrypt(&self, bytes: &[u8], beside: &dyn Fn(&str) -> Option<Blob>) -> Option<Blob> {
        Rom::decrypt(bytes, || beside("rom.key"))
    }

    fn implied_model(&self, _given: &[RomFile]) -> Option<&'static str> {
        Some(PROFILE.model)
    }

    /// AROS comes in two halves, which may be in different places.
    fn find(&self, _model: &str, search: &dyn RomSearch) -> Result<RomSet, Refusal> {
        let mut roms = parse(search.given());
        if let Some((rom, place)) = roms.first().filter(|(rom, _)| needs_68020(rom)) {
            return Err(Refusal(format!("{place}: {} needs a later Amiga's 68020", rom.name())));
        } else if let Some(Ok(set)) = choose(&roms) {
            return Ok(set);
        }
        let (usable, _) = in_folders(search);
        // A ROM that is no system, such as a diagnostic one, is the last resort.
        let (systems, others): (Vec<_>, _) =
            usable.into_iter().partition(|(rom, _)| rom.is_aros() || rom.version().is_some());
        roms.extend(systems);
        if let Some(Ok(set)) = choose(&roms) {
            return Ok(set);
        }
        roms.extend(in_fs_uae(search).into_iter().chain(others));
        choose(&roms).unwrap_or_else(|| {
            let passed = self.passed_over(search).into_iter().map(|it| format!("; {it}"));
            Err(Refusal(format!(
                "the Amiga 500 needs a ROM: download the free AROS, as \
                 AROS-DATE-amiga-m68k-boot-iso.zip from {AROS_DOWNLOADS}, and run `orangery roms \
                 add FILE`, which also takes your own Kickstart or Debian's fs-uae package{}",
                passed.collect::<String>()
            )))
        })
    }

    fn passed_over(&self, search: &dyn RomSearch) -> Vec<String> {
        let later = if search.given().is_empty() { in_folders(search).1 } else { Vec::new() };
        let line = |(rom, place): &FoundRom| {
            format!("passed over {place}: {} is for a later Amiga than the 500", rom.name())
        };
        later.iter().map(line).collect()
    }
}

/// `None` if there are no ROMs.
fn choose(roms: &[FoundRom]) -> Option<Result<RomSet, Refusal>> {
    let (_, place) = roms.iter().find(|(rom, _)| !rom.is_extension()).or(roms.first())?;
    // If the AROS build is not a known one, its other half is taken to have the most similar path.
    let mut roms = roms.to_vec();
    roms.sort_by_cached_key(|(rom, other)| {
        rom.is_extension().then(|| strsim::levenshtein(place, other))
    });
    let roms: Vec<_> = roms.into_iter().map(|(rom, _)| rom).collect();
    Some(match Kickstart::choose(&roms) {
        Ok(kickstart) => Ok(RomSet {
            images: kickstart.images().into(),
            status: format!("found: {}, in {place}", kickstart.name()),
        }),
        Err(cause) => Err(Refusal(format!("{place}: {cause}"))),
    })
}

/// Kickstart 3.1 for the CD32, the A1200, the A3000 and the A4000, as WinUAE's list of ROMs has it.
fn needs_68020(rom: &Rom) -> bool {
    matches!(rom.version(), Some((40, 60 | 68 | 70)))
}

/// Kickstart 3.0 was made for no 68000. From 3.1.4 on, each model's has the same version.
fn is_for_a_later_amiga((rom, place): &FoundRom) -> bool {
    let name = place.rsplit(['/', '\\']).next().unwrap_or(place).to_lowercase();
    match rom.version() {
        Some((39, _)) => true,
        Some((41.., _)) => ["1200", "3000", "4000", "cd32"].iter().any(|it| name.contains(it)),
        _ => needs_68020(rom),
    }
}

/// A lower rank is preferred. Most of the A500's programs were written for Kickstart 1.3.
fn rank(rom: &Rom) -> (u8, usize) {
    match rom.version() {
        Some((34, _)) => (0, 0),
        Some((version @ 33.., _)) => (1, usize::from(u16::MAX - version)),
        Some(_) => (3, 0),
        None => (2, rom.age_of_aros()),
    }
}

fn parse(files: &[RomFile]) -> Vec<FoundRom> {
    let parse = |file: &RomFile| match Rom::parse(&file.bytes) {
        Ok(rom) => Some((rom, file.place())),
        Err(cause) => {
            if Rom::recognises(&file.bytes) {
                log::warn!("{}: {cause}", file.place());
            }
            None
        }
    };
    files.iter().filter_map(parse).collect()
}

/// The ROMs that suit an A500, with each folder's best first, and then the ROMs for later Amigas.
fn in_folders(search: &dyn RomSearch) -> (Vec<FoundRom>, Vec<FoundRom>) {
    let in_folder = |folder: &Path| {
        let mut roms = parse(&search.files_in(folder, SIZES_IN_FOLDERS));
        roms.sort_by_key(|(rom, _)| rank(rom));
        roms
    };
    let roms = search.user_folders().iter().flat_map(|folder| in_folder(folder));
    roms.partition(|rom| !is_for_a_later_amiga(rom))
}

fn in_fs_uae(search: &dyn RomSearch) -> Vec<FoundRom> {
    let halves = search.in_zip(DEBIAN_FS_UAE.as_ref(), &AROS_IN_FS_UAE, *SIZES_IN_FOLDERS.end());
    parse(&halves.unwrap_or_default())
}
