//! The table of commands: how each is spelled, read and explained.

use super::{
    Command, Condition, DiskCommand, Slot, SlotCommand, SyntaxError, TapeCommand, Words, cheat,
    debug, parse_number, workshop,
};
use crate::{
    input::{Input, Key},
    machine::Drive,
    systems,
};

pub struct Verb {
    pub name: &'static str,
    /// Begins with the name.
    pub usage: &'static str,
    pub about: &'static str,
    /// Reads what follows the name.
    pub parse: fn(&mut Words) -> Parsed,
}

type Parsed = Result<Command, SyntaxError>;

pub fn verbs() -> impl Iterator<Item = &'static Verb> {
    [VERBS, cheat::VERBS, workshop::VERBS, debug::VERBS].into_iter().flatten()
}

pub(super) fn find(name: &str) -> Result<&'static Verb, SyntaxError> {
    let lower = name.to_ascii_lowercase();
    verbs().find(|verb| verb.name == lower).ok_or_else(|| {
        let nearest = verbs()
            .map(|verb| (strsim::damerau_levenshtein(verb.name, &lower), verb.name))
            .min()
            .filter(|&(distance, _)| distance <= 2 && distance < lower.len());
        SyntaxError::new(match nearest {
            Some((_, guess)) => format!("no command is called {name:?}; did you mean `{guess}`?"),
            None => format!("no command is called {name:?}; `help` lists them"),
        })
    })
}

/// One line for each command, or the usage of the one that is named.
pub fn help(name: Option<&str>) -> Result<Vec<String>, SyntaxError> {
    Ok(match name.map(find).transpose()? {
        Some(verb) => vec![verb.usage.to_owned(), format!("    {}", verb.about)],
        None => verbs().map(|verb| format!("{:<13}{}", verb.name, verb.about)).collect(),
    })
}

