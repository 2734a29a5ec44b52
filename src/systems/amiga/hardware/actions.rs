//! What can be done to the Amiga from outside.

use super::{
    Amiga,
    controls::KEY_MAP,
    drive::Floppy,
    memory::{Memory, Region},
};
use crate::{
    cpu::m68k::ADDRESS_MASK,
    input::{Input, Key},
    machine::{Action, Address, Controls, Drive, Refusal, SwitchTable},
    media::{HardDisk, Medium},
};

impl Amiga {
    pub(super) fn act(&mut self, action: &Action) -> Result<(), Refusal> {
        match action {
            Action::Input(input) => self.input(*input)?,
            Action::Poke(address, value) => self.poke(*address, *value)?,
            Action::SetRegister(name, value) => {
                let byte = |address| self.board.memory.peek(address & ADDRESS_MASK).unwrap_or(0);
                let word = |address: u32| u16::from_be_bytes([byte(address), byte(address | 1)]);
                if !self.cpu.set_register(name, *value, word) {
                    return Err(Refusal(format!("the 68000 has no register {name}")));
                }
            }
            Action::SetSwitch(name, position) => self.set_switch(name, position)?,
            Action::Insert(Drive::Floppy(drive), medium) if let Some(disk) = medium.downcast() => {
                self.change_disk(*drive, Some(Floppy::new(&disk)))?;
                self.board.chips.switches.connect_drive((*drive).into());
            }
            Action::Eject(Drive::Floppy(drive)) => self.change_disk(*drive, None)?,
            Action::Insert(Drive::HardDisk(drive), Medium::HardDisk(disk)) => {
                self.change_hard_disk(*drive, Some(disk))?;
            }
            Action::Eject(Drive::HardDisk(drive)) => self.change_hard_disk(*drive, None)?,
            Action::Insert(..) | Action::Eject(_) | Action::Load(_) => {
                return Err(Refusal::new("the Amiga takes only disks of its own"));
            }
            Action::Autoload | Action::Reset => self.reset(),
            Action::SetClock(_) => {}
            Action::NonMaskableInterrupt
            | Action::RestoreBattery(_)
            | Action::Paste(_)
            | Action::Deck(_)
            | Action::StartRecordingInput
            | Action::StopRecordingInput => return Err(action.unsupported_on("Amiga")),
        }
        Ok(())
    }

    pub(super) fn reset(&mut self) {
        self.board.crashes.forget();
        self.board.reset();
        self.cpu.reset(&mut self.board);
        self.board.settle();
    }

    fn input(&mut self, input: Input) -> Result<(), Refusal> {
        let chips = &mut self.board.chips;
        match input {
            Input::Press(key) => return self.set_key(key, true),
            Input::Release(key) => return self.set_key(key, false),
            Input::ReleaseAll => {
                chips.keyboard.release_all();
                chips.ports.release_all();
            }
            Input::PointAt { x, y } => chips.pointer.aim(x, y),
        }
        Ok(())
    }

    fn set_key(&mut self, key: Key, down: bool) -> Result<(), Refusal> {
        if !self.has_key(key) {
            return Err(Refusal(format!("the Amiga has no {key} key")));
        }
        let chips = &mut self.board.chips;
        match KEY_MAP.code(key) {
            Some(code) => chips.keyboard.set_key(code, down),
            None => chips.ports.set_key(key, down),
        }
        if chips.keyboard.asks_for_reset() {
            chips.keyboard = Default::default();
            self.reset();
        }
        Ok(())
    }

    fn poke(&mut self, address: Address, value: u8) -> Result<(), Refusal> {
        let exists = address.bank.is_none() && address.offset <= ADDRESS_MASK;
        match self.board.memory.locate(address.offset) {
            (Region::FastRam | Region::SharedRam, index) if exists => {
                self.board.memory.set_byte(index, value);
                Ok(())
            }
            (Region::Rom, _) if exists => Err(Refusal(format!("{address} is in the ROM"))),
            _ => Err(Refusal(format!("the Amiga has no RAM at {address}"))),
        }
    }

    fn set_switch(&mut self, name: &str, position: &str) -> Result<(), Refusal> {
        let chips = &mut self.board.chips;
        chips.switches.set(name, position)?;
        chips.drives[chips.switches.drives()..].iter_mut().for_each(|drive| drive.reset());
        let sizes = chips.switches.ram_sizes();
        if chips.switches.standard != chips.agnus.beam.standard {
            self.board.change_standard();
            self.reset();
        }
        if sizes != self.board.memory.sizes() {
            self.board.memory = Memory::new(sizes, self.board.memory.roms().clone());
            self.reset();
        }
        self.board.decode_addresses();
        Ok(())
    }

    /// A file system that has the old disk mounted would damage the new one, so the machine restarts.
    fn change_hard_disk(&mut self, number: u8, disk: Option<&HardDisk>) -> Result<(), Refusal> {
        let chips = &mut self.board.chips;
        let drive = chips.hard_disks.drives.get_mut(usize::from(number));
        let drive = drive
            .ok_or_else(|| Refusal(format!("the Amiga has hard disks 0 and 1, not {number}")))?;
        let was_mounted = std::mem::take(drive).is_mounted();
        if let Some(disk) = disk {
            drive.connect(disk.clone());
            chips.switches.hard_disks = true;
        }
        self.board.decode_addresses();
        if was_mounted {
            self.reset();
        }
        Ok(())
    }

    fn change_disk(&mut self, number: u8, floppy: Option<Floppy>) -> Result<(), Refusal> {
        let chips = &mut self.board.chips;
        let others_work =
            (0..).zip(&chips.drives).any(|(other, drive)| other != number && drive.motor_is_on());
        let drive = chips.drives.get_mut(usize::from(number));
        let drive =
            drive.ok_or_else(|| Refusal(format!("the Amiga has drives 0 to 3, not {number}")))?;
        drive.change_disk(floppy, chips.clock, others_work);
        Ok(())
    }
}
