//! Carrying what a program wrote last time over to the disk that is built for it now.

use std::path::Path;

use crate::{
    media::tree::{Tree, is_within, same_path},
    open::writes::{Manifest, Writes, checksum},
    store,
    system::DiskBuilder,
};

pub struct Merged {
    pub files: Tree,
    /// Whether the user has changed a file that the program wrote too.
    pub has_conflict: bool,
}

/// What a disk is built with, apart from the files that boot it.
pub fn manifest(builder: &dyn DiskBuilder) -> Manifest {
    let is_boot_file = |path: &str| builder.boot_files().iter().any(|file| same_path(file, path));
    Manifest::of(builder.files().iter().filter(|(path, _)| !is_boot_file(path)))
}

/// What the user is told of a conflict.
pub fn replaced(copy: &Path) -> String {
    format!("your files replace some that the program wrote; those are in {}", store::name(copy))
}

/// The files, with what a program wrote to a disk that was built as `earlier` says. Where the user
/// has changed a file too, theirs wins.
pub fn merge(files: &Tree, boot_files: &[&str], earlier: &Manifest, writes: &Writes) -> Merged {
    let before = earlier.index();
    let now = |path: &str| files.find(path).map(|(_, entry)| checksum(entry));
    let is_free = |path: &str| !boot_files.iter().any(|file| is_within(file, path));
    let by_user = |path: &str| now(path) != before(path);
    let written = writes.files.iter().filter(|(path, it)| before(path) != Some(checksum(it)));
    let written: Vec<_> = written.filter(|(path, _)| is_free(path)).collect();
    let removed = writes.removed.iter().map(String::as_str).filter(|path| is_free(path));
    let mut merged = Merged { files: files.clone(), has_conflict: false };
    for path in removed.chain(written.iter().map(|&(path, _)| path)).filter(|path| !by_user(path)) {
        merged.files.remove(path);
    }
    for (path, entry) in written {
        merged.has_conflict |= if by_user(path) {
            now(path) != Some(checksum(entry))
        } else {
            merged.files.add(path, entry.clone()).is_err()
        };
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::media::{FormatError, Medium};

    struct Builder(Tree);

    impl DiskBuilder for Builder {
        fn files(&self) -> &Tree {
            &self.0
        }

        fn boot_files(&self) -> &[&str] {
            &["S/Startup-Sequence", "Starter"]
        }

        fn build(&self, _: &Tree) -> Result<Medium, FormatError> {
            unreachable!("merging builds nothing")
        }
    }

    fn tree(files: &[(&str, &[u8])]) -> Tree {
        let mut tree = Tree::default();
        files.iter().for_each(|&(path, data)| tree.add_file(path, data).unwrap());
        tree
    }

    fn merge(builder: &Builder, earlier: &Manifest, written: &Tree) -> Merged {
        super::merge(&builder.0, builder.boot_files(), earlier, &Writes::between(earlier, written))
    }

    #[test]
    fn a_programs_changes_carry_over_unless_the_user_changed_the_same_file() {
        let earlier = tree(&[("scores", b"0"), ("both", b"0"), ("deleted", b"0"), ("mine", b"0")]);
        let written = tree(&[("SCORES", b"1"), ("both", b"1"), ("new/save", b"1"), ("mine", b"0")]);
        let now = tree(&[("scores", b"0"), ("both", b"2"), ("deleted", b"0"), ("added", b"2")]);
        let expected =
            tree(&[("SCORES", b"1"), ("both", b"2"), ("new/save", b"1"), ("added", b"2")]);
        let earlier = Builder(earlier);
        let merged = merge(&Builder(now), &manifest(&earlier), &written);
        assert_eq!((merged.files, merged.has_conflict), (expected, true));
        assert!(!merge(&earlier, &manifest(&earlier), &written).has_conflict);
    }

    #[test]
    fn no_program_can_change_how_the_system_disk_boots() {
        let system = Builder(tree(&[("S/Startup-Sequence", b"ours"), ("Starter", b"ours")]));
        for written in
            [tree(&[("s/startup-sequence", b"x"), ("Starter", b"y")]), tree(&[("S", b"z")])]
        {
            assert_eq!(merge(&system, &manifest(&system), &written).files, system.0);
        }
    }
}
