//! Seeing that the File Manager has ejected a disk and asked for another by name.
//!
//! From Inside Macintosh II and IV: the alert is system error 30, and the volume is off line. The
//! code that waits for it keeps the address of its control block near the top of the stack.

use super::Macintosh;
use crate::{
    cpu::m68k::ADDRESS_MASK,
    machine::Inspect,
    systems::macintosh::{
        formats::text::decode_name,
        globals::{DS_ERR_CODE, VCB_Q_HEAD},
    },
};

const DS_REINSERT: u16 = 30;
// In a volume control block.
const VCB_VN: usize = 44;
const VCB_DRV_NUM: u32 = 72;

const MAX_VOLUMES: usize = 32;
/// In bytes, from the top of the stack.
const DEPTH: u32 = 160;

impl Macintosh {
    pub(super) fn wanted_volume(&self) -> Option<String> {
        let word = |address: u32| self.board.memory.peek_word(address & ADDRESS_MASK);
        let pointer = |at: u32| u32::from(word(at) & 0xFF) << 16 | u32::from(word(at + 2));
        let next = |&at: &u32| Some(pointer(at)).filter(|&next| next != 0);
        let volumes = std::iter::successors(next(&VCB_Q_HEAD), next).take(MAX_VOLUMES);
        let off_line: Vec<_> = volumes.filter(|volume| word(volume + VCB_DRV_NUM) == 0).collect();
        let top = self.registers()[1].value & ADDRESS_MASK;
        let mut stack = (top..top + DEPTH).step_by(2).map(pointer);
        let volume = stack.find(|it| off_line.contains(it) && word(DS_ERR_CODE) == DS_REINSERT)?;
        let (&length, name) =
            self.board.memory.ram().get(volume as usize + VCB_VN..)?.split_first()?;
        Some(decode_name(name.get(..length.into())?))
    }
}
