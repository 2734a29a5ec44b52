//! Which training aids are on, and their cached results.

use std::{cell::RefCell, sync::Arc};

use anyhow::Result;

use super::{
    game_view::{GameView, willy_engine},
    report,
};
use crate::{
    cheats,
    clock::Moment,
    command::cheat::{Aid, Position},
    emulator::{notices::Reply, runner::Runner},
    games::{
        JumpArc, Overlay,
        willy::{
            Layout, ORIGIN, Terrain, Track, Willy, empty_room,
            reach::{Findings, Reach, ReachError},
            world::World,
        },
    },
    machine::Machine,
};

/// Guardians move on, so an arc is worked out afresh about once a move of the game.
const FRAMES_PER_REFRESH: u64 = 4;
/// While the game runs, searches are this far apart, to spare the host's processor.
const FRAMES_BETWEEN_SEARCHES: u64 = 50;

/// The aids belong to the player rather than to the game, so they are neither saved nor rewound.
#[derive(Default)]
pub struct Aids {
    on: Vec<Aid>,
    move_cache: RefCell<Option<MoveCache>>,
    room_cache: RefCell<Option<RoomCache>>,
    search: Option<Search>,
    /// The last findings in this room, which are shown until the next search has finished.
    earlier: Option<(u8, Findings)>,
    /// Why no search could begin, and when.
    error: Option<(ReachError, Moment)>,
    /// When [`Self::use_spare_time`] was last called. If that is still now, the game is paused.
    last_call: Moment,
}

/// Identifies a room and the edits that it has.
#[derive(Clone, PartialEq)]
struct RoomVersion {
    room: u8,
    edits: Option<Arc<str>>,
}

/// What is recomputed about once in each move of the game.
#[derive(Clone)]
struct MoveCache {
    span: u64,
    edits: Option<Arc<str>>,
    /// `None` while the screen shows no room.
    layout: Option<Layout>,
    arc: Option<JumpArc>,
}

/// What is recomputed when Willy enters a room, or the room is edited.
#[derive(Clone)]
struct RoomCache {
    version: RoomVersion,
    world: Option<Arc<World>>,
    tracks: Vec<Track>,
}

struct Search {
    reach: Reach,
    version: RoomVersion,
    /// Willy and the colours of the empty room when the search began.
    situation: (Willy, Vec<u8>),
    /// When it finished, and with what.
    result: Option<(Moment, Findings)>,
}

impl GameView<'_> {
    fn edits(self) -> Option<Arc<str>> {
        self.play.session().edits.clone()
    }

    fn version(self, layout: &Layout) -> RoomVersion {
        RoomVersion { room: layout.willy(self.machine()).room, edits: self.edits() }
    }
}

fn situation(machine: &dyn Machine, layout: &Layout) -> (Willy, Vec<u8>) {
    (layout.willy(machine), empty_room(machine))
}

impl Aids {
    pub fn is_on(&self, aid: Aid) -> bool {
        self.on.contains(&aid)
    }

    pub fn switch(&mut self, aid: Aid, to: Position, runner: &mut Runner) -> Result<()> {
        let on = to.turns_on(self.is_on(aid));
        if on && !cheats::may_be_loading(runner.machine()) {
            willy_engine(runner.machine())?;
        }
        self.on.retain(|&other| other != aid);
        self.on.extend(on.then_some(aid));
        self.forget();
        let name = match aid {
            Aid::Grid => "Cell grid",
            Aid::Room => "Room number",
            Aid::Arc => "Jump arc",
            Aid::Reach => "Reach",
            Aid::Cells => "Cell types",
            Aid::Paths => "Guardians' paths",
        };
        runner.notices.confirm(format!("{name} {}", if on { "on" } else { "off" }));
        Ok(())
    }

    /// Drops the cached results. Call it when the game has changed other than by running or
    /// editing.
    pub fn forget(&mut self) {
        *self = Self { on: std::mem::take(&mut self.on), ..Self::default() };
    }

    /// The aids that are on, while a room is on the screen.
    pub fn overlay(&self, game: GameView) -> Overlay {
        let Some(MoveCache { layout: Some(layout), arc, .. }) = self.move_cache(game) else {
            return Overlay::default();
        };
        let number = layout.willy(game.machine()).room;
        let cells = || {
            let world = self.room_cache(game, &layout).world?;
            Some(Terrain::of(game.machine(), world.rooms.get(&number)?).by_kind())
        };
        Overlay {
            origin: Some(ORIGIN),
            grid: self.is_on(Aid::Grid),
            room: self.is_on(Aid::Room).then_some(number),
            arc,
            cells: self.is_on(Aid::Cells).then(cells).flatten(),
            tracks: self.is_on(Aid::Paths).then(|| self.room_cache(game, &layout).tracks),
            reach: self.findings(number),
        }
    }

