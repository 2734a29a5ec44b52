//! Our own Sokoban, which is a ROM for the Plus. Its source is in `tapes/sokoban`.
//!
//! The end of the ROM is the number of the first level to play, and then the text of the levels.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::{formats::text, hardware::Model};
use crate::{
    machine::Refusal,
    media::{Blob, FormatError, text::printable, tree::Tree},
    system::{BuiltIn, Confidence, Content, Format, Rank, Reading, RomProgram},
};

/// After the reset vectors.
const SIGNATURE: &[u8] = b"Orangery Sokoban";
const FIRST_LEVEL: usize = 0xC000;
const LEVEL_TEXT: usize = FIRST_LEVEL + 2;
const END_OF_FILE: u8 = 0x0C;

pub const BUILT_IN: BuiltIn = BuiltIn {
    name: "Sokoban",
    title: "Sokoban",
    about: "Crates to push, on a Macintosh",
    bytes: include_bytes!("../../../tapes/sokoban/sokoban.rom"),
    siblings: &[],
};

pub const FORMAT: Format = Format {
    extensions: &[],
    rank: Rank::Program,
    sniff: |bytes, _| bytes.get(8..)?.starts_with(SIGNATURE).then_some(Confidence::Signature),
    read: |bytes| {
        let cut_short = || FormatError::new("this ROM is cut short: it should have 128K");
        let image = bytes.get(..Model::Plus.rom_size()).ok_or_else(cut_short)?.into();
        let program = RomProgram { models: vec![Model::Plus.spelling()], image, prepare };
        Ok(Reading::new("ROM", Content::Rom(program)))
    },
};

fn prepare(image: &[u8], added: &[Tree], arguments: &[String]) -> Result<Blob, Refusal> {
    let mut rom = image.to_vec();
    rom[FIRST_LEVEL..LEVEL_TEXT].copy_from_slice(&first_level(arguments)?.to_be_bytes());
    if !added.is_empty() {
        let (levels, room) = (level_text(added)?, image.len() - LEVEL_TEXT - 1);
        if levels.len() > room {
            let [size, room] = [levels.len(), room].map(|bytes| bytes.div_ceil(1024));
            return Err(Refusal(format!("the levels take {size}K, and there is room for {room}K")));
        }
        rom.splice(LEVEL_TEXT.., levels);
        rom.resize(image.len(), 0);
    }
    Ok(rom.into())
}

/// Counted from 0.
fn first_level(arguments: &[String]) -> Result<u16, Refusal> {
    let number = match arguments {
        [] => Some(0),
        [number] => number.parse().ok().and_then(|number: u16| number.checked_sub(1)),
        _ => None,
    };
    number.ok_or_else(|| Refusal::new("its only argument is the number of a level, from 1"))
}

/// Of a folder or an archive, only the files with a wall in them count.
fn level_text(added: &[Tree]) -> Result<Vec<u8>, Refusal> {
    let mut levels = Vec::new();
    for tree in added {
        let files: Vec<_> =
            tree.iter().filter_map(|(name, entry)| Some((name, entry.data.as_ref()?))).collect();
        for &(name, data) in &files {
            let is_text = !data.contains(&0);
            if files.len() == 1 && !is_text {
                return Err(Refusal(format!("{} is not a text file of levels", printable(name))));
            } else if is_text && data.contains(&b'#') {
                let lines = text::decode(data).replace("\r\n", "\n");
                levels.extend(lines.split(['\r', '\n']).flat_map(plain_line));
                levels.push(END_OF_FILE);
            }
        }
    }
    Ok(levels)
}

/// In ASCII, which is all that the ROM's font has, and without the words of a comment.
fn plain_line(line: &str) -> Vec<u8> {
    let line = if line.trim_start().starts_with(';') { ";" } else { line.trim_end() };
    let plain = |character| match character {
        '“' | '”' | '„' => b'"',
        '‘' | '’' => b'\'',
        '–' | '—' => b'-',
        ' '..='~' | '\t' => character as u8,
        _ => b'?',
    };
    line.nfkd().filter(|&it| !is_combining_mark(it)).map(plain).chain([b'\n']).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::media::tree::Entry;

    #[test]
    fn titles_lose_their_accents_and_comments_their_words() {
        assert_eq!(plain_line("“Zoë’s café—π” "), b"\"Zoe's cafe-?\"\n");
        assert_eq!(plain_line("  ; #@$.#"), b";\n");
    }

    #[test]
    fn any_file_is_refused_or_gives_a_whole_rom_whose_text_ends() {
        let mut random = fastrand::Rng::with_seed(1);
        for size in (0..40).map(|step| step * step * 64) {
            let mut files = Tree::default();
            let bytes: Vec<_> = (0..size).map(|_| random.u8(1..)).collect();
            files.add("levels", Entry::file(bytes)).unwrap();
            match prepare(BUILT_IN.bytes, &[files], &[]) {
                Ok(rom) => {
                    assert_eq!((rom.len(), rom.last()), (128 << 10, Some(&0)));
                    assert!(rom[..LEVEL_TEXT] == BUILT_IN.bytes[..LEVEL_TEXT]);
                    assert!(rom[LEVEL_TEXT..].is_ascii());
                }
                Err(refusal) => assert!(size > 60_000 && refusal.0.contains("room for 80K")),
            }
        }
    }
}
