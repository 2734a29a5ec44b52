//! The library's jobs, and the reports that they send back.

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

pub enum Report {
    Scanned {
        catalogue: Catalogue,
        is_whole: bool,
    },
    /// `uncached` is the picture as a PNG, if the cache could not be written.
    Probed {
        file: File,
        facts: Facts,
        uncached: Option<Blob>,
    },
    Loaded {
        path: PathBuf,
        picture: Option<Frame>,
    },
}

pub struct Scanning {
    pub scan: Scan,
    pub is_whole: bool,
    pub reports: Sender<Report>,
}

impl Job for Scanning {
    fn step(&mut self) -> ControlFlow<()> {
        let is_whole = self.is_whole;
        self.scan
            .step()
            .map_break(|catalogue| _ = self.reports.send(Report::Scanned { catalogue, is_whole }))
    }
}

pub struct Probing {
    pub probe: Probe,
    /// A file that comes into view gets a second job, nearer the front of the queue. The two share
    /// this flag, and only the first to begin does the work.
    pub claim: Option<Arc<AtomicBool>>,
    pub cache: Cache,
    pub reports: Sender<Report>,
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
            _ = self.reports.send(Report::Probed {
                file,
                facts,
                uncached: failure.and(picture).map(Blob::from),
            });
        })
    }
}
