//! Several files that are dropped on the window at once.

use std::path::PathBuf;

use super::Player;
use crate::{
    open::companions,
    store,
    ui::{Intent, menu::last_part},
};

impl Player {
    /// Every folder and ROM is taken, but only one game can be played: the first by name, from its
    /// first side. Cheats are for that game, so they come last.
    pub fn take_dropped(&mut self, mut paths: Vec<PathBuf>) {
        self.idle = 0;
        paths.sort();
        let (cheats, others): (Vec<_>, _) =
            paths.into_iter().partition(|it| store::extension(it) == "pok");
        let mut files = Vec::new();
        for path in others {
            match self.use_for_dropped(path) {
                Intent::Open(file) => files.push(file),
                intent => self.carry_out(intent),
            }
        }
        let names: Vec<_> = files.iter().map(|file| last_part(file)).collect();
        let games = companions::games(&names, |_| false);
        let first = games.iter().map(|parts| parts[0]).min().map(|index| &files[index]);
        // Those that lie beside a game come with it.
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
