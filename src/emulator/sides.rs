//! Turning the tape over and changing disks, when the program wants that or the player does.

use anyhow::{Context, Result};

use super::{notices::Notices, play::Play};
use crate::{
    command::{Command, DiskCommand, TapeCommand},
    machine::{Action, DeckCommand, Drive, NextSide, TapeWish, Wish},
    media::{Medium, text},
    open::{Side, companions},
    store::Identity,
};

const LOOK_AHEAD_FRAMES: u32 = 300;
const FIRST_FLOPPY: Drive = Drive::Floppy(0);

/// A change of tape or disk that one key can make.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    /// A short sentence with no full stop. Empty where the program has asked for nothing.
    pub reason: String,
    /// Such as `Put in side 2`.
    pub action: String,
    pub command: Command,
}

/// What `disk next` does.
pub enum DiskChange<'a> {
    Insert(&'a Side, Drive),
    TurnOver(Drive),
    /// The guest has ejected its only disk.
    PushBack(Drive),
}

/// What the program is waiting for, if anything is at hand.
pub fn offer(play: &Play) -> Option<Offer> {
    let machine = play.machine();
    if play.opened.sides.is_empty() && machine.deck().is_none() && machine.ejected().is_none() {
        return None;
    }
    let (reason, offer) = match machine.wish()? {
        Wish::Tape(_) => {
            ("The tape has run out".to_owned(), Some(next(play).unwrap_or_else(|| replay(play))))
        }
        Wish::Volume(names) if let Some(side) = named(play, &names) => {
            let volume = text::printable(side.volume.as_deref()?);
            (format!("The program asks for “{volume}”"), next(play))
        }
        _ => (machine.ejected().map(|_| "The disk has been ejected".to_owned())?, next(play)),
    };
    Some(Offer { reason, ..offer? })
}

/// The offer for a game that has no other side.
fn replay(play: &Play) -> Offer {
    let (action, command) = match play.machine().saved_tape() {
        Some(saved) => {
            ("Play the newest save", TapeCommand::Saved(saved.files.len().checked_sub(1)))
        }
        None => ("Rewind it", TapeCommand::Rewind),
    };
    Offer { reason: String::new(), action: action.into(), command: Command::Tape(command) }
}

/// The change that is likeliest to be wanted, asked for or not.
pub fn next(play: &Play) -> Option<Offer> {
    let (action, command) = match next_tape(play) {
        Some(at) => {
            (format!("Put in {}", play.opened.sides[at].name), Command::Tape(TapeCommand::Next))
        }
        None => {
            let action = match next_disk(play)? {
                DiskChange::Insert(side, _) => format!("Put in {}", side.name),
                DiskChange::TurnOver(_) => "Turn the disk over".to_owned(),
                DiskChange::PushBack(_) => "Put it back".to_owned(),
            };
            (action, Command::Disk(DiskCommand::Next))
        }
    };
    Some(Offer { reason: String::new(), action, command })
}

pub fn next_disk(play: &Play) -> Option<DiskChange<'_>> {
    let (sides, drive_of) = (&play.opened.sides, |side| drive_of(play, side));
    let holder = sides.iter().filter_map(drive_of).min();
    let (wish, ejected) = (play.machine().wish(), play.machine().ejected());
    let drive = ejected.or(holder).unwrap_or(FIRST_FLOPPY);
    if let Some(Wish::Volume(names)) = &wish
        && let Some(side) = named(play, names)
    {
        return Some(DiskChange::Insert(side, drive));
    }
    let present = sides.iter().position(|side| drive_of(side) == Some(drive));
    let mut others = wrapping_from(sides.len(), present).map(|at| &sides[at]);
    match others.find(|side| side.tape.is_none() && drive_of(side).is_none()) {
        Some(side) => Some(DiskChange::Insert(side, drive)),
        None if ejected.is_some() => Some(DiskChange::PushBack(drive)),
        None => play.disk(drive).ok()?.turned_over().map(|_| DiskChange::TurnOver(drive)),
    }
}

fn drive_of(play: &Play, side: &Side) -> Option<Drive> {
    let holds_it = |(_, disk): &(_, &Identity)| disk.digest() == side.identity.digest();
    play.session().disks.iter().find(holds_it).map(|(&drive, _)| drive)
}

/// A disk that has one of these volume names and is not in a drive.
fn named<'a>(play: &'a Play, names: &[String]) -> Option<&'a Side> {
    let is_named = |volume: &String| names.iter().any(|name| name.eq_ignore_ascii_case(volume));
    let is_out =
        |side: &&Side| drive_of(play, side).is_none_or(|it| play.machine().ejected() == Some(it));
    play.opened.sides.iter().filter(is_out).find(|side| side.volume.as_ref().is_some_and(is_named))
}

/// Every index, starting after `present` and wrapping round to end with it.
fn wrapping_from(count: usize, present: Option<usize>) -> impl Iterator<Item = usize> {
    let first = present.map_or(0, |at| at + 1);
    (first..count).chain(0..first.min(count))
}

/// The index of the side that is in the deck.
fn in_deck(play: &Play) -> Option<usize> {
    let deck = play.machine().deck()?;
    let is_it = |side: &Side| matches!(&side.tape, Some((Medium::Tape(tape), _)) if tape.identity() == deck.tape.identity());
    let sides = &play.opened.sides;
    let chosen = sides.iter().position(|side| Some(side.part) == play.opened.chosen && is_it(side));
    chosen.or_else(|| sides.iter().position(is_it))
}

