//! A bare copy of the processor and its memory, on which the game is played a move at a time.
//!
//! It has no picture, sound, interrupts or timing, since Willy's moves depend on none of them. It
//! logs writes, so restoring a snapshot costs only what has changed.

use std::ops::Range;

use super::{findings::Way, hooks::Hooks, route::Keys};
use crate::{
    cpu::z80::{BlockCopy, Bus, DelayLoop, Z80},
    games::willy::{
        Layout,
        buffers::{BACK_COLOURS, BACK_PIXELS, BANK, CODE_START, RAM_START, SCREEN},
        engine::Family,
        play::Willy,
        world::{Attribute, Spot},
    },
    machine::{Address, Machine},
};

/// The ROM is kept after the eight banks of RAM.
const ROM: usize = 8;
/// A power of two, so that an index needs only a mask to be in bounds.
const MEMORY: usize = 16 * BANK;

/// Memory that every move redraws, and that snapshots can therefore leave out.
const SCRATCH: [Range<u16>; 3] = [SCREEN, BACK_COLOURS, BACK_PIXELS];
/// Several times what setting a room up takes. A game that needs more has paused or hung.
const MAX_MOVE: u32 = 300_000;

pub struct Simulator {
    cpu: Z80,
    board: Board,
    layout: Layout,
    hook_at: Box<[Hook; 0x10000]>,
    /// For each index into the table of items, that of the next one in this room.
    next_item: Option<[u8; 256]>,
    /// Instructions so far.
    pub work: u64,
}

/// What the instruction at an address means to the search.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Hook {
    None,
    MainLoop,
    RoomSetup,
    Death,
    ItemTest,
    NextItem,
}

/// The state at the top of the main loop, as its differences from the initial state.
#[derive(Clone)]
pub struct Snapshot {
    cpu: Z80,
    top_bank: usize,
    /// Each is an index into memory, shifted left by 8, with the byte's value below it.
    changes: Box<[u32]>,
}

#[derive(Default)]
pub struct Move {
    pub is_fatal: bool,
    /// Whether the game read the keys. If it did not, other keys would have had the same result.
    pub reads_keys: bool,
    /// The way out that Willy took and the room that it led to, which may be the same room.
    pub exit: Option<(Way, u8)>,
    pub taken: Vec<Spot>,
    /// The items that the game tested, with their indices. Empty after [`Simulator::skip_to_items`].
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

impl Simulator {
    /// `machine` must be at the top of the main loop. The `pokes` change only this copy.
    pub fn new(machine: &dyn Machine, layout: Layout, hooks: &Hooks, pokes: &[(u16, u8)]) -> Self {
        let mut hook_at = filled::<_, 0x10000>(Hook::None);
        let watched = [
            (Some(layout.main_loop), Hook::MainLoop),
            (Some(layout.room_setup), Hook::RoomSetup),
            (Some(layout.life_loss), Hook::Death),
            (hooks.kill, Hook::Death),
            (Some(hooks.item_test), Hook::ItemTest),
            (hooks.next_item, Hook::NextItem),
        ];
        for (address, hook) in watched {
            address.inspect(|&it| hook_at[usize::from(it)] = hook);
        }
        let board = Board::of(machine, pokes);
        Self { cpu: processor_of(machine), board, layout, hook_at, next_item: None, work: 0 }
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

    /// Makes the game's loop over all its items visit only these.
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
            match self.hook_at[usize::from(self.cpu.pc)] {
                Hook::None if count < MAX_MOVE => {}
                Hook::None | Hook::Death => break false,
                Hook::MainLoop => break true,
                Hook::RoomSetup if self.byte(self.layout.room) != room => break true,
                Hook::RoomSetup => outcome.exit = Some(self.exit_from(&before)),
                Hook::ItemTest => self.watch_item(&mut outcome),
                Hook::NextItem => self.skip_items(),
            }
        };
        self.work += u64::from(count);
        // Manic Miner's change of cavern takes longer than `MAX_MOVE`.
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
        let spot = Spot::from_colour_address(self.cpu.de);
        if Attribute(self.byte(self.cpu.de)).ink() == Attribute::WHITE {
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

/// Allocates straight on the heap, since a browser has little stack.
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
        if address >= RAM_START {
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
        if !SCREEN.contains(&to) {
            if !holds(&(RAM_START..CODE_START), from) || from.abs_diff(to) < turns {
                return 0;
            }
            let (from, to) = (self.index(from), self.index(to));
            self.memory.copy_within(from..from + usize::from(turns), to);
        }
        turns
    }
}
