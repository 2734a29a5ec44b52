//! The one language in which scripts, hotkeys, menus and the debugger speak to the emulator.

pub mod cheat;
pub mod debug;
pub mod pokes;
mod verbs;
mod words;
pub mod workshop;

use std::{fmt, path::PathBuf, str::FromStr};

pub use verbs::{Verb, help, verbs};
pub use words::{Location, SyntaxError, Words, parse_address, parse_number, split};

use crate::{
    input::{Input, Key},
    machine::Drive,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Frames(u64),
    Until {
        condition: Condition,
        max_frames: Option<u64>,
    },
    Key(Vec<Key>),
    Hold(Vec<Key>),
    Release(Vec<Key>),
    Type(String),
    Paste(String),
    PasteFile(PathBuf),
    Mouse {
        x: u16,
        y: u16,
    },
    Click(Key),
    /// Acts at once and runs no frames.
    Input(Input),
    Peek {
        start: Location,
        count: u32,
    },
    Dump {
        start: Location,
        count: u32,
        file: PathBuf,
    },
    Poke {
        start: Location,
        bytes: Vec<u8>,
    },
    Regs,
    Text,
    Screenshot(PathBuf),
    Save(PathBuf),
    Load(PathBuf),
    Slot(SlotCommand),
    /// Takes back the last load, or the last overwriting of a slot.
    Undo,
    Rewind(u64),
    Tape(TapeCommand),
    Disk(DiskCommand),
    /// Lists the tapes, disks or programs that the open file holds.
    Choices,
    /// One of those, by its number or a part of its name. A tape or disk is only inserted.
    Choose(String),
    /// Starts one of those afresh.
    Start(String),
    Record(PathBuf),
    /// Recorded input may go to another file than was named at first.
    StopRecording(Option<PathBuf>),
    Reset,
    Nmi,
    /// Opens the same file again on this model.
    Model(String),
    Switches,
    /// Tries every key on a copy of the machine, and lists those that the program uses.
    Controls,
    Set {
        name: String,
        position: String,
    },
    Help(Option<String>),
    Quit,
    Cheat(cheat::CheatCommand),
    Debug(debug::DebugCommand),
    Workshop(workshop::WorkshopCommand),
}

/// What `until` waits for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    Pc(Location),
    Text(String),
    TapeStopped,
    ReplayEnded,
    /// The machine has finished booting or loading.
    Ready,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TapeCommand {
    Play,
    Stop,
    Rewind,
    List,
    /// To a block, counted from 0 here and from 1 in scripts.
    Seek(usize),
    /// Appends what the program saves to this file.
    Record(PathBuf),
    /// Changes the tape and leaves the machine running.
    Insert(PathBuf),
    Eject,
    /// Puts in the game's next side.
    Next,
    /// Lists what the program has saved, or cues one save, counted from 0, for the next load.
    Saved(Option<usize>),
    /// Writes all the saves to a file.
    Save(PathBuf),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DiskCommand {
    /// With no drive, the first that takes it.
    Insert {
        file: PathBuf,
        drive: Option<Drive>,
    },
    Eject {
        drive: Drive,
    },
    /// Turns it over.
    Flip {
        drive: Drive,
    },
    Save {
        file: PathBuf,
        drive: Drive,
    },
    /// Puts in the disk that the program asks for, or else the game's next one.
    Next,
    /// Lists the copies of these disks that were set aside rather than replaced.
    Earlier,
    /// Brings one of those back: by its number, or else the newest.
    Restore {
        copy: Option<usize>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotCommand {
    Save(Slot),
    Load(Slot),
    Delete(Slot),
    List,
}

/// One of the places in which a game's states are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// From 1 to 9.
    Numbered(u8),
    Quick,
    /// Written when the window closes.
    Exit,
}

impl Slot {
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=9).map(Self::Numbered).chain([Self::Quick, Self::Exit])
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Numbered(number) => write!(f, "{number}"),
            Self::Quick => f.write_str("quick"),
            Self::Exit => f.write_str("exit"),
        }
    }
}

impl FromStr for Command {
    type Err = SyntaxError;

    fn from_str(statement: &str) -> Result<Self, SyntaxError> {
        let mut words = Words::new(statement);
        let verb = verbs::find(&words.word("a command")?)?;
        let parsed = (verb.parse)(&mut words).and_then(|command| match words.rest() {
            "" => Ok(command),
            extra => Err(SyntaxError::new(format!("{extra:?} is not expected"))),
        });
        parsed.map_err(|cause| SyntaxError::new(format!("{cause} (usage: {})", verb.usage)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::machine::Address;

    fn parse(statement: &str) -> Command {
        statement.parse().unwrap()
    }

    fn complaint(statement: &str) -> String {
        statement.parse::<Command>().unwrap_err().to_string()
    }

    #[test]
    fn names_ignore_case() {
        assert_eq!(
            parse("UNTIL Pc $8400 MAX 0x10"),
            Command::Until {
                condition: Condition::Pc(Location::Address(0x8400.into())),
                max_frames: Some(16)
            }
        );
        assert_eq!(parse("Key SHIFT+a"), Command::Key(vec![Key::Shift, Key::Char('a')]));
        assert_eq!(parse("Record STOP"), Command::StopRecording(None));
    }

    #[test]
    fn an_address_may_name_its_bank() {
        let start = Location::Address(Address { bank: Some(7), offset: 0xC000 });
        assert_eq!(parse("peek 7:$C000"), Command::Peek { start, count: 1 });
    }

    #[test]
    fn a_mistake_is_named_beside_the_usage() {
        assert_eq!(complaint("frames"), "the number of frames is missing (usage: frames N)");
        assert!(complaint("poke 32768 256").starts_with("256 is too large for a byte"));
        assert!(complaint("regs now").starts_with("\"now\" is not expected"));
        assert!(complaint("type \"abc").starts_with("a closing quote is missing"));
        assert!(complaint("framse 1").ends_with("did you mean `frames`?"));
    }

    #[test]
    fn every_verb_has_one_entry_and_is_in_the_manual() {
        let manual = [
            include_str!("../../docs/commands.md"),
            include_str!("../../docs/cheats.md"),
            include_str!("../../docs/debugger.md"),
            include_str!("../../docs/willy.md"),
        ]
        .concat();
        for verb in verbs() {
            assert_eq!(verbs().filter(|other| other.name == verb.name).count(), 1, "{}", verb.name);
            assert!(manual.contains(&format!("`{}", verb.name)), "{} is undocumented", verb.name);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_proptest())]

        #[test]
        fn any_line_parses_or_gets_one_printable_line(
            verb in proptest::sample::select(verbs().map(|verb| verb.name).collect::<Vec<_>>()),
            tail in r#"([ ;"\\#:+$é\x1b]|0x|[0-9]{1,22}|max|pc|on|[a-z]{1,3}){0,8}"#,
        ) {
            for statement in split(&format!("{verb} {tail}")) {
                if let Err(error) = statement.parse::<Command>() {
                    prop_assert!(!error.to_string().contains(char::is_control), "{error:?}");
                }
            }
        }
    }
}
