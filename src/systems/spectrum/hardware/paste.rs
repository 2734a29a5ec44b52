//! Pasting text into BASIC. Each character is poked into LAST_K, where the ROM's interrupt leaves a
//! key. So neither the timing of keys nor the cursor's mode matters, and a 48K's keyword is a
//! single code.

use serde::{Deserialize, Serialize};

use super::Spectrum;
use crate::{
    machine::{Action, Output, Refusal},
    media::text,
    systems::spectrum::formats::basic::{self, ENTER},
};

/// Several times the listing of any program that fits in memory.
const MAX_LENGTH: usize = 256 * 1024;
/// Frames in which BASIC asks for no key before the rest is dropped.
const MAX_WAIT_FRAMES: u16 = 1500;
/// Frames that BASIC is given to refuse the last line.
const LAST_LINE_FRAMES: u16 = 50;
const CURSOR_DOWN: u8 = 0x0A;

const LAST_K: u16 = 23_560;
const FLAGS: u16 = 23_611;
const NEW_KEY: u8 = 0x20;
/// Points to the line that the 48K's editor is working on.
const E_LINE: u16 = 23_641;
const FLAGX: u16 = 23_665;
const IN_INPUT: u8 = 0x20;

/// The 48K's WAIT-KEY1, and where the routine that it calls returns to.
const WAIT_KEY: std::ops::Range<u16> = 0x15DE..0x15E4;
const WAIT_KEY_RETURN: u16 = 0x15E1;
/// The 48K's EDITOR, which also serves INPUT. The prompts of SAVE and `scroll?` call WAIT-KEY too,
/// but would throw a pasted character away.
const EDITOR: std::ops::Range<u16> = 0x0F2C..0x10A8;
/// `BIT 5,(HL) : JR Z,$-2`, which each of the 128K's editors has at an address of its own.
const WAIT_KEY_128: [u8; 4] = [0xCB, 0x6E, 0x28, 0xFC];
/// Where those editors keep their flags, as an offset in bank 7.
const EDITOR_FLAGS: usize = 0x2C0D;
const MENU_SHOWN: u8 = 0x02;
const LINE_ALTERED: u8 = 0x08;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Paste {
    /// The lines that have not been begun, in the Spectrum's characters, the last byte first.
    #[serde(with = "serde_bytes")]
    text: Vec<u8>,
    /// What is left of this line's codes, also last byte first.
    #[serde(with = "serde_bytes")]
    line: Vec<u8>,
    lines_entered: u32,
    /// Whether the last code was a line's Enter.
    has_entered: bool,
    /// Frames since the last code.
    waited: u16,
    /// Whether the ROM was waiting for a key at the end of the last frame too.
    was_ready: bool,
}

/// What is waiting for a key.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prompt {
    /// The 48K's editor, which takes a keyword as one code.
    Keywords,
    /// The 128K's editor.
    Letters,
    Input,
    Menu,
}

impl Spectrum {
    pub(super) fn start_paste(&mut self, pasted: &str) -> Result<(), Refusal> {
        let mut paste = self.paste.clone().unwrap_or_default();
        if paste.text.len() + pasted.len() > MAX_LENGTH {
            return Err(Refusal::new("at most 256K of text can be pasted"));
        }
        let pasted = pasted.replace("\r\n", "\n").replace('\r', "\n");
        let code = |character: char| {
            let unknown = || Refusal(format!("a Spectrum has no character {character:?}"));
            basic::code_of(character).ok_or_else(unknown)
        };
        let codes: Vec<_> = pasted.chars().map(code).collect::<Result<_, _>>()?;
        paste.text.splice(..0, codes.into_iter().rev());
        self.paste = Some(paste).filter(|paste| !paste.text.is_empty() || !paste.line.is_empty());
        Ok(())
    }

    /// Called at the end of each frame of a paste.
    pub(super) fn feed_paste(&mut self) {
        let Some(mut paste) = self.paste.take() else { return };
        match self.feed(&mut paste) {
            Ok(true) => self.paste = Some(paste),
            Ok(false) => {}
            Err(cause) => {
                let done = text::counted(paste.lines_entered as usize, "line");
                self.send(Output::Notice(format!("pasting stopped after {done}: {cause}")));
            }
        }
    }

