//! Looking into the Archimedes.

use std::sync::Arc;

use super::{
    Archimedes, FLOPPY,
    board::Chips,
    host_card::Stage,
    memory::{IO, PHYSICAL_RAM},
};
use crate::{
    clock::Moment,
    cpu::arm::ADDRESS_MASK,
    machine::{Address, Drive, Export, Inspect, RamArea, Register, Wish},
    media::Medium,
    systems::archimedes::formats::disc::Disc,
};

/// The line in the machine's status while the desktop is up, and HostFS has no program to start.
pub const AWAITS_ORDERS: (&str, &str) = ("HostFS", "waiting for a program");

impl Inspect for Archimedes {
    fn now(&self) -> Moment {
        let (board, chips) = (&self.board, &self.board.chips);
        let cycle = ((board.now - chips.frame_start) / board.model.cycle()) as u32;
        Moment { frame: chips.frames, cycle }
    }

    fn wish(&self) -> Option<Wish> {
        self.wanted_disc().map(|name| Wish::Volume(vec![name]))
    }

    fn pc(&self) -> u32 {
        self.cpu.pc()
    }

    fn registers(&self) -> Vec<Register> {
        self.cpu.registers().map(|(name, value, digits)| Register { name, value, digits }).collect()
    }

    /// Reading a chip's register can change it, so all but memory shows as zeros.
    fn peek(&self, address: Address) -> Option<u8> {
        let (memory, exists) =
            (&self.board.memory, address.bank.is_none() && address.offset <= ADDRESS_MASK);
        let word = self.board.chips.host_card.read_rom(address.offset).unwrap_or_default();
        let other = word[address.offset as usize % 4];
        exists.then(|| memory.locate(address.offset).map_or(other, |index| memory.bytes[index]))
    }

    /// The byte's address in physical RAM, since every task has its own pages at &8000.
    fn pin(&self, address: Address) -> Address {
        let (memory, size) = (&self.board.memory, self.board.memory.ram().len());
        let index = match address.offset {
            PHYSICAL_RAM..IO => Some(address.offset as usize % size),
            offset => memory.locate(offset).filter(|&index| index < size),
        };
        Address {
            offset: index.map_or(address.offset, |index| PHYSICAL_RAM + index as u32),
            ..address
        }
    }

    fn unpin(&self, pinned: Address) -> Address {
        let (memc, size) = (&self.board.chips.memc, self.board.chips.memc.control.page_size());
        let logical =
            memc.mappings.iter().map(|it| it.logical(memc.control) + pinned.offset % size);
        logical.map(Address::from).find(|&address| self.pin(address) == pinned).unwrap_or(pinned)
    }

    fn is_banked(&self, offset: u32) -> bool {
        offset < PHYSICAL_RAM
    }

    fn ram(&self) -> Vec<RamArea<'_>> {
        vec![RamArea { start: PHYSICAL_RAM.into(), bytes: self.board.memory.ram() }]
    }

    fn status(&self) -> Vec<(&'static str, String)> {
        let Chips { memc, vidc, ioc, floppy, host_card, .. } = &self.board.chips;
        let (timing, drive) = (&vidc.timing, &floppy.drive);
        let (width, height) = (timing.display_pixels().len(), timing.display_lines().len());
        let (depth, start) =
            (timing.bits_per_pixel(), PHYSICAL_RAM + memc.video_init % PHYSICAL_RAM);
        let requests =
            ["A", "B", "FIQ"].into_iter().zip(ioc.statuses(self.board.pins())).zip(ioc.masks);
        let requests =
            requests.map(|((name, status), mask)| format!("{name}={status:02X}/{mask:02X}"));
        let disc = if drive.tracks.is_some() { "" } else { ", empty" };
        let motor = if drive.motor_is_on { ", motor on" } else { "" };
        let mut status = vec![
            ("beam", format!("line {}, pixel {}", vidc.beam.line, vidc.position(self.board.now))),
            ("display", format!("{width} by {height}, {depth} bpp, from {start:07X}")),
            ("paging", format!("{}K pages", memc.control.page_size() / 1024)),
            ("interrupts", requests.collect::<Vec<_>>().join(" ")),
            ("drive", format!("track {}{disc}{motor}", drive.cylinder())),
        ];
        let (name, value) = AWAITS_ORDERS;
        status.extend((host_card.stage == Stage::Waiting).then(|| (name, value.into())));
        status
    }

    fn export(&self, what: Export) -> Option<Medium> {
        let chips = &self.board.chips;
        match what {
            Export::Disk(FLOPPY) => {
                let tracks = chips.floppy.drive.tracks.clone()?;
                Some(Medium::Floppy(Arc::new(Disc::from_tracks(tracks))))
            }
            Export::Disk(Drive::HardDisk(drive)) => {
                Some(Medium::HardDisk(chips.host_card.files.disc(drive)?.disk().clone()))
            }
            _ => None,
        }
    }
}
