//! The debugger's symbol files and expressions.

#![no_main]

use orangery::internals::debugger::{Expression, Symbols};
use orangery_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    accepted(Symbols::parse(bytes));
    _ = String::from_utf8_lossy(bytes).parse::<Expression>();
});
