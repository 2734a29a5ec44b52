//! Our own addition to the machine: an extension ROM that holds the HostFS module, and the port
//! through which that calls the emulator. It is fitted when the first HostFS disc goes in.
//!
//! The ROM's layout is from Acorn's note "RISC OS Support for extension ROMs". The calls are
//! described in `guest/module.s`.

use std::collections::VecDeque;

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{
    board::{Board, Chips},
    memory::{HIGH_ROM, Memory},
};
use crate::{
    machine::{Drive, Output},
    media::Blob,
    systems::archimedes::hostfs::{
        self, Call, DISCS, Error, HostFs, ORDERS, Progress, Registers, SYSTEM,
    },
};

const MODULE: &[u8] = include_bytes!("../guest/HostFS,ffa");
const ROM_SIZE: usize = 0x1000;
/// RISC OS looks for the end of an extension ROM at each 64K boundary.
const ROM_START: u32 = HIGH_ROM - ROM_SIZE as u32;
/// In IOC's bank 6, which nothing else uses.
pub const PORT: u32 = 0x336_0000;
pub const PORT_END: u32 = PORT + 0x40;

const NEXT_ORDER: usize = 8;
const MAY_CLICK: usize = 9;
const STARTED: usize = 10;
const MODE_CHANGED: usize = 11;

/// The task's buffer, less a terminator.
const MAX_ORDER: usize = 255;
const MAX_ORDERS_SIZE: usize = 1 << 16;
/// A program that never returns to the desktop counts as started this many frames after it last
/// used a file.
const START_TIMEOUT: u16 = 200;
/// A frame counts as this many while the program's own code runs in a screen mode of its choice.
const FULL_SCREEN_WEIGHT: u16 = 20;
/// A disc is kept once this many frames have passed with no write.
const SETTLING_FRAMES: u8 = 25;

/// How far the module's task has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    #[default]
    Booting,
    /// It has asked for orders, perhaps before the desktop is complete.
    Asking,
    Waiting,
    Preparing,
    Running,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HostCard {
    /// A state brings its own, since the guest has pointers into it.
    #[serde(skip)]
    pub rom: Option<Blob>,
    pub files: HostFs,
    pub stage: Stage,
    orders: VecDeque<ByteBuf>,
    /// The frames left for which the program counts as starting.
    starting: u16,
    has_changed_mode: bool,
    /// By drive, the frames left until it is kept.
    settling: [u8; DISCS.len()],
}

/// The image, as a ROM that is 32 bits wide and so runs in place.
fn rom() -> Blob {
    const IDENTITY: [u32; 4] = [0x8700_0300, 0, 0, 0];
    const MODULE_CHUNK: u32 = 0x81;
    const MODULE_START: u32 = 32;
    let size = MODULE.len() as u32;
    let directory = [size << 8 | MODULE_CHUNK, MODULE_START, 0, size + 4];
    let mut rom: Vec<_> =
        [IDENTITY, directory].concat().into_iter().flat_map(u32::to_le_bytes).collect();
    rom.extend(MODULE);
    rom.resize(ROM_SIZE - 16, 0xFF);
    rom.extend((ROM_SIZE as u32).to_le_bytes());
    let sum =
        rom.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).fold(0, u32::wrapping_add);
    [&rom[..], &sum.to_le_bytes(), b"ExtnROM0"].concat().into()
}

const _: () = assert!(MODULE.len() + 48 <= ROM_SIZE);

impl HostCard {
    pub fn fit(&mut self) {
        self.rom = Some(rom());
    }

    /// The word that holds this address, if the ROM does.
    pub fn read_rom(&self, address: u32) -> Option<[u8; 4]> {
        let index = address.checked_sub(ROM_START)? as usize / 4;
        self.rom.as_ref()?.as_chunks().0.get(index).copied()
    }

    /// The program will be started again.
    pub fn reset(&mut self) {
        (self.stage, self.starting) = (Stage::Booting, 0);
        (0..DISCS.len() as u8).for_each(|drive| self.files.close_all(drive));
    }

    pub fn is_starting(&self) -> bool {
        self.starting > 0
    }

    /// RISC OS reads the clock chip only as it boots, which a cached boot did on another day.
    pub fn set_date(&mut self, date: DateTime) {
        if self.stage == Stage::Preparing {
            for format in ["Set Sys$Time %T", "Set Sys$Date %a,%d %b", "Set Sys$Year %Y"] {
                self.orders.push_front(date.strftime(format).to_string().into_bytes().into());
            }
        }
    }

