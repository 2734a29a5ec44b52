//! Writing a tape in each format gives a file that is read without a warning.

#![no_main]

use orangery::internals::systems::spectrum::formats::tape::{
    Format, T_STATES_PER_SECOND, Tape, append,
};
use orangery_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(longer) = accepted(append(bytes, Format::Tap, &[0xFF, 1, 0xFE]))
        && let Ok(tape) = Tape::parse(longer.into())
    {
        assert_eq!(tape.data_blocks().last(), Some(&[0xFF, 1, 0xFE][..]));
    }
    let Ok(tape) = Tape::parse(bytes.into()) else { return };
    let t_states: f64 = tape.blocks().iter().map(|block| block.t_states() as f64).sum();
    if t_states > 10.0 * f64::from(T_STATES_PER_SECOND) {
        return;
    }
    for format in [Format::Tap, Format::Tzx, Format::Pzx, Format::Csw] {
        if let Some(written) = accepted(tape.write(format))
            && let Ok(read) = Tape::parse(written.bytes.into())
            && format != tape.format()
        {
            assert!(read.warnings().is_empty(), "{format:?}: {:?}", read.warnings());
        }
    }
});
