//! The player's games: those in their folders, those played lately, and the built-in programs.
//!
//! Folders are listed by names alone, so the games can be shown at once. Each file is then read,
//! and run if need be, for its facts and its picture. All of that is done by [`Jobs`], and kept in a
//! cache.

mod cache;
mod game;
mod jobs;
mod name;
mod notes;
mod pictures;
mod preview;
mod probe;
mod saves;
mod scan;
mod search;
mod tasks;
#[cfg(test)]
pub mod tests;
mod thumbnail;
mod walk;

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
    sync::{
        Arc,
        atomic::AtomicBool,
        mpsc::{Receiver, Sender, channel},
    },
};

pub use self::{
    cache::Verdict,
    game::{Game, Shelf, built_in_path},
    jobs::Jobs,
    name::{Name, stem},
    saves::Save,
    search::{Match, Words},
    thumbnail::{thumbnail_of, with_monitor_shape},
    walk::{File, may_be_game},
};
use self::{
    cache::{Cache, Facts},
    jobs::Priority,
    notes::Notes,
    pictures::{Freshness, Picture},
    probe::Probe,
    scan::{Catalogue, Scan},
    tasks::{Probing, Report, Scanning},
    walk::Walk,
};
use crate::{
    media::{Blob, text::counted},
    open::Options,
    store::DataFolder,
};

pub struct Library {
    options: Arc<Options>,
    data: DataFolder,
    cache: Cache,
    notes: Notes,
    jobs: Jobs,
    reports: (Sender<Report>, Receiver<Report>),
    catalogue: Catalogue,
    is_scanning: bool,
    /// The files that are waiting to be read.
    pending: HashMap<PathBuf, Pending>,
    /// The files that have failed in this run, since a ROM was last added. The cause may lie outside
    /// the file, so a failure that is only known from the cache is tried again.
    failed: HashSet<PathBuf>,
    /// The facts and pictures that could not be written to the cache.
    uncached: HashMap<PathBuf, (File, Facts, Blob)>,
    pictures: HashMap<PathBuf, Picture>,
    /// Counts the calls of [`set_visible`](Self::set_visible).
    view_count: u64,
    /// Whether games have come, gone or changed places since that was last asked.
    has_new_order: bool,
    warnings: Vec<String>,
}

#[derive(Default)]
struct Pending {
    claim: Arc<AtomicBool>,
    is_prioritised: bool,
}

impl Library {
    /// It is empty until it has been [refreshed](Self::refresh).
    pub fn new(options: &Options) -> Self {
        let of_boots = options.boot_cache.as_ref().map(|it| it.folder.clone());
        let folder = of_boots.or_else(|| options.data().path("cache"));
        Self {
            options: Arc::new(probe::probe_options(options)),
            data: options.data(),
            cache: Cache {
                store: options.store.clone(),
                folder: folder.map(|it| it.join("library")),
            },
            notes: Notes::default(),
            jobs: Jobs::default(),
            reports: channel(),
            catalogue: Catalogue::default(),
            is_scanning: false,
            pending: HashMap::new(),
            failed: HashSet::new(),
            uncached: HashMap::new(),
            pictures: HashMap::new(),
            view_count: 0,
            has_new_order: false,
            warnings: Vec::new(),
        }
    }

    pub fn jobs(&self) -> Jobs {
        self.jobs.clone()
    }

    /// Looks through the folders again. `recent` has the last played first. The files in the
    /// `nearby` folder can be searched for, though they are not in the library.
    pub fn refresh(&mut self, recent: &[PathBuf], nearby: Option<PathBuf>) {
        self.cancel_jobs();
        if let Err(error) = self.read_notes() {
            self.warnings.push(format!("the library's list of folders cannot be read: {error:#}"));
        }
        // Until the new list is ready, the old one has the new order.
        let places = recent.iter().filter_map(|file| self.catalogue.places.get(file).copied());
        self.catalogue.recent = places.collect();
        let scan = |walk, is_whole| {
            let scan = Scan::new(self.cache.clone(), self.data.path("slots"), walk, recent);
            self.jobs
                .add(Priority::Now, Scanning { scan, is_whole, reports: self.reports.0.clone() });
        };
        // A folder may be slow to answer, and need not keep the rest waiting.
        if self.catalogue.games.is_empty() {
            scan(Walk::default(), false);
        }
        scan(Walk::new(&self.notes.folders, nearby), true);
        self.is_scanning = true;
    }

    /// Cancels all the jobs, so that a game has the computer to itself.
    pub fn cancel_jobs(&mut self) {
        self.jobs.cancel();
        (self.reports, self.is_scanning) = (channel(), false);
        self.pending.clear();
        self.pictures.values_mut().for_each(|picture| picture.state = Freshness::Stale);
    }

    /// Takes in what the jobs have done. Says whether there was anything.
    pub fn update(&mut self) -> bool {
        let all: Vec<Report> = self.reports.1.try_iter().collect();
        let (has_reports, was_busy) = (!all.is_empty(), self.is_busy());
        for reports in all {
            self.has_new_order |= matches!(reports, Report::Scanned { .. });
            match reports {
                Report::Scanned { catalogue, is_whole: true } => self.set_catalogue(catalogue),
                Report::Scanned { catalogue, .. } if self.is_scanning => self.catalogue = catalogue,
                Report::Scanned { .. } => {}
                Report::Probed { file, facts, uncached } => self.learn(file, facts, uncached),
                Report::Loaded { path, picture } => self.set_picture(&path, picture),
            }
        }
        if was_busy && !self.is_busy() {
            log::info!("The library has all its pictures");
        }
        has_reports
    }

