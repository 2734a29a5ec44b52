//! The ROMs that Orangery does not carry: the +2's, the +2A's and +3's, TR-DOS, and any of the
//! user's own.

mod pentagon;

use std::path::PathBuf;

use super::{
    formats::snapshot::{BANK_SIZE, Rom},
    hardware::Model,
};
use crate::{
    machine::Refusal,
    system::{Confidence, RomFile, RomSearch, RomSet, RomTable},
};

const SYSTEM_FOLDERS: [&str; 2] = ["/usr/share/spectrum-roms", "/usr/share/fuse"];

/// A ROM that is found by the hashes of its 16K pages, or else by the names of its files.
struct Known {
    models: &'static [Model],
    /// Its file is called `STEM.rom`, or its files `STEM-0.rom` and so on.
    stems: &'static [&'static str],
    /// The stem under which Fuse distributes it.
    usual_stem: &'static str,
    page_sha1s: &'static [&'static str],
}

const KNOWN: [Known; 2] = [
    Known {
        models: &[Model::Plus2],
        stems: &["plus2"],
        usual_stem: "plus2",
        page_sha1s: &[
            "72703f9a3e734f3c23ec34c0727aae4ccbef9a91",
            "de8b0d2d0379cfe7c39322a086ca6da68c7f23cb",
        ],
    },
    Known {
        models: &[Model::Plus2A, Model::Plus3],
        stems: &["plus2a", "plus3", "plus3-40", "plus3-41"],
        usual_stem: "plus3",
        page_sha1s: &[
            "e319ed08b4d53a5e421a75ea00ea02039ba6555b",
            "c9969fc36095a59787554026a9adc3b87678c794",
            "22e50c6ba4157a3f6a821bd9937cd26e292775c6",
            "65f031caa8148a5493afe42c41f4929deab26b4e",
        ],
    },
];

pub struct Table;

impl RomTable for Table {
    fn sizes(&self) -> &'static str {
        "16K, 32K or 64K for a Spectrum"
    }

    fn recognise(&self, bytes: &[u8]) -> Option<(Confidence, Result<(), Refusal>)> {
        if !(1..=Rom::MAX_SIZE).contains(&bytes.len()) || !bytes.len().is_multiple_of(BANK_SIZE) {
            return None;
        }
        let confidence = if is_known(bytes) {
            Confidence::Signature
        } else if bytes[0] == Rom::FIRST_OPCODE {
            Confidence::Plausible
        } else {
            Confidence::Guess
        };
        Some((confidence, Ok(())))
    }

    fn implied_model(&self, given: &[RomFile]) -> Option<&'static str> {
        let known = KNOWN.iter().find(|known| known.by_hash(given).is_some());
        let usual = [Model::Spectrum48, Model::Spectrum128, Model::Plus2A];
        let by_size = || usual.into_iter().find(|model| model.rom_size() == size(given));
        let pentagon = given.iter().any(|file| pentagon::is_pentagon_rom(&file.bytes));
        let known = known.map(|known| known.models[0]).or(pentagon.then_some(Model::Pentagon));
        known.or_else(by_size).map(Model::spelling)
    }

    fn find(&self, model: &str, search: &dyn RomSearch) -> Result<RomSet, Refusal> {
        let model = Model::spelled(model);
        let known = KNOWN.iter().find(|known| known.models.contains(&model));
        let pages = match (&given_for(model, search.given())[..], known) {
            (given, _) if model == Model::Pentagon => return pentagon::find(given, search),
            ([], None) => return Ok(RomSet { images: Vec::new(), status: "built in".into() }),
            ([], Some(known)) => known.in_folders(model, search)?,
            (given, _) => known.and_then(|known| known.by_hash(given)).unwrap_or(given.into()),
        };
        joined(model, &pages)
    }
}

fn is_known(file: &[u8]) -> bool {
    let first_page = sha1(&file[..BANK_SIZE.min(file.len())]);
    KNOWN.iter().any(|known| known.page_sha1s.contains(&&*first_page))
        || pentagon::is_pentagon_rom(file)
}

