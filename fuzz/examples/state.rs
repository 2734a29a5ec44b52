//! Saved states, with their checksum put right.

#![no_main]

use orangery::internals::{machine::Refusal, state::State, system::Model};
use orangery_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let body = &bytes[..bytes.len().saturating_sub(4)];
    let file = [body, &crc32fast::hash(body).to_le_bytes()].concat();
    if let Some(State { summary, capture }) =
        accepted(State::decode(&file, &|_| Err(Refusal::new("no base"))))
        && let Some(model) = accepted(summary.model.parse::<Model>())
    {
        accepted(model.restore(&capture, &summary.picture));
    }
});
