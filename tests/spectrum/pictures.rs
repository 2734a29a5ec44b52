//! Screenshots beside Fuse's. docs/accuracy.md says how to make those again.

use crate::common::{Sandbox, reference_file};

/// How many pixels differ from Fuse's `spectrum-NAME.png`, in more than their palettes. The bottom
/// row is left out: Fuse paints it in one colour, which the hardware does not.
pub fn differences_from_fuse(sandbox: &Sandbox, screenshot: &str, name: &str) -> usize {
    let theirs = reference_file(&format!("pictures/spectrum-{name}.png"));
    let [ours, theirs] = [screenshot, &theirs].map(|file| sandbox.picture(file).1);
    assert_eq!(ours.len(), theirs.len());
    let differs = |(ours, theirs): &(u32, u32)| colour_number(*ours) != colour_number(*theirs);
    ours.into_iter().zip(theirs).take(239 * 320).filter(differs).count()
}

/// Palettes differ in how bright the normal colours are.
fn colour_number(rgb: u32) -> u8 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    let bright = red.max(green).max(blue) > 0xF0;
    [bright, green > 0, red > 0, blue > 0]
        .iter()
        .fold(0, |number, &bit| number << 1 | u8::from(bit))
}
