//! A guest's calls on HostFS, and the discs that a state or a kept copy may hold.

#![no_main]

use orangery::internals::{
    media::{HardDisk, tree::Tree},
    systems::archimedes::hostfs::{
        Call, FILES, HostFs,
        disc::{self, Disc},
    },
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut image = bytes.to_vec();
    image.resize(bytes.len().next_multiple_of(HardDisk::CHUNK), 0);
    let mut fs = HostFs::default();
    if fs.mount(FILES, Some(HardDisk::new(image))).is_err() {
        fs.mount(FILES, Some(disc::write(&Tree::default()))).unwrap();
    }
    // The input is the guest's memory too. A register's top bit makes it huge.
    let mut memory = bytes.to_vec();
    for [call, words @ ..] in bytes.as_chunks::<17>().0.iter().rev().take(64) {
        let word = |index: usize| i16::from_le_bytes(words.as_chunks().0[index]) as u32;
        let call = Call::ALL[usize::from(*call) % Call::ALL.len()];
        _ = fs.call(call, &mut std::array::from_fn(word), &mut memory);
    }
    let disc = fs.disc(FILES).unwrap();
    assert_eq!(&Disc::mount(disc.disk().clone()).unwrap(), disc);
    disc.files().unwrap();
});
