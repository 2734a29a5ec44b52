//! Paula's four sound channels.
//!
//! A channel stays behind by up to a line, unless it is about to interrupt or the channels modulate
//! one another.
//!
//! Source: the state machine in the Amiga Hardware Reference Manual, checked against fs-uae by
//! `roms-test/amiga/audio.s`. Volume is a multiplier here; the chip's pulse-width modulation is not
//! emulated.

use serde::{Deserialize, Serialize};

use super::{Interrupt, Interrupts, Mixer};
use crate::systems::amiga::hardware::{
    clock::{Clock, LINE, NEVER},
    memory::{Memory, set_pointer_half},
};

const INTERRUPTS: [Interrupt; 4] =
    [Interrupt::Audio0, Interrupt::Audio1, Interrupt::Audio2, Interrupt::Audio3];

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum State {
    #[default]
    Idle,
    /// The first word comes from wherever the pointer was, and is thrown away.
    AwaitingStaleWord,
    AwaitingFirstWord,
    HighByte,
    LowByte,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Channel {
    location: u32,
    length: u16,
    period: u16,
    volume: u16,
    data: u16,
    state: State,
    dma: bool,
    pointer: u32,
    words_left: u16,
    playing: u16,
    sample: i8,
    /// The end of the period, while a byte is playing.
    next_at: Clock,
    wants_word: bool,
    /// The last word has been fetched, so the next to start playing interrupts.
    block_ended: bool,
}

impl Channel {
    fn due(&self) -> Clock {
        if matches!(self.state, State::HighByte | State::LowByte) { self.next_at } else { NEVER }
    }

    fn restart_block(&mut self) {
        (self.pointer, self.words_left) = (self.location, self.length);
    }

    fn count_word(&mut self) {
        self.words_left = self.words_left.wrapping_sub(1);
        if self.words_left == 0 {
            self.restart_block();
            self.block_ended = true;
        }
    }

    /// Asks for another word, and returns whether that takes an interrupt.
    fn ask_for_word(&mut self) -> bool {
        self.wants_word |= self.dma;
        !self.dma || std::mem::take(&mut self.block_ended)
    }

    fn volume(&self) -> i16 {
        (self.volume & 0x7F).min(64) as i16
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Audio {
    channels: [Channel; 4],
    /// ADKCON's low byte: which channels modulate the next one's volume, and which its period.
    attached: u8,
    pub mixer: Mixer,
    /// The next end of a period that cannot be left until later.
    #[serde(skip)]
    due: Clock,
}

impl Audio {
    pub fn reset(&mut self, clock: Clock) {
        (self.channels, self.attached) = Default::default();
        (0..4).for_each(|number| self.output(number, clock));
    }

    pub fn due(&self) -> Clock {
        self.due
    }

    #[inline]
    fn schedule(&mut self) {
        let is_urgent = |it: &&Channel| !it.dma || it.block_ended || self.attached != 0;
        self.due = self.channels.iter().filter(is_urgent).map(Channel::due).fold(NEVER, Clock::min);
    }

    pub fn set_attached(&mut self, attached: u8, clock: Clock, interrupts: &mut Interrupts) {
        self.catch_up(clock, interrupts);
        self.attached = attached;
        (0..4).for_each(|number| self.output(number, clock));
        self.schedule();
    }

    /// A channel that is already playing notices only at the end of its word.
    pub fn set_dma(&mut self, enabled: u16, clock: Clock, interrupts: &mut Interrupts) {
        self.catch_up(clock, interrupts);
        for (number, channel) in self.channels.iter_mut().enumerate() {
            channel.dma = enabled >> number & 1 != 0;
            match (channel.state, channel.dma) {
                (State::Idle, true) => {
                    channel.state = State::AwaitingStaleWord;
                    (channel.wants_word, channel.block_ended) = (true, false);
                }
                (State::AwaitingStaleWord | State::AwaitingFirstWord, false) => {
                    (channel.state, channel.wants_word) = (State::Idle, false);
                }
                _ => {}
            }
        }
        self.schedule();
    }

    /// Paula tells Agnus once a line which channels want a word. Bit 2n stands for channel n.
    pub fn take_requests(&mut self, clock: Clock, interrupts: &mut Interrupts) -> u64 {
        (0..4).for_each(|number| self.play_until(number, clock, interrupts));
        let wanted =
            self.channels.iter_mut().map(|channel| std::mem::take(&mut channel.wants_word));
        wanted.zip([0, 2, 4, 6]).map(|(wanted, bit)| u64::from(wanted) << bit).sum()
    }

    pub fn fetch(
        &mut self,
        number: usize,
        memory: &Memory,
        clock: Clock,
        interrupts: &mut Interrupts,
    ) {
        self.play_until(number, clock, interrupts);
        let word = memory.next_chip_word(&mut self.channels[number].pointer);
        if self.channels[number].state != State::Idle {
            self.receive(number, word, clock, interrupts);
        }
    }

    pub fn write(&mut self, register: u16, value: u16, clock: Clock, interrupts: &mut Interrupts) {
        let number = usize::from((register >> 4) + 2) & 3;
        self.play_until(number, clock + 1, interrupts);
        let channel = &mut self.channels[number];
        match register & 0xF {
            0 | 2 => set_pointer_half(&mut channel.location, register, value),
            4 => channel.length = value,
            6 => channel.period = value,
            8 => {
                channel.volume = value;
                self.output(number, clock);
            }
            10 => self.receive(number, value, clock, interrupts),
            _ => {}
        }
    }

    fn receive(&mut self, number: usize, word: u16, clock: Clock, interrupts: &mut Interrupts) {
        let channel = &mut self.channels[number];
        channel.data = word;
        match channel.state {
            State::Idle if interrupts.is_requested(INTERRUPTS[number]) => {}
            State::Idle => self.play_high_byte(number, clock, interrupts),
            State::AwaitingStaleWord => {
                channel.restart_block();
                (channel.state, channel.wants_word) = (State::AwaitingFirstWord, true);
                interrupts.request(INTERRUPTS[number], clock);
            }
            State::AwaitingFirstWord => {
                channel.wants_word = true;
                self.play_high_byte(number, clock, interrupts);
                self.channels[number].count_word();
            }
            State::HighByte | State::LowByte if channel.dma => channel.count_word(),
            State::HighByte | State::LowByte => {}
        }
        self.schedule();
    }

    /// Moves each channel through the periods that have ended by `clock`.
    pub fn catch_up(&mut self, clock: Clock, interrupts: &mut Interrupts) {
        (0..4).for_each(|number| self.play_until(number, clock + 1, interrupts));
        self.schedule();
    }

    /// Moves a channel through the periods that end before `end`.
    #[inline(always)]
    fn play_until(&mut self, number: usize, end: Clock, interrupts: &mut Interrupts) {
        while self.channels[number].due() < end {
            // Only in a damaged state can it be further behind.
            let clock = self.channels[number].next_at.max(end.saturating_sub(2 * LINE));
            self.end_period(number, clock, interrupts);
        }
    }

    fn end_period(&mut self, number: usize, clock: Clock, interrupts: &mut Interrupts) {
        let channel = &mut self.channels[number];
        if channel.state == State::HighByte {
            self.play_low_byte(number, clock, interrupts);
        } else if channel.dma || !interrupts.is_requested(INTERRUPTS[number]) {
            self.play_high_byte(number, clock, interrupts);
        } else {
            channel.state = State::Idle;
        }
    }

    /// Whether a channel modulates the next one's volume, and whether its period.
    fn attachment(&self, number: usize) -> (bool, bool) {
        (self.attached >> number & 1 != 0, self.attached >> number & 0x10 != 0)
    }

    #[inline(always)]
    fn play_high_byte(&mut self, number: usize, clock: Clock, interrupts: &mut Interrupts) {
        let (to_volume, to_period) = self.attachment(number);
        let channel = &mut self.channels[number];
        let word = channel.data;
        channel.playing = word;
        if (to_volume || !to_period) && channel.ask_for_word() {
            interrupts.request(INTERRUPTS[number], clock);
        }
        if to_volume && number < 3 {
            self.channels[number + 1].volume = word;
            self.output(number + 1, clock);
        }
        self.play(number, State::HighByte, (word >> 8) as i8, clock);
    }

    #[inline(always)]
    fn play_low_byte(&mut self, number: usize, clock: Clock, interrupts: &mut Interrupts) {
        let (_, to_period) = self.attachment(number);
        if to_period && self.channels[number].ask_for_word() {
            interrupts.request(INTERRUPTS[number], clock);
        }
        if to_period && number < 3 {
            self.channels[number + 1].period = self.channels[number].data;
        }
        self.play(number, State::LowByte, self.channels[number].playing as i8, clock);
    }

    #[inline(always)]
    fn play(&mut self, number: usize, state: State, sample: i8, clock: Clock) {
        let channel = &mut self.channels[number];
        (channel.state, channel.sample) = (state, sample);
        channel.next_at = clock + Clock::from(channel.period.wrapping_sub(1)) + 1;
        self.output(number, clock);
    }

    fn output(&mut self, number: usize, clock: Clock) {
        let channel = &self.channels[number];
        let heard = self.attachment(number) == (false, false);
        let level = i16::from(channel.sample) * channel.volume() * i16::from(heard);
        self.mixer.set_level(number, level, clock);
    }
}
