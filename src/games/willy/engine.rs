//! Recognising the engines by their code. Fan games move and patch it, so no address is assumed.

use super::pattern::{__, CALL, Image, JP, Pattern};
use crate::machine::{Machine, Processor};

/// `JP` and `JR`; `JP Z` and `JR Z`.
const JUMP: [u8; 2] = [JP, 0x18];
const JUMP_IF_ZERO: [u8; 2] = [0xCA, 0x28];

/// `DEC (HL)`
pub const DECREMENT: u8 = 0x35;
/// What trainers put in its place: `NOP`, `OR (HL)`, `AND (HL)`, `CP (HL)`, `INC (HL)`, `OR A`,
/// `AND A`, `DEC A`, `INC A`, `LD A,(HL)`, `LD (HL),A` and `LD A,A`.
const DISARMED: [u8; 12] = [0x00, 0xB6, 0xA6, 0xBE, 0x34, 0xB7, 0xA7, 0x3D, 0x3C, 0x7E, 0x77, 0x7F];

/// `LD HL,lives; LD A,(HL)`, after which come a test for zero, a jump and the decrement.
const READ_LIVES: &Pattern = &[0x21, __, __, 0x7E];
/// `OR A` and `AND A`
const TESTS_FOR_ZERO: [u8; 2] = [0xB7, 0xA7];
/// The end of the flash that a death begins with: `LD A,E; DEC A; CP 63`, then a jump back.
const FLASH_END: &Pattern = &[0x7B, 0x3D, 0xFE, 0x3F];
/// Jet Set Willy puts Willy back as he came in: `LD HL,entry; LD DE,willy; LD BC,7; LDIR`.
const RESTORE_WILLY: &Pattern = &[0x21, __, __, 0x11, __, __, 0x01, 7, 0, 0xED, 0xB0];
/// A jump's rise and fall: `SUB 8; LD HL,willy; ADD A,(HL); LD (HL),A`.
const JUMP_STEP: &Pattern = &[0xD6, 8, 0x21, __, __, 0x86, 0x77];
/// Each move begins with the empty room's colours: `LD HL,24064; LD DE,23552; LD BC,512`.
const MAIN_LOOP: &Pattern = &[0x21, 0x00, 0x5E, 0x11, 0x00, 0x5C, 0x01, 0x00, 0x02];
/// `LD IX,name; LD C,32; LD DE,20480; CALL print`
const PRINT_NAME: &Pattern = &[0xDD, 0x21, __, __, 0x0E, 32, 0x11, 0x00, 0x50, 0xCD];
/// A new game of Jet Set Willy: `LD (room),A; LD HL,cell; LD (position),HL`.
const FIRST_ROOM: &Pattern = &[0x32, __, __, 0x21, __, __, 0x22];
/// The test for air under Willy: `LD A,(air); CP (HL); DEC HL; JP NZ`.
const AIR_TEST: &Pattern = &[0x3A, __, __, 0xBE, 0x2B, 0xC2];
/// Two tries at the colour code: `LD IX,words; CALL ask; JP Z,title`, twice.
const ASK_FOR_CODE: &Pattern =
    &[0xDD, 0x21, __, __, __, __, __, __, __, __, 0xDD, 0x21, __, __, 0xCD, __, __, __, __, __];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    ManicMiner,
    /// With JSW128 and JSW64.
    JetSetWilly,
}

/// The end of the routine that loses a life.
#[derive(Clone, Copy, Debug)]
pub struct LifeLoss {
    pub family: Family,
    start: u16,
    /// Where the flash before it ends, if it has the usual one.
    flash_end: Option<u16>,
    pub decrement: u16,
    lives: u16,
    /// Where it jumps to: the routine that sets the current room up and enters the main loop.
    room_setup: Option<u16>,
}

/// An engine in a machine's memory.
pub struct Engine {
    image: Image,
    /// Never empty. A game that moves the routine may leave the old one behind, and a loader may
    /// leave a whole copy of the engine. The first is the one nearest to the code that it jumps to.
    pub life_losses: Vec<LifeLoss>,
}

/// The addresses of an engine's main routines and variables.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub family: Family,
    pub main_loop: u16,
    pub room_setup: u16,
    pub flash_end: Option<u16>,
    /// The routine that every death ends in.
    pub life_loss: u16,
    pub room: u16,
    /// The seven bytes that say where Willy is and what he is doing.
    pub willy: u16,
}

#[derive(Clone, Copy, Debug)]
pub struct CodeScreen {
    /// The two calls that ask for a code.
    pub calls: [u16; 2],
    pub title: u16,
    pub asking_routine: u16,
}

impl Engine {
    pub fn recognise(machine: &dyn Machine) -> Option<Self> {
        if machine.profile().processor != Processor::Z80 {
            return None;
        }
        let image = Image::of(machine);
        let mut life_losses: Vec<_> =
            image.find_all(READ_LIVES).filter_map(|start| life_loss_at(&image, start)).collect();
        life_losses
            .sort_by_key(|loss| loss.room_setup.map_or(u16::MAX, |it| it.abs_diff(loss.decrement)));
        Some(Self { image: image.anchored_at(life_losses.first()?.decrement), life_losses })
    }

    pub fn family(&self) -> Family {
        self.life_losses[0].family
    }

    pub fn loses_lives(&self) -> bool {
        self.life_losses.iter().all(|loss| self.image.byte(loss.decrement) == DECREMENT)
    }

