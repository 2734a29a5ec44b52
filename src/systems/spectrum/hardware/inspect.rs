//! Looking into a Spectrum.

use std::sync::Arc;

use super::{Spectrum, deck::Deck, memory::bank_index, text};
use crate::{
    clock::Moment,
    cpu::z80::Z80,
    machine::{
        Address, DeckStatus, Drive, Export, Inspect, Misfit, RamArea, Refusal, Register,
        ReplayStatus, SavedTape, Wish,
    },
    media::Medium,
    systems::spectrum::formats::snapshot::BANK_SIZE,
};

/// A register's name, its number of hex digits, and how to get and set it.
type RegisterRow = (&'static str, usize, fn(&Z80) -> u16, fn(&mut Z80, u16));

const REGISTERS: [RegisterRow; 18] = [
    ("PC", 4, Z80::instruction_address, |cpu, value| (cpu.pc, cpu.halted) = (value, false)),
    ("SP", 4, |cpu| cpu.sp, |cpu, value| cpu.sp = value),
    ("AF", 4, Z80::af, Z80::set_af),
    ("BC", 4, |cpu| cpu.bc, |cpu, value| cpu.bc = value),
    ("DE", 4, |cpu| cpu.de, |cpu, value| cpu.de = value),
    ("HL", 4, |cpu| cpu.hl, |cpu, value| cpu.hl = value),
    ("IX", 4, |cpu| cpu.ix, |cpu, value| cpu.ix = value),
    ("IY", 4, |cpu| cpu.iy, |cpu, value| cpu.iy = value),
    ("AF'", 4, |cpu| cpu.af_alt, |cpu, value| cpu.af_alt = value),
    ("BC'", 4, |cpu| cpu.bc_alt, |cpu, value| cpu.bc_alt = value),
    ("DE'", 4, |cpu| cpu.de_alt, |cpu, value| cpu.de_alt = value),
    ("HL'", 4, |cpu| cpu.hl_alt, |cpu, value| cpu.hl_alt = value),
    ("I", 2, |cpu| cpu.i.into(), |cpu, value| cpu.i = value as u8),
    ("R", 2, |cpu| cpu.r().into(), |cpu, value| cpu.set_r(value as u8)),
    (
        "IM",
        1,
        |cpu| cpu.interrupt_mode as u16,
        |cpu, value| cpu.interrupt_mode = (value as u8).into(),
    ),
    ("IFF1", 1, |cpu| cpu.iff1.into(), |cpu, value| cpu.iff1 = value != 0),
    ("IFF2", 1, |cpu| cpu.iff2.into(), |cpu, value| cpu.iff2 = value != 0),
    ("MEMPTR", 4, |cpu| cpu.memptr, |cpu, value| cpu.memptr = value),
];

impl Spectrum {
    pub(super) fn set_register(&mut self, name: &str, value: u32) -> Result<(), Refusal> {
        let row = REGISTERS.iter().find(|(known, ..)| *known == name);
        let (.., set) = row.ok_or_else(|| Refusal(format!("a Z80 has no register {name}")))?;
        set(&mut self.cpu, value as u16);
        Ok(())
    }

    /// Where an address with a bank lies in memory, if the model has that bank.
    pub(super) fn ram_index(&self, address: Address) -> Option<usize> {
        let bank = address.bank.filter(|_| address.offset <= 0xFFFF)?;
        let exists = self.board.memory.banks().iter().any(|&(known, _)| known == bank);
        exists.then(|| bank_index(bank) + address.offset as usize % BANK_SIZE)
    }

    fn describe_paging(&self) -> String {
        let memory = &self.board.memory;
        let slots = [0, 0x4000, 0x8000, 0xC000].map(|address| {
            match (memory.bank_at(address), memory.rom_page().filter(|_| address == 0)) {
                (Some(bank), _) => format!("RAM {bank}"),
                (None, Some(page)) => format!("ROM {page}"),
                (None, None) if memory.trdos_is_paged() => "TR-DOS".to_owned(),
                (None, None) => "nothing".to_owned(),
            }
        });
        let lock = if memory.paging().is_locked() { ", locked" } else { "" };
        format!("{}; screen in RAM {}{lock}", slots.join(", "), memory.paging().screen_bank())
    }

    fn describe_beam(&self) -> String {
        let (time, timing) = (self.board.time, self.board.timing);
        let elapsed = i64::from(time) - i64::from(timing.first_pixel);
        let (line, along) =
            (elapsed.div_euclid(timing.line.into()), elapsed.rem_euclid(timing.line.into()));
        format!("T-state {time}: line {line}, pixel {} from the paper's top left", 2 * along)
    }
}

impl Inspect for Spectrum {
    fn now(&self) -> Moment {
        Moment { frame: self.board.frames, cycle: self.board.time }
    }

    fn pc(&self) -> u32 {
        self.cpu.instruction_address().into()
    }

    fn registers(&self) -> Vec<Register> {
        let read = |&(name, digits, get, _): &RegisterRow| Register {
            name,
            digits,
            value: get(&self.cpu).into(),
        };
        REGISTERS.iter().map(read).collect()
    }

    fn peek(&self, address: Address) -> Option<u8> {
        match address.bank {
            Some(_) => Some(self.board.memory.bytes[self.ram_index(address)?]),
            None => Some(self.board.memory.peek(address.offset.try_into().ok()?)),
        }
    }

    fn pin(&self, address: Address) -> Address {
        let memory = &self.board.memory;
        let Ok(offset) = u16::try_from(address.offset) else { return address };
        let bank = address.bank.or_else(|| memory.bank_at(offset));
        match memory.banks().iter().find(|&&(known, _)| Some(known) == bank) {
            Some(&(_, home)) => Address { bank, offset: u32::from(home | offset & 0x3FFF) },
            None => address,
        }
    }

    fn unpin(&self, pinned: Address) -> Address {
        let slots = [0x4000, 0x8000, 0xC000].into_iter();
        let mut places = slots.map(|slot| Address::from(slot | pinned.offset & 0x3FFF));
        places.find(|&place| self.pin(place) == pinned).unwrap_or(pinned)
    }

    fn is_banked(&self, offset: u32) -> bool {
        self.board.model.has_128k() && offset >= 0xC000
    }

    fn ram(&self) -> Vec<RamArea<'_>> {
        let memory = &self.board.memory;
        let area = |&(bank, home): &(u8, u16)| RamArea {
            start: Address { bank: Some(bank), offset: home.into() },
            bytes: memory.bank(bank),
        };
        memory.banks().iter().map(area).collect()
    }

    fn status(&self) -> Vec<(&'static str, String)> {
        vec![("paging", self.describe_paging()), ("beam", self.describe_beam())]
    }

    fn text(&self) -> Option<Vec<String>> {
        Some(text::read(&self.board.memory))
    }

    fn export(&self, what: Export) -> Option<Medium> {
        match what {
            Export::Snapshot => Some(Medium::Snapshot(Arc::new(self.snapshot()))),
            Export::Screen => Some(Medium::Screen(self.board.memory.screen()[..].into())),
            Export::Disk(Drive::Floppy(number)) => {
                Some(Medium::Floppy(Arc::new(self.disk(number)?)))
            }
            Export::Disk(_) => None,
        }
    }

    fn deck(&self) -> Option<DeckStatus<'_>> {
        let status = self.own_deck()?.status();
        Some(DeckStatus { playing: status.playing || self.saves.progress.is_in_deck, ..status })
    }

    fn saved_tape(&self) -> Option<SavedTape> {
        self.saves.status()
    }

    fn wish(&self) -> Option<Wish> {
        let deck = self.board.deck.as_ref().filter(|_| !self.saves.progress.is_in_deck);
        deck.and_then(Deck::wish).map(Wish::Tape)
    }

    fn misfit(&self) -> Option<Misfit> {
        self.better_model()
    }

    fn replay(&self) -> Option<ReplayStatus> {
        self.board.input_log.status()
    }
}
