//! The edits of the game that is being played.
//!
//! Edits belong to the author, so they must survive a rewind or a load. The session records which
//! edits the machine's memory holds. When that record is out of date, the edits are written again.

use std::{cell::OnceCell, path::Path, sync::Arc};

use anyhow::{Context, Result, ensure};

use super::kept::KeptEdits;
use crate::{
    cheats::{self, Writes},
    emulator::{notices::Notices, play::Play},
    games::willy::{
        Engine, NOT_A_WILLY_GAME,
        world::{Edits, GameImage, Original, Progress, Rigour, World, text},
    },
    machine::{Action, DeckCommand, Machine, Processor, Stop},
    store::{self, DataFolder, Identity},
};

const MAX_UNDO_STEPS: usize = 1000;
/// A loader may unpack the game some time after loading it, so it is looked for again this often.
const FRAMES_BETWEEN_LOOKS: u64 = 10;

pub struct Workshop {
    kept: KeptEdits,
    game: Option<Identity>,
    /// The machine as the game was first opened.
    first: Option<Box<dyn Machine>>,
    original_game: OnceCell<Option<Original>>,
    /// Every room that has been touched, even if it has since been put back.
    edits: Edits,
    /// `edits` as text, which is how a session records them. `None` if there are none.
    edits_text: Option<Arc<str>>,
    /// Whether memory may have been loaded over since the edits went in.
    needs_rewrite: bool,
    /// The frames to wait before looking for the game again.
    waiting: std::ops::Range<u64>,
    done: Vec<Step>,
    undone: Vec<Step>,
}

struct Step {
    forwards: Edits,
    backwards: Edits,
}

impl Workshop {
    pub fn new(data: DataFolder) -> Self {
        Self {
            kept: KeptEdits(data),
            game: None,
            first: None,
            original_game: OnceCell::new(),
            edits: Edits::default(),
            edits_text: None,
            needs_rewrite: false,
            waiting: 0..0,
            done: Vec::new(),
            undone: Vec::new(),
        }
    }

    /// Switches to another game or state. A state brings the edits that it was saved with, but any
    /// that were made since take precedence.
    pub fn follow(&mut self, play: &Play, notices: &mut Notices) {
        let (session, is_z80) =
            (play.session(), play.machine().profile().processor == Processor::Z80);
        if self.game.as_ref() != Some(&session.game) {
            (self.game, self.original_game) = (Some(session.game.clone()), OnceCell::new());
            self.first = is_z80.then(|| without_cheats(play));
            (self.done, self.undone) = (Vec::new(), Vec::new());
            self.edits = self.kept.read(&session.game).unwrap_or_else(|error| {
                notices.warn(format!("the edits of this game are left out: {error:#}"));
                Edits::default()
            });
        }
        let mut edits =
            session.edits.as_deref().and_then(|it| text::parse_edits(it).ok()).unwrap_or_default();
        edits.add(std::mem::take(&mut self.edits));
        self.set_edits(edits);
        (self.needs_rewrite, self.waiting) = (true, 0..0);
    }

    pub fn note_stop(&mut self, stop: Stop) {
        if stop == Stop::Loaded {
            (self.needs_rewrite, self.waiting) = (true, 0..0);
        }
    }

    /// Writes any edits that the machine lacks, as soon as the game is in its memory.
    pub fn tend(&mut self, play: &mut Play, notices: &mut Notices) -> Result<()> {
        let (recorded, frame) = (play.session().edits.as_ref(), play.machine().now().frame);
        let Some(edits_text) = &self.edits_text else { return Ok(()) };
        let is_behind =
            self.needs_rewrite || recorded.is_none_or(|it| !Arc::ptr_eq(it, edits_text));
        if !is_behind || self.waiting.contains(&frame) || play.machine().is_busy() {
            return Ok(());
        }
        let Some(image) = self.live(play).filter(|it| !self.is_other_game(play, it)) else {
            self.waiting = frame..frame + FRAMES_BETWEEN_LOOKS;
            return Ok(());
        };
        match image.writes_for(&self.edits.applied_to(&image.world), Rigour::Lenient) {
            Ok(writes) => write(play, &image, writes)?,
            Err(reason) => {
                notices.warn(format!("the edits do not fit this copy of the game: {reason}"))
            }
        }
        self.needs_rewrite = false;
        play.session_mut().edits.clone_from(&self.edits_text);
        Ok(())
    }

