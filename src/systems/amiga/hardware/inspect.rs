//! Looking into the Amiga.

use std::sync::Arc;

use super::{
    Amiga, hard_disks,
    memory::{Region, SLOW_BASE},
};
use crate::{
    clock::Moment,
    cpu::m68k::ADDRESS_MASK,
    machine::{Address, Drive, Export, Inspect, RamArea, Register, Wish, m68k},
    media::Medium,
};

impl Inspect for Amiga {
    fn now(&self) -> Moment {
        let cycle = (self.board.cycles - 2 * self.frame_start) as u32;
        Moment { frame: self.frames, cycle }
    }

    fn wish(&self) -> Option<Wish> {
        super::volume_request::names(&self.board.memory).map(Wish::Volume)
    }

    fn pc(&self) -> u32 {
        self.cpu.pc()
    }

    fn registers(&self) -> Vec<Register> {
        self.cpu.registers().map(|(name, value, digits)| Register { name, value, digits }).collect()
    }

    /// Reading a chip's register can change it, so all but memory shows as zeros.
    fn peek(&self, address: Address) -> Option<u8> {
        let exists = address.bank.is_none() && address.offset <= ADDRESS_MASK;
        exists.then(|| match self.board.memory.locate(address.offset).0 {
            Region::HardDisks => hard_disks::rom_byte(address.offset as u16),
            _ => self.board.memory.peek(address.offset).unwrap_or(0),
        })
    }

    fn ram(&self) -> Vec<RamArea<'_>> {
        let [chip, slow, _] = self.board.memory.sizes();
        let (chip, rest) = self.board.memory.ram().split_at(chip);
        let (slow, fast) = rest.split_at(slow);
        let fast_base = self.board.chips.autoconfig.page.filter(|page| (0x20..0xA0).contains(page));
        [
            (Some(0), chip),
            (fast_base.map(|page| u32::from(page) << 16), fast),
            (Some(SLOW_BASE), slow),
        ]
        .into_iter()
        .filter(|(_, bytes)| !bytes.is_empty())
        .filter_map(|(start, bytes)| Some(RamArea { start: start?.into(), bytes }))
        .collect()
    }

    fn status(&self) -> Vec<(&'static str, String)> {
        let (chips, agnus) = (&self.board.chips, &self.board.chips.agnus);
        let (enabled, requested) = (chips.interrupts.enabled, chips.interrupts.requested);
        let drives =
            chips.drives.iter().take(chips.switches.drives()).enumerate().map(|(number, drive)| {
                let disk = if drive.floppy.is_some() { "" } else { ", empty" };
                let motor = if drive.motor_is_on() { ", motor on" } else { "" };
                format!("DF{number} track {}{disk}{motor}", drive.track())
            });
        let mut lines = vec![
            m68k::status(&self.cpu),
            ("beam", format!("line {}, slot {}", agnus.beam.line, self.board.slot())),
            ("dma", format!("DMACON={:04X} BPLCON0={:04X}", agnus.dma, agnus.mode.0)),
            ("interrupts", format!("INTENA={enabled:04X} INTREQ={requested:04X}")),
            ("copper", format!("{:06X}", agnus.copper.pc)),
            ("blitter", if agnus.blitter.is_busy() { "busy" } else { "idle" }.into()),
            ("drives", drives.collect::<Vec<_>>().join("; ")),
        ];
        lines.extend(self.board.crashes.cause().map(|cause| ("crash", cause.into())));
        lines
    }

    fn export(&self, what: Export) -> Option<Medium> {
        let chips = &self.board.chips;
        match what {
            Export::Disk(Drive::Floppy(drive)) => {
                let floppy = chips.drives.get(usize::from(drive))?.floppy.as_ref()?;
                Some(Medium::Floppy(Arc::new(floppy.to_disk())))
            }
            Export::Disk(Drive::HardDisk(drive)) => chips
                .hard_disks
                .drives
                .get(usize::from(drive))?
                .disk()
                .cloned()
                .map(Medium::HardDisk),
            _ => None,
        }
    }
}
