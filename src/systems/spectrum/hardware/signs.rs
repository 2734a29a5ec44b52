//! Evidence of which model a program needs, such as its use of the 128K's ports.
//!
//! Nothing here changes the machine, and none of it is in a state.

use super::{Model, Spectrum, memory::Memory, text};
use crate::machine::Misfit;

const AY_REGISTER_PORT: u16 = 0xFFFD;
const AY_VOLUMES: std::ops::RangeInclusive<u8> = 8..=10;
/// The 128K ROM's copy of the paging port.
const BANK_M: u16 = 0x5B5C;
/// Its routine that changes ROMs, which starts `PUSH AF : PUSH BC : LD BC,7FFDh`.
const SWAP: u16 = 0x5B00;
const SWAP_CODE: [u8; 5] = [0xF5, 0xC5, 0x01, 0xFD, 0x7F];
const BASIC_ROM: u8 = 0x10;
/// The bank at 0xC000 and the screen.
const BANKS: u8 = 0x0F;
/// Loops that last several frames after a reset: the 128K's first delay, and the 48K's RAM test.
const START_UP_128: std::ops::Range<u16> = 0x0004..0x0009;
const START_UP_48: std::ops::Range<u16> = 0x11DC..0x11EF;

#[derive(Clone, Copy, Debug, Default)]
pub struct Signs {
    /// It has turned the sound chip up, whether or not there is one.
    pub sounded: bool,
    /// It has tried to page in a bank that BASIC does not use, whether or not there is one.
    pub paged: bool,
    /// It has read from the sound chip. The 128K's ROM does so too.
    pub probed: bool,
    /// The 128K's BASIC has taken away a bank that the program had paged in.
    pub paging_undone: bool,
    /// The machine has started afresh since the tape played.
    pub restarted: bool,
    /// The user reset the machine, so a restart is not the program's doing.
    was_reset: bool,
    selected: u8,
}

impl Signs {
    pub fn after_reset() -> Self {
        Self { was_reset: true, ..Self::default() }
    }

    pub fn uses_128k(self) -> bool {
        self.sounded || self.paged
    }

    pub fn note_read(&mut self, port: u16) {
        self.probed |= port == AY_REGISTER_PORT;
    }

    /// Called before the write takes effect. A 48K program may hit the 128K's partly decoded ports
    /// by accident, so only addresses with the usual low byte count.
    pub fn note_write(&mut self, port: u16, value: u8, memory: &Memory) {
        match port.to_be_bytes() {
            [0xC0..=0xFF, 0xFD] => self.selected = value,
            [0x80..=0xFF, 0xFD] => {
                self.sounded |= AY_VOLUMES.contains(&self.selected) && value & 0x1F != 0
            }
            [_, 0xFD] => {
                // A program that has overwritten the ROM's paging routines may write any value.
                let is_deliberate = value < 0x20 || value & 0xF0 == 0x50;
                self.paged |= is_deliberate && !matches!(value & BANKS, 0 | 7);
                let old = memory.paging().port_7ffd;
                self.paging_undone |= old & !value & BASIC_ROM != 0
                    && (old ^ value) & BANKS != 0
                    && value == memory.peek(BANK_M)
                    && (SWAP..).zip(SWAP_CODE).all(|(at, byte)| memory.peek(at) == byte);
            }
            _ => {}
        }
    }
}

impl Spectrum {
    pub fn signs(&self) -> Signs {
        self.board.signs
    }

    /// The report that BASIC is showing, such as `C Nonsense in BASIC, 10:1`.
    pub fn report(&self) -> Option<String> {
        let report = text::read(&self.board.memory).pop()?;
        let (line, statement) = report.rsplit_once(", ")?.1.split_once(':')?;
        [line, statement].iter().all(|it| it.parse::<u16>().is_ok()).then_some(report)
    }

    /// Called while `LOAD` is being typed, to forget that the ROM's RAM test paged every bank. It
    /// stops once the tape has played, since a short program may run before the last key is up.
    pub(super) fn forget_start_up(&mut self) {
        if !self.tape_has_played() {
            self.board.signs = Signs { was_reset: self.board.signs.was_reset, ..Signs::default() };
        }
    }

    fn tape_has_played(&self) -> bool {
        self.board.deck.as_ref().is_some_and(|deck| deck.status().has_played)
    }

    /// Once a frame.
    pub(super) fn look_for_restart(&mut self) {
        let (pc, board) = (self.cpu.pc, &self.board);
        let in_128 = START_UP_128.contains(&pc) && board.memory.paging().port_7ffd & BASIC_ROM == 0;
        let is_starting = in_128 && board.model.has_128k()
            || START_UP_48.contains(&pc) && self.has_rom_code(START_UP_48);
        if is_starting
            && self.tape_has_played()
            && !board.signs.was_reset
            && !self.typist.is_typing()
        {
            self.board.signs.restarted = true;
        }
    }

    pub(super) fn better_model(&self) -> Option<Misfit> {
        let signs = self.board.signs;
        let (model, reason) = match self.board.model {
            Model::Spectrum48 if signs.sounded || signs.probed => {
                (Model::Spectrum128, "It has more sound on a 128K")
            }
            Model::Spectrum48 if signs.paged => (Model::Spectrum128, "It looks for a 128K"),
            Model::Spectrum128 if signs.restarted => (Model::Spectrum48, "It may need a 48K"),
            _ => return None,
        };
        Some(Misfit { model: model.spelling(), reason })
    }
}
