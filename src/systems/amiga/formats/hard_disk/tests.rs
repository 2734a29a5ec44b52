use super::*;
use crate::media::tree::Tree;

fn volume_of(size: usize) -> Volume {
    Volume::new("Work", Tree::of(&[("Drawer/File", &vec![7; size])]))
}

fn set(image: &mut [u8], block: usize, number: usize, value: u32) {
    image[block * BLOCK..].as_chunks_mut().0[number] = value.to_be_bytes();
}

fn seal(image: &mut [u8], block: usize) {
    set(image, block, 2, 0);
    let longs = image[block * BLOCK..][..256].as_chunks().0.iter();
    let checksum = longs.map(|&long| u32::from_be_bytes(long)).fold(0, u32::wrapping_sub);
    set(image, block, 2, checksum);
}

/// A table in block 1, then a partition for each of the plain images. The last one boots.
pub fn partitioned(volumes: &[&[u8]]) -> Vec<u8> {
    const CYLINDER: usize = 32 * BLOCK;
    let mut image = vec![0; CYLINDER];
    image[BLOCK..][..4].copy_from_slice(b"RDSK");
    [(1, 64), (7, 2)].into_iter().for_each(|(number, value)| set(&mut image, 1, number, value));
    seal(&mut image, 1);
    for (index, volume) in volumes.iter().enumerate() {
        let (block, is_last) = (2 + index, index + 1 == volumes.len());
        let low = (image.len() / CYLINDER) as u32;
        image.extend_from_slice(volume);
        let high = (image.len() / CYLINDER - 1) as u32;
        image[block * BLOCK..][..4].copy_from_slice(b"PART");
        image[block * BLOCK + 36..][..3].copy_from_slice(&[2, b'P', b'0' + index as u8]);
        let next = if is_last { END_OF_LIST } else { block as u32 + 1 };
        let head = [(1, 64), (4, next), (5, is_last.into())];
        let environment =
            [16, 128, 0, 2, 1, 16, 2, 0, 0, low, high, 5, 0, 0, 0, 0, OLD_FILE_SYSTEM];
        for (number, value) in head.into_iter().chain((32..).zip(environment)) {
            set(&mut image, block, number, value);
        }
        seal(&mut image, block);
    }
    image
}

#[test]
fn a_built_disk_reads_back_in_either_file_system_and_with_a_part_of_a_cylinder_after_it() {
    for (size, format) in [(0, amigados::Format::Old), (50 << 20, amigados::Format::Fast)] {
        let mut image = volume_of(size).write_hard_disk().to_vec();
        image.extend([0; 31 * BLOCK]);
        assert_eq!(sniff(&image, Naming::Nothing), Some(Confidence::Likely));
        assert!(volume(&HardDisk::new(image)) == Ok(Volume { format, ..volume_of(size) }));
    }
}

#[test]
fn a_high_density_floppy_with_more_after_it_is_no_hard_disk() {
    let mut image = volume_of(0).write().unwrap();
    image.resize(2 * DISK_BYTES, 0);
    image.copy_within(880 * BLOCK..881 * BLOCK, 1760 * BLOCK);
    for extra in [0, 128, 2 * 44 * BLOCK] {
        image.resize(2 * DISK_BYTES + extra, 0);
        assert_eq!(sniff(&image, Naming::Nothing), None);
        assert_eq!(sniff(&image, Naming::ThisFormat), Some(Confidence::Likely));
    }
}

#[test]
fn the_main_partition_is_the_one_that_boots_and_a_cut_one_is_named() {
    let image = partitioned(&[&volume_of(1).write_hard_disk(), &volume_of(2).write_hard_disk()]);
    let layout = Layout::of(&image);
    assert_eq!([layout.device(0, 1), layout.device(1, 1)], ["P1", "DH11"]);
    assert_eq!(volume(&HardDisk::new(&image[..])), Ok(volume_of(2)));
    let cut = Layout::of(&image[..image.len() - 1]);
    assert_eq!(cut.partitions, layout.partitions[..1]);
    assert_eq!(cut.faults, ["partition 2 ends beyond the image, which may be cut short"]);
}

#[test]
fn whatever_a_table_says_its_partitions_lie_within_the_image() {
    let sound = partitioned(&[&[0; 64 * BLOCK][..]; 3]);
    let mut random = fastrand::Rng::with_seed(1);
    let mut mounted = 0;
    for _ in 0..3000 {
        let mut image = sound.clone();
        for _ in 0..random.usize(1..8) {
            let value = [random.u32(..), random.u32(..8), u32::MAX, 1 << 16][random.usize(..4)];
            let block = random.usize(1..5);
            set(&mut image, block, random.usize(3..50), value);
            seal(&mut image, block);
        }
        let (layout, disk) = (Layout::of(&image), HardDisk::new(image));
        for (number, partition) in layout.partitions.iter().enumerate() {
            assert!(partition.bytes.start > 0 && partition.bytes.end <= disk.size());
            assert!(layout.device(0, number).chars().all(|it| !it.is_control() && it != ':'));
            assert_eq!(partition.environment()[de::HIGH_CYLINDER] + 1, partition.cylinders());
            assert_eq!(partition.volume(&disk), Err(amigados::Error::NotDos));
            mounted += 1;
        }
    }
    assert!(mounted > 3000);
}
