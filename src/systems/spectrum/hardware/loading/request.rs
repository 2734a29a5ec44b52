//! What a loader is about to look for, as its registers show.

use crate::systems::spectrum::{
    formats::tape::{FileKind, Header},
    hardware::{Spectrum, deck::Sought},
};

/// Where LD-BYTES returns to when BASIC is looking for a file.
const AFTER_LD_LOOK_H: u16 = 0x0771;
/// The system variable that says which of SAVE, LOAD, VERIFY and MERGE is being carried out.
const T_ADDR: u16 = 0x5C74;
const VERIFY: u8 = 2;
/// The number of the line that is running, and then that of the statement.
const PPC: u16 = 0x5C45;
/// The high byte of the number of a line that was typed.
const TYPED: u8 = 0xFF;
const HEADER_LENGTH: u16 = 17;
/// The first byte of the name in `LOAD ""`.
const ANY_NAME: u8 = 0xFF;

#[derive(Clone, Copy)]
pub struct Request {
    flag: u8,
    length: u16,
    pub verifies: bool,
    /// The kind and name that BASIC will compare the header with. `None` for any other caller.
    file: Option<[u8; 11]>,
    /// Which of the program's statements is asking, if BASIC is.
    pub statement: Option<[u8; 3]>,
    pub address: u16,
    is_in_rom: bool,
}

impl Spectrum {
    /// LD-BYTES keeps the flag in A', the length in DE, and the carry of F' clear to verify. So do
    /// the copies of it that programs carry.
    pub(super) fn request(&self, is_in_rom: bool) -> Request {
        let (cpu, peek) = (&self.cpu, |address| self.board.memory.peek(address));
        let caller = u16::from_le_bytes([2, 3].map(|above| peek(cpu.sp.wrapping_add(above))));
        let wanted = cpu.ix.wrapping_sub(HEADER_LENGTH);
        let file = (is_in_rom && caller == AFTER_LD_LOOK_H)
            .then(|| std::array::from_fn(|at| peek(wanted.wrapping_add(at as u16))));
        let [flag, flags] = cpu.af_alt.to_be_bytes();
        let verifies = match file {
            Some(_) => peek(T_ADDR) == VERIFY,
            None => is_in_rom && flags & 1 == 0,
        };
        let statement = file.map(|_| [0, 1, 2].map(|at| peek(PPC + at)));
        Request { flag, length: cpu.de, verifies, file, statement, address: cpu.ix, is_in_rom }
    }
}

impl Request {
    pub fn is_for_header(&self) -> bool {
        (self.flag, self.length) == (0, HEADER_LENGTH)
    }

    pub fn is_from_basic(&self) -> bool {
        self.file.is_some()
    }

    pub fn has_name(&self) -> bool {
        self.file.is_some_and(|file| file[1] != ANY_NAME)
    }

    /// Whether this block, with its flag and checksum, is what is wanted as far as can be told.
    pub fn fits(&self, block: &[u8]) -> bool {
        // A copy of the ROM's loader may take the flag for data, and so count it.
        if !self.is_in_rom && block.len() == usize::from(self.length) + 1 {
            return true;
        }
        let compared = if self.has_name() { 11 } else { 1 };
        block.len() == usize::from(self.length) + 2
            && block[0] == self.flag
            && self.file.is_none_or(|file| block[1..].starts_with(&file[..compared]))
    }

    /// As [`fits`](Self::fits), except that machine code is unlikely to want a BASIC program.
    pub fn is_likely_for(&self, block: &[u8]) -> bool {
        let is_program = Header::parse(block).is_some_and(|it| it.kind == FileKind::Program);
        self.fits(block) && (self.is_from_basic() || !is_program)
    }

    pub fn sought(&self) -> Sought {
        match self.file {
            _ if matches!(self.statement, Some([_, TYPED, _])) => Sought::Typed,
            Some([0, ..]) => Sought::Program,
            None if self.is_for_header() => Sought::AnyFile,
            _ => Sought::Data,
        }
    }
}
