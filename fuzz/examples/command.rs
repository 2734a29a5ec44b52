//! Lines of the command language.

#![no_main]

use orangery::internals::command::{self, Command};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for statement in command::split(&String::from_utf8_lossy(bytes)) {
        _ = statement.parse::<Command>();
    }
});
