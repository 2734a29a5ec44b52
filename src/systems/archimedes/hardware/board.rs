//! The chips, and what happens between them as time passes.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{
    activity::Activity,
    clock::{Clock, MILLISECOND, NEVER, SECOND},
    dma::{self, BURST_CYCLES, CYCLES_BETWEEN_REFRESHES, Dma, REFRESH_CYCLES},
    floppy::Floppy,
    host_card::HostCard,
    ioc::{self, Ioc, Pins},
    ioeb::Ioeb,
    keyboard::Keyboard,
    memc::{BURST_BYTES, Memc},
    memory::Memory,
    model::Model,
    pointer::Pointer,
    rtc::Rtc,
    switches::Switches,
    vidc::{MAX_FRAME, MIN_FRAME, Screen, Vidc},
};
use crate::{clock::Pace, cpu::arm::Requests, machine::Output, media::Blob};

/// All that a capture holds of the board, besides memory and media.
#[derive(Clone, Serialize, Deserialize)]
pub struct Chips {
    pub memc: Memc,
    pub dma: Dma,
    pub vidc: Vidc,
    pub ioc: Ioc,
    pub ioeb: Ioeb,
    pub keyboard: Keyboard,
    pub pointer: Pointer,
    pub rtc: Rtc,
    pub floppy: Floppy,
    #[serde(default)]
    pub host_card: HostCard,
    pub switches: Switches,
    pub activity: Activity,
    pub frames: u64,
    pub frame_start: Clock,
    /// The length of the frame before.
    pub frame_time: u32,
    /// A frame has ended, and no run has said so yet.
    pub frame_has_ended: bool,
}

impl Chips {
    pub fn next_event(&self) -> Clock {
        let Self { vidc, ioc, keyboard, floppy, .. } = self;
        vidc.beam
            .line_end
            .min(vidc.sound.next_burst)
            .min(ioc.due())
            .min(keyboard.due())
            .min(floppy.due())
    }
}

#[derive(Clone)]
pub struct Board {
    /// The processor's time, which lacks the DMA since the last [`catch_up`](Self::catch_up).
    pub now: Clock,
    /// The processor's time at which the chips must catch up.
    pub deadline: Clock,
    /// The processor's time until which it may fetch from one page without translating addresses.
    pub page_closes_at: Clock,
    /// The real time of the next event, or of the end of this run if that is sooner.
    pub horizon: Clock,
    pub run_end: Clock,
    pub requests: Requests,
    pub model: Model,
    pub memory: Memory,
    pub chips: Chips,
    pub screen: Screen,
    pub outputs: VecDeque<Output>,
}

impl Board {
    pub fn new(model: Model, rom: Blob) -> Self {
        let chips = Chips {
            memc: Memc::default(),
            dma: Dma::default(),
            vidc: Vidc::default(),
            ioc: Ioc::default(),
            ioeb: Ioeb::default(),
            keyboard: Keyboard::default(),
            pointer: Pointer::default(),
            rtc: Rtc::with_defaults(),
            floppy: Floppy::new(model),
            host_card: HostCard::default(),
            switches: Switches::default(),
            activity: Activity::default(),
            frames: 0,
            frame_start: 0,
            frame_time: (19_968 * MILLISECOND / 1000) as u32,
            frame_has_ended: false,
        };
        let mut board = Self {
            now: 0,
            deadline: 0,
            page_closes_at: 0,
            horizon: 0,
            run_end: NEVER,
            requests: Requests::default(),
            model,
            memory: Memory::new(chips.switches.ram, rom, model.cycle()),
            screen: Screen::new(&chips.vidc),
            chips,
            outputs: VecDeque::new(),
        };
        board.pace_picture();
        board
    }

    pub fn reset(&mut self) {
        let chips = &mut self.chips;
        chips.activity.restart();
        chips.memc.reset();
        (chips.ioc.control, chips.ioc.masks, chips.vidc.timing.clock) = (0xFF, [0; 3], 0);
        chips.keyboard.restart(self.now);
        chips.floppy.reset(self.model);
        chips.host_card.reset();
        self.memory.remap(&chips.memc);
    }

    pub fn pins(&self) -> Pins {
        let (Pins { irq_b, fiq }, (sent, received)) =
            (self.chips.floppy.pins(), self.chips.keyboard.pins());
        let keyboard =
            (ioc::KEYBOARD_SENT * u8::from(sent)) | (ioc::KEYBOARD_RECEIVED * u8::from(received));
        Pins { irq_b: irq_b | keyboard | (ioc::SOUND * u8::from(self.chips.memc.wants_sound)), fiq }
    }

    /// Adds the time that DMA has taken, and does all that is due, in order.
    pub fn catch_up(&mut self) {
        loop {
            self.now = self.chips.dma.settle(self.now);
            let (time, chips) = (self.chips.next_event(), &mut self.chips);
            if time > self.now {
                return;
            } else if time == chips.vidc.beam.line_end {
                self.end_line();
            } else if time == chips.vidc.sound.next_burst {
                self.play_sound();
            } else if time == chips.keyboard.due() {
                chips.keyboard.advance(time);
            } else if time == chips.floppy.due() {
                chips.ioc.latched |= chips.floppy.advance();
            } else {
                chips.ioc.catch_up(time);
            }
        }
    }

