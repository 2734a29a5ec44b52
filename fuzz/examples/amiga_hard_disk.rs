//! An Amiga's hard disk: its partition table and volumes, and then requests to its controller.
//!
//! The input is laid over the start of the image, with the checksums of a table put right. It is
//! also the start of the machine's memory, in which a request is taken to lie at every 48 bytes.

#![no_main]

use orangery::internals::{
    media::HardDisk,
    systems::amiga::{
        formats::hard_disk::Layout,
        hardware::{Dma, HardDisks, Memory},
    },
};
use orangery_fuzz::{accepted, check_line};

const SIZE: usize = 128 << 10;
const CHECKSUM: std::ops::Range<usize> = 8..12;
const OPEN: u16 = 0x80;
const PERFORM: u16 = 0x84;
const DESCRIBE: u16 = 0x88;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut image = bytes.to_vec();
    image.resize(SIZE, 0);
    for block in
        image.chunks_mut(512).filter(|it| it.starts_with(b"RDSK") || it.starts_with(b"PART"))
    {
        block[CHECKSUM].fill(0);
        let longs = block[..256].as_chunks().0.iter().map(|&long| u32::from_be_bytes(long));
        let checksum = longs.fold(0, u32::wrapping_sub);
        block[CHECKSUM].copy_from_slice(&checksum.to_be_bytes());
    }
    let (layout, disk) = (Layout::of(&image), HardDisk::new(&image[..]));
    layout.faults.iter().for_each(check_line);
    for (number, partition) in layout.partitions.iter().enumerate() {
        check_line(layout.device(0, number));
        accepted(partition.volume(&disk));
    }

    let mut controller = HardDisks::default();
    controller.drives[0].connect(disk);
    let memory = &mut Memory::new([SIZE, 0, 0], Default::default());
    memory.decode(false, None);
    memory.ram_mut().copy_from_slice(&image);
    let bus = &mut Dma { memory, write_protect: false, clock: 0 };
    let mounts = layout.partitions.iter().map(|_| (DESCRIBE, 0xF000));
    let places = (0..bytes.len().min(0xF000) as u16).step_by(48);
    for (register, address) in mounts.chain(places.flat_map(|at| [(OPEN, at), (PERFORM, at)])) {
        controller.write(register, 0, bus);
        controller.write(register + 2, address, bus);
    }
    let mut written = controller.drives[0].disk().unwrap().to_vec();
    for partition in &layout.partitions {
        written[partition.bytes.clone()].copy_from_slice(&image[partition.bytes.clone()]);
    }
    assert!(written == image, "something outside the partitions was written to");
});
