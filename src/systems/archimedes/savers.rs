//! Our own screen savers, which are a whole ROM. Their source is in `tapes/savers`.

use super::hardware::{Model, ROM_SIZE};
use crate::{
    machine::Refusal,
    media::{Blob, FormatError, text::printable, tree::Tree},
    system::{BuiltIn, Confidence, Content, Format, Rank, Reading, RomProgram},
};

/// After the exception vectors come the signature, the ROM's length and the saver to show.
const SIGNATURE: &[u8] = b"Orangery Savers\0";
const HEADER: usize = 0x20;
const LENGTH: usize = 0x30;
const CHOSEN: usize = 0x34;
/// Each entry of the list starts with a name.
const LIST: usize = 0x40;
const ENTRY: usize = 32;
const SAVERS: usize = 12;
const LIST_END: usize = LIST + SAVERS * ENTRY;

pub const BUILT_IN: BuiltIn = BuiltIn {
    name: "Savers",
    title: "Savers",
    about: "Twelve screen savers, on an Archimedes",
    bytes: include_bytes!("../../../tapes/savers/savers.rom"),
    siblings: &[],
};

pub const FORMAT: Format = Format {
    extensions: &[],
    rank: Rank::Program,
    sniff: |bytes, _| bytes.get(HEADER..)?.starts_with(SIGNATURE).then_some(Confidence::Signature),
    read: |bytes| {
        let image = whole(bytes).ok_or_else(|| FormatError::new("this ROM is cut short"))?.into();
        let models = Model::ALL.map(Model::spelling).into();
        Ok(Reading::new("ROM", Content::Rom(RomProgram { models, image, prepare })))
    },
};

fn whole(bytes: &[u8]) -> Option<&[u8]> {
    let length = u32::from_le_bytes(*bytes.get(LENGTH..)?.first_chunk()?);
    bytes.get(..(length as usize).clamp(LIST_END, ROM_SIZE))
}

fn names(image: &[u8]) -> impl Iterator<Item = String> {
    image[LIST..LIST_END].chunks(ENTRY).map(|entry| {
        entry.iter().take_while(|byte| byte.is_ascii_graphic()).map(|&it| char::from(it)).collect()
    })
}

fn prepare(image: &[u8], added: &[Tree], arguments: &[String]) -> Result<Blob, Refusal> {
    if !added.is_empty() {
        return Err(Refusal::new("it takes no added files"));
    }
    let mut rom = image.to_vec();
    rom.resize(ROM_SIZE, 0);
    if !arguments.is_empty() {
        let wanted = arguments.join(" ");
        let place = names(image).position(|name| name.eq_ignore_ascii_case(&wanted));
        rom[CHOSEN] = 1 + place.ok_or_else(|| {
            let names = Vec::from_iter(names(image)).join(", ");
            Refusal(format!("no saver is called {}; there are {names}", printable(&wanted)))
        })? as u8;
    }
    Ok(rom.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_copy_is_refused_or_gives_a_whole_rom() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut bytes = BUILT_IN.bytes[..random.usize(..2 * LIST_END)].to_vec();
            assert!(whole(&bytes).is_none());
            bytes.iter_mut().skip(LENGTH).for_each(|byte| *byte &= random.u8(..2) * random.u8(..));
            let Some(image) = whole(&bytes) else { continue };
            assert_eq!(prepare(image, &[], &[]).unwrap().len(), ROM_SIZE);
            assert!(prepare(image, &[], &["no such".into()]).unwrap_err().0.is_ascii());
        }
    }
}
