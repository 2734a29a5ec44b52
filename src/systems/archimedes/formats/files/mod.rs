//! RISC OS's files in a tree.
//!
//! A tree spells names as a host does: `.` for RISC OS's `/`, and a space for its hard space. A
//! folder or an archive from another system has types at the ends of its names, until [`admit`]
//! moves them into the attributes.

#[cfg(test)]
pub mod tests;

use std::{collections::HashMap, ops::Range};

use jiff::{SignedDuration, civil};

use super::text;
use crate::media::{
    FormatError,
    text::counted,
    tree::{
        self, Attributes, BadName, Entry, Tree,
        addresses::{self, Suffix},
    },
};

/// Bits of the access byte.
pub const READ: u8 = 1;
pub const WRITE: u8 = 2;
pub const LOCKED: u8 = 8;
pub const PUBLIC_READ: u8 = 0x10;
pub const PUBLIC_WRITE: u8 = 0x20;
pub const USUAL_ACCESS: u8 = READ | WRITE | PUBLIC_READ;

/// The logical addresses that RISC OS gives to a program.
pub const APPLICATION_SPACE: Range<u32> = 0x8000..0x100_0000;

/// A date is five bytes of centiseconds since this.
const EPOCH: civil::DateTime = civil::datetime(1900, 1, 1, 0, 0, 0, 0);
const DATE_BITS: u32 = 40;

/// In characters. RISC OS can open nothing that has a longer path.
const MAX_PATH: usize = 255;
const HARD_SPACE: u8 = 0xA0;
/// The characters that mean something in a path, and their replacements. The first six
/// pairs are DOSFS's.
const RESERVED: [&[u8; 11]; 2] = [b"#$^&@%*:\\|\"", b"?<>+=;____'"];

/// What a catalogue holds of a file or a directory, besides its name and length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Info {
    pub load: u32,
    pub exec: u32,
    pub access: u8,
}

impl Info {
    pub fn typed(file_type: u16) -> Self {
        Self::stamped(file_type, None)
    }

    fn stamped(file_type: u16, date: Option<civil::DateTime>) -> Self {
        let centiseconds = date.map_or(0, |date| date.duration_since(EPOCH).as_millis() / 10);
        let stamp = centiseconds.clamp(0, (1 << DATE_BITS) - 1);
        let load = 0xFFF0_0000 | u32::from(file_type) << 8 | (stamp >> 32) as u32;
        Self { load, exec: stamp as u32, access: USUAL_ACCESS }
    }

    /// A file of any other system is text.
    pub fn of(attributes: &Attributes) -> Self {
        match attributes.addresses {
            Some([load, exec]) => Self { load, exec, access: attributes.protection as u8 },
            None => Self::stamped(addresses::TEXT, attributes.modified),
        }
    }

    pub fn file_type(self) -> Option<u16> {
        addresses::file_type(self.load)
    }

    /// With the same date and access.
    pub fn with_type(self, file_type: u16) -> Self {
        Self { access: self.access, ..Self::stamped(file_type, self.date()) }
    }

    fn date(self) -> Option<civil::DateTime> {
        let stamp = i64::from(self.load & 0xFF) << 32 | i64::from(self.exec);
        let date = EPOCH.checked_add(SignedDuration::from_millis(stamp * 10)).ok();
        date.filter(|_| self.file_type().is_some() && stamp != 0)
    }

    pub fn attributes(self) -> Attributes {
        Attributes {
            modified: self.date(),
            protection: self.access.into(),
            addresses: Some([self.load, self.exec]),
            ..Attributes::default()
        }
    }

    #[cfg(test)]
    pub fn file(self, data: impl Into<crate::media::Blob>) -> Entry {
        Entry { attributes: self.attributes(), ..Entry::file(data) }
    }
}

/// A tree's name or path as RISC OS spells it.
pub fn guest_name(name: &str) -> Vec<u8> {
    let legal = |byte| match byte {
        b'.' => b'/',
        b'/' => b'.',
        b' ' => HARD_SPACE,
        ..b' ' | 0x7F => b'_',
        _ => RESERVED[0].iter().position(|&it| it == byte).map_or(byte, |at| RESERVED[1][at]),
    };
    text::encode(name).into_iter().map(legal).collect()
}

/// A name or path of RISC OS's as a tree spells it.
pub fn tree_name(name: &[u8]) -> String {
    let host = |&byte| match byte {
        b'.' => b'/',
        b'/' => b'.',
        HARD_SPACE => b' ',
        _ => byte,
    };
    text::decode(&name.iter().map(host).collect::<Vec<_>>())
}

