//! A bare copy of the processor and its memory, on which the game is played a move at a time.
//!
//! It has no picture, sound, interrupts or timing, on none of which Willy's moves depend. It notes
//! what is written, so that going back to an earlier move costs only what has changed.

use std::ops::Range;

use super::{findings::Way, route::Keys, shortcuts::Code};
use crate::{
    cpu::z80::{BlockCopy, Bus, DelayLoop, Z80},
    games::willy::{
        Layout,
        engine::Family,
        play::{ATTRIBUTE_BUFFER, DISPLAY_FILE, EMPTY_COLOURS, SCREEN_BUFFER, Willy},
        world::Spot,
    },
    machine::{Address, Machine},
};

const BANK: usize = 0x4000;
/// The ROM is kept after the eight banks of RAM.
const ROM: usize = 8;
/// A power of two, so that an index needs only a mask to be in bounds.
const MEMORY: usize = 16 * BANK;
const DISPLAY: Range<u16> = DISPLAY_FILE..0x5B00;
/// What every move draws afresh, and so is never put back.
const SCRATCH: [Range<u16>; 3] =
    [DISPLAY, ATTRIBUTE_BUFFER..EMPTY_COLOURS, SCREEN_BUFFER..SCREEN_BUFFER + 0x1000];
/// Several times what setting a room up takes. A game that needs more has paused or hung.
const MAX_MOVE: u32 = 300_000;
const WHITE: u8 = 7;

pub struct Replica {
    cpu: Z80,
    board: Board,
    layout: Layout,
    marks: Box<[Mark; 0x10000]>,
    /// For each index into the table of items, that of the next one in this room.
    next_item: Option<[u8; 256]>,
    /// Instructions so far.
    pub work: u64,
}

/// An instruction that is watched for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    MainLoop,
    RoomSetup,
    Death,
    ItemTest,
    NextItem,
}

/// A replica at the top of the main loop, as its differences from how it began.
#[derive(Clone)]
pub struct Snapshot {
    cpu: Z80,
    top_bank: usize,
    /// An index into memory above the byte that is there.
    changes: Box<[u32]>,
}

#[derive(Default)]
pub struct Move {
    pub is_fatal: bool,
    /// If not, no other keys would have made any difference.
    pub reads_keys: bool,
    /// With the room that it led to, which may be the same one again.
    pub exit: Option<(Way, u8)>,
    pub taken: Vec<Spot>,
    /// The items that were looked at, with their indices, until [`Replica::skip_to_items`].
    pub tested: Vec<(Spot, u8)>,
}

struct Board {
    memory: Box<[u8; MEMORY]>,
    original: Box<[u8; MEMORY]>,
    /// Where in `memory` each quarter of the address space is.
    slots: [usize; 4],
    can_page: bool,
    written: Vec<u32>,
    /// Whether an index is in `written`, or need not be.
    is_noted: Box<[bool; MEMORY]>,
    keys: Keys,
    has_read_keys: bool,
}

impl Replica {
    /// `machine` must be at the top of the main loop. The `pokes` are for the replica alone.
    pub fn new(machine: &dyn Machine, layout: Layout, code: &Code, pokes: &[(u16, u8)]) -> Self {
        let mut marks = filled::<_, 0x10000>(Mark::None);
        let watched = [
            (Some(layout.main_loop), Mark::MainLoop),
            (Some(layout.room_setup), Mark::RoomSetup),
            (Some(layout.life_loss), Mark::Death),
            (code.kill, Mark::Death),
            (Some(code.item_test), Mark::ItemTest),
            (code.next_item, Mark::NextItem),
        ];
        for (address, mark) in watched {
            address.inspect(|&it| marks[usize::from(it)] = mark);
        }
        let board = Board::of(machine, pokes);
        Self { cpu: processor_of(machine), board, layout, marks, next_item: None, work: 0 }
    }

    pub fn byte(&self, address: u16) -> u8 {
        self.board.peek(address)
    }

    pub fn has_changed(&self, address: u16) -> bool {
        let index = self.board.index(address);
        self.board.memory[index] != self.board.original[index]
    }

