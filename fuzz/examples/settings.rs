//! The settings file.

#![no_main]

use std::sync::LazyLock;

use orangery::internals::{store, ui::settings::SettingsFile};
use tempfile::NamedTempFile;

static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    std::fs::write(FILE.path(), bytes).unwrap();
    if let Ok(settings) = SettingsFile::open(&store::usual(), FILE.path()) {
        _ = settings.switch("joystick", &["kempston", "none"]);
    }
    assert_eq!(std::fs::read(FILE.path()).unwrap(), bytes);
});
