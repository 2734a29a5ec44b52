//! The libraries and fonts that a program finds: the user's own, wherever they lie, and then ours.
//!
//! Kickstart 1.3 gives `LIBS:` and `FONTS:` one drawer each, so they are gathered on the system's
//! disk. Later systems also search the drawers that they came from, for what did not fit.

use std::cmp::Reverse;

use crate::{
    media::tree::{Tree, same_path, split_path},
    systems::amiga::formats::amigados::{Format, blocks_for},
};

macro_rules! guest_files {
    ($($name:literal),*) => { [$(($name, include_bytes!(concat!("../guest/", $name)) as &[u8])),*] };
}

/// Our versions of libraries that Workbench 1.3 kept on disk, and that AROS's ROM lacks too.
const OUR_LIBRARIES: [(&str, &[u8]); 4] = guest_files![
    "diskfont.library",
    "mathieeedoubbas.library",
    "mathieeedoubtrans.library",
    "mathtrans.library"
];

/// Out of a floppy's 1,760 blocks. The rest are for settings, and for what the program writes.
const MAX_GATHERED_BLOCKS: usize = 700;
/// Each is an order for the starter, and one more place to search.
const MAX_DRAWERS: usize = 8;

/// A system drawer, such as `Libs`. Any drawer that has files with this ending is treated as one.
#[derive(Clone, Copy)]
pub struct Kind {
    pub drawer: &'static str,
    ending: &'static str,
}

const LIBRARIES: Kind = Kind { drawer: "Libs", ending: ".library" };
pub const KINDS: [Kind; 2] = [LIBRARIES, Kind { drawer: "Fonts", ending: ".font" }];

/// Some files, and the drawer among them from which the search starts.
pub type Source<'a> = (&'a Tree, &'a str);

impl Kind {
    /// The drawers of this kind among the files, with those nearest to `start` first.
    pub fn drawers<'a>(self, (files, start): Source<'a>) -> Vec<&'a str> {
        let drawer_of = |(path, _)| match files.has_folder(path) {
            true => self.is_own(path).then_some(path),
            false => self.stem(path).map(|_| split_path(path).0),
        };
        let mut drawers: Vec<_> = files.iter().filter_map(drawer_of).collect();
        drawers.sort_by_cached_key(|&drawer| {
            let steps = drawer.split('/').zip(start.split('/'));
            let shared = steps.take_while(|&(one, other)| same_path(one, other)).count();
            (Reverse(shared), drawer.matches('/').count(), drawer)
        });
        drawers.dedup();
        drawers.truncate(MAX_DRAWERS);
        drawers
    }

    fn is_own(self, drawer: &str) -> bool {
        same_path(split_path(drawer).1, self.drawer)
    }

    fn stem(self, path: &str) -> Option<&str> {
        let (stem, ending) = path.split_at_checked(path.len().checked_sub(self.ending.len())?)?;
        ending.eq_ignore_ascii_case(self.ending).then_some(stem)
    }

    /// The paths within a drawer of the items to take from it. A font's sizes go with it.
    fn items<'a>(self, files: &'a Tree, drawer: &str) -> Vec<Vec<&'a str>> {
        let inside = files.iter().map(|(path, _)| path).filter(|it| split_path(it).0 == drawer);
        let is_sizes = |path: &str| files.file(&format!("{path}{}", self.ending)).is_some();
        let item = |path: &'a str| match self.stem(path) {
            Some(stem) if self.drawer != LIBRARIES.drawer => Some(vec![path, stem]),
            Some(_) => Some(vec![path]),
            None => (self.is_own(drawer) && !is_sizes(path)).then(|| vec![path]),
        };
        let mut items: Vec<_> = inside.filter_map(item).collect();
        items.sort_by_key(|paths| self.stem(paths[0]).is_none());
        items
    }
}

/// Puts the drawers on the system's disk. Of two files with one name, the earlier source's wins.
pub fn gather(sources: &[Source], copies_libraries: bool, disk: &mut Tree) {
    let (mut room, mut seen) = (MAX_GATHERED_BLOCKS, Tree::default());
    for kind in KINDS {
        disk.add_folder(kind.drawer).expect("the name is legal");
        // A list of fonts shows only the first drawer.
        let is_copied = copies_libraries || kind.drawer != LIBRARIES.drawer;
        for &source @ (files, _) in sources {
            for drawer in kind.drawers(source) {
                let moved = |path: &str| {
                    format!("{}/{}", kind.drawer, path[drawer.len()..].trim_start_matches('/'))
                };
                for roots in kind.items(files, drawer) {
                    if seen.add_file(&moved(roots[0]), []).is_err() || !is_copied {
                        continue;
                    }
                    let entries: Vec<_> = roots.iter().flat_map(|it| files.within(it)).collect();
                    let blocks = entries.iter().map(|it| blocks_for(it.1, Format::Old)).sum();
                    if let Some(left) = room.checked_sub(blocks) {
                        room = left;
                        for (path, entry) in entries {
                            _ = disk.add(&moved(path), entry.clone());
                        }
                    }
                }
            }
        }
    }
    for (name, bytes) in OUR_LIBRARIES {
        let path = format!("{}/{name}", LIBRARIES.drawer);
        if seen.find(&path).is_none() {
            disk.add_file(&path, bytes).expect("the name is legal");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gathered(sources: &[Source]) -> Tree {
        let mut disk = Tree::default();
        gather(sources, true, &mut disk);
        disk
    }

    #[test]
    fn the_nearest_of_the_users_own_wins_over_ours() {
        let workbench = Tree::of(&[("libs/a.library", b"workbench"), ("libs/mui/b", b"class")]);
        let archive = Tree::of(&[
            ("Extras/MathTrans.library", b"far"),
            ("Game/Data/mathtrans.library", b"near"),
            ("Game/Data/level", b"no library"),
            ("Game/a.library", b"archive"),
        ]);
        let disk = gathered(&[(&workbench, ""), (&archive, "Game")]);
        let file = |path| disk.file(path).map(|data| &data[..]);
        assert_eq!(file("Libs/a.library"), Some(&b"workbench"[..]));
        assert_eq!(file("Libs/mui/b"), Some(&b"class"[..]));
        assert_eq!(file("Libs/mathtrans.library"), Some(&b"near"[..]));
        assert_eq!(file("Libs/diskfont.library"), Some(OUR_LIBRARIES[0].1));
        assert_eq!(file("Libs/level"), None);
    }

    #[test]
    fn a_font_comes_with_its_sizes() {
        let archive =
            Tree::of(&[("x/big.font", b"list"), ("x/big/20", b"size"), ("x/other/1", b"")]);
        let disk = gathered(&[(&archive, "")]);
        let fonts: Vec<_> = disk.within("Fonts").map(|(path, _)| path).collect();
        assert_eq!(fonts, ["Fonts", "Fonts/big", "Fonts/big/20", "Fonts/big.font"]);
    }

    #[test]
    fn a_library_that_does_not_fit_is_not_hidden_by_ours() {
        let archive = Tree::of(&[("mathtrans.library", &[0; 400_000]), ("z.library", b"small")]);
        let disk = gathered(&[(&archive, "")]);
        assert!(disk.file("Libs/mathtrans.library").is_none());
        assert!(disk.file("Libs/z.library").is_some());
    }
}