    /// The addresses from 16384 to 32767 whose bytes are not as they were at first.
    pub fn changed_buffers(&self) -> impl Iterator<Item = u16> {
        let offsets = self.board.changes().map(|index| index.wrapping_sub(self.board.slots[1]));
        offsets.filter(|&offset| offset < BANK).map(|offset| (BANK + offset) as u16)
    }

    pub fn willy(&self) -> Willy {
        self.layout.willy_in(|address| self.byte(address))
    }

    /// From now on, the loop over the whole game's items takes in only these.
    pub fn skip_to_items(&mut self, indices: &[u8]) {
        let next =
            |index: usize| indices.iter().copied().filter(|&it| usize::from(it) > index).min();
        self.next_item = Some(std::array::from_fn(|index| next(index).unwrap_or(0)));
    }

    pub fn save(&self) -> Snapshot {
        let change = |index: usize| (index as u32) << 8 | u32::from(self.board.memory[index]);
        let changes = self.board.changes().map(change).collect();
        Snapshot { cpu: self.cpu, top_bank: self.board.slots[3], changes }
    }

    pub fn load(&mut self, snapshot: &Snapshot) {
        let board = &mut self.board;
        for index in board.written.drain(..).map(|it| it as usize) {
            (board.memory[index], board.is_noted[index]) = (board.original[index], false);
        }
        for &change in &snapshot.changes {
            board.set((change >> 8) as usize, change as u8);
        }
        (self.cpu, board.slots[3]) = (snapshot.cpu, snapshot.top_bank);
    }

    /// Runs round the main loop, or until Willy dies or is in another room.
    pub fn play(&mut self, keys: Keys) -> Move {
        (self.board.keys, self.board.has_read_keys) = (keys, false);
        let (before, mut outcome) = (self.willy(), Move::default());
        let room = before.room;
        let mut count = 0;
        let has_ended = loop {
            self.cpu.step_inlined(&mut self.board);
            count += 1;
            match self.marks[usize::from(self.cpu.pc)] {
                Mark::None if count < MAX_MOVE => {}
                Mark::None | Mark::Death => break false,
                Mark::MainLoop => break true,
                Mark::RoomSetup if self.byte(self.layout.room) != room => break true,
                Mark::RoomSetup => outcome.exit = Some(self.exit_from(&before)),
                Mark::ItemTest => self.watch_item(&mut outcome),
                Mark::NextItem => self.skip_items(),
            }
        };
        self.work += u64::from(count);
        // Manic Miner takes its time between caverns.
        let has_left = self.byte(self.layout.room) != room;
        if has_left {
            outcome.exit = Some(self.exit_from(&before));
        }
        Move { is_fatal: !has_ended && !has_left, reads_keys: self.board.has_read_keys, ..outcome }
    }

    #[inline(never)]
    fn exit_from(&self, before: &Willy) -> (Way, u8) {
        let (after, is_cavern) = (self.willy(), self.layout.family == Family::ManicMiner);
        (if is_cavern { Way::Portal } else { Way::between(before, &after) }, after.room)
    }

    #[inline(never)]
    fn watch_item(&self, outcome: &mut Move) {
        let spot = Spot::from_index(usize::from(self.cpu.de % 0x200));
        if self.byte(self.cpu.de) & WHITE == WHITE {
            outcome.taken.push(spot);
        }
        if self.next_item.is_none() {
            outcome.tested.push((spot, self.cpu.hl as u8));
        }
    }

    /// The instruction that comes next is `INC L`.
    fn skip_items(&mut self) {
        if let Some(next_item) = &self.next_item {
            let [page, index] = self.cpu.hl.to_be_bytes();
            self.cpu.hl = u16::from_be_bytes([page, next_item[usize::from(index)].wrapping_sub(1)]);
        }
    }
}

/// Without passing through the stack, of which a browser has little.
fn filled<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().ok().expect("it has that length")
}

