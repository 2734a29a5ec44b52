//! Looking into the Macintosh.

use std::sync::Arc;

use super::{Macintosh, clock::LINE};
use crate::{
    clock::Moment,
    cpu::m68k::ADDRESS_MASK,
    machine::{Address, Drive, Export, Inspect, RamArea, Register, Wish, m68k},
    media::Medium,
};

impl Macintosh {
    fn describe_drives(&self) -> String {
        let (chips, now) = (&self.board.chips, self.board.now());
        let floppies = chips.iwm.drives.iter().enumerate().map(|(number, drive)| {
            let state = match &drive.disk {
                None => ", empty",
                Some(_) if drive.is_ejected() => ", ejected",
                Some(_) if drive.is_spinning(now) => ", motor on",
                Some(_) => "",
            };
            format!("drive {number} track {}{state}", drive.cylinder())
        });
        let hard_disks = chips.hard_disks.units.iter().enumerate().filter_map(|(number, unit)| {
            Some(format!("hard disk {number} {}K", unit.disk.as_ref()?.size() >> 10))
        });
        floppies.chain(hard_disks).collect::<Vec<_>>().join("; ")
    }
}

impl Inspect for Macintosh {
    fn now(&self) -> Moment {
        Moment { frame: self.board.frames, cycle: self.board.cycle }
    }

    fn ejected(&self) -> Option<Drive> {
        let drives = &self.board.chips.iwm.drives;
        drives.iter().position(|drive| drive.is_ejected()).map(|at| Drive::Floppy(at as u8))
    }

    fn wish(&self) -> Option<Wish> {
        self.ejected()?;
        Some(self.wanted_volume().map_or(Wish::OtherDisk, |name| Wish::Volume(vec![name])))
    }

    fn pc(&self) -> u32 {
        self.cpu.pc()
    }

    fn registers(&self) -> Vec<Register> {
        self.cpu.registers().map(|(name, value, digits)| Register { name, value, digits }).collect()
    }

    fn peek(&self, address: Address) -> Option<u8> {
        let exists = address.bank.is_none() && address.offset <= ADDRESS_MASK;
        let word = self.board.memory.peek_word(address.offset);
        exists.then_some(word.to_be_bytes()[address.offset as usize & 1])
    }

    fn ram(&self) -> Vec<RamArea<'_>> {
        vec![RamArea { start: 0.into(), bytes: self.board.memory.ram() }]
    }

    fn status(&self) -> Vec<(&'static str, String)> {
        let board = &self.board;
        vec![
            m68k::status(&self.cpu),
            ("beam", format!("line {}, cycle {}", board.cycle / LINE, board.cycle % LINE)),
            ("overlay", if board.memory.overlay() { "on" } else { "off" }.into()),
            ("via", board.chips.via.status()),
            ("drives", self.describe_drives()),
        ]
    }

    fn export(&self, what: Export) -> Option<Medium> {
        let chips = &self.board.chips;
        match what {
            Export::Disk(Drive::Floppy(number)) => {
                let disk = chips.iwm.drives.get(usize::from(number))?.disk.clone()?;
                Some(Medium::Floppy(Arc::new(disk)))
            }
            Export::Disk(Drive::HardDisk(number)) => {
                chips.hard_disks.units.get(usize::from(number))?.disk.clone().map(Medium::HardDisk)
            }
            _ => None,
        }
    }
}
