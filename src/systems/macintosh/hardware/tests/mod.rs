//! Each chip through the bus, and the whole machine under random code and hostile captures.

mod chips;
mod robustness;

use super::{
    clock::{Clock, SECOND},
    *,
};
use crate::{
    cpu::m68k::{Bus, FunctionCode::SupervisorData},
    input::Input,
    machine::Drive,
    systems::macintosh::formats::disk::{self, SIDE_BYTES},
};

const VIA: u32 = 0xEF_E1FE;
const IWM: u32 = 0xDF_E1FF;
const SCREEN: u32 = 0x3F_A700;
const SOUND: u32 = 0x3F_FD00;
const PORT: u32 = 0x50_0000;
const BRANCH_TO_SELF: [u8; 2] = [0x60, 0xFE];

fn with_code(model: Model, code: &[u8]) -> Macintosh {
    let mut rom = [&[0, 0x60, 0x40, 0, 0, 0x40, 0, 8], code].concat();
    rom.resize(model.rom_size(), 0);
    Macintosh::new(model, rom.into()).unwrap()
}

/// The processor idles in the ROM, the overlay is off and the sound is silent.
fn idle(model: Model) -> Macintosh {
    let mut mac = with_code(model, &BRANCH_TO_SELF);
    for (register, value) in [(15, 0x4F), (3, 0x7F), (0, 0xB7), (2, 0x87)] {
        mac.set_via(register, value);
    }
    mac
}

impl Macintosh {
    fn get(&mut self, address: u32) -> u8 {
        self.board.read_byte(address, SupervisorData)
    }

    fn put(&mut self, address: u32, value: u8) {
        self.board.write_byte(address, value, SupervisorData);
    }

    fn put_words(&mut self, address: u32, words: &[u16]) {
        for (address, &word) in (address..).step_by(2).zip(words) {
            self.board.write_word(address, word, SupervisorData);
        }
    }

    fn via(&mut self, register: u32) -> u8 {
        self.get(VIA + 512 * register)
    }

    fn set_via(&mut self, register: u32, value: u8) {
        self.put(VIA + 512 * register, value);
    }

    fn iwm(&mut self, latch: u32) -> u8 {
        self.wait(12);
        self.get(IWM + 512 * latch)
    }

    fn wait(&mut self, cycles: u32) {
        let end = self.board.now() + Clock::from(cycles);
        while self.board.now() < end {
            self.run(Goal {
                cycle: Some(self.board.cycle + (end - self.board.now()) as u32),
                pc: None,
            });
        }
    }

    fn input_now(&mut self, input: Input) {
        self.apply(&Action::Input(input)).unwrap();
    }

    fn await_shift(&mut self) -> u8 {
        let start = self.board.now();
        while self.via(13) & 4 == 0 {
            self.wait(200);
            assert!(self.board.now() - start < SECOND);
        }
        self.via(10)
    }

    fn ask_keyboard(&mut self, command: u8) -> u8 {
        self.set_via(11, 0x1C);
        self.set_via(10, command);
        self.await_shift();
        self.set_via(11, 0x0C);
        self.await_shift()
    }

    /// The two bytes, unless no device answers.
    fn talk(&mut self, command: u8) -> Option<[u8; 2]> {
        for (register, value) in [(2, 0xB7), (11, 0x1C), (10, command), (0, 0x87)] {
            self.set_via(register, value);
        }
        self.await_shift();
        self.set_via(11, 0x0C);
        self.set_via(0, 0x97);
        let (first, answered) = (self.await_shift(), self.via(0) & 8 != 0);
        self.set_via(0, 0xA7);
        answered.then_some([first, self.await_shift()])
    }

    /// With the internal drive turning, and its lower head chosen.
    fn with_floppy(mut self) -> Self {
        let floppy = disk::medium(&vec![0x5A; SIDE_BYTES]);
        self.apply(&Action::Insert(Drive::Floppy(0), floppy)).unwrap();
        for latch in [9, 3, 7, 6, 2, 5] {
            self.iwm(latch);
        }
        self
    }
}
