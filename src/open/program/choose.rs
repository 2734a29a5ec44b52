//! Choosing which program to start.

use anyhow::{Context, Result, bail};

use crate::{
    media::tree::{Tree, same_path, split_path},
    system::{Launcher, Program},
};

const MAX_LISTED: usize = 12;

/// Whether there are several programs and none stands out.
pub fn is_ambiguous(programs: &[Program]) -> bool {
    !programs.is_empty() && obvious(programs).is_none()
}

/// Where the program is that will be started, or else the likeliest. Added files go there.
pub fn folder(
    launcher: &dyn Launcher,
    files: &Tree,
    programs: &[Program],
    wanted: Option<&str>,
) -> String {
    let likeliest = obvious(programs).or(programs.first()).map(|program| &*program.path);
    let path = wanted.and_then(|wanted| launcher.find(files, wanted)).or(likeliest);
    split_path(path.unwrap_or_default()).0.to_owned()
}

/// The path of what is to be started, which may be named from `folder`. `None` for the desktop, or
/// if nothing was asked for and there is no program.
pub fn start(
    launcher: &dyn Launcher,
    files: &Tree,
    programs: &[Program],
    wanted: Option<&str>,
    folder: &str,
) -> Result<Option<String>> {
    if wanted.zip(launcher.desktop()).is_some_and(|(wanted, desktop)| same_path(wanted, desktop)) {
        return Ok(None);
    } else if let Some(wanted) = wanted {
        let beside = || launcher.find(files, &format!("{folder}/{}", split_path(wanted).1));
        let missing =
            || format!("it has no program called {wanted:?}{}", listing("; it has", programs));
        return Ok(Some(
            launcher.find(files, wanted).or_else(beside).with_context(missing)?.to_owned(),
        ));
    } else if is_ambiguous(programs) {
        bail!(
            "it has {} programs{}",
            programs.len(),
            listing("; choose with --start from", programs)
        );
    }
    Ok(obvious(programs).map(|program| program.path.clone()))
}

/// The only program, not counting minor ones if there is anything else.
fn obvious(programs: &[Program]) -> Option<&Program> {
    let mut others = programs.iter().filter(|program| !program.is_minor);
    match (programs, others.next(), others.next()) {
        ([only], ..) | (_, Some(only), None) => Some(only),
        _ => None,
    }
}

fn listing(lead: &str, programs: &[Program]) -> String {
    let paths: Vec<_> = programs.iter().take(MAX_LISTED).map(|it| it.path.as_str()).collect();
    match programs.len() {
        0 => String::new(),
        1..=MAX_LISTED => format!("{lead} {}", paths.join(", ")),
        _ => format!("{lead} {} and more, which `orangery info` lists", paths.join(", ")),
    }
}
