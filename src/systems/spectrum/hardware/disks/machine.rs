//! Changing a Spectrum's disks, and starting them.

use super::DRIVES;
use crate::{
    input::Key,
    machine::{Drive, Output, Refusal},
    media::text::printable,
    systems::spectrum::{
        formats::disk::{Disk, plus3dos::Directory, trdos::Catalogue},
        hardware::{Model, Spectrum, layout, loading::Typist, memory::Paging},
        needs::NO_TRDOS,
    },
};

impl Model {
    pub fn for_disk(disk: &Disk) -> Self {
        if disk.shape.is_for_plus3() { Self::Plus3 } else { Self::Pentagon }
    }
}

impl Spectrum {
    pub(in crate::systems::spectrum::hardware) fn disk(&self, drive: u8) -> Option<Disk> {
        self.board.disks.as_ref()?.disk(drive.into())
    }

    fn check_takes(&self, disk: &Disk) -> Result<(), Refusal> {
        let (own, needed) = (self.board.model, Model::for_disk(disk));
        if own != needed {
            let (own, needed) = (own.profile().name, needed.profile().name);
            return Err(Refusal(format!("this disk is for the {needed}, not the {own}")));
        } else if own == Model::Pentagon {
            self.check_has_trdos()?;
        }
        Ok(())
    }

    pub(in crate::systems::spectrum::hardware) fn check_has_trdos(&self) -> Result<(), Refusal> {
        self.board.memory.has_trdos().then_some(()).ok_or_else(|| Refusal::new(NO_TRDOS))
    }

    pub(in crate::systems::spectrum::hardware) fn change_disk(
        &mut self,
        drive: Drive,
        disk: Option<&Disk>,
    ) -> Result<(), Refusal> {
        disk.map(|disk| self.check_takes(disk)).transpose()?;
        let board = &mut *self.board;
        match (drive, &mut board.disks) {
            (Drive::Floppy(number), Some(disks)) if usize::from(number) < DRIVES => {
                disks.change_disk(number.into(), disk, board.time);
                Ok(())
            }
            _ => Err(Refusal(format!("the {} has no {drive}", board.model.profile().name))),
        }
    }

    /// Starts a disk on a machine that has just been reset. The +3 has a loader on its menu, and
    /// TR-DOS runs `boot` if the machine starts in it. If the disk has nothing for those, the
    /// command to run its first program is typed.
    pub(in crate::systems::spectrum::hardware) fn start_disk(&mut self, disk: &Disk) {
        let (program, chords) = if disk.shape.is_for_plus3() {
            let name = Directory::of(disk).and_then(|it| it.program_to_run().map(str::to_owned));
            let chords = name.as_deref().map_or(vec![vec![Key::Enter]], plus3_load);
            (name, chords)
        } else {
            self.board.memory.set_paging(Paging::AFTER_USR_0);
            self.board.page_trdos(true);
            let name = Catalogue::of(disk).and_then(|it| it.program_to_run().map(<[u8]>::to_vec));
            let chords = name.as_deref().map(trdos_run).unwrap_or_default();
            (name.map(|name| printable(&String::from_utf8_lossy(&name))), chords)
        };
        self.typist = Typist::typing(chords);
        self.typist.await_menu(self.board.model);
        self.board.disks.iter_mut().for_each(|disks| disks.activity.expect_start());
        if let Some(name) = program {
            self.send(Output::Notice(format!(
                "the disk does not start by itself, so its first program, {name}, is run"
            )));
        }
    }

    /// At the end of each frame.
    pub(in crate::systems::spectrum::hardware) fn report_written_disks(&mut self) {
        for number in 0..DRIVES {
            let Some(disks) = &mut self.board.disks else { return };
            let now = disks.microseconds(0);
            if disks.drives[number].has_finished_writing(now) {
                self.send(Output::DiskWritten(Drive::Floppy(number as u8)));
            }
        }
    }
}

fn plus3_load(name: &str) -> Vec<Vec<Key>> {
    layout::chords_from_menu(&format!("load \"{}\"\n", name.to_lowercase()))
}

/// R is the keyword `RUN`, and U in extended mode is `CHR$`, for a byte that is on no key.
fn trdos_run(name: &[u8]) -> Vec<Vec<Key>> {
    let typed = layout::chords_for_text;
    let character = |&byte: &u8| match layout::chords_for(byte.into()) {
        chords if (b' '..0x7F).contains(&byte) && byte != b'"' && !chords.is_empty() => chords,
        _ => [typed("\"+"), vec![layout::EXTENDED_MODE.to_vec()], typed(&format!("u{byte}+\""))]
            .concat(),
    };
    [typed("r\""), name.iter().flat_map(character).collect(), typed("\"\n")].concat()
}
