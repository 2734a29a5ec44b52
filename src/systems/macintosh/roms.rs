//! Recognising Apple's ROMs, and finding one: among the ROMs given, then in the user's folders.
//!
//! A ROM's first long is the sum of its other words, and is the number by which it is known.

use super::hardware::{APPLE_ROMS, Model};
use crate::{
    machine::Refusal,
    system::{Confidence, RomFile, RomSearch, RomSet, RomTable},
};

/// The Classic's sum leaves out its disk, which fills most of the rest.
const CLASSIC_SUMMED: usize = 256 << 10;
const MIN_SIZE: usize = 64 << 10;
const MAX_SIZE: usize = 4 << 20;

struct Rom<'a> {
    model: Model,
    /// Without any padding.
    image: &'a [u8],
    /// Its place in [`APPLE_ROMS`]. `None` for one that is not Apple's.
    version: Option<usize>,
}

fn long(bytes: &[u8], index: usize) -> Option<u32> {
    bytes.as_chunks().0.get(index).copied().map(u32::from_be_bytes)
}

fn sum_fits(bytes: &[u8]) -> bool {
    let words = bytes.as_chunks().0.iter().skip(2).map(|&word| u16::from_be_bytes(word));
    let sum = words.map(u32::from).fold(0, u32::wrapping_add);
    sum != 0 && Some(sum) == long(bytes, 0)
}

fn parse(bytes: &[u8]) -> Option<Result<Rom<'_>, Refusal>> {
    let (first, start) = (long(bytes, 0)?, long(bytes, 1)?);
    if let Some(version) = APPLE_ROMS.iter().position(|rom| rom.0 == first) {
        let (_, model, name) = APPLE_ROMS[version];
        let size = model.rom_size();
        return Some(match bytes.get(..size) {
            None => {
                Err(Refusal(format!("this {name} is cut short: it should have {}K", size >> 10)))
            }
            Some(image) if sum_fits(&image[..size.min(CLASSIC_SUMMED)]) => {
                Ok(Rom { model, image, version: Some(version) })
            }
            Some(_) => Err(Refusal(format!("this {name} is damaged: its checksum is wrong"))),
        });
    }
    let size = Model::Plus.rom_size();
    if bytes.len() == size && start.is_multiple_of(2) && (start & !0x40_0000) < size as u32 {
        return (start != 0).then_some(Ok(Rom { model: Model::Plus, image: bytes, version: None }));
    }
    let reason =
        "it is the ROM of a Macintosh that is not emulated; only the Plus and the Classic are";
    ((MIN_SIZE..=MAX_SIZE).contains(&bytes.len()) && sum_fits(bytes))
        .then(|| Err(Refusal::new(reason)))
}

fn usable(file: &RomFile) -> Option<Rom<'_>> {
    parse(&file.bytes)?.ok()
}

fn set_of(file: &RomFile, rom: &Rom) -> RomSet {
    let name = rom.version.map_or("a ROM that is not Apple's", |version| APPLE_ROMS[version].2);
    RomSet { images: vec![rom.image.into()], status: format!("found: {name}, in {}", file.place()) }
}

/// The newest of Apple's. A damaged one is named, since it was surely meant to be used.
fn best_in(files: &[RomFile], model: Model) -> Option<RomSet> {
    let roms = files.iter().filter_map(|file| match parse(&file.bytes)? {
        Ok(rom) => (rom.model == model).then_some((rom.version?, file, rom)),
        Err(cause) => {
            if APPLE_ROMS.iter().any(|rom| (Some(rom.0), rom.1) == (long(&file.bytes, 0), model)) {
                log::warn!("{}: {cause}", file.place());
            }
            None
        }
    });
    roms.min_by_key(|(version, ..)| *version).map(|(_, file, rom)| set_of(file, &rom))
}

fn missing(model: Model, home: &str) -> Refusal {
    let (name, size) = (model.profile().name, model.rom_size() >> 10);
    let sums = APPLE_ROMS.iter().filter(|rom| rom.1 == model).map(|rom| format!("{:08X}", rom.0));
    let alternative = match model {
        Model::Plus => ". The Classic's ROM serves too, and has a System in it",
        Model::Classic => "",
    };
    Refusal(format!(
        "the {name} needs a copy of its ROM, which is Apple's and is not included: a file of \
         {size}K whose first four bytes are {}. Run `orangery roms add FILE`, put it in {home}, \
         or give --rom FILE{alternative}",
        sums.collect::<Vec<_>>().join(" or ")
    ))
}

pub struct Table;

impl RomTable for Table {
    fn sizes(&self) -> &'static str {
        "128K or 512K for a Macintosh"
    }

    fn recognise(&self, bytes: &[u8]) -> Option<(Confidence, Result<(), Refusal>)> {
        Some(match parse(bytes)? {
            Ok(Rom { version: None, .. }) => (Confidence::Plausible, Ok(())),
            parsed => (Confidence::Signature, parsed.map(drop)),
        })
    }

    fn implied_model(&self, given: &[RomFile]) -> Option<&'static str> {
        Some(given.iter().find_map(usable)?.model.spelling())
    }

    fn find(&self, model: &str, search: &dyn RomSearch) -> Result<RomSet, Refusal> {
        let model = Model::spelled(model);
        let given = |file| Some(set_of(file, &usable(file).filter(|rom| rom.model == model)?));
        let in_folder = |folder: &_| {
            best_in(&search.files_in(folder, MIN_SIZE as u64..=2 * model.rom_size() as u64), model)
        };
        let found = search.given().iter().find_map(given);
        found
            .or_else(|| search.user_folders().iter().find_map(|folder| in_folder(folder.as_path())))
            .ok_or_else(|| missing(model, &search.home()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Words that add up to `sum`, after it.
    fn rom(sum: u32, size: usize) -> Vec<u8> {
        let mut bytes = sum.to_be_bytes().to_vec();
        bytes.resize(4 + 2 * (sum / 0xFFFF) as usize, 0xFF);
        bytes.extend(((sum % 0xFFFF) as u16).to_be_bytes());
        bytes.resize(size, 0);
        bytes
    }

    fn verdict(bytes: &[u8]) -> Option<Result<Model, String>> {
        Some(parse(bytes)?.map(|rom| rom.model).map_err(|refusal| refusal.0))
    }

    #[test]
    fn roms_are_known_by_their_checksums() {
        for (sum, model, _) in APPLE_ROMS {
            let mut bytes = rom(sum, model.rom_size() + 128);
            assert_eq!(verdict(&bytes), Some(Ok(model)));
            assert!(verdict(&bytes[..100_000]).unwrap().unwrap_err().contains("cut short"));
            bytes[5000] ^= 1;
            assert!(verdict(&bytes).unwrap().unwrap_err().contains("damaged"));
        }
        assert!(
            verdict(&rom(0xB2E3_62A8, 256 << 10)).unwrap().unwrap_err().contains("not emulated")
        );
        assert_eq!(verdict(&vec![0; 128 << 10]), None);
        assert_eq!(verdict(&vec![0; 512 << 10]), None);
    }

    #[test]
    fn any_128k_that_starts_in_itself_is_for_the_plus() {
        let mut bytes = vec![0; 128 << 10];
        bytes[4..8].copy_from_slice(&[0, 0x40, 0, 8]);
        assert_eq!(verdict(&bytes), Some(Ok(Model::Plus)));
        bytes[5] = 0xF8;
        assert_eq!(verdict(&bytes), None);
    }
}