/// The given ROMs, without those known to be for other models. If together they are just the size
/// of this model's ROM, they are all kept, so that one model's ROM can be tried in another.
fn given_for(model: Model, given: &[RomFile]) -> Vec<RomFile> {
    let has_trdos = given.iter().any(|file| pentagon::has_trdos(&file.bytes));
    let fits = size(given) == model.rom_size() && !has_trdos;
    let own = KNOWN.iter().filter(|known| known.models.contains(&model));
    let own: Vec<_> = own.flat_map(|known| known.page_sha1s).collect();
    let is_own = |file: &RomFile| match model {
        Model::Pentagon => pentagon::is_pentagon_rom(&file.bytes),
        _ => file.bytes.chunks(BANK_SIZE).any(|page| own.contains(&&&*sha1(page))),
    };
    given.iter().filter(|file| fits || is_own(file) || !is_known(&file.bytes)).cloned().collect()
}

fn joined(model: Model, pages: &[RomFile]) -> Result<RomSet, Refusal> {
    let places = places(pages);
    if !model.takes_rom(size(pages)) {
        let (name, has, needs) = (model.profile().name, size(pages) >> 10, model.rom_size() >> 10);
        return Err(Refusal(format!("{places}: the {name} takes {needs}K of ROM, not {has}K")));
    }
    let image = pages.iter().flat_map(|page| &*page.bytes).copied().collect();
    Ok(RomSet { images: vec![image], status: format!("found: {places}") })
}

fn places(pages: &[RomFile]) -> String {
    let mut places: Vec<_> = pages.iter().map(RomFile::place).collect();
    places.dedup();
    places.join(", ")
}

/// The files of each folder in which ROMs may be, in the order in which to look.
fn folders(search: &dyn RomSearch) -> impl Iterator<Item = Vec<RomFile>> {
    let folders = search.user_folders().iter().cloned().chain(SYSTEM_FOLDERS.map(PathBuf::from));
    folders.map(|folder| search.files_in(&folder, 1..=Rom::MAX_SIZE as u64))
}

impl Known {
    fn in_folders(&self, model: Model, search: &dyn RomSearch) -> Result<Vec<RomFile>, Refusal> {
        let in_folder = |files: Vec<_>| self.by_name(&files).or_else(|| self.by_hash(&files));
        folders(search).find_map(in_folder).ok_or_else(|| {
            Refusal(format!(
                "the {} needs its ROM: install Debian's spectrum-roms package (non-free), put \
                 {stem}-0.rom to {stem}-{}.rom in {}, or give --rom FILE",
                model.profile().name,
                self.page_sha1s.len() - 1,
                search.home(),
                stem = self.usual_stem,
            ))
        })
    }

    /// Finds each of its pages by hash, in any of the files and in any order.
    fn by_hash(&self, files: &[RomFile]) -> Option<Vec<RomFile>> {
        let pages = files.iter().flat_map(|file| {
            file.bytes.chunks(BANK_SIZE).map(|page| (sha1(page), &file.path, page))
        });
        let pages: Vec<_> = pages.collect();
        let page = |wanted: &&str| {
            let &(_, path, page) = pages.iter().find(|(sha1, ..)| sha1 == wanted)?;
            Some(RomFile { path: path.clone(), bytes: page.into() })
        };
        self.page_sha1s.iter().map(page).collect()
    }

    fn by_name(&self, files: &[RomFile]) -> Option<Vec<RomFile>> {
        let file = |wanted: String| {
            let is_it = |file: &&RomFile| {
                file.path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(&wanted))
            };
            files.iter().find(is_it).cloned()
        };
        let pages =
            |stem| (0..self.page_sha1s.len()).map(|n| file(format!("{stem}-{n}.rom"))).collect();
        let whole = |stem| file(format!("{stem}.rom")).map(|file| vec![file]);
        let mut sets = self.stems.iter().filter_map(|stem| whole(stem).or_else(|| pages(stem)));
        sets.find(|set| size(set) == self.page_sha1s.len() * BANK_SIZE)
    }
}

fn size(files: &[RomFile]) -> usize {
    files.iter().map(|file| file.bytes.len()).sum()
}

fn sha1(bytes: &[u8]) -> String {
    sha1_smol::Sha1::from(bytes).digest().to_string()
}
