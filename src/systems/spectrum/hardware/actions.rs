//! What can be done to a Spectrum from outside.

use super::{
    Spectrum,
    deck::Deck,
    loading::{Handover, Typist},
    memory::{Paging, SCREEN_SIZE},
    recording::InputLog,
    signs::Signs,
};
use crate::{
    cpu::z80::Z80,
    input::Input,
    machine::{Action, Address, DeckCommand, Drive, Inspect, Refusal, SwitchTable},
    media::Medium,
    systems::spectrum::formats::disk::Disk,
};

impl Spectrum {
    pub(super) fn act(&mut self, action: &Action) -> Result<(), Refusal> {
        match *action {
            Action::Input(input) => self.take_input(input)?,
            Action::Poke(address, value) => self.poke(address, value)?,
            Action::SetRegister(name, value) => self.set_register(name, value)?,
            Action::SetSwitch(name, position) => {
                let mut switches = self.board.switches;
                switches.set(name, position)?;
                self.board.play_tape(self.board.time);
                let changes_loading = switches.usr0 != self.board.switches.usr0;
                self.board.set_switches(switches);
                self.update_keyboard();
                if changes_loading && self.typist.is_typing() && self.board.deck.is_some() {
                    self.load_tape()?;
                }
            }
            Action::Insert(Drive::Tape, ref medium) => {
                let tape = medium.downcast().ok_or_else(foreign_medium)?;
                self.prefer_own_tape();
                self.board.deck = Some(Deck::new(tape, self.board.model));
            }
            Action::Eject(Drive::Tape) => {
                self.prefer_own_tape();
                self.board.deck = None;
            }
            Action::Insert(drive, ref medium) => {
                let disk = medium.downcast::<Disk>().ok_or_else(foreign_medium)?;
                self.change_disk(drive, Some(&disk))?;
            }
            Action::Eject(drive) => self.change_disk(drive, None)?,
            Action::Autoload if let Some(disk) = self.disk(0) => {
                self.reset();
                self.start_disk(&disk);
            }
            Action::Autoload => self.load_tape()?,
            Action::Load(ref medium) => self.load(medium)?,
            Action::Paste(ref text) => self.start_paste(text)?,
            Action::Deck(DeckCommand::RestoreSaves(ref file)) => self.restore_saves(file)?,
            Action::Deck(DeckCommand::CueSave(block)) => self.cue_save(block)?,
            Action::Deck(ref command) => {
                let time = self.board.time;
                self.board.play_tape(time);
                self.deck_mut()?.command(command, time)?;
                if !matches!(command, DeckCommand::Expect(_)) {
                    self.prefer_own_tape();
                }
            }
            Action::StartRecordingInput => self.start_recording(),
            Action::StopRecordingInput => self.stop_recording(),
            Action::SetClock(_) => {}
            Action::Reset => self.reset(),
            Action::RestoreBattery(_) => return Err(Refusal::new("the Spectrum has no battery")),
            Action::NonMaskableInterrupt => {
                self.with_watched_bus(&mut |_| {}, Z80::non_maskable_interrupt);
            }
        }
        Ok(())
    }

    fn load_tape(&mut self) -> Result<(), Refusal> {
        let tape = self.deck_mut()?.tape.clone();
        self.reset();
        self.board.signs = Signs::default();
        let has_menu = self.board.model.has_128k() && !self.board.switches.usr0.suits(&tape);
        if !has_menu {
            self.board.memory.set_paging(Paging::AFTER_USR_0);
        }
        self.typist = Typist::loading(&tape, has_menu);
        if has_menu {
            self.typist.await_menu(self.board.model);
        }
        Ok(())
    }

    fn deck_mut(&mut self) -> Result<&mut Deck, Refusal> {
        self.own_deck_mut().ok_or_else(|| Refusal::new("there is no tape in the deck"))
    }

    fn take_input(&mut self, input: Input) -> Result<(), Refusal> {
        match input {
            Input::Press(key) => {
                if !self.held_keys.contains(&key) {
                    self.held_keys.push(key);
                }
                self.saves.note_key_press();
                if let Some(deck) = self.own_deck_mut() {
                    deck.note_key_press();
                }
            }
            Input::Release(key) => self.held_keys.retain(|&held| held != key),
            Input::ReleaseAll => self.held_keys.clear(),
            Input::PointAt { x, y } => self.board.mouse.point_at(x, y),
        }
        self.update_keyboard();
        Ok(())
    }

    fn poke(&mut self, address: Address, value: u8) -> Result<(), Refusal> {
        let index = self.ram_index(self.pin(address));
        let index = index.ok_or_else(|| Refusal(format!("there is no RAM at {address}")))?;
        self.board.store(index, value, self.board.time);
        Ok(())
    }

    fn load(&mut self, medium: &Medium) -> Result<(), Refusal> {
        match medium {
            Medium::Screen(screen) if screen.len() == SCREEN_SIZE => {
                let bank = self.board.memory.paging().screen_bank();
                self.board.memory.bank_mut(bank)[..SCREEN_SIZE].copy_from_slice(screen);
                self.board.redraw();
            }
            Medium::Screen(_) => return Err(Refusal::new("a Spectrum's screen is 6912 bytes")),
            Medium::Floppy(_) => {
                let disk = medium.downcast::<Disk>().ok_or_else(foreign_medium)?;
                self.change_disk(Drive::Floppy(0), Some(&disk))?;
            }
            Medium::Recording(_) => {
                self.start_replay(&medium.downcast().ok_or_else(foreign_medium)?)?
            }
            _ => {
                let snapshot = medium.downcast().ok_or_else(foreign_medium)?;
                self.check_fits(&snapshot)?;
                self.leave_replay();
                self.load_snapshot(&snapshot);
            }
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.prefer_own_tape();
        self.cpu.reset();
        self.board.reset();
        self.board.signs = Signs::after_reset();
        self.leave_replay();
        self.forget_loading();
    }

    fn leave_replay(&mut self) {
        if let InputLog::Replaying(_) = self.board.input_log {
            self.board.input_log = InputLog::ReplayEnded;
        }
    }

    pub(super) fn forget_loading(&mut self) {
        (self.typist, self.paste) = (Typist::default(), None);
        self.set_handover(Handover::NotDue);
        self.update_keyboard();
    }
}

fn foreign_medium() -> Refusal {
    Refusal::new("this is not for a Spectrum")
}
