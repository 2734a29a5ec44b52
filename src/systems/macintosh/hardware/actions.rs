//! What can be done to the Macintosh from outside.

use jiff::civil::DateTime;

use super::{
    Macintosh, Model,
    controls::key_code,
    memory::{Memory, ROM_BASE, Region},
    rtc,
};
use crate::{
    cpu::m68k::ADDRESS_MASK,
    input::{Input, Key},
    machine::{Action, Address, Drive, Machine, Refusal, SwitchTable},
    media::Medium,
    systems::macintosh::{formats::disk::Disk, globals::TIME},
};

impl Macintosh {
    pub(super) fn act(&mut self, action: &Action) -> Result<(), Refusal> {
        match action {
            Action::Input(input) => self.input(*input)?,
            Action::Poke(address, value) => self.poke(*address, *value)?,
            Action::SetRegister(name, value) => {
                let word = |address| self.board.memory.peek_word(address);
                if !self.cpu.set_register(name, *value, word) {
                    return Err(Refusal(format!("the 68000 has no register {name}")));
                }
            }
            Action::SetSwitch(name, position) => self.set_switch(name, position)?,
            Action::SetClock(date) => self.set_clock(*date),
            Action::Insert(drive, medium) => self.change_disk(*drive, Some(medium))?,
            Action::Eject(drive) => self.change_disk(*drive, None)?,
            Action::Autoload | Action::Reset => self.reset(),
            Action::NonMaskableInterrupt => self.board.chips.interrupt_switch = true,
            Action::RestoreBattery(_) => return Err(Refusal::new("the parameter RAM is not kept")),
            Action::Load(_) => return Err(Refusal::new("the Macintosh takes only disks")),
            Action::Paste(_)
            | Action::Deck(_)
            | Action::StartRecordingInput
            | Action::StopRecordingInput => return Err(action.unsupported_on("Macintosh")),
        }
        self.board.reschedule();
        Ok(())
    }

    fn input(&mut self, input: Input) -> Result<(), Refusal> {
        let (model, now, chips) = (self.board.model, self.board.now(), &mut self.board.chips);
        match input {
            Input::Press(Key::MouseLeft) => chips.pointer.set_button(true),
            Input::Release(Key::MouseLeft) => chips.pointer.set_button(false),
            Input::Press(key) | Input::Release(key) => {
                let missing = || Refusal(format!("the {} has no {key} key", model.profile().name));
                chips
                    .keys
                    .set(key_code(model, key).ok_or_else(missing)?, input == Input::Press(key));
            }
            Input::ReleaseAll => {
                chips.keys.release_all();
                chips.pointer.set_button(false);
            }
            Input::PointAt { x, y } => chips.pointer.aim(x, y),
        }
        if matches!(input, Input::Press(_)) {
            chips.activity.end_boot();
        }
        if model == Model::Plus {
            chips.keyboard.respond(&chips.via, &mut chips.keys, now);
        }
        Ok(())
    }

    /// Low addresses are RAM here even while the ROM overlays them.
    fn poke(&mut self, address: Address, value: u8) -> Result<(), Refusal> {
        let exists = address.bank.is_none() && address.offset <= ADDRESS_MASK;
        match self.board.memory.region(address.offset) {
            region if exists && (region == Region::Ram || address.offset < ROM_BASE) => {
                self.board.memory.set_ram_byte(address.offset, value);
                Ok(())
            }
            Region::Rom if exists => Err(Refusal(format!("{address} is in the ROM"))),
            _ => Err(Refusal(format!("the Macintosh has no RAM at {address}"))),
        }
    }

    fn set_switch(&mut self, name: &str, position: &str) -> Result<(), Refusal> {
        let (before, board) = (self.board.chips.switches, &mut self.board);
        board.chips.switches.set(name, position)?;
        let switches = board.chips.switches;
        if switches.ram_size() != before.ram_size() {
            let rom = board.memory.rom_image().clone();
            board.memory = Memory::new(board.model, switches.ram_size(), rom);
            board.find_buffers();
            self.reset();
        } else if switches.memory_test != before.memory_test && board.frames == 0 {
            board.mark_warm_start();
        }
        Ok(())
    }

    /// A system that has booted counts the seconds by itself, so its count is set too.
    fn set_clock(&mut self, date: DateTime) {
        let seconds = rtc::seconds_at(date);
        let before = std::mem::replace(&mut self.board.chips.rtc.seconds, seconds);
        let copy = &mut self.board.memory.ram_mut().as_chunks_mut().0[TIME as usize / 4];
        if u32::from_be_bytes(*copy).abs_diff(before) < 60 {
            *copy = seconds.to_be_bytes();
        }
    }

    fn change_disk(&mut self, drive: Drive, medium: Option<&Medium>) -> Result<(), Refusal> {
        if !self.profile().drives.contains(&drive) {
            return Err(Refusal(format!("the Macintosh has no {drive}")));
        }
        let (now, chips) = (self.board.now(), &mut self.board.chips);
        match (drive, medium) {
            (Drive::Floppy(number), _) => {
                let foreign =
                    || Refusal(format!("{drive} takes only 400K and 800K Macintosh disks"));
                let disk =
                    medium.map(|it| it.downcast::<Disk>().ok_or_else(foreign)).transpose()?;
                chips.iwm.drives[usize::from(number)].change_disk(disk.as_deref().cloned(), now);
            }
            (Drive::HardDisk(number), Some(Medium::HardDisk(disk))) => {
                chips.hard_disks.units[usize::from(number)].change_disk(Some(disk.clone()));
            }
            (Drive::HardDisk(number), None) => {
                chips.hard_disks.units[usize::from(number)].change_disk(None);
            }
            _ => return Err(Refusal(format!("that cannot be {drive}"))),
        }
        Ok(())
    }
}
