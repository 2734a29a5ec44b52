//! Paula: interrupts, sound, the disk controller and the serial port.
//!
//! Source: the Amiga Hardware Reference Manual. Not emulated: the counters for paddles.

mod audio;
mod disk;
mod interrupts;
mod mixer;
mod serial;

pub use audio::Audio;
pub use disk::DiskController;
pub use interrupts::{Interrupt, Interrupts};
pub use mixer::Mixer;
pub use serial::Serial;