    pub fn layout(&self) -> Option<Layout> {
        let loss = self.life_losses[0];
        let room_setup = loss.room_setup?;
        let willy = match loss.family {
            Family::JetSetWilly => self.image.word(loss.decrement + 5),
            Family::ManicMiner => self.image.word_in(JUMP_STEP, 3)?,
        };
        let room = self.room_read_by(room_setup).or_else(|| self.first_room_set_with(willy))?;
        let main_loop = self.image.find(MAIN_LOOP)?;
        Some(Layout {
            family: loss.family,
            main_loop,
            room_setup,
            flash_end: loss.flash_end,
            life_loss: loss.start,
            room,
            willy,
        })
    }

    pub(super) fn image(&self) -> &Image {
        &self.image
    }

    /// Where the lives that are left are counted.
    pub(super) fn lives(&self) -> u16 {
        self.life_losses[0].lives
    }

    /// The routine that prints the room's name and all other text.
    pub(super) fn print_routine(&self) -> Option<u16> {
        self.image.word_in(PRINT_NAME, PRINT_NAME.len() as u16)
    }

    /// Where the current room's name is kept.
    pub fn room_name(&self) -> Option<u16> {
        self.image.word_in(PRINT_NAME, 2)
    }

    /// Where the attribute of the current room's air is kept.
    pub fn air_colour(&self) -> Option<u16> {
        self.image.word_in(AIR_TEST, 1)
    }

    /// The address of Manic Miner's flag for its demonstration, which the main loop tests first.
    pub fn demonstration_flag(&self) -> Option<u16> {
        let main_loop =
            self.image.find(MAIN_LOOP).filter(|_| self.family() == Family::ManicMiner)?;
        let test =
            (main_loop..main_loop + 40).find(|&it| self.image.has(it, &[0x3A, __, __, 0xB7]));
        test.map(|address| self.image.word(address + 1))
    }

    /// Also finds the screen after `skip-codes` has turned its first call into a jump to the title.
    pub fn code_screen(&self) -> Option<CodeScreen> {
        let image = &self.image;
        let is_jump = |address| [0xCA, JP].contains(&image.byte(address));
        let screen_at = |start: u16| {
            let (title, asking_routine) = (image.word(start + 18), image.word(start + 15));
            let first_call = (image.byte(start + 4), image.word(start + 5));
            let fits = is_jump(start + 7)
                && is_jump(start + 17)
                && image.word(start + 8) == title
                && [(CALL, asking_routine), (JP, title)].contains(&first_call);
            fits.then_some(CodeScreen { calls: [start + 4, start + 14], title, asking_routine })
        };
        let screens = image.find_all(ASK_FOR_CODE).filter_map(screen_at);
        let nearest = screens.min_by_key(|screen| screen.calls[0].abs_diff(screen.title));
        nearest.filter(|_| self.family() == Family::JetSetWilly)
    }

    /// Setting a room up begins with `LD A,(room)`, in the 128K engines after a jump or a call.
    fn room_read_by(&self, mut address: u16) -> Option<u16> {
        for _ in 0..3 {
            let operand = self.image.word(address.wrapping_add(1));
            match self.image.byte(address) {
                0x3A => return Some(operand),
                JP | CALL => address = operand,
                _ => break,
            }
        }
        None
    }

    fn first_room_set_with(&self, willy: u16) -> Option<u16> {
        let sets_position = |&address: &u16| self.image.word(address + 7) == willy.wrapping_add(4);
        self.image.find_all(FIRST_ROOM).find(sets_position).map(|it| self.image.word(it + 1))
    }
}

/// Many games decrement a counter in just this way, so other parts of the engine must match too.
fn life_loss_at(image: &Image, start: u16) -> Option<LifeLoss> {
    TESTS_FOR_ZERO.contains(&image.byte(start + 4)).then_some(())?;
    let (_, decrement) = image.jump(start + 5, JUMP_IF_ZERO)?;
    let opcode = image.byte(decrement);
    (opcode == DECREMENT || DISARMED.contains(&opcode)).then_some(())?;

    let restores = image.has(decrement + 1, RESTORE_WILLY);
    let last = decrement + 1 + if restores { RESTORE_WILLY.len() as u16 } else { 0 };
    let follows_flash = (6..=7).any(|distance| image.has(start - distance, FLASH_END));
    let loss = LifeLoss {
        family: if restores { Family::JetSetWilly } else { Family::ManicMiner },
        start,
        flash_end: follows_flash.then_some(start),
        decrement,
        lives: image.word(start + 1),
        room_setup: image.jump(last, JUMP).map(|(target, _)| target),
    };
    let is_engine = match loss.family {
        // The bytes to restore lie just after Willy's own.
        Family::JetSetWilly => {
            follows_flash || image.word(decrement + 2) == image.word(decrement + 5).wrapping_add(8)
        }
        Family::ManicMiner => {
            follows_flash || loss.room_setup.is_some() && draws_lives(image, &loss)
        }
    };
    is_engine.then_some(loss)
}

/// Whether Willy's jump is there, and the lives are drawn: `LD A,(lives); LD HL,20640`.
fn draws_lives(image: &Image, loss: &LifeLoss) -> bool {
    let [low, high] = loss.lives.to_le_bytes().map(u16::from);
    image.contains(&[0x3A, low, high, 0x21, 0xA0, 0x50]) && image.contains(JUMP_STEP)
}