    /// The text for `aid show`. It first runs the search to its end.
    pub fn describe(&mut self, game: GameView) -> Reply {
        self.forget();
        self.use_spare_time(game, || true);
        report::overlay(&self.overlay(game))
    }

    /// Searches for one slice, and then for as long as there is time. Returns whether there was
    /// work to do.
    pub fn use_spare_time(&mut self, game: GameView, has_time: impl Fn() -> bool) -> bool {
        let layout = self.is_on(Aid::Reach).then(|| self.move_cache(game)?.layout).flatten();
        let Some(layout) = layout else { return false };
        let now = game.machine().now();
        if self.is_search_due(game, &layout) {
            self.error = self.begin_search(game, &layout).err().map(|it| (it, now));
        }
        self.last_call = now;
        let Some(search) = self.search.as_mut().filter(|it| it.result.is_none()) else {
            return false;
        };
        while search.reach.advance() {
            if !has_time() {
                return true;
            }
        }
        search.result = Some((now, search.reach.findings()));
        true
    }

    fn is_search_due(&self, game: GameView, layout: &Layout) -> bool {
        let (machine, now) = (game.machine(), game.machine().now());
        let frames_since = |then: Moment| then.frame.abs_diff(now.frame);
        if self.error.is_some_and(|(_, then)| frames_since(then) < FRAMES_PER_REFRESH) {
            return false;
        }
        self.search.as_ref().is_none_or(|search| {
            let is_paused = self.last_call == now;
            let has_rested = search
                .result
                .as_ref()
                .is_some_and(|it| is_paused || frames_since(it.0) >= FRAMES_BETWEEN_SEARCHES);
            search.version != game.version(layout)
                || has_rested && search.situation != situation(machine, layout)
        })
    }

    fn begin_search(&mut self, game: GameView, layout: &Layout) -> Result<(), ReachError> {
        let (machine, RoomCache { version, world, .. }) =
            (game.machine(), self.room_cache(game, layout));
        let reach = Reach::new(machine, layout, world.as_deref())?;
        let search = Search { reach, version, situation: situation(machine, layout), result: None };
        if let Some(Search { reach, result: Some((_, findings)), .. }) = self.search.replace(search)
        {
            self.earlier = Some((reach.room(), findings));
        }
        Ok(())
    }

    /// The latest complete findings, or else the partial ones, or else the reason why there are
    /// none.
    fn findings(&self, room: u8) -> Option<Result<Findings, ReachError>> {
        let search = self.search.as_ref().filter(|it| it.reach.room() == room);
        let finished = search.and_then(|it| it.result.as_ref()).map(|it| &it.1);
        let earlier = self.earlier.as_ref().filter(|it| it.0 == room).map(|it| &it.1);
        let findings =
            finished.or(earlier).cloned().or_else(|| search.map(|it| it.reach.findings()));
        findings.map(Ok).or(self.error.map(|it| Err(it.0)))
    }

    /// `None` with no aid on.
    fn move_cache(&self, game: GameView) -> Option<MoveCache> {
        self.on.first()?;
        let (machine, edits) = (game.machine(), game.edits());
        let span = machine.now().frame / FRAMES_PER_REFRESH;
        let mut kept = self.move_cache.borrow_mut();
        kept.take_if(|it| it.span != span || it.edits != edits);
        let move_cache = kept.get_or_insert_with(|| {
            let layout =
                willy_engine(machine).ok().map(|it| it.1).filter(|it| it.shows_room(machine));
            let arc = layout.filter(|_| self.is_on(Aid::Arc)).and_then(|it| it.jump_arc(machine));
            MoveCache { span, edits, layout, arc }
        });
        Some(move_cache.clone())
    }

    fn room_cache(&self, game: GameView, layout: &Layout) -> RoomCache {
        let version = game.version(layout);
        let mut kept = self.room_cache.borrow_mut();
        kept.take_if(|it| it.version != version);
        let room_cache = kept.get_or_insert_with(|| {
            let world = game.world().map(Arc::new);
            let tracks =
                world.as_ref().and_then(|it| Some(Track::all_in(it, it.rooms.get(&version.room)?)));
            RoomCache { version, world, tracks: tracks.unwrap_or_default() }
        });
        room_cache.clone()
    }
}
