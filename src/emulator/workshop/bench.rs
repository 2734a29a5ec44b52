//! The edits of the game that is being played.
//!
//! They belong to the author rather than to the machine. The session records which of them the
//! machine holds, so after a rewind or a load it can be seen to be behind, and is given the rest.

use std::{cell::OnceCell, path::Path, sync::Arc};

use anyhow::{Context, Result, bail, ensure};

use super::kept::KeptEdits;
use crate::{
    cheats::{self, Writes},
    emulator::{notices::Notices, play::Play},
    games::willy::{
        Engine,
        world::{Edits, Master, Progress, Rigour, Site, World, text},
    },
    machine::{Action, DeckCommand, Machine, Processor, Stop},
    store::{self, Identity, Store},
};

const MOST_STEPS: usize = 1000;
/// A loader may unpack the game some time after loading it, so it is looked for again this often.
const FRAMES_BETWEEN_LOOKS: u64 = 10;

pub struct Workshop {
    kept: KeptEdits,
    game: Option<Identity>,
    /// The machine as the game was first opened.
    first: Option<Box<dyn Machine>>,
    master: OnceCell<Option<Master>>,
    /// Every room that has been touched, even if it has since been put back.
    edits: Edits,
    /// The same, as a session records it. `None` if there are none.
    stamp: Option<Arc<str>>,
    /// Whether memory may have been loaded over since the edits went in.
    is_due: bool,
    /// The frames in which it is no use to look for the game.
    resting: std::ops::Range<u64>,
    done: Vec<Step>,
    undone: Vec<Step>,
}

struct Step {
    forwards: Edits,
    backwards: Edits,
}

impl Workshop {
    pub fn new(store: Arc<dyn Store>, data_folder: Option<&Path>) -> Self {
        Self {
            kept: KeptEdits::new(store, data_folder),
            game: None,
            first: None,
            master: OnceCell::new(),
            edits: Edits::default(),
            stamp: None,
            is_due: false,
            resting: 0..0,
            done: Vec::new(),
            undone: Vec::new(),
        }
    }

