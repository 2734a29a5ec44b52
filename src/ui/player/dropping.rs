//! Files that are dropped on the window.

use std::path::PathBuf;

use super::Player;
use crate::{
    open::companions,
    store,
    ui::{Intent, library::Request, menu::last_part},
};

impl Player {
    /// Every folder and ROM is taken, but only one game can be played: the first by name, from its
    /// first side. Cheats are for that game, so they come last.
    pub(super) fn take_dropped(&mut self, mut paths: Vec<PathBuf>) {
        paths.sort();
        let (cheats, others): (Vec<_>, _) =
            paths.into_iter().partition(|it| store::extension(it) == "pok");
        let mut files = Vec::new();
        for path in others {
            if self.waits_for_rom() {
                self.carry_out(Intent::Library(Request::KeepRom(path)));
            } else if self.emulator.store().is_folder(&path) {
                self.carry_out(Intent::Library(Request::AddFolder(path)));
            } else {
                files.push(path);
            }
        }
        let names: Vec<_> = files.iter().map(|file| last_part(file)).collect();
        let games = companions::games(&names, |_| false);
        let first = games.iter().map(|parts| parts[0]).min().map(|index| &files[index]);
        // A POK file that lies beside the game, under its name, is loaded with it anyway.
        let is_extra = |cheats: &&PathBuf| {
            games.len() <= 1
                && first.is_none_or(|it| it.with_extension("") != cheats.with_extension(""))
        };
        for file in first.into_iter().chain(cheats.iter().filter(is_extra)) {
            self.carry_out(Intent::Open(file.clone()));
        }
        if games.len() > 1 {
            let advice = "Drop their folder to have them all in the library";
            self.emulator.notify(format!("Only the first of these was opened. {advice}"));
        }
    }
}
