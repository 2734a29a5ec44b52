//! Seeing that AmigaDOS has asked for a volume by name.
//!
//! The process that wants it sleeps inside the requester, and its stack still holds the arguments:
//! a format and the name under AROS, and a chain of IntuiTexts for Kickstart's AutoRequest().

use super::memory::Memory;
use crate::{cpu::m68k::ADDRESS_MASK, systems::amiga::exec::List};

// From exec/tasks.h and intuition/intuition.h.
const NODE_TYPE: u32 = 8;
const PROCESS: u32 = 13;
const STACK_POINTER: u32 = 54;
const INTUI_TEXT: u32 = 12;
const NEXT_TEXT: u32 = 16;

const MAX_TASKS: usize = 64;
/// In bytes, from the top of a stack.
const DEPTH: u32 = 1024;
const REQUESTS: [&[u8]; 2] = [b"Please insert volume", b"Please replace volume"];

/// The texts that were given to such a requester. The volume's name is among them.
pub fn names(memory: &Memory) -> Option<Vec<String>> {
    let exec = memory.exec();
    let follow = |offset| move |&at: &u32| Some(exec.field(at, offset)).filter(|&next| next != 0);
    let texts = |task: u32| {
        let top = exec.field(task, STACK_POINTER);
        let pointers = (0..DEPTH).step_by(2).map(move |depth| exec.field(top, depth));
        pointers.filter(|it| (1..=ADDRESS_MASK).contains(it)).flat_map(move |pointer| {
            let chain = std::iter::successors(Some(pointer), follow(NEXT_TEXT)).take(2);
            chain.map(move |text| exec.field(text, INTUI_TEXT)).chain([pointer])
        })
    };
    let is_request = |text: u32| {
        let has =
            |(at, &letter): (u32, &u8)| exec.number(text.wrapping_add(at), 1) == u32::from(letter);
        REQUESTS.iter().any(|request| (0..).zip(*request).all(has))
    };
    let waiting = std::iter::successors(
        follow(0)(&exec.number(4, 4).wrapping_add(List::WaitingTasks as u32)),
        follow(0),
    );
    let is_process = |task: &u32| exec.number(task.wrapping_add(NODE_TYPE), 1) == PROCESS;
    let asker = waiting.take(MAX_TASKS).filter(is_process).find(|&it| texts(it).any(is_request))?;
    let names = texts(asker).map(|text| exec.text(text).trim_end_matches(':').to_owned());
    Some(names.filter(|name| !name.is_empty()).collect())
}
