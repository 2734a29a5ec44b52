use std::path::{Component, Path};

use super::{
    block::{field, long, set_long},
    *,
};
use crate::media::tree::Entry;

const ROOT: usize = 880;

fn sample() -> Tree {
    let mut tree = Tree::default();
    tree.add_file("Docs/Read Me", *b"hello").unwrap();
    tree.add_file("docs/Deep/Große", vec![7; 40_000]).unwrap();
    tree.add_file("empty", []).unwrap();
    tree.add_folder("Nothing").unwrap();
    tree
}

/// Changes a block and mends its checksum.
fn forge(sectors: &mut [u8], number: usize, change: impl FnOnce(&mut block::Block)) {
    let block = &mut sectors.as_chunks_mut().0[number];
    change(block);
    set_long(block, field::CHECKSUM, 0);
    set_long(block, field::CHECKSUM, block::sum(block).wrapping_neg());
}

fn stays_inside(tree: &Tree) -> bool {
    tree.host_files().iter().all(|(path, _)| {
        !path.contains(|c: char| c.is_control() || c == '\\')
            && Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
    })
}

#[test]
fn random_trees_come_back_from_both_formats() {
    let mut random = fastrand::Rng::with_seed(1);
    for format in [Format::Old, Format::Fast].repeat(10) {
        let mut files = Tree::default();
        for index in 0..random.usize(..150) {
            let size = [0, 1, 488, 489, 512, 72 * 488, 72 * 512 + 1]
                [random.usize(..4 + 3 * usize::from(index < 15))];
            let data: Vec<_> = (0..size).map(|_| random.u8(..)).collect();
            files.add_file(&format!("d{}/é{index}", random.u8(..3)), data).unwrap();
        }
        let volume = Volume { format, ..Volume::new("Test", files) };
        assert_eq!(Volume::read(&volume.write().unwrap()), Ok(volume));
    }
}

#[test]
fn names_hash_to_the_slots_that_real_disks_have() {
    // As amitools' FileName.hash gives them.
    let slots = ["S", "Startup-Sequence", "c", "Disk.info"].map(block::hash_slot);
    assert_eq!(slots.map(|offset| (offset - field::TABLE) / 4), [24, 49, 8, 54]);
}

#[test]
fn a_disk_fills_to_its_last_block_and_no_further() {
    let holding = |size| {
        let mut files = Tree::default();
        files.add_file("big", vec![1; size]).unwrap();
        Volume::new("Full", files)
    };
    // 1731 data blocks need a header and 24 extension blocks.
    let full = holding(1731 * 488);
    assert_eq!(Volume::read(&full.write().unwrap()), Ok(full));
    assert_eq!(holding(1731 * 488 + 1).write(), Err(Error::Full { blocks: 1757 }));
}

#[test]
fn the_checksum_and_not_the_signature_makes_a_disk_boot() {
    let mut sectors = Volume::new("Boot", sample()).write().unwrap();
    assert!(sectors.starts_with(b"DOS\0") && !is_bootable(&sectors));
    make_bootable(&mut sectors);
    assert!(is_bootable(&sectors));
    sectors[1000] ^= 1;
    assert!(!is_bootable(&sectors));
}

#[test]
fn paths_ignore_case_and_refuse_what_an_amiga_cannot_name() {
    let mut tree = sample();
    assert_eq!(tree.find("DOCS/deep/große").unwrap().0, "Docs/Deep/Große");
    for path in
        ["../x", "/x", "a//b", "DF0:x", "a\u{1b}", "日本", "EMPTY", "empty/x", &"n".repeat(31)]
    {
        assert!(add(&mut tree, path, Entry::file([])).is_err(), "{path:?}");
    }
    assert_eq!(tree, sample());
    tree.add_folder("Docs 2").unwrap();
    tree.remove("docs");
    assert_eq!(
        tree.iter().map(|(path, _)| path).collect::<Vec<_>>(),
        ["Docs 2", "empty", "Nothing"]
    );
}

#[test]
fn hostile_names_stay_inside_the_folder() {
    for name in ["..", ".", "", "/etc", "../../x", "C:\\x", "a\u{1b}[2J", "..\\x"] {
        let mut sectors = Volume::new("Names", sample()).write().unwrap();
        forge(&mut sectors, ROOT + 2, |drawer| block::set_text(drawer, field::NAME, 30, name));
        let files = Volume::read(&sectors).unwrap().files;
        assert_eq!(files.iter().count(), sample().iter().count());
        assert!(stays_inside(&files), "{name:?}");
    }
}

