//! The logic board: what is wired to the VIA, and when each chip must next be looked at.

use serde::{Deserialize, Serialize};

use super::{
    Model,
    activity::Activity,
    adb::Adb,
    clock::{Clock, FRAME, LINE, SECOND, VISIBLE},
    contention::Contention,
    hard_disks::HardDisks,
    iwm::{Iwm, Selection},
    keyboard::Keyboard,
    keys::Keys,
    memory::Memory,
    mouse::Mouse,
    pointer::Pointer,
    rtc::{self, Rtc},
    scc::Scc,
    scsi::Scsi,
    sound::{self, Sound},
    switches::Switches,
    via::{self, Interrupt, Via},
    video::{self, Video},
};
use crate::media::Blob;

/// Port A. The Classic has one sound buffer and ties that pin low.
const VOLUME: u8 = 0x07;
const MAIN_SOUND_BUFFER: u8 = 0x08;
/// The overlay on the Plus, and the choice of internal drive on the Classic.
const OVERLAY_OR_DRIVE: u8 = 0x10;
const UPPER_HEAD: u8 = 0x20;
const MAIN_SCREEN: u8 = 0x40;
/// Port B.
const ADB_QUIET: u8 = 0x08;
const HORIZONTAL_BLANK: u8 = 0x40;
const SOUND_OFF: u8 = 0x80;

/// All that a state keeps besides the processor, the memory and the disks.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Chips {
    #[serde(rename = "settings")]
    pub switches: Switches,
    pub via: Via,
    pub scc: Scc,
    pub rtc: Rtc,
    pub iwm: Iwm,
    pub scsi: Scsi,
    pub hard_disks: HardDisks,
    pub sound: Sound,
    pub keys: Keys,
    pub keyboard: Keyboard,
    pub adb: Adb,
    pub mouse: Mouse,
    pub pointer: Pointer,
    pub next_blank: Clock,
    pub next_second: Clock,
    /// The programmer's switch, which is held until the processor answers.
    pub interrupt_switch: bool,
    pub activity: Activity,
}

#[derive(Clone)]
pub struct Board {
    /// Since the frame began.
    pub cycle: u32,
    /// The cycle of the next event.
    pub deadline: u32,
    /// The processor runs until this cycle.
    pub run_end: u32,
    pub interrupt_level: u8,
    /// The processor has pulled the reset line, which is wired to its own halt line too.
    pub restarting: bool,
    pub contention: &'static Contention,
    /// Where in RAM the screen and the sound are being fetched from.
    screen_start: usize,
    sound_start: usize,
    pub frames: u64,
    pub model: Model,
    pub memory: Memory,
    pub video: Video,
    pub chips: Chips,
}

impl Board {
    pub fn new(model: Model, rom: Blob) -> Self {
        let chips = Chips { next_blank: FRAME.into(), next_second: SECOND, ..Chips::default() };
        let mut board = Self {
            cycle: 0,
            deadline: 0,
            run_end: 0,
            interrupt_level: 0,
            restarting: false,
            contention: Contention::of(model),
            screen_start: 0,
            sound_start: 0,
            frames: 0,
            model,
            memory: Memory::new(model, chips.switches.ram_size(), rom),
            video: Video::new(),
            chips,
        };
        board.find_buffers();
        board
    }

    fn frame_start(&self) -> Clock {
        self.frames * Clock::from(FRAME)
    }

    #[inline]
    pub fn now(&self) -> Clock {
        self.frame_start() + Clock::from(self.cycle)
    }

    pub fn reset(&mut self) {
        self.settle();
        let chips = &mut self.chips;
        chips.via.reset();
        chips.scc.reset();
        chips.iwm.reset();
        chips.hard_disks.reset();
        (chips.scsi, chips.keyboard, chips.adb) = Default::default();
        (chips.interrupt_switch, self.restarting) = (false, false);
        self.memory.set_overlay(true);
        self.follow_via(false);
        self.mark_warm_start();
    }

    /// Makes the ROM skip its memory test, or run it, as the switch says.
    pub fn mark_warm_start(&mut self) {
        let (address, mark) = self.model.warm_start_mark();
        let mark = if self.chips.switches.memory_test { [0; 4] } else { mark };
        self.memory.ram_mut()[address..][..4].copy_from_slice(&mark);
    }

    /// When each of these is next due: the keyboard or the ADB, the mouse, vertical blanking, and
    /// the clock's second.
    fn events(&self) -> [Clock; 4] {
        let chips = &self.chips;
        let [input, mouse] = match self.model {
            Model::Plus => [chips.keyboard.next_event(), chips.mouse.next_step()],
            Model::Classic => [chips.adb.next_event(), Clock::MAX],
        };
        [input, mouse, chips.next_blank, chips.next_second]
    }

    pub fn next_event(&self) -> Clock {
        self.events().into_iter().fold(self.chips.via.next_event(), Clock::min)
    }

    pub fn reschedule(&mut self) {
        self.deadline = self.next_event().saturating_sub(self.frame_start()) as u32;
        let chips = &self.chips;
        let level = if chips.scc.interrupts() { 2 } else { chips.via.interrupts().into() };
        self.interrupt_level = level | u8::from(chips.interrupt_switch) << 2;
    }

    /// Runs, in their order, the events whose time has come.
    #[inline(never)]
    pub fn catch_up(&mut self) {
        while self.deadline <= self.cycle {
            self.run_events(self.frame_start() + Clock::from(self.deadline));
            self.reschedule();
        }
    }

