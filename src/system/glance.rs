//! What the library can show of a file without running it.

use crate::video::Frame;

/// All its text is printable.
#[derive(Default)]
pub struct Glance {
    pub title: Option<String>,
    pub publisher: Option<String>,
    pub year: Option<String>,
    /// What may be its loading screen, the likeliest first.
    pub screens: Vec<Frame>,
    /// The models to try in turn for a picture, when a proper choice would need a slow trial.
    pub models: Vec<&'static str>,
}