fn next_tape(play: &Play) -> Option<usize> {
    let sides = &play.opened.sides;
    wrapping_from(sides.len(), in_deck(play)).next().filter(|&at| sides[at].tape.is_some())
}

pub fn put_in_next_tape(play: &mut Play, notices: &mut Notices) -> Result<()> {
    put_in(play, next_tape(play).context("no other side came with this tape")?, notices)
}

fn put_in(play: &mut Play, at: usize, notices: &mut Notices) -> Result<()> {
    let Side { part, name, tape, .. } = play.opened.sides[at].clone();
    let was_in = in_deck(play) == Some(at);
    play.apply(Action::Insert(Drive::Tape, tape.context("it is no tape")?.0))?;
    play.opened.chosen = play.opened.chosen.map(|_| part);
    notices.confirm(if was_in { format!("Rewound {name}") } else { format!("Put in {name}") });
    follow(play)
}

/// Tells the deck which side comes next. Call it after a load, a rewind or a change of tape.
pub fn follow(play: &mut Play) -> Result<()> {
    let (sides, present) = (&play.opened.sides, in_deck(play));
    let next = present.and_then(|at| Some(sides.get(at + 1)?.tape.as_ref()?.1));
    let has_disk = |side: &Side| drive_of(play, side) == Some(FIRST_FLOPPY);
    let shown = present.or_else(|| sides.iter().position(has_disk)).map(|at| sides[at].part);
    let (is_alone, next) = (sides.is_empty(), next.unwrap_or(NextSide::Absent));
    if play.opened.programs_of.is_none() {
        play.opened.chosen = shown.or(play.opened.chosen);
    }
    match play.machine().deck().map(|deck| deck.next_side) {
        Some(told) if told != Some(next) && (told.is_some() || !is_alone) => {
            play.apply(Action::Deck(DeckCommand::Expect(next)))
        }
        _ => Ok(()),
    }
}

/// The deck has rewound by itself, which is wrong if the program wanted a side that is missing.
pub fn tell_of_rewinding(play: &Play, notices: &mut Notices, is_interactive: bool) {
    let lone_side = play
        .opened
        .origin
        .as_ref()
        .and_then(|file| companions::label(&file.path().file_name()?.to_string_lossy()))
        .filter(|_| is_interactive && play.opened.sides.is_empty());
    match (lone_side, in_deck(play)) {
        (Some(side), _) => notices.warn(format!(
            "Rewound {side}, since no other side was found beside it. If the game asked for \
             another, go back in time and put that in from the menu's Tape page."
        )),
        (None, Some(at)) => notices.confirm(format!("Rewound {}", play.opened.sides[at].name)),
        (None, None) => notices.confirm("Rewound the tape"),
    }
}

/// Called once a frame. In a script, another side goes in only if a key led the program to ask.
pub fn update(play: &mut Play, notices: &mut Notices, is_interactive: bool) -> Result<()> {
    let is_searching = !play.session().sides_tried.is_empty();
    if !is_searching && play.machine().deck().is_none() {
        return Ok(());
    }
    match play.machine().wish() {
        Some(Wish::Tape(wish)) if wish.is_new => {
            if is_interactive || is_searching || wish.follows_key {
                return search(play, wish, notices, is_interactive);
            }
            if let Some(at) = next_tape(play) {
                let name = &play.opened.sides[at].name;
                notices.warn(format!("the tape has run out; `tape next` puts in {name}"));
            }
        }
        None if is_searching && has_settled(play) => play.session_mut().sides_tried.clear(),
        _ => {}
    }
    Ok(())
}

/// The frame by which another side will have gone in for a script, with no further key pressed.
pub fn next_change(play: &Play) -> Option<u64> {
    let mut machine =
        next_tape(play).filter(|_| play.machine().tape_is_over()).map(|_| play.machine().fork())?;
    let is_searching = !play.session().sides_tried.is_empty();
    (0..LOOK_AHEAD_FRAMES).find_map(|_| {
        machine.run_frames(1);
        let Wish::Tape(wish) = machine.wish()? else { return None };
        (wish.is_new && (wish.follows_key || is_searching)).then(|| machine.now().frame + 1)
    })
}

/// Whether the program has taken what it wanted from the side that went in last.
fn has_settled(play: &Play) -> bool {
    play.machine().deck().is_none_or(|deck| deck.has_played && !deck.playing && !deck.is_heard)
}

/// Tries each side that may hold what the program wants, once.
fn search(
    play: &mut Play,
    wish: TapeWish,
    notices: &mut Notices,
    is_interactive: bool,
) -> Result<()> {
    let (sides, present) = (&play.opened.sides, in_deck(play));
    let tried = if wish.follows_key { Vec::new() } else { play.session().sides_tried.clone() };
    let suits = |&at: &usize| match sides[at].tape {
        Some((_, NextSide::Program)) => wish.takes_program && present == at.checked_sub(1),
        Some(_) => wish.takes_data,
        None => false,
    };
    let mut untried = wrapping_from(sides.len(), present).filter(|at| !tried.contains(at));
    match untried.find(suits).filter(|_| present.is_some()) {
        Some(at) => {
            play.session_mut().sides_tried = [tried, vec![at]].concat();
            return put_in(play, at, notices);
        }
        None if is_interactive && sides.is_empty() => notices.warn(
            "The program wants more than is on this tape. If it has another side, put that in \
             from the menu's Tape page.",
        ),
        None => {}
    }
    Ok(())
}
