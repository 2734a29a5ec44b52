//! Seeing that RISC OS has asked for a disc by name.
//!
//! FileCore asks with the UpCalls "media not present" and "media not known". While the question is
//! open, the supervisor's stack holds their R2 to R6: the disc's name, the drive, a count, a delay
//! and the word `disc`.

use std::ops::Range;

use super::Archimedes;
use crate::machine::Inspect;

const STACK: Range<u32> = 0x01C0_0000..0x01C0_2000;
const ANY_DRIVE: u32 = u32::MAX;
const MAX_NAME: u32 = 10;

impl Archimedes {
    pub(super) fn wanted_disc(&self) -> Option<String> {
        let byte = |address: u32| self.peek(address.into()).unwrap_or(0);
        let word = |address: u32| u32::from_le_bytes([0, 1, 2, 3].map(|at| byte(address + at)));
        let text = |address: u32| -> String {
            let letters = (0..MAX_NAME).map(|at| byte(address.wrapping_add(at)));
            letters.take_while(|&letter| letter > b' ').map(char::from).collect()
        };
        let top = Some(self.cpu.supervisor_stack()).filter(|top| STACK.contains(top))?;
        let is_request = |&at: &u32| word(at + 4) == ANY_DRIVE && text(word(at + 16)) == "disc";
        let requests = (top / 4..STACK.end / 4 - 4).map(|word| 4 * word).filter(is_request);
        requests.map(|at| text(word(at))).rfind(|name| !name.is_empty())
    }
}
