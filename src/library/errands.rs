//! The library's jobs, and what they send back.

use std::{
    ops::ControlFlow,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::Sender,
    },
};

use super::{
    cache::{Cache, Facts},
    jobs::Job,
    probe::Probe,
    scan::{Catalogue, Scan},
    walk::File,
};
use crate::{
    media::{Blob, png},
    video::Frame,
};

pub enum News {
    Scanned {
        catalogue: Catalogue,
        is_whole: bool,
    },
    /// With its picture as a PNG, if the cache could not take that.
    Probed {
        file: File,
        facts: Facts,
        unkept: Option<Blob>,
    },
    Loaded {
        path: PathBuf,
        picture: Option<Frame>,
    },
}

pub struct Scanning {
    pub scan: Scan,
    pub is_whole: bool,
    pub news: Sender<News>,
}

impl Job for Scanning {
    fn step(&mut self) -> ControlFlow<()> {
        let is_whole = self.is_whole;
        self.scan
            .step()
            .map_break(|catalogue| _ = self.news.send(News::Scanned { catalogue, is_whole }))
    }
}

pub struct Probing {
    pub probe: Probe,
    /// A file that comes into view gets a second job, further forward. The first to begin does it.
    pub claim: Option<Arc<AtomicBool>>,
    pub cache: Cache,
    pub news: Sender<News>,
}

impl Job for Probing {
    fn step(&mut self) -> ControlFlow<()> {
        if self.claim.take().is_some_and(|claim| claim.swap(true, Ordering::Relaxed)) {
            return ControlFlow::Break(());
        }
        self.probe.step().map_break(|(facts, picture)| {
            let (file, picture) = (self.probe.file.clone(), picture.as_ref().map(png::encode));
            let kept = self.cache.keep(
                &file.path,
                file.stamp,
                &facts,
                picture.as_deref().unwrap_or_default(),
            );
            let failure = kept.inspect_err(|error| log::debug!("{error:#}")).err();
            log::debug!("{}: {facts:?}", file.path.display());
            _ = self.news.send(News::Probed {
                file,
                facts,
                unkept: failure.and(picture).map(Blob::from),
            });
        })
    }
}
