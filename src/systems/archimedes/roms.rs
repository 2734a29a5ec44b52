//! Finding RISC OS: among the ROMs given, then in the user's folders.

use super::hardware::{Model, ROM_SIZE};
use crate::{
    machine::Refusal,
    system::{Confidence, RomFile, RomSearch, RomSet, RomTable},
};

/// The start of the kernel's help string, which goes on with its version and date.
const KERNEL: &[u8] = b"UtilityModule\0MOS Utilities\t";

pub struct Table;

impl RomTable for Table {
    fn sizes(&self) -> &'static str {
        "2M for an Archimedes"
    }

    fn recognise(&self, bytes: &[u8]) -> Option<(Confidence, Result<(), Refusal>)> {
        match (bytes.len() == ROM_SIZE, version(bytes)) {
            (true, Some(_)) => Some((Confidence::Signature, Ok(()))),
            (true, None) => Some((Confidence::Plausible, Ok(()))),
            (false, Some(version)) => {
                let size = bytes.len() >> 10;
                let cause = format!("{version} has {size}K, and only ROMs of 2M are supported");
                Some((Confidence::Signature, Err(Refusal(cause))))
            }
            (false, None) => None,
        }
    }

    fn implied_model(&self, _given: &[RomFile]) -> Option<&'static str> {
        Some(Model::A3000.spelling())
    }

    /// In a folder, where any file might have the size, one that names itself comes first, and the
    /// others must at least start with an ARM's unconditional instruction.
    fn find(&self, _model: &str, search: &dyn RomSearch) -> Result<RomSet, Refusal> {
        let in_folders = || {
            let folders = search.user_folders().iter();
            let files =
                folders.flat_map(|it| search.files_in(it, ROM_SIZE as u64..=ROM_SIZE as u64));
            let files = files.filter(|file| file.bytes.get(3).is_some_and(|byte| byte >> 4 == 0xE));
            files.min_by_key(|file| version(&file.bytes).is_none())
        };
        let file = search.given().first().cloned().or_else(in_folders).ok_or_else(|| {
            Refusal(format!(
                "the Archimedes needs RISC OS 3.1 as one ROM image of 2M: put yours in {}, or give \
                 --rom FILE. ROO311 and ArcLibre are Apache-licensed replacements, both untried here",
                search.home()
            ))
        })?;
        let name = version(&file.bytes).unwrap_or_else(|| "a ROM".into());
        Ok(RomSet {
            status: format!("found: {name}, in {}", file.place()),
            images: vec![file.bytes],
        })
    }
}

/// Such as `RISC OS 3.10`.
fn version(rom: &[u8]) -> Option<String> {
    let kernel = &rom[..rom.len().min(ROM_SIZE / 4)];
    let start = kernel.windows(KERNEL.len()).position(|it| it == KERNEL)? + KERNEL.len();
    let number = str::from_utf8(rom.get(start..start + 4)?).ok()?;
    number.parse::<f32>().is_ok().then(|| format!("RISC OS {number}"))
}
