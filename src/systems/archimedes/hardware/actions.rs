//! What can be done to the Archimedes from outside.

use super::{
    Archimedes, FLOPPY,
    controls::{KEY_MAP, SHIFT},
    ioc::Ioc,
    ioeb::JOYSTICK,
    memory::Memory,
};
use crate::{
    input::{Input, Key},
    machine::{Action, Address, Controls, Drive, Refusal, SwitchTable},
    media::{HardDisk, Medium, track::Track},
    systems::archimedes::formats::disc::Disc,
};

impl Archimedes {
    pub(super) fn act(&mut self, action: &Action) -> Result<(), Refusal> {
        let foreign = || Refusal::new("the Archimedes takes only its own floppy discs");
        match action {
            Action::Input(input) => self.input(*input)?,
            Action::Poke(address, value) => self.poke(*address, *value)?,
            Action::SetRegister(name, value) => {
                let memory = &self.board.memory;
                let peek = |address| Some(memory.word(memory.locate(address)?));
                if !self.cpu.set_register(name, *value, peek) {
                    return Err(Refusal(format!("the ARM's {name} cannot be set to ${value:X}")));
                }
            }
            Action::SetSwitch(name, position) => self.set_switch(name, position)?,
            Action::Insert(Drive::HardDisk(drive), Medium::HardDisk(disk)) => {
                self.change_host_disc(*drive, Some(disk.clone()))?;
            }
            Action::Eject(Drive::HardDisk(drive)) => self.change_host_disc(*drive, None)?,
            Action::Insert(drive, medium) => match medium.downcast::<Disc>() {
                Some(disc) => self.change_disc(*drive, Some(disc.tracks().to_vec()))?,
                None => return Err(foreign()),
            },
            Action::Eject(drive) => self.change_disc(*drive, None)?,
            Action::Load(_) => return Err(foreign()),
            Action::Autoload => self.boot_disc(),
            Action::Reset => self.reset(),
            Action::SetClock(date) => {
                self.board.chips.rtc.set_date(*date, self.board.now);
                self.board.chips.host_card.set_date(*date);
            }
            Action::RestoreBattery(settings) => {
                let chips = &mut self.board.chips;
                chips.rtc.restore_settings(settings, chips.switches.monitor)?;
            }
            Action::NonMaskableInterrupt
            | Action::Paste(_)
            | Action::Deck(_)
            | Action::StartRecordingInput
            | Action::StopRecordingInput => return Err(action.unsupported_on("Archimedes")),
        }
        Ok(())
    }

    /// RISC OS runs a disc's boot file if Shift is down as it starts.
    fn boot_disc(&mut self) {
        let chips = &mut self.board.chips;
        let tracks = chips.floppy.drive.tracks.clone();
        if tracks.is_some_and(|tracks| Disc::from_tracks(tracks).is_bootable()) {
            chips.keyboard.set_key(SHIFT, true);
            chips.activity.holds_shift = true;
        }
        self.reset();
    }

    fn input(&mut self, input: Input) -> Result<(), Refusal> {
        let chips = &mut self.board.chips;
        match input {
            Input::Press(key) => self.set_key(key, true)?,
            Input::Release(key) => self.set_key(key, false)?,
            Input::ReleaseAll => {
                chips.keyboard.release_all();
                chips.ioeb.joystick = 0;
            }
            Input::PointAt { x, y } => chips.pointer.aim(x, y, self.board.screen.frame.size()),
        }
        self.board.chips.keyboard.advance(self.board.now);
        Ok(())
    }

    fn set_key(&mut self, key: Key, down: bool) -> Result<(), Refusal> {
        if !self.has_key(key) {
            return Err(Refusal(format!(
                "the {} has no {key} key",
                self.board.model.profile().name
            )));
        }
        let chips = &mut self.board.chips;
        if down && key.is_mouse_button() && chips.pointer.is_moving() {
            chips.keyboard.delay_clicks();
        }
        if let Some(code) = KEY_MAP.code(key) {
            chips.keyboard.set_key(code, down);
        } else if let Some(bit) = JOYSTICK.iter().position(|&it| it == key) {
            chips.ioeb.joystick = chips.ioeb.joystick & !(1 << bit) | u8::from(down) << bit;
        }
        Ok(())
    }

    fn poke(&mut self, address: Address, value: u8) -> Result<(), Refusal> {
        let memory = &mut self.board.memory;
        let index = memory.locate(address.offset).filter(|_| address.bank.is_none());
        match index.map(|index| memory.ram_mut().get_mut(index)) {
            Some(Some(byte)) => *byte = value,
            Some(None) => return Err(Refusal(format!("{address} is in the ROM"))),
            None => return Err(Refusal(format!("the Archimedes has no RAM at {address}"))),
        }
        Ok(())
    }

    /// RISC OS looks at the memory and the monitor only when it is switched on.
    fn set_switch(&mut self, name: &str, position: &str) -> Result<(), Refusal> {
        let (before, board) = (self.board.chips.switches, &mut self.board);
        board.chips.switches.set(name, position)?;
        let switches = board.chips.switches;
        if (switches.ram, switches.monitor) != (before.ram, before.monitor) {
            board.memory =
                Memory::new(switches.ram, board.memory.rom().clone(), board.model.cycle());
            board.chips.ioc = Ioc::default();
            board.chips.rtc.set_monitor(switches.monitor);
            self.reset();
        }
        Ok(())
    }

    fn change_host_disc(&mut self, drive: u8, disk: Option<HardDisk>) -> Result<(), Refusal> {
        let (chips, is_inserted) = (&mut self.board.chips, disk.is_some());
        chips.host_card.files.mount(drive, disk)?;
        chips.host_card.files.close_all(drive);
        if is_inserted && chips.host_card.rom.is_none() {
            chips.host_card.fit();
            chips.rtc.start_in_desktop();
        }
        Ok(())
    }

    fn change_disc(&mut self, drive: Drive, tracks: Option<Vec<Track>>) -> Result<(), Refusal> {
        if drive != FLOPPY {
            return Err(Refusal(format!("the Archimedes has no {drive}")));
        }
        self.board.chips.floppy.drive.change_disk(tracks);
        Ok(())
    }
}