#[test]
fn a_loop_is_noted_and_the_rest_is_read() {
    let mut sectors = Volume::new("Loop", sample()).write().unwrap();
    forge(&mut sectors, ROOT + 2, |drawer| set_long(drawer, field::HASH_CHAIN, ROOT as u32 + 2));
    let volume = Volume::read(&sectors).unwrap();
    assert_eq!(volume.files, sample());
    assert_eq!(volume.damage, ["part of the drawer Loop: is unreadable"]);
}

#[test]
fn forged_blocks_never_panic_or_blow_up() {
    let sound = Volume::new("Fuzz", sample()).write().unwrap();
    let is_table =
        |&number: &usize| long(&sound.as_chunks().0[number], field::TYPE) != block::kind::DATA;
    let tables: Vec<_> = (ROOT..ROOT + 92).filter(is_table).collect();
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..500 {
        let mut sectors = sound.clone();
        for _ in 0..40 {
            let table = tables[random.usize(..tables.len())];
            let values =
                [random.u32(..), random.u32(880..975), random.u32(..5), block::kind::FILE_LINK];
            let (offset, value) = (4 * random.usize(1..128), values[random.usize(..4)]);
            forge(&mut sectors, table, |block| set_long(block, offset, value));
        }
        if let Ok(Volume { files, .. }) = Volume::read(&sectors) {
            let sizes = files.iter().filter_map(|(_, entry)| Some(entry.data.as_ref()?.len()));
            assert!(sizes.sum::<usize>() <= 4 * sectors.len() && stays_inside(&files));
        }
    }
}

#[test]
fn a_date_is_days_minutes_and_ticks_since_1978() {
    let (time, mut block) = (jiff::civil::datetime(1990, 9, 23, 18, 5, 30, 0), [0; block::BYTES]);
    date::write(Some(time), &mut block, 0);
    assert_eq!([0, 4, 8].map(|offset| long(&block, offset)), [4648, 18 * 60 + 5, 30 * 50]);
    assert_eq!(date::read(&block, 0), Some(time));
    assert_eq!(date::read(&[0xFF; block::BYTES], 0), None);
}

#[test]
fn a_projects_icon_names_its_tool_and_no_shorter_one_panics() {
    let mut icon = vec![0; 78];
    icon[..2].copy_from_slice(&[0xE3, 0x10]);
    (icon[25], icon[48], icon[53], icon[76]) = (1, 4, 1, 0x20);
    icon.extend([0, 0, 0, 0, 0, 17, 0, 3, 0, 2]);
    icon.extend([0; 10 + 4 * 3 * 2]);
    icon.extend(b"\0\0\0\x08:c/More\0");
    let kind = IconKind::Project { default_tool: ":c/More".into() };
    assert_eq!(Icon::read(&icon), Some(Icon { kind, stack: 8192 }));
    for length in 0..icon.len() {
        assert_eq!(Icon::read(&icon[..length]).is_some(), length >= 78);
    }
}

#[test]
fn libraries_are_not_programs_and_commands_come_last() {
    let executable = [0x3F3, 0, 1, 0, 0, 1, 0x3E9, 1, 0x7000_4E75, 0x3F2].map(u32::to_be_bytes);
    let mut tree = sample();
    for path in ["c/Dir", "Game", "libs/arp.library", "fonts/ruby/8", "L/Disk-Validator"] {
        tree.add_file(path, executable.as_flattened()).unwrap();
    }
    let paths: Vec<_> = programs(&tree).into_iter().map(|program| program.path).collect();
    assert_eq!(paths, ["Game", "c/Dir"]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_fish_disk_reads_as_xdftool_lists_it() {
    let corpus = std::env::var("ORANGERY_CORPUS").unwrap();
    let packed = std::fs::read(Path::new(&corpus).join("amiga/disks/fish-49.adz")).unwrap();
    let sectors = crate::media::archive::gunzip_within(&packed, 1 << 20).unwrap().bytes;
    let volume = Volume::read(&sectors).unwrap();
    assert!(!is_bootable(&sectors) && volume.damage.is_empty());
    let sizes: Vec<_> =
        volume.files.iter().filter_map(|(_, entry)| Some(entry.data.as_ref()?.len())).collect();
    assert_eq!(
        (volume.name.as_str(), sizes.len(), sizes.iter().sum()),
        ("AmigaLibDisk49", 81, 767_363)
    );
    assert_eq!(Volume::read(&volume.write().unwrap()), Ok(volume));
}