/// The one name in a field of a catalogue, which any control character ends.
pub fn name_in(field: &[u8]) -> String {
    let name = field.split(u8::is_ascii_control).next().unwrap_or_default();
    tree_name(name.trim_ascii_end()).replace('/', ".")
}

/// The path of what a catalogue names in `folder`. Its limit is also that on the depth of folders.
pub fn path_in(folder: &str, name: &str) -> Result<String, FormatError> {
    within_limit(if folder.is_empty() { name.into() } else { format!("{folder}/{name}") })
}

fn within_limit(path: String) -> Result<String, FormatError> {
    if path.chars().count() > MAX_PATH {
        return Err(FormatError(format!(
            "it has a path longer than the limit of {MAX_PATH} characters"
        )));
    }
    Ok(path)
}

/// Whether any of the files is plainly RISC OS's. Names such as `Save,001` and `Prices,1989-1990`
/// could be any system's.
pub fn has_types(files: &Tree) -> bool {
    let has_plain_suffix = |path: &str| match addresses::split(path) {
        Some((stem, Suffix::FileType(_))) => path[stem.len()..].contains(char::is_alphabetic),
        Some((_, Suffix::Addresses([load, _]))) => load >= APPLICATION_SPACE.start,
        None => false,
    };
    files.iter().any(|(path, entry)| {
        entry.attributes.addresses.is_some() || entry.data.is_some() && has_plain_suffix(path)
    })
}

/// The files as RISC OS sees them, each with its addresses and a legal name, and the reasons for
/// those that are left out.
pub fn admit(files: &Tree) -> (Tree, Vec<BadName>) {
    let (mut admitted, mut left_out) = (Tree::default(), Vec::new());
    // Of two files that come to one name, the one that was given a type is kept.
    let mut entries: Vec<_> = files.iter().collect();
    entries.sort_by_key(|(path, entry)| entry.data.is_some() && addresses::split(path).is_none());
    for (path, Entry { data, attributes, .. }) in entries {
        let has_suffix = data.is_some() && attributes.addresses.is_none();
        let (path, info) = match addresses::split(path).filter(|_| has_suffix) {
            Some((stem, Suffix::FileType(it))) => (stem, Info::stamped(it, attributes.modified)),
            Some((stem, Suffix::Addresses([load, exec]))) => {
                (stem, Info { load, exec, ..Info::of(attributes) })
            }
            None => (path, Info::of(attributes)),
        };
        let entry =
            Entry { data: data.clone(), resource_fork: None, attributes: info.attributes() };
        left_out.extend(admitted.add(&tree_name(&guest_name(path)), entry).err());
    }
    (admitted, left_out)
}

/// An application is a directory whose name starts with `!`, so a folder of such a name is itself
/// one of the files.
pub fn in_own_folder(name: &str, files: &Tree) -> Tree {
    let mut inside = Tree::default();
    let mut add =
        |(path, entry): (&str, &Entry)| inside.add(&format!("{name}/{path}"), entry.clone());
    if name.starts_with('!') && files.iter().try_for_each(&mut add).is_ok() {
        inside
    } else {
        files.clone()
    }
}

/// With each name cut to `length`, as RISC OS itself cuts those that programs ask for.
pub fn shorten(
    files: &Tree,
    length: usize,
    warnings: &mut Vec<String>,
) -> Result<Tree, FormatError> {
    let (mut short, mut cut) = (Tree::default(), 0);
    for (path, entry) in files.iter() {
        let names: Vec<String> =
            path.split('/').map(|it| it.chars().take(length).collect()).collect();
        let new_path = within_limit(names.join("/"))?;
        if short.find(&new_path).is_some() || short.add(&new_path, entry.clone()).is_err() {
            let reason =
                format!("{path:?} is not told from another by its first {length} characters");
            return Err(FormatError::new(reason));
        }
        cut += usize::from(tree::split_path(path).1.chars().count() > length);
    }
    warnings
        .extend((cut > 0).then(|| format!("cut {} to {length} characters", counted(cut, "name"))));
    Ok(short)
}

/// What lies directly in each folder that is not empty, by its path. The top's is empty.
pub type Folders<'a> = HashMap<&'a str, Vec<(&'a str, &'a Entry)>>;

pub fn by_folder(files: &Tree) -> Folders<'_> {
    let mut folders = Folders::new();
    files.iter().for_each(|it| folders.entry(tree::split_path(it.0).0).or_default().push(it));
    folders
}
