//! What a file shows of itself without being run.

use crate::video::Frame;

/// All its text is printable.
#[derive(Default)]
pub struct Glance {
    pub title: Option<String>,
    pub publisher: Option<String>,
    pub year: Option<String>,
    /// What may be its loading screen, the likeliest first.
    pub screens: Vec<Frame>,
    /// The models to run it on for a picture, in turn, where choosing one properly takes a trial.
    pub models: Vec<&'static str>,
}