    fn take_orders(&mut self) {
        let Some(disc) = self.files.disc(SYSTEM) else { return };
        let Some(file) = disc.find(ORDERS) else { return };
        let text = disc.read(file, 0, file.length.min(MAX_ORDERS_SIZE));
        let lines = text.split(|&byte| byte == b'\n').filter(|line| !line.is_empty());
        self.orders = lines.map(|line| line.to_vec().into()).collect();
        (self.stage, self.starting, self.has_changed_mode) = (Stage::Preparing, 1, false);
        self.note_progress();
    }

    fn note_progress(&mut self) {
        if self.is_starting() {
            self.starting = START_TIMEOUT;
        }
    }

    /// Gives what the task is to do: wait, prepare, start the program, or nothing more.
    fn next_order(&mut self, buffer: u32, memory: &mut dyn hostfs::Memory) -> Result<u32, Error> {
        if self.stage == Stage::Booting {
            self.stage = Stage::Asking;
        }
        if matches!(self.stage, Stage::Asking | Stage::Waiting) {
            return Ok(0);
        }
        let Some(order) = self.orders.pop_front() else { return Ok(3) };
        memory.put(buffer, &[&order[..order.len().min(MAX_ORDER)], &[0]].concat())?;
        if self.orders.is_empty() {
            self.stage = Stage::Running;
        }
        Ok(if self.orders.is_empty() { 2 } else { 1 })
    }

    fn answer(
        &mut self,
        number: usize,
        registers: &mut Registers,
        memory: &mut dyn hostfs::Memory,
        may_click: bool,
    ) -> Result<Progress, Error> {
        self.has_changed_mode |= number == MODE_CHANGED && self.stage == Stage::Running;
        self.note_progress();
        match number {
            NEXT_ORDER => registers[0] = self.next_order(registers[1], memory)?,
            // A game that has had the whole screen and left its icon has been played already.
            MAY_CLICK => registers[0] = (may_click && !self.has_changed_mode).into(),
            STARTED => self.starting = self.starting.min(2),
            MODE_CHANGED => {}
            _ => {
                let call = Call::ALL.get(number).ok_or(Error::Unsupported)?;
                return self.files.call(*call, registers, memory);
            }
        }
        Ok(Progress::Done)
    }
}

impl hostfs::Memory for Memory {
    fn read(&self, address: u32) -> Option<u8> {
        self.locate(address).map(|index| self.bytes[index])
    }

    fn write(&mut self, address: u32, value: u8) -> Option<()> {
        let index = self.locate(address)?;
        self.ram_mut().get_mut(index).map(|byte| *byte = value)
    }
}

impl Board {
    /// A frame that is not in RAM gets no answer.
    pub fn call_host(&mut self, address: u32, frame: u32) -> Result<(), Error> {
        let Chips { host_card, switches, .. } = &mut self.chips;
        let memory: &mut dyn hostfs::Memory = &mut self.memory;
        let bytes = memory.bytes(frame, 40)?;
        let [mut registers @ .., _, error_block]: [u32; 10] =
            std::array::from_fn(|index| u32::from_le_bytes(bytes.as_chunks().0[index]));
        let number = (address - PORT) as usize / 4;
        let outcome = match host_card.answer(number, &mut registers, memory, !switches.leaves_icon)
        {
            Ok(progress) => progress as u32,
            Err(error) => memory.put(error_block, &error.block()).map(|()| 2)?,
        };
        let words = registers.into_iter().chain([outcome]);
        memory.put(frame, &words.flat_map(u32::to_le_bytes).collect::<Vec<_>>())
    }

    /// Called once a frame.
    pub fn follow_host_card(&mut self, is_in_program: bool) {
        let Chips { host_card: card, activity, floppy, .. } = &mut self.chips;
        let frames = if card.has_changed_mode && is_in_program { FULL_SCREEN_WEIGHT } else { 1 };
        card.starting = card.starting.saturating_sub(frames);
        if floppy.is_working() {
            card.note_progress();
        }
        if card.has_changed_mode && activity.is_sounding() {
            card.starting = 0;
        }
        if card.stage == Stage::Asking && !activity.is_booting() {
            card.stage = Stage::Waiting;
        }
        if card.stage == Stage::Waiting {
            card.take_orders();
        }
        for (drive, frames) in (0..).zip(&mut card.settling) {
            self.outputs
                .extend((*frames == 1).then_some(Output::DiskWritten(Drive::HardDisk(drive))));
            let is_written = std::mem::take(&mut card.files.is_written[usize::from(drive)]);
            *frames = if is_written { SETTLING_FRAMES } else { frames.saturating_sub(1) };
        }
    }
}