    /// A state brings the edits that it was saved with. Any that have been made since win.
    pub fn follow(&mut self, play: &Play, notices: &mut Notices) {
        let (session, is_z80) =
            (play.session(), play.machine().profile().processor == Processor::Z80);
        if self.game.as_ref() != Some(&session.game) {
            (self.game, self.master) = (Some(session.game.clone()), OnceCell::new());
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
        self.hold(edits);
        (self.is_due, self.resting) = (true, 0..0);
    }

    pub fn note_stop(&mut self, stop: Stop) {
        if stop == Stop::Loaded {
            (self.is_due, self.resting) = (true, 0..0);
        }
    }

    /// Gives the machine the edits that it lacks, once it holds the game.
    pub fn tend(&mut self, play: &mut Play, notices: &mut Notices) -> Result<()> {
        let (recorded, frame) = (play.session().edits.as_ref(), play.machine().now().frame);
        let Some(stamp) = &self.stamp else { return Ok(()) };
        let is_behind = self.is_due || recorded.is_none_or(|it| !Arc::ptr_eq(it, stamp));
        if !is_behind || self.resting.contains(&frame) || play.machine().is_busy() {
            return Ok(());
        }
        let Some(site) = self.live(play).filter(|it| !self.is_stranger(play, it)) else {
            self.resting = frame..frame + FRAMES_BETWEEN_LOOKS;
            return Ok(());
        };
        match site.writes_for(&self.edits.laid_over(&site.world), Rigour::Lenient) {
            Ok(writes) => write(play, &site, writes)?,
            Err(reason) => {
                notices.warn(format!("the edits do not fit this copy of the game: {reason}"))
            }
        }
        self.is_due = false;
        play.session_mut().edits.clone_from(&self.stamp);
        Ok(())
    }

    /// While the game has yet to load, as it will be.
    pub fn world(&self, play: &Play) -> Result<World> {
        match self.live(play) {
            Some(site) if !self.is_behind(play) || self.is_stranger(play, &site) => Ok(site.world),
            Some(site) => Ok(self.edits.laid_over(&site.world)),
            None => Ok(self.edits.laid_over(self.master(play)?.world())),
        }
    }

    pub fn edits(&self) -> &Edits {
        &self.edits
    }

    pub fn original(&self, play: &Play) -> Result<World> {
        Ok(self.master(play)?.world().clone())
    }

    pub fn progress(&self, play: &Play) -> Progress {
        self.live(play).map(|site| site.progress(play.machine())).unwrap_or_default()
    }

    /// A refusal is a [`Refusal`](crate::games::willy::world::Refusal). Says whether anything changed.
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
        self.done.drain(..self.done.len().saturating_sub(MOST_STEPS - 1));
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

    /// Gives a room that it touched.
    pub fn undo(&mut self, play: &mut Play, notices: &mut Notices) -> Result<Option<u8>> {
        let edits = self.done.last().context("there is no edit to undo")?.backwards.clone();
        self.change(play, notices, |world| edits.laid_over(world), Rigour::Lenient)?;
        self.undone.extend(self.done.pop());
        Ok(edits.rooms.into_keys().next())
    }

    pub fn redo(&mut self, play: &mut Play, notices: &mut Notices) -> Result<Option<u8>> {
        let edits = self.undone.last().context("there is no edit to redo")?.forwards.clone();
        self.change(play, notices, |world| edits.laid_over(world), Rigour::Lenient)?;
        self.done.extend(self.undone.pop());
        Ok(edits.rooms.into_keys().next())
    }

    /// A room that the game did not have is taken away.
    pub fn restore(&mut self, play: &mut Play, notices: &mut Notices, number: u8) -> Result<()> {
        let (world, original) = (self.world(play)?, self.original(play)?.rooms.remove(&number));
        if original.is_none() && !world.rooms.contains_key(&number) {
            bail!("there is no room {number}; `rooms` lists them");
        }
        let edits = Edits { rooms: [(number, original)].into(), ..Edits::default() };
        self.edit(play, notices, &edits.laid_over(&world), Rigour::Lenient).map(drop)
    }

    /// Whether it is a Willy game, or will be once it has loaded.
    pub fn has_game(&self, play: &Play) -> bool {
        Engine::recognise(play.machine()).is_some() || self.master(play).is_ok()
    }

    /// The bytes of a tape that has this name.
    pub fn tape(&self, play: &Play, file: &Path) -> Result<Vec<u8>> {
        self.check_own(play)?;
        let title = file.file_stem().unwrap_or_default().to_string_lossy();
        let tape = self.master(play).and_then(|it| Ok(it.tape(&title, &self.edits)?));
        tape.with_context(|| store::name(file))
    }

    /// What is kept is what memory will read as, so that the engine's own rounding is kept too.
    fn change(
        &mut self,
        play: &mut Play,
        notices: &mut Notices,
        wanted: impl FnOnce(&World) -> World,
        rigour: Rigour,
    ) -> Result<Option<Step>> {
        self.resting = 0..0;
        self.tend(play, notices)?;
        self.check_own(play)?;
        let live = self.live(play);
        let site = live.clone().map_or_else(|| self.site(play), Ok)?;
        let new = wanted(&site.world);
        let after = site.changed_to(&new, rigour)?;
        let (forwards, backwards) =
            (Edits::between(&site.world, &after.world), Edits::between(&after.world, &site.world));
        if forwards.is_empty() {
            return Ok(None);
        }
        if let Some(aside) = self.kept.add(&play.session().game, &self.edits, &forwards)? {
            notices
                .warn(format!("edits that could not be read are now in {}", store::name(&aside)));
        }
        let mut edits = std::mem::take(&mut self.edits);
        edits.add(forwards.clone());
        self.hold(edits);
        play.disqualify();
        if live.is_some() {
            write(play, &site, after.changes_from(&site))?;
            play.session_mut().edits.clone_from(&self.stamp);
        }
        Ok(Some(Step { forwards, backwards }))
    }

    fn hold(&mut self, edits: Edits) {
        self.stamp = (!edits.is_empty()).then(|| text::print_edits(&edits).into());
        self.edits = edits;
    }

    fn is_behind(&self, play: &Play) -> bool {
        self.stamp.is_some() && (self.is_due || play.session().edits != self.stamp)
    }

    /// Whether it came from another tape than the one that was opened, whose edits these are.
    fn is_stranger(&self, play: &Play, site: &Site) -> bool {
        let is_akin = |master: &Master| {
            let untouched =
                master.world().rooms.iter().filter(|it| !self.edits.rooms.contains_key(it.0));
            let kept = untouched.clone().filter(|&(number, room)| {
                site.world.rooms.get(number).is_some_and(|it| it.name == room.name)
            });
            2 * kept.count() >= untouched.count()
        };
        !play.opened.inserted.is_empty() && !self.master(play).is_ok_and(is_akin)
    }

    fn check_own(&self, play: &Play) -> Result<()> {
        let live = (!play.opened.inserted.is_empty()).then(|| self.live(play)).flatten();
        let is_stranger = live.is_some_and(|it| self.is_stranger(play, &it));
        ensure!(
            !is_stranger,
            "this game is not the one that was opened; open its own file to edit it"
        );
        Ok(())
    }

    /// The game in memory, unless more of it is on its way.
    fn live(&self, play: &Play) -> Option<Site> {
        let site = Site::of(&*without_cheats(play), &self.edits.made_rooms())?;
        (site.is_running(play.machine()) || !cheats::may_be_loading(play.machine())).then_some(site)
    }

    /// With the edits, whether or not the game has loaded.
    fn site(&self, play: &Play) -> Result<Site> {
        let site =
            self.live(play).map_or_else(|| self.master(play).map(|it| it.site().clone()), Ok)?;
        Ok(site.changed_to(&self.edits.laid_over(&site.world), Rigour::Lenient)?)
    }

    /// From the tape if there is one, even where the game was opened from a state.
    fn master(&self, play: &Play) -> Result<&Master> {
        let from_tape = |machine: &dyn Machine| {
            let mut fork = machine.fork();
            let deck = fork.deck().is_some_and(|it| it.has_played || it.block > 0);
            let actions = [Action::Deck(DeckCommand::Seek(0)), Action::Autoload];
            (deck && actions.iter().all(|it| fork.apply(it).is_ok())).then(|| Master::of(fork))?
        };
        let master = self.master.get_or_init(|| {
            let first = self.first.as_deref()?;
            from_tape(first).or_else(|| Master::of(first.fork()))
        });
        let is_willy = Engine::recognise(play.machine()).is_some();
        master.as_ref().context(match is_willy {
            true => "it is not clear how this game keeps its rooms, so it is left alone",
            false => "this program is not built on Manic Miner or Jet Set Willy",
        })
    }
}

fn without_cheats(play: &Play) -> Box<dyn Machine> {
    let mut fork = play.machine().fork();
    for (address, value) in play.cheats().undoing(play.machine()) {
        // It was poked there, so it can be poked again.
        fork.apply(&Action::Poke(address, value)).ok();
    }
    fork
}

fn write(play: &mut Play, site: &Site, mut writes: Writes) -> Result<()> {
    if !writes.is_empty() {
        writes.extend(site.refreshing(play.machine(), &writes));
        play.disqualify();
    }
    writes.into_iter().try_for_each(|(address, value)| play.apply(Action::Poke(address, value)))
}
