//! Forecasting an area blit, and making many of its steps at once.

use super::*;

/// Four words as they lie in memory, with the leftmost pixel in the top bit.
type Quad = u64;

/// In slots.
#[inline(always)]
fn length(sequence: Sequence) -> u32 {
    (Sequence::BITS - sequence.leading_zeros()).div_ceil(4)
}

/// What an area blit is going to do, as long as none of its registers is written.
#[derive(Clone, Copy, Default)]
pub struct Forecast {
    /// It will not have reached the end of its last word after this many steps.
    pub steps: u32,
    /// A bit for each step that uses the bus.
    pattern: u32,
    /// The range of chip RAM that holds all that it has yet to write.
    pub first_written: u32,
    pub bytes_written: u32,
}

impl Forecast {
    /// A word takes two, three or four steps, so any pattern repeats after this many.
    const PERIOD: u32 = 12;

    #[inline(always)]
    pub fn uses_bus(self, step: u32) -> bool {
        self.pattern >> (step % Self::PERIOD) & 1 != 0
    }

    pub fn always_uses_bus(self) -> bool {
        self.pattern.trailing_ones() >= Self::PERIOD
    }
}

impl Blitter {
    /// Whether it is working on an area, and is not about to finish.
    #[inline(always)]
    pub fn is_within_area(&self) -> bool {
        self.phase == Phase::Working && !self.has(LINE_MODE) && self.whole_words_left() >= 4
    }

    /// `None` unless it is well into an area blit.
    #[inline]
    pub fn forecast(&self) -> Option<Forecast> {
        if !self.is_within_area() || self.sequence == 0 {
            return None;
        }
        let word = self.word_sequence();
        let done = length(word).checked_sub(length(self.sequence))?;
        // The first word has nothing to write in D's slot, which only filling's slot can follow.
        let skips_write = self.uses(D) && self.unwritten.is_none() && self.sequence != 1;
        if word >> (4 * done) != self.sequence || skips_write {
            return None;
        }
        // The digits `A` to `D` have their top bit set.
        let uses_bus = word >> 3 & 1 | word >> 6 & 2 | word >> 9 & 4 | word >> 12 & 8;
        let repeats = [0x5555, 0x9249, 0x1111][length(word) as usize - 2];
        let (first_written, bytes_written) = if self.uses(D) { self.destination() } else { (0, 0) };
        Some(Forecast {
            steps: self.whole_words_left() * length(word),
            pattern: (uses_bus * repeats) >> done,
            first_written,
            bytes_written,
        })
    }

    /// The start and length of a range that holds all that is still to be written.
    #[inline]
    fn destination(&self) -> (u32, u32) {
        let (pointer, row) = (self.pointers[D], 2 * i32::from(self.width));
        let stride = (row + i32::from(self.modulos[D])) * if self.has(DESCENDING) { -1 } else { 1 };
        let last_row = (i32::from(self.rows_left) - 1) * stride;
        // An offset need only be right within the 2 MB that a pointer can reach.
        let offset = |(at, _): (u32, u16)| (at.wrapping_sub(pointer) as i32) << 11 >> 11;
        let pending = self.unwritten.map_or(0, offset);
        let low = (last_row.min(0) - row).min(pending);
        let high = (last_row.max(0) + row).max(pending);
        (pointer.wrapping_add_signed(low) & !1, high.abs_diff(low) + 2)
    }

    /// Makes steps that have been forecast, with the same result as [`step`](Self::step) has.
    #[inline(never)]
    pub fn run(&mut self, mut steps: u32, memory: &mut Memory) {
        let word = self.word_sequence();
        let word_steps = length(word);
        while steps > 0 {
            if self.sequence != word || steps < word_steps {
                if let Cycle::Write { pointer, value } = self.step(memory) {
                    memory.set_chip_word(pointer, value);
                }
                steps -= 1;
                continue;
            }
            let quads = (steps / word_steps).min(self.width.saturating_sub(self.column).into()) / 4;
            if quads > 0 && self.can_run_quads(memory) {
                self.run_quads(quads, memory);
                steps -= 4 * quads * word_steps;
            } else {
                self.run_word(memory);
                steps -= word_steps;
            }
        }
    }

    #[inline(always)]
    fn run_word(&mut self, memory: &mut Memory) {
        if self.uses(A) {
            self.data[A] = self.read(A, memory);
        }
        if self.uses(B) {
            let word = self.read(B, memory);
            self.load_b(word);
        }
        if self.uses(C) {
            self.data[C] = self.read(C, memory);
        }
        if let (true, Some((pointer, value))) = (self.uses(D), self.unwritten) {
            memory.set_chip_word(pointer, value);
        }
        self.finish_word();
    }

    /// It cannot if a source is about to read what has just been computed, or if filling would have
    /// to go from word to word against the order of the bits.
    #[inline(always)]
    fn can_run_quads(&self, memory: &Memory) -> bool {
        let is_descending = self.has(DESCENDING);
        let feeds_back = |channel: usize| {
            let lead = |pointer: u32| {
                let offset = pointer.wrapping_sub(self.pointers[channel]);
                memory.chip_index(if is_descending { offset.wrapping_neg() } else { offset })
            };
            self.uses(channel)
                && ((2..8).contains(&lead(self.pointers[D]))
                    || self.unwritten.is_some_and(|(pointer, _)| lead(pointer) == 0))
        };
        (is_descending || !self.has(FILL_INCLUSIVE | FILL_EXCLUSIVE))
            && !(self.uses(D) && (feeds_back(A) || feeds_back(B) || feeds_back(C)))
    }