fn processor_of(machine: &dyn Machine) -> Z80 {
    let mut cpu = Z80::new();
    for register in machine.registers() {
        let value = register.value as u16;
        match register.name {
            "PC" => cpu.pc = value,
            "SP" => cpu.sp = value,
            "AF" => cpu.set_af(value),
            "BC" => cpu.bc = value,
            "DE" => cpu.de = value,
            "HL" => cpu.hl = value,
            "IX" => cpu.ix = value,
            "IY" => cpu.iy = value,
            "AF'" => cpu.af_alt = value,
            "BC'" => cpu.bc_alt = value,
            "DE'" => cpu.de_alt = value,
            "HL'" => cpu.hl_alt = value,
            "I" => cpu.i = value as u8,
            _ => {}
        }
    }
    cpu
}

impl Board {
    fn of(machine: &dyn Machine, pokes: &[(u16, u8)]) -> Self {
        let mut memory = filled::<u8, MEMORY>(0);
        for area in machine.ram() {
            let start = usize::from(area.start.bank.unwrap_or_default()) * BANK;
            memory[start..][..area.bytes.len()].copy_from_slice(area.bytes);
        }
        for (offset, byte) in (0..).zip(&mut memory[ROM * BANK..][..BANK]) {
            *byte = machine.peek(Address::from(offset)).unwrap_or_default();
        }
        let bank_at = |slot: usize| machine.pin(Address::from((slot * BANK) as u32)).bank;
        let mut board = Self {
            is_noted: filled(false),
            memory,
            original: filled(0),
            slots: std::array::from_fn(|slot| bank_at(slot).map_or(ROM, usize::from) * BANK),
            can_page: machine.is_banked(0xC000),
            written: Vec::new(),
            keys: Keys::NONE,
            has_read_keys: false,
        };
        for &(address, value) in pokes {
            let index = board.index(address);
            board.memory[index] = value;
        }
        for address in SCRATCH.into_iter().flatten() {
            let index = board.index(address);
            board.is_noted[index] = true;
        }
        board.original.copy_from_slice(&*board.memory);
        board
    }

    #[inline(always)]
    fn index(&self, address: u16) -> usize {
        (self.slots[usize::from(address) / BANK] + usize::from(address) % BANK) % MEMORY
    }

    #[inline(always)]
    fn set(&mut self, index: usize, value: u8) {
        self.memory[index] = value;
        if !self.is_noted[index] {
            self.note(index);
        }
    }

    #[inline(never)]
    fn note(&mut self, index: usize) {
        self.is_noted[index] = true;
        self.written.push(index as u32);
    }

    fn changes(&self) -> impl Iterator<Item = usize> {
        let written = self.written.iter().map(|&index| index as usize);
        written.filter(|&index| self.memory[index] != self.original[index])
    }
}

impl Bus for Board {
    #[inline(always)]
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.peek(address)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.peek(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        if usize::from(address) >= BANK {
            self.set(self.index(address), value);
        }
    }

    #[inline(always)]
    fn idle(&mut self, _address: u16, _t_states: u32) {}

    /// Any port but the keyboard's is taken for a joystick at rest.
    fn input(&mut self, port: u16) -> u8 {
        let [rows, low] = port.to_be_bytes();
        if low & 1 == 1 {
            return 0;
        }
        self.has_read_keys |= Keys::are_steered_by(rows);
        self.keys.read(rows)
    }

    fn output(&mut self, port: u16, value: u8) {
        if self.can_page && port & 0x8002 == 0 {
            self.slots[3] = usize::from(value & 7) * BANK;
        }
    }

    #[inline(always)]
    fn peek(&self, address: u16) -> u8 {
        self.memory[self.index(address)]
    }

    #[inline(always)]
    fn skip_turns(&mut self, delay: DelayLoop) -> u16 {
        delay.turns
    }

    fn copy_ahead(&mut self, BlockCopy { from, to, direction, turns, .. }: BlockCopy) -> u16 {
        let holds =
            |range: &Range<u16>, start| range.contains(&start) && turns <= range.end - start;
        if direction < 0 || !SCRATCH.iter().any(|range| holds(range, to)) {
            return 0;
        }
        if !DISPLAY.contains(&to) {
            if !holds(&(DISPLAY_FILE..0x8000), from) || from.abs_diff(to) < turns {
                return 0;
            }
            let (from, to) = (self.index(from), self.index(to));
            self.memory.copy_within(from..from + usize::from(turns), to);
        }
        turns
    }
}
