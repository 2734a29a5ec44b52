//! Passing the log and any panic to the page.

use log::{Level, LevelFilter, Log, Metadata, Record};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./report.js")]
extern "C" {
    fn notice(text: &str, is_warning: bool);
    fn panicked(text: &str);
}

struct Page;

impl Log for Page {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("orangery")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            notice(&record.args().to_string(), record.level() <= Level::Warn);
        }
    }

    fn flush(&self) {}
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
    _ = log::set_logger(&Page);
    log::set_max_level(LevelFilter::Info);
}
