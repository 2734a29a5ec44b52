//! Starting with no game, and opening the first.

use std::path::Path;

use anyhow::Result;

use crate::{
    command::Command,
    emulator::{Emulator, NoticeKind},
    open::{Options, Origin, missing},
    system::Model,
    ui::{
        Intent, Places, Player,
        menu::{Dialogue, Place},
    },
};

const DEMO: &str = "demo";

/// There is no game yet. The emulator holds a bare machine, which is never run or shown.
pub(in crate::ui::player) struct NoGame {
    /// The file that the command line named, and that could not be started for want of a ROM.
    wanted: Option<Origin>,
    options: Options,
}

impl Player {
    /// With no file it opens the library. It plays the demo instead at the very first start, or if
    /// the options are about a game. A file that lacks its ROM leads to the page that asks for it.
    pub fn start(origin: Option<Origin>, options: Options, places: Places) -> Result<Self> {
        let has_played = places.recent.as_ref().is_some_and(|list| options.store.exists(list));
        if origin.is_none() && has_played && !is_about_a_game(&options) {
            return Self::without_game(NoGame { wanted: None, options }, places);
        }
        let Some(origin) = origin.or_else(|| Self::default_game(&options)) else {
            return Ok(Self::new(Emulator::open(None, options)?, places));
        };
        let error = match Emulator::open(Some(origin.clone()), options.clone()) {
            Ok(emulator) => return Ok(Self::new(emulator, places)),
            Err(error) => error,
        };
        let Some(need) = missing::need_behind(&error) else { return Err(error) };
        log::warn!("{error:#}");
        let retry = Intent::Open(origin.path().into());
        let mut player = Self::without_game(NoGame { wanted: Some(origin), options }, places)?;
        player.open_menu_at(Place::Library(Dialogue::Need(need, retry.into())));
        Ok(player)
    }

    /// What is played when no file is named: the demo, unless the model is of another system.
    pub fn default_game(options: &Options) -> Option<Origin> {
        let has_demo = |model: Model| model.system.built_in().iter().any(|it| it.name == DEMO);
        options.model.is_none_or(has_demo).then(|| Origin::Path(DEMO.into()))
    }

    fn without_game(no_game: NoGame, places: Places) -> Result<Self> {
        let options = Options { roms: Vec::new(), ..for_any_game(&no_game.options) };
        let mut player = Self::new(Emulator::open(None, options)?, places);
        // The library has hints of its own.
        for notice in player.emulator.take_notices() {
            if notice.kind == NoticeKind::Warning {
                player.emulator.notify(notice.text);
            }
        }
        player.setup.no_game = Some(no_game);
        player.show_library(String::new());
        Ok(player)
    }

    /// Says whether opening the file has been seen to: it is the first game, or the one in play.
    pub(in crate::ui::player) fn opens_from_library(&mut self, file: &Path) -> bool {
        let Some(NoGame { wanted, options }) = &self.setup.no_game else {
            let is_in_play = self.gallery.is_open && self.menu.is_none() && self.is_in_play(file);
            return is_in_play.then(|| self.leave_library()).is_some();
        };
        let opened = match wanted.as_ref().filter(|origin| origin.path() == file) {
            Some(origin) => Emulator::open(Some(origin.clone()), options.clone()),
            None => Emulator::open(Some(file.into()), for_any_game(options)),
        };
        match opened {
            Ok(emulator) => {
                self.collect_notices();
                (self.emulator, self.setup.no_game, self.menu) = (emulator, None, None);
                self.gallery.close();
                self.on_game_opened();
                self.show_help_hint();
            }
            Err(error) if self.asks_for_rom(&error, &Command::Load(file.into())) => {}
            Err(error) => _ = self.report::<()>(Err(error)),
        }
        true
    }
}

/// Whether any of the options has a meaning only for a game.
fn is_about_a_game(options: &Options) -> bool {
    let Options { model, roms, cheats, start, .. } = options;
    let has_cheats =
        !(cheats.pokes.is_empty() && cheats.pok_files.is_empty() && cheats.names.is_empty());
    model.is_some() || !roms.is_empty() || start.is_some() || has_cheats
}

fn for_any_game(options: &Options) -> Options {
    let Options { model, cheats, start, program, .. } = Options::default();
    Options { model, cheats, start, program, ..options.clone() }
}
