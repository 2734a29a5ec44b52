//! Making the list of games afresh: from the folders, from what was played, and from the cache.

use std::{collections::HashMap, ops::ControlFlow, path::PathBuf};

use super::{
    cache::Cache,
    game::{self, Game},
    saves::{self, Save},
    walk::{Category, File, Walk},
};
use crate::{open::built_in_programs, store::Kind};

/// How many games' facts are read in one slice.
const BATCH: usize = 100;

#[derive(Default)]
pub struct Catalogue {
    pub games: Vec<Game>,
    /// Places in `games`, the last played first.
    pub recent: Vec<usize>,
    /// The place in `games` of each game's main file.
    pub places: HashMap<PathBuf, usize>,
    pub saves: HashMap<u64, Save>,
    pub is_cut_short: bool,
}

pub struct Scan {
    cache: Cache,
    /// The folder that holds every game's slots.
    slots: Option<PathBuf>,
    recent: Vec<PathBuf>,
    walk: Option<Walk>,
    catalogue: Catalogue,
    /// How many games have been looked up in the cache.
    known: usize,
}

impl Scan {
    pub fn new(cache: Cache, slots: Option<PathBuf>, walk: Walk, recent: &[PathBuf]) -> Self {
        let (walk, recent) = (Some(walk), recent.into());
        Self { cache, slots, recent, walk, catalogue: Catalogue::default(), known: 0 }
    }

    /// Does a slice of the work.
    pub fn step(&mut self) -> ControlFlow<Catalogue> {
        if let Some(walk) = self.walk.take_if(|walk| !walk.step(&*self.cache.store)) {
            self.gather(walk);
        } else if self.walk.is_none() {
            for game in self.catalogue.games.iter_mut().skip(self.known).take(BATCH) {
                game.learn(self.cache.facts(game.path(), game.file().stamp));
            }
            self.known += BATCH;
            if self.known >= self.catalogue.games.len() {
                return ControlFlow::Break(std::mem::take(&mut self.catalogue));
            }
        }
        ControlFlow::Continue(())
    }

    fn gather(&mut self, walk: Walk) {
        let (store, is_cut_short) = (&*self.cache.store, walk.is_cut_short());
        let mut games: Vec<Game> =
            built_in_programs().map(|it| Game::built_in(store, it)).collect();
        games.extend(walk.finish().into_iter().flat_map(game::gather));
        let mut owners = HashMap::new();
        for (place, game) in games.iter().enumerate() {
            let files = game.files.iter().enumerate();
            let played = files.filter(|(_, (file, _))| self.recent.contains(&file.path));
            owners.extend(played.map(|(part, (file, _))| (file.path.clone(), (place, part))));
        }
        let mut recent = Vec::new();
        for path in &self.recent {
            let (place, part) = owners.get(path).copied().unwrap_or((games.len(), 0));
            if place == games.len() {
                // Reading a pipe might never end.
                let status = store.status(path).ok().filter(|it| it.kind != Kind::Other);
                let Some(status) = status else { continue };
                games.push(Game::alone(File {
                    path: path.clone(),
                    category: Category::Played,
                    stamp: status.into(),
                }));
            }
            if !recent.contains(&place) {
                recent.push(place);
                (games[place].main, games[place].files[part].0.category) = (part, Category::Played);
            }
        }
        let places =
            games.iter().enumerate().map(|(place, it)| (it.path().into(), place)).collect();
        let saves = self.slots.as_ref().map(|it| saves::latest(store, it)).unwrap_or_default();
        self.catalogue = Catalogue { games, recent, places, saves, is_cut_short };
    }
}