    /// The game with its edits. If it has not loaded yet, this is what it will be once it has.
    pub fn world(&self, play: &Play) -> Result<World> {
        match self.live(play) {
            Some(image) if !self.is_behind(play) || self.is_other_game(play, &image) => {
                Ok(image.world)
            }
            Some(image) => Ok(self.edits.applied_to(&image.world)),
            None => Ok(self.edits.applied_to(self.original_game(play)?.world())),
        }
    }

    pub fn edits(&self) -> &Edits {
        &self.edits
    }

    pub fn original(&self, play: &Play) -> Result<World> {
        Ok(self.original_game(play)?.world().clone())
    }

    pub fn progress(&self, play: &Play) -> Progress {
        self.live(play).map(|image| image.progress(play.machine())).unwrap_or_default()
    }

    /// Returns whether anything changed. If the engine cannot hold `new`, the error is a
    /// [`Refusal`](crate::games::willy::world::Refusal).
    pub fn edit(
        &mut self,
        play: &mut Play,
        notices: &mut Notices,
        new: &World,
        rigour: Rigour,
    ) -> Result<bool> {
        let Some(step) = self.change(play, notices, |_| new.clone(), rigour)? else {
            return Ok(false);
        };
        self.done.drain(..self.done.len().saturating_sub(MAX_UNDO_STEPS - 1));
        self.done.push(step);
        self.undone.clear();
        Ok(true)
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Returns one of the rooms that the edit touched.
    pub fn undo(&mut self, play: &mut Play, notices: &mut Notices) -> Result<Option<u8>> {
        let edits = self.done.last().context("there is no edit to undo")?.backwards.clone();
        self.change(play, notices, |world| edits.applied_to(world), Rigour::Lenient)?;
        self.undone.extend(self.done.pop());
        Ok(edits.rooms.into_keys().next())
    }

    pub fn redo(&mut self, play: &mut Play, notices: &mut Notices) -> Result<Option<u8>> {
        let edits = self.undone.last().context("there is no edit to redo")?.forwards.clone();
        self.change(play, notices, |world| edits.applied_to(world), Rigour::Lenient)?;
        self.done.extend(self.undone.pop());
        Ok(edits.rooms.into_keys().next())
    }

    /// Puts a room back as it is in the game's file, or removes it if it is new.
    pub fn restore(&mut self, play: &mut Play, notices: &mut Notices, number: u8) -> Result<()> {
        let (world, original) = (self.world(play)?, self.original(play)?.rooms.remove(&number));
        ensure!(original.is_some() || world.rooms.contains_key(&number), no_such_room(number));
        let edits = Edits { rooms: [(number, original)].into(), ..Edits::default() };
        self.edit(play, notices, &edits.applied_to(&world), Rigour::Lenient).map(drop)
    }

    /// Whether it is a Willy game, or will be once it has loaded.
    pub fn has_game(&self, play: &Play) -> bool {
        Engine::recognise(play.machine()).is_some() || self.original_game(play).is_ok()
    }

    /// The edited game as a TAP file, titled after `file`.
    pub fn tape(&self, play: &Play, file: &Path) -> Result<Vec<u8>> {
        self.check_is_opened_game(play)?;
        let title = file.file_stem().unwrap_or_default().to_string_lossy();
        let tape = self.original_game(play).and_then(|it| Ok(it.tape(&title, &self.edits)?));
        tape.with_context(|| store::name(file))
    }

    /// The edits that are kept are read back from the changed memory, so they include any rounding
    /// that the engine's format forces.
    fn change(
        &mut self,
        play: &mut Play,
        notices: &mut Notices,
        wanted: impl FnOnce(&World) -> World,
        rigour: Rigour,
    ) -> Result<Option<Step>> {
        self.waiting = 0..0;
        self.tend(play, notices)?;
        self.check_is_opened_game(play)?;
        let live = self.live(play);
        let image = live.clone().map_or_else(|| self.image(play), Ok)?;
        let new = wanted(&image.world);
        let after = image.changed_to(&new, rigour)?;
        let (forwards, backwards) = (
            Edits::between(&image.world, &after.world),
            Edits::between(&after.world, &image.world),
        );
        if forwards.is_empty() {
            return Ok(None);
        }
        self.kept.add(&play.session().game, notices, &self.edits, &forwards)?;
        let mut edits = std::mem::take(&mut self.edits);
        edits.add(forwards.clone());
        self.set_edits(edits);
        play.disqualify();
        if live.is_some() {
            write(play, &image, after.changes_from(&image))?;
            play.session_mut().edits.clone_from(&self.edits_text);
        }
        Ok(Some(Step { forwards, backwards }))
    }

    fn set_edits(&mut self, edits: Edits) {
        self.edits_text = (!edits.is_empty()).then(|| text::print_edits(&edits).into());
        self.edits = edits;
    }

    fn is_behind(&self, play: &Play) -> bool {
        self.edits_text.is_some() && (self.needs_rewrite || play.session().edits != self.edits_text)
    }

    /// Whether the game in memory came from a tape that was inserted later. The edits belong to the
    /// game that was opened, which is recognised by its rooms' names.
    fn is_other_game(&self, play: &Play, image: &GameImage) -> bool {
        let is_same_game = |original_game: &Original| {
            let untouched = original_game
                .world()
                .rooms
                .iter()
                .filter(|it| !self.edits.rooms.contains_key(it.0));
            let kept = untouched.clone().filter(|&(number, room)| {
                image.world.rooms.get(number).is_some_and(|it| it.name == room.name)
            });
            2 * kept.count() >= untouched.count()
        };
        !play.opened.inserted.is_empty() && !self.original_game(play).is_ok_and(is_same_game)
    }

    fn check_is_opened_game(&self, play: &Play) -> Result<()> {
        ensure!(
            play.opened.inserted.is_empty()
                || !self.live(play).is_some_and(|it| self.is_other_game(play, &it)),
            "this game is not the one that was opened; open its own file to edit it"
        );
        Ok(())
    }

    /// The game in the machine's memory, or `None` if it may still be loading.
    fn live(&self, play: &Play) -> Option<GameImage> {
        let image = GameImage::of(&*without_cheats(play), &self.edits.room_numbers())?;
        (image.is_running(play.machine()) || !cheats::may_be_loading(play.machine()))
            .then_some(image)
    }

    /// The game with its edits, whether or not it has loaded.
    fn image(&self, play: &Play) -> Result<GameImage> {
        let image = self
            .live(play)
            .map_or_else(|| self.original_game(play).map(|it| it.image().clone()), Ok)?;
        Ok(image.changed_to(&self.edits.applied_to(&image.world), Rigour::Lenient)?)
    }

    /// The unedited game. It is loaded from the tape if there is one, even if a state was opened.
    fn original_game(&self, play: &Play) -> Result<&Original> {
        let from_tape = |machine: &dyn Machine| {
            let mut fork = machine.fork();
            let deck = fork.deck().is_some_and(|it| it.has_played || it.block > 0);
            let actions = [Action::Deck(DeckCommand::Seek(0)), Action::Autoload];
            (deck && actions.iter().all(|it| fork.apply(it).is_ok())).then(|| Original::of(fork))?
        };
        let original_game = self.original_game.get_or_init(|| {
            let first = self.first.as_deref()?;
            from_tape(first).or_else(|| Original::of(first.fork()))
        });
        let is_willy = Engine::recognise(play.machine()).is_some();
        original_game.as_ref().context(match is_willy {
            true => "it is not clear how this game keeps its rooms, so it is left alone",
            false => NOT_A_WILLY_GAME,
        })
    }
}

pub fn no_such_room(number: u8) -> String {
    format!("there is no room {number}; `rooms` lists them")
}

fn without_cheats(play: &Play) -> Box<dyn Machine> {
    let mut fork = play.machine().fork();
    for (address, value) in play.cheats().undoing(play.machine()) {
        // It was poked there, so it can be poked again.
        fork.apply(&Action::Poke(address, value)).ok();
    }
    fork
}

fn write(play: &mut Play, image: &GameImage, mut writes: Writes) -> Result<()> {
    if !writes.is_empty() {
        writes.extend(image.refresh_writes(play.machine(), &writes));
        play.disqualify();
    }
    writes.into_iter().try_for_each(|(address, value)| play.apply(Action::Poke(address, value)))
}
