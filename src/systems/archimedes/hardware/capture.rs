//! The Archimedes in a capture. Its media are the ROM, any extension ROM, and each track of the
//! floppy.

use std::{borrow::Cow, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Archimedes, ROM_SIZE,
    board::Chips,
    clock::Clock,
    memc::PAGES,
    memory::Memory,
    vidc::{MAX_FRAME, Screen},
};
use crate::{
    chips::floppy_drive::MAX_TRACKS,
    cpu::arm::Arm,
    machine::{Capture, Refusal},
    media::track::Track,
    systems::archimedes::hostfs::DISCS,
    video::Frame,
};

/// Over a century, and far from any overflow.
const MAX_CLOCK: Clock = 1 << 62;

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    model: Cow<'a, str>,
    cpu: Cow<'a, Arm>,
    chips: Cow<'a, Chips>,
    now: Clock,
    has_disc: bool,
    #[serde(default)]
    has_extension_rom: bool,
    /// The drive of each hard disk.
    #[serde(default)]
    host_drives: Vec<u8>,
}

impl Stored<'_> {
    /// The chips take any value in their registers. Only their times have to agree.
    fn is_consistent(&self) -> bool {
        let (now, chips) = (self.now, &self.chips);
        now < MAX_CLOCK
            && chips.frames < MAX_CLOCK
            && chips.memc.mappings.len() == PAGES
            && chips.vidc.is_consistent(now)
            && chips
                .vidc
                .beam
                .line_start
                .checked_sub(chips.frame_start)
                .is_some_and(|it| it < MAX_FRAME)
            && chips.next_event() > now
            && chips.dma.is_consistent(now)
            && chips.rtc.is_consistent(now)
    }
}

impl Archimedes {
    pub(super) fn to_capture(&self) -> Capture<'_> {
        let (board, tracks) = (&self.board, &self.board.chips.floppy.drive.tracks);
        let card = &board.chips.host_card;
        let roms = [board.memory.rom()].into_iter().chain(&card.rom);
        let media = roms.chain(tracks.iter().flatten().map(Track::blob));
        let disk = |drive| Some((drive, card.files.disc(drive)?.disk().clone()));
        let (host_drives, hard_disks) = (0..DISCS.len() as u8).filter_map(disk).unzip();
        let stored = Stored {
            model: board.model.spelling().into(),
            cpu: Cow::Borrowed(&self.cpu),
            chips: Cow::Borrowed(&board.chips),
            now: board.now,
            has_disc: tracks.is_some(),
            has_extension_rom: card.rom.is_some(),
            host_drives,
        };
        Capture {
            hard_disks,
            ..Capture::new(&stored, board.memory.ram(), media.cloned().collect())
        }
    }

    pub(super) fn restore_from(
        &mut self,
        capture: &Capture,
        picture: Option<&Frame>,
    ) -> Result<(), Refusal> {
        let damaged = |part| Refusal(format!("the Archimedes's {part} in this state is damaged"));
        let (board, stored) = (&mut self.board, capture.decode_chips::<Stored>()?);
        if stored.model != board.model.spelling() {
            return Err(Refusal::new("this state is of another model"));
        } else if !stored.is_consistent() {
            return Err(damaged("timing"));
        }
        let mut chips = stored.chips.into_owned();
        let mut screen = Screen::new(&chips.vidc);
        if capture.ram.len() != chips.switches.ram.bytes() {
            return Err(damaged("memory"));
        } else if picture.is_some_and(|picture| picture.size() != screen.frame.size()) {
            return Err(damaged("picture"));
        }
        let media = capture.media.split_first().filter(|(rom, _)| rom.len() == ROM_SIZE);
        let (rom, mut tracks) = media.ok_or_else(|| damaged("ROM"))?;
        if stored.has_extension_rom {
            let extension = tracks.split_off_first().ok_or_else(|| damaged("extension ROM"))?;
            chips.host_card.rom = Some(extension.clone());
        }
        for (&drive, disk) in stored.host_drives.iter().zip(&capture.hard_disks) {
            chips
                .host_card
                .files
                .mount(drive, Some(disk.clone()))
                .map_err(|_| damaged("HostFS"))?;
        }
        let tracks: Option<Vec<_>> = tracks.iter().cloned().map(Track::from_blob).collect();
        let tracks = tracks.filter(|it| it.len() <= MAX_TRACKS).ok_or_else(|| damaged("disc"))?;
        chips.floppy.drive.tracks = stored.has_disc.then_some(tracks);

        let has_rom = Arc::ptr_eq(rom, board.memory.rom()) || rom == board.memory.rom();
        if !has_rom || capture.ram.len() != board.memory.ram().len() {
            board.memory = Memory::new(chips.switches.ram, rom.clone(), board.model.cycle());
        }
        board.memory.ram_mut().copy_from_slice(&capture.ram);
        board.memory.remap(&chips.memc);
        if let Some(picture) = picture {
            screen.frame.pixels_mut().copy_from_slice(picture.pixels());
        }
        (self.cpu, board.now, board.chips, board.screen) =
            (stored.cpu.into_owned(), stored.now, chips, screen);
        board.pace_picture();
        board.outputs.clear();
        Ok(())
    }
}
