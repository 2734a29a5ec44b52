//! The Amiga in a capture. Its media are the two ROMs, then each disk's sectors and written tracks.

use std::{borrow::Cow, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Amiga,
    board::Chips,
    clock::{Clock, SECOND},
    denise::Screen,
    drive::Floppy,
    hard_disks,
    memory::Memory,
    rom,
};
use crate::{
    cpu::m68k::M68000,
    machine::{Capture, Refusal},
    video::Frame,
};

/// Some ten thousand years, and far from any overflow.
const MAX_CLOCK: Clock = 1 << 60;

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    cpu: Cow<'a, M68000>,
    chips: Cow<'a, Chips>,
    frames: u64,
    frame_start: Clock,
    /// For each drive that has a disk, the numbers of its written tracks.
    disks: [Option<Vec<usize>>; 4],
    /// Which drives have one.
    #[serde(default)]
    hard_disks: [bool; hard_disks::DRIVES],
}

impl Stored<'_> {
    /// The chips take any value in their registers. Only their times have to agree.
    fn is_consistent(&self) -> bool {
        let (clock, beam) = (self.chips.clock, &self.chips.agnus.beam);
        let ends = self.chips.field_ends.iter().copied();
        clock < MAX_CLOCK
            && self.frames < MAX_CLOCK
            && [self.frame_start].into_iter().chain(ends).chain([clock]).is_sorted()
            && clock - self.frame_start < SECOND
            && clock.checked_sub(beam.line_start).is_some_and(|slot| slot < beam.line_length())
            && beam.standard == self.chips.switches.standard
            && beam.line < beam.standard.lines()
            && self.chips.denise.is_within(beam.standard)
            && self.chips.agnus.is_consistent(clock)
    }
}

impl Amiga {
    pub(super) fn to_capture(&self) -> Capture<'_> {
        let mut media = self.board.memory.roms().to_vec();
        let drives = self.board.chips.drives.each_ref();
        let hard_disks = self.board.chips.hard_disks.drives.each_ref().map(|drive| drive.disk());
        let stored = Stored {
            cpu: Cow::Borrowed(&self.cpu),
            chips: Cow::Borrowed(&self.board.chips),
            frames: self.frames,
            frame_start: self.frame_start,
            disks: drives.map(|drive| Some(drive.floppy.as_ref()?.store(&mut media))),
            hard_disks: hard_disks.map(|disk| disk.is_some()),
        };
        let hard_disks = hard_disks.into_iter().flatten().cloned().collect();
        Capture { hard_disks, ..Capture::new(&stored, self.board.memory.ram(), media) }
    }

    pub(super) fn restore_from(
        &mut self,
        capture: &Capture,
        picture: Option<&Frame>,
    ) -> Result<(), Refusal> {
        let damaged = |part| Refusal(format!("the Amiga's {part} in this state is damaged"));
        let stored: Stored = capture.decode_chips()?;
        if !stored.is_consistent() {
            return Err(damaged("timing"));
        }
        let mut chips = stored.chips.into_owned();
        let (sizes, standard) = (chips.switches.ram_sizes(), chips.switches.standard);
        if capture.ram.len() != sizes.iter().sum::<usize>() {
            return Err(damaged("memory"));
        } else if picture.is_some_and(|picture| picture.size() != Screen::size(standard)) {
            return Err(damaged("picture"));
        }
        let roms = capture.media.first_chunk().filter(|roms| rom::are_valid(roms));
        let roms = roms.ok_or_else(|| damaged("ROM"))?;
        let mut media = capture.media[roms.len()..].iter().cloned();
        for (drive, tracks) in chips.drives.iter_mut().zip(&stored.disks) {
            if let Some(tracks) = tracks {
                drive.floppy =
                    Some(Floppy::load(tracks, &mut media).ok_or_else(|| damaged("disk"))?);
            }
        }
        let mut hard_disks = capture.hard_disks.iter().cloned();
        let drives = chips.hard_disks.drives.iter_mut().zip(stored.hard_disks);
        for (drive, _) in drives.filter(|&(_, has_disk)| has_disk) {
            drive.connect(hard_disks.next().ok_or_else(|| damaged("hard disk"))?);
        }

        let board = &mut self.board;
        let same_roms = roms.iter().zip(board.memory.roms()).all(|(a, b)| Arc::ptr_eq(a, b));
        if !same_roms || sizes != board.memory.sizes() {
            board.memory = Memory::new(sizes, roms.clone());
        }
        if standard != board.chips.switches.standard {
            board.screen = Screen::new(standard);
        }
        board.memory.ram_mut().copy_from_slice(&capture.ram);
        chips.agnus.bitplanes.index_plan();
        (board.cycles, board.chips) = (2 * chips.clock, chips);
        board.resume();
        board.screen.forget();
        board.crashes.forget();
        if let Some(picture) = picture {
            board.screen.frame.pixels_mut().copy_from_slice(picture.pixels());
        }
        (self.cpu, self.frames, self.frame_start) =
            (stored.cpu.into_owned(), stored.frames, stored.frame_start);
        self.outputs.clear();
        self.hangs.start_again();
        self.polling = Default::default();
        Ok(())
    }
}