    /// Says whether there is more to do.
    fn feed(&mut self, paste: &mut Paste) -> Result<bool, &'static str> {
        let is_all_sent = paste.text.is_empty() && paste.line.is_empty();
        let prompt = self.prompt().filter(|_| !self.typist.is_typing());
        let was_ready = std::mem::replace(&mut paste.was_ready, prompt.is_some());
        paste.waited = paste.waited.saturating_add(1);
        // The ROM may have only just taken Enter, so a new line waits for a second look.
        let Some(prompt) = prompt.filter(|_| was_ready || !paste.line.is_empty()) else {
            return match (is_all_sent, paste.waited) {
                // The last line may have started a program.
                (true, waited) => Ok(waited < LAST_LINE_FRAMES),
                (false, MAX_WAIT_FRAMES..) => Err("BASIC is not waiting for keys"),
                (false, _) => Ok(true),
            };
        };
        if std::mem::take(&mut paste.has_entered) && self.has_refused_line(prompt) {
            return Err("BASIC refuses the last of them");
        }
        if paste.line.is_empty() {
            paste.begin_line(prompt);
        }
        let Some(code) = paste.line.pop() else { return Ok(false) };
        paste.has_entered = code == ENTER && prompt != Prompt::Menu;
        paste.lines_entered = paste.lines_entered.saturating_add(paste.has_entered.into());
        (paste.waited, paste.was_ready) = (0, false);
        for (address, value) in [(LAST_K, code), (FLAGS, self.board.memory.peek(FLAGS) | NEW_KEY)] {
            self.act(&Action::Poke(u32::from(address).into(), value))
                .map_err(|_| "there is no RAM")?;
        }
        Ok(true)
    }

    fn prompt(&self) -> Option<Prompt> {
        let (memory, pc) = (&self.board.memory, self.cpu.pc);
        if memory.peek(FLAGS) & NEW_KEY != 0 || memory.bank_at(pc).is_some() {
            return None;
        }
        let is_loop =
            |start: u16| (start..).zip(WAIT_KEY_128).all(|(at, it)| memory.peek(at) == it);
        if self.board.model.has_128k() && (is_loop(pc) || is_loop(pc.saturating_sub(2))) {
            let in_menu = memory.bank(7)[EDITOR_FLAGS] & MENU_SHOWN != 0;
            return Some(if in_menu { Prompt::Menu } else { Prompt::Letters });
        }
        let in_input = memory.peek(FLAGX) & IN_INPUT != 0;
        let prompt = if in_input { Prompt::Input } else { Prompt::Keywords };
        (EDITOR.contains(&self.wait_key_caller()?) && self.has_rom_code(WAIT_KEY)).then_some(prompt)
    }

    /// The address that WAIT-KEY will return to, if it is running.
    fn wait_key_caller(&self) -> Option<u16> {
        let stack = [0, 2, 4, 6].map(|depth| self.word(self.cpu.sp.wrapping_add(depth)));
        if WAIT_KEY.contains(&self.cpu.pc) {
            return Some(stack[0]);
        }
        stack.windows(2).find(|pair| pair[0] == WAIT_KEY_RETURN).map(|pair| pair[1])
    }

    /// After Enter, an editor keeps a line that has a mistake.
    fn has_refused_line(&self, prompt: Prompt) -> bool {
        let memory = &self.board.memory;
        match prompt {
            Prompt::Keywords => memory.peek(self.word(E_LINE)) != ENTER,
            Prompt::Letters => {
                memory.bank(7)[EDITOR_FLAGS] & LINE_ALTERED != 0 && self.report().is_none()
            }
            Prompt::Input | Prompt::Menu => false,
        }
    }

    fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([address, address.wrapping_add(1)].map(|at| self.board.memory.peek(at)))
    }
}

impl Paste {
    fn begin_line(&mut self, prompt: Prompt) {
        if prompt == Prompt::Menu && !self.text.is_empty() {
            // BASIC is the second choice.
            self.line = vec![ENTER, CURSOR_DOWN];
            return;
        }
        let end = self.text.iter().rposition(|&code| code == ENTER);
        let mut line = self.text.split_off(end.map_or(0, |end| end + 1));
        line.reverse();
        if prompt == Prompt::Keywords {
            line = basic::tokenise(&line);
        }
        line.extend(self.text.pop());
        line.reverse();
        self.line = line;
    }
}
