//! The debugger's commands.

use std::path::PathBuf;

use super::{Command, Location, SyntaxError, Verb, Words, words::parse_place};
use crate::debugger::{Expression, Place, Point, Trigger};

#[derive(Clone, Debug, PartialEq)]
pub enum DebugCommand {
    Set(Point),
    ListPoints,
    /// Without a number, all.
    Delete(Option<u32>),
    Continue {
        max_frames: Option<u64>,
    },
    Step(u64),
    Next,
    Out,
    Back(u64),
    /// Goes back to the last hit of this point, or of any point that is set.
    BackTo(Option<Point>),
    Disassemble {
        start: Option<Place>,
        count: u16,
    },
    Memory {
        start: Place,
        count: u32,
    },
    Stack(u16),
    /// One of the machine's named facts, or all.
    Status(Option<&'static str>),
    Print(Expression),
    SetRegister {
        name: String,
        value: Expression,
    },
    Trace(PathBuf),
    StopTrace,
    StartProfile,
    StopProfile,
    ShowProfile {
        rows: usize,
    },
    LoadSymbols {
        file: PathBuf,
        offset: Option<Expression>,
    },
    ListSymbols,
    Expect(Expectation),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expectation {
    Memory { start: Location, bytes: Vec<u8> },
    Text(String),
    Screenshot(PathBuf),
    That(Expression),
}

type Parsed<T = DebugCommand> = Result<T, SyntaxError>;

/// The table's rows: usage, what it does, and how it is read.
macro_rules! verbs {
    ($($name:literal $arguments:literal, $about:literal, $parse:expr;)*) => {
        &[$(Verb {
            name: $name,
            usage: concat!($name, $arguments),
            about: $about,
            parse: |words| {
                let parse: fn(&mut Words) -> Parsed = $parse;
                parse(words).map(Command::Debug)
            },
        }),*]
    };
}

pub const VERBS: &[Verb] = verbs! {
    "break" " [ADDR] [if CONDITION]",
        "Stop before the instruction at ADDR; alone, list breakpoints and watches", breakpoint;
    "watch" " [write|read|access|in|out|port] ADDR [COUNT] [if CONDITION]",
        "Stop after memory or a port is accessed; the default is a write", watch;
    "delete" " N|all", "Remove a breakpoint or a watch", delete;
    "continue" " [max N]", "Run to a breakpoint or a watch, or give up after N frames", resume;
    "step" " [N]", "Run N instructions",
        |words| count(words, "the number of steps", 1).map(DebugCommand::Step);
    "next" "", "Run one instruction, and any routine that it calls", |_| Ok(DebugCommand::Next);
    "out" "", "Run until this routine returns", |_| Ok(DebugCommand::Out);
    "back" " [N] | hit | pc|write|read|access|in|out|port ADDR [COUNT] [if CONDITION]",
        "Go back N instructions, to the last breakpoint or watch, or to the last write of ADDR", back;
    "disassemble" " [ADDR] [N]", "List N instructions", disassemble;
    "memory" " ADDR [COUNT]", "Show memory in hex and as text",
        |words| Ok(DebugCommand::Memory { start: place(words)?, count: count(words, "the count", 64)? });
    "stack" " [N]", "Show the top N entries of the stack",
        |words| count(words, "the number of entries", 8).map(DebugCommand::Stack);
    "paging" "", "Show which bank is where", |_| Ok(DebugCommand::Status(Some("paging")));
    "beam" "", "Show where the beam is", |_| Ok(DebugCommand::Status(Some("beam")));
    "status" "", "Show the time and the state of the chips", |_| Ok(DebugCommand::Status(None));
    "print" " EXPRESSION", "Evaluate an expression of numbers, labels, registers and [memory]",
        |words| expression(words.rest()).map(DebugCommand::Print);
    "register" " NAME VALUE", "Change a register", set_register;
    "trace" " FILE|stop", "Write each instruction that runs to a file", trace;
    "profile" " start|stop|[N]", "Count where the cycles go, or show the N costliest places", profile;
    "symbols" " [FILE [OFFSET]]", "Read labels from pasmo, sjasmplus or nm; alone, list them", symbols;
    "expect" " memory ADDR BYTE...|text \"WORDS\"|screenshot FILE|CONDITION", "Fail unless the memory, screen or condition is as stated",
        |words| expectation(words).map(DebugCommand::Expect);
};

fn expression(text: &str) -> Parsed<Expression> {
    text.parse::<Expression>().map_err(|refusal| SyntaxError::new(refusal.0))
}

fn place(words: &mut Words) -> Parsed<Place> {
    parse_place(&words.word("an address")?)
}

fn count<T: TryFrom<u64>>(words: &mut Words, what: &str, default: T) -> Parsed<T> {
    Ok(words.optional_number(what)?.unwrap_or(default))
}

fn is_at_condition(words: &Words) -> bool {
    words.is_empty() || words.clone().keyword("if")
}

fn condition(words: &mut Words) -> Parsed<Option<Expression>> {
    words.keyword("if").then(|| expression(words.rest())).transpose()
}

fn breakpoint(words: &mut Words) -> Parsed {
    if words.is_empty() {
        return Ok(DebugCommand::ListPoints);
    }
    let place = if is_at_condition(words) { None } else { Some(place(words)?) };
    let condition = condition(words)?;
    Ok(DebugCommand::Set(Point { trigger: Trigger::Execute, place, count: 1, condition }))
}

fn watch(words: &mut Words) -> Parsed {
    let trigger = words.one_of(&Trigger::WATCHES).unwrap_or(Trigger::Write);
    point(words, trigger).map(DebugCommand::Set)
}

fn point(words: &mut Words, trigger: Trigger) -> Parsed<Point> {
    let place = Some(place(words)?);
    let count = if is_at_condition(words) { 1 } else { words.number("the count")? };
    if count == 0 {
        return Err(SyntaxError::new("the count must be at least 1"));
    }
    Ok(Point { trigger, place, count, condition: condition(words)? })
}

fn delete(words: &mut Words) -> Parsed {
    let number = if words.keyword("all") { None } else { Some(words.number("its number")?) };
    Ok(DebugCommand::Delete(number))
}

fn resume(words: &mut Words) -> Parsed {
    let max_frames = words.keyword("max").then(|| words.number("the number of frames"));
    Ok(DebugCommand::Continue { max_frames: max_frames.transpose()? })
}

fn back(words: &mut Words) -> Parsed {
    if words.keyword("hit") {
        return Ok(DebugCommand::BackTo(None));
    }
    match words
        .keyword("pc")
        .then_some(Trigger::Execute)
        .or_else(|| words.one_of(&Trigger::WATCHES))
    {
        Some(trigger) => Ok(DebugCommand::BackTo(Some(point(words, trigger)?))),
        None => count(words, "the number of steps", 1).map(DebugCommand::Back),
    }
}

fn disassemble(words: &mut Words) -> Parsed {
    let start = words.optional(place)?;
    Ok(DebugCommand::Disassemble { start, count: count(words, "the number of instructions", 10)? })
}

fn set_register(words: &mut Words) -> Parsed {
    let name = words.word("a register's name")?;
    Ok(DebugCommand::SetRegister { name, value: expression(words.rest())? })
}

fn trace(words: &mut Words) -> Parsed {
    if words.keyword("stop") {
        Ok(DebugCommand::StopTrace)
    } else {
        words.path().map(DebugCommand::Trace)
    }
}

fn profile(words: &mut Words) -> Parsed {
    Ok(match () {
        () if words.keyword("start") => DebugCommand::StartProfile,
        () if words.keyword("stop") => DebugCommand::StopProfile,
        () => DebugCommand::ShowProfile { rows: count(words, "the number of rows", 10)? },
    })
}

fn symbols(words: &mut Words) -> Parsed {
    if words.is_empty() {
        return Ok(DebugCommand::ListSymbols);
    }
    let file = words.path()?;
    let offset = words.optional(|words| expression(words.rest()))?;
    Ok(DebugCommand::LoadSymbols { file, offset })
}

fn expectation(words: &mut Words) -> Parsed<Expectation> {
    Ok(match () {
        () if words.keyword("memory") => {
            Expectation::Memory { start: words.location()?, bytes: words.bytes()? }
        }
        () if words.keyword("text") => Expectation::Text(words.word("the text")?),
        () if words.keyword("screenshot") => Expectation::Screenshot(words.path()?),
        () => Expectation::That(expression(words.rest())?),
    })
}
