//! The Macintosh in a capture. Its media are the ROM, then each floppy's image and written tracks.

use std::{borrow::Cow, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Macintosh,
    board::Chips,
    clock::{Clock, FRAME, SECOND},
    hard_disks::UNITS,
    memory::Memory,
    video::{HEIGHT, WIDTH},
};
use crate::{
    cpu::m68k::M68000,
    machine::{Capture, Refusal},
    media::Blob,
    systems::macintosh::formats::disk::{Disk, track::Track},
    video::Frame,
};

/// Some five hundred years, and far from any overflow.
const MAX_FRAMES: u64 = 1 << 40;

/// The number and the count of cells of each written track.
type Written = Vec<(usize, usize)>;

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    cpu: Cow<'a, M68000>,
    chips: Cow<'a, Chips>,
    frames: u64,
    cycle: u32,
    overlay: bool,
    /// For each drive that has a disk.
    floppies: [Option<Written>; 2],
    hard_disks: [bool; UNITS],
}

impl Stored<'_> {
    /// The chips take any value in their registers. Only their times have to agree.
    fn is_consistent(&self) -> bool {
        self.frames < MAX_FRAMES && self.cycle < 2 * FRAME && {
            let (chips, start) = (&self.chips, self.frames * Clock::from(FRAME));
            let soon = start..start + 2 * SECOND;
            soon.contains(&chips.next_blank)
                && soon.contains(&chips.next_second)
                && chips.via.next_event() >= start
        }
    }
}

fn store(disk: &Disk, media: &mut Vec<Blob>) -> Written {
    media.push(disk.file().clone());
    media.extend(disk.written_tracks().map(|(_, track)| track.bytes().clone()));
    disk.written_tracks().map(|(number, track)| (number, track.cell_count())).collect()
}

/// An image that is in the drive already is not read again.
fn load<'a>(
    written: &Written,
    media: &mut impl Iterator<Item = &'a Blob>,
    present: Option<&Disk>,
) -> Option<Disk> {
    let file = media.next()?;
    let present = present.filter(|disk| Arc::ptr_eq(disk.file(), file)).cloned();
    let disk = present.or_else(|| Disk::parse(file.clone()).ok())?;
    let track = |&(number, cells)| Some((number, Track::new(media.next()?.clone(), cells)?));
    disk.with_tracks(written.iter().map(track).collect::<Option<_>>()?)
}

impl Macintosh {
    pub(super) fn to_capture(&self) -> Capture<'_> {
        let board = &self.board;
        let (drives, units) = (&board.chips.iwm.drives, &board.chips.hard_disks.units);
        let mut media = vec![board.memory.rom_image().clone()];
        let stored = Stored {
            cpu: Cow::Borrowed(&self.cpu),
            chips: Cow::Borrowed(&board.chips),
            frames: board.frames,
            cycle: board.cycle,
            overlay: board.memory.overlay(),
            floppies: drives.each_ref().map(|drive| Some(store(drive.disk.as_ref()?, &mut media))),
            hard_disks: units.each_ref().map(|unit| unit.disk.is_some()),
        };
        let hard_disks = units.iter().filter_map(|unit| unit.disk.clone()).collect();
        Capture { hard_disks, ..Capture::new(&stored, board.memory.ram(), media) }
    }

    pub(super) fn restore_from(
        &mut self,
        capture: &Capture,
        picture: Option<&Frame>,
    ) -> Result<(), Refusal> {
        let damaged = |part| Refusal(format!("the Macintosh's {part} in this state is damaged"));
        let (stored, board): (Stored, _) = (capture.decode_chips()?, &mut self.board);
        if !stored.is_consistent() {
            return Err(damaged("timing"));
        } else if capture.ram.len() != stored.chips.switches.ram_size() {
            return Err(damaged("memory"));
        } else if picture.is_some_and(|picture| picture.size() != (WIDTH, HEIGHT)) {
            return Err(damaged("picture"));
        }
        let (mut chips, mut media) = (stored.chips.into_owned(), capture.media.iter());
        let rom = media.next().filter(|rom| rom.len() == board.model.rom_size());
        let rom = rom.ok_or_else(|| damaged("ROM"))?;
        for (number, written) in stored.floppies.iter().enumerate() {
            let present = board.chips.iwm.drives[number].disk.as_ref();
            let load = |written| load(written, &mut media, present).ok_or_else(|| damaged("disk"));
            chips.iwm.drives[number].disk = written.as_ref().map(load).transpose()?;
        }
        let mut hard_disks = capture.hard_disks.iter().cloned();
        for (unit, _) in chips.hard_disks.units.iter_mut().zip(stored.hard_disks).filter(|it| it.1)
        {
            unit.disk = Some(hard_disks.next().ok_or_else(|| damaged("hard disk"))?);
        }

        if !Arc::ptr_eq(rom, board.memory.rom_image())
            || capture.ram.len() != board.memory.ram().len()
        {
            board.memory = Memory::new(board.model, capture.ram.len(), rom.clone());
        }
        board.memory.ram_mut().copy_from_slice(&capture.ram);
        board.memory.set_overlay(stored.overlay);
        (board.chips, board.frames, board.cycle) = (chips, stored.frames, stored.cycle);
        board.find_buffers();
        board.reschedule();
        board.video.resume(board.cycle, picture);
        self.cpu = stored.cpu.into_owned();
        self.outputs.clear();
        Ok(())
    }
}