const VERBS: &[Verb] = &[
    Verb {
        name: "frames",
        usage: "frames N",
        about: "Run N frames",
        parse: |words| words.number("the number of frames").map(Command::Frames),
    },
    Verb {
        name: "until",
        usage: "until pc ADDR|text \"WORDS\"|tape-stopped|replay-ended|ready [max N]",
        about: "Run until something happens, or give up after N frames",
        parse: until,
    },
    Verb {
        name: "key",
        usage: "key K[+K]",
        about: "Tap keys together",
        parse: |words| chord(words).map(Command::Key),
    },
    Verb {
        name: "hold",
        usage: "hold K[+K]",
        about: "Press keys and keep them down",
        parse: |words| chord(words).map(Command::Hold),
    },
    Verb {
        name: "release",
        usage: "release K[+K]|all",
        about: "Release keys",
        parse: |words| {
            if words.keyword("all") {
                return Ok(Command::Input(Input::ReleaseAll));
            }
            chord(words).map(Command::Release)
        },
    },
    Verb {
        name: "type",
        usage: "type \"TEXT\"",
        about: "Press the keys for each character; \\n is Enter",
        parse: |words| words.word("the text").map(Command::Type),
    },
    Verb {
        name: "paste",
        usage: "paste \"TEXT\"|file FILE",
        about: "Give BASIC this text, with its keywords spelled out",
        parse: |words| match words.keyword("file") {
            true => words.path().map(Command::PasteFile),
            false => words.word("the text").map(Command::Paste),
        },
    },
    Verb {
        name: "mouse",
        usage: "mouse X Y",
        about: "Move the pointer to that pixel of a screenshot",
        parse: |words| Ok(Command::Mouse { x: words.number("X")?, y: words.number("Y")? }),
    },
    Verb {
        name: "click",
        usage: "click [left|middle|right]",
        about: "Click a mouse button",
        parse: |words| {
            let buttons = [
                ("left", Key::MouseLeft),
                ("middle", Key::MouseMiddle),
                ("right", Key::MouseRight),
            ];
            Ok(Command::Click(words.one_of(&buttons).unwrap_or(Key::MouseLeft)))
        },
    },
    Verb {
        name: "peek",
        usage: "peek [BANK:]ADDR [COUNT]",
        about: "Print bytes of memory in decimal",
        parse: |words| {
            let start = words.location()?;
            Ok(Command::Peek { start, count: words.optional_number("the count")?.unwrap_or(1) })
        },
    },
    Verb {
        name: "dump",
        usage: "dump [BANK:]ADDR COUNT FILE",
        about: "Write bytes of memory to a file",
        parse: |words| {
            let (start, count) = (words.location()?, words.number("the count")?);
            Ok(Command::Dump { start, count, file: words.path()? })
        },
    },
    Verb {
        name: "poke",
        usage: "poke [BANK:]ADDR VALUE...",
        about: "Write bytes to memory",
        parse: |words| Ok(Command::Poke { start: words.location()?, bytes: words.bytes()? }),
    },
    Verb {
        name: "regs",
        usage: "regs",
        about: "Print the registers",
        parse: |_| Ok(Command::Regs),
    },
    Verb {
        name: "controls",
        usage: "controls",
        about: "Print the keys that the program is using now, and which of them steer",
        parse: |_| Ok(Command::Controls),
    },
    Verb {
        name: "text",
        usage: "text",
        about: "Print the text on the screen",
        parse: |_| Ok(Command::Text),
    },
    Verb {
        name: "screenshot",
        usage: "screenshot FILE",
        about: "Write the picture as .png or .scr",
        parse: |words| words.path().map(Command::Screenshot),
    },
    Verb {
        name: "save",
        usage: "save FILE",
        about: "Write the machine as .state, .sna, .z80 or .szx, or a Willy game as .tap",
        parse: |words| words.path().map(Command::Save),
    },
    Verb {
        name: "load",
        usage: "load FILE",
        about: "Open a state, snapshot, tape, disk, recording, screen or program",
        parse: |words| words.path().map(Command::Load),
    },
    Verb {
        name: "slot",
        usage: "slot save|load|delete [1-9|quick|exit], slot list",
        about: "Keep this game's states in the data folder",
        parse: slot,
    },
    Verb {
        name: "undo",
        usage: "undo",
        about: "Take back the last load, or the last overwriting or deletion of a slot",
        parse: |_| Ok(Command::Undo),
    },
    Verb {
        name: "rewind",
        usage: "rewind N",
        about: "Go back N frames",
        parse: |words| words.number("the number of frames").map(Command::Rewind),
    },
    Verb {
        name: "tape",
        usage: "tape play|stop|rewind|list|eject|next, tape seek N, tape saved [N], tape insert|record|save FILE",
        about: "Control the tape deck",
        parse: |words| tape(words).map(Command::Tape),
    },
    Verb {
        name: "disk",
        usage: "disk insert|save FILE [DRIVE], disk eject|flip [DRIVE], disk next|earlier, disk restore [N]",
        about: "Change a disk, write it to a file, or bring an earlier copy of it back",
        parse: |words| disk(words).map(Command::Disk),
    },
    Verb {
        name: "choose",
        usage: "choose [N|NAME]",
        about: "List the tapes, disks or programs in the open file, or change to one",
        parse: |words| Ok(words.optional_word().map_or(Command::Choices, Command::Choose)),
    },
    Verb {
        name: "start",
        usage: "start N|NAME",
        about: "Start one of the things that `choose` lists",
        parse: |words| words.word("the choice").map(Command::Start),
    },
    Verb {
        name: "record",
        usage: "record FILE, record stop [FILE]",
        about: "Record as .rzx, .gif or .wav",
        parse: |words| {
            if words.keyword("stop") {
                return words.optional(Words::path).map(Command::StopRecording);
            }
            words.path().map(Command::Record)
        },
    },
    Verb {
        name: "reset",
        usage: "reset",
        about: "Reset the machine",
        parse: |_| Ok(Command::Reset),
    },
    Verb {
        name: "nmi",
        usage: "nmi",
        about: "Raise the non-maskable interrupt",
        parse: |_| Ok(Command::Nmi),
    },
    Verb {
        name: "model",
        usage: "model NAME",
        about: "Start again on another model",
        parse: |words| words.word("the model").map(Command::Model),
    },
    Verb {
        name: "set",
        usage: "set [NAME VALUE]",
        about: "List the machine's switches, or change one",
        parse: set,
    },
    Verb {
        name: "help",
        usage: "help [COMMAND]",
        about: "List the commands, or explain one",
        parse: |words| Ok(Command::Help(words.optional_word())),
    },
    Verb { name: "quit", usage: "quit", about: "Stop here", parse: |_| Ok(Command::Quit) },
];