    /// Does four words at a time, within one row.
    #[inline(never)]
    fn run_quads(&mut self, quads: u32, memory: &mut Memory) {
        if self.has(DESCENDING) {
            self.run_quads_towards::<true>(quads, memory);
        } else {
            self.run_quads_towards::<false>(quads, memory);
        }
        if self.column >= self.width {
            self.finish_row();
        }
    }

    #[inline(always)]
    fn run_quads_towards<const DOWN: bool>(&mut self, quads: u32, memory: &mut Memory) {
        // Where the first and the last word are within a quad, and where it starts from a pointer.
        let (first, last, start, step) = if DOWN { (0, 48, -6, -2) } else { (48, 0, 0, 2) };
        let last_word = |quad: Quad| (quad >> last) as u16;
        let repeat = |word: u16| Quad::from(word) * 0x0001_0001_0001_0001;
        let shift = |previous: u16, quad: Quad, places: u16| match DOWN {
            true => quad << places | Quad::from(previous) >> (16 - places),
            false => quad >> places | Quad::from(previous) << 48 << (16 - places),
        };
        if let (true, Some((pointer, value))) = (self.uses(D), self.unwritten) {
            memory.set_chip_word(pointer, value);
        }
        let last_pointer = self.pointers[D].wrapping_add_signed(step * (4 * quads as i32 - 1));
        let overwritten = memory.chip_word(last_pointer);
        let mut result = 0;
        for _ in 0..quads {
            let read = |blitter: &mut Self, channel: usize| {
                if !blitter.uses(channel) {
                    return repeat(blitter.data[channel]);
                }
                let quad = memory.chip_quad(blitter.pointers[channel].wrapping_add_signed(start));
                blitter.offset(channel, 4 * step);
                blitter.data[channel] = last_word(quad);
                quad
            };
            let mut a = read(self, A);
            if self.column == 0 {
                a &= !(Quad::from(!self.masks[0]) << first);
            }
            self.column += 4;
            if self.column >= self.width {
                a &= !(Quad::from(!self.masks[1]) << last);
            }
            let shifted_a = shift(self.previous_a, a, self.control[0] >> 12);
            self.previous_a = last_word(a);
            let mut shifted_b = repeat(self.shifted_b);
            if self.uses(B) {
                shifted_b = shift(self.previous_b, read(self, B), self.control[1] >> 12);
                (self.previous_b, self.shifted_b) = (self.data[B], last_word(shifted_b));
            }
            result = minterms(self.control[0] as u8, shifted_a, shifted_b, read(self, C));
            if DOWN && self.has(FILL_INCLUSIVE | FILL_EXCLUSIVE) {
                result = self.fill(result, Quad::BITS);
            }
            self.any_ones |= result != 0;
            if self.uses(D) {
                memory.set_chip_quad(self.pointers[D].wrapping_add_signed(start), result);
                self.offset(D, 4 * step);
            }
        }
        // The last word is not due to be written yet.
        if self.uses(D) {
            memory.set_chip_word(last_pointer, overwritten);
            self.unwritten = Some((last_pointer, last_word(result)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The channels often overlap, and often wrap round the end of chip RAM.
    #[test]
    fn a_forecast_holds_and_running_it_is_the_same_as_stepping() {
        const CHIP_RAM: usize = 2048;
        let random = &mut fastrand::Rng::with_seed(1);
        let mut plain_memory = Memory::new([CHIP_RAM, 0, 0], Default::default());
        let (mut quick_memory, mut forecast_steps) = (plain_memory.clone(), 0);
        for _ in 0..5000 {
            let (mut plain, near) = (Blitter::default(), random.u16(..));
            random.fill(plain_memory.ram_mut());
            (0x40..0x76).step_by(2).for_each(|register| plain.write(register, random.u16(..)));
            plain.control[1] &= !LINE_MODE;
            for channel in [A, B, C, D] {
                plain.write(0x4A + 4 * channel as u16, near.wrapping_add(random.u16(..16)));
                plain.write(0x60 + 2 * channel as u16, random.i16(-60..20) as u16);
            }
            plain.start(random.u16(1..8) << 6 | random.u16(1..24));
            let step = |blitter: &mut Blitter, memory: &mut Memory| {
                let cycle = blitter.step(memory);
                if let Cycle::Write { pointer, value } = cycle {
                    memory.set_chip_word(pointer, value);
                }
                cycle
            };
            (0..random.u8(..30)).for_each(|_| _ = step(&mut plain, &mut plain_memory));
            let Some(forecast) = plain.forecast() else { continue };
            let (mut quick, steps) = (plain.clone(), random.u32(..=forecast.steps));
            quick_memory.ram_mut().copy_from_slice(plain_memory.ram());
            quick.run(steps, &mut quick_memory);
            for count in 0..steps {
                let cycle = step(&mut plain, &mut plain_memory);
                assert_eq!(forecast.uses_bus(count), !matches!(cycle, Cycle::Idle));
                if let Cycle::Write { pointer, .. } = cycle {
                    assert!(pointer.wrapping_sub(forecast.first_written) < forecast.bytes_written);
                }
            }
            assert!(plain.is_busy() && quick == plain && quick_memory.ram() == plain_memory.ram());
            forecast_steps += steps;
        }
        assert!(forecast_steps > 100_000, "{forecast_steps}");
    }
}
