//! The outcomes of trials, each kept with all that it depended on.

use arrayvec::ArrayVec;

use super::{registers::Registers, trace::Patches};
use crate::systems::spectrum::hardware::{board::Board, memory::Paging};

/// More than this, and all are forgotten.
const MAX_TRIALS: usize = 1024;
const HASH_BITS: u32 = 13;
/// Searches and trials are slow, so they have to be earned, at one for each outcome that is recalled.
/// Code that is different every time then costs little.
const SEARCH_COST: u32 = 8;
const TRIAL_COST: u32 = 120;
const CREDIT_A_FRAME: u32 = 8;
const MAX_CREDIT: u32 = 400 * TRIAL_COST;

/// What must be the same, besides some registers and memory, for a trial's outcome to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Circumstances(u64);

impl Circumstances {
    /// `pc` is the address after the `IN`.
    #[inline(always)]
    pub fn new(board: &Board, pc: u16, details: [u16; 2]) -> Self {
        let Paging { port_7ffd, port_1ffd } = board.memory.paging();
        let words = [u16::from_le_bytes([port_7ffd, port_1ffd]), details[0], details[1], pc];
        Self(words.into_iter().fold(0, |all, word| all << 16 | u64::from(word)))
    }
}

#[derive(Clone)]
pub struct Trial<T> {
    /// The bits of the registers that it depended on.
    pub used: Registers,
    pub memory: Patches,
    /// `None` where nothing can be skipped.
    pub outcome: Option<T>,
}

#[derive(Clone)]
struct Entry<T> {
    circumstances: Circumstances,
    /// Of the registers that were used.
    values: Registers,
    trial: Trial<T>,
}

impl<T> Entry<T> {
    #[inline(always)]
    fn fits(&self, circumstances: Circumstances, values: Registers) -> bool {
        self.values == values & self.trial.used && self.circumstances == circumstances
    }
}

/// Which of a memo's entries.
#[derive(Clone, Copy)]
pub struct Found(usize);

#[derive(Clone)]
pub struct Memo<T> {
    entries: Vec<Entry<T>>,
    /// Where to look first, by a hash of the circumstances and of the next two.
    guesses: [u16; 1 << HASH_BITS],
    /// The registers that the trials with an outcome have used.
    hashed_registers: Registers,
    /// The latest bytes of memory that told two trials apart, such as a return address.
    hashed_bytes: ArrayVec<u32, 4>,
    credit: u32,
}

impl<T> Memo<T> {
    pub fn new() -> Self {
        let (entries, hashed_registers, hashed_bytes) = Default::default();
        Self { entries, guesses: [0; _], hashed_registers, hashed_bytes, credit: MAX_CREDIT }
    }

    pub fn begin_frame(&mut self) {
        self.credit = (self.credit + CREDIT_A_FRAME).min(MAX_CREDIT);
    }

    /// The trial that holds now, if it is where it is first looked for.
    #[inline(always)]
    pub fn recall(
        &self,
        board: &Board,
        circumstances: Circumstances,
        values: Registers,
    ) -> Option<Found> {
        let index = usize::from(self.guesses[self.hash(board, circumstances, values)]);
        let entry = self.entries.get(index).filter(|it| it.fits(circumstances, values))?;
        entry.trial.memory.hold(board).then_some(Found(index))
    }

    #[inline(always)]
    pub fn outcome(&mut self, Found(index): Found) -> Option<&T> {
        let outcome = self.entries[index].trial.outcome.as_ref()?;
        self.credit += 1;
        Some(outcome)
    }

    #[inline(always)]
    fn hash(&self, board: &Board, circumstances: Circumstances, values: Registers) -> usize {
        const SCRAMBLES: [u64; 2] = [0x9E37_79B9_7F4A_7C15, 0xC2B2_AE3D_27D4_EB4F];
        let with_byte =
            |all: u64, &index| all.rotate_left(8) ^ u64::from(board.memory.bytes[index as usize]);
        let of_registers = (values & self.hashed_registers).rotate_left(16);
        let of_rest = self.hashed_bytes.iter().fold(circumstances.0, with_byte);
        let mixed = of_registers.wrapping_mul(SCRAMBLES[0]) ^ of_rest.wrapping_mul(SCRAMBLES[1]);
        (mixed >> (u64::BITS - HASH_BITS)) as usize
    }

    /// The trial that holds now, which is made if need be.
    #[cold]
    #[inline(never)]
    pub fn search(
        &mut self,
        board: &Board,
        circumstances: Circumstances,
        values: Registers,
        try_out: impl FnOnce() -> Trial<T>,
    ) -> Option<Found> {
        self.credit = Some(self.credit).filter(|&it| it >= SEARCH_COST + TRIAL_COST)? - SEARCH_COST;
        let guess = usize::from(self.guesses[self.hash(board, circumstances, values)]);
        let fits = |entry: &Entry<T>| entry.fits(circumstances, values);
        let mistaken = self.entries.get(guess).filter(|entry| fits(entry));
        if let Some(index) = mistaken.and_then(|entry| entry.trial.memory.first_change(board)) {
            self.hash_byte(index as u32);
        }
        let known = self.entries.iter().position(|it| fits(it) && it.trial.memory.hold(board));
        let index = match known {
            Some(index) => index,
            None => {
                self.credit -= TRIAL_COST;
                // It does not hold even now if there is a stop in it.
                let trial = Some(try_out()).filter(|trial| trial.memory.hold(board))?;
                self.add(Entry { circumstances, values: values & trial.used, trial })
            }
        };
        self.guesses[self.hash(board, circumstances, values)] = index as u16;
        Some(Found(index))
    }

    fn hash_byte(&mut self, index: u32) {
        if !self.hashed_bytes.contains(&index) {
            if self.hashed_bytes.is_full() {
                self.hashed_bytes.remove(0);
            }
            self.hashed_bytes.push(index);
        }
    }

    fn add(&mut self, entry: Entry<T>) -> usize {
        if self.entries.len() == MAX_TRIALS {
            self.entries.clear();
            self.hashed_registers = 0;
        }
        if entry.trial.outcome.is_some() {
            self.hashed_registers |= entry.trial.used;
        }
        self.entries.push(entry);
        self.entries.len() - 1
    }
}
