//! Screenshots beside those of peers. docs/accuracy.md says how to make the peers' pictures again.

use std::ops::Range;

use crate::common::{Sandbox, reference_file};

/// Columns, then rows.
pub type Area = (Range<usize>, Range<usize>);

/// Checks that a screenshot is the peer's `macintosh-NAME.png`, outside the `ignored` areas.
#[track_caller]
pub fn assert_matches(sandbox: &Sandbox, screenshot: &str, name: &str, ignored: &[Area]) {
    let theirs = sandbox.picture(&reference_file(&format!("pictures/macintosh-{name}.png"))).1;
    let (width, ours) = sandbox.picture(screenshot);
    assert_eq!((width, ours.len()), (512, 512 * 342));
    let differs = |&at: &usize| ours[at] != if theirs[at] & 0x80 == 0 { 0 } else { 0xFF_FFFF };
    let counts = |(x, y): &_| !ignored.iter().any(|it| it.0.contains(x) && it.1.contains(y));
    let first = (0..ours.len()).filter(differs).map(|at| (at % 512, at / 512)).find(counts);
    assert_eq!(first, None, "{screenshot} is not {name}");
}
