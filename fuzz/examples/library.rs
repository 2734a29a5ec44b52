//! Files' names, and the titles that files give themselves: one of each, on a line of its own.

#![no_main]

use orangery::internals::library::{Name, Words};
use orangery_fuzz::check_line;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((file, own)) = text.split_once('\n').filter(|(file, _)| !file.is_empty()) else {
        return;
    };
    let name = Name::parse(file);
    for title in [name.title_given(own), name.title] {
        check_line(&title);
        assert!(Words::new(&title).match_with(&Words::new(&title)).is_some());
    }
});