    pub fn take_new_order(&mut self) -> bool {
        std::mem::take(&mut self.has_new_order)
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    pub fn is_scanning(&self) -> bool {
        self.is_scanning
    }

    /// How many files have yet to be read.
    pub fn unread(&self) -> usize {
        self.pending.len()
    }

    /// Whether [`update`](Self::update) is yet to bring something.
    pub fn is_working(&self) -> bool {
        self.is_busy() || self.pictures.values().any(|it| it.state == Freshness::Coming)
    }

    fn is_busy(&self) -> bool {
        self.is_scanning || !self.pending.is_empty()
    }

    fn set_catalogue(&mut self, catalogue: Catalogue) {
        (self.catalogue, self.is_scanning) = (catalogue, false);
        if self.catalogue.is_cut_short {
            let most = walk::MAX_FILES;
            self.warnings
                .push(format!("the folders hold over {most} files, and the rest are left out"));
        }
        for game in &mut self.catalogue.games {
            if let Some((_, facts, _)) =
                self.uncached.get(game.path()).filter(|it| it.0 == *game.file())
            {
                game.learn(Some(facts.clone()));
            }
        }
        let mut places = self.shelf(Shelf::Folders);
        log::info!("The library lists {}", counted(places.len(), "game"));
        // Files of unknown kind are seldom games, so they come last. Games outside the folders are
        // read only when they come into view.
        let is_unknown = |game: &Game| game.shelf == Shelf::Folders && !game.is_read();
        places.extend((0..self.games().len()).filter(|&place| is_unknown(&self.games()[place])));
        places.into_iter().for_each(|place| self.read(place, Priority::Later));
    }

    /// Queues a job to read a game's file, unless its facts are already known for certain.
    fn read(&mut self, place: usize, priority: Priority) {
        let game = &self.catalogue.games[place];
        let may_work_now = game.verdict().is_failure() && !self.failed.contains(game.path());
        if self.is_scanning || (game.is_read() && !may_work_now) {
            return;
        }
        let is_urgent = matches!(priority, Priority::Soon);
        if self.pending.get(game.path()).is_some_and(|pending| pending.is_prioritised || !is_urgent)
        {
            return;
        }
        let pending = self.pending.entry(game.path().into()).or_default();
        pending.is_prioritised = is_urgent;
        let probe = Probe::new(self.options.clone(), game.file().clone());
        let (claim, cache, reports) =
            (Some(pending.claim.clone()), self.cache.clone(), self.reports.0.clone());
        self.jobs.add(priority, Probing { probe, claim, cache, reports });
    }

    fn learn(&mut self, file: File, facts: Facts, uncached: Option<Blob>) {
        self.pending.remove(&file.path);
        if facts.verdict.is_failure() {
            self.failed.insert(file.path.clone());
        }
        if let Some(picture) = self.pictures.get_mut(&file.path) {
            picture.state = Freshness::Stale;
        }
        if let Some(&place) = self.catalogue.places.get(&file.path) {
            let game = &mut self.catalogue.games[place];
            let earlier = (game.order().to_owned(), game.verdict().clone());
            game.learn(Some(facts.clone()));
            self.has_new_order |= (&*earlier.0, &earlier.1) != (game.order(), game.verdict());
        }
        match uncached {
            Some(picture) => self.uncached.insert(file.path.clone(), (file, facts, picture)),
            None => self.uncached.remove(&file.path),
        };
    }

    /// Lets the files that lacked a ROM be tried again.
    pub fn roms_have_changed(&mut self) {
        self.failed.clear();
    }
}

/// What is shown. Games are given as places in [`games`](Self::games), which hold until the next
/// [`update`](Self::update).
impl Library {
    pub fn games(&self) -> &[Game] {
        &self.catalogue.games
    }

    /// The games played lately, the last one first.
    pub fn recent(&self) -> &[usize] {
        &self.catalogue.recent
    }

    /// The games on a shelf, sorted by title. The built-in programs keep their own order.
    pub fn shelf(&self, shelf: Shelf) -> Vec<usize> {
        let games = self.games();
        let is_on_it = |&place: &usize| {
            games[place].shelf == shelf && *games[place].verdict() != Verdict::NoGame
        };
        let mut places: Vec<usize> = (0..games.len()).filter(is_on_it).collect();
        if shelf != Shelf::BuiltIn {
            places.sort_by_key(|&place| games[place].order());
        }
        places
    }

    /// The games that match, the best first. Among equals, the last played come first.
    pub fn search(&self, typed: &str) -> Vec<usize> {
        let typed = Words::new(typed);
        let games =
            self.games().iter().enumerate().filter(|(_, it)| *it.verdict() != Verdict::NoGame);
        let mut found: Vec<_> = games
            .filter_map(|(place, game)| {
                let quality = game.match_with(&typed)?;
                let played = self.recent().iter().position(|&it| it == place).unwrap_or(usize::MAX);
                let is_unreadable = matches!(game.verdict(), Verdict::Unreadable(_));
                Some((is_unreadable, quality, played, game.order(), place))
            })
            .collect();
        found.sort_unstable();
        found.into_iter().map(|(.., place)| place).collect()
    }

    pub fn last_save(&self, game: &Game) -> Option<&Save> {
        let as_played = self.notes.played.get(game.path()).copied();
        let digests = as_played.into_iter().chain(game.facts.as_ref().and_then(|it| it.game));
        digests.filter_map(|digest| self.catalogue.saves.get(&digest)).next()
    }
}

impl Drop for Library {
    fn drop(&mut self) {
        self.jobs.close();
    }
}