    /// Catches up, and works out the interrupt pins and how far the processor may run ahead.
    pub fn synchronise(&mut self) {
        self.catch_up();
        self.requests = self.chips.ioc.requests(self.pins());
        self.horizon =
            if self.chips.frame_has_ended { 0 } else { self.chips.next_event().min(self.run_end) };
        self.deadline = self.chips.dma.deadline(self.horizon);
    }

    fn play_sound(&mut self) {
        let Chips { memc, vidc, frame_start, .. } = &mut self.chips;
        let mut bytes = &[0; 16];
        if memc.control.has_sound_dma() {
            bytes = &self.memory.ram()[memc.next_sound_burst()..].as_chunks().0[0];
            self.now += BURST_CYCLES * self.model.cycle();
        }
        vidc.sound.play(bytes, &vidc.timing, *frame_start);
    }

    pub fn draw_to(&mut self, pixel: u16) {
        let Chips { vidc, memc, .. } = &mut self.chips;
        self.screen.draw(vidc, memc, self.memory.ram(), pixel);
        // What is written in the right border is too late to change how much this line fetches.
        let Vidc { beam, timing, .. } = vidc;
        if beam.in_display && beam.next_pointers.is_none() && pixel >= timing.display_pixels().end {
            let (mut video, mut cursor) = (beam.video_pointer, beam.cursor_pointer);
            if memc.control.has_video_dma() {
                memc.video_runs(&mut video, timing.line_bytes(), |_, _| {});
                cursor = cursor.wrapping_add(8 * u32::from(beam.in_cursor));
            }
            beam.next_pointers = Some((video, cursor));
        }
    }

    fn end_line(&mut self) {
        self.draw_to(u16::MAX);
        let Chips { vidc, memc, ioc, frame_start, .. } = &mut self.chips;
        let was_in_display = vidc.beam.in_display;
        if let Some(pointers) = vidc.beam.next_pointers.take() {
            (vidc.beam.video_pointer, vidc.beam.cursor_pointer) = pointers;
        }
        let starts_field = vidc.next_line();
        match (was_in_display, vidc.beam.in_display) {
            (false, true) => {
                (vidc.beam.video_pointer, vidc.beam.cursor_pointer) =
                    (memc.video_init, memc.cursor_init);
            }
            (true, false) => ioc.latched |= ioc::FLYBACK,
            _ => {}
        }
        let length = vidc.beam.line_start - *frame_start;
        if length >= if starts_field { MIN_FRAME } else { MAX_FRAME } {
            self.end_frame(length);
        }
        let vidc = &mut self.chips.vidc;
        if vidc.beam.in_display && vidc.beam.in_border && !vidc.has_shown_a_line {
            self.screen.start_picture(vidc);
        }
        self.plan_dma();
    }

    fn plan_dma(&mut self) {
        let Chips { vidc: Vidc { beam, timing, .. }, memc, dma, .. } = &mut self.chips;
        let (cycle, line_time) = (self.model.cycle(), beam.line_end - beam.line_start);
        let requests = |start: Clock, period: Clock, cycles: Clock, count: Clock| dma::Requests {
            next: beam.line_start + start,
            period: period as u32,
            length: (cycles * cycle) as u16,
            left: count as u16,
        };
        *dma = Dma::default();
        if memc.control.refreshes(!beam.in_display) {
            let period = CYCLES_BETWEEN_REFRESHES * cycle;
            dma.refresh = requests(0, period, REFRESH_CYCLES, line_time / period);
        }
        if beam.in_display && memc.control.has_video_dma() {
            let bursts = (beam.video_pointer % BURST_BYTES + timing.line_bytes()) / BURST_BYTES;
            // A mode that asks for more than the memory can give still lets time pass.
            let count = Clock::from(bursts).min(line_time * 4 / (5 * BURST_CYCLES * cycle));
            let period =
                timing.time_of((8 * BURST_BYTES as usize / timing.bits_per_pixel()) as u16);
            let start = timing.time_of(timing.display_pixels().start);
            dma.video = requests(start.min(line_time), period, BURST_CYCLES, count);
            // A burst holds two lines of the cursor.
            if beam.in_cursor && beam.cursor_pointer.is_multiple_of(BURST_BYTES) {
                self.now += BURST_CYCLES * cycle;
            }
        }
    }

    fn end_frame(&mut self, length: Clock) {
        let chips = &mut self.chips;
        if !std::mem::take(&mut chips.vidc.has_shown_a_line) {
            self.screen.show_border();
        }
        chips.vidc.sound.end_frame(length);
        (chips.frames, chips.frame_start) = (chips.frames + 1, chips.frame_start + length);
        (chips.frame_time, chips.frame_has_ended) = (length as u32, true);
        self.pace_picture();
    }

    pub fn pace_picture(&mut self) {
        let (cycle, time) = (self.model.cycle(), Clock::from(self.chips.frame_time));
        let pace = Pace {
            cycles_per_second: (SECOND / cycle) as u32,
            cycles_per_frame: (time.clamp(MIN_FRAME, 2 * MAX_FRAME) / cycle) as u32,
        };
        self.screen.set_pace(pace, &self.chips.vidc.shown);
    }
}
