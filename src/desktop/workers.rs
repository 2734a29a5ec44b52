//! Threads for the jobs that are done in the background.

use std::{num::NonZero, thread};

use crate::ui::Jobs;

/// Each may hold a machine and a file, so this bounds the memory that they take.
const MAX_THREADS: usize = 3;

/// They sleep while there is nothing to do, and end with the player.
pub fn serve(jobs: &Jobs) {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    for _ in 0..cores.min(MAX_THREADS) {
        let jobs = jobs.clone();
        thread::spawn(move || {
            while jobs.wait() {
                jobs.work();
            }
        });
    }
}
