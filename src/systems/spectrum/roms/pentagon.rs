//! The Pentagon's ROMs: the 128K's editor with TR-DOS on its menu, the 128K's BASIC, and TR-DOS.
//! The 128K's own stand in for the first two, and only disks need the third.

use super::{BANK_SIZE, Model, Rom, folders, joined, places, sha1, size};
use crate::{
    machine::Refusal,
    system::{RomFile, RomSearch, RomSet},
};

const EDITOR_SHA1: &str = "d07fcdeca892ee80494d286ea9ea5bf3928a1aca";
const BASIC_SHA1: &str = "80080644289ed93d71a1103992a154cc9802b2fa";
/// Part of the start-up message in each of TR-DOS's many versions.
const TRDOS_MARK: &[u8] = b"TR-DOS Ver";

fn is_trdos(page: &[u8]) -> bool {
    page.first() == Some(&Rom::FIRST_OPCODE)
        && page.windows(TRDOS_MARK.len()).any(|text| text.eq_ignore_ascii_case(TRDOS_MARK))
}

fn is_editor(page: &[u8]) -> bool {
    sha1(page) == EDITOR_SHA1
}

pub fn has_trdos(file: &[u8]) -> bool {
    file.chunks_exact(BANK_SIZE).any(is_trdos)
}

pub fn is_pentagon_rom(file: &[u8]) -> bool {
    has_trdos(file) || file.chunks_exact(BANK_SIZE).any(is_editor) || sha1(file) == BASIC_SHA1
}

fn page_among(files: &[RomFile], is_it: fn(&[u8]) -> bool) -> Option<RomFile> {
    files.iter().find_map(|file| {
        let page = file.bytes.chunks_exact(BANK_SIZE).find(|page| is_it(page))?;
        Some(RomFile { path: file.path.clone(), bytes: page.into() })
    })
}

pub fn find(given: &[RomFile], search: &dyn RomSearch) -> Result<RomSet, Refusal> {
    let page = |is_it| {
        page_among(given, is_it).or_else(|| folders(search).find_map(|it| page_among(&it, is_it)))
    };
    let trdos = page(is_trdos);
    if !given.iter().all(|file| is_pentagon_rom(&file.bytes)) {
        let mut pages: Vec<_> = given.iter().filter(|it| !has_trdos(&it.bytes)).cloned().collect();
        pages.extend(trdos.filter(|_| size(&pages) == Model::Pentagon.rom_size()));
        return joined(Model::Pentagon, &pages);
    }
    let editor = page(is_editor);
    let mut image = Model::Pentagon.built_in_rom().unwrap_or_default().to_vec();
    if let Some(editor) = &editor {
        image[..BANK_SIZE].copy_from_slice(&editor.bytes);
    }
    image.extend(trdos.iter().flat_map(|page| &*page.bytes));
    let status = match trdos {
        Some(trdos) => {
            format!("found: {}", places(&Vec::from_iter(editor.into_iter().chain([trdos]))))
        }
        None => format!("built in, but disks need TR-DOS: put trdos.rom in {}", search.home()),
    };
    Ok(RomSet { images: vec![image.into()], status })
}