fn unknown(word: &str) -> SyntaxError {
    SyntaxError::new(format!("{word:?} is not expected"))
}

fn until(words: &mut Words) -> Parsed {
    let condition = match words.word("the condition")?.to_ascii_lowercase().as_str() {
        "pc" => Condition::Pc(words.location()?),
        "text" => Condition::Text(words.word("the text")?),
        "tape-stopped" => Condition::TapeStopped,
        "replay-ended" => Condition::ReplayEnded,
        "ready" => Condition::Ready,
        other => return Err(unknown(other)),
    };
    let max_frames = words.keyword("max").then(|| words.number("the limit")).transpose()?;
    Ok(Command::Until { condition, max_frames })
}

fn chord(words: &mut Words) -> Result<Vec<Key>, SyntaxError> {
    let key = |name: &str| systems::key(name).map_err(|cause| SyntaxError::new(cause.to_string()));
    words.word("the key")?.split('+').map(key).collect()
}

fn slot(words: &mut Words) -> Parsed {
    let command = match words.word("what to do")?.to_ascii_lowercase().as_str() {
        "save" => SlotCommand::Save,
        "load" => SlotCommand::Load,
        "delete" => SlotCommand::Delete,
        "list" => return Ok(Command::Slot(SlotCommand::List)),
        other => return Err(unknown(other)),
    };
    let slot = match words.optional_word() {
        Some(name) => Slot::all()
            .find(|slot| name.eq_ignore_ascii_case(&slot.to_string()))
            .ok_or_else(|| SyntaxError::new(format!("no slot is called {name:?}")))?,
        None => Slot::Quick,
    };
    Ok(Command::Slot(command(slot)))
}

fn tape(words: &mut Words) -> Result<TapeCommand, SyntaxError> {
    Ok(match words.word("what to do")?.to_ascii_lowercase().as_str() {
        "play" => TapeCommand::Play,
        "stop" => TapeCommand::Stop,
        "rewind" => TapeCommand::Rewind,
        "list" => TapeCommand::List,
        "eject" => TapeCommand::Eject,
        "seek" => {
            let index = words.number::<usize>("the block")?.checked_sub(1);
            TapeCommand::Seek(index.ok_or_else(|| SyntaxError::new("blocks are counted from 1"))?)
        }
        "next" => TapeCommand::Next,
        "saved" => {
            let number = words.optional_number::<usize>("the save")?;
            TapeCommand::Saved(number.map(|number| number.wrapping_sub(1)))
        }
        "save" => TapeCommand::Save(words.path()?),
        "insert" => TapeCommand::Insert(words.path()?),
        "record" => TapeCommand::Record(words.path()?),
        other => return Err(unknown(other)),
    })
}

fn disk(words: &mut Words) -> Result<DiskCommand, SyntaxError> {
    let first = Drive::Floppy(0);
    Ok(match words.word("what to do")?.to_ascii_lowercase().as_str() {
        "insert" => DiskCommand::Insert { file: words.path()?, drive: drive(words)? },
        "save" => DiskCommand::Save { file: words.path()?, drive: drive(words)?.unwrap_or(first) },
        "eject" => DiskCommand::Eject { drive: drive(words)?.unwrap_or(first) },
        "flip" => DiskCommand::Flip { drive: drive(words)?.unwrap_or(first) },
        "next" => DiskCommand::Next,
        "earlier" => DiskCommand::Earlier,
        "restore" => DiskCommand::Restore { copy: words.optional_number("the copy")? },
        other => return Err(unknown(other)),
    })
}

/// A floppy drive's number, or `hd` and a hard disk's.
fn drive(words: &mut Words) -> Result<Option<Drive>, SyntaxError> {
    let Some(word) = words.optional_word() else { return Ok(None) };
    Ok(Some(match word.to_ascii_lowercase().strip_prefix("hd") {
        Some(number) => Drive::HardDisk(parse_number(number, "the hard disk")?),
        None => Drive::Floppy(parse_number(&word, "the drive")?),
    }))
}

fn set(words: &mut Words) -> Parsed {
    let Some(name) = words.optional_word() else { return Ok(Command::Switches) };
    Ok(match name.split_once('=') {
        Some((name, position)) => Command::Set { name: name.into(), position: position.into() },
        None => Command::Set { name, position: words.word("the value")? },
    })
}
