//! The pictures that are in memory: those in view, and a few more.

use std::{path::Path, rc::Rc};

use super::{
    Game, Library,
    jobs::{self, Priority},
    tasks::Report,
};
use crate::{media::png, video::Frame};

/// How many pictures are kept in memory besides those in view.
pub(super) const SPARE_PICTURES: usize = 48;

#[derive(Default)]
pub(super) struct Picture {
    frame: Option<Rc<Frame>>,
    pub state: Freshness,
    last_seen: u64,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Freshness {
    #[default]
    Stale,
    Coming,
    Fresh,
}

impl Library {
    /// `None` until the game has been [in view](Self::set_visible), and its picture has come.
    pub fn picture(&self, game: &Game) -> Option<&Rc<Frame>> {
        self.pictures.get(game.path())?.frame.as_ref()
    }

    /// These games are in view, so their pictures are wanted before any others, and in this order.
    pub fn set_visible(&mut self, places: &[usize]) {
        self.view_count += 1;
        places.iter().rev().for_each(|&place| self.read(place, Priority::Soon));
        for &place in places {
            let game = &self.catalogue.games[place];
            let picture = self.pictures.entry(game.path().into()).or_default();
            picture.last_seen = self.view_count;
            if picture.state == Freshness::Stale {
                picture.state = Freshness::Coming;
                self.load_picture(game);
            }
        }
        if self.pictures.len() > places.len() + SPARE_PICTURES {
            let mut ages: Vec<u64> = self.pictures.values().map(|it| it.last_seen).collect();
            ages.sort_unstable_by_key(|&view_count| std::cmp::Reverse(view_count));
            let too_old = ages[places.len() + SPARE_PICTURES];
            self.pictures.retain(|_, picture| picture.last_seen > too_old);
        }
    }

    fn load_picture(&self, game: &Game) {
        let (path, save) = (game.path().to_owned(), self.last_save(game).cloned());
        let uncached = self.uncached.get(&path).map(|(.., picture)| picture.clone());
        let has_picture = game.facts.as_ref().is_some_and(|facts| facts.has_picture);
        let (cache, reports) = (self.cache.clone(), self.reports.0.clone());
        let load = move || {
            let own = || uncached.map_or_else(|| cache.picture(&path), |it| png::decode(&it).ok());
            let saved = save.and_then(|save| save.picture(&*cache.store));
            let picture = saved.or_else(|| has_picture.then(own)?);
            if has_picture && picture.is_none() {
                // The entry is damaged, and will be made again at the next refresh.
                cache.forget(&path);
            }
            _ = reports.send(Report::Loaded { path, picture });
        };
        self.jobs.add(Priority::Now, jobs::once(load));
    }

    pub(super) fn set_picture(&mut self, path: &Path, frame: Option<Frame>) {
        let Some(picture) = self.pictures.get_mut(path) else { return };
        // An answer to an earlier request must not take the place of a picture.
        picture.frame = frame.map(Rc::new).or(picture.frame.take());
        if picture.state == Freshness::Coming {
            picture.state = Freshness::Fresh;
        }
    }
}
