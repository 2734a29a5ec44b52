//! Moves the mouse so that the guest's pointer comes to the host's.
//!
//! The mouse gives only relative motion. Where RISC OS is following it, the kernel's own record of
//! the position says how far to go. Otherwise the mouse moves as the host's pointer did.

use serde::{Deserialize, Serialize};

use super::{keyboard::Keyboard, memory::Memory};

/// Where RISC OS 3.1 has the counts not yet applied, the position, the units in a count, and the
/// lower left and upper right of the bounding box, each as x and y.
const KERNEL_MOUSE: [usize; 5] = [0x5AC, 0x5B4, 0x5C0, 0x5CC, 0x5D4];
/// A pixel of our picture, in the kernel's units.
const UNITS: i32 = 2;
/// The kernel moves the pointer at the next flyback, and it shows in the frame after.
const SETTLING_FRAMES: u8 = 2;
/// Frames after which a guest that does not answer the keyboard is no longer waited for.
const MAX_WAIT_FRAMES: u8 = 25;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pointer {
    /// From the bottom left of the picture.
    target: Option<[i16; 2]>,
    last_target: Option<[i16; 2]>,
    /// Where the kernel had the pointer before the last move, until it is seen to have followed. If
    /// it is still there, a program has taken the mouse for itself.
    moved_from: Option<[i16; 2]>,
    settling: u8,
    waited: u8,
}

struct KernelMouse {
    position: [i32; 2],
    step: [i32; 2],
    low: [i32; 2],
    high: [i32; 2],
}

impl KernelMouse {
    /// `None` if the memory does not look like the kernel's.
    fn read(memory: &Memory) -> Option<Self> {
        let start = memory.locate(0)?;
        let pair = |address: usize| [0, 4].map(|axis| memory.word(start + address + axis) as i32);
        let all @ [counts, position, step, low, high] = KERNEL_MOUSE.map(pair);
        let are_small = all.iter().flatten().all(|&value| i16::try_from(value).is_ok());
        let is_sane =
            |axis: usize| (1..=128).contains(&step[axis].abs()) && low[axis] <= high[axis];
        (are_small && is_sane(0) && is_sane(1)).then(|| {
            let position = [0, 1].map(|axis| position[axis] + counts[axis] * step[axis]);
            Self { position, step, low, high }
        })
    }

    fn counts_to(&self, target: [i16; 2]) -> [i16; 2] {
        [0, 1].map(|axis| {
            let wanted = (UNITS * i32::from(target[axis])).clamp(self.low[axis], self.high[axis]);
            ((wanted - self.position[axis]) as f32 / self.step[axis] as f32).round() as i16
        })
    }
}

fn kernel_position(memory: &Memory) -> Option<[i16; 2]> {
    KernelMouse::read(memory).map(|kernel| kernel.position.map(|units| units as i16))
}

pub fn is_risc_os(memory: &Memory) -> bool {
    KernelMouse::read(memory).is_some()
}

impl Pointer {
    pub fn aim(&mut self, x: u16, y: u16, (width, height): (usize, usize)) {
        let (x, y) = (usize::from(x).min(width - 1), usize::from(y).min(height - 1));
        self.target = Some([x as i16, (height - 1 - y) as i16]);
    }

    pub fn is_moving(&self) -> bool {
        self.target.is_some() || self.settling > 0
    }

    /// Called once a frame.
    pub fn steer(&mut self, keyboard: &mut Keyboard, memory: &Memory) {
        if self.is_moving() && keyboard.is_reporting_motion() && self.waited < MAX_WAIT_FRAMES {
            self.waited += 1;
            return;
        }
        // A change of mode may later put the pointer back just where it came from.
        if self.settling == 1 && kernel_position(memory) != self.moved_from {
            self.moved_from = None;
        }
        (self.waited, self.settling) = (0, self.settling.saturating_sub(1));
        keyboard.click_delay = keyboard.click_delay.saturating_sub(1);
        let Some(target) = self.target.take() else { return };
        let last = self.last_target.replace(target).unwrap_or(target);
        let position = kernel_position(memory);
        let counts = match KernelMouse::read(memory).filter(|_| position != self.moved_from) {
            Some(kernel) => kernel.counts_to(target),
            None => [0, 1].map(|axis| target[axis].saturating_sub(last[axis])),
        };
        if counts != [0; 2] {
            self.moved_from = position;
        }
        keyboard.move_mouse(counts);
        self.settling = SETTLING_FRAMES;
    }
}
