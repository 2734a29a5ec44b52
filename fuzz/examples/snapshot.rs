//! SNA, Z80 and SZX: whatever is read is written in all three, and read back.

#![no_main]

use orangery::internals::systems::spectrum::formats::snapshot::{Format, Snapshot};
use orangery_fuzz::accepted;

const FORMATS: [Format; 3] = [Format::Sna, Format::Z80, Format::Szx];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (snapshot, _) in FORMATS.into_iter().filter_map(|it| accepted(Snapshot::read(it, bytes))) {
        for format in FORMATS {
            let (read, _) = Snapshot::read(format, &snapshot.write(format).bytes).unwrap();
            assert_eq!(read.registers.sp, snapshot.registers.sp);
            assert!(format == Format::Sna || read.ram == snapshot.ram);
        }
    }
});