    fn run_events(&mut self, time: Clock) {
        let [input, mouse, blank, second] = self.events().map(|due| due <= time);
        if self.chips.via.next_event() <= time {
            self.chips.via.run_event(time);
            self.follow_volume(self.deadline);
        }
        let chips = &mut self.chips;
        match self.model {
            _ if !input => {}
            Model::Plus => chips.keyboard.run_event(&mut chips.via, time),
            Model::Classic => {
                chips.adb.run_event(&mut chips.via, &mut chips.keys, &mut chips.mouse, time);
            }
        }
        if mouse {
            chips.mouse.step(&mut chips.scc, time);
        }
        if blank {
            let relative = chips.switches.relative_mouse;
            chips.pointer.begin_frame(&mut chips.mouse, &mut self.memory, relative, time);
            chips.via.raise(Interrupt::VerticalBlank);
            chips.next_blank = time + Clock::from(FRAME);
        }
        if second {
            chips.rtc.seconds = chips.rtc.seconds.wrapping_add(1);
            chips.via.raise(Interrupt::OneSecond);
            chips.next_second = time + SECOND;
        }
    }

    /// Brings every chip, the picture and the sound up to the present.
    pub fn settle(&mut self) {
        self.catch_up();
        self.catch_up_sound(self.cycle);
        self.catch_up_video();
    }

    fn catch_up_video(&mut self) {
        self.video.catch_up(&self.memory.ram()[self.screen_start..], self.cycle);
    }

    fn catch_up_sound(&mut self, cycle: u32) {
        self.chips.sound.catch_up(&self.memory.ram()[self.sound_start..], cycle);
    }

    /// Whether the picture or the sound might come from this byte of RAM.
    #[inline(always)]
    pub fn may_be_fetched(&self, index: usize) -> bool {
        index >= self.screen_start.min(self.sound_start)
    }

    #[inline(never)]
    pub fn before_writing(&mut self, index: usize) {
        if self.video.is_due(index.wrapping_sub(self.screen_start), self.cycle) {
            self.catch_up_video();
        } else if index.wrapping_sub(self.sound_start) < sound::BYTES {
            self.catch_up();
            self.catch_up_sound(self.cycle);
        }
    }

    /// [`settle`](Self::settle) must have been called.
    pub fn end_frame(&mut self) {
        (self.frames, self.cycle) = (self.frames + 1, self.cycle - FRAME);
        self.video.begin_frame();
        self.chips.sound.end_frame();
        self.reschedule();
    }

    fn port_a_inputs(&self) -> u8 {
        if self.model == Model::Classic { !MAIN_SOUND_BUFFER } else { 0xFF }
    }

    fn port_a(&self) -> u8 {
        self.chips.via.pins_a(self.port_a_inputs())
    }

    fn port_b_inputs(&self) -> u8 {
        let chips = &self.chips;
        let own = match self.model {
            Model::Plus if self.cycle % LINE >= VISIBLE => chips.mouse.pins() | HORIZONTAL_BLANK,
            Model::Plus => chips.mouse.pins(),
            Model::Classic if chips.adb.signals() => 0x78 & !ADB_QUIET,
            Model::Classic => 0x78,
        };
        own | 0x86 | if chips.rtc.data_line() { rtc::DATA } else { 0 }
    }

    pub fn read_via(&mut self, register: u8) -> u8 {
        self.catch_up();
        let (inputs, now) = ([self.port_a_inputs(), self.port_b_inputs()], self.now());
        let value = self.chips.via.read(register, inputs, now);
        if register != via::PORT_B {
            self.reschedule();
        }
        value
    }

    pub fn write_via(&mut self, register: u8, value: u8) {
        self.catch_up();
        let now = self.now();
        self.chips.via.write(register, value, now);
        self.follow_via(register == via::SHIFT);
    }

    /// Passes the VIA's outputs on to all that they drive.
    fn follow_via(&mut self, has_new_byte: bool) {
        let (port_a, port_b, now) = (self.port_a(), self.chips.via.pins_b(0xFF), self.now());
        if self.buffers() != (self.screen_start, self.sound_start) {
            self.catch_up_video();
            self.catch_up_sound(self.cycle);
            self.find_buffers();
        }
        self.follow_volume(self.cycle);
        let (chips, pa4) = (&mut self.chips, port_a & OVERLAY_OR_DRIVE != 0);
        chips.rtc.set_lines(port_b);
        if self.model == Model::Classic {
            chips.adb.follow(port_b, has_new_byte, now);
        } else {
            self.memory.set_overlay(pa4);
            if has_new_byte {
                chips.keyboard.begin_command(&chips.via, now);
            }
            chips.keyboard.respond(&chips.via, &mut chips.keys, now);
        }
        let absent_drive = self.model == Model::Classic && pa4;
        let selection = Selection { upper_head: port_a & UPPER_HEAD != 0, absent_drive };
        chips.iwm.select(selection, chips.switches.write_protect, now);
        self.reschedule();
    }

    fn follow_volume(&mut self, cycle: u32) {
        let volume = (self.chips.via.pins_b(0xFF) & SOUND_OFF == 0).then(|| self.port_a() & VOLUME);
        self.catch_up_sound(cycle);
        self.chips.sound.set_volume(volume, cycle);
    }

    fn buffers(&self) -> (usize, usize) {
        let (port_a, top) = (self.port_a(), self.memory.ram().len());
        let other_sound = self.model == Model::Plus && port_a & MAIN_SOUND_BUFFER == 0;
        let screen = video::BUFFERS[usize::from(port_a & MAIN_SCREEN == 0)];
        (top - screen, top - sound::BUFFERS[usize::from(other_sound)])
    }

    pub fn find_buffers(&mut self) {
        (self.screen_start, self.sound_start) = self.buffers();
    }
}
